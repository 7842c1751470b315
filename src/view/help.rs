//! The help screen, made from the live bindings.

use ratatui::prelude::*;

use super::{
    context::Context,
    footer, header,
    pane::{self, cells},
    theme::{PLAIN, STRONG},
};
use crate::{
    app::{App, input::Key, keymap::Binding},
    puzzle::Solver,
};

const KEYS_WIDTH: usize = 12;

/// The popup, scrolled down by so many bindings.
pub struct Help<'a>(pub &'a Context<'a>, pub usize);

impl Widget for Help<'_> {
    fn render(self, screen: Rect, buf: &mut Buffer) {
        let Self(context, scroll) = self;
        let app = context.app;
        let width = (screen.width - pane::SIDES).min(90);
        // The footer's few keys come first.
        let (first, _): (Vec<_>, Vec<_>) = footer::offered(context).into_iter().unzip();
        let is_new = |binding: &&Binding| !first.iter().any(|it| it.keys == binding.keys);
        let more: Vec<_> = app.bindings().filter(is_new).collect();
        let mut lines = key_lines(context, &first, width);
        lines.push(Line::default());
        lines.extend(pane::wrapped(&introduction(context), PLAIN, width));
        lines.push(Line::default());
        lines.extend(key_lines(context, &more, width));
        let hidden = lines.len().saturating_sub(usize::from(screen.height) - 2);
        // The app counts scrolling in bindings, as it cannot know how they wrap.
        let share = (scroll * hidden).div_ceil(app.bindings().count() - 1);
        let skipped = share.max(scroll).min(hidden);
        let keys = if skipped < hidden {
            "↑↓ for more keys · Esc closes"
        } else {
            "Esc closes"
        };
        let size = Size::new(width, cells(lines.len()));
        let inside = pane::popup(context, "Help", keys, size, buf);
        Text::from_iter(lines.drain(skipped..)).render(inside, buf);
    }
}

fn key_lines(context: &Context<'_>, bindings: &[&Binding], width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (label, help) in bindings.iter().filter_map(|it| row(context.app, it)) {
        let keys = format!("{:KEYS_WIDTH$}", context.theme.spell(&label));
        lines.extend(pane::hanging(
            Span::styled(keys, STRONG),
            &help,
            PLAIN,
            width,
        ));
    }
    lines
}

/// A binding's keys and what they do, without those that would be typed into an open answer.
fn row(app: &App, binding: &Binding) -> Option<(String, String)> {
    if binding.does(footer::PROCEED) && app.open_question().is_some() {
        let help = "give the answer that you have typed";
        return Some((binding.label.into(), help.into()));
    }
    let is_typed = |letter| app.line_begun_by(Key::Char(letter)).is_some();
    let works = |name: &str| !name.parse().is_ok_and(is_typed);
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
    if context.scene.stage.traced().is_some() {
        return "The program has already run, and you step through the record of it. One call runs at a time, and those above it wait. In the code, ► marks the next line, √ those that the running call has done, and × the one to mend.".into();
    }
    let mut text = header::task(context) + header::RULES;
    let scene = context.scene;
    if scene.shows_solver(Solver::Dave) {
        text += " Dave takes the fewest moves.";
    }
    if scene.shows_solver(Solver::Earl) {
        text += " Earl moves only to the next peg, and so visits every position.";
    }
    if scene.stage.race().is_some() {
        if scene.shows_equivalent() {
            text += " ▲ is where Dave's position lies on Earl's route.";
        }
        text += " A move such as (1 3) numbers the pegs from the left.";
    }
    text
}
