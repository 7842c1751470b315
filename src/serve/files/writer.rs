//! The thread that keeps the class's files, so that no screen ever waits for the disk.

use std::{
    collections::HashMap,
    sync::mpsc::{Receiver, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

use tokio::sync::oneshot;

use crate::{
    app::{class::QuestionId, scene::ChallengeId},
    lesson::Mark,
    serve::files::{ClassFiles, Column, Report, ResultRow},
};

/// How often the files are looked at when there is nothing new, to repair a stale save.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// A hall's answers come in a rush, and each save writes the whole gradebook.
const GATHERING_TIME: Duration = Duration::from_millis(200);

/// What has a column in the gradebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Assignment {
    Challenge(ChallengeId),
    Question(QuestionId),
}

pub enum Job {
    Present {
        name: String,
    },
    AddColumn {
        assignment: Assignment,
        title: String,
    },
    Mark {
        name: String,
        assignment: Assignment,
        is_right: bool,
    },
    /// Students reach a lesson's page each in their own time, so its title finds its column.
    PageMark {
        name: String,
        mark: Mark,
    },
    /// `saved` is dropped once the row is on disk, or has failed to get there.
    Finish {
        row: ResultRow,
        saved: oneshot::Sender<()>,
    },
    /// The class is over.
    End,
}

pub type Queue = Sender<Job>;

struct Writer {
    files: ClassFiles,
    columns: HashMap<Assignment, Column>,
    /// A question gets its column at its first answer, so that one asked by mistake leaves none.
    unanswered: HashMap<Assignment, String>,
    waiting: Vec<oneshot::Sender<()>>,
}

/// Runs until the class ends. An error has the rows that could not be saved, ready to print.
pub fn run(
    files: ClassFiles,
    jobs: &Receiver<Job>,
    on_save: impl Fn(Report),
) -> Result<(), String> {
    let mut writer = Writer {
        files,
        columns: HashMap::new(),
        unanswered: HashMap::new(),
        waiting: Vec::new(),
    };
    let mut due = Instant::now() + CHECK_INTERVAL;
    loop {
        match jobs.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(job) => match writer.add(job) {
                Some(delay) => due = due.min(Instant::now() + delay),
                None => break,
            },
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                on_save(writer.files.save());
                writer.waiting.clear();
                due = Instant::now() + CHECK_INTERVAL;
            }
        }
    }
    writer.files.close()
}

impl Writer {
    fn add_column(&mut self, assignment: Assignment, title: &str) {
        self.columns
            .insert(assignment, self.files.add_column(title));
    }

    /// Gives how long the job may wait for its save. None at the end of the class.
    fn add(&mut self, job: Job) -> Option<Duration> {
        match job {
            Job::Present { name } => self.files.present(&name),
            Job::AddColumn { assignment, title } => match assignment {
                Assignment::Challenge(_) => self.add_column(assignment, &title),
                Assignment::Question(_) => _ = self.unanswered.insert(assignment, title),
            },
            Job::Mark {
                name,
                assignment,
                is_right,
            } => {
                if let Some(title) = self.unanswered.remove(&assignment) {
                    self.add_column(assignment, &title);
                }
                if let Some(&column) = self.columns.get(&assignment) {
                    self.files.mark(&name, column, is_right);
                }
            }
            Job::PageMark { name, mark } => {
                let column = self.files.column(&mark.title);
                self.files.mark(&name, column, mark.is_right);
            }
            Job::Finish { row, saved } => {
                self.files.finish(&row);
                self.waiting.push(saved);
                return Some(Duration::ZERO);
            }
            Job::End => return None,
        }
        Some(GATHERING_TIME)
    }
}
