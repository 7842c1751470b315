//! The teacher's own parts of the screen: how to join, and who has.
//!
//! The screen is usually on a projector. Only the roster and a board opened from it name anyone.

use ratatui::{
    layout::Constraint::Length,
    prelude::*,
    widgets::{Clear, Paragraph, Row, Table, TableState},
};

use super::{
    context::Context,
    pane::{self, FRAME, SIDES, cells},
    theme::{PLAIN, STRONG, Theme},
};
use crate::{
    app::class::{Activity, Entry, Order, Orders, Poll, Presenter, Understanding},
    puzzle::Solver,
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
pub struct Banner<'a>(pub &'a Context<'a>, pub &'a Presenter);

impl Widget for Banner<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context, presenter) = self;
        let invitation = &presenter.invitation;
        let mut line = Line::from(format!(" {}", students(presenter)));
        if !presenter.roster.troubles.is_empty() {
            line.push_span(Span::styled(" · a fault: press R", context.theme.alert()));
        }
        if let Some(progress) =
            progress(presenter).filter(|_| presenter.orders.latest == Order::Work)
        {
            line.extend([" · challenge: ".into(), Span::styled(progress, STRONG)]);
        }
        if context.app.has_mouse {
            line.push_span(" · J shows how to join");
        } else {
            line.extend([" · ".into(), Span::styled(&invitation.command, STRONG)]);
        }
        if let Some(code) = &invitation.code {
            line.extend([" · code ".into(), Span::styled(code, STRONG)]);
        }
        line.render(area, buf);
    }
}

pub struct HowToJoin<'a>(pub &'a Context<'a>, pub &'a Presenter);

impl Widget for HowToJoin<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context, presenter) = self;
        let width = (area.width - SIDES).min(WIDEST);
        let lines = invitation(presenter, width);
        let size = Size::new(width, cells(lines.len()));
        let inside = pane::popup(context, "How to join", "Esc closes", size, buf);
        Paragraph::new(lines).render(inside, buf);
    }
}

fn invitation(presenter: &Presenter, width: u16) -> Vec<Line<'static>> {
    pane::wrapped(&presenter.invitation.lines.join("\n"), PLAIN, width)
}

/// The popup of all the students, with the row that is chosen.
pub struct Roster<'a>(pub &'a Context<'a>, pub &'a Presenter, pub usize);

impl Widget for Roster<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context, presenter, chosen) = self;
        let (theme, entries) = (context.theme, &presenter.roster.entries);
        let width = (area.width - SIDES).min(WIDEST);
        let mut lines = preamble(presenter, theme, width);
        let height = cells(lines.len() + 1 + entries.len().max(1)).min(area.height - FRAME);
        let title = format!("Class · {}", students(presenter));
        let keys = "↑↓ Enter see a board · A ask · C challenge · Esc closes";
        let inside = pane::popup(context, &title, keys, Size::new(width, height), buf);

        let needed = lines.len() + 1 + entries.len().min(FEWEST_ROWS);
        lines.drain(..needed.saturating_sub(height.into()).min(lines.len()));
        let [words, area] =
            Layout::vertical([Length(cells(lines.len())), Constraint::Fill(1)]).areas(inside);
        Paragraph::new(lines).render(words, buf);

        // Only one page of a large class is worded.
        let chosen = chosen.min(entries.len().saturating_sub(1));
        let page = usize::from(area.height).max(2) - 1;
        let columns = columns(presenter);
        let mut rows = Vec::new();
        for entry in entries.iter().skip(chosen / page * page).take(page) {
            let cell = |column: &Column| column.cell(entry, &presenter.orders, theme);
            rows.push(Row::new(columns.iter().map(cell)));
        }
        let headings = columns
            .iter()
            .map(|it| it.aligned(format!("{it:?}").into()));
        let table = Table::new(rows, columns.iter().map(|column| column.width()))
            .header(Row::new(headings).style(STRONG))
            .column_spacing(2)
            .highlight_symbol("► ")
            .row_highlight_style(Modifier::BOLD);
        let mut state = TableState::new().with_selected(chosen % page);
        StatefulWidget::render(table, area, buf, &mut state);
        if !entries.is_empty() {
            context.put_cursor(area.x, area.y + 1 + cells(chosen % page));
        }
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
        let disks = task.start.disks();
        let whose = Solver::whose(task.rules).map_or("clockwise".into(), |it| format!("{it}'s"));
        let fewest = counted(task.fewest.clone(), "move");
        let words = format!("Challenge: {disks}, {whose} rules, {fewest} at best. {progress}.");
        add(&words, STRONG);
    }
    if let Some(Poll { id, title, .. }) = &orders.poll {
        let (answered, of) = roster.share(|entry| entry.reply_to(*id).is_some());
        let words = format!("Question: {title}. {answered} of {of} answered.");
        add(&words, STRONG);
    }
    lines
}

