//! What is on the board, and what each action does to it. [`Stage`] is one of the kinds below.
//!
//! | File | Its job |
//! |---|---|
//! | `race`, `timeline` | where the solvers are on their routes |
//! | `attempt`, `advice` | a student's own try at the puzzle, and the best move in it |
//! | `review` | a program's moves beside a shortest route |
//! | `traced` | a recorded program |
//! | `cursor`, `frames/` | a moment between two moves; the calls that are open then, and their narration |
//! | `playback`, `speed` | stepping and playing along a timeline |
//! | `staging` | puts a question on the board, and plays its answer |
//! | `action` | what a user can ask for |
//! | `pose`, `view`, `part`, `labels` | plain values for the drawing |

pub mod action;
pub mod advice;
pub mod attempt;
pub mod cursor;
pub mod frames;
pub mod labels;
pub mod part;
pub mod playback;
pub mod pose;
pub mod race;
pub mod review;
pub mod speed;
pub mod staging;
pub mod timeline;
pub mod traced;
pub mod view;

use std::time::Duration;

use crate::{
    puzzle::{CallStack, Disks, Move, Peg, Position, Rules, Solver, Step},
    stage::{
        action::{Outcome, PlayAction},
        attempt::Attempt,
        cursor::Cursor,
        frames::{Frames, solver::SolverFrames, traced::TracedFrames},
        labels::PegLabels,
        playback::{Pace, Playback},
        race::{Mode, Race},
        review::{Review, Side},
        speed::Speed,
        timeline::Timeline,
        traced::Traced,
    },
    text::pegs::PegNames,
    trace::Moment,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The solvers.
    Watch(Playback<Race>),
    /// The user's own pegs. `back` waits behind them, and is never another attempt.
    Solve { attempt: Attempt, back: Box<Stage> },
    /// A program's list of moves.
    Review(Playback<Review>),
    /// A recorded program.
    Trace(Playback<Traced>),
}

impl Stage {
    /// The solvers, paused.
    pub const fn watching(race: Race, speed: Speed) -> Self {
        Self::Watch(Playback::new(race, speed))
    }

    /// A recorded program, paused at its fault or else at its start.
    pub fn tracing(traced: Traced, speed: Speed) -> Self {
        let mut playback = Playback::new(traced, speed);
        playback.act(PlayAction::Fault);
        Self::Trace(playback)
    }

    /// The solvers, if they are on the board.
    pub const fn race(&self) -> Option<&Race> {
        match self {
            Self::Watch(playback) => Some(playback.timeline()),
            _ => None,
        }
    }

    pub const fn attempt(&self) -> Option<&Attempt> {
        match self {
            Self::Solve { attempt, .. } => Some(attempt),
            _ => None,
        }
    }

    pub const fn attempt_mut(&mut self) -> Option<&mut Attempt> {
        match self {
            Self::Solve { attempt, .. } => Some(attempt),
            _ => None,
        }
    }

    pub const fn traced(&self) -> Option<&Traced> {
        match self {
            Self::Trace(playback) => Some(playback.timeline()),
            _ => None,
        }
    }

    /// The recorded program that is on the board, and how far it has got.
    pub fn traced_moment(&self) -> Option<(&Traced, Moment)> {
        match (self.traced()?, self.cursor()?) {
            (traced, Cursor::Trace(_, moment)) => Some((traced, moment)),
            (_, Cursor::Solver(_)) => None,
        }
    }

    pub fn pace(&self) -> &Pace {
        match self {
            Self::Watch(playback) => &playback.pace,
            Self::Review(playback) => &playback.pace,
            Self::Trace(playback) => &playback.pace,
            Self::Solve { back, .. } => back.pace(),
        }
    }

    pub fn disks(&self) -> Disks {
        match self {
            Self::Watch(playback) => playback.timeline().disks(),
            Self::Review(playback) => playback.timeline().disks(),
            Self::Trace(playback) => playback.timeline().disks(),
            Self::Solve { attempt, .. } => attempt.start.disks(),
        }
    }

    /// The rules that hold on the board in focus.
    pub fn rules(&self) -> Rules {
        match self {
            Self::Watch(playback) => playback.timeline().focus.rules(),
            Self::Review(playback) => playback.timeline().rules(),
            Self::Trace(playback) => playback.timeline().rules(),
            Self::Solve { attempt, .. } => attempt.rules,
        }
    }

    /// The solver whom the views explain. Clockwise rules have none of their own, and get Dave.
    pub fn solver(&self) -> Solver {
        Solver::under(self.rules())
    }

    /// Whether the other solver has been put away.
    pub fn is_solo(&self) -> bool {
        match self {
            Self::Watch(playback) => playback.timeline().is_solo(),
            Self::Review(playback) => playback.timeline().solo,
            Self::Trace(_) => true,
            Self::Solve { back, .. } => back.is_solo(),
        }
    }

