//! Asking the class: the teacher opens a question and closes it, and each student answers once.

use crate::{
    app::{
        class::{Order, PageTry, Phase, Poll, Presenter, QuestionId, Reply, Role, Understanding},
        input::Key,
        scene::{Asked, Guide, Scene},
        state::{App, Overlay},
    },
    lesson::Study,
    question::{Ask, Kind, Question},
    stage::action::Outcome,
    text::BadInput,
};

pub(super) const TOO_LATE: &str =
    "Too late: that question has closed, so your answer was not counted.";
const CLOSED_UNSHOWN: &str =
    "That closed the question with no tally. Any answers so far are marked.";

/// Whether a scene still shows the question, waiting for answers or with its answer revealed.
fn is_on_screen(poll: &Poll, scene: &Scene) -> bool {
    match &scene.guide {
        Guide::Question(_) => true,
        // After the answer, the same page may go on to another blank or a fresh question.
        Guide::Lesson(study) => {
            study.title() == poll.title && study.ask().is_some() == poll.is_open()
        }
        Guide::Free | Guide::Challenge(_) => false,
    }
}

/// The teacher's side.
impl App {
    /// Asks the page's question, or else opens the menu of what can be asked about the board.
    pub(super) fn ask(&mut self) {
        self.leave_question();
        self.scene.stage.pause();
        if let Some(study) = self.scene.study()
            && let Some(ask) = study.ask()
        {
            return self.open_poll(study.title(), ask);
        }
        let (solver, position) = (self.scene.stage.solver(), self.scene.stage.shown_position());
        let disks = position.disks();
        let mut questions: Vec<_> = match solver.step_of(&position) {
            Some(step) => Question::about(solver, disks, &step),
            // Practice or a replay has left the solver's route, so he has no next move.
            None => [Question::left(position), Question::count(solver, disks)]
                .into_iter()
                .flatten()
                .collect(),
        };
        questions.retain(|it| it.kind() != Kind::Earl || !self.scene.stage.is_solo());
        self.overlay = Some(Overlay::Questions { row: 0, questions });
    }

    /// A key in that menu: an arrow, Enter, or a question's number.
    pub(super) fn choose_question(
        &mut self,
        row: usize,
        questions: Vec<Question>,
        key: Key,
    ) -> Outcome {
        let chosen = match key {
            Key::Enter => questions.get(row),
            Key::Char(digit @ '1'..='9') => questions.get(digit as usize - '1' as usize),
            _ => None,
        };
        let Some(question) = chosen.cloned() else {
            let row = key.scrolled(row, questions.len());
            return self.open(Overlay::Questions { row, questions });
        };
        let ask = Ask::of(&question, self.scene.names());
        let title = format!("{}, {}", question.kind().key(), question.size());
        self.scene.pose(question, ask.clone());
        self.open_poll(title, ask);
        Outcome::Changed
    }

    fn open_poll(&mut self, title: String, ask: Ask) {
        if let Role::Presenter(Presenter { orders, .. }) = &mut self.role {
            orders.poll = Some(Poll {
                id: QuestionId(orders.poll.as_ref().map_or(1, |last| last.id.0 + 1)),
                title,
                ask,
                phase: Phase::Open,
            });
        }
        self.give_order(Order::Follow);
    }

    /// Shows the tally, and plays the answer.
    pub(super) fn close_question(&mut self) {
        if let Role::Presenter(Presenter { orders, roster, .. }) = &mut self.role
            && let Some(poll) = &mut orders.poll
        {
            poll.phase = Phase::Shown(poll.count(roster.replies()));
        }
        if let Guide::Question(asked) = &mut self.scene.guide {
            asked.is_revealed = true;
            self.scene.stage.play_answer(&asked.question);
        }
        self.reveal_in_lesson();
    }

    /// An answer given in the last moment reaches the teacher's roster just after the close.
    pub(super) fn recount(&mut self) {
        if let Role::Presenter(Presenter { orders, roster, .. }) = &mut self.role
            && let Some(poll) = orders.poll.as_mut().filter(|poll| poll.tally().is_some())
        {
            poll.phase = Phase::Shown(poll.count(roster.replies()));
        }
    }

