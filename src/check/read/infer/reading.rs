//! The one way in which a list is read, whether it was stated or inferred.

use std::collections::HashSet;

use strum::VariantArray;

use super::{
    fit::{self, Numbering, Pair},
    names::WordCounts,
    prompt, template,
};
use crate::{
    check::read::{
        Unreadable,
        pattern::{self, Doubt, Field, Fill, Pattern, Pegs, ending},
        split::{Cut, Record, token},
    },
    puzzle::{Peg, Position},
    text::pegs::PegNames,
};

/// What the user has said that bears on reading.
#[derive(Clone, Debug, Default)]
pub struct Given {
    pub names: Option<PegNames>,
    pub start: Option<Position>,
    pub patterns: Vec<Pattern>,
}

pub struct Reading {
    pub cut: Cut,
    pub pegs: Pegs,
    pub patterns: Vec<Pattern>,
    /// The patterns came from `--pattern`, so a line that matches none is passed over.
    pub is_stated: bool,
    /// The stems of the templates of lines that name two pegs and are no moves.
    pub traces: HashSet<String>,
    /// Lines that give the whole list again, in another form.
    pub restating_lines: HashSet<u64>,
    /// The wordings that the sample leaves in doubt.
    pub doubts: Vec<Doubt>,
    pub numbering: Numbering,
    /// The first `{step}` rises by one.
    pub has_counter: bool,
    /// The usual number of lines from one move to the next.
    pub usual_gap: u64,
    pub sampled: Vec<Pair>,
    pub notes: Vec<String>,
}

/// What a record says, by one of the patterns.
#[derive(Clone, Copy)]
pub struct Matched {
    pub pair: Pair,
    pub disk: Option<u64>,
    pub step: Option<u64>,
}

impl Matched {
    #[inline]
    fn new(record: &str, patterns: &[Pattern], pegs: &Pegs) -> Option<Self> {
        let fields = pattern::first_match(patterns, record, Fill::Known(pegs))?;
        let number = |text: &str| (!text.is_empty()).then(|| token::value(text));
        Some(Self {
            pair: fields.pair()?,
            disk: number(fields.get(Field::Disk)),
            step: number(fields.get(Field::Step)),
        })
    }
}

impl Reading {
    /// Learns the rest from the records that the patterns match.
    pub fn new(
        cut: Cut,
        records: &[Record],
        mut pegs: Pegs,
        patterns: Vec<Pattern>,
        given: &Given,
    ) -> Self {
        if given.names.as_ref() != Some(&pegs.names) {
            let used = as_used(records, &patterns, &pegs);
            (pegs.names, pegs.is_ordered) = (used.names, used.is_ordered);
        }
        let matched = |it: &Record| Some((it.line, Matched::new(&it.text, &patterns, &pegs)?));
        let (lines, moves): (Vec<_>, Vec<_>) = records.iter().filter_map(matched).unzip();
        let with_disks = moves.iter().filter_map(|one| Some((one.pair, one.disk?)));
        let (pairs, labels): (Vec<_>, Vec<_>) = with_disks.unzip();
        let numbering = Numbering::of(&pairs, &labels, given.start.as_ref());
        let steps: Vec<_> = moves.iter().filter_map(|one| one.step).collect();
        let mut gaps: Vec<_> = lines.windows(2).map(|pair| pair[1] - pair[0]).collect();
        gaps.sort_unstable();
        let median_gap = gaps.get(gaps.len().saturating_sub(1) / 2);
        let downward = "the list numbers its disks from the largest; here disk 1 is the smallest";
        let is_downward = matches!(numbering, Numbering::Downward(_));
        Self {
            cut,
            is_stated: !given.patterns.is_empty(),
            traces: HashSet::new(),
            restating_lines: HashSet::new(),
            doubts: Vec::new(),
            numbering,
            has_counter: fit::rises(&steps) && steps.len() == moves.len(),
            usual_gap: median_gap.map_or(1, |&gap| gap.max(1)),
            sampled: moves.iter().map(|one| one.pair).collect(),
            notes: Vec::from_iter(is_downward.then(|| downward.into())),
            pegs,
            patterns,
        }
    }

    #[inline]
    pub fn matched(&self, record: &str) -> Option<Matched> {
        Matched::new(record, &self.patterns, &self.pegs)
    }

