//! How well a column behaves as pegs, disks or a counter. These measures only break ties that the
//! text leaves open, and all but [`legal_run`] hardly change when one move is spoilt.

use std::collections::HashMap;

use crate::puzzle::{Board, Disks, Peg, Position, Rules};

/// More disks than any list can uncover.
pub const TALL_TOWER: usize = 64;

/// The moves of three disks. Fewer can fit by chance.
pub const TELLING_MOVES: usize = 7;

/// From and to.
pub type Pair = (Peg, Peg);

/// A board to try moves on: the given start, or else a tower taller than the list's.
pub fn trial_board(start: Option<&Position>, source: Peg) -> Board {
    let tower = Position::tower(Disks::capped(TALL_TOWER), source);
    Board::new(start.unwrap_or(&tower), Rules::Any)
}

/// How many moves are legal before the first that is not.
pub fn legal_run(moves: &[Pair], start: Option<&Position>) -> usize {
    let Some(&(source, _)) = moves.first() else {
        return 0;
    };
    let mut board = trial_board(start, source);
    let play = |&(from, to): &Pair| board.judge(from, to).ok().map(|made| board.apply(made));
    moves.iter().map_while(play).count()
}

/// Whether `first` is the move that a list lacks at its start, if that shows by a wide margin.
/// `A B` opens `A C, B C`, and does not open `A B, A C, B C`.
pub fn opens(first: Pair, rest: &[Pair], start: Option<&Position>) -> Option<bool> {
    let with = legal_run(&[&[first], rest].concat(), start);
    let without = legal_run(rest, start);
    let is_better_without = without > with && without >= rest.len().min(TELLING_MOVES - 1);
    let is_better_with = with > 2 && without < 2;
    (is_better_with || is_better_without).then_some(is_better_with)
}

/// How many moves take their disk from another peg than the one where it was left, as the second
/// of `1 A C, 1 B A` does.
pub fn jumps(moves: &[Pair], disks: &[u64], start: Option<&Position>) -> usize {
    let first = moves.first().filter(|_| start.is_none());
    let source = first.map(|&(from, _)| from);
    let mut pegs = HashMap::new();
    let is_jump = |&(&(from, to), disk): &(&Pair, &u64)| {
        let left_on = pegs.insert(*disk, to).or(source);
        from == to || left_on.is_some_and(|peg| peg != from)
    };
    moves.iter().zip(disks).filter(is_jump).count()
}

/// How many moves go nowhere, as `A A` does.
pub fn stays(moves: &[Pair]) -> usize {
    moves.iter().filter(|(from, to)| from == to).count()
}

fn is_mostly(hits: usize, all: usize) -> bool {
    hits == all || (all >= TELLING_MOVES - 1 && 3 * hits >= 2 * all)
}

/// Whether numbers go as Dave's disks do, from 1 or from 0: 1 2 1 3 1 2 1.
pub fn is_ruler(numbers: &[u64]) -> bool {
    let hits = |smallest: u32| {
        let ruler = (1..).map(|step: u64| u64::from(step.trailing_zeros() + smallest));
        ruler.zip(numbers).filter(|(a, b)| a == *b).count()
    };
    numbers.len() > 2 && 7 * hits(0).max(hits(1)) >= 6 * numbers.len()
}

/// Whether numbers rise by one: 1 2 3.
pub fn rises(numbers: &[u64]) -> bool {
    changes_by(1, numbers)
}

/// Whether numbers rise or fall by one, or by two as where two wordings take turns.
pub fn is_counter(numbers: &[u64]) -> bool {
    [1, -1, 2, -2].iter().any(|&by| changes_by(by, numbers))
}

fn changes_by(change: i64, numbers: &[u64]) -> bool {
    let is_hit = |pair: &&[u64]| pair[0].checked_add_signed(change) == Some(pair[1]);
    let hits = numbers.windows(2).filter(is_hit).count();
    // A column of pegs may go 2 3 1 2 3 1.
    let is_wide = numbers.iter().any(|&number| number > 3);
    numbers.len() > 2
        && (hits + 1 == numbers.len() || (is_wide && is_mostly(hits, numbers.len() - 1)))
}

/// How a list numbers its disks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    FromOne,
    FromZero,
    /// This is the number of the smallest disk, and larger disks have lower ones.
    Downward(u64),
}