    /// Ends a question whose scene the teacher has left.
    pub(super) fn retire_question(&mut self) {
        if let Role::Presenter(Presenter { orders, .. }) = &mut self.role
            && let Some(poll) = &mut orders.poll
            && (orders.latest == Order::Work || !is_on_screen(poll, &self.scene))
        {
            if poll.is_open() {
                self.notice = Some(CLOSED_UNSHOWN.into());
            }
            poll.phase = Phase::Past;
        }
    }

    /// Goes back to what was on the board before the question. After "the next move" the board
    /// keeps that move, so that the move after it can be asked.
    pub(super) fn leave_question(&mut self) {
        let Some(Asked { question, back, .. }) = self.scene.asked().cloned() else {
            return;
        };
        self.scene = *back;
        if let Some(step) = question.step()
            && question.kind() == Kind::Move
            && self.scene.stage.race().is_some()
        {
            self.scene.stage.go_to(step.clone());
        }
    }

    /// Esc, if it has to do with a question.
    pub(super) fn back_out_of_question(&mut self) -> Option<Outcome> {
        if self.is_class_answering() {
            return Some(self.remark(self.why_locked()));
        }
        self.scene.asked()?;
        self.leave_question();
        Some(Outcome::Changed)
    }

    pub(super) fn why_locked(&self) -> &'static str {
        match self.role {
            Role::Presenter(_) => "The question is open. A closes it and shows the answer.",
            _ => "The board stays as it is until the teacher closes the question.",
        }
    }
}

/// The student's side.
impl App {
    /// Gives an answer to the teacher's open question, or else to the page's.
    pub(super) fn answer(&mut self, typed: &str) -> Result<Outcome, BadInput> {
        if let Role::Student(student) = &mut self.role
            && let Some(poll) = student.teacher.orders.open_poll()
        {
            let answer = poll.ask.read(typed)?;
            student.reply = Some(Reply {
                question: poll.id,
                is_right: poll.ask.is_right(&answer),
                answer,
            });
            return Ok(Outcome::Unchanged);
        }
        self.answer_page(typed)
    }

    /// An answer to a page that the class has not been asked. A follower gets no verdict, or they
    /// could try until they knew the answer, and then earn the mark.
    fn answer_page(&mut self, typed: &str) -> Result<Outcome, BadInput> {
        if self.is_following() {
            return Ok(self.remark("Not sent: give your answer when the teacher asks for it."));
        }
        let ask = self.scene.study().and_then(Study::ask);
        let outcome = self.answer_in_lesson(typed)?;
        let (Role::Student(student), Some(study), Some(ask)) =
            (&mut self.role, self.scene.study(), ask)
        else {
            return Ok(outcome);
        };
        student.page_try = Some(PageTry {
            title: study.title(),
            understanding: match (ask.is_right(&ask.read(typed)?), study.is_open()) {
                (true, _) => Understanding::Right,
                (false, true) => Understanding::Wrong,
                (false, false) => Understanding::Stuck,
            },
        });
        Ok(outcome)
    }

    /// The room had closed the question before the student's screen heard of it.
    pub(super) fn on_answer_refused(&mut self, standing: Option<Reply>) {
        if let Role::Student(student) = &mut self.role {
            student.reply = standing;
        }
        self.remark(TOO_LATE);
    }

    /// After news from the teacher, closes a half-typed answer if its question, `before`, has closed.
    pub(super) fn update_answer_line(&mut self, before: Option<Ask>) {
        let is_same_question = before == self.question_in_hand();
        if !is_same_question {
            self.notice = None;
        }
        let open = self.open_question().filter(|_| is_same_question);
        let Some(Overlay::Prompt(line)) = &mut self.overlay else {
            return;
        };
        match open {
            _ if !line.is_answer() => {}
            // A student may begin a page's answer before the teacher asks for it.
            Some(open) => line.label = open.label,
            None => {
                self.overlay = None;
                self.remark(TOO_LATE);
            }
        }
    }

    /// Whether a key is the rest of an answer that missed its question: anything typed while the
    /// tally is shown, by a student who is not in it. As a command it would stop them following.
    pub(super) fn is_late(&self, key: Key) -> bool {
        let has_missed_it = self.shown_tally().is_some()
            && matches!(&self.role, Role::Student(student) if student.current_reply().is_none());
        has_missed_it
            && matches!(key, Key::Enter | Key::Char(_))
            && !matches!(key, Key::Char('?' | 'q'))
    }
}
