//! `grade`: a mark for each submission. `setup` checks the arguments before anything runs, and
//! `report` writes the marks.

mod report;
mod setup;

use std::{
    io::{self, Write},
    sync::Arc,
    thread,
};

use super::{
    args::grade::{Grade, MarksFormat},
    failure::{Failure, Status, warn},
    output::Progress,
};
use crate::{
    grade::{self, Cancel, Marks},
    platform,
    text::{BadInput, safe::printable},
};

pub fn run(args: &Grade) -> Result<Status, Failure> {
    let plan = setup::plan(args)?;
    let submissions = setup::submissions(args)?;
    let cancel = clear_up_on_stop()?;
    let mut stdout = platform::stdout()?;
    let mut write = |bytes: &[u8]| match stdout.write_all(bytes) {
        // The status is a verdict too, so with nobody reading it still has to cover everyone.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    };

    let progress = Progress::new(Some(submissions.len() as u64), "submissions");
    let mut class = Vec::new();
    let result = grade::mark_class(&submissions, &plan, &cancel, |submission, marks| {
        let name = submission.path.to_string_lossy();
        if class.is_empty() && args.format == MarksFormat::Csv {
            write(&report::csv_header(&plan.sizes, args.bom)?)?;
        }
        write(&report::entry(submission, &marks, args)?)?;
        if marks.had_trouble && args.format != MarksFormat::Plain {
            warn(format!("{}: {}", printable(&name), marks.notes.join("; ")));
        }
        progress.advance(1);
        class.push(marks);
        Ok::<_, Failure>(())
    });
    drop(progress);
    while cancel.is_requested() {
        // The thread that took the request ends the process, with the status that it calls for.
        thread::park();
    }
    result?;

    if args.format == MarksFormat::Plain {
        write(report::summary(&class).as_bytes())?;
    }
    if all_fail_alike(&class) {
        warn(
            "warning: every submission fails in the same way, so check the command and the flags.\n\
             Commands run in the copy, so give your own files by their full paths.",
        );
    }
    Ok(class.iter().map(status).max().unwrap_or(Status::Done))
}

fn clear_up_on_stop() -> Result<Arc<Cancel>, BadInput> {
    let cancel = Arc::new(Cancel::default());
    let shared = Arc::clone(&cancel);
    platform::on_stop(move |request| {
        shared.request_and_wait();
        warn("stopped: not every submission is marked");
        request.end_process()
    })
    .map_err(|error| BadInput(format!("cannot listen for Ctrl-C: {error}")))?;
    Ok(cancel)
}

fn all_fail_alike(class: &[Marks]) -> bool {
    let is_alike = |pair: &[Marks]| pair[0].slip.is_some() && pair[0].slip == pair[1].slip;
    class.len() > 1 && class.windows(2).all(is_alike)
}

fn status(marks: &Marks) -> Status {
    if marks.had_trouble {
        Status::Trouble
    } else if marks.is_full() {
        Status::Done
    } else {
        Status::No
    }
}
