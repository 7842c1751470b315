//! The panes of a recorded program. Its code comes first, and the calls get the room that they need.

use ratatui::{
    layout::Constraint::{Fill, Length},
    prelude::*,
    widgets::Paragraph,
};
use unicode_width::UnicodeWidthStr;

use super::{
    show,
    views::{LOWEST_BOARD, NARROWEST_BOARD, TWO_PANES, whole_board},
};
use crate::{
    stage::{part::Part, traced::Traced},
    view::{
        board::CallBoard,
        context::Context,
        pane::{FRAME, cells, rows_if},
        recursion::{
            code::{self, Code},
            editor::{self, Editor},
            narration::{self, Narration},
            output::Output,
            plan::{self, Plan},
        },
        status::{self, StatusLines},
    },
};

/// With fewer rows for the panes, the narration gives way.
const LOWEST_PANES: u16 = 10;
/// A call, and three things that it has done.
const LOWEST_TREE: u16 = 4 + FRAME;
const NARROWEST_CODE: u16 = 40;
const NARROWEST_TREE: u16 = 32;
/// From this width the board and the output have a column of their own.
const THREE_COLUMNS: u16 = 150;
/// Kept free for the comments under the running call's lines.
const COMMENT_ROWS: u16 = 2;
const OUTPUT_LINES: usize = 4;
/// So much is gained by closing up a call's commas.
const SQUEEZE: u16 = 6;

pub fn draw(context: &Context<'_>, traced: &Traced, area: Rect, buf: &mut Buffer) {
    let scene = context.scene;
    let status_height = status::lines_height(scene, area.width);
    let has_narration = scene.shows(Part::Status)
        && scene.draft_in_hand().is_none()
        && area.height >= LOWEST_PANES + narration::HEIGHT + status_height;
    let fault = status::fault_lines(context, area.width - 2);
    let words_height = rows_if(has_narration, narration::HEIGHT).max(cells(fault.len()));
    let rows = [
        Fill(1),
        Length(words_height.min(area.height / 2)),
        Length(status_height),
    ];
    let [panes, words, status] = Layout::vertical(rows).areas(area);
    if fault.is_empty() {
        show(Narration(context), words, buf);
    } else {
        Paragraph::new(fault).render(words.inner(Margin::new(1, 0)), buf);
    }
    show(StatusLines(context), status, buf);

    let panes = Needs::of(context, traced, area.width).place(panes);
    match scene.draft_in_hand() {
        Some(draft) => show(Editor(context, draft), panes.code, buf),
        None => show(Code(context), panes.code, buf),
    }
    show(Plan(context), panes.tree, buf);
    show(CallBoard(context), panes.board, buf);
    show(Output(context), panes.output, buf);
}

#[derive(Default)]
struct Panes {
    code: Rect,
    tree: Rect,
    board: Rect,
    output: Rect,
}

/// The room that would show each pane whole, with its frame. A pane that is not there needs none.
struct Needs<'a> {
    source: &'a [String],
    code_width: u16,
    tree_width: u16,
    board_height: u16,
    output_height: u16,
}

impl<'a> Needs<'a> {
    fn of(context: &Context<'a>, traced: &'a Traced, width: u16) -> Self {
        let (scene, trace) = (context.scene, &traced.recording.trace);
        let printed = trace.printed_by(trace.end()).min(OUTPUT_LINES);
        let code_width = cells(traced.code_width).saturating_add(code::NUMBERED_MARGINS);
        let tree_width = cells(traced.tree_width).saturating_add(plan::MARGINS);
        let has_tree = scene.shows(Part::Plan) && trace.calls().next().is_some();
        let has_board = scene.shows(Part::Board) && traced.moves().is_some();
        let (mut source, mut code_width) = (trace.source(), code_width.max(NARROWEST_CODE));
        let mut tree_width = rows_if(has_tree, tree_width.max(NARROWEST_TREE));
        // Code that is being typed does not wrap, so the calls get only what it leaves.
        if let Some(draft) = scene.draft_in_hand() {
            (source, code_width) = (draft.lines(), editor::width(draft));
            let left = width.saturating_sub(code_width);
            tree_width = rows_if(left >= NARROWEST_BOARD, tree_width.min(left));
        }
        Self {
            source,
            code_width,
            tree_width,
            board_height: rows_if(has_board, whole_board(scene)),
            output_height: rows_if(printed > 0, cells(printed) + FRAME),
        }
    }

