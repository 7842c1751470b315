//! Arguments in, exit status out.
//!
//! | File | Its job |
//! |---|---|
//! | `args` | the flags and the help of every command |
//! | `answers` | `move`, `state`, `earl`, `dave`, `locate`, `moves` and `solve` |
//! | `check`, `figure`, `grade`, `marks`, `quiz`, `serve`, `trace` | the command of that name |
//! | `screen` | `hanoi` without a command, and `replay` |
//! | `import` | reads a teacher's table, and prints the import file |
//! | `manual` | `completions` and `man` |
//! | `output`, `failure` | the formats of standard output; errors and the exit status |

mod answers;
pub(crate) mod args;
mod check;
mod failure;
mod figure;
mod grade;
mod import;
mod manual;
mod marks;
mod output;
mod quiz;
mod screen;
#[cfg(feature = "ssh")]
mod serve;
pub(crate) mod trace;

use std::process::ExitCode;

use answers::{Ask, route};
use args::{Cli, Command, answers::WorkingArgs};
use clap::FromArgMatches;
use failure::{Failure, Status};

use crate::{
    platform,
    text::{refuse, safe::printable},
};

/// Runs the program with this process's arguments.
pub fn run() -> ExitCode {
    ExitCode::from(dispatch().unwrap_or_else(Failure::report) as u8)
}

fn dispatch() -> Result<Status, Failure> {
    if let Err(error) = platform::process::become_confined_program() {
        refuse!("cannot start the program: {error}");
    }
    let arguments: Vec<_> = platform::arguments().collect();
    let mut command = args::command();
    let matches = command.try_get_matches_from_mut(&arguments);
    let cli = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            // A subcommand can only be the first argument.
            let first = arguments.get(1).filter(|&name| name != "help");
            let help = match first.and_then(|name| command.find_subcommand(name)) {
                Some(subcommand) => format!("hanoi {subcommand} --help"),
                None => "hanoi --help".to_owned(),
            };
            refuse!("{}\nSee `{help}`.", brief(&error));
        }
        Err(help) => return Ok(help.print().map(|()| Status::Done)?),
    };
    match cli.command {
        #[cfg(feature = "ssh")]
        Some(Command::Serve(flags)) => serve::run(&flags),
        None => screen::run(&cli.screen),
        Some(Command::Move(args)) => Ask::Move(args.solver.solver).run(&args.step, args.working),
        Some(Command::State(args)) => Ask::State(args.solver.solver).run(&args.step, args.working),
        Some(Command::Earl(args)) => Ask::Earl.run(&args.step, args.working),
        Some(Command::Dave(step)) => Ask::Dave.run(&step, WorkingArgs::default()),
        Some(Command::Locate(args)) => route::locate(&args),
        Some(Command::Moves(args)) => route::moves(&args),
        Some(Command::Solve(args)) => route::solve(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Quiz(args)) => quiz::run(&args),
        Some(Command::Marks(args)) => marks::run(&args),
        Some(Command::Figure(args)) => figure::run(&args),
        Some(Command::Grade(args)) => grade::run(&args),
        Some(Command::Trace(args)) => trace::run(&args),
        Some(Command::Replay(args)) => screen::replay(&args),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Man) => manual::man(),
    }
}

/// clap's cause and its suggestion on one line, without the usage.
fn brief(error: &clap::Error) -> String {
    let text = error.to_string();
    let mut cause = text.trim_start_matches("error:");
    // No value here starts with a dash, so the tip on how to pass one would mislead.
    for rest in ["tip: to pass", "Usage: ", "For more information"] {
        cause = cause.split(rest).next().unwrap_or(cause);
    }
    let words: Vec<_> = cause.split_whitespace().collect();
    printable(&words.join(" ")).replace(" tip:", ";")
}
