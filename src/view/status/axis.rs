//! Routes as bars that can be clicked.
//!
//! Earl has every position, so his route is an axis for both solvers. Dave's positions lie on it in
//! clumps with ever smaller gaps, since a jump of disk d skips 2×3^(d−1) of Earl's moves.

use std::sync::LazyLock;

use ratatui::{prelude::*, widgets::Fill};

use crate::{
    app::input::Target,
    puzzle::{Disks, Position, Solver, Step, earl},
    stage::{race::Race, timeline::Timeline},
    view::{
        context::Context,
        pane::{Label, cells},
        theme::STRONG,
    },
};

/// Smaller disks than the largest few move a mark by less than a column.
const LEADING_DISKS: usize = 7;

/// For each number of disks, Earl's step at each of Dave's.
static EQUIVALENTS: LazyLock<[Vec<usize>; LEADING_DISKS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|disks| {
        let position = |step: u64| Solver::Dave.position_at(Disks::capped(disks), &step.into());
        (0..1 << disks).map(|step| rank(&position(step))).collect()
    })
});

/// Earl's step for the leading disks alone.
fn rank(position: &Position) -> usize {
    let digits = earl::digits_of(position).take(LEADING_DISKS);
    digits.fold(0, |rank, digit| 3 * rank + usize::from(digit.value))
}

/// One solver's row of the axis that both share.
pub struct SharedAxis<'a>(pub &'a Context<'a>, pub &'a Race, pub Solver);

impl Widget for SharedAxis<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context, race, solver) = self;
        let (theme, disks) = (context.theme, race.disks().count());
        let leading = disks.min(LEADING_DISKS);
        let ranks = EQUIVALENTS[leading].as_slice();
        // Where there is room, each dot has a column set aside, so that no two fall together.
        let width = usize::from(area.width);
        let dots = if 2 * ranks.len() <= width { ranks } else { &[] };
        let scale = width.saturating_sub(dots.len().max(1));
        let last = ranks[ranks.len() - 1].max(1);
        let column = |rank| cells(dots.partition_point(|&dot| dot < rank) + rank * scale / last);
        let here = |solver| column(rank(&context.solver_pose(race, solver).position));
        let (now, daves) = (here(solver), theme.solver(Solver::Dave));
        if solver == Solver::Earl {
            Bar(context, Some(solver), &race.total(solver)).fill(now, area, buf);
            buf.put(area.x + here(Solver::Dave), area.y, "▲", daves);
            let style = theme.written_on(theme.solver(solver));
            return buf.put(area.x + now, area.y, "E", style);
        }
        let mut columns: Vec<_> = ranks.iter().map(|&rank| column(rank)).collect();
        context.link_columns(area, |clicked| {
            if clicked + 1 == area.width {
                return Target::Step(Some(solver), race.total(solver));
            }
            let nearest = (0..ranks.len()).min_by_key(|&dot| columns[dot].abs_diff(clicked));
            let step = Step::power(2, disks - leading).times(nearest.unwrap_or(0) as u64);
            Target::Step(Some(solver), step)
        });
        columns.dedup();
        for x in columns {
            let (dot, style) = if x <= now {
                ("●", daves)
            } else {
                ("○", theme.quiet())
            };
            buf.put(area.x + x, area.y, dot, style);
        }
        buf.put(area.x + now, area.y, "D", theme.written_on(daves));
    }
}

/// A route of so many moves, by itself. With no solver, it is the focused one.
pub struct Bar<'a>(pub &'a Context<'a>, pub Option<Solver>, pub &'a Step);

impl Bar<'_> {
    pub fn draw_at(self, step: &Step, area: Rect, buf: &mut Buffer) {
        let now = step.share(self.2, usize::from(area.width).saturating_sub(1));
        self.fill(cells(now), area, buf);
    }

    /// Fills it as far as a column.
    fn fill(self, now: u16, area: Rect, buf: &mut Buffer) {
        let Self(context, solver, total) = self;
        let quiet = context.theme.quiet();
        let colour = solver.map_or(STRONG, |it| context.theme.solver(it));
        let filled = Rect { width: now, ..area };
        Fill::new("·").style(quiet).render(area, buf);
        Fill::new("═").style(colour).render(filled, buf);
        buf.put(filled.right(), area.y, "●", colour);
        context.link_columns(area, |column| {
            let last = u64::from(area.width - 1).max(1);
            let rounded = total.times(column.into()).plus(&(last / 2).into());
            Target::Step(solver, rounded.divided(last).0)
        });
    }
}
