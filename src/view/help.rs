//! The help screen, made from the live bindings.

use ratatui::{
    buffer::Buffer,
    text::{Line, Span},
};

use super::{
    pane::{self, cells},
    theme::{PLAIN, STRONG, Theme},
};
use crate::app::App;

const PUZZLE: &str = "Carry the tower from peg 1 to peg 3, a disk at a time, never a larger on a smaller. \
    Dave takes the fewest moves. Earl moves only to the next peg, and so visits every position. \
    ▼ marks the last disk moved; ▲ is where Dave's position lies on Earl's route.";

pub fn draw(app: &App, scroll: usize, theme: Theme, buffer: &mut Buffer) {
    let width = (buffer.area.width - 4).min(76);
    let mut lines = pane::wrapped(PUZZLE, PLAIN, width);
    lines.push(Line::default());
    for binding in app.bindings() {
        let mut label = theme.spell(binding.label);
        for help in textwrap::wrap(binding.help, usize::from(width) - 11) {
            lines.push(Line::from(vec![
                Span::styled(format!("{label:<11}"), STRONG),
                help.into(),
            ]));
            label.clear();
        }
    }
    let hidden = lines
        .len()
        .saturating_sub(usize::from(buffer.area.height) - 2);
    let keys = if hidden > 0 {
        "↑↓ scroll · Esc closes"
    } else {
        "Esc closes"
    };
    let inside = pane::popup("Help", keys, (width, cells(lines.len())), theme, buffer);
    // The app counts scrolling in bindings, as it cannot know how they wrap.
    let skipped = (scroll * hidden).div_ceil(app.bindings().count() - 1);
    pane::fill(lines.into_iter().skip(skipped), inside, buffer);
}
