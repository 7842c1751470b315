//! The top of the screen: the title, the tabs, and what the puzzle is.

use ratatui::{layout::Constraint::Length, prelude::*, widgets::Tabs};

use super::{
    ALL_VIEWS,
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
    },
    text::numeral::counted,
};

/// The title, with any number of disks.
const TITLE_WIDTH: u16 = 21;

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
        let views = context.app.views();
        let tabs_width = cells(views.iter().map(|view| view.name().len() + 2).sum());
        let (title_width, tabs_width) = if scene.shows(Part::Views) && area.width >= 64 {
            (
                ((area.width - tabs_width) / 2 - 3).max(TITLE_WIDTH),
                tabs_width,
            )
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
    let open = context.view;
    let (mut titles, mut x) = (Vec::new(), area.x);
    for &view in context.app.views() {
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
        Stage::Trial(_) => "lesson",
        Stage::Watch(_) if stage.is_solo() => "solo",
        Stage::Watch(playback) => playback.timeline().mode().name(),
    };
    vec![
        format!("{mode} · {} · {state}", pace.speed),
        format!("{mode} · {state}"),
        state.into(),
    ]
}

/// The puzzle in one sentence, and where to begin, for someone who has read nothing.
pub struct Goal<'a>(pub &'a Context<'a>);

impl Widget for Goal<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let (app, task) = (context.app, task(context));
        let is_led = app.is_following() || app.role.presenter().is_some();
        let advice = if context.view != context.scene.view && !is_led {
            format!(" All needs a window of {ALL_VIEWS}.")
        } else if context.scene.stage.race().is_some() && !is_led {
            " New here? Press L for lessons.".into()
        } else {
            String::new()
        };
        let rules = [
            ", one disk at a time, never a larger on a smaller",
            ", one disk at a time, small on large",
            ", small on large",
            "",
        ];
        let choices = rules.map(|rules| {
            Line::from(vec![
                format!(" {task}{rules}.").into(),
                Span::styled(&advice, STRONG),
            ])
        });
        let alone = [Span::styled(&advice, STRONG).into()]
            .into_iter()
            .filter(|_| !advice.is_empty());
        first_fitting(area.width, choices.into_iter().chain(alone)).render(area, buf);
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
