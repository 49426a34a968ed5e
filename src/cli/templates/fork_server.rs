//! Preloaded into a program, this stops it before `main` and forks it once for each request.
//!
//! It greets on stdout with the id 0. A request on stdin is four strings, each ended by a NUL:
//! the paths of the child's stdin, stdout and stderr, and its last argument. The reply is the
//! child's process id, or -1. The child's parent is ours, which watches it like any other program.
#![no_std]

use core::ffi::{c_char, c_int, c_long, c_ulong, c_void};

#[cfg(target_arch = "x86_64")]
const SYS_CLONE: c_long = 56;
#[cfg(target_arch = "aarch64")]
const SYS_CLONE: c_long = 220;
const CLONE_PARENT_WITH_SIGCHLD: c_ulong = 0x8000 | 17;
const PR_SET_PDEATHSIG: c_int = 1;
const SIGKILL: c_ulong = 9;
const O_RDONLY: c_int = 0;
const O_WRONLY: c_int = 1;
const MAX_REQUEST: usize = 4096;

#[link(name = "c")]
extern "C" {
    fn _exit(code: c_int) -> !;
    fn close(fd: c_int) -> c_int;
    fn dup2(from: c_int, to: c_int) -> c_int;
    fn open(path: *const c_char, flags: c_int, ...) -> c_int;
    fn prctl(option: c_int, ...) -> c_int;
    fn read(fd: c_int, buffer: *mut c_void, len: usize) -> isize;
    fn setpgid(pid: c_int, group: c_int) -> c_int;
    fn strlen(text: *const c_char) -> usize;
    fn syscall(number: c_long, ...) -> c_long;
    fn unsetenv(name: *const c_char) -> c_int;
    fn write(fd: c_int, bytes: *const c_void, len: usize) -> isize;
}

/// glibc calls what is listed here with the `argc` and `argv` that `main` will get.
#[used]
#[link_section = ".init_array"]
static BEFORE_MAIN: unsafe extern "C" fn(c_int, *mut *const c_char) = serve;

/// The last argument points into it for as long as the child lives.
static mut REQUEST: [c_char; MAX_REQUEST + 4] = [0; MAX_REQUEST + 4];

/// SAFETY: no other thread runs our code before `main`. The four NULs past `MAX_REQUEST` are
/// never written, so all four strings end within the buffer. `argv` has `argc` writable entries.
unsafe extern "C" fn serve(argc: c_int, argv: *mut *const c_char) {
    let request = core::ptr::addr_of_mut!(REQUEST).cast::<c_char>();
    unsetenv(b"LD_PRELOAD\0".as_ptr().cast());
    unsetenv(b"LD_BIND_NOW\0".as_ptr().cast());
    let mut reply: c_int = 0;
    loop {
        write(1, core::ptr::addr_of!(reply).cast(), 4);
        if read(0, request.cast(), MAX_REQUEST) <= 0 {
            _exit(0);
        }
        let mut text = request.cast_const();
        let mut files = [O_RDONLY, O_WRONLY, O_WRONLY];
        for file in &mut files {
            *file = open(text, *file);
            text = text.add(strlen(text) + 1);
        }
        reply = match files.iter().all(|&fd| fd >= 0) {
            true => syscall(SYS_CLONE, CLONE_PARENT_WITH_SIGCHLD, 0usize, 0usize, 0usize, 0usize)
                as c_int,
            false => -1,
        };
        for (standard, &fd) in files.iter().enumerate() {
            if reply == 0 {
                dup2(fd, standard as c_int);
            }
            close(fd);
        }
        if reply == 0 {
            setpgid(0, 0);
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            if argc > 1 {
                *argv.add(argc as usize - 1) = text;
            }
            return;
        }
    }
}

#[panic_handler]
fn never_reached(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: the call takes only an integer.
    unsafe { _exit(1) }
}
