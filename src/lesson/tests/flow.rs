//! What a page locks, hides, remembers and marks.

use super::*;
use crate::{
    app::{
        Event, Overlay,
        input::{Gesture, Input},
    },
    puzzle::{Disks, Solver},
    question::{Kind, Method, Question},
    text::pegs::PegNames,
    view::{self, theme::Theme},
};

fn step(app: &App) -> u64 {
    app.scene.stage.progress().unwrap().0.to_u64().unwrap()
}

fn page(version: u8, keys: &str) -> App {
    open_file(&format!(
        "version = {version}\ntitle = 'T'\n[[page]]\ntext = 'Text'\n{keys}"
    ))
}

#[test]
fn typed_text_goes_to_the_answer_and_never_to_shortcuts() {
    for typed in [
        "peg 3 to peg 2",
        "from C to B",
        "goes c b",
        "disk 1 from C to B",
        "32",
        "3->2",
    ] {
        for mut app in [
            open("rules", "two pegs say"),
            page(1, "step = 2\ntask = 'Next?'\ngoal = { move = '3 2' }"),
        ] {
            assert_eq!(app.type_keys(&format!("{typed}\n")), []);
            assert_eq!(app.tone(), Some(Tone::Right), "{typed}");
        }
    }
}

#[test]
fn text_that_is_no_answer_costs_no_try_and_the_way_out_is_in_sight() {
    let mut app = open("rules", "two pegs say");
    assert!(
        app.screen()
            .contains("Esc leaves · ] skips · ? help · Ctrl-C quits")
    );
    assert_eq!(app.type_keys("q\n\n\n\n"), []);
    assert!(app.screen().contains("'q' is not a move"));
    assert_eq!(app.tone(), None);
    app.type_keys("\x1b");
    assert!(app.study().is_open());
    app.type_keys("\x1b");
    assert_eq!(app.scene.study(), None);
}

#[test]
fn no_key_changes_the_puzzle_of_a_task() {
    for mut app in [
        open("rules", "Here are three pegs"),
        open("rules", "This is Dave"),
        open("recursion", "Four disks look hard"),
        page(1, "task = 'Go'\nsolver = 'earl'\ngoal = { reach = 1 }"),
        page(1, "task = 'Go'\ngoal = { solve = '111' }"),
    ] {
        let before = app.scene.clone();
        for key in "↑↓\tnxpem".chars() {
            app.type_keys(&key.to_string());
            assert_eq!((&app.scene, &app.overlay), (&before, &None), "{key}");
            assert!(app.notice.is_some(), "{key}");
        }
        app.do_task();
        assert!(app.study().is_done());
    }
}

#[test]
fn the_board_holds_still_during_a_question_so_what_it_shows_is_right() {
    let mut app = open("nth-move", "A position is where");
    let before = app.scene.clone();
    app.type_keys("→→←⇱⇲↑");
    assert_eq!(app.scene, before);
    app.give(&app.scene.stage.shown_position().into());
    assert_eq!(app.tone(), Some(Tone::Right));
}

#[test]
fn nothing_on_screen_gives_away_an_answer() {
    for view in ["towers", "recursion", "digits", "map"] {
        for (scene, goal, answer) in [
            ("disks = 5", "number = 31", "31"),
            (
                "disks = 9\nstep = 265\nmode = 'match'",
                "number = 16418",
                "16,418",
            ),
            ("step = 3", "move = '1 3'", "disk 3 1→3"),
            ("step = 3", "move = '1 3'", "disk 3 from 1 to 3"),
        ] {
            let keys = format!("{scene}\nview = '{view}'\ntask = '?'\ngoal = {{ {goal} }}");
            let screen = page(1, &keys).screen();
            // The map names positions such as 311, which are no counts.
            let mut words = screen.split([' ', '│']);
            let is_shown = if answer.contains(' ') {
                screen.contains(answer)
            } else {
                words.any(|word| word == answer)
            };
            assert!(!is_shown && !screen.contains("Recursion"), "{screen}");
        }
    }
}

