//! The arguments of `check`, and the parts of them that `grade` and `replay` take too.

use std::path::PathBuf;

use clap::Args;

use super::shared::RulesArg;
use crate::{
    check::{Patterns, Stated},
    cli::output::FormatArgs,
    puzzle::{Disks, Peg, Position},
    text::{BadInput, number, pegs::PegNames, position, refuse},
};

#[derive(Args)]
pub struct Check {
    /// Files or folders of move lists; - or nothing reads standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub task: TaskArgs,
    /// Exit 1 for a solution with too many moves
    #[arg(long)]
    pub optimal: bool,
    /// Show what each line was taken for
    #[arg(long)]
    pub explain: bool,
    #[command(flatten)]
    pub output: FormatArgs,
}

#[derive(Args)]
pub struct ListArgs {
    /// The lists' names for source, spare and target [default: inferred]
    #[arg(long, value_name = "A,B,C")]
    pub pegs: Option<PegNames>,
    #[command(flatten)]
    pub rules: RulesArg,
    /// A move's wording, such as 'Move disk {disk} from {from} to {to}'; {step} is a counter and
    /// {*} any text. May be repeated [default: inferred]
    #[arg(long = "pattern", value_name = "WORDING", allow_hyphen_values = true)]
    pub patterns: Vec<Patterns>,
}

#[derive(Args)]
pub struct TaskArgs {
    /// The number of disks [default: inferred]
    #[arg(short = 'n', long, value_name = "N", value_parser = number::disks)]
    pub disks: Option<Disks>,
    #[command(flatten)]
    pub list: ListArgs,
    /// The position to start from [default: a tower on the source]
    #[arg(long, value_name = "POSITION")]
    pub start: Option<String>,
    /// The position to reach [default: a tower on the target]
    #[arg(long, value_name = "POSITION")]
    pub goal: Option<String>,
}

impl ListArgs {
    pub fn stated(&self) -> Stated {
        let mut stated = Stated {
            rules: self.rules.rules,
            ..Stated::default()
        };
        stated.given.names = self.pegs.clone();
        let patterns = self.patterns.iter().flat_map(|patterns| patterns.0.clone());
        stated.given.patterns = patterns.collect();
        stated
    }
}

impl TaskArgs {
    pub fn stated(&self) -> Result<Stated, BadInput> {
        let names = self.list.pegs.clone().unwrap_or_default();
        let read = |text| position::read_named(text, &names);
        let mut stated = self.list.stated();
        stated.disks = self.disks;
        stated.given.start = self.start.as_deref().map(read).transpose()?;
        stated.goal = self.goal.as_deref().map(read).transpose()?;

        let counts = [
            ("--disks", self.disks),
            ("--start", stated.given.start.as_ref().map(Position::disks)),
            ("--goal", stated.goal.as_ref().map(Position::disks)),
        ];
        let mut given = counts
            .into_iter()
            .filter_map(|(flag, disks)| Some((flag, disks?)));
        let Some((flag, disks)) = given.next() else {
            return Ok(stated);
        };
        if let Some((other, others)) = given.find(|&(_, others)| others != disks) {
            refuse!("{flag} has {disks} and {other} has {others}: they need the same number");
        } else if disks.get() == 0 {
            refuse!("a task to check has 1 to 1,000,000 disks");
        }
        let tower = Position::tower(disks, Peg::Target);
        position::check_goal(stated.goal.as_ref().unwrap_or(&tower), stated.rules)?;
        Ok(stated)
    }
}
