//! The time that a search has left.

use crate::os::interrupt;
use std::time::{Duration, Instant};

pub struct Clock {
    started: Instant,
    duration: Duration,
}

impl Clock {
    pub fn start(duration: Duration) -> Clock {
        Clock { started: Instant::now(), duration }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_over(&self) -> bool {
        self.elapsed() >= self.duration || interrupt::requested()
    }

    pub fn paused<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let paused = Instant::now();
        let result = work();
        self.started += paused.elapsed();
        result
    }
}
