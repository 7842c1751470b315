//! Stepping and playing along a timeline, and the flight of the disks in between.

use std::time::Duration;

use super::{
    action::{Outcome, PlayAction, Way},
    cursor::Cursor,
    pose::{Carried, Pose},
    speed::{Speed, Waited},
    timeline::Timeline,
};
use crate::puzzle::{Move, Solver, Step, Tower};

/// A shade over a thirtieth of a second, so that no second holds more than 30 frames.
pub const FRAME: Duration = Duration::from_millis(34);
/// A disk that crossed faster than this would only flicker.
const SHORTEST_FLIGHT: Duration = Duration::from_millis(100);
const LONGEST_FLIGHT: Duration = Duration::from_millis(700);
/// However many moves an answer has, showing them takes no longer than this.
pub(super) const LONGEST_GLIDE: Duration = Duration::from_secs(4);
/// A walk shows at most this many calls, carries and returns, and stays no longer than this at each.
const LONGEST_WALK: u32 = 40;
const LONGEST_STOP: Duration = Duration::from_millis(400);

/// How a timeline plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pace {
    pub speed: Speed,
    pub way: Way,
    /// Set while playing.
    playing: Option<Waited>,
}

impl Pace {
    pub const fn is_playing(&self) -> bool {
        self.playing.is_some()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playback<T> {
    timeline: T,
    pub pace: Pace,
    /// Set between two moves, where `s` or `o` has stopped at a call or a return.
    moment: Option<Cursor>,
    flight: Option<Flight<T>>,
    walk: Option<Walk>,
}

/// The procedure on its way to a moment, as if `s` were pressed again and again.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Walk {
    stops_left: u32,
    every: Duration,
    until_next: Duration,
}

/// The towers on their way to the steps that the timeline already has.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Flight<T> {
    from: T,
    /// The focused solver's disks fly as this one block.
    block: Option<Tower>,
    elapsed: Duration,
    duration: Duration,
}

impl<T: Timeline> Playback<T> {
    pub const fn new(timeline: T, speed: Speed) -> Self {
        let pace = Pace {
            speed,
            way: Way::On,
            playing: None,
        };
        Self {
            timeline,
            pace,
            moment: None,
            flight: None,
            walk: None,
        }
    }

    pub const fn timeline(&self) -> &T {
        &self.timeline
    }

    /// Ends any flight, and lends out the timeline for a change that is not animated.
    pub fn timeline_without_animation(&mut self) -> &mut T {
        self.flight = None;
        self.moment = None;
        self.walk = None;
        &mut self.timeline
    }

    /// The calls in focus, if that route is one that a procedure makes.
    pub fn cursor(&self) -> Option<Cursor> {
        self.moment.clone().or_else(|| self.timeline.cursor())
    }

    /// When the picture next changes by itself: never while paused.
    pub fn next_change(&self) -> Option<Duration> {
        match (&self.flight, &self.walk) {
            (Some(_), _) => Some(FRAME),
            (None, Some(walk)) => Some(walk.until_next),
            (None, None) => self
                .pace
                .playing
                .map(|waited| self.pace.speed.wait(waited).max(FRAME)),
        }
    }

    pub fn pose(&self, lane: T::Lane) -> Pose {
        let still = || self.timeline.pose_at(lane, self.timeline.step(lane));
        self.pose_in_flight(lane).unwrap_or_else(still)
    }

