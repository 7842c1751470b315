//! A student's place in a lesson: a page, and how far its task has got.

use std::sync::Arc;

use super::{
    draft::Draft,
    page::{Goal, Lesson, Page},
    program::Program,
};
use crate::{
    puzzle::{Disks, Solver},
    question::{Answer, Ask, Blank, Question, write::Judged},
    stage::{Stage, attempt::Attempt, race::Race, timeline::Timeline},
};

/// After this many wrong answers the right one is shown, so that nobody is stuck.
pub const TRIES: u8 = 3;
/// Code takes more tries. The page's hint comes after [`TRIES`] of them.
const TRIES_TO_WRITE: u8 = 5;
/// How many fresh questions in a row have to be right at the first try. One could be a lucky guess.
pub const STREAK: u8 = 2;
/// A fresh question differs from this many before it, if there are that many to choose from.
const REMEMBERED: usize = 4;

/// How the present question or task stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Open { misses: u8 },
    Achieved,
    Revealed,
}

/// Whose code is on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    User,
    /// It is the page's answer.
    Lesson,
    /// It is the commonest wrong answer to the teacher's question.
    Class,
}

impl Author {
    pub const fn title(self) -> &'static str {
        match self {
            Self::User => "Your code",
            Self::Lesson => "The answer",
            Self::Class => "A mistake",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    pub lesson: Arc<Lesson>,
    index: usize,
    pub(super) standing: Standing,
    /// Which of the page's blanks or fresh questions is the present one.
    pub(super) round: usize,
    pub(super) streak: u8,
    /// The present question. It stays once it has been answered.
    pub(super) asked: Option<Ask>,
    /// The last few fresh questions, ending with the present one.
    drawn: Vec<Question>,
    /// What was said to the last miss.
    pub(super) reply: String,
    /// Whether the board of a live page has left the step that the page opened at.
    pub(super) has_moved: bool,
    /// Whether the page was answered without a miss, once that is known.
    first_try: Option<bool>,
    /// Set on a page that asks for code.
    pub draft: Option<Draft>,
    pub author: Author,
    /// Set on a page that saves a program.
    pub program: Option<Program>,
}

impl Study {
    /// None past the last page. `random` picks any fresh question.
    pub fn open(lesson: Arc<Lesson>, index: usize, random: &mut fastrand::Rng) -> Option<Self> {
        lesson.pages.get(index)?;
        let mut study = Self {
            lesson,
            index,
            standing: Standing::Open { misses: 0 },
            round: 0,
            streak: 0,
            asked: None,
            drawn: Vec::new(),
            reply: String::new(),
            has_moved: false,
            first_try: None,
            draft: None,
            author: Author::User,
            program: None,
        };
        study.begin_round(random);
        Some(study)
    }

    pub const fn index(&self) -> usize {
        self.index
    }

    pub fn page(&self) -> &Page {
        &self.lesson.pages[self.index]
    }

    /// The page's name in a gradebook: `recursion 4`.
    pub fn title(&self) -> String {
        format!("{} {}", self.lesson.name, self.index + 1)
    }

    /// The question that is waiting for an answer.
    pub fn ask(&self) -> Option<Ask> {
        self.asked.clone().filter(|_| self.is_open())
    }

    /// Whether a question or a task is waiting.
    pub fn is_open(&self) -> bool {
        self.page().goal.is_some() && matches!(self.standing, Standing::Open { .. })
    }

    /// Whether another blank or fresh question follows the present one.
    pub fn has_more(&self) -> bool {
        match &self.page().goal {
            Some(Goal::Columns { blanks, .. }) => self.round + 1 < blanks.len(),
            Some(Goal::Fresh { .. }) => self.streak < STREAK,
            _ => false,
        }
    }

    pub fn is_done(&self) -> bool {
        !self.is_open() && !self.has_more()
    }

    pub const fn first_try(&self) -> Option<bool> {
        self.first_try
    }

    pub fn blank(&self) -> Option<&Blank> {
        match &self.page().goal {
            Some(Goal::Columns { blanks, .. }) => blanks.get(self.round),
            _ => None,
        }
    }

    /// The generated question whose scene is on the board.
    pub fn posed(&self) -> Option<&Question> {
        match &self.page().goal {
            Some(Goal::Columns { posed, .. }) => posed.as_ref(),
            _ => self.drawn.last(),
        }
    }

    pub fn answer(&mut self, given: &Answer) {
        let (Some(ask), Standing::Open { misses }) = (self.ask(), self.standing) else {
            return;
        };
        let is_right = ask.is_right(given);
        if !is_right || self.blank().is_none() || !self.has_more() {
            self.first_try.get_or_insert(is_right);
        }
        self.streak = match is_right && misses == 0 {
            true => self.streak.saturating_add(1),
            false => 0,
        };
        let tries = match self.draft {
            Some(_) => TRIES_TO_WRITE,
            None => TRIES,
        };
        if is_right {
            self.standing = Standing::Achieved;
        } else if misses + 1 == tries {
            self.standing = Standing::Revealed;
            if let Answer::Procedure(judged) = given {
                self.reply = judged.verdict_with_line();
            }
        } else {
            self.standing = Standing::Open { misses: misses + 1 };
            self.reply = ask.reply(given);
        }
    }

