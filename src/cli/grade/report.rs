//! The marks in the four formats.

use std::{cmp::Reverse, collections::BTreeMap, io};

use serde::Serialize;
use serde_json::Number;

use crate::{
    cli::args::grade::{Grade, MarksFormat},
    grade::{Marks, Points, RunMark, Submission},
    puzzle::{Disks, Rules},
    text::{
        numeral::counted,
        safe::{csv_line, printable, printable_json},
    },
};

const SLIPS_SHOWN: usize = 5;

/// One submission's part of the output.
pub fn entry(submission: &Submission, marks: &Marks, args: &Grade) -> io::Result<Vec<u8>> {
    let name = &submission.path.to_string_lossy();
    match args.format {
        MarksFormat::Plain => {
            let replay = replay_line(submission, marks, args).unwrap_or_default();
            Ok((plain(name, marks, args.points) + &replay).into())
        }
        MarksFormat::Csv => csv_row(name, marks, args.points, args.disks.0.len()),
        MarksFormat::Json => json(name, marks, args.points),
        MarksFormat::Gradescope => gradescope(marks, args.points),
    }
}

fn plain(name: &str, marks: &Marks, points: Points) -> String {
    let mut lines = vec![match points.score(marks) {
        Some(score) => format!("{name}: {score} of {points}"),
        None => format!("{name}: not marked"),
    }];
    // Runs with one verdict mostly have one cause, and the smallest is the easiest to follow.
    let mut groups: Vec<Vec<&RunMark>> = Vec::new();
    for run in marks.runs.iter().filter(|run| !run.is_optimal()) {
        match groups
            .iter_mut()
            .find(|group| group[0].verdict == run.verdict)
        {
            Some(group) => group.push(run),
            None => groups.push(vec![run]),
        }
    }
    for group in groups {
        let sizes: Vec<_> = group.iter().map(|run| run.disks.get()).collect();
        let mut lead = format!("  {} with {}: ", group[0].verdict.name(), size_list(&sizes));
        for reason in &group[0].reasons {
            lines.push(lead + reason);
            lead = "    ".into();
        }
    }
    lines.extend(marks.slip.map(|slip| format!("  in short: {slip}")));
    lines.extend(marks.notes.iter().map(|note| format!("  {note}")));
    lines.iter().map(|line| printable(line) + "\n").collect()
}

/// The command that shows a failed run. Without the task in its flags, `replay` would infer one,
/// and call a list for 3 disks optimal although 4 were asked for.
fn replay_line(submission: &Submission, marks: &Marks, args: &Grade) -> Option<String> {
    let mut failed = marks.runs.iter().filter(|run| !run.is_optimal());
    let (disks, pegs) = failed.find_map(|run| Some((run.disks.get(), run.pegs.as_ref()?)))?;
    let mut words = vec![
        "-n".into(),
        disks.to_string(),
        "--pegs".into(),
        pegs.0.join(","),
    ];
    let stated = args.list.stated();
    if stated.rules != Rules::default() {
        words.extend(["--rules".into(), stated.rules.name().into()]);
    }
    let patterns = stated.given.patterns.iter();
    words.extend(patterns.flat_map(|pattern| ["--pattern".into(), pattern.to_string()]));
    let file = submission.keep.as_ref()?.join(format!("{disks}.txt"));
    words.push(file.to_string_lossy().into_owned());
    let words = shlex::try_join(words.iter().map(String::as_str)).ok()?;
    Some(format!("  to see it: hanoi replay {}\n", printable(&words)))
}

/// `1 disk`, or `1, 2, 4-6 disks`.
fn size_list(sizes: &[u32]) -> String {
    let stretches = sizes.chunk_by(|one, next| one + 1 == *next);
    let parts: Vec<_> = stretches
        .flat_map(|stretch| match stretch {
            [first, _, .., last] => vec![format!("{first}-{last}")],
            few => few.iter().map(u32::to_string).collect(),
        })
        .collect();
    let noun = if sizes == [1] { "disk" } else { "disks" };
    format!("{} {noun}", parts.join(", "))
}

