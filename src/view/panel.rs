//! One solver's panel: the towers, and a bar for the route.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
    widgets::{Block, BorderType, Widget},
};

use super::{
    pane::{self, cells},
    theme::{STRONG, Theme},
    towers,
};
use crate::{
    app::{race::Race, scene::Scene, timeline::Timeline},
    puzzle::{Solver, Step},
    text::numeral::grouped,
};

pub fn draw(scene: &Scene, solver: Solver, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let motto = match solver {
        Solver::Dave => "fewest moves",
        Solver::Earl => "every position",
    };
    let inside = open(
        &format!("{solver} · {motto}"),
        solver,
        scene.stage.race().focus == solver,
        area,
        theme,
        buffer,
    );
    let pegs = Rect {
        x: inside.x - 1,
        width: inside.width + 2,
        height: inside.height.saturating_sub(1),
        ..inside
    };
    towers::draw(&scene.stage.playback().pose(solver), pegs, theme, buffer);
    progress(scene.stage.race(), solver, inside.width, theme).render(
        Rect {
            y: pegs.bottom(),
            height: 1,
            ..inside
        },
        buffer,
    );
}

/// Draws a solver's frame. The focused one is heavy and has a pointer.
pub fn open(
    title: &str,
    solver: Solver,
    focused: bool,
    area: Rect,
    theme: Theme,
    buffer: &mut Buffer,
) -> Rect {
    let (pointer, border, style) = if focused {
        ("▶ ", BorderType::Thick, theme.solver(solver))
    } else {
        ("", BorderType::Rounded, theme.quiet())
    };
    let fits = title.chars().count() + 6 <= area.width.into();
    let title = if fits {
        title
    } else {
        title.split(" · ").next().unwrap_or(title)
    };
    let title = Span::styled(format!(" {pointer}{title} "), theme.solver(solver).bold());
    pane::open(
        Block::bordered()
            .border_type(border)
            .border_style(style)
            .title(title),
        area,
        buffer,
    )
}

/// Earl's bar also marks where Dave's position lies on it.
fn progress(race: &Race, solver: Solver, width: u16, theme: Theme) -> Line<'static> {
    let (step, total) = (race.step(solver), race.total(solver));
    let label = match (total <= Step::from(u64::MAX)).then(|| grouped(&total)) {
        Some(whole) if cells(2 * whole.len() + 4) <= width / 2 => {
            format!(" {:>1$} / {whole}", grouped(step), whole.len())
        }
        _ => {
            format!(
                " {:>3}%",
                step.share(&total, 200)
                    .div_ceil(2)
                    .min(if *step == total { 100 } else { 99 })
            )
        }
    };
    let length = usize::from(width).saturating_sub(label.len()).max(1);
    let filled = step.share(&total, length);
    let mark =
        (solver == Solver::Earl).then(|| race.equivalent().share(&total, length).min(length - 1));
    let cell = |at| match at {
        _ if mark == Some(at) => Span::styled("▲", theme.solver(Solver::Dave)),
        _ if at < filled => Span::styled("■", theme.solver(solver)),
        _ => Span::styled("·", theme.quiet()),
    };
    (0..length)
        .map(cell)
        .chain([Span::styled(label, STRONG)])
        .collect()
}
