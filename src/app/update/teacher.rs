//! The teacher's side of a class: challenges, the roster, and the keys that have to be pressed twice.

use crate::{
    app::{
        class::{
            Broadcast, Challenge, Entry, Invitation, Order, Orders, Presenter, Role, Roster,
            Warning,
        },
        input::{Input, Key},
        scene::ChallengeId,
        state::{App, Overlay},
    },
    puzzle::Peg,
    stage::{
        action::{Outcome, TerminalAction},
        attempt::Attempt,
    },
    text::numeral::counted,
};

impl App {
    pub fn present(&mut self, invitation: Invitation) {
        self.role = Role::Presenter(Presenter {
            invitation,
            orders: Orders::default(),
            roster: Box::default(),
            warning: None,
        });
        self.overlay = Some(Overlay::Roster { row: 0 });
    }

    pub fn broadcast(&self) -> Broadcast {
        Broadcast {
            scene: self.scene.clone(),
            orders: self.role.orders().cloned().unwrap_or_default(),
        }
    }

    /// The student whose board the teacher has open.
    pub fn watched(&self) -> Option<&str> {
        match &self.overlay {
            Some(Overlay::Board { name }) => Some(name),
            _ => None,
        }
    }

    pub(super) fn teacher_input(&mut self, input: Input) -> Outcome {
        let is_urgent = input == Input::Key(Key::Ctrl('c'));
        let last_warning = self.role.presenter().and_then(|it| it.warning);
        let mut outcome = self.input(input);
        if outcome == Outcome::Terminal(TerminalAction::Quit) && !is_urgent {
            outcome = self.end_class();
        }
        // A warning holds for the next key only.
        if let Role::Presenter(presenter) = &mut self.role {
            presenter.warning.take_if(|now| Some(*now) == last_warning);
        }
        self.retire_question();
        outcome
    }

    pub(super) fn on_roster(&mut self, roster: Box<Roster>) {
        if let Role::Presenter(presenter) = &mut self.role {
            // Somebody who joins higher up the list must not take over the cursor.
            if let Some(Overlay::Roster { row }) = &mut self.overlay
                && let Some(chosen) = presenter.roster.entries.get(*row)
            {
                *row = roster.row_of(&chosen.name).unwrap_or(0);
            }
            presenter.roster = roster;
        }
        self.recount();
    }

    /// Whether the last key gave this warning. If not, gives it now.
    fn is_confirmed(&mut self, warning: Warning, words: String) -> bool {
        let Role::Presenter(presenter) = &mut self.role else {
            return true;
        };
        let is_confirmed = presenter.warning.replace(warning) == Some(warning);
        if !is_confirmed {
            self.remark(words);
        }
        is_confirmed
    }

    fn end_class(&mut self) -> Outcome {
        let here = self.role.presenter().map_or(0, |it| it.roster.here());
        let students = counted(here as u64, "student");
        let words = format!("{students} still connected. Press q again to end the class.");
        if here == 0 || self.is_confirmed(Warning::EndClass, words) {
            Outcome::Terminal(TerminalAction::Quit)
        } else {
            Outcome::Unchanged
        }
    }

    /// Gives an order that every student acts on.
    pub(super) fn give_order(&mut self, order: Order) {
        if let Role::Presenter(presenter) = &mut self.role {
            presenter.orders.given += 1;
            presenter.orders.latest = order;
        }
    }

    /// Sets the position on the teacher's screen as the challenge, or the full tower if it is solved.
    pub(super) fn set_challenge(&mut self) {
        let start = self.scene.stage.shown_position();
        let rules = self.scene.stage.rules();
        let attempt = match start.tower_peg() {
            Some(Peg::Target) => Attempt::usual(start.disks(), rules),
            _ => Attempt::new(start, rules),
        };
        let partway = self.partway_through_challenge();
        let students = counted(partway as u64, "student");
        let words = format!("{students} still partway through. Press C again for a new challenge.");
        if partway > 0 && !self.is_confirmed(Warning::StartOver, words) {
            return;
        }
        if let Role::Presenter(Presenter { orders, .. }) = &mut self.role {
            let id = ChallengeId(orders.challenge_id().map_or(1, |last| last.0 + 1));
            orders.challenge = Some(Challenge { id, attempt });
        }
        self.give_order(Order::Work);
        self.leave_question();
        self.scene.stage.pause();
        self.remark("The challenge is set. R shows how each student is doing; F calls them back.");
    }

    /// How many students a new challenge would stop from finishing the last one.
    fn partway_through_challenge(&self) -> usize {
        let last = self.role.orders().and_then(Orders::challenge_id);
        let scores = (self.entries().iter()).filter_map(|entry| entry.score_in(last?));
        let partway = scores.filter(|score| score.moves > 0 && !score.left.is_zero());
        partway.count()
    }

    pub(super) fn call_back(&mut self) {
        self.give_order(Order::Follow);
        self.remark("Everyone follows your screen again.");
    }

    fn entries(&self) -> &[Entry] {
        self.role.presenter().map_or(&[], |it| &it.roster.entries)
    }

    /// An arrow or Enter in the roster.
    pub(super) fn choose_student(&mut self, row: usize, key: Key) -> Outcome {
        let overlay = match self.entries().get(row) {
            Some(entry) if key == Key::Enter => Overlay::Board {
                name: entry.name.clone(),
            },
            _ => Overlay::Roster {
                row: key.scrolled(row, self.entries().len()),
            },
        };
        self.open(overlay)
    }

    /// An arrow goes to another student's board, and Enter or Esc back to the roster.
    pub(super) fn leave_board(&mut self, name: &str, key: Key) -> Outcome {
        let row = self.role.presenter().and_then(|it| it.roster.row_of(name));
        let (row, entries) = (row.unwrap_or(0), self.entries());
        if key.scrolls() {
            self.choose_student(key.scrolled(row, entries.len()), Key::Enter)
        } else {
            self.open(Overlay::Roster { row })
        }
    }
}
