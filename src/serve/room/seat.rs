//! One connection's hold on a student's record.

use std::{net::IpAddr, sync::Arc};

use tokio::sync::oneshot;

use super::{
    Room,
    liveness::Liveness,
    records::{self, AnswerNews, Claim, Refusal, Visit},
};
use crate::{
    app::{App, Event, class::Finish},
    lesson::Mark,
    serve::files::{
        ResultRow,
        writer::{Assignment, Job},
    },
    table::name_key,
    text::numeral::counted,
};

/// Dropping it shows the student as gone, however the connection ended.
pub struct Seat {
    room: Arc<Room>,
    claim: Claim,
    /// The name that was asked for, and which of those who share it the student is.
    user: String,
    nth: u64,
    pub liveness: Arc<Liveness>,
}

/// Another connection has taken over the record.
pub struct Replaced;

impl Seat {
    /// Takes the record that is most likely theirs. If a live connection has that, takes the next:
    /// `user (2)`, and so on. None if the class is full.
    pub async fn take(room: &Arc<Room>, user: &str, address: IpAddr) -> Option<Self> {
        let (user, mut nth) = room.state().records.recognise(user, address);
        let mut dead = None;
        loop {
            match Self::enter(room, user, nth, dead, address) {
                Ok(seat) => return Some(seat),
                Err(Refusal::Full) => return None,
                Err(Refusal::Held(visit)) => {
                    let holder = room.state().connections.get(&visit).cloned();
                    match holder {
                        Some(holder) if holder.check().await => nth += 1,
                        _ => dead = Some(visit),
                    }
                }
            }
        }
    }

    fn enter(
        room: &Arc<Room>,
        user: &str,
        nth: u64,
        dead: Option<Visit>,
        address: IpAddr,
    ) -> Result<Self, Refusal> {
        let mut state = room.state();
        let name = records::display_name(user, nth);
        let (claim, replaced) = state.records.enter(&name, dead, address)?;
        if let Some(old) = replaced.and_then(|visit| state.connections.remove(&visit)) {
            old.end();
        }
        let liveness = Arc::<Liveness>::default();
        state.connections.insert(claim.visit, liveness.clone());
        let (name, here) = (claim.name.clone(), state.records.connected());
        room.log(&format!("{name} joined from {address} ({here} here)"));
        room.write(Job::Present { name });
        room.refresh_roster();
        Ok(Self {
            room: room.clone(),
            claim,
            user: records::display_name(user, 1),
            nth,
            liveness,
        })
    }

    pub fn name(&self) -> &str {
        &self.claim.name
    }

    /// The name that leads back to this record, if others share the student's own.
    pub fn way_back(&self) -> Option<String> {
        let is_shared = self.room.state().records.is_shared(&self.user);
        is_shared.then(|| format!("{}+{}", self.user, self.nth))
    }

    /// Tells a student who may not have the record that they expect.
    pub fn greeting(&self, typed: &str) -> Option<String> {
        let (name, user) = (self.name(), &self.user);
        let advice = match self.way_back() {
            Some(_) if self.nth == 1 => format!(" If you were {user} (2), join as {user}+2."),
            Some(way) => format!(" To come back, join as {way}."),
            None if name_key(name) == name_key(typed) => return None,
            None => String::new(),
        };
        Some(format!("The class knows you as {name}.{advice}"))
    }

    pub fn set_answering(&self, is_answering: bool) {
        if (self.room.state().records).set_answering(&self.claim, is_answering) {
            self.room.refresh_roster();
        }
    }

    /// Keeps a copy of the student's app, and gives what it has to hear in return.
    pub fn report(&self, app: &App) -> Result<Option<Event>, Replaced> {
        let mut state = self.room.state();
        let news = state.records.report(&self.claim, app, self.room.age());
        let is_watched = state.watched.as_deref() == Some(self.name());
        drop(state);
        let news = news.ok_or(Replaced)?;
        if let Some(progress) = &self.room.progress {
            progress.note(&name_key(self.name()), &app.library);
        }
        if news.is_visible || is_watched {
            self.room.refresh_roster();
        }
        if let Some(challenge) = news.tried {
            self.mark(Assignment::Challenge(challenge), false);
        }
        for lesson in news.finished {
            self.mark_page(Mark {
                title: format!("{lesson} finished"),
                is_right: true,
            });
        }
        match news.answer {
            Some(AnswerNews::Late { standing }) => {
                return Ok(Some(Event::AnswerRefused { standing }));
            }
            Some(AnswerNews::Taken(reply)) => {
                self.mark(Assignment::Question(reply.question), reply.is_right);
            }
            None => {}
        }
        Ok(None)
    }

    fn mark(&self, assignment: Assignment, is_right: bool) {
        self.room.write(Job::Mark {
            name: self.name().to_owned(),
            assignment,
            is_right,
        });
    }

    pub fn mark_page(&self, mark: Mark) {
        let name = self.name().to_owned();
        self.room.write(Job::PageMark { name, mark });
    }

    /// Returns once the attempt is on disk, so that no student sees "Solved" for a lost result.
    pub async fn hand_in(&self, Finish { challenge, attempt }: Finish) {
        let (disks, moves) = (attempt.start.disks(), counted(attempt.moves, "move"));
        (self.room).log(&format!("{} solved {disks} in {moves}", self.name()));
        if let Some(challenge) = challenge {
            self.mark(Assignment::Challenge(challenge), true);
        }
        let row = ResultRow {
            name: self.name().to_owned(),
            seat: self.claim.seat,
            challenge: challenge.map(|id| id.0),
            rules: attempt.rules.name(),
            start: attempt.start,
            moves: attempt.moves,
            fewest: attempt.fewest,
            hints: attempt.hints,
            undos: attempt.undos,
        };
        let (saved, is_saved) = oneshot::channel();
        self.room.write(Job::Finish { row, saved });
        _ = is_saved.await;
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let mut state = self.room.state();
        state.connections.remove(&self.claim.visit);
        if state.records.leave(&self.claim) {
            let here = state.records.connected();
            (self.room).log(&format!("{} left ({here} here)", self.name()));
            self.room.refresh_roster();
        }
        self.liveness.end();
    }
}
