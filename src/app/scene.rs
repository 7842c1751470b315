//! Everything that decides the picture, and how it changes with time.

use std::time::Duration;

use super::{
    lesson::{Goal, Study},
    practice::Practice,
    race::Race,
    speed::{Carry, Speed},
    view::View,
};
use crate::puzzle::{Disks, Move, Position, Solver, Step};

/// A shade over a thirtieth of a second, so that no second holds more than 30 frames.
pub const FRAME: Duration = Duration::from_millis(34);
/// A disk that crossed faster than this would only flicker.
const SHORTEST_FLIGHT: Duration = Duration::from_millis(100);
const LONGEST_FLIGHT: Duration = Duration::from_millis(700);

/// The state behind the picture. It is small and holds nothing of any one terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub race: Race,
    pub speed: Speed,
    pub backward: bool,
    pub view: View,
    /// The student's own pegs, which take the place of the solvers'.
    pub practice: Option<Practice>,
    pub study: Option<Study>,
    /// Set while playing.
    playing: Option<Carry>,
    flight: Option<Flight>,
}

/// The towers on their way to the steps that the race already has.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Flight {
    from: Race,
    elapsed: Duration,
    duration: Duration,
}

/// A set of pegs as they look at this instant.
pub struct Pose {
    pub position: Position,
    /// The move that led here.
    pub last: Option<Move>,
    /// A move under way from `position`, and how far along it is, from 0 to 1.
    pub carried: Option<(Move, f32)>,
}

impl Scene {
    pub const fn new(race: Race, speed: Speed) -> Self {
        Self {
            race,
            speed,
            backward: false,
            view: View::Towers,
            practice: None,
            study: None,
            playing: None,
            flight: None,
        }
    }

    pub const fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// When the picture next changes by itself: never while paused.
    pub fn next_change(&self) -> Option<Duration> {
        match self.flight {
            Some(_) => Some(FRAME),
            None => self.playing.map(|carry| self.speed.wait(carry).max(FRAME)),
        }
    }

    /// The position that the views explain: the student's, or else the focused solver's.
    pub fn subject(&self) -> Position {
        self.practice.as_ref().map_or_else(
            || self.race.position(self.race.focus),
            |practice| practice.position.clone(),
        )
    }

    pub fn pose(&self, solver: Solver) -> Pose {
        let (disks, goal) = (self.race.disks(), self.race.step(solver));
        let (mut step, mut carried) = (goal.clone(), None);
        if let Some(flight) = self
            .flight
            .as_ref()
            .filter(|flight| flight.from.step(solver) != goal)
        {
            let from = flight.from.step(solver);
            let moves = from.distance(goal);
            let (made, part) = moves
                .times(millis(flight.elapsed))
                .divided(millis(flight.duration));
            step = if from < goal {
                from.plus(&made)
            } else {
                from.minus(&made)
            };
            // A catch-up of many moves is sampled instead.
            if moves.times(millis(SHORTEST_FLIGHT)) <= millis(flight.duration).into() {
                let next = if from < goal {
                    solver.last_move(disks, &step.plus(&Step::ONE))
                } else {
                    solver.last_move(disks, &step).map(Move::reversed)
                };
                carried = next.map(|next| (next, part as f32 / millis(flight.duration) as f32));
            }
        }
        Pose {
            position: solver.position_at(disks, &step),
            last: solver.last_move(disks, &step),
            carried,
        }
    }

    pub(super) fn elapse(&mut self, elapsed: Duration) {
        if let Some(flight) = &mut self.flight {
            flight.elapsed += elapsed;
        }
        self.flight
            .take_if(|flight| flight.elapsed >= flight.duration);
        if let Some(carry) = self.playing {
            let (moves, carry) = self.speed.moves_in(elapsed, carry);
            if !moves.is_zero() {
                self.advance(&moves, self.backward);
            }
            self.playing = Some(carry);
            if self.race.is_at_end(self.backward) {
                (self.playing, self.backward) = (None, false);
            }
        }
    }

