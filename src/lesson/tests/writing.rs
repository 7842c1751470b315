//! Typing code, running it and mending it, alone and in a class.

use super::*;
use crate::{
    app::{
        Event,
        class::{Phase, Reply, Role, tests::Class},
        input::{Input, Key},
    },
    puzzle::procedure::DEF,
};

const RUN: &str = "\x12";
const START_AGAIN: &str = "\x0f";
const BASE_CASE: &str = "if n == 0: return\n";
const FIRST_CALL: &str = "move(n-1, src, spare, dst)\n";
const CARRY: &str = "carry(n, src, dst)\n";
const SECOND_CALL: &str = "move(n-1, spare, dst, src)\n";
const WRONG_CALL: &str = "move(n-1, src, dst, spare)\n";
const BLANK: &str = "___\n";
const TOTAL: &str = "def total(n):\n    if n == 0:\n        return 0\n    return total(n-1) + n";

fn lesson(pages: &[String]) -> String {
    let pages = pages
        .iter()
        .map(|keys| format!("[[page]]\ntext = 'Read this.'\n{keys}\n"));
    format!("version = 2\ntitle = 'T'\n{}", String::from_iter(pages))
}

fn tower_page(lines: &[&str]) -> String {
    let body = String::from_iter(lines.iter().map(|line| format!("    {line}")));
    format!("task = 'Write it.'\nhint = 'Think.'\ngoal.write = 'any'\ncode = '''\n{DEF}\n{body}'''")
}

fn total_page() -> String {
    format!(
        "task = 'Write it.'\ncode = 'def total(n):'\ngoal.function = ['total(0)', 'total(1)', 'total(3)']\nanswer = '''\n{TOTAL}'''"
    )
}

/// A lesson that has this page twice.
fn open_page(keys: String) -> App {
    open_file(&lesson(&[
        keys.clone(),
        keys + "\nexplain = 'Again.'\ndisks = 2",
    ]))
}

fn last_line_blank() -> String {
    tower_page(&[BASE_CASE, FIRST_CALL, CARRY, BLANK])
}

impl App {
    fn code(&self) -> String {
        self.study().draft.as_ref().unwrap().text()
    }

    fn row(&self) -> usize {
        self.study().draft.as_ref().unwrap().caret().row
    }

    fn says(&self) -> String {
        self.study().feedback().unwrap().reason
    }

    fn paste_in(&mut self, text: &str) {
        self.update(Event::Input(Input::Paste(text.into())));
    }
}

#[test]
fn a_wrong_call_is_played_to_its_fault_and_mended() {
    let mut app = open_page(tower_page(&[BASE_CASE, BLANK, CARRY, BLANK]));
    app.type_keys(FIRST_CALL);
    app.type_keys("move(n-1, sr");
    insta::assert_snapshot!("writing", app.screen());
    app.type_keys("c, dst, spare)\n");
    app.settle();
    insta::assert_snapshot!("a_wrong_second_call", app.screen());

    app.type_keys("ss\n");
    app.type_keys(SECOND_CALL);
    assert_eq!(app.tone(), Some(Tone::Right));
    app.settle();
    assert_eq!(app.scene.stage.shown_position().to_string(), "333");
}

#[test]
fn with_no_base_case_the_stack_grows() {
    let mut app = open_page(tower_page(&[BLANK, FIRST_CALL, CARRY, SECOND_CALL]));
    app.type_keys("\n");
    let depth = |app: &App| app.scene.frames().unwrap().depth();
    let at_first = depth(&app);
    app.settle();
    assert!(at_first <= 1 && depth(&app) > 3);
    insta::assert_snapshot!(app.screen());
}

#[test]
fn enter_after_a_colon_opens_a_block_in_a_blank() {
    let (calls, one) = (
        [FIRST_CALL, CARRY, SECOND_CALL].concat(),
        format!("if n == 1:\n{CARRY}"),
    );
    let base_case_blank = tower_page(&[BLANK, FIRST_CALL, CARRY, SECOND_CALL]);
    for (page, keys) in [
        (&base_case_blank, "if n == 0:\nreturn\n".to_owned()),
        (&base_case_blank, format!("{one}return\n")),
        (&base_case_blank, "if n > 0:↓\t↓\t↓\t\x12".to_owned()),
        (&tower_page(&[BLANK; 4]), format!("{one}return\n{calls}")),
        (
            &tower_page(&[BLANK; 4]),
            format!("{one}else:\n{calls}{RUN}"),
        ),
        (
            &tower_page(&[BLANK; 4]),
            format!("if n > 0:\n{calls}\n\n\n\n"),
        ),
        (
            &tower_page(&[BLANK; 4]),
            format!("if n < 1:\npass\nelse:\n{calls}{RUN}"),
        ),
        (
            &tower_page(&[FIRST_CALL, CARRY, SECOND_CALL]),
            format!("⇱\n{BASE_CASE}"),
        ),
    ] {
        let mut app = open_page(page.clone());
        app.type_keys(&keys);
        assert_eq!(app.tone(), Some(Tone::Right), "{keys}\n{}", app.screen());
    }
}