impl Numbering {
    pub fn of(moves: &[Pair], labels: &[u64], start: Option<&Position>) -> Self {
        let count = |wanted: u64| labels.iter().filter(|&&label| label == wanted).count();
        let first = labels.first().copied().unwrap_or(1);
        // With two disks, `2 1 2` could as well be the large one moving first.
        let is_downward = labels.len() >= TELLING_MOVES - 1
            && first > 2 - count(0).min(1) as u64
            && 7 * count(first) >= 3 * labels.len()
            && (count(first - 1) > 0 && count(first) < labels.len())
            && 3 * jumps(moves, labels, start) <= labels.len();
        if is_downward && start.is_none() {
            Self::Downward(first)
        } else if count(0) > 0 && (count(0) >= count(1) || start.is_some()) {
            Self::FromZero
        } else {
            Self::FromOne
        }
    }

    /// The disk, counted from 1. It may not exist.
    pub fn disk(self, label: u64) -> u32 {
        let disk = match self {
            Self::FromOne => label,
            Self::FromZero => label.saturating_add(1),
            Self::Downward(smallest) => smallest.saturating_add(1).saturating_sub(label),
        };
        u32::try_from(disk).unwrap_or(u32::MAX)
    }
}

/// Whether numbers that nothing calls disks behave as the disks of these moves, as in `1 A B, 2 A C, 1 B C`.
pub fn are_disks(moves: &[Pair], labels: &[u64], start: Option<&Position>) -> bool {
    let numbering = Numbering::of(moves, labels, start);
    let disks: Vec<u64> = labels.iter().map(|&n| numbering.disk(n).into()).collect();
    let is_small = |disk: &&u64| **disk <= TALL_TOWER as u64;
    let commonest = |disk: u64| disks.iter().filter(|&&other| other == disk).count();
    // A base case that prints nothing leaves disk 2 the commonest, and no disk 1.
    let smallest = if disks.contains(&1) { 1 } else { 2 };
    let all = disks.len();
    // Apart from 1 2 1 3, they have to be small, mostly the smallest, not all one, and found where
    // they were left, as Earl's 1 1 2 1 1 2 1 1 are.
    is_ruler(&disks)
        || (is_mostly(disks.iter().filter(is_small).count(), all)
            && (start.is_some() || 5 * commonest(smallest) >= 2 * all)
            && commonest(disks[0]) < all
            && (start.is_some() || disks.contains(&(smallest + 1)))
            && is_mostly(all - jumps(moves, &disks, start), all))
}

/// Whether a list gives its disks by their widths, such as 1, 3, 5 or 10, 20.
pub fn are_widths(labels: &[u64]) -> bool {
    let mut sizes = labels.to_vec();
    sizes.sort_unstable();
    sizes.dedup();
    let gaps: Vec<_> = sizes.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.first().is_some_and(|&gap| {
        gap > 1 && gaps.iter().all(|&other| other == gap) && (gaps.len() > 1 || sizes[0] == gap)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAVE: [(usize, usize); 7] = [(0, 2), (0, 1), (2, 1), (0, 2), (1, 0), (1, 2), (0, 2)];

    #[test]
    fn a_number_fits_as_the_disk_in_spite_of_one_fault() {
        let mut moves = DAVE.map(|(from, to)| (Peg::ALL[from], Peg::ALL[to]));
        assert_eq!(legal_run(&moves, None), 7);
        moves[2].1 = Peg::Source;
        assert_eq!(legal_run(&moves, None), 5);
        for (labels, numbering) in [
            ([1, 2, 1, 3, 1, 2, 1], Some(Numbering::FromOne)),
            ([0, 1, 0, 2, 0, 1, 0], Some(Numbering::FromZero)),
            ([3, 2, 3, 1, 3, 2, 3], Some(Numbering::Downward(3))),
            ([7, 6, 5, 4, 3, 2, 1], None),
            ([3, 3, 3, 3, 3, 3, 3], None),
        ] {
            let found = Numbering::of(&moves, &labels, None);
            assert_eq!(are_disks(&moves, &labels, None).then_some(found), numbering);
        }
        assert!(is_counter(&[7, 6, 5, 4]) && !is_counter(&[1, 2, 1]));
        assert!(are_widths(&[1, 3, 1, 5]) && !are_widths(&[1, 3, 1]));
    }
}
