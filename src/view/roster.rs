//! The presenter's own parts of the screen: how to join, and who has.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{
    canvas::Canvas,
    pane::{self, Cut, cells},
    theme::{PLAIN, STRONG},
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
pub fn draw_banner(presenter: &Presenter, area: Rect, canvas: &mut Canvas) {
    let theme = canvas.theme;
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
    canvas.line(
        area,
        &command
            .into_iter()
            .chain(code.into_iter().flatten())
            .chain([count])
            .collect(),
    );
}

pub fn draw(presenter: &Presenter, scroll: usize, canvas: &mut Canvas) {
    let theme = canvas.theme;
    let Presenter {
        invitation,
        orders,
        roster,
        ..
    } = presenter;
    let width = (canvas.area().width - 4).min(76);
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
    let height = cells(lines.len() + 1 + roster.entries.len().max(1)).min(canvas.area().height - 2);
    let title = format!("Class · {}", present(presenter));
    let inside = pane::popup(
        &title,
        "C challenge · F call back · ↑↓ scroll · Esc closes",
        (width, height),
        canvas,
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
    canvas.lines(inside, lines);
    let skipped = scroll.min(
        roster
            .entries
            .len()
            .saturating_sub(usize::from(table.height).saturating_sub(1)),
    );
    let mut rows = table.rows();
    if let Some(area) = rows.next() {
        draw_cells(
            ["Name", "Moves", "Left", "Hints", "Doing"],
            STRONG,
            area,
            canvas,
        );
    }
    for (area, entry) in rows.zip(roster.entries.iter().skip(skipped)) {
        draw_entry(entry, score(entry), area, canvas);
    }
}

fn draw_cells(
    [name, moves, left, hints, doing]: [&str; 5],
    style: ratatui::style::Style,
    mut area: Rect,
    canvas: &mut Canvas,
) {
    canvas.line(
        area.cut_left(area.width.saturating_sub(40)),
        &Line::styled(name, style),
    );
    canvas.line(
        area,
        &Line::styled(format!(" {moves:>6} {left:>10} {hints:>5}  {doing}"), style),
    );
}

fn draw_entry(entry: &Entry, score: Option<Score>, area: Rect, canvas: &mut Canvas) {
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
    let style = if is_done {
        canvas.theme.success()
    } else {
        PLAIN
    };
    draw_cells(
        [&entry.name, &moves, &left, &hints, doing],
        style,
        area,
        canvas,
    );
}
