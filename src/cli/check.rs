//! `check`: a verdict for each file, and the worst as the exit status.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use super::{
    args::check::Check,
    failure::{Failure, Status, warn},
    output::{Fields, Format, Output, Progress},
};
use crate::{
    check::{self, Account, Grade, Task, Unreadable, Verdict, read::pattern},
    puzzle::{Position, Step},
    text::{numeral::counted, safe::printable},
};

const STANDARD_INPUT: &str = "-";

type Outcome = Result<Grade, Unreadable>;

pub fn run(args: &Check) -> Result<Status, Failure> {
    let stated = args.task.stated()?;
    if args.files.is_empty() && io::stdin().is_terminal() {
        warn("paste a list of moves, then press Ctrl-D; or name files or folders");
    }
    let from_input = [PathBuf::from(STANDARD_INPUT)];
    let paths = if args.files.is_empty() {
        &from_input[..]
    } else {
        &args.files
    };
    let shows_names = paths.len() > 1 || paths[0] != Path::new(STANDARD_INPUT);
    let (mut output, progress) = (
        Output::new(&args.output)?,
        Progress::new(None, "bytes read"),
    );
    let (mut worst, mut tasks) = (Status::Done, BTreeMap::<_, (String, u64)>::new());
    for (path, found) in paths.iter().flat_map(|path| files_in(path)) {
        let mut account = if args.explain {
            Account::wanted()
        } else {
            Account::default()
        };
        let outcome = found.and_then(|()| {
            let (source, progress) = (open(&path)?, &progress);
            check::explained(Counted { source, progress }, &stated, &mut account)
        });
        let name = path.to_string_lossy();
        let explanation = explanation(&account);
        if matches!(output.format, Format::Csv | Format::Json) && !explanation.is_empty() {
            warn(format_args!("{}:{explanation}", printable(&name)));
        }
        let text = || report(shows_names.then_some(&*name), &outcome) + &explanation;
        worst = worst.max(status(&outcome, args.optimal));
        match output
            .write(text, text, || fields(&name, &outcome))
            .and_then(|()| output.flush())
        {
            // The status is a verdict too, so with nobody reading it still has to cover every file.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => continue,
            written => written?,
        }
        // A list that breaks off says little about the task that it was meant for.
        if let Ok(Grade {
            task,
            verdict:
                Verdict::Optimal | Verdict::Solved { .. } | Verdict::Unfinished { is_loop: false, .. },
            ..
        }) = &outcome
        {
            let key = [&task.start, &task.goal].map(Position::to_string);
            tasks.entry(key).or_insert_with(|| (task.describe(), 0)).1 += 1;
        }
    }
    drop(progress);
    if tasks.len() > 1 {
        let mut tasks: Vec<_> = tasks.into_values().collect();
        tasks.sort_by_key(|&(_, files)| std::cmp::Reverse(files));
        let some: Vec<_> = tasks
            .iter()
            .take(3)
            .map(|(task, files)| format!("{task} ({})", counted(*files, "file")))
            .collect();
        warn(format!(
            "warning: these files imply {} different tasks, such as {}.\nTo grade them all against one, give --disks and --pegs, or --start and --goal.",
            tasks.len(),
            some.join(", ")
        ));
    }
    Ok(worst)
}

/// A file, or the files under a folder in order of name. Hidden ones are not a student's work.
fn files_in(path: &Path) -> Vec<(PathBuf, Result<(), Unreadable>)> {
    if path == Path::new(STANDARD_INPUT) || !path.is_dir() {
        return vec![(path.to_owned(), Ok(()))];
    }
    let is_clutter = |name: &str| {
        name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
    };
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| {
        entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy())
    });
    let found: Vec<_> = entries
        .filter_map(|entry| match entry {
            Ok(entry) if entry.file_type().is_dir() => None,
            // Opening a pipe would wait for ever, and a link could lead to anyone's file.
            Ok(entry) if !entry.file_type().is_file() => Some((
                entry.into_path(),
                Err(Unreadable::whole(
                    "it is a link or a special file; name it to have it read",
                )),
            )),
            Ok(entry) => Some((entry.into_path(), Ok(()))),
            Err(error) => Some((
                error.path().unwrap_or(path).to_owned(),
                Err(Unreadable::whole(printable(&error.to_string()))),
            )),
        })
        .collect();
    if found.is_empty() {
        vec![(
            path.to_owned(),
            Err(Unreadable::whole("the folder has no files")),
        )]
    } else {
        found
    }
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new(STANDARD_INPUT) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    })
}

