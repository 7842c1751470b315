//! A recorded program: how far it has got and how it went, or at its fault, what is wrong.

use ratatui::{
    layout::Constraint::{Fill, Length},
    prelude::*,
};

use super::axis::Bar;
use crate::{
    stage::{timeline::Timeline, traced::Traced},
    view::{
        context::Context,
        pane::{self, cells},
        theme::{PLAIN, STRONG},
    },
};

/// A shorter bar would say nothing.
const SHORTEST_BAR: u16 = 8;

pub fn draw_line(context: &Context<'_>, traced: &Traced, area: Rect, buf: &mut Buffer) {
    let style = match traced.recording.blame {
        Some(_) => context.theme.alert(),
        None if traced.moves().is_some() => context.theme.success(),
        None => PLAIN,
    };
    let (step, total) = traced.progress();
    let outcome = Span::styled(traced.outcome(), style);
    // As wide as it is at the end, so that the bar keeps still.
    let place_width = cells(traced.place(&total).len());
    let columns = [Length(cells(outcome.width())), Fill(1), Length(place_width)];
    let [left, bar, right] = Layout::horizontal(columns).spacing(1).areas(area);
    outcome.render(left, buf);
    if bar.width >= SHORTEST_BAR {
        Bar(context, None, &total).draw_at(step, bar.inner(Margin::new(1, 0)), buf);
    }
    Line::from(traced.place(step))
        .right_aligned()
        .render(right, buf);
}

/// What is wrong, if the board is at the fault. In a lesson the page says it.
pub fn fault_lines(context: &Context<'_>, width: u16) -> Vec<Line<'static>> {
    let stage = &context.scene.stage;
    match stage.traced_moment().and_then(|(it, now)| it.fault_at(now)) {
        Some(blame) if context.scene.study().is_none() => {
            let cross = Span::styled("× ", context.theme.alert());
            pane::hanging(cross, &blame.words, STRONG, width)
        }
        _ => Vec::new(),
    }
}
