//! A lesson's page, and the menu of lessons.

use std::sync::Arc;

use ratatui::{buffer::Buffer, layout::Rect, text::Line};

use super::{
    pane::{self, cells},
    practice,
    theme::{PLAIN, STRONG, Theme},
};
use crate::app::{
    attempt::Attempt,
    lesson::{Goal, Lesson, Progress, Study},
};

/// Longer lines are hard to read.
const WIDEST_TEXT: u16 = 110;
const PRACTICE_ROWS: usize = 3;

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
    let feedback = feedback.into_iter().max().unwrap_or(0);
    let is_practice = matches!(study.page().goal, Some(Goal::Solve(_)));
    cells(
        2 + question(study, width).len()
            + if is_practice {
                PRACTICE_ROWS.max(1 + feedback)
            } else {
                feedback
            },
    )
}

fn question(study: &Study, width: u16) -> Vec<Line<'static>> {
    let page = study.page();
    let mut lines = pane::wrapped(&page.text, PLAIN, width);
    if !page.task.is_empty() {
        lines.extend(pane::wrapped(&format!("▶ {}", page.task), STRONG, width));
    }
    lines
}

pub fn draw(
    study: &Study,
    attempt: Option<&Attempt>,
    area: Rect,
    theme: Theme,
    buffer: &mut Buffer,
) {
    let next = match study.goal() {
        Some(Goal::Answer(answer)) => format!(" Type {}, then Enter · Esc leaves ", answer.form()),
        Some(_) => " Esc leaves ".to_owned(),
        None => " Enter goes on · Esc leaves ".to_owned(),
    };
    let title = format!(
        "{} · page {} of {}",
        study.lesson.title,
        study.index() + 1,
        study.lesson.pages.len()
    );
    let frame = pane::frame(&title, theme).title_bottom(Line::styled(next, STRONG).right_aligned());
    let inside = pane::open(frame, area, buffer);
    let width = inside.width.min(WIDEST_TEXT);

    let mut lines = question(study, width);
    let style = if study.goal().is_some() {
        theme.alert()
    } else {
        theme.success()
    };
    let feedback = pane::wrapped(&study.feedback(study.progress), style, width);
    match attempt.map(|attempt| practice::lines(attempt, false, width, theme)) {
        Some(attempt) if study.goal().is_some() => lines.extend(attempt),
        attempt => lines.extend(attempt.into_iter().flatten().take(1).chain(feedback)),
    }
    pane::fill(lines, inside, buffer);
}

pub fn draw_menu(lessons: &[Arc<Lesson>], chosen: usize, theme: Theme, buffer: &mut Buffer) {
    let entry = |(row, lesson): (usize, &Arc<Lesson>)| {
        let (pointer, style) = if row == chosen {
            ("▶", STRONG)
        } else {
            (" ", PLAIN)
        };
        Line::styled(format!("{pointer} {}  {}", row + 1, lesson.title), style)
    };
    let lines: Vec<_> = lessons.iter().enumerate().map(entry).collect();
    let width = lines.iter().map(Line::width).max().unwrap_or(0).max(44);
    let keys = "↑↓ and Enter, or a number · Esc closes";
    let inside = pane::popup(
        "Lessons",
        keys,
        (cells(width), cells(lines.len())),
        theme,
        buffer,
    );
    pane::fill(lines, inside, buffer);
}
