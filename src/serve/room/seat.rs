//! One connection's hold on a student's record.

use std::{net::IpAddr, sync::Arc};

use tokio::sync::oneshot;

use super::{
    Mode, Room,
    liveness::Liveness,
    newcomer::Newcomer,
    records::{Claim, Gone, Refusal},
};
use crate::{
    app::{
        App, Event,
        class::{Finish, Work},
    },
    gradebook::Identity,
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
}

/// Why a newcomer has no seat yet.
pub enum NoSeat {
    Full,
    /// They are listed, and a window that answers has their seat. They have to say if it is theirs.
    InUse,
}

impl Seat {
    /// Takes the record that is most likely theirs. If a guest's live connection has that, takes the
    /// next: `user (2)`, and so on.
    pub async fn take(
        room: &Arc<Room>,
        newcomer: &Newcomer,
        address: IpAddr,
    ) -> Result<Self, NoSeat> {
        let likeliest = room.state().records.recognise(newcomer, address);
        let mut nth = newcomer.nth.unwrap_or(likeliest);
        let claim = loop {
            let (holder, is_guest) = match room.enter(newcomer.identity(nth), address) {
                Ok(claim) => break claim,
                Err(Refusal::Full) => return Err(NoSeat::Full),
                Err(Refusal::Held { holder, is_guest }) => (holder, is_guest),
            };
            if newcomer.takes_over || !holder.check().await {
                holder.end();
            } else if nth == 1 && !is_guest {
                return Err(NoSeat::InUse);
            } else {
                nth += 1;
            }
        };
        let here = room.state().records.connected();
        room.log(&format!(
            "{} joined from {address} ({here} here)",
            claim.name
        ));
        let seat = Self {
            room: room.clone(),
            claim,
            newcomer: newcomer.clone(),
            nth,
        };
        let student = room.state().records.identity(&seat.claim);
        match (student, &room.mode) {
            (Ok(student), Mode::Presented) => seat.mark(&student, Task::Presence, true),
            (Ok(student), _) => room.write(Job::Progress(Identity::clone(&student), Vec::new())),
            (Err(Gone), _) => {}
        }
        Ok(seat)
    }

    /// The student's app, which is their earlier one if they have been here before.
    pub fn app(&self) -> Result<App, Gone> {
        let mut app = self.room.opening.for_student(fastrand::u64(..));
        let mut state = self.room.state();
        if let Some(earlier) = state.records.app_in(self.claim.seat) {
            drop(state);
            return Ok(Arc::unwrap_or_clone(earlier));
        }
        if let Some(progress) = &self.room.progress {
            progress.restore(&*state.records.identity(&self.claim)?, &mut app);
        }
        Ok(app)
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
        self.room.state().records.is_shared(&self.newcomer)
    }

    /// Tells a student who may not have the record or the row that they expect.
    pub fn greeting(&self) -> Option<String> {
        let (name, typed) = (self.name(), &self.newcomer.typed);
        let row = if self.claim.is_unlisted {
            ", in a new row"
        } else {
            ""
        };
        let advice = match self.is_shared() {
            true if self.nth == 1 => format!(". If you were {name} (2), join as {typed}+2"),
            true => format!(". To come back, join as {}", self.way_back()),
            false if self.claim.is_unlisted => " of the gradebook".to_owned(),
            false if name_key(name) == name_key(typed) => return None,
            false => String::new(),
        };
        Some(format!("The class knows you as {name}{row}{advice}."))
    }

    /// Hands in the student's work, and gives what they have to hear in return. A solved puzzle and a
    /// first try are on disk when it returns, so that a crash loses nothing that a student has seen.
    pub async fn report(&self, app: &App, mut work: Vec<Work>) -> Result<Option<Event>, Gone> {
        let (copy, now) = (Arc::new(app.clone()), self.room.age());
        let (student, refusal, progress_to_save) = {
            // Under one lock, so that no correction of who they are comes in between.
            let records = &mut self.room.state().records;
            let student = records.identity(&self.claim)?;
            let refusal = records.report(&self.claim, copy, &mut work, now)?;
            let progress = self.room.progress.as_ref();
            let is_urgent = progress.is_some_and(|it| it.note(&student, &app.library));
            (
                student,
                refusal,
                if is_urgent { progress.cloned() } else { None },
            )
        };
        // All is queued before the first wait, which a lost connection may cut short.
        let mut saves = Vec::new();
        for work in work {
            match work {
                Work::Answered(it) => self.mark(&student, Task::Question(it.question), it.is_right),
                Work::Began(challenge) => self.mark(&student, Task::Challenge(challenge), false),
                Work::Solved(finish) => saves.push(self.save(&student, *finish)),
                Work::Advanced => {}
            }
        }
        if let Some(progress) = progress_to_save {
            _ = tokio::task::spawn_blocking(move || progress.save()).await;
        }
        for save in saves {
            _ = save.await;
        }
        Ok(refusal)
    }

    fn mark(&self, student: &Identity, task: Task, is_right: bool) {
        self.room.write(Job::Mark(student.clone(), task, is_right));
    }

    fn save(&self, student: &Identity, finish: Finish) -> oneshot::Receiver<()> {
        let attempt = &finish.attempt;
        let (disks, moves) = (attempt.start.disks(), counted(attempt.moves, "move"));
        (self.room).log(&format!("{} solved {disks} in {moves}", self.name()));
        if let Some(challenge) = finish.challenge {
            self.mark(student, Task::Challenge(challenge), true);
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
