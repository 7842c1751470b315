//! The panes of each view. The width picks one of three arrangements, and strips go under them
//! while there are rows to spare.

use ratatui::{
    layout::Constraint::{Fill, Length},
    prelude::*,
};

use super::{program, show};
use crate::{
    app::scene::Scene,
    stage::{part::Part, view::View},
    view::{
        board::{Board, CallBoard, Place},
        context::Context,
        digits::{
            counter::Counter,
            explanation::Explanation,
            table::{self, DigitTable},
        },
        header::Goal,
        map::{
            chart::{self, Chart},
            choices::{self, Choices},
        },
        pane::{FRAME, rows_if},
        recursion::{
            code::{self, Code},
            narration::{self, Narration},
            pictures::{self, Pictures},
            plan::Plan,
            timeline::{self, Timeline},
        },
        status::{self, Status, StatusLines},
        towers,
    },
};

/// Half of a classic terminal, which most panes are made to fit.
const PANE_WIDTH: u16 = 40;
pub const NARROWEST_BOARD: u16 = 24;
/// From this width a view has the board beside its own pane, and from the next a third pane.
pub const TWO_PANES: u16 = NARROWEST_BOARD + PANE_WIDTH;
const THREE_PANES: u16 = 3 * PANE_WIDTH;

pub const LOWEST_BOARD: u16 = 7;
const LOWEST_VIEW: u16 = 9;
/// The plans of three and of four disks.
const SMALL_PLAN: u16 = 12;
const USUAL_PLAN: u16 = 15;
/// A wider plan would only put a gap between each call and its count.
const WIDEST_PLAN: u16 = 60;
/// What a classic terminal has left beside the map, where the choices of move go.
const CHOICES_WIDTH: u16 = 29;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrangement {
    /// The view's own pane.
    One,
    /// The board beside it.
    Two,
    /// A second pane of the view as well.
    Three,
}

impl Arrangement {
    const fn of(area: Rect) -> Self {
        match area.width {
            ..TWO_PANES => Self::One,
            TWO_PANES..THREE_PANES => Self::Two,
            THREE_PANES.. => Self::Three,
        }
    }
}

/// The fewest rows that the scene's view can be drawn in.
pub fn least_height(scene: &Scene) -> u16 {
    match scene.view {
        View::Towers | View::All => LOWEST_BOARD,
        View::Digits => table::height(scene),
        View::Recursion | View::Map => LOWEST_VIEW,
    }
}

/// The rows of a board that folds none of its disks.
pub fn whole_board(scene: &Scene) -> u16 {
    board_of(scene, usize::MAX)
}

/// The rows of a board that shows so many of the scene's disks one by one.
fn board_of(scene: &Scene, disks: usize) -> u16 {
    FRAME + towers::least_rows(scene.stage.disks().count().min(disks))
}

/// The scene's view, or as much of it as a page leaves room for.
pub struct ScenePanes<'a>(pub &'a Context<'a>);

impl Widget for ScenePanes<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let scene = context.scene;
        if let Some(traced) = scene.stage.traced() {
            return program::draw(context, traced, area, buf);
        }
        let draw = match context.view {
            _ if area.height < LOWEST_BOARD => return,
            _ if area.height < least_height(scene) => return boards(context, area, buf),
            View::All => return all(context, area, buf),
            View::Towers => return towers(context, area, buf),
            View::Recursion => recursion,
            View::Digits => digits,
            View::Map => map,
        };
        let lines = status::lines_height(scene, area.width);
        let lines = rows_if(area.height >= least_height(scene) + lines, lines);
        let [panes, status] = Layout::vertical([Fill(1), Length(lines)]).areas(area);
        draw(context, panes, buf);
        show(StatusLines(context), status, buf);
    }
}

fn boards(context: &Context<'_>, area: Rect, buf: &mut Buffer) {
    let stage = &context.scene.stage;
    if !context.scene.shows(Part::Board) {
        return;
    } else if stage.is_solo() || stage.attempt().is_some() {
        return Board(context, Place::Only).render(area, buf);
    }
    let [left, right] = Layout::horizontal([Length(area.width / 2), Fill(1)]).areas(area);
    Board(context, Place::Left).render(left, buf);
    Board(context, Place::Right).render(right, buf);
}

