//! Which slots of a template are the two pegs, and which way the move goes. Headers, arrows and
//! words such as "from" decide. How the slots behave is asked only where those are silent.

use super::{
    fit::{self, Pair},
    slot::{self, Slot},
    template::Template,
};
use crate::{
    check::read::{
        pattern::Pegs,
        split::{Sense, Token, mentions, sense},
    },
    puzzle::{Peg, Position},
};

/// Two of [`Roles::slots`], by index: from and to.
pub type Ends = (usize, usize);

pub struct Roles {
    pub slots: Vec<Slot>,
    pub ends: Ends,
    /// An arrow, a header or a word says which way the move goes.
    pub is_pointed: bool,
    /// Other ends that are as good.
    pub rivals: Vec<Ends>,
    /// The text allowed several ends, and these fit far better than the rest.
    pub is_chosen_by_fit: bool,
}

/// All that the roles are found from.
struct Evidence<'a> {
    template: &'a Template<'a>,
    /// The tokens of its first row.
    model: &'a [Token<'a>],
    pegs: &'a Pegs,
    start: Option<&'a Position>,
    slots: Vec<Slot>,
}

/// `header` is the record before the template's first row.
pub fn find(
    template: &Template,
    header: Option<&str>,
    pegs: &Pegs,
    start: Option<&Position>,
) -> Option<Roles> {
    let evidence = Evidence {
        template,
        model: &template.rows[0].tokens,
        pegs,
        start,
        slots: slot::all(template, header),
    };
    let candidates = evidence.peg_slots();
    if evidence.holds_two_moves(&candidates) {
        return None;
    }
    let pointed = evidence.pointed(&candidates);
    let mut choices = pointed.map_or_else(|| evidence.unpointed(&candidates), |ends| vec![ends]);
    let is_chosen_by_fit = choices.len() > 1 && evidence.keep_best(&mut choices);
    let ends = *choices.first()?;
    if pointed.is_none() && evidence.may_be_backward(ends) {
        choices.push((ends.1, ends.0));
    }
    Some(Roles {
        slots: evidence.slots,
        ends,
        is_pointed: pointed.is_some(),
        rivals: choices.split_off(1),
        is_chosen_by_fit,
    })
}

/// The ends that `link` finds between two neighbours, if it finds them just once.
fn only_link(slots: &[usize], link: impl Fn(usize, usize) -> Option<Ends>) -> Option<Ends> {
    let mut found = slots.windows(2).filter_map(|pair| link(pair[0], pair[1]));
    found.next().filter(|_| found.next().is_none())
}

