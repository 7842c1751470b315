//! Which slots of a template are the two pegs, and which way the move goes. Headers, arrows and
//! words such as "from" decide. How the columns behave is asked only where those are silent.

use super::{
    fit::{self, Pair},
    template::Template,
};
use crate::{
    check::read::{
        pattern::pegs::Pegs,
        split::{
            token::{self, Kind, Token},
            words::{Sense, first_sense, mentions, sense, sense_of},
        },
    },
    puzzle::{Peg, Position},
};

/// A place in a template that holds a number or a peg.
pub struct Column {
    /// Its place among a row's tokens.
    pub at: usize,
    /// What the text calls it.
    pub label: Option<Sense>,
    /// Its values, if it holds numbers.
    pub numbers: Vec<u64>,
    pub is_constant: bool,
}

/// Two columns, as places in [`Roles::columns`]: from and to.
pub type Ends = (usize, usize);

pub struct Roles {
    pub columns: Vec<Column>,
    pub ends: Ends,
    /// An arrow, a header or a word says which way the move goes.
    pub is_pointed: bool,
    /// Other readings that are as good.
    pub rivals: Vec<Ends>,
    /// The text allowed several readings, and this one fits far better than the rest.
    pub is_chosen_by_fit: bool,
}

struct Table<'a> {
    template: &'a Template<'a>,
    pegs: &'a Pegs,
    start: Option<&'a Position>,
    columns: Vec<Column>,
}

/// `header` is the record before the template's first row.
pub fn find(
    template: &Template,
    header: Option<&str>,
    pegs: &Pegs,
    start: Option<&Position>,
) -> Option<Roles> {
    let table = Table {
        template,
        pegs,
        start,
        columns: columns(template, header),
    };
    let candidates = table.peg_columns();
    if table.holds_two_moves(&candidates) {
        return None;
    }
    let bound = table.bound(&candidates);
    let mut readings = match bound {
        Some(ends) => vec![ends],
        None => table.unbound(&candidates),
    };
    let is_chosen_by_fit = readings.len() > 1 && table.keep_best(&mut readings);
    let ends = *readings.first()?;
    // A sentence in an unknown language may name the destination first.
    let is_unknown = |token: &Token| {
        token.kind == Kind::Word && matches!(sense(token), None | Some(Sense::Chatter))
    };
    let is_sentence = table.model().iter().any(is_unknown);
    if bound.is_none() && is_sentence && template.rows.len() > 2 {
        let backward = (ends.1, ends.0);
        let run = |ends| fit::legal_run(&table.moves(ends).collect::<Vec<_>>(), start);
        if table.misfit(backward) + 2 <= table.misfit(ends) && run(backward) >= run(ends) {
            readings.push(backward);
        }
    }
    Some(Roles {
        columns: table.columns,
        ends,
        is_pointed: bound.is_some(),
        rivals: readings.split_off(1),
        is_chosen_by_fit,
    })
}

fn columns(template: &Template, header: Option<&str>) -> Vec<Column> {
    let model = &template.rows[0].tokens;
    let column = |at: usize| {
        let texts = || template.rows.iter().map(move |row| row.tokens[at].text);
        let numbers = texts().filter(|_| model[at].kind == Kind::Number);
        let numbers: Vec<_> = numbers.map(token::value).collect();
        // `Move 2 disk` names its disk, unless the number is always 1. `#2 disk 1` does not.
        let is_disk = numbers.len() > 2
            && numbers.iter().any(|&number| number > 1)
            && model.get(at + 1).and_then(sense) == Some(Sense::Disk)
            && !model
                .iter()
                .skip(at + 1)
                .take(3)
                .any(|token| token.kind == Kind::Number);
        Column {
            at,
            label: label(model, at).or(is_disk.then_some(Sense::Disk)),
            numbers,
            is_constant: texts().all(|text| text.eq_ignore_ascii_case(model[at].text)),
        }
    };
    let slots = (0..model.len()).filter(|&at| model[at].is_slot());
    let mut columns: Vec<_> = slots.map(column).collect();
    let is_table = columns.iter().all(|column| column.label.is_none());
    if let Some(labels) = header
        .filter(|_| is_table)
        .and_then(|h| headings(h, columns.len()))
    {
        for (column, label) in columns.iter_mut().zip(labels) {
            column.label = label;
        }
    }
    columns
}

