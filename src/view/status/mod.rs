//! The status: a framed pane under the towers, or a line or two under any other view.
//!
//! `race`, `practice`, `review` and `traced` each word one stage. `axis` draws the routes as bars.

mod axis;
mod practice;
mod race;
mod review;
mod traced;

use ratatui::{prelude::*, widgets::Paragraph};

pub use traced::fault_lines;

use super::{context::Context, pane};
use crate::{
    app::scene::Scene,
    stage::{Stage, part::Part},
};

pub fn height(scene: &Scene) -> u16 {
    match scene.stage {
        _ if !scene.shows(Part::Status) => 0,
        Stage::Watch(_) if !scene.shows_equivalent() => {
            2 + 2 * (1 + u16::from(!scene.stage.is_solo()))
        }
        Stage::Solve { .. } => 6,
        _ => 7,
    }
}

pub fn lines_height(scene: &Scene, width: u16) -> u16 {
    match &scene.stage {
        _ if !scene.shows(Part::Status) => 0,
        Stage::Watch(playback) => race::lines_height(scene, playback.timeline(), width),
        Stage::Solve { .. } | Stage::Review(_) => 3,
        Stage::Trace(_) => scene.study().is_none().into(),
    }
}

pub struct Status<'a>(pub &'a Context<'a>);

impl Widget for Status<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        match &context.scene.stage {
            Stage::Watch(playback) => race::draw_pane(context, playback.timeline(), area, buf),
            Stage::Review(playback) => review::draw_pane(context, playback.timeline(), area, buf),
            Stage::Trace(_) => {}
            Stage::Solve { attempt, .. } => {
                let inside = pane::open(pane::frame("Your attempt", context.theme), area, buf);
                Paragraph::new(practice::lines(context, attempt, inside.width)).render(inside, buf);
            }
        }
    }
}

pub struct StatusLines<'a>(pub &'a Context<'a>);

impl Widget for StatusLines<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let inside = area.inner(Margin::new(1, 0));
        let lines = match &context.scene.stage {
            Stage::Watch(playback) => race::lines(context, playback.timeline(), inside),
            Stage::Review(playback) => review::lines(context, playback.timeline(), inside.width),
            Stage::Trace(playback) => {
                return traced::draw_line(context, playback.timeline(), inside, buf);
            }
            Stage::Solve { attempt, .. } => practice::lines(context, attempt, inside.width),
        };
        Paragraph::new(lines).render(inside, buf);
    }
}
