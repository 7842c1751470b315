//! An app's part in a classroom: presenting, following, and challenges.

use std::sync::Arc;

use super::{
    App, Effect, Overlay,
    keymap::Key,
    practice::{ChallengeNumber, Practice},
    scene::Scene,
};
use crate::puzzle::{Peg, Step};

#[derive(Clone, Debug)]
#[cfg_attr(
    not(feature = "ssh"),
    expect(dead_code, reason = "only the server gives out the other roles")
)]
pub enum Role {
    /// At a local terminal, with no class.
    Alone,
    /// Connected to a server that has no presenter.
    Guest,
    Presenter(Presenter),
    Student(Student),
}

#[derive(Clone, Debug)]
pub struct Presenter {
    pub invitation: Invitation,
    pub orders: Orders,
    pub roster: Roster,
    /// The last key was a `c` that would have thrown away work.
    pub is_warned: bool,
}

/// What students need in order to join.
#[derive(Clone, Debug)]
pub struct Invitation {
    pub command: String,
    pub code: Option<String>,
    /// All of it in sentences, with the host key's fingerprint.
    pub lines: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub entries: Vec<Entry>,
    /// What has gone wrong in the server, which the teacher has to know.
    pub troubles: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub standing: Standing,
}

/// What a student is doing, and how their attempt at the challenge is going.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub activity: Activity,
    pub score: Option<Score>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Following,
    Exploring,
    Challenge,
    Away,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    pub challenge: Option<ChallengeNumber>,
    pub moves: u64,
    pub left: Step,
    pub hints: u64,
}

/// What the teacher has asked of everyone. It is state and not a message, so that a student who
/// joins late or misses frames still ends up in the right place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Orders {
    /// How many have been given. Students act when it changes.
    given: u64,
    /// The latest challenge, as a fresh attempt.
    pub challenge: Option<Practice>,
    /// The latest order was that challenge, and not a call to follow.
    to_work: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Broadcast {
    pub scene: Scene,
    pub orders: Orders,
}

#[derive(Clone, Debug)]
pub struct Student {
    teacher: Arc<Broadcast>,
    pub following: bool,
    /// Kept while the student looks at something else.
    attempt: Option<Practice>,
    /// The shortest finished attempt at this challenge, which trying again does not undo.
    best: Option<Score>,
}

impl Score {
    fn of(attempt: &Practice) -> Self {
        Self {
            challenge: attempt.challenge,
            moves: attempt.moves,
            left: attempt.left.clone(),
            hints: attempt.hints,
        }
    }
}

impl Student {
    pub fn has_challenge(&self) -> bool {
        self.teacher.orders.challenge.is_some()
    }
}

#[cfg_attr(
    not(feature = "ssh"),
    expect(dead_code, reason = "only the server calls these")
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

    /// The teacher's broadcast, if the screen shows that and nothing of the student's own.
    pub fn mirrored(&self) -> Option<&Arc<Broadcast>> {
        let Role::Student(student) = &self.role else {
            return None;
        };
        let is_plain = student.following && self.overlay.is_none() && self.notice.is_none();
        Some(&student.teacher).filter(|teacher| is_plain && teacher.scene == self.scene)
    }

    pub fn standing(&self) -> Standing {
        let Role::Student(student) = &self.role else {
            return Standing {
                activity: Activity::Exploring,
                score: None,
            };
        };
        let activity = match self
            .scene
            .practice
            .as_ref()
            .and_then(|practice| practice.challenge)
        {
            _ if student.following => Activity::Following,
            Some(_) => Activity::Challenge,
            None => Activity::Exploring,
        };
        let score = student
            .best
            .clone()
            .or_else(|| student.attempt.as_ref().map(Score::of));
        Standing { activity, score }
    }
}

impl App {
    pub const fn is_following(&self) -> bool {
        matches!(
            self.role,
            Role::Student(Student {
                following: true,
                ..
            })
        )
    }

