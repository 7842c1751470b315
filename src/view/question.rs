//! A question put to the class: the wording, and how the answering is going.

use ratatui::{prelude::*, widgets::Paragraph};

use super::{
    context::Context,
    pane::{self, cells},
    theme::{PLAIN, STRONG, Theme},
};
use crate::{
    app::{App, class::Role, scene::Asked},
    wording::class,
};

/// Longer lines are hard to read.
const WIDEST_TEXT: u16 = 110;
/// The board needs the rest of a classic terminal.
const MOST_LINES: usize = 8;

pub fn height(asked: &Asked, width: u16) -> u16 {
    pane::FRAME + cells(lines(asked, width - pane::SIDES).len())
}

fn lines(asked: &Asked, width: u16) -> Vec<Line<'static>> {
    let (ask, width) = (&asked.ask, width.min(WIDEST_TEXT));
    let style = if asked.is_revealed { PLAIN } else { STRONG };
    let mut lines = pane::wrapped(ask.wording(), style, width);
    if asked.is_revealed {
        let answer = class::answer(ask);
        let mut verdict = pane::wrapped(&answer, STRONG, width);
        verdict.extend(pane::wrapped(ask.why(), PLAIN, width));
        lines.truncate(MOST_LINES.saturating_sub(verdict.len()));
        lines.extend(verdict);
    }
    lines.truncate(MOST_LINES);
    lines
}

/// The question, and once it has closed, the answer.
pub struct Wording<'a>(pub &'a Context<'a>);

impl Widget for Wording<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        if let Some(asked) = context.scene.asked() {
            let block = pane::frame("Question for the class", context.theme);
            let inside = pane::open(block, area, buf);
            Paragraph::new(lines(asked, inside.width)).render(inside, buf);
        }
    }
}

/// What the footer says in place of the keys.
pub fn status(app: &App, theme: Theme) -> Option<Line<'static>> {
    let poll = app.role.orders()?.poll.as_ref()?;
    let spans = match &app.role {
        Role::Presenter(presenter) if poll.is_open() => {
            let roster = &presenter.roster;
            let (answered, of) = roster.share(|entry| entry.reply_to(poll.id).is_some());
            vec![
                Span::styled(format!(" {answered} of {of} answered"), STRONG),
                " · ".into(),
                Span::styled("A", STRONG),
                " closes the question and shows the answer".into(),
            ]
        }
        Role::Student(_) if poll.is_open() && app.open_draft().is_some() => vec![
            Span::styled(" Answer the teacher:", STRONG),
            " type your code. Ctrl-R sends it".into(),
        ],
        _ => {
            let (status, stress) = class::own_answer(app)?;
            vec![Span::styled(format!(" {status}"), theme.stress(stress))]
        }
    };
    Some(spans.into())
}
