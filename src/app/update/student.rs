//! A student's side of a class: following, answering, the challenge, and coming back after a lost
//! connection.

use std::sync::Arc;

use crate::{
    app::{
        class::{Broadcast, Effort, News, Order, Reply, Role, Student, Work},
        input::Input,
        scene::Guide,
        state::{App, Overlay},
    },
    lesson::Study,
    question::{Answer, Ask},
    stage::action::{ClassAction, Outcome},
    text::BadInput,
};

pub(super) const TOO_LATE: &str =
    "Too late: that question has closed, so your answer was not counted.";
const ON_YOUR_OWN: &str = "You are on your own now. f follows the teacher again.";

impl App {
    /// An app that opens as this one does, with the same lessons and the same use of the mouse.
    pub fn for_student(&self, seed: u64) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            ..self.clone()
        }
    }

    pub(super) fn join(&mut self, teacher: Option<Arc<Broadcast>>) {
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
        // Apply the broadcasts missed while disconnected.
        self.on_broadcast(teacher);
        // Whoever was only looking around is better off back with the class.
        if self.scene.stage.attempt().is_none() && self.scene.study().is_none() {
            self.obey();
        }
    }

    pub(super) fn student_input(&mut self, input: Input) -> Outcome {
        let sight = self.role.student().map(|it| it.sight(&self.scene));
        let had_task = self.scene.study().is_some_and(Study::is_open);
        let outcome = self.input(input);
        let (Some(student), Some(sight)) = (self.role.student_mut(), sight) else {
            return outcome;
        };
        let has_changed = matches!(outcome, Outcome::Changed | Outcome::Solved);
        if has_changed && student.wander(&self.scene, had_task) {
            self.notice.get_or_insert_with(|| ON_YOUR_OWN.into());
        }
        if let Some(notice) = student.note_effort(sight, &mut self.scene, &mut self.work) {
            self.remark(notice);
        }
        outcome
    }

    pub(super) fn take_part(&mut self, action: ClassAction) {
        self.keep_attempt();
        match (self.role.student_mut(), action) {
            (Some(student), ClassAction::Follow) => {
                student.follow(&mut self.scene, &mut self.library);
            }
            (Some(student), ClassAction::TakeChallenge) => {
                student.take_challenge(&mut self.scene, &mut self.work);
            }
            _ => {}
        }
    }

    pub(super) fn on_broadcast(&mut self, teacher: Arc<Broadcast>) {
        let asked = self.question_in_hand();
        let Some(student) = self.role.student_mut() else {
            return;
        };
        match student.hear(teacher) {
            News::Order { ended } => {
                let had_try = self.keep_as_practice(ended);
                let had_practice = self.keep_attempt();
                self.obey();
                if (had_try || had_practice) && self.scene.challenge().is_some() {
                    self.remark(
                        "A challenge from the teacher. After it, u brings back what you had begun.",
                    );
                }
            }
            News::Scene => student.follow(&mut self.scene, &mut self.library),
            News::Nothing => {}
        }
        self.update_answer_line(asked);
    }

    fn obey(&mut self) {
        let Some(student) = self.role.student_mut() else {
            return;
        };
        self.notice = None;
        student.is_at_work = false;
        if student.teacher.orders.latest == Order::Work {
            self.overlay = None;
            student.show_challenge(&mut self.scene, &mut self.work);
        } else {
            // The rest of a half-typed answer is on its way, and must not be taken for keys.
            let is_answer = |it: &Overlay| matches!(it, Overlay::Prompt(line) if line.is_answer());
            self.overlay = self.overlay.take().filter(is_answer);
            student.follow(&mut self.scene, &mut self.library);
        }
    }

    /// An unfinished try at a challenge that is over lives on as practice, which earns no mark.
    fn keep_as_practice(&mut self, effort: Option<Box<Effort>>) -> bool {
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

    /// Text that is no answer at all does not count as a try.
    pub(super) fn answer_with(&mut self, typed: &str) -> Result<Outcome, BadInput> {
        match self.question_in_hand() {
            Some(ask) => Ok(self.answer(ask.read(typed)?)),
            None => Ok(Outcome::Unchanged),
        }
    }

    /// Gives an answer to the teacher's open question, or else to the page's.
    pub(super) fn answer(&mut self, given: Answer) -> Outcome {
        let Some(student) = self.role.student_mut() else {
            return self.answer_in_lesson(&given);
        };
        if let Some(reply) = student.answer_teacher(&given) {
            self.work.push(Work::Answered(reply));
            return Outcome::Unchanged;
        }
        // With a verdict, a follower could try until they knew the answer, and then earn the mark.
        if student.is_following() {
            return self.remark("Not sent: give your answer when the teacher asks for it.");
        }
        let outcome = self.answer_in_lesson(&given);
        if let (Some(student), Some(study)) = (self.role.student_mut(), self.scene.study()) {
            student.note_page_try(study);
        }
        outcome
    }

    /// The room had closed the question before the student's screen heard of it.
    pub(super) fn on_answer_refused(&mut self, standing: Option<Reply>) {
        if let Some(student) = self.role.student_mut() {
            student.reply = standing;
        }
        self.remark(TOO_LATE);
    }

    /// After news from the teacher, closes a half-typed answer if its question, `before`, has closed.
    fn update_answer_line(&mut self, before: Option<Ask>) {
        let is_same_question = before == self.question_in_hand();
        if !is_same_question {
            self.notice = None;
        }
        let open = self.open_question();
        let Some(Overlay::Prompt(line)) = &mut self.overlay else {
            return;
        };
        match open {
            _ if !line.is_answer() => {}
            // A student may begin a page's answer before the teacher asks for it.
            Some(open) if is_same_question => line.label = open.label,
            _ => {
                self.overlay = None;
                self.remark(TOO_LATE);
            }
        }
    }
}
