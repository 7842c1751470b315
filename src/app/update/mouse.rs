//! What a click, a drag or the wheel does. Each stands for keys, so a guide locks both alike.

use crate::{
    app::{
        focus::Focus,
        input::{Gesture, Target},
        keymap::Browse,
        state::App,
    },
    puzzle::{Position, Solver, Step, earl},
    stage::action::{Action, LookAction, Outcome, PlayAction, SetupAction, SolveAction, Way},
};

impl App {
    pub(super) fn use_mouse(&mut self, gesture: Gesture, target: Option<Target>) -> Outcome {
        match (gesture, self.focus(), target) {
            // A half-typed answer is worth more than a stray click.
            (_, Focus::Line, _) => Outcome::Unchanged,
            (_, Focus::Help | Focus::List, target) => {
                let browse = match (gesture, target) {
                    (Gesture::Wheel(Way::Back), _) => Browse::Scroll(-1),
                    (Gesture::Wheel(Way::On), _) => Browse::Scroll(1),
                    (Gesture::Press, Some(Target::Row(row))) => Browse::Number(row),
                    (Gesture::Press, None) => Browse::Close,
                    _ => return Outcome::Unchanged,
                };
                self.notice = None;
                self.browse(browse).unwrap_or(Outcome::Unchanged)
            }
            (Gesture::Wheel(way), ..) => self.act_if_live(Action::Play(PlayAction::Step(way))),
            (Gesture::Press, _, Some(target))
            | (Gesture::Drag, _, Some(target @ Target::Step(..))) => self.click(target),
            // The press lifted the disk. Letting go over another peg is a drag, and over the same one a click.
            (Gesture::Release, _, Some(Target::Peg(peg))) => {
                match self.scene.stage.attempt().and_then(|attempt| attempt.held) {
                    Some(from) if from != peg => self.click(Target::Peg(peg)),
                    _ => Outcome::Unchanged,
                }
            }
            _ => Outcome::Unchanged,
        }
    }

    fn click(&mut self, target: Target) -> Outcome {
        self.notice = None;
        let can_seek = self.is_live(Action::AskStep);
        match target {
            Target::Action(action @ Action::Look(_)) if self.allows(action) => self.act(action),
            Target::Action(action) => self.act_if_live(action),
            Target::Peg(peg) => self.act_if_live(Action::Solve(SolveAction::Pick(peg))),
            Target::Choice(index) => self.pick_choice(index),
            Target::Step(solver, step) if can_seek => self.go_to_step_of(solver, &step),
            Target::Position(position) if can_seek => self.go_to_position(&position),
            Target::Moment(moment) if can_seek => {
                self.scene.stage.go_to_moment(moment);
                self.scene.lens.line = None;
                Outcome::Changed
            }
            Target::Column(disk) if self.is_live(Action::Look(LookAction::Column(Way::Back))) => {
                self.scene.lens.column = Some(disk);
                Outcome::Changed
            }
            _ => Outcome::Unchanged,
        }
    }

    /// Gives a choice as the answer, if a typed one would be taken.
    fn pick_choice(&mut self, index: usize) -> Outcome {
        let ask = self.open_question().and(self.question_in_hand());
        let Some(choice) = ask.and_then(|ask| ask.choices().into_iter().nth(index)) else {
            return Outcome::Unchanged;
        };
        self.answer_with(&choice)
            .unwrap_or_else(|refusal| self.remark(refusal.0))
    }

    fn is_live(&self, action: Action) -> bool {
        self.allows(action) && self.bindings().any(|binding| binding.does(action))
    }

    fn act_if_live(&mut self, action: Action) -> Outcome {
        if !self.is_live(action) {
            return Outcome::Unchanged;
        }
        self.notice = None;
        self.act(action)
    }

    fn go_to_step_of(&mut self, solver: Option<Solver>, step: &Step) -> Outcome {
        if solver.is_some_and(|solver| solver != self.scene.stage.solver())
            && self.act_if_live(Action::Setup(SetupAction::SwitchFocus)) == Outcome::Unchanged
        {
            return Outcome::Unchanged;
        }
        self.go_to(step)
    }

    /// The focused solver goes there if he ever does, and otherwise Earl, who goes everywhere.
    fn go_to_position(&mut self, position: &Position) -> Outcome {
        if self.scene.stage.race().is_none() {
            return Outcome::Unchanged;
        }
        match self.scene.stage.solver().step_of(position) {
            Some(step) => self.go_to(&step),
            None if self.scene.stage.is_solo() => self.remark("Dave never has that position."),
            None => self.go_to_step_of(Some(Solver::Earl), &earl::step_of(position)),
        }
    }
}
