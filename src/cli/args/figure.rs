//! The arguments of `figure`.

use clap::Args;

/// Draw an SVG for slides and exams
#[derive(Args)]
pub struct Figure {}
