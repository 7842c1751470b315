//! A line of typing, and what it means.

use crate::{
    puzzle::Step,
    question::Ask,
    stage::Stage,
    text::{BadInput, number, numeral::counted, refuse, safe::printable},
};

/// Holds any step of 1,000 disks, in binary.
const MAX_CHARS: usize = 2000;

/// What the line is used for once Enter is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Step,
    Disks,
    /// For the question that the teacher has open, or else the page's.
    Answer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub purpose: Purpose,
    pub label: String,
    /// How to type it, shown while the line is empty.
    pub form: String,
    pub text: String,
    /// The text was no answer at all, so what is typed or pasted next takes its place.
    pub is_refused: bool,
}

impl Prompt {
    pub fn new(purpose: Purpose, label: impl Into<String>, form: impl Into<String>) -> Self {
        Self {
            purpose,
            label: label.into(),
            form: form.into(),
            text: String::new(),
            is_refused: false,
        }
    }

    pub(super) fn for_step(stage: &Stage) -> Self {
        let label = match stage.race() {
            Some(race) => format!("Go to {}'s step", race.focus),
            None => "Go to step".to_owned(),
        };
        Self::new(Purpose::Step, label, "like 7, 2^3, 50%, +10 or end")
    }

    pub(super) fn for_disks() -> Self {
        Self::new(Purpose::Disks, "Number of disks", "1 to 1,000")
    }

    pub(super) fn for_answer(label: &str, ask: &Ask) -> Self {
        Self::new(Purpose::Answer, label, ask.how_to_type())
    }

    pub const fn is_answer(&self) -> bool {
        matches!(self.purpose, Purpose::Answer)
    }

    pub(super) fn push(&mut self, typed: char) {
        if self.text.len() < MAX_CHARS {
            self.text.push(typed);
        }
    }

    /// Line breaks become spaces, so that a paste never presses Enter.
    pub(super) fn paste(&mut self, text: &str) -> Result<(), BadInput> {
        let words: Vec<_> = text.split_whitespace().map(printable).collect();
        let line = words.join(" ");
        if std::mem::take(&mut self.is_refused) {
            self.text.clear();
        }
        if self.text.len() + line.len() > MAX_CHARS {
            refuse!("The pasted text was left out: this line holds 2,000 characters.");
        }
        self.text += &line;
        Ok(())
    }
}

/// A step on the focused route. With a sign in front, it counts from the present step.
pub fn step(text: &str, stage: &Stage) -> Result<Step, BadInput> {
    let Some((now, total)) = stage.progress() else {
        refuse!("an attempt has no steps to go to")
    };
    let read = |text| number::SCREEN.place_among(text, || total.clone());
    let text = text.trim();
    let step = if let Some(ahead) = text.strip_prefix('+') {
        now.plus(&read(ahead)?)
    } else if let Some(back) = text.strip_prefix(['-', '−']) {
        let back = read(back)?;
        if back > *now {
            refuse!("that is before the start: this is step {}", now.brief());
        }
        now.minus(&back)
    } else {
        read(text)?
    };
    if let Some(race) = stage.race() {
        race.focus.check_step(stage.disks(), &step)?;
    } else if step > total && stage.traced().is_some() {
        refuse!(
            "step {} does not exist: the run ends at step {}",
            step.brief(),
            total.brief()
        );
    } else if step > total {
        refuse!(
            "step {} does not exist: this side has {}",
            step.brief(),
            counted(total, "move")
        );
    }
    Ok(step)
}
