//! The file in which the lessons' progress outlives the program.
//!
//! Several windows may share one file. So each keeps only what it has changed, and a save adds that
//! to the file as it then stands, under a lock. The file is replaced whole, and so opens after a
//! crash at any moment. Saves have their own thread, so that no screen waits for a disk.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        mpsc::{SyncSender, sync_channel},
    },
    thread,
    time::Duration,
};

use serde::{Deserialize, Serialize};

use crate::{
    app::App,
    lesson::{Library, Progress},
    lock::lock,
    platform::{
        draft::{self, Readers},
        files,
    },
    text::safe::printable,
};

/// The student in a user's own file.
pub const OWNER: &str = "";
const VERSION: u32 = 1;
/// A class's changes come in a stream, and each save writes the whole file.
const GATHERING_TIME: Duration = Duration::from_millis(500);

/// By student, and then by [`Lesson::edition`](crate::lesson::Lesson::edition).
type Students = BTreeMap<String, BTreeMap<String, Progress>>;

type OnTrouble = Box<dyn FnOnce(String) + Send>;

/// The file, which is JSON.
#[derive(Serialize, Deserialize)]
struct Contents {
    version: u32,
    students: Students,
}

pub struct ProgressFile {
    path: PathBuf,
    memory: Mutex<Memory>,
    /// Held throughout a save, with the changes that earlier saves could not write.
    backlog: Mutex<Students>,
    /// Taken when it is used, so that a trouble is named once.
    on_trouble: Mutex<Option<OnTrouble>>,
    wake_saver: SyncSender<()>,
}

#[derive(Default)]
struct Memory {
    /// What the file held at the start, and all that this process has seen since.
    known: Students,
    changes: Students,
}

/// The user's own file, beside the host key.
pub fn default_path() -> Option<PathBuf> {
    Some(files::data_home()?.join("hanoi").join("progress.json"))
}

impl ProgressFile {
    /// Nothing is written until there is progress. If the file cannot be read or written,
    /// `on_trouble` is told why, and the file stays as it is.
    pub fn open(path: PathBuf, on_trouble: impl FnOnce(String) + Send + 'static) -> Arc<Self> {
        let (wake_saver, wakes) = sync_channel(1);
        let file = Arc::new(Self {
            path,
            memory: Mutex::default(),
            backlog: Mutex::default(),
            on_trouble: Mutex::new(Some(Box::new(on_trouble))),
            wake_saver,
        });
        match read(&file.path) {
            Ok(known) => lock(&file.memory).known = known,
            Err(error) => file.report(&error),
        }
        let saver = file.clone();
        thread::spawn(move || {
            for () in wakes {
                thread::sleep(GATHERING_TIME);
                saver.save();
            }
        });
        file
    }

    /// Gives a new app all that its student did before.
    pub fn restore(&self, student: &str, app: &mut App) {
        let lessons = lock(&self.memory).known.get(student).cloned();
        app.resume(lessons.unwrap_or_default());
    }

    /// Has whatever is new in a student's library saved soon.
    pub fn note(&self, student: &str, library: &Library) {
        let mut memory = lock(&self.memory);
        let nothing = Progress::default();
        for course in library.courses.iter() {
            let edition = &course.lesson.edition;
            let known = memory.known.get(student).and_then(|it| it.get(edition));
            let known = known.unwrap_or(&nothing);
            if course.progress != *known {
                let change = course.progress.since(known);
                entry(&mut memory.changes, student, edition).add(change);
                *entry(&mut memory.known, student, edition) = course.progress.clone();
                _ = self.wake_saver.try_send(());
            }
        }
    }

    /// Saves now. Call it before the program ends.
    pub fn save(&self) {
        let mut backlog = lock(&self.backlog);
        let changes = std::mem::take(&mut lock(&self.memory).changes);
        add_all(&mut backlog, changes);
        if backlog.is_empty() {
            return;
        }
        match add_to_file(&self.path, backlog.clone()) {
            Ok(()) => backlog.clear(),
            Err(error) => self.report(&error),
        }
    }

    fn report(&self, error: &io::Error) {
        if let Some(on_trouble) = lock(&self.on_trouble).take() {
            let path = self.path.display();
            let trouble = format!("progress cannot be kept in {path}: {error}");
            on_trouble(printable(&trouble));
        }
    }
}

fn entry<'a>(students: &'a mut Students, student: &str, edition: &str) -> &'a mut Progress {
    let lessons = students.entry(student.to_owned()).or_default();
    lessons.entry(edition.to_owned()).or_default()
}

fn add_all(students: &mut Students, changes: Students) {
    for (student, lessons) in changes {
        for (edition, change) in lessons {
            entry(students, &student, &edition).add(change);
        }
    }
}

fn read(path: &Path) -> io::Result<Students> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read?,
    };
    if bytes.is_empty() {
        return Ok(Students::new());
    }
    match serde_json::from_slice::<Contents>(&bytes) {
        Ok(contents) if contents.version == VERSION => Ok(contents.students),
        _ => Err(io::Error::other(
            "it is not a progress file of this version of hanoi",
        )),
    }
}

fn add_to_file(path: &Path, changes: Students) -> io::Result<()> {
    let path = draft::follow_links(path);
    if fs::metadata(&path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    files::create_private_folder(draft::folder_of(&path))?;
    // The lock is on another file, since this one is about to be replaced.
    let mut lock_path = path.clone().into_os_string();
    lock_path.push(".lock");
    let turn = File::create(lock_path)?;
    // Some network shares can neither lock nor sync, and are better than no progress.
    _ = turn.lock();
    let mut students = read(&path)?;
    add_all(&mut students, changes);
    let contents = Contents {
        version: VERSION,
        students,
    };
    draft::replace(&path, &serde_json::to_vec(&contents)?, Readers::Owner)
}
