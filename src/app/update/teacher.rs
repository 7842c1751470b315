//! The teacher's side of a class.

use crate::{
    app::{
        class::{Broadcast, Invitation, Order, Presenter, Role, Roster},
        input::Input,
        keymap::Browse,
        state::{App, Overlay},
    },
    stage::action::{ClassAction, Outcome, TerminalAction},
};

const CLOSED_UNSHOWN: &str =
    "That closed the question with no tally. Any answers so far are marked.";
const CHALLENGE_SET: &str =
    "The challenge is set. R shows how each student is doing; F calls them back.";

impl App {
    pub fn present(&mut self, invitation: Invitation) {
        self.role = Role::Presenter(Presenter::new(invitation));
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
        let last_warning = self.role.presenter().and_then(|it| it.warning);
        let outcome = self.input(input);
        if let Some(presenter) = self.role.presenter_mut() {
            // A warning holds for the next key only.
            presenter.warning.take_if(|now| Some(*now) == last_warning);
            if presenter.retire_question(&self.scene) {
                self.remark(CLOSED_UNSHOWN);
            }
        }
        outcome
    }

    pub(super) fn lead(&mut self, action: ClassAction) {
        let Some(presenter) = self.role.presenter_mut() else {
            return;
        };
        let scene = &mut self.scene;
        match action {
            ClassAction::SetChallenge => match presenter.set_challenge(scene) {
                Ok(()) => self.notice = Some(CHALLENGE_SET.into()),
                Err(warning) => self.notice = Some(warning.0),
            },
            ClassAction::CallBack => {
                presenter.give_order(Order::Follow);
                self.remark("Everyone follows your screen again.");
            }
            ClassAction::Ask => {
                scene.leave_question();
                scene.stage.pause();
                if let Some(study) = scene.study()
                    && let Some(ask) = study.ask()
                {
                    presenter.open_poll(study.title(), ask);
                } else {
                    let questions = scene.questions_about_board();
                    self.overlay = Some(Overlay::Questions { row: 0, questions });
                }
            }
            ClassAction::CloseQuestion => {
                presenter.show_tally();
                scene.reveal_answer();
            }
            ClassAction::ShowInvitation => self.overlay = Some(Overlay::Invitation),
            ClassAction::OpenRoster => self.overlay = Some(Overlay::Roster { row: 0 }),
            ClassAction::Follow | ClassAction::TakeChallenge => {}
        }
    }

    /// A teacher whose students are still there is asked first.
    pub(super) fn quit(&mut self) -> Outcome {
        match self.role.presenter_mut().map(Presenter::end_class) {
            Some(Err(warning)) => self.remark(warning.0),
            _ => Outcome::Terminal(TerminalAction::Quit),
        }
    }

    pub(super) fn on_roster(&mut self, roster: Box<Roster>) {
        let Some(presenter) = self.role.presenter_mut() else {
            return;
        };
        // Somebody who joins higher up the list must not take over the cursor.
        if let Some(Overlay::Roster { row }) = &mut self.overlay
            && let Some(chosen) = presenter.roster.entries.get(*row)
        {
            *row = roster.row_of(&chosen.name).unwrap_or(0);
        }
        presenter.take_roster(roster);
    }
}

impl Presenter {
    pub(super) fn browse_roster(&self, row: usize, browse: Browse) -> Option<Overlay> {
        let entries = &self.roster.entries;
        match (browse, entries.get(row)) {
            (Browse::Number(_), _) => None,
            (Browse::Choose, Some(entry)) => Some(Overlay::Board {
                name: entry.name.clone(),
            }),
            _ => Some(Overlay::Roster {
                row: browse.row_after(row, entries.len()),
            }),
        }
    }

    /// Scrolling goes to another student's board, and anything else back to the roster.
    pub(super) fn leave_board(&self, name: &str, browse: Browse) -> Option<Overlay> {
        let row = self.roster.row_of(name).unwrap_or(0);
        match browse {
            Browse::Number(_) => None,
            Browse::Scroll(_) => {
                let next = browse.row_after(row, self.roster.entries.len());
                self.browse_roster(next, Browse::Choose)
            }
            Browse::Choose | Browse::Close => Some(Overlay::Roster { row }),
        }
    }
}
