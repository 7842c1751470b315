//! Carries out an action.

use crate::{
    app::{
        prompt::Prompt,
        scene::{Guide, Scene},
        state::{App, Overlay},
    },
    puzzle::{Disk, Disks, Solver, Step},
    stage::{
        Stage,
        action::{Action, LookAction, Outcome, PlayAction, SetupAction, Way},
        attempt::Attempt,
        part::Part,
        race::{Mode, Race, screen_disks},
        timeline::Timeline,
        traced::Traced,
        view::View,
    },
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
            Action::Class(action) => {
                match self.role.presenter() {
                    Some(_) => self.lead(action),
                    None => self.take_part(action),
                }
                // None of these is a student wandering off, which is what a changed scene would mean.
                Outcome::Unchanged
            }
            Action::Undo => self.undo(),
            Action::AskStep => self.open(Overlay::Prompt(Prompt::for_step(&self.scene.stage))),
            Action::AskDisks => self.open(Overlay::Prompt(Prompt::for_disks())),
            Action::AskToQuit => self.quit(),
            Action::Help => self.open(Overlay::Help { scroll: 0 }),
            Action::Close => self.back_out(),
            Action::Terminal(action) => Outcome::Terminal(action),
        }
    }

    fn play(&mut self, action: PlayAction) -> Outcome {
        let mode = self.scene.stage.race().map(Race::mode);
        let outcome = self.scene.stage.play(action);
        self.scene.lens.line = None;
        if self.scene.stage.race().map(Race::mode) != mode {
            self.explain_mode();
        } else if self.is_earl_moving_unseen() {
            self.remark("Dave has finished, and Earl goes on. Tab shows him.");
        }
        match (action, outcome) {
            (PlayAction::NextDeparture, Outcome::Unchanged) => self.remark(
                "No later move departs from a shortest route. Home goes back to the start.",
            ),
            (PlayAction::Fault, Outcome::Unchanged) => self.remark("Nothing was seen to go wrong."),
            // Most of these stops move no disk, so only the Recursion view shows that anything happened.
            (PlayAction::StepInto(_) | PlayAction::StepOver, Outcome::Changed) => {
                self.bring_up(View::Recursion);
                outcome
            }
            _ => outcome,
        }
    }

    /// If a question or a lesson has the board, the new run waits behind it.
    pub(super) fn show_new_run(&mut self, traced: Traced) {
        let scene = match (&mut self.before_lesson, &mut self.scene) {
            (Some(scene), _) => scene,
            (
                None,
                Scene {
                    guide: Guide::Question(asked),
                    ..
                },
            ) => &mut asked.back,
            (None, scene) => scene,
        };
        if scene.stage.traced().is_some() {
            scene.stage = Stage::tracing(traced, scene.stage.pace().speed.clone());
            scene.lens.line = None;
            self.remark("The file was saved, and has run again.");
        }
    }

    /// Recursion and Digits show one solver, so past Dave's end the keys would seem to do nothing.
    fn is_earl_moving_unseen(&self) -> bool {
        let is_behind = |race: &Race| {
            race.focus == Solver::Dave
                && race.leader() == Solver::Earl
                && race.step(Solver::Earl) > race.step(Solver::Dave)
        };
        matches!(self.scene.view, View::Recursion | View::Digits)
            && self.scene.stage.race().is_some_and(is_behind)
    }

    fn bring_up(&mut self, view: View) {
        if self.view_of(&self.scene) != View::All
            && self.scene.shows(Part::Views)
            && self.scene.allows(Action::Look(LookAction::Show(view)))
        {
            self.scene.view = view;
        }
    }

    fn look(&mut self, action: LookAction) -> Outcome {
        let disks = self.scene.stage.disks();
        match action {
            LookAction::NextView => {
                let next = self.view_of(&self.scene) as usize + 1;
                self.scene.view = self.views()[next % self.views().len()];
            }
            LookAction::Show(view) => self.scene.view = view,
            LookAction::Column(way) => {
                // The largest disk has the first column.
                let index = self.scene.column().index();
                let index = way.reversed().next_to(index, disks.count());
                self.scene.lens.column = Some(Disk::above(index));
                self.bring_up(View::Digits);
            }
            LookAction::Zoom(way) => {
                let before = self.scene.lens.zoomed_out;
                self.scene.lens.zoom(way, disks);
                if self.scene.lens.zoomed_out == before {
                    self.remark(match way {
                        Way::Back => "This is the whole map.",
                        Way::On => "This is as close as the map goes.",
                    });
                }
                self.bring_up(View::Map);
            }
            LookAction::Scroll(way) => self.scene.scroll(way),
        }
        Outcome::Changed
    }

    fn set_up(&mut self, action: SetupAction) -> Outcome {
        let stage = &mut self.scene.stage;
        let (disks, solver) = (stage.disks(), stage.solver());
        let is_practising = stage.attempt().is_some();
        match action {
            SetupAction::MoreDisks => return self.try_disks(disks.count() + 1),
            SetupAction::FewerDisks => return self.try_disks(disks.count() - 1),
            SetupAction::Deal => {
                let attempt = Attempt::dealt(disks, stage.rules(), &mut self.random);
                return self.replace_work(|stage| stage.begin(attempt), "Dealt a new start.");
            }
            SetupAction::SwitchFocus if is_practising => {
                let what_happened = format!("Started again under {}'s rules.", solver.other());
                return self.replace_work(Stage::switch_focus, &what_happened);
            }
            SetupAction::SwitchFocus => stage.switch_focus(),
            SetupAction::TogglePractice if is_practising => return self.leave_attempt(),
            SetupAction::TogglePractice => {
                stage.practise();
                // The Recursion view would solve it.
                self.bring_up(View::Towers);
                if self.left_attempt.is_some() && self.scene.study().is_none() {
                    self.remark("This is a new attempt. u brings back the one before.");
                }
            }
            SetupAction::NextMode => {
                stage.change_race(Race::cycle_mode);
                self.explain_mode();
            }
            SetupAction::ToggleSolo => {
                stage.toggle_solo();
                if stage.is_solo() {
                    self.remark("The other side is put away. e brings it back.");
                }
            }
        }
        Outcome::Changed
    }

    fn explain_mode(&mut self) {
        let Some(race) = self.scene.stage.race() else {
            return;
        };
        self.remark(match race.mode() {
            Mode::Race => "Race: both make the same number of moves.",
            Mode::Match => "Match: Dave leads, and Earl catches up with each of his positions.",
            Mode::Free => "Free mode: only the focused solver moves. Tab changes the focus.",
        });
    }

    fn try_disks(&mut self, count: usize) -> Outcome {
        match screen_disks(count) {
            Ok(disks) => self.set_disks(disks),
            Err(refusal) => self.remark(format!("No further: {refusal}.")),
        }
    }

    pub(super) fn set_disks(&mut self, disks: Disks) -> Outcome {
        let is_at_start = matches!(self.scene.stage.progress(), Some((step, _)) if step.is_zero());
        if is_at_start {
            self.scene.stage.set_disks(disks);
            return Outcome::Changed;
        }
        self.replace_work(
            |stage| stage.set_disks(disks),
            &format!("Started again with {disks}."),
        )
    }

    pub(super) fn go_to(&mut self, step: &Step) -> Outcome {
        self.scene.stage.go_to(step.clone());
        self.scene.lens.line = None;
        if matches!(self.scene.stage.progress(), Some((now, _)) if now != step) {
            self.remark("Dave never has that position: match mode stops at his last before it.");
        }
        Outcome::Changed
    }

    /// The one way in which a key throws work away, so that `u` can always bring it back.
    fn replace_work(&mut self, change: impl FnOnce(&mut Stage), what_happened: &str) -> Outcome {
        self.keep_attempt();
        change(&mut self.scene.stage);
        self.scene.end_challenge();
        self.remark(if self.can_return_to_attempt() {
            format!("{what_happened} u brings back your last attempt.")
        } else {
            what_happened.to_owned()
        });
        Outcome::Changed
    }

    fn leave_attempt(&mut self) -> Outcome {
        self.replace_work(Stage::end_attempt, "You have left your attempt.")
    }

    fn undo(&mut self) -> Outcome {
        if self.can_undo_move()
            && let Some(attempt) = self.scene.stage.attempt_mut()
        {
            attempt.undo();
        } else if let Some(scene) = self.left_attempt.take() {
            self.scene = scene;
            self.remark("Back where you were.");
        }
        Outcome::Changed
    }

    /// Leaves the innermost of these: a question, a held disk, the lesson, the chosen column, the attempt.
    fn back_out(&mut self) -> Outcome {
        if self.is_class_answering() {
            self.remark(self.why_locked())
        } else if self.scene.asked().is_some() {
            self.scene.leave_question();
            Outcome::Changed
        } else if let Some(attempt) = self.scene.stage.attempt_mut()
            && attempt.held.is_some()
        {
            attempt.held = None;
            Outcome::Changed
        } else if self.scene.study().is_some() {
            self.leave_lesson()
        } else if self.scene.view == View::Digits && self.scene.lens.column.take().is_some() {
            self.remark("The column follows the disk that moves again.");
            Outcome::Changed
        } else if self.scene.stage.attempt().is_some() {
            self.leave_attempt()
        } else {
            self.remark("Nothing is open. ? lists the keys, and q quits.")
        }
    }
}