    /// A key press, and what it means for the class.
    pub(super) fn press_in_class(&mut self, key: Key) -> Option<Effect> {
        let was_following = self.is_following();
        let unsolved = self
            .scene
            .practice
            .as_ref()
            .filter(|practice| !practice.has_been_solved);
        let (was_solving, was_challenged) = (
            unsolved.is_some(),
            unsolved.is_some_and(|practice| practice.challenge.is_some()),
        );
        if let Role::Presenter(presenter) = &mut self.role {
            presenter.is_warned &= key == Key::Char('c');
        }
        let effect = self.press(key);
        let practice = self.scene.practice.as_ref();
        let attempt = match &mut self.role {
            Role::Guest => practice,
            Role::Student(student) => {
                if was_following && student.following && self.scene != student.teacher.scene {
                    student.following = false;
                    self.notice.get_or_insert_with(|| {
                        "You are on your own now. f follows the teacher again.".into()
                    });
                }
                let attempt = practice.filter(|practice| practice.challenge.is_some());
                if was_challenged && attempt.is_none() && !student.following {
                    self.notice = Some("You have left the challenge. c goes back to it.".into());
                }
                let finished = attempt.filter(|attempt| attempt.is_solved()).map(Score::of);
                student.best = student
                    .best
                    .take()
                    .into_iter()
                    .chain(finished)
                    .min_by_key(|score| score.moves);
                student.attempt = attempt.cloned().or(student.attempt.take());
                attempt
            }
            Role::Alone | Role::Presenter(_) => None,
        };
        let finished = attempt.filter(|attempt| was_solving && attempt.is_solved());
        effect.or(finished.map(|attempt| Effect::Finished(Box::new(attempt.clone()))))
    }

    pub(super) fn hear(&mut self, teacher: Arc<Broadcast>) {
        let Role::Student(student) = &mut self.role else {
            return;
        };
        let before = std::mem::replace(&mut student.teacher, teacher);
        if student.teacher.orders.challenge != before.orders.challenge {
            (student.attempt, student.best) = (None, None);
        }
        if student.teacher.orders.given != before.orders.given {
            self.obey();
        } else if student.following {
            self.follow();
        }
    }

    fn obey(&mut self) {
        (self.overlay, self.notice) = (None, None);
        match &self.role {
            Role::Student(student) if student.teacher.orders.to_work => self.take_challenge(),
            _ => self.follow(),
        }
    }

    pub(super) fn follow(&mut self) {
        if let Role::Student(student) = &mut self.role {
            student.following = true;
            self.scene.clone_from(&student.teacher.scene);
        }
    }

    /// Goes on with an unfinished attempt, or else starts a new one.
    pub(super) fn take_challenge(&mut self) {
        let Role::Student(student) = &mut self.role else {
            return;
        };
        let unfinished = student
            .attempt
            .take()
            .filter(|attempt| !attempt.is_solved());
        if let Some(attempt) = unfinished.or_else(|| student.teacher.orders.challenge.clone()) {
            (student.following, student.attempt) = (false, Some(attempt.clone()));
            self.scene.resume(attempt);
        }
    }

    /// Sets the position on the teacher's screen as the challenge, or the full tower if it is solved.
    pub(super) fn set_challenge(&mut self) {
        let Role::Presenter(Presenter {
            orders,
            roster,
            is_warned,
            ..
        }) = &mut self.role
        else {
            return;
        };
        let (start, solver) = (self.scene.subject(), self.scene.race.focus);
        let mut challenge = match start.tower_peg() {
            Some(Peg::Target) => Practice::usual(start.disks(), solver),
            _ => Practice::new(start, solver),
        };
        let is_same = orders
            .challenge
            .as_ref()
            .is_some_and(|last| (&last.start, last.solver) == (&challenge.start, solver));
        let is_under_way = |entry: &Entry| {
            entry
                .standing
                .score
                .as_ref()
                .is_some_and(|score| score.moves > 0 && !score.left.is_zero())
        };
        if is_same && roster.entries.iter().any(is_under_way) && !std::mem::replace(is_warned, true)
        {
            self.notice = Some(
                "Students are still solving this challenge. Press c again to start them over."
                    .into(),
            );
            return;
        }
        *is_warned = false;
        let last = orders.challenge.as_ref().and_then(|last| last.challenge);
        challenge.challenge = Some(ChallengeNumber(last.map_or(1, |last| last.0 + 1)));
        *orders = Orders {
            given: orders.given + 1,
            challenge: Some(challenge),
            to_work: true,
        };
        self.scene.pause();
        self.overlay = Some(Overlay::Roster { scroll: 0 });
    }

    pub(super) fn recall(&mut self) {
        if let Role::Presenter(Presenter { orders, .. }) = &mut self.role {
            (orders.given, orders.to_work) = (orders.given + 1, false);
            self.notice = Some("Everyone follows your screen again.".into());
        }
    }
}
