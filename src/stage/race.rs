//! Where the two solvers are, and how one's step follows from the other's.

use strum::{IntoStaticStr, VariantArray};

use super::cursor::Cursor;
use super::timeline::Timeline;
use crate::{
    puzzle::{CallStack, Disks, Move, Position, Solver, Step, dave, earl},
    text::{BadInput, number, refuse},
};

/// The most disks that the screen shows.
pub const MAX_DISKS: usize = 1000;

/// Checks that the screen can show so many disks.
pub fn screen_disks(count: usize) -> Result<Disks, BadInput> {
    if !(1..=MAX_DISKS).contains(&count) {
        refuse!("the screen shows 1 to 1,000 disks");
    }
    Ok(Disks::capped(count))
}

/// A number of disks that the screen can show.
pub fn typed_disks(text: &str) -> Result<Disks, BadInput> {
    let count = number::SCREEN.count(text)?;
    screen_disks(count.index())
}

/// How the solvers are tied together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// They have made the same number of moves.
    #[default]
    Race,
    /// They have the same position.
    Match,
    /// Only the focused one moves.
    Free,
}

impl Mode {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Both solvers' steps. Neither is ever past the end of its route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Race {
    disks: Disks,
    mode: Mode,
    pub focus: Solver,
    /// The solver who is not in focus has been put away.
    is_solo: bool,
    dave: Step,
    earl: Step,
}

impl Race {
    pub const fn new(disks: Disks, mode: Mode, focus: Solver) -> Self {
        Self {
            disks,
            mode,
            focus,
            is_solo: false,
            dave: Step::ZERO,
            earl: Step::ZERO,
        }
    }

    /// One solver at a step of his route, with the other put away.
    pub fn solo(disks: Disks, solver: Solver, step: Step) -> Self {
        let mut race = Self::new(disks, Mode::Free, solver);
        race.is_solo = true;
        race.seek(step);
        race
    }

    /// The same setup at the start of another puzzle.
    pub const fn with_disks(&self, disks: Disks) -> Self {
        let mut race = Self::new(disks, self.mode, self.focus);
        race.is_solo = self.is_solo;
        race
    }

    pub const fn is_solo(&self) -> bool {
        self.is_solo
    }

    pub fn set_solo(&mut self, is_solo: bool) {
        self.is_solo = is_solo;
        if is_solo {
            self.focus_on_procedure();
        }
    }

    pub const fn mode(&self) -> Mode {
        self.mode
    }

    /// The step at which Earl has Dave's position.
    pub fn equivalent(&self) -> Step {
        earl::step_of(&self.position(Solver::Dave))
    }

    /// Changes to the next mode. Dave keeps his step as he takes the lead, and the focused solver
    /// keeps his as a race begins.
    pub fn cycle_mode(&mut self) {
        self.mode = Mode::VARIANTS[(self.mode as usize + 1) % Mode::VARIANTS.len()];
        self.lead_to(self.step(self.leap_lane()).clone());
    }
}

impl Timeline for Race {
    type Lane = Solver;

    fn disks(&self) -> Disks {
        self.disks
    }

    fn cursor(&self) -> Option<Cursor> {
        let step = self.step(self.focus);
        Some(CallStack::at_step(self.focus, self.disks, step).into())
    }

    /// In match mode Earl stops only where Dave has been, so he is set free.
    fn focus_on_procedure(&mut self) {
        if (self.mode, self.focus) == (Mode::Match, Solver::Earl) {
            self.mode = Mode::Free;
        }
    }

    fn focus(&self) -> Solver {
        self.focus
    }

    /// In a race that is Earl, who goes on longer.
    fn leader(&self) -> Solver {
        match self.mode {
            _ if self.is_solo => self.focus,
            Mode::Race => Solver::Earl,
            Mode::Match => Solver::Dave,
            Mode::Free => self.focus,
        }
    }

    fn leap_lane(&self) -> Solver {
        if self.mode == Mode::Match {
            Solver::Dave
        } else {
            self.focus
        }
    }

    fn step(&self, solver: Solver) -> &Step {
        match solver {
            Solver::Dave => &self.dave,
            Solver::Earl => &self.earl,
        }
    }

    fn total(&self, solver: Solver) -> Step {
        solver.total(self.disks)
    }

    fn position_at(&self, solver: Solver, step: &Step) -> Position {
        solver.position_at(self.disks, step)
    }

    fn last_move(&self, solver: Solver, step: &Step) -> Option<Move> {
        solver.last_move(self.disks, step)
    }

    fn lead_to(&mut self, step: Step) {
        let step = step.min(self.total(self.leader()));
        match (self.mode, self.focus) {
            (Mode::Race, _) => {
                self.dave = self.total(Solver::Dave).min(step.clone());
                self.earl = step;
            }
            (Mode::Match, _) => {
                self.dave = step;
                self.earl = self.equivalent();
            }
            (Mode::Free, Solver::Dave) => self.dave = step,
            (Mode::Free, Solver::Earl) => self.earl = step,
        }
    }

    /// In match mode Earl can only be where Dave has been, so he stops at the last such step.
    fn seek(&mut self, step: Step) {
        let step = step.min(self.total(self.focus));
        self.lead_to(match (self.mode, self.focus) {
            (Mode::Match, Solver::Earl) => {
                dave::last_step_before(&self.position_at(Solver::Earl, &step))
            }
            _ => step,
        });
    }
}
