//! The marks in the four formats.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    io::{self, Write},
    path::Path,
};

use serde_json::{Value, json};

use crate::{
    cli::{
        args::grade::{Grade, MarksFormat},
        output::{Fields, Output},
    },
    grade::{Marks, Points, Submission},
    puzzle::Rules,
    text::{
        numeral::{counted, stretches},
        safe::printable,
    },
};

const SLIPS_SHOWN: usize = 5;

/// Writes one submission's part of the output.
pub fn entry(
    out: &mut Output,
    name: &str,
    one: &Submission,
    marks: &Marks,
    points: Points,
    args: &Grade,
) -> io::Result<()> {
    match args.format {
        MarksFormat::Plain => {
            // A file from a zip has no path that a command could be given.
            let offer = if marks.to_trace.is_some() && one.path == Path::new(name) {
                trace_line(name, marks)
            } else {
                replay_line(one, marks, args)
            };
            let offer = offer.unwrap_or_default();
            writeln!(out.writer, "{}{offer}", plain(name, marks, points))
        }
        MarksFormat::Csv => out.row(csv_row(name, marks, points, args)),
        MarksFormat::Json => out.row(json_fields(name, marks, points)),
        MarksFormat::Gradescope => out.row(gradescope(marks, points)),
    }?;
    out.flush()
}

/// What a student is sent about their file.
pub fn own(name: &str, marks: &Marks, points: Points) -> String {
    plain(name, marks, points) + &trace_line(name, marks).unwrap_or_default()
}

fn plain(name: &str, marks: &Marks, points: Points) -> String {
    let mut lines = vec![match points.score(marks) {
        Some(score) => format!("{name}: {score} of {points}"),
        None => format!("{name}: not marked"),
    }];
    lines.extend(in_short(marks).iter().map(|line| format!("  {line}")));
    // Runs with one verdict mostly have one cause, and the smallest is the easiest to follow.
    let failures: Vec<_> = marks.failures().collect();
    let groups = failures.chunk_by(|run, next| run.verdict == next.verdict);
    for (index, group) in groups.enumerate() {
        let sizes: Vec<_> = group.iter().map(|run| run.disks.get()).collect();
        let noun = if sizes == [1] { "disk" } else { "disks" };
        let sizes = stretches(&sizes, "-").join(", ");
        let verdict = group[0].verdict;
        let mut reasons = group[0].reasons.iter();
        let happened = reasons.next().map_or("", String::as_str);
        lines.push(format!("  {verdict} with {sizes} {noun}: {happened}"));
        if index == 0 {
            lines.extend(reasons.map(|reason| format!("    {reason}")));
        }
    }
    lines.extend(marks.notes.iter().map(|note| format!("  {note}")));
    Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n")
}

/// The diagnosis: its name, the student's line, and what is wrong there.
fn in_short(marks: &Marks) -> Vec<String> {
    let Some(diagnosis) = &marks.diagnosis else {
        return Vec::new();
    };
    let mut lines = vec![format!("in short: {}", diagnosis.name)];
    lines.extend(diagnosis.quoted.iter().map(|line| format!("  {line}")));
    if !diagnosis.words.is_empty() {
        lines.push(format!("  {}", diagnosis.words));
    }
    lines
}

fn trace_line(name: &str, marks: &Marks) -> Option<String> {
    let mut words = Vec::from_iter(marks.to_trace.as_ref()?.iter().map(String::as_str));
    if name.starts_with('-') {
        words.push("--");
    }
    words.push(name);
    let words = shlex::try_join(words).ok()?;
    Some(format!(
        "\n  to watch it: hanoi trace {}",
        printable(&words)
    ))
}

/// The command that shows a failed run. Without the task in its flags, `replay` would infer one,
/// and call a list for 3 disks optimal although 4 were asked for.
fn replay_line(submission: &Submission, marks: &Marks, args: &Grade) -> Option<String> {
    let (disks, pegs) = marks.to_replay.as_ref()?;
    let disks = disks.get();
    let mut words = vec!["-n".into(), disks.to_string()];
    words.extend(["--pegs".into(), pegs.0.join(",")]);
    let stated = args.list.stated();
    if stated.rules != Rules::default() {
        words.extend(["--rules".into(), stated.rules.name().into()]);
    }
    let patterns = stated.given.patterns.iter();
    words.extend(patterns.flat_map(|pattern| ["--pattern".into(), pattern.text.clone()]));
    let file = submission.keep.as_ref()?.join(format!("{disks}.txt"));
    words.push(file.to_string_lossy().into_owned());
    let words = shlex::try_join(words.iter().map(String::as_str)).ok()?;
    Some(format!("\n  to see it: hanoi replay {}", printable(&words)))
}

/// The end of `plain`. One file is most likely a student's own, and needs no tally.
pub fn summary(class: &[Marks], args: &Grade) -> String {
    if let [only] = class {
        if only.to_replay.is_some() && only.to_trace.is_none() && args.keep.is_none() {
            return "\nTo watch it go wrong, add --keep out.\n".to_owned();
        }
        return String::new();
    }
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
    for slip in class.iter().filter_map(Marks::slip_name) {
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

fn csv_row(name: &str, marks: &Marks, points: Points, args: &Grade) -> Vec<(String, Value)> {
    let mut row = vec![
        ("file".into(), json!(name)),
        ("score".into(), json!(points.score(marks))),
        ("points".into(), json!(points)),
    ];
    for (index, disks) in args.disks.0.iter().enumerate() {
        // A submission that was not marked has no runs.
        let verdict = marks.runs.get(index).map(|run| run.verdict.to_string());
        row.push((format!("disks_{}", disks.get()), json!(verdict)));
    }
    let mut details = Vec::from_iter(marks.failures().next().map(|run| marks.detail(run)));
    details.extend(marks.notes.iter().cloned());
    row.push(("slip".into(), json!(marks.slip_name())));
    row.push(("detail".into(), json!(details.join(". "))));
    row.push(("line".into(), json!(marks.line())));
    row
}

fn json_fields(name: &str, marks: &Marks, points: Points) -> Fields {
    let runs = marks.runs.iter().map(|run| {
        let verdict = run.verdict.to_string();
        json!({"disks": run.disks.get(), "verdict": verdict, "detail": marks.detail(run)})
    });
    vec![
        ("file", json!(name)),
        ("score", json!(points.score(marks))),
        ("points", json!(points)),
        ("runs", runs.collect()),
        ("slip", json!(marks.slip_name())),
        ("notes", json!(marks.notes)),
        ("line", json!(marks.line())),
    ]
}

fn gradescope(marks: &Marks, points: Points) -> Fields {
    let mut tests = Vec::new();
    for (run, share) in marks.runs.iter().zip(points.shares(marks)) {
        tests.push(json!({
            "name": run.disks.to_string(),
            "score": if run.is_optimal() { share } else { Points::ZERO },
            "max_score": share,
            "status": if run.is_optimal() { "passed" } else { "failed" },
            "output": format!("{}: {}", run.verdict, marks.detail(run)),
        }));
    }
    let mut lines = vec![match marks.runs.len() {
        0 => "Not marked.".to_owned(),
        runs => format!("Optimal runs: {} of {runs}.", marks.optimal_runs()),
    }];
    lines.extend(in_short(marks));
    lines.extend(marks.notes.iter().cloned());
    vec![
        ("score", json!(points.score(marks).unwrap_or(Points::ZERO))),
        ("output", json!(lines.join("\n"))),
        // `text` keeps what a program printed from being shown as HTML.
        ("output_format", json!("text")),
        ("test_output_format", json!("text")),
        ("tests", json!(tests)),
    ]
}
