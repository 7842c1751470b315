//! The arguments of `trace`.

use std::path::PathBuf;

use clap::Args;

use super::{screen::DisplayArgs, shared::RulesArg};
use crate::{puzzle::Disks, stage::race::typed_disks};

const AFTER_HELP: &str = "\
Examples:
  hanoi trace my.py
  hanoi trace my.py -n 5
  hanoi trace sums.py --call 'total(4)' > calls.txt

Exit status into a pipe: 0 nothing went wrong, 1 the program did, 2 bad input.";

/// Watch your own Python program run, call by call
///
/// It shows your lines, each call with its arguments, and what each returned. A program that goes
/// wrong opens at its fault, and saving the file runs it again. Into a pipe it prints the tree of
/// calls. The program is confined as `hanoi grade` confines it.
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
#[command(mut_arg("view", |arg| arg.hide(true)), mut_arg("solo", |arg| arg.hide(true)))]
pub struct Trace {
    /// A Python file
    pub file: PathBuf,
    /// The program's input, which also replaces a fixed number in its first call [default: 3]
    #[arg(short = 'n', long, value_name = "N", value_parser = typed_disks)]
    pub disks: Option<Disks>,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub rules: RulesArg,
    #[command(flatten)]
    pub display: DisplayArgs,
}

/// The flags that `serve --trace` has too.
#[derive(Args)]
pub struct RunArgs {
    /// Make this call, such as 'total(4)', in place of the file's own
    #[arg(long, value_name = "CALL", conflicts_with = "disks")]
    pub call: Option<String>,
    /// Do not confine the program: it can then read, change or send anything that you can
    #[arg(long)]
    pub trust: bool,
}
