//! The flags of `serve`.

use std::{
    net::{SocketAddr, ToSocketAddrs},
    path::PathBuf,
};

use clap::Args;

use super::{
    check::{ListArgs, TaskArgs},
    screen::Screen,
    shared::RulesArg,
    trace::RunArgs,
};
use crate::{
    check::Patterns,
    text::{BadInput, number, refuse, safe::printable},
};

#[derive(Args)]
pub struct Serve {
    /// Where to listen; 0.0.0.0:2222 opens it to the network
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:2222", value_parser = address)]
    pub listen: SocketAddr,
    /// The join code, which students type as their password [default: a random one]
    #[arg(long, value_parser = code)]
    pub code: Option<String>,
    /// Ask for no join code
    #[arg(long, conflicts_with = "code")]
    pub open: bool,
    /// No presenter: each student has the whole program, and joins and leaves are logged
    #[arg(long)]
    pub headless: bool,
    /// The host key, made on first use [default: hanoi/host_key in ~/.local/share, or on Windows in %LOCALAPPDATA%]
    #[arg(long, value_name = "FILE")]
    pub host_key: Option<PathBuf>,
    /// Append each finished attempt to this CSV file
    #[arg(long, value_name = "FILE")]
    pub results: Option<PathBuf>,
    /// Keep a row for each student in this CSV file, such as a class list with a name column
    #[arg(long, value_name = "FILE")]
    pub gradebook: Option<PathBuf>,
    /// With --headless, keep each student's progress in this file [default: beside the gradebook]
    #[arg(long, value_name = "FILE", requires = "headless")]
    pub progress: Option<PathBuf>,
    /// Start the CSV files with a byte-order mark, which Excel needs for accents
    #[arg(long)]
    pub bom: bool,
    /// The most students at once, 1 to 10,000
    #[arg(long, value_name = "N", default_value = "1000", value_parser = capacity)]
    pub max_clients: usize,
    #[command(flatten, next_help_heading = "The opening scene")]
    pub screen: Screen,
    #[command(flatten, next_help_heading = "Presenting a program's moves")]
    pub replay: ReplayArgs,
    #[command(flatten, next_help_heading = "Presenting a Python program")]
    pub trace: TraceArgs,
}

#[derive(Args)]
#[command(mut_arg("call", |arg| arg.requires("trace")), mut_arg("trust", |arg| arg.requires("trace")))]
pub struct TraceArgs {
    /// Open on a Python file's calls, as `hanoi trace` does, without its name; --disks and --rules are then its own
    #[arg(id = "trace", long = "trace", value_name = "FILE")]
    #[arg(conflicts_with_all = ["replay", "lesson", "practice", "start", "at", "mode", "pegs"])]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub run: RunArgs,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// Open on a move list, as `hanoi replay` does; --disks, --pegs, --rules and --start then state its task
    #[arg(id = "replay", long = "replay", value_name = "FILE")]
    #[arg(conflicts_with_all = ["lesson", "practice", "at", "mode"])]
    pub file: Option<PathBuf>,

    /// A move's wording, as for `hanoi check`. May be repeated [default: inferred]
    #[arg(long = "pattern", value_name = "WORDING", allow_hyphen_values = true)]
    #[arg(requires = "replay")]
    patterns: Vec<Patterns>,
    /// The position to reach [default: a tower on the target]
    #[arg(long, value_name = "POSITION", requires = "replay")]
    goal: Option<String>,
}

impl Serve {
    /// The task of the list to replay. Four of its flags are the opening scene's as well.
    pub fn task(&self) -> TaskArgs {
        TaskArgs {
            disks: self.screen.disks,
            list: ListArgs {
                pegs: self.screen.pegs.clone(),
                rules: RulesArg {
                    rules: self.screen.rules.unwrap_or_default(),
                },
                patterns: self.replay.patterns.clone(),
            },
            start: self.screen.start.clone(),
            goal: self.replay.goal.clone(),
        }
    }
}

fn address(text: &str) -> Result<SocketAddr, BadInput> {
    let found = text
        .to_socket_addrs()
        .ok()
        .and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| BadInput("give an address and a port, like 127.0.0.1:2223 for this machine or 0.0.0.0:2222 for the network".into()))
}

fn code(text: &str) -> Result<String, BadInput> {
    if !(1..=64).contains(&text.chars().count()) || text != printable(text.trim()) {
        refuse!(
            "a code is 1 to 64 printable characters, with no space at either end; --open asks for none"
        );
    }
    Ok(text.to_owned())
}

fn capacity(text: &str) -> Result<usize, BadInput> {
    match number::count(text)?.to_u64() {
        Some(count @ 1..=10_000) => Ok(count as usize),
        _ => refuse!("a class has 1 to 10,000 students"),
    }
}