/// Each is headed by its name.
#[derive(Clone, Copy, Debug)]
enum Column {
    Name,
    Answer,
    Right,
    Moves,
    Left,
    Hints,
    Doing,
}

/// Those that have anything to say.
fn columns(presenter: &Presenter) -> Vec<Column> {
    let entries = &presenter.roster.entries;
    let mut columns = vec![Column::Name];
    if presenter.orders.poll.is_some() {
        columns.extend([Column::Answer, Column::Right]);
    } else if entries.iter().any(|entry| entry.page_try.is_some()) {
        columns.push(Column::Answer);
    }
    if presenter.orders.challenge.is_some() {
        columns.extend([Column::Moves, Column::Left, Column::Hints]);
    }
    columns.push(Column::Doing);
    columns
}

impl Column {
    fn aligned(self, text: Span<'static>) -> Line<'static> {
        match self {
            Self::Name | Self::Answer | Self::Doing => text.into(),
            _ => text.into_right_aligned_line(),
        }
    }

    /// The name and the answer share any columns to spare.
    const fn width(self) -> Constraint {
        match self {
            Self::Name | Self::Answer => Constraint::Min(12),
            Self::Left => Length(8),
            Self::Right | Self::Moves | Self::Hints => Length(5),
            Self::Doing => Length(11),
        }
    }

    fn cell(self, entry: &Entry, orders: &Orders, theme: Theme) -> Line<'static> {
        let score = orders.challenge_id().and_then(|id| entry.score_in(id));
        let text = match self {
            Self::Name => Some(entry.name.clone()),
            Self::Answer => return answer(entry, orders, theme).into(),
            Self::Doing => return doing(entry, orders, theme).into(),
            Self::Right => {
                (orders.poll.as_ref()).map(|poll| format!("{}/{}", entry.right_answers, poll.id.0))
            }
            Self::Moves => score.map(|score| score.moves.to_string()),
            Self::Left => score.map(|score| Numeral::new(&score.left).roughly()),
            Self::Hints => score.map(|score| score.hints.to_string()),
        };
        self.aligned(text.unwrap_or_default().into())
    }
}

/// While the question is open the answer itself stays off the projector.
fn answer(entry: &Entry, orders: &Orders, theme: Theme) -> Span<'static> {
    if let Some(tried) = &entry.page_try {
        let (word, style) = match tried.understanding {
            Understanding::Right => ("right", theme.success()),
            Understanding::Wrong => ("wrong", theme.alert()),
            Understanding::Stuck => ("stuck", theme.alert()),
        };
        return Span::styled(format!("{word}: {}", tried.title), style);
    }
    let poll = orders.poll.as_ref();
    match poll.and_then(|poll| Some((poll, entry.reply_to(poll.id)?))) {
        None => Span::default(),
        Some((_, reply)) if reply.is_right => Span::styled("right", theme.success()),
        Some((poll, _)) if poll.is_open() => Span::styled("wrong", theme.alert()),
        Some((poll, reply)) => {
            let said = poll.ask.show(&reply.answer);
            Span::styled(format!("wrong: {said}"), theme.alert())
        }
    }
}

fn doing(entry: &Entry, orders: &Orders, theme: Theme) -> Span<'static> {
    let is_done = orders.challenge_id().is_some_and(|id| entry.has_solved(id));
    let (words, style) = match entry.activity {
        Activity::Gone if is_done => ("done, gone", theme.quiet()),
        Activity::Gone => ("gone", theme.quiet()),
        Activity::Solving if is_done => ("done", theme.success()),
        _ if is_done && orders.latest == Order::Work => ("done", theme.success()),
        _ if entry.is_stuck => ("stuck", theme.alert()),
        Activity::Following => ("following", PLAIN),
        Activity::Exploring => ("exploring", PLAIN),
        Activity::Studying => ("in a lesson", PLAIN),
        Activity::Solving => ("solving", PLAIN),
    };
    Span::styled(words, style)
}

/// Says whose board it is, over the header and the footer. Nothing on it can be clicked.
pub struct WatchedBoard<'a>(pub &'a Context<'a>, pub &'a Presenter, pub &'a str);

impl Widget for WatchedBoard<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context, presenter, name) = self;
        let mut title = Line::from(Span::styled(format!(" {name}'s board"), STRONG));
        if let Some(entry) = presenter.roster.entries.iter().find(|it| it.name == name) {
            title.extend([" · ".into(), doing(entry, &presenter.orders, context.theme)]);
        }
        let keys = " ↑↓ another student · Esc back to the roster";
        let [top, _, bottom] =
            Layout::vertical([Length(1), Constraint::Fill(1), Length(1)]).areas(area);
        for (row, line) in [(top, title), (bottom, context.theme.spell(keys).into())] {
            Clear.render(row, buf);
            line.render(row, buf);
        }
        context.unlink();
    }
}
