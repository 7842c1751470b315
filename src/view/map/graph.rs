//! The names of the positions, and the moves between them as lines.

use std::collections::HashSet;

use ratatui::{prelude::*, widgets::Fill};

use super::part::MapPart;
use crate::{
    app::input::Target,
    puzzle::{Peg, Position, Rules, Solver},
    stage::{Stage, attempt::Attempt, part::Part},
    view::{
        context::Context,
        pane::{Label, cells},
        theme::{PLAIN, STRONG},
    },
};

/// A column and a row.
type Point = (u16, u16);
/// The places of two names that are a move apart, the left one first.
type Edge = [Point; 2];

/// Who makes a move. Each has a shape of its own, so neither route hides the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Dave,
    Earl,
    Both,
    /// The user, in an attempt.
    Walked,
    /// Nobody, where Earl's route has the plain lines.
    Unused,
    /// Nobody, where it does not.
    Open,
}

impl Use {
    /// The glyphs of a level line, a rising one and a falling one.
    pub const fn glyphs(self) -> (&'static str, &'static str, &'static str) {
        match self {
            // Dave keeps to the bottom side of the map, so his lines are all level.
            Self::Dave => ("▬", "", ""),
            Self::Both | Self::Walked => ("═", "//", "\\\\"),
            Self::Earl | Self::Open => ("─", "/", "\\"),
            Self::Unused => ("·", ":", ":"),
        }
    }

    pub const fn style(self, context: &Context<'_>) -> Style {
        match self {
            Self::Dave => context.theme.solver(Solver::Dave),
            Self::Earl => context.theme.solver(Solver::Earl),
            Self::Both | Self::Walked => STRONG,
            Self::Unused | Self::Open => context.theme.quiet(),
        }
    }
}

/// Whether a solver's route is drawn. In an attempt it would give the way away.
pub fn shows_route(context: &Context<'_>, solver: Solver) -> bool {
    match context.scene.stage {
        Stage::Watch(_) => context.scene.shows_solver(solver),
        Stage::Review(_) => {
            context.scene.stage.rules() == solver.rules()
                && context.scene.stage.ends() == (Some(Peg::Source), Some(Peg::Target))
        }
        Stage::Solve { .. } | Stage::Trace(_) => false,
    }
}

pub fn draw(context: &Context<'_>, part: &MapPart<'_>, buf: &mut Buffer) {
    let stage = &context.scene.stage;
    let has_earl = shows_route(context, Solver::Earl);
    let larger = Position::from_pegs(part.larger().iter().copied());
    let has_dave = shows_route(context, Solver::Dave) && Solver::Dave.step_of(&larger).is_some();
    let walked = stage.attempt().map(|attempt| trail(attempt, part));
    let has_jumps = stage.attempt().is_none() || stage.rules() != Rules::Adjacent;

    for mut name in part.names() {
        let here = part.place(&name);
        buf.put_centred(here.0, here.1, &context.pegs.spell(&name), PLAIN);
        let width = cells(name.len()) + 2;
        let area = Rect::new(here.0 - width / 2, here.1, width, 1);
        context.link(area, || Target::Position(part.position(&name)));
        // Each line is drawn from the end at which its disk is on the peg further left.
        let [a, b, c] = Peg::ALL;
        for (from, to) in [(a, b), (b, c), (a, c)] {
            let smallest = name.iter().rposition(|&peg| peg == from || peg == to);
            let Some(moved) = smallest.filter(|&index| name[index] == from) else {
                continue;
            };
            name[moved] = to;
            let there = part.place(&name);
            name[moved] = from;
            let line = [here.min(there), here.max(there)];
            let is_jump = from.third(to) == Peg::Spare;
            let is_daves = has_dave && here.1 == part.bottom_row() && there.1 == here.1;
            let by = match (is_daves, has_earl && !is_jump) {
                _ if is_jump && !has_jumps => continue,
                _ if walked.as_ref().is_some_and(|it| it.contains(&line)) => Use::Walked,
                (true, true) => Use::Both,
                (true, false) => Use::Dave,
                (false, true) => Use::Earl,
                (false, false) if has_earl => Use::Unused,
                (false, false) => Use::Open,
            };
            draw_line(context, part, line, by, buf);
        }
    }
    if context.scene.shows(Part::Position) {
        draw_markers(context, part, buf);
    }
}

fn draw_line(context: &Context<'_>, part: &MapPart<'_>, line: Edge, by: Use, buf: &mut Buffer) {
    let ((level, rising, falling), style) = (by.glyphs(), by.style(context));
    let ([(x, y), (_, end_y)], (across, down)) = (line, part.unit);
    if y == end_y {
        let name = cells(part.named.len());
        let area = Rect::new(x + name.div_ceil(2), y, 2 * across - name, 1);
        return Fill::new(level).style(style).render(area, buf);
    }
    for row in 1..down {
        let shift = row * across / down;
        if y < end_y {
            buf.put(x + shift, y + row, falling, style);
        } else {
            let end = x + across - shift + 1;
            buf.put(end - cells(rising.len()), end_y + row, rising, style);
        }
    }
}

/// Dave's place is in square brackets and Earl's in round ones; where they meet it has one of each.
fn draw_markers(context: &Context<'_>, part: &MapPart<'_>, buf: &mut Buffer) {
    let theme = context.theme;
    let mut mark = |name: Option<&[Peg]>, [open, close]: [char; 2], style: Style| {
        if let Some(name) = name {
            let (x, y) = part.place(name);
            let text = format!("{open}{}{close}", context.pegs.spell(name));
            buf.put_centred(x, y, &text, theme.written_on(style));
        }
    };
    let Some(race) = context.scene.stage.race() else {
        return mark(part.name_of(part.centre), ['[', ']'], PLAIN);
    };
    let [dave, earl] = Solver::BOTH.map(|solver| {
        let name = part.name_of(&context.solver_pose(race, solver).position);
        name.filter(|_| context.scene.shows_solver(solver))
    });
    if dave == earl {
        return mark(dave, ['[', ')'], PLAIN);
    }
    mark(dave, ['[', ']'], theme.solver(Solver::Dave));
    mark(earl, ['(', ')'], theme.solver(Solver::Earl));
}

/// The lines in this part that an attempt has gone along.
fn trail(attempt: &Attempt, part: &MapPart<'_>) -> HashSet<Edge> {
    let mut position = attempt.position.clone();
    let place = |position: &Position| part.name_of(position).map(|name| part.place(name));
    let mut lines = HashSet::new();
    for turn in attempt.history.iter().rev() {
        let after = place(&position);
        position.apply(turn.made.reversed());
        if let (Some(before), Some(after)) = (place(&position), after) {
            lines.insert([before.min(after), before.max(after)]);
        }
    }
    lines
}
