//! What is on the board, and what each action does to it.

use super::{
    action::{Outcome, PlayAction, SetupAction, SolveAction},
    attempt::Attempt,
    playback::Playback,
    race::{MAX_DISKS, Race},
    timeline::Timeline,
};
use crate::{
    puzzle::{Disks, Position},
    text::{BadInput, refuse},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The solvers.
    Watch(Playback),
    /// The student's own pegs. `back` is where the solvers wait.
    Solve { attempt: Attempt, back: Playback },
}

impl Stage {
    /// The solvers, whether they are shown or waiting.
    pub const fn playback(&self) -> &Playback {
        match self {
            Self::Watch(playback) | Self::Solve { back: playback, .. } => playback,
        }
    }

    pub(super) const fn playback_mut(&mut self) -> &mut Playback {
        match self {
            Self::Watch(playback) | Self::Solve { back: playback, .. } => playback,
        }
    }

    pub const fn race(&self) -> &Race {
        self.playback().timeline()
    }

    pub const fn attempt(&self) -> Option<&Attempt> {
        match self {
            Self::Solve { attempt, .. } => Some(attempt),
            Self::Watch(_) => None,
        }
    }

    pub const fn attempt_mut(&mut self) -> Option<&mut Attempt> {
        match self {
            Self::Solve { attempt, .. } => Some(attempt),
            Self::Watch(_) => None,
        }
    }

    /// The position that the views explain: the student's, or else the focused solver's.
    pub fn shown_position(&self) -> Position {
        match self {
            Self::Solve { attempt, .. } => attempt.position.clone(),
            Self::Watch(_) => self.race().position(self.race().focus),
        }
    }

    /// Puts an attempt on the board, and the solvers aside.
    pub fn begin(&mut self, attempt: Attempt) {
        let mut back = self.playback().clone();
        back.pause();
        *self = Self::Solve { attempt, back };
    }

    /// Practises with the full tower, under the focused solver's rules.
    pub fn practise(&mut self) {
        self.begin(Attempt::usual(self.race().disks(), self.race().focus));
    }

    pub(super) fn watch(&mut self) {
        *self = Self::Watch(self.playback().clone());
    }

    pub(super) fn play(&mut self, action: PlayAction) -> Outcome {
        match self {
            Self::Watch(playback) => playback.act(action),
            Self::Solve { .. } => Outcome::Unchanged,
        }
    }

    pub(super) fn solve(&mut self, action: SolveAction) -> Outcome {
        self.attempt_mut()
            .map_or(Outcome::Unchanged, |attempt| attempt.act(action))
    }

    pub(super) fn set_up(
        &mut self,
        action: SetupAction,
        random: &mut fastrand::Rng,
    ) -> Result<(), BadInput> {
        let disks = self.race().disks().count();
        match action {
            SetupAction::MoreDisks if disks < MAX_DISKS => self.set_disks(Disks::capped(disks + 1)),
            SetupAction::FewerDisks if disks > 1 => self.set_disks(Disks::capped(disks - 1)),
            SetupAction::MoreDisks | SetupAction::FewerDisks => {
                refuse!("The screen shows 1 to 1,000 disks.")
            }
            SetupAction::SwitchFocus => {
                let race = self.playback_mut().timeline_without_animation();
                race.focus = race.focus.other();
                self.restart_attempt();
            }
            SetupAction::NextMode => self
                .playback_mut()
                .timeline_without_animation()
                .cycle_mode(),
            SetupAction::TogglePractice if self.attempt().is_some() => self.watch(),
            SetupAction::TogglePractice => self.practise(),
            SetupAction::Deal => {
                let race = self.race();
                self.begin(Attempt::dealt(race.disks(), race.focus, random));
            }
        }
        Ok(())
    }

    pub(super) fn set_disks(&mut self, disks: Disks) {
        self.playback_mut().set_disks(disks);
        self.restart_attempt();
    }

    fn restart_attempt(&mut self) {
        if self.attempt().is_some() {
            self.practise();
        }
    }
}
