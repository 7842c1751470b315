//! The last moves that a solver has made. None to come is shown, so a projector gives nothing away.

use ratatui::prelude::*;

use super::{
    context::Context,
    theme::{PLAIN, STRONG},
};
use crate::{
    app::input::Target,
    puzzle::{Solver, Step, earl},
    stage::timeline::Timeline,
    text::numeral::grouped,
};

/// The headings and three moves.
pub const LEAST_HEIGHT: u16 = 4;
/// The pointer, the columns of the disk and the pegs, and a margin.
const FIXED_WIDTH: usize = 16;
const EQUIVALENT: &str = "  Earl-equivalent";

pub struct Moves<'a>(pub &'a Context<'a>, pub Solver);

impl Widget for Moves<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context, solver) = self;
        let Some(race) = context.scene.stage.race() else {
            return;
        };
        // Over an empty list, the headings would pass for the pegs' labels.
        if race.step(solver).is_zero() {
            return;
        }
        // With its commas, 2^N takes about 0.4 N columns and 3^N about 0.64 N.
        let disks = race.disks().count();
        let room = usize::from(area.width).saturating_sub(FIXED_WIDTH);
        let has_equivalent = solver == Solver::Dave && context.scene.shows_equivalent();
        let last_width = if has_equivalent && room >= 4 + EQUIVALENT.len() {
            (4 + disks * 7 / 10).min(room * 3 / 5).max(EQUIVALENT.len())
        } else {
            0
        };
        let tenths = if solver == Solver::Dave { 4 } else { 7 };
        let width = (2 + disks * tenths / 10).max(4).min(room - last_width);
        let x = area.x + 1 + (room - width - last_width) as u16 / 2;
        let headings = format!(
            "  {:>width$}  disk      {EQUIVALENT:>last_width$.last_width$}",
            "move"
        );
        buf.set_stringn(
            x,
            area.y,
            headings,
            area.width.into(),
            context.theme.quiet(),
        );

        // From the latest move upward. Each takes its own cost off the Earl-equivalent.
        let now = race.step(solver);
        let count = now
            .to_u64()
            .unwrap_or(u64::MAX)
            .min(u64::from(area.height) - 1) as u16;
        let position = &context.solver_pose(race, solver).position;
        let mut equivalent = (last_width > 0).then(|| earl::step_of(position));
        for back in 0..count {
            let step = now.minus(&u64::from(back).into());
            let Some(made) = race.last_move(solver, &step) else {
                break;
            };
            let (pointer, style) = if back == 0 {
                ("► ", STRONG)
            } else {
                ("", PLAIN)
            };
            let number = format!("{pointer}{}", ending(&step, width));
            let (disk, pegs) = (made.disk.number(), context.pegs.arrow(made.from, made.to));
            let mut line = Line::from(vec![
                Span::styled(format!("{number:>0$}", width + 2), style),
                Span::styled(format!("{disk:>6}  {pegs} "), context.theme.disk(made.disk)),
            ]);
            if let Some(equivalent) = &mut equivalent {
                let number = ending(equivalent, last_width - 1);
                line.push_span(Span::styled(format!("{number:>last_width$}"), style));
                *equivalent = equivalent.minus(&earl::cost_of(made));
            }
            let row = Rect::new(x, area.y + count - back, area.right() - x, 1);
            buf.set_line(x, row.y, &line, row.width);
            context.link(row, || Target::Step(Some(solver), step));
        }
    }
}

/// A number, or if it is too long, its end, which is where one row differs from the next.
fn ending(number: &Step, width: usize) -> String {
    let text = grouped(number);
    if text.len() <= width {
        return text;
    }
    let end = text.get(text.len() + 1 - width..).unwrap_or_default();
    format!("…{}", end.trim_start_matches(','))
}
