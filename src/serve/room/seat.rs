//! One connection's hold on a student's record.

use std::{net::IpAddr, sync::Arc};

use tokio::sync::oneshot;

use super::{
    Room,
    liveness::Liveness,
    newcomer::Newcomer,
    records::{AnswerNews, Claim, Refusal, Visit, numbered},
};
use crate::{
    app::{App, Event, class::Finish},
    serve::files::{Job, ResultRow, Task},
    table::name_key,
    text::numeral::counted,
};

/// Dropping it shows the student as gone, however the connection ended.
pub struct Seat {
    room: Arc<Room>,
    claim: Claim,
    newcomer: Newcomer,
    /// Which of those who share the newcomer's name the student is.
    nth: u64,
    has_new_row: bool,
    pub liveness: Arc<Liveness>,
}

/// Another connection has taken over the record.
pub struct Replaced;

impl Seat {
    /// Takes the record that is most likely theirs. If a live connection has that, takes the next:
    /// `user (2)`, and so on. None if the class is full.
    pub async fn take(room: &Arc<Room>, newcomer: Newcomer, address: IpAddr) -> Option<Self> {
        let likeliest = room.state().records.recognise(&newcomer.name, address);
        let mut nth = newcomer.nth.unwrap_or(likeliest);
        let mut dead = None;
        let (claim, liveness) = loop {
            match enter(room, &numbered(&newcomer.name, nth), dead, address) {
                Ok(entered) => break entered,
                Err(Refusal::Full) => return None,
                Err(Refusal::Held(visit)) => {
                    let holder = room.state().connections.get(&visit).cloned();
                    match holder {
                        Some(holder) if holder.check().await => nth += 1,
                        _ => dead = Some(visit),
                    }
                }
            }
        };
        let list = room.state().list.clone();
        let seat = Self {
            room: room.clone(),
            has_new_row: list.is_some_and(|list| list.row_of(&claim.name).is_none()),
            claim,
            newcomer,
            nth,
            liveness,
        };
        seat.mark(Task::Presence, true);
        Some(seat)
    }

    pub fn name(&self) -> &str {
        &self.claim.name
    }

    /// The user name that leads back to this record.
    pub fn way_back(&self) -> String {
        match self.is_shared() {
            true => format!("{}+{}", self.newcomer.typed, self.nth),
            false => self.newcomer.typed.clone(),
        }
    }

    /// Whether others go by the student's name.
    pub fn is_shared(&self) -> bool {
        self.room.state().records.is_shared(&self.newcomer.name)
    }

    /// Tells a student who may not have the record or the row that they expect.
    pub fn greeting(&self) -> Option<String> {
        let (name, typed) = (self.name(), &self.newcomer.typed);
        let row = if self.has_new_row {
            ", in a new row"
        } else {
            ""
        };
        let advice = match self.is_shared() {
            true if self.nth == 1 => format!(". If you were {name} (2), join as {typed}+2"),
            true => format!(". To come back, join as {}", self.way_back()),
            false if self.has_new_row => " of the gradebook".to_owned(),
            false if name_key(name) == name_key(typed) => return None,
            false => String::new(),
        };
        Some(format!("The class knows you as {name}{row}{advice}."))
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
            self.mark(Task::Challenge(challenge), false);
        }
        for lesson in news.finished {
            self.mark(Task::Lesson(lesson), true);
        }
        match news.answer {
            Some(AnswerNews::Late { standing }) => {
                return Ok(Some(Event::AnswerRefused { standing }));
            }
            Some(AnswerNews::Taken(reply)) => {
                self.mark(Task::Question(reply.question), reply.is_right);
            }
            None => {}
        }
        Ok(None)
    }

    pub fn mark(&self, task: Task, is_right: bool) {
        let name = self.name().to_owned();
        self.room.write(Job::Mark {
            name,
            task,
            is_right,
        });
    }

    /// Returns once the attempt is on disk, so that no student sees "Solved" for a lost result.
    pub async fn hand_in(&self, Finish { challenge, attempt }: Finish) {
        let (disks, moves) = (attempt.start.disks(), counted(attempt.moves, "move"));
        (self.room).log(&format!("{} solved {disks} in {moves}", self.name()));
        if let Some(challenge) = challenge {
            self.mark(Task::Challenge(challenge), true);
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
        self.room.write(Job::Finish(row, saved));
        _ = is_saved.await;
    }
}

/// Claims a record, and ends the connection that had it.
fn enter(
    room: &Room,
    name: &str,
    dead: Option<Visit>,
    address: IpAddr,
) -> Result<(Claim, Arc<Liveness>), Refusal> {
    let mut state = room.state();
    let (claim, replaced) = state.records.enter(name, dead, address)?;
    if let Some(old) = replaced.and_then(|visit| state.connections.remove(&visit)) {
        old.end();
    }
    let liveness = Arc::<Liveness>::default();
    state.connections.insert(claim.visit, liveness.clone());
    let (name, here) = (&claim.name, state.records.connected());
    room.log(&format!("{name} joined from {address} ({here} here)"));
    room.refresh_roster();
    Ok((claim, liveness))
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
