//! Several runners at work, with their results in order.

use super::Runner;
use anyhow::Result;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Does `work` for 0, 1, ... below `count`, and hands each result to `take` in that order, until
/// `take` breaks or either fails.
pub fn run<T: Send>(
    jobs: usize,
    count: u64,
    work: impl Fn(&mut Runner, u64) -> Result<T> + Sync,
    mut take: impl FnMut(u64, T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let runners = (0..count.min(jobs as u64)).map(|_| Runner::new()).collect::<Result<Vec<_>>>()?;
    let next = AtomicU64::new(0);
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(jobs);
        for mut runner in runners {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for index in indices.take_while(|&index| index < count) {
                    let result = work(&mut runner, index);
                    let failed = result.is_err();
                    if sender.send((index, result)).is_err() || failed {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let (mut early, mut due) = (HashMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                if take(due, result?)?.is_break() {
                    return Ok(());
                }
                due += 1;
            }
        }
        Ok(())
    })
}

/// More at once would compete for memory bandwidth and distort the times.
pub fn usual_jobs() -> usize {
    cores().min(8)
}
