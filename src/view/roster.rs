//! The teacher's own parts of the screen: how to join, and who has.
//!
//! The screen is usually on a projector. Only the roster and a board opened from it name anyone.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    canvas::Canvas,
    pane::{self, Cut, cells},
    theme::{PLAIN, STRONG, Theme},
};
use crate::{
    app::{
        App,
        class::{Activity, Entry, Orders, PageTry, Poll, Presenter, Understanding},
        scene::Scene,
    },
    text::numeral::{Numeral, counted},
};

const WIDEST: u16 = 100;
/// In a short window, the words above the table give way to this many students.
const FEWEST_ROWS: usize = 5;

fn students(presenter: &Presenter) -> String {
    counted(presenter.roster.here() as u64, "student")
}

/// `3 of 12 done`, if there is a challenge.
fn progress(presenter: &Presenter) -> Option<String> {
    let id = presenter.orders.challenge_id()?;
    let (done, of) = presenter.roster.share(|entry| entry.has_solved(id));
    Some(format!("{done} of {of} done"))
}

/// One row that stays in sight. It has the line to join only if the mouse is free to copy that.
pub fn draw_banner(app: &App, area: Rect, canvas: &mut Canvas) {
    let Some(presenter) = app.role.presenter() else {
        return;
    };
    let invitation = &presenter.invitation;
    let mut line = Line::from(format!(" {}", students(presenter)));
    if !presenter.roster.troubles.is_empty() {
        line.push_span(Span::styled(" · a fault: press R", canvas.theme.alert()));
    }
    if let Some(progress) = progress(presenter).filter(|_| presenter.orders.to_work) {
        line.extend([" · challenge: ".into(), Span::styled(progress, STRONG)]);
    }
    if app.has_mouse {
        line.push_span(" · J shows how to join");
    } else {
        line.extend([" · ".into(), Span::styled(&invitation.command, STRONG)]);
    }
    if let Some(code) = &invitation.code {
        line.extend([" · code ".into(), Span::styled(code, STRONG)]);
    }
    canvas.line(area, &line);
}

pub fn draw_invitation(presenter: &Presenter, canvas: &mut Canvas) {
    let width = (canvas.area().width - 4).min(WIDEST);
    let lines = invitation(presenter, width);
    let height = cells(lines.len()).min(canvas.area().height - 2);
    let inside = pane::popup("How to join", "Esc closes", (width, height), canvas);
    canvas.lines(inside, lines);
}

fn invitation(presenter: &Presenter, width: u16) -> Vec<Line<'static>> {
    let lines = presenter.invitation.lines.iter();
    lines
        .flat_map(|line| pane::wrapped(line, PLAIN, width))
        .collect()
}

pub fn draw(presenter: &Presenter, chosen: usize, canvas: &mut Canvas) {
    let (theme, entries) = (canvas.theme, &presenter.roster.entries);
    let width = (canvas.area().width - 4).min(WIDEST);
    let mut lines = preamble(presenter, theme, width);
    let height = cells(lines.len() + 1 + entries.len().max(1)).min(canvas.area().height - 2);
    let title = format!("Class · {}", students(presenter));
    let keys = "↑↓ Enter see a board · A ask · C challenge · Esc closes";
    let mut inside = pane::popup(&title, keys, (width, height), canvas);

    let needed = lines.len() + 1 + entries.len().min(FEWEST_ROWS);
    lines.drain(..needed.saturating_sub(height.into()).min(lines.len()));
    canvas.lines(inside.cut_top(cells(lines.len())), lines);
    let columns = columns(presenter);
    let headings = columns
        .iter()
        .map(|column| (column.heading().into(), STRONG));
    let name = Line::styled("  Name", STRONG);
    draw_row(name, &columns, headings, inside.cut_top(1), canvas);

    let chosen = chosen.min(entries.len().saturating_sub(1));
    let page = usize::from(inside.height).max(1);
    let shown = entries.iter().enumerate().skip(chosen / page * page);
    for (area, (row, entry)) in inside.rows().zip(shown) {
        let name = match row == chosen {
            true => Line::styled(format!("► {}", entry.name), STRONG),
            false => Line::from(format!("  {}", entry.name)),
        };
        let texts = (columns.iter()).map(|column| column.cell(entry, &presenter.orders, theme));
        draw_row(name, &columns, texts, area, canvas);
    }
}

