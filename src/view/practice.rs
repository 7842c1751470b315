//! The student's own pegs, and how the attempt is going.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    text::{Line, Span},
};

use super::{
    pane, panel,
    theme::{PLAIN, STRONG, Theme},
    towers,
};
use crate::{
    app::attempt::{Attempt, Remark},
    puzzle::Solver,
    text::numeral::{Numeral, counted},
};

pub fn draw_pegs(attempt: &Attempt, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let title = match attempt.solver {
        Solver::Dave => "You · Dave's rules: any peg",
        Solver::Earl => "You · Earl's rules: next peg only",
    };
    let inside = panel::open(title, attempt.solver, true, area, theme, buffer);
    let pegs = Rect {
        x: inside.x - 1,
        width: inside.width + 2,
        ..inside
    };
    towers::draw(
        &attempt.pose(),
        pegs.centered_horizontally(Constraint::Max(150)),
        theme,
        buffer,
    );
}

pub fn draw_status(
    attempt: &Attempt,
    is_challenge: bool,
    area: Rect,
    theme: Theme,
    buffer: &mut Buffer,
) {
    let inside = pane::open(pane::frame("Practice", theme), area, buffer);
    pane::fill(
        lines(attempt, is_challenge, inside.width, theme),
        inside,
        buffer,
    );
}

/// The score, then what to do next or what just happened.
pub fn lines(
    attempt: &Attempt,
    is_challenge: bool,
    width: u16,
    theme: Theme,
) -> Vec<Line<'static>> {
    let held = attempt
        .held
        .and_then(|peg| Some((peg, attempt.position.top(peg)?)));
    let (text, style) = match (&attempt.remark, held) {
        _ if attempt.is_solved() => (
            verdict(attempt, is_challenge),
            theme.solver(attempt.solver).bold(),
        ),
        (Some(Remark::Refusal(text)), _) => (text.clone(), theme.alert()),
        (Some(Remark::Hint(text)), _) => (text.clone(), STRONG),
        (None, Some((peg, disk))) => (
            format!("Disk {disk} is lifted. Press the peg to put it on, or {peg} to put it back."),
            PLAIN,
        ),
        (None, None) => (
            "Bring all the disks to peg 3. Press 1, 2 or 3 to lift that peg's top disk.".into(),
            PLAIN,
        ),
    };
    [score(attempt, width, theme)]
        .into_iter()
        .chain(pane::wrapped(&text, style, width))
        .collect()
}

fn verdict(attempt: &Attempt, is_challenge: bool) -> String {
    let moves = counted(attempt.moves, "move");
    let again = if is_challenge {
        "c tries it again."
    } else {
        "x deals a new start."
    };
    if attempt.fewest == attempt.moves.into() {
        format!("Solved in {moves}, the fewest possible! {again}")
    } else {
        format!(
            "Solved in {moves}; the fewest possible is {}. {again}",
            attempt.fewest
        )
    }
}

fn score(attempt: &Attempt, width: u16, theme: Theme) -> Line<'static> {
    let last = match attempt.history.back() {
        None => Span::raw("none"),
        Some(turn) if turn.wasted => Span::styled("wasted", theme.alert()),
        Some(_) => Span::styled("good", STRONG),
    };
    let left = Numeral::new(&attempt.left).within(usize::from(width).saturating_sub(50));
    let wordings = [
        ["Moves made ", " · fewest left ", " · last move "],
        ["Made ", " · left ", " · "],
    ];
    let line = |[made, fewest, then]: [&'static str; 3]| {
        let (moves, left) = (
            Span::styled(attempt.moves.to_string(), STRONG),
            Span::styled(left.clone(), STRONG),
        );
        Line::from(vec![
            made.into(),
            moves,
            fewest.into(),
            left,
            then.into(),
            last.clone(),
        ])
    };
    pane::first_fitting(width, wordings.map(line))
}
