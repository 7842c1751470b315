//! What a page says at each stage of its task.

use super::{
    page::{Goal, Page},
    study::{Author, STREAK, Standing, Study, TRIES},
};
use crate::question::{
    Ask,
    write::{Demand, MOST_DISKS},
};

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
            return self.feedback_on_code();
        } else if page.save.is_some() {
            return self.feedback_on_saving();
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

    fn feedback_on_code(&self) -> Option<Feedback> {
        let Page { hint, explain, .. } = self.page();
        let (tone, verdict, reason) = match self.standing {
            Standing::Open { .. } if self.reply.is_empty() => return None,
            Standing::Open { misses } if misses >= TRIES && !hint.is_empty() => {
                (Tone::Wrong, "×", format!("{} Hint: {hint}", self.reply))
            }
            Standing::Open { .. } => (Tone::Wrong, "×", self.reply.clone()),
            Standing::Achieved => {
                let reason = match self.page().exercise()?.demand {
                    Demand::Tower(..) => {
                        format!("It takes the fewest moves for 1 to {MOST_DISKS} disks. {explain}")
                    }
                    Demand::Function(_) => explain.clone(),
                };
                (Tone::Right, "√ Right.", reason)
            }
            Standing::Revealed if self.author == Author::Class => {
                (Tone::Wrong, "The commonest mistake.", self.reply.clone())
            }
            Standing::Revealed if self.reply.is_empty() => {
                (Tone::Neutral, "Above is the answer.", explain.clone())
            }
            Standing::Revealed => {
                let reason = format!("In your last try: {}", self.reply);
                (Tone::Neutral, "Above is the answer.", reason)
            }
        };
        Some(Feedback {
            tone,
            verdict: verdict.to_owned(),
            reason,
        })
    }

    fn feedback_on_saving(&self) -> Option<Feedback> {
        let explain = self.named(&self.page().explain);
        let (tone, verdict, reason) = match &self.program.as_ref()?.saved {
            None => (Tone::Neutral, String::new(), explain),
            Some(Ok(name)) => (Tone::Right, format!("√ Saved as {name}."), explain),
            Some(Err(error)) => {
                let reason = format!("{error}. Copy it from here instead. {explain}");
                (Tone::Wrong, "Not saved:".to_owned(), reason)
            }
        };
        Some(Feedback {
            tone,
            verdict,
            reason,
        })
    }

    /// The page's code, with the student's own function if it has a place for that.
    pub fn code(&self) -> &[String] {
        self.program
            .as_ref()
            .map_or(&self.page().code, |it| &it.lines)
    }

    /// Some of the page's words, with the name that its program really got.
    pub fn named(&self, words: &str) -> String {
        let saved = self.program.as_ref().and_then(|it| it.saved.as_ref());
        match (&self.page().save, saved) {
            (Some(asked), Some(Ok(name))) => words.replace(asked, name),
            _ => words.to_owned(),
        }
    }

    /// The keys that lead on from here, most needed first. While a question is open, `q` would be
    /// part of its answer.
    pub fn ways_on(&self) -> &'static [&'static str] {
        let is_plain = self.draft.as_ref().is_some_and(|it| it.template.is_plain);
        let is_typing = self.draft.as_ref().is_some_and(|it| it.is_typing());
        match self.page().goal {
            _ if is_plain && is_typing => &["Ctrl-R runs it", "PgDn skips", "Esc stops typing"],
            _ if is_plain && self.is_open() => {
                &["Ctrl-R runs it", "Esc leaves", "] skips", "? help"]
            }
            _ if is_typing => &["Esc undoes the typing", "Ctrl-U clears the line"],
            _ if self.ask().is_some() => &["Esc leaves", "] skips", "? help", "Ctrl-C quits"],
            _ if self.is_open() => &["Esc leaves", "] skips"],
            Some(Goal::Fresh { .. }) if self.has_more() => &["Enter asks another", "Esc leaves"],
            _ => &["Enter goes on", "Esc leaves"],
        }
    }
}
