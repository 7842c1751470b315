//! Three sentences: which call is running, what it does next, and who is waiting for it.

use ratatui::{prelude::*, widgets::Paragraph};
use unicode_width::UnicodeWidthStr;

use crate::{
    stage::frames::{HEADINGS, solver},
    view::{
        context::Context,
        pane,
        theme::{PLAIN, STRONG},
    },
};

pub const HEIGHT: u16 = 3;
const HEADING_WIDTH: usize = 9;

pub struct Narration<'a>(pub &'a Context<'a>);

impl Widget for Narration<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let area = area.inner(Margin::new(1, 0));
        let Some(frames) = context.frames() else {
            let text = solver::off_the_route(context.scene.stage.rules());
            return Paragraph::new(pane::wrapped(&text, PLAIN, area.width)).render(area, buf);
        };
        let room = usize::from(area.width).saturating_sub(HEADING_WIDTH);
        let sentences = HEADINGS.into_iter().zip(frames.narration());
        for ((heading, sentence), row) in sentences.zip(area.rows()) {
            let mut spans: Vec<_> = (sentence.phrases.into_iter())
                .map(|phrase| context.span(phrase))
                .collect();
            let width: usize = spans.iter().map(Span::width).sum();
            if width + sentence.more.width() < room {
                spans.push(format!(" {}", sentence.more).into());
            } else if width > room
                && let Some(longest) = spans.iter_mut().max_by_key(|span| span.width())
            {
                let left = (longest.width() + room).saturating_sub(width);
                longest.content = pane::squeezed(longest.content.clone(), left.max(room / 3));
            }
            spans.insert(0, Span::styled(format!("{heading:HEADING_WIDTH$}"), STRONG));
            Line::from(spans).render(row, buf);
        }
    }
}
