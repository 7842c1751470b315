//! The last moves that a solver has made. None to come is shown, so a projector gives nothing away.

use ratatui::{
    layout::Constraint::{Fill, Length},
    prelude::*,
    widgets::{Row, Table},
};

use super::context::Context;
use crate::{
    app::input::Target,
    puzzle::{Solver, Step, earl},
    stage::timeline::Timeline,
    text::numeral::grouped,
};

/// The headings and three moves.
pub const LEAST_HEIGHT: u16 = 4;
/// The pointer, the columns of the disk and the pegs, and the gaps.
const FIXED_WIDTH: u16 = 15;
const EQUIVALENT: &str = "Earl-equivalent";

pub struct Moves<'a>(pub &'a Context<'a>, pub Solver);

impl Widget for Moves<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context, solver) = self;
        let Some(race) = context.scene.stage.race() else {
            return;
        };
        // With its commas, 2^N takes about 0.4 N columns and 3^N about 0.64 N.
        let disks = race.disks().count() as u16;
        let wanted = |solver| 2 + disks * if solver == Solver::Dave { 4 } else { 7 } / 10;
        let room = area.width.saturating_sub(FIXED_WIDTH);
        let has_equivalent = solver == Solver::Dave && context.scene.shows_equivalent();
        let last_width = match has_equivalent && room >= 20 {
            true => wanted(Solver::Earl).min(room * 3 / 5).max(15),
            false => 0,
        };
        let first_width = wanted(solver).max(4).min(room - last_width);
        let area = area.centered_horizontally(Length(FIXED_WIDTH + first_width + last_width));

        let mut step = race.step(solver).clone();
        let position = &context.solver_pose(race, solver).position;
        let mut equivalent = (last_width > 0).then(|| earl::step_of(position));
        let (mut rows, mut steps) = (Vec::new(), Vec::new());
        while let Some(made) = race.last_move(solver, &step)
            && rows.len() + 1 < area.height.into()
        {
            let colour = context.theme.disk(made.disk);
            let last = equivalent.as_ref().map(|it| ending(it, last_width));
            let cells = [
                Span::raw(if rows.is_empty() { "►" } else { "" }),
                ending(&step, first_width).into(),
                Span::styled(made.disk.to_string(), colour),
                Span::styled(context.pegs.arrow(made.from, made.to), colour),
                last.unwrap_or_default().into(),
            ];
            rows.push(Row::new(cells.map(Span::into_right_aligned_line)));
            equivalent = equivalent.map(|it| it.minus(&earl::cost_of(made)));
            steps.push(step.clone());
            step = step.minus(&Step::ONE);
        }
        for (row, step) in area.rows().skip(1).zip(steps.into_iter().rev()) {
            context.link(row, || Target::Step(Some(solver), step));
        }
        let quiet = context.theme.quiet();
        let headings = ["", "move", "disk", "", EQUIVALENT];
        let headings = headings.map(|it| Span::styled(it, quiet).into_right_aligned_line());
        let widths = [
            Length(1),
            Length(first_width),
            Length(5),
            Length(4),
            Fill(1),
        ];
        let widths = &widths[..if last_width > 0 { 5 } else { 4 }];
        let table = Table::new(rows.into_iter().rev(), widths).header(Row::new(headings));
        Widget::render(table, area, buf);
    }
}

/// A number, or if it is too long, its end, which is where one row differs from the next.
fn ending(number: &Step, width: u16) -> String {
    let text = grouped(number);
    match text.len().checked_sub(width.into()) {
        Some(excess @ 1..) => format!("…{}", text.get(excess + 1..).unwrap_or_default()),
        _ => text,
    }
}
