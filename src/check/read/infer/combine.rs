//! Which of a text's wordings are its moves, and which are a trace of them.
//!
//! A line that is left out of both is not lost: the scan still has to account for it.

use std::cmp::Reverse;

use super::{
    fit::{self, Pair, TELLING_MOVES},
    prompt::TITLE_OR_MOVE,
    roles::Column,
    wording::Wording,
};
use crate::{
    check::read::{
        pattern::{
            Pattern,
            doubt::{Doubt, MOST_WORDINGS, Remedy},
        },
        split::words::Sense,
    },
    puzzle::Position,
};

/// How much a wording looks like the list of moves. Only the last field depends on legality.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub standing: Standing,
    pub says_move: bool,
    pub is_pointed: bool,
    pub legal_run: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Aside,
    /// One or two lines.
    Short,
    /// Worded as a trace, but a legal list: `DEBUG A -> C` may be all that a program prints.
    LegalAside,
    List,
}

pub fn rank(wording: &Wording, start: Option<&Position>) -> Rank {
    let (length, legal_run) = (wording.len(), fit::legal_run(&wording.pairs(), start));
    let is_long = length > 2 || (length == 2 && wording.called_disk().is_some());
    let standing = match wording.is_aside() {
        false if is_long => Standing::List,
        false => Standing::Short,
        true if length > 2 && legal_run >= length.min(TELLING_MOVES) => Standing::LegalAside,
        true => Standing::Aside,
    };
    Rank {
        standing,
        says_move: wording.says_move() && !wording.is_about_a_tower(),
        is_pointed: wording.roles.is_pointed,
        legal_run,
    }
}

/// The wording that is surest to be moves.
pub fn main<'a>(all: &'a [Wording<'a>], start: Option<&Position>) -> Option<&'a Wording<'a>> {
    all.iter()
        .min_by_key(|wording| Reverse((rank(wording, start), wording.len())))
}

pub struct Combined<'a> {
    /// The wordings of the moves, the main one first.
    pub kept: Vec<&'a Wording<'a>>,
    pub traces: Vec<&'a Wording<'a>>,
    pub doubts: Vec<Doubt>,
    pub notes: Vec<String>,
    start: Option<&'a Position>,
}

/// The moves of several wordings in the order of the text, each with its place among the records.
fn merged(wordings: &[&Wording]) -> Vec<(usize, Pair)> {
    let mut moves: Vec<_> = wordings.iter().flat_map(|one| one.placed()).collect();
    moves.sort_unstable();
    moves
}

fn pairs(wordings: &[&Wording]) -> Vec<Pair> {
    merged(wordings).into_iter().map(|(_, pair)| pair).collect()
}

pub fn combine<'a>(
    main: &'a Wording<'a>,
    all: &'a [Wording<'a>],
    start: Option<&'a Position>,
) -> Combined<'a> {
    let mut combined = Combined {
        kept: vec![main],
        traces: Vec::new(),
        doubts: Vec::new(),
        notes: Vec::new(),
        start,
    };
    let mut others: Vec<_> = all.iter().filter(|one| !std::ptr::eq(*one, main)).collect();
    others.retain(|other| !other.says(&[Sense::Nothing, Sense::Print]) || other.len() > 2);
    combined.take_restatements(&mut others);
    combined.take_other_cases(&mut others);
    while combined.kept.len() < MOST_WORDINGS && combined.take_an_end(&mut others) {}
    combined.take_restatements(&mut others);
    for other in others.into_iter().filter(|other| other.len() > 1) {
        combined.sort_out(other);
    }
    combined
}

impl<'a> Combined<'a> {
    pub fn pairs(&self) -> Vec<Pair> {
        pairs(&self.kept)
    }

    fn run_of(&self, wordings: &[&Wording]) -> usize {
        fit::legal_run(&pairs(wordings), self.start)
    }

    fn run_with(&self, more: &[&Wording]) -> usize {
        self.run_of(&[&self.kept, more].concat())
    }

    /// The places of the first move and the last.
    fn span(&self) -> (usize, usize) {
        let places = || {
            self.kept
                .iter()
                .flat_map(|one| one.placed().map(|(at, _)| at))
        };
        (places().min().unwrap_or(0), places().max().unwrap_or(0))
    }

