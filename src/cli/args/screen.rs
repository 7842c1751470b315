//! The flags that open the screen.

use std::path::PathBuf;

use clap::{Args, ColorChoice};

use super::shared::one_of;
use crate::{
    app::{prompt, race::Mode, speed::Speed, view::View},
    puzzle::Disks,
};

#[derive(Args)]
pub struct Screen {
    /// Number of disks, 1 to 1,000
    #[arg(short = 'n', long, value_name = "N", default_value = "4", value_parser = prompt::disks)]
    #[arg(allow_negative_numbers = true)]
    pub disks: Disks,
    /// Start after K of Dave's moves
    #[arg(
        long,
        value_name = "K",
        default_value = "0",
        allow_negative_numbers = true
    )]
    pub at: String,
    /// Start playing at once
    #[arg(long)]
    pub play: bool,
    /// Moves a second
    #[arg(
        long,
        value_name = "MOVES_PER_S",
        default_value = "2",
        allow_negative_numbers = true
    )]
    pub speed: Speed,
    /// race: the same number of moves; match: the same position; free: one solver at a time
    #[arg(long, default_value = "race")]
    #[arg(value_parser = one_of(Mode::ALL, Mode::name))]
    pub mode: Mode,
    /// What to show beside the towers
    #[arg(long, default_value = "towers", value_parser = one_of(View::ALL, View::name))]
    pub view: View,
    /// Solve it yourself
    #[arg(long, conflicts_with = "play")]
    pub practice: bool,
    /// Start a lesson: rules, recursion, nth-move, earl, equivalent, map, or a TOML file
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["play", "practice"])]
    pub lesson: Option<PathBuf>,
    /// Draw with ASCII only
    #[arg(long)]
    pub ascii: bool,
    /// When to use colour; auto obeys NO_COLOR
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
}
