//! One call as a row of small towers: how its disks stand after each of its lines.

use std::iter::{once, repeat_n};

use ratatui::prelude::*;

use crate::{
    app::input::Target,
    puzzle::{Call, Leg, Position},
    stage::pose::Pose,
    view::{context::Context, pane, theme::STRONG, towers::Towers},
};

/// The frame, four disks, the base and the pegs' names.
pub const HEIGHT: u16 = 8;

pub struct Pictures<'a>(pub &'a Context<'a>);

impl Widget for Pictures<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let Some(stack) = context.calls() else { return };
        // A call of one disk has nothing to set aside, so its caller makes the better picture.
        let mut calls = stack.calls().iter().copied().enumerate();
        let (depth, call) = calls
            .rfind(|&(depth, call)| call.tower().disks > 1 || depth == 0)
            .unwrap_or((0, Call::of(stack.whole, usize::MAX)));
        let (tower, quiet) = (call.tower(), context.theme.quiet());
        let legs: Vec<_> = tower.parts(stack.rules()).collect();
        let areas = Layout::horizontal(vec![Constraint::Fill(1); legs.len()]).split(area);
        let whole = format!("in {}", context.leg(Leg::Tower(tower)).content);
        let (mut largest, mut rest) = (tower.from, tower.from);
        for (line, (leg, &area)) in legs.into_iter().zip(areas.iter()).enumerate() {
            match leg {
                Leg::Move(made) => largest = made.to,
                Leg::Tower(smaller) => rest = smaller.to,
            }
            let mark = match line {
                _ if line < call.done => Span::styled("√ ", quiet),
                _ if line == call.done => Span::styled("► ", STRONG),
                _ => Span::raw(""),
            };
            let block = pane::frame(mark + context.leg(leg), context.theme)
                .title_bottom(pane::note(whole.as_str(), quiet, area));
            let mut inside = pane::open(block, area, buf);
            // The row that the towers keep for an arrow is not needed, and lies on the frame.
            (inside.y, inside.height) = (inside.y - 1, inside.height + 1);
            let pegs = once(largest).chain(repeat_n(rest, tower.disks - 1));
            let pose = Pose::still(Position::from_pegs(pegs));
            Towers::new(context, &pose).render(inside, buf);
            let moment = || Target::Moment(stack.with_deeds_done(depth, line + 1).into());
            context.link(area, moment);
        }
    }
}
