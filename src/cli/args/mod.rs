//! The command line. Help, completions and the man page all come from here.

#![allow(
    rustdoc::broken_intra_doc_links,
    reason = "these comments are printed by --help, brackets and all"
)]

pub mod answers;
pub mod check;
pub mod figure;
pub mod grade;
pub mod marks;
pub mod quiz;
pub mod screen;
#[cfg(feature = "ssh")]
pub mod serve;
mod shared;
pub mod trace;

use clap::{Arg, CommandFactory, Parser, Subcommand};

/// `hanoi --help` lists the commands by who needs them. clap alone has one heading for all.
const GROUPS: [(&str, &str); 4] = [
    ("For students", "trace grade check replay"),
    ("For teachers", "serve quiz marks figure"),
    (
        "For answer keys and scripts",
        "move state earl dave locate moves solve",
    ),
    ("For setting up", "completions man"),
];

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
    pub screen: screen::Screen,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print move K, counted from 1
    Move(answers::MoveOrState),
    /// Print how many moves Earl needs to reach Dave's step K
    Earl(answers::Earl),
    /// Print Dave's step for Earl's step K
    ///
    /// Exits 1 if Dave never has that position.
    Dave(answers::StepArgs),
    /// Print the position after K moves: each disk's peg, largest first
    State(answers::MoveOrState),
    /// Print both solvers' steps at a position, and the moves left
    Locate(answers::Locate),
    /// List a solver's moves
    Moves(answers::Moves),
    /// List a shortest route between any two positions
    Solve(answers::Solve),
    /// Grade the move lists that programs print
    Check(check::Check),
    Quiz(quiz::Quiz),
    Marks(marks::Marks),
    Figure(figure::Figure),
    Grade(grade::Grade),
    Trace(trace::Trace),
    Replay(screen::Replay),
    /// Run a classroom that students join with ssh
    #[cfg(feature = "ssh")]
    Serve(serve::Serve),
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

/// The command line as the program reads it.
pub fn command() -> clap::Command {
    // `-1` is then refused as a negative number, and not as an unknown flag.
    let take_negatives = |arg: Arg| {
        let takes_values = arg.get_action().takes_values();
        arg.allow_negative_numbers(takes_values)
    };
    let cli = Cli::command()
        .mut_args(take_negatives)
        .mut_subcommands(|command| command.mut_args(take_negatives));

    let header = cli.get_styles().get_header();
    let literal = cli.get_styles().get_literal();
    let mut help = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (heading, names) in GROUPS {
        help += &format!("\n{header}{heading}:{header:#}\n");
        // A build without `serve` simply lacks that row.
        for command in names.split(' ').flat_map(|name| cli.find_subcommand(name)) {
            let name = command.get_name();
            let about = command.get_about().cloned().unwrap_or_default();
            help += &format!("  {literal}{name:13}{literal:#}{about}\n");
        }
    }
    help += &format!("\n{header}Options for the screen:{header:#}\n{{options}}{{after-help}}");
    cli.help_template(help)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_names_every_command_once_within_80_columns() {
        let help = command().render_help().to_string();
        for command in Cli::command().get_subcommands() {
            let start = format!("  {} ", command.get_name());
            let rows: Vec<_> = help.lines().filter(|row| row.starts_with(&start)).collect();
            assert!(rows.len() == 1 && rows[0].len() <= 80, "{start}\n{help}");
        }
    }
}
