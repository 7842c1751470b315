//! Goes through a whole list with one reading, and accounts for every record that is no move.
//!
//! Whether such a record is inside the list or after it is known only when the next move comes, so
//! whatever is in doubt waits until then.

use std::{collections::VecDeque, io::BufRead};

use super::{
    endless::{self, Endless},
    stray::{self, HalfMoves, Lookalike, Stray},
    tape::Entry,
};
use crate::{
    check::read::{
        infer::reading::{Matched, Reading},
        listing::{Account, Listing},
        pattern::{
            Field, Fill,
            doubt::{self, Doubt, MOST_WORDINGS, Remedy},
        },
        split::{
            claim::claims,
            code,
            cut::{Record, SAMPLE},
            prose::Fences,
        },
        unreadable::Unreadable,
    },
    puzzle::Peg,
    text::{numeral::counted, safe::quoted},
};

/// How many records on each side of the list are read for totals.
const MARGIN: usize = 16;

struct Scan<'a> {
    reading: &'a Reading,
    listing: &'a mut Listing,
    account: &'a mut Account,
    /// The first step number and the latest, until a gap in them has been noted.
    steps: Option<(u64, u64)>,
    has_step_gap: bool,
    /// All the records that are no moves, and those since the last move.
    passed: u64,
    passed_lately: u64,
    /// The first line of a trace, and how many there are.
    trace: Option<(Record, u64)>,
    /// Since the last move: the records that may state a total, and those in doubt.
    remarks: VecDeque<Record>,
    lookalikes: Vec<Lookalike>,
    damaged: Option<Doubt>,
    half_moves: HalfMoves,
    /// What gets the text refused. Reading goes on for a while, so that one refusal covers them all.
    doubts: Vec<Doubt>,
    /// The line where a crash report starts, its most telling line, and whether it is still going on.
    crash: Option<(u64, String)>,
    is_in_crash: bool,
    /// A doubt among the lines of a crash report. It counts only if the list goes on after it.
    in_crash: Option<Doubt>,
}

pub fn read(
    source: impl BufRead,
    (lines_before, mut fences): (u64, Fences),
    reading: &Reading,
    listing: &mut Listing,
    account: &mut Account,
) -> Result<(), Unreadable> {
    listing.names = reading.pegs.names.clone();
    listing.is_ordered = reading.pegs.is_ordered;
    listing.patterns = reading.patterns.clone();
    listing.notes.extend(reading.notes.iter().cloned());
    let mut scan = Scan {
        reading,
        listing,
        account,
        steps: None,
        has_step_gap: false,
        passed: 0,
        passed_lately: 0,
        trace: None,
        remarks: VecDeque::new(),
        lookalikes: Vec::new(),
        damaged: None,
        half_moves: HalfMoves::default(),
        doubts: reading.doubts.clone(),
        crash: None,
        is_in_crash: false,
        in_crash: None,
    };
    reading.cut.each(source, lines_before, |line, text: &str| {
        match reading.matched(text) {
            Some(matched) => scan.play(line, text, &matched)?,
            None => fences
                .see(line, text)
                .and_then(|()| scan.pass(line, text))?,
        }
        let is_refused = |doubt: &Doubt| line > doubt.line + SAMPLE as u64;
        Ok(scan.listing.tape.watch.endless.is_none()
            && !scan.doubts.first().is_some_and(is_refused))
    })?;
    scan.finish()
}