    /// A wording that gives the very same moves says them twice.
    fn take_restatements(&mut self, others: &mut Vec<&'a Wording<'a>>) {
        let (moves, disks) = (self.pairs(), self.kept[0].called_disk());
        let is_same = |other: &mut &Wording| {
            let both = disks.zip(other.called_disk()).filter(|_| moves.len() == 1);
            other.pairs() == moves && both.is_none_or(|(a, b)| a.numbers == b.numbers)
        };
        for other in others.extract_if(.., is_same) {
            // A base case that lacks its `return` prints `Move from pole A to pole C`, and then
            // the recursive case prints `Move from A to C`.
            if moves.len() == 1 && !other.is_aside() && other.has_words_of(self.kept[0]) {
                self.doubt(other, "could be a remark or the same move again");
            }
            self.traces.push(other);
        }
    }

    /// Whether most of a wording's lines repeat the move next to them.
    fn is_echo(&self, other: &Wording) -> bool {
        let moves = merged(&self.kept);
        let echoes = other.placed().filter(|&(at, pair)| {
            let next = moves.partition_point(|&(place, _)| place < at);
            let mut near = moves[next.saturating_sub(1)..].iter().take(2);
            near.any(|&(_, near)| near == pair)
        });
        other.len() > 1 && 3 * echoes.count() > 2 * other.len()
    }

    /// Whether these take turns with the moves so far, as a base case and a recursive case do. One
    /// move may be missing or doubled.
    fn take_turns(&self, others: &[&Wording]) -> bool {
        let sides = [(&self.kept[..], false), (others, true)];
        let sided = |(side, is_other)| merged(side).into_iter().map(move |(at, _)| (at, is_other));
        let mut order: Vec<_> = sides.into_iter().flat_map(sided).collect();
        order.sort_unstable();
        let breaks = order.windows(2).filter(|pair| pair[0].1 == pair[1].1);
        order.len() > 2 && breaks.count() <= usize::from(order.len() > 5)
    }

    /// Adds the other ways in which the program prints a move.
    fn take_other_cases(&mut self, others: &mut Vec<&'a Wording<'a>>) {
        let (main, (first, last)) = (self.kept[0], self.span());
        let (length, run) = (main.len(), self.run_of(&self.kept));
        // The recursive case alone solves one disk fewer, but then the base case has more lines.
        let is_whole = length > 2 && run == length && (length + 1).is_power_of_two();
        let is_woven = |other: &Wording| {
            other.placed().any(|(at, _)| at > first) && other.placed().any(|(at, _)| at < last)
        };
        let mut woven = others.clone();
        woven.retain(|other| is_woven(other) && !self.is_echo(other));
        woven.retain(|other| other.roles.rivals.len() < 2);
        woven.retain(|other| other.roles.is_pointed || main.is_like(other) || other.says_move());
        let select = |is_wanted: &dyn Fn(&Wording) -> bool| {
            let selected = woven.iter().copied().filter(|other| is_wanted(other));
            selected.take(MOST_WORDINGS).collect::<Vec<_>>()
        };
        let plain = select(&|other| !other.is_aside());
        let alike = select(&|other| !other.is_aside() && main.is_like(other));
        let total = |group: &[&Wording]| length + group.iter().map(|one| one.len()).sum::<usize>();
        let is_case = |other: &&&Wording| {
            let is_worded_so =
                !other.is_aside() || (other.says_move() && !other.is_about_a_tower());
            self.take_turns(&[other])
                && (is_worded_so || self.run_with(&[other]) > run)
                && (!is_whole || other.len() > length)
        };
        let siblings = others
            .iter()
            .copied()
            .filter(|other| main.is_sibling(other));
        let siblings: Vec<_> = siblings.take(MOST_WORDINGS).collect();
        let found = if self.run_with(&plain) == total(&plain) && !plain.is_empty() {
            plain
        } else if self.take_turns(&alike) && !alike.is_empty() {
            alike
        } else if siblings.len() > 1 {
            siblings
        } else if let Some(&case) = woven.iter().find(is_case) {
            vec![case]
        } else if self.run_with(&alike) >= run && total(&alike) < 2 * length {
            alike
        } else {
            return;
        };
        others.retain(|other| !found.iter().any(|one| std::ptr::eq(*one, *other)));
        self.kept.extend(found);
    }

