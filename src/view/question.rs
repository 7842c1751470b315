//! A question put to the class: the wording, and how the answering is going.

use ratatui::{prelude::*, widgets::Paragraph};

use super::{
    context::Context,
    pane::{self, cells},
    theme::{PLAIN, STRONG, Theme},
};
use crate::app::{App, class::Role, scene::Asked};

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
        let answer = format!("The answer is {}.", ask.show(ask.answer()));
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

/// What the footer says in place of the keys. Until the question closes, it is the same for a
/// right answer as for a wrong one.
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
        Role::Student(student) => {
            let reply = student.current_reply()?;
            let answer = poll.ask.show(&reply.answer);
            vec![match (poll.is_open(), reply.is_right) {
                // A procedure goes by its verdict, which has to wait.
                (true, _) if app.scene.has_draft() => {
                    " Your code is in. Wait for the teacher.".into()
                }
                (true, _) => format!(" Your answer is in: {answer}. Wait for the teacher.").into(),
                _ if app.shown_tally().is_none() => return None,
                (_, true) => Span::styled(format!(" You were right: {answer}"), theme.success()),
                (_, false) => Span::styled(format!(" Not this time. You said {answer}"), STRONG),
            }]
        }
        _ => return None,
    };
    Some(spans.into())
}