    /// How a lane looks while its disks are on their way to the timeline's step.
    pub fn pose_in_flight(&self, lane: T::Lane) -> Option<Pose> {
        let (timeline, flight) = (&self.timeline, self.flight.as_ref()?);
        let (from, goal) = (flight.from.step(lane), timeline.step(lane));
        if from == goal {
            return None;
        }
        let (elapsed, duration) = (millis(flight.elapsed), millis(flight.duration));
        if let Some(block) = flight.block.filter(|_| lane == timeline.focus()) {
            let progress = elapsed as f32 / duration as f32;
            let mut pose = timeline.pose_at(lane, from);
            pose.carried = Some(Carried { block, progress });
            return Some(pose);
        }
        let way = if from < goal { Way::On } else { Way::Back };
        let moves = from.distance(goal);
        let (made, part) = moves.times(elapsed).divided(duration);
        let step = way.after(&made, from);
        let mut pose = timeline.pose_at(lane, &step);
        // Earl may have hundreds of moves to catch up on. Then only some positions are shown.
        if moves.times(millis(SHORTEST_FLIGHT)) <= duration.into() {
            let next = match way {
                Way::Back => timeline.last_move(lane, &step).map(Move::reversed),
                Way::On => timeline.last_move(lane, &step.plus(&Step::ONE)),
            };
            pose.carried = next.map(|Move { from, to, .. }| Carried {
                block: Tower { disks: 1, from, to },
                progress: part as f32 / duration as f32,
            });
        }
        Some(pose)
    }

    pub fn elapse(&mut self, elapsed: Duration) {
        if let Some(flight) = &mut self.flight {
            flight.elapsed += elapsed;
        }
        self.flight
            .take_if(|flight| flight.elapsed >= flight.duration);
        self.walk_on(elapsed);
        let Some(waited) = self.pace.playing else {
            return;
        };
        let (moves, waited) = self.pace.speed.moves_in(elapsed, waited);
        if !moves.is_zero() {
            self.advance(&moves, self.pace.way);
        }
        self.pace.playing = Some(waited);
        if self.timeline.is_at_end(self.pace.way) {
            self.pace.playing = None;
            self.pace.way = Way::On;
        }
    }

    pub fn act(&mut self, action: PlayAction) -> Outcome {
        match action {
            PlayAction::Step(way) => {
                let was_playing = self.pace.playing.take().is_some();
                let has_room = !self.timeline.is_at_end(way) || self.moment.is_some();
                self.advance(&Step::ONE, way);
                return Outcome::changed_if(was_playing || has_room);
            }
            PlayAction::StepInto(Way::On) => {
                return self.run_calls(Cursor::step_into);
            }
            PlayAction::StepInto(Way::Back) => return self.run_calls(Cursor::step_back),
            PlayAction::StepOver => return self.run_calls(Cursor::step_over),
            PlayAction::StepBackOver => return self.run_calls(Cursor::step_back_over),
            PlayAction::Fault => match self.timeline.fault() {
                Some(fault) => self.go_to_moment(fault),
                None => return Outcome::Unchanged,
            },
            PlayAction::Leap(way) => self.timeline_without_animation().leap(way),
            PlayAction::NextDeparture => {
                self.pause();
                return Outcome::changed_if(self.timeline_without_animation().seek_departure());
            }
            PlayAction::Start => self.timeline_without_animation().seek(Step::ZERO),
            PlayAction::End => self.go_to(self.timeline.total(self.timeline.focus())),
            PlayAction::PlayPause if self.pace.is_playing() => self.pause(),
            PlayAction::PlayPause => self.play(),
            PlayAction::Reverse => self.pace.way = self.pace.way.reversed(),
            PlayAction::ChangeSpeed(way) => self.change_speed(way),
        }
        Outcome::Changed
    }

    /// Pauses at a step of the focused lane.
    pub fn go_to(&mut self, step: Step) {
        self.pause();
        self.timeline_without_animation().seek(step);
    }

    /// As [`Self::go_to`], but the disks are seen to get there.
    pub fn glide_to(&mut self, step: Step) {
        let from = self.timeline.clone();
        let moves = from.step(from.focus()).distance(&step).index();
        let moves = u32::try_from(moves).unwrap_or(u32::MAX);
        self.go_to(step);
        if from != self.timeline {
            self.flight = Some(Flight {
                from,
                block: None,
                elapsed: Duration::ZERO,
                duration: (LONGEST_FLIGHT * moves).min(LONGEST_GLIDE),
            });
        }
    }

