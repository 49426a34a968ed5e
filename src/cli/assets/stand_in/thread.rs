//! One thread. `Builder` is there because solutions use it to get a large stack: its closure
//! runs in place.

pub use ::std::thread::{panicking, yield_now, AccessError, LocalKey, Result};

fn available_parallelism() {}
fn current() {}
fn park() {}
fn scope() {}
fn sleep() {}
fn spawn() {}

pub struct Builder(());

#[derive(Debug)]
pub struct JoinHandle<T>(T);

impl Builder {
    pub fn new() -> Builder {
        Builder(())
    }

    pub fn name(self, _: String) -> Builder {
        self
    }

    pub fn stack_size(self, _: usize) -> Builder {
        self
    }

    pub fn spawn<F: FnOnce() -> T, T>(self, work: F) -> ::std::io::Result<JoinHandle<T>> {
        Ok(JoinHandle(work()))
    }
}

impl<T> JoinHandle<T> {
    pub fn join(self) -> Result<T> {
        Ok(self.0)
    }
}
