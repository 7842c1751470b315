//! Where each pane goes. It draws nothing.
//!
//! | File | Its job |
//! |---|---|
//! | `mod` | what surrounds the scene: the header, a page or a question, the tally and the footer |
//! | `views` | the panes of each view, in the room that is left |
//! | `regions` | the panes by name |

mod regions;
mod views;

use ratatui::layout::{Rect, Size};
pub use regions::Pane;
use regions::Regions;
use views::{Layout, NARROWEST_BOARD, PANE_WIDTH};

use super::{lesson, pane::Cut, question, tally};
use crate::{
    app::scene::{Guide, Scene},
    stage::view::View,
};

const HEADER_AND_FOOTER: u16 = 2;
/// The rows of a classic terminal.
const CLASSIC_HEIGHT: u16 = 24;
/// From this size, the first view shows all four together.
const DASHBOARD: Size = Size::new(160, 44);

/// What a class adds to the scene.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    pub banner: bool,
    pub tally: bool,
}

/// The regions, or the size that the window has to reach first.
pub fn layout(scene: &Scene, extras: Extras, mut area: Rect) -> Result<Regions, Size> {
    let least_width = match (scene.view, &scene.guide) {
        (View::Towers, Guide::Free) if scene.stage.attempt().is_none() => 2 * NARROWEST_BOARD,
        _ => NARROWEST_BOARD + PANE_WIDTH,
    };
    let width = area.width.max(least_width);
    let page_height = match &scene.guide {
        Guide::Lesson(study) => lesson::height(study, width),
        Guide::Question(asked) => question::height(asked, width),
        _ => 0,
    };
    let mut layout = Layout {
        scene,
        regions: Vec::new(),
    };
    let status_height = layout.status_lines_height(width);
    let usual_height = HEADER_AND_FOOTER + layout.lowest_view() + status_height + page_height;
    // A page is never refused for the sake of its scene.
    let least_height = scene
        .study()
        .map_or(usual_height, |_| HEADER_AND_FOOTER + page_height);
    if area.width < least_width || area.height < least_height {
        return Err(Size::new(least_width, least_height));
    }
    // A lesson needs every row of a classic terminal.
    let has_banner = extras.banner
        && area.height > least_height
        && (scene.study().is_none() || area.height > CLASSIC_HEIGHT);
    let is_large = area.width >= DASHBOARD.width && area.height >= DASHBOARD.height;
    let footer = area.cut_bottom(1);
    let narrowest_view = match scene.view {
        View::Towers => 2 * NARROWEST_BOARD,
        _ => NARROWEST_BOARD + PANE_WIDTH,
    };
    // With no room beside the board, the tally is one line in place of the header.
    let is_tally_beside = extras.tally && area.width >= narrowest_view + tally::WIDTH;
    let top = match extras.tally && !is_tally_beside {
        true => Pane::Tally,
        false => Pane::Header,
    };
    layout.add(top, area.cut_top(1));
    layout.add(Pane::Banner, area.cut_top(has_banner.into()));
    if !is_tally_beside && layout.page_beside_map(area, page_height) {
        layout.add(Pane::Footer, footer);
        return Ok(layout.regions);
    }
    let page = scene.asked().map_or(Pane::Page, |_| Pane::Question);
    layout.add(page, area.cut_bottom(page_height));
    if is_tally_beside {
        let tally_width = (area.width / 3)
            .min(area.width - narrowest_view)
            .max(tally::WIDTH);
        let rest = area.cut_left(area.width - tally_width);
        layout.add(Pane::Tally, std::mem::replace(&mut area, rest));
    }
    layout.view(area, status_height, is_large);
    // Last, since a long notice covers the rows above it.
    layout.add(Pane::Footer, footer);
    Ok(layout.regions)
}
