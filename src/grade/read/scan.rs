//! Goes through a whole list once its layout is known.
//!
//! Whether a record is inside the list or after it is known only when the next move comes, so
//! whatever is in doubt waits until then.

use std::io::BufRead;

use super::{
    Listing, Unreadable,
    claim::claims,
    layout::{Fields, Layout, Numbering},
    survey::Survey,
    tape::Entry,
    token::Record,
    words::is_caption,
};

/// How many records on each side of the list are read for totals, and can be in doubt.
const MARGIN: usize = 16;

const SUMMARY: &str = "was taken for a summary, not a move";

struct Scan<'a> {
    survey: &'a Survey,
    layout: &'a Layout,
    listing: &'a mut Listing,
    /// The first step number, and the latest.
    counter: Option<(u32, u32)>,
    /// Each is noted once.
    has_skipped: bool,
    has_reworded: bool,
    /// Since the last move: the first records that are none, the moves in other words, and the
    /// first faults if this is the middle of the list and if it is the end.
    remarks: Vec<Record>,
    reworded: Vec<(u64, Fields)>,
    suspect: Option<Unreadable>,
    damaged: Option<Unreadable>,
}

pub fn read(
    source: impl BufRead,
    lines_before: u64,
    survey: &Survey,
    listing: &mut Listing,
) -> Result<(), Unreadable> {
    let layout = &survey.reading.layout;
    if let Numbering::Downward(_) = layout.numbering {
        listing.notes.push(
            "the list numbers its disks from the largest; here disk 1 is the smallest".into(),
        );
    }
    if let Some(number) = survey.reading.constant {
        listing.notes.push(format!(
            "every move has the number {number}, which was not taken for its disk"
        ));
    }
    listing.notes.extend(
        survey
            .trace
            .iter()
            .map(|line| format!("lines like {line} were taken for a trace, not for moves")),
    );
    let (remarks, reworded) = Default::default();
    let mut scan = Scan {
        survey,
        layout,
        listing,
        counter: None,
        has_skipped: false,
        has_reworded: false,
        remarks,
        reworded,
        suspect: None,
        damaged: None,
    };
    let mut seen = 0;
    survey.cut.each(source, lines_before, |record| {
        seen += 1;
        if survey.usual_gap > 2 && layout.is_legend(record) && layout.exact(record).is_none() {
            return Ok(true);
        } else if seen <= survey.preamble {
            scan.title(record, survey.preamble - seen)?;
        } else if let Some(fields) = layout.exact(record) {
            scan.confirm()?;
            scan.push(record.line, fields)?;
        } else if scan.listing.tape.len() == 0
            && let Some(fields) = layout.ending(record).or_else(|| layout.reworded(record))
        {
            scan.push(record.line, fields)?;
        } else {
            scan.doubt(record)?;
        }
        let is_hopeless = scan.listing.tape.is_hopeless();
        if is_hopeless {
            scan.note(
                record.line,
                "is the last that was read, since the list runs on long after a fault",
            );
        }
        Ok(!is_hopeless)
    })?;
    scan.finish()
}

