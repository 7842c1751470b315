//! A recorded program: how far it has got and how it went, or at its fault, what is wrong.

use ratatui::{
    layout::Constraint::{Fill, Length},
    prelude::*,
};

use super::axis::Bar;
use crate::{
    stage::{timeline::Timeline, traced::Traced},
    trace::{Cause, Moves},
    view::{
        context::Context,
        pane::{self, cells},
        theme::{PLAIN, STRONG},
    },
};

/// A shorter bar would say nothing.
const SHORTEST_BAR: u16 = 8;

pub fn draw_line(context: &Context<'_>, traced: &Traced, area: Rect, buf: &mut Buffer) {
    // A file that Python cannot read has no run to watch.
    if traced
        .recording
        .blame
        .as_ref()
        .is_some_and(|it| it.cause == Cause::Syntax)
    {
        return;
    }
    let now = context.scene.stage.traced_moment().map(|(_, now)| now);
    let outcome = match traced.recording.blame {
        _ if now.and_then(|now| traced.fault_at(now)).is_some() => Span::styled(
            "Press Home to watch how it got here.",
            context.theme.quiet(),
        ),
        Some(_) => Span::styled(traced.outcome(), context.theme.alert()),
        None if traced.moves().is_some_and(Moves::is_shortest) => {
            Span::styled(traced.outcome(), context.theme.success())
        }
        None => Span::styled(traced.outcome(), PLAIN),
    };
    let (step, total) = traced.progress();
    // As wide as it is at the end, so that the bar keeps still.
    let place_width = cells(traced.place(&total).len());
    if outcome.width() + usize::from(place_width) + 2 > area.width.into() {
        return outcome.render(area, buf);
    }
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
