//! The top of the screen: the title, the tabs, and what the puzzle is.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{
    canvas::Canvas,
    context::Context,
    pane::{cells, first_fitting},
    theme::{PLAIN, STRONG},
};
use crate::{
    app::{App, input::Target},
    stage::{
        Stage,
        action::{Action, LookAction},
        part::Part,
        view::View,
    },
    text::numeral::counted,
};

/// The four tabs together.
const TABS_WIDTH: u16 = 32;

pub fn draw(app: &App, area: Rect, canvas: &mut Canvas) {
    let scene = &app.scene;
    let disks = counted(u64::from(scene.stage.disks().get()), "disk");
    let title = Line::from(vec![
        Span::styled(" Hanoi", STRONG),
        format!(" · {disks}").into(),
    ]);
    canvas.line(area, &title);
    let mut used = cells(title.width());
    if scene.shows(Part::Views) && area.width >= 64 {
        used = (area.width / 2).saturating_sub(TABS_WIDTH / 2 + 3).max(21);
        for view in View::ALL {
            used = draw_tab(view, view == scene.view, (used, area.y), canvas);
        }
    }
    let room = area.width.saturating_sub(used + 2);
    let state = first_fitting(room, states(app).into_iter().chain([String::new()]));
    canvas.line(
        Rect {
            width: area.width - 1,
            ..area
        },
        &state.right_aligned(),
    );
}

/// Gives the column after the tab.
fn draw_tab(view: View, is_open: bool, (x, y): (u16, u16), canvas: &mut Canvas) -> u16 {
    let (initial, rest) = view.name().split_at(1);
    let initial = initial.to_uppercase();
    let end = if is_open {
        canvas.put(x, y, &format!("[{initial}{rest}]"), STRONG)
    } else {
        canvas.put(x, y, &format!(" {initial}{rest} "), PLAIN)
    };
    canvas.link(Rect::new(x, y, end - x, 1), || {
        Target::Action(Action::Look(LookAction::Show(view)))
    });
    end
}

/// What is going on, longest wording first.
fn states(app: &App) -> Vec<String> {
    let stage = &app.scene.stage;
    let pace = stage.pace();
    let state = match (pace.is_playing(), pace.backward) {
        (true, false) => "playing",
        (true, true) => "rewinding",
        (false, false) => "paused",
        (false, true) => "paused ←",
    };
    let mode = match stage {
        _ if app.is_following() => return vec!["following the teacher".into(), "following".into()],
        _ if app.scene.challenge().is_some() => {
            return vec!["the teacher's challenge".into(), "challenge".into()];
        }
        _ if app.scene.study().is_some() && !pace.is_playing() => return vec!["lesson".into()],
        Stage::Solve { .. } => return vec!["practice".into()],
        Stage::Review(_) => "replay",
        Stage::Watch(_) if stage.is_solo() => "solo",
        Stage::Watch(playback) => playback.timeline().mode().name(),
    };
    vec![
        format!("{mode} · {} · {state}", pace.speed),
        format!("{mode} · {state}"),
        state.into(),
    ]
}

/// The puzzle in one sentence, for someone who has read nothing.
pub fn draw_goal(context: &Context<'_>, area: Rect, canvas: &mut Canvas) {
    let task = task(context);
    let choices = [
        format!(" {task}, one disk at a time, never a larger on a smaller."),
        format!(" {task}, one disk at a time, small on large."),
        format!(" {task}."),
    ];
    canvas.line(area, &first_fitting(area.width, choices));
}

/// `Move the tower from A to C`, or what a replay or a dealt start asks instead.
pub fn task(context: &Context<'_>) -> String {
    match context.scene.stage.ends() {
        (Some(start), Some(goal)) => format!("Move the tower {}", context.pegs.trip(start, goal)),
        (None, Some(goal)) => format!("Bring every disk to {}", context.pegs.word(goal)),
        (_, None) => "Bring the disks to the goal position".into(),
    }
}
