//! The top of the screen: the title, the tabs, and what the puzzle is.

use ratatui::{layout::Constraint::Length, prelude::*, widgets::Tabs};

use super::{
    context::Context,
    pane::{cells, first_fitting},
    theme::STRONG,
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

pub struct Header<'a>(pub &'a Context<'a>);

impl Widget for Header<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let scene = &context.app.scene;
        let disks = format!(
            " · {}",
            counted(u64::from(scene.stage.disks().get()), "disk")
        );
        let title = Line::from(vec![Span::styled(" Hanoi", STRONG), disks.into()]);
        let (title_width, tabs_width) = if scene.shows(Part::Views) && area.width >= 64 {
            ((area.width / 2 - TABS_WIDTH / 2 - 3).max(21), TABS_WIDTH)
        } else {
            (cells(title.width()), 0)
        };
        let columns = [Length(title_width), Length(tabs_width), Constraint::Fill(1)];
        let [left, middle, right] = Layout::horizontal(columns).areas(area);
        title.render(left, buf);
        draw_tabs(context, middle, buf);
        let right = right.inner(Margin::new(1, 0));
        let states = states(context.app).into_iter().chain([String::new()]);
        first_fitting(right.width, states)
            .right_aligned()
            .render(right, buf);
    }
}

/// The open tab is in brackets, so that weight does not mark it alone.
fn draw_tabs(context: &Context<'_>, area: Rect, buf: &mut Buffer) {
    let open = context.app.scene.view;
    let (mut titles, mut x) = (Vec::new(), area.x);
    for view in View::ALL {
        let (initial, rest) = view.name().split_at(1);
        let name = initial.to_uppercase() + rest;
        let tab = Rect::new(x, area.y, cells(name.len() + 2), 1).intersection(area);
        context.link(tab, || Target::Action(Action::Look(LookAction::Show(view))));
        x = tab.right();
        titles.push(if view == open {
            format!("[{name}]")
        } else {
            format!(" {name} ")
        });
    }
    let tabs = Tabs::new(titles).padding("", "").divider("");
    tabs.select(open as usize)
        .highlight_style(STRONG)
        .render(area, buf);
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
pub struct Goal<'a>(pub &'a Context<'a>);

impl Widget for Goal<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let task = task(context);
        let choices = [
            format!(" {task}, one disk at a time, never a larger on a smaller."),
            format!(" {task}, one disk at a time, small on large."),
            format!(" {task}."),
        ];
        first_fitting(area.width, choices).render(area, buf);
    }
}

/// `Move the tower from A to C`, or what a replay or a dealt start asks instead.
pub fn task(context: &Context<'_>) -> String {
    match context.scene.stage.ends() {
        (Some(start), Some(goal)) => format!("Move the tower {}", context.pegs.trip(start, goal)),
        (None, Some(goal)) => format!("Bring every disk to {}", context.pegs.word(goal)),
        (_, None) => "Bring the disks to the goal position".into(),
    }
}
