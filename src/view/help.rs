//! The help screen, made from the live bindings.

use ratatui::text::{Line, Span};

use super::{
    canvas::Canvas,
    context::Context,
    header,
    pane::{self, cells},
    theme::{PLAIN, STRONG},
};
use crate::{app::App, puzzle::Solver};

const KEYS_WIDTH: usize = 12;

pub fn draw(app: &App, context: &Context<'_>, scroll: usize, canvas: &mut Canvas) {
    let screen = canvas.area();
    let width = (screen.width - 4).min(90);
    let mut lines = pane::wrapped(&introduction(context), PLAIN, width);
    lines.push(Line::default());
    for binding in app.bindings() {
        let mut label = canvas.theme.spell(binding.label);
        for help in textwrap::wrap(binding.help, usize::from(width) - KEYS_WIDTH) {
            lines.push(Line::from(vec![
                Span::styled(format!("{label:KEYS_WIDTH$}"), STRONG),
                help.into(),
            ]));
            label.clear();
        }
    }
    let hidden = lines.len().saturating_sub(usize::from(screen.height) - 2);
    // The app counts scrolling in bindings, as it cannot know how they wrap.
    let skipped = (scroll * hidden)
        .div_ceil(app.bindings().count() - 1)
        .max(scroll)
        .min(hidden);
    let keys = if skipped < hidden {
        "↑↓ for more keys · Esc closes"
    } else {
        "Esc closes"
    };
    let inside = pane::popup("Help", keys, (width, cells(lines.len())), canvas);
    canvas.lines(inside, lines.into_iter().skip(skipped));
}

fn introduction(context: &Context<'_>) -> String {
    let mut text = header::task(context) + ", one disk at a time, never a larger on a smaller.";
    for (solver, rule) in [
        (Solver::Dave, " Dave takes the fewest moves."),
        (
            Solver::Earl,
            " Earl moves only to the next peg, and so visits every position.",
        ),
    ] {
        if context.scene.shows_solver(solver) {
            text += rule;
        }
    }
    if context.scene.stage.race().is_some() && context.scene.shows_equivalent() {
        text += " ▲ is where Dave's position lies on Earl's route.";
    }
    text
}
