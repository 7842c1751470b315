//! The tree of real calls. For a solver it is a plan, since it has the calls to come.

use ratatui::prelude::*;
use unicode_width::UnicodeWidthStr;

use crate::{
    app::input::Target,
    puzzle::{Disk, Leg, Move, Route, Rules, Step, Tower, procedure::Deed},
    stage::{
        frames::{
            Phrase, State, solver,
            tree::{self, Content},
        },
        part::Part,
    },
    text::numeral::{Numeral, grouped},
    view::{
        context::Context,
        pane::{self, SIDES},
        theme::{PLAIN, STRONG},
    },
};

/// The mark in front of a row, such as `waits`, with its gap.
const MARK_WIDTH: usize = 6;
/// The columns of the pane that hold no call and no branch.
pub const MARGINS: u16 = MARK_WIDTH as u16 + SIDES;
/// What a solver's deepest row needs beside its mark and branches: `move 0 disks A→B`, and a count.
const TEXT_WIDTH: usize = 19;
/// A program's long calls are squeezed sooner than lose their branches.
const LEAST_TRACED_LEVELS: usize = 4;

/// A row as it is drawn.
struct Entry<'a> {
    state: State,
    is_wrong: bool,
    branches: &'a str,
    words: Phrase,
    moves: Option<String>,
}

pub struct Plan<'a>(pub &'a Context<'a>);

impl Widget for Plan<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let Some(frames) = context.frames() else {
            return draw_from_here(context, area, buf);
        };
        let (title, text_width, least_levels) = match context.scene.stage.traced() {
            Some(traced) => ("The calls", traced.call_width, LEAST_TRACED_LEVELS),
            None => ("The plan", TEXT_WIDTH, 1),
        };
        let inside = open(title, context, area, buf);
        let levels = usize::from(inside.width).saturating_sub(MARK_WIDTH + text_width) / 2;
        let rows = tree::rows(frames, inside.height.into(), levels.max(least_levels));
        for (area, row) in inside.rows().zip(&rows) {
            match row.content {
                Content::Item(item) => {
                    let entry = Entry {
                        state: item.state,
                        is_wrong: frames.is_wrong(item),
                        branches: &row.branches,
                        words: frames.words(item),
                        moves: frames.moves(item),
                    };
                    entry.draw(context, area, buf);
                    context.link(area, || Target::Moment(frames.cursor(item)));
                }
                Content::Folded(calls) => {
                    let words = format!("… {} more calls wait", grouped(&(calls as u64).into()));
                    draw_gap(context, &words, area, buf);
                }
                Content::Earlier => {
                    draw_gap(context, &format!("{}… earlier", row.branches), area, buf);
                }
            }
        }
    }
}

/// Stands for the rows that there is no room for.
fn draw_gap(context: &Context<'_>, words: &str, area: Rect, buf: &mut Buffer) {
    let words = format!("{:MARK_WIDTH$}{words}", "");
    Span::styled(words, context.theme.quiet()).render(area, buf);
}

/// They are those of the shortest way, which a student's code may not take.
fn has_counts(context: &Context<'_>) -> bool {
    context.scene.shows(Part::Counts) && !context.has_written_code()
}

fn open(title: &str, context: &Context<'_>, area: Rect, buf: &mut Buffer) -> Rect {
    let mut block = pane::frame(title, context.theme);
    if has_counts(context) {
        block = block.title(pane::note("moves", context.theme.quiet(), area));
    }
    pane::open(block, area, buf)
}

/// Off the solver's route no call is running, but the rest is still a few calls and carries.
fn draw_from_here(context: &Context<'_>, area: Rect, buf: &mut Buffer) {
    let stage = &context.scene.stage;
    let inside = open("The plan from here", context, area, buf);
    let mut route = Route::between(context.position(), &stage.goal(), stage.rules());
    let mut state = State::Next;
    for area in inside.rows() {
        if area.bottom() == inside.bottom() && route.length() > &Step::ONE {
            let rest = format!("… {} more moves", Numeral::new(route.length()).roughly());
            let words = if has_counts(context) { &rest } else { "…" };
            return draw_gap(context, words, area, buf);
        }
        let Some(leg) = route.next_leg(usize::MAX) else {
            return;
        };
        let deed = plainly(leg, stage.rules()).into();
        let is_hidden = matches!(deed, Deed::Call(_)) && !context.scene.shows(Part::Arguments);
        let entry = Entry {
            state,
            is_wrong: false,
            branches: "",
            words: match is_hidden {
                true => solver::HIDDEN_CALL.into(),
                false => solver::words(&context.pegs, deed),
            },
            moves: Some(solver::moves(stage.rules(), deed)),
        };
        entry.draw(context, area, buf);
        state = State::ToCome;
    }
}

/// Under the free rules, a tower of one disk is a single carry.
const fn plainly(leg: Leg, rules: Rules) -> Leg {
    match (leg, rules) {
        (Leg::Tower(Tower { disks: 1, from, to }), Rules::Any) => Leg::Move(Move {
            disk: Disk::above(0),
            from,
            to,
        }),
        _ => leg,
    }
}

impl Entry<'_> {
    fn draw(self, context: &Context<'_>, area: Rect, buf: &mut Buffer) {
        let theme = context.theme;
        let mut words = context.span(self.words);
        let (mark, mark_style, style) = match self.state {
            _ if self.is_wrong => ("×", theme.alert(), theme.alert()),
            // A value that has come back is still of use, unlike a move that has been made.
            State::Done if words.content.contains(" → ") => ("done", theme.quiet(), words.style),
            State::Done => ("done", theme.quiet(), theme.quiet()),
            State::Waiting => ("waits", PLAIN, words.style),
            State::Running => ("runs", STRONG, theme.written_on(words.style)),
            State::Next => ("next►", STRONG, words.style.bold()),
            State::ToCome => ("", PLAIN, words.style),
        };
        let room = usize::from(area.width).saturating_sub(MARK_WIDTH + self.branches.width());
        words.content = pane::squeezed(words.content, room);
        let mark = Span::styled(format!("{mark:MARK_WIDTH$}"), mark_style);
        let line = mark + Span::styled(self.branches, theme.quiet()) + words.style(style);
        (&line).render(area, buf);
        if let Some(moves) = self.moves
            && has_counts(context)
            && line.width() + moves.chars().count() < area.width.into()
        {
            let count = Span::styled(moves, theme.quiet());
            count.into_right_aligned_line().render(area, buf);
        }
    }
}