#[test]
fn a_fresh_question_hides_its_answer_in_every_view() {
    for view in ["towers", "recursion", "digits", "map"] {
        for kind in [Kind::Count, Kind::Earl, Kind::Left, Kind::Call, Kind::State] {
            let keys = format!(
                "disks = [8, 9]\nview = '{view}'\ngoal = {{ fresh = '{}' }}",
                kind.key()
            );
            let app = page(2, &keys);
            let ask = app.study().ask().unwrap();
            let screen = app.screen();
            let (scene, _) = screen.split_once("page 1").unwrap();
            assert!(!scene.contains(&ask.show(ask.answer())), "{screen}");
        }
    }
}

#[test]
fn the_table_is_filled_in_a_column_at_a_time() {
    let mut app = open("nth-move", "after 19 moves");
    let row = |app: &App| {
        let screen = app.screen();
        let (_, row) = screen.split_once("so it is on").unwrap();
        row.lines().next().unwrap().replace([' ', '│'], "")
    };
    for (peg, filled) in ["C", "B", "B", "C"]
        .into_iter()
        .zip(["C????", "CB???", "CBB??", "CBBC?"])
    {
        app.type_keys(&format!("{peg}\n"));
        assert_eq!(row(&app), filled);
        // Looking at another column uncovers nothing.
        app.type_keys("...\n");
        assert_eq!(row(&app), filled);
    }
}

#[test]
fn the_blanks_that_have_to_be_added_up_stay_in_sight() {
    let mut app = open("map", "Your turn");
    app.type_keys("8\n\n4\n\n0\n\n1\n\n");
    let screen = app.screen();
    assert!(screen.contains("So far: 8 · 4 · 0 · 1") && screen.contains("What is the total?"));
    // The board plays the way home by itself, and Enter need not wait for it.
    app.type_keys("13\n\n");
    assert_eq!(app.study().title(), "map 10");
}

#[test]
fn an_answer_typed_straight_after_a_right_one_goes_to_the_next_blank() {
    let mut app = open("map", "Your turn");
    app.type_keys("8\n4\n0\n1\n13\n");
    assert!(app.study().is_done());
    assert_eq!(app.study().first_try(), Some(true));
}

#[test]
fn a_revealed_answer_does_not_read_like_a_right_one() {
    let mut app = open("recursion", "1, 3, 7, 15, 31");
    let mut right = app.clone();
    right.type_keys("2^10 - 1\n");
    assert!(right.screen().contains("√ Right: 1,023."));
    app.type_keys("1,024\n");
    assert!(app.screen().contains("Not yet. That is 2^10."));
    app.type_keys("5\n");
    assert!(app.screen().contains("Still not. Go on doubling"));
    app.type_keys("6\n");
    assert_eq!(app.tone(), Some(Tone::Neutral));
    let screen = app.screen();
    assert!(screen.contains("The answer was 1,023.") && !screen.contains('√'));
}

#[test]
fn the_answer_is_played_on_the_board() {
    let mut app = open("rules", "two pegs say");
    app.type_keys("c b\n");
    assert!(!app.settle().is_zero());
    assert_eq!(step(&app), 3);

    let mut app = open("nth-move", "Take a pencil");
    let asked = app.study().ask().unwrap();
    assert_eq!(step(&app), 0);
    app.answer_rightly();
    assert!(!app.settle().is_zero());
    assert_eq!(
        Answer::from(app.scene.stage.shown_position()),
        *asked.answer()
    );

    let mut app = open("map", "Now from anywhere");
    let asked = app.study().ask().unwrap();
    app.answer_rightly();
    app.settle();
    let attempt = app.scene.stage.attempt().unwrap();
    assert!(attempt.is_solved());
    assert_eq!(Answer::from(Step::from(attempt.moves)), *asked.answer());
}

#[test]
fn fresh_questions_go_on_until_two_in_a_row_are_right_at_the_first_try() {
    let mut app = open("nth-move", "Now find any move");
    let mut asked: Vec<Question> = Vec::new();
    for (is_right, is_done) in [(true, false), (false, false), (true, false), (true, true)] {
        assert!(!asked.contains(app.study().posed().unwrap()));
        asked.extend(app.study().posed().cloned());
        if !is_right {
            app.answer_wrongly();
        }
        app.answer_rightly();
        assert_eq!(app.study().is_done(), is_done);
        app.type_keys("\n");
    }
}

