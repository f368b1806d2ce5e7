//! Killing whatever a program has started.
//!
//! On Unix a run has a process group of its own, which is quick to kill. A child can leave its
//! group, and other systems have none. But it inherits a mark in its environment, by which a slower
//! look through all processes finds it.

use std::ffi::OsString;
use std::process::{self, Command};
use std::sync::atomic::{AtomicU64, Ordering};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

const VARIABLE: &str = "GRIDBREAK_RUN";

#[derive(Debug)]
pub(crate) struct Strays {
    mark: String,
}

impl Strays {
    pub(crate) fn new() -> Self {
        static PROGRAMS: AtomicU64 = AtomicU64::new(0);
        Self { mark: format!("{}-{}", process::id(), PROGRAMS.fetch_add(1, Ordering::Relaxed)) }
    }

    pub(crate) fn mark(&self, command: &mut Command) {
        command.env(VARIABLE, &self.mark);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
    }

    /// Kills the process with this `id`, and those in its group.
    #[cfg(unix)]
    pub(crate) fn kill_group(&self, id: u32, _has_exited: bool) {
        use rustix::process::{Pid, Signal, kill_process_group};
        // It fails where the group is empty already.
        let _ = Pid::from_raw(id as i32).map(|group| kill_process_group(group, Signal::KILL));
    }

    /// With no groups, it kills that process alone, and [`kill_all`](Self::kill_all) the rest. The id
    /// of one that `has_exited` may be another's by now.
    #[cfg(not(unix))]
    pub(crate) fn kill_group(&self, id: u32, has_exited: bool) {
        let (mut system, id) = (System::new(), sysinfo::Pid::from_u32(id));
        if !has_exited {
            system.refresh_processes_specifics(
                ProcessesToUpdate::Some(&[id]),
                true,
                ProcessRefreshKind::nothing(),
            );
            system.process(id).map(sysinfo::Process::kill);
        }
    }

    /// Kills every process that has the mark.
    pub(crate) fn kill_all(&self) {
        let (mut system, entry) =
            (System::new(), OsString::from(format!("{VARIABLE}={}", self.mark)));
        let only_environment =
            ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, only_environment);
        for process in
            system.processes().values().filter(|process| process.environ().contains(&entry))
        {
            process.kill();
        }
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        self.kill_all();
    }
}
