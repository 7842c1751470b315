//! The presenter's own parts of the screen: how to join, and who has.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint::Length, Rect},
    text::{Line, Span},
    widgets::{Row, Table, Widget},
};

use super::{
    pane::{self, cells},
    theme::{PLAIN, STRONG, Theme},
};
use crate::{
    app::class::{Activity, Challenge, Entry, Presenter, Score},
    text::numeral::{Numeral, counted},
};

fn present(presenter: &Presenter) -> String {
    let here = presenter
        .roster
        .entries
        .iter()
        .filter(|entry| entry.standing.activity != Activity::Away);
    counted(here.count() as u64, "student")
}

/// One row that stays in sight for latecomers.
pub fn banner(presenter: &Presenter, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let code = presenter
        .invitation
        .code
        .as_ref()
        .map(|code| [" · code ".into(), Span::styled(code, STRONG)]);
    let command = [
        " Join: ".into(),
        Span::styled(&presenter.invitation.command, STRONG),
    ];
    let count = match presenter.roster.troubles[..] {
        [] => format!(" · {}", present(presenter)).into(),
        _ => Span::styled(" · a fault: press R", theme.alert()),
    };
    command
        .into_iter()
        .chain(code.into_iter().flatten())
        .chain([count])
        .collect::<Line<'_>>()
        .render(area, buffer);
}

pub fn draw(presenter: &Presenter, scroll: usize, theme: Theme, buffer: &mut Buffer) {
    let Presenter {
        invitation,
        orders,
        roster,
        ..
    } = presenter;
    let width = (buffer.area.width - 4).min(76);
    // A score in an earlier challenge may still be on its way out.
    let number = orders.challenge_id();
    let score = |entry: &Entry| {
        entry
            .standing
            .score
            .clone()
            .filter(|score| score.challenge == number)
    };

    let mut lines: Vec<_> = invitation
        .lines
        .iter()
        .flat_map(|line| pane::wrapped(line, PLAIN, width))
        .collect();
    lines.extend(
        roster
            .troubles
            .iter()
            .flat_map(|trouble| pane::wrapped(trouble, theme.alert(), width)),
    );
    lines.push(Line::default());
    if let Some(Challenge {
        attempt: challenge, ..
    }) = &orders.challenge
    {
        let done = roster
            .entries
            .iter()
            .filter_map(score)
            .filter(|score| score.left.is_zero())
            .count();
        let (disks, fewest) = (
            challenge.start.disks(),
            counted(challenge.fewest.clone(), "move"),
        );
        let summary = format!(
            "Challenge: {disks}, {}'s rules, {fewest} at best. {done} done.",
            challenge.solver
        );
        lines.extend(pane::wrapped(&summary, STRONG, width));
    }
    let height = cells(lines.len() + 1 + roster.entries.len().max(1)).min(buffer.area.height - 2);
    let title = format!("Class · {}", present(presenter));
    let inside = pane::popup(
        &title,
        "c challenge · F call back · ↑↓ scroll · Esc closes",
        (width, height),
        theme,
        buffer,
    );

    // In a short window the invitation gives way to the students.
    lines.drain(
        ..(lines.len() + 1 + roster.entries.len().min(5))
            .saturating_sub(height.into())
            .min(lines.len()),
    );
    let table = Rect {
        y: inside.y + cells(lines.len()),
        height: inside.height - cells(lines.len()),
        ..inside
    };
    pane::fill(lines, inside, buffer);
    let skipped = scroll.min(
        roster
            .entries
            .len()
            .saturating_sub(usize::from(table.height).saturating_sub(1)),
    );
    let rows = roster
        .entries
        .iter()
        .skip(skipped)
        .take(table.height.into())
        .map(|entry| row(entry, score(entry), theme));
    Table::new(
        rows,
        [
            Length(width.saturating_sub(40)),
            Length(6),
            Length(10),
            Length(5),
            Length(15),
        ],
    )
    .header(Row::new(["Name", " Moves", "      Left", "Hints", " Doing"]).style(STRONG))
    .render(table, buffer);
}

fn row(entry: &Entry, score: Option<Score>, theme: Theme) -> Row<'static> {
    let is_done = score.as_ref().is_some_and(|score| score.left.is_zero());
    let doing = match entry.standing.activity {
        Activity::Away if is_done => "done, left",
        _ if is_done => "done",
        Activity::Following => "following",
        Activity::Exploring => "exploring",
        Activity::Challenge => "solving",
        Activity::Away => "left",
    };
    let [moves, left, hints] = score.map_or_else(Default::default, |score| {
        [
            score.moves.to_string(),
            Numeral::new(&score.left).roughly(),
            score.hints.to_string(),
        ]
    });
    let columns = [
        entry.name.clone(),
        format!("{moves:>6}"),
        format!("{left:>10}"),
        format!("{hints:>5}"),
        format!(" {doing}"),
    ];
    Row::new(columns).style(if is_done { theme.success() } else { PLAIN })
}
