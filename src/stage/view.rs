//! The ways of looking at a step.

use strum::{IntoStaticStr, VariantArray};

use super::action::Way;
use crate::puzzle::{Disk, Disks};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum View {
    #[default]
    Towers,
    Recursion,
    Digits,
    Map,
    /// The four together, in a window that has the room.
    All,
}

impl View {
    pub const SINGLE: [Self; 4] = [Self::Towers, Self::Recursion, Self::Digits, Self::Map];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What the user has picked out inside the views.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lens {
    /// The column that Digits explains. Until one is chosen, it is that of the disk that moved last.
    pub column: Option<Disk>,
    /// How many of the smallest disks the map leaves out, to show a larger part.
    pub zoomed_out: usize,
    /// The line of code that has been scrolled to. Until then the code follows the running call.
    pub line: Option<usize>,
}

impl Lens {
    /// Far out, each press doubles the disks left out, so that 1,000 disks take a dozen presses.
    pub fn zoom(&mut self, way: Way, disks: Disks) {
        /// The map shows at least this many disks in a classic terminal.
        const SHOWN: usize = 3;
        let most = disks.count().saturating_sub(SHOWN);
        let now = self.zoomed_out.min(most);
        self.zoomed_out = match (way, now) {
            (Way::Back, ..4) => now + 1,
            (Way::Back, _) => now * 2,
            (Way::On, ..=4) => now.saturating_sub(1),
            (Way::On, _) => now / 2,
        }
        .min(most);
    }
}