    /// The position that the views explain: the user's own, or else the focused one.
    pub fn shown_position(&self) -> Position {
        match self {
            Self::Watch(playback) => playback.timeline().position(playback.timeline().focus),
            Self::Review(playback) => playback.timeline().position(playback.timeline().focus),
            Self::Trace(playback) => playback.timeline().position(()),
            Self::Solve { attempt, .. } => attempt.position.clone(),
        }
    }

    /// The move that led to [`Self::shown_position`].
    pub fn shown_move(&self) -> Option<Move> {
        match self {
            Self::Watch(playback) => playback.timeline().focused_move(),
            Self::Review(playback) => playback.timeline().focused_move(),
            Self::Trace(playback) => playback.timeline().focused_move(),
            Self::Solve { attempt, .. } => attempt.history.back().map(|turn| turn.made),
        }
    }

    /// The pegs that the whole tower starts and ends on, where it does.
    pub fn ends(&self) -> (Option<Peg>, Option<Peg>) {
        match self {
            Self::Watch(_) => (Some(Peg::Source), Some(Peg::Target)),
            Self::Trace(playback) => {
                let tower = playback.timeline().tower();
                (Some(tower.from), Some(tower.to))
            }
            Self::Solve { attempt, .. } => (attempt.start.tower_peg(), Some(Peg::Target)),
            Self::Review(playback) => {
                let submission = &playback.timeline().submission;
                (submission.start.tower_peg(), submission.goal.tower_peg())
            }
        }
    }

    pub fn goal(&self) -> Position {
        match self {
            Self::Review(playback) => playback.timeline().submission.goal.clone(),
            _ => Position::tower(self.disks(), Peg::Target),
        }
    }

    /// The solver's calls at the shown position; none if his procedure never gets there.
    #[cfg(test)]
    pub fn calls(&self) -> Option<CallStack> {
        match self.cursor()? {
            Cursor::Solver(stack) => Some(stack),
            Cursor::Trace(..) => None,
        }
    }

