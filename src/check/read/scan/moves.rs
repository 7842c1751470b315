//! Goes through a whole list with one reading, and accounts for every record that is no move.
//!
//! Whether such a record is inside the list or after it is known only when the next move comes, so
//! whatever is in doubt waits until then.

use std::{
    collections::{HashMap, VecDeque},
    io::BufRead,
};

use super::{
    endless::{self, Endless},
    listing::{Account, Listing},
    stray::{self, HalfMoves, Lookalike, Stray},
    tape::Entry,
};
use crate::{
    check::read::{
        Unreadable,
        infer::{Matched, Reading},
        pattern::{Doubt, Fill, MOST_WORDINGS, Remedy, doubt, joined},
        split::{Record, SAMPLE, code, prose},
    },
    puzzle::Peg,
    text::{numeral::counted, safe::quoted},
};

/// How many records on each side of the list are read for totals.
const MARGIN: usize = 16;
/// How many different moves are remembered by their text, and how long such a text may be.
const MOST_REMEMBERED: usize = 256;

struct Scan<'a> {
    reading: &'a Reading,
    listing: &'a mut Listing,
    account: &'a mut Account,
    /// The first step number and the latest.
    steps: Option<(u64, u64)>,
    has_step_gap: bool,
    /// What gets the text refused. Reading goes on for a while, so that one refusal covers them all.
    doubts: Vec<Doubt>,
    passed: Passed,
    pause: Pause,
}

/// All the records so far that are no moves.
#[derive(Default)]
struct Passed {
    count: u64,
    /// The first line of a trace, and how many there are.
    trace: Option<(Record, u64)>,
    /// The line where a crash report starts, and its most telling line.
    crash: Option<(u64, String)>,
    half_moves: HalfMoves,
}

/// The records since the last move.
#[derive(Default)]
struct Pause {
    length: u64,
    /// Those that may state a total.
    remarks: VecDeque<Record>,
    lookalikes: Vec<Lookalike>,
    damaged: Option<Doubt>,
    is_crash: bool,
    /// A doubt among the lines of a crash report. It counts only if the list goes on after it.
    in_crash: Option<Doubt>,
}

/// After `most_fences` lines such as `moves = [`, the text is prose and no plain list, and is refused.
pub fn read(
    source: impl BufRead,
    most_fences: u64,
    reading: &Reading,
    listing: &mut Listing,
    account: &mut Account,
) -> Result<(), Unreadable> {
    listing.names = reading.pegs.names.clone();
    listing.is_ordered = reading.pegs.is_ordered;
    listing.pattern = Some(joined(&reading.patterns));
    listing.notes.extend(reading.notes.iter().cloned());
    let mut scan = Scan {
        reading,
        listing,
        account,
        steps: None,
        has_step_gap: false,
        doubts: reading.doubts.clone(),
        passed: Passed::default(),
        pause: Pause::default(),
    };
    // The 2^N moves of N disks are at most 6N different lines, unless they are numbered, and
    // looking a line up is several times quicker than matching it.
    let mut remembered = HashMap::<String, Matched>::new();
    let mut fences = 0;
    reading.cut.each(source, |line, text: &str| {
        if let Some(&matched) = remembered.get(text) {
            scan.play(line, text, matched)?;
        } else if let Some(matched) = reading.matched(text) {
            if !reading.has_counter && remembered.len().max(text.len()) < MOST_REMEMBERED {
                remembered.insert(text.to_owned(), matched);
            }
            scan.play(line, text, matched)?;
        } else {
            fences += u64::from(prose::is_fence(text));
            if fences > most_fences {
                return Err(Unreadable::at(line, prose::TOO_LONG));
            }
            scan.pass(line, text)?;
        }
        let is_far_past = |doubt: &Doubt| line > doubt.line + SAMPLE as u64;
        let is_refused = scan.doubts.first().is_some_and(is_far_past);
        Ok(scan.listing.tape.watch.endless.is_none() && !is_refused)
    })?;
    scan.finish()
}

