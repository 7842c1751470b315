//! The colours of a figure, and what it calls the pegs.

use std::ops::Index;

use unicode_segmentation::UnicodeSegmentation;

use super::canvas::{BLACK, Canvas, Colour, Paint, Pen, WHITE, text_width};
use crate::{
    puzzle::{Disk, Peg, Solver},
    text::pegs::PegNames,
};

pub struct Style {
    pub palette: Palette,
    pub labels: Labels,
}

/// Colour only repeats what a number, an outline or a line's width already says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Colour,
    Mono,
}

/// The screen's hues in the screen's order, but pale enough to carry black text.
const DISK_COLOURS: [Colour; 8] = [
    "#ff9d9d", "#ffc670", "#9fd69f", "#8fd3ff", "#e6a8e6", "#ecd77a", "#86d6d6", "#b8b8ff",
];

impl Palette {
    const fn pick(self, colour: Colour, mono: Colour) -> Colour {
        match self {
            Self::Colour => colour,
            Self::Mono => mono,
        }
    }

    pub(super) const fn disk(self, disk: Disk) -> Paint {
        Paint::plain(self.pick(DISK_COLOURS[disk.index() % DISK_COLOURS.len()], WHITE))
    }

    /// A disk that has just moved, or a call that is running.
    pub(super) const fn active_disk(self, disk: Disk) -> Paint {
        Paint {
            fill: self.pick(self.disk(disk).fill, "#dddddd"),
            outline: self.disk(disk).outline.heavy(),
            text: BLACK,
        }
    }

    pub(super) const fn wood(self) -> Paint {
        let fill = self.pick("#8a7560", "#555555");
        Paint {
            fill,
            outline: Pen::solid(fill, 1.0),
            text: WHITE,
        }
    }

    /// Dave's route is a broad, pale band and Earl's a dark line, so both show where they share a move.
    pub(super) const fn route(self, solver: Solver) -> Pen {
        match solver {
            Solver::Dave => Pen::solid(self.pick("#7dbdf0", "#b4b4b4"), 12.0),
            Solver::Earl => Pen::solid(self.pick("#c44e00", BLACK), 3.0),
        }
    }
}

/// What is written for each peg.
pub struct Labels {
    shown: [String; 3],
    whole: [String; 3],
}

impl Labels {
    pub fn whole(names: &PegNames) -> Self {
        let whole = names.0.each_ref().map(|name| kept_in_place(name));
        Self {
            shown: whole.clone(),
            whole,
        }
    }

    /// One letter a peg: the first of each name if those differ, as in `left,middle,right`; else
    /// the last, as in `peg1,peg2,peg3`; else A, B and C.
    pub fn initials(names: &PegNames) -> Self {
        let letters = || names.0.each_ref().map(|name| name.graphemes(true));
        let first = letters().map(|mut letters| letters.next().unwrap_or_default());
        let last = letters().map(|mut letters| letters.next_back().unwrap_or_default());
        let chosen = [first, last]
            .into_iter()
            .find(|[a, b, c]| a != b && a != c && b != c)
            .unwrap_or(["A", "B", "C"]);
        Self {
            shown: chosen.map(kept_in_place),
            ..Self::whole(names)
        }
    }

    pub fn widest(&self, size: f32) -> f32 {
        let widths = self.shown.iter().map(|label| text_width(label, size));
        widths.fold(0.0, f32::max)
    }

    /// `A → C`.
    pub fn trip(&self, from: Peg, to: Peg) -> String {
        format!("{} → {}", &self[from], &self[to])
    }

    /// Adds the whole names to the key, if the figure has shortened them.
    pub fn explain(&self, canvas: &mut Canvas) {
        if self.shown == self.whole {
            return;
        }
        let meanings = Peg::ALL.map(|peg| format!("{} = {}", &self[peg], self.whole[peg.index()]));
        let one_line = meanings.join(", ");
        if text_width(&one_line, 1.0) <= 40.0 {
            canvas.note(None, &one_line);
        } else {
            meanings.iter().for_each(|line| canvas.note(None, line));
        }
    }
}

impl Index<Peg> for Labels {
    type Output = str;

    fn index(&self, peg: Peg) -> &str {
        &self.shown[peg.index()]
    }
}

/// Two Hebrew or Arabic names side by side would be laid out from the right, so that `א → ב` showed
/// the opposite move. Invisible marks around such a name keep it in its place, and unjoined.
fn kept_in_place(name: &str) -> String {
    const NON_JOINER: char = '\u{200c}';
    const LEFT_TO_RIGHT: char = '\u{200e}';
    let is_right_to_left = |c| {
        matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{feff}'
            | '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
    };
    if name.contains(is_right_to_left) {
        format!("{LEFT_TO_RIGHT}{name}{NON_JOINER}{LEFT_TO_RIGHT}")
    } else {
        name.to_owned()
    }
}
