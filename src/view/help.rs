//! The help screen, made from the live bindings.

use ratatui::{prelude::*, widgets::Paragraph};

use super::{
    context::Context,
    footer, header,
    pane::{self, Popup, cells},
    theme::{PLAIN, STRONG},
};
use crate::{
    app::{App, key::Key, keymap::Binding},
    puzzle::Solver,
};

const KEYS_WIDTH: usize = 12;

/// The popup, scrolled down by so many bindings.
pub struct Help<'a>(pub &'a Context<'a>, pub usize);

impl Widget for Help<'_> {
    fn render(self, screen: Rect, buf: &mut Buffer) {
        let Self(context, scroll) = self;
        let app = context.app;
        let width = (screen.width - 4).min(90);
        // The footer's few keys come first.
        let first: Vec<_> = footer::offered(context)
            .into_iter()
            .map(|it| it.0)
            .collect();
        let more = app
            .bindings()
            .filter(|binding| !first.iter().any(|it| it.keys == binding.keys));
        let mut lines = key_lines(context, first.iter().copied(), width);
        lines.push(Line::default());
        lines.extend(pane::wrapped(&introduction(context), PLAIN, width));
        lines.push(Line::default());
        lines.extend(key_lines(context, more, width));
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
        let size = Size::new(width, cells(lines.len()));
        let inside = Popup {
            title: "Help",
            keys,
            size,
        }
        .open(context, screen, buf);
        Paragraph::new(lines)
            .scroll((cells(skipped), 0))
            .render(inside, buf);
    }
}

fn key_lines(
    context: &Context<'_>,
    bindings: impl Iterator<Item = &'static Binding>,
    width: u16,
) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (label, help) in bindings.filter_map(|binding| row(context.app, binding)) {
        let mut label = context.theme.spell(&label);
        for mut line in pane::wrapped(&help, PLAIN, width - cells(KEYS_WIDTH)) {
            line.spans
                .insert(0, Span::styled(format!("{label:KEYS_WIDTH$}"), STRONG));
            lines.push(line);
            label.clear();
        }
    }
    lines
}

/// A binding's keys and what they do, without those that would be typed into an open answer.
fn row(app: &App, binding: &Binding) -> Option<(String, String)> {
    if binding.label == "Enter" && app.open_question().is_some() {
        return Some(("Enter".into(), "give the answer that you have typed".into()));
    }
    let works = |name: &str| {
        let line = name
            .parse()
            .ok()
            .and_then(|it| app.line_begun_by(Key::Char(it)));
        line.is_none()
    };
    let names: Vec<_> = binding.label.split(' ').collect();
    let mut jobs: Vec<_> = binding.help.split("; ").collect();
    // `t Ctrl-L` has a job for each key, and `←→ h l` one for them all.
    if jobs.len() == names.len() {
        let mut names = names.iter();
        jobs.retain(|_| names.next().is_some_and(|name| works(name)));
    }
    let names: Vec<_> = names.into_iter().filter(|name| works(name)).collect();
    (!names.is_empty()).then(|| (names.join(" "), jobs.join("; ")))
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
    if context.scene.stage.race().is_some() {
        text += " A move such as (1 3) numbers the pegs from the left.";
    }
    text
}