#[test]
fn a_puzzle_solved_in_too_many_moves_starts_again() {
    let mut app = open("rules", "Once more");
    app.type_keys("abbc");
    app.do_task();
    assert!(
        app.screen()
            .contains("That took 8 moves, and the limit is 7.")
    );
    app.type_keys("\n");
    assert_eq!(app.scene.stage.attempt().unwrap().moves, 0);
    app.do_task();
    assert!(app.study().is_done());
}

#[test]
fn a_lesson_reopens_where_it_was_left_and_leaving_restores_the_scene() {
    let mut app = app(5);
    app.type_keys("vpab");
    let own = app.scene.clone();
    app.type_keys("L1]]]]ac\x1b");
    assert_eq!(app.scene, own);
    app.type_keys("L");
    assert!(app.screen().contains("at page 5 of 6"));
    app.type_keys("2\x1bL1");
    assert_eq!(app.study().title(), "rules 5");
    // A slip of a key turns the page, and the puzzle is still there on coming back.
    app.type_keys("][");
    assert_eq!(app.scene.stage.attempt().unwrap().moves, 1);
}

#[test]
fn a_lesson_destroys_no_attempt_that_was_begun_before_it() {
    let mut app = app(3);
    app.type_keys("pac");
    let own = app.scene.clone();
    for (before, after) in [
        ("", "\x1b"),
        ("", "]]]]]]\x1b"),
        ("\x1b", "\x1bu"),
        ("x", "\x1bu"),
    ] {
        let mut app = app.clone();
        app.type_keys(&format!("{before}L1abuuu"));
        assert!(app.scene.study().is_some());
        app.type_keys(after);
        assert_eq!(app.scene, own, "{before:?} {after:?}");
    }
}

#[test]
fn the_menu_ticks_a_lesson_only_once_no_page_is_skipped() {
    let mut app = page(
        2,
        "task = '?'\ngoal = { number = 1 }\n[[page]]\ntext = 'End'",
    );
    app.type_keys("]\n");
    assert!(matches!(app.overlay, Some(Overlay::Lessons { .. })));
    assert!(app.screen().contains("Page 1 is still to do") && !app.screen().contains('√'));
    app.type_keys("01\n\n\n");
    assert!(app.screen().contains("√ done"));
}

#[test]
fn a_page_keeps_the_outcome_of_its_first_try() {
    let mut app = open("rules", "two pegs say");
    app.type_keys("q\n\x1b");
    assert_eq!(app.first_try(), None);
    app.answer_wrongly();
    app.type_keys("]⇞");
    app.answer_rightly();
    assert_eq!(app.first_try(), Some(false));

    for (name, words) in [
        ("rules", "Dave has made three moves"),
        ("nth-move", "Now find any move"),
    ] {
        let mut app = open(name, words);
        app.answer_rightly();
        assert_eq!(app.first_try(), Some(true));
    }

    let mut app = open("earl", "Your turn");
    for _ in 0..3 {
        app.answer_rightly();
        assert_eq!(app.first_try(), None);
        app.type_keys("\n");
    }
    let mut other = app.clone();
    other.answer_wrongly();
    app.answer_rightly();
    assert_eq!(
        [other.first_try(), app.first_try()],
        [Some(false), Some(true)]
    );
}

#[test]
fn a_choice_is_picked_by_its_label_or_its_text_and_numbers_get_letters() {
    let keys = |choices| format!("task = '?'\nchoices = {choices}\ngoal = {{ choice = 2 }}");
    for (choices, typed, tone) in [
        ("['No', 'Yes']", "2", Some(Tone::Right)),
        ("['No', 'Yes']", "（２）", Some(Tone::Right)),
        ("['No', 'Yes']", "yes.", Some(Tone::Right)),
        ("['No', 'Yes']", "3", None),
        ("[2, 1]", "B", Some(Tone::Right)),
        ("[2, 1]", "2", Some(Tone::Wrong)),
        ("['B', 'A']", "a", Some(Tone::Right)),
        ("['２', '１']", "1", Some(Tone::Right)),
        ("['B', 'A', '2 pegs']", "A", None),
        ("['B', 'A', '2 pegs']", "b) A", Some(Tone::Right)),
    ] {
        let mut app = page(2, &keys(choices));
        app.type_keys(&format!("{typed}\n"));
        assert_eq!(app.tone(), tone, "{choices} {typed}");
    }
}

