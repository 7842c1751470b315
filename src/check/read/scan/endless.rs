//! Notices a list that will never end, so that it gets its verdict.

use crate::{
    check::read::{Unreadable, trial_board},
    puzzle::{Board, Peg, Position},
};

/// A list is read this far beyond a fault, and has to go round for this long to be called a loop.
/// The unit tests, which are not optimised, would take half a minute to read so far.
const PATIENCE: u64 = if cfg!(test) { 1 << 20 } else { 1 << 22 };

/// Refuses a text that has gone on too long with no move, such as a prompt that is never answered.
pub fn check_pause(line: u64, lines_without_a_move: u64) -> Result<(), Unreadable> {
    const LONGEST_PAUSE: u64 = 1 << 20;
    let cause = "the text goes on with no move: the limit is 1,048,576 lines in a row";
    if lines_without_a_move > LONGEST_PAUSE {
        return Err(Unreadable::at(line, cause));
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Endless {
    AfterAFault,
    /// The moves are legal, and keep coming back to one position.
    Loop,
}

/// Plays the moves as they are read.
#[derive(Default)]
pub struct Watch {
    board: Option<Board>,
    first_fault: Option<u64>,
    /// A hash of the position.
    position: u64,
    /// The position at the latest move whose number is a power of two, and the returns to it since.
    landmark: u64,
    returns: u64,
    pub endless: Option<Endless>,
}

impl Watch {
    pub fn new(start: Option<&Position>) -> Self {
        let board = start.map(|start| trial_board(Some(start), Peg::Source));
        Self {
            board,
            ..Self::default()
        }
    }

    /// Whether the moves are legal so far, and leave the disks that have moved on several pegs.
    pub fn is_midway(&self, source: Peg) -> bool {
        let is_midway = |board: &Board| !is_moved_whole(board, source);
        self.first_fault.is_none() && self.board.as_ref().is_some_and(is_midway)
    }

    /// Takes the move with this number, counted from 1.
    pub fn see(&mut self, number: u64, from: Peg, to: Peg) {
        if let Some(fault) = self.first_fault {
            self.endless = (number - fault > PATIENCE).then_some(Endless::AfterAFault);
            return;
        }
        let board = self.board.get_or_insert_with(|| trial_board(None, from));
        let Ok(made) = board.judge(from, to) else {
            self.first_fault = Some(number);
            return;
        };
        board.apply(made);
        // Two bits a disk. No list within the limit on moves gets far beyond 32 disks.
        let change = (from as u64 ^ to as u64).rotate_left(2 * made.disk.number());
        self.position ^= change;
        if number.is_power_of_two() {
            self.landmark = self.position;
            self.returns = 0;
        } else if self.position == self.landmark {
            self.returns += 1;
            let since_landmark = number - (1 << number.ilog2());
            let is_loop = self.returns > 1 && since_landmark >= PATIENCE / 2;
            self.endless = is_loop.then_some(Endless::Loop);
        }
    }
}

/// Whether all the disks that have left the source stand in one tower.
pub fn is_moved_whole(board: &Board, source: Peg) -> bool {
    let mut others = Peg::ALL
        .into_iter()
        .filter(|&peg| peg != source && !board.stack(peg).is_empty());
    let tower = others.next().map(|peg| board.stack(peg));
    tower.is_some_and(|tower| tower[0].index() + 1 == tower.len()) && others.next().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tower_is_midway_until_the_moved_disks_stand_together() {
        let mut watch = Watch::new(None);
        let moves = [
            (Peg::Source, Peg::Spare),
            (Peg::Source, Peg::Target),
            (Peg::Spare, Peg::Target),
        ];
        let midway = [0, 1, 2].map(|index| {
            let (from, to) = moves[index];
            watch.see(index as u64 + 1, from, to);
            watch.is_midway(Peg::Source)
        });
        assert_eq!(midway, [false, true, false]);
    }
}
