//! What a program has printed so far, ending with its latest line.

use ratatui::prelude::*;

use crate::{
    app::input::Target,
    view::{
        context::Context,
        pane,
        theme::{PLAIN, STRONG},
    },
};

pub struct Output<'a>(pub &'a Context<'a>);

impl Widget for Output<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let Some((traced, now)) = context.scene.stage.traced_moment() else {
            return;
        };
        let trace = &traced.recording.trace;
        let inside = pane::open(pane::frame("The output", context.theme), area, buf);
        let count = trace.printed_by(now);
        if count == 0 {
            Line::styled("Nothing yet.", context.theme.quiet()).render(inside, buf);
        }
        let shown = count.saturating_sub(inside.height.into())..count;
        let lines = shown.clone().zip(trace.printed(shown));
        for ((index, text), row) in lines.zip(inside.rows()) {
            let printed_at = trace.moment_of_printed(index).unwrap_or(now);
            let style = if printed_at == now { STRONG } else { PLAIN };
            Span::styled(text, style).render(row, buf);
            context.link(row, || Target::Moment(traced.at(printed_at)));
        }
    }
}
