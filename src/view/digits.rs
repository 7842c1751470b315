//! The Digits view: from Dave's bits, through the pegs, to Earl's base-3 digits and their sum.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
};

use super::{
    pane::{self, cells},
    theme::{PLAIN, STRONG, Theme},
};
use crate::{
    app::scene::Scene,
    puzzle::{Move, Peg, Solver, Step, dave, earl},
    text::numeral::Numeral,
};

const HEADINGS: &str = "disk trip bit peg digit";
/// How to read the table, from the least that helps to all of it.
const RULES: [&str; 3] = [
    "Bit 1: the trip is made. Pegs 1 2 3 are digits 0 1 2 (→) or 2 1 0 (←); each peg 2 turns the rows below.",
    "The bits are the step in binary. Bit 0: at the start of its trip; 1: at the end. Pegs 1 2 3 are digits \
    0 1 2 (→) or 2 1 0 (←), and each disk on peg 2 turns the rows below. Digits are worth 1, 3, 9, … each.",
    "The bits are Dave's step in binary. Bit 0: the disk waits at the start of its trip, and the next disk's \
    trip is from there to the unused peg. Bit 1: it has arrived, and the next trip is from the unused peg to the same end. \
    Pegs 1 2 3 are Earl's digits 0 1 2 (→) or 2 1 0 (←); each disk on peg 2 turns the arrow for the rows \
    below. A digit is worth 3^(disk−1).",
];

pub fn draw(scene: &Scene, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let (position, disks) = (scene.stage.shown_position(), scene.stage.race().disks());
    let dave_step = Solver::Dave.step_of(&position);
    let is_daves = scene.stage.attempt().is_none() && scene.stage.race().focus == Solver::Dave;
    let title = match &dave_step {
        Some(step) if is_daves => {
            format!(
                "Digits · Dave's step {}",
                Numeral::new(step).within(usize::from(area.width) - 25)
            )
        }
        _ if scene.stage.attempt().is_some() => "Digits · your position".to_owned(),
        _ => "Digits · Earl's position".to_owned(),
    };
    let title = if title.chars().count() + 4 <= area.width.into() {
        &title
    } else {
        "Digits"
    };
    let inside = pane::open(pane::frame(title, theme), area, buffer);
    let width = usize::from(inside.width).min(if disks.count() <= 24 { 56 } else { 80 });

    let total = earl::step_of(&position);
    let sum = figure_row(
        if is_daves {
            "Earl-equivalent"
        } else {
            "Earl's step"
        },
        &total,
        width,
    );
    let room = usize::from(inside.height).saturating_sub(1 + sum.len());
    let shown = if disks.count() <= room {
        disks.count()
    } else {
        room.saturating_sub(2)
    };
    let folded = disks.count() - shown;

    let heading = format!(
        "{HEADINGS}{:>1$}",
        "worth",
        width.saturating_sub(HEADINGS.len())
    );
    let mut lines = vec![Line::styled(heading, STRONG)];
    if folded > 0 {
        let rest = earl::digits_of(&position)
            .skip(folded)
            .fold(Step::ZERO, |sum, digit| sum.plus(&digit.worth()));
        lines.extend(figure_row(
            &format!("… disks {} to {}", disks.get(), shown + 1),
            &total.minus(&rest),
            width,
        ));
    }
    let mut trips = dave_step
        .iter()
        .flat_map(|step| dave::trips(disks, step))
        .skip(folded);
    for (digit, &peg) in earl::digits_of(&position).zip(position.pegs()).skip(folded) {
        lines.push(disk_row(digit, peg, trips.next(), width, theme));
    }
    lines.extend(
        sum.into_iter()
            .map(|line| line.style(theme.solver(Solver::Earl).bold())),
    );

    let spare = usize::from(inside.height).saturating_sub(lines.len() + 1);
    let mut rules = RULES
        .iter()
        .rev()
        .map(|rule| pane::wrapped(rule, PLAIN, cells(width)));
    if let Some(rule) = rules.find(|rule| rule.len() <= spare) {
        lines.extend([Line::default()].into_iter().chain(rule));
    }
    pane::fill(lines, inside, buffer);
}

fn disk_row(
    digit: earl::Digit,
    peg: Peg,
    trip: Option<(Move, bool)>,
    width: usize,
    theme: Theme,
) -> Line<'static> {
    let (trip, bit) = match trip {
        Some((trip, made)) => (
            format!("{}→{}", trip.from, trip.to),
            if made { "1" } else { "0" },
        ),
        None => (String::new(), "−"),
    };
    let room = width.saturating_sub(HEADINGS.len());
    let power = format!("{}×3^{}", digit.value, digit.disk.index());
    let worth = Numeral::new(&digit.worth());
    let worth = match worth.grouped_width() {
        needed if needed + 12 < room => {
            format!("{power:<7} {:>1$}", worth.within(needed), room - 11)
        }
        needed if needed < room => worth.within(needed),
        _ => power,
    };
    Line::from(vec![
        Span::styled(format!("{:>3} ", digit.disk), theme.disk_label(digit.disk)),
        format!("  {trip:<3}  ").into(),
        Span::styled(bit, theme.solver(Solver::Dave).bold()),
        format!("   {peg}   {} ", if digit.leftward { '←' } else { '→' }).into(),
        Span::styled(digit.value.to_string(), theme.solver(Solver::Earl).bold()),
        format!(" {worth:>room$}").into(),
    ])
}

/// A label and a number at the right edge, on two lines if one is too short.
fn figure_row(label: &str, number: &Step, width: usize) -> Vec<Line<'static>> {
    let number = Numeral::new(number).within(width);
    match width
        .checked_sub(label.chars().count())
        .filter(|&room| room > number.chars().count())
    {
        Some(room) => vec![format!("{label}{number:>room$}").into()],
        None => vec![label.to_owned().into(), format!("{number:>width$}").into()],
    }
}
