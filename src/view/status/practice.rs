//! How an attempt is going: the score, then what just happened or what to do next.

use ratatui::{
    style::Style,
    text::{Line, Span},
};

use crate::{
    app::scene::Guide,
    puzzle::{Move, Peg, Rules},
    stage::{
        advice::{Advice, Waste},
        attempt::{Attempt, Remark},
        part::Part,
    },
    text::numeral::{Numeral, counted},
    view::{
        context::Context,
        labels::PegLabels,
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
    let mut line = Line::from(vec![
        "Moves made ".into(),
        Span::styled(attempt.moves.to_string(), STRONG),
    ]);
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
    let pegs = &context.pegs;
    let held = attempt
        .held
        .and_then(|peg| Some((pegs.word(peg), attempt.position.top(peg)?)));
    let wasted = attempt
        .history
        .back()
        .and_then(|turn| Some((turn.made, turn.waste?)));
    match (attempt.remark, held, wasted) {
        _ if attempt.is_solved() => (verdict(context, attempt), context.theme.success()),
        (Some(Remark::Foul(foul)), ..) => (
            format!("Not allowed, as {}.", pegs.names().explain(foul)),
            context.theme.alert(),
        ),
        (Some(Remark::Hint(advice)), ..) => (hint(advice, attempt.rules, pegs), STRONG),
        (None, Some((peg, disk)), _) => (
            format!(
                "Disk {disk} is lifted. Pick the peg to put it on, or peg {peg} to put it back."
            ),
            PLAIN,
        ),
        (None, None, Some((made, waste))) => (
            format!("{} u takes it back.", why_wasted(made, waste, pegs)),
            PLAIN,
        ),
        (None, None, None) => {
            let [a, b, c] = pegs.keys();
            let goal = pegs.word(Peg::Target);
            (
                format!(
                    "Bring every disk to {goal}. Press {a}, {b} or {c} to lift that peg's top disk."
                ),
                PLAIN,
            )
        }
    }
}

fn verdict(context: &Context<'_>, attempt: &Attempt) -> String {
    let moves = counted(attempt.moves, "move");
    let again = match context.scene.guide {
        Guide::Free => " x deals a new start.",
        Guide::Challenge(_) => " C tries it again.",
        Guide::Lesson(_) | Guide::Question(_) => "",
    };
    if attempt.fewest == attempt.moves.into() {
        format!("Solved in {moves}, the fewest possible!{again}")
    } else {
        format!(
            "Solved in {moves}; the fewest possible is {}.{again}",
            attempt.fewest
        )
    }
}

fn hint(advice: Advice, rules: Rules, pegs: &PegLabels<'_>) -> String {
    let Advice {
        best,
        makes_way_for,
        largest,
    } = advice;
    let goal = pegs.word(Peg::Target);
    let why = match makes_way_for {
        // On its way the disk may well stand where the larger one has to go.
        Some(next) if rules != Rules::Any => format!(
            "Every smaller disk has to reach {}, a peg at a time, before disk {} can go {}.",
            pegs.word(next.from.third(next.to)),
            next.disk,
            pegs.trip(next.from, next.to)
        ),
        Some(next) if next.disk < largest => format!(
            "It makes way for disk {} to go {}, one step toward getting disk {largest} to {goal}.",
            next.disk,
            pegs.trip(next.from, next.to)
        ),
        Some(next) => format!(
            "It makes way for disk {}, the largest not yet on {goal}, to go {}.",
            next.disk,
            pegs.trip(next.from, next.to)
        ),
        None => format!("It is the largest disk not yet on {goal}, and its way is clear."),
    };
    format!(
        "Hint: move disk {} {}. {why}",
        best.disk,
        pegs.trip(best.from, best.to)
    )
}

fn why_wasted(made: Move, waste: Waste, pegs: &PegLabels<'_>) -> String {
    let disk = made.disk;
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
        Waste::Detour => format!(
            "Disk {disk} could have gone straight to {}.",
            pegs.word(Peg::Target)
        ),
        Waste::OtherDisk(other) => {
            format!("Disk {other} had to move next, and moving disk {disk} did not help it.")
        }
    }
}
