//! Plays a list's moves on a board.

use super::{
    read::{Entry, Listing, TALL_TOWER, Tape, Unreadable, endless::is_moved_whole, trial_board},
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

#[derive(Clone, Copy, Debug)]
pub struct Fault {
    /// The faulty move's number, counted from 1.
    pub number: u64,
    pub line: u64,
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
    if let (Some(named), Some(&top)) = (disk, board.stack(from).last())
        && named != top.number()
    {
        return Err(Breach::WrongDisk {
            from,
            to,
            named,
            top,
        });
    }
    let judged = board.judge(from, to);
    let made = judged.map_err(|foul| Breach::Rule { from, to, foul })?;
    board.apply(made);
    Ok(made)
}

/// Plays until the first fault. One that comes just after a break, with the tower moved, may be the
/// start of a second run, and then the list is refused.
pub fn replay(listing: &mut Listing, start: &Position, rules: Rules) -> Result<Replay, Unreadable> {
    let mut board = Board::new(start, rules);
    let (source, length) = (start.tower_peg(), listing.tape.len());
    let (mut breaks, mut restart) = (0u64, None);
    let fault = listing.tape.find_map(|entry| {
        let is_break = entry.follows_break && entry.number > 1;
        breaks += u64::from(is_break);
        if is_break && source == Some(entry.from) && is_moved_whole(&board, entry.from) {
            // A trace has breaks all through it, so a first one this late is surely a second run.
            let has_moved = entry.disk.is_none_or(|disk| disk <= entry.number.ilog2());
            let is_sure = breaks == 1 && (8..length - 1).contains(&entry.number) && has_moved;
            if is_sure || entry.disk.is_none_or(|disk| disk == 1) {
                restart = Some((entry, is_sure));
            }
        }
        Some((entry.number, entry.line, play(&mut board, entry).err()?))
    })?;
    if let Some(((number, ..), (restart, is_sure))) = fault.zip(restart)
        && number < restart.number + RESTART_MOVES
        && (is_sure || is_a_run(&mut listing.tape, restart)?)
    {
        return Err(Unreadable::several_runs(restart.line));
    }
    let leap = listing.leap.map(|line| (length + 1, line, Breach::Leap));
    let fault = fault.or(leap).map(|(number, line, breach)| Fault {
        number,
        line,
        breach,
    });
    Ok(Replay {
        moves: fault.map_or(length, |fault| fault.number - 1),
        position: board.position(),
        fault,
    })
}

/// Whether the moves from `first` to a break or the end move a whole tower on a fresh board. That
/// takes two disks, or else any move between two lines of a trace would be a run.
fn is_a_run(tape: &mut Tape, first: Entry) -> Result<bool, Unreadable> {
    let (source, mut board) = (first.from, trial_board(None, first.from));
    let is_done =
        |it: &Board| it.stack(source).len() + 2 <= TALL_TOWER && is_moved_whole(it, source);
    let found = tape.find_map(|entry| {
        if entry.number < first.number {
            return None;
        } else if entry.follows_break && entry.from == source && is_done(&board) {
            return Some(true);
        }
        play(&mut board, entry).is_err().then_some(false)
    })?;
    Ok(found.unwrap_or(first.number == tape.len() || is_done(&board)))
}

/// Follows legal moves, and tells which of them bring the goal no nearer.
pub struct Navigator<'a> {
    task: &'a Task,
    board: Board,
    route: Route,
}

impl<'a> Navigator<'a> {
    pub fn new(position: &Position, task: &'a Task) -> Self {
        let (board, route) = (Board::new(position, task.rules), task.route_from(position));
        Self { task, board, route }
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
        let other = self.task.route_from(&self.board.position());
        let is_wasted = other.length() > self.route.length() || self.route.length().is_zero();
        self.route = other;
        is_wasted
    }
}

/// The first move of a legal list that brings the goal no nearer.
pub fn first_wasted(tape: &mut Tape, task: &Task) -> Result<Option<Entry>, Unreadable> {
    let mut navigator = Navigator::new(&task.start, task);
    tape.find_map(|entry| navigator.is_wasted(entry.from, entry.to).then_some(entry))
}

/// Whether a legal list that solves the task is Earl's: no move jumps the spare, and there are as
/// few as that allows.
pub fn is_earls_route(tape: &mut Tape, task: &Task) -> Result<bool, Unreadable> {
    let spare = match (task.start.tower_peg(), task.goal.tower_peg()) {
        (Some(source), Some(target)) if source != target => source.third(target),
        _ => return Ok(false),
    };
    let jump = |entry: Entry| (entry.from != spare && entry.to != spare).then_some(());
    let is_as_long = Solver::Earl.total(task.start.disks()) == tape.len().into();
    Ok(is_as_long && tape.find_map(jump)?.is_none())
}
