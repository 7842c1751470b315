//! The built-in lessons, and mistakes in a teacher's own.

use super::{built_in::SOURCES, page::Answer, *};
use crate::{
    app::{Overlay, tests::app},
    puzzle::{Disks, Peg, Position, Route, Solver, Step, earl},
    text::position,
};

/// Each built-in page's goal as it would be typed, worked out by the puzzle core.
fn computed(name: &str) -> Vec<String> {
    let disks = Disks::capped;
    let position = |count, step: u64| {
        Solver::Dave
            .position_at(disks(count), &step.into())
            .to_string()
    };
    let nth = |count, number: u64| Solver::Dave.nth_move(disks(count), &number.into()).unwrap();
    let step = |solver: Solver, text| {
        solver
            .step_of(&position::read(text).unwrap())
            .unwrap()
            .to_string()
    };
    let total = |solver: Solver, count| solver.total(disks(count));
    let visited = |solver, count| total(solver, count).plus(&Step::ONE).to_string();
    let (dave, earl) = (Solver::Dave, Solver::Earl);
    match name {
        "rules" => vec![nth(3, 3).to_string(), position(3, 5)],
        "recursion" => vec![
            step(dave, "1222"),
            step(dave, "322"),
            nth(3, 6).to_string(),
            total(dave, 5).to_string(),
            total(dave, 10).to_string(),
        ],
        "nth-move" => {
            vec![
                nth(9, 40).disk.to_string(),
                step(dave, "3222"),
                position(4, 11),
                nth(4, 12).to_string(),
            ]
        }
        "earl" => vec![
            step(earl, "31"),
            total(earl, 4).to_string(),
            visited(earl, 3),
        ],
        "equivalent" => vec![
            step(dave, "322"),
            step(earl, "313"),
            step(earl, "321"),
            position(9, 265),
            crate::earl_moves(9, 265).unwrap().to_string(),
        ],
        _ => vec![
            total(dave, 2).to_string(),
            earl::step_of(&position::read("23").unwrap()).to_string(),
            visited(dave, 4),
        ],
    }
}

#[test]
fn every_built_in_lesson_plays_to_its_end_with_the_cores_answers() {
    for (number, (name, source)) in (1..).zip(SOURCES) {
        let (lesson, mut answers, mut app) = (
            read(source).expect(name),
            computed(name).into_iter(),
            app(3),
        );
        app.type_keys(&format!("L{number}"));
        for page in &lesson.pages {
            let (wrong, right) = match page.goal.as_ref().expect("every page has something to do") {
                Goal::Answer(Answer::Move(_)) => {
                    ("2 1\n", format!("{}\n", answers.next().unwrap()))
                }
                Goal::Answer(Answer::Position(_)) => {
                    ("111\n", format!("\n{}\n", answers.next().unwrap()))
                }
                Goal::Answer(_) => ("11\n", format!("\n{}\n", answers.next().unwrap())),
                Goal::Reach(_) => ("l\n", format!("g{}\n", answers.next().unwrap())),
                Goal::Solve(start) => {
                    let route = Route::between(
                        start,
                        &Position::tower(start.disks(), Peg::Target),
                        page.race.focus.rules(),
                    );
                    ("3\n", route.map(|made| made.to_string()).collect())
                }
            };
            app.type_keys(wrong);
            app.overlay = None;
            assert!(app.scene.study().unwrap().goal().is_some(), "{}", page.task);
            app.type_keys(&right);
            assert_eq!(
                app.scene.study().unwrap().progress,
                Progress::Achieved,
                "{}",
                page.task
            );
            app.type_keys("\n");
        }
        assert_eq!((answers.next(), app.scene.study()), (None, None));
        assert_eq!(app.overlay, Some(Overlay::Lessons { row: number % 6 }));
    }
}

#[test]
fn the_third_wrong_answer_shows_the_right_one() {
    let mut app = app(3);
    app.type_keys("L2]]]1\n2\nx\n3\n");
    let study = app.scene.study().unwrap();
    assert!(study.feedback(study.progress).starts_with("It is 31."));
}

#[test]
fn a_goal_is_met_only_in_the_pages_own_scene_which_enter_brings_back() {
    let mut app = app(3);
    app.type_keys("L1↓13");
    assert!(
        app.scene.stage.attempt().unwrap().is_solved()
            && app.scene.study().unwrap().goal().is_some()
    );
    app.type_keys("\n121323");
    assert_eq!(app.scene.study().unwrap().progress, Progress::Achieved);
}

#[test]
fn a_question_is_asked_over_its_own_scene() {
    let mut app = app(3);
    app.type_keys("L2]]l\n");
    assert_eq!(
        *app.scene.stage.race().unwrap(),
        app.scene.study().unwrap().page().race
    );
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    let page = |rest| format!("version = 1\ntitle = 'T'\n\n[[page]]\ntext = 'Text'\n{rest}");
    for (text, line, cause) in [
        (page("disks = "), 6, ""),
        (page("colour = 1"), 6, "unknown field `colour`"),
        (page("disks = 2\nstep = 4"), 7, "2 disks in 3 moves"),
        (page("view = 'graph'"), 6, "towers, recursion, digits, map"),
        (page("step = 1.5"), 6, "whole number"),
        (
            page("task = 'Do'\ngoal = { solve = '11' }"),
            7,
            "the page has 3 disks",
        ),
        (
            page("task = 'Do'\ngoal = { guess = 1 }"),
            7,
            "a goal is one of",
        ),
        (page("task = 'Do'\ngoal = 32"), 7, "a goal is one of"),
        ("version = 1\ntitle = 'T'\n[page]".into(), 3, "[[page]]"),
        (page("task = 'Do'"), 4, "both a `task` and a `goal`"),
        (
            page("mode = 'match'\nsolver = 'earl'\nstep = 1"),
            8,
            "never at step 1",
        ),
        ("version = 1\ntitle = 'T'".into(), 2, "no pages"),
        ("\nversion = 2\nnovelty = true".into(), 2, "version = 1"),
    ] {
        let message = read(&text).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("line {line}: ")) && message.contains(cause),
            "{text}\n{message}"
        );
    }
}

#[test]
fn lesson_text_cannot_hold_control_codes() {
    let lesson =
        read("version = 1\ntitle = \"a\\u001b]0;b\\u0007\"\n[[page]]\ntext = \"c\\u009b2J\\nd\"")
            .unwrap();
    assert_eq!(
        (lesson.title.as_str(), lesson.pages[0].text.as_str()),
        ("a?]0;b?", "c?2J d")
    );
}
