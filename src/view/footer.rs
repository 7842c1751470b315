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
    app::{
        App, Overlay,
        input::Target,
        keymap::{Binding, Offer},
        prompt::Prompt,
    },
    lesson::Goal,
    stage::action::{Action, LessonAction, PlayAction, SolveAction},
};

/// Help and quit, which stay however narrow the window is.
const ALWAYS_OFFERED: usize = 2;
/// More keys would hide the ones that matter, however wide the window is.
const MOST_OFFERED: usize = 8;
/// Offered only when the page waits for nothing else.
pub const PROCEED: Action = Action::Lesson(LessonAction::Proceed);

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

/// The few bindings that matter most now, in order of importance.
pub fn offered(context: &Context<'_>) -> Vec<(&'static Binding, Offer)> {
    let app = context.app;
    let (mut offered, mut others) = (Vec::new(), Vec::new());
    for binding in app.bindings() {
        let Some(offer) = binding.footer else {
            continue;
        };
        let last = binding.keys.last();
        if last.is_some_and(|&(key, _)| app.types_into_draft(key)) {
            continue;
        }
        if (binding.keys.iter()).any(|&(_, action)| is_asked_for(app, action)) {
            offered.push((binding, offer));
        } else if offer.view.is_none_or(|view| view == context.view) && !binding.does(PROCEED) {
            others.push((binding, offer));
        }
    }
    offered.extend(others);
    while offered.len() > MOST_OFFERED {
        offered.remove(offered.len() - ALWAYS_OFFERED - 1);
    }
    offered
}

/// Whether the lesson's page is waiting for this action.
fn is_asked_for(app: &App, action: Action) -> bool {
    let (Some(study), false) = (app.scene.study(), app.is_following()) else {
        return false;
    };
    let goal = match study.is_open() {
        true => study.page().goal.as_ref(),
        false => None,
    };
    let is_editing = matches!(
        action,
        Action::Lesson(
            LessonAction::Proceed
                | LessonAction::RunCode
                | LessonAction::StartAgain
                | LessonAction::ChangeLine(_)
        )
    );
    match (goal, action) {
        _ if study.draft.is_some() && is_editing => true,
        (Some(Goal::Press { action: key, .. }), _) => action == Action::Play(*key),
        (Some(Goal::Reach(_)), Action::Play(play)) => {
            matches!(play, PlayAction::Step(_) | PlayAction::PlayPause)
        }
        (Some(Goal::Solve { .. }), Action::Solve(SolveAction::Pick(_))) => true,
        (Some(Goal::Columns { .. }) | None, _) => action == PROCEED,
        _ => false,
    }
}

fn draw_keys(context: &Context<'_>, area: Rect, buf: &mut Buffer) {
    let mut entries = Vec::new();
    for (binding, offer) in offered(context) {
        let keys = if picks_pegs(binding) {
            context.pegs.keys().map(String::from).join(" ")
        } else {
            context.theme.spell(offer.keys)
        };
        let words = Span::raw(format!(" {}  ", offer.words));
        entries.push((binding, Span::styled(keys, STRONG) + words));
    }
    // The gap after the last entry may lie outside the window.
    while entries.len() > ALWAYS_OFFERED
        && entries.iter().map(|(_, line)| line.width()).sum::<usize>() > usize::from(area.width) + 1
    {
        entries.remove(entries.len() - ALWAYS_OFFERED - 1);
    }
    let mut x = area.x + 1;
    for (binding, line) in entries {
        let entry = Rect::new(x, area.y, cells(line.width()), 1);
        context.link_columns(entry, |column| {
            Target::Action(clicked(binding, &line.spans[0].content, column.into()))
        });
        line.render(entry, buf);
        x = entry.right();
    }
}

/// Those keys go by the pegs' names.
const fn picks_pegs(binding: &Binding) -> bool {
    matches!(binding.keys, [(_, Action::Solve(SolveAction::Pick(_))), ..])
}

/// A click on one of the keys presses it, and one on the words presses the binding's last key.
fn clicked(binding: &Binding, keys: &str, column: usize) -> Action {
    match keys.chars().nth(column) {
        Some(_) if picks_pegs(binding) => binding.keys[column / 2].1,
        symbol => binding.action_under(symbol),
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
    let typed = Span::raw(format!("{}█", typed.as_str()));
    Span::styled(label, STRONG) + typed + Span::styled(advice, theme.quiet())
}
