//! Draws the app. Nothing here changes it or does I/O.

mod bars;
mod digits;
mod help;
mod layout;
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

use layout::Regions;
use ratatui::buffer::Buffer;
use theme::{PLAIN, Theme};

use crate::app::{App, Overlay, class::Role, view::View};

/// Draws the whole screen into an empty buffer.
pub fn draw(app: &App, theme: Theme, buffer: &mut Buffer) {
    let area = buffer.area;
    let regions = layout::layout(&app.scene, matches!(app.role, Role::Presenter(_)), area);
    if let Err(needed) = regions {
        let is_guided = app.scene.study().is_some();
        let way_out = match app.scene.view {
            View::Towers if !is_guided && app.scene.stage.attempt().is_none() => "",
            view if is_guided || view == View::Towers => "Esc goes back; ",
            _ => "v changes the view; ",
        };
        let needs = format!(
            "Too small: this needs {}×{}, and the window is {}×{}. {way_out}q quits.",
            needed.width, needed.height, area.width, area.height
        );
        pane::fill(pane::wrapped(&needs, PLAIN, area.width), area, buffer);
    } else if let Ok(regions) = regions {
        draw_screen(app, regions, theme, buffer);
    }
    theme.finish(buffer);
}

fn draw_screen(app: &App, regions: Regions, theme: Theme, buffer: &mut Buffer) {
    let scene = &app.scene;
    let presenter = if let Role::Presenter(presenter) = &app.role {
        Some(presenter)
    } else {
        None
    };
    let Regions {
        header,
        banner,
        boards,
        view,
        status,
        page,
        footer,
    } = regions;
    bars::header(app, header, buffer);
    if let Some(presenter) = presenter {
        roster::banner(presenter, banner, theme, buffer);
    }
    for (solver, area) in boards {
        match scene.stage.attempt() {
            Some(attempt) => practice::draw_pegs(attempt, area, theme, buffer),
            None => panel::draw(scene, solver, area, theme, buffer),
        }
    }
    match scene.view {
        View::Towers => {}
        View::Recursion => recursion::draw(scene, view, theme, buffer),
        View::Digits => digits::draw(scene, view, theme, buffer),
        View::Map => map::draw(scene, view, theme, buffer),
    }
    match scene.stage.attempt() {
        _ if status.is_empty() => {}
        Some(practice) => {
            practice::draw_status(practice, scene.challenge().is_some(), status, theme, buffer)
        }
        None => status::draw(scene, status, theme, buffer),
    }
    if let Some(study) = scene.study() {
        lesson::draw(study, scene.stage.attempt(), page, theme, buffer);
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
