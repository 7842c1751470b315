//! All that decides the picture. What is on the board and who leads are separate, since a lesson
//! can wrap either the solvers or an attempt.

use std::sync::Arc;

use crate::{
    lesson::{Draft, Study},
    puzzle::{Disk, Solver},
    question::{Ask, Kind, Question},
    stage::{
        Stage,
        action::{Action, ClassAction, LookAction, Way},
        attempt::Attempt,
        frames::Frames,
        part::Part,
        view::{Lens, View},
    },
    text::pegs::PegNames,
};

/// What ↑ and ↓ scroll a long file by.
const SCROLLED_LINES: usize = 3;

/// It is small and holds nothing of any one terminal, so a classroom can broadcast it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub stage: Stage,
    pub view: View,
    pub lens: Lens,
    pub guide: Guide,
    /// The user's names for the pegs. Draw with [`Self::names`], since a lesson may have its own.
    pub pegs: Arc<PegNames>,
}

/// Who decides what to do next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guide {
    Free,
    Lesson(Study),
    Challenge(ChallengeId),
    Question(Asked),
}

/// A question about the board that the teacher has put to the class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asked {
    pub question: Question,
    pub ask: Ask,
    pub is_revealed: bool,
    /// The scene that it interrupted, which is never another question.
    pub back: Box<Scene>,
}

/// Counted from 1 in each class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChallengeId(pub u64);

impl Scene {
    pub fn new(stage: Stage, pegs: PegNames) -> Self {
        Self {
            stage,
            view: View::Towers,
            lens: Lens::default(),
            guide: Guide::Free,
            pegs: Arc::new(pegs),
        }
    }

    pub const fn study(&self) -> Option<&Study> {
        match &self.guide {
            Guide::Lesson(study) => Some(study),
            _ => None,
        }
    }

    pub fn has_draft(&self) -> bool {
        self.study().is_some_and(|study| study.draft.is_some())
    }

    /// The page's procedure, while it is being typed.
    pub fn draft_in_hand(&self) -> Option<&Draft> {
        self.study()?
            .draft
            .as_ref()
            .filter(|draft| !draft.is_running)
    }

    pub const fn challenge(&self) -> Option<ChallengeId> {
        match self.guide {
            Guide::Challenge(id) => Some(id),
            _ => None,
        }
    }

    pub const fn asked(&self) -> Option<&Asked> {
        match &self.guide {
            Guide::Question(asked) => Some(asked),
            _ => None,
        }
    }

    /// Whether it is an attempt of the user's own choosing, with moves in it. A lesson and a
    /// challenge keep their attempts themselves.
    pub(super) fn is_mid_practice(&self) -> bool {
        self.guide == Guide::Free && self.stage.attempt().is_some_and(Attempt::is_begun)
    }

    pub fn names(&self) -> &PegNames {
        if let Some(moves) = self.stage.traced().and_then(|traced| traced.moves()) {
            return &moves.names;
        }
        match &self.guide {
            Guide::Question(asked) => asked.back.names(),
            Guide::Lesson(study) => &study.lesson.pegs,
            _ => &self.pegs,
        }
    }

