//! Runs one job at a time beside the screen, and cancels it for a newer one.

use super::Message;
use super::jobs::{self, Job, JobKind};
use crate::os::interrupt;
use std::collections::VecDeque;
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};

pub struct Worker {
    messages: Sender<Message>,
    running: Option<Running>,
    waiting: VecDeque<Job>,
}

pub struct Running {
    pub kind: JobKind,
    pub problem: String,
    /// A newer job has taken its place, so what it still says is out of date.
    pub is_replaced: bool,
    thread: JoinHandle<()>,
}

/// Tells of a job's end, even after a panic.
struct EndNotice(Sender<Message>);

impl Drop for EndNotice {
    fn drop(&mut self) {
        let _ = self.0.send(Message::JobEnded);
    }
}

impl Worker {
    pub fn new(messages: Sender<Message>) -> Worker {
        Worker { messages, running: None, waiting: VecDeque::new() }
    }

    pub fn running(&self) -> Option<&Running> {
        self.running.as_ref()
    }

    /// Drops all other work for `jobs`, which run in order.
    pub fn replace_with(&mut self, jobs: Vec<Job>) {
        self.cancel();
        if let Some(running) = &mut self.running {
            running.is_replaced = true;
        }
        self.waiting = jobs.into();
        self.start_next();
    }

    pub fn cancel(&mut self) {
        self.waiting.clear();
        if self.running.is_some() {
            interrupt::cancel();
        }
    }

    /// Call it on `Message::JobEnded`.
    pub fn start_next_after_end(&mut self) {
        if let Some(Err(panic)) = self.running.take().map(|running| running.thread.join()) {
            std::panic::resume_unwind(panic);
        }
        interrupt::resume();
        self.start_next();
    }

    fn start_next(&mut self) {
        if self.running.is_some() {
            return;
        }
        let Some(job) = self.waiting.pop_front() else { return };
        let (kind, problem) = (job.kind, job.problem.name.clone());
        let messages = self.messages.clone();
        let thread = thread::spawn(move || {
            let notice = EndNotice(messages);
            jobs::run(&job, &|update| _ = notice.0.send(Message::Update(update)));
        });
        self.running = Some(Running { kind, problem, is_replaced: false, thread });
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel();
        if let Some(running) = self.running.take() {
            let _ = running.thread.join();
        }
    }
}
