//! Adding up a program's processes and threads while they run.

use super::proc::{self, Schedule};
use crate::os::process::platform::{Orphans, Reading};
use rustix::process::Pid;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// About a shell's. So little beside the largest process is not worth a look at shared pages.
const NEGLIGIBLE_KIB: u64 = 4096;

/// What the last reading saw.
#[derive(Default)]
pub struct Meter {
    threads: HashMap<PathBuf, Schedule>,
    launcher_busy: Option<Duration>,
    together_kib: u64,
}

impl Meter {
    pub fn read(&mut self, main: Pid, orphans: Orphans) -> Reading {
        let is_ours = |pid| {
            orphans == Orphans::All
                || pid == main
                || proc::stat(&proc::folder(pid)).is_some_and(|its| its.group == Some(main))
        };
        let roots = proc::own_children().into_iter().filter(|&pid| is_ours(pid));
        let mut todo: Vec<_> = roots.map(|pid| (pid, None)).collect();
        let earlier = std::mem::take(&mut self.threads);
        let (mut reading, mut residents) = (Reading::default(), Vec::new());
        while let Some((pid, parents_size)) = todo.pop() {
            let Some(stat) = proc::stat(&proc::folder(pid)) else { continue };
            reading.cpu += stat.cpu;
            // Until it starts its own program, a child of vfork lives in its parent's memory.
            let size = Some((stat.virtual_bytes, stat.resident_kib));
            if size != parents_size {
                residents.push((pid, stat.resident_kib));
            }
            for thread in proc::threads(pid) {
                let children = proc::children(&thread).unwrap_or_default();
                todo.extend(children.into_iter().map(|child| (child, size)));
                let before = earlier.get(&thread).copied().unwrap_or_default();
                let now = proc::schedule(&thread);
                let waited = waited_for_core(&thread, before, now);
                reading.waited_for_core = reading.waited_for_core.saturating_add(waited);
                self.threads.insert(thread, now);
            }
        }
        reading.memory_kib = self.memory_kib(&residents);
        let own = proc::schedule(Path::new("/proc/self"));
        let busy = own.ran + own.waited;
        reading.launcher_busy =
            busy.saturating_sub(self.launcher_busy.replace(busy).unwrap_or(busy));
        reading
    }

    /// Pages that the processes share count once.
    fn memory_kib(&mut self, residents: &[(Pid, u64)]) -> u64 {
        let sizes = || residents.iter().map(|&(_, kib)| kib);
        let largest = sizes().max().unwrap_or(0);
        let mut together = 0;
        if sizes().sum::<u64>() > largest + NEGLIGIBLE_KIB {
            together = residents.iter().filter_map(|&(pid, _)| proc::proportional_kib(pid)).sum();
        }
        // An exit in the middle of a reading can inflate the sum, so it must show twice.
        let steady = together.min(std::mem::replace(&mut self.together_kib, together));
        largest.max(steady)
    }
}

fn waited_for_core(thread: &Path, before: Schedule, now: Schedule) -> Duration {
    if now.ran == before.ran && proc::stat(thread).is_some_and(|its| its.is_runnable) {
        return Duration::MAX;
    }
    now.waited.saturating_sub(before.waited)
}
