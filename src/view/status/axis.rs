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

/// One solver's row of the shared axis.
pub fn draw_shared(
    context: &Context<'_>,
    race: &Race,
    solver: Solver,
    area: Rect,
    buf: &mut Buffer,
) {
    if area.width < 2 || area.height == 0 {
        return;
    }
    let disks = race.disks().count();
    let leading = disks.min(LEADING_DISKS);
    let equivalents = &EQUIVALENTS[leading];
    let last = equivalents.last().map_or(1, |&last| last.max(1));
    // Where there is room, each dot has a column set aside, so that no two fall together.
    let width = usize::from(area.width);
    let dots = if 2 * equivalents.len() <= width {
        equivalents.as_slice()
    } else {
        &[]
    };
    let scale = width - dots.len().max(1);
    let column = |rank: usize| cells(dots.partition_point(|&dot| dot < rank) + rank * scale / last);
    let here = |solver| column(rank(&context.solver_pose(race, solver).position));
    let (theme, now) = (context.theme, here(solver));
    let colour = theme.solver(solver);
    if solver == Solver::Dave {
        let mut columns: Vec<_> = equivalents.iter().map(|&rank| column(rank)).collect();
        columns.dedup();
        for x in columns {
            let (dot, style) = if x <= now {
                ("●", colour)
            } else {
                ("○", theme.quiet())
            };
            buf.put(area.x + x, area.y, dot, style);
        }
        context.link_columns(area, |clicked| {
            let nearest = (0..equivalents.len())
                .min_by_key(|&step| column(equivalents[step]).abs_diff(clicked));
            let step = Step::power(2, disks - leading).times(nearest.unwrap_or(0) as u64);
            Target::Step(
                Some(solver),
                if clicked + 1 == area.width {
                    race.total(solver)
                } else {
                    step
                },
            )
        });
    } else {
        draw_bar(context, now, Some(solver), area, buf);
        buf.put(
            area.x + here(Solver::Dave),
            area.y,
            "▲",
            theme.solver(Solver::Dave),
        );
        link_bar(context, || race.total(solver), Some(solver), area);
    }
    let initial = if solver == Solver::Dave { "D" } else { "E" };
    buf.put(area.x + now, area.y, initial, theme.written_on(colour));
}

/// A route by itself. With no solver, it is the focused one.
pub fn draw_progress(
    context: &Context<'_>,
    step: &Step,
    total: &Step,
    solver: Option<Solver>,
    area: Rect,
    buf: &mut Buffer,
) {
    if area.width < 2 || area.height == 0 {
        return;
    }
    let now = step.share(total, usize::from(area.width - 1)) as u16;
    draw_bar(context, now, solver, area, buf);
    buf.put(
        area.x + now,
        area.y,
        "●",
        solver.map_or(STRONG, |solver| context.theme.solver(solver)),
    );
    link_bar(context, || total.clone(), solver, area);
}

fn draw_bar(
    context: &Context<'_>,
    filled: u16,
    solver: Option<Solver>,
    area: Rect,
    buf: &mut Buffer,
) {
    let colour = solver.map_or(STRONG, |solver| context.theme.solver(solver));
    Fill::new("·")
        .style(context.theme.quiet())
        .render(area, buf);
    Fill::new("═").style(colour).render(
        Rect {
            width: filled,
            ..area
        },
        buf,
    );
}

fn link_bar(
    context: &Context<'_>,
    total: impl FnOnce() -> Step,
    solver: Option<Solver>,
    area: Rect,
) {
    let last = u64::from(area.width - 1);
    context.link_columns(area, |column| {
        let nearest = total()
            .times(column.into())
            .plus(&(last / 2).into())
            .divided(last)
            .0;
        Target::Step(solver, nearest)
    });
}
