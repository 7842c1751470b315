//! What the teacher asked for.

use std::{path::PathBuf, time::Duration};

use super::command::Template;
use crate::{
    check::Stated,
    puzzle::{Disks, Peg, Tower},
};

const MIB: usize = 1 << 20;

pub struct Plan {
    pub build: Option<Template>,
    pub run: Template,
    /// In rising order.
    pub sizes: Vec<Disks>,
    pub timeout: Duration,
    pub jobs: usize,
    pub stated: Stated,
}

pub struct Submission {
    pub path: PathBuf,
    /// Where its outputs are saved.
    pub keep: Option<PathBuf>,
}

/// What one command may use.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub output_bytes: usize,
    pub memory_gib: u64,
}

impl Plan {
    /// A list longer than this would not fit the largest output.
    pub const MOST_MOVES: u64 = 1 << 21;

    /// The length of the shortest solution.
    pub fn moves(&self, disks: Disks) -> u64 {
        let tower = Tower {
            disks: disks.count(),
            from: Peg::Source,
            to: Peg::Target,
        };
        tower.length(self.stated.rules).to_u64().unwrap_or(u64::MAX)
    }

    pub(super) fn build_limits(&self) -> Limits {
        Limits {
            time: self.timeout * 15,
            output_bytes: 64 * MIB,
            memory_gib: 4,
        }
    }

    /// Leaves room for a drawing after every move.
    pub(super) fn run_limits(&self, disks: Disks) -> Limits {
        let moves = self.moves(disks).min(Self::MOST_MOVES) as usize;
        Limits {
            time: self.timeout,
            output_bytes: (4 + moves / 512).min(256) * MIB,
            memory_gib: 1,
        }
    }
}
