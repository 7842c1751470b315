//! The arguments of `grade`.

use clap::Args;

/// Run students' programs and mark them (this is no sandbox)
#[derive(Args)]
pub struct Grade {}
