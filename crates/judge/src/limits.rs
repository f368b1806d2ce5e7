//! What a run may use, and what it has used so far.

use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// A megabyte, as judges count it.
pub const MB: u64 = 1 << 20;

/// The most that one run may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Processor time, of all its threads and of the processes that it starts.
    pub time: Duration,
    /// Bytes of memory. On Unix its stack may take all of them, as on Baekjoon.
    pub memory: u64,
}

/// What a program has used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage {
    pub(crate) time: Duration,
    /// The bytes of the largest of its processes.
    pub(crate) memory: u64,
}

impl Limits {
    /// The most that a run may take by the clock. A program that waits uses no processor time, and
    /// one on a busy machine gets only a part of a core.
    pub(crate) fn by_the_clock(self) -> Duration {
        self.time.saturating_mul(3).saturating_add(Duration::from_secs(1))
    }

    /// Lets the stack of each process that this one starts grow as large as the memory, or as large
    /// as the system allows. Safe Rust cannot set that for a child alone, but a child inherits it.
    #[cfg(unix)]
    pub(crate) fn raise_stack(self) {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        // Each thread reserves this much, so far more would leave a program no room for threads.
        const LARGEST_STACK: u64 = 1024 * MB;
        let Rlimit { current, maximum } = getrlimit(Resource::Stack);
        let wanted = self.memory.min(LARGEST_STACK).min(maximum.unwrap_or(u64::MAX));
        if current.is_some_and(|current| current < wanted) {
            // If the system refuses, a deep recursion crashes, and the hint for that says why.
            let _ = setrlimit(Resource::Stack, Rlimit { current: Some(wanted), maximum });
        }
    }

    /// Here a program's own file says how large its stack is.
    #[cfg(not(unix))]
    pub(crate) fn raise_stack(self) {}
}

impl Usage {
    /// Of the running process with this `id`, and of all below it.
    pub(crate) fn so_far(id: u32) -> Self {
        let mut system = System::new();
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let is_part = |process: &&Process| {
            let line = std::iter::successors(Some(*process), |it| system.process(it.parent()?));
            // A parent's id may have gone to another process, and so make a circle.
            line.take(system.processes().len()).any(|it| it.pid() == Pid::from_u32(id))
        };
        let parts = || system.processes().values().filter(is_part);
        Self {
            time: Duration::from_millis(parts().map(Process::accumulated_cpu_time).sum()),
            memory: parts().map(Process::memory).max().unwrap_or(0),
        }
    }
}

/// Whether a child's `peak` of memory is its own. Linux never reports one below the peak of this process.
pub(crate) fn is_own_peak(peak: u64) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kilobytes = line.and_then(|line| line.split_whitespace().next()?.parse::<u64>().ok());
    // The system's counts of pages lag a little.
    kilobytes.is_none_or(|ours| peak > 1024 * ours + MB)
}
