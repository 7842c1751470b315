//! Runs any procedure a call at a time, and stops one that would never end.

use super::{Arguments, Carry, Deed, Procedure};
use crate::puzzle::{Rules, Tower};

/// A call that has begun and not returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    pub arguments: Arguments,
    /// How many of its deeds have finished. Unless it is the running call, it waits at the next.
    pub done: usize,
}

impl Call {
    pub fn of(tower: Tower, done: usize) -> Self {
        let arguments = tower.into();
        Self { arguments, done }
    }

    pub fn tower(self) -> Tower {
        self.arguments.tower()
    }
}

/// Why a run was stopped before its first call returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    TooDeep,
    TooManyCalls,
    Refused(Carry),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Halted {
    pub halt: Halt,
    /// The open calls, outermost first. The last one's next deed is the one that was stopped.
    pub calls: Vec<Call>,
}

impl Procedure {
    /// Makes the `first` call, and offers each carry to `accept` until that refuses one.
    pub fn run(
        &self,
        first: Arguments,
        rules: Rules,
        most_calls: usize,
        mut accept: impl FnMut(Carry) -> bool,
    ) -> Result<(), Halted> {
        // A right procedure may take two calls to make `n` smaller, by way of the middle peg.
        let deepest = 2 * first.tower().disks + 6;
        let open = |arguments| (Call { arguments, done: 0 }, self.deeds(arguments, rules));
        let mut stack = vec![open(first)];
        let mut calls_made = 1;
        let halt = loop {
            let depth = stack.len();
            let Some((_, deeds)) = stack.last_mut() else {
                return Ok(());
            };
            match deeds.next() {
                Some(Deed::Call(_)) if depth == deepest => break Halt::TooDeep,
                Some(Deed::Call(_)) if calls_made == most_calls => break Halt::TooManyCalls,
                Some(Deed::Call(arguments)) => {
                    calls_made += 1;
                    stack.push(open(arguments));
                    continue;
                }
                Some(Deed::Carry(carry)) if !accept(carry) => break Halt::Refused(carry),
                Some(Deed::Carry(_)) => {}
                None => _ = stack.pop(),
            }
            if let Some((call, _)) = stack.last_mut() {
                call.done += 1;
            }
        };
        let calls = stack.into_iter().map(|(call, _)| call).collect();
        Err(Halted { halt, calls })
    }
}
