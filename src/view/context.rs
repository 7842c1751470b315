//! What several panes need to know about the scene, worked out at most once for a frame.

use std::cell::OnceCell;

use ratatui::{style::Style, text::Span};

use super::{
    labels::PegLabels,
    theme::{PLAIN, Theme},
};
use crate::{
    app::scene::Scene,
    puzzle::{CallStack, Disk, Disks, Leg, Position, Solver, Tower},
    stage::{pose::Pose, race::Race, timeline::Timeline},
};

pub struct Context<'a> {
    pub scene: &'a Scene,
    pub theme: Theme,
    pub pegs: PegLabels<'a>,
    solvers: [OnceCell<Pose>; 2],
    position: OnceCell<Position>,
    calls: OnceCell<Option<CallStack>>,
}

impl<'a> Context<'a> {
    pub fn new(scene: &'a Scene, theme: Theme) -> Self {
        Self {
            scene,
            theme,
            pegs: PegLabels::new(scene.names()),
            solvers: Default::default(),
            position: OnceCell::new(),
            calls: OnceCell::new(),
        }
    }

    /// A solver at his step of the scene's race, with nothing in flight.
    pub fn solver_pose(&self, race: &Race, solver: Solver) -> &Pose {
        self.solvers[solver as usize].get_or_init(|| race.pose_at(solver, race.step(solver)))
    }

    /// The position that the views explain.
    pub fn position(&self) -> &Position {
        match self.scene.stage.race() {
            Some(race) => &self.solver_pose(race, race.focus).position,
            None => self
                .position
                .get_or_init(|| self.scene.stage.shown_position()),
        }
    }

    pub fn calls(&self) -> Option<&CallStack> {
        self.calls.get_or_init(|| self.scene.stage.calls()).as_ref()
    }

    /// A call has the colour of the largest disk that it moves.
    pub const fn tower_style(&self, tower: Tower) -> Style {
        match tower.disks {
            0 => PLAIN,
            disks => self.theme.disk(Disk::above(disks - 1)),
        }
    }

    /// `move 2 disks C→B`, in its colour.
    pub fn call(&self, tower: Tower) -> Span<'static> {
        let words = format!(
            "move {} {}",
            Disks::capped(tower.disks),
            self.pegs.arrow(tower.from, tower.to)
        );
        Span::styled(words, self.tower_style(tower))
    }

    /// A call, or `carry disk 2 C→B`.
    pub fn leg(&self, leg: Leg) -> Span<'static> {
        match leg {
            Leg::Tower(tower) => self.call(tower),
            Leg::Move(made) => {
                let words = format!(
                    "carry disk {} {}",
                    made.disk,
                    self.pegs.arrow(made.from, made.to)
                );
                Span::styled(words, self.theme.disk(made.disk))
            }
        }
    }
}