    /// Adds the line just before the list or just after it, if that is a move. A first move may
    /// be worded otherwise, but so may a title.
    fn take_an_end(&mut self, others: &mut Vec<&'a Wording<'a>>) -> bool {
        let (first, last) = self.span();
        let place = |other: &Wording| other.placed().next().map_or(0, |(at, _)| at);
        let is_single = |other: &Wording| other.len() == 1 && other.roles.rivals.is_empty();
        let single = (0..others.len()).filter(|&at| is_single(others[at]));
        let before = single.clone().rfind(|&at| place(others[at]) < first);
        let after = single.clone().find(|&at| place(others[at]) > last);
        let found = match before {
            Some(at) if self.is_first_move(others[at]) => Some(at),
            _ => after.filter(|&at| self.is_last_move(others[at])),
        };
        let Some(end) = found.map(|at| others.remove(at)) else {
            return false;
        };
        let line = end.record().line;
        let note = format!("line {line} is worded unlike the others, and was read as a move");
        self.notes.push(note);
        self.kept.push(end);
        true
    }

    fn is_first_move(&mut self, line: &Wording) -> bool {
        let is_alike = self.kept[0].is_like(line);
        if line.is_aside() || !(line.roles.is_pointed || is_alike) {
            return false;
        } else if let Some(disk) = line.called_disk() {
            return !line.has_heading() || disk.numbers[0] <= 1;
        }
        // A line that ends as the moves do is looked at later, as a prompt.
        let ends_alike = |kept: &&Wording| line.template.key.ends_with(&kept.template.key);
        let (first, moves) = (line.pairs()[0], self.pairs());
        match fit::opens(first, &moves, self.start) {
            _ if self.kept.iter().any(ends_alike) => {}
            Some(true) if is_alike => return true,
            Some(false) => {}
            None if !is_alike => {}
            _ => self.doubt(line, TITLE_OR_MOVE),
        }
        false
    }

    fn is_last_move(&self, line: &Wording) -> bool {
        let names_disk = line.called_disk().is_some() && !line.has_heading();
        let goes_on = self.run_with(&[line]) > self.pairs().len();
        let is_move = !line.is_aside() && !line.is_fraction();
        is_move && self.kept[0].is_like(line) && (names_disk || goes_on)
    }

    /// Takes a wording that is left for a trace, doubts it, or leaves its lines to the scan.
    fn sort_out(&mut self, other: &'a Wording<'a>) {
        let (first, last) = self.span();
        let is_inside = |(at, _)| first < at && at < last;
        if self.is_trace(other) {
            self.traces.push(other);
        } else if other.is_aside() {
            self.doubt(other, "could be a remark or a move");
        } else if (other.len() > 2 || other.roles.is_pointed)
            && other.roles.rivals.len() < 2
            && other.placed().any(is_inside)
        {
            self.doubt(other, "could be a trace or a move");
        }
    }

    fn is_trace(&self, other: &Wording) -> bool {
        let (main, length) = (self.kept[0], self.pairs().len());
        if other.is_aside() {
            // A base case may be a move with a remark after it: `Move 1 from A to B (return)`.
            let extends = main.says_move() && other.template.key.starts_with(&main.template.key);
            if extends && (length == 1 || self.take_turns(&[other])) {
                return false;
            }
            // A list of one line is likelier to be the title of these than they its trace.
            return other.len() <= 2 * length + 1 || other.says(&[Sense::Call, Sense::Title]);
        }
        let (run, own_run) = (self.run_of(&self.kept), self.run_of(&[other]));
        let is_less_worded = (!other.roles.is_pointed && main.roles.is_pointed)
            || (!other.says_move() && main.says_move());
        // A bare `A C` before and after each other move is no row of a drawing, but a base case.
        let is_bare_case = other.model().len() == 2 && self.take_turns(&[other]);
        let is_drawing =
            is_less_worded && !(other.has_words() || other.roles.is_pointed || is_bare_case);
        // If no move is of the smallest disk, the other lines may well be the base case.
        let lacks_base_case = self.kept.iter().all(|kept| {
            (kept.called_disk()).is_some_and(|disk| disk.numbers.iter().all(|&number| number > 1))
        });
        let is_regular = 2 * other.len() + 1 >= length
            && self.run_with(&[other]) <= run.max(2)
            && !(lacks_base_case || self.take_turns(&[other]) || self.is_echo(other));
        let is_far_worse = length > 2 && run >= length.min(TELLING_MOVES) && own_run < 3;
        let is_settled =
            (is_less_worded && own_run <= run.max(2)) || (is_far_worse && !main.is_like(other));
        is_settled && (is_drawing || is_regular)
    }

