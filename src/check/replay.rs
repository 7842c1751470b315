//! Plays a list's moves on a board.

use super::{
    fault::{FaultyMove, play},
    read::{Entry, Listing, TALL_TOWER, Tape, Unreadable, endless::is_moved_whole, trial_board},
    task::Task,
};
use crate::puzzle::{Board, Peg, Position, Route, Rules, Solver};

/// A second run gets no further than this on the board that the first one left.
const RESTART_MOVES: u64 = 3;

pub struct Replay {
    pub moves: u64,
    pub position: Position,
    pub fault: Option<FaultyMove>,
}

/// Plays until the first fault. One that comes just after a break, with the tower moved, may be the
/// start of a second run, and then the list is refused: `A C`, `Now with 2:`, `A B`, `A C`, `B C`.
pub fn replay(listing: &mut Listing, start: &Position, rules: Rules) -> Result<Replay, Unreadable> {
    let mut board = Board::new(start, rules);
    let (source, length) = (start.tower_peg(), listing.tape.len());
    let (mut breaks, mut restart) = (0u64, None);
    let mut moves = 0;
    let mut fault = None;
    for entry in listing.tape.entries() {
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
        if let Err(breach) = play(&mut board, entry) {
            fault = Some(FaultyMove::new(entry, breach, &board, &listing.names));
            break;
        }
        moves += 1;
    }
    if let Some((restart, is_sure)) = restart.filter(|_| fault.is_some())
        && moves + 1 < restart.number + RESTART_MOVES
        && (is_sure || is_a_run(&mut listing.tape, restart))
    {
        return Err(Unreadable::several_runs(restart.line));
    }
    Ok(Replay {
        moves,
        position: board.position(),
        fault: fault.or(listing.leap.map(FaultyMove::leap)),
    })
}

/// Whether the moves from `first` to a break or the end move a whole tower on a fresh board. That
/// takes two disks, or else any move between two lines of a trace would be a run.
fn is_a_run(tape: &mut Tape, first: Entry) -> bool {
    let (source, mut board) = (first.from, trial_board(None, first.from));
    let is_done =
        |it: &Board| it.stack(source).len() + 2 <= TALL_TOWER && is_moved_whole(it, source);
    for entry in tape.entries().skip_while(|it| it.number < first.number) {
        if entry.follows_break && entry.from == source && is_done(&board) {
            return true;
        } else if play(&mut board, entry).is_err() {
            return false;
        }
    }
    first.number == tape.len() || is_done(&board)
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

/// Whether a legal list that solves the task is Earl's: no move jumps the spare, and there are as
/// few as that allows.
pub fn is_earls_route(tape: &mut Tape, task: &Task) -> bool {
    let spare = match (task.start.tower_peg(), task.goal.tower_peg()) {
        (Some(source), Some(target)) if source != target => source.third(target),
        _ => return false,
    };
    let is_as_long = Solver::Earl.total(task.start.disks()) == tape.len().into();
    is_as_long && tape.entries().all(|it| it.from == spare || it.to == spare)
}
