//! Arguments in, exit status out.
//!
//! | File | Its job |
//! |---|---|
//! | `args` | the flags and the help of every command |
//! | `answers` | `move`, `state`, `earl`, `dave`, `locate`, `moves` and `solve` |
//! | `check`, `figure`, `grade`, `quiz`, `serve` | the command of that name |
//! | `screen` | `hanoi` without a command, and `replay` |
//! | `manual` | `completions` and `man` |
//! | `output`, `failure` | the formats of standard output; errors and the exit status |

mod answers;
pub(crate) mod args;
mod check;
mod failure;
mod figure;
mod grade;
mod manual;
mod output;
mod quiz;
mod screen;
#[cfg(feature = "ssh")]
mod serve;

use std::process::ExitCode;

use answers::{ask, route};
use args::{Cli, Command};
use clap::{CommandFactory, FromArgMatches};
use failure::{Failure, Status};

use crate::{
    platform,
    text::{BadInput, safe::printable},
};

/// Runs the program with this process's arguments.
pub fn run() -> ExitCode {
    ExitCode::from(dispatch().unwrap_or_else(Failure::report) as u8)
}

fn dispatch() -> Result<Status, Failure> {
    let arguments: Vec<_> = platform::arguments().collect();
    let mut command = args::groups::grouped(Cli::command());
    let matches = command.try_get_matches_from_mut(&arguments);
    let cli = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            // A subcommand can only be the first argument.
            let subcommand = arguments
                .get(1)
                .and_then(|name| command.find_subcommand(name));
            return Err(brief(&error, subcommand.map(clap::Command::get_name)).into());
        }
        Err(help) => return Ok(help.print().map(|()| Status::Done)?),
    };
    match cli.command {
        #[cfg(feature = "ssh")]
        Some(Command::Serve(flags)) => serve::run(&flags),
        None => screen::run(&cli.screen),
        Some(Command::Move(args)) => ask::nth_move(&args),
        Some(Command::State(args)) => ask::state(&args),
        Some(Command::Earl(args)) => ask::earl(&args),
        Some(Command::Dave(args)) => ask::dave(&args),
        Some(Command::Locate(args)) => route::locate(&args),
        Some(Command::Moves(args)) => route::moves(&args),
        Some(Command::Solve(args)) => route::solve(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Quiz(args)) => quiz::run(&args),
        Some(Command::Figure(args)) => figure::run(&args),
        Some(Command::Grade(args)) => grade::run(&args),
        Some(Command::Replay(args)) => screen::replay(&args),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Man) => manual::man(),
    }
}

/// clap's cause and its suggestion on one line, without the usage.
fn brief(error: &clap::Error, subcommand: Option<&str>) -> BadInput {
    let text = error.to_string();
    // No value here starts with a dash, so the usage helps more than the tip on how to pass one.
    let is_dash_tip = |line: &str| line.contains("tip: to pass");
    let usage = text
        .lines()
        .find(|line| line.starts_with("Usage:"))
        .filter(|_| is_dash_tip(&text));
    let lines = text
        .lines()
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let cause = lines
        .map(str::trim)
        .filter(|line| !line.is_empty() && !is_dash_tip(line))
        .collect::<Vec<_>>()
        .join(" ");
    let cause = printable(cause.trim_start_matches("error: ")).replace(" tip:", ";");
    let help = match subcommand {
        Some(name) if name != "help" => format!("See `hanoi {name} --help`."),
        _ => "See `hanoi --help`.".to_owned(),
    };
    let usage = usage.map_or(String::new(), |line| printable(line) + ". ");
    BadInput(format!("{cause}\n{usage}{help}"))
}
