//! A large stack, whatever the judge gives the main thread.

use super::os::fit_stack;

const WANTED: u64 = if usize::BITS > 32 { 1 << 30 } else { 256 << 20 };

/// Lets the main thread's stack grow, where the system allows it.
pub fn grow_in_place() {
    fit_stack(WANTED, true);
}

/// Runs `work` on a thread with a large stack, or in place if that is as good or all there is.
pub fn run_on_large(work: impl FnOnce() + Send) {
    // A thread that is refused drops its closure, so `work` waits here until one runs.
    let mut work = Some(work);
    let mut size = fit_stack(WANTED, false);
    // A smaller stack would gain nothing over the main thread's.
    #[cfg(not(target_family = "wasm"))]
    while work.is_some() && size >= 16 << 20 {
        let builder = std::thread::Builder::new().name("main".into()).stack_size(size as usize);
        std::thread::scope(|scope| {
            if let Ok(thread) = builder.spawn_scoped(scope, || take_and_run(&mut work)) {
                thread.join().unwrap_or_else(|payload| std::panic::resume_unwind(payload));
            }
        });
        size /= 4;
    }
    if work.is_some() {
        grow_in_place();
        take_and_run(&mut work);
    }
}

/// Inlined, the arrays of `work` would land on the small stack of its caller.
#[inline(never)]
fn take_and_run(work: &mut Option<impl FnOnce()>) {
    if let Some(work) = work.take() {
        work();
    }
}
