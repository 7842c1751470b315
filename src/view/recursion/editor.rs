//! A page's code, as it is being typed.

use ratatui::{prelude::*, widgets::Paragraph};
use unicode_width::UnicodeWidthStr;

use super::code::{NUMBERED_MARGINS, margin, title};
use crate::{
    lesson::{Draft, is_blank},
    view::{
        context::Context,
        pane::{self, cells},
        theme::{PLAIN, STRONG},
    },
};

/// Most lines fit in this, so the pane seldom grows while they are typed.
const USUAL_WIDTH: u16 = 50;

/// With the frame, and a place for the caret.
pub fn width(draft: &Draft) -> u16 {
    let widest = draft.lines().iter().map(|line| line.width()).max();
    USUAL_WIDTH.max(cells(widest.unwrap_or(0) + 1) + NUMBERED_MARGINS)
}

pub struct Editor<'a>(pub &'a Context<'a>, pub &'a Draft);

impl Widget for Editor<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context, draft) = self;
        let inside = pane::open(
            pane::frame(title(context, "", area), context.theme),
            area,
            buf,
        );
        let (caret, count) = (draft.caret(), draft.lines().len());
        let mut rows = Vec::new();
        for (row, text) in draft.lines().iter().enumerate() {
            let is_blamed = is_at_fault(context, row, text);
            if row == caret.row {
                let margin = Span::styled(margin(2, row + 1, is_blamed, '►'), STRONG);
                let room = usize::from(inside.width).saturating_sub(margin.width() + 1);
                let mut line = Line::from(margin);
                line.extend(with_caret(draft, text, room));
                rows.push(line);
            } else {
                let style = if is_blank(text) {
                    context.theme.quiet()
                } else {
                    PLAIN
                };
                rows.push(Line::styled(
                    margin(2, row + 1, is_blamed, ' ') + text,
                    style,
                ));
            }
        }
        // The caret's line stays in sight, with the one below it.
        let scroll = cells(count.min(caret.row + 2)).saturating_sub(inside.height);
        let scroll = scroll.min(cells(caret.row));
        Paragraph::new(rows).scroll((scroll, 0)).render(inside, buf);
    }
}

/// Whether the last run blamed this line, and it has been neither changed nor moved since.
fn is_at_fault(context: &Context<'_>, row: usize, text: &str) -> bool {
    let Some(traced) = context.scene.stage.traced() else {
        return false;
    };
    let recording = &traced.recording;
    let Some(line) = recording.blame.as_ref().and_then(|blame| blame.line) else {
        return false;
    };
    line.0 as usize == row + 1 && recording.trace.source_line(line) == Some(text.trim_end())
}

/// A line that is wider than `room` loses its start, so that the caret stays in sight.
fn with_caret(draft: &Draft, text: &str, room: usize) -> Vec<Span<'static>> {
    let code = text.trim_start();
    if draft.is_selected() && !code.is_empty() {
        let indent = " ".repeat(text.len() - code.len());
        return vec![indent.into(), code.to_owned().reversed()];
    }
    let mut chars = text.chars();
    let mut before: String = chars.by_ref().take(draft.caret().column).collect();
    while before.width() > room {
        before.remove(0);
    }
    let under = chars
        .next()
        .map_or("█".into(), |it| it.to_string().reversed());
    let after: String = chars.collect();
    vec![
        Span::styled(before, STRONG),
        under,
        Span::styled(after, STRONG),
    ]
}
