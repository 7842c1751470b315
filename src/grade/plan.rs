//! What the teacher asked for.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
    time::Duration,
};

use super::language::Method;
use crate::{
    check::Stated,
    puzzle::{Disks, Tower},
};

const MIB: usize = 1 << 20;

pub struct Plan {
    pub method: Method,
    /// In rising order.
    pub sizes: Vec<Disks>,
    pub timeout: Duration,
    pub jobs: usize,
    pub stated: Stated,
}

pub struct Submission {
    pub path: PathBuf,
    /// The files that it may import, by the name that each is to have beside it.
    pub modules: BTreeMap<String, PathBuf>,
    /// Where its outputs are saved.
    pub keep: Option<PathBuf>,
}

impl Submission {
    /// What one may hold, and a download of many too.
    pub const MOST_BYTES: u64 = 1 << 30;
    pub const MOST_FILES: usize = 50_000;

    pub fn name(&self) -> OsString {
        name_of_copy(&self.path)
    }
}

/// That of `.` is the folder's own.
pub fn name_of_copy(path: &Path) -> OsString {
    let real = path.canonicalize().unwrap_or_default();
    let name = path.file_name().or(real.file_name());
    name.unwrap_or("submission".as_ref()).to_owned()
}

/// What one command may use.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub output_bytes: usize,
    /// The size of any one file that it writes.
    pub file_bytes: u64,
    pub memory_gib: u64,
}

impl Limits {
    pub const fn of_build(time: Duration) -> Self {
        Self {
            time,
            output_bytes: 64 * MIB,
            file_bytes: 256 * MIB as u64,
            memory_gib: 4,
        }
    }
}

impl Plan {
    /// A list longer than this would not fit the largest output.
    pub const MOST_MOVES: u64 = 1 << 21;

    /// The length of the shortest solution.
    pub fn moves(&self, disks: Disks) -> u64 {
        let length = Tower::usual(disks).length(self.stated.rules);
        length.to_u64().unwrap_or(u64::MAX)
    }

    /// The limits of a run, or without `disks` of the build.
    pub(super) fn limits(&self, disks: Option<Disks>) -> Limits {
        let Some(disks) = disks else {
            return Limits::of_build(self.timeout * 15);
        };
        let moves = self.moves(disks).min(Self::MOST_MOVES) as usize;
        // This leaves room for a drawing after every move.
        let output_bytes = (4 + moves / 512).min(256) * MIB;
        Limits {
            time: self.timeout,
            output_bytes,
            file_bytes: output_bytes.max(16 * MIB) as u64,
            memory_gib: 1,
        }
    }
}
