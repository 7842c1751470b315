//! SVG figures for slides and exams.
//!
//! | File | Its job |
//! |---|---|
//! | `subject` | what a figure is of: a solver, and a place in the puzzle |
//! | `towers`, `strip`, `calls`, `map` | one kind of figure each, with its limits |
//! | `board` | three pegs and their disks, for `towers` and `strip` |
//! | `style` | the colours, and what the pegs are called |
//! | `canvas` | shapes and text, which become the SVG |

mod board;
mod calls;
mod canvas;
mod map;
mod strip;
mod style;
mod subject;
#[cfg(test)]
mod tests;
mod towers;

use canvas::Canvas;
pub use style::Palette;
use style::{Labels, Style};
pub use subject::{Place, Subject};

use crate::text::{BadInput, pegs::PegNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Towers,
    Moves,
    Calls,
    Map,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Towers, Self::Moves, Self::Calls, Self::Map];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Towers => "towers",
            Self::Moves => "moves",
            Self::Calls => "calls",
            Self::Map => "map",
        }
    }

    /// How wide a peg's name may be, in ems, before it dwarfs the drawing.
    const fn room_for_a_name(self) -> f32 {
        match self {
            Self::Towers => 14.0,
            Self::Moves | Self::Calls => 9.0,
            // A position's label is one letter a disk.
            Self::Map => 0.0,
        }
    }

    fn draw(self, subject: &Subject, style: &Style) -> Result<Canvas, BadInput> {
        let mut canvas = match self {
            Self::Towers => towers::draw(subject, style),
            Self::Moves => strip::draw(subject, style),
            Self::Calls => calls::draw(subject, style),
            Self::Map => map::draw(subject, style),
        }?;
        style.labels.explain(&mut canvas);
        Ok(canvas)
    }
}

/// The text of the SVG file, or a refusal that gives the largest size that can be drawn.
pub fn svg(
    kind: Kind,
    subject: &Subject,
    names: &PegNames,
    palette: Palette,
) -> Result<String, BadInput> {
    Ok(compose(kind, subject, names, palette)?.into_svg())
}

/// Draws with the pegs' whole names if there is room for them, and otherwise with initials.
fn compose(
    kind: Kind,
    subject: &Subject,
    names: &PegNames,
    palette: Palette,
) -> Result<Canvas, BadInput> {
    let draw_with = |labels| kind.draw(subject, &Style { palette, labels });
    let whole = Labels::whole(names);
    if whole.widest(1.0) <= kind.room_for_a_name() {
        let canvas = draw_with(whole)?;
        if canvas.is_legible_on_paper() {
            return Ok(canvas);
        }
    }
    draw_with(Labels::initials(names))
}
