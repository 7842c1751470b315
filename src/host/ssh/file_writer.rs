//! The thread that keeps the class's files, so that no screen ever waits for the disk.

use std::{
    collections::HashMap,
    sync::mpsc::{Receiver, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

use tokio::sync::oneshot;

use crate::{
    app::{class::QuestionId, lesson::Mark, scene::ChallengeId},
    host::class_files::{ClassFiles, Column, Finish, Report},
};

/// How often the files are looked at when there is nothing new, to repair a stale save.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// A hall's answers come in a rush, and each save writes the whole gradebook.
const GATHERING_TIME: Duration = Duration::from_millis(200);

/// What has a column in the gradebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    Challenge(ChallengeId),
    Question(QuestionId),
}

pub enum Entry {
    Present {
        name: String,
    },
    Task {
        task: Task,
        title: String,
    },
    Mark {
        name: String,
        task: Task,
        is_right: bool,
    },
    /// Students reach a lesson's page each in their own time, so its title finds its column.
    PageMark {
        name: String,
        mark: Mark,
    },
    /// `saved` is dropped once the row is on disk, or has failed to get there.
    Finish {
        row: Finish,
        saved: oneshot::Sender<()>,
    },
    /// The class is over.
    End,
}

pub type Queue = Sender<Entry>;

struct Writer {
    files: ClassFiles,
    columns: HashMap<Task, Column>,
    waiting: Vec<oneshot::Sender<()>>,
}

/// Runs until the class ends. An error has the rows that could not be saved, ready to print.
pub fn run(
    files: ClassFiles,
    entries: &Receiver<Entry>,
    on_save: impl Fn(Report),
) -> Result<(), String> {
    let mut writer = Writer {
        files,
        columns: HashMap::new(),
        waiting: Vec::new(),
    };
    let mut due = Instant::now() + CHECK_INTERVAL;
    loop {
        match entries.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(Entry::End) | Err(RecvTimeoutError::Disconnected) => return writer.files.close(),
            Ok(entry) => due = due.min(Instant::now() + writer.add(entry)),
            Err(RecvTimeoutError::Timeout) => {
                on_save(writer.files.save());
                writer.waiting.clear();
                due = Instant::now() + CHECK_INTERVAL;
            }
        }
    }
}

impl Writer {
    /// Gives how long the entry may wait for its save.
    fn add(&mut self, entry: Entry) -> Duration {
        match entry {
            Entry::Present { name } => self.files.present(&name),
            Entry::Task { task, title } => {
                self.columns.insert(task, self.files.add_column(&title));
            }
            Entry::Mark {
                name,
                task,
                is_right,
            } => {
                if let Some(&column) = self.columns.get(&task) {
                    self.files.mark(&name, column, is_right);
                }
            }
            Entry::PageMark { name, mark } => {
                let column = self.files.column(&mark.title);
                self.files.mark(&name, column, mark.is_right);
            }
            Entry::Finish { row, saved } => {
                self.files.finish(&row);
                self.waiting.push(saved);
                return Duration::ZERO;
            }
            Entry::End => {}
        }
        GATHERING_TIME
    }
}
