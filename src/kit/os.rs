//! The few functions of the system that std does not offer.

/// Edition 2024 demands `unsafe extern`, and Rust 1.70 refuses it. Only from that edition on does
/// `_` match an `expr`, so each compiler gets the form that it takes.
macro_rules! c_functions {
    ($edition_2024:expr, $abi:tt $($items:tt)*) => { unsafe extern $abi { $($items)* } };
    (_, $abi:tt $($items:tt)*) => { extern $abi { $($items)* } };
}

/// Has `handler` run when the process ends, even through `std::process::exit`.
pub fn at_exit(handler: extern "C" fn()) {
    c_functions!(_, "C" fn atexit(handler: extern "C" fn()) -> i32;);
    // SAFETY: `atexit` only stores the pointer, and a function lives as long as the process.
    unsafe { atexit(handler) };
}

/// On Windows `exit` skips C's handlers, but runs the fiber-local ones of the thread that calls
/// it. `handler` also runs when this thread ends.
#[cfg(windows)]
pub fn at_exit_of_this_thread(handler: extern "C" fn()) {
    c_functions!(_, "system"
        fn FlsAlloc(callback: extern "system" fn(extern "C" fn())) -> u32;
        fn FlsSetValue(slot: u32, value: extern "C" fn()) -> i32;
    );
    extern "system" fn call(handler: extern "C" fn()) {
        handler()
    }
    static SLOT: std::sync::OnceLock<u32> = std::sync::OnceLock::new();
    // SAFETY: Windows passes `call` the slot's value, and only where one was set.
    unsafe { FlsSetValue(*SLOT.get_or_init(|| FlsAlloc(call)), handler) };
}

/// The process's resource limits, in bytes. Where they cannot be read, none is reported.
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
pub mod limits {
    const DATA: i32 = 2;
    const STACK: i32 = 3;
    const ADDRESS_SPACE: i32 = 9;

    /// The limit in force, and how far a process may raise it.
    fn read(resource: i32) -> [u64; 2] {
        c_functions!(_, "C" fn getrlimit(resource: i32, limits: *mut [u64; 2]) -> i32;);
        let mut limits = [0; 2];
        // SAFETY: `struct rlimit` is two 64-bit numbers on these targets.
        unsafe { getrlimit(resource, &mut limits) };
        limits
    }

    pub fn stack() -> u64 {
        read(STACK)[0]
    }

    /// The main thread's stack grows on demand, so a higher limit counts at once.
    pub fn raise_stack(wanted: u64) {
        c_functions!(_, "C" fn setrlimit(resource: i32, limits: *const [u64; 2]) -> i32;);
        let [now, most] = read(STACK);
        if now < wanted.min(most) {
            // SAFETY: as in `read`.
            unsafe { setrlimit(STACK, &[wanted.min(most), most]) };
        }
    }

    /// A limit that counts memory which is reserved but never touched.
    pub fn address_space() -> Option<u64> {
        Some(read(ADDRESS_SPACE)[0].min(read(DATA)[0])).filter(|&limit| limit != u64::MAX)
    }

    /// Keeps glibc from reserving 64 MiB more for a new thread's heap.
    pub fn share_one_heap() {
        #[cfg(target_env = "gnu")]
        {
            const M_ARENA_MAX: i32 = -8;
            c_functions!(_, "C" fn mallopt(option: i32, value: i32) -> i32;);
            // SAFETY: it takes two plain numbers, and may be called at any time.
            unsafe { mallopt(M_ARENA_MAX, 1) };
        }
    }
}

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
pub mod limits {
    pub fn stack() -> u64 {
        0
    }

    pub fn raise_stack(_wanted: u64) {}

    pub fn address_space() -> Option<u64> {
        None
    }

    pub fn share_one_heap() {}
}
