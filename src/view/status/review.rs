//! A replayed program: its move, the line that said so, and what is wrong with it.

use ratatui::{layout::Constraint::Length, prelude::*, widgets::Paragraph};
use unicode_width::UnicodeWidthStr;

use super::axis::Bar;
use crate::{
    puzzle::{Route, Solver, Step},
    stage::{
        review::{Review, Side},
        timeline::Timeline,
    },
    text::numeral::{Numeral, grouped},
    view::{
        context::Context,
        pane,
        theme::{PLAIN, STRONG},
    },
};

pub fn draw_pane(context: &Context<'_>, review: &Review, area: Rect, buf: &mut Buffer) {
    let transcript = &review.submission.transcript;
    let title = match transcript.verdict {
        "solved" => "Status · verdict: solved, but not in the fewest moves".into(),
        verdict => format!("Status · verdict: {verdict}"),
    };
    let mut block = pane::frame(title, context.theme);
    if let Some(slip) = transcript.slip.as_ref().map(|slip| slip.name) {
        block = block.title_bottom(pane::note(format!("likely slip: {slip}"), PLAIN, area));
    }
    let [bar, inside] =
        Layout::vertical([Length(1), Constraint::Fill(1)]).areas(pane::open(block, area, buf));
    let (step, total) = review.progress();
    Bar(context, None, &total).draw_at(step, bar, buf);
    let (text, style) = judgement(context, review);
    let mut lines = vec![students_move(context, review, inside.width)];
    lines.extend(pane::wrapped(&text, style, inside.width));
    lines.resize(3, Line::default());
    if !review.solo {
        lines.push(solvers_move(context, review));
    }
    Paragraph::new(lines).render(inside, buf);
}

pub fn lines(context: &Context<'_>, review: &Review, width: u16) -> Vec<Line<'static>> {
    if review.focus == Side::Solver {
        let owner =
            Solver::whose(review.rules()).map_or("a shortest route".into(), |it| it.to_string());
        let note = format!("These are {owner}'s moves, not the list's. Tab goes back to the list.");
        return vec![solvers_move(context, review), Line::styled(note, STRONG)];
    }
    let (text, style) = judgement(context, review);
    let mut lines = vec![students_move(context, review, width)];
    lines.extend(pane::wrapped(&text, style, width));
    lines
}

fn solvers_move(context: &Context<'_>, review: &Review) -> Line<'static> {
    let colour = context.theme.solver(Solver::under(review.rules()));
    let name = Span::styled(format!("{}  ", review.solver_name()), colour.bold());
    Line::from(vec![name, move_of(context, review, Side::Solver).into()])
}

fn students_move(context: &Context<'_>, review: &Review, width: u16) -> Line<'static> {
    let made = move_of(context, review, Side::Student);
    let mut line = Span::styled("List  ", STRONG) + Span::raw(made);
    if let Some(source) = review.line() {
        let number = format!(" · line {}: ", source.number);
        line.push_span(Span::styled(number, context.theme.quiet()));
        let room = usize::from(width).saturating_sub(line.width());
        line.push_span(Span::styled(ending(source.text, room), STRONG));
    }
    line
}

/// As much of a line's end as fits. In `How many disks? Move disk 1 from A to C`, that is the move.
fn ending(text: &str, room: usize) -> String {
    if text.width() <= room {
        return text.to_owned();
    }
    let mut tails = text.char_indices().map(|(start, _)| &text[start..]);
    let tail = tails.find(|tail| tail.width() < room).unwrap_or_default();
    format!("…{tail}")
}

fn move_of(context: &Context<'_>, review: &Review, side: Side) -> String {
    let step = review.step(side);
    let mut count = grouped(step);
    // A faulty list is played only as far as its fault, so "of 3" would understate a list of 7.
    if side == Side::Solver || review.submission.transcript.fault.is_none() {
        count += &format!(" of {}", Numeral::new(&review.total(side)).within(26));
    }
    match review.last_move(side, step) {
        Some(made) => format!("move {count}: {}", context.pegs.brief(made)),
        None if step.is_zero() => format!("step {count}: at the start"),
        None => format!("move {count}"),
    }
}

/// The fault if this move is one, else whether it was wasted, and at either end the verdict.
fn judgement(context: &Context<'_>, review: &Review) -> (String, Style) {
    let (step, alert) = (review.step(Side::Student), context.theme.alert());
    if let Some(fault) = review.fault() {
        return (format!("Illegal move, {}.", fault.why), alert);
    }
    let route = |step: &Step| {
        let position = review.position_at(Side::Student, step);
        Route::between(&position, &review.submission.goal, review.rules())
    };
    let (mut before, after) = (route(&step.minus(&Step::ONE)), route(step));
    let is_nearer = after.length() < before.length();
    if step.is_zero() || is_nearer && *step == review.total(Side::Student) {
        return (review.submission.transcript.summary.clone(), PLAIN);
    }
    let (words, style) = match before.next().map(|best| context.pegs.in_full(best)) {
        _ if is_nearer => ("That brings the goal nearer".into(), PLAIN),
        Some(best) => (format!("A wasted move: {best} was the way on"), alert),
        None => ("A wasted move: the puzzle was already solved".into(), alert),
    };
    let left = Numeral::new(after.length()).within(26);
    (format!("{words}. Fewest moves left: {left}."), style)
}
