//! `grade`: checks the arguments before anything runs, since a teacher's mistake must not become
//! a student's mark, and then marks the class.
//!
//! | File | Its job |
//! |---|---|
//! | `find`, `archive` | from the arguments to each student's programs; unpacks a zip |
//! | `attendance` | whose row each student's work goes in |
//! | `report` | the marks in the four formats |
//! | `feedback` | each student's own report |

mod archive;
mod attendance;
mod feedback;
mod find;
mod report;

use std::{
    cmp::Reverse,
    fs,
    io::{self, Write},
    iter::zip,
    num::NonZero,
    sync::Arc,
    thread,
};

use self::{
    attendance::Attendance,
    find::{File, Found},
};
use super::{
    args::grade::{Grade, MarksFormat},
    failure::{Failure, Status, warn},
    import::{self, read_input},
    output::{Format, FormatArgs, Output, Progress, even_if_unread},
};
use crate::{
    grade::{self, Marker, Marks, Plan, Points, Submission, Template},
    gradebook::{self, Export, Import},
    platform,
    text::{
        BadInput, refuse,
        safe::{printable, quoted},
    },
};

pub fn run(args: &Grade) -> Result<Status, Failure> {
    let read = |path| read_input(path, "class list", Export::read);
    let export = args.students.as_deref().map(read).transpose()?;
    let import = export.as_ref().zip(args.column.as_ref());
    let import = import
        .map(|(export, title)| Import::new(export, title))
        .transpose()?;
    let points = points(args, import.as_ref())?;
    if let Some(destination) = &args.feedback {
        feedback::check(destination, &args.submissions)?;
    }
    let mut found = find::find(args)?;
    let attendance = Attendance::take(&mut found.works, export.as_ref());

    let (files, class) = mark(&found, points, args)?;
    let fail_alike =
        |pair: &[Marks]| pair[0].diagnosis.is_some() && pair[0].slip_name() == pair[1].slip_name();
    if args.run.is_some() && class.len() > 1 && class.windows(2).all(fail_alike) {
        warn(
            "warning: every submission fails in the same way, so check the command and the flags.\n\
             Commands run in the copy, so give your own files by their full paths.",
        );
    }
    attendance.notices.iter().for_each(warn);

    let own_report = |file: &File, marks| report::own(&file.own_name, marks, points);
    if let Some(destination) = &args.feedback {
        let marked = zip(&files, &class).filter(|(_, marks)| marks.is_marked());
        let reports = marked.map(|(file, marks)| (&file.label, own_report(file, marks)));
        feedback::write(destination, reports)?;
    }
    if let Some(mut import) = import {
        import.points = Some(points.to_f64());
        for ((file, marks), place) in zip(&files, &class).zip(&attendance.places) {
            let (Some(place), Some(score)) = (*place, points.score(marks).map(Points::to_f64))
            else {
                continue;
            };
            // `alee.py` and `Ann Lee/` are one student's.
            if import
                .grades
                .get(&place)
                .is_none_or(|other| other.score < score)
            {
                let comment = Some(own_report(file, marks));
                import
                    .grades
                    .insert(place, gradebook::Grade { score, comment });
            }
        }
        import::print(import, args.bom)?;
    }

    let lacks_a_row = export.is_some() && attendance.places.contains(&None);
    Ok(
        if lacks_a_row || class.iter().any(|marks| marks.had_trouble) {
            Status::Trouble
        } else if class.iter().all(Marks::is_full) {
            Status::Done
        } else {
            Status::No
        },
    )
}

fn points(args: &Grade, import: Option<&Import<'_>>) -> Result<Points, BadInput> {
    match (args.points, import) {
        (Some(given), _) => Ok(given),
        (None, Some(import)) => match import.points_on_site()? {
            Some(on_site) => format!("{on_site:.2}").parse(),
            None => Ok(Points::USUAL),
        },
        (None, None) => Ok(Points::USUAL),
    }
}

