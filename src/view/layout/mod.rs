//! Where each pane goes. Here is what surrounds the scene, and `views` and `program` have the
//! scene's own panes.

mod program;
mod views;

use ratatui::{
    layout::Constraint::{Fill, Length},
    prelude::*,
    widgets::{Paragraph, Wrap},
};
use views::{NARROWEST_BOARD, ScenePanes, TWO_PANES};

use super::{
    board::{Board, Place},
    context::Context,
    footer::Footer,
    header::Header,
    help::Help,
    lesson::{self, Page},
    map::chart::{self, Chart},
    pane::{self, rows_if},
    question::{self, Wording},
    roster::{Banner, HowToJoin, Roster, WatchedBoard},
    status::{self, StatusLines},
    tally::{self, TallyPane},
};
use crate::{
    app::{Overlay, scene::Guide},
    stage::{part::Part, view::View},
};

const HEADER_AND_FOOTER: u16 = 2;
const NARROWEST_WINDOW: u16 = 2 * NARROWEST_BOARD;
/// The rows of a classic terminal.
const CLASSIC_HEIGHT: u16 = 24;
/// The fewest disks whose map takes the whole of [`chart::HEIGHT`].
const TALL_MAP: usize = 3;

/// The whole screen.
pub struct Window<'a>(pub &'a Context<'a>);

impl Widget for Window<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let (app, scene) = (context.app, context.scene);
        let least = self.least_height(area.width.max(NARROWEST_WINDOW));
        if area.width < NARROWEST_WINDOW || area.height < least {
            return self.too_small(least, area, buf);
        }
        // A lesson needs every row of a classic terminal.
        let has_banner = context.is_teachers_own()
            && area.height > least
            && (scene.study().is_none() || area.height > CLASSIC_HEIGHT);
        let rows = [Length(1), Length(has_banner.into()), Fill(1), Length(1)];
        let [header, banner, mut body, footer] = Layout::vertical(rows).areas(area);
        if let Some(presenter) = app.role.presenter() {
            show(Banner(context, presenter), banner, buf);
        }

        let has_tally = app.shown_tally().is_some() && !context.is_watching();
        let narrowest_view = match scene.view {
            View::Towers => NARROWEST_WINDOW,
            _ => TWO_PANES,
        };
        let spare = area.width.saturating_sub(narrowest_view);
        let mut tally_width = 0;
        if has_tally && let Some(height) = tally::height_of_code(context) {
            // It takes the header's row too, unless the banner lies between them.
            let room = if has_banner { body } else { header.union(body) };
            let spare = room.height - self.page_height(area.width);
            let rows = [Length(height.min(spare.div_ceil(2)).max(1)), Fill(1)];
            let [tally, rest] = Layout::vertical(rows).areas(room);
            if has_banner {
                Header(context).render(header, buf);
            }
            TallyPane(context).render(tally, buf);
            body = rest;
        } else if has_tally && spare < tally::WIDTH {
            // With no room beside the board, the tally is one line in place of the header.
            TallyPane(context).render(header, buf);
        } else {
            Header(context).render(header, buf);
            if has_tally {
                tally_width = (area.width / 3).clamp(tally::WIDTH, spare);
            }
        }
        self.body(tally_width, body, buf);
        // After the body, since a long notice covers the rows above it.
        Footer(context).render(footer, buf);
        self.overlay(area, buf);
    }
}

