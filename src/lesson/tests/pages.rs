//! Every built-in and stored page can be answered, rightly and wrongly, and is whole at 80×24.

use std::{fs, path::Path};

use super::{super::built_in::SOURCES, *};
use crate::{
    app::{Event, Overlay, input::Input},
    puzzle::{Disks, Rules, Solver},
    question::write::Demand,
    stage::{part::Part, timeline::Timeline, view::View},
    text::pegs::PegNames,
};

/// Shows that all the words of the page are on an 80×24 screen, in order.
#[track_caller]
fn assert_is_whole(app: &App) {
    let (study, screen) = (app.study(), app.screen());
    let page = study.page();
    let rows = screen.lines().skip_while(|row| !row.contains("page "));
    // A page starts at the left edge, and the map may stand beside it.
    let inside: String = rows
        .map(|row| row.split('│').nth(1).unwrap_or(row))
        .collect();
    let mut expected = [page.text.clone(), page.code.concat()].concat();
    expected.extend(study.so_far());
    if !study.task().is_empty() {
        expected += &format!("►{}{}", study.task(), study.choices().concat());
    }
    if study.draft.as_ref().is_some_and(|draft| draft.is_running) {
        expected.clear();
    }
    expected.extend(study.feedback().map(|it| it.verdict + &it.reason));
    let bare = |text: &str| text.replace(' ', "");
    assert!(bare(&inside).contains(&bare(&expected)), "{screen}");
}

/// As [`assert_is_whole`], and the scene has room too.
#[track_caller]
fn assert_has_room(app: &App) {
    assert_is_whole(app);
    let screen = app.screen();
    // A program to copy fills the screen, and a procedure's stack may be endless.
    let page = app.study().page();
    if page.has_program() || page.exercise().is_some() {
        return assert!(screen.contains("def "), "{screen}");
    } else if let Some(run) = &page.run {
        for line in run.trace.source() {
            assert!(screen.contains(line.trim()), "{line}\n{screen}");
        }
        return assert!(!screen.contains('…'), "{screen}");
    } else if !app.scene.shows(Part::Board) {
        return assert!(!screen.contains(" disks   "), "{screen}");
    }
    for folded in ["more█", "█more", "more call"] {
        assert!(!screen.contains(folded), "{screen}");
    }
    let disks = app.scene.stage.disks().count();
    let has_view = match app.scene.view {
        View::Towers | View::Recursion => screen.contains('▀'),
        View::Digits => screen.contains("it is on"),
        View::Map | View::All => screen.contains(&format!(" {}", "B".repeat(disks))),
    };
    assert!(has_view, "{screen}");
    if app.scene.stage.next_change().is_none() && screen.contains('▀') && !screen.contains("hidden")
    {
        for disk in 1..=disks {
            let is_drawn = ['█', '░', '▐']
                .iter()
                .any(|it| screen.contains(&format!("{it}{disk}")));
            assert!(is_drawn || disks > 4, "disk {disk}\n{screen}");
        }
    }
}

/// Goes through the open lesson. At each question, copies of the app also try the wrong answers.
fn play_through(mut app: App, check: fn(&App)) -> Vec<String> {
    let lesson = app.study().lesson.clone();
    let mut answers = Vec::new();
    while let Some(study) = app.scene.study().cloned() {
        app.settle();
        check(&app);
        if let Some(exercise) = study.page().exercise() {
            // As given it is wrong, and what is said then has room, with the hint too.
            let mut stuck = app.clone();
            for typed in ["\x12".to_owned(), "\nreturn\x12".repeat(3)] {
                stuck.type_keys(&typed);
                stuck.settle();
                assert!(stuck.study().is_open(), "{}", study.title());
                check(&stuck);
            }
            app.update(Event::Input(Input::Code(exercise.answer.clone())));
        } else if let Some(ask) = study.ask() {
            for wrong in wrong_answers(&ask) {
                let mut app = app.clone();
                app.give(&wrong);
                assert_eq!(app.tone(), Some(Tone::Wrong), "{}", study.title());
                assert!(
                    !app.study().feedback().unwrap().reason.is_empty(),
                    "{}",
                    study.title()
                );
                check(&app);
            }
            let mut stuck = app.clone();
            (0..3).for_each(|_| _ = stuck.answer_wrongly());
            assert_eq!(stuck.tone(), Some(Tone::Neutral));
            check(&stuck);
            if matches!(study.page().goal, Some(Goal::Answer(_))) {
                answers.push(ask.answer().write(&lesson.pegs));
            }
            app.answer_rightly();
        } else if study.is_open() {
            // A move the wrong way, taken back: no task is done by that.
            app.type_keys("hi\n");
            app.type_keys(if app.scene.stage.attempt().is_some() {
                "u"
            } else {
                "?\x1b"
            });
            assert!(app.study().is_open(), "{}", study.title());
            app.do_task();
        }
        if study.is_open() {
            assert_eq!(app.tone(), Some(Tone::Right), "{}", study.title());
            app.settle();
            check(&app);
        }
        if let Some((name, _)) = app.program_to_save() {
            app.update(Event::Saved(Ok(name)));
            check(&app);
        }
        let before = app.scene.clone();
        app.type_keys("\n");
        assert!(app.scene != before, "Enter is stuck\n{}", app.screen());
    }
    assert_eq!(app.library.course(&lesson).first_undone(), None);
    assert!(matches!(app.overlay, Some(Overlay::Lessons { .. })));
    answers
}

