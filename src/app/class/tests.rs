//! The class's state machine: a teacher's app and a student's, and between them the room's rules.

use std::{sync::Arc, time::Duration};

use super::{Activity, Entry, Finish, Invitation, Record, Roster, Score, Work};
use crate::{
    app::{
        App, Effect, Event,
        input::{Gesture, Input, Key},
        scene::ChallengeId,
        tests::app,
    },
    lesson::{BUILT_IN, Study},
    question::{Answer, Ask},
    stage::action::{TerminalAction, Way},
};

const QUIT: Effect = Effect::Terminal(TerminalAction::Quit);

pub struct Class {
    pub teacher: App,
    pub student: App,
    record: Record,
    /// The room's clock.
    now: Duration,
    /// All that the room has accepted.
    accepted: Vec<Work>,
}

impl Class {
    pub fn new(disks: usize) -> Self {
        let mut teacher = app(disks);
        teacher.present(Invitation {
            command: "ssh NAME@host".into(),
            code: None,
            lines: vec!["Students run: ssh NAME@host".into()],
        });
        teacher.overlay = None;
        let mut class = Self {
            teacher,
            student: app(1),
            record: Record::default(),
            now: Duration::ZERO,
            accepted: Vec::new(),
        };
        class.student.update(class.joining());
        class
    }

    fn joining(&self) -> Event {
        Event::Joined(Some(Arc::new(self.teacher.broadcast())))
    }

    pub fn teacher_types(&mut self, keys: &str) -> &mut Self {
        self.teacher.type_keys(keys);
        self.student_gets(Event::Teacher(Arc::new(self.teacher.broadcast())))
    }

    pub fn student_types(&mut self, keys: &str) -> &mut Self {
        let effects = self.student.type_keys(keys);
        self.report(effects)
    }

    pub fn student_gets(&mut self, event: Event) -> &mut Self {
        let effects = self.student.update(event);
        self.report(effects)
    }

    /// Does the server's part: hands the work in, and brings the teacher the roster.
    pub fn report(&mut self, effects: Vec<Effect>) -> &mut Self {
        let orders = self.teacher.role.orders().unwrap();
        let open = orders.open_poll().map(|poll| poll.id);
        for effect in effects {
            let Effect::HandIn(work) = effect else {
                continue;
            };
            if self.record.accept(&work, open, self.now) {
                self.accepted.push(work);
            } else {
                let standing = self.record.reply.clone();
                self.student.update(Event::AnswerRefused { standing });
            }
        }
        self.teacher.update(Event::Roster(Box::new(Roster {
            entries: vec![self.entry()],
            ..Roster::default()
        })));
        self
    }

    fn entry(&self) -> Entry {
        let (student, activity) = (self.student.role.student(), self.student.activity());
        self.record.entry("Ann".into(), student, activity, self.now)
    }

    /// The puzzles that these keys hand in as solved.
    fn finishes(&mut self, keys: &str) -> Vec<Finish> {
        self.accepted.clear();
        let accepted = self.student_types(keys).accepted.iter();
        let finishes = accepted.filter_map(|work| match work {
            Work::Solved(finish) => Some((**finish).clone()),
            _ => None,
        });
        finishes.collect()
    }

    fn rejoin(&mut self) -> &mut Self {
        self.student_gets(self.joining())
    }

    fn turn_pages_until(&mut self, is_wanted: impl Fn(&App) -> bool) -> &mut Self {
        while !is_wanted(&self.teacher) {
            let page = self.teacher.scene.study().map(Study::index);
            self.teacher_types("]");
            assert!(self.teacher.scene.study().map(Study::index) > page);
        }
        self
    }

    /// The keys that give an answer.
    fn typed(&self, ask: &Ask, answer: &Answer) -> String {
        match ask.choices().is_empty() {
            true => answer.write(self.student.scene.names()) + "\n",
            false => ask.show(answer)[..1].to_owned() + "\n",
        }
    }

    fn score(&self) -> Score {
        let student = self.student.role.student().unwrap();
        student.effort.as_ref().unwrap().score()
    }

