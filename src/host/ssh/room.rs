//! What the connections share: the teacher's screen, the roster and the results.

use std::sync::{Arc, Mutex, mpsc::SyncSender};

use tokio::{sync::watch, task::JoinError};

use super::{results::Results, seat::Seats};
use crate::app::{
    App,
    class::{Broadcast, Role},
};

pub struct Room {
    /// The SSH password, unless the class is open.
    pub code: Option<String>,
    pub capacity: usize,
    pub teacher: watch::Sender<Arc<Broadcast>>,
    pub seats: watch::Sender<Seats>,
    pub results: Option<Mutex<Results>>,
    /// What each student's app starts as.
    opening: App,
    /// Set when there is no presenter.
    log: Option<SyncSender<String>>,
    is_closed: watch::Sender<bool>,
}

impl Room {
    /// With a `log` the room is headless: nobody presents, and events go there.
    pub fn new(
        opening: App,
        code: Option<String>,
        capacity: usize,
        results: Option<Results>,
        log: Option<SyncSender<String>>,
    ) -> Self {
        Self {
            code,
            capacity,
            teacher: watch::Sender::new(Arc::new(opening.broadcast())),
            seats: watch::Sender::default(),
            results: results.map(Mutex::new),
            opening,
            log,
            is_closed: watch::Sender::new(false),
        }
    }

    /// A new student's app, and the news that it will need.
    pub fn welcome(&self) -> (App, watch::Receiver<Arc<Broadcast>>) {
        let mut app = App::new(self.opening.scene.clone(), fastrand::u64(..));
        let mut teacher = self.teacher.subscribe();
        match self.log {
            Some(_) => app.role = Role::Guest,
            None => app.join(teacher.borrow_and_update().clone()),
        }
        (app, teacher)
    }

    /// Wakes the students only if the presenter's screen has changed.
    pub fn publish(&self, presenter: &App) {
        let broadcast = presenter.broadcast();
        if **self.teacher.borrow() != broadcast {
            let challenge = broadcast.orders.challenge_id();
            self.teacher.send_replace(Arc::new(broadcast));
            self.seats
                .send_if_modified(|seats| seats.turn_to(challenge));
        }
    }

    /// A log that nobody reads loses lines, and never holds up the class.
    pub fn log(&self, event: &str) {
        if let Some(log) = &self.log {
            _ = log.try_send(format!("{} {event}", super::results::now()));
        }
    }

    /// Tells the teacher why the results are not being written, or that they are again.
    pub fn note_disk_fault(&self, fault: Option<String>) {
        fault.iter().for_each(|fault| self.log(fault));
        self.seats.send_if_modified(|seats| {
            std::mem::replace(&mut seats.disk_fault, fault) != seats.disk_fault
        });
    }

    /// Tells the teacher if a task has panicked.
    pub fn note_bug(&self, task: &str, panic: Option<JoinError>) {
        if let Some(report) = panic.map(|panic| format!("A bug ended {task}: {panic}")) {
            self.log(&report);
            self.seats.send_modify(|seats| seats.bug = Some(report));
        }
    }

    pub fn close(&self) {
        self.is_closed.send_replace(true);
    }

    pub fn is_closed(&self) -> bool {
        *self.is_closed.borrow()
    }

    pub async fn closed(&self) {
        _ = self
            .is_closed
            .subscribe()
            .wait_for(|&is_closed| is_closed)
            .await;
    }
}
