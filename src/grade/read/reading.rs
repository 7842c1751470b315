//! Which two columns of a table could be the pegs, and how well the moves go if they are.

use std::ops::RangeInclusive;

use super::{
    Given,
    layout::{Fields, Layout, Numbering, Slot},
    table::Table,
    token::{Key, LEFT, RIGHT},
    words::{self, Sense},
};
use crate::{
    puzzle::{Board, Disks, Position, Rules},
    text::pegs::{LONGEST_NAME, PegNames},
};

/// More disks than a sample of moves can uncover.
pub const TALL_TOWER: usize = 64;

/// Every pair of these is tried, so a wide table has only its likeliest columns looked at.
const MOST_PEG_COLUMNS: usize = 10;
/// The moves of three disks. Fewer can fit a pattern by chance.
pub const TELLING_MOVES: usize = 7;

/// One way to read a table.
pub struct Reading {
    pub layout: Layout,
    pub names: PegNames,
    /// The names themselves say which peg is left, middle and right.
    pub is_ordered: bool,
    /// How many rows are moves when read this way, and how many of those replay legally.
    pub moves: usize,
    pub legal: usize,
    /// How many go from a peg to itself, as they often do when the disk is taken for a peg.
    pub stays: usize,
    /// Words say "from" and "to" at the right places.
    pub is_labelled: bool,
    /// At least an arrow or a "to" stands between the pegs.
    pub is_pointed: bool,
    pub has_usual_names: bool,
    /// The lines of the first and the last move.
    pub lines: RangeInclusive<u64>,
    /// A number in every move that was taken for wording, though it could be meant as the disk.
    pub constant: Option<u32>,
}

/// How many of the moves are legal before the first that is not.
pub fn legal_run(moves: &[Fields], given: &Given) -> usize {
    let Some(first) = moves.first() else { return 0 };
    let tower = || Position::tower(Disks::capped(TALL_TOWER), first.from);
    let mut board = Board::new(&given.start.clone().unwrap_or_else(tower), Rules::Any);
    let play = |fields: &Fields| {
        let made = board.judge(fields.from, fields.to).ok()?;
        board.apply(made);
        fields
            .disk
            .is_none_or(|disk| disk == made.disk.number())
            .then_some(())
    };
    moves.iter().map_while(play).count()
}

