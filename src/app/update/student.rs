//! A student's side of a class: following, the challenge, and coming back after a lost connection.

use std::sync::Arc;

use crate::{
    app::{
        class::{Activity, Attention, Broadcast, Effort, Order, Role, Student},
        input::Input,
        scene::{Guide, Scene},
        state::{App, Overlay},
    },
    lesson::Study,
    stage::{action::Outcome, attempt::Remark, view::View},
};

/// What is on the screen of a student who has a challenge to do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sight {
    Challenge,
    OtherPractice,
    TheWay,
}

impl App {
    /// An app that opens as this one does, with the same lessons and the same use of the mouse.
    pub fn for_student(&self, seed: u64) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            ..self.clone()
        }
    }

    /// Joins a class, for the first time or after a lost connection. A class with no presenter has
    /// no `teacher`.
    pub fn join(&mut self, teacher: Option<Arc<Broadcast>>) {
        self.overlay = None;
        self.notice = None;
        let Some(teacher) = teacher else {
            self.role = Role::Guest;
            return;
        };
        if self.role.student().is_none() {
            self.role = Role::Student(Student::new(teacher));
            return self.obey();
        }
        self.scene.stage.pause();
        // To come back is to hear the news late.
        self.on_broadcast(teacher);
        // Whoever was only looking around is better off back with the class.
        if self.scene.stage.attempt().is_none() && self.scene.study().is_none() {
            self.obey();
        }
    }

    /// What the roster says that a student is doing.
    pub fn activity(&self) -> Activity {
        match self.scene.guide {
            _ if self.is_following() => Activity::Following,
            Guide::Challenge(_) => Activity::Solving,
            Guide::Lesson(_) => Activity::Studying,
            Guide::Free | Guide::Question(_) => Activity::Exploring,
        }
    }

    /// What the teacher sees on opening this student. For a follower that is their try at the
    /// challenge, if they have one, so that it can be discussed after the class is called back.
    pub fn board(&self, teacher: &Scene) -> Scene {
        if !self.is_following() {
            return self.scene.clone();
        }
        let mut scene = teacher.clone();
        if let Some(effort) = self.role.student().and_then(|it| it.effort.as_ref()) {
            scene.open_challenge(effort.challenge, effort.attempt().clone());
        }
        scene
    }

    pub(super) fn student_input(&mut self, input: Input) -> Outcome {
        let before = self.sight();
        let had_task = self.scene.study().is_some_and(Study::is_open);
        let outcome = self.input(input);
        let Role::Student(student) = &mut self.role else {
            return outcome;
        };
        if student.attention != Attention::Own
            && matches!(outcome, Outcome::Changed | Outcome::Solved)
        {
            // The teacher's page says "Press s", and whoever does so has not wandered off.
            let page = self.scene.study().map(Study::title);
            let is_doing_page = (had_task || student.attention == Attention::TeachersPage)
                && page == student.teacher.scene.study().map(Study::title)
                && self.scene.stage.attempt().is_none();
            if is_doing_page {
                student.attention = Attention::TeachersPage;
            } else {
                student.attention = Attention::Own;
                self.notice.get_or_insert_with(|| {
                    "You are on your own now. f follows the teacher again.".into()
                });
            }
        }
        self.note_effort(before);
        outcome
    }

    /// Only the student's own pegs give no help with a challenge: the teacher, the solvers, a
    /// lesson and the other views all show the way, as does a hint in other practice.
    fn sight(&self) -> Sight {
        match (&self.scene.guide, self.scene.stage.attempt()) {
            _ if self.is_following() || self.scene.view != View::Towers => Sight::TheWay,
            (Guide::Challenge(_), _) => Sight::Challenge,
            (Guide::Free, Some(attempt)) if !matches!(attempt.remark, Some(Remark::Hint(_))) => {
                Sight::OtherPractice
            }
            _ => Sight::TheWay,
        }
    }

    /// Records what a key has done to the try at the challenge. A peek is one hint, however long.
    fn note_effort(&mut self, before: Sight) {
        let now = self.sight();
        let Role::Student(Student {
            effort: Some(effort),
            is_at_work: true,
            ..
        }) = &mut self.role
        else {
            return;
        };
        let is_in_challenge = self.scene.challenge().is_some();
        let shown = self.scene.stage.attempt_mut().filter(|_| is_in_challenge);
        if let Some(attempt) = &shown {
            effort.advance(attempt);
        }
        if now == Sight::TheWay && before != now {
            effort.peek();
        }
        if let Some(attempt) = shown {
            attempt.hints = effort.attempt().hints;
        }
        let notice = match now {
            _ if now == before || effort.attempt().is_solved() => return,
            Sight::TheWay if is_in_challenge => "This view shows the way, so it counts as a hint.",
            Sight::TheWay => {
                "This shows the way, so it counts as a hint. C goes back to the challenge."
            }
            Sight::OtherPractice if before == Sight::Challenge => {
                "You have left the challenge. C goes back to it."
            }
            _ => return,
        };
        self.notice = Some(notice.into());
    }

    pub(super) fn on_broadcast(&mut self, teacher: Arc<Broadcast>) {
        let asked = self.question_in_hand();
        let Role::Student(student) = &mut self.role else {
            return;
        };
        let before = std::mem::replace(&mut student.teacher, teacher);
        let orders = &student.teacher.orders;
        let replaced = (student.effort).take_if(|it| Some(it.challenge) != orders.challenge_id());
        let follows = match student.attention {
            Attention::Teacher => true,
            Attention::TeachersPage => student.teacher.scene.guide != before.scene.guide,
            Attention::Own => false,
        };
        if orders.given != before.orders.given {
            student.page_try.take_if(|_| orders.open_poll().is_some());
            let had_try = self.keep_as_practice(replaced);
            let had_practice = self.keep_attempt();
            self.obey();
            if (had_try || had_practice) && self.scene.challenge().is_some() {
                self.remark(
                    "A challenge from the teacher. After it, u brings back what you had begun.",
                );
            }
        } else if follows {
            self.follow();
        }
        self.update_answer_line(asked);
    }

    fn obey(&mut self) {
        let Role::Student(student) = &mut self.role else {
            return;
        };
        self.notice = None;
        student.is_at_work = false;
        if student.teacher.orders.latest == Order::Work {
            self.overlay = None;
            self.show_challenge();
        } else {
            // The rest of a half-typed answer is on its way, and must not be taken for keys.
            let is_answer = |it: &Overlay| matches!(it, Overlay::Prompt(line) if line.is_answer());
            self.overlay = self.overlay.take().filter(is_answer);
            self.follow();
        }
    }

    fn follow(&mut self) {
        if let Role::Student(student) = &mut self.role {
            student.attention = Attention::Teacher;
            self.scene.clone_from(&student.teacher.scene);
            // Asked for a procedure, each student writes their own.
            if student.teacher.orders.open_poll().is_some() && self.scene.has_draft() {
                student.attention = Attention::TeachersPage;
                self.take_up_draft();
            }
        }
    }

    pub(super) fn follow_by_choice(&mut self) {
        self.keep_attempt();
        self.follow();
    }

    /// An unfinished try at a challenge that is over lives on as practice, which earns no mark.
    fn keep_as_practice(&mut self, effort: Option<Effort>) -> bool {
        let Some(effort) = effort.filter(|it| !it.attempt().is_solved()) else {
            return false;
        };
        let mut scene = self.scene.clone();
        scene.open_challenge(effort.challenge, effort.attempt().clone());
        scene.guide = Guide::Free;
        let is_kept = scene.is_mid_practice();
        if is_kept {
            self.left_attempt = Some(scene);
        }
        is_kept
    }

    /// Goes on with an unfinished try, or else starts a new one.
    pub(super) fn take_challenge(&mut self) {
        if let Role::Student(student) = &mut self.role
            && let Some(effort) = &mut student.effort
        {
            effort.try_again();
        }
        self.keep_attempt();
        self.show_challenge();
    }

    /// Puts the latest try at the latest challenge on the board.
    fn show_challenge(&mut self) {
        let Role::Student(student) = &mut self.role else {
            return;
        };
        let Some(challenge) = &student.teacher.orders.challenge else {
            return;
        };
        let effort = student.effort.get_or_insert_with(|| Effort::new(challenge));
        student.attention = Attention::Own;
        student.is_at_work = true;
        self.scene
            .open_challenge(challenge.id, effort.attempt().clone());
    }
}
