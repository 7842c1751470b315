//! What the room keeps of one student, and its rules for accepting their work.

use std::time::Duration;

use super::{
    poll::{QuestionId, Reply},
    roster::{Activity, Entry},
    student::Student,
    work::Work,
};

/// A student is stuck who has come no nearer to a challenge's goal for this long.
const STUCK_AFTER: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Record {
    /// The last answer that came in time.
    pub reply: Option<Reply>,
    right_answers: u64,
    /// When they last took up the challenge or got nearer its goal, by the room's clock.
    last_progress: Duration,
}

impl Record {
    /// Whether the work counts. The room, and no one screen, knows which question is `open`.
    pub fn accept(&mut self, work: &Work, open: Option<QuestionId>, now: Duration) -> bool {
        match work {
            Work::Answered(reply) => {
                let is_second =
                    (self.reply.as_ref()).is_some_and(|it| it.question == reply.question);
                if is_second || open != Some(reply.question) {
                    return false;
                }
                self.right_answers += u64::from(reply.is_right);
                self.reply = Some(reply.clone());
            }
            Work::Advanced => self.last_progress = now,
            _ => {}
        }
        true
    }

    /// The student's line in the roster.
    pub fn entry(
        &self,
        name: String,
        student: Option<&Student>,
        activity: Activity,
        now: Duration,
    ) -> Entry {
        let effort = student.and_then(|it| it.effort.as_ref());
        let has_stalled = now.saturating_sub(self.last_progress) >= STUCK_AFTER;
        let is_stuck =
            effort.is_some_and(|it| !it.is_done() && (has_stalled || it.is_going_in_circles()));
        Entry {
            name,
            activity,
            score: effort.map(|it| (it.challenge, it.score())),
            is_stuck: is_stuck && activity == Activity::Solving,
            reply: self.reply.clone(),
            page_try: student.and_then(|it| it.page_try.clone()),
            right_answers: self.right_answers,
        }
    }
}
