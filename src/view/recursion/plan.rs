//! The plan: a tree of real calls. Open calls show their lines, and all others stay folded.

use ratatui::prelude::*;

use crate::{
    app::input::Target,
    puzzle::{
        Call, CallStack, Disk, Disks, Leg, Move, Route, Rules, Solver, Step, Tower, procedure::Deed,
    },
    stage::part::Part,
    text::numeral::{Numeral, grouped},
    view::{
        context::Context,
        pane,
        theme::{PLAIN, STRONG},
    },
};

/// The mark in front of a row, such as `waits`, with its gap.
const MARK_WIDTH: u16 = 6;
/// What the deepest row needs beside its branches: the mark, `move 0 disks A→B`, and a count.
const TEXT_WIDTH: usize = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Done,
    Waiting,
    Running,
    Next,
    ToCome,
}

enum Row {
    Deed {
        branches: String,
        deed: Deed,
        state: State,
        /// The depth of the call that has this line, and the line's number. The first call has none.
        place: Option<(usize, usize)>,
    },
    /// So many waiting calls that there is no room for.
    Folded(usize),
}

pub struct Plan<'a>(pub &'a Context<'a>);

impl Widget for Plan<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let Some(stack) = context.calls() else {
            return draw_from_here(context, area, buf);
        };
        let inside = open("The plan", context, area, buf);
        for (area, row) in inside.rows().zip(rows(stack, inside)) {
            match row {
                Row::Folded(calls) => {
                    let words = format!("{:1$}… {calls} more calls wait", "", MARK_WIDTH.into());
                    Span::styled(words, context.theme.quiet()).render(area, buf);
                }
                Row::Deed {
                    branches,
                    deed,
                    state,
                    place,
                } => {
                    draw_row(context, &branches, deed, state, area, buf);
                    context.link(area, || {
                        Target::Moment(place.map_or_else(
                            || stack.with_deeds_done(0, 0),
                            |(depth, line)| stack.at_deed(depth, line),
                        ))
                    });
                }
            }
        }
    }
}

