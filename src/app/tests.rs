//! The app as a user drives it, with time passed in.

use std::{collections::HashSet, time::Duration};

use super::{
    key::Key,
    playback::Playback,
    race::{Mode, Race},
    scene::Scene,
    speed::Speed,
    timeline::Timeline,
    *,
};
use crate::puzzle::{Disks, Solver};

pub fn app(disks: usize) -> App {
    App::new(
        Scene::new(Playback::new(
            Race::new(Disks::capped(disks), Mode::Race, Solver::Dave),
            Speed::default(),
        )),
        1883,
    )
}

impl App {
    pub fn type_keys(&mut self, keys: &str) -> Vec<Effect> {
        let key = |typed| match typed {
            '\n' => Key::Enter,
            '\t' => Key::Tab,
            '\x1b' => Key::Esc,
            '↑' => Key::Up,
            '↓' => Key::Down,
            '⇱' => Key::Home,
            '⇲' => Key::End,
            '⇞' => Key::PageUp,
            '⇟' => Key::PageDown,
            _ => Key::Char(typed),
        };
        keys.chars()
            .filter_map(|typed| self.update(Event::Key(key(typed))))
            .collect()
    }

    /// Runs until nothing moves, and says how long that took.
    pub fn settle(&mut self) -> Duration {
        let mut total = Duration::ZERO;
        while let Some(wait) = self.next_tick() {
            self.update(Event::Elapsed(wait));
            total += wait;
        }
        total
    }

    fn steps(&self) -> [u64; 2] {
        Solver::BOTH.map(|solver| self.scene.stage.race().step(solver).to_u64().unwrap())
    }
}

#[test]
fn keys_lead_to_the_steps_that_each_mode_promises() {
    for (keys, steps) in [
        ("lllh", [2, 2]),
        ("h", [0, 0]),
        ("⇲", [15, 15]),
        ("⇲ll", [15, 17]),
        ("\t⇲l", [15, 80]),
        ("⇲⇱", [0, 0]),
        ("⇟⇟⇞", [2, 2]),
        ("\t⇟", [8, 8]),
        ("⇲l⇟", [15, 16]),
        ("g50%\n", [7, 7]),
        ("\tg50%\n", [15, 40]),
        ("g6\ng+3\ng-1\n", [8, 8]),
        ("g6\nm", [6, 12]),
        ("g6\nml", [7, 13]),
        ("m\tg40\n", [7, 13]),
        ("g6\nmml", [7, 12]),
        ("g6\nmm\tl", [6, 13]),
        ("g6\nmmm", [6, 6]),
        ("g6\nmm\tm", [12, 12]),
        ("g6\n↑", [0, 0]),
        ("g6\nn9\ng265\nm", [265, 16418]),
        ("g6\x1b", [0, 0]),
        ("?l", [1, 1]),
    ] {
        let mut app = app(4);
        app.type_keys(keys);
        assert_eq!(app.steps(), steps, "{keys:?}");
    }
}

#[test]
fn a_refused_step_stays_in_the_prompt_with_the_cause() {
    for (typed, cause) in [
        ("16", "4 disks in 15 moves"),
        ("-1", "before the start"),
        ("q", "not a number"),
        ("3^999999", "limit is 1,000 disks"),
    ] {
        let mut app = app(4);
        assert_eq!(app.type_keys(&format!("g{typed}\n")), []);
        assert!(app.notice.as_ref().unwrap().contains(cause), "{typed}");
        assert!(matches!(&app.overlay, Some(Overlay::Prompt(prompt)) if prompt.text == typed));
        assert_eq!(app.update(Event::Key(Key::Ctrl('c'))), Some(Effect::Quit));
    }
}

#[test]
fn playback_keeps_its_rate_in_both_directions_and_then_sleeps() {
    let mut app = app(3);
    assert_eq!(app.next_tick(), None);
    app.type_keys(" ");
    assert_eq!(app.settle().as_secs(), 12);
    assert_eq!(app.steps(), [7, 26]);
    app.type_keys("r ");
    app.update(Event::Elapsed(Duration::from_secs(10)));
    assert_eq!(app.steps(), [6, 6]);
    app.settle();
    assert_eq!(app.steps(), [0, 0]);
}

#[test]
fn top_speed_plays_any_route_in_about_ten_seconds() {
    for (disks, mode) in [(9, ""), (64, "m"), (1000, "")] {
        let mut app = app(disks);
        app.type_keys(&format!("{mode}{} ", "+".repeat(20)));
        assert!((9..=10).contains(&app.settle().as_secs()));
        assert_eq!(
            app.scene.stage.race().position(Solver::Earl).to_string(),
            "3".repeat(disks)
        );
    }
}

#[test]
fn earl_is_seen_catching_up_within_one_move() {
    let mut app = app(4);
    app.type_keys("mg7\nl");
    assert_eq!(app.steps(), [8, 67]);
    app.update(Event::Elapsed(Duration::from_millis(200)));
    assert_eq!(
        app.scene
            .stage
            .playback()
            .pose(Solver::Earl)
            .position
            .to_string(),
        "2222"
    );
    assert!(app.settle() < Duration::from_millis(300));
    assert_eq!(
        app.scene.stage.playback().pose(Solver::Earl).position,
        app.scene.stage.playback().pose(Solver::Dave).position
    );
}

pub fn assert_no_key_is_bound_twice(app: &App) {
    let mut seen = HashSet::new();
    for (key, _) in app.bindings().flat_map(|binding| binding.keys) {
        assert!(seen.insert(key), "{key:?}");
    }
}

#[test]
fn no_key_is_bound_twice() {
    for keys in ["", "p", "L1", "L2p"] {
        let mut app = app(3);
        app.type_keys(keys);
        assert_no_key_is_bound_twice(&app);
    }
}
