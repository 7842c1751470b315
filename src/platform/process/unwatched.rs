//! Systems without `/proc` or Landlock. A Windows job has no strays, since nothing can leave it. On macOS, a
//! process that leaves its group cannot be found.

use std::process::Command;

use super::Usage;

pub fn why_unconfined() -> Option<&'static str> {
    Some("only Linux can keep a program to its folder")
}

#[cfg(unix)]
pub fn restrict_paths(_: &std::path::Path, _: &[std::ffi::OsString]) -> std::io::Result<()> {
    Ok(())
}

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
