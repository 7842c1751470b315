//! How many gave each answer to a question that has closed. It names nobody.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{
    canvas::Canvas,
    pane::{self, Cut, cells},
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
/// The mark, the count and a short bar.
const BESIDE_ANSWER: u16 = 10;

struct Bar {
    /// A tick for the right answer, so that colour does not say it alone.
    mark: char,
    answer: String,
    count: usize,
    style: Style,
}

pub fn draw(app: &App, area: Rect, canvas: &mut Canvas) {
    let Some((poll, tally)) = app.shown_tally() else {
        return;
    };
    let bars = bars(poll, tally, canvas.theme);
    let title = format!("{} of {} right", tally.right, tally.total());
    if area.height == 1 {
        return canvas.line(area, &one_line(title, bars));
    }
    let mut inside = pane::open(&title, area, canvas);
    let widest = bars.iter().map(|bar| cells(bar.answer.width())).max();
    let answer_width = (widest.unwrap_or(0)).min(inside.width.saturating_sub(BESIDE_ANSWER));
    for bar in &bars {
        draw_bar(bar, answer_width, tally.total(), inside.cut_top(1), canvas);
    }
    if let Some(answer) = answer_to_discuss(app, tally) {
        let reply = poll.ask.reply(answer);
        let text = format!("{}? {reply}", poll.ask.show(answer));
        let lines = pane::wrapped(&text, PLAIN, inside.width);
        inside.cut_top((cells(lines.len()) < inside.height).into());
        if !reply.is_empty() && cells(lines.len()) <= inside.height {
            canvas.lines(inside, lines);
        }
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
    let wrong = |answer, count| Bar {
        mark: ' ',
        answer,
        count,
        style: PLAIN,
    };
    let mut bars = vec![Bar {
        mark: '√',
        answer: poll.ask.show(poll.ask.answer()),
        count: tally.right,
        style: theme.success(),
    }];
    for (answer, count) in &tally.wrong {
        bars.push(wrong(poll.ask.show(answer), *count));
    }
    if tally.others > 0 {
        bars.push(wrong("others".into(), tally.others));
    }
    bars
}

fn draw_bar(bar: &Bar, answer_width: u16, total: usize, mut row: Rect, canvas: &mut Canvas) {
    let label = Line::styled(format!("{} {}", bar.mark, bar.answer), bar.style);
    canvas.line(row.cut_left(answer_width + 2), &label);
    let count = format!(" {:>1$} ", bar.count, total.to_string().len());
    canvas.line(
        row.cut_left(cells(count.len())),
        &Line::styled(count, bar.style),
    );
    let length = (usize::from(row.width) * bar.count).div_ceil(total.max(1));
    canvas.fill(row.cut_left(cells(length)), '▬', bar.style);
}

fn one_line(title: String, bars: Vec<Bar>) -> Line<'static> {
    let mut line = Line::from(Span::styled(format!(" {title}"), STRONG));
    for bar in bars {
        let words = format!("{} {}: {}", bar.mark, bar.answer, bar.count);
        line.extend([
            " · ".into(),
            Span::styled(words.trim().to_owned(), bar.style),
        ]);
    }
    line
}