impl Evidence<'_> {
    /// The slots that hold pegs in most rows.
    fn peg_slots(&self) -> Vec<usize> {
        let rows = &self.template.rows;
        let holds_pegs = |&slot: &usize| {
            let texts = rows.iter().map(|row| row.tokens[self.slots[slot].at].text);
            3 * texts.filter_map(|text| self.pegs.named(text)).count() >= 2 * rows.len()
        };
        (0..self.slots.len()).filter(holds_pegs).collect()
    }

    fn is(&self, slot: usize, label: Sense) -> bool {
        self.slots[slot].label == Some(label)
    }

    fn between(&self, first: usize, second: usize) -> &[Token<'_>] {
        &self.model[self.slots[first].at..self.slots[second].at]
    }

    /// `expected A -> C, got A -> B`, or `from A to CMove from A to B`, where a peg is hidden.
    fn holds_two_moves(&self, candidates: &[usize]) -> bool {
        let is_said_twice = |wanted: Sense| {
            let words = self.model.iter().filter(|word| sense(word) == Some(wanted));
            let words: Vec<_> = words.map(|word| word.text).collect();
            (1..words.len()).any(|at| words[..at].contains(&words[at]))
        };
        let is_linked = |pair: &&[usize]| {
            let between = self.between(pair[0], pair[1]);
            let is_pair = between.len() == 1 && !self.pegs.are_numbers();
            is_pair || self.is(pair[1], Sense::To) || between.iter().any(Token::points_right)
        };
        let links: Vec<&[usize]> = candidates.windows(2).filter(is_linked).collect();
        // In `Step 1 -> 1: 1 -> 3`, the first arrow joins no pegs.
        let is_step = |slot| self.is(slot, Sense::Step) || fit::rises(&self.slots[slot].numbers);
        matches!(links[..], [first, .., last] if first[1] < last[0] && !is_step(first[0]))
            || (is_said_twice(Sense::From) && is_said_twice(Sense::To))
    }

    /// The ends, if the text says which they are.
    fn pointed(&self, candidates: &[usize]) -> Option<Ends> {
        let labelled = |label: Sense| -> Vec<usize> {
            let all = candidates.iter().copied();
            all.filter(|&slot| self.is(slot, label)).collect()
        };
        // `to C from A`
        let (froms, tos) = (labelled(Sense::From), labelled(Sense::To));
        if let ([from], [to]) = (&froms[..], &tos[..]) {
            return Some((*from, *to));
        }
        let free = self.without_numbers(candidates);
        // `A to C`, `from A, C`, or `on C, taken from A`.
        let by_word = |first: usize, second: usize| {
            let is_bare = self.slots[second].label.is_none();
            let is_onward = self.is(first, Sense::From) && is_bare && tos.is_empty();
            if is_onward || (self.is(second, Sense::To) && !self.is(first, Sense::Via)) {
                return Some((first, second));
            }
            let is_backward = self.is(second, Sense::From) && free.last() == Some(&second);
            is_backward.then_some((second, first))
        };
        let by_arrow = |first, second| self.by_arrow(first, second);
        let found = only_link(&free, by_word).or_else(|| only_link(&free, by_arrow));
        if found.is_some() || candidates.len() != 2 {
            return found;
        }
        // In `Move disk 1 -> 3` the first number is a peg after all, unless it goes as disks do.
        let by_path = || only_link(candidates, by_word).filter(|&ends| self.is_one_path(ends));
        let ends = only_link(candidates, by_arrow).or_else(by_path)?;
        (!fit::is_ruler(&self.slots[ends.0].numbers)).then_some(ends)
    }

    /// `A -> C` or `C <- A`, but not `A <-> C`.
    fn by_arrow(&self, first: usize, second: usize) -> Option<Ends> {
        let between = self.between(first, second);
        if self.starts_a_pair(second) {
            return None;
        }
        let has_right = between.iter().any(Token::points_right);
        match (has_right, between.iter().any(Token::points_left)) {
            (true, false) => Some((first, second)),
            (false, true) => Some((second, first)),
            _ => None,
        }
    }

    /// In `1 => (1, 3)` the arrow leads from a disk to a whole move.
    fn starts_a_pair(&self, slot: usize) -> bool {
        match &self.model[self.slots[slot].at - 1..] {
            [open, first, comma, second, close, ..] => {
                let is_bracketed = open.is_one_of("([") && close.is_one_of(")]");
                is_bracketed && first.is_number() && comma.is_one_of(",") && second.is_number()
            }
            _ => false,
        }
    }

    /// A base case's `Move disk 1 to 3` shows itself: each move starts where the last one ended.
    fn is_one_path(&self, ends: Ends) -> bool {
        let moves = self.moves(ends);
        let joins = moves.windows(2).filter(|it| it[0].1 == it[1].0).count();
        joins > 0 && 3 * joins >= 2 * (moves.len() - 1)
    }

    /// The candidates, less those that are called something else or behave as something else.
    fn without_numbers(&self, candidates: &[usize]) -> Vec<usize> {
        let counts = [Sense::Disk, Sense::Disks, Sense::Step, Sense::Amount];
        let is_called = |slot: &Slot| slot.label.is_some_and(|label| counts.contains(&label));
        let mut kept = candidates.to_vec();
        kept.retain(|&at| self.slots[at].numbers.is_empty() || !is_called(&self.slots[at]));
        // `via B`; 1 2 3 4; 1 2 1 3; and 3 3 3. None of these tests takes one of the last two.
        let tests: [&dyn Fn(&Slot) -> bool; 4] = [
            &|slot| is_called(slot) || slot.label == Some(Sense::Via),
            &|slot| fit::is_counter(&slot.numbers) && slot.label.is_none(),
            &|slot| fit::is_ruler(&slot.numbers) && slot.label.is_none(),
            &|slot| slot.is_constant && self.template.rows.len() > 2,
        ];
        for is_no_peg in tests {
            while kept.len() > 2
                && let Some(index) = kept.iter().position(|&at| is_no_peg(&self.slots[at]))
            {
                kept.remove(index);
            }
        }
        if let [first, second] = kept[..]
            && fit::stays(&self.moves((first, second))) > 0
        {
            kept.retain(|&at| !self.is_disk(&self.slots[at]));
        }
        kept
    }

    /// Whether a slot is the disk of `Move 1 to 3`, `Move 2 to 2`, or of a base case's `disk no 1 to 1`.
    fn is_disk(&self, slot: &Slot) -> bool {
        let is_one = slot.is_constant && slot.numbers.starts_with(&[1, 1]);
        let follows_disk = slot.label.is_none() && mentions(&self.model[..slot.at], &[Sense::Disk]);
        fit::is_ruler(&slot.numbers) || (is_one && follows_disk)
    }

    /// All the ends that the text leaves open, the customary ones first.
    fn unpointed(&self, candidates: &[usize]) -> Vec<Ends> {
        match self.without_numbers(candidates)[..] {
            // `A via B` has lost a peg.
            [a, b] if self.is(a, Sense::Via) || self.is(b, Sense::Via) => Vec::new(),
            [a, b] => vec![(a, b)],
            // A disk or a step usually comes before the pegs, and a third peg after them.
            [a, b, c] | [_, a, b, c] if self.pegs.are_numbers() => vec![(b, c), (a, c), (a, b)],
            [a, b, c] => vec![(a, b), (a, c), (b, c)],
            _ => Vec::new(),
        }
    }

    /// A sentence in an unknown language may name the destination first: `tankoon C tangosta A`.
    fn may_be_backward(&self, ends: Ends) -> bool {
        let is_unknown =
            |it: &Token| it.is_word() && matches!(sense(it), None | Some(Sense::Chatter));
        let backward = (ends.1, ends.0);
        let run = |ends| fit::legal_run(&self.moves(ends), self.start);
        self.model.iter().any(is_unknown)
            && self.template.rows.len() > 2
            && self.misfit(backward) + 2 <= self.misfit(ends)
            && run(backward) >= run(ends)
    }

    fn moves(&self, (from, to): Ends) -> Vec<Pair> {
        let [from, to] = [from, to].map(|slot| self.slots[slot].at);
        let rows = self.template.rows.iter();
        rows.filter_map(|row| row.pair(from, to, self.pegs))
            .collect()
    }

    /// How many rows go wrong when read with these ends, and with the best other number as the disk.
    fn misfit(&self, ends: Ends) -> usize {
        let moves = self.moves(ends);
        let others = self.slots.iter().enumerate().filter(|&(at, slot)| {
            let is_whole = slot.numbers.len() == moves.len() && !slot.is_constant;
            at != ends.0 && at != ends.1 && is_whole && !fit::is_counter(&slot.numbers)
        });
        let jumps = others.map(|(_, slot)| fit::jumps(&moves, &slot.numbers, self.start));
        let illegal = self.template.rows.len() - fit::legal_run(&moves, self.start);
        jumps.min().map_or(illegal, |it| it.max(illegal.min(1)))
    }

    /// Drops the choices that are clearly worse, and says whether that overruled custom, as it does
    /// for `1 2 1, 1 3 2, 2 3 1`.
    fn keep_best(&self, choices: &mut Vec<Ends>) -> bool {
        let (customary, rows) = (choices[0], self.template.rows.len());
        choices.sort_by_cached_key(|&ends| self.misfit(ends));
        // `1 3 1` alone is a right move with its disk last, or a backward one with its disk first.
        let is_alone =
            self.start.is_none() && self.slots.last().is_some_and(|it| it.numbers == [1]);
        let leaves_source = |&ends: &Ends| match self.moves(ends)[..] {
            [(from, to)] => from == Peg::Source && to != from,
            _ => false,
        };
        if is_alone && !leaves_source(&customary) && choices.iter().any(leaves_source) {
            choices.retain(|ends| *ends == customary || leaves_source(ends));
            return false;
        }
        let (best, next) = (self.misfit(choices[0]), self.misfit(choices[1]));
        let is_customary = choices[0] == customary;
        let is_wide = (best == 0 && next > 0 && rows > 2) || (3 * best <= rows && best + 2 <= next);
        if is_wide || (is_customary && self.pegs.are_numbers()) {
            choices.truncate(1);
        }
        is_wide && !is_customary
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::read::{infer::template, split::Cut};

    /// The ends, whether they are pointed, and how many rivals they have.
    fn found(header: Option<&str>, text: &str) -> Option<(Ends, bool, usize)> {
        let records = Cut::Lines.sample(text.as_bytes()).unwrap();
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
