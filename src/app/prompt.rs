//! A line of typing, and what it means.

use super::{
    race::{MAX_DISKS, Race},
    timeline::Timeline,
};
use crate::{
    puzzle::{Disks, Step},
    text::{BadInput, number, refuse},
};

/// Holds any step of 1,000 disks, in binary.
const MAX_CHARS: usize = 2000;

/// What a prompt asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Step,
    Disks,
    Answer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub purpose: Purpose,
    pub text: String,
}

impl Prompt {
    pub const fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            text: String::new(),
        }
    }

    pub(super) fn push(&mut self, typed: char) {
        if self.text.len() < MAX_CHARS {
            self.text.push(typed);
        }
    }
}

/// A number of disks that the screen can show.
pub fn disks(text: &str) -> Result<Disks, BadInput> {
    match number::SCREEN
        .count(text)
        .map(|count| count.to_u64().and_then(|count| usize::try_from(count).ok()))
    {
        Ok(Some(count @ 1..=MAX_DISKS)) => Ok(Disks::capped(count)),
        Ok(_) => refuse!("the screen shows 1 to 1,000 disks"),
        Err(error) => Err(error),
    }
}

/// A step on the focused route. With a sign in front, it counts from the present step.
pub(super) fn step(text: &str, race: &Race) -> Result<Step, BadInput> {
    let (solver, now, text) = (race.focus, race.step(race.focus), text.trim());
    let read = |text| number::SCREEN.place(text, solver, race.disks());
    let step = if let Some(ahead) = text.strip_prefix('+') {
        now.plus(&read(ahead)?)
    } else if let Some(back) = text.strip_prefix(['-', '−']) {
        let back = read(back)?;
        if back > *now {
            refuse!(
                "that is before the start: {solver} is at step {}",
                now.brief()
            );
        }
        now.minus(&back)
    } else {
        read(text)?
    };
    solver.check_step(race.disks(), &step)?;
    Ok(step)
}
