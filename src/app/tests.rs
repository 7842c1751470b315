//! The app as a user drives it, with time passed in.

use std::{collections::HashSet, time::Duration};

use super::{
    input::{Gesture, Input, Key, Target},
    scene::Scene,
    *,
};
use crate::{
    puzzle::{Disks, Peg, Solver},
    stage::{
        Stage,
        action::TerminalAction,
        action::Way,
        race::{Mode, Race},
        speed::Speed,
        timeline::Timeline,
    },
    text::pegs::PegNames,
};

pub fn app(disks: usize) -> App {
    let race = Race::new(Disks::capped(disks), Mode::Race, Solver::Dave);
    let stage = Stage::watching(race, Speed::default());
    App::new(Scene::new(stage, PegNames::letters()), 1883)
}

impl App {
    pub fn type_keys(&mut self, keys: &str) -> Vec<Effect> {
        let key = |typed| match typed {
            '\n' => Key::Enter,
            '\t' => Key::Tab,
            '\x1b' => Key::Esc,
            '\x7f' => Key::Backspace,
            '←' => Key::Left,
            '→' => Key::Right,
            '↑' => Key::Up,
            '↓' => Key::Down,
            '⇱' => Key::Home,
            '⇲' => Key::End,
            '⌦' => Key::Delete,
            '\x0f' => Key::Ctrl('o'),
            '\x12' => Key::Ctrl('r'),
            '⇞' => Key::PageUp,
            '⇟' => Key::PageDown,
            _ => Key::Char(typed),
        };
        keys.chars()
            .flat_map(|typed| self.update(Event::Input(Input::Key(key(typed)))))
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
        Solver::BOTH.map(|solver| {
            self.scene
                .stage
                .race()
                .unwrap()
                .step(solver)
                .to_u64()
                .unwrap()
        })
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
        assert_eq!(
            app.update(Event::Input(Input::Key(Key::Ctrl('c')))),
            [Effect::Terminal(TerminalAction::Quit)]
        );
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
            app.scene
                .stage
                .race()
                .unwrap()
                .position(Solver::Earl)
                .to_string(),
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
    let seen = |app: &App, solver| match &app.scene.stage {
        Stage::Watch(playback) => playback.pose_in_flight(solver).map_or_else(
            || playback.timeline().position(solver),
            |pose| pose.position,
        ),
        other => panic!("{other:?}"),
    };
    assert_eq!(seen(&app, Solver::Earl).to_string(), "2222");
    assert!(app.settle() < Duration::from_millis(300));
    assert_eq!(seen(&app, Solver::Earl), seen(&app, Solver::Dave));
}

#[test]
fn three_whole_lines_solve_four_disks() {
    let mut app = app(4);
    let steps = ["o"; 3].map(|key| {
        app.type_keys(key);
        app.steps()[0]
    });
    assert_eq!(steps, [7, 8, 15]);
}

#[test]
fn the_stack_grows_before_a_disk_moves() {
    let mut app = app(3);
    app.type_keys("sss");
    assert_eq!(app.scene.stage.calls().unwrap().calls().len(), 4);
    assert_eq!(app.steps(), [0, 0]);
    app.type_keys("ss");
    assert_eq!(app.steps(), [1, 1]);
}

#[test]
fn a_whole_call_runs_at_any_step_of_a_thousand_disks() {
    for keys in ["o", "\to", "m\to"] {
        let mut app = app(1000);
        app.type_keys(keys);
        let position = app.scene.stage.shown_position();
        assert_eq!(
            position.stacks().map(|stack| stack.len()).iter().max(),
            Some(&999)
        );
        assert_eq!(position.pegs()[0], Peg::Source);
    }
}

#[test]
fn u_takes_back_whatever_restarts_or_leaves_an_attempt() {
    for slip in ["\t", "↑", "↓", "↑↑↑↑↑↑", "x", "\x1b", "p", "n5\n", "\x1b↑↑"] {
        let mut app = app(3);
        app.type_keys("pacab");
        let before = app.scene.clone();
        app.type_keys(slip);
        assert_ne!(app.scene, before, "{slip:?}");
        assert!(app.screen().contains("u brings back") || slip == "\x1b↑↑");
        app.type_keys("u");
        assert_eq!(app.scene, before, "{slip:?}");
    }
}

#[test]
fn many_empty_starts_do_not_replace_the_attempt_that_was_left() {
    let mut app = app(3);
    app.type_keys("pacab");
    let before = app.scene.clone();
    app.type_keys(&"xi".repeat(40));
    app.type_keys("u");
    assert_eq!(app.scene, before);
}

#[test]
fn a_capital_that_does_nothing_points_to_caps_lock() {
    let mut app = app(3);
    app.type_keys("P");
    assert!(app.screen().contains("Is Caps Lock on?"));
}

#[test]
fn practice_opens_in_towers() {
    let mut app = app(3);
    app.type_keys("vp");
    assert_eq!(app.scene.view, crate::stage::view::View::Towers);
}

#[test]
fn a_view_of_dave_alone_says_when_only_earl_moves() {
    let mut app = app(3);
    app.type_keys("v⇲");
    assert_eq!(app.notice, None);
    app.type_keys("l");
    assert!(app.notice.unwrap().contains("Earl goes on"));
}

#[test]
fn the_wheel_steps_and_leaves_an_attempt_alone() {
    let wheel =
        |app: &mut App| app.update(Event::Input(Input::Mouse(Gesture::Wheel(Way::On), None)));
    let mut app = app(3);
    wheel(&mut app);
    assert_eq!(app.steps(), [1, 1]);
    app.type_keys("pac");
    let before = app.scene.clone();
    wheel(&mut app);
    assert_eq!(app.scene, before);
}

#[test]
fn a_disk_moves_by_two_clicks_or_a_drag() {
    use Gesture::{Press, Release};
    let (a, c) = (Peg::Source, Peg::Target);
    for gestures in [
        &[(Press, a), (Release, a), (Press, c), (Release, c)][..],
        &[(Press, a), (Release, c)],
    ] {
        let mut app = app(3);
        app.type_keys("p");
        for &(gesture, peg) in gestures {
            app.update(Event::Input(Input::Mouse(gesture, Some(Target::Peg(peg)))));
        }
        let attempt = app.scene.stage.attempt().unwrap();
        assert_eq!(
            (attempt.position.to_string(), attempt.held),
            ("113".into(), None)
        );
    }
}

#[test]
fn a_paste_goes_into_an_open_prompt_or_nowhere() {
    let paste = |app: &mut App, text: &str| app.update(Event::Input(Input::Paste(text.into())));
    let mut app = app(4);
    let before = app.scene.clone();
    assert_eq!(paste(&mut app, "lq\n"), []);
    app.type_keys("g");
    paste(&mut app, "12\n");
    assert_eq!(app.scene, before);
    app.type_keys("\n");
    assert_eq!(app.steps(), [12, 12]);
}

#[test]
fn no_key_is_bound_twice() {
    for keys in ["", "e", "p", "pac", "L1", "L2"] {
        let mut app = app(3);
        app.type_keys(keys);
        let mut seen = HashSet::new();
        for (key, _) in app.bindings().flat_map(|binding| binding.keys) {
            assert!(seen.insert(key), "{key:?} after {keys:?}");
        }
    }
}
