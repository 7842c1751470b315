//! Draws the app with ratatui. Each pane is a `Widget`, and nothing here changes the app or does I/O.
//!
//! | File | Its job |
//! |---|---|
//! | `layout/` | which panes there are, and where |
//! | `help`, `header`, `footer`, `lesson`, `question`, `tally`, `roster` | what surrounds the scene or lies over it |
//! | `status/`, `recursion/`, `digits/`, `map/` | the panes of the views |
//! | `board`, `towers/`, `moves` | a framed set of pegs, the pegs themselves, and the moves under them |
//! | `context` | what the panes share: the position, the calls, the mouse, the pegs' names |
//! | `pane`, `theme` | frames, popups and text; the colours and glyphs |

mod board;
mod context;
mod digits;
mod footer;
mod header;
mod help;
mod layout;
mod lesson;
mod map;
mod moves;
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

use std::num::NonZeroUsize;

use context::Context;
use ratatui::prelude::*;
use theme::Theme;

use crate::app::{App, input::Target};

/// Solving a `Layout` takes as long as drawing a frame, so each thread remembers those of a whole
/// hall of different windows.
const LAYOUTS_KEPT: NonZeroUsize = NonZeroUsize::new(16_000).unwrap();

/// The window that the All view needs.
const ALL_VIEWS: Size = Size::new(160, 44);

pub const fn has_room_for_all(size: Size) -> bool {
    size.width >= ALL_VIEWS.width && size.height >= ALL_VIEWS.height
}

/// Replaces whatever `buf` held, and gives it this size.
pub fn draw_on(buf: &mut Buffer, app: &App, theme: Theme, size: Size) {
    render(&Context::new(app, theme, None), size, buf);
    if theme.ascii {
        theme::redraw_in_ascii(buf);
    }
}

/// What a click on a cell means. The screen is drawn to find out, so the two cannot disagree.
pub fn target_at(app: &App, theme: Theme, size: Size, at: Position) -> Option<Target> {
    let context = Context::new(app, theme, Some(at));
    render(&context, size, &mut Buffer::default());
    context.into_target()
}

fn render(context: &Context<'_>, size: Size, buf: &mut Buffer) {
    Layout::init_cache(LAYOUTS_KEPT);
    buf.area = Rect::from(size);
    // `Buffer::resize` clones its cells, which takes a tenth of a frame's time.
    let cells = buf.area.area() as usize;
    buf.content.resize_with(cells, || buffer::Cell::EMPTY);
    buf.reset();
    layout::Window(context).render(buf.area, buf);
}