/// The answers that a built-in lesson gives in its file, each worked out by the puzzle core.
fn computed(name: &str) -> Vec<String> {
    let (names, disks) = (PegNames::letters(), Disks::capped);
    let write = |answer: Answer| answer.write(&names);
    let nth = |count, number: u64| Solver::Dave.nth_move(disks(count), &number.into()).unwrap();
    let pegs = |count, number| write(nth(count, number).into());
    let at = |count, step: u64| Solver::Dave.position_at(disks(count), &step.into());
    let earls = |position: &Position| Solver::Earl.step_of(position).unwrap().to_string();
    let total = |solver: Solver, count| solver.total(disks(count));
    let and_one = |solver, count| total(solver, count).plus(&Step::ONE).to_string();
    let peg = |peg: Peg| names[peg].to_owned();
    let number = |digits, base| u64::from_str_radix(digits, base).unwrap().to_string();
    let (dave, earl) = (Solver::Dave, Solver::Earl);
    let position = |text| crate::text::position::read(text).unwrap();
    let given = str::to_owned;
    match name {
        "rules" => vec![given("3"), pegs(3, 3)],
        "recursion" => vec![
            peg(at(5, 15).pegs()[1]),
            peg(at(4, 3).pegs()[2]),
            given("2"),
            pegs(3, 2),
            given("3"),
            format!("move(2, {}, C, A)", peg(nth(3, 6).from)),
            total(dave, 10).to_string(),
        ],
        "write" => vec![peg(earl.position_at(disks(3), &17.into()).pegs()[1])],
        "values" => vec![
            (1..=5).sum::<u32>().to_string(),
            given("2"),
            given("2"),
            (3 + 2).to_string(),
            given("3"),
            given("4"),
            given("2"),
        ],
        "clockwise" => vec![given("1"), given("2"), given("1")],
        "nth-move" => vec![
            and_one(dave, 3),
            and_one(dave, 4),
            pegs(4, 4),
            pegs(4, 12),
            (11 - 8).to_string(),
            number("1101", 2),
            format!("{:b}", 6),
            given("1"),
            nth(5, 16).disk.to_string(),
            nth(6, 40).disk.to_string(),
            write(at(3, 5).into()),
            write(at(4, 11).into()),
            pegs(9, 265),
            given("3"),
        ],
        "earl" => vec![given("C A"), and_one(earl, 3), given("0")],
        "equivalent" => vec![
            and_one(earl, 3),
            earls(&position("CAC")),
            number("121", 3),
            given("2"),
            given("1"),
            write(at(4, 9).into()),
            earls(&at(4, 9)),
            write(at(9, 265).into()),
            given("2"),
        ],
        _ => vec![given("3"), peg(at(4, 11).pegs()[3]), and_one(dave, 3)],
    }
}

#[test]
fn every_built_in_page_is_answered_rightly_and_wrongly_and_fits_a_classic_terminal() {
    for (name, source) in SOURCES {
        read(source).expect(name);
        assert_eq!(
            play_through(open(name, ""), assert_has_room),
            computed(name),
            "{name}"
        );
    }
}

#[test]
fn fresh_questions_fit_a_classic_terminal_whichever_are_drawn() {
    for lesson in BUILT_IN.iter() {
        let is_fresh =
            |page: &&super::super::page::Page| matches!(page.goal, Some(Goal::Fresh { .. }));
        for page in lesson.pages.iter().filter(is_fresh) {
            let mut app = open(&lesson.name, &page.text);
            for _ in 0..25 {
                app.answer_wrongly();
                assert_has_room(&app);
                app.answer_rightly();
                app.settle();
                assert_has_room(&app);
                app.type_keys("\n");
            }
        }
    }
}

