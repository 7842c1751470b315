//! How an attempt is going: the score, then what just happened or what to do next.

use ratatui::prelude::*;

use crate::{
    puzzle::Peg,
    stage::{attempt::Attempt, part::Part},
    text::numeral::Numeral,
    view::{context::Context, pane, theme::STRONG},
    wording::{Stress, practice},
};

pub fn lines(context: &Context<'_>, attempt: &Attempt, width: u16) -> Vec<Line<'static>> {
    let remark = practice::remark(context.scene, attempt);
    let (text, stress) = remark.unwrap_or_else(|| (how_to_move(context), Stress::None));
    let mut lines = vec![score(context, attempt, width)];
    lines.extend(pane::wrapped(&text, context.theme.stress(stress), width));
    lines
}

fn score(context: &Context<'_>, attempt: &Attempt, width: u16) -> Line<'static> {
    let mut line = Span::raw("Moves made ") + Span::styled(attempt.moves.to_string(), STRONG);
    if context.scene.shows(Part::Counts) {
        let left = Numeral::new(&attempt.left).within(usize::from(width).saturating_sub(50));
        line.extend([" · fewest left ".into(), Span::styled(left, STRONG)]);
    }
    if let Some((verdict, stress)) = attempt.history.back().map(practice::verdict_on) {
        let verdict = Span::styled(verdict, context.theme.stress(stress));
        line.extend([" · last move ".into(), verdict]);
    }
    line
}

fn how_to_move(context: &Context<'_>) -> String {
    let (goal, [a, b, c]) = (context.pegs.word(Peg::Target), context.pegs.keys());
    format!("Bring every disk to {goal}. Press {a}, {b} or {c} to lift that peg's top disk.")
}
