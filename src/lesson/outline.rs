//! What each page of a lesson asks, by which it is known again after the lesson has been edited.
//!
//! An *edition* is one exact text of a lesson's pages. Progress counts the pages of an edition, and
//! that edition's *outline* says what they were.

use std::{
    collections::{BTreeMap, HashMap},
    sync::LazyLock,
};

use serde::{Deserialize, Serialize};

use crate::question::fnv1a;

/// By [`Lesson::edition`](super::Lesson::edition).
pub type Outlines = BTreeMap<String, Outline>;

/// The built-in lessons of 0.3.0, whose progress files hold no outlines. It never changes.
pub static FIRST_OUTLINES: LazyLock<Outlines> =
    LazyLock::new(|| serde_json::from_str(include_str!("first_outlines.json")).unwrap_or_default());

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    /// The same in every edition: [`Lesson::name`](super::Lesson::name).
    pub name: String,
    pub pages: Vec<PageId>,
}

/// Progress files hold these, so the way that they are made must not change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PageId {
    /// The goal and its value, like `number 7`. Empty on a page to read.
    pub(super) asks: String,
    /// Hashes of the wording, which only tell apart the pages that ask the same.
    text: u32,
    task: u32,
}

impl PageId {
    pub(super) fn new(asks: String, text: &str, task: &str) -> Self {
        let task = if task.is_empty() { text } else { task };
        let [text, task] = [text, task].map(|words| fnv1a(words) as u32);
        Self { asks, text, task }
    }

    /// Whether a page of any lesson might ask the same.
    pub(super) fn is_commonplace(&self) -> bool {
        self.asks.is_empty() || self.asks.starts_with("choice ")
    }
}

/// Where each of the `old` pages is among the `new`, unless it is gone. Pages that ask the same are
/// paired by their wording, and those that are left in their order.
pub(super) fn pair(old: &[PageId], new: &[PageId]) -> Vec<Option<usize>> {
    let wordings: [fn(&PageId) -> [u32; 2]; 4] = [
        |page| [page.text, page.task],
        |page| [page.text, 0],
        |page| [0, page.task],
        |_| [0, 0],
    ];
    let mut places = vec![None; old.len()];
    let mut unpaired = Vec::from_iter(0..new.len());
    for wording in wordings {
        let mut alike: HashMap<_, Vec<usize>> = HashMap::new();
        for &place in unpaired.iter().rev() {
            let key = (&new[place].asks, wording(&new[place]));
            alike.entry(key).or_default().push(place);
        }
        for (page, place) in old.iter().zip(&mut places) {
            if place.is_none() {
                *place = alike
                    .get_mut(&(&page.asks, wording(page)))
                    .and_then(Vec::pop);
            }
        }
        unpaired = alike.into_values().flatten().collect();
        unpaired.sort_unstable();
    }
    places
}
