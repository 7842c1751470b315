//! Writes a route of any length in constant memory.
//!
//! The route of the smallest few disks comes in only six orders of the pegs, so a long route is
//! ready-made block, move, block, move, and writing it is mostly copying.

use std::{
    collections::{HashMap, hash_map::Entry},
    io::{self, Write},
};

use crate::{
    cli::output::{Format, Progress},
    puzzle::{Leg, Move, Route, Rules, Step},
    text::pegs::PegNames,
};

/// A pipe's reader can take one write of this size while the next is being made. Larger ones fill
/// the pipe, and the two then only take turns.
const WRITE_SIZE: usize = 8 << 10;

pub fn write(
    mut route: Route,
    first: &Step,
    format: Format,
    names: &PegNames,
    out: impl Write,
) -> io::Result<()> {
    let progress = Progress::new(route.length().to_u64(), "moves");
    let mut writer = EvenWriter {
        out,
        pending: Vec::with_capacity(2 * WRITE_SIZE),
    };
    let mut lines = LineWriter {
        format,
        names,
        number: first.to_string().into_bytes(),
    };
    if format == Format::Csv {
        writer.pending.extend(b"move,disk,from,to\n");
    }
    let rules = route.rules();
    // A block of 2^13 or 3^8 moves fills several writes, and six of them still fit in a cache.
    let block_disks = if rules == Rules::Any { 13 } else { 8 };
    // Lines that carry the move's number are never the same twice.
    let block_disks = if matches!(format, Format::Csv | Format::Json) {
        0
    } else {
        block_disks
    };
    let mut blocks = HashMap::new();
    while let Some(leg) = route.next_leg(block_disks) {
        match leg {
            Leg::Move(made) => {
                lines.write(made, &mut writer.pending)?;
                progress.advance(1);
            }
            Leg::Tower(tower) => {
                let block = match blocks.entry(tower) {
                    Entry::Occupied(block) => block.into_mut(),
                    Entry::Vacant(slot) => {
                        let mut block = Vec::new();
                        Route::of_tower(tower, rules)
                            .try_for_each(|made| lines.write(made, &mut block))?;
                        slot.insert(block)
                    }
                };
                writer.put(block)?;
                progress.advance(tower.length(rules).to_u64().unwrap_or(0));
            }
        }
        // Single moves went straight into the buffer, which may now be full.
        writer.put(&[])?;
    }
    writer.out.write_all(&writer.pending)
}

struct LineWriter<'a> {
    format: Format,
    names: &'a PegNames,
    /// The next move's number in decimal, counted up in place so that its size costs nothing.
    number: Vec<u8>,
}

impl LineWriter<'_> {
    /// Peg names are single words, which need no quoting.
    fn write(&mut self, made: Move, out: &mut Vec<u8>) -> io::Result<()> {
        let (disk, from, to) = (made.disk, &self.names[made.from], &self.names[made.to]);
        match self.format {
            Format::Plain => return writeln!(out, "{from} {to}"),
            Format::Text => return writeln!(out, "{}", self.names.sentence(made)),
            Format::Csv => {
                out.extend(&self.number);
                writeln!(out, ",{disk},{from},{to}")?;
            }
            Format::Json => {
                out.extend(b"{\"move\":\"".iter().chain(&self.number));
                writeln!(out, r#"","disk":{disk},"from":"{from}","to":"{to}"}}"#)?;
            }
        }
        self.count_up();
        Ok(())
    }

    /// Adds 1 as on paper: 199 becomes 200, and 99 becomes 100.
    fn count_up(&mut self) {
        let nines = self
            .number
            .iter()
            .rev()
            .take_while(|&&digit| digit == b'9')
            .count();
        let kept = self.number.len() - nines;
        self.number[kept..].fill(b'0');
        match kept.checked_sub(1) {
            Some(last) => self.number[last] += 1,
            None => self.number.insert(0, b'1'),
        }
    }
}

/// Writes in pieces of exactly [`WRITE_SIZE`] bytes, without copying the middle of a block.
struct EvenWriter<W> {
    out: W,
    pending: Vec<u8>,
}

impl<W: Write> EvenWriter<W> {
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (head, rest) = bytes.split_at(
            WRITE_SIZE
                .saturating_sub(self.pending.len())
                .min(bytes.len()),
        );
        self.pending.extend_from_slice(head);
        if self.pending.len() >= WRITE_SIZE {
            self.out.write_all(&self.pending)?;
            let (whole, tail) = rest.as_chunks::<WRITE_SIZE>();
            whole
                .iter()
                .try_for_each(|piece| self.out.write_all(piece))?;
            tail.clone_into(&mut self.pending);
        }
        Ok(())
    }
}
