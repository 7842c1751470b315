//! Records of one length, seen as a table: which two columns could be the pegs, and how well the
//! moves go if they are.

use std::collections::HashMap;

use super::{
    Given,
    layout::{Fields, Layout, Numbering, Slot},
    token::{COLON, Key, LEFT, RIGHT, Record},
    words::{self, Sense, sense},
};
use crate::{
    puzzle::{Board, Disks, Position, Rules},
    text::pegs::PegNames,
};

/// More disks than a sample of moves can uncover.
const TALL_TOWER: usize = 64;

pub struct Table<'a> {
    pub rows: Vec<&'a Record>,
    /// The names of the columns, as in a CSV file.
    pub header: Option<&'a Record>,
    pub given: &'a Given,
}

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
}

/// How many of the moves are legal before the first that is not.
pub fn legal_run(moves: &[Fields], given: &Given) -> usize {
    let Some(first) = moves.first() else { return 0 };
    let tower = || Position::tower(Disks::capped(TALL_TOWER), first.from);
    let mut board = Board::new(&given.start.clone().unwrap_or_else(tower), Rules::Any);
    let play = |fields: &Fields| {
        let made = board.judge(fields.from, fields.to).ok()?;
        board.apply(made);
        fields.disk.is_none_or(|disk| disk == made.disk.number()).then_some(())
    };
    moves.iter().map_while(play).count()
}