impl Window<'_> {
    /// The rows of the lesson's page or the class's question, if there is one.
    fn page_height(&self, width: u16) -> u16 {
        match &self.0.scene.guide {
            Guide::Lesson(study) => lesson::height(study, width, self.0.theme),
            Guide::Question(asked) => question::height(asked, width),
            _ => 0,
        }
    }

    fn least_height(&self, width: u16) -> u16 {
        let scene = self.0.scene;
        let mut height = HEADER_AND_FOOTER + self.page_height(width);
        // A page is never refused for the sake of its scene.
        if scene.study().is_none() {
            height += views::least_height(scene) + status::lines_height(scene, width);
        }
        height
    }

    fn body(&self, tally_width: u16, area: Rect, buf: &mut Buffer) {
        let &Self(context) = self;
        if tally_width == 0 && self.has_page_beside_map(area) {
            return self.page_beside_map(area, buf);
        }
        let rows = [Fill(1), Length(self.page_height(area.width))];
        let [mut above, mut page] = Layout::vertical(rows).areas(area);
        // A page that has nothing above it stands at the top.
        if context.view == View::Towers && !context.scene.shows(Part::Board) {
            (page.y, above.y) = (area.y, area.y + page.height);
        }
        let [panes, tally] = Layout::horizontal([Fill(1), Length(tally_width)]).areas(above);
        show(ScenePanes(context), panes, buf);
        show(TallyPane(context), tally, buf);
        match context.scene.guide {
            Guide::Question(_) => show(Wording(context), page, buf),
            _ => show(Page(context), page, buf),
        }
    }

    /// In a classic terminal the map of three disks leaves no room for a page under it.
    fn has_page_beside_map(&self, area: Rect) -> bool {
        let scene = self.0.scene;
        let side = area.width.saturating_sub(chart::WIDTH);
        let under = || self.page_height(area.width) + status::lines_height(scene, area.width);
        scene.view == View::Map
            && scene.study().is_some_and(|it| it.page().code.is_empty())
            && scene.stage.disks().count() >= TALL_MAP
            && side >= NARROWEST_BOARD
            && area.height < chart::HEIGHT + under()
            && area.height >= self.page_height(side).max(chart::HEIGHT)
    }

    fn page_beside_map(&self, area: Rect, buf: &mut Buffer) {
        let &Self(context) = self;
        let [left, right] = Layout::horizontal([Fill(1), Length(chart::WIDTH)]).areas(area);
        let spare = left.height - self.page_height(left.width);
        let has_board =
            context.scene.shows(Part::Board) && spare >= views::whole_board(context.scene);
        let board_height = rows_if(has_board, spare);
        let [board, page] = Layout::vertical([Length(board_height), Fill(1)]).areas(left);
        let status_height = status::lines_height(context.scene, right.width);
        let rows = [Constraint::Min(chart::HEIGHT), Length(status_height)];
        let [map, status] = Layout::vertical(rows).areas(right);
        show(Board(context, Place::Only), board, buf);
        show(Page(context), page, buf);
        show(Chart(context), map, buf);
        show(StatusLines(context), status, buf);
    }

    fn overlay(&self, area: Rect, buf: &mut Buffer) {
        let &Self(context) = self;
        let Some(overlay) = &context.app.overlay else {
            return;
        };
        match (overlay, context.app.role.presenter()) {
            (Overlay::Help { scroll }, _) => Help(context, *scroll).render(area, buf),
            (Overlay::Lessons { row }, _) => lesson::draw_menu(context, *row, buf),
            (Overlay::Questions { row, questions }, _) => {
                let titles = questions.iter().map(|it| it.title()).collect();
                pane::menu(context, "Ask the class", titles, *row, buf);
            }
            (Overlay::Invitation, Some(class)) => HowToJoin(context, class).render(area, buf),
            (Overlay::Roster { row }, Some(class)) => {
                Roster(context, class, *row).render(area, buf)
            }
            (Overlay::Board { name }, Some(class)) => {
                WatchedBoard(context, class, name).render(area, buf);
            }
            _ => {}
        }
    }

    fn too_small(&self, least: u16, area: Rect, buf: &mut Buffer) {
        let scene = &self.0.app.scene;
        let way_out = match scene.view {
            _ if scene.study().is_some() => "Esc leaves the lesson; ",
            View::Towers if scene.stage.attempt().is_some() => "Esc goes back; ",
            View::Towers => "",
            _ => "v changes the view; ",
        };
        let Rect { width, height, .. } = area;
        let needs = format!(
            "Too small: this needs {NARROWEST_WINDOW}×{least}, and the window is {width}×{height}. {way_out}Ctrl-C quits."
        );
        let paragraph = Paragraph::new(needs).wrap(Wrap { trim: true });
        paragraph.render(area, buf);
    }
}

/// Draws a pane, unless it was given no room.
fn show(pane: impl Widget, area: Rect, buf: &mut Buffer) {
    if !area.is_empty() {
        pane.render(area, buf);
    }
}
