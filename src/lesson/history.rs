//! What is remembered of a student's lessons, and what of it still counts once they are edited.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::{
    built_in::built_in,
    outline::{FIRST_OUTLINES, Outline, Outlines, pair},
    page::Lesson,
};

/// What is remembered of one edition of a lesson. Pages are counted from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// The page to reopen it at.
    pub bookmark: Option<usize>,
    pub(super) done: BTreeSet<usize>,
    /// The pages that have had their first try.
    pub(super) marked: BTreeSet<usize>,
    /// Whether each of those was right. Version 1 of the file did not keep this.
    #[serde(default)]
    pub(super) first_tries: BTreeMap<usize, bool>,
    /// Every page was done at some time. A page that is added later does not undo that.
    #[serde(default)]
    pub(super) finished: bool,
    /// The code that the student typed on each page that asks for some.
    pub written: BTreeMap<usize, String>,
}

/// A student's progress in each [edition](Lesson::edition), ending with the one changed last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History(pub Vec<(String, Progress)>);

impl Progress {
    /// Whether every page is done, or once was.
    pub fn is_finished(&self, pages: usize) -> bool {
        self.finished || (0..pages).all(|page| self.done.contains(&page))
    }

    /// Whether anything has been done or tried.
    pub fn is_begun(&self) -> bool {
        !self.done.is_empty() || !self.marked.is_empty()
    }

    /// How many pages have had their first try.
    pub fn tried(&self) -> usize {
        self.marked.len()
    }

    /// How many pages were right at the first try, if that is known of them all.
    pub fn right(&self) -> Option<u32> {
        let right = self.first_tries.values().map(|&it| u32::from(it)).sum();
        (self.first_tries.len() == self.marked.len()).then_some(right)
    }

    /// Keeps the outcome of a page's first try, and of no later one.
    pub(super) fn note_try(&mut self, page: usize, is_right: Option<bool>) {
        if self.marked.insert(page)
            && let Some(is_right) = is_right
        {
            self.first_tries.insert(page, is_right);
        }
    }

    /// What has changed since it was `earlier`. The rest may be stale: another window may have
    /// turned a page, or written a procedure again.
    pub fn since(&self, earlier: &Self) -> Self {
        let mut change = self.clone();
        if change.bookmark == earlier.bookmark {
            change.bookmark = None;
        }
        let is_new = |page: &usize, code: &mut String| earlier.written.get(page) != Some(code);
        change.written.retain(is_new);
        change
    }

    /// Takes in a later change. No page ceases to be done, and no first try is replaced.
    pub fn add(&mut self, change: Self) {
        self.bookmark = change.bookmark.or(self.bookmark);
        self.done.extend(change.done);
        for page in change.marked {
            self.note_try(page, change.first_tries.get(&page).copied());
        }
        self.finished |= change.finished;
        self.written.extend(change.written);
    }

    /// Takes over all that was done on the page `old` of another edition, as the page `new`.
    fn take_page(&mut self, other: &Self, old: usize, new: usize) {
        if other.bookmark == Some(old) {
            self.bookmark.get_or_insert(new);
        }
        if other.done.contains(&old) {
            self.done.insert(new);
        }
        if other.marked.contains(&old) {
            self.note_try(new, other.first_tries.get(&old).copied());
        }
        if let Some(code) = other.written.get(&old) {
            self.written.insert(new, code.clone());
        }
    }
}

impl History {
    pub fn get(&self, edition: &str) -> Option<&Progress> {
        let (_, progress) = self.0.iter().find(|(it, _)| it == edition)?;
        Some(progress)
    }

    /// An edition's progress, which becomes the one changed last.
    pub fn edit(&mut self, edition: &str) -> &mut Progress {
        let entry = match self.0.iter().position(|(it, _)| it == edition) {
            Some(place) => self.0.remove(place),
            None => (edition.to_owned(), Progress::default()),
        };
        self.0.push(entry);
        let last = self.0.len() - 1;
        &mut self.0[last].1
    }

    pub fn add(&mut self, later: Self) {
        for (edition, change) in later.0 {
            self.edit(&edition).add(change);
        }
    }

    /// The editions whose pages are known, the latest first.
    pub fn outlined<'a>(&'a self, outlines: &'a Outlines) -> Vec<(&'a Outline, &'a Progress)> {
        let outlined =
            |(edition, progress): &'a (String, _)| Some((outlines.get(edition)?, progress));
        self.0.iter().rev().filter_map(outlined).collect()
    }

    /// All that counts for a lesson as it now is.
    pub(super) fn progress_in(&self, lesson: &Lesson, outlines: &Outlines) -> Progress {
        let (mut own, others): (Vec<_>, Vec<_>) =
            (self.outlined(outlines).into_iter()).partition(|(it, _)| it.name == lesson.name);
        if own.is_empty() && built_in(&lesson.name).is_none() {
            // A teacher's copy of a built-in lesson.
            own.extend(others.iter().find(|(it, _)| it.pages == lesson.page_ids));
        }
        let mut progress = Progress::default();
        // An older edition counts only for what no later one asked, or a page could count twice.
        let mut asked = HashSet::new();
        for (outline, earlier) in &own {
            for (old, new) in pair(&outline.pages, &lesson.page_ids)
                .into_iter()
                .enumerate()
            {
                if let (Some(new), false) = (new, asked.contains(&outline.pages[old].asks)) {
                    progress.take_page(earlier, old, new);
                }
            }
            asked.extend(outline.pages.iter().map(|page| &page.asks));
            progress.finished |= earlier.is_finished(outline.pages.len());
        }
        if built_in(&lesson.name).is_some() {
            let is_new = FIRST_OUTLINES.values().all(|it| it.name != lesson.name);
            for (outline, earlier) in others {
                let mut earlier = earlier.clone();
                // Their place in another lesson says nothing of the pages before it in this one.
                earlier.bookmark = None;
                // A try of unknown outcome would leave a whole lesson that is yet to begin with no count.
                if !is_new {
                    earlier.marked = earlier.first_tries.keys().copied().collect();
                }
                for (old, new) in moved_pages(outline, lesson) {
                    if !asked.contains(&outline.pages[old].asks) {
                        progress.take_page(&earlier, old, new);
                    }
                }
            }
        }
        let pages = lesson.pages.len();
        progress.finished = progress.is_finished(pages);
        if progress.bookmark.is_none() {
            // The page that they were at has gone. With its first page to do, a lesson is not begun.
            let undone = (0..pages).find(|page| !progress.done.contains(page));
            progress.bookmark = undone.filter(|&page| page > 0);
        }
        progress
    }
}

/// The pages that have left a built-in lesson since `outline`, and are now in `lesson`: each with its
/// old number and its new. A choice or a page to read moves only along with some other page.
fn moved_pages(outline: &Outline, lesson: &Lesson) -> Vec<(usize, usize)> {
    let Some(source) = built_in(&outline.name) else {
        return Vec::new();
    };
    let stayed = pair(&outline.pages, &source.page_ids);
    let left = Vec::from_iter((0..stayed.len()).filter(|&old| stayed[old].is_none()));
    let pages = Vec::from_iter(left.iter().map(|&old| outline.pages[old].clone()));
    let places = left.into_iter().zip(pair(&pages, &lesson.page_ids));
    let mut moved = Vec::from_iter(places.filter_map(|(old, new)| Some((old, new?))));
    if moved
        .iter()
        .all(|&(old, _)| outline.pages[old].is_commonplace())
    {
        moved.clear();
    }
    moved
}
