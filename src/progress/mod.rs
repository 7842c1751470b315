//! The file in which the lessons' progress outlives the program. In a class without a presenter it
//! is the record, from which the gradebook is filled.
//!
//! Several windows may share one file. So each keeps only what it has changed, and a save adds that
//! to the file as it then stands, under a lock. The file is replaced whole, and so opens after a
//! crash at any moment. Saves have their own thread, so that turning a page waits for no disk.

mod contents;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        mpsc::{SyncSender, sync_channel},
    },
    thread,
    time::Duration,
};

use contents::{Changes, Student, Students};

use crate::{
    app::App,
    gradebook::{Corrections, Identity, Mark, StudentKey},
    lesson::{FIRST_OUTLINES, Library, Outlines, Progress},
    lock::lock,
    platform::files,
    text::{BadInput, safe::printable},
};

/// The student in a user's own file.
pub const OWNER: &Identity = &Identity {
    name: String::new(),
    ids: BTreeMap::new(),
};
/// A class's changes come in a stream, and each save writes the whole file.
const GATHERING_TIME: Duration = Duration::from_millis(500);

type OnTrouble = Box<dyn FnOnce(String) + Send>;
type OnMarks = Box<dyn Fn(Identity, Vec<Mark>) + Send + Sync>;

pub struct ProgressFile {
    path: PathBuf,
    memory: Mutex<Memory>,
    /// Held throughout a save.
    backlog: Mutex<Backlog>,
    /// Taken when it is used, so that a trouble is named once.
    on_trouble: Mutex<Option<OnTrouble>>,
    on_marks: OnMarks,
    wake_saver: SyncSender<()>,
}

#[derive(Default)]
struct Memory {
    /// What the file held at the start, and all that this process has seen since.
    known: Students,
    outlines: Outlines,
    changes: Changes,
    /// How many changes there have ever been.
    count: u64,
    /// Whose marks may have changed since the last save.
    marked: BTreeSet<StudentKey>,
}

#[derive(Default)]
struct Backlog {
    /// What earlier saves could not write.
    changes: Changes,
    /// The memory's count at the last save that succeeded.
    saved_count: u64,
}

/// The user's own file, beside the host key.
pub fn default_path() -> Option<PathBuf> {
    Some(files::data_home()?.join("hanoi").join("progress.json"))
}

impl ProgressFile {
    /// Nothing is written until there is progress. If the file cannot be read or written,
    /// `on_trouble` is told why, and the file stays as it is.
    pub fn open(path: PathBuf, on_trouble: impl FnOnce(String) + Send + 'static) -> Arc<Self> {
        let file = Self::new(path, Box::new(on_trouble), Box::new(|_, _| ()));
        if let Err(error) = file.load() {
            file.report(&error);
        }
        file
    }

    /// A class's file, which has to be readable: without it, first tries would count twice. After
    /// each save, `on_marks` is given those that have changed.
    pub fn open_for_class(
        path: PathBuf,
        library: &Library,
        on_trouble: impl FnOnce(String) + Send + 'static,
        on_marks: impl Fn(Identity, Vec<Mark>) + Send + Sync + 'static,
    ) -> Result<Arc<Self>, BadInput> {
        let file = Self::new(path, Box::new(on_trouble), Box::new(on_marks));
        file.load().map_err(|error| {
            let trouble = trouble(&file.path, &error);
            BadInput(format!(
                "{trouble}\nRestore it, or name another file with --progress."
            ))
        })?;
        file.learn_outlines(&mut lock(&file.memory), library);
        Ok(file)
    }

    fn new(path: PathBuf, on_trouble: OnTrouble, on_marks: OnMarks) -> Arc<Self> {
        let (wake_saver, wakes) = sync_channel(1);
        let file = Arc::new(Self {
            path,
            memory: Mutex::default(),
            backlog: Mutex::default(),
            on_trouble: Mutex::new(Some(on_trouble)),
            on_marks,
            wake_saver,
        });
        let saver = Arc::downgrade(&file);
        thread::spawn(move || {
            for () in wakes {
                thread::sleep(GATHERING_TIME);
                if let Some(file) = saver.upgrade() {
                    file.save();
                }
            }
        });
        file
    }

    fn load(&self) -> io::Result<()> {
        let memory = &mut *lock(&self.memory);
        (memory.known, memory.outlines) = contents::read(&self.path)?;
        memory.outlines.extend(FIRST_OUTLINES.clone());
        Ok(())
    }

    /// A file of version 1 has no outlines. It gets a lesson's now, before that can be edited.
    fn learn_outlines(&self, memory: &mut Memory, library: &Library) {
        for lesson in library.courses.iter().map(|course| &course.lesson) {
            if !memory.outlines.contains_key(&lesson.edition) {
                (memory.outlines).insert(lesson.edition.clone(), lesson.outline());
                if memory.known.has_edition(&lesson.edition) {
                    self.save_soon(memory);
                }
            }
        }
    }

