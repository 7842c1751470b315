//! How an attempt is going: the score, then what just happened or what to do next.

use ratatui::prelude::*;

use crate::{
    app::scene::Guide,
    puzzle::{Move, Peg, Rules},
    stage::{
        advice::{Advice, Waste},
        attempt::{Attempt, Remark},
        labels::PegLabels,
        part::Part,
    },
    text::numeral::{Numeral, counted},
    view::{
        context::Context,
        pane,
        theme::{PLAIN, STRONG},
    },
};

pub fn lines(context: &Context<'_>, attempt: &Attempt, width: u16) -> Vec<Line<'static>> {
    let (text, style) = remark(context, attempt);
    let mut lines = vec![score(context, attempt, width)];
    lines.extend(pane::wrapped(&text, style, width));
    lines
}

fn score(context: &Context<'_>, attempt: &Attempt, width: u16) -> Line<'static> {
    let mut line = Span::raw("Moves made ") + Span::styled(attempt.moves.to_string(), STRONG);
    if context.scene.shows(Part::Counts) {
        let left = Numeral::new(&attempt.left).within(usize::from(width).saturating_sub(50));
        line.extend([" · fewest left ".into(), Span::styled(left, STRONG)]);
    }
    if let Some(turn) = attempt.history.back() {
        let verdict = match turn.waste {
            Some(_) => Span::styled("wasted", context.theme.alert()),
            None => Span::styled("good", context.theme.success()),
        };
        line.extend([" · last move ".into(), verdict]);
    }
    line
}

fn remark(context: &Context<'_>, attempt: &Attempt) -> (String, Style) {
    let (pegs, theme) = (&context.pegs, context.theme);
    match attempt.remark {
        _ if attempt.is_solved() => (verdict(context, attempt), theme.success()),
        Some(Remark::Foul(foul)) => {
            let why = pegs.names.explain(foul);
            (format!("Not allowed, as {why}."), theme.alert())
        }
        Some(Remark::Hint(advice)) => (hint(advice, attempt.rules, pegs), STRONG),
        None => (what_next(attempt, pegs), PLAIN),
    }
}

fn what_next(attempt: &Attempt, pegs: &PegLabels<'_>) -> String {
    if let Some(peg) = attempt.held
        && let Some(disk) = attempt.position.top(peg)
    {
        let peg = pegs.word(peg);
        format!("Disk {disk} is lifted. Pick the peg to put it on, or peg {peg} to put it back.")
    } else if let Some(turn) = attempt.history.back()
        && let Some(waste) = turn.waste
    {
        why_wasted(turn.made, waste, pegs) + " u takes it back."
    } else {
        let (goal, [a, b, c]) = (pegs.word(Peg::Target), pegs.keys());
        format!("Bring every disk to {goal}. Press {a}, {b} or {c} to lift that peg's top disk.")
    }
}

fn verdict(context: &Context<'_>, attempt: &Attempt) -> String {
    let (moves, fewest) = (counted(attempt.moves, "move"), &attempt.fewest);
    let again = match context.scene.guide {
        Guide::Free => " x deals a new start.",
        Guide::Challenge(_) => " C tries it again.",
        Guide::Lesson(_) | Guide::Question(_) => "",
    };
    if *fewest == attempt.moves.into() {
        format!("Solved in {moves}, the fewest possible!{again}")
    } else {
        format!("Solved in {moves}; the fewest possible is {fewest}.{again}")
    }
}

fn hint(advice: Advice, rules: Rules, pegs: &PegLabels<'_>) -> String {
    let (largest, goal) = (advice.largest, pegs.word(Peg::Target));
    let hint = format!("Hint: move {}.", pegs.in_full(advice.best));
    let Some(Move { disk, from, to }) = advice.makes_way_for else {
        return format!("{hint} It is the largest disk not yet on {goal}, and its way is clear.");
    };
    let (way, third) = (pegs.trip(from, to), pegs.word(from.third(to)));
    let why = if rules != Rules::Any {
        // On its way the disk may well stand where the larger one has to go.
        format!(
            "Every smaller disk has to reach {third}, a peg at a time, before disk {disk} can go"
        )
    } else if disk < largest {
        format!("Disk {largest} has to get to {goal}, and this makes way for disk {disk} to go")
    } else {
        format!("It makes way for disk {disk}, the largest not yet on {goal}, to go")
    };
    format!("{hint} {why} {way}.")
}

fn why_wasted(made: Move, waste: Waste, pegs: &PegLabels<'_>) -> String {
    let (disk, goal) = (made.disk, pegs.word(Peg::Target));
    match waste {
        Waste::Reversal => format!("That put disk {disk} back where it had just been."),
        Waste::Backward => {
            "With next-door moves there is only one way on, and that was the way back.".into()
        }
        Waste::Blocks(larger) => format!(
            "Disk {} has to go {}, and on {} disk {disk} is in its way.",
            larger.disk,
            pegs.trip(larger.from, larger.to),
            pegs.word(made.to)
        ),
        Waste::Detour => format!("Disk {disk} could have gone straight to {goal}."),
        Waste::OtherDisk(other) => {
            format!("Disk {other} had to move next, and moving disk {disk} did not help it.")
        }
    }
}