#[test]
fn a_line_that_cannot_be_run_is_told_at_once_and_gets_the_caret() {
    let mut app = open_page(tower_page(&[BLANK; 4]));
    app.type_keys("if n = 0: return\n");
    assert!(app.screen().contains("Line 2 cannot be run. A test for"));
    assert_eq!(app.row(), 1);
    app.paste_in("if n == 0: return\ncarry(n, s\nreturn");
    app.type_keys(RUN);
    assert!(app.screen().contains("Line 3 cannot be run. Its ( is"));
    assert_eq!(app.row(), 2);
}

#[test]
fn the_arrows_reach_a_typo_inside_a_line() {
    let mut app = open_page(last_line_blank());
    app.type_keys("move(n-1, spare, détt, src)\n←←←←←←←→\x7f\x7f\x7fstx←⌦");
    assert!(app.screen().contains("move(n-1, spare, dst, src)"));
    app.type_keys("\n");
    assert!(app.screen().contains("√ Right."));
    // A line of the page's own is opened, and not replaced.
    let mut app = open_page(tower_page(&[
        "if n == 1: return\n",
        FIRST_CALL,
        CARRY,
        SECOND_CALL,
    ]));
    app.type_keys("←←←←←←←←\x7f0\n");
    assert!(app.screen().contains("√ Right."));
}

#[test]
fn only_changed_code_that_can_be_run_is_a_try() {
    let mut app = open_page(tower_page(&[BASE_CASE, FIRST_CALL, BLANK, SECOND_CALL]));
    app.type_keys("\n\nprint(n, src, dst)\n");
    assert!(app.screen().contains("print moves no disk"));
    for line in ["cary(n, src, dst)\n", "carry(n, src\n", "import os\n"] {
        app.type_keys(&format!("↑↓{line}"));
        assert!(app.screen().contains("Line 4 cannot be run"));
    }
    app.type_keys("\x1b");
    app.type_keys(CARRY);
    assert_eq!(app.study().first_try(), Some(true));
}

#[test]
fn the_third_miss_has_the_hint_and_the_fifth_the_answer_and_its_own_fault() {
    let mut app = open_page(last_line_blank());
    for misses in 1..=4 {
        app.type_keys(WRONG_CALL);
        assert_eq!(app.says().contains("Hint:"), misses >= 3);
    }
    app.type_keys("move(n, spare, dst, src)\n");
    let screen = app.screen();
    assert_eq!(app.tone(), Some(Tone::Neutral));
    assert!(screen.contains("The answer") && screen.contains(SECOND_CALL.trim()));
    assert!(!screen.contains("Right") && !screen.contains("Your code"));
    assert!(app.says().contains("no smaller"), "{screen}");
    assert!(app.says().ends_with("line 5: move(n, spare, dst, src)"));
}

#[test]
fn what_was_typed_is_there_when_the_page_is_opened_again() {
    let mut app = open_page(tower_page(&[BASE_CASE, BLANK, CARRY, BLANK]));
    let given = app.code();
    app.type_keys(FIRST_CALL);
    let typed = app.code();
    app.type_keys("][");
    assert_eq!((app.code(), app.row()), (typed.clone(), 4));
    app.type_keys(START_AGAIN);
    assert_eq!(app.code(), given);
    app.type_keys(START_AGAIN);
    assert_eq!(app.code(), typed);
}

#[test]
fn code_that_0_3_0_kept_runs_on_a_page_with_blanks_or_without() {
    let file = include_str!("../../../tests/stored/progress_7608b24/write.json");
    let bodies = file.split('"').filter(|text| text.contains("carry("));
    let bodies = Vec::from_iter(bodies.map(|text| text.replace("\\n", "\n")));
    assert_eq!(bodies.len(), 3);
    for page in [last_line_blank(), tower_page(&[])] {
        let app = open_page(page);
        for body in &bodies {
            let mut draft = app.study().draft.clone().unwrap();
            draft.restore(body);
            assert_eq!(draft.text(), format!("{DEF}\n{body}"));
            let judged = app.study().page().exercise().unwrap().judge(&draft.code());
            assert!(judged.unwrap().is_right());
        }
    }
}

#[test]
fn a_long_line_takes_the_room_of_the_calls_while_it_is_typed() {
    let mut app = open_page(total_page());
    let long = "return total(n-1) + n + 0 * (1 + 2 + 3 + 4 + 5 + 6 + 7 + 8)";
    app.type_keys(&format!("{long}{RUN}\n"));
    assert!(app.screen().contains(long), "{}", app.screen());
}

