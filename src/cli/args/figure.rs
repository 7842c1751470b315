//! The arguments of `figure`.

use clap::Args;

use super::shared::one_of;
use crate::{
    figure::Kind,
    puzzle::{Disks, Solver, Step},
    text::{number, pegs::PegNames},
};

const EXAMPLES: &str = "\
Examples:
  hanoi figure towers -n 5 --at 12 > position.svg
  hanoi figure calls -n 3 --mono > calls.svg";

/// Draw an SVG for slides and exams
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Figure {
    /// towers: a position; moves: a strip of moves; calls: the call tree; map: every position, with the routes
    #[arg(ignore_case = true)]
    pub kind: Kind,
    /// Number of disks [default: 3, or as many as --position has]
    #[arg(short = 'n', long, value_name = "N", value_parser = number::disks)]
    pub disks: Option<Disks>,
    /// The step that towers shows, that moves starts from, and that calls and map mark
    #[arg(long, value_name = "K")]
    pub at: Option<String>,
    /// A position in place of --at: one peg a disk, largest first (ABCA), or stacks ([[4,1],[3],[2]])
    #[arg(long, value_name = "P", conflicts_with = "at")]
    pub position: Option<String>,
    /// Draw at most C moves of a strip
    #[arg(long, value_name = "C", value_parser = number::count)]
    pub count: Option<Step>,
    /// Whose route [default: dave, and both on the map]
    #[arg(long, ignore_case = true, value_parser = one_of(&Solver::BOTH, Solver::key))]
    pub solver: Option<Solver>,
    /// Names for source, spare and target
    #[arg(long, value_name = "A,B,C", default_value = "A,B,C")]
    pub pegs: PegNames,
    /// Use black, white and grey only, for a printer
    #[arg(long)]
    pub mono: bool,
}