    fn doubt(&mut self, other: &Wording, cause: &str) {
        let remedy = match other.len() {
            ..3 => Remedy::Play(other.pattern()),
            _ => Remedy::PlayOnly(other.pattern()),
        };
        if self.doubts.len() < MOST_WORDINGS {
            self.doubts.push(Doubt::new(other.record(), cause, remedy));
        }
    }

    /// The pattern of each kept wording, and a note if a number in them is not read.
    pub fn patterns(&self) -> (Vec<Pattern>, Option<String>) {
        let disks_by = |nth: usize| {
            let disk = |wording: &&'a Wording<'a>| {
                let mut free = wording.numbers().rev().filter(|column| is_free(column));
                wording.called_disk().or_else(|| free.nth(nth))
            };
            self.kept.iter().map(disk).collect::<Vec<_>>()
        };
        let called: Vec<_> = self.kept.iter().map(|one| one.called_disk()).collect();
        let (moves, has_start) = (self.pairs(), self.start.is_some());
        let fits = |disks: &Vec<_>| fit::are_disks(&moves, &self.labels(disks), has_start);
        let mut disks = (0..4).map(disks_by).find(fits).unwrap_or(called);
        let labels = self.labels(&disks);
        if fit::are_widths(&labels) && 3 * fit::jumps(&moves, &labels, has_start) <= moves.len() {
            disks.fill(None);
        }
        let is_unread = |column: &Column| {
            column.label != Some(Sense::Step)
                && !fit::is_counter(&column.numbers)
                && column.numbers.iter().any(|&number| number > 1)
        };
        let is_noted = disks[0].is_none() && moves.len() > 2;
        let note = (is_noted && self.kept[0].numbers().any(is_unread))
            .then(|| "a number in the moves does not go as their disks do, and was ignored".into());
        let both = self.kept.iter().zip(disks);
        let patterns = both.map(|(wording, disk)| wording.pattern_with(wording.roles.ends, disk));
        (patterns.collect(), note)
    }

    /// The number in each move's disk column. A base case that prints none moves disk 1.
    fn labels(&self, disks: &[Option<&Column>]) -> Vec<u64> {
        let mut labels = Vec::new();
        for (wording, disk) in self.kept.iter().zip(disks) {
            for &(row, _) in &wording.moves {
                let label = disk.map_or(1, |column| column.numbers[row]);
                labels.push((wording.template.rows[row].index, label));
            }
        }
        labels.sort_unstable();
        labels.into_iter().map(|(_, label)| label).collect()
    }
}

/// Whether nothing says that a column is something else than the disk.
fn is_free(column: &Column) -> bool {
    column.label != Some(Sense::Step) && !fit::is_counter(&column.numbers)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::read::{
        infer::wording,
        pattern::{joined, pegs::Pegs},
        split::cut::Cut,
    };

    /// The patterns of the moves, and how many wordings are traces.
    fn combined(text: &str) -> (String, usize) {
        let records = Cut::Lines
            .sample(text.replace('/', "\n").as_bytes(), 0)
            .unwrap();
        let all = wording::all(&records, &Pegs::using(&["A", "C"]), None);
        let combined = combine(main(&all, None).unwrap(), &all, None);
        (joined(&combined.patterns().0), combined.traces.len())
    }

    #[test]
    fn wordings_that_take_turns_are_one_list_even_if_it_is_illegal() {
        let text = "A > C/big A > C/B > A/big A > B/C > B/big C > B/A > C";
        assert_eq!(
            combined(text),
            ("big {from} > {to} {or} {from} > {to}".into(), 0)
        );
    }

    #[test]
    fn a_trace_is_known_by_its_words_or_by_saying_the_same() {
        let arrow = || "{from} > {to}".to_owned();
        assert_eq!(
            combined("call A > C/call A > B/A > C/A > C/call B > C/B > C"),
            (arrow(), 1)
        );
        assert_eq!(
            combined("A > B/ok A B/A > C/ok A C/B > C/ok B C"),
            (arrow(), 1)
        );
    }
}
