//! Carries out an action.

use crate::{
    app::{
        action::{Action, LookAction, Outcome, PlayAction, SetupAction},
        part::Part,
        prompt::Prompt,
        race::{Mode, Race},
        stage::Stage,
        state::{App, Overlay},
        view::View,
    },
    puzzle::{Disk, Disks, Step},
};

impl App {
    pub(super) fn act(&mut self, action: Action) -> Outcome {
        match action {
            Action::Play(action) => self.play(action),
            Action::Solve(action) => {
                let attempt = self.scene.stage.attempt_mut();
                attempt.map_or(Outcome::Unchanged, |attempt| attempt.act(action))
            }
            Action::Setup(action) => self.set_up(action),
            Action::Look(action) => self.look(action),
            Action::Lesson(action) => self.act_in_lesson(action),
            Action::Class(action) => self.act_in_class(action),
            Action::Undo => self.undo(),
            Action::AskStep => self.open(Overlay::Prompt(Prompt::for_step(&self.scene.stage))),
            Action::AskDisks => self.open(Overlay::Prompt(Prompt::for_disks())),
            Action::Help => self.open(Overlay::Help { scroll: 0 }),
            Action::Close => self.back_out(),
            Action::Terminal(action) => Outcome::Terminal(action),
        }
    }

    fn play(&mut self, action: PlayAction) -> Outcome {
        let outcome = self.scene.stage.play(action);
        match (action, outcome) {
            (PlayAction::NextDeparture, Outcome::Unchanged) => self.remark(
                "No later move departs from a shortest route. Home goes back to the start.",
            ),
            // Most of these stops move no disk, so only the Recursion view shows that anything happened.
            (PlayAction::StepInto { .. } | PlayAction::StepOver, Outcome::Changed) => {
                self.bring_up(View::Recursion);
                outcome
            }
            _ => outcome,
        }
    }

    fn bring_up(&mut self, view: View) {
        if self.scene.shows(Part::Views) && self.scene.allows(Action::Look(LookAction::Show(view)))
        {
            self.scene.view = view;
        }
    }

    fn look(&mut self, action: LookAction) -> Outcome {
        let largest = self.scene.stage.disks().count() - 1;
        match action {
            LookAction::NextView => self.scene.view = self.scene.view.next(),
            LookAction::Show(view) => self.scene.view = view,
            LookAction::Column { leftward } => {
                let index = self.scene.column().index();
                let index = if leftward {
                    (index + 1).min(largest)
                } else {
                    index.saturating_sub(1)
                };
                self.scene.lens.column = Some(Disk::above(index));
                self.bring_up(View::Digits);
            }
            LookAction::Zoom { out } => {
                self.scene.lens.zoom(out, self.scene.stage.disks());
                self.bring_up(View::Map);
            }
        }
        Outcome::Changed
    }

    fn set_up(&mut self, action: SetupAction) -> Outcome {
        let mut stage = self.scene.stage.clone();
        if let Err(refusal) = stage.set_up(action, &mut self.random) {
            return self.remark(refusal.0);
        }
        let is_practising = self.scene.stage.attempt().is_some();
        let what_happened = match action {
            SetupAction::MoreDisks | SetupAction::FewerDisks => {
                return self.set_disks(stage.disks());
            }
            SetupAction::Deal => "Dealt a new start.".to_owned(),
            SetupAction::SwitchFocus if is_practising => {
                format!("Started again under {}'s rules.", stage.solver())
            }
            SetupAction::TogglePractice if is_practising => return self.leave_attempt(),
            _ => {
                self.scene.stage = stage;
                self.explain_setup(action);
                return Outcome::Changed;
            }
        };
        self.replace_work(stage, &what_happened)
    }

    fn explain_setup(&mut self, action: SetupAction) {
        match (action, self.scene.stage.race().map(Race::mode)) {
            (SetupAction::TogglePractice, _) => self.shelf.keep_only_work(),
            (SetupAction::ToggleSolo, _) if self.scene.stage.is_solo() => {
                self.remark("The other solver is put away. e brings him back.");
            }
            (SetupAction::NextMode, Some(mode)) => {
                self.remark(match mode {
                    Mode::Race => "Race: both make the same number of moves.",
                    Mode::Match => {
                        "Match: Dave leads, and Earl catches up with each of his positions."
                    }
                    Mode::Free => "Free: only the focused solver moves. Tab changes the focus.",
                });
            }
            _ => {}
        }
    }

    pub(super) fn set_disks(&mut self, disks: Disks) -> Outcome {
        let mut stage = self.scene.stage.clone();
        stage.set_disks(disks);
        if self
            .scene
            .stage
            .progress()
            .is_some_and(|(step, _)| step.is_zero())
            && self.shelf.is_empty()
        {
            self.scene.stage = stage;
            return Outcome::Changed;
        }
        self.replace_work(stage, &format!("Started again with {disks}."))
    }

    pub(super) fn go_to(&mut self, step: &Step) -> Outcome {
        self.scene.stage.go_to(step.clone());
        if self
            .scene
            .stage
            .progress()
            .is_some_and(|(now, _)| now != step)
        {
            self.remark("Dave never has that position: match mode stops at his last before it.");
        }
        Outcome::Changed
    }

    /// The one way in which a key throws work away, so that `u` can always bring it back.
    fn replace_work(&mut self, stage: Stage, what_happened: &str) -> Outcome {
        self.shelve();
        self.scene.stage = stage;
        self.scene.end_challenge();
        self.offer_undo(what_happened)
    }

    fn leave_attempt(&mut self) -> Outcome {
        let mut stage = self.scene.stage.clone();
        stage.end_attempt();
        self.replace_work(stage, "You have left your attempt.")
    }

    fn undo(&mut self) -> Outcome {
        if self.can_undo_move() {
            self.scene
                .stage
                .attempt_mut()
                .into_iter()
                .for_each(|attempt| attempt.undo());
        } else if let Some(scene) = self.shelf.take() {
            self.scene = scene;
            self.remark("Back where you were.");
        }
        Outcome::Changed
    }

    /// Esc: puts down a held disk, or else leaves the lesson or the attempt.
    fn back_out(&mut self) -> Outcome {
        let held = self
            .scene
            .stage
            .attempt_mut()
            .and_then(|attempt| attempt.held.take());
        if held.is_some() {
            Outcome::Changed
        } else if self.scene.study().is_some() {
            self.leave_lesson()
        } else if self.scene.stage.attempt().is_some() {
            self.leave_attempt()
        } else {
            self.remark("Nothing is open. ? lists the keys, and q quits.")
        }
    }
}
