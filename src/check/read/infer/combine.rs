//! Which of a text's wordings are its moves, and which are a trace of them.
//!
//! A line that is left out of both is not lost: the scan still has to account for it.

use std::cmp::Reverse;

use super::{
    fit::{self, Pair, TELLING_MOVES},
    prompt::TITLE_OR_MOVE,
    slot::Slot,
    wording::Wording,
};
use crate::{
    check::read::{
        pattern::{Doubt, MOST_WORDINGS, Pattern, Remedy},
        split::Sense,
    },
    puzzle::Position,
};

/// How much a wording looks like the list of moves. Only the last field depends on legality.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub look: Look,
    pub says_move: bool,
    pub is_pointed: bool,
    pub legal_run: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    Aside,
    /// One or two lines.
    Short,
    /// Worded as a trace, but a legal list: `DEBUG A -> C` may be all that a program prints.
    LegalAside,
    List,
}

pub fn rank(wording: &Wording, start: Option<&Position>) -> Rank {
    let (length, legal_run) = (wording.len(), fit::legal_run(&wording.pairs(), start));
    let look = match wording.is_aside() {
        false if length > 2 || (length == 2 && wording.names_disk()) => Look::List,
        false => Look::Short,
        true if length > 2 && legal_run >= length.min(TELLING_MOVES) => Look::LegalAside,
        true => Look::Aside,
    };
    Rank {
        look,
        says_move: wording.says_move() && !wording.is_about_a_tower(),
        is_pointed: wording.roles.is_pointed,
        legal_run,
    }
}

/// The wording that is surest to be moves.
pub fn main<'a>(all: &'a [Wording<'a>], start: Option<&Position>) -> Option<&'a Wording<'a>> {
    let merit = |wording: &&Wording| Reverse((rank(wording, start), wording.len()));
    all.iter().min_by_key(merit)
}

pub struct Combined<'a> {
    /// The wordings of the moves, the main one first.
    pub kept: Vec<&'a Wording<'a>>,
    pub traces: Vec<&'a Wording<'a>>,
    pub doubts: Vec<Doubt>,
    pub notes: Vec<String>,
    start: Option<&'a Position>,
}

/// The moves of several wordings in the order of the text, each with its index among the records.
fn merged(wordings: &[&Wording]) -> Vec<(usize, Pair)> {
    let mut moves: Vec<_> = wordings.iter().flat_map(|one| one.indexed()).collect();
    moves.sort_unstable();
    moves
}

fn pairs(wordings: &[&Wording]) -> Vec<Pair> {
    merged(wordings).into_iter().map(|(_, pair)| pair).collect()
}

/// As many of the wanted wordings as a program can have.
fn select<'a>(
    all: &[&'a Wording<'a>],
    is_wanted: impl Fn(&Wording) -> bool,
) -> Vec<&'a Wording<'a>> {
    let wanted = all.iter().copied().filter(|one| is_wanted(one));
    wanted.take(MOST_WORDINGS).collect()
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
    // A stray `None A C` or `print(A, C)` is left to the scan.
    others.retain(|other| !other.says(&[Sense::Nothing, Sense::Print]) || other.len() > 2);
    combined.take_restatements(&mut others);
    let cases = combined.other_cases(&others);
    others.retain(|other| !cases.iter().any(|case| std::ptr::eq(*case, *other)));
    combined.kept.extend(cases);
    while combined.kept.len() < MOST_WORDINGS && combined.take_an_end(&mut others) {}
    combined.take_restatements(&mut others);
    for other in others.into_iter().filter(|other| other.len() > 1) {
        combined.sort_out(other);
    }
    combined
}

impl<'a> Combined<'a> {
    fn pairs(&self) -> Vec<Pair> {
        pairs(&self.kept)
    }

    /// The legal run of the moves so far, with these among them.
    fn run_with(&self, more: &[&Wording]) -> usize {
        fit::legal_run(&pairs(&[&self.kept, more].concat()), self.start)
    }

