//! The arguments of `check`.

use std::path::PathBuf;

use clap::Args;

use super::shared::{FormatArg, RulesArg};
use crate::{
    puzzle::Disks,
    text::{number, pegs::PegNames},
};

#[derive(Args)]
pub struct Check {
    /// Files or folders of move lists; - or nothing reads standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The number of disks [default: inferred]
    #[arg(long, value_name = "N", value_parser = number::disks, allow_negative_numbers = true)]
    pub disks: Option<Disks>,
    /// The lists' names for source, spare and target [default: inferred]
    #[arg(long, value_name = "A,B,C")]
    pub pegs: Option<PegNames>,
    /// The position to start from [default: a tower on the source]
    #[arg(long, value_name = "POSITION")]
    pub start: Option<String>,
    /// The position to reach [default: a tower on the target]
    #[arg(long, value_name = "POSITION")]
    pub goal: Option<String>,
    /// Exit 1 for a solution with too many moves
    #[arg(long)]
    pub optimal: bool,
    #[command(flatten)]
    pub rules: RulesArg,
    #[command(flatten)]
    pub output: FormatArg,
}