/// How to join, what is wrong, and how the class is doing as a whole.
fn preamble(presenter: &Presenter, theme: Theme, width: u16) -> Vec<Line<'static>> {
    let Presenter { orders, roster, .. } = presenter;
    let mut lines = invitation(presenter, width);
    let mut add = |text: &str, style| lines.extend(pane::wrapped(text, style, width));
    (roster.notices.iter()).for_each(|notice| add(notice, PLAIN));
    (roster.troubles.iter()).for_each(|trouble| add(trouble, theme.alert()));
    add("", PLAIN);
    if let Some((challenge, progress)) = orders.challenge.as_ref().zip(progress(presenter)) {
        let task = &challenge.attempt;
        let (disks, solver) = (task.start.disks(), task.solver);
        let fewest = counted(task.fewest.clone(), "move");
        let words = format!("Challenge: {disks}, {solver}'s rules, {fewest} at best. {progress}.");
        add(&words, STRONG);
    }
    if let Some(Poll { id, title, .. }) = &orders.poll {
        let (answered, of) = roster.share(|entry| entry.reply_to(*id).is_some());
        let words = format!("Question: {title}. {answered} of {of} answered.");
        add(&words, STRONG);
    }
    lines
}

#[derive(Clone, Copy)]
enum Column {
    Answer,
    Right,
    Moves,
    Left,
    Hints,
    Doing,
}

/// Those that have anything to say.
fn columns(presenter: &Presenter) -> Vec<Column> {
    let mut columns = Vec::new();
    if presenter.orders.poll.is_some() {
        columns.extend([Column::Answer, Column::Right]);
    } else if presenter
        .roster
        .entries
        .iter()
        .any(|entry| entry.page_try.is_some())
    {
        columns.push(Column::Answer);
    }
    if presenter.orders.challenge.is_some() {
        columns.extend([Column::Moves, Column::Left, Column::Hints]);
    }
    columns.push(Column::Doing);
    columns
}

impl Column {
    const fn heading(self) -> &'static str {
        match self {
            Self::Answer => "Answer",
            Self::Right => "Right",
            Self::Moves => "Moves",
            Self::Left => "Left",
            Self::Hints => "Hints",
            Self::Doing => "Doing",
        }
    }

    /// Its least width, and its share of any columns to spare.
    const fn width(self) -> (u16, u16) {
        match self {
            Self::Answer => (12, 1),
            Self::Left => (8, 0),
            Self::Right | Self::Moves | Self::Hints => (5, 0),
            Self::Doing => (11, 0),
        }
    }

    fn cell(self, entry: &Entry, orders: &Orders, theme: Theme) -> (String, Style) {
        let score = orders.challenge_id().and_then(|id| entry.score_in(id));
        let text = match self {
            Self::Answer => return answer(entry, orders, theme),
            Self::Doing => return doing(entry, orders, theme),
            Self::Right => {
                (orders.poll.as_ref()).map(|poll| format!("{}/{}", entry.right_answers, poll.id.0))
            }
            Self::Moves => score.map(|score| score.moves.to_string()),
            Self::Left => score.map(|score| Numeral::new(&score.left).roughly()),
            Self::Hints => score.map(|score| score.hints.to_string()),
        };
        (text.unwrap_or_default(), PLAIN)
    }
}

