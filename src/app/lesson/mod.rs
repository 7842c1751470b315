//! Lessons: pages of text, each with a scene and something to do.

mod file;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

pub use file::read;

use super::{practice::Practice, race::Race, view::View};
use crate::{
    puzzle::{Peg, Position, Step},
    text::{BadInput, number, numeral::grouped, pegs, position, refuse},
};

/// After this many wrong answers the right one is shown, so that nobody is stuck.
const TRIES: u8 = 3;

const SOURCES: [(&str, &str); 6] = [
    ("rules", include_str!("../../../assets/lessons/rules.toml")),
    (
        "recursion",
        include_str!("../../../assets/lessons/recursion.toml"),
    ),
    (
        "nth-move",
        include_str!("../../../assets/lessons/nth-move.toml"),
    ),
    ("earl", include_str!("../../../assets/lessons/earl.toml")),
    (
        "equivalent",
        include_str!("../../../assets/lessons/equivalent.toml"),
    ),
    ("map", include_str!("../../../assets/lessons/map.toml")),
];

/// The lessons that come with the program, by name. A test shows that all of them load.
pub static BUILT_IN: LazyLock<Vec<(&str, Arc<Lesson>)>> = LazyLock::new(|| {
    SOURCES
        .iter()
        .filter_map(|&(name, text)| Some((name, Arc::new(read(text).ok()?))))
        .collect()
});

#[derive(Debug, PartialEq, Eq)]
pub struct Lesson {
    pub title: String,
    /// Never empty.
    pub pages: Vec<Page>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Page {
    pub text: String,
    pub task: String,
    pub hint: String,
    pub explain: String,
    pub race: Race,
    pub view: View,
    pub goal: Option<Goal>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Goal {
    Answer(Answer),
    /// Bring the page's solver to this step.
    Reach(Step),
    /// Solve the puzzle by hand from this position.
    Solve(Position),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    Number(Step),
    Move((Peg, Peg)),
    Position(Position),
}

impl Answer {
    fn matches(&self, typed: &str) -> Result<bool, BadInput> {
        Ok(match self {
            Self::Number(right) => number::SCREEN.count(typed)? == *right,
            Self::Move(right) => pegs::pair(typed)? == *right,
            Self::Position(right) => match position::read(typed)? {
                given if given.disks() == right.disks() => given == *right,
                given => refuse!(
                    "that gives {}, and the answer has {}",
                    given.disks(),
                    right.disks()
                ),
            },
        })
    }

    /// How to type it.
    pub const fn form(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Move(_) => "two pegs: from, then to",
            Self::Position(_) => "a peg for each disk, largest first",
        }
    }

    fn written(&self) -> String {
        match self {
            Self::Number(number) => grouped(number),
            Self::Move((from, to)) => format!("{from} to {to}"),
            Self::Position(position) => position.to_string(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Open { misses: u8 },
    Achieved,
    Revealed,
}

/// A student's place in a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    pub lesson: Arc<Lesson>,
    index: usize,
    pub progress: Progress,
}

impl Study {
    /// None past the last page.
    pub fn open(lesson: Arc<Lesson>, index: usize) -> Option<Self> {
        (index < lesson.pages.len()).then_some(Self {
            lesson,
            index,
            progress: Progress::Open { misses: 0 },
        })
    }

    pub const fn index(&self) -> usize {
        self.index
    }

    pub fn page(&self) -> &Page {
        &self.lesson.pages[self.index]
    }

    /// What the student still has to do on this page.
    pub fn goal(&self) -> Option<&Goal> {
        self.page()
            .goal
            .as_ref()
            .filter(|_| matches!(self.progress, Progress::Open { .. }))
    }

    /// Text that is no answer at all does not count as a try.
    pub(super) fn answer(&mut self, typed: &str) -> Result<(), BadInput> {
        if let (Some(Goal::Answer(answer)), Progress::Open { misses }) =
            (self.goal(), self.progress)
        {
            self.progress = match answer.matches(typed)? {
                true => Progress::Achieved,
                false if misses + 1 == TRIES => Progress::Revealed,
                false => Progress::Open { misses: misses + 1 },
            };
        }
        Ok(())
    }

    /// Whether the scene is still the one that the page set, so that its goal can be met there.
    pub(super) fn is_set_in(&self, race: &Race, practice: Option<&Practice>) -> bool {
        let page = &self.page().race;
        match (&self.page().goal, practice) {
            (Some(Goal::Solve(start)), Some(practice)) => {
                practice.start == *start && practice.solver == page.focus
            }
            (Some(Goal::Solve(_)), None) | (_, Some(_)) => false,
            (_, None) => race.disks() == page.disks(),
        }
    }

    /// Notices when a goal that is met by doing has been met.
    pub(super) fn observe(&mut self, race: &Race, practice: Option<&Practice>) {
        let met = match self.goal() {
            Some(Goal::Reach(step)) => race.step(self.page().race.focus) == step,
            Some(Goal::Solve(_)) => practice.is_some_and(Practice::is_solved),
            Some(Goal::Answer(_)) | None => false,
        };
        if met && self.is_set_in(race, practice) {
            self.progress = Progress::Achieved;
        }
    }

    /// What the page says at some stage of progress.
    pub fn feedback(&self, progress: Progress) -> String {
        let Page {
            hint,
            explain,
            goal,
            ..
        } = self.page();
        match (progress, goal) {
            (Progress::Open { misses: 0 }, _) | (_, None) => String::new(),
            (Progress::Open { misses: 1 }, _) => format!("Not yet. {hint}"),
            (Progress::Open { .. }, _) => format!("Still not. {hint}"),
            (Progress::Revealed, Some(Goal::Answer(answer))) => {
                format!("It is {}. {explain}", answer.written())
            }
            (_, Some(Goal::Answer(answer))) => format!("Right: {}. {explain}", answer.written()),
            (_, Some(_)) => format!("Done. {explain}"),
        }
    }
}
