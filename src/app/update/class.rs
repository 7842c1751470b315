//! What keys and the teacher's broadcasts mean in a classroom.

use std::sync::Arc;

use crate::{
    app::{
        action::{ClassAction, Outcome},
        attempt::Attempt,
        class::{
            Activity, Broadcast, Challenge, Entry, Finish, Invitation, Orders, Presenter, Role,
            Roster, Score, Standing, Student,
        },
        input::Input,
        key::Key,
        scene::ChallengeId,
        state::{App, Overlay},
    },
    puzzle::Peg,
};

#[cfg_attr(
    not(feature = "ssh"),
    allow(dead_code, reason = "only the server calls these")
)]
impl App {
    pub fn present(&mut self, invitation: Invitation) {
        self.role = Role::Presenter(Presenter {
            invitation,
            orders: Orders::default(),
            roster: Roster::default(),
            is_warned: false,
        });
        self.overlay = Some(Overlay::Roster { scroll: 0 });
    }

    pub fn join(&mut self, teacher: Arc<Broadcast>) {
        self.role = Role::Student(Student {
            teacher,
            following: true,
            attempt: None,
            best: None,
        });
        self.obey();
    }

    pub fn broadcast(&self) -> Broadcast {
        let orders = match &self.role {
            Role::Presenter(presenter) => presenter.orders.clone(),
            _ => Orders::default(),
        };
        Broadcast {
            scene: self.scene.clone(),
            orders,
        }
    }

    pub fn standing(&self) -> Standing {
        let Role::Student(student) = &self.role else {
            return Standing {
                activity: Activity::Exploring,
                score: None,
            };
        };
        let activity = match self.scene.challenge() {
            _ if student.following => Activity::Following,
            Some(_) => Activity::Challenge,
            None => Activity::Exploring,
        };
        let challenge = student.teacher.orders.challenge_id();
        let so_far = || {
            student
                .attempt
                .as_ref()
                .map(|attempt| Score::of(attempt, challenge))
        };
        Standing {
            activity,
            score: student.best.clone().or_else(so_far),
        }
    }
}

impl App {
    /// The user's input, and what it means for the class.
    pub(super) fn input_in_class(&mut self, input: Input) -> Outcome {
        let was_unfinished = self.scene.challenge().is_some()
            && self
                .scene
                .stage
                .attempt()
                .is_some_and(|attempt| !attempt.is_solved());
        if let Role::Presenter(presenter) = &mut self.role {
            presenter.is_warned &= matches!(input, Input::Key(Key::Char('c' | 'C')));
        }
        let outcome = self.input(input);
        let Role::Student(student) = &mut self.role else {
            return outcome;
        };
        if student.following && matches!(outcome, Outcome::Changed | Outcome::Solved) {
            student.following = false;
            self.notice.get_or_insert_with(|| {
                "You are on your own now. f follows the teacher again.".into()
            });
        }
        match (self.scene.challenge(), self.scene.stage.attempt()) {
            (id @ Some(_), Some(attempt)) => {
                let is_best = student
                    .best
                    .as_ref()
                    .is_none_or(|best| attempt.moves < best.moves);
                if attempt.is_solved() && is_best {
                    student.best = Some(Score::of(attempt, id));
                }
                student.attempt = Some(attempt.clone());
            }
            _ if was_unfinished && !student.following => {
                self.notice = Some("You have left the challenge. C goes back to it.".into());
            }
            _ => {}
        }
        outcome
    }

    /// The attempt that has just been solved, if the class keeps a record of it.
    pub(super) fn finish(&self) -> Option<Box<Finish>> {
        let challenge = self.scene.challenge();
        let attempt = self.scene.stage.attempt()?.clone();
        let counts = challenge.is_some() || matches!(self.role, Role::Guest);
        counts.then(|| Box::new(Finish { challenge, attempt }))
    }

    pub(super) fn act_in_class(&mut self, action: ClassAction) -> Outcome {
        match action {
            ClassAction::Follow => self.follow(),
            ClassAction::TakeChallenge => self.take_challenge(),
            ClassAction::SetChallenge => self.set_challenge(),
            ClassAction::CallBack => self.call_back(),
            ClassAction::OpenRoster => self.overlay = Some(Overlay::Roster { scroll: 0 }),
        }
        // None of these is a student wandering off, which is what a changed scene means above.
        Outcome::Unchanged
    }

    pub(super) fn on_broadcast(&mut self, teacher: Arc<Broadcast>) {
        let Role::Student(student) = &mut self.role else {
            return;
        };
        let before = std::mem::replace(&mut student.teacher, teacher);
        if student.teacher.orders.challenge != before.orders.challenge {
            student.attempt = None;
            student.best = None;
        }
        if student.teacher.orders.given != before.orders.given {
            self.obey();
        } else if student.following {
            self.follow();
        }
    }

    fn obey(&mut self) {
        self.overlay = None;
        self.notice = None;
        match &self.role {
            Role::Student(student) if student.teacher.orders.to_work => self.take_challenge(),
            _ => self.follow(),
        }
    }

    fn follow(&mut self) {
        if let Role::Student(student) = &mut self.role {
            student.following = true;
            self.scene.clone_from(&student.teacher.scene);
        }
    }

    /// Goes on with an unfinished attempt, or else starts a new one.
    fn take_challenge(&mut self) {
        let Role::Student(student) = &mut self.role else {
            return;
        };
        let Some(challenge) = &student.teacher.orders.challenge else {
            return;
        };
        let unfinished = student
            .attempt
            .take()
            .filter(|attempt| !attempt.is_solved());
        let attempt = unfinished.unwrap_or_else(|| challenge.attempt.clone());
        student.following = false;
        student.attempt = Some(attempt.clone());
        self.scene.open_challenge(challenge.id, attempt);
    }

    /// Sets the position on the teacher's screen as the challenge, or the full tower if it is solved.
    fn set_challenge(&mut self) {
        let Role::Presenter(presenter) = &mut self.role else {
            return;
        };
        let start = self.scene.stage.shown_position();
        let solver = self.scene.stage.solver();
        let attempt = match start.tower_peg() {
            Some(Peg::Target) => Attempt::usual(start.disks(), solver),
            _ => Attempt::new(start, solver),
        };
        let orders = &mut presenter.orders;
        let is_same = orders
            .challenge
            .as_ref()
            .is_some_and(|last| last.attempt == attempt);
        let is_under_way = |entry: &Entry| {
            let score = entry.standing.score.as_ref();
            score.is_some_and(|score| score.moves > 0 && !score.left.is_zero())
        };
        if is_same && presenter.roster.entries.iter().any(is_under_way) && !presenter.is_warned {
            presenter.is_warned = true;
            self.remark(
                "Students are still solving this challenge. Press C again to start them over.",
            );
            return;
        }
        presenter.is_warned = false;
        let id = ChallengeId(orders.challenge_id().map_or(1, |last| last.0 + 1));
        orders.challenge = Some(Challenge { id, attempt });
        orders.given += 1;
        orders.to_work = true;
        self.scene.stage.pause();
        self.overlay = Some(Overlay::Roster { scroll: 0 });
    }

    fn call_back(&mut self) {
        if let Role::Presenter(presenter) = &mut self.role {
            presenter.orders.given += 1;
            presenter.orders.to_work = false;
            self.remark("Everyone follows your screen again.");
        }
    }
}
