//! The teacher of a presented class: their orders, and what they know of the students.

use super::{
    orders::{Challenge, Order, Orders},
    poll::{Phase, Poll, QuestionId},
    roster::Roster,
};
use crate::{
    app::scene::{ChallengeId, Guide, Scene},
    puzzle::Peg,
    question::{Ask, Question},
    stage::attempt::Attempt,
    text::{BadInput, numeral::counted, refuse},
};

#[derive(Clone, Debug)]
pub struct Presenter {
    pub invitation: Invitation,
    pub orders: Orders,
    pub roster: Box<Roster>,
    /// What the last key would have done, had it not been asked for a second time.
    pub warning: Option<Warning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    StartOver,
    EndClass,
}

/// What students need in order to join.
#[derive(Clone, Debug)]
pub struct Invitation {
    pub command: String,
    pub code: Option<String>,
    /// All of it in sentences, with the host key's fingerprint.
    pub lines: Vec<String>,
}

impl Presenter {
    pub fn new(invitation: Invitation) -> Self {
        Self {
            invitation,
            orders: Orders::default(),
            roster: Box::default(),
            warning: None,
        }
    }

    /// Gives an order that every student acts on.
    pub fn give_order(&mut self, order: Order) {
        self.orders.given += 1;
        self.orders.latest = order;
    }

    /// Whether the last key gave this warning. If not, it is given now.
    fn is_confirmed(&mut self, warning: Warning) -> bool {
        self.warning.replace(warning) == Some(warning)
    }

    pub fn end_class(&mut self) -> Result<(), BadInput> {
        let here = self.roster.here();
        if here > 0 && !self.is_confirmed(Warning::EndClass) {
            let students = counted(here as u64, "student");
            refuse!("{students} still connected. Press q again to end the class.");
        }
        Ok(())
    }

    /// Sets the position on the teacher's screen as the challenge, or the full tower if it is solved.
    pub fn set_challenge(&mut self, scene: &mut Scene) -> Result<(), BadInput> {
        let partway = self.partway_through_challenge();
        if partway > 0 && !self.is_confirmed(Warning::StartOver) {
            let students = counted(partway as u64, "student");
            refuse!("{students} still partway through. Press C again for a new challenge.");
        }
        let (start, rules) = (scene.stage.shown_position(), scene.stage.rules());
        let attempt = match start.tower_peg() {
            Some(Peg::Target) => Attempt::usual(start.disks(), rules),
            _ => Attempt::new(start, rules),
        };
        let id = ChallengeId(self.orders.challenge_id().map_or(1, |last| last.0 + 1));
        self.orders.challenge = Some(Challenge { id, attempt });
        self.give_order(Order::Work);
        scene.leave_question();
        scene.stage.pause();
        Ok(())
    }

    /// How many students a new challenge would stop from finishing the last one.
    fn partway_through_challenge(&self) -> usize {
        let last = self.orders.challenge_id();
        let scores = (self.roster.entries.iter()).filter_map(|entry| entry.score_in(last?));
        let partway = scores.filter(|score| score.moves > 0 && !score.left.is_zero());
        partway.count()
    }

    pub fn ask_about_board(&mut self, question: &Question, scene: &mut Scene) {
        let ask = Ask::of(question, scene.names());
        scene.pose(question.clone(), ask.clone());
        let title = format!("{}, {}", question.kind().key(), question.size());
        self.open_poll(title, ask);
    }

    pub fn open_poll(&mut self, title: String, ask: Ask) {
        self.orders.poll = Some(Poll {
            id: QuestionId(self.orders.poll.as_ref().map_or(1, |last| last.id.0 + 1)),
            title,
            ask,
            phase: Phase::Open,
        });
        self.give_order(Order::Follow);
    }

    pub fn show_tally(&mut self) {
        if let Some(poll) = &mut self.orders.poll {
            poll.phase = Phase::Shown(poll.count(self.roster.replies()));
        }
    }

    pub fn take_roster(&mut self, roster: Box<Roster>) {
        self.roster = roster;
        // An answer given in the last moment reaches the roster just after the close.
        if self.orders.poll.as_ref().and_then(Poll::tally).is_some() {
            self.show_tally();
        }
    }

    /// Ends a question whose scene the teacher has left, and says whether it was still open.
    pub fn retire_question(&mut self, scene: &Scene) -> bool {
        let Some(poll) = &mut self.orders.poll else {
            return false;
        };
        let is_on_screen = match &scene.guide {
            Guide::Question(_) => true,
            // After the answer, the same page may go on to another blank or a fresh question.
            Guide::Lesson(study) => {
                study.title() == poll.title && study.ask().is_some() == poll.is_open()
            }
            Guide::Free | Guide::Challenge(_) => false,
        };
        if is_on_screen && self.orders.latest != Order::Work {
            return false;
        }
        std::mem::replace(&mut poll.phase, Phase::Past) == Phase::Open
    }
}
