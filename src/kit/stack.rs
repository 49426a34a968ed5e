//! A large stack, whatever the judge gives the main thread.

use super::os::limits;
use std::sync::{Arc, Mutex};
use std::{panic, thread};

const MIB: u64 = 1 << 20;
const WANTED: u64 = if usize::BITS > 32 { 1024 * MIB } else { 256 * MIB };
/// A judge that gives this much has set the stack to its memory limit.
const ENOUGH: u64 = 256 * MIB;
/// A smaller stack would gain nothing over the main thread's.
const SMALLEST: u64 = 16 * MIB;

/// Lets the main thread's stack grow, where the system allows it.
pub fn grow_in_place() {
    if limits::stack() < ENOUGH {
        limits::raise_stack(WANTED);
    }
}

/// Runs `work` on a thread with a large stack, or in place if that is as good or all there is.
pub fn run_on_large(work: impl FnOnce() + Send + 'static) {
    // A thread that is refused drops its closure, so `work` waits here until one runs.
    let waiting = Arc::new(Mutex::new(Some(work)));
    let mut size = thread_stack_size();
    while size >= SMALLEST {
        let waiting = waiting.clone();
        let builder = thread::Builder::new().name("main".to_string()).stack_size(size as usize);
        if let Ok(thread) = builder.spawn(move || take_and_run(&waiting)) {
            return thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
        size /= 4;
    }
    grow_in_place();
    take_and_run(&waiting);
}

/// Zero if no thread is needed.
fn thread_stack_size() -> u64 {
    if limits::stack() >= ENOUGH {
        return 0;
    }
    let Some(space) = limits::address_space() else {
        return WANTED;
    };
    // A thread's whole stack is taken from the heap's share; the main one's only as it is used.
    grow_in_place();
    let size = WANTED.min(space / 4);
    if limits::stack() >= size {
        return 0;
    }
    limits::share_one_heap();
    size
}

/// Inlined, the arrays of `work` would land on the small stack of its caller.
#[inline(never)]
fn take_and_run(waiting: &Mutex<Option<impl FnOnce()>>) {
    let work = waiting.lock().unwrap().take();
    if let Some(work) = work {
        work();
    }
}