/// While the question is open the answer itself stays off the projector.
fn answer(entry: &Entry, orders: &Orders, theme: Theme) -> (String, Style) {
    if let Some(PageTry {
        title,
        understanding,
    }) = &entry.page_try
    {
        return match understanding {
            Understanding::Right => (format!("right: {title}"), theme.success()),
            Understanding::Wrong => (format!("wrong: {title}"), theme.alert()),
            Understanding::Stuck => (format!("stuck: {title}"), theme.alert()),
        };
    }
    let poll = orders.poll.as_ref();
    match poll.and_then(|poll| Some((poll, entry.reply_to(poll.id)?))) {
        None => (String::new(), PLAIN),
        Some((_, reply)) if reply.is_right => ("right".into(), theme.success()),
        Some((poll, _)) if poll.is_open() => ("wrong".into(), theme.alert()),
        Some((poll, reply)) => (
            format!("wrong: {}", poll.ask.show(&reply.answer)),
            theme.alert(),
        ),
    }
}

fn doing(entry: &Entry, orders: &Orders, theme: Theme) -> (String, Style) {
    let is_done = orders.challenge_id().is_some_and(|id| entry.has_solved(id));
    let (words, style) = match entry.activity {
        Activity::Gone if is_done => ("done, gone", theme.quiet()),
        Activity::Gone => ("gone", theme.quiet()),
        Activity::Solving if is_done => ("done", theme.success()),
        _ if is_done && orders.to_work => ("done", theme.success()),
        _ if entry.is_stuck => ("stuck", theme.alert()),
        Activity::Following => ("following", PLAIN),
        Activity::Exploring => ("exploring", PLAIN),
        Activity::Studying => ("in a lesson", PLAIN),
        Activity::Solving => ("solving", PLAIN),
    };
    (words.into(), style)
}

fn draw_row(
    name: Line<'_>,
    columns: &[Column],
    texts: impl Iterator<Item = (String, Style)>,
    mut area: Rect,
    canvas: &mut Canvas,
) {
    const GAP: u16 = 2;
    const NARROWEST_NAME: u16 = 14;
    let widths = || columns.iter().map(|column| column.width());
    let least: u16 = widths().map(|(least, _)| GAP + least).sum();
    let shares = 1 + widths().map(|(_, share)| share).sum::<u16>();
    let spare = area.width.saturating_sub(NARROWEST_NAME + least) / shares;
    let name_width = (NARROWEST_NAME + spare).min(area.width.saturating_sub(least).max(8));
    canvas.line(area.cut_left(name_width), &name);
    for (column, (text, style)) in columns.iter().zip(texts) {
        let (least, share) = column.width();
        let line = match column {
            Column::Answer | Column::Doing => Line::styled(text, style),
            _ => Line::styled(text, style).right_aligned(),
        };
        area.cut_left(GAP);
        canvas.line(area.cut_left(least + share * spare), &line);
    }
}

/// The scene of the student whom the teacher has opened, once the room has sent it.
pub fn watched_board<'a>(app: &App, presenter: &'a Presenter) -> Option<&'a Scene> {
    let (name, scene) = presenter.roster.board.as_ref()?;
    (app.watched() == Some(name)).then_some(scene)
}

/// Says whose board it is, over the header and the footer. Nothing on it can be clicked.
pub fn frame_board(presenter: &Presenter, name: &str, canvas: &mut Canvas) {
    let mut area = canvas.area();
    let (top, bottom) = (area.cut_top(1), area.cut_bottom(1));
    canvas.unlink();
    canvas.fill(top, ' ', PLAIN);
    canvas.fill(bottom, ' ', PLAIN);
    let mut title = Line::from(Span::styled(format!(" {name}'s board"), STRONG));
    if let Some(entry) = presenter.roster.entries.iter().find(|it| it.name == name) {
        let (words, style) = doing(entry, &presenter.orders, canvas.theme);
        title.extend([" · ".into(), Span::styled(words, style)]);
    }
    canvas.line(top, &title);
    let keys = canvas
        .theme
        .spell(" ↑↓ another student · Esc back to the roster");
    canvas.line(bottom, &keys.into());
}