impl Table<'_> {
    /// Every plausible reading, the likelier columns last.
    pub fn readings(&self, is_plausible: fn(&Self, &Reading) -> bool) -> Vec<Reading> {
        // Fixed words cannot be pegs, except in a list too short for anything to vary.
        let may_be_peg = |&column: &usize| {
            let row = self.rows[0];
            self.rows.len() < 3
                || !self.is_constant(column)
                || self.is_peg_name(&row.spelling(&row.tokens[column]))
        };
        let mut columns: Vec<usize> = (0..self.width()).filter(may_be_peg).collect();
        if self.rows.len() >= TELLING_MOVES {
            // The commonest peg has about two fifths of its column.
            columns.sort_by_cached_key(|&column| {
                (5 * self.commonest(column).1).abs_diff(2 * self.rows.len())
            });
            columns.truncate(MOST_PEG_COLUMNS);
            columns.sort_unstable();
        }
        let pairs = columns.iter().flat_map(|&second| {
            columns
                .iter()
                .filter(move |&&first| first < second)
                .map(move |&first| (first, second))
        });
        pairs
            .filter_map(|(first, second)| {
                let table = self.narrowed(first, second)?;
                table
                    .read(first, second)
                    .filter(|reading| is_plausible(&table, reading))
            })
            .collect()
    }

    fn read(&self, first: usize, second: usize) -> Option<Reading> {
        let marks = self.rows[0].tokens[first + 1..=second]
            .iter()
            .fold(0, |marks, token| marks | token.lead)
            & (LEFT | RIGHT);
        let ends = (self.end(first), self.end(second));
        let is_backward = ends == (Some(Sense::To), Some(Sense::From)) || marks == LEFT;
        let is_labelled = matches!(
            ends,
            (Some(Sense::From), Some(Sense::To)) | (Some(Sense::To), Some(Sense::From))
        );
        let (from, to) = if is_backward {
            (second, first)
        } else {
            (first, second)
        };

        let seen = self.names(from, to);
        let spellings: Vec<&str> = seen.iter().map(|(_, name)| name.as_str()).collect();
        if spellings
            .iter()
            .any(|name| name.chars().count() > LONGEST_NAME)
        {
            return None;
        }
        let given_row = self.given.row_for(&spellings);
        let usual_row = given_row.or_else(|| words::peg_row(&spellings));
        let row = usual_row
            .clone()
            .unwrap_or_else(|| self.row_by_use(from, to, &seen));
        let pegs = row.each_ref().map(|name| {
            seen.iter()
                .find(|(_, seen)| seen == name)
                .map(|&(key, _)| key)
        });

        let slots = (0..self.width()).map(|column| match column {
            _ if column == from => Slot::From,
            _ if column == to => Slot::To,
            // The unused peg, as in `from A to C using B`.
            _ if !self.is_constant(column)
                && pegs.contains(&Some(self.commonest(column).0))
                && self.numbers(column).is_empty() =>
            {
                Slot::OtherWord
            }
            _ => self.slot(column),
        });
        let mut layout = Layout {
            slots: slots.collect(),
            model: self.rows[0].clone(),
            pegs,
            numbering: Numbering::FromOne,
            traces: Vec::new(),
        };
        layout.model = (*self.rows.iter().find(|row| layout.exact(row).is_some())?).clone();
        self.find_disk(&mut layout);
        let moves = self.moves(&layout);
        Some(Reading {
            names: PegNames(row),
            is_ordered: usual_row.is_some(),
            moves: moves.len(),
            legal: legal_run(&moves, self.given),
            stays: moves
                .iter()
                .filter(|fields| fields.from == fields.to)
                .count(),
            is_labelled,
            // The peg `a` is not the word for "to".
            is_pointed: is_labelled
                || marks != 0
                || (ends.1 == Some(Sense::To) && second > first + 1),
            has_usual_names: usual_row.is_some() && seen.len() > 1,
            constant: self.constant(&layout),
            lines: layout.model.line..=self.rows[self.rows.len() - 1].line,
            layout,
        })
    }

    /// For names that have no order of their own: where the list starts, the other, where it ends.
    fn row_by_use(&self, from: usize, to: usize, seen: &[(Key, String)]) -> [String; 3] {
        let source = self.rows[0].tokens[from].key;
        let target = self
            .rows
            .iter()
            .rev()
            .map(|row| row.tokens[to].key)
            .find(|&key| key != source);
        let name = |is_it: &dyn Fn(Key) -> bool| {
            seen.iter()
                .find(|(key, _)| is_it(*key))
                .map_or("(unused)".into(), |(_, name)| name.clone())
        };
        [
            name(&|key| key == source),
            name(&|key| key != source && Some(key) != target),
            name(&|key| Some(key) == target),
        ]
    }

    fn moves(&self, layout: &Layout) -> Vec<Fields> {
        self.rows
            .iter()
            .filter_map(|row| layout.exact(row))
            .collect()
    }

    /// The disk is the number that is called so, or that fits the moves, or that alone remains.
    fn find_disk(&self, layout: &mut Layout) {
        let is_called = |column: usize, wanted| self.label(column).next() == Some(wanted);
        let is_free = |&column: &usize| {
            layout.slots[column] == Slot::OtherNumber && !is_called(column, Sense::Step)
        };
        let free: Vec<usize> = (0..self.width()).filter(is_free).collect();
        // `move 1 disk` and a constant prefix are wording.
        let is_bare = layout
            .model
            .tokens
            .iter()
            .filter(|token| token.is_word)
            .count()
            <= 2
            && self.width() == 3;
        let varying: Vec<usize> = free
            .iter()
            .copied()
            .filter(|&column| is_bare || !self.is_constant(column))
            .collect();
        let with_disk = |column: usize| {
            let (mut layout, labels) = (layout.clone(), self.numbers(column));
            layout.slots[column] = Slot::Disk;
            let smallest = labels.iter().min().copied();
            layout.numbering = Numbering::Downward(labels[0]);
            // With two disks this could as well be the large one moving first.
            if labels.len() < TELLING_MOVES
                || smallest > Some(1)
                || labels[0] <= 1
                || self.given.start.is_some()
                || !self.fits(&layout)
            {
                let [zeros, ones] =
                    [0, 1].map(|wanted| labels.iter().filter(|&&label| label == wanted).count());
                let is_from_zero = zeros > 0 && (zeros >= ones || self.given.start.is_some());
                layout.numbering = if is_from_zero {
                    Numbering::FromZero
                } else {
                    Numbering::FromOne
                };
            }
            layout
        };
        let called = free
            .iter()
            .copied()
            .rfind(|&column| is_called(column, Sense::Disk));
        let fitting = || {
            varying
                .iter()
                .copied()
                .find(|&column| self.fits(&with_disk(column)))
        };
        let remaining = || match varying[..] {
            [only] if self.numbers(only)[0] as usize <= TALL_TOWER => Some(only),
            _ => None,
        };
        if let Some(column) = called.or_else(fitting).or_else(remaining) {
            *layout = with_disk(column);
        }
    }

    fn constant(&self, layout: &Layout) -> Option<u32> {
        let is_constant =
            |&column: &usize| layout.slots[column] == Slot::OtherNumber && self.is_constant(column);
        let mut numbers = (0..self.width())
            .filter(is_constant)
            .map(|column| layout.model.tokens[column]);
        let number = numbers
            .next()
            .filter(|token| !token.is_word && numbers.next().is_none())?
            .number?;
        (number > 1 && self.rows.len() > 1 && !layout.slots.contains(&Slot::Disk)).then_some(number)
    }

    fn fits(&self, layout: &Layout) -> bool {
        let moves = self.moves(layout);
        legal_run(&moves, self.given) == moves.len()
    }
}
