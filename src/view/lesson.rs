//! A lesson's page, and the menu of lessons.

use ratatui::{
    prelude::*,
    widgets::{Borders, Padding, Paragraph},
};
use unicode_width::UnicodeWidthStr;

use super::{
    context::Context,
    pane::{self, cells, fitting_title, hanging},
    theme::{PLAIN, STRONG, Theme},
};
use crate::{
    app::{Overlay, input::Target},
    lesson::{BUILT_IN, Goal, Lesson, Study, Tone},
};

/// Longer lines are hard to read.
const WIDEST_TEXT: u16 = 100;
/// Kept free under a task, so that the scene does not jump when the usual feedback appears.
const FEEDBACK_ROWS: usize = 2;

/// The rows that a page takes in a pane of this width, with its frame.
pub fn height(study: &Study, width: u16, theme: Theme) -> u16 {
    let width = width.saturating_sub(pane::SIDES).min(WIDEST_TEXT);
    // Code needs every row.
    let has_reserve =
        study.page().goal.is_some() && study.draft.is_none() && study.page().run.is_none();
    let reserved = if has_reserve { FEEDBACK_ROWS } else { 0 };
    let feedback = feedback(study, width, theme).len().max(reserved);
    cells(2 + body(study, width, theme).len() + feedback)
}

/// The text, the code, the earlier blanks, the task and its choices.
fn body(study: &Study, width: u16, theme: Theme) -> Vec<Line<'static>> {
    let page = study.page();
    // While typed code runs, its calls have the room.
    if study.draft.as_ref().is_some_and(|draft| draft.is_running) {
        return Vec::new();
    }
    let mut lines = pane::wrapped(&theme.spell(&study.named(&page.text)), PLAIN, width);
    if page.has_program() {
        lines.push(Line::default());
        lines.extend(
            study
                .code()
                .iter()
                .map(|line| Line::from(study.named(line))),
        );
    } else {
        lines.extend(page.code.iter().map(|line| Line::from(format!("  {line}"))));
    }
    if let Some(so_far) = study.so_far() {
        lines.extend(pane::wrapped(&so_far, PLAIN, width));
    }
    let task = theme.spell(study.task());
    if !task.is_empty() {
        lines.extend(hanging("► ".into(), &task, STRONG, width));
    }
    for choice in study.choices() {
        lines.extend(hanging("  ".into(), &choice, PLAIN, width));
    }
    lines
}

/// Only the verdict is coloured: the reason is there to be read.
fn feedback(study: &Study, width: u16, theme: Theme) -> Vec<Line<'static>> {
    let Some(feedback) = study.feedback() else {
        return Vec::new();
    };
    let style = match feedback.tone {
        Tone::Right => theme.success(),
        Tone::Wrong => theme.alert(),
        Tone::Neutral => PLAIN,
    };
    let text = format!("{} {}", feedback.verdict, feedback.reason);
    let mut coloured = feedback.verdict.len();
    let wrapped = textwrap::wrap(text.trim(), usize::from(width).max(1));
    let lines = wrapped.iter().map(|line| {
        let (verdict, reason) = line.split_at_checked(coloured).unwrap_or((line, ""));
        coloured = coloured.saturating_sub(line.len() + 1);
        Span::styled(verdict.to_owned(), style) + Span::raw(reason.to_owned())
    });
    lines.collect()
}

/// The page that is open.
pub struct Page<'a>(pub &'a Context<'a>);

