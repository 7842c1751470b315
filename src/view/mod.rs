//! Draws the app. Nothing here changes it or does I/O.

mod bars;
mod help;
mod pane;
mod panel;
mod status;
#[cfg(test)]
mod tests;
pub mod theme;
mod towers;

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Size,
    },
};
use theme::{PLAIN, Theme};

use crate::{
    app::{App, Overlay},
    puzzle::Solver,
};

const SMALLEST: Size = Size::new(48, 16);

/// Draws the whole screen into an empty buffer.
pub fn draw(app: &App, theme: Theme, buffer: &mut Buffer) {
    let area = buffer.area;
    if area.width < SMALLEST.width || area.height < SMALLEST.height {
        let needs = format!(
            "Too small: hanoi needs {}×{}, and this window is {}×{}. q quits.",
            SMALLEST.width, SMALLEST.height, area.width, area.height
        );
        pane::fill(pane::wrapped(&needs, PLAIN, area.width), area, buffer);
    } else {
        draw_screen(app, theme, buffer);
    }
    theme.finish(buffer);
}

fn draw_screen(app: &App, theme: Theme, buffer: &mut Buffer) {
    let scene = &app.scene;
    let [header, stage, status, footer] =
        Layout::vertical([Length(1), Fill(1), Length(status::HEIGHT), Length(1)]).areas(buffer.area);
    bars::header(scene, header, buffer);
    for (solver, area) in Solver::BOTH.into_iter().zip(Layout::horizontal([Fill(1); 2]).areas::<2>(stage)) {
        panel::draw(scene, solver, area, theme, buffer);
    }
    status::draw(&scene.race, status, theme, buffer);
    bars::footer(app, footer, theme, buffer);
    match app.overlay {
        Some(Overlay::Help { scroll }) => help::draw(app, scroll, theme, buffer),
        Some(Overlay::Prompt(_)) | None => {}
    }
}
