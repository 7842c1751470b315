//! `check`: a verdict for each file, and the worst as the exit status.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use super::{
    args::check::Check,
    failure::{Failure, Status, warn},
    output::{Fields, Format, Output, Progress},
};
use crate::{
    check::{self, Account, Grade, Task, Unreadable, Verdict},
    platform,
    puzzle::Position,
    text::{numeral::counted, safe::printable},
};

const STANDARD_INPUT: &str = "-";

type Outcome = Result<Grade, Unreadable>;

/// Each task that the lists imply, by its start and goal: its words, and how many files have it.
type Tasks = BTreeMap<[String; 2], (String, u64)>;

pub fn run(args: &Check) -> Result<Status, Failure> {
    let stated = args.task.stated()?;
    let mut paths = args.files.clone();
    if paths.is_empty() {
        paths.push(STANDARD_INPUT.into());
        if io::stdin().is_terminal() {
            warn("paste a list of moves, then press Ctrl-D; or name files or folders");
        }
    }
    let shows_names = paths != [Path::new(STANDARD_INPUT)];
    let mut output = Output::new(&args.output)?;
    let progress = Progress::new(None, "bytes read");
    let mut worst = Status::Done;
    let mut tasks = Tasks::new();
    for (path, found) in paths.iter().flat_map(|path| files_in(path)) {
        let mut account = Account {
            is_wanted: args.explain,
            ..Account::default()
        };
        let outcome = found.and_then(|()| {
            let (source, progress) = (open(&path)?, &progress);
            check::explained(Counted { source, progress }, &stated, &mut account)
        });
        worst = worst.max(match outcome.as_ref().map(|grade| &grade.verdict) {
            Ok(Verdict::Optimal) => Status::Done,
            Ok(Verdict::Solved { .. }) if !args.optimal => Status::Done,
            Ok(_) => Status::No,
            Err(_) => Status::Trouble,
        });
        let name = path.to_string_lossy();
        let heading = format!("{}: ", printable(&name));
        let heading = if shows_names { &heading } else { "" };
        let explanation = explanation(&account);
        if matches!(output.format, Format::Csv | Format::Json) && !explanation.is_empty() {
            warn(format_args!("{}:{explanation}", printable(&name)));
        }
        let text = || format!("{heading}{}{explanation}", report(&outcome));
        let written = output.write(text, text, || fields(&name, &outcome));
        match written.and_then(|()| output.flush()) {
            // The status is a verdict too, so with nobody reading it still has to cover every file.
            Err(error) if platform::is_closed_pipe(&error) => continue,
            written => written?,
        }
        // A list that breaks off says little about the task that it was meant for.
        if let Ok(Grade { task, verdict, .. }) = &outcome
            && !matches!(verdict, Verdict::Illegal(_))
            && !matches!(verdict, Verdict::Unfinished { is_loop: true, .. })
        {
            let key = [&task.start, &task.goal].map(Position::to_string);
            let (_, files) = tasks.entry(key).or_insert_with(|| (task.describe(), 0));
            *files += 1;
        }
    }
    drop(progress);
    if tasks.len() > 1 {
        warn_of(tasks);
    }
    Ok(worst)
}

fn warn_of(tasks: Tasks) {
    let mut tasks: Vec<_> = tasks.into_values().collect();
    tasks.sort_by_key(|&(_, files)| Reverse(files));
    let with_files =
        |(task, files): &(String, u64)| format!("{task} ({})", counted(*files, "file"));
    let commonest: Vec<_> = tasks.iter().take(3).map(with_files).collect();
    let (count, commonest) = (tasks.len(), commonest.join(", "));
    warn(format!(
        "warning: these files imply {count} different tasks, such as {commonest}.\nTo grade them all against one, give --disks and --pegs, or --start and --goal."
    ));
}

/// A file, or the files under a folder in order of name. Hidden ones are not a student's work.
fn files_in(path: &Path) -> Vec<(PathBuf, Result<(), Unreadable>)> {
    if path == Path::new(STANDARD_INPUT) || !path.is_dir() {
        return vec![(path.to_owned(), Ok(()))];
    }
    let is_clutter = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&&*name)
    };
    let refused =
        |path: &Path, cause: &str| (path.into(), Err(Unreadable::whole(printable(cause))));
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry)) {
        found.push(match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) if entry.file_type().is_file() => (entry.into_path(), Ok(())),
            // Opening a pipe would wait for ever, and a link could lead to anyone's file.
            Ok(entry) => {
                let cause = "it is a link or a special file; name it to have it read";
                refused(entry.path(), cause)
            }
            Err(error) => refused(error.path().unwrap_or(path), &error.to_string()),
        });
    }
    if found.is_empty() {
        found.push(refused(path, "the folder has no files"));
    }
    found
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if path == Path::new(STANDARD_INPUT) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path)?))
}

struct Counted<'a> {
    source: Box<dyn Read>,
    progress: &'a Progress,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.progress.advance(length as u64);
        Ok(length)
    }
}

fn report(outcome: &Outcome) -> String {
    let grade = match outcome {
        Ok(grade) => grade,
        Err(why) => return format!("unreadable: {why}"),
    };
    let mut lines = vec![format!("{}: {}", grade.verdict.name(), grade.summary())];
    lines.extend(grade.details());
    lines.extend(grade.pattern.iter().map(|it| format!("read as: {it}")));
    let picture = grade.picture().unwrap_or_default();
    lines.extend(picture.lines().map(String::from));
    lines.join("\n  ")
}

/// A row for each line: its number, what it was taken for, and its text.
fn explanation(account: &Account) -> String {
    let widths = account.lines.iter().map(|it| it.taken_for.chars().count());
    let width = widths.max().unwrap_or(0);
    let mut rows = String::new();
    for line in &account.lines {
        let (number, taken_for) = (line.number, &line.taken_for);
        rows += &format!("\n{number:>6}  {taken_for:width$}  | {}", line.text);
    }
    if account.lines.len() == Account::MOST_LINES {
        rows += "\n  --explain shows at most 10,000 lines";
    }
    rows
}

fn fields(name: &str, outcome: &Outcome) -> Fields {
    let grade = outcome.as_ref().ok();
    let task = grade.map(|grade| &grade.task);
    let verdict = grade.map(|grade| &grade.verdict);
    let (line, detail) = match outcome {
        Ok(grade) => {
            let sentences = [vec![grade.summary()], grade.details()].concat();
            (grade.fault().map(|fault| fault.line), sentences.join(". "))
        }
        Err(why) => (why.line, why.cause.clone()),
    };
    let (extra, left) = match verdict {
        Some(Verdict::Solved { extra, .. }) => (Some(extra.to_string()), None),
        Some(Verdict::Unfinished { left, .. }) => (None, Some(left.to_string())),
        _ => (None, None),
    };
    let inferred = task.map(Task::inferred_parts).unwrap_or_default();
    vec![
        ("file", name.into()),
        (
            "verdict",
            verdict.map_or("unreadable", Verdict::name).into(),
        ),
        ("source", task.map(|task| task.name_of(&task.start)).into()),
        ("target", task.map(|task| task.name_of(&task.goal)).into()),
        ("inferred", inferred.into()),
        ("disks", task.map(|task| task.start.disks().get()).into()),
        ("moves", grade.map(|grade| grade.moves).into()),
        ("line", line.into()),
        ("extra", extra.into()),
        ("left", left.into()),
        ("detail", detail.into()),
        ("pattern", grade.and_then(|it| it.pattern.clone()).into()),
    ]
}