/// What the words around a slot call it: `from the peg A`, `disk no. 3`, `3 disks`.
fn label(tokens: &[Token], at: usize) -> Option<Sense> {
    let is_number = tokens[at].kind == Kind::Number;
    if is_disk_by_what_follows(tokens, at) {
        return Some(Sense::Disk);
    }
    let has_disk = (0..at).any(|earlier| is_disk_by_what_follows(tokens, earlier));
    let mut label = None;
    let mut is_near = true;
    let words = tokens[..at].iter().rev().take_while(|token| {
        let is_break = token.is_one_of(",;|)") || token.points_right() || token.points_left();
        !token.is_slot() && !is_break
    });
    for word in words.filter(|token| token.kind == Kind::Word).take(5) {
        match sense(word) {
            // The `de` of `a la torre de destino` gives way to the `a`.
            found @ Some(Sense::MaybeFrom) => (label, is_near) = (found, false),
            found @ Some(Sense::From | Sense::To | Sense::Via) => {
                label = found;
                break;
            }
            Some(Sense::Disk | Sense::Disks) if is_near && !has_disk => return Some(Sense::Disk),
            Some(Sense::Step | Sense::Total) if is_near => return Some(Sense::Step),
            Some(Sense::Amount) if word.text == "n" && is_near && is_number => {
                return Some(Sense::Amount);
            }
            Some(Sense::Amount) => {}
            _ => is_near &= word.text.eq_ignore_ascii_case("of"),
        }
    }
    let next = tokens.get(at + 1).filter(|_| is_number);
    label.or(next
        .and_then(first_sense)
        .filter(|&sense| sense == Sense::Disks))
}

/// `2号盘`, `第2个盘`, `2번 원반` and `2nd disk` are all disk 2, while `2个盘` are two disks.
fn is_disk_by_what_follows(tokens: &[Token], at: usize) -> bool {
    let is_disk = |at: usize| {
        matches!(
            tokens.get(at).and_then(first_sense),
            Some(Sense::Disk | Sense::Disks)
        )
    };
    let next = tokens.get(at + 1).map_or("", |next| next.text);
    let is_ordinal =
        next.starts_with(['号', '號']) || (at > 0 && tokens[at - 1].text.ends_with('第'));
    let is_marked = ["번", "번째", "st", "nd", "rd", "th"].contains(&next);
    tokens[at].kind == Kind::Number
        && ((is_ordinal && is_disk(at + 1)) || (is_marked && is_disk(at + 2)))
}

/// What a header calls each of `width` columns: `move,disk,from,to`, `Disk  From peg  To peg`.
fn headings(header: &str, width: usize) -> Option<Vec<Option<Sense>>> {
    let heading = |cell: &str| {
        let mut senses = token::tokens(cell).filter_map(|token| sense(&token));
        senses.find_map(|sense| match sense {
            Sense::From | Sense::To | Sense::Via | Sense::Disk | Sense::Step => Some(sense),
            Sense::MaybeFrom => Some(Sense::From),
            Sense::Move => Some(Sense::Step),
            _ => None,
        })
    };
    let mut cells: Vec<_> = header.split([',', ';', '|', '\t']).collect();
    if cells.len() != width {
        cells = header.split_whitespace().collect();
        cells.retain(|word| {
            word.contains(char::is_alphabetic) && sense_of(word) != Some(Sense::Peg)
        });
    }
    let labels: Vec<_> = cells.into_iter().map(heading).collect();
    let is_header = labels.len() == width && !header.contains(|c: char| c.is_ascii_digit());
    (is_header && labels.iter().flatten().count() > 1).then_some(labels)
}

