//! What the connections share: the teacher's screen, the students' records, and the log.
//!
//! | File | Its job |
//! |---|---|
//! | `seat` | one connection's hold on a student's record |
//! | `newcomer` | which row of the class list a user name means |
//! | `records` | a record for each student |
//! | `liveness` | whether a client still answers |

pub mod liveness;
pub mod newcomer;
pub mod records;
pub mod seat;

use std::{
    net::IpAddr,
    sync::{
        Arc, Mutex, MutexGuard,
        mpsc::{Sender, SyncSender},
    },
    time::Duration,
};

use jiff::Timestamp;
use tokio::{sync::watch, task::JoinError, time::Instant};

use super::{
    files::{Job, Report, Task},
    room::records::{Claim, Records, Refusal},
};
use crate::{
    app::{
        App, Event,
        class::{Broadcast, Orders, Roster},
    },
    gradebook::Identity,
    lock::lock,
    progress::ProgressFile,
    table::ClassList,
};

/// The roster has room for no more.
const NOTICES_KEPT: usize = 3;

pub enum Mode {
    Presented,
    /// Nobody presents, and events go to this log.
    Headless(SyncSender<String>),
}

pub struct Room {
    /// The SSH password, unless the class is open.
    pub code: Option<String>,
    pub capacity: usize,
    /// What each student's app starts as.
    opening: App,
    teacher: watch::Sender<Arc<Broadcast>>,
    state: Mutex<State>,
    files: Sender<Job>,
    mode: Mode,
    progress: Option<Arc<ProgressFile>>,
    opened: Instant,
    is_closed: watch::Sender<bool>,
}

#[derive(Default)]
pub(super) struct State {
    pub records: Records,
    /// The student whose board the teacher has open.
    watched: Option<String>,
    /// None without a gradebook.
    pub list: Option<Arc<ClassList>>,
    pub began_with_list: bool,
    file_troubles: Vec<String>,
    file_notices: Vec<String>,
    bug: Option<String>,
}

impl Room {
    pub fn new(
        opening: App,
        code: Option<String>,
        capacity: usize,
        files: Sender<Job>,
        mode: Mode,
        progress: Option<Arc<ProgressFile>>,
    ) -> Self {
        Self {
            code,
            capacity,
            teacher: watch::Sender::new(Arc::new(opening.broadcast())),
            opening,
            state: Mutex::default(),
            files,
            mode,
            progress,
            opened: Instant::now(),
            is_closed: watch::Sender::new(false),
        }
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// The records' clock.
    pub(super) fn age(&self) -> Duration {
        self.opened.elapsed()
    }

    fn enter(&self, student: Identity, address: IpAddr) -> Result<Claim, Refusal> {
        let State { records, list, .. } = &mut *self.state();
        records.enter(student, list.as_deref(), address, self.capacity)
    }

    /// The event with which a student joins, and the broadcasts that follow it.
    pub(super) fn welcome(&self) -> (Event, watch::Receiver<Arc<Broadcast>>) {
        let mut teacher = self.teacher.subscribe();
        let broadcast = match self.mode {
            Mode::Presented => Some(teacher.borrow_and_update().clone()),
            Mode::Headless(_) => None,
        };
        (Event::Joined(broadcast), teacher)
    }

    /// Wakes the students only if the presenter's screen has changed.
    pub fn publish(&self, presenter: &App) {
        let broadcast = presenter.broadcast();
        let before = self.teacher.borrow().clone();
        let mut state = self.state();
        state.watched = presenter.watched().map(str::to_owned);
        // The column and the open question come first, so that no answer can find them missing.
        self.add_columns(&before.orders, &broadcast.orders);
        state.records.open_question = broadcast.orders.open_poll().map(|poll| poll.id);
        drop(state);
        if *before != broadcast {
            self.teacher.send_replace(Arc::new(broadcast));
        }
    }

    fn add_columns(&self, before: &Orders, now: &Orders) {
        if let Some(challenge) = &now.challenge
            && before.challenge_id() != Some(challenge.id)
        {
            let title = format!("challenge, {}", challenge.attempt.start.disks());
            self.write(Job::Announce(Task::Challenge(challenge.id), title));
        }
        if let Some(poll) = &now.poll
            && before.poll.as_ref().is_none_or(|last| last.id != poll.id)
        {
            // The class may have been shown the answer, so the teacher has to know which is which.
            let is_repeat = (before.poll.as_ref())
                .is_some_and(|last| last.title == poll.title && last.ask == poll.ask);
            let again = if is_repeat { " again" } else { "" };
            let title = format!("{}{again}", poll.title);
            self.write(Job::Announce(Task::Question(poll.id), title));
        }
    }

    pub fn roster(&self) -> Roster {
        let teacher = self.teacher.borrow().clone();
        let state = self.state();
        let board = state.watched.as_ref().and_then(|name| {
            let app = state.records.app_of(name)?;
            let scene = match app.role.student() {
                Some(student) if student.is_following() => student.board(&teacher.scene),
                _ => app.scene.clone(),
            };
            Some((name.clone(), scene))
        });
        let troubles = state.file_troubles.iter().chain(&state.bug);
        Roster {
            entries: state.records.entries(self.age()),
            board,
            troubles: troubles.cloned().collect(),
            notices: state.file_notices.clone(),
        }
    }

    /// Queues something for the files. After the class has ended there is nobody to take it.
    pub fn write(&self, job: Job) {
        _ = self.files.send(job);
    }

    /// A log that nobody reads loses lines, and never holds up the class.
    pub(super) fn log(&self, event: &str) {
        if let Mode::Headless(log) = &self.mode {
            let time = Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ");
            _ = log.try_send(format!("{time} {event}"));
        }
    }

    /// Tells the teacher why a file is behind, and what has been done to one unasked. Follows the
    /// students whose rows have changed.
    pub fn note_save(&self, report: Report) {
        let mut state = self.state();
        let is_new = |trouble: &&String| !state.file_troubles.contains(trouble);
        for line in report.troubles.iter().filter(is_new).chain(&report.notices) {
            self.log(line);
        }
        if let (None, Some(first)) = (&state.list, &report.list) {
            state.began_with_list = !first.students.is_empty();
        }
        if let Some(list) = &report.list {
            state.records.correct(&report.corrections, list);
        }
        if let Some(progress) = &self.progress {
            progress.correct(&report.corrections);
        }
        state.list = report.list;
        state.file_troubles = report.troubles;
        state.file_notices.extend(report.notices);
        let too_many = state.file_notices.len().saturating_sub(NOTICES_KEPT);
        state.file_notices.drain(..too_many);
    }

    /// Tells the teacher if a task has panicked.
    pub(super) fn note_bug(&self, task: &str, panic: Option<JoinError>) {
        if let Some(report) = panic.map(|panic| format!("A bug ended {task}: {panic}")) {
            self.log(&report);
            self.state().bug = Some(report);
        }
    }

    pub fn close(&self) {
        self.is_closed.send_replace(true);
    }

    pub(super) fn is_closed(&self) -> bool {
        *self.is_closed.borrow()
    }

    pub(super) async fn closed(&self) {
        let mut news = self.is_closed.subscribe();
        _ = news.wait_for(|&is_closed| is_closed).await;
    }
}
