//! The moves of a run, each tied to its moment, and the board at any moment.

use super::{Call, Event, Moment, Trace, source::Body};
use crate::{
    puzzle::{Board, Disk, Disks, Move, Peg, Position, Rules, Tower},
    text::pegs::PegNames,
};

/// A position is packed as two bits for each of the smallest disks. To move a larger one takes more
/// moves than a trace can hold.
const PACKED_DISKS: usize = 32;

/// A move as a program gives it, which may break the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carry {
    /// The number that it gives the disk, if it gives one.
    pub disk: Option<i32>,
    pub from: Peg,
    pub to: Peg,
}

impl Carry {
    /// `disk 2`, or `a disk`.
    pub fn disk_name(self) -> String {
        self.disk.map_or("a disk".into(), |it| format!("disk {it}"))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Moves {
    /// What the run has to do.
    pub tower: Tower,
    pub rules: Rules,
    pub names: PegNames,
    /// The first move that cannot be made. The board stays as that move found it.
    pub refused: Option<(Moment, Carry)>,
    /// Legal or not.
    pub(super) carries: Vec<(Moment, Carry)>,
    made: Vec<Made>,
}

#[derive(Debug, PartialEq, Eq)]
struct Made {
    moment: Moment,
    made: Move,
    /// The packed position after it.
    position: u64,
}

impl Moves {
    /// `carries` are in order. For a printed move, [`Trace::moment_of_printed`] gives the moment.
    pub fn new(
        tower: Tower,
        rules: Rules,
        names: PegNames,
        carries: impl IntoIterator<Item = (Moment, Carry)>,
    ) -> Self {
        let start = Position::tower(Disks::capped(tower.disks), tower.from);
        let mut board = Board::new(&start, rules);
        let mut position = u64::MAX / 3 * tower.from.index() as u64;
        let mut moves = Self {
            tower,
            rules,
            names,
            refused: None,
            carries: carries.into_iter().collect(),
            made: Vec::new(),
        };
        for &(moment, carry) in &moves.carries {
            let is_named = |made: &Move| {
                let number = made.disk.number() as i32;
                made.disk.index() < PACKED_DISKS && carry.disk.is_none_or(|disk| disk == number)
            };
            let Some(made) = board.judge(carry.from, carry.to).ok().filter(is_named) else {
                moves.refused = Some((moment, carry));
                break;
            };
            board.apply(made);
            position ^= ((made.from.index() ^ made.to.index()) as u64) << (2 * made.disk.index());
            moves.made.push(Made {
                moment,
                made,
                position,
            });
        }
        moves
    }

    /// The moves of a program that makes them with `carry`.
    pub fn carried(trace: &Trace, tower: Tower, rules: Rules, names: PegNames) -> Self {
        let carry_at = |moment| match trace.event(moment) {
            Event::Carry(carry) => Some((moment, carry)),
            _ => None,
        };
        let moments = (0..=trace.end().0).map(Moment);
        Self::new(tower, rules, names, moments.filter_map(carry_at))
    }

    /// The same moves, for a tower that goes between other pegs.
    pub fn between(&self, from: Peg, to: Peg) -> Self {
        let tower = Tower {
            from,
            to,
            ..self.tower
        };
        Self::new(
            tower,
            self.rules,
            self.names.clone(),
            self.carries.iter().copied(),
        )
    }

    /// The moves that a function would make for our tower, where it made these for `own`.
    pub(super) fn renamed(&self, own: Tower) -> Self {
        let rename = |peg| match peg {
            _ if peg == own.from => self.tower.from,
            _ if peg == own.to => self.tower.to,
            _ => self.tower.spare(),
        };
        let carries = self.carries.iter().map(|&(moment, carry)| {
            let (from, to) = (rename(carry.from), rename(carry.to));
            (moment, Carry { from, to, ..carry })
        });
        Self::new(self.tower, self.rules, self.names.clone(), carries)
    }

    /// How many legal moves have been made by then.
    pub fn made_by(&self, moment: Moment) -> usize {
        self.made.partition_point(|made| made.moment <= moment)
    }

    /// A legal move and its moment, counting from 0.
    pub fn get(&self, index: usize) -> Option<(Moment, Move)> {
        self.made.get(index).map(|it| (it.moment, it.made))
    }

    /// The position after so many legal moves.
    pub fn position(&self, moves: usize) -> Position {
        let last = self.made[..moves.min(self.made.len())].last();
        let peg_of = |disk: Disk| match last {
            Some(last) if disk.index() < PACKED_DISKS => {
                Peg::ALL[(last.position >> (2 * disk.index())) as usize % 4]
            }
            _ => self.tower.from,
        };
        Position::from_pegs((0..self.tower.disks).rev().map(Disk::above).map(peg_of))
    }

    /// Whether the moves are legal, and bring the tower across in the fewest there are.
    pub fn is_shortest(&self) -> bool {
        let count = self.made.len();
        self.refused.is_none()
            && self.tower.length(self.rules) == (count as u64).into()
            && self
                .position(count)
                .pegs()
                .iter()
                .all(|&peg| peg == self.tower.to)
    }

    /// The parameter by which a call knows a peg: `here` for `here='A'`.
    pub fn parameter_for<'a>(&self, call: Call<'a>, peg: Peg) -> Option<&'a str> {
        // Among numbered pegs, the number of disks looks like one more.
        let size = Body::of(call.trace(), call.function()).counter();
        let is_it =
            |&(index, argument): &_| Some(index) != size && self.peg_named(argument) == Some(peg);
        let (index, _) = call.arguments().enumerate().find(is_it)?;
        call.function().parameters.get(index).map(String::as_str)
    }