    /// Whether [`Self::glide_to`] is showing more than one move.
    pub fn is_gliding(&self) -> bool {
        let is_long =
            |flight: &Flight<T>| flight.block.is_none() && flight.duration > LONGEST_FLIGHT;
        self.flight.as_ref().is_some_and(is_long)
    }

    /// Pauses at a moment of the focused solver's procedure.
    pub fn go_to_moment(&mut self, moment: Cursor) {
        self.timeline.focus_on_procedure();
        self.go_to(moment.step());
        self.moment = Some(moment);
    }

    /// As [`Self::go_to_moment`], but the calls are seen to get there.
    pub fn walk_to(&mut self, mut moment: Cursor) {
        let mut stops_left = 0;
        while stops_left < LONGEST_WALK && !moment.is_first() {
            moment.step_back();
            stops_left += 1;
        }
        self.go_to_moment(moment);
        let every = (LONGEST_GLIDE / stops_left.max(1)).min(LONGEST_STOP);
        self.walk = (stops_left > 0).then_some(Walk {
            stops_left,
            every,
            until_next: every,
        });
    }

    fn walk_on(&mut self, mut elapsed: Duration) {
        let Some(mut walk) = self.walk.take() else {
            return;
        };
        while elapsed >= walk.until_next {
            elapsed -= walk.until_next;
            walk.until_next = walk.every;
            walk.stops_left -= 1;
            self.run_calls(Cursor::step_into);
            if walk.stops_left == 0 {
                return;
            }
        }
        walk.until_next -= elapsed;
        self.walk = Some(walk);
    }

    pub fn pause(&mut self) {
        self.pace.playing = None;
        self.flight = None;
        self.walk = None;
    }

    /// Plays, starting over if the route has run out.
    pub fn play(&mut self) {
        self.walk = None;
        self.pace.playing = Some(Waited::DUE);
        if self.timeline.is_at_end(self.pace.way) {
            let end = self.timeline.total(self.timeline.leader());
            let start = self.pace.way.reversed().after(&end, &Step::ZERO);
            self.timeline_without_animation().lead_to(start);
            self.pace.playing = Some(Waited::default());
        }
    }

    fn advance(&mut self, moves: &Step, way: Way) {
        let from = self.timeline.clone();
        let step = way.after(moves, from.step(from.leader()));
        self.timeline_without_animation().lead_to(step);
        if *moves == Step::ONE {
            self.fly(from, None);
        }
    }

    fn run_calls(&mut self, run: fn(&mut Cursor)) -> Outcome {
        let mut focused = self.timeline.clone();
        focused.focus_on_procedure();
        let Some(before) = self.moment.clone().or_else(|| focused.cursor()) else {
            return Outcome::Unchanged;
        };
        let mut after = before.clone();
        run(&mut after);
        if after == before {
            return Outcome::Unchanged;
        }
        let has_moved = after.step() > before.step();
        let block = if has_moved { before.next_tower() } else { None };
        let from = self.timeline.clone();
        self.go_to_moment(after);
        self.fly(from, block);
        Outcome::Changed
    }

    fn fly(&mut self, from: T, block: Option<Tower>) {
        let duration = match block {
            Some(_) => LONGEST_FLIGHT,
            None => (self.pace.speed.wait(Waited::default()) * 4 / 5).min(LONGEST_FLIGHT),
        };
        if duration >= SHORTEST_FLIGHT && from != self.timeline {
            self.flight = Some(Flight {
                from,
                block,
                elapsed: Duration::ZERO,
                duration,
            });
        }
    }

    fn change_speed(&mut self, way: Way) {
        let longest = self.timeline.total(self.timeline.leader());
        let ladder = Speed::ladder(&Solver::Dave.total(self.timeline.disks()), &longest);
        let next = match way {
            Way::Back => ladder.into_iter().rfind(|rung| *rung < self.pace.speed),
            Way::On => ladder.into_iter().find(|rung| *rung > self.pace.speed),
        };
        if let Some(next) = next {
            self.pace.speed = next;
        }
    }
}

const fn millis(duration: Duration) -> u64 {
    duration.as_millis() as u64
}