/// The end of `plain`.
pub fn summary(class: &[Marks]) -> String {
    let full = class.iter().filter(|marks| marks.is_full()).count();
    let submissions = counted(class.len() as u64, "submission");
    let mut text = format!("\n{submissions}, {full} with full marks");
    let unmarked = class.iter().filter(|marks| !marks.is_marked()).count();
    let doubtful = class.iter().filter(|marks| marks.is_doubtful()).count();
    for (count, what) in [(unmarked, "not marked"), (doubtful, "to check by hand")] {
        if count > 0 {
            text += &format!(", {count} {what}");
        }
    }
    text += ".\n";

    let mut tally = BTreeMap::<_, usize>::new();
    for slip in class.iter().filter_map(|marks| marks.slip) {
        *tally.entry(slip).or_default() += 1;
    }
    let mut slips = Vec::from_iter(tally);
    slips.sort_by_key(|&(_, count)| Reverse(count));
    if !slips.is_empty() {
        text += "Commonest slips:\n";
    }
    for (slip, count) in slips.into_iter().take(SLIPS_SHOWN) {
        text += &format!("{count:>5}  {slip}\n");
    }
    text
}

pub fn csv_header(sizes: &[Disks], bom: bool) -> io::Result<Vec<u8>> {
    let mut cells = Vec::from(["file", "score", "points"].map(String::from));
    cells.extend(sizes.iter().map(|disks| format!("disks_{}", disks.get())));
    cells.extend(["slip", "detail"].map(String::from));
    let mark = if bom { "\u{feff}" } else { "" };
    Ok([mark.as_bytes(), &csv_line(cells)?].concat())
}

fn csv_row(name: &str, marks: &Marks, points: Points, sizes: usize) -> io::Result<Vec<u8>> {
    let score = points.score(marks).map(|score| score.to_string());
    let mut cells = vec![
        name.to_owned(),
        score.unwrap_or_default(),
        points.to_string(),
    ];
    let verdict = |index| {
        marks
            .runs
            .get(index)
            .map_or("", |run: &RunMark| run.verdict.name())
    };
    cells.extend((0..sizes).map(|index| verdict(index).to_owned()));
    cells.push(marks.slip.unwrap_or_default().to_owned());

    let first_failure = marks.runs.iter().find(|run| !run.is_optimal());
    let mut details = Vec::from_iter(first_failure.map(RunMark::detail));
    details.extend(marks.notes.iter().cloned());
    cells.push(details.join(". "));
    csv_line(cells)
}

fn json(name: &str, marks: &Marks, points: Points) -> io::Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Entry<'a> {
        file: &'a str,
        score: Option<Number>,
        points: Number,
        runs: Vec<Run<'a>>,
        slip: Option<&'a str>,
        notes: &'a [String],
    }
    #[derive(Serialize)]
    struct Run<'a> {
        disks: u32,
        verdict: &'a str,
        detail: String,
    }
    let runs = marks.runs.iter().map(|run| Run {
        disks: run.disks.get(),
        verdict: run.verdict.name(),
        detail: run.detail(),
    });
    json_line(&Entry {
        file: name,
        score: points.score(marks).map(number).transpose()?,
        points: number(points)?,
        runs: runs.collect(),
        slip: marks.slip,
        notes: &marks.notes,
    })
}

fn gradescope(marks: &Marks, points: Points) -> io::Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Results {
        score: Number,
        output: String,
        /// `text` keeps what a program printed from being shown as HTML.
        output_format: &'static str,
        test_output_format: &'static str,
        tests: Vec<Test>,
    }
    #[derive(Serialize)]
    struct Test {
        name: String,
        score: Number,
        max_score: Number,
        status: &'static str,
        output: String,
    }
    let mut tests = Vec::new();
    for (run, share) in marks.runs.iter().zip(points.shares(marks)) {
        let (score, status) = match run.is_optimal() {
            true => (share, "passed"),
            false => (Points::ZERO, "failed"),
        };
        tests.push(Test {
            name: run.disks.to_string(),
            score: number(score)?,
            max_score: number(share)?,
            status,
            output: format!("{}: {}", run.verdict.name(), run.detail()),
        });
    }
    let mut lines = vec![match marks.runs.len() {
        0 => "Not marked.".to_owned(),
        runs => format!("Optimal runs: {} of {runs}.", marks.optimal_runs()),
    }];
    lines.extend(marks.slip.map(|slip| format!("In short: {slip}.")));
    lines.extend(marks.notes.iter().cloned());
    json_line(&Results {
        score: number(points.score(marks).unwrap_or(Points::ZERO))?,
        output: lines.join("\n"),
        output_format: "text",
        test_output_format: "text",
        tests,
    })
}

fn number(points: Points) -> serde_json::Result<Number> {
    points.to_string().parse()
}

fn json_line(value: &impl Serialize) -> io::Result<Vec<u8>> {
    Ok((printable_json(&serde_json::to_string(value)?) + "\n").into())
}
