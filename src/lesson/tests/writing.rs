//! Typing a procedure, running it and mending it, alone and in a class.

use super::*;
use crate::app::{Event, class::tests::Class, input::Input};

const FIRST_CALL: &str = "move(n-1, src, spare, dst)\n";
const SECOND_CALL: &str = "move(n-1, spare, dst, src)\n";
const WRONG_CALL: &str = "move(n-1, src, dst, spare)\n";

impl App {
    fn code(&self) -> String {
        self.study().draft.as_ref().unwrap().text()
    }

    fn says(&self) -> String {
        self.study().feedback().unwrap().reason
    }
}

#[test]
fn a_wrong_call_is_played_to_its_fault_and_mended() {
    let mut app = open("write", "Now both calls");
    app.type_keys(FIRST_CALL);
    app.type_keys("move(n-1, sr");
    insta::assert_snapshot!("writing", app.screen());
    app.type_keys("c, dst, spare)\n");
    app.settle();
    insta::assert_snapshot!("a_wrong_second_call", app.screen());

    app.type_keys("ssssssss");
    assert!(app.screen().contains("is stopped"), "{}", app.screen());
    app.type_keys("\n");
    app.type_keys(SECOND_CALL);
    assert_eq!(app.tone(), Some(Tone::Right));
    app.settle();
    assert_eq!(app.scene.stage.shown_position().to_string(), "333");
}

#[test]
fn with_no_base_case_the_stack_grows_until_it_is_stopped() {
    let mut app = open("write", "has to stop the calls");
    app.type_keys("\n");
    let depth = |app: &App| app.scene.stage.calls().unwrap().calls().len();
    assert_eq!(depth(&app), 1);
    app.settle();
    assert_eq!(depth(&app), 8);
    insta::assert_snapshot!(app.screen());
}

#[test]
fn a_line_that_cannot_be_run_is_told_at_once_and_gets_the_cursor() {
    let mut app = open("write", "Now all of it");
    app.type_keys("if n == 1: carry(n, src, dst)\nelse:\n");
    assert!(app.screen().contains("Line 3 cannot be run. Here else:"));
    // As after quitting in the middle of a line.
    let mut app = open("write", "Now all of it");
    let lines = "return\ncarry(n, s\nreturn\nreturn";
    app.update(Event::Input(Input::Paste(lines.into())));
    app.type_keys("\n");
    assert!(app.screen().contains("Line 3 cannot be run"));
    app.type_keys("carry(n, src, dst)");
    assert!(app.code().contains("return\n    carry(n, src, dst)\n"));
}

#[test]
fn the_arrows_reach_a_typo_inside_a_line() {
    let mut app = open("write", "Now you write");
    app.type_keys("move(n-1, spare, détt, src)\n←←←←←←←→\x7f\x7f\x7fst");
    assert!(app.screen().contains("move(n-1, spare, dst, src)"));
    app.type_keys("\n");
    assert!(app.screen().contains("√ Right."));
    // A line of the page's own is opened, and not replaced.
    let mut app = open("write", "This one has the right three");
    app.type_keys("←←←←←←←←\x7f0\n");
    assert!(app.screen().contains("√ Right."));
}

#[test]
fn only_a_changed_procedure_that_can_be_run_is_a_try() {
    let mut app = open("write", "Now you write");
    app.update(Event::Joined(None));
    assert_eq!(app.type_keys("\n\nprint(n)\n"), []);
    assert!(app.screen().contains("A line can be a call"));
    assert_eq!(app.type_keys("\x1b"), []);
    assert!(app.code().ends_with("___"));
    assert_eq!(app.first_try(), None);
    app.type_keys(SECOND_CALL);
    assert_eq!(app.first_try(), Some(true));
}

#[test]
fn the_third_miss_has_the_hint_and_the_fifth_the_answer() {
    let mut app = open("write", "Now you write");
    for misses in 1..=4 {
        app.type_keys(WRONG_CALL);
        assert_eq!(app.says().contains("Hint:"), misses >= 3);
    }
    app.type_keys(WRONG_CALL);
    let screen = app.screen();
    assert_eq!(app.tone(), Some(Tone::Neutral));
    assert!(screen.contains("The answer") && screen.contains(SECOND_CALL.trim()));
    assert!(!screen.contains("Right") && !screen.contains("Your code"));
}

#[test]
fn what_was_typed_is_there_when_the_page_is_opened_again() {
    let mut app = open("write", "Now both calls");
    app.type_keys(FIRST_CALL);
    let typed = app.code();
    app.type_keys("][");
    assert_eq!(app.code(), typed);
    assert_eq!(app.study().draft.as_ref().unwrap().cursor.to_string(), "5");
}

#[test]
fn typed_branches_are_indented_and_a_pasted_procedure_fills_the_lines() {
    let blanks = "    ___\n".repeat(11);
    let mut app = open_file(&format!(
        "version = 2\ntitle = 'T'\n[[page]]\ntext = 'x'\ntask = 'y'\ngoal = {{ write = 'cyclic' }}\ncode = '''\ndef move(n, src, dst, spare):\n{blanks}'''"
    ));
    let answer = crate::puzzle::Procedure::shortest(crate::puzzle::Rules::Cyclic).to_string();
    app.update(Event::Input(Input::Paste(answer.clone())));
    assert_eq!(app.code(), answer.split_once('\n').unwrap().1);
    app.type_keys("\n");
    assert_eq!(app.tone(), Some(Tone::Right));
}

#[test]
fn a_page_whose_code_is_no_procedure_is_refused() {
    for (code, cause) in [
        ("def hanoi(n):", "first line is def move"),
        (
            "def move(n, src, dst, spare):\n  print(n)",
            "line 2 of the code",
        ),
        (
            "def move(n, src, dst, spare):\n  if n == 0: ___",
            "a whole line",
        ),
    ] {
        let text = format!(
            "version = 2\ntitle = 'T'\n[[page]]\ntext = 'x'\ntask = 'y'\ngoal = {{ write = 'any' }}\ncode = '''\n{code}'''"
        );
        let mistake = read(&text).unwrap_err().to_string();
        assert!(mistake.contains(cause), "{mistake}");
    }
}

#[test]
fn a_class_writes_and_then_watches_its_commonest_mistake() {
    let mut class = Class::new(3);
    class.teacher_types("L3").student_types("move\n");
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
    class.student_sees("but line 3 left it on B");
    assert!(!class.teacher.screen().contains("Ann"));
    class.teacher_types("\n").student_sees("page 2 of");
}