    fn save_soon(&self, memory: &mut Memory) {
        memory.count += 1;
        _ = self.wake_saver.try_send(());
    }

    /// Gives a new app all that its student did before.
    pub fn restore(&self, student: &Identity, app: &mut App) {
        let mut memory = lock(&self.memory);
        self.learn_outlines(&mut memory, &app.library);
        if let Some(known) = memory.known.0.get(&student.key()) {
            app.library.restore(&known.lessons, &memory.outlines);
            drop(memory);
            app.resume();
        }
    }

    /// Has whatever is new in a student's library saved soon. True if that holds a first try or a
    /// finished lesson, which they should not see before it is [saved](Self::save).
    pub fn note(&self, student: &Identity, library: &Library) -> bool {
        let memory = &mut *lock(&self.memory);
        let (key, nothing) = (student.key(), Progress::default());
        let mut is_urgent = false;
        for course in library.courses.iter() {
            let edition = &course.lesson.edition;
            let known = memory
                .known
                .0
                .get(&key)
                .and_then(|it| it.lessons.get(edition));
            let known = known.unwrap_or(&nothing);
            if course.progress == *known {
                continue;
            }
            let (now, pages) = (&course.progress, course.lesson.pages.len());
            let change = now.since(known);
            is_urgent |= now.tried() > known.tried();
            is_urgent |= now.is_finished(pages) && !known.is_finished(pages);
            if is_urgent || now.is_begun() != known.is_begun() {
                memory.marked.insert(key.clone());
            }
            memory
                .changes
                .students
                .lessons_of(student)
                .edit(edition)
                .add(change);
            *memory.known.lessons_of(student).edit(edition) = course.progress.clone();
            self.save_soon(memory);
        }
        is_urgent
    }

    /// Moves the progress of those whose rows in the gradebook have changed.
    pub fn correct(&self, corrections: &Corrections) {
        let memory = &mut *lock(&self.memory);
        let mut moves = Changes::default();
        for (old, new) in corrections {
            if let Some(student) = memory.known.0.remove(old) {
                moves.gone.push(old.clone());
                moves.students.lessons_of(new).add(student.lessons);
                memory.marked.insert(new.key());
                self.save_soon(memory);
            }
        }
        memory.known.apply(moves.clone());
        memory.changes.add(moves);
    }

    /// Every student, with their marks.
    pub fn marks(&self) -> Vec<(Identity, Vec<Mark>)> {
        let memory = lock(&self.memory);
        let students = memory.known.0.values();
        students.map(|it| marks(it, &memory.outlines)).collect()
    }

    /// Returns once all that has been noted is on disk, or has failed to get there. Call it before
    /// the program ends. Those who call it at one time share a save.
    pub fn save(&self) {
        let wanted_count = lock(&self.memory).count;
        let mut backlog = lock(&self.backlog);
        if backlog.saved_count >= wanted_count {
            return;
        }
        let mut memory = lock(&self.memory);
        backlog.changes.add(std::mem::take(&mut memory.changes));
        let marked = std::mem::take(&mut memory.marked);
        let students = marked.iter().filter_map(|key| memory.known.0.get(key));
        let new_marks = Vec::from_iter(students.map(|it| marks(it, &memory.outlines)));
        let (count, outlines) = (memory.count, memory.outlines.clone());
        drop(memory);
        match contents::change(&self.path, backlog.changes.clone(), outlines) {
            Ok(()) => (backlog.changes, backlog.saved_count) = (Changes::default(), count),
            Err(error) => self.report(&error),
        }
        for (student, marks) in new_marks {
            (self.on_marks)(student, marks);
        }
    }

    fn report(&self, error: &io::Error) {
        if let Some(on_trouble) = lock(&self.on_trouble).take() {
            on_trouble(trouble(&self.path, error));
        }
    }
}

fn trouble(path: &Path, error: &io::Error) -> String {
    printable(&format!(
        "progress cannot be kept in {}: {error}",
        path.display()
    ))
}

/// Two for each edition that the student has begun. A gradebook keeps the best under each heading.
fn marks(student: &Student, outlines: &Outlines) -> (Identity, Vec<Mark>) {
    let mut marks = Vec::new();
    for (outline, progress) in student.lessons.outlined(outlines).into_iter().rev() {
        if !progress.is_begun() {
            continue;
        }
        let finished = progress.is_finished(outline.pages.len()).then_some(1);
        for (word, score) in [("finished", finished), ("right", progress.right())] {
            let heading = format!("{} {word}", outline.name);
            marks.push(Mark { heading, score });
        }
    }
    (student.identity.clone(), marks)
}
