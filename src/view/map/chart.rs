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
            let is_whole = part.larger().is_empty();
            if !is_whole && inside.height >= 5 && context.scene.shows(Part::Position) {
                draw_whole_map(context, &part, inside.right() - 9, inside.y, buf);
            }
        }
        graph::draw(context, &part, buf);
        if part.bottom_row() + 1 < inside.bottom() {
            name_corners(context, &part, buf);
        }
    }
}

fn titles(context: &Context<'_>, part: &MapPart<'_>) -> [String; 2] {
    let disks = part.centre.disks().count();
    let (largest, smallest) = (disks - part.named.start, disks + 1 - part.named.end);
    let named = if largest == smallest {
        format!("Disk {largest}")
    } else {
        format!("Disks {largest} to {smallest}")
    };
    let spell = |pegs: &[Peg]| context.pegs.spell(pegs);
    let all = match context.scene.shows(Part::Counts) && disks <= part.named.len() {
        true => format!("All {} positions", 3usize.pow(disks as u32)),
        false => "Every position".into(),
    };
    let long = match part.larger() {
        [] if smallest == 1 => return [format!("{all}; a line is one move"), all],
        [] => format!("The whole map, by {}", named.to_lowercase()),
        [peg] => format!("{named}, while disk {disks} is on {}", spell(&[*peg])),
        larger if larger.len() <= 12 => format!("{named}, with the larger at {}", spell(larger)),
        larger => {
            let (first, last) = (spell(&larger[..5]), spell(&larger[larger.len() - 5..]));
            format!("{named}, with the larger at {first}…{last}")
        }
    };
    [long, named]
}

fn note(context: &Context<'_>, part: &MapPart<'_>) -> String {
    if let Some(race) = context.scene.stage.race().filter(|race| !race.is_solo()) {
        let other = race.focus.other();
        let position = &context.solver_pose(race, other).position;
        if part.name_of(position).is_none() {
            return format!("{other} is outside this part");
        }
    }
    match part.centre.disks().count() - part.named.end {
        0 => "a name gives each disk's peg, largest first".into(),
        1 => "the names leave out disk 1".into(),
        left_out => format!("the names leave out disks {left_out} to 1"),
    }
}

fn key(context: &Context<'_>) -> Vec<Line<'static>> {
    let entry = |by: Use, words: &'static str| {
        let sample = Span::styled(by.glyphs().0.repeat(3), by.style(context));
        sample + Span::raw(words)
    };
    let [has_dave, has_earl] = Solver::BOTH.map(|solver| graph::shows_route(context, solver));
    let is_race = context.scene.stage.race().is_some();
    let mut lines = Vec::new();
    lines.extend(has_dave.then(|| entry(Use::Dave, if is_race { " Dave [ ]" } else { " Dave" })));
    lines.extend(has_earl.then(|| entry(Use::Earl, if is_race { " Earl ( )" } else { " Earl" })));
    lines.extend((has_dave && has_earl).then(|| entry(Use::Both, " both")));
    lines.push(match context.scene.stage {
        Stage::Solve { .. } => entry(Use::Walked, " you [ ]"),
        _ if has_earl => entry(Use::Unused, " unused"),
        _ => entry(Use::Open, " unused"),
    });
    lines
}

/// Nine small triangles for the two largest disks. Those in sight are bold, and `●` is the position.
fn draw_whole_map(context: &Context<'_>, part: &MapPart<'_>, x: u16, y: u16, buf: &mut Buffer) {
    for index in 0..9 {
        let pegs = [Peg::ALL[index / 3], Peg::ALL[index % 3]];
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
    let (start, goal) = context.scene.stage.ends();
    let mut corners = Peg::ALL.map(|peg| (part.place(&vec![peg; shown]).0, peg));
    // From left to right, so the tip is in the middle.
    corners.sort_by_key(|&(x, _)| x);
    let [left, _, right] = corners;
    let inward = cells((1 << shown) / 2 - 1) * part.unit.0 + 2;
    for ((x, peg), middle) in [(left, left.0 + inward), (right, right.0 - inward)] {
        if shown > 2 {
            let words = format!("disk {disk} on {}", context.pegs.letter(peg));
            buf.put_centred(middle, y, &words, quiet);
        }
        let is_tower = part.larger().iter().all(|&larger| larger == peg);
        if is_tower && start == Some(peg) {
            buf.put_centred(x, y, "start", PLAIN);
        } else if is_tower && goal == Some(peg) {
            buf.put_centred(x, y, "goal", PLAIN);
        }
    }
}
