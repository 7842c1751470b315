//! One connection's hold on a student's record.

use std::{net::IpAddr, sync::Arc};

use tokio::sync::oneshot;

use super::{
    Room,
    liveness::Liveness,
    newcomer::Newcomer,
    records::{Claim, Gone, Refusal, numbered},
};
use crate::{
    app::{
        App, Event,
        class::{Finish, Work},
    },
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
}

impl Seat {
    /// Takes the record that is most likely theirs. If a live connection has that, takes the next:
    /// `user (2)`, and so on. None if the class is full.
    pub async fn take(room: &Arc<Room>, newcomer: Newcomer, address: IpAddr) -> Option<Self> {
        let likeliest = room.state().records.recognise(&newcomer.name, address);
        let mut nth = newcomer.nth.unwrap_or(likeliest);
        let claim = loop {
            let name = numbered(&newcomer.name, nth);
            let entered = room.state().records.enter(&name, address, room.capacity);
            match entered {
                Ok(claim) => break claim,
                Err(Refusal::Full) => return None,
                Err(Refusal::Held(holder)) if holder.check().await => nth += 1,
                Err(Refusal::Held(holder)) => holder.end(),
            }
        };
        let here = room.state().records.connected();
        room.log(&format!(
            "{} joined from {address} ({here} here)",
            claim.name
        ));
        let list = room.state().list.clone();
        let seat = Self {
            room: room.clone(),
            has_new_row: list.is_some_and(|list| list.row_of(&claim.name).is_none()),
            claim,
            newcomer,
            nth,
        };
        seat.mark(Task::Presence, true);
        Some(seat)
    }

    pub fn name(&self) -> &str {
        &self.claim.name
    }

    pub fn liveness(&self) -> &Liveness {
        &self.claim.liveness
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

    /// Hands in the student's work, and gives what they have to hear in return. A solved puzzle is
    /// on disk when it returns, so that no student sees "Solved" for a lost result.
    pub async fn report(&self, app: &App, mut work: Vec<Work>) -> Result<Option<Event>, Gone> {
        let (copy, now) = (Arc::new(app.clone()), self.room.age());
        let refusal = (self.room.state().records).report(&self.claim, copy, &mut work, now)?;
        if let Some(progress) = &self.room.progress {
            progress.note(&name_key(self.name()), &app.library);
        }
        // All is queued before the first wait, which a lost connection may cut short.
        let mut saves = Vec::new();
        for work in work {
            match work {
                Work::Answered(reply) => self.mark(Task::Question(reply.question), reply.is_right),
                Work::Began(challenge) => self.mark(Task::Challenge(challenge), false),
                Work::Solved(finish) => saves.push(self.save(*finish)),
                Work::TriedPage(mark) => self.mark(Task::Page(mark.title), mark.is_right),
                Work::FinishedLesson(name) => self.mark(Task::Lesson(name), true),
                Work::Advanced => {}
            }
        }
        for save in saves {
            _ = save.await;
        }
        Ok(refusal)
    }

    fn mark(&self, task: Task, is_right: bool) {
        let name = self.name().to_owned();
        self.room.write(Job::Mark(name, task, is_right));
    }

    fn save(&self, finish: Finish) -> oneshot::Receiver<()> {
        let attempt = &finish.attempt;
        let (disks, moves) = (attempt.start.disks(), counted(attempt.moves, "move"));
        (self.room).log(&format!("{} solved {disks} in {moves}", self.name()));
        if let Some(challenge) = finish.challenge {
            self.mark(Task::Challenge(challenge), true);
        }
        let row = ResultRow {
            name: self.name().to_owned(),
            seat: self.claim.seat,
            finish,
        };
        let (saved, is_saved) = oneshot::channel();
        self.room.write(Job::Finish(Box::new(row), saved));
        is_saved
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let mut state = self.room.state();
        if state.records.leave(&self.claim) {
            let here = state.records.connected();
            (self.room).log(&format!("{} left ({here} here)", self.name()));
        }
        self.liveness().end();
    }
}