    /// The number of disks that a call is for, if it is one of the recursive function.
    pub fn size_of(&self, call: Call) -> Option<usize> {
        let index = Body::of(call.trace(), call.function()).counter()?;
        let size: i64 = call.arguments().nth(index)?.parse().ok()?;
        Some(size.clamp(0, self.tower.disks as i64) as usize)
    }

    /// The one peg that an argument names: `1`, `'A'`, `'Peg A'` or `([3, 2], 'A')`.
    pub(super) fn peg_named(&self, argument: &str) -> Option<Peg> {
        let strings = argument.split('\'').skip(1).step_by(2);
        let words = strings.flat_map(|text| text.split(' '));
        let has = |name: &str| words.clone().any(|word| word.eq_ignore_ascii_case(name));
        let is_named = |&peg: &Peg| self.names[peg] == *argument || has(&self.names[peg]);
        let mut named = Peg::ALL.into_iter().filter(is_named);
        named.next().xor(named.next())
    }

    /// The move that a helper such as `print_move` is asked for, if one is called at this moment.
    pub(super) fn given_to_helper(&self, trace: &Trace, moment: Moment) -> Option<Carry> {
        let Event::Call(helper) = trace.event(moment) else {
            return None;
        };
        // Among numbered pegs, the disk's number comes first and looks like one more.
        let pegs = Vec::from_iter(helper.arguments().filter_map(|it| self.peg_named(it)));
        let &[from, to] = pegs.last_chunk()?;
        Some(Carry {
            disk: None,
            from,
            to,
        })
    }

    /// How many moves the program has given by then, legal or not.
    pub(super) fn carried_by(&self, moment: Moment) -> usize {
        self.carries.partition_point(|it| it.0 <= moment)
    }

    /// The moves of one event, with their indices. A printed line may hold several.
    pub(super) fn carries_at(&self, moment: Moment) -> impl Iterator<Item = (usize, Carry)> {
        let first = self.carries.partition_point(|it| it.0 < moment);
        (first..self.carried_by(moment)).map(|index| (index, self.carries[index].1))
    }
}