impl Table<'_> {
    fn model(&self) -> &[Token<'_>] {
        &self.template.rows[0].tokens
    }

    /// The columns that hold pegs in most rows.
    fn peg_columns(&self) -> Vec<usize> {
        let rows = &self.template.rows;
        let holds_pegs = |&column: &usize| {
            let texts = rows
                .iter()
                .map(|row| row.tokens[self.columns[column].at].text);
            3 * texts.filter_map(|text| self.pegs.named(text)).count() >= 2 * rows.len()
        };
        (0..self.columns.len()).filter(holds_pegs).collect()
    }

    fn is_labelled(&self, column: usize, wanted: &[Sense]) -> bool {
        (self.columns[column].label).is_some_and(|label| wanted.contains(&label))
    }

    /// `expected A -> C, got A -> B`, or `from A to CMove from A to B`, where a peg is hidden.
    fn holds_two_moves(&self, candidates: &[usize]) -> bool {
        let is_said_twice = |wanted: Sense| {
            let words = self
                .model()
                .iter()
                .filter(|word| sense(word) == Some(wanted));
            let words: Vec<_> = words.map(|word| word.text).collect();
            (1..words.len()).any(|at| words[..at].contains(&words[at]))
        };
        let is_linked = |pair: &&[usize]| {
            let [first, second] = [pair[0], pair[1]].map(|column| self.columns[column].at);
            let is_pair = second == first + 1 && !self.pegs.are_numbers();
            is_pair
                || self.is_labelled(pair[1], &[Sense::To])
                || self.model()[first..second].iter().any(Token::points_right)
        };
        let links: Vec<&[usize]> = candidates.windows(2).filter(is_linked).collect();
        // In `Step 1 -> 1: 1 -> 3`, the first arrow joins no pegs.
        let is_step = |column: usize| {
            self.is_labelled(column, &[Sense::Step]) || fit::rises(&self.columns[column].numbers)
        };
        matches!(links[..], [first, .., last] if first[1] < last[0] && !is_step(first[0]))
            || (is_said_twice(Sense::From) && is_said_twice(Sense::To))
    }

    /// The ends, if the text says which they are.
    fn bound(&self, candidates: &[usize]) -> Option<Ends> {
        let labelled = |wanted: &[Sense]| {
            let found = candidates.iter().copied();
            found
                .filter(|&column| self.is_labelled(column, wanted))
                .collect::<Vec<_>>()
        };
        if let ([from], [to]) = (&labelled(&[Sense::From])[..], &labelled(&[Sense::To])[..]) {
            return Some((*from, *to));
        }
        let free = self.without_numbers(candidates);
        let links = |columns: &[usize], link: &dyn Fn(usize, usize) -> Option<Ends>| {
            let found = columns.windows(2).filter_map(|pair| link(pair[0], pair[1]));
            <[Ends; 1]>::try_from(found.collect::<Vec<_>>())
                .ok()
                .map(|[only]| only)
        };
        let by_word = |first: usize, second: usize| {
            let is_to = |column| self.is_labelled(column, &[Sense::To]);
            let is_onward = self.is_labelled(first, &[Sense::From])
                && self.columns[second].label.is_none()
                && !candidates.iter().copied().any(is_to);
            let is_forward =
                is_onward || (is_to(second) && !self.is_labelled(first, &[Sense::Via]));
            let is_backward =
                self.is_labelled(second, &[Sense::From]) && free.last() == Some(&second);
            (is_forward.then_some((first, second))).or(is_backward.then_some((second, first)))
        };
        let by_arrow = |first: usize, second: usize| {
            let between = &self.model()[self.columns[first].at..self.columns[second].at];
            let has_right = between.iter().any(Token::points_right);
            match (has_right, between.iter().any(Token::points_left)) {
                (true, false) => Some((first, second)),
                (false, true) => Some((second, first)),
                _ => None,
            }
        };
        // In `Move disk 1 -> 3` the first number is a peg after all, unless it goes as disks do.
        let despite_label = || {
            let is_disk = |&(from, _): &Ends| fit::is_ruler(&self.columns[from].numbers);
            // A base case's `Move disk 1 to 3` shows itself: each move starts where the last one ended.
            let is_one_path = |&ends: &Ends| {
                let moves: Vec<Pair> = self.moves(ends).collect();
                let joins = moves
                    .windows(2)
                    .filter(|pair| pair[0].1 == pair[1].0)
                    .count();
                joins > 0 && 3 * joins >= 2 * (moves.len() - 1)
            };
            let found = links(candidates, &by_arrow)
                .or_else(|| links(candidates, &by_word).filter(is_one_path));
            found.filter(|ends| candidates.len() == 2 && !is_disk(ends))
        };
        let found = links(&free, &by_word).or_else(|| links(&free, &by_arrow));
        found.or_else(despite_label)
    }

    /// The candidates, less those that are called something else or behave as something else.
    fn without_numbers(&self, candidates: &[usize]) -> Vec<usize> {
        let mut kept = candidates.to_vec();
        let column = |&at: &usize| &self.columns[at];
        let is_called = |at: &usize| {
            self.is_labelled(
                *at,
                &[Sense::Disk, Sense::Disks, Sense::Step, Sense::Amount],
            )
        };
        kept.retain(|at| column(at).numbers.is_empty() || !is_called(at));
        let tests: [&dyn Fn(&usize) -> bool; 4] = [
            &|at| is_called(at) || self.is_labelled(*at, &[Sense::Via]),
            &|at| fit::is_counter(&column(at).numbers) && column(at).label.is_none(),
            &|at| fit::is_ruler(&column(at).numbers) && column(at).label.is_none(),
            &|at| column(at).is_constant && self.template.rows.len() > 2,
        ];
        for is_no_peg in tests {
            while let Some(place) = kept.iter().position(is_no_peg).filter(|_| kept.len() > 2) {
                kept.remove(place);
            }
        }
        // A disk and where it goes: `Move 1 to 3`, `Move 2 to 2`, or a base case's `disk no 1 to 1`.
        if let [first, second] = kept[..] {
            let stays = self.moves((first, second)).any(|(from, to)| from == to);
            let is_disk = |column: &Column| {
                let is_one = column.is_constant && column.numbers.starts_with(&[1, 1]);
                let may_be_called =
                    column.label.is_none() && mentions(&self.model()[..column.at], &[Sense::Disk]);
                fit::is_ruler(&column.numbers) || (is_one && may_be_called)
            };
            kept.retain(|at| !stays || !is_disk(column(at)));
        }
        kept
    }

    /// Every reading that the text leaves open, the customary one first.
    fn unbound(&self, candidates: &[usize]) -> Vec<Ends> {
        let is_numeric = self.pegs.are_numbers();
        match self.without_numbers(candidates)[..] {
            [a, b] if self.is_labelled(a, &[Sense::Via]) || self.is_labelled(b, &[Sense::Via]) => {
                Vec::new()
            }
            [a, b] => vec![(a, b)],
            // A disk or a step usually comes before the pegs, and a third peg after them.
            [a, b, c] | [_, a, b, c] if is_numeric => vec![(b, c), (a, c), (a, b)],
            [a, b, c] => vec![(a, b), (a, c), (b, c)],
            _ => Vec::new(),
        }
    }

    fn moves(&self, (from, to): Ends) -> impl Iterator<Item = Pair> {
        self.template.rows.iter().filter_map(move |row| {
            let peg = |column: usize| self.pegs.named(row.tokens[self.columns[column].at].text);
            peg(from).zip(peg(to))
        })
    }

    /// How many rows go wrong when read with these ends, and with the best other number as the disk.
    fn misfit(&self, ends: Ends) -> usize {
        let moves: Vec<Pair> = self.moves(ends).collect();
        let rows = self.template.rows.len();
        let others = self.columns.iter().enumerate().filter(|&(at, column)| {
            let is_whole = column.numbers.len() == moves.len() && !column.is_constant;
            at != ends.0 && at != ends.1 && is_whole && !fit::is_counter(&column.numbers)
        });
        let jumps =
            others.map(|(_, column)| fit::jumps(&moves, &column.numbers, self.start.is_some()));
        let illegal = rows - fit::legal_run(&moves, self.start);
        jumps
            .min()
            .map_or(illegal, |jumps| jumps.max(illegal.min(1)))
    }

    /// Drops the readings that are clearly worse, and says whether that overruled custom.
    fn keep_best(&self, readings: &mut Vec<Ends>) -> bool {
        let (customary, rows) = (readings[0], self.template.rows.len());
        readings.sort_by_cached_key(|&ends| self.misfit(ends));
        let (best, next) = (self.misfit(readings[0]), self.misfit(readings[1]));
        let is_customary = readings[0] == customary;
        let is_wide = (best == 0 && next > 0 && rows > 2) || (3 * best <= rows && best + 2 <= next);
        // `1 3 1` alone is a right move with its disk last, or a backward one with its disk first.
        let leaves_source = |&ends: &Ends| {
            self.moves(ends)
                .any(|(from, to)| from == Peg::Source && to != from)
        };
        let ends_in_disk = self.columns.last().is_some_and(|last| last.numbers == [1]);
        if ends_in_disk
            && self.start.is_none()
            && !leaves_source(&customary)
            && readings.iter().any(leaves_source)
        {
            readings.retain(|ends| *ends == customary || leaves_source(ends));
        } else if is_wide || (is_customary && self.pegs.are_numbers()) {
            readings.truncate(1);
        }
        is_wide && !is_customary
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::read::{infer::template, split::cut::Cut};

    /// The ends, whether they are pointed, and how many rivals they have.
    fn found(header: Option<&str>, text: &str) -> Option<(Ends, bool, usize)> {
        let records = Cut::Lines.sample(text.as_bytes(), 0).unwrap();
        let names = if text.contains('C') {
            ["A", "C"]
        } else {
            ["1", "3"]
        };
        let pegs = Pegs::using(&names);
        let roles = find(&template::group(&records, &pegs)[0], header, &pegs, None)?;
        Some((roles.ends, roles.is_pointed, roles.rivals.len()))
    }

    #[test]
    fn the_text_binds_whatever_is_legal() {
        for (header, text, ends) in [
            (None, "Move disk 1 to peg 3 from the peg 2", (2, 1)),
            (
                None,
                "A -> B (via C)\nA -> C (via B)\nC -> A (via B)",
                (0, 1),
            ),
            (None, "2: C <- A", (2, 1)),
            (None, "1. on 2, taken from 3", (2, 1)),
            (None, "Move disk 1 -> 3", (0, 1)),
            (Some("To peg;Disk;From peg"), "3;1;1", (2, 0)),
        ] {
            assert_eq!(found(header, text), Some((ends, true, 0)), "{text}");
        }
        assert_eq!(found(Some("move,disk,from"), "1,1,1\n2,2,1\n3,1,3"), None);
    }

    #[test]
    fn where_it_is_silent_the_columns_decide_or_rivals_remain() {
        assert_eq!(found(None, "1 1 2\n2 1 3\n1 2 3"), Some(((1, 2), false, 0)));
        assert_eq!(found(None, "1 2 1\n1 3 2\n2 3 1"), Some(((0, 1), false, 0)));
        assert_eq!(
            found(None, "vie B A\nvie C A\nvie C B"),
            Some(((0, 1), false, 1))
        );
        assert_eq!(found(None, "A B C"), Some(((0, 1), false, 2)));
    }
}