struct Counted<'a> {
    source: Box<dyn Read>,
    progress: &'a Progress,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source
            .read(buffer)
            .inspect(|&length| self.progress.advance(length as u64))
    }
}

const fn status(outcome: &Outcome, must_be_optimal: bool) -> Status {
    match outcome {
        Ok(Grade {
            verdict: Verdict::Optimal,
            ..
        }) => Status::Done,
        Ok(Grade {
            verdict: Verdict::Solved { .. },
            ..
        }) if !must_be_optimal => Status::Done,
        Ok(_) => Status::No,
        Err(_) => Status::Trouble,
    }
}

fn report(name: Option<&str>, outcome: &Outcome) -> String {
    let name = name
        .map(|name| format!("{}: ", printable(name)))
        .unwrap_or_default();
    match outcome {
        Err(Unreadable {
            line: Some(line),
            cause,
        }) => format!("{name}unreadable: line {line}: {cause}"),
        Err(Unreadable { line: None, cause }) => format!("{name}unreadable: {cause}"),
        Ok(grade) => {
            let (mut details, picture) = (grade.details(), grade.picture().unwrap_or_default());
            details.extend(pattern_of(grade).map(|pattern| format!("read as: {pattern}")));
            let below = details
                .iter()
                .map(String::as_str)
                .chain(picture.lines())
                .map(|line| format!("\n  {line}"));
            format!(
                "{name}{}: {}{}",
                grade.verdict.name(),
                grade.summary(),
                below.collect::<String>()
            )
        }
    }
}

fn pattern_of(grade: &Grade) -> Option<String> {
    (!grade.patterns.is_empty()).then(|| pattern::joined(&grade.patterns))
}

/// A row for each line: its number, what it was taken for, and its text.
fn explanation(account: &Account) -> String {
    let widths = account
        .lines
        .iter()
        .map(|line| line.taken_for.chars().count());
    let width = widths.max().unwrap_or(0);
    let mut rows = String::new();
    for line in &account.lines {
        rows += &format!(
            "\n{:>6}  {:width$}  | {}",
            line.number, line.taken_for, line.text
        );
    }
    if account.lines.len() == Account::MOST_LINES {
        rows += "\n  --explain shows at most 10,000 lines";
    }
    rows
}

fn fields(name: &str, outcome: &Outcome) -> Fields {
    let grade = outcome.as_ref().ok();
    let task = grade.map(|grade| &grade.task);
    let (line, detail) = match outcome {
        Err(unreadable) => (unreadable.line, unreadable.cause.clone()),
        Ok(grade) => {
            let line = if let Verdict::Illegal(fault) = grade.verdict {
                Some(fault.line)
            } else {
                None
            };
            (
                line,
                [vec![grade.summary()], grade.details()].concat().join(". "),
            )
        }
    };
    let (extra, left) = match grade.map(|grade| &grade.verdict) {
        Some(Verdict::Solved { extra, .. }) => (Some(extra), None),
        Some(Verdict::Unfinished { left, .. }) => (None, Some(left)),
        _ => (None, None),
    };
    vec![
        ("file", name.into()),
        (
            "verdict",
            grade
                .map_or("unreadable", |grade| grade.verdict.name())
                .into(),
        ),
        ("source", task.map(|task| task.name_of(&task.start)).into()),
        ("target", task.map(|task| task.name_of(&task.goal)).into()),
        (
            "inferred",
            task.map(Task::inferred_parts).unwrap_or_default().into(),
        ),
        ("disks", task.map(|task| task.start.disks().get()).into()),
        ("moves", grade.map(|grade| grade.moves).into()),
        ("line", line.into()),
        ("extra", extra.map(Step::to_string).into()),
        ("left", left.map(Step::to_string).into()),
        ("detail", detail.into()),
        ("pattern", grade.and_then(pattern_of).into()),
    ]
}
