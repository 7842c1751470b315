//! What a page hides and locks, so that nothing gives its answer away or breaks its task.

use super::{page::Goal, study::Study};
use crate::{
    puzzle::Disk,
    stage::{
        action::{Action, LookAction},
        part::Part,
        timeline::Timeline,
        view::View,
    },
};

impl Study {
    pub fn hides(&self, part: Part) -> bool {
        let page = self.page();
        let gives_away = |question| Part::hidden_by(question).contains(&part);
        let is_secret = page.hidden.contains(&part) || self.posed().is_some_and(gives_away);
        // Someone who plays a live board has to see how far it has got.
        let is_uncovered = self.has_moved && part != Part::Views;
        page.omitted.contains(&part) || (is_secret && self.keeps_secrets() && !is_uncovered)
    }

    /// Between two blanks the later ones are still to be asked. A fresh question stands alone.
    fn keeps_secrets(&self) -> bool {
        match self.page().goal {
            None => true,
            Some(Goal::Fresh { .. }) => self.is_open(),
            Some(_) => !self.is_done(),
        }
    }

    /// Whether the disk's column of the Digits table has been filled in, though the rest is hidden.
    pub fn has_filled_in(&self, disk: Disk) -> bool {
        let from_largest = self
            .page()
            .race
            .disks()
            .count()
            .saturating_sub(disk.index() + 1);
        self.blank().is_some_and(|blank| {
            from_largest < blank.known || (disk == blank.disk && !self.is_open())
        })
    }

    pub fn allows(&self, action: Action) -> bool {
        let page = self.page();
        let is_at_work = page.goal.is_some() && self.keeps_secrets();
        match action {
            // Another view would show what the page is not about, or what it hides.
            Action::Look(LookAction::NextView | LookAction::Show(_)) => !self.hides(Part::Views),
            Action::Look(look) => {
                let is_column = matches!(look, LookAction::Column(_));
                let view = if is_column { View::Digits } else { View::Map };
                !self.hides(Part::Views) || (page.view == view && !is_at_work)
            }
            // Another board would make the task impossible.
            Action::Setup(_) | Action::AskDisks => self.is_done() && !self.hides(Part::Views),
            // The board plays the answer to a generated question by itself.
            Action::Solve(_) | Action::Undo if self.posed().is_some() => false,
            Action::Play(_) | Action::AskStep | Action::Solve(_) if is_at_work => {
                match &page.goal {
                    Some(Goal::Reach(_) | Goal::Solve { .. }) => true,
                    Some(Goal::Press { action: key, .. }) => action == Action::Play(*key),
                    // A question is about the board as it stands.
                    _ => page.is_live || self.draft.as_ref().is_some_and(|it| it.is_running),
                }
            }
            Action::Undo => !is_at_work || matches!(page.goal, Some(Goal::Solve { .. })),
            _ => true,
        }
    }
}
