//! The status: a framed pane under the towers, or a line or two under any other view.
//!
//! `race`, `practice` and `review` each word one stage. `axis` draws the routes as bars, and `fit`
//! makes a number of any length fit its sentence.

mod axis;
mod fit;
mod practice;
mod race;
mod review;

use ratatui::layout::{Margin, Rect};

use super::{canvas::Canvas, context::Context, pane};
use crate::{app::scene::Scene, stage::Stage};

pub fn pane_height(scene: &Scene) -> u16 {
    match scene.stage {
        Stage::Watch(_) if !scene.shows_equivalent() => {
            2 + 2 * (1 + u16::from(!scene.stage.is_solo()))
        }
        Stage::Solve { .. } => 6,
        _ => 7,
    }
}

pub fn lines_height(scene: &Scene, width: u16) -> u16 {
    match &scene.stage {
        Stage::Watch(playback) => race::lines_height(scene, playback.timeline(), width),
        Stage::Solve { .. } | Stage::Review(_) => 3,
    }
}

pub fn draw_pane(context: &Context<'_>, area: Rect, canvas: &mut Canvas) {
    match &context.scene.stage {
        Stage::Watch(playback) => race::draw_pane(context, playback.timeline(), area, canvas),
        Stage::Review(playback) => review::draw_pane(context, playback.timeline(), area, canvas),
        Stage::Solve { attempt, .. } => {
            let inside = pane::open("Your attempt", area, canvas);
            canvas.lines(inside, practice::lines(context, attempt, inside.width));
        }
    }
}

pub fn draw_lines(context: &Context<'_>, area: Rect, canvas: &mut Canvas) {
    let inside = area.inner(Margin::new(1, 0));
    let lines = match &context.scene.stage {
        Stage::Watch(playback) => race::lines(context, playback.timeline(), inside),
        Stage::Review(playback) => review::lines(context, playback.timeline(), inside.width),
        Stage::Solve { attempt, .. } => practice::lines(context, attempt, inside.width),
    };
    canvas.lines(inside, lines);
}