fn towers(context: &Context<'_>, area: Rect, buf: &mut Buffer) {
    let scene = context.scene;
    let has_page = scene.study().is_some() || scene.asked().is_some();
    let has_goal = !has_page && scene.stage.ends().1.is_some() && area.height >= 16;
    // A board of more than five disks folds some of them, sooner than push the status's frame out.
    let is_framed = area.height >= u16::from(has_goal) + board_of(scene, 5) + status::height(scene);
    let status_height = match status::lines_height(scene, area.width) {
        _ if is_framed => status::height(scene),
        lines => rows_if(area.height >= LOWEST_BOARD + lines, lines),
    };
    let rows = [Length(has_goal.into()), Fill(1), Length(status_height)];
    let [goal, solvers, status] = Layout::vertical(rows).areas(area);
    show(Goal(context), goal, buf);
    boards(context, solvers, buf);
    if is_framed {
        show(Status(context), status, buf);
    } else {
        show(StatusLines(context), status, buf);
    }
}

fn recursion(context: &Context<'_>, area: Rect, buf: &mut Buffer) {
    let (scene, arrangement) = (context.scene, Arrangement::of(area));
    let (has_plan, has_code) = (scene.shows(Part::Plan), scene.shows(Part::Code));
    // The strips tell what happens next, which is often what a page is asking.
    let has_narration = scene.shows(Part::Status) && area.height >= SMALL_PLAN + narration::HEIGHT;
    let spare = area.height.saturating_sub(USUAL_PLAN + narration::HEIGHT);
    let has_timeline = has_plan
        && scene.shows(Part::Arguments)
        && scene.shows(Part::Views)
        && spare >= timeline::HEIGHT;
    let has_pictures = has_timeline
        && arrangement == Arrangement::Three
        && spare >= timeline::HEIGHT + pictures::HEIGHT;
    let [panes, timeline, pictures, narration] = Layout::vertical([
        Fill(1),
        Length(rows_if(has_timeline, timeline::HEIGHT)),
        Length(rows_if(has_pictures, pictures::HEIGHT)),
        Length(rows_if(has_narration, narration::HEIGHT)),
    ])
    .areas(area);
    show(Timeline(context), timeline, buf);
    show(Pictures(context), pictures, buf);
    show(Narration(context), narration, buf);

    let (none, half) = (Rect::ZERO, area.width / 2);
    let [board, plan, code] = match arrangement {
        _ if !scene.shows(Part::Board) && arrangement != Arrangement::One => {
            let columns = [has_code, has_plan].map(|is_shown| Fill(is_shown.into()));
            let [code, plan] = Layout::horizontal(columns).areas(panes);
            [none, plan, code]
        }
        _ if !has_plan && !has_code => [panes, none, none],
        Arrangement::One if has_plan => [none, panes, none],
        Arrangement::One => [none, none, panes],
        Arrangement::Three if has_plan && has_code => {
            let third = area.width / 3;
            let (board, plan) = (Length(third + FRAME), Length(third.min(WIDEST_PLAN)));
            Layout::horizontal([board, plan, Fill(1)]).areas(panes)
        }
        _ => {
            let columns = [Fill(1), Length((area.width - half).max(PANE_WIDTH))];
            let [left, right] = Layout::horizontal(columns).areas(panes);
            let rows = code::least_rows(context);
            let fits = left.width >= code::WIDTH && left.height >= whole_board(scene) + rows;
            let rows = [Fill(1), Length(rows_if(has_code && fits, rows))];
            let [board, code] = Layout::vertical(rows).areas(left);
            if has_plan {
                [board, right, code]
            } else {
                [left, none, right]
            }
        }
    };
    if scene.shows(Part::Board) {
        show(CallBoard(context), board, buf);
    }
    show(Plan(context), plan, buf);
    show(Code(context), code, buf);
}

