//! The time that a run is charged with.
//!
//! On a busy machine, an honest program spends most of its time waiting for a processor. So where
//! the system tells, a run is charged only for its processor time and for the time that it sleeps.

use std::time::Duration;

use crate::platform::process::Usage;

/// After this many times its limit, a run that still has time left is given up on.
const SLOWEST_MACHINE: u32 = 50;
/// A longer gap between two looks means that we were paused ourselves, as by Ctrl-Z.
const LONGEST_GAP: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Clock {
    limit: Duration,
    elapsed: Duration,
    asleep: Duration,
    processor_time: Duration,
    is_measured: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overrun {
    /// The run has had all its time.
    Measured,
    /// The time has passed, but other programs may have taken it.
    Unmeasured,
    /// The machine is too busy to give the run its time.
    Starved,
}

impl Clock {
    pub fn new(limit: Duration) -> Self {
        Self {
            limit,
            ..Self::default()
        }
    }

    /// Takes what the run is doing now for what it has done in the `gap` since the last look.
    pub fn look(&mut self, gap: Duration, usage: Option<Usage>) -> Option<Overrun> {
        let gap = gap.min(LONGEST_GAP);
        self.elapsed += gap;
        if let Some(usage) = usage {
            self.is_measured = true;
            self.processor_time = self.processor_time.max(usage.processor_time);
            if !usage.is_active {
                self.asleep += gap;
            }
        }

        if self.elapsed < self.limit {
            None
        } else if !self.is_measured {
            Some(Overrun::Unmeasured)
        } else if self.asleep + self.processor_time >= self.limit {
            Some(Overrun::Measured)
        } else {
            (self.elapsed >= self.limit * SLOWEST_MACHINE).then_some(Overrun::Starved)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second at which a run with a limit of 2 s is stopped, and why.
    fn end(usage_at: impl Fn(Duration) -> Option<Usage>) -> (u64, Overrun) {
        let mut clock = Clock::new(Duration::from_secs(2));
        let look = |count| {
            let elapsed = LONGEST_GAP * count;
            Some((
                elapsed.as_secs(),
                clock.look(LONGEST_GAP, usage_at(elapsed))?,
            ))
        };
        (1..).find_map(look).unwrap()
    }

    fn working(processor_time: Duration) -> Option<Usage> {
        Some(Usage {
            processor_time,
            is_active: true,
            memory_bytes: 0,
        })
    }

    #[test]
    fn waiting_for_a_processor_is_not_charged() {
        assert_eq!(end(working), (2, Overrun::Measured));
        assert_eq!(end(|time| working(time / 10)), (20, Overrun::Measured));
        assert_eq!(end(|time| working(time / 99)), (100, Overrun::Starved));
    }

    #[test]
    fn our_own_pause_is_not_charged() {
        let mut clock = Clock::new(Duration::from_secs(2));
        assert_eq!(clock.look(Duration::from_secs(600), None), None);
    }

    #[test]
    fn sleep_is_charged_and_threads_are_not_charged_twice() {
        assert_eq!(end(|_| Some(Usage::default())), (2, Overrun::Measured));
        assert_eq!(end(|time| working(time * 8)), (2, Overrun::Measured));
        assert_eq!(end(|_| None), (2, Overrun::Unmeasured));
    }
}
