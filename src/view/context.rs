//! What the panes of one frame share: facts about the scene, each worked out at most once, and the
//! place of a click.

use std::cell::{Cell, OnceCell};

use ratatui::prelude::*;

use super::theme::{PLAIN, Theme};
use crate::{
    app::{App, input::Target, scene::Scene},
    puzzle::{CallStack, Leg, Position, Solver},
    stage::{
        Stage,
        frames::{Frames, Phrase, solver},
        labels::PegLabels,
        pose::Pose,
        race::Race,
        timeline::Timeline,
        view::View,
    },
};

pub struct Context<'a> {
    pub app: &'a App,
    /// The app's own, or that of the student whom the teacher has opened.
    pub scene: &'a Scene,
    pub view: View,
    pub theme: Theme,
    pub pegs: PegLabels<'a>,
    solvers: [OnceCell<Pose>; 2],
    position: OnceCell<Position>,
    /// Worked out only for a view that shows them.
    frames: Option<Box<dyn Frames + 'a>>,
    /// Set when the frame is drawn to learn what lies under the mouse.
    click: Option<layout::Position>,
    clicked: Cell<Option<Target>>,
}

impl<'a> Context<'a> {
    pub fn new(app: &'a App, theme: Theme, click: Option<layout::Position>) -> Self {
        let scene = match app.role.presenter().and_then(|it| it.roster.board.as_ref()) {
            Some((name, scene)) if app.watched() == Some(name) => scene,
            _ => &app.scene,
        };
        let view = app.view_of(scene);
        let has_calls = matches!(view, View::Recursion | View::All) || scene.has_draft();
        Self {
            app,
            scene,
            view,
            theme,
            pegs: PegLabels::new(scene.names()),
            solvers: Default::default(),
            position: OnceCell::new(),
            frames: if has_calls { scene.frames() } else { None },
            click,
            clicked: Cell::new(None),
        }
    }

    /// Whether the scene is a student's, on the teacher's screen.
    pub fn is_watching(&self) -> bool {
        !std::ptr::eq(self.scene, &self.app.scene)
    }

    pub fn is_teachers_own(&self) -> bool {
        self.app.role.presenter().is_some() && !self.is_watching()
    }

    /// Says what a click in `area` means. `target` is worked out only for an actual click.
    pub fn link(&self, area: Rect, target: impl FnOnce() -> Target) {
        self.link_columns(area, |_| target());
    }

    /// As [`Self::link`], for a target that depends on the column, counted from the area's left.
    pub fn link_columns(&self, area: Rect, target: impl FnOnce(u16) -> Target) {
        if let Some(at) = self.click.filter(|&at| area.contains(at)) {
            self.clicked.set(Some(target(at.x - area.x)));
        }
    }

    /// Forgets every link so far, for a popup that takes all clicks.
    pub fn unlink(&self) {
        self.clicked.set(None);
    }

    /// The last link that was drawn under the click.
    pub fn into_target(self) -> Option<Target> {
        self.clicked.into_inner()
    }

    /// A solver at his step of the scene's race, with nothing in flight.
    pub fn solver_pose(&self, race: &Race, solver: Solver) -> &Pose {
        self.solvers[solver as usize].get_or_init(|| race.pose_at(solver, race.step(solver)))
    }

    /// The position that the views explain.
    pub fn position(&self) -> &Position {
        match self.scene.stage.race() {
            Some(race) => &self.solver_pose(race, race.focus).position,
            None => self
                .position
                .get_or_init(|| self.scene.stage.shown_position()),
        }
    }

    pub fn frames(&self) -> Option<&(dyn Frames + 'a)> {
        self.frames.as_deref()
    }

    /// A solver's calls, for the panes that draw those to come.
    pub fn calls(&self) -> Option<&CallStack> {
        self.frames()?.call_stack()
    }

    /// Whether the calls are a student's, and no solver's.
    pub const fn has_written_code(&self) -> bool {
        matches!(self.scene.stage, Stage::Trace(_))
    }

    pub fn span(&self, Phrase { text, colour }: Phrase) -> Span<'static> {
        Span::styled(text, colour.map_or(PLAIN, |disk| self.theme.disk(disk)))
    }

    /// `move 2 disks C→B` or `carry disk 2 C→B`, in its colour.
    pub fn leg(&self, leg: Leg) -> Span<'static> {
        self.span(solver::words(&self.pegs, leg.into()))
    }
}
