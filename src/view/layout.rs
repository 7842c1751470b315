//! Where each part of the screen goes. It draws nothing, so the mouse can ask it too.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect, Size,
};

use super::{lesson, pane, status};
use crate::{
    app::{scene::Scene, view::View},
    puzzle::Solver,
};

const SMALLEST_STAGE: u16 = 8;
const SMALLEST_VIEW: u16 = 12;
/// Half of a classic terminal, which every panel and view is made to fit.
const PANEL_WIDTH: u16 = 40;
const NARROWEST_PANEL: u16 = 24;

/// A part that is not shown has an empty area.
pub struct Regions {
    pub header: Rect,
    pub banner: Rect,
    /// Each solver in sight. In practice, the one whose rules hold.
    pub boards: Vec<(Solver, Rect)>,
    pub view: Rect,
    pub status: Rect,
    pub page: Rect,
    pub footer: Rect,
}

/// The regions, or the size that the window has to reach first.
pub fn layout(scene: &Scene, is_presenter: bool, area: Rect) -> Result<Regions, Size> {
    let needed = needed(scene, area.width);
    if area.width < needed.width || area.height < needed.height {
        return Err(needed);
    }
    // A lesson needs every row of a classic terminal.
    let has_banner = is_presenter
        && area.height > needed.height
        && (scene.study().is_none() || area.height > 24);
    let [header, banner, body, footer] =
        Layout::vertical([Length(1), Length(has_banner.into()), Fill(1), Length(1)]).areas(area);
    let page_height = scene
        .study()
        .map_or(0, |study| lesson::height(study, body.width));
    // In a small window a lesson's scene needs the room more than the status does.
    let wanted_stage = match scene.view {
        View::Towers => pane::cells(scene.stage.race().disks().count()).clamp(2, 10) + 6,
        _ => 17,
    };
    let has_room = scene.stage.attempt().is_none()
        && body.height >= page_height + status::HEIGHT + wanted_stage;
    let status_height = if scene.study().is_none() || has_room {
        status::HEIGHT
    } else {
        0
    };
    let [stage, status, page] =
        Layout::vertical([Fill(1), Length(status_height), Length(page_height)]).areas(body);
    let (boards, view) = split_stage(scene, stage);
    Ok(Regions {
        header,
        banner,
        boards,
        view,
        status,
        page,
        footer,
    })
}

/// The smallest window that shows the scene whole, if it is `width` wide or as wide as it has to be.
fn needed(scene: &Scene, width: u16) -> Size {
    let is_plain =
        scene.view == View::Towers && scene.stage.attempt().is_none() && scene.study().is_none();
    let least_width = if is_plain {
        2 * NARROWEST_PANEL
    } else {
        NARROWEST_PANEL + PANEL_WIDTH
    };
    let stage = if scene.view == View::Towers || scene.study().is_some() {
        SMALLEST_STAGE
    } else {
        SMALLEST_VIEW
    };
    let below = scene.study().map_or(status::HEIGHT, |study| {
        lesson::height(study, width.max(least_width))
    });
    Size::new(least_width, 2 + stage + below)
}

/// The towers, and beside them the view.
fn split_stage(scene: &Scene, stage: Rect) -> (Vec<(Solver, Rect)>, Rect) {
    let shows_both = scene.stage.attempt().is_none()
        && (scene.view == View::Towers || stage.width >= 3 * PANEL_WIDTH);
    let view_width = match scene.view {
        View::Towers => 0,
        _ if stage.width < 2 * PANEL_WIDTH => PANEL_WIDTH,
        _ if shows_both => (stage.width - 2 * PANEL_WIDTH).min(stage.width * 2 / 5),
        _ => stage.width / 2,
    };
    let [pegs, view] = Layout::horizontal([Fill(1), Length(view_width)]).areas(stage);
    if !shows_both {
        return (vec![(scene.stage.race().focus, pegs)], view);
    }
    let halves: [Rect; 2] = Layout::horizontal([Fill(1); 2]).areas(pegs);
    (Solver::BOTH.into_iter().zip(halves).collect(), view)
}