#[test]
fn no_term_is_used_before_the_page_that_explains_it() {
    let terms = [
        ("position", "A position is where"),
        ("spare", "is called the spare"),
        ("call ", "Each use of the procedure is a call"),
        ("base case", "is the base case"),
        ("return", "it returns:"),
        ("stack", "in a stack, like plates"),
        ("argument", "its arguments:"),
        ("^", "We write 2^5"),
        ("function", "is called a function"),
        ("def ", "def gives it a name"),
        ("==", "tests whether n is 0"),
        ("indent", "indented, or start further in"),
        ("print", "uses print to write"),
        ("return value", "the return value"),
        (" * ", "* multiplies"),
        ("items", "A list holds items"),
        ("len(", "len(items)    # its length"),
        ("slice", "A slice is a part"),
        ("[1:]", "items[1:] is all of it"),
        ("string", "A string is text"),
        ("Fibonacci", "The Fibonacci numbers are"),
        (" < ", "< for \"is less than\""),
        ("binary", "A binary string has only"),
        ("in binary", "written in binary"),
        ("sort", "sorting: putting a list in order"),
        ("merge", "it merges the halves:"),
        ("//", "// divides"),
        ("**", "is written 2 ** 5"),
        ("else", "those after else do"),
        ("induction", "This is a proof by induction"),
        (" bit", "is called a bit"),
        ("Earl", "a second solver, Earl"),
        ("equivalent", "is the Earl-equivalent"),
        ("base 3", "in base 3. That is like"),
    ];
    thread_local!(static SEEN: std::cell::RefCell<Vec<(String, String)>> = Default::default());
    for (name, _) in SOURCES {
        play_through(open(name, ""), |app| {
            let page = app.study().page();
            let words = format!("{} {} {}", page.text, page.code.concat(), page.explain);
            // A title may name what its lesson goes on to explain.
            let shown = app.screen().replace(&app.study().lesson.title, "");
            SEEN.with_borrow_mut(|seen| seen.push((shown + &page.hint, words)));
        });
    }
    for (term, explanation) in terms {
        let first = SEEN.with_borrow(|seen| seen.iter().find(|it| it.0.contains(term)).cloned());
        let (screen, words) = first.expect(term);
        assert!(words.contains(explanation), "{term}\n{screen}");
    }
}

/// A screen reader says a page's words, and nothing of where things are drawn.
#[test]
fn no_page_points_at_the_screen() {
    let pointers = [
        "the left",
        "the right,",
        "its right",
        "on the right",
        "colour",
        "bracket",
        "thick",
        "the screen",
        "above",
        "below",
    ];
    for (name, source) in SOURCES {
        let words = Vec::from_iter(source.split_whitespace()).join(" ");
        for pointer in pointers {
            assert!(!words.to_lowercase().contains(pointer), "{name}: {pointer}");
        }
    }
}

fn stored(path: &str) -> App {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/stored")
        .join(path);
    open_file(&fs::read_to_string(path).unwrap())
}

#[test]
fn stored_version_1_lessons_keep_their_pages_answers_and_numbered_pegs() {
    for (path, pages, answers) in [
        ("lessons_cf46952/rules.toml", 4, "3 2, 321"),
        ("lessons_cf46952/recursion.toml", 5, "2 3, 31, 1023"),
        ("lessons_cf46952/nth-move.toml", 4, "4, 3211, 2 3"),
        ("lessons_cf46952/earl.toml", 4, "80, 27"),
        (
            "lessons_cf46952/equivalent.toml",
            5,
            "20, 23, 322223113, 16418",
        ),
        ("lessons_cf46952/map.toml", 4, "16"),
        ("lessons_212805e/nth-move.toml", 4, "4, 3211, 2 3"),
    ] {
        let app = stored(path);
        assert_eq!(app.study().lesson.pages.len(), pages);
        assert_eq!(*app.scene.names(), PegNames::default());
        assert!(!app.scene.stage.is_solo());
        assert_eq!(play_through(app, assert_is_whole).join(", "), answers);
    }
}

#[test]
fn the_stored_version_2_lesson_keeps_all_that_it_says() {
    let app = stored("lessons_v2/every_key.toml");
    assert_eq!(app.study().page().race.step(Solver::Dave), &Step::from(5));
    assert!(app.screen().contains("│       return  # \\n stays"));
    assert_eq!(
        play_through(app, assert_is_whole).join(", "),
        "2, 7, M R, RRL, M, move(2, L, M, R)"
    );
}

#[test]
fn the_stored_lesson_that_asks_for_procedures_can_be_finished() {
    let app = stored("lessons_v2/write.toml");
    let pages = &app.study().lesson.pages;
    let rules = pages
        .iter()
        .filter_map(|page| match &page.exercise()?.demand {
            Demand::Tower(towers, _) => Some(towers.rules),
            Demand::Function(_) => None,
        });
    let rules = Vec::from_iter(rules);
    assert_eq!(rules, [Rules::Any, Rules::Adjacent, Rules::Cyclic]);
    play_through(app, assert_is_whole);
}

#[test]
fn a_page_with_everything_at_its_limit_is_whole() {
    for (view, word) in View::SINGLE
        .into_iter()
        .zip(["word ", "a", "wide ", "longer-words "])
    {
        let text = |length| word.chars().cycle().take(length).collect::<String>();
        let [long, short] = [text(400), text(140)];
        let file = format!(
            "version = 1\ntitle = '{}'\n[[page]]\ntext = '{long}'\nview = '{}'\ndisks = 9\n\
             task = '{short}'\nhint = '{short}'\nexplain = '{short}'\ngoal = {{ number = 5 }}",
            text(50),
            view.name()
        );
        play_through(open_file(&file), assert_is_whole);
    }
}
