//! How many gave each answer to a question that has closed. It names nobody.

use ratatui::{prelude::*, widgets::Paragraph};
use unicode_width::UnicodeWidthStr;

use super::{
    context::Context,
    pane::{self, cells},
    theme::{PLAIN, STRONG, Theme},
};
use crate::{
    app::{
        App,
        class::{Poll, Role, Tally},
    },
    question::Answer,
};

/// The least that the bars need.
pub const WIDTH: u16 = 30;
const SHORTEST_BAR: usize = 4;

/// The rows that a tally of code needs across the window, since its lines are too long to stand
/// beside the scene. None for any other tally.
pub fn height_of_code(context: &Context<'_>) -> Option<u16> {
    let (poll, tally) = context.app.shown_tally()?;
    let rows = cells(bars(poll, tally, context.theme).len());
    matches!(poll.ask.answer(), Answer::Procedure(_)).then_some(rows + pane::FRAME)
}

struct Bar {
    /// `√ 12 said A→C`. The tick is for the right answer, so that colour does not say it alone.
    label: String,
    count: usize,
    style: Style,
}

/// A bar for each answer, or in an area of one row, a sentence.
pub struct TallyPane<'a>(pub &'a Context<'a>);

impl Widget for TallyPane<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let app = context.app;
        let Some((poll, tally)) = app.shown_tally() else {
            return;
        };
        let bars = bars(poll, tally, context.theme);
        let title = format!("{} of {} right", tally.right, tally.total());
        if area.height == 1 {
            return one_line(title, &bars, area.width).render(area, buf);
        }
        let inside = pane::open(pane::frame(title, context.theme), area, buf);
        let widest = bars.iter().map(|bar| bar.label.width()).max().unwrap_or(0);
        let room = usize::from(inside.width).saturating_sub(widest + 1);
        let mut lines = Vec::new();
        for bar in bars {
            // A long answer, such as a call, is worth more than its bar.
            if room < SHORTEST_BAR && matches!(poll.ask.answer(), Answer::Procedure(_)) {
                lines.push(Line::styled(bar.label, bar.style));
                continue;
            } else if room < SHORTEST_BAR {
                lines.extend(pane::wrapped(&bar.label, bar.style, inside.width));
                continue;
            }
            let gap = " ".repeat(widest + 1 - bar.label.width());
            let length = "▬".repeat((room * bar.count).div_ceil(tally.total().max(1)));
            lines.push(Line::styled(bar.label + &gap + &length, bar.style));
        }
        if let Some(answer) = answer_to_discuss(app, tally) {
            let reply = poll.ask.reply(answer);
            let text = format!("{}? {reply}", poll.ask.show(answer).trim_end_matches('.'));
            let remark = pane::wrapped(&text, PLAIN, inside.width);
            let spare = inside.height.checked_sub(cells(lines.len() + remark.len()));
            if let Some(spare) = spare
                && !reply.is_empty()
            {
                lines.extend((spare > 0).then(Line::default));
                lines.extend(remark);
            }
        }
        Paragraph::new(lines).render(inside, buf);
    }
}

/// A student's own wrong answer, or on the teacher's screen the commonest.
fn answer_to_discuss<'a>(app: &'a App, tally: &'a Tally) -> Option<&'a Answer> {
    match &app.role {
        Role::Student(student) => {
            let reply = student.current_reply()?;
            (!reply.is_right).then_some(&reply.answer)
        }
        _ => tally.wrong.first().map(|(answer, _)| answer),
    }
}

fn bars(poll: &Poll, tally: &Tally, theme: Theme) -> Vec<Bar> {
    let digits = tally.total().to_string().len();
    let bar = |tick, count, answer: &str, style| Bar {
        label: format!("{tick} {count:>digits$} said {answer}"),
        count,
        style,
    };
    // A choice is a sentence, and goes by its number.
    let show = |answer: &Answer| match answer {
        Answer::Number(number) if !poll.ask.choices().is_empty() => format!("choice {number}"),
        _ => poll.ask.show(answer),
    };
    let right = show(poll.ask.answer());
    let mut bars = vec![bar('√', tally.right, &right, theme.success())];
    for (answer, count) in &tally.wrong {
        bars.push(bar(' ', *count, &show(answer), PLAIN));
    }
    if tally.others > 0 {
        bars.push(bar(' ', tally.others, "something else", PLAIN));
    }
    bars
}

/// The right answer is on the page below, so the one line is for the wrong ones, as many as fit.
fn one_line(title: String, bars: &[Bar], width: u16) -> Line<'_> {
    let mut line = Line::from(Span::styled(format!(" {title}"), STRONG));
    for bar in bars.iter().skip(1) {
        let label = bar.label.trim_start();
        if line.spans.len() > 1 && line.width() + label.width() + 3 > width.into() {
            break;
        }
        line.extend([" · ", label].map(Span::raw));
    }
    line
}
