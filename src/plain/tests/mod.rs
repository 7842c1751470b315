//! Conversations with the app.

mod path;

use super::Conversation;
use crate::{
    app::{App, Event, class::tests::Class, tests::app},
    lesson::BUILT_IN,
    plain::speech::spoken,
};

/// A user who has only the lines.
pub struct Listener {
    pub app: App,
    conversation: Conversation,
    /// All that was said in reply to the last line.
    pub heard: String,
}

impl Listener {
    pub fn new(mut app: App) -> Self {
        let mut conversation = Conversation::default();
        let heard = conversation.news(&mut app).join("\n");
        Self {
            app,
            conversation,
            heard,
        }
    }

    /// Types each of the lines, which `|` separates.
    pub fn types(&mut self, lines: &str) -> &mut Self {
        for line in lines.split('|') {
            self.heard = self.conversation.hear(line, &mut self.app).1.join("\n");
        }
        self
    }

    #[track_caller]
    pub fn hears(&mut self, text: &str) -> &mut Self {
        assert!(self.heard.contains(text), "no {text:?} in:\n{}", self.heard);
        self
    }

    /// Joins a class, or hears what its teacher has done since.
    fn follows(&mut self, class: &Class) -> &mut Self {
        let broadcast = class.teacher.broadcast().into();
        self.app.update(match self.app.role.student() {
            Some(_) => Event::Teacher(broadcast),
            None => Event::Joined(Some(broadcast)),
        });
        self.heard = self.conversation.news(&mut self.app).join("\n");
        self
    }
}

#[test]
fn only_what_has_changed_is_said() {
    let mut user = Listener::new(app(3));
    user.hears("Dave needs 7 moves").types("next");
    let moves = "Dave, move 1 of 7: disk 1 from A to C. Earl-equivalent 2.\n\
                 Earl, move 1 of 26: disk 1 from A to B.";
    assert_eq!(user.heard, moves);
    let board = "Dave: Peg A has disks 3 and 2. B is empty. C has disk 1.\n\
                 Earl: Peg A has disks 3 and 2. B has disk 1. C is empty.";
    assert_eq!(user.types(" Board ").heard, board);
    user.types("back|back").hears("Nothing has changed");
    user.types("disks 9|go 265")
        .hears("Earl-equivalent 16,418.");
    user.types("go 512").hears("does not exist");
    user.types("disks 1000|board")
        .hears("disks 1000 down to 1.");
}

#[test]
fn the_views_are_said_as_their_working() {
    let mut user = Listener::new(app(3));
    user.types("go 5|digits").hears("1 0 1, which makes 5");
    user.hears("2 1 2, which makes 23")
        .hears("costs 2 times 9 = 18");
    user.types("map")
        .hears("from B to C, which gives C.C.A, with 1 left");
    user.types("step").hears("Waiting: move 1 disk B to A");
}

#[test]
fn a_move_is_two_pegs_and_an_empty_peg_lifts_nothing() {
    let mut user = Listener::new(app(2));
    user.types("try|b a").hears("peg B is empty");
    user.types("a c").hears("wasted").hears("u takes it back");
    user.types("u|hint").hears("move disk 1 from A to B");
    user.types("Move disk 1 from A to B.|a|b c")
        .hears("Put the lifted disk down");
    user.types("c|23").hears("Solved in 3 moves");
}

#[test]
fn a_follower_hears_where_the_teacher_stopped() {
    let mut class = Class::new(5);
    let mut student = Listener::new(app(1));
    student.follows(&class).hears("following the teacher");
    class.teacher.type_keys(" ");
    for _ in 0..5 {
        class
            .teacher
            .update(Event::Elapsed(std::time::Duration::from_secs(1)));
        assert_eq!(student.follows(&class).heard, "");
    }
    class.teacher.type_keys(" ");
    student.follows(&class).hears("Dave, move 10 of 31");
}

#[test]
fn no_word_gives_away_the_answer_to_the_teachers_question() {
    for number in 1..=6 {
        let mut class = Class::new(6);
        class.teacher.type_keys(&format!("g21\nA{number}"));
        let ask = class.teacher.scene.asked().unwrap().ask.clone();
        let mut student = Listener::new(app(1));
        let mut heard = student.follows(&class).heard.clone();
        for word in [
            "board", "calls", "digits", "map", "code", "next", "step", "hint", "go 22",
        ] {
            heard += &student.types(word).heard;
        }
        assert_eq!(student.app.scene, class.teacher.scene);
        let answer = ask.show(ask.answer());
        let heard = heard.replace(&spoken(ask.wording()), "").replace('.', "");
        // The move that was last made is no secret, and may have the pegs of the next.
        let mut secrets = heard.lines().filter(|it| !it.starts_with("Last move"));
        assert!(
            !secrets.any(|it| it.contains(&spoken(&answer))),
            "{answer} in:\n{heard}"
        );
        student.types(&answer).hears("Your answer is in");
        class.teacher.type_keys("A");
        student.follows(&class).hears("You were right");
    }
}

#[test]
fn code_that_the_teacher_asks_for_is_announced_and_its_answer_is_said_at_once() {
    let mut class = Class::new(3);
    class.teacher.type_keys("L3A");
    let mut student = Listener::new(app(1));
    student.follows(&class).hears("You have one answer");
    student
        .types("move(n-1, src, dst, spare)|")
        .hears("Your code is in");
    class.teacher.type_keys("A");
    student.follows(&class).hears("move(n-1, spare, dst, src)");
}

#[test]
fn half_typed_code_is_dropped_with_its_page() {
    let mut user = Listener::new(app(3));
    user.types("lessons|3|move(|leave|next")
        .hears("Dave, move 1");
}

#[test]
fn the_rest_of_a_late_answer_is_no_word() {
    let mut class = Class::new(3);
    class.teacher.type_keys("A\nA");
    let mut student = Listener::new(app(1));
    student.follows(&class).types("a c").hears("Too late");
    assert!(student.app.is_following());
}

#[test]
fn every_page_is_said_in_ascii_and_names_no_key_that_cannot_be_typed() {
    for (number, lesson) in (1..).zip(BUILT_IN.iter()) {
        let mut user = Listener::new(app(3));
        user.types(&format!("lessons|{number}"));
        for page in 1..=lesson.pages.len() {
            user.hears(&format!("page {page} of"));
            let keys = ["Ctrl", "Esc", "F5", "arrow", "Tab "];
            let is_clear = user.heard.is_ascii() && !keys.iter().any(|it| user.heard.contains(it));
            assert!(is_clear, "{}", user.heard);
            user.types("skip");
        }
    }
}
