//! The chosen column of the table, in sentences.

use ratatui::{prelude::*, widgets::Paragraph};

use super::column::{Column, columns};
use crate::{
    puzzle::{Peg, Solver, Step, dave},
    stage::part::Part,
    text::numeral::{counted, grouped},
    view::{context::Context, pane, theme::PLAIN},
};

/// With fewer rows than this there is no room for a frame.
const FRAMED_HEIGHT: u16 = 6;

pub struct Explanation<'a>(pub &'a Context<'a>);

impl Widget for Explanation<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let scene = context.scene;
        let disk = scene.column();
        let Some(column) = columns(context.position()).find(|column| column.disk == disk) else {
            return;
        };
        let inside = if area.height >= FRAMED_HEIGHT {
            let title = Line::styled(
                format!("The column of disk {disk}"),
                context.theme.disk(disk).bold(),
            );
            pane::open(pane::frame(title, context.theme), area, buf)
        } else {
            area.inner(Margin::new(1, 0))
        };
        let shows_pegs = scene.shows(Part::Position) && scene.shows(Part::Move);
        let mut paragraphs = Vec::new();
        if scene.shows_solver(Solver::Dave) {
            paragraphs.push(if shows_pegs {
                daves(context, column)
            } else {
                DAVES_RULE.into()
            });
        }
        if scene.shows_solver(Solver::Earl) {
            let is_shown = scene.shows(Part::Position) && scene.shows(Part::Equivalent);
            paragraphs.push(if is_shown {
                earls(context, column)
            } else {
                earls_rule(context)
            });
        }
        let mut lines = Vec::new();
        let mut paragraphs: Vec<_> = paragraphs
            .iter()
            .map(|text| pane::wrapped(text, PLAIN, inside.width))
            .collect();
        let rows = |paragraphs: &[Vec<Line<'_>>]| {
            paragraphs
                .iter()
                .map(|lines| lines.len() + 1)
                .sum::<usize>()
                - 1
        };
        if scene.shows_solver(Solver::Dave) && rows(&paragraphs) + 2 < inside.height.into() {
            paragraphs.push(pane::wrapped(
                DAVES_COUNT,
                context.theme.quiet(),
                inside.width,
            ));
            if rows(&paragraphs) > inside.height.into() {
                paragraphs.pop();
            }
        }
        let has_gaps = rows(&paragraphs) <= inside.height.into();
        for paragraph in paragraphs {
            lines.extend(paragraph);
            lines.extend(has_gaps.then(Line::default));
        }
        Paragraph::new(lines).render(inside, buf);
    }
}

const DAVES_COUNT: &str = "The places whose bit is 1 add up to the step. Each move turns one bit on, and that is the disk that moves.";
const DAVES_RULE: &str = "Bit 0: the disk is at the start of its trip, and the next trip is from there to the spare. Bit 1: it has arrived, and the next trip is from the spare to there.";

fn earls_rule(context: &Context<'_>) -> String {
    let middle = context.pegs.word(Peg::Spare);
    format!(
        "Earl's digit counts a disk's hops from the start of its trip. The next disk goes the same way, but turns round if this one is on {middle}."
    )
}

fn daves(context: &Context<'_>, column: Column) -> String {
    let (pegs, disk) = (&context.pegs, column.disk);
    let peg = pegs.word(column.peg);
    let Some(trip) = column.trip else {
        return "Dave never has this position: a larger disk is on neither end of its trip.".into();
    };
    let smaller_trip = column
        .bit
        .map(|bit| (bit, dave::trip_of_smaller(trip, bit)));
    let trip = pegs.arrow(trip.from, trip.to);
    let Some((bit, (from, to))) = smaller_trip else {
        return format!(
            "Dave never has this position: disk {disk} is on {peg}, and its trip is {trip}."
        );
    };
    let (own, smaller) = match bit {
        true => (
            format!("Dave's bit is 1: disk {disk} has made its trip {trip}, so it is on {peg}."),
            "come after it",
        ),
        false => (
            format!(
                "Dave's bit is 0: disk {disk} has not made its trip {trip}, so it is on {peg}."
            ),
            "make way",
        ),
    };
    match disk.index() {
        0 => own,
        _ => format!(
            "{own} The smaller disks {smaller}: {}.",
            pegs.arrow(from, to)
        ),
    }
}

fn earls(context: &Context<'_>, column: Column) -> String {
    let digit = column.digit;
    let start = if digit.leftward {
        Peg::Target
    } else {
        Peg::Source
    };
    let worth = match column.disk.index() {
        index @ ..20 => format!(
            "{}×{} = {}",
            digit.value,
            grouped(&Step::power(3, index)),
            counted(digit.worth(), "move")
        ),
        index => format!("{}×3^{index} moves", digit.value),
    };
    let hops = ["no hops", "1 hop", "2 hops"][usize::from(digit.value)];
    let turn = match column.peg {
        Peg::Spare if column.disk.index() > 0 => " There it turns the smaller disks round.",
        _ => "",
    };
    let pegs = &context.pegs;
    format!(
        "Earl starts it on {}. On {} it has made {hops}: {worth}.{turn}",
        pegs.word(start),
        pegs.word(column.peg)
    )
}
