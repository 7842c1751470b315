//! Writes a route of any length in constant memory.
//!
//! The route of the smallest few disks comes in only six orders of the pegs, so a long route is
//! ready-made block, move, block, move, and writing it is mostly copying.

use std::{
    collections::{HashMap, hash_map::Entry},
    io::{self, Write},
};

use super::output::{Format, Progress};
use crate::{
    puzzle::{Leg, Move, Route, Rules, Step},
    text::pegs::PegNames,
};

/// A pipe's reader can take one write of this size while the next is being made. Larger ones fill
/// the pipe, and the two then only take turns.
const WRITE: usize = 8 << 10;

pub fn write(
    mut route: Route,
    first: &Step,
    format: Format,
    names: &PegNames,
    out: impl Write,
) -> io::Result<()> {
    let progress = Progress::new(route.length().to_u64(), "moves");
    let mut sink = Sink {
        out,
        pending: Vec::with_capacity(2 * WRITE),
    };
    let mut lines = Lines {
        format,
        names,
        number: first.to_string().into_bytes(),
    };
    if format == Format::Csv {
        sink.pending.extend(b"move,disk,from,to\n");
    }
    let rules = route.rules();
    let (base, largest) = if rules == Rules::Any {
        (2u8, 13)
    } else {
        (3, 8)
    };
    // Lines that carry the move's number are never the same twice.
    let largest = if matches!(format, Format::Csv | Format::Json) {
        0
    } else {
        largest
    };
    let mut blocks = HashMap::new();
    while let Some(leg) = route.next_leg(largest) {
        match leg {
            Leg::Move(made) => {
                lines.write(made, &mut sink.pending)?;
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
                sink.put(block)?;
                progress.advance(u64::from(base).pow(tower.disks as u32) - 1);
            }
        }
        sink.put(&[])?;
    }
    sink.out.write_all(&sink.pending)
}

struct Lines<'a> {
    format: Format,
    names: &'a PegNames,
    /// The next move's number in decimal, counted up in place so that its size costs nothing.
    number: Vec<u8>,
}

impl Lines<'_> {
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
        Ok(())
    }
}

/// Writes in pieces of exactly [`WRITE`] bytes, without copying the middle of a block.
struct Sink<W> {
    out: W,
    pending: Vec<u8>,
}

impl<W: Write> Sink<W> {
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (head, rest) =
            bytes.split_at(WRITE.saturating_sub(self.pending.len()).min(bytes.len()));
        self.pending.extend_from_slice(head);
        if self.pending.len() >= WRITE {
            self.out.write_all(&self.pending)?;
            let (whole, tail) = rest.as_chunks::<WRITE>();
            whole
                .iter()
                .try_for_each(|piece| self.out.write_all(piece))?;
            tail.clone_into(&mut self.pending);
        }
        Ok(())
    }
}
