//! The arguments of `quiz`.

use clap::Args;

/// Write homework sheets, with a key
#[derive(Args)]
pub struct Quiz {}