    /// The records less a prompt that shares its line with the first move, and that line as it was.
    pub fn without_prompt<'a>(
        &self,
        records: &'a [Record],
        given: &Given,
    ) -> Result<Option<(Vec<Record>, &'a Record)>, Doubt> {
        let is_move = |one: &Record| self.matched(&one.text).is_some();
        let key = |one: &Record| template::key(&template::masked(&one.text, &self.pegs));
        let before = &records[..records.iter().position(is_move).unwrap_or(0)];
        // A trace or a drawing may come between the first two moves. A prompt comes only once.
        for (at, record) in before.iter().enumerate().rev().take(16) {
            let near = records.iter().take(at + 64).skip(at.saturating_sub(16));
            if let Some(length) = prompt::by_ending(record, self, given).transpose()
                && near.filter(|one| key(one) == key(record)).count() == 1
            {
                let mut records = records.to_vec();
                records[at].text.drain(..length?);
                return Ok(Some((records, record)));
            }
        }
        Ok(None)
    }

    /// Adds the pattern for a line that holds a prompt and a move.
    pub fn add_prompt(&mut self, Record { line, text }: &Record) {
        if let Some((at, pattern, _)) = ending(text, &self.patterns, &self.pegs) {
            self.patterns.push(pattern.after(&text[..at]));
            let note = format!("line {line} was taken for a prompt and the first move");
            self.notes.push(note);
        }
    }

    /// The reading that `--pattern` states, if any record matches.
    pub fn stated(text: &[u8], given: &Given) -> Result<Option<Self>, Unreadable> {
        let mut best: Option<Self> = None;
        for &cut in Cut::VARIANTS {
            let records = cut.sample(text)?;
            let (names, lines) = any_names(&records, &given.patterns);
            let read = |pegs| Self::new(cut, &records, pegs, given.patterns.clone(), given);
            // `--pegs` holds if it reads half the moves. If not, the list is refused for its names.
            let stated = given.names.as_ref().map(Pegs::given).map(read);
            let stated = stated.filter(|stated| 2 * stated.sampled.len() >= lines.len());
            let Some(mut reading) = stated.or_else(|| names.map(read)) else {
                continue;
            };
            // Lines are cut up only where that finds more moves, and several on a line: `A C, A B`.
            let is_list = lines.windows(2).any(|pair| pair[0] == pair[1]);
            let is_better = match &best {
                Some(best) => is_list && reading.sampled.len() > best.sampled.len(),
                None => is_list || matches!(cut, Cut::Lines | Cut::Brackets),
            };
            if is_better && !reading.sampled.is_empty() {
                // What is in doubt matches no pattern, and the user has said to pass over that.
                if let Ok(Some((records, line))) = reading.without_prompt(&records, given) {
                    reading = Self::new(cut, &records, reading.pegs, reading.patterns, given);
                    reading.add_prompt(line);
                }
                best = Some(reading);
            }
        }
        Ok(best)
    }
}

/// The commonest words where the patterns have their pegs, and the line of each record that matches.
fn any_names(records: &[Record], patterns: &[Pattern]) -> (Option<Pegs>, Vec<u64>) {
    let (mut counts, mut lines) = (WordCounts::default(), Vec::new());
    for record in records {
        if let Some(fields) = pattern::first_match(patterns, &record.text, Fill::AnyName) {
            counts.add(fields.get(Field::From), 1);
            counts.add(fields.get(Field::To), 1);
            lines.push(record.line);
        }
    }
    let names: Vec<_> = counts.top_three().iter().map(|top| top.0).collect();
    ((!names.is_empty()).then(|| Pegs::using(&names)), lines)
}

/// The names as the moves spell them. Those with no order of their own are put in the order of
/// use: where the list starts, the other, where it ends.
fn as_used(records: &[Record], patterns: &[Pattern], pegs: &Pegs) -> Pegs {
    let mut spellings = [None; 3];
    let (mut source, mut target) = (None, None);
    for record in records {
        if let Some(fields) = pattern::first_match(patterns, &record.text, Fill::Known(pegs))
            && let Some((from, to)) = fields.pair()
        {
            spellings[from.index()].get_or_insert(token::whole(fields.get(Field::From)));
            spellings[to.index()].get_or_insert(token::whole(fields.get(Field::To)));
            if to != *source.get_or_insert(from) {
                target = Some(to);
            }
        }
    }
    let target = target.or(source.map(Peg::mirrored));
    let mut order = Peg::ALL;
    order.sort_by_key(|&peg| (Some(peg) != source, Some(peg) == target));
    let names = Vec::from_iter(order.iter().filter_map(|peg| spellings[peg.index()]));
    let mut pegs = Pegs::using(&names);
    if !pegs.is_ordered && names.len() == 2 {
        pegs.names.0.swap(1, 2);
    }
    pegs
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Reading {
        /// As if this pattern had been inferred from the text.
        pub fn of(pattern: &str, text: &str) -> Self {
            let records = Cut::Lines.sample(text.as_bytes()).unwrap();
            let (pegs, patterns) = (Pegs::using(&["A", "C"]), vec![Pattern::new(pattern)]);
            Self::new(Cut::Lines, &records, pegs, patterns, &Given::default())
        }
    }

    #[test]
    fn the_sample_gives_the_spelling_the_numbering_and_the_counter() {
        let reading = Reading::of(
            "{step}: {disk} {from} {to}",
            "1: 0 a b\n\n2: 1 a c\n\n3: 0 b c",
        );
        assert_eq!(reading.pegs.names.0, ["a", "b", "c"]);
        assert_eq!(
            (reading.numbering, reading.has_counter, reading.usual_gap),
            (Numbering::FromZero, true, 2)
        );
    }
}
