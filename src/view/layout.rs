//! Where each pane goes. It draws nothing.
//!
//! More room buys more explanation, not taller disks: panes are added as they fit.

use ratatui::layout::{Rect, Size};

use super::{
    board::Place,
    digits::{explanation, table},
    lesson,
    map::{chart, choices},
    pane::Cut,
    question,
    recursion::{code, narration, pictures, plan, timeline},
    status, tally, towers,
};
use crate::app::{
    part::Part,
    scene::{Guide, Scene},
    view::View,
};

/// Half of a classic terminal, which most panes are made to fit.
const PANE_WIDTH: u16 = 40;
const NARROWEST_BOARD: u16 = 24;
const LOWEST_BOARD: u16 = 7;
const LOWEST_VIEW: u16 = 9;
/// The most disks whose table of digits leaves room for a board beside it.
const NARROW_TABLE: usize = 5;
/// The plan of four disks.
const USUAL_PLAN: u16 = 15;
/// From this size, the first view shows all four together.
const DASHBOARD: Size = Size::new(160, 44);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Header,
    Banner,
    Goal,
    Board(Place),
    CallBoard,
    Plan,
    Code,
    Narration,
    Timeline,
    Pictures,
    DigitTable,
    DigitExplanation,
    Counter,
    Map,
    Choices,
    Status,
    StatusLines,
    Page,
    Question,
    Tally,
    Footer,
}

/// What a class adds to the scene.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    pub banner: bool,
    pub tally: bool,
}

/// The panes in the order of drawing.
pub type Regions = Vec<(Pane, Rect)>;

struct Layout<'a> {
    scene: &'a Scene,
    regions: Regions,
}

/// The regions, or the size that the window has to reach first.
pub fn layout(scene: &Scene, extras: Extras, mut area: Rect) -> Result<Regions, Size> {
    let least_width = match (scene.view, &scene.guide) {
        (View::Towers, Guide::Free) if scene.stage.attempt().is_none() => 2 * NARROWEST_BOARD,
        _ => NARROWEST_BOARD + PANE_WIDTH,
    };
    let width = area.width.max(least_width);
    let page_height = match &scene.guide {
        Guide::Lesson(study) => lesson::height(study, width),
        Guide::Question(asked) => question::height(asked, width),
        _ => 0,
    };
    let mut layout = Layout {
        scene,
        regions: Vec::new(),
    };
    let status_height = layout.status_lines_height(width);
    let usual_height = 2 + layout.lowest_view() + status_height + page_height;
    // A page is never refused for the sake of its scene.
    let least_height = scene.study().map_or(usual_height, |_| 2 + page_height);
    if area.width < least_width || area.height < least_height {
        return Err(Size::new(least_width, least_height));
    }
    // A lesson needs every row of a classic terminal.
    let has_banner = extras.banner
        && area.height > least_height
        && (scene.study().is_none() || area.height > 24);
    let is_large = area.width >= DASHBOARD.width && area.height >= DASHBOARD.height;
    let footer = area.cut_bottom(1);
    let narrowest_view = match scene.view {
        View::Towers => 2 * NARROWEST_BOARD,
        _ => NARROWEST_BOARD + PANE_WIDTH,
    };
    // With no room beside the board, the tally is one line in place of the header.
    let is_tally_beside = extras.tally && area.width >= narrowest_view + tally::WIDTH;
    let top = match extras.tally && !is_tally_beside {
        true => Pane::Tally,
        false => Pane::Header,
    };
    layout.add(top, area.cut_top(1));
    layout.add(Pane::Banner, area.cut_top(has_banner.into()));
    if !is_tally_beside && layout.page_beside_map(area, page_height) {
        layout.add(Pane::Footer, footer);
        return Ok(layout.regions);
    }
    let page = scene.asked().map_or(Pane::Page, |_| Pane::Question);
    layout.add(page, area.cut_bottom(page_height));
    if is_tally_beside {
        let tally_width = (area.width / 3)
            .min(area.width - narrowest_view)
            .max(tally::WIDTH);
        let rest = area.cut_left(area.width - tally_width);
        layout.add(Pane::Tally, std::mem::replace(&mut area, rest));
    }
    if scene.view != View::Towers && area.height >= layout.lowest_view() + status_height {
        layout.add(Pane::StatusLines, area.cut_bottom(status_height));
    }
    match scene.view {
        _ if area.height < LOWEST_BOARD.min(layout.lowest_view()) => {}
        _ if area.height < layout.lowest_view() => layout.boards(area),
        View::Towers if is_large && layout.may_add_views() => layout.dashboard(area),
        View::Towers => layout.towers(area),
        View::Recursion => layout.recursion(area),
        View::Digits => layout.digits(area),
        View::Map => layout.map(area),
    }
    // Last, since a long notice covers the rows above it.
    layout.add(Pane::Footer, footer);
    Ok(layout.regions)
}

