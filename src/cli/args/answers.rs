//! The arguments of the commands that print answers.

use clap::Args;

use super::shared::{RulesArg, SolverArg};
use crate::{
    cli::output::FormatArgs,
    puzzle::Step,
    text::{number, pegs::PegNames},
};

#[derive(Args)]
pub struct StepArgs {
    /// Number of disks, 0 to 1,000,000. Without N and K, each line of standard input is a question
    #[arg(value_name = "N", requires = "step")]
    pub disks: Option<String>,
    /// The move or step
    #[arg(value_name = "K")]
    pub step: Option<String>,
    #[command(flatten)]
    pub output: FormatArgs,
}

#[derive(Args, Default)]
pub struct WorkingArgs {
    /// Names for source, spare and target [default: 1,2,3 in the answer, and A,B,C in the working]
    #[arg(long, value_name = "A,B,C")]
    pub pegs: Option<PegNames>,
    /// Work the answer out as a student would, for up to 1,000 disks
    #[arg(long)]
    pub explain: bool,
}

#[derive(Args)]
pub struct MoveOrState {
    #[command(flatten)]
    pub step: StepArgs,
    #[command(flatten)]
    pub solver: SolverArg,
    #[command(flatten)]
    pub working: WorkingArgs,
}

// The answer is a number, so only the working has pegs to name.
#[derive(Args)]
#[command(mut_arg("pegs", |pegs| pegs.requires("explain")))]
pub struct Earl {
    #[command(flatten)]
    pub step: StepArgs,
    #[command(flatten)]
    pub working: WorkingArgs,
}

#[derive(Args)]
pub struct Locate {
    /// One peg a disk, largest first (1231, abca), or stacks from the bottom ([[4,1],[3],[2]]).
    /// Without it, each line of standard input is a position
    pub position: Option<String>,
    #[command(flatten)]
    pub output: FormatArgs,
    /// Names for source, spare and target
    #[arg(long, value_name = "A,B,C", default_value = "1,2,3")]
    pub pegs: PegNames,
}

#[derive(Args)]
pub struct Moves {
    /// Number of disks, 0 to 1,000,000
    #[arg(value_name = "N")]
    pub disks: String,
    /// Start with move K, counted from 1
    #[arg(long, value_name = "K")]
    pub from: Option<String>,
    #[command(flatten)]
    pub solver: SolverArg,
    #[command(flatten)]
    pub listing: ListingArgs,
}

#[derive(Args)]
pub struct Solve {
    /// One peg a disk, largest first (1231, abca), or stacks from the bottom ([[4,1],[3],[2]]).
    /// Without it, FROM and TO are read from a line of standard input; - stands for one of them
    pub from: Option<String>,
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
    #[arg(long, value_name = "C", value_parser = number::count)]
    pub count: Option<Step>,
    #[command(flatten)]
    pub output: FormatArgs,
    /// Names for source, spare and target
    #[arg(long, value_name = "A,B,C", default_value = "1,2,3")]
    pub pegs: PegNames,
}
