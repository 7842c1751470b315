//! Draws the app. Nothing here changes it or does I/O.

mod bars;
mod digits;
mod help;
mod lesson;
mod map;
mod pane;
mod panel;
mod practice;
mod recursion;
mod roster;
mod status;
#[cfg(test)]
mod tests;
pub mod theme;
mod towers;

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
};
use theme::{PLAIN, Theme};

use crate::{
    app::{App, Overlay, class::Role, scene::Scene, view::View},
    puzzle::Solver,
};

const SMALLEST_STAGE: u16 = 8;
const SMALLEST_VIEW: u16 = 12;
/// Half of a classic terminal, which every panel and view is made to fit.
const PANEL_WIDTH: u16 = 40;
const NARROWEST_PANEL: u16 = 24;

/// Draws the whole screen into an empty buffer.
pub fn draw(app: &App, theme: Theme, buffer: &mut Buffer) {
    let (area, needed) = (buffer.area, needed(&app.scene, buffer.area.width));
    if area.width < needed.width || area.height < needed.height {
        let way_out = match &app.scene {
            Scene { study: Some(_), .. }
            | Scene {
                practice: Some(_),
                view: View::Towers,
                ..
            } => "Esc goes back; ",
            Scene {
                view: View::Towers, ..
            } => "",
            _ => "v changes the view; ",
        };
        let needs = format!(
            "Too small: this needs {}×{}, and the window is {}×{}. {way_out}q quits.",
            needed.width, needed.height, area.width, area.height
        );
        pane::fill(pane::wrapped(&needs, PLAIN, area.width), area, buffer);
    } else {
        draw_screen(app, area.height > needed.height, theme, buffer);
    }
    theme.finish(buffer);
}

/// The smallest window that shows the scene whole, if it is `width` wide or as wide as it has to be.
fn needed(scene: &Scene, width: u16) -> Size {
    let is_plain = scene.view == View::Towers && scene.practice.is_none() && scene.study.is_none();
    let least_width = if is_plain {
        2 * NARROWEST_PANEL
    } else {
        NARROWEST_PANEL + PANEL_WIDTH
    };
    let stage = if scene.view == View::Towers || scene.study.is_some() {
        SMALLEST_STAGE
    } else {
        SMALLEST_VIEW
    };
    let below = scene.study.as_ref().map_or(status::HEIGHT, |study| {
        lesson::height(study, width.max(least_width))
    });
    Size::new(least_width, 2 + stage + below)
}

fn draw_screen(app: &App, has_spare_row: bool, theme: Theme, buffer: &mut Buffer) {
    let scene = &app.scene;
    let presenter = if let Role::Presenter(presenter) = &app.role {
        Some(presenter)
    } else {
        None
    };
    // A lesson needs every row of a classic terminal.
    let has_banner =
        presenter.is_some() && has_spare_row && (scene.study.is_none() || buffer.area.height > 24);
    let [header, banner, body, footer] =
        Layout::vertical([Length(1), Length(has_banner.into()), Fill(1), Length(1)])
            .areas(buffer.area);
    let page_height = scene
        .study
        .as_ref()
        .map_or(0, |study| lesson::height(study, body.width));
    // In a small window a lesson's scene needs the room more than the status does.
    let wanted_stage = if scene.view == View::Towers {
        pane::cells(scene.race.disks().count()).clamp(2, 10) + 6
    } else {
        17
    };
    let has_room =
        scene.practice.is_none() && body.height >= page_height + status::HEIGHT + wanted_stage;
    let status_height = if scene.study.is_none() || has_room {
        status::HEIGHT
    } else {
        0
    };
    let [stage, status, page] =
        Layout::vertical([Fill(1), Length(status_height), Length(page_height)]).areas(body);

    bars::header(app, header, buffer);
    if let Some(presenter) = presenter {
        roster::banner(presenter, banner, theme, buffer);
    }
    draw_stage(scene, stage, theme, buffer);
    match &scene.practice {
        _ if status.is_empty() => {}
        Some(practice) => practice::draw_status(practice, status, theme, buffer),
        None => status::draw(scene, status, theme, buffer),
    }
    if let Some(study) = &scene.study {
        lesson::draw(study, scene.practice.as_ref(), page, theme, buffer);
    }
    bars::footer(app, footer, theme, buffer);
    match app.overlay {
        Some(Overlay::Help { scroll }) => help::draw(app, scroll, theme, buffer),
        Some(Overlay::Lessons { row }) => lesson::draw_menu(&app.lessons(), row, theme, buffer),
        Some(Overlay::Roster { scroll }) => presenter
            .into_iter()
            .for_each(|presenter| roster::draw(presenter, scroll, theme, buffer)),
        Some(Overlay::Prompt(_)) | None => {}
    }
}

/// The towers, and beside them the view.
fn draw_stage(scene: &Scene, stage: Rect, theme: Theme, buffer: &mut Buffer) {
    let both_fit = scene.view == View::Towers || stage.width >= 3 * PANEL_WIDTH;
    let view_width = match scene.view {
        View::Towers => 0,
        _ if stage.width < 2 * PANEL_WIDTH => PANEL_WIDTH,
        _ if both_fit && scene.practice.is_none() => {
            (stage.width - 2 * PANEL_WIDTH).min(stage.width * 2 / 5)
        }
        _ => stage.width / 2,
    };
    let [pegs, view] = Layout::horizontal([Fill(1), Length(view_width)]).areas(stage);
    match &scene.practice {
        Some(practice) => practice::draw_pegs(practice, pegs, theme, buffer),
        None if both_fit => {
            for (solver, area) in Solver::BOTH
                .into_iter()
                .zip(Layout::horizontal([Fill(1); 2]).areas::<2>(pegs))
            {
                panel::draw(scene, solver, area, theme, buffer);
            }
        }
        None => panel::draw(scene, scene.race.focus, pegs, theme, buffer),
    }
    match scene.view {
        View::Towers => {}
        View::Recursion => recursion::draw(scene, view, theme, buffer),
        View::Digits => digits::draw(scene, view, theme, buffer),
        View::Map => map::draw(scene, view, theme, buffer),
    }
}
