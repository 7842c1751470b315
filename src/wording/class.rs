//! The teacher's question, and its tally, which names nobody.

use super::Stress;
use crate::{
    app::{
        App,
        class::{Poll, Tally},
    },
    question::{Answer, Ask},
};

pub fn answer(ask: &Ask) -> String {
    format!("The answer is {}.", ask.show(ask.answer()))
}

/// What has become of a student's answer. Until the question closes, it is the same for a right
/// answer as for a wrong one.
pub fn own_answer(app: &App) -> Option<(String, Stress)> {
    let poll = app.role.orders()?.poll.as_ref()?;
    let reply = app.role.student()?.current_reply()?;
    let answer = poll.ask.show(&reply.answer);
    Some(match (poll.is_open(), reply.is_right) {
        // A procedure goes by its verdict, which has to wait.
        (true, _) if app.scene.has_draft() => (
            "Your code is in. Wait for the teacher.".into(),
            Stress::None,
        ),
        (true, _) => (
            format!("Your answer is in: {answer}. Wait for the teacher."),
            Stress::None,
        ),
        _ if app.shown_tally().is_none() => return None,
        (_, true) => (format!("You were right: {answer}"), Stress::Good),
        (_, false) => (format!("Not this time. You said {answer}"), Stress::Strong),
    })
}

pub fn share(tally: &Tally) -> String {
    format!("{} of {} right", tally.right, tally.total())
}

/// How many gave each answer, the right one first.
pub fn counts(poll: &Poll, tally: &Tally) -> Vec<(usize, String)> {
    // A choice is a sentence, and goes by its number.
    let show = |answer: &Answer| match answer {
        Answer::Number(number) if !poll.ask.choices().is_empty() => format!("choice {number}"),
        _ => poll.ask.show(answer),
    };
    let mut counts = vec![(tally.right, show(poll.ask.answer()))];
    for (answer, count) in &tally.wrong {
        counts.push((*count, show(answer)));
    }
    if tally.others > 0 {
        counts.push((tally.others, "something else".into()));
    }
    counts
}

/// The reply to a student's own wrong answer, or on the teacher's screen to the commonest.
pub fn discussion(app: &App, poll: &Poll, tally: &Tally) -> Option<String> {
    let answer = match app.role.student() {
        Some(student) => &student.current_reply().filter(|it| !it.is_right)?.answer,
        None => &tally.wrong.first()?.0,
    };
    let (shown, reply) = (poll.ask.show(answer), poll.ask.reply(answer));
    (!reply.is_empty()).then(|| format!("{}? {reply}", shown.trim_end_matches('.')))
}