    /// The open calls, whoever makes them. `shows_arguments` is false while a question asks for a call's.
    pub fn frames<'a>(
        &'a self,
        names: &'a PegNames,
        shows_arguments: bool,
    ) -> Option<Box<dyn Frames + 'a>> {
        let pegs = PegLabels::new(names);
        Some(match self.cursor()? {
            Cursor::Solver(stack) => Box::new(SolverFrames {
                stack,
                pegs,
                shows_arguments,
            }),
            Cursor::Trace(_, now) => Box::new(TracedFrames::new(self.traced()?, now, pegs)),
        })
    }

    pub fn cursor(&self) -> Option<Cursor> {
        match self {
            Self::Watch(playback) => playback.cursor(),
            Self::Review(playback) => playback.cursor(),
            Self::Trace(playback) => playback.cursor(),
            Self::Solve { attempt, .. } => {
                let solver = Solver::whose(attempt.rules)?;
                let step = solver.step_of(&attempt.position)?;
                Some(CallStack::at_step(solver, self.disks(), &step).into())
            }
        }
    }

    /// The step of the focused route, and its length.
    pub fn progress(&self) -> Option<(&Step, Step)> {
        match self {
            Self::Watch(playback) => Some(playback.timeline().progress()),
            Self::Review(playback) => Some(playback.timeline().progress()),
            Self::Trace(playback) => Some(playback.timeline().progress()),
            Self::Solve { .. } => None,
        }
    }

    /// When the picture next changes by itself: never while paused.
    pub fn next_change(&self) -> Option<Duration> {
        match self {
            Self::Watch(playback) => playback.next_change(),
            Self::Review(playback) => playback.next_change(),
            Self::Trace(playback) => playback.next_change(),
            Self::Solve { attempt, .. } => attempt.next_move,
        }
    }

    pub fn elapse(&mut self, elapsed: Duration) {
        match self {
            Self::Watch(playback) => playback.elapse(elapsed),
            Self::Review(playback) => playback.elapse(elapsed),
            Self::Trace(playback) => playback.elapse(elapsed),
            Self::Solve { attempt, .. } => attempt.elapse(elapsed),
        }
    }

    pub fn play(&mut self, action: PlayAction) -> Outcome {
        match self {
            Self::Watch(playback) => playback.act(action),
            Self::Review(playback) => playback.act(action),
            Self::Trace(playback) => playback.act(action),
            Self::Solve { .. } => Outcome::Unchanged,
        }
    }

    pub fn pause(&mut self) {
        match self {
            Self::Watch(playback) => playback.pause(),
            Self::Review(playback) => playback.pause(),
            Self::Trace(playback) => playback.pause(),
            Self::Solve { attempt, .. } => attempt.next_move = None,
        }
    }

    /// Pauses at a step of the focused route.
    pub fn go_to(&mut self, step: Step) {
        match self {
            Self::Watch(playback) => playback.go_to(step),
            Self::Review(playback) => playback.go_to(step),
            Self::Trace(playback) => playback.go_to(step),
            Self::Solve { .. } => {}
        }
    }

    pub fn go_to_moment(&mut self, moment: impl Into<Cursor>) {
        let moment = moment.into();
        match self {
            Self::Watch(playback) => playback.go_to_moment(moment),
            Self::Review(playback) => playback.go_to_moment(moment),
            Self::Trace(playback) => playback.go_to_moment(moment),
            Self::Solve { .. } => {}
        }
    }

    /// Puts an attempt on the board, in front of the solvers or the replay.
    pub fn begin(&mut self, attempt: Attempt) {
        self.end_attempt();
        self.pause();
        let back = Box::new(self.clone());
        *self = Self::Solve { attempt, back };
    }

    /// Practises under the rules in focus: from the full tower, or in a replay from the
    /// position shown, which lets a student finish what their program could not.
    pub fn practise(&mut self) {
        let start = self.shown_position();
        self.begin(match self {
            Self::Review(_) if start.tower_peg() != Some(Peg::Target) => {
                Attempt::new(start, self.rules())
            }
            _ => Attempt::usual(self.disks(), self.rules()),
        });
    }

    /// Takes the user's own pegs or procedure off the board.
    pub fn end_attempt(&mut self) {
        match self {
            Self::Solve { back, .. } => *self = (**back).clone(),
            Self::Trace(_) => *self = self.solvers_for(&Attempt::usual(self.disks(), self.rules())),
            Self::Watch(_) | Self::Review(_) => {}
        }
    }

    /// Shows the written procedure's calls, one after another, as far as a moment.
    pub fn walk_to(&mut self, moment: impl Into<Cursor>) {
        if let Self::Trace(playback) = self {
            playback.walk_to(moment.into());
        }
    }

    /// Starts again from the full tower, at a speed that the new route can show.
    pub fn set_disks(&mut self, disks: Disks) {
        match self {
            Self::Watch(playback) => {
                let race = playback.timeline().with_disks(disks);
                let speed = Speed::top(&race.total(Solver::Earl)).min(playback.pace.speed.clone());
                *self = Self::watching(race, speed);
            }
            Self::Solve { attempt, back } => {
                *attempt = Attempt::usual(disks, attempt.rules);
                back.set_disks(disks);
            }
            Self::Review(_) | Self::Trace(_) => {}
        }
    }

    /// The solvers at the start of the same puzzle as `attempt`, set up as the user has them now.
    pub fn solvers_for(&self, attempt: &Attempt) -> Self {
        let solver = Solver::under(attempt.rules);
        let mut race = match self {
            Self::Watch(playback) => playback.timeline().with_disks(attempt.start.disks()),
            Self::Solve { back, .. } => return back.solvers_for(attempt),
            Self::Review(_) | Self::Trace(_) => {
                Race::new(attempt.start.disks(), Mode::default(), solver)
            }
        };
        race.focus = solver;
        Self::watching(race, self.pace().speed.clone())
    }

    /// Changes the solvers, even while they wait behind an attempt.
    pub fn change_race(&mut self, change: impl FnOnce(&mut Race)) {
        match self {
            Self::Watch(playback) => change(playback.timeline_without_animation()),
            Self::Solve { back, .. } => back.change_race(change),
            Self::Review(_) | Self::Trace(_) => {}
        }
    }

    pub fn switch_focus(&mut self) {
        match self {
            Self::Review(playback) => {
                let review = playback.timeline_without_animation();
                review.focus = if review.focus == Side::Student {
                    Side::Solver
                } else {
                    Side::Student
                };
            }
            Self::Solve { attempt, .. } => {
                let solver = Solver::under(attempt.rules).other();
                *attempt = Attempt::new(attempt.start.clone(), solver.rules());
                self.change_race(|race| race.focus = solver);
            }
            Self::Watch(_) => self.change_race(|race| race.focus = race.focus.other()),
            Self::Trace(_) => {}
        }
    }

    pub fn toggle_solo(&mut self) {
        match self {
            Self::Watch(_) => self.change_race(|race| race.set_solo(!race.is_solo())),
            Self::Review(playback) => {
                let review = playback.timeline_without_animation();
                review.solo = !review.solo;
            }
            Self::Solve { back, .. } => back.toggle_solo(),
            Self::Trace(_) => {}
        }
    }
}
