//! Solutions to "add two numbers", most of them bad; the argument picks one. Each ends by itself
//! within 20 s, touches at most 96 MiB and starts at most one child.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::{Duration, Instant};

const MIB: usize = 1 << 20;
const LONG: Duration = Duration::from_secs(20);

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let input = io::read_to_string(io::stdin()).unwrap();
    let sum: i64 = input.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum();
    match arguments[1].as_str() {
        "right" => {}
        "reserves" => drop(black_box(Vec::<u8>::with_capacity(1024 * MIB))),
        "recurses" => assert!(descend(20_000) > 0),
        "chatters" => io::stderr().write_all(&vec![b'x'; 8 * MIB]).unwrap(),
        "silent" => return,
        "escapes" => {
            let garbage = b"\x1b[2J\x1b]0;title\x07\0\xff\xc2\x9b]]><&\xef\xbf\xbf\n";
            io::stdout().write_all(garbage).unwrap();
            io::stderr().write_all(garbage).unwrap();
        }
        "spins" => spin(),
        "sleeps" => std::thread::sleep(LONG),
        "hoards" => drop(black_box(vec![1u8; 96 * MIB])),
        "floods" => (0..24 * MIB / 8192).for_each(|_| _ = io::stdout().write_all(&[b'7'; 8192])),
        "panics" => panic!("my own words"),
        "works" => work(Duration::from_millis(arguments[2].parse().unwrap())),
        "threads" => start_c_thread(),
        role @ ("shares" | "both-hoard") => fork_with_40_mib(role == "both-hoard"),
        "aborts" => process::abort(),
        "exits" => process::exit(3),
        // Both write the process ids that must be gone afterwards to the file named next.
        role @ ("forks" | "forks-and-spins") => {
            use std::os::unix::process::CommandExt;
            let child = Command::new("sleep").arg("20").process_group(0).spawn().unwrap();
            std::fs::write(&arguments[2], format!("{} {}\n", process::id(), child.id())).unwrap();
            if role == "forks-and-spins" {
                spin();
            }
        }
        role => panic!("no role {role}"),
    }
    println!("{sum}");
}

unsafe extern "C" {
    safe fn clock() -> std::ffi::c_long;
    fn fork() -> i32;
    fn pthread_create(
        thread: *mut usize,
        attributes: *const u8,
        start: extern "C" fn(usize) -> usize,
        argument: usize,
    ) -> i32;
}

/// Uses this much CPU time, however long that takes.
fn work(time: Duration) {
    let start = Instant::now();
    while (clock() as u128) < time.as_micros() && start.elapsed() < LONG {}
}

/// Rust chooses the size of its threads' stacks. C and C++ take it from the stack limit.
fn start_c_thread() {
    extern "C" fn idle(argument: usize) -> usize {
        argument
    }
    // SAFETY: the first pointer is to a local, and null means the default attributes.
    assert_eq!(unsafe { pthread_create(&mut 0, std::ptr::null(), idle, 0) }, 0);
}

fn fork_with_40_mib(child_writes: bool) {
    let mut block = black_box(vec![1u8; 40 * MIB]);
    // SAFETY: there is one thread.
    let is_child = unsafe { fork() } == 0;
    if is_child && child_writes {
        block.fill(2);
    }
    std::thread::sleep(if is_child || child_writes { LONG } else { Duration::from_millis(300) });
    black_box(block);
}

fn spin() {
    let start = Instant::now();
    while start.elapsed() < LONG {}
}

/// More than 20 MiB of stack at a depth of 20,000.
fn descend(depth: u32) -> u32 {
    let mut frame = [1u8; 1024];
    black_box(&mut frame);
    if depth == 0 { 1 } else { descend(depth - 1) + frame[0] as u32 }
}
