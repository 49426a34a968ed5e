//! The crate that a program gets as `std` on its way to C.
//!
//! The real std for WebAssembly has no operating system: its input is empty and its output is
//! lost. This one is the real one with those parts replaced. What cannot work is hidden behind a
//! private item of the same name, so that rustc names each use of it.
#![allow(warnings)]

mod heap;
pub mod io;
pub mod thread;

pub use ::std::*;

mod net {}

/// The `host_*` functions of the C file.
mod host {
    #[link(wasm_import_module = "ojkit")]
    extern "C" {
        pub fn host_read(into: *mut u8, most: usize) -> usize;
        pub fn host_write(from: *const u8, len: usize);
        pub fn host_flush();
        pub fn host_exit(code: i32) -> !;
        /// Ends the program if the heap cannot reach up to `end`.
        pub fn host_claim(end: usize);
    }
}

/// The types stay, so that an unused import of one does no harm.
pub mod fs {
    pub struct File(());
    pub struct OpenOptions(());

    impl File {
        fn open() {}
        fn create() {}
    }

    impl OpenOptions {
        fn new() {}
    }

    fn read() {}
    fn read_to_string() {}
    fn write() {}
}

pub mod time {
    pub use ::std::time::Duration;

    pub struct Instant(());
    pub struct SystemTime(());
    pub const UNIX_EPOCH: SystemTime = SystemTime(());

    impl Instant {
        fn now() {}
    }

    impl SystemTime {
        fn now() {}
    }
}

pub mod sync {
    pub use ::std::sync::*;

    mod mpsc {}
    struct Barrier;
    struct Condvar;
}

pub mod process {
    pub use ::std::process::{abort, ExitCode, Termination};

    struct Command;
    fn id() {}

    static mut AT_EXIT: Vec<extern "C" fn()> = Vec::new();

    #[no_mangle]
    extern "C" fn atexit(handler: extern "C" fn()) -> i32 {
        // SAFETY: there is one thread.
        unsafe { AT_EXIT.push(handler) };
        0
    }

    /// The C file calls this with the result of `main`.
    #[no_mangle]
    #[inline(never)]
    extern "C" fn ojkit_exit(code: i32) -> ! {
        // SAFETY: there is one thread, and the list is not borrowed while a handler runs.
        unsafe {
            while let Some(handler) = AT_EXIT.pop() {
                handler();
            }
            crate::host::host_exit(code)
        }
    }

    pub fn exit(code: i32) -> ! {
        ojkit_exit(code)
    }
}

/// A panic ends the program at once, so no hook would run.
pub mod panic {
    pub use ::std::panic::*;

    type Hook = Box<dyn Fn(&PanicInfo<'_>) + Send + Sync>;

    #[inline(always)]
    pub fn set_hook(hook: Hook) {
        ::std::mem::forget(hook);
    }

    #[inline(always)]
    pub fn take_hook() -> Hook {
        Box::new(|_| {})
    }
}

#[macro_export]
macro_rules! print {
    ($($text:tt)*) => { $crate::io::_print($crate::format_args!($($text)*), "") };
}

#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($text:tt)*) => { $crate::io::_print($crate::format_args!($($text)*), "\n") };
}

#[macro_export]
macro_rules! eprint {
    ($($text:tt)*) => { $crate::io::_discard($crate::format_args!($($text)*)) };
}

#[macro_export]
macro_rules! eprintln {
    () => { () };
    ($($text:tt)*) => { $crate::eprint!($($text)*) };
}

#[macro_export]
macro_rules! dbg {
    ($($value:expr),* $(,)?) => { ($(match $value { value => value }),*) };
}

/// Newer compilers take the macros from the prelude, older ones from the crate's root.
pub mod prelude {
    macro_rules! editions {
        ($($edition:ident)*) => {$(
            pub mod $edition {
                pub use ::std::prelude::$edition::*;
                pub use crate::{dbg, eprint, eprintln, print, println};
            }
        )*};
    }
    editions!(v1 rust_2015 rust_2018 rust_2021);
    #[cfg(edition_2024)]
    editions!(rust_2024);
}
