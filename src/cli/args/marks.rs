//! The arguments of `marks`.

use std::path::PathBuf;

use clap::Args;

use super::shared::heading;
use crate::grade::Points;

const AFTER_HELP: &str = "\
Example:
  hanoi marks class.csv --from finished --column Lessons --points 3 > import.csv";

/// Add up a gradebook's columns, for a course site to import
///
/// The file has the columns that name a student, and the sum. Only students with a mark are in it,
/// so importing it changes nothing else.
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Marks {
    /// The gradebook that `serve` kept; - reads standard input
    #[arg(value_name = "GRADEBOOK")]
    pub gradebook: PathBuf,
    /// Add up the columns whose headings hold this text; may be repeated
    #[arg(long, value_name = "TEXT", required = true, value_parser = heading)]
    pub from: Vec<String>,
    /// The column's name on the site
    #[arg(long, value_name = "NAME", value_parser = heading)]
    pub column: String,
    /// The points possible; the sum is not scaled [default: the site's]
    #[arg(long, value_name = "N")]
    pub points: Option<Points>,
    /// Start the file with a byte-order mark, which Excel needs to read accents
    #[arg(long)]
    pub bom: bool,
}
