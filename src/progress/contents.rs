//! What a progress file holds, and its two versions.

use std::{collections::BTreeMap, fs, io, path::Path};

use serde::{Deserialize, Serialize};

use crate::{
    gradebook::{Identity, StudentKey},
    lesson::{History, Outlines, Progress},
    platform::{
        draft::{self, Readers},
        files,
    },
};

const VERSION: u32 = 2;

#[derive(Clone, Serialize, Deserialize)]
pub struct Student {
    pub identity: Identity,
    pub lessons: History,
}

#[derive(Clone, Default)]
pub struct Students(pub BTreeMap<StudentKey, Student>);

/// What one process has to do to the file, which others may have changed meanwhile.
#[derive(Clone, Default)]
pub struct Changes {
    /// Those who are now known by another identity. They are removed first.
    pub gone: Vec<StudentKey>,
    pub students: Students,
}

/// The file, which is JSON.
#[derive(Serialize, Deserialize)]
struct Version2 {
    version: u32,
    editions: Outlines,
    students: Vec<Student>,
}

/// By a student's name, and then by edition.
#[derive(Deserialize)]
struct Version1 {
    version: u32,
    students: BTreeMap<String, BTreeMap<String, Progress>>,
}

impl Students {
    pub fn lessons_of(&mut self, identity: &Identity) -> &mut History {
        let new = || Student {
            identity: identity.clone(),
            lessons: History::default(),
        };
        &mut self.0.entry(identity.key()).or_insert_with(new).lessons
    }

    pub fn apply(&mut self, changes: Changes) {
        for key in &changes.gone {
            self.0.remove(key);
        }
        for student in changes.students.0.into_values() {
            self.lessons_of(&student.identity).add(student.lessons);
        }
    }

    pub fn has_edition(&self, edition: &str) -> bool {
        self.0.values().any(|it| it.lessons.get(edition).is_some())
    }
}

impl Changes {
    pub fn add(&mut self, later: Self) {
        self.gone.extend(later.gone.iter().cloned());
        self.students.apply(later);
    }
}

/// A file that is missing or empty holds nothing.
pub fn read(path: &Path) -> io::Result<(Students, Outlines)> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read?,
    };
    let mut students = Students::default();
    if let Ok(
        file @ Version2 {
            version: VERSION, ..
        },
    ) = serde_json::from_slice(&bytes)
    {
        for student in file.students {
            students.lessons_of(&student.identity).add(student.lessons);
        }
        return Ok((students, file.editions));
    } else if let Ok(file @ Version1 { version: 1, .. }) = serde_json::from_slice(&bytes) {
        for (name, lessons) in file.students {
            let lessons = History(lessons.into_iter().collect());
            students.lessons_of(&Identity::named(&name)).add(lessons);
        }
    } else if !bytes.is_empty() {
        let cause = "it is not a progress file of this version of hanoi";
        return Err(io::Error::other(cause));
    }
    Ok((students, Outlines::new()))
}

/// Makes the changes to the file as it now stands, with the outlines that it needs.
pub fn change(path: &Path, changes: Changes, outlines: Outlines) -> io::Result<()> {
    let path = draft::follow_links(path);
    if fs::metadata(&path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    files::create_private_folder(draft::folder_of(&path))?;
    // The lock is on another file, since this one is about to be replaced.
    let mut lock_path = path.clone().into_os_string();
    lock_path.push(".lock");
    let turn = fs::File::create(lock_path)?;
    // Some network shares can neither lock nor sync, and are better than no progress.
    _ = turn.lock();
    let (mut students, mut editions) = read(&path)?;
    students.apply(changes);
    editions.extend(outlines);
    editions.retain(|edition, _| students.has_edition(edition));
    let file = Version2 {
        version: VERSION,
        editions,
        students: students.0.into_values().collect(),
    };
    draft::replace(&path, &serde_json::to_vec(&file)?, Readers::Owner)
}
