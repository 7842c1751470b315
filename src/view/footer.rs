//! The bottom row: the keys that work, or the line being typed, and any notice.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{
    canvas::Canvas,
    labels::PegLabels,
    pane::{self, cells},
    question,
    theme::{PLAIN, STRONG},
};
use crate::{
    app::{
        App, Overlay,
        input::Target,
        key::Key,
        keymap::Binding,
        prompt::{Prompt, Purpose},
    },
    puzzle::Peg,
    stage::action::{Action, SolveAction},
};

/// Help and quit, which stay however narrow the window is.
const ALWAYS_OFFERED: usize = 2;

pub fn draw(app: &App, area: Rect, canvas: &mut Canvas) {
    let above = Rect {
        y: area.y.saturating_sub(1),
        ..area
    };
    let prompt = match &app.overlay {
        Some(Overlay::Prompt(prompt)) => Some(prompt.clone()),
        _ => app.open_question(),
    };
    match (prompt, &app.notice) {
        (Some(prompt), notice) => {
            draw_prompt(&prompt, area, canvas);
            notice
                .iter()
                .for_each(|notice| draw_notice(notice, true, above, canvas));
        }
        (None, Some(notice)) => draw_notice(notice, false, area, canvas),
        (None, None) => match question::status(app, canvas.theme) {
            Some(status) => draw_status(&status, area, canvas),
            None => draw_keys(app, area, canvas),
        },
    }
}

/// It ends on `last_row`, and covers as many rows above as it needs.
fn draw_notice(notice: &str, is_refusal: bool, last_row: Rect, canvas: &mut Canvas) {
    let style = if is_refusal {
        canvas.theme.alert()
    } else {
        STRONG
    };
    let lines = pane::wrapped(notice, style, last_row.width.saturating_sub(2));
    let height = cells(lines.len()).min(last_row.bottom());
    let area = Rect {
        y: last_row.bottom() - height,
        height,
        ..last_row
    };
    canvas.fill(area, ' ', PLAIN);
    canvas.lines(
        Rect {
            x: area.x + 1,
            width: area.width - 1,
            ..area
        },
        lines,
    );
}

fn draw_keys(app: &App, area: Rect, canvas: &mut Canvas) {
    let mut entries: Vec<_> = app
        .bindings()
        .filter_map(|binding| {
            let offer = binding
                .footer
                .filter(|offer| offer.view.is_none_or(|view| view == app.scene.view))?;
            let keys = if picks_pegs(binding) {
                PegLabels::new(app.scene.names())
                    .keys()
                    .map(String::from)
                    .join(" ")
            } else {
                canvas.theme.spell(offer.keys)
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
        let after_keys = canvas.put(x, area.y, &keys, STRONG);
        canvas.put(after_keys + 1, area.y, words, PLAIN);
        link_entry(binding, &keys, Rect::new(x, area.y, width - 2, 1), canvas);
        x += width;
    }
}

/// Those keys go by the pegs' names.
const fn picks_pegs(binding: &Binding) -> bool {
    matches!(binding.keys, [(_, Action::Solve(SolveAction::Pick(_))), ..])
}

/// A click on one of the keys presses it, and one on the words presses the binding's last key.
fn link_entry(binding: &Binding, keys: &str, area: Rect, canvas: &mut Canvas) {
    if picks_pegs(binding) {
        for (x, peg) in (area.x..).step_by(2).zip(Peg::ALL) {
            let pick = Action::Solve(SolveAction::Pick(peg));
            canvas.link(Rect::new(x, area.y, 1, 1), || Target::Action(pick));
        }
        return;
    } else if let Some(&(_, action)) = binding.keys.last() {
        canvas.link(area, || Target::Action(action));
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
            canvas.link(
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

/// A status may quote a choice that is wider than the window.
fn draw_status(status: &Line, area: Rect, canvas: &mut Canvas) {
    canvas.line(area, status);
    if status.width() > usize::from(area.width)
        && let Some(last) = area.columns().next_back()
    {
        canvas.line(last, &"…".into());
    }
}

fn draw_prompt(prompt: &Prompt, area: Rect, canvas: &mut Canvas) {
    let label = format!(" {}: ", prompt.label);
    // The end of a long text stays in sight, since that is where the typing is.
    let room = usize::from(area.width).saturating_sub(label.width() + 2);
    let mut typed = prompt.text.chars();
    while typed.as_str().width() > room {
        typed.nth(typed.as_str().width().saturating_sub(room) / 4);
    }
    let keys = match (prompt.is_answer(), prompt.text.is_empty()) {
        _ if prompt.purpose == Purpose::LateAnswer => "Esc clears",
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
        Span::styled(advice, canvas.theme.quiet()),
    ];
    canvas.line(area, &Line::from(spans));
}
