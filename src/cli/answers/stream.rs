//! Writes a route of any length in constant memory.
//!
//! The route of the smallest few disks comes in only six orders of the pegs, so a long route is
//! ready-made block, move, block, move, and writing it is mostly copying.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use crate::{
    cli::output::{Format, Output, Progress, WRITE_SIZE},
    puzzle::{Leg, Move, Route, Rules, Step},
    text::pegs::PegNames,
};

pub fn write(mut route: Route, first: &Step, names: &PegNames, mut out: Output) -> io::Result<()> {
    let progress = Progress::new(route.length().to_u64(), "moves");
    let mut lines = LineWriter {
        format: out.format,
        names,
        number: first.to_string().into_bytes(),
    };
    if out.format == Format::Csv {
        writeln!(out.writer, "move,disk,from,to")?;
    }
    let rules = route.rules();
    let block_disks = match (out.format, rules) {
        // Lines that carry the move's number are never the same twice.
        (Format::Csv | Format::Json, _) => 0,
        // A block of 2^13 or 3^9 moves fills several writes, and a few of them still fit in a cache.
        (_, Rules::Any) => 13,
        _ => 9,
    };
    let mut blocks = HashMap::<_, Vec<u8>>::new();
    while let Some(leg) = route.next_leg(block_disks) {
        match leg {
            Leg::Move(made) => {
                lines.write(made, &mut out.writer)?;
                progress.advance(1);
            }
            Leg::Tower(tower) => {
                let block = blocks.entry(tower).or_default();
                if block.is_empty() {
                    Route::of_tower(tower, rules).try_for_each(|made| lines.write(made, block))?;
                }
                // A piece as large as the writer's buffer goes out without being copied.
                for piece in block.chunks(WRITE_SIZE) {
                    out.writer.write_all(piece)?;
                }
                progress.advance(tower.length(rules).to_u64().unwrap_or(0));
            }
        }
    }
    out.flush()
}

struct LineWriter<'a> {
    format: Format,
    names: &'a PegNames,
    /// The next move's number in decimal, counted up in place so that its size costs nothing.
    number: Vec<u8>,
}

impl LineWriter<'_> {
    /// Peg names are single words, which need no quoting.
    fn write(&mut self, made: Move, out: &mut impl Write) -> io::Result<()> {
        let (disk, from, to) = (made.disk, &self.names[made.from], &self.names[made.to]);
        match self.format {
            Format::Plain => return writeln!(out, "{from} {to}"),
            Format::Text => return writeln!(out, "{}", self.names.sentence(made)),
            Format::Csv => {
                out.write_all(&self.number)?;
                writeln!(out, ",{disk},{from},{to}")?;
            }
            Format::Json => {
                out.write_all(br#"{"move":""#)?;
                out.write_all(&self.number)?;
                writeln!(out, r#"","disk":{disk},"from":"{from}","to":"{to}"}}"#)?;
            }
        }
        self.count_up();
        Ok(())
    }

    /// Adds 1 as on paper: 199 becomes 200, and 99 becomes 100.
    fn count_up(&mut self) {
        for digit in self.number.iter_mut().rev() {
            if *digit < b'9' {
                *digit += 1;
                return;
            }
            *digit = b'0';
        }
        self.number.insert(0, b'1');
    }
}
