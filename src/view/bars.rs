//! The header and the footer.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
    widgets::{Clear, Widget},
};

use super::{
    pane::{self, cells},
    theme::{STRONG, Theme},
};
use crate::{
    app::{
        App, Overlay,
        lesson::{Goal, Study},
        prompt::{Prompt, Purpose},
        scene::Scene,
        view::View,
    },
    text::{numeral::counted, safe::printable},
};

pub fn header(app: &App, area: Rect, buffer: &mut Buffer) {
    let scene = &app.scene;
    let disks = counted(u64::from(scene.stage.race().disks().get()), "disk");
    let title = Line::from(vec![
        Span::styled(" Hanoi", STRONG),
        format!(" · {disks}").into(),
    ]);
    let state = match (
        scene.stage.playback().is_playing(),
        scene.stage.playback().backward,
    ) {
        (true, false) => "playing",
        (true, true) => "rewinding",
        (false, false) => "paused",
        (false, true) => "paused ←",
    };
    let mode = scene.stage.race().mode().name();
    let states = match scene.stage.attempt() {
        _ if app.is_following() => vec!["following the teacher ".to_owned()],
        Some(_) if scene.challenge().is_some() => {
            vec!["the teacher's challenge ".to_owned()]
        }
        Some(_) => vec!["practice ".to_owned()],
        None => vec![
            format!("{mode} · {} · {state} ", scene.stage.playback().speed),
            format!("{mode} · {state} "),
        ],
    };
    let state = pane::first_fitting(
        area.width.saturating_sub(cells(title.width() + 1)),
        states.into_iter().map(Line::from),
    );
    let (tabs, tabs_x) = (
        tabs(scene.view),
        (area.width / 2).saturating_sub(20).max(22),
    );
    if tabs_x + cells(tabs.width() + state.width()) < area.width {
        tabs.render(
            Rect {
                x: tabs_x,
                width: area.width - tabs_x,
                ..area
            },
            buffer,
        );
    }
    title.render(area, buffer);
    state.right_aligned().render(area, buffer);
}

fn tabs(current: View) -> Line<'static> {
    let tab = |view: View| {
        let (initial, rest) = view.name().split_at(1);
        let name = initial.to_uppercase() + rest;
        if view == current {
            Span::styled(format!("[{name}]"), STRONG)
        } else {
            format!(" {name} ").into()
        }
    };
    View::ALL.into_iter().map(tab).collect()
}

/// The keys or the open prompt. A notice lies above them, over the foot of the last pane.
pub fn footer(app: &App, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let (line, notice_style) = match &app.overlay {
        Some(Overlay::Prompt(prompt)) => {
            (typing(prompt, &app.scene, area.width, theme), theme.alert())
        }
        _ => (keys(app, area.width, theme), STRONG),
    };
    line.render(area, buffer);
    if let Some(notice) = &app.notice {
        let lines = pane::wrapped(notice, notice_style, area.width - 2);
        let height = cells(lines.len()).min(area.y);
        let above = Rect {
            y: area.y - height,
            height,
            ..area
        };
        Clear.render(above, buffer);
        pane::fill(
            lines,
            Rect {
                x: 1,
                width: area.width - 1,
                ..above
            },
            buffer,
        );
    }
}

fn keys(app: &App, width: u16, theme: Theme) -> Line<'static> {
    let entry = |(keys, word)| {
        [
            Span::styled(format!(" {}", theme.spell(keys)), STRONG),
            format!(" {word} ").into(),
        ]
    };
    let mut entries: Vec<[Span<'_>; 2]> = app
        .bindings()
        .filter_map(|binding| binding.footer)
        .map(entry)
        .collect();
    while entries.len() > 2
        && entries.iter().flatten().map(Span::width).sum::<usize>() > usize::from(width) + 1
    {
        entries.remove(entries.len() - 3);
    }
    entries.into_iter().flatten().collect()
}

fn typing(prompt: &Prompt, scene: &Scene, width: u16, theme: Theme) -> Line<'static> {
    let (label, examples) = match prompt.purpose {
        Purpose::Step => (
            format!(" Go to {}'s step: ", scene.stage.race().focus),
            "like 7, 2^3, 50%, +10 or end",
        ),
        Purpose::Disks => (" Number of disks: ".to_owned(), "1 to 1,000"),
        Purpose::Answer => match scene.study().and_then(Study::goal) {
            Some(Goal::Answer(answer)) => (" Your answer: ".to_owned(), answer.form()),
            _ => (String::new(), ""),
        },
    };
    // The end of a long text stays in sight, since that is where the typing is.
    let room = usize::from(width).saturating_sub(label.len() + 2);
    let hidden = prompt.text.chars().count().saturating_sub(room);
    let typed = printable(&prompt.text.chars().skip(hidden).collect::<String>());
    let examples = if prompt.text.is_empty() {
        format!("{examples} · ")
    } else {
        String::new()
    };
    let advice = Span::styled(
        format!("  {examples}Enter, or Esc to cancel"),
        theme.quiet(),
    );
    Line::from(vec![
        Span::styled(label, STRONG),
        typed.into(),
        "█".into(),
        advice,
    ])
}