#[test]
fn a_click_on_any_line_of_a_choice_picks_it() {
    let long = "word ".repeat(20);
    let keys = format!("task = '?'\nchoices = ['{long} wrong', '{long} right']\ngoal.choice = 2");
    for (words, tone) in [
        ("1) word", Some(Tone::Wrong)),
        ("wrong", Some(Tone::Wrong)),
        ("2) word", Some(Tone::Right)),
        ("right", Some(Tone::Right)),
        ("Text", None),
    ] {
        let mut app = page(2, &keys);
        let screen = app.screen();
        let row = screen.lines().position(|line| line.contains(words));
        let at = (5, row.unwrap() as u16).into();
        let target = view::target_at(&app, Theme::COLOUR, (80, 24).into(), at);
        app.update(Event::Input(Input::Mouse(Gesture::Press, target)));
        assert_eq!(app.tone(), tone, "{words}");
    }
}

#[test]
fn a_version_1_page_that_asks_for_a_number_can_be_played() {
    let mut app = page(1, "task = 'Press End. How many?'\ngoal = { number = 26 }");
    assert!(!app.screen().contains("26"));
    app.type_keys("⇲");
    app.settle();
    assert!(app.screen().contains("26"), "{}", app.screen());
    app.type_keys("⇱");
    assert!(!app.screen().contains("26"));
    app.type_keys(" ");
    assert!(app.next_tick().is_some());
    app.type_keys("26\n");
    assert_eq!(app.tone(), Some(Tone::Right));
}

#[test]
fn the_last_blank_of_a_move_is_wrong_with_another_disk() {
    for (typed, tone) in [("disk 3 A C", Tone::Wrong), ("disk 1 A C", Tone::Right)] {
        let mut app = page(2, "disks = 1\nstep = 1\ngoal = { blanks = 'move' }");
        app.type_keys(&format!("{typed}\n"));
        assert_eq!(app.tone(), Some(tone), "{typed}");
    }
}

#[test]
fn a_copy_of_a_built_in_lesson_gets_gradebook_columns_of_its_own() {
    let app = open_file("version = 2\ntitle = 'Recursion'\n[[page]]\ntext = 'Text'");
    assert_eq!(app.study().title(), "Recursion (own) 1");
}

#[test]
fn leaving_a_lesson_again_goes_back_to_the_latest_scene() {
    let mut app = app(3);
    app.type_keys("L1\x1b→→→L1\x1b");
    assert_eq!((app.scene.study(), step(&app)), (None, 3));
}

#[test]
fn the_next_try_takes_the_place_of_refused_text() {
    for keys in ["what\nc b\n", "c\n b\n", "c x\n\x7fb\n"] {
        let mut app = open("rules", "two pegs say");
        app.type_keys(keys);
        assert_eq!(app.tone(), Some(Tone::Right), "{keys}");
    }
    let mut app = open("rules", "two pegs say");
    app.type_keys("what\n");
    let screen = app.screen();
    assert!(screen.contains("Esc clears") && !screen.contains("Esc leaves"));
    app.type_keys("]");
    assert_eq!(app.study().title(), "rules 5");
}

#[test]
fn the_help_offers_no_key_that_would_be_typed() {
    let mut app = open("nth-move", "A position is where");
    app.type_keys("?");
    let screen = app.screen();
    for (row, is_offered) in [
        ("║ [ ] ", true),
        ("║ PgUp PgDn ", true),
        ("║ Ctrl-L      redraw", true),
        ("║ Ctrl-C      quit", true),
        ("║ q ", false),
        ("║ L ", false),
        ("║ t ", false),
    ] {
        assert_eq!(screen.contains(row), is_offered, "{row}\n{screen}");
    }
}

#[test]
fn a_bracket_goes_back_from_a_page_that_asks_for_a_position() {
    let mut app = open("nth-move", "A position is where");
    let page = app.study().index();
    app.type_keys("[");
    assert_eq!(app.study().index(), page - 1);
}

