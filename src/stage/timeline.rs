//! Two routes side by side, with a step on each.

use super::{action::Way, cursor::Cursor, pose::Pose};
use crate::puzzle::{Disks, Move, Position, Step};

/// What can be stepped through and played. A lane is one of its two routes.
pub trait Timeline: Clone + PartialEq {
    type Lane: Copy + PartialEq;

    fn disks(&self) -> Disks;

    /// The lane that `g`, End and the views refer to.
    fn focus(&self) -> Self::Lane;

    /// The lane whose moves the arrow keys and playing count. The other follows from it.
    fn leader(&self) -> Self::Lane;

    fn step(&self, lane: Self::Lane) -> &Step;

    /// The length of a lane's route.
    fn total(&self, lane: Self::Lane) -> Step;

    fn position_at(&self, lane: Self::Lane, step: &Step) -> Position;

    /// The move that leads to `step`; none at the start.
    fn last_move(&self, lane: Self::Lane, step: &Step) -> Option<Move>;

    /// Puts the leader at a step, or at the end of its route, and the other lane where it belongs.
    fn lead_to(&mut self, step: Step);

    /// The calls at the focused step; none if no procedure gets there.
    fn cursor(&self) -> Option<Cursor>;

    /// The moment at which a recorded program goes wrong.
    fn fault(&self) -> Option<Cursor> {
        None
    }

    /// Makes sure that the focused lane is a solver's, and can go to any of its steps.
    fn focus_on_procedure(&mut self) {}

    /// Goes to the next move that is off every shortest route, if there is one.
    fn seek_departure(&mut self) -> bool {
        false
    }

    /// Goes to a step of the focused lane.
    fn seek(&mut self, step: Step) {
        self.lead_to(step.min(self.total(self.focus())));
    }

    /// The lane that PgUp and PgDn measure their tenths on.
    fn leap_lane(&self) -> Self::Lane {
        self.focus()
    }

    fn position(&self, lane: Self::Lane) -> Position {
        self.position_at(lane, self.step(lane))
    }

    fn pose_at(&self, lane: Self::Lane, step: &Step) -> Pose {
        Pose {
            last: self.last_move(lane, step),
            ..Pose::still(self.position_at(lane, step))
        }
    }

    fn focused_move(&self) -> Option<Move> {
        self.last_move(self.focus(), self.step(self.focus()))
    }

    /// The step of the focused lane, and its length.
    fn progress(&self) -> (&Step, Step) {
        (self.step(self.focus()), self.total(self.focus()))
    }

    /// Whether the leader has run out of route in a direction.
    fn is_at_end(&self, way: Way) -> bool {
        let step = self.step(self.leader());
        match way {
            Way::Back => step.is_zero(),
            Way::On => *step == self.total(self.leader()),
        }
    }

    /// Moves a tenth of a route, rounded up.
    fn leap(&mut self, way: Way) {
        let now = self.step(self.leap_lane());
        let total = self.total(self.leap_lane());
        let (tenth, _) = total.plus(&9.into()).divided(10);
        let step = way.after(&tenth, now).min(total);
        // In a race Earl goes on after Dave's end, and a leap that Dave cannot make must not pull him back.
        if step != *now {
            self.lead_to(step);
        }
    }
}
