//! The one way in which a list is read, whether it was stated or inferred.

use std::collections::HashSet;

use super::{
    fit::{self, Numbering, Pair},
    names::Tally,
    prompt, template,
};
use crate::{
    check::read::{
        listing::Given,
        pattern::{Field, Fields, Fill, Pattern, doubt::Doubt, ending, pegs::Pegs},
        split::{
            cut::{Cut, Record},
            token::value,
        },
        unreadable::Unreadable,
    },
    puzzle::Peg,
};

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
pub struct Matched<'a> {
    pub pair: Pair,
    pub fields: Fields<'a>,
}

impl Matched<'_> {
    pub fn number(&self, field: Field) -> Option<u64> {
        let text = self.fields.get(field);
        (!text.is_empty()).then(|| value(text))
    }
}

#[inline]
fn matched<'a>(patterns: &[Pattern], pegs: &Pegs, record: &'a str) -> Option<Matched<'a>> {
    let mut patterns = patterns.iter();
    let fields = patterns.find_map(|pattern| pattern.fields(record, Fill::Known(pegs)))?;
    let pair = fields.pegs[0].zip(fields.pegs[1])?;
    Some(Matched { pair, fields })
}

impl Reading {
    /// Learns the rest from the records that the patterns match.
    pub fn new(
        (cut, records): (Cut, &[Record]),
        mut pegs: Pegs,
        patterns: Vec<Pattern>,
        given: &Given,
    ) -> Self {
        let moves_by = |pegs: &Pegs| {
            let records = records.iter();
            let found =
                records.filter_map(|one| Some((one.line, matched(&patterns, pegs, &one.text)?)));
            found.unzip::<_, _, Vec<_>, Vec<_>>()
        };
        if given.names.as_ref() != Some(&pegs.names) {
            let used = as_used(&moves_by(&pegs).1);
            (pegs.names, pegs.is_ordered) = (used.names, used.is_ordered);
        }
        let (lines, moves) = moves_by(&pegs);
        let with_disk = |one: &Matched| Some((one.pair, one.number(Field::Disk)?));
        let (pairs, labels): (Vec<_>, Vec<_>) = moves.iter().filter_map(with_disk).unzip();
        let numbering = Numbering::of(&pairs, &labels, given.start.is_some());
        let steps: Vec<_> = moves
            .iter()
            .filter_map(|one| one.number(Field::Step))
            .collect();
        let mut gaps: Vec<_> = lines.windows(2).map(|pair| pair[1] - pair[0]).collect();
        gaps.sort_unstable();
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
            usual_gap: gaps
                .get(gaps.len().saturating_sub(1) / 2)
                .map_or(1, |&gap| gap.max(1)),
            sampled: moves.iter().map(|one| one.pair).collect(),
            notes: is_downward.then(|| downward.into()).into_iter().collect(),
            pegs,
            patterns,
        }
    }

    /// The records less a prompt that shares its line with the first move, and that line as it was.
    pub fn without_prompt<'a>(
        &self,
        records: &'a [Record],
        given: &Given,
    ) -> Result<Option<(Vec<Record>, &'a Record)>, Doubt> {
        let first = records
            .iter()
            .position(|one| self.matched(&one.text).is_some());
        let key = |one: &Record| template::key(&template::masked(&one.text, &self.pegs));
        let before = &records[..first.unwrap_or(0)];
        // A trace or a drawing may come between the first two moves. A prompt comes only once.
        for (at, record) in before.iter().enumerate().rev().take(16) {
            let near = records.iter().take(at + 64).skip(at.saturating_sub(16));
            let wordings = (&self.patterns[..], &self.pegs);
            let found = prompt::by_ending(record, wordings, &self.sampled, given.start.as_ref());
            if let Some(length) = found.transpose()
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
    pub fn stated(
        text: &[u8],
        lines_before: u64,
        given: &Given,
    ) -> Result<Option<Self>, Unreadable> {
        let mut best: Option<Self> = None;
        for cut in Cut::ALL {
            let records = cut.sample(text, lines_before)?;
            let (mut names, mut lines) = (Tally::default(), Vec::new());
            for record in &records {
                let mut patterns = given.patterns.iter();
                if let Some(fields) =
                    patterns.find_map(|one| one.fields(&record.text, Fill::AnyName))
                {
                    names.add(fields.get(Field::From), 1);
                    names.add(fields.get(Field::To), 1);
                    lines.push(record.line);
                }
            }
            let names: Vec<_> = names
                .top_three()
                .into_iter()
                .map(|(name, _)| name)
                .collect();
            let found = (!names.is_empty()).then(|| Pegs::using(&names));
            let read = |pegs| Self::new((cut, &records), pegs, given.patterns.clone(), given);
            let stated = given.names.as_ref().map(Pegs::given).map(read);
            let stated = stated.filter(|stated| 2 * stated.sampled.len() >= lines.len());
            let Some(mut reading) = stated.or(found.map(read)) else {
                continue;
            };
            let is_list = lines.windows(2).any(|pair| pair[0] == pair[1]);
            let is_better = match &best {
                Some(best) => is_list && reading.sampled.len() > best.sampled.len(),
                None => is_list || matches!(cut, Cut::Lines | Cut::Brackets),
            };
            if is_better && !reading.sampled.is_empty() {
                // What is in doubt matches no pattern, and the user has said to pass over that.
                if let Ok(Some((records, line))) = reading.without_prompt(&records, given) {
                    reading = Self::new((cut, &records), reading.pegs, reading.patterns, given);
                    reading.add_prompt(line);
                }
                best = Some(reading);
            }
        }
        Ok(best)
    }

    #[inline]
    pub fn matched<'a>(&self, record: &'a str) -> Option<Matched<'a>> {
        matched(&self.patterns, &self.pegs, record)
    }
}

/// The names as the moves spell them. Those with no order of their own are put in the order of
/// use: where the list starts, the other, where it ends.
fn as_used(moves: &[Matched]) -> Pegs {
    let source = moves.first().map_or(Peg::Source, |first| first.pair.0);
    let mut ends = moves.iter().rev().map(|one| one.pair.1);
    let target = ends.find(|&peg| peg != source).unwrap_or(source.mirrored());
    let spelling = |peg: Peg| {
        let name = moves.iter().find_map(|one| match one.pair {
            (from, _) if from == peg => Some(one.fields.get(Field::From)),
            (_, to) => (to == peg).then(|| one.fields.get(Field::To)),
        })?;
        Some(name.strip_suffix(".0").unwrap_or(name))
    };
    let mut order = Peg::ALL;
    order.sort_by_key(|&peg| (peg != source, peg == target));
    let names: Vec<_> = order.into_iter().filter_map(spelling).collect();
    let mut pegs = Pegs::using(&names);
    if !pegs.is_ordered && names.len() == 2 {
        pegs.names.0.swap(1, 2);
    }
    pegs
}

#[cfg(test)]
impl Reading {
    /// As if this pattern had been inferred from the text.
    pub fn of(pattern: &str, text: &str) -> Self {
        let records = Cut::Lines.sample(text.as_bytes(), 0).unwrap();
        let (pegs, patterns) = (Pegs::using(&["A", "C"]), vec![Pattern::new(pattern)]);
        Self::new((Cut::Lines, &records), pegs, patterns, &Given::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
