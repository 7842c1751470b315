//! A recorded program on the board.
//!
//! Its *steps* are what the arrow keys and playing count. A program that moves disks has a step for
//! each move and one for its end, as a solver has. In any other, every event is a step.

use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::{cursor::Cursor, frames::traced::words::call_words, pose::Pose, timeline::Timeline};
use crate::{
    puzzle::{Disk, Disks, Move, Peg, Position, Rules, Step, Tower},
    text::numeral::{counted, grouped},
    trace::{Blame, Event, Moment, Moves, Recording, Trace},
};

/// The tower that the solvers get if they take the board over from a program that has none.
const STAND_IN: Tower = Tower {
    disks: 3,
    from: Peg::Source,
    to: Peg::Target,
};
/// The panes are fitted to the calls of so many events, which stand for the rest.
const MEASURED_EVENTS: usize = 500;
/// Deeper calls are folded sooner than given room.
const MEASURED_DEPTH: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Traced {
    pub recording: Arc<Recording>,
    /// What stands over the code: the file's name, or `Your code`. It is safe to print.
    pub title: String,
    /// The columns of the widest line that runs, of the widest call, and of the widest call with
    /// its branches. They hold for the whole run, so that the panes keep still.
    pub code_width: usize,
    pub call_width: usize,
    pub tree_width: usize,
    fault: Option<Fault>,
    step: Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Fault {
    shown_at: Moment,
    /// The start of the call, printed line or error that is marked in the tree.
    item: Moment,
}

impl Fault {
    fn of(trace: &Trace, blame: &Blame, has_board: bool) -> Self {
        let mut calls = trace.call_at(blame.moment).stack();
        let made = calls.find(|call| call.parent().is_some_and(|it| it.id() == blame.call));
        let item = match (made, trace.event(blame.moment)) {
            (Some(call), _) | (None, Event::Return(call, _)) => call.start(),
            (None, _) => blame.moment,
        };
        // The blame speaks in its own call's names, so that call is the running one when it is shown:
        // just before a wrong call is made, and on a board, just before a return that comes too soon.
        let is_before = match trace.event(blame.moment) {
            Event::Call(_) => made.is_some() && item == blame.moment,
            Event::Return(call, _) => has_board && call.id() == blame.call && call.depth() > 0,
            _ => false,
        };
        let shown_at = Moment(blame.moment.0 - usize::from(is_before));
        Self { shown_at, item }
    }
}

impl Traced {
    pub fn new(recording: Arc<Recording>, title: impl Into<String>) -> Self {
        let trace = &recording.trace;
        let (mut code_width, mut call_width, mut tree_width) = (0, 0, 0);
        for moment in (0..=trace.end().0.min(MEASURED_EVENTS)).map(Moment) {
            let call = trace.call_at(moment);
            for line in [trace.line(moment), call.function().line] {
                let code = line.and_then(|line| trace.source_line(line));
                code_width = code_width.max(code.unwrap_or_default().trim_end().width());
            }
            if moment == call.start() && call.parent().is_some() {
                let words = call_words(&recording, call, true).text;
                let branches = 2 * (call.depth() - 1).min(MEASURED_DEPTH);
                call_width = call_width.max(words.width());
                tree_width = tree_width.max(branches + words.width());
            }
        }
        let call_width = call_width.max(trace.error().map_or(0, |error| error.kind.width()));
        let fault = recording
            .blame
            .as_ref()
            .map(|it| Fault::of(trace, it, recording.moves.is_some()));
        Self {
            recording,
            title: title.into(),
            code_width,
            call_width,
            tree_width,
            fault,
            step: Step::ZERO,
        }
    }

    pub fn moves(&self) -> Option<&Moves> {
        self.recording.moves.as_ref()
    }

    /// Whether its steps are moves.
    pub fn has_moves(&self) -> bool {
        move_count(&self.recording) > 0
    }

    pub fn tower(&self) -> Tower {
        self.moves().map_or(STAND_IN, |moves| moves.tower)
    }

    pub fn rules(&self) -> Rules {
        self.moves().map_or(Rules::Any, |moves| moves.rules)
    }

    pub fn at(&self, moment: Moment) -> Cursor {
        Cursor::Trace(self.recording.clone(), moment)
    }

    /// What is wrong, if this is the moment that shows it.
    pub fn fault_at(&self, moment: Moment) -> Option<&Blame> {
        let blame = self.recording.blame.as_ref()?;
        (self.fault?.shown_at == moment).then_some(blame)
    }

    /// Whether what begins at `item` has been seen to go wrong by `now`.
    pub fn is_wrong(&self, item: Moment, now: Moment) -> bool {
        self.fault
            .is_some_and(|it| it.item == item && it.shown_at <= now)
    }

    /// The board, with the move that breaks a rule once the program has got to it.
    pub fn show_refusal(&self, pose: &mut Pose) {
        let refused = self.moves().and_then(|moves| moves.refused);
        let Some((moment, carry)) = refused else {
            return;
        };
        if self.step.index() >= step_at(&self.recording, moment) {
            let disk = match carry.disk {
                Some(number @ 1..) => Some(Disk::above(number as usize - 1)),
                Some(_) => None,
                None => pose.position.top(carry.from),
            };
            pose.refuse(disk, Some((carry.from, carry.to)));
        }
    }

    /// How far the run has got: `move 2 of 7`, or `step 12 of 31`.
    pub fn place(&self, step: &Step) -> String {
        match move_count(&self.recording) {
            0 => format!("step {} of {}", grouped(step), grouped(&self.total(()))),
            count => {
                let [made, count] = [step.index().min(count), count].map(|it| it as u64);
                format!(
                    "move {} of {}",
                    grouped(&made.into()),
                    grouped(&count.into())
                )
            }
        }
    }

    /// How the whole run went, in a sentence.
    pub fn outcome(&self) -> String {
        let Recording { trace, blame, .. } = &*self.recording;
        match (blame, self.moves()) {
            (
                Some(Blame {
                    line: Some(line), ..
                }),
                _,
            ) => {
                format!("It goes wrong on line {line}. Press d to see why.")
            }
            (Some(_), _) => "Something is amiss. Press d to see what.".into(),
            (None, Some(moves)) if moves.is_shortest() => {
                format!("It solves {} in the fewest moves.", self.disks())
            }
            (None, _) => match (trace.calls().size_hint().0, has_function(trace)) {
                (0, true) => "It calls none of its functions. Try --call.".into(),
                (0, false) => "It has no function.".into(),
                (calls, _) => format!("It makes {} in all.", counted(calls as u64, "call")),
            },
        }
    }

    fn moment(&self) -> Moment {
        let (step, count) = (self.step.index(), move_count(&self.recording));
        match self.moves() {
            Some(_) if count > 0 && step > count => self.recording.trace.end(),
            Some(moves) if count > 0 && step > 0 => {
                let legal = moves.get(step - 1).map(|(moment, _)| moment);
                let refused = moves.refused.map(|(moment, _)| moment);
                legal.or(refused).unwrap_or_default()
            }
            _ => Moment(step),
        }
    }
}

fn has_function(trace: &Trace) -> bool {
    trace
        .source()
        .iter()
        .any(|line| line.trim_start().starts_with("def "))
}

/// The moves by then. A move that breaks a rule counts, and is the last that does.
fn moves_by(recording: &Recording, moment: Moment) -> usize {
    recording.moves.as_ref().map_or(0, |moves| {
        let is_refused = moves.refused.is_some_and(|(at, _)| at <= moment);
        moves.made_by(moment) + usize::from(is_refused)
    })
}

fn move_count(recording: &Recording) -> usize {
    moves_by(recording, recording.trace.end())
}

/// The latest step that is not after a moment.
pub(super) fn step_at(recording: &Recording, moment: Moment) -> usize {
    match move_count(recording) {
        0 => moment.0,
        count if moment == recording.trace.end() => count + 1,
        _ => moves_by(recording, moment),
    }
}

/// It has one lane.
impl Timeline for Traced {
    type Lane = ();

    fn disks(&self) -> Disks {
        Disks::capped(self.tower().disks)
    }

    fn focus(&self) {}

    fn leader(&self) {}

    fn step(&self, (): ()) -> &Step {
        &self.step
    }

    fn total(&self, (): ()) -> Step {
        (step_at(&self.recording, self.recording.trace.end()) as u64).into()
    }

    fn position_at(&self, (): (), step: &Step) -> Position {
        match self.moves() {
            Some(moves) => moves.position(step.index()),
            None => Position::tower(self.disks(), STAND_IN.from),
        }
    }

    fn last_move(&self, (): (), step: &Step) -> Option<Move> {
        let (_, made) = self.moves()?.get(step.index().checked_sub(1)?)?;
        Some(made)
    }

    fn lead_to(&mut self, step: Step) {
        self.step = step.min(self.total(()));
    }

    fn cursor(&self) -> Option<Cursor> {
        Some(self.at(self.moment()))
    }

    fn fault(&self) -> Option<Cursor> {
        Some(self.at(self.fault?.shown_at))
    }
}
