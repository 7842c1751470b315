//! The files that a class leaves behind, which the teacher may open and save over at any moment.
//!
//! The class's own memory is the truth about its marks, and the file is the truth about everything
//! else. So each save reads the file, writes into it whatever it lacks, and replaces it whole
//! or, for new rows of the results, adds to its end.
//!
//! | File | Its job |
//! |---|---|
//! | `results` | the finishes, and which of them a sheet lacks |
//! | `tasks` | the gradebook's heading for each of a class's tasks |
//! | `keeper` | keeps one file in step with its ledger, which is one of those two, and says what is wrong |
//! | `disk` | reads and writes a file that another program may be writing |

mod disk;
mod keeper;
mod results;
mod tasks;
#[cfg(test)]
mod tests;

use std::{
    fs,
    path::Path,
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use jiff::ZonedDateTime;
use keeper::Keeper;
pub use results::ResultRow;
use results::Results;
use tasks::ClassMarks;
pub use tasks::Task;
use tokio::sync::oneshot;

use crate::{
    gradebook::{Corrections, Identity, Mark},
    platform::draft,
    table::ClassList,
    text::{BadInput, refuse},
};

/// How often the files are looked at when there is nothing new, to repair a stale save.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// A hall's answers come in a rush, and each save writes the whole gradebook.
const GATHERING_TIME: Duration = Duration::from_millis(200);

pub struct Settings<'a> {
    pub results: Option<&'a Path>,
    pub gradebook: Option<&'a Path>,
    /// Each file that is in UTF-8 gets a byte-order mark.
    pub wants_bom: bool,
    /// The students in the progress file, and their marks.
    pub recalled: Vec<(Identity, Vec<Mark>)>,
    pub clock: Clock,
}

#[derive(Clone, Copy)]
pub struct Clock {
    /// In the teacher's time zone: by UTC, an evening class in America would be dated tomorrow.
    pub now: fn() -> ZonedDateTime,
    pub sleep: fn(Duration),
}

impl Clock {
    pub const SYSTEM: Self = Self {
        now: ZonedDateTime::now,
        sleep: std::thread::sleep,
    };
}

pub enum Job {
    /// The title `challenge, 4 disks` gives a heading like `2026-03-09 #2 challenge, 4 disks`.
    Announce(Task, String),
    /// A student, and whether they were right.
    Mark(Identity, Task, bool),
    /// With no presenter: a student, and the marks that their progress has earned.
    Progress(Identity, Vec<Mark>),
    /// The sender is dropped once the row is on disk, or has failed to get there.
    Finish(Box<ResultRow>, oneshot::Sender<()>),
    /// The class is over.
    End,
}

/// How things stand after a save.
#[derive(Default)]
pub struct Report {
    /// Why a file is behind. It is given at every save until the file has caught up.
    pub troubles: Vec<String>,
    /// What was done unasked, such as putting rows back. Each is given once, and may name a student.
    pub notices: Vec<String>,
    /// The students in the gradebook, if there is one.
    pub list: Option<Arc<ClassList>>,
    pub corrections: Corrections,
}

/// A class's results file and gradebook, either of which may be absent.
pub struct ClassFiles {
    results: Option<Keeper<Results>>,
    gradebook: Option<Keeper<ClassMarks>>,
    clock: Clock,
    /// The students whose "Solved" waits for the next save.
    waiting: Vec<oneshot::Sender<()>>,
}

impl ClassFiles {
    /// Makes the files that do not exist, and finds out now whether the others can be read and written.
    pub fn open(settings: &Settings) -> Result<Self, BadInput> {
        let (results, gradebook) = (settings.results, settings.gradebook);
        if let (Some(results), Some(gradebook)) = (results, gradebook)
            && is_same_file(results, gradebook)
        {
            refuse!("--results and --gradebook name the same file. Give each its own");
        }
        let mut marks = ClassMarks::default();
        for (student, earned) in &settings.recalled {
            marks.gradebook.recall(student, earned);
        }
        let results = results.map(|it| Keeper::open(it, settings, Results::default()));
        let results = results.transpose()?;
        Ok(Self {
            results,
            gradebook: gradebook
                .map(|it| Keeper::open(it, settings, marks))
                .transpose()?,
            clock: settings.clock,
            waiting: Vec::new(),
        })
    }

    /// Keeps the files until the class ends. A save can take a good part of a second, so run this on
    /// a thread of its own. Gives the last report, whose troubles have the unsaved rows.
    pub fn keep(mut self, jobs: &Receiver<Job>, on_save: impl Fn(Report)) -> Report {
        let mut due = Instant::now() + CHECK_INTERVAL;
        loop {
            match jobs.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(Job::End) | Err(RecvTimeoutError::Disconnected) => return self.close(),
                Ok(job) => {
                    self.take(job);
                    due = due.min(Instant::now() + GATHERING_TIME);
                    if !self.waiting.is_empty() {
                        due = due.min(Instant::now());
                    }
                }
                Err(RecvTimeoutError::Timeout) => {
                    on_save(self.save());
                    due = Instant::now() + CHECK_INTERVAL;
                }
            }
        }
    }

    pub(super) fn take(&mut self, job: Job) {
        let now = (self.clock.now)();
        let today = now.date();
        match (job, &mut self.gradebook) {
            (Job::Announce(task, title), Some(book)) => book.edit().announce(task, title, today),
            (Job::Mark(student, task, is_right), Some(book)) => {
                book.edit().mark(&student, task, is_right, today);
            }
            (Job::Progress(student, marks), Some(book)) => {
                book.edit().gradebook.record(&student, &marks);
            }
            (Job::Finish(row, saved), _) => {
                if let Some(results) = &mut self.results {
                    results.edit().add(&row, now.timestamp());
                }
                self.waiting.push(saved);
            }
            _ => {}
        }
    }

    /// Writes all that is new, and puts back what a stale save has removed. What cannot be written
    /// is kept for the next call.
    pub fn save(&mut self) -> Report {
        let mut report = Report::default();
        if let Some(results) = &mut self.results {
            results.save(&mut report);
        }
        if let Some(gradebook) = &mut self.gradebook {
            gradebook.save(&mut report);
            let saved = &mut gradebook.ledger.gradebook;
            report.list = Some(saved.list.clone());
            report.corrections = std::mem::take(&mut saved.corrections);
        }
        self.waiting.clear();
        report
    }

    fn close(mut self) -> Report {
        let mut report = Report::default();
        if let Some(results) = &mut self.results {
            results.close(&mut report);
        }
        if let Some(gradebook) = &mut self.gradebook {
            gradebook.edit().end();
            gradebook.close(&mut report);
            // One row that a course site does not know can make it refuse the whole file.
            let added = gradebook.ledger.gradebook.added.join("; ");
            if !added.is_empty() {
                let notice = format!("the gradebook has new rows for: {added}");
                report.notices.push(notice);
            }
        }
        report
    }
}

/// Also true of two names for a file that is yet to be made.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| {
        let path = draft::follow_links(path);
        let folder = fs::canonicalize(draft::folder_of(&path)).ok()?;
        let to_be_made = folder.join(path.file_name()?);
        Some(fs::canonicalize(&path).unwrap_or(to_be_made))
    };
    place(one).is_some_and(|one| Some(one) == place(other))
}
