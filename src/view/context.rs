//! What the panes of one frame share: facts about the scene, each worked out at most once, and the
//! place of a click.

use std::cell::{Cell, OnceCell};

use ratatui::prelude::*;

use super::{
    labels::PegLabels,
    theme::{PLAIN, Theme},
};
use crate::{
    app::{App, input::Target, scene::Scene},
    puzzle::{
        CallStack, Disk, Position, Solver, Tower,
        procedure::{Arguments, Deed},
    },
    stage::{pose::Pose, race::Race, timeline::Timeline, view::View},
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
    calls: OnceCell<Option<CallStack>>,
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
        Self {
            app,
            scene,
            view: app.view_of(scene),
            theme,
            pegs: PegLabels::new(scene.names()),
            solvers: Default::default(),
            position: OnceCell::new(),
            calls: OnceCell::new(),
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

    pub fn calls(&self) -> Option<&CallStack> {
        self.calls.get_or_init(|| self.scene.stage.calls()).as_ref()
    }

    /// Whether the calls are those of a student's procedure, and no solver's.
    pub fn has_written_code(&self) -> bool {
        self.calls().is_some_and(|stack| stack.solver().is_none())
    }

    /// A call has the colour of the largest disk that it moves.
    pub const fn tower_style(&self, tower: Tower) -> Style {
        match tower.disks {
            0 => PLAIN,
            disks => self.theme.disk(Disk::above(disks - 1)),
        }
    }

    /// `move 2 disks C→B`, in its colour.
    pub fn call(&self, arguments: impl Into<Arguments>) -> Span<'static> {
        let arguments = arguments.into();
        let (n, arrow) = (arguments.n, self.pegs.arrow(arguments.src, arguments.dst));
        let words = format!("move {n} disk{} {arrow}", if n == 1 { "" } else { "s" });
        Span::styled(words, self.tower_style(arguments.tower()))
    }

    /// A call, or `carry disk 2 C→B`.
    pub fn deed(&self, deed: impl Into<Deed>) -> Span<'static> {
        match deed.into() {
            Deed::Call(arguments) => self.call(arguments),
            Deed::Carry(carry) => {
                let arrow = self.pegs.arrow(carry.from, carry.to);
                let style = carry
                    .to_move()
                    .map_or(PLAIN, |made| self.theme.disk(made.disk));
                Span::styled(format!("carry disk {} {arrow}", carry.disk), style)
            }
        }
    }
}
