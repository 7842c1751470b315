//! From the arguments to each student's programs.
//!
//! A file is its student's by the first part of its path that the class does not share: `ann` in
//! `class/ann/hanoi.py`, or the name that a course site gave it.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::{self, Path, PathBuf},
};

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::archive::{self, is_zip};
use crate::{
    cli::args::grade::{Grade, MarksFormat},
    grade::Submission,
    gradebook::Label,
    text::{BadInput, refuse, safe::printable},
};

/// What systems and tools leave in a folder, besides names that start with a dot.
const CLUTTER: [&str; 4] = ["__MACOSX", "__pycache__", "node_modules", "venv"];
/// Of one student's, so that a library that they sent does not hold up the class.
const MOST_PROGRAMS: usize = 20;

/// A file, or a folder that is not searched.
pub struct File {
    pub path: PathBuf,
    /// As the teacher knows it: `submissions.zip/ann.py`.
    pub shown: String,
    /// As the student knows it, without the site's label.
    pub own_name: String,
    pub label: Label,
    role: Role,
    is_in_folder: bool,
}

impl File {
    pub fn is_program(&self) -> bool {
        self.role != Role::Other
    }
}

/// All that one student sent. It has a file at least, and the programs come first.
pub struct Work {
    pub files: Vec<File>,
}

impl Work {
    pub fn label(&self) -> &Label {
        &self.files[0].label
    }

    /// Whether it has no program, and neither a folder nor a site's label to show that a student sent it.
    pub fn is_loose_file(&self) -> bool {
        let first = &self.files[0];
        !first.is_program() && !first.is_in_folder && first.label.sender.site.is_none()
    }

    /// The programs. With none it is the first file, whose report then says why it has no mark.
    pub fn to_mark(&self) -> &[File] {
        let programs = self.files.partition_point(|file| file.is_program());
        &self.files[..programs.clamp(1, MOST_PROGRAMS)]
    }

    /// The student's other source files in a program's folder, by the student's own names for them.
    pub fn modules_of(&self, program: &File) -> BTreeMap<String, PathBuf> {
        let is_header = |path: &Path| path.extension().is_some_and(|it| it == "h" || it == "hpp");
        let mut modules = BTreeMap::new();
        for file in &self.files {
            let is_beside =
                file.path != program.path && file.path.parent() == program.path.parent();
            if !is_beside || !(file.is_program() || is_header(&file.path)) || file.path.is_symlink()
            {
                continue;
            }
            let name = file.own_name.rsplit('/').next().unwrap_or_default();
            // Of several attempts' files, the program's own attempt has the right one.
            if file.label.prefix == program.label.prefix || !modules.contains_key(name) {
                modules.insert(name.to_owned(), file.path.clone());
            }
        }
        modules.remove("");
        modules
    }
}

pub struct Found {
    pub works: Vec<Work>,
    /// Holds what a zip held.
    pub unpacked: Option<TempDir>,
}

impl Found {
    pub fn to_mark(&self) -> impl Iterator<Item = (&Work, &File)> {
        let works = self.works.iter();
        works.flat_map(|work| work.to_mark().iter().map(move |file| (work, file)))
    }
}

pub fn find(args: &Grade) -> Result<Found, BadInput> {
    for path in &args.submissions {
        // A broken link or a special file may be a student's doing, and must not stop the class.
        if let Err(error) = fs::symlink_metadata(path) {
            refuse!("cannot find the submission {}: {error}", shown(path));
        }
    }
    let mut unpacked = match &args.submissions[..] {
        [only] if is_zip(only) => Some(unpack(only)?),
        _ => None,
    };
    let mut tops = match &unpacked {
        Some(folder) => vec![folder.path().to_owned()],
        None => args.submissions.clone(),
    };
    // With --run a folder or a zip is one submission, unless it is a site's download.
    if args.run.is_some() {
        match entries_of_download(&tops) {
            Some(entries) => tops = entries,
            None => (tops, unpacked) = (args.submissions.clone(), None),
        }
    }

    let mut files = labelled(paths_in(tops, args)?);
    if let Some(folder) = &unpacked {
        for file in &mut files {
            let within = file.path.strip_prefix(folder).unwrap_or(&file.path);
            file.shown = args.submissions[0].join(within).display().to_string();
        }
    }
    let works = by_student(files, args);
    if works.is_empty() {
        refuse!("{} holds no submission", shown(&args.submissions[0]));
    }
    Ok(Found { works, unpacked })
}

/// How a path came to be marked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// An argument, which gets a report of its own whatever it is.
    Named,
    /// One of a student's programs, of which the best counts.
    Program,
    Other,
}