#[test]
fn a_plain_editor_indents_and_runs_only_when_told() {
    let mut app = open_page(total_page());
    app.type_keys("if n == 0:\nreturn [0][0]\nreturn total(n-1)\n");
    assert_eq!(app.tone(), None);
    app.type_keys("\x7f\x1b");
    assert_eq!(
        app.code(),
        TOTAL.replace(" 0\n", " [0][0]\n").replace(" + n", "")
    );
    app.update(Event::Input(Input::Key(Key::F5)));
    app.settle();
    insta::assert_snapshot!(app.screen());
    app.type_keys("\n⇲");
    app.type_keys(" + n\x12");
    assert_eq!(app.tone(), Some(Tone::Right));
}

#[test]
fn a_paste_replaces_the_code_however_it_was_copied() {
    let body = TOTAL.split_once('\n').unwrap().1;
    for text in [
        TOTAL,
        body,
        body.trim_start(),
        &format!(
            "\n{}\n\n",
            TOTAL.replace("    ", "\t").replace('\n', "\r\n")
        ),
        &format!("  {}", TOTAL.replace('\n', "\n  ").replace(' ', "\u{a0}")),
        &body.replace("\n    ", "\n")[4..],
    ] {
        let mut app = open_page(total_page());
        app.type_keys("x = 1\n");
        app.paste_in(text);
        assert_eq!(app.code(), TOTAL, "{text:?}");
    }
    let mut app = open_page(total_page());
    app.paste_in(&"pass\n".repeat(30));
    assert!(app.screen().contains("at most 30 lines"));
    app.update(Event::Input(Input::Code(format!(
        "# mine\n{TOTAL}\nprint(total(9))"
    ))));
    assert_eq!(app.tone(), Some(Tone::Right));
}

#[test]
fn no_keys_break_the_editor() {
    let keys = [
        "\n",
        "\x7f",
        "⌦",
        "←",
        "→",
        "↑",
        "↓",
        "⇱",
        "⇲",
        "\t",
        " ",
        "é",
        "漢",
        "if n:",
        "else:",
        "___",
        "return",
        RUN,
        START_AGAIN,
    ];
    for seed in 0..40 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut app = open_page(if seed % 2 == 0 {
            total_page()
        } else {
            last_line_blank()
        });
        for count in 0..300 {
            app.type_keys(random.choice(keys).unwrap());
            if count % 30 == 0 && app.open_draft().is_some() {
                assert!(
                    app.screen().contains("┌ Your code") || app.study().is_revealed(),
                    "{}",
                    app.screen()
                );
            }
        }
    }
}

#[test]
fn a_run_is_stepped_with_no_tower() {
    let page = format!(
        "task = 'Step.'\ngoal.press = 'ss'\npressed = 'sss'\nrun = 'total(3)'\ncode = '''\n{TOTAL}'''"
    );
    let mut app = open_page(page);
    app.type_keys("s");
    assert!(app.study().is_open());
    app.type_keys("s");
    assert_eq!(app.tone(), Some(Tone::Right));
    insta::assert_snapshot!(app.screen());
}

#[test]
fn a_page_can_do_without_the_board() {
    for view in ["towers", "recursion", "digits", "map"] {
        let page = format!("view = '{view}'\n");
        assert!(open_page(page.clone()).screen().contains('▀'));
        assert!(
            !open_page(page + "omit = ['board']").screen().contains('▀'),
            "{view}"
        );
    }
}

#[test]
fn the_last_page_saves_the_students_own_function() {
    let save = format!(
        "save = 'my.py'\nexplain = 'Run my.py.'\ncode = '''\n{TOTAL}\n\nprint(total(5))'''"
    );
    let file = lesson(&[total_page(), save]);
    let own = "def total(n):\n    return n and n + total(n - 1)";
    for (written, function) in [(own, own), ("return 0", TOTAL)] {
        let mut app = open_file(&file);
        app.update(Event::Input(Input::Code(format!(
            "{written}\nprint('trying')"
        ))));
        app.type_keys("⇟");
        let (name, text) = ("my.py".into(), format!("{function}\n\nprint(total(5))\n"));
        assert_eq!(app.type_keys("\n"), [Effect::Save { name, text }]);
        app.update(Event::Saved(Ok("my-2.py".into())));
        assert!(app.screen().contains("√ Saved as my-2.py. Run my-2.py."));
        app.type_keys("\n");
        assert!(app.scene.study().is_none());
    }
    let mut guest = open_file(&file);
    guest.update(Event::Joined(None));
    assert!(
        !guest
            .type_keys("]\n")
            .iter()
            .any(|it| matches!(it, Effect::Save { .. }))
    );
}

