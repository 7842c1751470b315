//! The top of the screen: the title, the tabs, and what the puzzle is.

use ratatui::{layout::Constraint::Length, prelude::*, widgets::Tabs};

use super::{
    ALL_VIEWS,
    context::Context,
    pane::{cells, first_fitting},
    theme::STRONG,
};
use crate::{
    app::{App, class::Role, input::Target},
    stage::{
        Stage,
        action::{Action, LookAction, Way},
        part::Part,
    },
    text::numeral::counted,
};

/// The title, with any number of disks.
const TITLE_WIDTH: u16 = 21;
/// What follows the [`task`].
pub const RULES: &str = ", one disk at a time, never a larger on a smaller.";

pub struct Header<'a>(pub &'a Context<'a>);

impl Widget for Header<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let scene = &context.app.scene;
        let disks = counted(u64::from(scene.stage.disks().get()), "disk");
        let mut title = Line::from(Span::styled(" Hanoi", STRONG));
        let traced = scene.stage.traced();
        if let (Some(traced), None) = (traced, scene.study()) {
            title.push_span(format!(" · {}", traced.title));
        }
        if scene.shows(Part::Board) && traced.is_none_or(|traced| traced.moves().is_some()) {
            title.push_span(format!(" · {disks}"));
        }
        let views = context.app.views();
        let (mut title_width, mut tabs_width) = (cells(title.width()), 0);
        if scene.shows(Part::Views) && area.width >= 64 {
            tabs_width = cells(views.iter().map(|view| view.name().len() + 2).sum());
            title_width = ((area.width - tabs_width) / 2 - 3).max(TITLE_WIDTH);
        }
        let columns = [Length(title_width), Length(tabs_width), Constraint::Fill(1)];
        let [left, middle, right] = Layout::horizontal(columns).areas(area);
        title.render(left, buf);
        draw_tabs(context, middle, buf);
        let right = right.inner(Margin::new(1, 0));
        let state = first_fitting(right.width, states(context.app));
        state.right_aligned().render(right, buf);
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
        let (before, after) = if view == open { ('[', ']') } else { (' ', ' ') };
        titles.push(format!("{before}{name}{after}"));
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
    let state = match (pace.is_playing(), pace.way == Way::Back) {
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
        Stage::Trace(_) if matches!(app.role, Role::Alone) && state == "paused" => {
            return vec!["runs again when you save it".into(), String::new()];
        }
        Stage::Trace(_) if app.scene.study().is_some() => "lesson",
        Stage::Trace(_) => "trace",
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
        let (rules, advice) = (
            [RULES, ", small on large.", "."],
            Span::styled(advice, STRONG),
        );
        let lines = rules.map(|rules| Span::raw(format!(" {task}{rules}")) + advice.clone());
        let choices = lines.into_iter().chain([advice.into()]);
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
