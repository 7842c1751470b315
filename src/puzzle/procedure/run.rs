//! Runs any procedure a call at a time, and stops one that would never end.

use super::{Arguments, Carry, Deed, Procedure};
use crate::puzzle::{Board, Disks, Move, Position, Rules, Step, Tower};

/// What a procedure may make on one board. Earl makes 1,093 for 6 disks.
pub(crate) const MOST_CALLS: usize = 5000;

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

/// One procedure, tried on one tower.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub procedure: Procedure,
    pub rules: Rules,
    pub tower: Tower,
    /// The legal moves that it made.
    pub moves: Vec<Move>,
    pub halted: Option<Halted>,
}

impl Run {
    /// Runs it on a board, as far as the first carry that breaks a rule.
    pub fn new(procedure: &Procedure, rules: Rules, tower: Tower) -> Self {
        let start = Position::tower(Disks::capped(tower.disks), tower.from);
        let mut board = Board::new(&start, rules);
        Self::with(procedure, rules, tower, |carry| carry.make_on(&mut board))
    }

    /// Runs it for as long as `make` gives a move for each carry.
    pub fn with(
        procedure: &Procedure,
        rules: Rules,
        tower: Tower,
        mut make: impl FnMut(Carry) -> Option<Move>,
    ) -> Self {
        let mut moves = Vec::new();
        let ended = procedure.run(tower.into(), rules, MOST_CALLS, |carry| {
            let made = make(carry);
            moves.extend(made);
            made.is_some()
        });
        Self {
            procedure: procedure.clone(),
            rules,
            tower,
            moves,
            halted: ended.err(),
        }
    }

    /// The carry that stopped it.
    pub fn refused(&self) -> Option<Carry> {
        match self.halted.as_ref()?.halt {
            Halt::Refused(carry) => Some(carry),
            Halt::TooDeep | Halt::TooManyCalls => None,
        }
    }

    /// Its moves, and one more for a carry that was refused.
    pub fn steps(&self) -> Step {
        (self.moves.len() as u64 + u64::from(self.refused().is_some())).into()
    }

    /// The position after so many of its moves.
    pub fn position(&self, moves: usize) -> Position {
        let mut position = Position::tower(Disks::capped(self.tower.disks), self.tower.from);
        for &made in self.moves.iter().take(moves) {
            position.apply(made);
        }
        position
    }

    pub fn is_shortest(&self) -> bool {
        let count = self.moves.len();
        self.halted.is_none()
            && self.tower.length(self.rules) == (count as u64).into()
            && self.position(count).tower_peg() == Some(self.tower.to)
    }
}

impl Carry {
    /// Makes the move, if it is legal and names the disk that is on top.
    pub fn make_on(self, board: &mut Board) -> Option<Move> {
        let made = self.to_move()?;
        if board.judge(made.from, made.to) != Ok(made) {
            return None;
        }
        board.apply(made);
        Some(made)
    }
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