impl Scan<'_> {
    fn fault(&self, record: &Record) -> Unreadable {
        Unreadable::at(record.line, self.layout.complaint(record))
    }

    fn note(&mut self, line: u64, remark: &str) {
        self.listing.notes.push(format!("line {line} {remark}"));
    }

    fn title(&mut self, record: &Record, records_to_go: usize) -> Result<(), Unreadable> {
        if records_to_go == 0 {
            let has_heading = self.layout.is_sentence() && self.layout.ending(record).is_some();
            if self.layout.is_damaged(record)
                && self.layout.reworded(record).is_none()
                && !has_heading
            {
                return Err(self.fault(record));
            } else if self.layout.joined_pegs(record).is_some() && !is_caption(record) {
                self.note(record.line, "was taken for a title, not a move");
            }
        }
        if records_to_go < MARGIN && !record.is_long() {
            self.listing.claims.extend(claims(record));
        }
        Ok(())
    }

    fn doubt(&mut self, record: &Record) -> Result<(), Unreadable> {
        if let Some(fields) = self.layout.reworded(record) {
            self.reworded.push((record.line, fields));
            return if self.reworded.len() > MARGIN {
                self.confirm()
            } else {
                Ok(())
            };
        }
        if self.suspect.is_none() && self.layout.is_suspect(record, self.survey.usual_gap == 1) {
            self.suspect = Some(self.fault(record));
        }
        if self.damaged.is_none() && self.layout.is_damaged(record) {
            self.damaged = Some(self.fault(record));
        }
        if self.remarks.len() < MARGIN {
            self.remarks.push(if record.is_long() {
                Record::default()
            } else {
                record.clone()
            });
        }
        Ok(())
    }

    /// The list goes on, so all that was in doubt is inside it.
    fn confirm(&mut self) -> Result<(), Unreadable> {
        if self.remarks.is_empty() && self.reworded.is_empty() {
            return Ok(());
        }
        self.suspect
            .take()
            .or(self.damaged.take())
            .map_or(Ok(()), Err)?;
        self.remarks.clear();
        std::mem::take(&mut self.reworded)
            .into_iter()
            .try_for_each(|(line, fields)| self.push_reworded(line, fields))
    }

    fn push_reworded(&mut self, line: u64, fields: Fields) -> Result<(), Unreadable> {
        if !std::mem::replace(&mut self.has_reworded, true) {
            self.note(line, "is worded unlike the others, and was read as a move");
        }
        self.push(line, fields)
    }

    fn push(
        &mut self,
        line: u64,
        Fields {
            from,
            to,
            disk,
            counter,
        }: Fields,
    ) -> Result<(), Unreadable> {
        if let Some(now) = counter {
            let (first, before) = self.counter.unwrap_or((now, now.wrapping_sub(1)));
            self.counter = Some((first, now));
            if now == first && before > first && self.listing.tape.len() > 0 {
                return Err(Unreadable::several_runs(line));
            } else if now != before.wrapping_add(1)
                && !std::mem::replace(&mut self.has_skipped, true)
            {
                self.listing.notes.push(format!(
                    "line {line}: the step number goes from {before} to {now}"
                ));
            }
        }
        let follows_break = line - self.listing.tape.last_line() > self.survey.usual_gap;
        self.listing.tape.push(Entry {
            from,
            to,
            disk,
            line,
            follows_break,
        })
    }

    fn finish(mut self) -> Result<(), Unreadable> {
        self.damaged.take().map_or(Ok(()), Err)?;
        // A summary such as `Moved the tower from A to C` starts from a peg that is empty by now.
        for (line, fields) in std::mem::take(&mut self.reworded) {
            if fields.disk.is_some() || self.listing.tape.has_disk_on(fields.from) {
                self.push_reworded(line, fields)?;
            } else {
                self.note(line, SUMMARY);
            }
        }
        self.weigh_closing_lines()?;
        self.listing
            .claims
            .extend(self.remarks.iter().flat_map(claims));
        Ok(())
    }

    /// Right after the list, a line that joins two pegs is a move, unless it starts from the source.
    fn weigh_closing_lines(&mut self) -> Result<(), Unreadable> {
        let source = self.listing.tape.first.map(|first| first.from);
        let is_remark = |record: &Record| is_caption(record) || self.layout.is_aside(record);
        let joining = self
            .remarks
            .iter()
            .enumerate()
            .filter(|(_, record)| !is_remark(record))
            .find_map(|(at, record)| Some((at, record, self.layout.joined_pegs(record)?)));
        match joining {
            Some((0, record, from)) if Some(from) != source => return Err(self.fault(record)),
            Some((_, record, _)) => self.note(record.line, SUMMARY),
            None => {}
        }
        Ok(())
    }
}
