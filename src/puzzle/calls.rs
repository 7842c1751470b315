//! The call stack of a solver's recursive procedure, read from the digits of the step.

use super::{Disks, Move, Solver, Step, Tower, dave, earl};

/// A call that has begun and not returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    pub tower: Tower,
    /// The part under way, from 1. Odd parts are recursive calls; even parts move a disk.
    pub part: u8,
}

impl Solver {
    /// The stack at the moment that move `step` is made, outermost call first. Empty at step 0.
    pub(crate) fn calls(self, disks: Disks, step: &Step) -> Vec<Call> {
        let call = |trip: Move, moves_made: u8| Call {
            tower: Tower {
                disks: trip.disk.index() + 1,
                from: trip.from,
                to: trip.to,
            },
            part: 2 * moves_made + 1,
        };
        let mut calls: Vec<Call> = match self {
            Self::Dave => dave::trips(disks, step)
                .map(|(trip, made)| call(trip, made.into()))
                .collect(),
            Self::Earl => earl::digits(disks, step)
                .map(|digit| call(digit.trip(), digit.value))
                .collect(),
        };
        // Calls below the disk that moved have not begun, and its own is still at the move.
        while calls.pop_if(|call| call.part == 1).is_some() {}
        if let Some(innermost) = calls.last_mut() {
            innermost.part -= 1;
        }
        calls
    }
}