#[test]
fn a_replay_says_so_while_it_plays() {
    let mut app = open("equivalent", "That is all we need");
    app.type_keys("\n\n\n\n");
    assert!(app.screen().contains("replays"));
    app.settle();
    assert!(!app.screen().contains("replays"));
    app.type_keys("←");
    assert!(!app.screen().contains("replays"));
}

#[test]
fn filled_in_blanks_are_kept_and_the_menu_points_at_the_lesson_that_was_left() {
    let mut app = open("equivalent", "Now find Earl's digits");
    app.type_keys("2\n\n1\n\n");
    let at_work = app.scene.clone();
    for keys in ["]⇞", "⇞]", "\x1bL\n"] {
        app.type_keys(keys);
        assert_eq!(app.scene, at_work, "{keys:?}");
    }
}

#[test]
fn a_fresh_question_is_neither_an_example_from_the_lesson_nor_one_of_the_first_steps() {
    for (name, words, examples) in [
        ("recursion", "Now on your own", &["move(3, A, C, B)"][..]),
        ("map", "Now from anywhere", &["ACAB", "BACB"]),
        (
            "equivalent",
            "with pencil and paper",
            &["CBAC", "ABCA", "CBBC", "AABC", "ABC"],
        ),
    ] {
        let mut app = open(name, words);
        for _ in 0..60 {
            let question = app.study().posed().unwrap();
            let names = app.scene.names();
            let position = Answer::from(question.position()).write(names);
            let is_repeat = |example: &&str| match question.kind() {
                Kind::Call => question.wording(names).contains(example),
                _ => position == *example,
            };
            assert!(!examples.iter().any(is_repeat), "{question:?}");
            app.answer_wrongly();
            app.answer_rightly();
            app.type_keys("\n");
        }
    }
}

#[test]
fn blanks_go_by_the_method_of_their_page_and_end_with_the_real_question() {
    for (words, first, last) in [
        ("Your turn: move 22", "Move 22 belongs to", "Dave's move 22"),
        (
            "Your turn: move 26",
            "call is A→C, and its bit is 1",
            "Dave's move 26",
        ),
    ] {
        let mut app = open("nth-move", words);
        assert!(app.study().task().contains(first));
        while app.study().has_more() {
            app.answer_rightly();
            app.type_keys("\n");
        }
        let task = app.study().task();
        assert!(task.contains(last) && !task.contains('→'), "{task}");
        app.answer_rightly();
        let reason = app.study().feedback().unwrap().reason;
        assert!(reason.contains(&format!("So {last} is")), "{reason}");
    }
}

#[test]
fn the_blanks_of_the_table_have_the_answers_of_the_plain_working() {
    let (disks, names) = (Disks::capped(6), PegNames::letters());
    for step in (1..64).map(Step::from) {
        for make in [Question::nth_move, Question::state] {
            let question = make(Solver::Dave, disks, &step).unwrap();
            let [plain, by_bits] = [Method::Subtraction, Method::Digits].map(|method| {
                let blanks = question.blanks(method, &names).into_iter();
                blanks
                    .map(|it| (it.disk, it.ask.answer().clone()))
                    .collect::<Vec<_>>()
            });
            assert_eq!(plain, by_bits);
        }
    }
}

#[test]
fn a_right_answer_is_taken_as_a_beginner_types_it() {
    for (name, words, typed) in [
        ("nth-move", "To write a number", "0b110"),
        ("nth-move", "To write a number", "1 1 0"),
        ("nth-move", "A larger number", "1 0 1 1 0"),
        ("nth-move", "So the disk that moves", "disk 4"),
        ("equivalent", "Every disk on B", "A->B->C"),
        ("equivalent", "Every disk on B", "a b c"),
    ] {
        let mut app = open(name, words);
        app.type_keys(&format!("{typed}\n"));
        assert_eq!(app.tone(), Some(Tone::Right), "{typed}");
    }
}

#[test]
fn a_hint_fits_its_blank() {
    let mut app = open("equivalent", "Your turn");
    for hint in [
        "larger disks on B",
        "halfway",
        "larger disks on B",
        "larger disks on B",
        "Multiply",
    ] {
        app.type_keys("7\n");
        let reason = app.study().feedback().unwrap().reason;
        assert!(reason.contains(hint), "{reason}");
        app.answer_rightly();
        app.type_keys("\n");
    }
}
