//! One user's program, as plain data.

use std::time::Duration;

use strum::VariantArray;

use super::{
    class::{Activity, Attention, Orders, Poll, Role, Student, Tally, Work},
    input::Key,
    keymap::{BINDINGS, Binding, Scope},
    prompt::Prompt,
    scene::{Guide, Scene},
};
use crate::{
    lesson::Library,
    puzzle::Peg,
    question::{Ask, Question},
    stage::{
        Stage,
        action::{Action, ClassAction, LessonAction, Outcome, SolveAction},
        traced::Traced,
        view::View,
    },
};

/// What is open over the scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Overlay {
    Help {
        scroll: usize,
    },
    Lessons {
        row: usize,
    },
    /// What the teacher can ask about the board.
    Questions {
        row: usize,
        questions: Vec<Question>,
    },
    /// How to join the class. It names nobody, so it can go on the projector.
    Invitation,
    Roster {
        row: usize,
    },
    /// One student's board, on the teacher's screen.
    Board {
        name: String,
    },
    Prompt(Prompt),
}

#[derive(Clone, Debug)]
pub struct App {
    pub scene: Scene,
    pub role: Role,
    pub overlay: Option<Overlay>,
    /// A remark on the last key, shown until the next.
    pub notice: Option<String>,
    pub library: Library,
    /// False with `--no-mouse`.
    pub has_mouse: bool,
    /// Whether the window is large enough for the All view.
    pub has_room_for_all: bool,
    /// How often code has been parsed or run, which costs far more than any other key.
    pub runs: u64,
    /// The last practice that was left with moves in it, which `u` brings back.
    pub(super) left_attempt: Option<Scene>,
    /// What comes back when the lesson is left.
    pub(super) before_lesson: Option<Scene>,
    /// What this event has to hand in. Empty between events.
    pub(super) work: Vec<Work>,
    pub(super) random: fastrand::Rng,
}

impl App {
    /// `seed` decides the random starts.
    pub fn new(scene: Scene, seed: u64) -> Self {
        Self {
            library: Library::default(),
            scene,
            role: Role::Alone,
            overlay: None,
            notice: None,
            has_mouse: true,
            has_room_for_all: false,
            runs: 0,
            left_attempt: None,
            before_lesson: None,
            work: Vec::new(),
            random: fastrand::Rng::with_seed(seed),
        }
    }

    pub fn is_following(&self) -> bool {
        self.role.student().is_some_and(Student::is_following)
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

    /// Whether the scene is the teacher's own, so that its time passes on the teacher's screen.
    pub fn mirrors_teacher(&self) -> bool {
        matches!(&self.role, Role::Student(student) if student.attention == Attention::Teacher)
    }

    /// The views on offer. A page or a question needs the room that All would take.
    pub const fn views(&self) -> &'static [View] {
        let has_page = self.scene.study().is_some() || self.scene.asked().is_some();
        if self.has_room_for_all && !has_page {
            View::VARIANTS
        } else {
            &View::SINGLE
        }
    }

    /// The view that a scene is drawn in. The teacher's window may be larger than a student's.
    pub fn view_of(&self, scene: &Scene) -> View {
        if scene.stage.traced().is_some() {
            View::Recursion
        } else if self.views().contains(&scene.view) {
            scene.view
        } else {
            View::Towers
        }
    }

    /// When the app next wants to hear of the time: never while paused and idle.
    pub fn next_tick(&self) -> Option<Duration> {
        if self.mirrors_teacher() {
            return None;
        }
        self.scene.stage.next_change()
    }

    /// Capturing the mouse takes text selection away, so it stops while there is something to copy.
    pub fn captures_mouse(&self) -> bool {
        let shows_invitation = matches!(
            self.overlay,
            Some(Overlay::Invitation | Overlay::Roster { .. })
        );
        let shows_program = self.scene.study().is_some_and(|it| it.page().has_program());
        self.has_mouse && !shows_invitation && !shows_program
    }

    /// The empty answer line of the question that is open, which typed text goes to.
    pub fn open_question(&self) -> Option<Prompt> {
        if self.open_draft().is_some() {
            return None;
        }
        let mut line = Prompt::for_answer(self.answer_label()?, &self.question_in_hand()?);
        if self.role.presenter().is_some() {
            line.form = "A asks the class, or type it here".into();
        }
        Some(line)
    }