/// Runs every program, reports on each student's best as it comes, and gives those.
fn mark<'a>(
    found: &'a Found,
    points: Points,
    args: &Grade,
) -> Result<(Vec<&'a File>, Vec<Marks>), Failure> {
    let submissions = submissions(found, args)?;
    let marker = Arc::new(Marker::new(plan(found, args)?, &submissions, args.trust)?);
    let stopper = Arc::clone(&marker);
    let unpacked = found.unpacked.as_ref().map(|it| it.path().to_owned());
    platform::on_stop(move |request| {
        stopper.stop();
        _ = unpacked.as_ref().map(fs::remove_dir_all);
        warn("stopped: not every submission is marked");
        request.end_process()
    })
    .map_err(|error| BadInput(format!("cannot listen for Ctrl-C: {error}")))?;
    let format = match args.format {
        MarksFormat::Plain => Format::Plain,
        MarksFormat::Csv => Format::Csv,
        MarksFormat::Json | MarksFormat::Gradescope => Format::Json,
    };
    let mut out = Output::new(&FormatArgs {
        format,
        bom: args.bom,
    })?;

    let progress = Progress::new(Some(submissions.len() as u64), "submissions");
    let (mut files, mut class) = (Vec::new(), Vec::new());
    let mut of_one_student = Vec::new();
    let result = marker.mark_class(&submissions, |submission, marks| {
        progress.advance(1);
        let programs = found.works[class.len()].to_mark();
        of_one_student.push((submission, marks));
        if of_one_student.len() < programs.len() {
            return Ok(());
        }
        let tried = zip(programs, of_one_student.drain(..));
        let Some((file, (submission, marks))) =
            tried.min_by_key(|(_, (_, marks))| Reverse(merit(marks)))
        else {
            return Ok(());
        };
        if args.column.is_none() {
            even_if_unread(report::entry(
                &mut out,
                &file.shown,
                submission,
                &marks,
                points,
                args,
            ))?;
        }
        let name = printable(&file.shown);
        let is_report_hidden = args.format != MarksFormat::Plain || args.column.is_some();
        let is_listed_later = !file.is_program() && args.students.is_some();
        let tells_trouble = marks.had_trouble && is_report_hidden && !is_listed_later;
        if tells_trouble || (marks.is_doubtful() && args.column.is_some()) {
            warn(format!("{name}: {}", marks.notes.join("; ")));
        }
        files.push(file);
        class.push(marks);
        Ok::<_, Failure>(())
    });
    drop(progress);
    while marker.is_stopped() {
        // The thread that took the request ends the process, with the status that it calls for.
        thread::park();
    }
    result?;

    if args.column.is_some() {
        _ = write!(
            io::stderr(),
            "{}",
            report::summary(&class, args).trim_start()
        );
    } else if args.format == MarksFormat::Plain {
        let written = write!(out.writer, "{}", report::summary(&class, args));
        even_if_unread(written.and(out.flush()))?;
    }
    Ok((files, class))
}

/// Of a student's programs the greatest counts. One that could not be run may have been the best,
/// so only full marks outrank it. A wrong solver tells them more than a helper that printed nothing.
fn merit(marks: &Marks) -> impl Ord + use<> {
    let has_moves = marks.to_replay.is_some();
    (
        marks.is_full(),
        !marks.is_marked(),
        marks.optimal_runs(),
        has_moves,
    )
}

fn plan(found: &Found, args: &Grade) -> Result<Plan, BadInput> {
    let count = found.works.len();
    if args.format == MarksFormat::Gradescope && count > 1 {
        refuse!("--format gradescope is for one submission, and there are {count}");
    }
    // One student's work is most likely the user's own.
    if let (2.., false, Some(why)) = (count, args.trust, platform::process::why_unconfined()) {
        refuse!(
            "programs cannot be confined here: {why}.\nEach could read the others' work, and read or change your files. To run them anyway, add --trust."
        );
    }
    if args.build.as_ref().is_some_and(Template::uses_disks) {
        refuse!("--build cannot use {{n}}: one build serves every number of disks");
    }
    for word in commands(args).filter_map(Template::shell_syntax) {
        warn(format!(
            "warning: no shell runs COMMAND, so {} is passed as it is. For a shell, write sh -c '...'",
            quoted(word)
        ));
    }
    let processors = || thread::available_parallelism().map_or(1, NonZero::get);
    let plan = Plan {
        method: args.method(),
        sizes: args.disks.0.clone(),
        timeout: args.timeout,
        jobs: args
            .jobs
            .map_or_else(processors, usize::from)
            .min(found.to_mark().count()),
        stated: args.list.stated(),
    };
    for &disks in &plan.sizes {
        if plan.moves(disks) > Plan::MOST_MOVES {
            let limit = disks.get() - 1;
            refuse!("{disks} take too many moves under these rules: the limit is {limit}");
        }
    }
    Ok(plan)
}

fn submissions(found: &Found, args: &Grade) -> Result<Vec<Submission>, BadInput> {
    let mut submissions = Vec::new();
    for (work, file) in found.to_mark() {
        let shown = printable(&file.shown);
        let submission = Submission {
            path: file.path.clone(),
            modules: work.modules_of(file),
            keep: None,
        };
        let name = submission.name();
        if commands(args).any(|command| command.would_misread(&name.to_string_lossy())) {
            refuse!(
                "a shell in COMMAND could take the name {shown} for code.\nPass it after the script: sh -c 'python3 \"$0\"' {{}}. For a compiler, put {{}} before -c."
            );
        }
        submissions.push(submission);
    }
    if let Some(keep) = &args.keep {
        grade::folder_for_each(&mut submissions, keep)?;
    }
    Ok(submissions)
}

fn commands(args: &Grade) -> impl Iterator<Item = &Template> {
    args.build.iter().chain(&args.run)
}