impl Table<'_> {
    fn width(&self) -> usize {
        self.rows[0].tokens.len()
    }

    /// The commonest token of a column, and how many rows have it.
    fn commonest(&self, column: usize) -> (Key, usize) {
        let mut counts = HashMap::new();
        self.rows.iter().for_each(|row| *counts.entry(row.tokens[column].key).or_insert(0) += 1);
        counts
            .into_iter()
            .max_by_key(|&(key, count)| (count, key))
            .unwrap_or((self.rows[0].tokens[column].key, 0))
    }

    fn is_constant(&self, column: usize) -> bool {
        self.rows.iter().all(|row| row.tokens[column].key == self.rows[0].tokens[column].key)
    }

    fn is_peg_name(&self, name: &str) -> bool {
        words::is_usual_peg(name) || self.given.place_of(name).is_some()
    }

    /// What the header, or else the words just before a column, call it.
    fn label(&self, column: usize) -> impl Iterator<Item = Sense> {
        let row = self.rows[self.rows.len() / 2];
        let is_wording =
            |&at: &usize| row.tokens[at].number.is_none() && self.commonest(at).1 * 2 > self.rows.len();
        let mut before: Vec<usize> = (0..column).rev().take(3).take_while(is_wording).collect();
        // In a short list a peg can pass for wording, but a label never lies beyond one.
        if let Some(peg) = before.iter().skip(1).position(|&at| row.spelling(&row.tokens[at]).len() == 1) {
            before.truncate(peg + 1);
        }
        let senses: Vec<Sense> = match self.header {
            Some(header) => sense(header, &header.tokens[column]).into_iter().collect(),
            None => before
                .into_iter()
                .chain([column])
                .filter(|&at| at < column || row.tokens[at].number.is_some())
                .filter_map(|at| sense(row, &row.tokens[at]))
                .collect(),
        };
        senses.into_iter()
    }

    fn end(&self, column: usize) -> Option<Sense> {
        let senses: Vec<_> = self.label(column).collect();
        [
            (Sense::From, Sense::From),
            (Sense::To, Sense::To),
            (Sense::MaybeFrom, Sense::From),
            (Sense::MaybeTo, Sense::To),
        ]
        .into_iter()
        .find_map(|(seen, end)| senses.contains(&seen).then_some(end))
    }

    /// Every plausible reading, the likelier columns last.
    pub fn readings(&self) -> Vec<Reading> {
        // Fixed words cannot be pegs, except in a list too short for anything to vary.
        let may_be_peg = |&column: &usize| {
            let row = self.rows[0];
            self.rows.len() < 3
                || !self.is_constant(column)
                || self.is_peg_name(&row.spelling(&row.tokens[column]))
        };
        let columns: Vec<usize> = (0..self.width()).filter(may_be_peg).collect();
        let pairs = columns.iter().flat_map(|&second| {
            columns.iter().filter(move |&&first| first < second).map(move |&first| (first, second))
        });
        pairs.filter_map(|(first, second)| self.narrowed(first, second)?.read(first, second)).collect()
    }

    /// The names in two columns, commonest first.
    fn names(&self, first: usize, second: usize) -> Vec<(Key, String)> {
        let mut seen = HashMap::new();
        for (order, (row, column)) in
            self.rows.iter().flat_map(|&row| [(row, first), (row, second)]).enumerate()
        {
            seen.entry(row.tokens[column].key).or_insert((0, order, row, column)).0 += 2;
        }
        let mut names: Vec<_> = seen.into_iter().collect();
        names.sort_by_key(|&(_, (count, order, ..))| (std::cmp::Reverse(count), order));
        let spelt = names.into_iter().take(8).map(|(key, (count, _, row, column))| {
            (count, key, row.spelling(&row.tokens[column]).into_owned())
        });
        // A title may use a word once; a usual name that is used once is still a peg.
        let mut names: Vec<_> = spelt.collect();
        names.sort_by_key(|(count, _, name)| {
            std::cmp::Reverse(count + 3 * usize::from(self.is_peg_name(name)))
        });
        names.into_iter().map(|(_, key, name)| (key, name)).collect()
    }

    /// The rows in which both columns hold one of the three commonest names.
    fn narrowed(&self, first: usize, second: usize) -> Option<Self> {
        let mut names = self.names(first, second);
        names.truncate(3);
        let is_move = |row: &&Record| {
            [first, second].iter().all(|&at| names.iter().any(|(key, _)| *key == row.tokens[at].key))
        };
        let rows: Vec<_> = self.rows.iter().copied().filter(is_move).collect();
        (!rows.is_empty()).then_some(Self { rows, ..*self })
    }

    fn read(&self, first: usize, second: usize) -> Option<Reading> {
        let marks = self.rows[0].tokens[first + 1..=second].iter().fold(0, |marks, token| marks | token.lead)
            & (LEFT | RIGHT);
        let ends = (self.end(first), self.end(second));
        let is_backward = ends == (Some(Sense::To), Some(Sense::From)) || marks == LEFT;
        let is_labelled =
            matches!(ends, (Some(Sense::From), Some(Sense::To)) | (Some(Sense::To), Some(Sense::From)));
        let (from, to) = if is_backward { (second, first) } else { (first, second) };

        let seen = self.names(from, to);
        let spellings: Vec<&str> = seen.iter().map(|(_, name)| name.as_str()).collect();
        let given_row = self.given.row_for(&spellings);
        let usual_row = given_row.or_else(|| words::peg_row(&spellings));
        let row = usual_row.clone().unwrap_or_else(|| self.row_by_use(from, to, &seen));
        let pegs = row.each_ref().map(|name| seen.iter().find(|(_, seen)| seen == name).map(|&(key, _)| key));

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
        };
        layout.model = (*self.rows.iter().find(|row| layout.exact(row).is_some())?).clone();
        self.find_disk(&mut layout);
        let moves = self.moves(&layout);
        let reading = Reading {
            names: PegNames(row),
            is_ordered: usual_row.is_some(),
            moves: moves.len(),
            legal: legal_run(&moves, self.given),
            stays: moves.iter().filter(|fields| fields.from == fields.to).count(),
            is_labelled,
            // The peg `a` is not the word for "to".
            is_pointed: is_labelled || marks != 0 || (ends.1 == Some(Sense::To) && second > first + 1),
            has_usual_names: usual_row.is_some() && seen.len() > 1,
            layout,
        };
        self.is_plausible(&reading, [first, second]).then_some(reading)
    }

    /// For names that have no order of their own: where the list starts, the other, where it ends.
    fn row_by_use(&self, from: usize, to: usize, seen: &[(Key, String)]) -> [String; 3] {
        let source = self.rows[0].tokens[from].key;
        let target = self.rows.iter().rev().map(|row| row.tokens[to].key).find(|&key| key != source);
        let name = |is_it: &dyn Fn(Key) -> bool| {
            seen.iter().find(|(key, _)| is_it(*key)).map_or("(unused)".into(), |(_, name)| name.clone())
        };
        [
            name(&|key| key == source),
            name(&|key| key != source && Some(key) != target),
            name(&|key| Some(key) == target),
        ]
    }

    fn moves(&self, layout: &Layout) -> Vec<Fields> {
        self.rows.iter().filter_map(|row| layout.exact(row)).collect()
    }

    fn numbers(&self, column: usize) -> Vec<u32> {
        self.rows.iter().filter_map(|row| row.tokens[column].number).collect()
    }

    fn slot(&self, column: usize) -> Slot {
        let (numbers, (key, count)) = (self.numbers(column), self.commonest(column));
        if numbers.len() * 2 <= self.rows.len() {
            return if count * 2 >= self.rows.len() && count > 1 || self.rows.len() == 1 {
                Slot::Fixed(key)
            } else {
                Slot::OtherWord
            };
        }
        let rises = numbers.windows(2).filter(|pair| pair[0].checked_add(1) == Some(pair[1])).count();
        // Disks rise by one in at most half of the moves. In two bare rows, they are the likelier.
        let is_bare_pair =
            numbers.len() == 2 && self.width() == 3 && self.rows[0].marks & (COLON | RIGHT) == 0;
        let is_counter = rises * 3 > (numbers.len() - 1) * 2 && !is_bare_pair;
        if is_counter && !self.label(column).any(|sense| sense == Sense::Disk) {
            Slot::Counter
        } else {
            Slot::OtherNumber
        }
    }

    /// The disk is the number that is called so, or that fits the moves, or that alone remains.
    fn find_disk(&self, layout: &mut Layout) {
        let is_called = |column: usize, wanted| self.label(column).next() == Some(wanted);
        let is_free =
            |&column: &usize| layout.slots[column] == Slot::OtherNumber && !is_called(column, Sense::Step);
        let free: Vec<usize> = (0..self.width()).filter(is_free).collect();
        // `move 1 disk` and a constant prefix are wording.
        let is_bare =
            layout.model.tokens.iter().filter(|token| token.is_word).count() <= 2 && self.width() == 3;
        let varying: Vec<usize> =
            free.iter().copied().filter(|&column| is_bare || !self.is_constant(column)).collect();
        let with_disk = |column: usize| {
            let (mut layout, labels) = (layout.clone(), self.numbers(column));
            layout.slots[column] = Slot::Disk;
            let smallest = labels.iter().min().copied();
            layout.numbering = Numbering::Downward(labels[0]);
            // With two disks this could as well be the large one moving first.
            if labels.len() < 7 || smallest > Some(1) || self.given.start.is_some() || !self.fits(&layout) {
                let [zeros, ones] =
                    [0, 1].map(|wanted| labels.iter().filter(|&&label| label == wanted).count());
                let is_from_zero = zeros > 0 && (zeros >= ones || self.given.start.is_some());
                layout.numbering = if is_from_zero { Numbering::FromZero } else { Numbering::FromOne };
            }
            layout
        };
        let called = free.iter().copied().rfind(|&column| is_called(column, Sense::Disk));
        let fitting = || varying.iter().copied().find(|&column| self.fits(&with_disk(column)));
        let remaining = || match varying[..] {
            [only] if self.numbers(only)[0] as usize <= TALL_TOWER => Some(only),
            _ => None,
        };
        if let Some(column) = called.or_else(fitting).or_else(remaining) {
            *layout = with_disk(column);
        }
    }

    fn fits(&self, layout: &Layout) -> bool {
        let moves = self.moves(layout);
        legal_run(&moves, self.given) == moves.len()
    }

    /// Drawings, source code and prose have columns too. The less that says "move", the more a
    /// table has to behave like moves.
    fn is_plausible(&self, reading: &Reading, pegs: [usize; 2]) -> bool {
        let (slots, model) = (&reading.layout.slots, &reading.layout.model);
        let count = |wanted: &[Slot]| slots.iter().filter(|slot| wanted.contains(slot)).count();
        let others =
            || model.tokens.iter().enumerate().filter(|(at, _)| !pegs.contains(at)).map(|(_, token)| token);
        let numbers = count(&[Slot::Disk, Slot::Counter, Slot::OtherNumber]);
        let is_of_a_kind = model.tokens[pegs[0]].is_word == model.tokens[pegs[1]].is_word;
        let spare_names =
            others().filter(|token| token.is_word && self.is_peg_name(&model.spelling(token))).count();
        let holds_more_moves =
            others().filter(|token| token.is_word && reading.layout.pegs.contains(&Some(token.key))).count()
                > 2;
        if holds_more_moves
            || !(is_of_a_kind
                || reading.has_usual_names
                || reading.legal == reading.moves && reading.moves > 2)
        {
            return false;
        }
        if reading.moves >= 3 {
            let is_tidy = count(&[Slot::OtherWord]) == 0 && numbers <= 2 && reading.stays * 2 < reading.moves;
            let has_varying_pegs = pegs.iter().all(|&column| !self.is_constant(column));
            return reading.legal == reading.moves
                || ((reading.is_pointed || is_tidy) && (has_varying_pegs || reading.has_usual_names));
        }
        let prompt_end = model.tokens[..=pegs[0]]
            .iter()
            .rposition(|token| token.lead & COLON != 0)
            .filter(|_| model.marks & RIGHT != 0 || numbers > 0);
        let is_title = model.tokens[prompt_end.unwrap_or(0)..]
            .iter()
            .any(|token| matches!(sense(model, token), Some(Sense::Title | Sense::Prompt | Sense::Disks)));
        let is_terse = self.width() <= 3
            && spare_names == 0
            && (model.tokens[pegs[0]].is_word || others().all(|token| !token.is_word));
        let is_clear = if reading.has_usual_names {
            reading.is_pointed || is_terse || (count(&[Slot::Disk]) == 1 && spare_names == 0)
        } else {
            (reading.is_labelled && count(&[Slot::Disk]) == 1)
                || (self.width() == 2 && model.marks & RIGHT != 0)
        };
        is_clear && !is_title && numbers <= 3
    }
}
