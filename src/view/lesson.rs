//! A lesson's page, and the menu of lessons.

use ratatui::{layout::Rect, text::Line};

use super::{
    canvas::Canvas,
    pane::{self, cells},
    theme::{PLAIN, STRONG},
};
use crate::app::{
    input::Target,
    lesson::{Library, Progress, Study},
};

/// Longer lines are hard to read.
const WIDEST_TEXT: u16 = 110;

/// Leaves room for the longest feedback, so that the scene does not jump when it appears.
pub fn height(study: &Study, width: u16) -> u16 {
    let width = (width - 4).min(WIDEST_TEXT);
    let stages = [
        Progress::Open { misses: 2 },
        Progress::Achieved,
        Progress::Revealed,
    ];
    let feedback =
        stages.map(|progress| pane::wrapped(&study.feedback(progress), PLAIN, width).len());
    cells(2 + question(study, width).len() + feedback.into_iter().max().unwrap_or(0))
}

fn question(study: &Study, width: u16) -> Vec<Line<'static>> {
    let page = study.page();
    let mut lines = pane::wrapped(&page.text, PLAIN, width);
    if !page.task.is_empty() {
        lines.extend(pane::wrapped(&format!("► {}", page.task), STRONG, width));
    }
    lines
}

pub fn draw(study: &Study, area: Rect, canvas: &mut Canvas) {
    let title = format!(
        "{} · page {} of {}",
        study.lesson.title,
        study.index() + 1,
        study.lesson.pages.len()
    );
    let inside = pane::open(&title, area, canvas);
    let next = if study.goal().is_some() {
        "Esc leaves"
    } else {
        "Enter goes on · Esc leaves"
    };
    pane::footnote(Line::styled(next, STRONG), area, canvas);
    let width = inside.width.min(WIDEST_TEXT);
    let style = match study.progress {
        Progress::Open { .. } => canvas.theme.alert(),
        Progress::Achieved => canvas.theme.success(),
        Progress::Revealed => PLAIN,
    };
    let mut lines = question(study, width);
    lines.extend(pane::wrapped(&study.feedback(study.progress), style, width));
    canvas.lines(inside, lines);
}

pub fn draw_menu(library: &Library, chosen: usize, canvas: &mut Canvas) {
    let lessons = library.lessons.iter().enumerate();
    let lines: Vec<_> = lessons
        .map(|(row, lesson)| {
            let (pointer, style) = if row == chosen {
                ("►", STRONG)
            } else {
                (" ", PLAIN)
            };
            Line::styled(format!("{pointer} {}  {}", row + 1, lesson.title), style)
        })
        .collect();
    let width = lines.iter().map(Line::width).max().unwrap_or(0).max(44);
    let keys = "↑↓ and Enter, or a number · Esc closes";
    let inside = pane::popup("Lessons", keys, (cells(width), cells(lines.len())), canvas);
    canvas.lines(inside, lines);
    for (row, area) in inside.rows().enumerate() {
        canvas.link(area, || Target::Row(row));
    }
}