    /// The indexes of the first move and the last.
    fn span(&self) -> (usize, usize) {
        let moves = merged(&self.kept);
        (moves[0].0, moves[moves.len() - 1].0)
    }

    /// A wording that gives the very same moves says them twice, as `ok A C` after each `A -> C`.
    fn take_restatements(&mut self, others: &mut Vec<&'a Wording<'a>>) {
        let (moves, main) = (self.pairs(), self.kept[0]);
        let is_same = |other: &mut &Wording| {
            let disks = main.called_disk().zip(other.called_disk());
            let is_other_disk =
                moves.len() == 1 && disks.is_some_and(|(a, b)| a.numbers != b.numbers);
            other.pairs() == moves && !is_other_disk
        };
        for other in others.extract_if(.., is_same) {
            // A base case that lacks its `return` prints `Move from pole A to pole C`, and then
            // the recursive case prints `Move from A to C`.
            let words = other.own_words();
            let is_reworded = !words.is_empty() && words == main.own_words();
            if moves.len() == 1 && is_reworded && !other.is_aside() {
                self.doubt(other, "could be a remark or the same move again");
            }
            self.traces.push(other);
        }
    }

    /// Whether most of a wording's lines repeat the move next to them, as `next: A to C` does.
    fn is_echo(&self, other: &Wording) -> bool {
        let moves = merged(&self.kept);
        let echoes = other.indexed().filter(|&(at, pair)| {
            let next = moves.partition_point(|&(index, _)| index < at);
            let mut near = moves[next.saturating_sub(1)..].iter().take(2);
            near.any(|&(_, near)| near == pair)
        });
        other.len() > 1 && 3 * echoes.count() > 2 * other.len()
    }

    /// Whether these take turns with the moves so far, as a base case and a recursive case do. One
    /// move may be missing or doubled.
    fn take_turns(&self, others: &[&Wording]) -> bool {
        let ours = merged(&self.kept).into_iter().map(|(at, _)| (at, false));
        let theirs = merged(others).into_iter().map(|(at, _)| (at, true));
        let mut order: Vec<_> = ours.chain(theirs).collect();
        order.sort_unstable();
        let breaks = order.windows(2).filter(|pair| pair[0].1 == pair[1].1);
        order.len() > 2 && breaks.count() <= usize::from(order.len() > 5)
    }

    /// Whether a wording could be moves, and has lines among those of the main one.
    fn is_woven_in(&self, other: &Wording) -> bool {
        let (first, last) = self.span();
        other.indexed().any(|(at, _)| at > first)
            && other.indexed().any(|(at, _)| at < last)
            && !self.is_echo(other)
            && other.roles.rivals.len() < 2
            && (other.roles.is_pointed || self.kept[0].is_like(other) || other.says_move())
    }

    /// The other ways in which the program prints a move, by the surest sign that there is.
    fn other_cases(&self, others: &[&'a Wording<'a>]) -> Vec<&'a Wording<'a>> {
        let (main, run) = (self.kept[0], self.run_with(&[]));
        let length = |group: &[&Wording]| group.iter().map(|one| one.len()).sum::<usize>();
        let mut woven = others.to_vec();
        woven.retain(|other| self.is_woven_in(other));
        // With all of them, the list is legal: `A > B`, `now A to C`, `B > C`.
        let plain = select(&woven, |other| !other.is_aside());
        if !plain.is_empty() && self.run_with(&plain) == main.len() + length(&plain) {
            return plain;
        }
        // `Move top disk`, `Move disk 2`, `Move top disk`
        let alike = select(&woven, |other| !other.is_aside() && main.is_like(other));
        if !alike.is_empty() && self.take_turns(&alike) {
            return alike;
        }
        // `the red disk`, `the blue disk`, `the green disk`
        let siblings = select(others, |other| main.is_sibling(other));
        if siblings.len() > 1 {
            return siblings;
        }
        // `A > C`, `big A > B`, `C > B`. The recursive case alone solves one disk fewer, but then
        // the base case has more lines.
        let is_whole = run > 2 && run == main.len() && (run + 1).is_power_of_two();
        let case = woven.into_iter().find(|&other| {
            let is_worded_so =
                !other.is_aside() || (other.says_move() && !other.is_about_a_tower());
            self.take_turns(&[other])
                && (is_worded_so || self.run_with(&[other]) > run)
                && (!is_whole || other.len() > main.len())
        });
        // A few lines that are worded alike, and do no harm: one `A >> C` among many `A > C`.
        if case.is_none() && self.run_with(&alike) >= run && length(&alike) < main.len() {
            return alike;
        }
        Vec::from_iter(case)
    }

