//! The move at which a list fails, and why.

use super::read::Entry;
use crate::{
    puzzle::{Board, Disk, Foul, Move, Peg},
    text::pegs::PegNames,
};

pub(super) enum Breach {
    Rule(Foul),
    /// The move names a disk, and this other one is on top of its peg.
    WrongDisk(u32, Disk),
}

/// Makes a move, or says what is wrong with it.
pub(super) fn play(board: &mut Board, entry: Entry) -> Result<Move, Breach> {
    if let (Some(named), Some(&top)) = (entry.disk, board.stack(entry.from).last())
        && named != top.number()
    {
        return Err(Breach::WrongDisk(named, top));
    }
    let made = board.judge(entry.from, entry.to).map_err(Breach::Rule)?;
    board.apply(made);
    Ok(made)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaultyMove {
    pub line: u64,
    /// The disk that the move names, or else the top one of its peg. An empty peg has none.
    pub disk: Option<Disk>,
    /// From and to. A list of positions can leap, and then no one move is at fault.
    pub pegs: Option<(Peg, Peg)>,
    pub why: String,
}

impl FaultyMove {
    /// `board` is as the move found it.
    pub(super) fn new(entry: Entry, breach: Breach, board: &Board, names: &PegNames) -> Self {
        let position = board.position();
        let (from, to) = (&names[entry.from], &names[entry.to]);
        let mut disk = position.top(entry.from);
        let why = match breach {
            // These words name the move already.
            Breach::Rule(foul @ Foul::Anticlockwise { .. }) => names.explain(foul),
            Breach::Rule(foul) => format!("{from} to {to}: {}", names.explain(foul)),
            Breach::WrongDisk(named, top) => {
                let found = position.iter().find(|(disk, _)| disk.number() == named);
                disk = found.map(|(disk, _)| disk);
                let on_top = format!("the top of peg {from} is disk {top}");
                let whereabouts = match found.map(|(_, peg)| peg) {
                    Some(peg) if peg == entry.from => format!("disk {named} lies under disk {top}"),
                    Some(peg) => format!("disk {named} is on peg {}, and {on_top}", &names[peg]),
                    None => format!("there is no such disk, and {on_top}"),
                };
                format!("{from} to {to}: {whereabouts}: only the top disk of a peg can move")
            }
        };
        Self {
            line: entry.line,
            disk,
            pegs: Some((entry.from, entry.to)),
            why,
        }
    }

    /// A position that no one move leads to, such as `[] [2] [1]` after `[2, 1] [] []`.
    pub fn leap(line: u64) -> Self {
        Self {
            line,
            disk: None,
            pegs: None,
            why: "no single move leads to this position: only one top disk moves at a time".into(),
        }
    }
}
