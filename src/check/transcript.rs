//! A graded list kept in memory, so that a screen can show any of its moves at once.

use std::{io::Read, ops::Range};

use super::{
    fault::{FaultyMove, play},
    judge::judge,
    read::{self, Account, Unreadable, lines},
    replay::Navigator,
    task::{Stated, Task},
    verdict::Slip,
};
use crate::{
    puzzle::{Board, Move, Position},
    text::{decode, safe::printable},
};

const MAX_BYTES: usize = 256 << 20;
const MAX_MOVES: u64 = 1 << 22;
/// The moves between two stored positions, unless there are more disks than this.
const CHECKPOINT_GAP: usize = 1024;
/// A line is cut to this many characters, since a whole list may stand on one.
const LONGEST_LINE: usize = 200;

/// Moves are counted from 1, and position 0 is the start.
#[derive(Debug)]
pub struct Transcript {
    pub task: Task,
    /// `optimal`, `solved`, `unfinished` or `illegal`.
    pub verdict: &'static str,
    pub summary: String,
    /// The mistake that would explain the list.
    pub slip: Option<Slip>,
    /// The move after the last legal one, if the list is illegal.
    pub fault: Option<FaultyMove>,
    moves: Vec<Move>,
    checkpoints: Vec<Position>,
    checkpoint_gap: usize,
    /// For each move, the faulty one included: its line's number, and where that line is in `text`.
    lines: Vec<(u64, Range<u32>)>,
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceLine<'a> {
    pub number: u64,
    /// Safe to print.
    pub text: &'a str,
}

/// Grades a list and keeps it, move by move, for the screen.
pub fn transcript(source: impl Read, stated: &Stated) -> Result<Transcript, Unreadable> {
    let mut text = Vec::new();
    let mut source = decode::reader(source)?.take(MAX_BYTES as u64 + 1);
    if source.read_to_end(&mut text)? > MAX_BYTES {
        return Err(too_long("256 MiB"));
    }
    let mut listing = read::read(&text[..], &stated.given, &mut Account::default())?;
    let grade = judge(&mut listing, stated)?;
    if grade.moves > MAX_MOVES {
        return Err(too_long("4,194,304 moves"));
    }
    let start = &grade.task.start;
    let checkpoint_gap = CHECKPOINT_GAP.max(start.disks().count());
    let mut board = Board::new(start, grade.task.rules);
    let mut checkpoints = vec![start.clone()];
    let mut moves = Vec::new();
    let mut lines = Vec::new();
    for entry in listing.tape.entries() {
        let Ok(made) = play(&mut board, entry) else {
            break;
        };
        moves.push(made);
        lines.push((entry.line, 0..0));
        if moves.len() % checkpoint_gap == 0 {
            checkpoints.push(board.position());
        }
    }
    listing.tape.confirm()?;
    lines.extend(grade.fault().map(|fault| (fault.line, 0..0)));
    let mut transcript = Transcript {
        verdict: grade.verdict.name(),
        summary: grade.summary(),
        fault: grade.fault().cloned(),
        slip: grade.slip(),
        task: grade.task,
        moves,
        checkpoints,
        checkpoint_gap,
        lines,
        text: String::new(),
    };
    transcript.keep_lines(&text)?;
    Ok(transcript)
}

fn too_long(limit: &str) -> Unreadable {
    Unreadable::whole(format!("it is too long to replay: the limit is {limit}"))
}

impl Transcript {
    fn keep_lines(&mut self, text: &[u8]) -> Result<(), Unreadable> {
        let mut wanted = self.lines.iter_mut().peekable();
        lines::each(text, |number, line| {
            let start = self.text.len() as u32;
            if wanted.peek().is_some_and(|next| next.0 == number) {
                let line = printable(line.trim());
                self.text.extend(line.chars().take(LONGEST_LINE));
            }
            while let Some((_, range)) = wanted.next_if(|next| next.0 == number) {
                *range = start..self.text.len() as u32;
            }
            Ok(wanted.peek().is_some())
        })
    }

    pub fn legal_moves(&self) -> usize {
        self.moves.len()
    }

    /// The position after `k` moves, or after the last legal one if there are fewer.
    pub fn position(&self, k: usize) -> Position {
        let k = k.min(self.moves.len());
        let checkpoint = k / self.checkpoint_gap;
        let mut position = self.checkpoints[checkpoint].clone();
        for &made in &self.moves[checkpoint * self.checkpoint_gap..k] {
            position.apply(made);
        }
        position
    }

    /// Legal move `k`.
    pub fn nth_move(&self, k: usize) -> Option<Move> {
        self.moves.get(k.checked_sub(1)?).copied()
    }

    /// The line of move `k`, which may be the faulty move.
    pub fn line(&self, k: usize) -> Option<SourceLine<'_>> {
        let (number, Range { start, end }) = *self.lines.get(k.checked_sub(1)?)?;
        let text = &self.text[start as usize..end as usize];
        Some(SourceLine { number, text })
    }

    /// The first legal move after move `k` that brings the goal no nearer.
    pub fn next_departure(&self, k: usize) -> Option<usize> {
        let mut navigator = Navigator::new(&self.position(k), &self.task);
        let mut later = self.moves.get(k..)?.iter();
        let passed = later.position(|made| navigator.is_wasted(made.from, made.to))?;
        Some(k + passed + 1)
    }
}
