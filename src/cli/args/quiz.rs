//! The arguments of `quiz`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::shared::{Sizes, heading};
use crate::{
    grade::Points,
    question::{Kind, MOST_DISKS},
    text::{BadInput, number, numeral::stretches, pegs::PegNames, refuse, safe::printable},
};

const MOST_QUESTIONS: u64 = 1000;

const AFTER_HELP: &str = "\
Kinds:
  count  how many moves a solver needs
  call   the first or second call that a given call makes
  move   Dave's move K
  state  Dave's position after K moves
  earl   how many moves Earl needs to reach that position
  left   the fewest moves left from a position

A handout, its key, and the marks:
  hanoi quiz --students class.csv --seed week3 > handout.md
  hanoi quiz --students class.csv --seed week3 --key > key.md
  hanoi quiz --students class.csv --seed week3 --mark form.csv --column Sheet > import.csv";

/// Write homework sheets and their key, and mark the answers
///
/// A sheet depends only on the flags, the seed and the student's name, so it can be made again.
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Quiz {
    /// The kinds of question, which take turns
    #[arg(long, value_name = "KIND,...", value_delimiter = ',')]
    #[arg(default_value = "call,move,state,left,earl,count")]
    pub kinds: Vec<Kind>,
    /// The numbers of disks that the questions rise through, such as 6, 4-7 or 4,6
    #[arg(short = 'n', long, value_name = "RANGE", default_value = "4-7")]
    #[arg(value_parser = |text: &str| Sizes::read(text, MOST_DISKS))]
    pub disks: Sizes,
    /// How many questions a sheet has
    #[arg(long, value_name = "C", default_value = "5", value_parser = count)]
    pub count: usize,
    /// Any word or number; the same one gives the same sheets [default: chosen, and printed]
    #[arg(long, value_name = "S", value_parser = seed)]
    pub seed: Option<String>,
    /// A sheet for each name in a class list: one name a line, or CSV with a name column; - reads standard input
    #[arg(long, value_name = "FILE")]
    pub students: Option<PathBuf>,
    /// Add the answers and the working, which CSV, JSON and GIFT always have
    #[arg(long)]
    pub key: bool,
    /// Print only the answers, as CSV: a row for each student, and a column for each question
    #[arg(long, conflicts_with = "key")]
    pub answers: bool,
    /// Mark a table with the columns name, 1, 2, ..., or a course site's quiz report; give the handout's flags and seed; - reads standard input
    #[arg(long, value_name = "FILE", requires = "seed", conflicts_with_all = ["key", "answers"])]
    pub mark: Option<PathBuf>,
    /// Print the marks as the course site's import file, under this column
    #[arg(long, value_name = "NAME", value_parser = heading)]
    #[arg(requires_all = ["mark", "students"], conflicts_with = "format")]
    pub column: Option<String>,
    /// What a right sheet earns in that column [default: the site's points, or 1 a question]
    #[arg(long, value_name = "N", requires = "column")]
    pub points: Option<Points>,
    /// Names for source, spare and target
    #[arg(long, value_name = "A,B,C", default_value = "A,B,C")]
    pub pegs: PegNames,
    /// How to print
    #[arg(long, default_value = "text", ignore_case = true)]
    pub format: QuizFormat,
    /// Start CSV with a byte-order mark, which Excel needs to read accents
    #[arg(long)]
    pub bom: bool,
}

impl Quiz {
    /// The flags that make the sheets, defaults included.
    pub fn sheet_flags(&self, seed: &str) -> String {
        let seed = shlex::try_quote(seed).unwrap_or(seed.into());
        let kinds = Vec::from_iter(self.kinds.iter().map(|kind| kind.key())).join(",");
        let sizes = Vec::from_iter(self.disks.0.iter().map(|disks| disks.get()));
        let (disks, pegs) = (stretches(&sizes, "-").join(","), self.pegs.0.join(","));
        format!(
            "--seed {seed} --kinds {kinds} --disks {disks} --count {} --pegs {pegs}",
            self.count
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum QuizFormat {
    /// Markdown to hand out
    Text,
    /// The handout for printing, a page for each student
    Html,
    /// A header, then one row a question
    Csv,
    /// One object a line
    Json,
    /// A question bank for Moodle
    Gift,
}

fn count(text: &str) -> Result<usize, BadInput> {
    match number::count(text)?.to_u64() {
        Some(count @ 1..=MOST_QUESTIONS) => Ok(count as usize),
        _ => refuse!("a sheet has from 1 to 1,000 questions"),
    }
}

/// The seed is printed on each sheet, and has to be typed again from there.
fn seed(text: &str) -> Result<String, BadInput> {
    let text = text.trim();
    if text.is_empty() || printable(text) != text {
        refuse!("a seed is a word or a number, like week3");
    }
    Ok(text.to_owned())
}