fn paths_in(tops: Vec<PathBuf>, args: &Grade) -> Result<Vec<(PathBuf, Role)>, BadInput> {
    let method = args.method();
    let role = |is_program| {
        if is_program {
            Role::Program
        } else {
            Role::Other
        }
    };
    // A site takes one mark and one report for each student.
    let is_for_a_site = args.students.is_some() || args.feedback.is_some();
    let mut paths = Vec::new();
    for top in tops {
        if args.run.is_none() && top.is_dir() {
            let most = Submission::MOST_FILES.saturating_sub(paths.len());
            for (path, is_regular) in files_in(&top, most)? {
                let is_program = is_regular && method.can_run(&path);
                paths.push((path, role(is_program)));
            }
        } else if is_for_a_site {
            let is_program = method.can_run(&top);
            paths.push((top, role(is_program)));
        } else {
            paths.push((top, Role::Named));
        }
    }
    Ok(paths)
}

fn labelled(paths: Vec<(PathBuf, Role)>) -> Vec<File> {
    let names = below_shared_folder(paths.iter().map(|(path, _)| path.as_path()));
    let mut files = Vec::new();
    for ((path, role), name) in paths.into_iter().zip(names) {
        let label = Label::of(&name);
        if role == Role::Named || !label.is_receipt {
            files.push(File {
                shown: path.display().to_string(),
                own_name: label.own_name(&name),
                is_in_folder: name.contains('/'),
                path,
                label,
                role,
            });
        }
    }
    files
}

fn by_student(files: Vec<File>, args: &Grade) -> Vec<Work> {
    let is_one_student = args.format == MarksFormat::Gradescope && args.submissions.len() == 1;
    let mut works: Vec<Work> = Vec::new();
    let mut work_of_sender = HashMap::new();
    for file in files {
        let place = match file.role {
            _ if is_one_student => 0,
            Role::Named => works.len(),
            _ => *work_of_sender
                .entry(file.label.sender.clone())
                .or_insert(works.len()),
        };
        match works.get_mut(place) {
            Some(work) => work.files.push(file),
            None => works.push(Work { files: vec![file] }),
        }
    }
    for Work { files } in &mut works {
        files.sort_by_cached_key(|file| (!file.is_program(), file.path.components().count()));
    }
    works
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn unpack(zip: &Path) -> Result<TempDir, BadInput> {
    let failure = |error| BadInput(format!("cannot unpack {}: {error}", shown(zip)));
    let folder = TempDir::with_prefix("hanoi-download-").map_err(failure)?;
    crate::platform::files::make_folder_private(folder.path()).map_err(failure)?;
    archive::unpack(zip, folder.path()).map_err(failure)?;
    Ok(folder)
}

fn entries(folder: &Path, depth: usize) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && !CLUTTER.contains(&&*name)
    };
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth);
    walk.sort_by_file_name().into_iter().filter_entry(is_wanted)
}

/// Each file, and whether it is a regular one: a link could lead to a classmate's program.
/// An empty folder stands for itself.
fn files_in(folder: &Path, most: usize) -> Result<Vec<(PathBuf, bool)>, BadInput> {
    let mut files = Vec::new();
    for entry in entries(folder, usize::MAX) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push((entry.path().to_owned(), entry.file_type().is_file())),
            Err(error) => files.push((error.path().unwrap_or(folder).to_owned(), false)),
        }
        if files.len() > most {
            refuse!(
                "the submissions hold over 50,000 files, with those in {}",
                shown(folder)
            );
        }
    }
    if files.is_empty() {
        files.push((folder.to_owned(), false));
    }
    Ok(files)
}

/// What a folder holds, if it is the only one and most of that has a site's names.
fn entries_of_download(tops: &[PathBuf]) -> Option<Vec<PathBuf>> {
    let [folder] = tops else { return None };
    let paths = Vec::from_iter(entries(folder, 1).flatten().map(DirEntry::into_path));
    let labels = below_shared_folder(paths.iter().map(PathBuf::as_path));
    let from_site = labels
        .iter()
        .filter(|name| Label::of(name).sender.site.is_some());
    (2 * from_site.count() > paths.len()).then_some(paths)
}

/// Each path without the folders that all of them are in, and with `/` after each folder. A folder
/// that a site made for a student stays, even if they are the only student.
fn below_shared_folder<'a>(paths: impl Iterator<Item = &'a Path>) -> Vec<String> {
    let parts = |path: &Path| {
        let whole = path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let mut parts = Vec::from_iter(whole.iter().map(|it| format!("{}/", it.display())));
        if !path.is_dir() {
            parts.last_mut().map(String::pop);
        }
        parts
    };
    let paths: Vec<_> = paths.map(parts).collect();
    let is_shared = |&(depth, part): &(usize, &String)| {
        let is_above = |path: &Vec<String>| depth + 1 < path.len() && path[depth] == *part;
        paths.iter().all(is_above) && Label::of(part).prefix != *part
    };
    let first = paths.iter().take(1).flatten();
    let shared = first.enumerate().take_while(is_shared).count();
    paths.iter().map(|path| path[shared..].concat()).collect()
}