fn digits(context: &Context<'_>, area: Rect, buf: &mut Buffer) {
    let (scene, arrangement) = (context.scene, Arrangement::of(area));
    let table_height = table::height(scene);
    // A page leaves too few rows for the board above the table, but a table of five disks is narrow.
    if scene.study().is_some() && area.height < table_height + whole_board(scene) {
        let has_board = arrangement != Arrangement::One
            && scene.shows(Part::Board)
            && scene.stage.disks().count() <= 5
            && area.height >= whole_board(scene);
        let width = rows_if(has_board, (area.width / 3).max(NARROWEST_BOARD));
        let [board, rest] = Layout::horizontal([Length(width), Fill(1)]).areas(area);
        let [table, words] = Layout::vertical([Length(table_height), Fill(1)]).areas(rest);
        show(Board(context, Place::Only), board, buf);
        show(DigitTable(context), table, buf);
        return show(Explanation(context), words, buf);
    }
    let [above, table] = Layout::vertical([Fill(1), Length(table_height)]).areas(area);
    let has_counter =
        scene.stage.race().is_some() && scene.shows(Part::Move) && scene.shows(Part::Views);
    let (board_width, counter_width) = match arrangement {
        _ if above.height < board_of(scene, 3) || !scene.shows(Part::Board) => (0, 0),
        Arrangement::One => (0, 0),
        Arrangement::Three if has_counter => (area.width / 3, area.width / 3),
        _ => (area.width * 2 / 5, 0),
    };
    let columns = [Length(board_width), Length(counter_width), Fill(1)];
    let [board, counter, words] = Layout::horizontal(columns).areas(above);
    show(Board(context, Place::Only), board, buf);
    show(Counter(context), counter, buf);
    show(Explanation(context), words, buf);
    show(DigitTable(context), table, buf);
}

fn map(context: &Context<'_>, area: Rect, buf: &mut Buffer) {
    let scene = context.scene;
    let beside = area.width.saturating_sub(chart::WIDTH);
    let side_width = match Arrangement::of(area) {
        _ if !scene.shows(Part::Board) => 0,
        Arrangement::One => 0,
        Arrangement::Two => beside.clamp(NARROWEST_BOARD, CHOICES_WIDTH),
        Arrangement::Three => area.width * 3 / 10,
    };
    let [side, map] = Layout::horizontal([Length(side_width), Fill(1)]).areas(area);
    let rows = choices::height(scene);
    let has_choices = scene.shows(Part::Views) && side.height >= LOWEST_BOARD + rows;
    let rows = [Fill(1), Length(rows_if(has_choices, rows))];
    let [board, choices] = Layout::vertical(rows).areas(side);
    show(Board(context, Place::Only), board, buf);
    show(Choices(context), choices, buf);
    show(Chart(context), map, buf);
}

/// The four views, one in each corner.
fn all(context: &Context<'_>, area: Rect, buf: &mut Buffer) {
    let scene = context.scene;
    // The map of three disks, with the words under it.
    let lower_height = chart::HEIGHT + FRAME + area.height.saturating_sub(42) / 3;
    let rows = [Length(1), Fill(1), Length(lower_height)];
    let [goal, upper, lower] = Layout::vertical(rows).areas(area);
    let halves = Layout::horizontal([Length((area.width * 9 / 20).max(2 * PANE_WIDTH)), Fill(1)]);
    let [towers, recursion] = halves.areas(upper);
    let [digits, map] = halves.areas(lower);
    show(Goal(context), goal, buf);

    let rows = [Fill(1), Length(status::height(scene))];
    let [solvers, status] = Layout::vertical(rows).areas(towers);
    boards(context, solvers, buf);
    show(Status(context), status, buf);

    let rows = [Fill(1), Length(narration::HEIGHT), Length(timeline::HEIGHT)];
    let [panes, narration, timeline] = Layout::vertical(rows).areas(recursion);
    let columns = [Length((panes.width / 2).min(48)), Fill(1)];
    let [plan, code] = Layout::horizontal(columns).areas(panes);
    show(Plan(context), plan, buf);
    show(Code(context), code, buf);
    show(Narration(context), narration, buf);
    show(Timeline(context), timeline, buf);

    let [table, words] = Layout::vertical([Length(table::height(scene)), Fill(1)]).areas(digits);
    show(DigitTable(context), table, buf);
    show(Explanation(context), words, buf);

    let beside = map.width.saturating_sub(chart::WIDTH).min(PANE_WIDTH);
    let columns = [Length(rows_if(beside >= CHOICES_WIDTH, beside)), Fill(1)];
    let [choices, chart] = Layout::horizontal(columns).areas(map);
    show(Choices(context), choices, buf);
    show(Chart(context), chart, buf);
}