/// They are those of the shortest way, which a written procedure may not take.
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
    for (index, row) in inside.rows().enumerate() {
        if row.bottom() == inside.bottom() && route.length() > &Step::ONE {
            let rest = format!(
                "{:1$}… {2} more moves",
                "",
                MARK_WIDTH.into(),
                Numeral::new(route.length()).roughly()
            );
            let words = if context.scene.shows(Part::Counts) {
                &rest
            } else {
                "      …"
            };
            return Span::styled(words, context.theme.quiet()).render(row, buf);
        }
        let Some(leg) = route
            .next_leg(usize::MAX)
            .map(|leg| plainly(leg, stage.rules()))
        else {
            return;
        };
        draw_row(
            context,
            "",
            leg.into(),
            if index == 0 {
                State::Next
            } else {
                State::ToCome
            },
            row,
            buf,
        );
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

/// The innermost calls say the most, so they are opened first. The outer ones get a row each, and
/// if even that is too many, their middle is folded.
fn rows(stack: &CallStack, area: Rect) -> Vec<Row> {
    let calls = stack.calls();
    let outer_row = |depth: usize, state| Row::Deed {
        branches: String::new(),
        deed: Deed::Call(
            calls
                .get(depth)
                .map_or(stack.whole.into(), |call| call.arguments),
        ),
        state,
        place: depth.checked_sub(1).map(|above| (above, calls[above].done)),
    };
    let Some(running) = stack.running() else {
        let mut rows = vec![outer_row(0, State::Done)];
        push_lines(stack, 0, "", &mut rows);
        return rows;
    };
    let lines = stack.deeds(stack.whole.into()).count();
    let height = usize::from(area.height);
    // The base case has no lines, so opening it costs nothing.
    let free = usize::from(stack.deeds(running.arguments).next().is_none());
    let tree_rows = |opened: usize| 1 + lines * opened.saturating_sub(free);
    let deepest = (usize::from(area.width).saturating_sub(TEXT_WIDTH) / 2).max(1) + free;
    let fitting = |outer_rows: usize| {
        let mut counts = (1..=calls.len().min(deepest)).rev();
        counts.find(|&opened| tree_rows(opened) + (calls.len() - opened).min(outer_rows) <= height)
    };
    let opened = fitting(usize::MAX)
        .max(fitting(3))
        .unwrap_or(1)
        .max(calls.len().min(1 + free));
    let outer = calls.len() - opened;
    let room = height.saturating_sub(tree_rows(opened));

    let mut rows = Vec::new();
    let kept = if outer <= room {
        outer
    } else {
        room.saturating_sub(2)
    };
    if kept < outer && room > 0 {
        let first = usize::from(room > 1);
        rows.extend((0..first).map(|depth| outer_row(depth, State::Waiting)));
        rows.push(Row::Folded(outer - kept - first));
    }
    rows.extend((outer - kept..outer).map(|depth| outer_row(depth, State::Waiting)));
    rows.push(outer_row(
        outer,
        if opened == 1 {
            State::Running
        } else {
            State::Waiting
        },
    ));
    push_lines(stack, outer, "", &mut rows);
    rows
}

/// Adds the lines of the call at `depth`, and under the one that it waits at, that call's lines.
fn push_lines(stack: &CallStack, depth: usize, trunk: &str, rows: &mut Vec<Row>) {
    let calls = stack.calls();
    let finished = Call::of(stack.whole, usize::MAX);
    let Call { arguments, done } = calls.get(depth).copied().unwrap_or(finished);
    let lines = stack.deeds(arguments);
    let count = lines.clone().count();
    for (line, deed) in lines.enumerate() {
        let state = match calls.len().saturating_sub(depth) {
            _ if line < done => State::Done,
            _ if line > done => State::ToCome,
            1 => State::Next,
            2 => State::Running,
            _ => State::Waiting,
        };
        let (branch, onward) = if line + 1 == count {
            ("└ ", "  ")
        } else {
            ("├ ", "│ ")
        };
        rows.push(Row::Deed {
            branches: [trunk, branch].concat(),
            deed,
            state,
            place: Some((depth, line)),
        });
        if matches!(state, State::Running | State::Waiting) {
            push_lines(stack, depth + 1, &[trunk, onward].concat(), rows);
        }
    }
}

fn draw_row(
    context: &Context<'_>,
    branches: &str,
    deed: Deed,
    state: State,
    area: Rect,
    buf: &mut Buffer,
) {
    let (scene, theme) = (context.scene, context.theme);
    let mut words = match (deed, state) {
        (Deed::Call(_), State::Next | State::ToCome) if !scene.shows(Part::Arguments) => {
            "move ?".into()
        }
        _ => context.deed(deed),
    };
    let mark = match state {
        State::Done => Span::styled("done", theme.quiet()),
        State::Waiting => Span::styled("waits", PLAIN),
        State::Running => Span::styled("runs", STRONG),
        State::Next => Span::styled("next►", STRONG),
        State::ToCome => Span::raw(""),
    };
    words.style = match state {
        State::Done => theme.quiet(),
        State::Running => theme.written_on(words.style),
        State::Next => words.style.bold(),
        State::Waiting | State::ToCome => words.style,
    };
    mark.render(area, buf);
    let line = Line::from(vec![Span::styled(branches, theme.quiet()), words]);
    let rest = Rect {
        x: area.x + MARK_WIDTH,
        width: area.width.saturating_sub(MARK_WIDTH),
        ..area
    };
    (&line).render(rest, buf);
    let moves = match deed {
        Deed::Call(arguments) => moves_in(scene.stage.rules(), arguments.tower()),
        Deed::Carry(_) => "1".into(),
    };
    if has_counts(context) && line.width() + moves.chars().count() < rest.width.into() {
        let count = Span::styled(moves, theme.quiet());
        count.into_right_aligned_line().render(rest, buf);
    }
}

fn moves_in(rules: Rules, tower: Tower) -> String {
    let moves = tower.length(rules);
    match Solver::whose(rules) {
        _ if moves < 99_999.into() => grouped(&moves),
        Some(solver) if moves == solver.total(Disks::capped(tower.disks)) => {
            format!("{}^{}−1", solver.base(), tower.disks)
        }
        _ => Numeral::new(&moves).roughly(),
    }
}