    fn place(&self, area: Rect) -> Panes {
        let has_board = self.board_height > 0;
        let has_result = has_board || self.output_height > 0;
        let (mut panes, result) = if self.tree_width == 0 {
            self.code_beside_result(has_result, area)
        } else if area.width >= THREE_COLUMNS && has_result {
            let [rest, result] = Layout::horizontal([Fill(3), Fill(1)]).areas(area);
            (self.code_beside_tree(rest), result)
        } else if self.is_tree_too_wide(area) && area.height >= 2 * LOWEST_TREE + FRAME {
            let top_height = self.code_height(area).min(area.height / 2);
            let [top, tree] = Layout::vertical([Length(top_height), Fill(1)]).areas(area);
            let (panes, result) = self.code_beside_result(has_result, top);
            (Panes { tree, ..panes }, result)
        } else {
            self.two_columns(area)
        };

        if !has_board {
            panes.output = result;
        } else if self.output_height > 0 && result.height >= 3 * self.board_height {
            [panes.board, panes.output] = Layout::vertical([Fill(1); 2]).areas(result);
        } else {
            panes.board = result;
        }
        panes
    }

    /// The rows that the whole file takes in a pane as wide as `area`, or more than that has.
    fn code_height(&self, area: Rect) -> u16 {
        let room = usize::from(area.width.saturating_sub(code::NUMBERED_MARGINS)).max(1);
        let lines = self.source.iter().take(area.height.into());
        let rows = lines.map(|line| if line.trim_end().width() > room { 2 } else { 1 });
        rows.sum::<u16>() + COMMENT_ROWS + FRAME
    }

    /// Whether calls such as merge sort's would lose their lists beside the code.
    fn is_tree_too_wide(&self, area: Rect) -> bool {
        let beside = area.width.saturating_sub(NARROWEST_CODE);
        area.width < TWO_PANES || (self.board_height == 0 && self.tree_width > beside + SQUEEZE)
    }

    fn code_beside_result(&self, has_result: bool, area: Rect) -> (Panes, Rect) {
        let spare = area.width.saturating_sub(self.code_width);
        let width = spare.clamp(NARROWEST_BOARD, area.width.max(TWO_PANES) / 2);
        let width = rows_if(has_result && area.width >= TWO_PANES, width);
        let [code, result] = Layout::horizontal([Fill(1), Length(width)]).areas(area);
        let panes = Panes {
            code,
            ..Panes::default()
        };
        (panes, result)
    }

    /// Room that is over is shared. Where it is short, lines of code wrap sooner than calls are cut.
    fn code_beside_tree(&self, area: Rect) -> Panes {
        let both = self.code_width.saturating_add(self.tree_width);
        let tree_width = match area.width.checked_sub(both) {
            Some(spare) => self.tree_width + spare / 2,
            None if area.width < TWO_PANES => 0,
            None => {
                let left = area.width.saturating_sub(self.code_width);
                let squeezed = (self.tree_width.saturating_sub(SQUEEZE)).max(NARROWEST_TREE);
                let fair = squeezed.min(self.tree_width).min(area.width / 2);
                left.max(fair)
            }
        };
        let [code, tree] = Layout::horizontal([Fill(1), Length(tree_width)]).areas(area);
        Panes {
            code,
            tree,
            ..Panes::default()
        }
    }

    /// The board or the output goes under a short file, and else under the tree. Where there is no
    /// room for both, a board takes the tree's place, and the output is left to the tree.
    fn two_columns(&self, area: Rect) -> (Panes, Rect) {
        let mut panes = self.code_beside_tree(area);
        let height = match self.board_height {
            0 => self.output_height,
            rows => rows
                .min(area.height * 3 / 5)
                .max(LOWEST_BOARD.min(area.height))
                .max(area.height / 3),
        };
        let under = |above: &mut Rect, height| {
            let [rest, below] = Layout::vertical([Fill(1), Length(height)]).areas(*above);
            *above = rest;
            below
        };
        let result = if area.height >= self.code_height(panes.code) + height {
            under(&mut panes.code, height)
        } else if area.height >= LOWEST_TREE + height {
            under(&mut panes.tree, height)
        } else {
            under(&mut panes.tree, rows_if(self.board_height > 0, area.height))
        };
        (panes, result)
    }
}