    #[track_caller]
    pub fn student_sees(&mut self, text: &str) -> &mut Self {
        let screen = self.student.screen();
        assert!(screen.contains(text), "no {text:?} in:\n{screen}");
        self
    }

    #[track_caller]
    pub fn teacher_sees(&mut self, text: &str) -> &mut Self {
        let screen = self.teacher.screen();
        assert!(screen.contains(text), "no {text:?} in:\n{screen}");
        self
    }

    #[track_caller]
    pub fn is_followed(&mut self) -> &mut Self {
        assert!(self.student.is_following());
        assert_eq!(self.student.scene, self.teacher.scene);
        self
    }
}

#[test]
fn a_student_follows_until_they_change_the_scene() {
    let mut class = Class::new(3);
    class
        .student_types("?\x1bh")
        .teacher_types("g5\n")
        .is_followed();

    class.student_types("l").teacher_types("g2\n");
    assert_eq!(class.student.activity(), Activity::Exploring);
    assert_ne!(class.student.scene, class.teacher.scene);
    class.student_types("f").is_followed();
}

#[test]
fn an_attempt_survives_being_called_back_and_a_lost_connection() {
    let mut class = Class::new(2);
    class.teacher_types("c").student_types("12i");
    class
        .teacher_types("F")
        .is_followed()
        .rejoin()
        .is_followed();

    let finishes = class.student_types("C13").rejoin().finishes("23");
    let [finish] = &finishes[..] else {
        panic!("{finishes:?}")
    };
    assert_eq!(finish.challenge, Some(ChallengeId(1)));
    assert_eq!((finish.attempt.moves, finish.attempt.hints), (3, 1));
    class.rejoin().student_sees("Solved in 3 moves");
}

#[test]
fn the_first_move_is_a_try_and_a_minute_with_no_progress_is_stuck() {
    let mut class = Class::new(3);
    class.now = Duration::from_secs(100);
    class.teacher_types("C");
    let mut play = |keys, seconds| {
        class.now = Duration::from_secs(seconds);
        class.accepted.clear();
        class.student_types(keys);
        let has_begun = class.accepted.contains(&Work::Began(ChallengeId(1)));
        (has_begun, class.entry().is_stuck)
    };
    assert_eq!(play("", 100), (false, false));
    assert_eq!(play("ab", 159), (true, false));
    assert_eq!(play("", 160), (false, true));
    assert_eq!(play("bc", 161), (false, false));
    assert_eq!(play("cbbccbbccbbc", 162), (false, true));
}

#[test]
fn an_answer_that_crosses_the_close_is_refused_and_is_in_no_tally() {
    let mut class = Class::new(3);
    class.teacher_types("A\n").teacher.type_keys("A");
    class.student_types("a c\n").student_sees("Too late");
    assert_eq!(class.accepted, []);
    class.teacher_sees("0 of 0 right");
}

#[test]
fn trying_again_keeps_the_best_finish_and_every_hint() {
    let mut class = Class::new(1);
    class.teacher_types("c");
    assert_eq!(class.finishes("i1223u13").len(), 1);
    let finishes = class.finishes("pC13");
    assert!(matches!(&finishes[..], [it] if it.attempt.hints == 1));
    class.student_types("C1223");
    assert_eq!((class.score().moves, class.score().hints), (1, 2));
}

#[test]
fn each_look_at_the_way_is_a_hint_that_nothing_takes_back() {
    for (keys, hints) in [
        ("pllllC", 1),
        ("\x1bu", 1),
        ("vvvv", 1),
        ("vvvvvvvv", 2),
        ("fC", 1),
        ("L1C", 1),
        ("\t\tiaciC", 2),
        ("ixuu", 1),
        ("xC↑u?\x1b", 0),
    ] {
        let mut class = Class::new(3);
        class
            .teacher_types("C")
            .student_types("ac")
            .student_types(keys);
        assert_eq!(class.score().hints, hints, "{keys}");
    }
}

#[test]
fn being_called_back_is_no_hint_and_nor_is_exploring_afterwards() {
    let mut class = Class::new(3);
    class
        .teacher_types("C")
        .teacher_types("Fll")
        .student_types("lvC");
    assert_eq!(class.score().hints, 0);
    assert_eq!(class.student_types("v").score().hints, 1);
}

