//! The command line. Help, completions and the man page all come from here.

#[cfg(feature = "ssh")]
mod serve;

use std::path::PathBuf;

use clap::{
    Args, ColorChoice, Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
#[cfg(feature = "ssh")]
pub use serve::Serve;

use super::output::Format;
use crate::{
    app::{prompt, race::Mode, speed::Speed, view::View},
    puzzle::{Disks, Rules, Solver, Step},
    text::{number, pegs::PegNames},
};

const AFTER_HELP: &str = "\
Numbers may be written 1000, 1,000, 1e6, 0xff or 2^20-1, and steps also as end or 50%.
Exit status: 0 done, 1 the answer is no, 2 bad input or an I/O failure.";

/// The Tower of Hanoi, two ways: Dave takes the fewest moves, and Earl visits every position.
///
/// Without a command it opens the screen, where ? lists the keys.
#[derive(Parser)]
#[command(name = "hanoi", version, args_conflicts_with_subcommands = true, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub screen: Screen,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print move K, counted from 1
    Move(SolverQuestion),
    /// Print how many moves Earl needs to reach Dave's step K
    Earl(Question),
    /// Print Dave's step for Earl's step K, or exit 1 if Dave never has that position
    Dave(Question),
    /// Print the position after K moves: one peg a disk, largest disk first
    State(SolverQuestion),
    /// Print Dave's and Earl's steps for a position, and the fewest moves left
    Locate(Locate),
    /// List a solver's moves
    Moves(Moves),
    /// List a shortest route between any two positions
    Solve(Solve),
    /// Grade the move lists that programs print
    Check(Check),
    /// Run a classroom that students join with ssh
    #[cfg(feature = "ssh")]
    Serve(Serve),
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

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

#[derive(Args)]
pub struct Question {
    /// Number of disks, 0 to 1,000,000. Without N and K, each line of standard input is a question
    #[arg(value_name = "N", requires = "step", allow_negative_numbers = true)]
    pub disks: Option<String>,
    /// The move or step
    #[arg(value_name = "K", allow_negative_numbers = true)]
    pub step: Option<String>,
    #[command(flatten)]
    pub style: Style,
}

#[derive(Args)]
pub struct SolverQuestion {
    #[command(flatten)]
    pub question: Question,
    #[command(flatten)]
    pub whose: Whose,
    #[command(flatten)]
    pub named: Named,
}

#[derive(Args)]
pub struct Locate {
    /// One peg a disk, largest first (1231, abca), or stacks from the bottom ([[4,1],[3],[2]])
    pub position: String,
    #[command(flatten)]
    pub style: Style,
    #[command(flatten)]
    pub named: Named,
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
    pub whose: Whose,
    #[command(flatten)]
    pub listed: Listed,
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
    pub ruled: Ruled,
    #[command(flatten)]
    pub listed: Listed,
}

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
    pub ruled: Ruled,
    #[command(flatten)]
    pub style: Style,
}

#[derive(Args)]
pub struct Listed {
    /// Print at most C moves
    #[arg(long, value_name = "C", value_parser = number::count, allow_negative_numbers = true)]
    pub count: Option<Step>,
    #[command(flatten)]
    pub style: Style,
    #[command(flatten)]
    pub named: Named,
}

#[derive(Args)]
pub struct Style {
    /// How to print
    #[arg(long, default_value = "plain", ignore_case = true)]
    pub format: Format,
}

#[derive(Args)]
pub struct Named {
    /// Names for source, spare and target
    #[arg(long, value_name = "A,B,C", default_value = "1,2,3")]
    pub pegs: PegNames,
}

#[derive(Args)]
pub struct Whose {
    /// Whose route
    #[arg(long, default_value = "dave", ignore_case = true, value_parser = one_of(Solver::BOTH, Solver::key))]
    pub solver: Solver,
}

#[derive(Args)]
pub struct Ruled {
    /// Between which pegs a disk may move
    #[arg(long, default_value = "any", ignore_case = true)]
    #[arg(value_parser = one_of([Rules::Any, Rules::Adjacent], Rules::name))]
    pub rules: Rules,
}

/// A choice among values of a lower layer, which knows nothing of clap.
fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    values: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.map(name)).try_map(move |chosen| {
        values
            .into_iter()
            .find(|&value| name(value).eq_ignore_ascii_case(&chosen))
            .ok_or("unknown value")
    })
}
