//! Draws the app. Nothing here changes it or does I/O.
//!
//! Each file uses only those below it.
//!
//! | File | Its job |
//! |---|---|
//! | `layout/` | which panes there are, and where |
//! | `help`, `header`, `footer`, `lesson`, `question`, `tally`, `roster` | what surrounds the scene or lies over it |
//! | `status/`, `recursion/`, `digits/`, `map/` | the panes of the four views |
//! | `board`, `towers` | a framed set of pegs, and the pegs themselves |
//! | `context`, `labels` | what the panes share: the position, the calls, the pegs' names |
//! | `pane`, `canvas`, `cell`, `theme` | frames and text; the grid and its cells; the colours and glyphs |

mod board;
pub mod canvas;
pub mod cell;
mod context;
mod digits;
mod footer;
mod header;
mod help;
mod labels;
mod layout;
mod lesson;
mod map;
mod pane;
mod question;
mod recursion;
mod roster;
mod status;
mod tally;
#[cfg(test)]
pub mod tests;
pub mod theme;
mod towers;

use canvas::Canvas;
use context::Context;
use layout::{Extras, Pane};
use ratatui::layout::{Position, Rect, Size};
use theme::{PLAIN, Theme};

use crate::{
    app::{App, Overlay, input::Target},
    stage::view::View,
};

pub fn draw(app: &App, theme: Theme, size: Size) -> Canvas {
    let mut canvas = Canvas::new(size, theme);
    draw_screen(app, &mut canvas);
    canvas
}

/// What a click on a cell means. The screen is drawn to find out, so the two cannot disagree.
pub fn target_at(app: &App, theme: Theme, size: Size, at: Position) -> Option<Target> {
    let mut canvas = Canvas::probing(size, theme, at);
    draw_screen(app, &mut canvas);
    canvas.into_target()
}

fn draw_screen(app: &App, canvas: &mut Canvas) {
    let presenter = app.role.presenter();
    let watched = presenter.and_then(|presenter| roster::watched_board(app, presenter));
    let extras = Extras {
        banner: presenter.is_some() && watched.is_none(),
        tally: app.shown_tally().is_some() && watched.is_none(),
    };
    let scene = watched.unwrap_or(&app.scene);
    let regions = match layout::layout(scene, extras, canvas.area()) {
        Ok(regions) => regions,
        Err(needed) => return draw_too_small(app, needed, canvas),
    };
    let context = Context::new(scene, canvas.theme);
    for (pane, area) in regions {
        draw_pane(app, &context, pane, area, canvas);
    }
    match (&app.overlay, presenter) {
        (&Some(Overlay::Help { scroll }), _) => help::draw(app, &context, scroll, canvas),
        (&Some(Overlay::Lessons { row }), _) => lesson::draw_menu(&app.library, row, canvas),
        (Some(Overlay::Questions { row, questions }), _) => {
            question::draw_menu(questions, *row, canvas)
        }
        (Some(Overlay::Invitation), Some(presenter)) => roster::draw_invitation(presenter, canvas),
        (&Some(Overlay::Roster { row }), Some(presenter)) => roster::draw(presenter, row, canvas),
        (Some(Overlay::Board { name }), Some(presenter)) => {
            roster::frame_board(presenter, name, canvas)
        }
        _ => {}
    }
}

fn draw_pane(app: &App, context: &Context<'_>, pane: Pane, area: Rect, canvas: &mut Canvas) {
    let scene = context.scene;
    match pane {
        Pane::Header => header::draw(app, area, canvas),
        Pane::Banner => roster::draw_banner(app, area, canvas),
        Pane::Question => question::draw(scene, area, canvas),
        Pane::Tally => tally::draw(app, area, canvas),
        Pane::Goal => header::draw_goal(context, area, canvas),
        Pane::Board(place) => board::draw(context, place, area, canvas),
        Pane::CallBoard => board::draw_for_call(context, area, canvas),
        Pane::Plan => recursion::plan::draw(context, area, canvas),
        Pane::Code => recursion::code::draw(context, area, canvas),
        Pane::Narration => recursion::narration::draw(context, area, canvas),
        Pane::Timeline => recursion::timeline::draw(context, area, canvas),
        Pane::Pictures => recursion::pictures::draw(context, area, canvas),
        Pane::DigitTable => digits::table::draw(context, area, canvas),
        Pane::DigitExplanation => digits::explanation::draw(context, area, canvas),
        Pane::Counter => scene
            .stage
            .race()
            .into_iter()
            .for_each(|race| digits::counter::draw(context, race, area, canvas)),
        Pane::Map => map::chart::draw(context, area, canvas),
        Pane::Choices => map::choices::draw(context, area, canvas),
        Pane::Status => status::draw_pane(context, area, canvas),
        Pane::StatusLines => status::draw_lines(context, area, canvas),
        Pane::Page => scene
            .study()
            .into_iter()
            .for_each(|study| lesson::draw(app, study, area, canvas)),
        Pane::Footer => footer::draw(app, area, canvas),
    }
}

fn draw_too_small(app: &App, needed: Size, canvas: &mut Canvas) {
    let (scene, area) = (&app.scene, canvas.area());
    let way_out = match scene.view {
        _ if scene.study().is_some() => "Esc leaves the lesson; ",
        View::Towers if scene.stage.attempt().is_some() => "Esc goes back; ",
        View::Towers => "",
        _ => "v changes the view; ",
    };
    let needs = format!(
        "Too small: this needs {}×{}, and the window is {}×{}. {way_out}Ctrl-C quits.",
        needed.width, needed.height, area.width, area.height
    );
    canvas.lines(area, pane::wrapped(&needs, PLAIN, area.width));
}
