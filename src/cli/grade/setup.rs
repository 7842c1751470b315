//! Finds the teacher's mistakes before they can become students' marks.

use std::{fs, num::NonZero, path::Path, thread};

use crate::{
    cli::{
        args::grade::{Grade, MarksFormat},
        failure::warn,
    },
    grade::{self, Plan, Submission, Template},
    text::{
        BadInput, refuse,
        safe::{printable, quoted},
    },
};

pub fn plan(args: &Grade) -> Result<Plan, BadInput> {
    if args.format == MarksFormat::Gradescope && args.submissions.len() > 1 {
        refuse!(
            "--format gradescope is for one submission, and there are {}",
            args.submissions.len()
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
    let jobs = args.jobs.map_or_else(processors, usize::from);
    let plan = Plan {
        build: args.build.clone(),
        run: args.run.clone(),
        sizes: args.disks.0.clone(),
        timeout: args.timeout,
        jobs: jobs.min(args.submissions.len()),
        stated: args.list.stated(),
    };
    let is_too_long = |disks: &&_| plan.moves(**disks) > Plan::MOST_MOVES;
    if let Some(disks) = plan.sizes.iter().find(is_too_long) {
        refuse!(
            "{disks} take too many moves under these rules: the limit is {}",
            disks.get() - 1
        );
    }
    Ok(plan)
}

pub fn submissions(args: &Grade) -> Result<Vec<Submission>, BadInput> {
    for path in &args.submissions {
        check_submission(path, args)?;
    }
    let kept = match &args.keep {
        Some(folder) => grade::keep_folders(folder, &args.submissions)?,
        None => Vec::new(),
    };
    let mut kept = kept.into_iter();
    let submission = |path: &_| Submission {
        path: Path::to_owned(path),
        keep: kept.next(),
    };
    Ok(args
        .submissions
        .iter()
        .map(AsRef::as_ref)
        .map(submission)
        .collect())
}

fn check_submission(path: &Path, args: &Grade) -> Result<(), BadInput> {
    let shown = printable(&path.to_string_lossy());
    // A broken link or a special file may be a student's doing, and must not stop the class.
    if let Err(error) = fs::symlink_metadata(path) {
        refuse!("cannot find the submission {shown}: {error}");
    }
    // The copy of `.` is named after the folder.
    let resolved = path.canonicalize().unwrap_or_default();
    let name = path.file_name().or(resolved.file_name());
    let name = name.unwrap_or_default().to_string_lossy();
    if commands(args).any(|command| command.would_misread(&name)) {
        refuse!(
            "a shell in COMMAND could take the name {shown} for code.\nPass it after the script: sh -c 'python3 \"$0\"' {{}}. For a compiler, put {{}} before -c."
        );
    }
    Ok(())
}

fn commands(args: &Grade) -> impl Iterator<Item = &Template> {
    args.build.iter().chain([&args.run])
}
