//! The arguments of the commands that print answers.

use clap::Args;

use super::shared::{FormatArg, PegNamesArg, RulesArg, SolverArg};
use crate::{puzzle::Step, text::number};

#[derive(Args)]
pub struct Question {
    /// Number of disks, 0 to 1,000,000. Without N and K, each line of standard input is a question
    #[arg(value_name = "N", requires = "step", allow_negative_numbers = true)]
    pub disks: Option<String>,
    /// The move or step
    #[arg(value_name = "K", allow_negative_numbers = true)]
    pub step: Option<String>,
    #[command(flatten)]
    pub output: FormatArg,
}

#[derive(Args)]
pub struct SolverQuestion {
    #[command(flatten)]
    pub question: Question,
    #[command(flatten)]
    pub solver: SolverArg,
    #[command(flatten)]
    pub names: PegNamesArg,
}

#[derive(Args)]
pub struct Locate {
    /// One peg a disk, largest first (1231, abca), or stacks from the bottom ([[4,1],[3],[2]])
    pub position: String,
    #[command(flatten)]
    pub output: FormatArg,
    #[command(flatten)]
    pub names: PegNamesArg,
}

#[derive(Args)]
pub struct Moves {
    /// Number of disks, 0 to 1,000,000
    #[arg(value_name = "N", allow_negative_numbers = true)]
    pub disks: String,
    /// Start with move K, counted from 1
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub from: Option<String>,
    #[command(flatten)]
    pub solver: SolverArg,
    #[command(flatten)]
    pub listing: ListingArgs,
}

#[derive(Args)]
pub struct Solve {
    /// One peg a disk, largest first (1231, abca), or stacks from the bottom ([[4,1],[3],[2]])
    pub from: String,
    /// The position to reach [default: all on peg 3]
    pub to: Option<String>,
    /// Print only the number of moves
    #[arg(long, conflicts_with = "count")]
    pub length: bool,
    #[command(flatten)]
    pub rules: RulesArg,
    #[command(flatten)]
    pub listing: ListingArgs,
}

#[derive(Args)]
pub struct ListingArgs {
    /// Print at most C moves
    #[arg(long, value_name = "C", value_parser = number::count, allow_negative_numbers = true)]
    pub count: Option<Step>,
    #[command(flatten)]
    pub output: FormatArg,
    #[command(flatten)]
    pub names: PegNamesArg,
}

pub type MoveOrState = SolverQuestion;
pub type Earl = Question;
pub type Dave = Question;