impl Scan<'_> {
    fn note(&mut self, note: String) {
        self.listing.notes.push(note);
    }

    fn play(&mut self, line: u64, text: &str, matched: &Matched) -> Result<(), Unreadable> {
        let follows_break = line - self.listing.tape.last_line > self.reading.usual_gap;
        if self.passed_lately > 0 {
            self.settle_doubts(matched.pair.0);
        }
        if self.reading.has_counter {
            self.count(line, matched.number(Field::Step).unwrap_or(0))?;
        }
        let (tape, (from, to)) = (&mut self.listing.tape, matched.pair);
        let disk = matched.number(Field::Disk);
        let disk = disk.map(|label| self.reading.numbering.disk(label));
        self.account.add(line, text, || {
            let names = &self.reading.pegs.names;
            let disk = disk
                .map(|disk| format!("disk {disk}, "))
                .unwrap_or_default();
            format!(
                "move {}: {disk}{} to {}",
                tape.len() + 1,
                &names[from],
                &names[to]
            )
        });
        tape.push(Entry {
            from,
            to,
            disk,
            line,
            follows_break,
        })
    }

    /// A move has come, so what was in doubt is inside the list, or is its title.
    fn settle_doubts(&mut self, from: Peg) {
        self.doubts.extend(self.damaged.take());
        let is_first = self.listing.tape.len() == 0;
        if is_first {
            self.pass_outside("title", Some(from));
        }
        let inside = self.lookalikes.drain(..).map(|lookalike| lookalike.doubt);
        for doubt in inside.chain(self.in_crash.take()) {
            if self.doubts.len() < MOST_WORDINGS || doubt.remedy == Remedy::None {
                self.doubts.push(doubt);
            }
        }
        let remarks = self.remarks.drain(..).filter(|_| is_first);
        self.listing
            .claims
            .extend(remarks.flat_map(|record| claims(&record)));
        self.passed_lately = 0;
        self.is_in_crash = false;
    }

    /// Outside the list, a line such as `It goes from A to C` states the task if it starts from the
    /// source. Any other that is worded as a move is refused.
    fn pass_outside(&mut self, what: &str, source: Option<Peg>) {
        // While other lines are in doubt, so is where the list starts and ends.
        let is_known = self.doubts.is_empty();
        let lookalikes = std::mem::take(&mut self.lookalikes).into_iter();
        for one in lookalikes.filter(|_| is_known) {
            let tape = &self.listing.tape;
            // After `A -> B` alone, `then A to C` is no summary: it reads as well as a second move.
            let only = tape.first.filter(|_| tape.len() == 1);
            let could_be_a_move = |(from, to)| {
                Some(from) != source
                    || (one.names_disk && tape.len() > 0)
                    || only.is_some_and(|only| only.to != to)
            };
            if one.pair.is_some_and(could_be_a_move) {
                self.doubts.push(one.doubt);
            } else if one.pair.is_some() || one.doubt.remedy == Remedy::None {
                let line = one.doubt.line;
                self.note(format!("line {line} was taken for a {what}, not a move"));
            }
        }
    }

    /// Whether a record has the wording of one that is in doubt already.
    fn is_doubted(&self, text: &str) -> bool {
        let mut patterns = self.doubts.iter().filter_map(Doubt::pattern);
        let fill = Fill::Known(&self.reading.pegs);
        patterns.any(|pattern| pattern.fields(text, fill).is_some())
    }

    fn count(&mut self, line: u64, now: u64) -> Result<(), Unreadable> {
        // A negative number, as in `Step -1`, has this value. Counting starts after it.
        if now == u64::MAX {
            return Ok(());
        }
        let Some((first, before)) = self.steps else {
            self.steps = Some((now, now));
            return Ok(());
        };
        self.steps = Some((first, now));
        if now <= first.min(1) && before >= now.max(first + 1) {
            return Err(Unreadable::several_runs(line));
        } else if now != before + 1 && !self.has_step_gap {
            self.has_step_gap = true;
            self.note(format!(
                "line {line}: the step number goes from {before} to {now}"
            ));
        }
        Ok(())
    }

    fn pass(&mut self, line: u64, text: &str) -> Result<(), Unreadable> {
        self.passed_lately += 1;
        endless::check_pause(line, self.passed_lately)?;
        if text.is_empty() {
            return Ok(());
        }
        self.passed += 1;
        // A program that asks the same question for ever should not take minutes to refuse.
        let is_repeat = self.passed_lately > 4 * MARGIN as u64
            && self.listing.tape.len() > 0
            && self.remarks.iter().any(|remark| remark.text == text);
        if is_repeat && self.trace.is_none() && self.account.is_full() {
            return Ok(());
        }
        if code::is_crash(text) {
            let first_line = self.crash.take().map_or(line, |(first, _)| first);
            self.crash = Some((first_line, quoted(text)));
            self.is_in_crash = true;
        }
        let record = Record::new(line, text);
        let tape = &self.listing.tape;
        let is_before = tape.len() == 0;
        if self.is_in_crash {
            if !is_before && self.in_crash.is_none() {
                self.in_crash = stray::classify(&record, self.reading, tape).doubt();
            }
            self.account.add(line, text, || "a crash report".into());
            return Ok(());
        }
        if is_before {
            // Only the line just before the first move could be a damaged move.
            self.damaged = None;
        }
        self.half_moves.see(&record, self.reading, tape.len());
        let mut may_claim = true;
        let taken_for = match stray::classify(&record, self.reading, tape) {
            _ if self.is_doubted(text) => "like a move, but no move",
            Stray::Text if self.reading.is_stated => "matches no pattern",
            Stray::Text => "no move",
            Stray::Trace => {
                let (_, lines) = self.trace.get_or_insert_with(|| (record.clone(), 0));
                *lines += 1;
                // After the first call, a trace speaks of smaller towers than the task's.
                may_claim = *lines == 1;
                "a trace or a remark"
            }
            Stray::Lookalike(lookalike) => {
                let is_new = |other: &Lookalike| {
                    (other.pair, other.names_disk) != (lookalike.pair, lookalike.names_disk)
                };
                if self.lookalikes.len() < MOST_WORDINGS || self.lookalikes.iter().all(is_new) {
                    self.lookalikes.push(lookalike);
                }
                "like a move, but no move"
            }
            Stray::Damaged(doubt) => {
                self.damaged.get_or_insert(doubt);
                "a damaged move"
            }
        };
        self.account.add(line, text, || taken_for.into());
        if may_claim && is_before && self.remarks.len() == MARGIN {
            self.remarks.pop_front();
        }
        if may_claim && self.remarks.len() < MARGIN {
            self.remarks.push_back(record);
        }
        Ok(())
    }

    fn finish(mut self) -> Result<(), Unreadable> {
        self.doubts.extend(self.damaged.take());
        let tape = &self.listing.tape;
        let last_line = tape.last_line;
        // While the tower is half moved, the source may still have a disk to give.
        let source = tape.first.map(|first| first.from);
        self.pass_outside("summary", source.filter(|&peg| !tape.watch.is_midway(peg)));
        let half_moves = std::mem::take(&mut self.half_moves);
        self.doubts
            .extend(half_moves.doubt(self.listing.tape.len()));
        doubt::refuse_any(&self.doubts, &self.reading.patterns)?;
        match self.trace.take() {
            Some((Record { line, .. }, 1)) => {
                self.note(format!(
                    "line {line} names two pegs, and was taken for a remark"
                ));
            }
            Some((Record { text, .. }, lines)) => self.note(format!(
                "{} such as {} were taken for a trace, not for moves",
                counted(lines, "line"),
                quoted(&text)
            )),
            None => {}
        }
        if self.reading.is_stated && self.passed > 0 {
            self.note(format!(
                "{} matched no pattern",
                counted(self.passed, "line")
            ));
        }
        if let Some((line, telling)) = self.crash.take() {
            self.note(format!("a crash report starts on line {line}: {telling}"));
        }
        if self.listing.tape.watch.endless == Some(Endless::AfterAFault) {
            self.note(format!(
                "the list runs on long after a fault, as if in an endless loop: reading stopped at line {last_line}"
            ));
        }
        self.listing
            .claims
            .extend(self.remarks.iter().flat_map(claims));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::read::listing::Given;

    #[test]
    fn a_lookalike_is_a_title_before_the_list_and_is_refused_inside_it() {
        let scanned = |text: &str| {
            let reading = Reading::of("{from} > {to}", text);
            let mut listing = Listing::new(&Given::default());
            let place = (0, Fences { allowed: 0 });
            let outcome = read(
                text.as_bytes(),
                place,
                &reading,
                &mut listing,
                &mut Account::default(),
            );
            outcome.map(|()| listing.tape.len()).map_err(|why| why.line)
        };
        assert_eq!(scanned("all A to C\nA > B\nA > C\nB > C"), Ok(3));
        assert_eq!(scanned("A > B\nall A to C\nA > C\nB > C"), Err(Some(2)));
    }
}
