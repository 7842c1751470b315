//! The bottom row: the keys that work, or the line being typed, and any notice.

use ratatui::{
    prelude::*,
    widgets::{Clear, Paragraph},
};
use unicode_width::UnicodeWidthStr;

use super::{
    context::Context,
    pane::{self, Label, cells},
    question,
    theme::{PLAIN, STRONG, Theme},
};
use crate::{
    app::{Overlay, input::Target, key::Key, keymap::Binding, prompt::Prompt},
    puzzle::Peg,
    stage::action::{Action, SolveAction},
};

/// Help and quit, which stay however narrow the window is.
const ALWAYS_OFFERED: usize = 2;

pub struct Footer<'a>(pub &'a Context<'a>);

impl Widget for Footer<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let (app, theme) = (context.app, context.theme);
        let prompt = match &app.overlay {
            Some(Overlay::Prompt(prompt)) => Some(prompt.clone()),
            _ => app.open_question(),
        };
        if let Some(prompt) = prompt {
            typing(&prompt, theme, area.width).render(area, buf);
            if let Some(refusal) = &app.notice {
                draw_notice(refusal, theme.alert(), area.y, buf);
            }
        } else if let Some(notice) = &app.notice {
            draw_notice(notice, STRONG, area.bottom(), buf);
        } else if let Some(status) = question::status(app, theme) {
            (&status).render(area, buf);
            // It may quote a choice that is wider than the window.
            if status.width() > area.width.into() {
                buf.put(area.right() - 1, area.y, "…", PLAIN);
            }
        } else {
            draw_keys(context, area, buf);
        }
    }
}

/// It covers as many rows above `bottom` as it needs.
fn draw_notice(notice: &str, style: Style, bottom: u16, buf: &mut Buffer) {
    let lines = pane::wrapped(notice, style, buf.area.width - 2);
    let height = cells(lines.len()).min(bottom);
    let area = Rect::new(0, bottom - height, buf.area.width, height);
    Clear.render(area, buf);
    Paragraph::new(lines).render(area.inner(Margin::new(1, 0)), buf);
}

fn draw_keys(context: &Context<'_>, area: Rect, buf: &mut Buffer) {
    let app = context.app;
    let mut entries: Vec<_> = app
        .bindings()
        .filter_map(|binding| {
            let offer = binding
                .footer
                .filter(|offer| offer.view.is_none_or(|view| view == app.scene.view))?;
            let keys = if picks_pegs(binding) {
                context.pegs.keys().map(String::from).join(" ")
            } else {
                context.theme.spell(offer.keys)
            };
            let width = cells(keys.width() + offer.words.len() + 3);
            Some((keys, offer.words, binding, width))
        })
        .collect();
    let mut total: u16 = entries.iter().map(|entry| entry.3).sum();
    while total > area.width + 1 && entries.len() > ALWAYS_OFFERED {
        total -= entries.remove(entries.len() - ALWAYS_OFFERED - 1).3;
    }
    let mut x = area.x + 1;
    for (keys, words, binding, width) in entries {
        buf.put(x, area.y, &keys, STRONG);
        buf.put(x + cells(keys.width()) + 1, area.y, words, PLAIN);
        link_entry(context, binding, &keys, Rect::new(x, area.y, width - 2, 1));
        x += width;
    }
}

/// Those keys go by the pegs' names.
const fn picks_pegs(binding: &Binding) -> bool {
    matches!(binding.keys, [(_, Action::Solve(SolveAction::Pick(_))), ..])
}

/// A click on one of the keys presses it, and one on the words presses the binding's last key.
fn link_entry(context: &Context<'_>, binding: &Binding, keys: &str, area: Rect) {
    if picks_pegs(binding) {
        for (x, peg) in (area.x..).step_by(2).zip(Peg::ALL) {
            let pick = Action::Solve(SolveAction::Pick(peg));
            context.link(Rect::new(x, area.y, 1, 1), || Target::Action(pick));
        }
        return;
    } else if let Some(&(_, action)) = binding.keys.last() {
        context.link(area, || Target::Action(action));
    }
    for (x, symbol) in (area.x..).zip(keys.chars()) {
        let key = match symbol {
            '←' => Key::Left,
            '↓' => Key::Down,
            // A space only parts two keys, and `Up/Dn` is a name.
            _ if symbol == ' ' || keys.contains('/') => continue,
            _ => Key::Char(symbol),
        };
        if let Some(action) = binding.action_of(key) {
            context.link(
                Rect {
                    x,
                    width: 1,
                    ..area
                },
                || Target::Action(action),
            );
        }
    }
}

fn typing(prompt: &Prompt, theme: Theme, width: u16) -> Line<'_> {
    let label = format!(" {}: ", prompt.label);
    // The end of a long text stays in sight, since that is where the typing is.
    let room = usize::from(width).saturating_sub(label.width() + 2);
    let mut typed = prompt.text.chars();
    while typed.as_str().width() > room {
        typed.nth(typed.as_str().width().saturating_sub(room) / 4);
    }
    let keys = match (prompt.is_answer(), prompt.text.is_empty()) {
        (false, _) => "Enter, or Esc to cancel",
        (true, true) => "then Enter",
        (true, false) => "then Enter · Esc clears",
    };
    let advice = match prompt.text.is_empty() {
        true => format!("  {} · {keys}", prompt.form),
        false => format!("  {keys}"),
    };
    let spans = vec![
        Span::styled(label, STRONG),
        typed.as_str().into(),
        "█".into(),
        Span::styled(advice, theme.quiet()),
    ];
    Line::from(spans)
}