impl Layout<'_> {
    fn add(&mut self, pane: Pane, area: Rect) {
        if !area.is_empty() {
            self.regions.push((pane, area));
        }
    }

    fn disks(&self) -> usize {
        self.scene.stage.disks().count()
    }

    fn lowest_view(&self) -> u16 {
        match self.scene.view {
            View::Towers => LOWEST_BOARD,
            View::Digits => table::height(self.scene),
            View::Recursion | View::Map => LOWEST_VIEW,
        }
    }

    fn status_lines_height(&self, width: u16) -> u16 {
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
        towers::least_rows(self.disks()).saturating_add(2)
    }

    /// The map of three disks leaves no room for a page under it, so the page goes under the board
    /// instead. False if there is no need for that, or no room there either.
    fn page_beside_map(&mut self, mut area: Rect, page_height: u16) -> bool {
        let scene = self.scene;
        let Some(study) = scene.study().filter(|it| it.page().code.is_empty()) else {
            return false;
        };
        let is_cramped =
            area.height < page_height + chart::HEIGHT + self.status_lines_height(area.width);
        let side_width = area.width.saturating_sub(chart::WIDTH);
        if scene.view != View::Map
            || self.disks() < 3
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
        let board_height = 2 + towers::wanted_rows(self.disks(), area.width / 2 - 2);
        if self.scene.study().is_none()
            && self.scene.asked().is_none()
            && self.scene.stage.ends().1.is_some()
            && area.height >= 20
        {
            self.add(Pane::Goal, area.cut_top(1));
        }
        if self.may_add_views()
            && area.height >= board_height + status_height + timeline::HEIGHT + narration::HEIGHT
        {
            self.add(Pane::Narration, area.cut_bottom(narration::HEIGHT));
            self.add(Pane::Timeline, area.cut_bottom(timeline::HEIGHT));
        }
        if area.height >= status_height + 2 + towers::least_rows(self.disks().min(5)) {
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
        // The map of three disks, with its frame and the words under it.
        let lower = 19 + area.height.saturating_sub(42) / 3;
        let mut digits = left.cut_bottom(lower);
        self.add(Pane::DigitTable, digits.cut_top(table::height(self.scene)));
        self.add(Pane::DigitExplanation, digits);
        let status_height = status::pane_height(self.scene);
        self.add(Pane::Status, left.cut_bottom(status_height));
        self.boards(left);

        let mut map = right.cut_bottom(lower);
        if map.width >= chart::WIDTH + 29 && self.disks() <= choices::MOST_SPELLED {
            self.add(
                Pane::Choices,
                map.cut_left((map.width - chart::WIDTH).min(PANE_WIDTH)),
            );
        }
        self.add(Pane::Map, map);
        self.add(Pane::Timeline, right.cut_bottom(timeline::HEIGHT + 1));
        self.add(Pane::Narration, right.cut_bottom(narration::HEIGHT));
        self.add(Pane::Plan, right.cut_left((right.width / 2).min(48)));
        self.add(Pane::Code, right);
    }

    fn recursion(&mut self, mut area: Rect) {
        let scene = self.scene;
        // It tells what happens next, which is often what a page is asking.
        if scene.shows(Part::Status)
            && area.height
                >= narration::HEIGHT
                    + if scene.study().is_some() {
                        12
                    } else {
                        LOWEST_VIEW
                    }
        {
            self.add(Pane::Narration, area.cut_bottom(narration::HEIGHT));
        }
        if scene.shows(Part::Plan) && scene.shows(Part::Arguments) && scene.shows(Part::Views) {
            let mut spare = area.height.saturating_sub(USUAL_PLAN + timeline::HEIGHT);
            if spare >= pictures::HEIGHT && area.width >= 3 * PANE_WIDTH {
                let plan_needs = plan::wanted_rows(scene.stage.solver(), self.disks())
                    .saturating_sub(USUAL_PLAN);
                let extra = (spare - pictures::HEIGHT).saturating_sub(plan_needs).min(3);
                self.add(Pane::Pictures, area.cut_bottom(pictures::HEIGHT + extra));
                spare -= pictures::HEIGHT + extra;
            }
            if area.height >= USUAL_PLAN + timeline::HEIGHT {
                self.add(
                    Pane::Timeline,
                    area.cut_bottom(timeline::HEIGHT + u16::from(spare > 3)),
                );
            }
        }
        let shows_code = scene.shows(Part::Code);
        if scene.shows(Part::Plan) && shows_code && area.width >= 3 * PANE_WIDTH {
            let third = area.width / 3;
            self.add(Pane::CallBoard, area.cut_left(third + 2));
            self.add(Pane::Plan, area.cut_left(third.min(60)));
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
            && left.height >= code_height + 2 + towers::least_rows(self.disks())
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
                self.add(Pane::Board(Place::Only), area.cut_left(area.width * 7 / 20));
            }
            self.add(Pane::DigitTable, area.cut_top(table::height(scene)));
            return self.add(Pane::DigitExplanation, area);
        }
        self.add(Pane::DigitTable, area.cut_bottom(table::height(scene)));
        let has_counter = area.width >= 3 * PANE_WIDTH
            && scene.stage.race().is_some()
            && scene.shows(Part::Move)
            && scene.shows(Part::Views);
        if area.height >= 2 + towers::least_rows(self.disks().min(3)) {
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
                .clamp(NARROWEST_BOARD, 29),
        );
        let mut side = area.cut_left(side_width);
        let board_height = 2 + towers::wanted_rows(self.disks(), side_width - 2);
        if side.height >= 2 * LOWEST_BOARD + 2 && self.scene.shows(Part::Views) {
            let choices_height = match self.disks() {
                ..=choices::MOST_SPELLED => side.height.saturating_sub(board_height).clamp(9, 12),
                _ => 5,
            };
            self.add(Pane::Choices, side.cut_bottom(choices_height));
        }
        self.add(Pane::Board(Place::Only), side);
        self.add(Pane::Map, area);
    }
}
