//! `grade`: checks the arguments before anything runs, since a teacher's mistake must not become
//! a student's mark, and then marks the class. `report` writes the marks.

mod report;

use std::{fs, io::Write, num::NonZero, sync::Arc, thread};

use super::{
    args::grade::{Grade, MarksFormat},
    failure::{Failure, Status, warn},
    output::{Format, FormatArgs, Output, Progress, even_if_unread},
};
use crate::{
    grade::{self, Marker, Marks, Plan, Submission, Template},
    platform,
    text::{
        BadInput, refuse,
        safe::{printable, quoted},
    },
};

pub fn run(args: &Grade) -> Result<Status, Failure> {
    let plan = plan(args)?;
    let submissions = submissions(args)?;
    let marker = Arc::new(Marker::new(plan, &submissions, args.trust)?);
    let stopper = Arc::clone(&marker);
    platform::on_stop(move |request| {
        stopper.stop();
        warn("stopped: not every submission is marked");
        request.end_process()
    })
    .map_err(|error| BadInput(format!("cannot listen for Ctrl-C: {error}")))?;
    let bom = args.bom;
    let format = match args.format {
        MarksFormat::Plain => Format::Plain,
        MarksFormat::Csv => Format::Csv,
        MarksFormat::Json | MarksFormat::Gradescope => Format::Json,
    };
    let mut out = Output::new(&FormatArgs { format, bom })?;

    let progress = Progress::new(Some(submissions.len() as u64), "submissions");
    let mut class = Vec::new();
    let result = marker.mark_class(&submissions, |submission, marks| {
        even_if_unread(report::entry(&mut out, submission, &marks, args))?;
        if marks.had_trouble && args.format != MarksFormat::Plain {
            let name = printable(&submission.path.to_string_lossy());
            warn(format!("{name}: {}", marks.notes.join("; ")));
        }
        progress.advance(1);
        class.push(marks);
        Ok::<_, Failure>(())
    });
    drop(progress);
    while marker.is_stopped() {
        // The thread that took the request ends the process, with the status that it calls for.
        thread::park();
    }
    result?;

    if args.format == MarksFormat::Plain {
        let written = write!(out.writer, "{}", report::summary(&class, args));
        even_if_unread(written.and(out.flush()))?;
    }
    let fail_alike =
        |pair: &[Marks]| pair[0].slip.is_some() && pair[0].slip_name() == pair[1].slip_name();
    if args.run.is_some() && class.len() > 1 && class.windows(2).all(fail_alike) {
        warn(
            "warning: every submission fails in the same way, so check the command and the flags.\n\
             Commands run in the copy, so give your own files by their full paths.",
        );
    }
    Ok(if class.iter().any(|marks| marks.had_trouble) {
        Status::Trouble
    } else if class.iter().all(Marks::is_full) {
        Status::Done
    } else {
        Status::No
    })
}

fn plan(args: &Grade) -> Result<Plan, BadInput> {
    let count = args.submissions.len();
    if args.format == MarksFormat::Gradescope && count > 1 {
        refuse!("--format gradescope is for one submission, and there are {count}");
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
        jobs: args.jobs.map_or_else(processors, usize::from).min(count),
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

fn submissions(args: &Grade) -> Result<Vec<Submission>, BadInput> {
    let mut submissions = Vec::new();
    for path in args.submissions.iter().cloned() {
        let shown = printable(&path.to_string_lossy());
        // A broken link or a special file may be a student's doing, and must not stop the class.
        if let Err(error) = fs::symlink_metadata(&path) {
            refuse!("cannot find the submission {shown}: {error}");
        }
        let submission = Submission { path, keep: None };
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
