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

/// How large a stack to make for a thread, given the process's limits. Zero if the main thread's
/// is as good, or can be made so. With `in_place`, it is made as large as may be.
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
pub fn fit_stack(wanted: u64, in_place: bool) -> u64 {
    c_functions!(_, "C"
        fn getrlimit(resource: i32, limits: *mut [u64; 2]) -> i32;
        fn setrlimit(resource: i32, limits: *const [u64; 2]) -> i32;
        #[cfg(target_env = "gnu")]
        fn mallopt(option: i32, value: i32) -> i32;
    );
    // `RLIMIT_DATA`, `RLIMIT_STACK` and `RLIMIT_AS`: the limit in force, and how far it may rise.
    let [[data, _], [stack, most], [space, _]] = [2, 3, 9].map(|resource| {
        let mut limits = [u64::MAX; 2];
        // SAFETY: `struct rlimit` is two 64-bit numbers here.
        unsafe { getrlimit(resource, &mut limits) };
        limits
    });
    // A judge that gives this much has set the stack to its memory limit.
    if stack >= 256 << 20 {
        return 0;
    }
    // These two count a thread's whole stack, and the main one's only as it is used.
    let space = data.min(space);
    if space == u64::MAX && !in_place {
        return wanted;
    }
    let size = wanted.min(space / 4);
    // SAFETY: as above.
    if unsafe { setrlimit(3, &[wanted.min(most), most]) } == 0 && most >= size || in_place {
        return 0;
    }
    // SAFETY: it takes plain numbers. With `M_ARENA_MAX`, the thread gets no heap of 64 MiB.
    #[cfg(target_env = "gnu")]
    unsafe {
        mallopt(-8, 1)
    };
    size
}

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
pub fn fit_stack(wanted: u64, _in_place: bool) -> u64 {
    wanted
}
