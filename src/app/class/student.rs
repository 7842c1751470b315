//! A student in a presented class: where they are looking, and all that they have done.

use std::sync::Arc;

use super::{
    effort::Effort,
    orders::Broadcast,
    poll::{Poll, Reply},
    work::Work,
};
use crate::{
    app::scene::{Guide, Scene},
    lesson::{Library, Study},
    question::Answer,
    stage::{attempt::Remark, view::View},
};

#[derive(Clone, Debug)]
pub struct Student {
    /// The last that they heard from the teacher.
    pub teacher: Arc<Broadcast>,
    pub attention: Attention,
    /// They have been set the challenge or have gone back to it, and have not been called back
    /// since. A look at the way then counts as a hint.
    pub is_at_work: bool,
    pub effort: Option<Effort>,
    /// Their answer to the latest question that they answered.
    pub reply: Option<Reply>,
    pub page_try: Option<PageTry>,
}

/// Whose scene is on a student's screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attention {
    Teacher,
    /// The teacher's page, on which they have tried the task. They still turn pages with the teacher.
    TeachersPage,
    Own,
}

/// A student's latest answer in a lesson, since the class was last asked a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageTry {
    pub title: String,
    pub understanding: Understanding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Understanding {
    Right,
    Wrong,
    /// They missed so often that the answer was shown.
    Stuck,
}

/// What a broadcast asks of a student.
pub enum News {
    /// A new order, which may have `ended` the challenge that they were trying.
    Order {
        ended: Option<Box<Effort>>,
    },
    /// To show the teacher's scene.
    Scene,
    Nothing,
}

/// What is on the screen of a student who has a challenge to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Challenge,
    OtherPractice,
    TheWay,
}

impl Student {
    pub const fn new(teacher: Arc<Broadcast>) -> Self {
        Self {
            teacher,
            attention: Attention::Teacher,
            is_at_work: false,
            effort: None,
            reply: None,
            page_try: None,
        }
    }

    pub fn has_challenge(&self) -> bool {
        self.teacher.orders.challenge.is_some()
    }

    /// Their answer to the teacher's latest question.
    pub fn current_reply(&self) -> Option<&Reply> {
        let poll = self.teacher.orders.poll.as_ref()?;
        (self.reply.as_ref()).filter(|reply| reply.question == poll.id)
    }

    pub fn is_following(&self) -> bool {
        self.attention != Attention::Own
    }

    /// Whether they are looking at a tally that they are not in.
    pub fn has_missed_question(&self) -> bool {
        let tally = self.teacher.orders.poll.as_ref().and_then(Poll::tally);
        self.is_following() && tally.is_some() && self.current_reply().is_none()
    }

    pub fn hear(&mut self, teacher: Arc<Broadcast>) -> News {
        let before = std::mem::replace(&mut self.teacher, teacher);
        let orders = &self.teacher.orders;
        if orders.given != before.orders.given {
            if orders.open_poll().is_some() {
                self.page_try = None;
            }
            let ended = (self.effort).take_if(|it| Some(it.challenge) != orders.challenge_id());
            let ended = ended.map(Box::new);
            return News::Order { ended };
        }
        match self.attention {
            Attention::Teacher => News::Scene,
            Attention::TeachersPage if self.teacher.scene.guide != before.scene.guide => {
                News::Scene
            }
            Attention::TeachersPage | Attention::Own => News::Nothing,
        }
    }

    pub fn follow(&mut self, scene: &mut Scene, library: &mut Library) {
        self.attention = Attention::Teacher;
        scene.clone_from(&self.teacher.scene);
        // Asked for a procedure, each student writes their own.
        if self.teacher.orders.open_poll().is_some() && scene.has_draft() {
            self.attention = Attention::TeachersPage;
            scene.take_up_draft(library);
        }
    }