    /// Pauses, and makes one move.
    pub(super) fn step(&mut self, backward: bool) {
        self.playing = None;
        self.advance(&Step::ONE, backward);
    }

    fn advance(&mut self, moves: &Step, backward: bool) {
        let from = self.race.clone();
        self.race.advance(moves, backward);
        let duration = (self.speed.wait(Carry::default()) * 4 / 5).min(LONGEST_FLIGHT);
        let animated = *moves == Step::ONE && duration >= SHORTEST_FLIGHT && from != self.race;
        self.flight = animated.then_some(Flight {
            from,
            elapsed: Duration::ZERO,
            duration,
        });
    }

    /// Ends any flight, and lends out the race for a change that is not animated.
    pub(super) fn jump(&mut self) -> &mut Race {
        self.flight = None;
        &mut self.race
    }

    pub(super) fn pause(&mut self) {
        (self.playing, self.flight) = (None, None);
    }

    /// Plays, starting over if the route has run out.
    pub fn play(&mut self) {
        self.playing = Some(Carry::DUE);
        if self.race.is_at_end(self.backward) {
            let start = if self.backward {
                self.race.total(self.race.pacer())
            } else {
                Step::ZERO
            };
            self.jump().pace_to(start);
            self.playing = Some(Carry::default());
        }
    }

    pub(super) fn change_speed(&mut self, faster: bool) {
        let ladder = Speed::ladder(
            &self.race.total(Solver::Dave),
            &self.race.total(self.race.pacer()),
        );
        let next = if faster {
            ladder.into_iter().find(|rung| *rung > self.speed)
        } else {
            ladder.into_iter().rfind(|rung| *rung < self.speed)
        };
        self.speed = next.unwrap_or_else(|| self.speed.clone());
    }

    /// Starts again from step 0, at a speed that the new route can show.
    pub(super) fn set_disks(&mut self, disks: Disks) {
        self.pause();
        self.race = Race::new(disks, self.race.mode(), self.race.focus);
        self.speed = Speed::top(&self.race.total(Solver::Earl)).min(self.speed.clone());
        self.backward = false;
        self.restart_practice();
    }

    pub(super) fn switch_focus(&mut self) {
        self.race.focus = self.race.focus.other();
        self.restart_practice();
    }

    /// Practises with the full tower, under the focused solver's rules.
    pub fn practise(&mut self) {
        self.pause();
        self.practice = Some(Practice::usual(self.race.disks(), self.race.focus));
    }

    fn restart_practice(&mut self) {
        if self.practice.is_some() {
            self.practise();
        }
    }

    /// Shows an attempt that was begun elsewhere.
    pub(super) fn resume(&mut self, practice: Practice) {
        let race = Race::new(practice.start.disks(), self.race.mode(), practice.solver);
        *self = Self {
            practice: Some(practice),
            ..Self::new(race, self.speed.clone())
        };
    }

    pub fn open_page(&mut self, study: Study) {
        let page = study.page();
        let practice = match &page.goal {
            Some(Goal::Solve(start)) => Some(Practice::new(start.clone(), page.race.focus)),
            _ => None,
        };
        let fresh = Self::new(page.race.clone(), self.speed.clone());
        *self = Self {
            view: page.view,
            practice,
            study: Some(study),
            ..fresh
        };
    }

    pub(super) fn close_lesson(&mut self) {
        (self.study, self.practice) = (None, None);
    }

    /// Esc: puts down a held disk, or else leaves the lesson or the practice.
    pub(super) fn back_out(&mut self) {
        if self
            .practice
            .as_mut()
            .and_then(|practice| practice.held.take())
            .is_none()
        {
            self.close_lesson();
        }
    }
}

const fn millis(duration: Duration) -> u64 {
    duration.as_millis() as u64
}
