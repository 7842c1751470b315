//! The command line. Help, completions and the man page all come from here.

pub mod answers;
pub mod check;
pub mod figure;
pub mod grade;
pub mod groups;
pub mod quiz;
pub mod screen;
#[cfg(feature = "ssh")]
pub mod serve;
mod shared;

use clap::{Parser, Subcommand};

#[cfg(feature = "ssh")]
use self::serve::Serve;
use self::{
    answers::{Dave, Earl, Locate, MoveOrState, Moves, Solve},
    check::Check,
    screen::Screen,
};

const AFTER_HELP: &str = "\
Numbers may be written 1000, 1,000, 1e6, 0xff or 2^20-1, and steps also as end or 50%.
Exit status: 0 done, 1 the answer is no, 2 bad input or an I/O failure.";

/// The Tower of Hanoi, two ways: Dave takes the fewest moves, and Earl visits every position.
///
/// Without a command it opens the screen, where L starts the lessons and ? lists the keys.
/// `hanoi COMMAND --help` explains a command.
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
    Move(MoveOrState),
    /// Print how many moves Earl needs to reach Dave's step K
    Earl(Earl),
    /// Print Dave's step for Earl's step K
    ///
    /// Exits 1 if Dave never has that position.
    Dave(Dave),
    /// Print the position after K moves: each disk's peg, largest first
    State(MoveOrState),
    /// Print both solvers' steps at a position, and the moves left
    Locate(Locate),
    /// List a solver's moves
    Moves(Moves),
    /// List a shortest route between any two positions
    Solve(Solve),
    /// Grade the move lists that programs print
    Check(Check),
    Quiz(quiz::Quiz),
    Figure(figure::Figure),
    Grade(grade::Grade),
    Replay(screen::Replay),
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
