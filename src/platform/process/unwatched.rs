//! Systems without `/proc`. A Windows job has no strays, since nothing can leave it. On macOS, a
//! process that leaves its group cannot be found.

use std::process::Command;

use super::Usage;

pub struct Watch;

impl Watch {
    pub fn new(_: &mut Command) -> Self {
        Self
    }

    pub fn started(&self, _leader: u32) {}

    pub fn usage(&self, _leader: u32) -> Option<Usage> {
        None
    }

    pub fn kill_strays(&self) -> bool {
        false
    }
}
