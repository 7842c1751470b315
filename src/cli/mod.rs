//! Arguments in, exit status out.

pub(crate) mod args;
mod ask;
mod failure;
mod screen;
#[cfg(feature = "ssh")]
mod serve;

use std::process::ExitCode;

use args::{Cli, Command};
use ask::Kind;
use clap::Parser;
use failure::{Failure, Status};

use crate::text::{BadInput, safe::printable};

/// Runs the program with this process's arguments.
pub fn run() -> ExitCode {
    ExitCode::from(dispatch().unwrap_or_else(Failure::report) as u8)
}

fn dispatch() -> Result<Status, Failure> {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return Err(brief(&error).into()),
        Err(help) => return Ok(help.print().map(|()| Status::Done)?),
    };
    match cli.command {
        #[cfg(feature = "ssh")]
        Some(Command::Serve(flags)) => serve::run(&flags),
        None => screen::run(&cli.screen),
        Some(Command::Move(args)) => ask::run(Kind::Move(args.whose.solver), &args.question),
        Some(Command::State(args)) => ask::run(Kind::State(args.whose.solver), &args.question),
        Some(Command::Earl(question)) => ask::run(Kind::Earl, &question),
        Some(Command::Dave(question)) => ask::run(Kind::Dave, &question),
    }
}

/// clap's cause and its suggestion on one line, without the usage.
fn brief(error: &clap::Error) -> BadInput {
    let text = error.to_string();
    let lines = text.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let cause = lines.map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    let cause = printable(cause.trim_start_matches("error: ")).replace(" tip:", ";");
    BadInput(format!("{cause}\nSee `hanoi --help`."))
}
