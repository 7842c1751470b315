//! The class's state machine: a teacher's app and a student's, with the broadcasts passed by hand.

use std::sync::Arc;

use super::{Activity, Entry, Invitation, Roster};
use crate::app::{App, Effect, Event, scene::ChallengeId, tests::app};

struct Class {
    teacher: App,
    student: App,
}

impl Class {
    fn new(disks: usize) -> Self {
        let mut teacher = app(disks);
        teacher.present(Invitation {
            command: String::new(),
            code: None,
            lines: Vec::new(),
        });
        teacher.overlay = None;
        let mut student = app(1);
        student.join(Arc::new(teacher.broadcast()));
        Self { teacher, student }
    }

    fn teacher_types(&mut self, keys: &str) {
        let entry = Entry {
            name: "ann".into(),
            standing: self.student.standing(),
        };
        let roster = Roster {
            entries: vec![entry],
            troubles: Vec::new(),
        };
        self.teacher.update(Event::Roster(roster));
        self.teacher.type_keys(keys);
        self.student
            .update(Event::Teacher(Arc::new(self.teacher.broadcast())));
    }

    fn moves(&self) -> Option<u64> {
        self.student.standing().score.map(|score| score.moves)
    }
}

#[test]
fn a_student_follows_until_they_change_the_scene() {
    let mut class = Class::new(3);
    class.student.type_keys("?\x1bh");
    class.teacher_types("g5\n");
    assert_eq!(class.student.scene, class.teacher.scene);

    class.student.type_keys("l");
    class.teacher_types("g2\n");
    assert_eq!(class.student.standing().activity, Activity::Exploring);
    assert_ne!(class.student.scene, class.teacher.scene);

    class.student.type_keys("f");
    assert_eq!(class.student.scene, class.teacher.scene);
}

#[test]
fn an_attempt_survives_being_called_back() {
    let mut class = Class::new(2);
    class.teacher_types("c");
    class.student.type_keys("12");
    class.teacher_types("F");
    assert_eq!(class.student.standing().activity, Activity::Following);

    let effects = class.student.type_keys("C1323");
    let [Effect::Finished(finish)] = &effects[..] else {
        panic!("{effects:?}")
    };
    assert_eq!(
        (finish.challenge, finish.attempt.moves),
        (Some(ChallengeId(1)), 3)
    );
}

#[test]
fn trying_again_keeps_the_best_finish() {
    let mut class = Class::new(1);
    class.teacher_types("c");
    assert_eq!(class.student.type_keys("13u13").len(), 1);
    class.student.type_keys("C1223");
    assert_eq!(class.moves(), Some(1));
}

#[test]
fn starting_everyone_over_takes_a_second_press() {
    let mut class = Class::new(3);
    class.teacher_types("c");
    class.student.type_keys("13");
    class.teacher_types("c");
    assert_eq!(class.moves(), Some(1));
    class.teacher_types("c");
    assert_eq!(class.moves(), Some(0));
}
