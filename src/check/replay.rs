//! Plays a list's moves on a board.

use super::{
    read::{
        Listing, Unreadable,
        endless::{TALL_TOWER, is_moved_whole, tall_board},
        tape::{Entry, Tape},
    },
    task::Task,
};
use crate::puzzle::{Board, Disk, Foul, Move, Peg, Position, Route, Rules, Solver};

/// A second run gets no further than this on the board that the first one left.
const RESTART_MOVES: u64 = 3;

pub struct Replay {
    pub moves: u64,
    pub position: Position,
    pub fault: Option<Fault>,
}

/// A move's number and its line.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub number: u64,
    pub line: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Fault {
    pub place: Place,
    pub breach: Breach,
}

#[derive(Clone, Copy, Debug)]
pub enum Breach {
    Rule {
        from: Peg,
        to: Peg,
        foul: Foul,
    },
    /// The move names a disk that is not the top one of its peg.
    WrongDisk {
        from: Peg,
        to: Peg,
        named: u32,
        top: Disk,
    },
    /// A position that no one move leads to.
    Leap,
}

/// Makes a move, or says what is wrong with it.
pub fn play(board: &mut Board, Entry { from, to, disk, .. }: Entry) -> Result<Move, Breach> {
    if let Some((named, &top)) = disk
        .zip(board.stack(from).last())
        .filter(|(named, top)| *named != top.number())
    {
        return Err(Breach::WrongDisk {
            from,
            to,
            named,
            top,
        });
    }
    let made = board
        .judge(from, to)
        .map_err(|foul| Breach::Rule { from, to, foul })?;
    board.apply(made);
    Ok(made)
}

/// Plays until the first fault.
pub fn replay(listing: &mut Listing, start: &Position, rules: Rules) -> Result<Replay, Unreadable> {
    let (mut board, mut moves, mut restart) = (Board::new(start, rules), 0, None);
    let (source, length, mut breaks) = (start.tower_peg(), listing.tape.len(), 0u64);
    let fault = listing.tape.find_map(|entry| {
        let place = Place {
            number: moves + 1,
            line: entry.line,
        };
        if entry.follows_break && moves > 0 {
            breaks += 1;
            if source == Some(entry.from) && is_moved_whole(&board, entry.from) {
                // A trace has breaks all through it, so a first one this late is surely a second run.
                let is_moved = |disk| disk <= (moves + 1u64).ilog2();
                let is_sure = breaks == 1
                    && moves >= 7
                    && length > moves + 2
                    && entry.disk.is_none_or(is_moved);
                if is_sure || entry.disk.is_none_or(|disk| disk == 1) {
                    restart = Some((place, is_sure));
                }
            }
        }
        let breach = play(&mut board, entry).err();
        moves += u64::from(breach.is_none());
        Some(Fault {
            place,
            breach: breach?,
        })
    })?;
    if let Some((fault, (restart, is_sure))) = fault.zip(restart)
        && fault.place.number < restart.number + RESTART_MOVES
        && (is_sure || is_a_run(&mut listing.tape, restart)?)
    {
        return Err(Unreadable::several_runs(restart.line));
    }
    let leap = listing.leap.map(|line| Fault {
        place: Place {
            number: moves + 1,
            line,
        },
        breach: Breach::Leap,
    });
    Ok(Replay {
        moves,
        position: board.position(),
        fault: fault.or(leap),
    })
}

/// Whether the moves from `first` to a break or the end move a whole tower on a fresh board. That
/// takes two disks, or else any move between two lines of a trace would be a run.
fn is_a_run(tape: &mut Tape, first: Place) -> Result<bool, Unreadable> {
    let is_done = |board: &Board, source| {
        board.stack(source).len() + 2 <= TALL_TOWER && is_moved_whole(board, source)
    };
    let (mut fresh, mut number) = (None, 0);
    let found = tape.find_map(|entry| {
        number += 1;
        if number < first.number {
            return None;
        }
        let (board, source) = fresh.get_or_insert_with(|| (tall_board(entry.from), entry.from));
        if entry.follows_break && entry.from == *source && is_done(board, *source) {
            return Some(true);
        }
        play(board, entry).is_err().then_some(false)
    })?;
    let is_one_move = first.number == tape.len();
    Ok(
        found
            .unwrap_or(is_one_move || fresh.is_some_and(|(board, source)| is_done(&board, source))),
    )
}

/// Follows legal moves, and tells which of them bring the goal no nearer.
pub struct Navigator<'a> {
    task: &'a Task,
    board: Board,
    route: Route,
}

impl<'a> Navigator<'a> {
    pub fn new(position: &Position, task: &'a Task) -> Self {
        Self {
            task,
            board: Board::new(position, task.rules),
            route: Route::between(position, &task.goal, task.rules),
        }
    }

    /// Makes a legal move, and says whether it was wasted.
    pub fn is_wasted(&mut self, from: Peg, to: Peg) -> bool {
        let Ok(made) = self.board.judge(from, to) else {
            return true;
        };
        self.board.apply(made);
        if self.route.next() == Some(made) {
            return false;
        }
        // Some pairs of positions have two shortest routes, and this may be the other.
        let other = Route::between(&self.board.position(), &self.task.goal, self.task.rules);
        let is_wasted = other.length() > self.route.length() || self.route.length().is_zero();
        self.route = other;
        is_wasted
    }
}

/// The first move of a legal list that brings the goal no nearer.
pub fn first_wasted(tape: &mut Tape, task: &Task) -> Result<Option<Place>, Unreadable> {
    let mut navigator = Navigator::new(&task.start, task);
    let mut number = 0;
    tape.find_map(|entry| {
        number += 1;
        navigator.is_wasted(entry.from, entry.to).then_some(Place {
            number,
            line: entry.line,
        })
    })
}

/// Whether a legal list that solves the task is Earl's: no move jumps the spare, and there are as
/// few as that allows.
pub fn is_earls_route(tape: &mut Tape, task: &Task) -> Result<bool, Unreadable> {
    let Some((source, target)) = task
        .start
        .tower_peg()
        .zip(task.goal.tower_peg())
        .filter(|(a, b)| a != b)
    else {
        return Ok(false);
    };
    let spare = source.third(target);
    Ok(Solver::Earl.total(task.start.disks()) == tape.len().into()
        && tape
            .find_map(|entry| (entry.from != spare && entry.to != spare).then_some(()))?
            .is_none())
}