    /// The calls that are open; none where no procedure leads.
    pub fn frames(&self) -> Option<Box<dyn Frames + '_>> {
        self.stage.frames(self.names(), self.shows(Part::Arguments))
    }

    pub(super) fn scroll(&mut self, way: Way) {
        let scrolled = self.frames().map(|frames| {
            let listing = frames.listing();
            let line = self.lens.line.unwrap_or(listing.focus);
            match way {
                Way::Back => line.saturating_sub(SCROLLED_LINES),
                Way::On => (line + SCROLLED_LINES).min(listing.lines.len().saturating_sub(1)),
            }
        });
        self.lens.line = scrolled;
    }

    pub fn shows(&self, part: Part) -> bool {
        match &self.guide {
            _ if part == Part::Views && self.stage.traced().is_some() => false,
            Guide::Lesson(study) => !study.hides(part),
            Guide::Question(asked) if !asked.is_revealed => {
                !Part::hidden_by(&asked.question).contains(&part)
            }
            _ => true,
        }
    }

    /// Whether a solver may be drawn or mentioned.
    pub fn shows_solver(&self, solver: Solver) -> bool {
        solver == self.stage.solver() || !self.stage.is_solo()
    }

    /// The Earl-equivalent speaks of both solvers, so it goes with either.
    pub fn shows_equivalent(&self) -> bool {
        self.shows(Part::Equivalent) && !self.stage.is_solo()
    }

    /// The guide filters the keys and the mouse alike, so the footer cannot offer what is refused.
    pub fn allows(&self, action: Action) -> bool {
        // A recorded program has one view, and only the tower that it ran on.
        if let Some(traced) = self.stage.traced() {
            match action {
                Action::Look(LookAction::Scroll(_)) => {}
                Action::Look(_) | Action::Setup(_) | Action::AskDisks => return false,
                Action::Class(ClassAction::Ask | ClassAction::SetChallenge)
                    if traced.moves().is_none() && self.study().is_none() =>
                {
                    return false;
                }
                _ => {}
            }
        }
        match &self.guide {
            Guide::Lesson(study) => study.allows(action),
            // Another board would no longer be the one that the question speaks of.
            Guide::Question(_) => !matches!(
                action,
                Action::Setup(_) | Action::Solve(_) | Action::AskDisks | Action::Undo
            ),
            _ => true,
        }
    }

    /// The disk whose column the Digits view explains.
    pub fn column(&self) -> Disk {
        let largest = Disk::above(self.stage.disks().count().saturating_sub(1));
        let moved = || {
            self.stage
                .shown_move()
                .filter(|_| self.shows(Part::Move))
                .map(|made| made.disk)
        };
        self.lens
            .column
            .or_else(moved)
            .unwrap_or(largest)
            .min(largest)
    }

    /// Shows an attempt at a challenge, which may have been begun earlier.
    pub(super) fn open_challenge(&mut self, id: ChallengeId, attempt: Attempt) {
        self.stage = self.stage.solvers_for(&attempt);
        self.stage.begin(attempt);
        self.view = View::Towers;
        self.guide = Guide::Challenge(id);
    }

    /// Shows what a question is about, and keeps the present scene to go back to.
    pub(super) fn pose(&mut self, question: Question, ask: Ask) {
        let back = Box::new(self.clone());
        self.stage.pose(&question);
        self.view = match question.kind() {
            Kind::Call => View::Recursion,
            _ => View::Towers,
        };
        self.lens = Lens::default();
        self.guide = Guide::Question(Asked {
            question,
            ask,
            is_revealed: false,
            back,
        });
    }

    /// What the teacher can ask about the board.
    pub(super) fn questions_about_board(&self) -> Vec<Question> {
        let (solver, position) = (self.stage.solver(), self.stage.shown_position());
        let disks = position.disks();
        let mut questions: Vec<_> = match solver.step_of(&position) {
            Some(step) => Question::about(solver, disks, &step),
            // Practice or a replay has left the solver's route, so he has no next move.
            None => [Question::left(position), Question::count(solver, disks)]
                .into_iter()
                .flatten()
                .collect(),
        };
        questions.retain(|it| it.kind() != Kind::Earl || !self.stage.is_solo());
        questions
    }

    /// Goes back to what was on the board before the question. After "the next move" the board
    /// keeps that move, so that the move after it can be asked.
    pub(super) fn leave_question(&mut self) {
        let Some(Asked { question, back, .. }) = self.asked().cloned() else {
            return;
        };
        *self = *back;
        if let Some(step) = question.step()
            && question.kind() == Kind::Move
            && self.stage.race().is_some()
        {
            self.stage.go_to(step.clone());
        }
    }

    /// Another board is no longer the teacher's challenge.
    pub(super) fn end_challenge(&mut self) {
        if self.challenge().is_some() {
            self.guide = Guide::Free;
        }
    }
}
