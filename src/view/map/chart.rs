//! The map's pane: what part it shows, its key, and the whole map in small.

use ratatui::{prelude::*, widgets::Paragraph};

use super::{
    graph::{self, Use},
    part::MapPart,
};
use crate::{
    puzzle::{Peg, Solver, map},
    stage::{Stage, part::Part},
    view::{
        context::Context,
        pane::{self, Label, cells, fitting_title},
        theme::{PLAIN, STRONG},
    },
};

/// The pane that shows all the positions of three disks.
pub const WIDTH: u16 = 51;
pub const HEIGHT: u16 = 17;
/// The key and the small map stand beside the triangle's tip, if the pane is this wide inside.
const WIDTH_FOR_KEY: u16 = 44;

pub struct Chart<'a>(pub &'a Context<'a>);

impl Widget for Chart<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let inside = area.inner(Margin::new(2, 1));
        let Some(part) = MapPart::new(context.position(), context.scene.lens.zoomed_out, inside)
        else {
            return pane::frame("The map", context.theme).render(area, buf);
        };
        let note = pane::note(note(context, &part), context.theme.quiet(), area);
        pane::frame(fitting_title(area, titles(context, &part)), context.theme)
            .title_bottom(note)
            .render(area, buf);
        if inside.width >= WIDTH_FOR_KEY {
            Paragraph::new(key(context)).render(inside, buf);
            if !part.larger().is_empty()
                && inside.height >= 5
                && context.scene.shows(Part::Position)
            {
                draw_whole_map(context, &part, inside.right() - 9, inside.y, buf);
            }
        }
        graph::draw(context, &part, buf);
        if part.bottom_row() + 1 < inside.bottom() {
            name_corners(context, &part, buf);
        }
    }
}

fn titles(context: &Context<'_>, part: &MapPart<'_>) -> Vec<String> {
    let disks = part.centre.disks().count();
    let (largest, smallest) = (disks - part.named.start, disks + 1 - part.named.end);
    let named = if largest == smallest {
        format!("Disk {largest}")
    } else {
        format!("Disks {largest} to {smallest}")
    };
    match part.larger() {
        [] if smallest == 1 && context.scene.shows(Part::Counts) => {
            let count = 3usize.pow(disks as u32);
            vec![
                format!("All {count} positions; a line is one move"),
                format!("All {count} positions"),
            ]
        }
        [] if smallest == 1 => vec![
            "Every position; a line is one move".into(),
            "Every position".into(),
        ],
        [] => vec![format!("The whole map, by {}", named.to_lowercase()), named],
        &[peg] => vec![
            format!(
                "{named}, while disk {disks} is on {}",
                context.pegs.word(peg)
            ),
            named,
        ],
        larger => {
            let pegs = match larger.len() {
                ..=12 => context.pegs.spell(larger),
                count => [&larger[..5], &larger[count - 5..]]
                    .map(|end| context.pegs.spell(end))
                    .join("…"),
            };
            vec![format!("{named}, with the larger at {pegs}"), named]
        }
    }
}

fn note(context: &Context<'_>, part: &MapPart<'_>) -> String {
    let scene = context.scene;
    let absent = scene
        .stage
        .race()
        .filter(|race| !race.is_solo())
        .and_then(|race| {
            let other = race.focus.other();
            part.name_of(&context.solver_pose(race, other).position)
                .is_none()
                .then_some(other)
        });
    match (absent, part.centre.disks().count() - part.named.end) {
        (Some(solver), _) => format!("{solver} is outside this part"),
        (None, 0) => "a name gives each disk's peg, largest first".into(),
        (None, 1) => "the names leave out disk 1".into(),
        (None, left_out) => format!("the names leave out disks {left_out} to 1"),
    }
}

fn key(context: &Context<'_>) -> Vec<Line<'static>> {
    let entry = |by: Use, words: &'static str| {
        Line::from(vec![
            Span::styled(by.glyphs().0.repeat(3), by.style(context)),
            words.into(),
        ])
    };
    let [has_dave, has_earl] = Solver::BOTH.map(|solver| graph::shows_route(context, solver));
    let is_race = context.scene.stage.race().is_some();
    let mut lines = Vec::new();
    lines.extend(has_dave.then(|| entry(Use::Dave, if is_race { " Dave [ ]" } else { " Dave" })));
    lines.extend(has_earl.then(|| entry(Use::Earl, if is_race { " Earl ( )" } else { " Earl" })));
    lines.extend((has_dave && has_earl).then(|| entry(Use::Both, " both")));
    match context.scene.stage {
        Stage::Solve { .. } => lines.push(entry(Use::Walked, " you [ ]")),
        _ => lines.push(entry(
            if has_earl { Use::Unused } else { Use::Open },
            " unused",
        )),
    }
    lines
}

/// Nine small triangles for the two largest disks. Those in sight are bold, and `●` is the position.
fn draw_whole_map(context: &Context<'_>, part: &MapPart<'_>, x: u16, y: u16, buf: &mut Buffer) {
    for pegs in Peg::ALL
        .into_iter()
        .flat_map(|largest| Peg::ALL.map(|next| [largest, next]))
    {
        let point = map::point(&pegs);
        let (glyph, style) = match part.larger() {
            _ if part.centre.pegs().starts_with(&pegs) => ("●", STRONG),
            [largest] if *largest == pegs[0] => ("▲", PLAIN),
            _ => ("▲", context.theme.quiet()),
        };
        buf.put(x + 1 + point.x, y + 3 - point.y, glyph, style);
    }
    buf.put(x, y + 4, "whole map", context.theme.quiet());
}

/// Under the bottom side: where the puzzle starts and ends, and what its two triangles have in common.
fn name_corners(context: &Context<'_>, part: &MapPart<'_>, buf: &mut Buffer) {
    let (shown, quiet) = (part.named.len(), context.theme.quiet());
    let disk = part.centre.disks().count() - part.named.start;
    let y = part.bottom_row() + 1;
    let ends = context.scene.stage.ends();
    let corners = Peg::ALL.map(|peg| (peg, part.place(&vec![peg; shown])));
    let mut corners: Vec<_> = corners
        .into_iter()
        .filter(|(_, place)| place.1 == part.bottom_row())
        .collect();
    corners.sort_by_key(|&(_, place)| place);
    let half_side = cells((1 << shown) / 2 - 1) * part.unit.0;
    for (side, (peg, (x, _))) in corners.into_iter().enumerate() {
        if shown > 2 {
            let middle = if side == 0 {
                x + half_side + 2
            } else {
                x - half_side - 2
            };
            buf.put_centred(
                middle,
                y,
                &format!("disk {disk} on {}", context.pegs.letter(peg)),
                quiet,
            );
        }
        if part.larger().iter().all(|&larger| larger == peg) {
            let words = [(ends.0, "start"), (ends.1, "goal")]
                .into_iter()
                .find(|(end, _)| *end == Some(peg));
            if let Some((_, word)) = words {
                buf.put_centred(x, y, word, PLAIN);
            }
        }
    }
}
