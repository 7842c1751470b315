//! The panes of each view. More room buys more explanation, not taller disks: panes are added as
//! they fit.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;

use super::regions::{Pane, Regions};
use crate::{
    app::scene::{Guide, Scene},
    stage::{part::Part, view::View},
    view::{
        board::Place,
        digits::{explanation, table},
        lesson,
        map::{chart, choices},
        pane::Cut,
        recursion::{code, narration, pictures, plan, timeline},
        status, towers,
    },
};

/// The rows, or the columns, that a pane's border takes.
const FRAME: u16 = 2;
/// Half of a classic terminal, which most panes are made to fit.
pub const PANE_WIDTH: u16 = 40;
pub const NARROWEST_BOARD: u16 = 24;
const LOWEST_BOARD: u16 = 7;
const LOWEST_VIEW: u16 = 9;
/// The rows that the Towers view needs before it spares one to say what the goal is.
const TOWERS_WITH_GOAL: u16 = 20;
/// A board of more disks folds some of them, sooner than push the status pane out.
const DISKS_BEFORE_STATUS: usize = 5;

/// The plan of four disks.
const USUAL_PLAN: u16 = 15;
/// A plan of three disks with its base case. A page needs all of it more than the narration.
const LESSON_PLAN: u16 = 12;
/// A wider plan would only put a gap between each call and its count.
const WIDEST_PLAN: u16 = 60;
const WIDEST_PLAN_IN_DASHBOARD: u16 = 48;
/// How many rows the pictures of a call's parts may grow by.
const PICTURES_GROWTH: u16 = 3;
/// With more spare rows than this, the timeline gets one of them.
const SPARE_FOR_TIMELINE: u16 = 3;

/// The most disks whose table of digits leaves room for a board beside it.
const NARROW_TABLE: usize = 5;
/// A board goes above the table of digits if it has room for this many disks.
const DISKS_ABOVE_TABLE: usize = 3;

/// The fewest disks whose map takes the whole of [`chart::HEIGHT`].
const TALL_MAP: usize = 3;
/// What a classic terminal has left beside the map, where the choices of move go.
const CHOICES_WIDTH: u16 = 29;
/// The height of the choices when they spell out positions, and when those are too long for it.
const SPELLED_CHOICES: RangeInclusive<u16> = 9..=12;
const BRIEF_CHOICES: u16 = 5;

/// The lower half of the dashboard: the map of three disks, with its frame and the words under it.
const DASHBOARD_MAP: u16 = 19;
/// Of the dashboard's rows beyond this many, the lower half gets a third.
const USUAL_DASHBOARD: u16 = 42;

pub struct Layout<'a> {
    pub scene: &'a Scene,
    pub regions: Regions,
}

