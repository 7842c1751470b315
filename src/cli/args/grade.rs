//! The arguments of `grade`.

use std::{path::PathBuf, time::Duration};

use clap::{Args, ValueEnum};

use super::{
    check::ListArgs,
    shared::{Sizes, heading},
};
use crate::{
    grade::{Commands, Method, Points, Template},
    puzzle::Disks,
    text::{BadInput, number, refuse},
};

const MOST_DISKS: Disks = Disks::capped(20);

fn after_help() -> String {
    // clap turns `{n}` into a line break, so a style that shows as nothing is put inside it.
    let disks = format!("{{{}n}}", clap::builder::styling::Reset);
    format!(
        "\
Examples:
  hanoi grade my.py
  hanoi grade --function --format csv class/*.py
  hanoi grade submissions.zip --students export.csv --column Hanoi > import.csv
  hanoi grade --build 'make' --run './hanoi {disks}' class/*/

COMMAND is split into words as a shell would, but no shell runs it. {{}} is the copy of the
submission and {disks} the number of disks, which is also typed on standard input.

Exit status: 0 full marks all round, 1 otherwise, 2 bad input or a submission left unmarked
or without a row."
    )
}

/// Run programs, and mark the moves that they print
///
/// Each submission is copied to a folder of its own, built once, and run for every number of
/// disks, which it gets as its argument and as its input. Each optimal run earns an equal share of
/// the points. Files in Python, C, C++, Java and JavaScript need no flags. On Linux a program is
/// confined to its folder. Elsewhere it is not, and more than one submission needs --trust.
#[derive(Args)]
#[command(after_help = after_help())]
pub struct Grade {
    /// A course site's download, zipped or not, or a file or a folder for each student; put -- before names that start with a dash
    #[arg(value_name = "SUBMISSION", required = true)]
    pub submissions: Vec<PathBuf>,
    /// Mark a Python file by the first call of its function that calls itself
    #[arg(long, conflicts_with = "run")]
    pub function: bool,
    /// Do not confine the programs: they can then read, change or send anything that you can
    #[arg(long)]
    pub trust: bool,
    /// How to run a submission, such as 'ruby {}' [default: by the file's extension]
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<Template>,
    /// How to build it first, such as 'rustc {} -o prog'
    #[arg(long, value_name = "COMMAND", requires = "run")]
    pub build: Option<Template>,
    /// The numbers of disks to try, such as 4, 1-6 or 1-3,8
    #[arg(long, value_name = "RANGE", default_value = "1-6")]
    #[arg(value_parser = |text: &str| Sizes::read(text, MOST_DISKS))]
    pub disks: Sizes,
    /// The seconds that a run may take; a build gets 15 times as long
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    pub timeout: Duration,
    /// The points for a submission that is optimal every time [default: 10, or the --column's on the site]
    #[arg(long, value_name = "N")]
    pub points: Option<Points>,
    /// How many submissions to mark at once [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
    /// Save what every run printed in this folder
    #[arg(long, value_name = "FOLDER")]
    pub keep: Option<PathBuf>,
    #[command(flatten)]
    pub list: ListArgs,
    /// How to print
    #[arg(long, default_value = "plain", ignore_case = true)]
    pub format: MarksFormat,
    /// Start CSV with a byte-order mark, which Excel needs to read accents
    #[arg(long)]
    pub bom: bool,
    /// The course site's export: say who sent nothing, who was late, and what fits no row
    #[arg(long, value_name = "FILE")]
    pub students: Option<PathBuf>,
    /// Print the marks as the course site's import file, under this column
    #[arg(long, value_name = "NAME", value_parser = heading)]
    #[arg(requires = "students", conflicts_with = "format")]
    pub column: Option<String>,
    /// Write each student's own report in this folder, or in this .zip, for the site to take back
    #[arg(long, value_name = "PATH")]
    pub feedback: Option<PathBuf>,
}

impl Grade {
    pub fn method(&self) -> Method {
        let build = self.build.clone();
        match self.run.clone() {
            Some(run) => Method::Given(Commands { build, run }),
            None if self.function => Method::Function,
            None => Method::Program,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MarksFormat {
    /// Each mark with its reasons, then the class's commonest slips
    Plain,
    /// A header, then one row a submission
    Csv,
    /// One object a line for each submission
    Json,
    /// One submission's results.json
    Gradescope,
}

fn seconds(text: &str) -> Result<Duration, BadInput> {
    match number::thousandths(text.trim_end_matches('s')).map(|time| time.to_u64()) {
        Ok(Some(milliseconds @ 10..=3_600_000)) => Ok(Duration::from_millis(milliseconds)),
        _ => refuse!("give 0.01 to 3600 seconds"),
    }
}