#[test]
fn undo_revives_no_earlier_challenge_or_try() {
    let mut class = Class::new(2);
    class.teacher_types("C").student_types("abacx");
    class.teacher_types("↑CC").student_types("uuuu");
    assert_eq!(class.student.scene.challenge(), Some(ChallengeId(2)));
    class.teacher_types("F");
    for _ in 0..8 {
        let challenge = class.student_types("u").student.scene.challenge();
        assert_ne!(challenge, Some(ChallengeId(1)));
    }

    let mut class = Class::new(1);
    class.teacher_types("C").student_types("abxCbc");
    class.teacher_types("F");
    assert_eq!(class.finishes("ubc"), []);
}

#[test]
fn starting_everyone_over_takes_a_second_press() {
    let mut class = Class::new(3);
    class.teacher_types("c").student_types("13");
    assert_eq!(class.teacher_types("c↑↓C").score().moves, 1);
    assert_eq!(class.teacher_types("C").score().moves, 0);
}

#[test]
fn a_new_challenge_destroys_no_attempt_even_of_a_student_who_is_away() {
    for (before, begun) in [("", "pac"), ("C", "ac"), ("C", "acf")] {
        for is_away in [false, true] {
            let mut class = Class::new(3);
            class.teacher_types(before).student_types(begun);
            if before == "C" {
                class.teacher_types("↑C").teacher_sees("1 student still");
                assert_eq!(class.score().moves, 1);
            }
            if is_away {
                class.teacher.type_keys("C");
                class.rejoin();
            } else {
                class.teacher_types("C").student_sees("u brings back");
            }
            class.student_sees("Moves made 0").teacher_types("F");
            class.student_types("u").student_sees("Moves made 1");
            assert_eq!(class.student.type_keys("abcbacbabcac"), [], "no mark");
        }
    }
}

#[test]
fn ending_a_class_with_students_in_it_takes_a_second_q_or_ctrl_c() {
    let mut class = Class::new(3);
    assert_eq!(class.teacher.type_keys("q"), [QUIT]);
    class.student_types("");
    assert_eq!(class.teacher.type_keys("qlq"), []);
    assert_eq!(class.teacher.type_keys("q"), [QUIT]);
    let ctrl_c = Event::Input(Input::Key(Key::Ctrl('c')));
    assert_eq!(class.teacher.update(ctrl_c), [QUIT]);
}

#[test]
fn a_question_is_asked_answered_once_and_revealed() {
    let mut class = Class::new(3);
    class.student_types("v").teacher_types("lA\n").is_followed();
    class.teacher_sees("0 of 1 answered");
    class
        .student_types("what\n")
        .teacher_sees("0 of 1 answered");
    class
        .student
        .update(Event::Input(Input::Key(Key::Ctrl('u'))));
    class
        .student_types("a c\na b\n")
        .teacher_sees("1 of 1 answered");
    class
        .student_types("?\x1b")
        .student_sees("Your answer is in: A→C");

    class.teacher_types("A").is_followed();
    class
        .student_sees("0 of 1 right")
        .student_sees("You said A→C");
    class.teacher_sees("The answer is A→B");
    assert!(!class.teacher.screen().contains("Ann"));
    class.teacher_types("R").teacher_sees("wrong: A→C");

    // The move stays made, so the next question is about the one after it.
    class.teacher_types("A\n").student_types("c b\n");
    class.teacher_types("A").student_sees("You were right: C→B");
    class.teacher_types("\n").is_followed();
    assert_eq!(class.teacher.scene.stage.progress().unwrap().0, &3.into());
}

