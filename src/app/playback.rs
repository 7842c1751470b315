//! Stepping and playing along a timeline, and the flight of the disk in between.

use std::time::Duration;

use super::{
    action::{Outcome, PlayAction},
    pose::Pose,
    race::Race,
    speed::{Carry, Speed},
    timeline::Timeline,
};
use crate::puzzle::{Disks, Move, Solver, Step};

/// A shade over a thirtieth of a second, so that no second holds more than 30 frames.
pub const FRAME: Duration = Duration::from_millis(34);
/// A disk that crossed faster than this would only flicker.
const SHORTEST_FLIGHT: Duration = Duration::from_millis(100);
const LONGEST_FLIGHT: Duration = Duration::from_millis(700);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playback<T = Race> {
    timeline: T,
    pub speed: Speed,
    pub backward: bool,
    /// Set while playing.
    playing: Option<Carry>,
    flight: Option<Flight<T>>,
}

/// The towers on their way to the steps that the timeline already has.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Flight<T> {
    from: T,
    elapsed: Duration,
    duration: Duration,
}

impl<T: Timeline> Playback<T> {
    pub const fn new(timeline: T, speed: Speed) -> Self {
        Self {
            timeline,
            speed,
            backward: false,
            playing: None,
            flight: None,
        }
    }

    pub const fn timeline(&self) -> &T {
        &self.timeline
    }

    /// Ends any flight, and lends out the timeline for a change that is not animated.
    pub(super) fn timeline_without_animation(&mut self) -> &mut T {
        self.flight = None;
        &mut self.timeline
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

    pub fn pose(&self, lane: T::Lane) -> Pose {
        let timeline = &self.timeline;
        let goal = timeline.step(lane);
        let mut step = goal.clone();
        let mut carried = None;
        if let Some(flight) = self
            .flight
            .as_ref()
            .filter(|flight| flight.from.step(lane) != goal)
        {
            let from = flight.from.step(lane);
            let moves = from.distance(goal);
            let (made, part) = moves
                .times(millis(flight.elapsed))
                .divided(millis(flight.duration));
            step = if from < goal {
                from.plus(&made)
            } else {
                from.minus(&made)
            };
            // Earl may have hundreds of moves to catch up on. Then only some positions are shown.
            if moves.times(millis(SHORTEST_FLIGHT)) <= millis(flight.duration).into() {
                let next = if from < goal {
                    timeline.last_move(lane, &step.plus(&Step::ONE))
                } else {
                    timeline.last_move(lane, &step).map(Move::reversed)
                };
                carried = next.map(|next| (next, part as f32 / millis(flight.duration) as f32));
            }
        }
        Pose {
            position: timeline.position_at(lane, &step),
            last: timeline.last_move(lane, &step),
            carried,
        }
    }

    pub(super) fn elapse(&mut self, elapsed: Duration) {
        if let Some(flight) = &mut self.flight {
            flight.elapsed += elapsed;
        }
        self.flight
            .take_if(|flight| flight.elapsed >= flight.duration);
        let Some(carry) = self.playing else { return };
        let (moves, carry) = self.speed.moves_in(elapsed, carry);
        if !moves.is_zero() {
            self.advance(&moves, self.backward);
        }
        self.playing = Some(carry);
        if self.timeline.is_at_end(self.backward) {
            self.playing = None;
            self.backward = false;
        }
    }

    pub(super) fn act(&mut self, action: PlayAction) -> Outcome {
        match action {
            PlayAction::Step { backward } => {
                let was_playing = self.playing.take().is_some();
                let has_room = !self.timeline.is_at_end(backward);
                self.advance(&Step::ONE, backward);
                return Outcome::changed_if(was_playing || has_room);
            }
            PlayAction::Leap { backward } => self.timeline_without_animation().leap(backward),
            PlayAction::Start => self.timeline_without_animation().seek(Step::ZERO),
            PlayAction::End => self.go_to(self.timeline.total(self.timeline.focus())),
            PlayAction::PlayPause if self.is_playing() => self.pause(),
            PlayAction::PlayPause => self.play(),
            PlayAction::Reverse => self.backward = !self.backward,
            PlayAction::Faster => self.change_speed(true),
            PlayAction::Slower => self.change_speed(false),
        }
        Outcome::Changed
    }

    /// Pauses at a step of the focused lane.
    pub(super) fn go_to(&mut self, step: Step) {
        self.pause();
        self.timeline_without_animation().seek(step);
    }

    pub(super) fn pause(&mut self) {
        self.playing = None;
        self.flight = None;
    }

    /// Plays, starting over if the route has run out.
    pub fn play(&mut self) {
        self.playing = Some(Carry::DUE);
        if self.timeline.is_at_end(self.backward) {
            let end = self.timeline.total(self.timeline.leader());
            let start = if self.backward { end } else { Step::ZERO };
            self.timeline_without_animation().lead_to(start);
            self.playing = Some(Carry::default());
        }
    }

    fn advance(&mut self, moves: &Step, backward: bool) {
        let from = self.timeline.clone();
        self.timeline_without_animation().advance(moves, backward);
        let duration = (self.speed.wait(Carry::default()) * 4 / 5).min(LONGEST_FLIGHT);
        if *moves == Step::ONE && duration >= SHORTEST_FLIGHT && from != self.timeline {
            self.flight = Some(Flight {
                from,
                elapsed: Duration::ZERO,
                duration,
            });
        }
    }

    fn change_speed(&mut self, faster: bool) {
        let timeline = &self.timeline;
        let shorter = Solver::Dave.total(timeline.position(timeline.focus()).disks());
        let ladder = Speed::ladder(&shorter, &timeline.total(timeline.leader()));
        let next = if faster {
            ladder.into_iter().find(|rung| *rung > self.speed)
        } else {
            ladder.into_iter().rfind(|rung| *rung < self.speed)
        };
        if let Some(next) = next {
            self.speed = next;
        }
    }
}

impl Playback<Race> {
    /// Starts again from step 0, at a speed that the new route can show.
    pub(super) fn set_disks(&mut self, disks: Disks) {
        let race = Race::new(disks, self.timeline.mode(), self.timeline.focus);
        let speed = Speed::top(&race.total(Solver::Earl)).min(self.speed.clone());
        *self = Self::new(race, speed);
    }
}

const fn millis(duration: Duration) -> u64 {
    duration.as_millis() as u64
}