impl Scan<'_> {
    fn play(&mut self, line: u64, text: &str, matched: Matched) -> Result<(), Unreadable> {
        let (reading, (from, to)) = (self.reading, matched.pair);
        if self.pause.length > 0 {
            self.end_pause(from);
        }
        if reading.has_counter {
            self.count(line, matched.step.unwrap_or(0))?;
        }
        let entry = Entry {
            number: self.listing.tape.len() + 1,
            from,
            to,
            disk: matched.disk.map(|label| reading.numbering.disk(label)),
            line,
            follows_break: line - self.listing.tape.last_line > reading.usual_gap,
        };
        self.account.add(line, text, || {
            let disk = entry
                .disk
                .map_or(String::new(), |it| format!("disk {it}, "));
            let [from, to] = [from, to].map(|peg| &reading.pegs.names[peg]);
            format!("move {}: {disk}{from} to {to}", entry.number)
        });
        self.listing.tape.push(entry)
    }

    /// A move has come, so what was in doubt is inside the list, or is its title.
    fn end_pause(&mut self, from: Peg) {
        if self.listing.tape.len() == 0 {
            self.pass_outside("title", Some(from));
        }
        let pause = std::mem::take(&mut self.pause);
        self.doubts.extend(pause.damaged);
        let inside = pause.lookalikes.into_iter().map(|one| one.doubt);
        for doubt in inside.chain(pause.in_crash) {
            if self.doubts.len() < MOST_WORDINGS || doubt.remedy == Remedy::None {
                self.doubts.push(doubt);
            }
        }
    }

    /// Outside the list, a line such as `It goes from A to C` states the task if it starts from the
    /// source. Any other that is worded as a move is refused.
    fn pass_outside(&mut self, what: &str, source: Option<Peg>) {
        self.listing.remarks.extend(self.pause.remarks.drain(..));
        let Listing { tape, notes, .. } = self.listing;
        self.doubts.extend(self.pause.damaged.take());
        // While other lines are in doubt, so is where the list starts and ends.
        let is_known = self.doubts.is_empty();
        // After `A -> B` alone, `then A to C` is no summary: it reads as well as a second move.
        let only = tape.first.filter(|_| tape.len() == 1);
        for one in self.pause.lookalikes.drain(..).filter(|_| is_known) {
            let could_be_a_move = |(from, to)| {
                Some(from) != source
                    || (one.names_disk && tape.len() > 0)
                    || only.is_some_and(|only| only.to != to)
            };
            if one.pair.is_some_and(could_be_a_move) {
                self.doubts.push(one.doubt);
            } else if one.pair.is_some() || one.doubt.remedy == Remedy::None {
                let line = one.doubt.line;
                notes.push(format!("line {line} was taken for a {what}, not a move"));
            }
        }
    }

    /// Step numbers that go 1 2 3 1 show a second run, and 1 2 4 gets a note.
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
            let note = format!("line {line}: the step number goes from {before} to {now}");
            self.listing.notes.push(note);
        }
        Ok(())
    }

    /// Takes a record that is no move.
    fn pass(&mut self, line: u64, text: &str) -> Result<(), Unreadable> {
        let (passed, pause, tape) = (&mut self.passed, &mut self.pause, &self.listing.tape);
        pause.length += 1;
        endless::check_pause(line, pause.length)?;
        if text.is_empty() {
            return Ok(());
        }
        passed.count += 1;
        // A program that asks the same question for ever should not take minutes to refuse.
        let is_long = pause.length > 4 * MARGIN as u64 && tape.len() > 0;
        let is_repeat = is_long && pause.remarks.iter().any(|remark| remark.text == text);
        if is_repeat && passed.trace.is_none() && self.account.is_full() {
            return Ok(());
        }
        if code::is_crash(text) {
            let first_line = passed.crash.take().map_or(line, |(first, _)| first);
            passed.crash = Some((first_line, quoted(text)));
            pause.is_crash = true;
        }
        let record = Record::new(line, text);
        let could_be_inside = pause.is_crash && tape.len() > 0 && pause.in_crash.is_none();
        if could_be_inside
            && let Stray::Lookalike(Lookalike { doubt, .. }) | Stray::Damaged(doubt) =
                stray::classify(&record, self.reading, tape)
        {
            pause.in_crash = Some(doubt);
        }
        let taken_for = match pause.is_crash {
            true => "a crash report",
            false => self.keep_stray(record, text),
        };
        self.account.add(line, text, || taken_for.into());
        Ok(())
    }

    /// Keeps what will be needed of a stray when the pause ends, and says what it was taken for.
    fn keep_stray(&mut self, record: Record, text: &str) -> &'static str {
        let (passed, pause, tape) = (&mut self.passed, &mut self.pause, &self.listing.tape);
        let is_before = tape.len() == 0;
        if is_before {
            // Only the line just before the first move could be a damaged move.
            pause.damaged = None;
        }
        passed.half_moves.see(&record, self.reading, tape.len());
        let mut doubted = self.doubts.iter().filter_map(Doubt::pattern);
        let fill = Fill::Known(&self.reading.pegs);
        let mut may_claim = true;
        let taken_for = match stray::classify(&record, self.reading, tape) {
            _ if doubted.any(|it| it.fields(text, fill).is_some()) => "like a move, but no move",
            Stray::Text if self.reading.is_stated => "matches no pattern",
            Stray::Text => "no move",
            Stray::Trace => {
                // After the first call, a trace speaks of smaller towers than the task's.
                may_claim = passed.trace.is_none();
                passed.trace.get_or_insert_with(|| (record.clone(), 0)).1 += 1;
                "a trace or a remark"
            }
            Stray::Lookalike(new) => {
                let differs =
                    |it: &Lookalike| (it.pair, it.names_disk) != (new.pair, new.names_disk);
                if pause.lookalikes.len() < MOST_WORDINGS || pause.lookalikes.iter().all(differs) {
                    pause.lookalikes.push(new);
                }
                "like a move, but no move"
            }
            Stray::Damaged(doubt) => {
                pause.damaged.get_or_insert(doubt);
                "a damaged move"
            }
        };
        if may_claim && is_before && pause.remarks.len() == MARGIN {
            pause.remarks.pop_front();
        }
        if may_claim && pause.remarks.len() < MARGIN {
            pause.remarks.push_back(record);
        }
        taken_for
    }

    fn finish(mut self) -> Result<(), Unreadable> {
        let tape = &self.listing.tape;
        // While the tower is half moved, the source may still have a disk to give.
        let source = tape.first.map(|first| first.from);
        self.pass_outside("summary", source.filter(|&peg| !tape.watch.is_midway(peg)));
        let Listing { tape, notes, .. } = self.listing;
        self.doubts.extend(self.passed.half_moves.doubt(tape.len()));
        doubt::refuse_any(&self.doubts, &self.reading.patterns)?;
        if let Some((Record { line, .. }, 1)) = self.passed.trace {
            notes.push(format!(
                "line {line} names two pegs, and was taken for a remark"
            ));
        } else if let Some((first, lines)) = self.passed.trace {
            let (lines, example) = (counted(lines, "line"), quoted(&first.text));
            notes.push(format!(
                "{lines} such as {example} were taken for a trace, not for moves"
            ));
        }
        if self.reading.is_stated && self.passed.count > 0 {
            let lines = counted(self.passed.count, "line");
            notes.push(format!("{lines} matched no pattern"));
        }
        if let Some((line, telling)) = self.passed.crash {
            notes.push(format!("a crash report starts on line {line}: {telling}"));
        }
        if tape.watch.endless == Some(Endless::AfterAFault) {
            let what = "the list runs on long after a fault, as if in an endless loop";
            let line = tape.last_line;
            notes.push(format!("{what}: reading stopped at line {line}"));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::read::Given;

    #[test]
    fn a_lookalike_is_a_title_before_the_list_and_is_refused_inside_it() {
        let scanned = |text: &str| {
            let reading = Reading::of("{from} > {to}", text);
            let mut listing = Listing::new(&Given::default());
            let outcome = read(
                text.as_bytes(),
                0,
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
