//! A clock that stands still while other programs have the processor.
//!
//! On a busy machine a thread is set aside for milliseconds at a time. Those pauses can fall on the same entry
//! round after round, so no median removes them. Linux counts how long each thread has waited for a processor,
//! and this takes that off the real time. The thread's processor time would not do: it leaves out the time for
//! which a solver sleeps, or waits for threads of its own.

use std::cell::Cell;
use std::fs::File;
use std::io::{Read, Seek};
use std::time::{Duration, Instant};

/// The count is read again only after this long, as a reading takes about 1 µs. A time slice of another program takes
/// longer than this, so none is missed.
const FRESH: Duration = Duration::from_micros(500);

pub(crate) struct OwnTime {
    start: Instant,
    /// The scheduler's figures for this thread, where there are any.
    figures: Option<File>,
    /// When they were last read, and how long the thread had waited by then.
    read_at: Cell<Instant>,
    waited: Cell<Duration>,
    waited_at_start: Duration,
}

impl OwnTime {
    pub(crate) fn start() -> Self {
        let figures = File::open("/proc/thread-self/schedstat").ok();
        let waited = figures.as_ref().and_then(time_waited).unwrap_or_default();
        let start = Instant::now();
        Self {
            start,
            figures,
            read_at: start.into(),
            waited: waited.into(),
            waited_at_start: waited,
        }
    }

    /// The time since the start, less what this thread has spent waiting for a processor.
    #[inline]
    pub(crate) fn now(&self) -> Duration {
        let mut now = Instant::now();
        // The thread may be set aside just after a reading, which then needs another.
        while now - self.read_at.get() > FRESH {
            self.read_at.set(now);
            let Some(waited) = self.figures.as_ref().and_then(time_waited) else { break };
            self.waited.set(waited);
            now = Instant::now();
        }
        (now - self.start + self.waited_at_start).saturating_sub(self.waited.get())
    }
}

/// The second of three numbers, in nanoseconds.
fn time_waited(mut figures: &File) -> Option<Duration> {
    let mut bytes = [0; 64];
    figures.rewind().ok()?;
    let length = figures.read(&mut bytes).ok()?;
    str::from_utf8(&bytes[..length]).ok()?.split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    use std::thread;
    use std::time::{Duration, Instant};

    use super::OwnTime;

    const SPAN: Duration = Duration::from_millis(200);

    #[test]
    fn it_stands_still_for_other_threads_and_runs_on_in_a_sleep() {
        let clock = OwnTime::start();
        thread::sleep(SPAN);
        assert!(clock.now() > SPAN / 2);

        let is_over = AtomicBool::new(false);
        let share = thread::scope(|scope| {
            for _ in 0..8 * thread::available_parallelism().unwrap().get() {
                scope.spawn(|| {
                    while !is_over.load(Relaxed) {
                        std::hint::spin_loop();
                    }
                });
            }
            let own_start = clock.now();
            let start = Instant::now();
            while start.elapsed() < SPAN {}
            let share = (clock.now() - own_start).div_duration_f64(start.elapsed());
            is_over.store(true, Relaxed);
            share
        });
        assert!(share < 0.7 || clock.figures.is_none(), "{share}");
    }
}