#[test]
fn no_key_or_wheel_changes_the_board_while_a_question_is_open() {
    for number in 1..=6 {
        let mut class = Class::new(4);
        class.teacher_types(&format!("lllA{number}"));
        let asked = class.teacher.scene.clone();
        let answer = asked.asked().unwrap().ask.answer().write(asked.names());
        let keys = "→←⇲⇟↑\t\x1b\nlsovgpiLxueCfF ,z]";
        class.student_types("→⇲⇟↑\t\x1b\n]").is_followed();
        class.student_types(&format!("{answer}\n{keys}"));
        let wheel = Input::Mouse(Gesture::Wheel(Way::On), None);
        class.student.update(Event::Input(wheel));
        class.is_followed().teacher_types(keys).is_followed();
        assert_eq!(class.teacher.scene, asked);
        class.teacher_types("A").student_sees("You were right");
    }
}

#[test]
fn a_closed_question_closes_the_line_and_the_rest_of_the_answer_is_no_command() {
    let mut class = Class::new(3);
    class.teacher_types("A\n").student_types("a");
    class.teacher_types("A").student_sees("Too late");
    assert_eq!(class.student.overlay, None);
    assert_eq!(class.student.type_keys(" to spare\n"), []);
    class
        .student_types("")
        .student_sees("Too late")
        .is_followed();
    class.teacher_sees("0 of 0 right");
}

#[test]
fn an_answer_begun_before_the_teacher_asks_its_page_is_kept() {
    let mut class = Class::new(3);
    class.teacher_types("L1");
    class.turn_pages_until(|app| app.open_question().is_some());
    class.student_types("c").teacher_types("A");
    class.student_sees("Answer the teacher: c");
}

#[test]
fn every_lesson_can_be_taught_without_anyone_ceasing_to_follow() {
    for lesson in 1..=BUILT_IN.len() {
        let mut class = Class::new(3);
        class.teacher_types(&format!("L{lesson}"));
        let mut asked = 0;
        while let Some(study) = class.teacher.scene.study().cloned() {
            if let Some(ask) = study.ask() {
                asked += 1;
                class.teacher_types("A");
                if let Answer::Procedure(judged) = ask.answer() {
                    class
                        .student
                        .update(Event::Input(Input::Paste(judged.code())));
                    class.student_types("\x12");
                } else {
                    let answer = class.typed(&ask, ask.answer());
                    class.student_types(&answer).is_followed();
                }
                class.teacher_sees("1 of 1 answered").teacher_types("A");
                class
                    .teacher_sees("1 of 1 right")
                    .student_sees("You were right");
                let is_too_wide = ask.show(ask.answer()).chars().count() > 63;
                assert_eq!(
                    class.student.screen().trim_end().ends_with('…'),
                    is_too_wide && study.draft.is_none()
                );
                class.student_types("\n").is_followed();
            }
            let has_blanks = study.blank().is_some() && study.has_more();
            class
                .teacher_types(if has_blanks { "\n" } else { "]" })
                .is_followed();
            assert!(class.teacher.shown_tally().is_none());
            let place = |it: &Study| (it.index(), it.blank().and_then(|_| it.score()));
            assert!(class.teacher.scene.study().map(place) != Some(place(&study)));
        }
        assert!(asked > 0, "lesson {lesson}");
    }
}

#[test]
fn a_follower_who_presses_what_the_page_says_keeps_following() {
    let mut class = Class::new(3);
    class.teacher_types("L2").student_types("ooo");
    class.student_sees("√ Done").student_sees("following");
    class.teacher_types("o").student_sees("√ Done");
    class.teacher_types("]").is_followed();

    // A puzzle takes longer, and the teacher's next page must not snatch it away.
    class.teacher_types("\x1bL1");
    class.turn_pages_until(|app| app.scene.stage.attempt().is_some());
    assert!(!class.student_types("a").student.is_following());
}

#[test]
fn a_long_answer_is_whole_in_the_tally_and_a_solo_menu_has_no_earl() {
    let mut class = Class::new(3);
    class.teacher_types("eA").teacher_sees("The next move");
    assert!(!class.teacher.screen().contains("Earl"));
    class.teacher_types("\x1bL2");
    class.turn_pages_until(|app| app.screen().contains("call that move("));
    class.teacher_types("A").student_types("9 a b c\n");
    class.teacher_types("A").teacher_sees("] goes on");
    class.teacher_sees("1 said move(9, A, B, C)");
}

