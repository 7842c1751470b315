//! SVG figures for slides and exams.
//!
//! | File | Its job |
//! |---|---|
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
#[cfg(test)]
mod tests;
mod towers;

use canvas::Canvas;
pub use style::Palette;
use style::{Labels, Style};

use crate::{
    puzzle::{Disks, Peg, Position, Solver, Step},
    text::{BadInput, pegs::PegNames, refuse},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    Towers,
    Moves,
    Calls,
    Map,
}

impl Kind {
    /// How wide a peg's name may be, in ems, before it dwarfs the drawing.
    const fn room_for_a_name(self) -> f32 {
        match self {
            Self::Towers => 14.0,
            Self::Moves | Self::Calls => 9.0,
            // A position's label is one letter a disk.
            Self::Map => 0.0,
        }
    }
}

/// The place in the puzzle that a figure shows, starts from or marks.
#[derive(Clone, Debug)]
pub enum Moment {
    /// A step that exists on the solver's route.
    Step(Step),
    /// A position with the subject's number of disks, on the route or off it.
    Position(Position),
}

/// What a figure is of.
#[derive(Clone, Debug)]
pub struct Subject {
    pub disks: Disks,
    /// If none is chosen, the map shows both routes, and all else is Dave's.
    pub chosen_solver: Option<Solver>,
    pub place: Option<Moment>,
    /// The most moves that a strip shows.
    pub count: Option<Step>,
}

impl Subject {
    fn solver(&self) -> Solver {
        self.chosen_solver.unwrap_or(Solver::Dave)
    }

    /// The position at the place, or the start if there is no place.
    fn position(&self) -> Position {
        match &self.place {
            Some(Moment::Step(step)) => self.solver().position_at(self.disks, step),
            Some(Moment::Position(position)) => position.clone(),
            None => Position::tower(self.disks, Peg::Source),
        }
    }

    /// Refuses a number of disks that `figure`, such as "a map", cannot show.
    fn check_disks(&self, figure: &str, fewest: u32, most: u32) -> Result<(), BadInput> {
        let disks = self.disks;
        if disks.get() < fewest {
            refuse!("{figure} of {disks} would be empty: give {fewest} to {most} disks");
        }
        if disks.get() > most {
            refuse!("{figure} of {disks} could not be read on paper: the limit is {most} disks");
        }
        Ok(())
    }
}

/// Draws with the pegs' whole names if there is room for them, and otherwise with initials. A refusal
/// gives the largest size that can be drawn.
pub fn compose(
    kind: Kind,
    subject: &Subject,
    names: &PegNames,
    palette: Palette,
) -> Result<Canvas, BadInput> {
    let draw_with = |labels| {
        let style = &Style { palette, labels };
        let mut canvas = match kind {
            Kind::Towers => towers::draw(subject, style),
            Kind::Moves => strip::draw(subject, style),
            Kind::Calls => calls::draw(subject, style),
            Kind::Map => map::draw(subject, style),
        }?;
        style.labels.explain(&mut canvas);
        Ok(canvas)
    };
    let whole = Labels::whole(names);
    if whole.widest(1.0) <= kind.room_for_a_name() {
        let canvas: Canvas = draw_with(whole)?;
        if canvas.is_legible_on_paper() {
            return Ok(canvas);
        }
    }
    draw_with(Labels::initials(names))
}