    /// Adds the line just before the list or just after it, if that is a move. A first move may
    /// be worded otherwise, but so may a title.
    fn take_an_end(&mut self, others: &mut Vec<&'a Wording<'a>>) -> bool {
        let (first, last) = self.span();
        let only_index = |other: &Wording| {
            let is_single = other.len() == 1 && other.roles.rivals.is_empty();
            other.indexed().next().filter(|_| is_single).map(|it| it.0)
        };
        let before = others
            .iter()
            .rposition(|it| only_index(it).is_some_and(|at| at < first));
        let after = others.iter().position(|it| only_index(it) > Some(last));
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
            // `Aim: move disk 3 from A to C` is a title.
            return !line.has_heading() || disk.numbers[0] <= 1;
        }
        // A line that ends as the moves do, like `Height? A -> C`, is looked at later, as a prompt.
        let ends_alike = |kept: &&Wording| line.template.key.ends_with(&kept.template.key);
        match fit::opens(line.moves[0].1, &self.pairs(), self.start) {
            _ if self.kept.iter().any(ends_alike) => {}
            Some(true) if is_alike => return true,
            Some(false) => {}
            None if !is_alike => {}
            _ => self.doubt(line, TITLE_OR_MOVE),
        }
        false
    }

    /// `Now move disk 3 from A to C` is one, and a time such as `1.2` is none.
    fn is_last_move(&self, line: &Wording) -> bool {
        let is_time = line.record().text.parse::<f64>().is_ok();
        let names_disk = line.names_disk() && !line.has_heading();
        let goes_on = self.run_with(&[line]) > self.pairs().len();
        !line.is_aside() && !is_time && self.kept[0].is_like(line) && (names_disk || goes_on)
    }

    /// Takes a wording that is left for a trace, doubts it, or leaves its lines to the scan.
    fn sort_out(&mut self, other: &'a Wording<'a>) {
        let (first, last) = self.span();
        let is_inside = other.indexed().any(|(at, _)| first < at && at < last);
        let is_clear = (other.len() > 2 || other.roles.is_pointed) && other.roles.rivals.len() < 2;
        match other.is_aside() {
            true if self.is_worded_trace(other) => self.traces.push(other),
            true => self.doubt(other, "could be a remark or a move"),
            false if self.is_unworded_trace(other) => self.traces.push(other),
            false if is_inside && is_clear => self.doubt(other, "could be a trace or a move"),
            false => {}
        }
    }

    /// Whether lines such as `calling A -> C` are the trace that they say they are.
    fn is_worded_trace(&self, other: &Wording) -> bool {
        let (main, length) = (self.kept[0], self.pairs().len());
        // A base case may be a move with a remark after it: `Move 1 from A to B (return)`.
        let extends = main.says_move() && other.template.key.starts_with(&main.template.key);
        if extends && (length == 1 || self.take_turns(&[other])) {
            return false;
        }
        // A list of one line is likelier to be the title of these than they its trace.
        other.len() <= 2 * length + 1 || other.says(&[Sense::Call, Sense::Title])
    }

    /// Whether lines such as `at A C` are a trace or a drawing, though no word says so.
    fn is_unworded_trace(&self, other: &Wording) -> bool {
        let (main, length) = (self.kept[0], self.pairs().len());
        let run = self.run_with(&[]);
        let own_run = fit::legal_run(&other.pairs(), self.start);
        let takes_turns = self.take_turns(&[other]);
        let is_less_worded = (!other.roles.is_pointed && main.roles.is_pointed)
            || (!other.says_move() && main.says_move());
        // A bare `A C` before and after each other move is no row of a drawing, but a base case.
        let is_bare_case = other.model().len() == 2 && takes_turns;
        let is_drawing =
            is_less_worded && !(other.has_words() || other.roles.is_pointed || is_bare_case);
        // If no move is of the smallest disk, the other lines may well be the base case.
        let is_larger = |disk: &Slot| disk.numbers.iter().all(|&number| number > 1);
        let lacks_base_case = (self.kept.iter()).all(|it| it.called_disk().is_some_and(is_larger));
        // `at A C` as often as there are calls, where the list is no more legal with them.
        let is_regular = 2 * other.len() + 1 >= length
            && self.run_with(&[other]) <= run.max(2)
            && !(lacks_base_case || takes_turns || self.is_echo(other));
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

    /// The pattern of each kept wording. A number in them that is not read gets a note.
    pub fn patterns(&mut self) -> Vec<Pattern> {
        let disks = self.disk_slots();
        let is_unread = |slot: &Slot| may_be_disk(slot) && slot.numbers.iter().any(|&it| it > 1);
        if disks[0].is_none() && self.pairs().len() > 2 && self.kept[0].numbers().any(is_unread) {
            let note = "a number in the moves does not go as their disks do, and was ignored";
            self.notes.push(note.into());
        }
        let both = self.kept.iter().zip(disks);
        both.map(|(it, disk)| it.pattern_with(it.roles.ends, disk))
            .collect()
    }

    /// Which slot of each kept wording is the disk: the one that is called so, or else the last that
    /// goes as disks do, like the second of `#7: 1 A C`. Widths such as 1, 3, 5 are not read.
    fn disk_slots(&self) -> Vec<Option<&'a Slot>> {
        let nth_last = |nth: usize| {
            let unnamed =
                |it: &'a Wording| it.numbers().rev().filter(|it| may_be_disk(it)).nth(nth);
            let disks = self.kept.iter().map(|it| it.called_disk().or(unnamed(it)));
            disks.collect::<Vec<_>>()
        };
        let moves = self.pairs();
        let fits = |disks: &Vec<_>| fit::are_disks(&moves, &self.labels(disks), self.start);
        let called = self.kept.iter().map(|one| one.called_disk()).collect();
        let mut disks = (0..4).map(nth_last).find(fits).unwrap_or(called);
        let labels = self.labels(&disks);
        if fit::are_widths(&labels) && 3 * fit::jumps(&moves, &labels, self.start) <= moves.len() {
            disks.fill(None);
        }
        disks
    }

    /// The number in each move's slot for the disk. A base case that prints none moves disk 1.
    fn labels(&self, disks: &[Option<&Slot>]) -> Vec<u64> {
        let mut labels = Vec::new();
        for (wording, disk) in self.kept.iter().zip(disks) {
            for &(row, _) in &wording.moves {
                let label = disk.map_or(1, |slot| slot.numbers[row]);
                labels.push((wording.template.rows[row].index, label));
            }
        }
        labels.sort_unstable();
        labels.into_iter().map(|(_, label)| label).collect()
    }
}

/// Whether nothing says that a slot is a step: neither the word, nor numbers like 1 2 3.
fn may_be_disk(slot: &Slot) -> bool {
    slot.label != Some(Sense::Step) && !fit::is_counter(&slot.numbers)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::read::{
        infer::wording,
        pattern::{Pegs, joined},
        split::Cut,
    };

    /// The patterns of the moves, and how many wordings are traces.
    fn combined(text: &str) -> (String, usize) {
        let records = Cut::Lines
            .sample(text.replace('/', "\n").as_bytes())
            .unwrap();
        let all = wording::all(&records, &Pegs::using(&["A", "C"]), None);
        let mut combined = combine(main(&all, None).unwrap(), &all, None);
        (joined(&combined.patterns()), combined.traces.len())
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