#[test]
fn an_unasked_answer_gets_no_verdict_in_class_and_is_on_the_roster_in_study_alone() {
    let mut class = Class::new(3);
    class.teacher_types("L2");
    let is_number =
        |ask: &Ask| matches!(ask.answer(), Answer::Number(_)) && ask.choices().is_empty();
    class.turn_pages_until(|app| app.scene.study().and_then(Study::ask).iter().any(is_number));
    class.student_sees("The teacher will ask this");
    class.student_types("999\n999\n999\n").is_followed();
    class.student_sees("Not sent");
    assert_eq!(class.student.role.student().unwrap().page_try, None);
    class
        .teacher_types("R")
        .student_types("][999\n")
        .teacher_sees("wrong: recursion");
    class
        .student_types("999\n999\n")
        .teacher_sees("stuck: recursion");
    class
        .teacher_types("\x1bA")
        .is_followed()
        .teacher_sees("0 of 1 answered");
}

#[test]
fn an_answer_survives_a_lost_connection() {
    let mut class = Class::new(3);
    class.teacher_types("A\n").student_types("a b\n");
    class.rejoin().student_types("a c\n").teacher_types("A");
    class.teacher_sees("0 of 1 right");
}

#[test]
fn a_position_off_the_route_can_be_asked_about() {
    let mut class = Class::new(3);
    class.teacher_types("pabA\n").student_types("7\n");
    class.teacher_types("A").teacher_sees("1 of 1 right");
    class.teacher_types("\x1b").teacher_sees("Moves made 1");
}

#[test]
fn the_line_to_join_is_shown_only_while_the_mouse_is_free() {
    let mut class = Class::new(3);
    assert!(class.teacher.captures_mouse() && !class.teacher.screen().contains("ssh"));
    class.teacher.has_mouse = false;
    class.teacher_sees("ssh NAME@host");
}

#[test]
fn a_latecomer_is_shown_how_to_join_and_nobody_is_named() {
    let mut class = Class::new(3);
    class.teacher_types("A\n").student_types("a b\n");
    class.teacher_sees("J shows how to join");
    class.teacher_types("J").teacher_sees("ssh NAME@host");
    assert!(!class.teacher.captures_mouse() && !class.teacher.screen().contains("Ann"));
    class.teacher_types("\x1b").teacher_sees("1 of 1 answered");
}

#[test]
fn the_rosters_cursor_stays_on_its_student_when_another_joins() {
    let mut class = Class::new(3);
    class.teacher_types("R");
    let mut roster = class.teacher.role.presenter().unwrap().roster.clone();
    let newcomer = Entry {
        name: "Al".into(),
        ..roster.entries[0].clone()
    };
    roster.entries.insert(0, newcomer);
    class.teacher.update(Event::Roster(roster));
    class.teacher.type_keys("\n");
    assert_eq!(class.teacher.watched(), Some("Ann"));
}

#[test]
fn text_that_was_refused_or_left_lying_makes_way_for_the_next_question() {
    for keys in ["dunno\n", "a "] {
        let mut class = Class::new(3);
        class
            .teacher_types("A\n")
            .student_types(keys)
            .teacher_types("A");
        class.teacher_types("A\n").student_types("a b\n");
        class.teacher_types("A").student_sees("You were right");
    }
}

#[test]
fn an_arrow_keeps_refused_text_to_be_added_to() {
    let mut class = Class::new(3);
    class.teacher_types("A\n").student_types("a\n↑c\n");
    class.student_sees("Your answer is in: A→C");
}

#[test]
fn the_teachers_slips_in_a_lesson_are_forgiven_or_explained() {
    let mut class = Class::new(3);
    class.teacher_types("L2");
    class.turn_pages_until(|app| app.scene.study().and_then(Study::ask).is_some());
    class.teacher_types("aA").teacher_sees("0 of 1 answered");
    class.teacher_types("⇟").teacher_sees("closed the question");
    while class.teacher.scene.study().is_some() {
        class.teacher_types("]");
    }
    class.teacher_sees("That was the last page.");
    assert!(!class.teacher.screen().contains("still to do"));
}