    /// What an answer is called, if the user can give one now.
    pub(super) fn answer_label(&self) -> Option<&'static str> {
        self.question_in_hand()?;
        match &self.role {
            Role::Presenter(_) if self.is_class_answering() => None,
            Role::Student(student) if self.is_class_answering() => student
                .current_reply()
                .is_none()
                .then_some("Answer the teacher"),
            _ if self.is_following() => Some("The teacher will ask this"),
            _ => Some("Your answer"),
        }
    }

    /// The question that the class has been asked, or else the page's.
    pub(super) fn question_in_hand(&self) -> Option<Ask> {
        match self.role.orders().and_then(Orders::open_poll) {
            Some(poll) => Some(poll.ask.clone()),
            None => self.scene.study()?.ask(),
        }
    }

    pub fn is_class_answering(&self) -> bool {
        self.role.orders().and_then(Orders::open_poll).is_some()
    }

    /// The closed question and its tally, while the teacher shows them and the user looks on.
    pub fn shown_tally(&self) -> Option<(&Poll, &Tally)> {
        let poll = self.role.orders()?.poll.as_ref()?;
        let looks_on = self.is_following() || self.role.presenter().is_some();
        looks_on.then_some((poll, poll.tally()?))
    }

    pub(super) const fn why_locked(&self) -> &'static str {
        match self.role {
            Role::Presenter(_) => "The question is open. A closes it and shows the answer.",
            _ => "The board stays as it is until the teacher closes the question.",
        }
    }

    /// What the scene's guide and the class allow, of the keys and the mouse alike.
    pub fn allows(&self, action: Action) -> bool {
        let is_allowed_in_class = match action {
            Action::Help | Action::Close | Action::AskToQuit | Action::Terminal(_) => true,
            Action::Class(
                ClassAction::CloseQuestion | ClassAction::OpenRoster | ClassAction::ShowInvitation,
            ) => true,
            Action::Lesson(LessonAction::TurnPage(_)) if !self.is_following() => true,
            Action::Lesson(
                LessonAction::Proceed
                | LessonAction::ChangeLine(_)
                | LessonAction::RunCode
                | LessonAction::StartAgain,
            ) if self.open_draft().is_some() => true,
            // A step or another view could give the answer away.
            _ if self.is_class_answering() => false,
            // A second Enter after an answer must not take a follower off on their own.
            Action::Lesson(LessonAction::Proceed | LessonAction::OpenMenu) => {
                !self.is_following() || self.shown_tally().is_none()
            }
            _ => true,
        };
        is_allowed_in_class && self.scene.allows(action)
    }

    /// The bindings that are live now.
    pub fn bindings(&self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().filter(|binding| {
            binding.scopes.iter().all(|&scope| self.is_in(scope))
                && binding.keys.iter().any(|&(_, action)| self.allows(action))
        })
    }

    pub fn action_of(&self, key: Key) -> Option<Action> {
        let action = self.bindings().find_map(|binding| binding.action_of(key));
        action.filter(|&action| self.allows(action))
    }

    fn is_in(&self, scope: Scope) -> bool {
        let stage = &self.scene.stage;
        // A question about a position shows it as an attempt, which is not the user's to solve.
        let is_solving = stage.attempt().is_some_and(|attempt| !attempt.is_solved())
            && self.scene.allows(Action::Solve(SolveAction::PickPointed));
        match scope {
            Scope::Playable => stage.attempt().is_none(),
            Scope::Racing => stage.race().is_some(),
            Scope::Reviewing => matches!(stage, Stage::Review(_)),
            Scope::NotReviewing => !matches!(stage, Stage::Review(_)),
            Scope::Tracing => stage.traced().is_some(),
            Scope::NotTracing => stage.traced().is_none(),
            Scope::Faulty => stage
                .traced()
                .is_some_and(|it| it.recording.blame.is_some()),
            Scope::Moving => {
                stage.attempt().is_none() && stage.traced().is_none_or(Traced::has_moves)
            }
            Scope::NoMoves => stage.traced().is_some_and(|it| !it.has_moves()),
            Scope::UsualGoal => stage.ends().1 == Some(Peg::Target),
            Scope::Practising => stage.attempt().is_some(),
            Scope::Solving => is_solving,
            Scope::NotSolving => !is_solving,
            Scope::Undoable => self.can_undo_move() || self.can_return_to_attempt(),
            Scope::Paired => !stage.is_solo(),
            Scope::Solo => stage.is_solo(),
            Scope::Studying => self.scene.study().is_some(),
            Scope::Writing => self.open_draft().is_some_and(|draft| !draft.is_running),
            Scope::Filling => self
                .open_draft()
                .is_some_and(|draft| !draft.template.is_plain),
            Scope::NotFilling => !self.is_in(Scope::Filling),
            Scope::Trying => self.open_draft().is_some_and(|draft| draft.is_running),
            Scope::MistakeToPlay => self.mistake_to_play().is_some(),
            Scope::NoDraft => self.open_draft().is_none() && self.mistake_to_play().is_none(),
            Scope::NotStudying => self.scene.study().is_none(),
            Scope::Alone => matches!(self.role, Role::Alone),
            Scope::Presenting => matches!(self.role, Role::Presenter(_)),
            Scope::Asking => self.is_class_answering(),
            Scope::Revealed => self.scene.asked().is_some_and(|asked| asked.is_revealed),
            Scope::Straying => self.role.student().is_some() && !self.is_following(),
            Scope::Challenged => self.role.student().is_some_and(Student::has_challenge),
        }
    }

    /// A finished challenge has been handed in, and stays finished.
    pub(super) fn can_undo_move(&self) -> bool {
        self.scene.stage.attempt().is_some_and(|attempt| {
            attempt.can_undo() && !(attempt.is_solved() && self.scene.challenge().is_some())
        })
    }

    /// Whether `u` brings back the attempt that was left. The present attempt's moves come first,
    /// and a `u` too many leaves no lesson or challenge.
    pub(super) fn can_return_to_attempt(&self) -> bool {
        self.left_attempt.is_some()
            && self.scene.guide == Guide::Free
            && !self.scene.is_mid_practice()
    }

    /// Keeps the scene for `u` if it is practice with moves in it, and says whether it was.
    pub(super) fn keep_attempt(&mut self) -> bool {
        let is_kept = self.scene.is_mid_practice() && !self.is_following();
        if is_kept {
            self.left_attempt = Some(self.scene.clone());
        }
        is_kept
    }

    /// Says something about the last key, and leaves the scene as it is.
    pub(super) fn remark(&mut self, notice: impl Into<String>) -> Outcome {
        self.notice = Some(notice.into());
        Outcome::Unchanged
    }

    pub(super) fn open(&mut self, overlay: Overlay) -> Outcome {
        self.overlay = Some(overlay);
        Outcome::Unchanged
    }
}
