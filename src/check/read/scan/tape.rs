//! A list's moves at four bytes each, so that they can be replayed several times in constant memory.

use std::io::{self, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::endless::{TALL_TOWER, Watch};
use crate::{
    check::read::unreadable::Unreadable,
    puzzle::{Peg, Position},
};

const MAX_MOVES: u64 = 1 << 32;
const IN_MEMORY: usize = 4 << 20;
const CHUNK: usize = 64 << 10;

/// From the lowest bit: two pegs of 2 bits, a break, the lines since the last move, the disk.
const LONGEST_GAP: u64 = (1 << 7) - 1;
const NO_DISK: u32 = (1 << 20) - 1;
/// In place of a peg, it marks a word that only skips lines.
const NO_PEG: u32 = 3;

/// A move as the list has it.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub from: Peg,
    pub to: Peg,
    /// The disk that it names, counted from 1. That disk may not exist.
    pub disk: Option<u32>,
    pub line: u64,
    /// More lines than usual come before it.
    pub follows_break: bool,
}

pub struct Tape {
    file: SpooledTempFile,
    unwritten: Vec<u8>,
    moves: u64,
    pub last_line: u64,
    pub watch: Watch,
    pub first: Option<Entry>,
    /// Of the numbers that a real disk could have. A larger one is garbage, and sets no task.
    pub largest_disk: Option<u32>,
    /// For each peg, the disks gained so far, and the lowest that this has been.
    gained: [(i64, i64); 3],
}

impl Tape {
    /// `start` is the position that the list starts from, if that is no tower.
    pub fn new(start: Option<&Position>) -> Self {
        let file = SpooledTempFile::new(IN_MEMORY);
        Self {
            file,
            unwritten: Vec::new(),
            moves: 0,
            last_line: 0,
            watch: Watch::new(start),
            first: None,
            largest_disk: None,
            gained: [(0, 0); 3],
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
            return Err(Unreadable::at(
                entry.line,
                "the list is too long: the limit is 2^32 moves",
            ));
        }
        let mut gap = entry.line - self.last_line;
        while gap > LONGEST_GAP {
            self.put(NO_PEG | (LONGEST_GAP as u32) << 5)?;
            gap -= LONGEST_GAP;
        }
        let disk = entry.disk.map_or(NO_DISK, |disk| disk.min(NO_DISK - 1));
        self.put(
            entry.from as u32
                | (entry.to as u32) << 2
                | u32::from(entry.follows_break) << 4
                | (gap as u32) << 5
                | disk << 12,
        )?;

        self.watch.see(entry.from, entry.to);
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

    fn put(&mut self, word: u32) -> Result<(), Unreadable> {
        self.unwritten.extend_from_slice(&word.to_le_bytes());
        if self.unwritten.len() >= CHUNK {
            self.flush().map_err(trouble)
        } else {
            Ok(())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.write_all(&self.unwritten)?;
        self.unwritten.clear();
        Ok(())
    }

    /// Shows `visit` each move until it gives an answer. No more can be pushed after this.
    pub fn find_map<T>(
        &mut self,
        mut visit: impl FnMut(Entry) -> Option<T>,
    ) -> Result<Option<T>, Unreadable> {
        self.flush()
            .and_then(|()| self.file.rewind())
            .map_err(trouble)?;
        let (mut chunk, mut line) = (Vec::with_capacity(CHUNK), 0);
        while (&mut self.file)
            .take(CHUNK as u64)
            .read_to_end(&mut chunk)
            .map_err(trouble)?
            > 0
        {
            for word in chunk.as_chunks().0.iter().copied().map(u32::from_le_bytes) {
                line += u64::from(word >> 5) & LONGEST_GAP;
                let [from, to] = [word, word >> 2].map(|bits| Peg::ALL.get(bits as usize & 3));
                let (Some(&from), Some(&to)) = (from, to) else {
                    continue;
                };
                let disk = Some(word >> 12).filter(|&disk| disk != NO_DISK);
                if let found @ Some(_) = visit(Entry {
                    from,
                    to,
                    disk,
                    line,
                    follows_break: word & 16 != 0,
                }) {
                    return Ok(found);
                }
            }
            chunk.clear();
        }
        Ok(None)
    }
}

fn trouble(error: io::Error) -> Unreadable {
    Unreadable::whole(format!(
        "a list this long needs a temporary file, and that failed: {error}"
    ))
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
                from,
                to,
                disk,
                line,
                follows_break: false,
            })
            .unwrap();
        }
        let mut found = Vec::new();
        let keep = |entry: Entry| {
            found.push((entry.line, entry.disk));
            None::<()>
        };
        tape.find_map(keep).unwrap();
        assert_eq!(found, moves);
        assert_eq!(
            (tape.taken_from(Peg::Source), tape.largest_disk),
            (3, Some(7))
        );
    }
}