impl Layout<'_> {
    pub fn add(&mut self, pane: Pane, area: Rect) {
        if !area.is_empty() {
            self.regions.push((pane, area));
        }
    }

    fn disks(&self) -> usize {
        self.scene.stage.disks().count()
    }

    pub fn lowest_view(&self) -> u16 {
        match self.scene.view {
            View::Towers => LOWEST_BOARD,
            View::Digits => table::height(self.scene),
            View::Recursion | View::Map => LOWEST_VIEW,
        }
    }

    pub fn status_lines_height(&self, width: u16) -> u16 {
        if self.scene.shows(Part::Status) {
            status::lines_height(self.scene, width)
        } else {
            0
        }
    }

    /// A lesson's page shows only what it is about, and beside an attempt a plan would solve it.
    fn may_add_views(&self) -> bool {
        self.scene.guide == Guide::Free && self.scene.stage.attempt().is_none()
    }

    /// The rows of a board that folds none of its disks.
    fn whole_board(&self) -> u16 {
        towers::least_rows(self.disks()).saturating_add(FRAME)
    }

    /// The map of three disks leaves no room for a page under it, so the page goes under the board
    /// instead. False if there is no need for that, or no room there either.
    pub fn page_beside_map(&mut self, mut area: Rect, page_height: u16) -> bool {
        let scene = self.scene;
        let Some(study) = scene.study().filter(|it| it.page().code.is_empty()) else {
            return false;
        };
        let is_cramped =
            area.height < page_height + chart::HEIGHT + self.status_lines_height(area.width);
        let side_width = area.width.saturating_sub(chart::WIDTH);
        if scene.view != View::Map
            || self.disks() < TALL_MAP
            || !is_cramped
            || side_width < NARROWEST_BOARD
        {
            return false;
        }
        let side_height = lesson::height(study, side_width);
        if area.height < side_height.max(chart::HEIGHT) {
            return false;
        }
        let mut side = area.cut_left(side_width);
        if side.height >= side_height + self.whole_board() {
            self.add(
                Pane::Board(Place::Only),
                side.cut_top(side.height - side_height),
            );
        }
        self.add(Pane::Page, side);
        let status_height = self
            .status_lines_height(area.width)
            .min(area.height - chart::HEIGHT);
        self.add(Pane::StatusLines, area.cut_bottom(status_height));
        self.add(Pane::Map, area);
        true
    }

    /// Fills `area` with the scene's view, or with as much of it as fits.
    pub fn view(&mut self, mut area: Rect, status_height: u16, is_large: bool) {
        if self.scene.view != View::Towers && area.height >= self.lowest_view() + status_height {
            self.add(Pane::StatusLines, area.cut_bottom(status_height));
        }
        match self.scene.view {
            _ if area.height < LOWEST_BOARD.min(self.lowest_view()) => {}
            _ if area.height < self.lowest_view() => self.boards(area),
            View::Towers if is_large && self.may_add_views() => self.dashboard(area),
            View::Towers => self.towers(area),
            View::Recursion => self.recursion(area),
            View::Digits => self.digits(area),
            View::Map => self.map(area),
        }
    }

    fn boards(&mut self, mut area: Rect) {
        if self.scene.stage.is_solo() || self.scene.stage.attempt().is_some() {
            self.add(Pane::Board(Place::Only), area);
        } else {
            self.add(Pane::Board(Place::Left), area.cut_left(area.width / 2));
            self.add(Pane::Board(Place::Right), area);
        }
    }

    fn towers(&mut self, mut area: Rect) {
        let status_height = if self.scene.shows(Part::Status) {
            status::pane_height(self.scene)
        } else {
            0
        };
        let board_height = FRAME + towers::wanted_rows(self.disks(), area.width / 2 - FRAME);
        if self.scene.study().is_none()
            && self.scene.asked().is_none()
            && self.scene.stage.ends().1.is_some()
            && area.height >= TOWERS_WITH_GOAL
        {
            self.add(Pane::Goal, area.cut_top(1));
        }
        if self.may_add_views()
            && area.height >= board_height + status_height + timeline::HEIGHT + narration::HEIGHT
        {
            self.add(Pane::Narration, area.cut_bottom(narration::HEIGHT));
            self.add(Pane::Timeline, area.cut_bottom(timeline::HEIGHT));
        }
        if area.height
            >= status_height + FRAME + towers::least_rows(self.disks().min(DISKS_BEFORE_STATUS))
        {
            self.add(Pane::Status, area.cut_bottom(status_height));
        } else if area.height >= LOWEST_BOARD + self.status_lines_height(area.width) {
            self.add(
                Pane::StatusLines,
                area.cut_bottom(self.status_lines_height(area.width)),
            );
        }
        self.boards(area);
    }

    fn dashboard(&mut self, mut area: Rect) {
        self.add(Pane::Goal, area.cut_top(1));
        let mut left = area.cut_left((area.width * 9 / 20).max(2 * PANE_WIDTH));
        let mut right = area;
        let lower = DASHBOARD_MAP + area.height.saturating_sub(USUAL_DASHBOARD) / 3;
        let mut digits = left.cut_bottom(lower);
        self.add(Pane::DigitTable, digits.cut_top(table::height(self.scene)));
        self.add(Pane::DigitExplanation, digits);
        let status_height = status::pane_height(self.scene);
        self.add(Pane::Status, left.cut_bottom(status_height));
        self.boards(left);

        let mut map = right.cut_bottom(lower);
        if map.width >= chart::WIDTH + CHOICES_WIDTH && self.disks() <= choices::MOST_SPELLED {
            self.add(
                Pane::Choices,
                map.cut_left((map.width - chart::WIDTH).min(PANE_WIDTH)),
            );
        }
        self.add(Pane::Map, map);
        self.add(Pane::Timeline, right.cut_bottom(timeline::HEIGHT + 1));
        self.add(Pane::Narration, right.cut_bottom(narration::HEIGHT));
        self.add(
            Pane::Plan,
            right.cut_left((right.width / 2).min(WIDEST_PLAN_IN_DASHBOARD)),
        );
        self.add(Pane::Code, right);
    }

    fn recursion(&mut self, mut area: Rect) {
        let scene = self.scene;
        let lowest_plan = scene.study().map_or(LOWEST_VIEW, |_| LESSON_PLAN);
        // It tells what happens next, which is often what a page is asking.
        if scene.shows(Part::Status) && area.height >= narration::HEIGHT + lowest_plan {
            self.add(Pane::Narration, area.cut_bottom(narration::HEIGHT));
        }
        if scene.shows(Part::Plan) && scene.shows(Part::Arguments) && scene.shows(Part::Views) {
            let mut spare = area.height.saturating_sub(USUAL_PLAN + timeline::HEIGHT);
            if spare >= pictures::HEIGHT && area.width >= 3 * PANE_WIDTH {
                let plan_needs = plan::wanted_rows(scene.stage.solver(), self.disks())
                    .saturating_sub(USUAL_PLAN);
                let extra = (spare - pictures::HEIGHT)
                    .saturating_sub(plan_needs)
                    .min(PICTURES_GROWTH);
                self.add(Pane::Pictures, area.cut_bottom(pictures::HEIGHT + extra));
                spare -= pictures::HEIGHT + extra;
            }
            if area.height >= USUAL_PLAN + timeline::HEIGHT {
                self.add(
                    Pane::Timeline,
                    area.cut_bottom(timeline::HEIGHT + u16::from(spare > SPARE_FOR_TIMELINE)),
                );
            }
        }
        let shows_code = scene.shows(Part::Code);
        if scene.shows(Part::Plan) && shows_code && area.width >= 3 * PANE_WIDTH {
            let third = area.width / 3;
            self.add(Pane::CallBoard, area.cut_left(third + FRAME));
            self.add(Pane::Plan, area.cut_left(third.min(WIDEST_PLAN)));
            return self.add(Pane::Code, area);
        }
        let mut left = area.cut_left((area.width / 2).min(area.width - PANE_WIDTH));
        let code_height = code::least_rows(scene.stage.solver());
        if !scene.shows(Part::Plan) && !shows_code {
            return self.add(Pane::CallBoard, left.union(area));
        }
        if scene.shows(Part::Plan)
            && shows_code
            && left.width >= code::WIDTH
            && left.height >= code_height + FRAME + towers::least_rows(self.disks())
        {
            self.add(Pane::Code, left.cut_bottom(code_height));
        }
        self.add(Pane::CallBoard, left);
        self.add(
            if scene.shows(Part::Plan) {
                Pane::Plan
            } else {
                Pane::Code
            },
            area,
        );
    }

    fn digits(&mut self, mut area: Rect) {
        let scene = self.scene;
        // A page leaves too few rows for the board above the table, but a small table is narrow.
        let is_cramped =
            scene.study().is_some() && area.height < table::height(scene) + self.whole_board();
        if is_cramped {
            if self.disks() <= NARROW_TABLE && area.height >= self.whole_board() {
                self.add(
                    Pane::Board(Place::Only),
                    area.cut_left((area.width / 3).max(NARROWEST_BOARD)),
                );
            }
            self.add(Pane::DigitTable, area.cut_top(table::height(scene)));
            return self.add(Pane::DigitExplanation, area);
        }
        self.add(Pane::DigitTable, area.cut_bottom(table::height(scene)));
        // In a tall window, the words beside the board would be far from the table and the page.
        if !scene.shows(Part::Views)
            && area.height >= self.whole_board() + explanation::FRAMED_HEIGHT
        {
            self.add(
                Pane::DigitExplanation,
                area.cut_bottom(explanation::FRAMED_HEIGHT),
            );
            return self.add(Pane::Board(Place::Only), area);
        }
        let has_counter = area.width >= 3 * PANE_WIDTH
            && scene.stage.race().is_some()
            && scene.shows(Part::Move)
            && scene.shows(Part::Views);
        if area.height >= FRAME + towers::least_rows(self.disks().min(DISKS_ABOVE_TABLE)) {
            let width = if has_counter {
                area.width / 3
            } else {
                (area.width * 2 / 5).max(NARROWEST_BOARD)
            };
            self.add(Pane::Board(Place::Only), area.cut_left(width));
        }
        if has_counter && area.height >= explanation::FRAMED_HEIGHT {
            self.add(Pane::Counter, area.cut_left(area.width / 2));
        }
        self.add(Pane::DigitExplanation, area);
    }

    fn map(&mut self, mut area: Rect) {
        let side_width = (area.width * 3 / 10).max(
            area.width
                .saturating_sub(chart::WIDTH)
                .clamp(NARROWEST_BOARD, CHOICES_WIDTH),
        );
        let mut side = area.cut_left(side_width);
        let board_height = FRAME + towers::wanted_rows(self.disks(), side_width - FRAME);
        if side.height >= LOWEST_BOARD + SPELLED_CHOICES.start() && self.scene.shows(Part::Views) {
            let choices_height = match self.disks() {
                ..=choices::MOST_SPELLED => side
                    .height
                    .saturating_sub(board_height)
                    .clamp(*SPELLED_CHOICES.start(), *SPELLED_CHOICES.end()),
                _ => BRIEF_CHOICES,
            };
            self.add(Pane::Choices, side.cut_bottom(choices_height));
        }
        self.add(Pane::Board(Place::Only), side);
        self.add(Pane::Map, area);
    }
}
