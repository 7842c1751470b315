//! Whole screens, as snapshots and as properties.

use std::{collections::HashMap, time::Duration};

use insta::assert_snapshot;
use proptest::prelude::*;
use ratatui::{layout::Rect, style::Color};

use super::{theme::Colours, *};
use crate::{
    app::{
        Event,
        class::{Activity, Entry, Invitation, Orders, Presenter, Roster, Score, Standing},
        scene::ChallengeId,
        tests::{app, assert_no_key_is_bound_twice},
        timeline::Timeline,
    },
    puzzle::{Disks, Solver},
    testing::seeded,
};

const COLOUR: Theme = Theme {
    colours: Colours::Full,
    ascii: false,
};
const BARE: Theme = Theme {
    colours: Colours::None,
    ascii: true,
};

fn drawn(app: &App, theme: Theme, width: u16, height: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    draw(app, theme, &mut buffer);
    buffer
}

fn text(buffer: &Buffer) -> String {
    let row = |row: Rect| {
        row.positions()
            .map(|at| buffer[at].symbol())
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    buffer.area.rows().map(row).collect::<Vec<_>>().join("\n")
}

fn after(disks: usize, keys: &str) -> App {
    let mut app = app(disks);
    app.type_keys(keys);
    app.settle();
    app
}

fn screen(disks: usize, keys: &str) -> String {
    text(&drawn(&after(disks, keys), COLOUR, 80, 24))
}

#[test]
fn towers() {
    assert_snapshot!("nine_disks", screen(9, "g265\n"));
    assert_snapshot!("a_thousand_disks", screen(1000, "g33%\nm"));
    assert_snapshot!("refused_step", screen(4, "g99\n"));
    assert_snapshot!("help", screen(4, "?"));
    assert_snapshot!("ascii", text(&drawn(&after(4, "g6\n"), BARE, 80, 24)));
    assert_snapshot!("too_small", text(&drawn(&app(4), COLOUR, 30, 4)));
}

#[test]
fn views_practice_and_lessons() {
    assert_snapshot!("recursion", screen(4, "g6\nv"));
    assert_snapshot!("recursion_of_earl", screen(64, "\tg33%\nv"));
    assert_snapshot!("digits", screen(9, "g265\nvv"));
    assert_snapshot!("digits_folded", screen(64, "g33%\nvv"));
    assert_snapshot!("map", screen(3, "g5\nvvv"));
    assert_snapshot!(
        "map_in_ascii",
        text(&drawn(&after(9, "mg265\nvvv"), BARE, 80, 24))
    );
    assert_snapshot!("practice_hint", screen(3, "p1213ivvv"));
    assert_snapshot!("practice_solved", screen(2, "p13321323"));
    assert_snapshot!("lesson", screen(3, "L5]9\n"));
}

#[test]
fn the_digits_on_screen_add_up_to_the_equivalent() {
    let number = |word: &str| word.replace(',', "").parse::<u64>().unwrap();
    for disks in [1, 5, 9] {
        let mut app = after(disks, "vv");
        for step in 0..1 << disks {
            let screen = text(&drawn(&app, COLOUR, 80, 24));
            let pane = screen
                .lines()
                .skip(3)
                .take(disks + 1)
                .map(|line| line.trim_end_matches([' ', '│']));
            let mut worths: Vec<u64> = pane
                .map(|row| number(row.rsplit(' ').next().unwrap()))
                .collect();
            let expected = crate::earl_moves(disks as u32, step).unwrap().to_u64();
            assert_eq!(
                (worths.pop(), Some(worths.iter().sum())),
                (expected, expected),
                "{screen}"
            );
            app.type_keys("l");
        }
    }
}

#[test]
fn every_built_in_page_is_whole_at_80_by_24() {
    for (number, (_, lesson)) in (1..).zip(crate::app::lesson::BUILT_IN.iter()) {
        for (index, page) in lesson.pages.iter().enumerate() {
            let screen = screen(3, &format!("L{number}{}", "]".repeat(index)));
            let words = |text: &str| text.replace(|c: char| c == '│' || c.is_whitespace(), "");
            assert!(
                words(&screen).contains(&words(&format!("{}▶{}", page.text, page.task))),
                "{screen}"
            );
            assert!(
                !screen.contains(" larger█") && !screen.contains("│ … "),
                "folded:\n{screen}"
            );
        }
    }
}

#[test]
fn a_disk_crosses_above_the_pegs() {
    let mut app = app(3);
    app.type_keys("l");
    app.update(Event::Elapsed(Duration::from_millis(170)));
    assert_snapshot!(text(&drawn(&app, COLOUR, 80, 24)));
}

#[test]
fn the_steps_and_the_equivalent_are_whole_up_to_64_disks() {
    for (disks, keys) in
        (1..=64).flat_map(|disks| ["g50%\nml", "m⇲", "\tg70%\n"].map(|keys| (disks, keys)))
    {
        let app = after(disks, keys);
        let (race, screen) = (
            app.scene.stage.race(),
            text(&drawn(&app, COLOUR, 80, 24)).replace(',', ""),
        );
        for solver in Solver::BOTH {
            let made = solver
                .nth_move(Disks::capped(disks), race.step(solver))
                .unwrap();
            let line = screen
                .lines()
                .find(|line| line.contains(&format!("{solver}  move {} of", race.step(solver))));
            assert!(
                line.expect(&screen)
                    .contains(&format!("disk {} {} → {}", made.disk, made.from, made.to))
            );
        }
        assert!(
            screen.contains(&format!("Earl-equivalent: {} move", race.equivalent())),
            "{screen}"
        );
    }
}

#[test]
fn all_twenty_disks_show_and_none_is_narrower_than_a_smaller_one() {
    let buffer = drawn(&app(20), COLOUR, 80, 24);
    let mut halves: Vec<HashMap<Color, usize>> = Vec::new();
    for row in Rect::new(1, 2, 13, 13).rows() {
        for half in [0, 1] {
            let painted = row
                .positions()
                .map(|at| &buffer[at])
                .filter(|cell| cell.symbol() == "▄");
            let colours = painted
                .map(|cell| [cell.bg, cell.fg][half])
                .filter(|&colour| colour != Color::Reset);
            halves.push(HashMap::new());
            colours.for_each(|colour| *halves.last_mut().unwrap().entry(colour).or_default() += 1);
        }
    }
    let disks: Vec<(Color, usize)> = halves.into_iter().flatten().collect();
    assert_eq!(disks.len(), 20);
    assert!(
        disks
            .windows(2)
            .all(|pair| pair[0].0 != pair[1].0 && pair[0].1 <= pair[1].1)
    );
}

/// A teacher with a dozen students, some of them at work on the first challenge.
fn presenter(disks: usize) -> App {
    let command = "ssh -p 2222 NAME@127.0.0.1".to_owned();
    let lines = vec![format!("Students run: {command}"); 4];
    let invitation = Invitation {
        command,
        code: Some("abcd2345".into()),
        lines,
    };
    let entry = |seat: u64| {
        let score = Score {
            challenge: Some(ChallengeId(1)),
            moves: seat,
            left: (seat % 5).into(),
            hints: seat / 4,
        };
        let standing = Standing {
            activity: Activity::Challenge,
            score: (seat > 2).then_some(score),
        };
        Entry {
            name: format!("student {seat}"),
            standing,
        }
    };
    let roster = Roster {
        entries: (1..=12).map(entry).collect(),
        troubles: Vec::new(),
    };
    let mut app = app(disks);
    app.role = Role::Presenter(Presenter {
        invitation,
        orders: Orders::default(),
        roster,
        is_warned: false,
    });
    app
}

#[test]
fn the_roster() {
    let mut app = presenter(3);
    app.type_keys("c");
    assert_no_key_is_bound_twice(&app);
    assert_snapshot!(text(&drawn(&app, COLOUR, 80, 24)));
}

fn any_theme() -> impl Strategy<Value = Theme> {
    (
        prop::sample::select(vec![Colours::None, Colours::Basic, Colours::Full]),
        any::<bool>(),
    )
        .prop_map(|(colours, ascii)| Theme { colours, ascii })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_keys_at_any_size_draw_within_the_theme(
        disks in prop_oneof![1..30usize, Just(64), Just(1000)],
        theme in any_theme(),
        presents: bool,
        script in prop::collection::vec(
            ("[hl rgnm+?\t\n\x1b↑↓⇱⇲⇞⇟vvppLuixcfFR\\]\\[1-3-]{1,3}|g[0-9]{1,2}%\n|\\PC", 0..400u64, 0..150u16, 0..50u16),
            1..25,
        ),
    ) {
        let mut app = if presents { presenter(disks) } else { app(disks) };
        for (keys, millis, width, height) in script {
            app.type_keys(&keys);
            app.update(Event::Elapsed(Duration::from_millis(millis)));
            for cell in drawn(&app, theme, width, height).content {
                prop_assert!(!cell.symbol().contains(char::is_control));
                prop_assert!(!theme.ascii || cell.symbol().is_ascii());
                prop_assert!(theme.colours != Colours::None || (cell.fg, cell.bg) == (Color::Reset, Color::Reset));
            }
        }
    }
}