impl Widget for Page<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let app = context.app;
        let Some(study) = context.scene.study() else {
            return;
        };
        let lesson = &study.lesson;
        let is_teaching = app.role.presenter().is_some() && app.watched().is_none();
        // A class has no run of right answers: it gets fresh questions until the teacher turns the page.
        let is_endless = (is_teaching || app.mirrors_teacher())
            && matches!(study.page().goal, Some(Goal::Fresh { .. }));
        let mut place = format!("page {} of {}", study.index() + 1, lesson.pages.len());
        let score = study.score().filter(|_| !is_endless);
        place.extend(score.map(|score| format!(" · {score}")));
        let titles = [format!("{} · {place}", lesson.title), place];
        let mend = (app.open_draft().filter(|draft| draft.is_running))
            .map(|draft| format!("Enter mends line {}", draft.caret().row + 1));
        let save = app
            .program_to_save()
            .map(|(name, _)| format!("Enter saves it as {name}"));
        let keys: &[_] = if app.is_following() {
            &["The teacher turns the pages"]
        } else if let Some(mend) = &mend {
            &[mend, "Home and s replay it", "Esc leaves"]
        } else if let Some(save) = &save {
            &[save, "] skips", "Esc leaves"]
        } else if app.mistake_to_play().is_some() {
            &["Enter plays the commonest mistake", "] goes on"]
        } else if matches!(app.overlay, Some(Overlay::Prompt(_))) {
            // The keys go to the line that is being typed, which names its own.
            &["Ctrl-C quits"]
        } else if app.is_class_answering() {
            &["] skips"]
        } else if is_endless && !study.is_open() {
            &["Enter gives another", "] goes on"]
        } else {
            study.ways_on()
        };
        // Meanwhile the board and the table are behind what the page says.
        let mut keys = keys.to_vec();
        if app.scene.stage.is_gliding() {
            keys.insert(0, "Watch: the board replays the moves");
        }
        let notes = (1..=keys.len())
            .rev()
            .map(|count| keys[..count].join(" · "));
        let mut block = pane::frame(fitting_title(area, titles), context.theme)
            .title_bottom(pane::note(fitting_title(area, notes), STRONG, area));
        // Whatever stood beside a program's lines would be copied with them.
        if study.page().has_program() {
            block = block
                .borders(Borders::TOP | Borders::BOTTOM)
                .padding(Padding::ZERO);
        }
        let inside = pane::open(block, area, buf);
        let width = inside.width.min(WIDEST_TEXT);
        let mut lines = body(study, width, context.theme);
        link_choices(context, study, &lines, Rect { width, ..inside });
        lines.extend(feedback(study, width, context.theme));
        Paragraph::new(lines).render(inside, buf);
    }
}

/// The choices are the last of the `body`'s lines. Only their words take a click, since a stray
/// one would cost a try.
fn link_choices(context: &Context<'_>, study: &Study, body: &[Line<'_>], area: Rect) {
    let mut lines = body.iter().zip(area.y..area.y + cells(body.len())).rev();
    for (index, choice) in study.choices().iter().enumerate().rev() {
        let height = hanging("  ".into(), choice, PLAIN, area.width).len();
        for (line, y) in lines.by_ref().take(height) {
            let words = Rect::new(area.x, y, cells(line.width()), 1);
            context.link(words.intersection(area), || Target::Choice(index));
        }
    }
}

pub fn draw_menu(context: &Context<'_>, chosen: usize, buf: &mut Buffer) {
    let courses = &context.app.library.courses;
    let widest = courses.iter().map(|it| heading(&it.lesson).width()).max();
    let mut rows = Vec::new();
    for course in courses.iter() {
        let (title, pages) = (heading(&course.lesson), course.lesson.pages.len());
        let gap = " ".repeat(widest.unwrap_or(0) - title.width() + 2);
        let progress = match (course.first_undone(), course.progress.bookmark) {
            (None, _) => Span::styled("√ done", context.theme.success()),
            (_, Some(page)) => format!("at page {} of {pages}", page + 1).into(),
            (_, None) => Span::raw(""),
        };
        rows.push(Line::from(vec![format!("{title}{gap}").into(), progress]));
    }
    pane::menu(context, "Lessons", rows.into(), chosen, buf);
}

/// A lesson's title, and for one of ours, whether a beginner needs it.
fn heading(lesson: &Lesson) -> String {
    let part = match lesson.name.as_str() {
        "rules" | "recursion" | "write" | "values" => "the path",
        _ if BUILT_IN.iter().any(|ours| ours.name == lesson.name) => "further study",
        _ => return lesson.title.clone(),
    };
    format!("{:36} {part}", lesson.title)
}
