//! The flags that open the screen.

use std::path::PathBuf;

use clap::{Args, ColorChoice};
use strum::VariantArray;

use super::{
    check::TaskArgs,
    shared::{one_of, rules},
};
use crate::{
    puzzle::{Disks, Rules},
    stage::{
        race::{Mode, typed_disks},
        speed::Speed,
        view::View,
    },
    text::pegs::PegNames,
};

#[derive(Args)]
pub struct Screen {
    /// Number of disks, 1 to 1,000 [default: 4]
    #[arg(short = 'n', long, value_name = "N", value_parser = typed_disks)]
    pub disks: Option<Disks>,
    /// Start after K of Dave's moves
    #[arg(long, value_name = "K", default_value = "0")]
    pub at: String,
    /// race: the same number of moves; match: the same position; free: one solver at a time
    #[arg(long, default_value = "race")]
    #[arg(value_parser = one_of(Mode::VARIANTS, Mode::name))]
    pub mode: Mode,
    /// Names for the three pegs, from left to right [default: A,B,C]
    #[arg(long, value_name = "A,B,C")]
    pub pegs: Option<PegNames>,
    /// Solve it yourself
    #[arg(long, conflicts_with = "play")]
    pub practice: bool,
    /// Solve it yourself from this position: a peg for each disk, largest first, such as BAC
    #[arg(long, value_name = "POSITION", conflicts_with_all = ["play", "at"])]
    pub start: Option<String>,
    /// Between which pegs a disk may move when you solve it yourself; cyclic is clockwise [default: any]
    #[arg(long, ignore_case = true, value_parser = rules())]
    pub rules: Option<Rules>,
    /// Start a lesson: rules, recursion, write, values, nth-move, earl, equivalent, map, clockwise, or a TOML
    /// file. It sets its own disks, step and view
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["play", "practice", "start", "rules", "solo"])]
    pub lesson: Option<PathBuf>,
    #[command(flatten)]
    pub display: DisplayArgs,
}

/// Step through a program's moves beside Dave's
///
/// Each move shows the line that it came from. d goes to the next move that departs from a shortest
/// route, or to the fault.
#[derive(Args)]
pub struct Replay {
    /// A move list, as `hanoi check` reads it
    pub file: PathBuf,
    #[command(flatten)]
    pub task: TaskArgs,
    #[command(flatten)]
    pub display: DisplayArgs,
}

#[derive(Args)]
pub struct DisplayArgs {
    /// Start playing at once
    #[arg(long)]
    pub play: bool,
    /// Moves a second
    #[arg(long, value_name = "MOVES_PER_S", default_value = "2")]
    pub speed: Speed,
    /// The view to start in
    #[arg(long, default_value = "towers", value_parser = one_of(View::VARIANTS, View::name))]
    pub view: View,
    /// Put the other solver away, with all mention of him
    #[arg(long)]
    pub solo: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long)]
    pub no_mouse: bool,
    /// Draw with ASCII only
    #[arg(long)]
    pub ascii: bool,
    /// When to use colour; auto obeys NO_COLOR
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
}
