//! What a page says at each stage of its task.

use super::{
    draft::Draft,
    page::{Goal, Page},
    study::{STREAK, Standing, Study, TRIES},
};
use crate::question::{Ask, write::MOST_DISKS};

/// What is said about the last answer or move.
#[derive(Debug, PartialEq, Eq)]
pub struct Feedback {
    pub tone: Tone,
    /// The first few words, which tell the tones apart without colour.
    pub verdict: String,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Right,
    Wrong,
    Neutral,
}

impl Study {
    /// What to do or answer now. It is empty on a page to read.
    pub fn task(&self) -> &str {
        match &self.asked {
            Some(ask) if !self.is_worked() => ask.wording(),
            _ => &self.page().task,
        }
    }

    /// The answers to the earlier blanks, where no table shows them. The next one builds on them.
    pub fn so_far(&self) -> Option<String> {
        let Some(Goal::Columns {
            blanks,
            posed: Some(_),
            ..
        }) = &self.page().goal
        else {
            return None;
        };
        let earlier = blanks.iter().take(self.round);
        let answers: Vec<_> = earlier.map(|it| it.ask.show(it.ask.answer())).collect();
        (!answers.is_empty()).then(|| format!("So far: {}", answers.join(" · ")))
    }

    /// The choices, for as long as one has to be picked.
    pub fn choices(&self) -> Vec<String> {
        self.ask().as_ref().map(Ask::choices).unwrap_or_default()
    }

    /// Whether the page is a worked example, which asks nothing.
    pub fn is_worked(&self) -> bool {
        matches!(
            self.page().goal,
            Some(Goal::Columns {
                is_worked: true,
                ..
            })
        )
    }

    /// How far a page of several rounds has got.
    pub fn score(&self) -> Option<String> {
        match self.page().goal.as_ref()? {
            Goal::Columns { blanks, .. } => {
                Some(format!("part {} of {}", self.round + 1, blanks.len()))
            }
            Goal::Fresh { .. } => Some(format!("{} of {STREAK} in a row", self.streak)),
            _ => None,
        }
    }

    pub fn feedback(&self) -> Option<Feedback> {
        let page = self.page();
        if self.draft.is_some() {
            return self.feedback_on_procedure();
        }
        let answer = self.asked.as_ref().map(|ask| ask.show(ask.answer()));
        let answer = answer.as_deref().map(|it| it.trim_end_matches('.'));
        let (tone, verdict) = match (self.standing, answer) {
            (Standing::Open { misses: 0 }, _) => return None,
            (Standing::Open { .. }, None) if self.reply.is_empty() => {
                (!page.hint.is_empty()).then_some((Tone::Neutral, "Hint:".to_owned()))?
            }
            (Standing::Open { misses: 1 }, _) => (Tone::Wrong, "Not yet.".to_owned()),
            (Standing::Open { .. }, _) => (Tone::Wrong, "Still not.".to_owned()),
            _ if self.is_worked() => (Tone::Neutral, String::new()),
            (Standing::Achieved, Some(answer)) => (Tone::Right, format!("√ Right: {answer}.")),
            (Standing::Revealed, Some(answer)) => {
                (Tone::Neutral, format!("The answer was {answer}."))
            }
            (_, None) => (Tone::Right, "√ Done.".to_owned()),
        };
        let reason = match &self.asked {
            _ if self.is_open() && self.reply.is_empty() => page.hint.clone(),
            _ if self.is_open() => self.reply.clone(),
            None => page.explain.clone(),
            Some(ask) if self.is_done() && !matches!(page.goal, Some(Goal::Answer(_))) => {
                format!("{} {}", ask.why(), page.explain)
            }
            Some(ask) => ask.why().to_owned(),
        };
        Some(Feedback {
            tone,
            verdict,
            reason,
        })
    }

    fn feedback_on_procedure(&self) -> Option<Feedback> {
        let Page { hint, explain, .. } = self.page();
        let (tone, verdict, reason) = match self.standing {
            Standing::Open { .. } if self.reply.is_empty() => return None,
            Standing::Open { misses } if misses >= TRIES && !hint.is_empty() => {
                (Tone::Wrong, "×", format!("{} Hint: {hint}", self.reply))
            }
            Standing::Open { .. } => (Tone::Wrong, "×", self.reply.clone()),
            Standing::Achieved => {
                let reason =
                    format!("It takes the fewest moves for 1 to {MOST_DISKS} disks. {explain}");
                (Tone::Right, "√ Right.", reason)
            }
            Standing::Revealed if self.reply.is_empty() => {
                (Tone::Neutral, "Above is the answer.", explain.clone())
            }
            Standing::Revealed => (Tone::Wrong, "The commonest mistake.", self.reply.clone()),
        };
        Some(Feedback {
            tone,
            verdict: verdict.to_owned(),
            reason,
        })
    }

    /// The keys that lead on from here, most needed first. While a question is open, `q` would be
    /// part of its answer.
    pub fn ways_on(&self) -> &'static [&'static str] {
        match self.page().goal {
            _ if self.draft.as_ref().is_some_and(Draft::is_typing) => {
                &["Esc undoes the typing", "Ctrl-U clears the line"]
            }
            _ if self.ask().is_some() => &["Esc leaves", "] skips", "? help", "Ctrl-C quits"],
            _ if self.is_open() => &["Esc leaves", "] skips"],
            Some(Goal::Fresh { .. }) if self.has_more() => &["Enter asks another", "Esc leaves"],
            _ => &["Enter goes on", "Esc leaves"],
        }
    }
}
