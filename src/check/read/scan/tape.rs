//! A list's moves at four bytes each, so that they can be replayed several times in constant memory.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::endless::Watch;
use crate::{
    check::read::{TALL_TOWER, Unreadable},
    puzzle::{Peg, Position},
};

const MAX_MOVES: u64 = 1 << 32;
const IN_MEMORY: usize = 4 << 20;

/// From the lowest bit: two pegs of 2 bits, a break, the lines since the last move, the disk.
const LONGEST_GAP: u64 = (1 << 7) - 1;
const NO_DISK: u32 = (1 << 20) - 1;
/// A word with no pegs, which only skips the longest gap.
const SKIP: u32 = 0b1111 | (LONGEST_GAP as u32) << 5;

/// A move as the list has it.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// Counted from 1.
    pub number: u64,
    pub from: Peg,
    pub to: Peg,
    /// The disk that it names, counted from 1. That disk may not exist.
    pub disk: Option<u32>,
    pub line: u64,
    /// More lines than usual come before it.
    pub follows_break: bool,
}

pub struct Tape {
    file: BufWriter<SpooledTempFile>,
    moves: u64,
    pub last_line: u64,
    pub watch: Watch,
    pub first: Option<Entry>,
    /// Of the numbers that a real disk could have. A larger one is garbage, and sets no task.
    pub largest_disk: Option<u32>,
    /// For each peg, the disks gained so far, and the lowest that this has been.
    gained: [(i64, i64); 3],
    /// Why the moves could not be read back.
    failure: Option<io::Error>,
}

impl Tape {
    /// `start` is the position that the list starts from, if that is no tower.
    pub fn new(start: Option<&Position>) -> Self {
        Self {
            file: BufWriter::new(SpooledTempFile::new(IN_MEMORY)),
            moves: 0,
            last_line: 0,
            watch: Watch::new(start),
            first: None,
            largest_disk: None,
            gained: [(0, 0); 3],
            failure: None,
        }
    }

    pub const fn len(&self) -> u64 {
        self.moves
    }

    /// The fewest disks that a peg must have started with.
    pub const fn taken_from(&self, peg: Peg) -> u64 {
        self.gained[peg.index()].1.unsigned_abs()
    }

    pub fn push(&mut self, entry: Entry) -> Result<(), Unreadable> {
        if self.moves == MAX_MOVES {
            let cause = "the list is too long: the limit is 2^32 moves";
            return Err(Unreadable::at(entry.line, cause));
        }
        self.write(entry).map_err(trouble)?;
        self.watch.see(entry.number, entry.from, entry.to);
        self.moves += 1;
        self.last_line = entry.line;
        let real_disk = entry.disk.filter(|&disk| disk as usize <= TALL_TOWER);
        self.largest_disk = self.largest_disk.max(real_disk);
        self.first.get_or_insert(entry);
        let (gained, lowest) = &mut self.gained[entry.from.index()];
        *gained -= 1;
        *lowest = (*lowest).min(*gained);
        self.gained[entry.to.index()].0 += 1;
        Ok(())
    }

    fn write(&mut self, entry: Entry) -> io::Result<()> {
        let mut gap = entry.line - self.last_line;
        while gap > LONGEST_GAP {
            self.file.write_all(&SKIP.to_le_bytes())?;
            gap -= LONGEST_GAP;
        }
        let pegs = entry.from as u32 | (entry.to as u32) << 2;
        let disk = entry.disk.map_or(NO_DISK, |disk| disk.min(NO_DISK - 1));
        let word = pegs | u32::from(entry.follows_break) << 4 | (gap as u32) << 5 | disk << 12;
        self.file.write_all(&word.to_le_bytes())
    }

    /// The moves from the first on. No more can be pushed after this. They end early if the file
    /// fails, so nothing that was made of them holds before [`Self::confirm`].
    pub fn entries(&mut self) -> impl Iterator<Item = Entry> {
        let (failure, moves) = (&mut self.failure, self.moves);
        *failure = failure.take().or(self.file.rewind().err());
        let mut words = BufReader::new(self.file.get_mut());
        let (mut number, mut line, mut bytes) = (0, 0, [0; 4]);
        std::iter::from_fn(move || {
            while number < moves && failure.is_none() {
                *failure = words.read_exact(&mut bytes).err();
                let word = u32::from_le_bytes(bytes);
                line += u64::from(word >> 5) & LONGEST_GAP;
                if word != SKIP && failure.is_none() {
                    number += 1;
                    return Some(Entry {
                        number,
                        from: *Peg::ALL.get(word as usize & 3)?,
                        to: *Peg::ALL.get(word as usize >> 2 & 3)?,
                        disk: Some(word >> 12).filter(|&disk| disk != NO_DISK),
                        line,
                        follows_break: word & 16 != 0,
                    });
                }
            }
            None
        })
    }

    /// Refuses the list if its moves could not all be read back.
    pub fn confirm(&mut self) -> Result<(), Unreadable> {
        self.failure.take().map(trouble).map_or(Ok(()), Err)
    }
}

fn trouble(error: io::Error) -> Unreadable {
    let cause = "a list this long needs a temporary file, and that failed";
    Unreadable::whole(format!("{cause}: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_comes_back_as_it_went_in_after_any_gap() {
        let moves = [(1, None), (128, Some(7)), (100_000, Some(0))];
        let mut tape = Tape::new(None);
        for (line, disk) in moves {
            let (from, to) = (Peg::Source, Peg::Target);
            tape.push(Entry {
                number: tape.len() + 1,
                from,
                to,
                disk,
                line,
                follows_break: false,
            })
            .unwrap();
        }
        let found: Vec<_> = tape.entries().map(|it| (it.line, it.disk)).collect();
        tape.confirm().unwrap();
        assert_eq!(found, moves);
        assert_eq!(
            (tape.taken_from(Peg::Source), tape.largest_disk),
            (3, Some(7))
        );
    }
}
