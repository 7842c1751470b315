//! How many gave each answer to a question that has closed. It names nobody.

use ratatui::{prelude::*, widgets::Paragraph};
use unicode_width::UnicodeWidthStr;

use super::{
    context::Context,
    pane::{self, cells},
    theme::{PLAIN, STRONG, Theme},
};
use crate::{
    app::class::{Poll, Tally},
    question::Answer,
    wording::class,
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
        let title = class::share(tally);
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
        if let Some(text) = class::discussion(app, poll, tally) {
            let remark = pane::wrapped(&text, PLAIN, inside.width);
            if let Some(spare) = inside.height.checked_sub(cells(lines.len() + remark.len())) {
                lines.extend((spare > 0).then(Line::default));
                lines.extend(remark);
            }
        }
        Paragraph::new(lines).render(inside, buf);
    }
}

fn bars(poll: &Poll, tally: &Tally, theme: Theme) -> Vec<Bar> {
    let digits = tally.total().to_string().len();
    let mut bars = Vec::new();
    for (count, answer) in class::counts(poll, tally) {
        let (tick, style) = match bars.is_empty() {
            true => ('√', theme.success()),
            false => (' ', PLAIN),
        };
        let label = format!("{tick} {count:>digits$} said {answer}");
        bars.push(Bar {
            label,
            count,
            style,
        });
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
