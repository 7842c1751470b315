//! A question put to the class: the teacher's menu, the wording, and how the answering is going.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{
    canvas::Canvas,
    pane::{self, cells},
    theme::{PLAIN, STRONG, Theme},
};
use crate::{
    app::{
        App,
        class::Role,
        input::Target,
        scene::{Asked, Scene},
    },
    question::Question,
};

/// Longer lines are hard to read.
const WIDEST_TEXT: u16 = 110;
/// The board needs the rest of a classic terminal.
const MOST_LINES: usize = 8;

pub fn height(asked: &Asked, width: u16) -> u16 {
    2 + cells(lines(asked, width - 4).len())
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

pub fn draw(scene: &Scene, area: Rect, canvas: &mut Canvas) {
    if let Some(asked) = scene.asked() {
        let inside = pane::open("Question for the class", area, canvas);
        canvas.lines(inside, lines(asked, inside.width));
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
        Role::Student(student) => {
            let reply = student.current_reply()?;
            let answer = poll.ask.show(&reply.answer);
            vec![match (poll.is_open(), reply.is_right) {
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

pub fn draw_menu(questions: &[Question], chosen: usize, canvas: &mut Canvas) {
    let line = |(row, question): (usize, &Question)| {
        let (pointer, style) = if row == chosen {
            ("►", STRONG)
        } else {
            (" ", PLAIN)
        };
        Line::styled(
            format!("{pointer} {}  {}", row + 1, question.title()),
            style,
        )
    };
    let lines: Vec<_> = questions.iter().enumerate().map(line).collect();
    let width = lines.iter().map(Line::width).max().unwrap_or(0).max(44);
    let keys = "↑↓ and Enter, or a number · Esc closes";
    let size = (cells(width), cells(lines.len()));
    let inside = pane::popup("Ask the class", keys, size, canvas);
    canvas.lines(inside, lines);
    for (row, area) in inside.rows().enumerate() {
        canvas.link(area, || Target::Row(row));
    }
}
