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

type Place = (u16, u16);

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
        Stage::Solve { .. } | Stage::Trial(_) => false,
    }
}

pub fn draw(context: &Context<'_>, part: &MapPart<'_>, buf: &mut Buffer) {
    let stage = &context.scene.stage;
    let has_earl = shows_route(context, Solver::Earl);
    let has_dave = shows_route(context, Solver::Dave)
        && Solver::Dave
            .step_of(&Position::from_pegs(part.larger().iter().copied()))
            .is_some();
    let walked = stage
        .attempt()
        .map(|attempt| trail(attempt, part))
        .unwrap_or_default();
    let has_jumps = stage
        .attempt()
        .is_none_or(|attempt| attempt.rules != Rules::Adjacent);

    for mut name in part.names() {
        let here = part.place(&name);
        buf.put_centred(here.0, here.1, &context.pegs.spell(&name), PLAIN);
        let width = cells(name.len()) + 2;
        context.link(Rect::new(here.0 - width / 2, here.1, width, 1), || {
            Target::Position(part.position(&name))
        });
        // Each line is drawn from the end at which its disk is on the peg further left.
        for (from, to) in [
            (Peg::Source, Peg::Spare),
            (Peg::Spare, Peg::Target),
            (Peg::Source, Peg::Target),
        ] {
            let smallest = name.iter().rposition(|&peg| peg == from || peg == to);
            let Some(moved) = smallest.filter(|&index| name[index] == from) else {
                continue;
            };
            name[moved] = to;
            let there = part.place(&name);
            name[moved] = from;
            let is_jump = from.third(to) == Peg::Spare;
            let is_daves = has_dave && here.1 == part.bottom_row() && there.1 == here.1;
            let by = match (is_daves, has_earl && !is_jump) {
                _ if is_jump && !has_jumps => continue,
                _ if walked.contains(&(here.min(there), here.max(there))) => Use::Walked,
                (true, true) => Use::Both,
                (true, false) => Use::Dave,
                (false, true) => Use::Earl,
                (false, false) if has_earl => Use::Unused,
                (false, false) => Use::Open,
            };
            draw_line(here.min(there), here.max(there), by, context, part, buf);
        }
    }
    if context.scene.shows(Part::Position) {
        draw_markers(context, part, buf);
    }
}

fn draw_line(
    left: Place,
    right: Place,
    by: Use,
    context: &Context<'_>,
    part: &MapPart<'_>,
    buf: &mut Buffer,
) {
    let ((level, rising, falling), style) = (by.glyphs(), by.style(context));
    let (across, down) = part.unit;
    if left.1 == right.1 {
        let name_width = cells(part.named.len());
        let start = left.0 + name_width.div_ceil(2);
        return Fill::new(level)
            .style(style)
            .render(Rect::new(start, left.1, 2 * across - name_width, 1), buf);
    }
    let (top, bottom) = if left.1 < right.1 {
        (left, right)
    } else {
        (right, left)
    };
    for row in 1..down {
        let shift = row * across / down;
        if top.0 < bottom.0 {
            buf.put(top.0 + shift, top.1 + row, falling, style);
        } else {
            buf.put(
                top.0 - shift + 1 - cells(rising.chars().count()),
                top.1 + row,
                rising,
                style,
            );
        }
    }
}

/// Dave's place is in square brackets and Earl's in round ones; where they meet it has one of each.
fn draw_markers(context: &Context<'_>, part: &MapPart<'_>, buf: &mut Buffer) {
    let mut mark = |name: &[Peg], (open, close): (char, char), style: Style| {
        let (x, y) = part.place(name);
        buf.put_centred(
            x,
            y,
            &format!("{open}{}{close}", context.pegs.spell(name)),
            context.theme.written_on(style),
        );
    };
    let Some(race) = context.scene.stage.race() else {
        return part
            .name_of(part.centre)
            .into_iter()
            .for_each(|name| mark(name, ('[', ']'), PLAIN));
    };
    let [dave, earl] = Solver::BOTH.map(|solver| {
        context
            .scene
            .shows_solver(solver)
            .then(|| part.name_of(&context.solver_pose(race, solver).position))
            .flatten()
    });
    if let Some(name) = dave.filter(|_| dave == earl) {
        return mark(name, ('[', ')'), PLAIN);
    }
    dave.into_iter()
        .for_each(|name| mark(name, ('[', ']'), context.theme.solver(Solver::Dave)));
    earl.into_iter()
        .for_each(|name| mark(name, ('(', ')'), context.theme.solver(Solver::Earl)));
}

/// The lines in this part that an attempt has gone along, each from its left end.
fn trail(attempt: &Attempt, part: &MapPart<'_>) -> HashSet<(Place, Place)> {
    let mut position = attempt.position.clone();
    let place = |position: &Position| part.name_of(position).map(|name| part.place(name));
    let lines = attempt.history.iter().rev().filter_map(|turn| {
        let after = place(&position);
        position.apply(turn.made.reversed());
        let (before, after) = (place(&position)?, after?);
        Some((before.min(after), before.max(after)))
    });
    lines.collect()
}
