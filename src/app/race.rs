//! Where the two solvers are, and how one's step follows from the other's.

use crate::puzzle::{Disks, Position, Solver, Step, dave, earl};

/// The most disks that the screen shows.
pub const MAX_DISKS: usize = 1000;

/// How the solvers are tied together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Race,
    Match,
    Free,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Race, Self::Match, Self::Free];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Race => "race",
            Self::Match => "match",
            Self::Free => "free",
        }
    }

    pub const fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

/// Both solvers' steps. Neither is ever past the end of its route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Race {
    disks: Disks,
    mode: Mode,
    pub focus: Solver,
    dave: Step,
    earl: Step,
}

impl Race {
    pub const fn new(disks: Disks, mode: Mode, focus: Solver) -> Self {
        Self {
            disks,
            mode,
            focus,
            dave: Step::ZERO,
            earl: Step::ZERO,
        }
    }

    pub const fn disks(&self) -> Disks {
        self.disks
    }

    pub const fn mode(&self) -> Mode {
        self.mode
    }

    pub const fn step(&self, solver: Solver) -> &Step {
        match solver {
            Solver::Dave => &self.dave,
            Solver::Earl => &self.earl,
        }
    }

    pub fn total(&self, solver: Solver) -> Step {
        solver.total(self.disks)
    }

    pub fn position(&self, solver: Solver) -> Position {
        solver.position_at(self.disks, self.step(solver))
    }

    /// The step at which Earl has Dave's position.
    pub fn equivalent(&self) -> Step {
        earl::step_of(&self.position(Solver::Dave))
    }

    /// Whose moves the arrow keys and playback count. In a race that is Earl, who goes on longer.
    pub const fn pacer(&self) -> Solver {
        match self.mode {
            Mode::Race => Solver::Earl,
            Mode::Match => Solver::Dave,
            Mode::Free => self.focus,
        }
    }

    /// Whether the pacer has run out of route in a direction.
    pub fn is_at_end(&self, backward: bool) -> bool {
        let step = self.step(self.pacer());
        if backward {
            step.is_zero()
        } else {
            *step == self.total(self.pacer())
        }
    }

    /// Puts the pacer at a step, or at the end of the route, and the other solver where the mode says.
    pub fn pace_to(&mut self, step: Step) {
        let step = step.min(self.total(self.pacer()));
        match (self.mode, self.focus) {
            (Mode::Race, _) => {
                (self.dave, self.earl) = (self.total(Solver::Dave).min(step.clone()), step)
            }
            (Mode::Match, _) => {
                self.dave = step;
                self.earl = self.equivalent();
            }
            (Mode::Free, Solver::Dave) => self.dave = step,
            (Mode::Free, Solver::Earl) => self.earl = step,
        }
    }

    pub fn advance(&mut self, moves: &Step, backward: bool) {
        let now = self.step(self.pacer());
        self.pace_to(if backward {
            now.minus(moves)
        } else {
            now.plus(moves)
        });
    }

    /// Goes to a step of the focused route. In match mode Earl can only be where Dave has been,
    /// so he stops at the last such step.
    pub fn seek(&mut self, step: Step) {
        let step = step.min(self.total(self.focus));
        self.pace_to(match (self.mode, self.focus) {
            (Mode::Match, Solver::Earl) => {
                dave::last_step_before(&Solver::Earl.position_at(self.disks, &step))
            }
            _ => step,
        });
    }

    /// Moves a tenth of a route: the focused one, or Dave's when he leads.
    pub fn leap(&mut self, backward: bool) {
        let solver = if self.mode == Mode::Match {
            Solver::Dave
        } else {
            self.focus
        };
        let (now, total) = (self.step(solver), self.total(solver));
        let tenth = total.plus(&9.into()).divided(10).0;
        let step = if backward {
            now.minus(&tenth)
        } else {
            now.plus(&tenth).min(total)
        };
        if step != *now {
            self.pace_to(step);
        }
    }

    /// Changes to the next mode. Dave keeps his step as he takes the lead, and the focused solver
    /// keeps his as a race begins.
    pub fn cycle_mode(&mut self) {
        self.mode = self.mode.next();
        let leader = if self.mode == Mode::Match {
            Solver::Dave
        } else {
            self.focus
        };
        self.pace_to(self.step(leader).clone());
    }
}