#[test]
fn a_mistake_in_a_pages_python_is_named_with_its_line() {
    let run = format!("run = 'total(3)'\ncode = '''\n{TOTAL}'''");
    let mut told = String::new();
    for (page, old, new) in [
        (total_page(), "+ n", "+ m"),
        (total_page(), "n-1", "n"),
        (total_page(), "return 0", "return 0 +"),
        (total_page(), "total(n-1) + n", "n * (n+1) // 2"),
        (total_page(), "'total(1)'", "'totl(1)'"),
        (total_page(), "'total(1)'", "'total(1'"),
        (total_page(), "total(n-1) + n", "total(n-1) + 9 ** 9 ** 9"),
        (total_page(), "'def total(n):'", "'def sum(n):'"),
        (total_page(), "'def total(n):'", "'total'"),
        (total_page(), "answer =", "given ="),
        (total_page(), "task =", "given = 'import os'\ntask ="),
        (last_line_blank(), "def move", "def hanoi"),
        (last_line_blank(), "___", "if n == 0: ___"),
        (last_line_blank(), "n == 0", "n = 0"),
        (
            last_line_blank(),
            "task =",
            "answer = 'def move(n, a, b, c): pass'\ntask =",
        ),
        (run.clone(), "total(3)", "total()"),
        (run.clone(), "return 0", "return 0.5"),
        (run, "run = 'total(3)'", "save = '../my.py'"),
    ] {
        let mistake = read(&lesson(&[page.replace(old, new)])).unwrap_err();
        told += &format!("{new:?} for {old:?}\n    {mistake}\n");
    }
    insta::assert_snapshot!(told);
}

#[test]
fn a_class_writes_and_then_watches_its_commonest_mistake() {
    let mut class = Class::new(3);
    let pages = [last_line_blank(), total_page()];
    class
        .teacher
        .start_lesson(Arc::new(read(&lesson(&pages)).unwrap()));
    class.teacher_types("?\x1b").student_types("move\n");
    class.student_sees("when the teacher asks").is_followed();

    class.teacher_types("A").student_types("\n");
    class.student_sees("Not sent");
    class
        .student_types("move(n-1, src, ")
        .teacher_types("R\x1b");
    class.student_types("dst, spare)\n");
    class
        .student_sees("Your code is in")
        .teacher_sees("1 of 1 answered");
    assert!(!class.student.screen().contains("Line 5"));

    class.teacher_types("A").is_followed();
    class.teacher_sees("1 said line 5: move(n-1, src, dst, spare)");
    class.teacher_types("\n").is_followed();
    class.student_sees("The commonest mistake. 1 disk works.");
    assert!(!class.teacher.screen().contains("Ann"));
    class.teacher_types("\n").student_sees("page 2 of");

    class
        .teacher_types("A")
        .student_types("return n and n + total(n-1)\x12");
    class.teacher_types("A").teacher_sees("1 of 1 right");
}

#[test]
fn the_tally_groups_code_and_shows_several_mistakes_in_80_columns() {
    let mut class = Class::new(3);
    let lesson = Arc::new(read(&lesson(&[total_page()])).unwrap());
    let exercise = lesson.pages[0].exercise().unwrap().clone();
    class.teacher.start_lesson(lesson);
    class.teacher_types("?\x1bAA");
    let Role::Presenter(presenter) = &mut class.teacher.role else {
        unreachable!()
    };
    let poll = presenter.orders.poll.as_mut().unwrap();
    let reply = |(old, new)| {
        let answer = Answer::Procedure(Arc::new(exercise.judge(&TOTAL.replace(old, new)).unwrap()));
        let (question, is_right) = (poll.id, poll.ask.is_right(&answer));
        Reply {
            question,
            is_right,
            answer,
        }
    };
    let replies = [
        (" + n", ""),
        (") + n", " )  # done"),
        (" + n", "\n\n"),
        ("return 0", "return 1"),
        ("n-1", "n"),
        ("n-1", "n - 1"),
    ];
    let replies = replies.map(reply);
    poll.phase = Phase::Shown(poll.count(replies.iter()));
    class.teacher.settle();
    insta::assert_snapshot!(class.teacher.screen());
}

#[test]
fn the_stored_lesson_with_python_can_be_finished() {
    let mut app = open_file(include_str!("../../../tests/stored/lessons_v2/python.toml"));
    app.type_keys("6\n\nif len(xs) <= 1:\nreturn xs\nreturn merge(xs[:1], sort(xs[1:]))\x12\nss\n");
    assert_eq!(app.program_to_save().unwrap().0, "my.py");
    let lesson = app.study().lesson.clone();
    assert!(app.library.course(&lesson).is_finished());
}