    pub fn is_revealed(&self) -> bool {
        self.standing == Standing::Revealed
    }

    /// Puts in what the user has `written` on each page: this page's code, or their own program.
    pub fn take_up<'a>(&mut self, written: impl Fn(usize) -> Option<&'a String>) {
        if let Some(template) = self.page().template.clone() {
            let draft = self.draft.insert(Draft::new(template));
            if let Some(earlier) = written(self.index) {
                draft.restore(earlier);
            }
            self.author = Author::User;
            self.reply.clear();
        } else if self.page().save.is_some() {
            self.program = Some(Program::of(&self.lesson, self.index, written));
        }
    }

    /// Notes that code is on the board. Mending starts at the line that is blamed.
    pub fn note_run(&mut self, judged: &Judged, author: Author) {
        self.author = author;
        // Beside the answer, the page still says what was wrong with the last try.
        if author != Author::Lesson {
            judged.verdict().clone_into(&mut self.reply);
        }
        if let Some(draft) = &mut self.draft {
            draft.begin_run(judged.line_at_fault());
        }
    }

    /// Shows the answer to the open question, as a teacher does once the class has answered.
    pub fn reveal(&mut self) {
        if self.ask().is_some() {
            self.standing = Standing::Revealed;
            self.streak = 0;
            self.reply.clear();
        }
    }

    /// Goes on to the next blank or fresh question, or has another try at a task.
    pub fn next_round(&mut self, random: &mut fastrand::Rng) {
        self.round += 1;
        self.begin_round(random);
    }

    fn begin_round(&mut self, random: &mut fastrand::Rng) {
        self.standing = Standing::Open { misses: 0 };
        self.reply.clear();
        let lesson = self.lesson.clone();
        let page = &lesson.pages[self.index];
        self.asked = match &page.goal {
            Some(Goal::Answer(ask)) => Some(ask.clone()),
            Some(Goal::Columns { is_worked, .. }) => {
                if *is_worked {
                    self.standing = Standing::Revealed;
                }
                self.blank().map(|blank| blank.ask.clone())
            }
            Some(Goal::Fresh { kind, disks }) => {
                let draw = || {
                    let count = random.usize(disks.start().count()..=disks.end().count());
                    Question::random(*kind, page.race.focus, Disks::capped(count), random)
                };
                let question = self.pick(std::iter::repeat_with(draw).take(40).flatten());
                if self.drawn.len() == REMEMBERED {
                    self.drawn.remove(0);
                }
                self.drawn.extend(question.clone());
                question.map(|question| Ask::of(&question, &lesson.pegs))
            }
            _ => None,
        };
    }

    /// A candidate that has not been asked lately, or else the one asked longest ago. Of the new
    /// ones, it prefers one that takes the whole method and is no example from the lesson.
    fn pick(&self, candidates: impl Iterator<Item = Question>) -> Option<Question> {
        candidates.min_by_key(|question| {
            let last_asked = self.drawn.iter().rposition(|it| it == question);
            (
                last_asked,
                question.is_easy() || self.lesson.shows(&question.position()),
            )
        })
    }

    /// Notices when a goal that is met by doing has been met, or has gone wrong.
    pub fn observe(&mut self, stage: &Stage) {
        let page = self.page();
        let has_left_start = |race: &Race| {
            let mut solvers = Solver::BOTH.into_iter();
            solvers.any(|solver| race.step(solver) != page.race.step(solver))
        };
        self.has_moved = page.is_live && stage.race().is_some_and(has_left_start);
        let page = self.page();
        let Some(goal) = page.goal.as_ref().filter(|_| self.is_open()) else {
            return;
        };
        let is_met = match (goal, stage.race(), stage.attempt()) {
            (Goal::Reach(step), Some(race), _) => race.step(page.race.focus) == step,
            (Goal::Press { until, .. }, ..) => stage.cursor().as_ref() == Some(until),
            (Goal::Solve { limit, .. }, _, Some(attempt)) => {
                let limit = *limit;
                return self.observe_attempt(attempt, limit);
            }
            _ => false,
        };
        if is_met {
            self.standing = Standing::Achieved;
        }
    }

    /// Enter picks a peg here, so the page's hint comes with the first wasted move instead.
    fn observe_attempt(&mut self, attempt: &Attempt, limit: Option<u64>) {
        let has_wasted = attempt.history.iter().any(|turn| turn.waste.is_some());
        self.standing = Standing::Open {
            misses: has_wasted.into(),
        };
        self.reply.clear();
        match limit.filter(|&limit| attempt.moves > limit) {
            Some(limit) if attempt.is_solved() => {
                let moves = attempt.moves;
                self.reply = format!(
                    "That took {moves} moves, and the limit is {limit}. Enter starts again."
                );
            }
            None if attempt.is_solved() => self.standing = Standing::Achieved,
            _ => {}
        }
    }
}
