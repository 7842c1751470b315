//! A lesson and its pages.

use std::{ops::RangeInclusive, sync::Arc};

use super::{
    draft::Template,
    outline::{Outline, PageId},
};
use crate::{
    puzzle::{Disks, Position, Rules, Step},
    question::{Answer, Ask, Blank, Kind, Question, write::Exercise},
    stage::{
        action::PlayAction, cursor::Cursor, part::Part, race::Race, timeline::Timeline, view::View,
    },
    text::pegs::PegNames,
    trace::Recording,
};

#[derive(Debug, PartialEq, Eq)]
pub struct Lesson {
    /// What progress and a gradebook know it by: a built-in lesson's name, or else the title.
    pub name: String,
    pub title: String,
    /// What its progress is kept under: the title, and a hash of the pages.
    pub edition: String,
    pub(super) page_ids: Vec<PageId>,
    /// The text speaks of these pegs, so they replace the user's own.
    pub pegs: PegNames,
    /// Never empty.
    pub pages: Vec<Page>,
}

impl Lesson {
    pub fn outline(&self) -> Outline {
        Outline {
            name: self.name.clone(),
            pages: self.page_ids.clone(),
        }
    }

    /// Whether some page is about this position.
    pub(super) fn shows(&self, position: &Position) -> bool {
        let mut races = self.pages.iter().map(|page| &page.race);
        races.any(|race| race.disks() == position.disks() && race.position(race.focus) == *position)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Page {
    pub text: String,
    /// Lines that are shown as they were typed.
    pub code: Vec<String>,
    /// Set if the answer is code. It takes the place of `code`.
    pub template: Option<Arc<Template>>,
    /// Set if the page has a call to step through. It takes the place of `code` and of the tower.
    pub run: Option<Arc<Recording>>,
    /// The name under which `code` is saved.
    pub save: Option<String>,
    /// Empty where the goal makes its own questions.
    pub task: String,
    pub hint: String,
    pub explain: String,
    pub race: Race,
    /// Set if the page opens between two moves, at a call or a return.
    pub moment: Option<Cursor>,
    pub view: View,
    /// Out of sight until the task is done.
    pub hidden: Vec<Part>,
    /// Out of sight throughout.
    pub omitted: Vec<Part>,
    pub goal: Option<Goal>,
    /// The board can be played while the question is open. A version 1 page may ask for that:
    /// "Press End. How many moves did Earl make?"
    pub is_live: bool,
    /// The steps that the board plays from and to, once the page has been answered.
    pub sequel: Option<(Step, Step)>,
}

impl Page {
    /// Whether its code is Python that is there to be copied.
    pub fn has_program(&self) -> bool {
        let has_def = self.code.first().is_some_and(|it| it.starts_with("def "));
        self.save.is_some() || (self.goal.is_none() && has_def)
    }

    pub fn exercise(&self) -> Option<&Arc<Exercise>> {
        let Some(Goal::Answer(ask)) = &self.goal else {
            return None;
        };
        match ask.answer() {
            Answer::Procedure(answer) => Some(&answer.exercise),
            _ => None,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Goal {
    Answer(Ask),
    /// Bring the page's solver to this step.
    Reach(Step),
    /// Press one key, `s` or `o`, until the calls stand like this.
    Press {
        action: PlayAction,
        until: Cursor,
    },
    /// Solve the puzzle by hand, perhaps in no more than so many moves.
    Solve {
        start: Position,
        rules: Rules,
        limit: Option<u64>,
    },
    /// Go through a question's working a column at a time.
    Columns {
        /// Never empty.
        blanks: Vec<Blank>,
        /// Each blank is filled in for the student, as a worked example.
        is_worked: bool,
        /// Set if the board poses the question. If not, the Digits table has the blanks.
        posed: Option<Question>,
    },
    /// Answer new questions until enough in a row are right.
    Fresh {
        kind: Kind,
        disks: RangeInclusive<Disks>,
    },
}
