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
    Refused,
}

impl Procedure {
    /// Makes the `first` call, and offers each carry to `accept` until that refuses one.
    pub fn run(
        &self,
        first: Arguments,
        rules: Rules,
        most_calls: usize,
        mut accept: impl FnMut(Carry) -> bool,
    ) -> Result<(), Halt> {
        // A right procedure may take two calls to make `n` smaller, by way of the middle peg.
        let deepest = 2 * first.tower().disks + 6;
        let mut stack = vec![self.deeds(first, rules)];
        let mut calls_made = 1;
        while let Some(deeds) = stack.last_mut() {
            match deeds.next() {
                Some(Deed::Call(_)) if stack.len() == deepest => return Err(Halt::TooDeep),
                Some(Deed::Call(_)) if calls_made == most_calls => return Err(Halt::TooManyCalls),
                Some(Deed::Call(arguments)) => {
                    calls_made += 1;
                    stack.push(self.deeds(arguments, rules));
                }
                Some(Deed::Carry(carry)) if !accept(carry) => return Err(Halt::Refused),
                Some(Deed::Carry(_)) => {}
                None => _ = stack.pop(),
            }
        }
        Ok(())
    }
}