    /// Notes that they have changed the scene, and says whether that ends their following.
    pub fn wander(&mut self, scene: &Scene, had_task: bool) -> bool {
        if !self.is_following() {
            return false;
        }
        // The teacher's page says "Press s", and whoever does so has not wandered off.
        let is_doing_page = (had_task || self.attention == Attention::TeachersPage)
            && scene.study().map(Study::title) == self.teacher.scene.study().map(Study::title)
            && scene.stage.attempt().is_none();
        self.attention = match is_doing_page {
            true => Attention::TeachersPage,
            false => Attention::Own,
        };
        !is_doing_page
    }

    /// None if the teacher has no question open.
    pub fn answer_teacher(&mut self, given: &Answer) -> Option<Reply> {
        let poll = self.teacher.orders.open_poll()?;
        self.reply = Some(Reply {
            question: poll.id,
            is_right: poll.ask.is_right(given),
            answer: given.clone(),
        });
        self.reply.clone()
    }

    /// Notes how the answer that they have just given on a page went.
    pub fn note_page_try(&mut self, study: &Study) {
        let understanding = if study.is_open() {
            Understanding::Wrong
        } else if study.is_revealed() {
            Understanding::Stuck
        } else {
            Understanding::Right
        };
        self.page_try = Some(PageTry {
            title: study.title(),
            understanding,
        });
    }

    /// Goes on with an unfinished try, or else starts a new one.
    pub fn take_challenge(&mut self, scene: &mut Scene, work: &mut Vec<Work>) {
        if let Some(effort) = &mut self.effort {
            effort.try_again();
        }
        self.show_challenge(scene, work);
    }

    /// Puts the latest try at the latest challenge on the board.
    pub fn show_challenge(&mut self, scene: &mut Scene, work: &mut Vec<Work>) {
        let Some(challenge) = &self.teacher.orders.challenge else {
            return;
        };
        let effort = self.effort.get_or_insert_with(|| Effort::new(challenge));
        self.attention = Attention::Own;
        self.is_at_work = true;
        scene.open_challenge(challenge.id, effort.attempt().clone());
        work.push(Work::Advanced);
    }

    /// Only the student's own pegs give no help with a challenge: the teacher, the solvers, a
    /// lesson and the other views all show the way, as does a hint in other practice.
    pub fn sight(&self, scene: &Scene) -> Sight {
        match (&scene.guide, scene.stage.attempt()) {
            _ if self.is_following() || scene.view != View::Towers => Sight::TheWay,
            (Guide::Challenge(_), _) => Sight::Challenge,
            (Guide::Free, Some(attempt)) if !matches!(attempt.remark, Some(Remark::Hint(_))) => {
                Sight::OtherPractice
            }
            _ => Sight::TheWay,
        }
    }

    /// Records what a key has done to the try at the challenge, and gives any remark on that. A
    /// peek is one hint, however long.
    pub fn note_effort(
        &mut self,
        before: Sight,
        scene: &mut Scene,
        work: &mut Vec<Work>,
    ) -> Option<&'static str> {
        let now = self.sight(scene);
        let (Some(effort), true) = (&mut self.effort, self.is_at_work) else {
            return None;
        };
        let shown = scene.challenge().and(scene.stage.attempt_mut());
        let is_in_challenge = shown.is_some();
        if let Some(attempt) = &shown {
            effort.advance(attempt, work);
        }
        if now == Sight::TheWay && before != now {
            effort.peek();
        }
        if let Some(attempt) = shown {
            attempt.hints = effort.attempt().hints;
        }
        Some(match now {
            _ if now == before || effort.attempt().is_solved() => return None,
            Sight::TheWay if is_in_challenge => "This view shows the way, so it counts as a hint.",
            Sight::TheWay => {
                "This shows the way, so it counts as a hint. C goes back to the challenge."
            }
            Sight::OtherPractice if before == Sight::Challenge => {
                "You have left the challenge. C goes back to it."
            }
            _ => return None,
        })
    }

    /// What the teacher sees on opening a follower: their try at the challenge, if they have one,
    /// so that it can be discussed after the class is called back.
    pub fn board(&self, teacher: &Scene) -> Scene {
        let mut scene = teacher.clone();
        if let Some(effort) = &self.effort {
            scene.open_challenge(effort.challenge, effort.attempt().clone());
        }
        scene
    }
}
