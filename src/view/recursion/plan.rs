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

/// A call, or one of a call's lines.
struct Row {
    branches: String,
    deed: Deed,
    state: State,
    /// The depth of the call that has this line, and the line's number. The first call has none.
    place: Option<(usize, usize)>,
}

impl Row {
    const fn new(deed: Deed, state: State, place: Option<(usize, usize)>) -> Self {
        Self {
            branches: String::new(),
            deed,
            state,
            place,
        }
    }
}

pub struct Plan<'a>(pub &'a Context<'a>);

impl Widget for Plan<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let Some(stack) = context.calls() else {
            return draw_from_here(context, area, buf);
        };
        let inside = open("The plan", context, area, buf);
        let rows = rows(stack, inside);
        for (area, row) in inside.rows().zip(&rows) {
            let Some(row) = row else {
                let is_call = |row: &&Row| matches!(row.state, State::Waiting | State::Running);
                let folded = stack.calls().len() - rows.iter().flatten().filter(is_call).count();
                draw_gap(context, &format!("{folded} more calls wait"), area, buf);
                continue;
            };
            draw_row(context, row, area, buf);
            context.link(area, || match row.place {
                Some((depth, line)) => Target::Moment(stack.at_deed(depth, line)),
                None => Target::Moment(stack.with_deeds_done(0, 0)),
            });
        }
    }
}

/// Stands for the rows that there is no room for.
fn draw_gap(context: &Context<'_>, words: &str, area: Rect, buf: &mut Buffer) {
    let words = format!("{:1$}… {words}", "", MARK_WIDTH.into());
    Span::styled(words, context.theme.quiet()).render(area, buf);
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
    let mut state = State::Next;
    for area in inside.rows() {
        if area.bottom() == inside.bottom() && route.length() > &Step::ONE {
            let rest = format!("{} more moves", Numeral::new(route.length()).roughly());
            return draw_gap(
                context,
                if has_counts(context) { &rest } else { "" },
                area,
                buf,
            );
        }
        let Some(leg) = route.next_leg(usize::MAX) else {
            return;
        };
        let row = Row::new(plainly(leg, stage.rules()).into(), state, None);
        draw_row(context, &row, area, buf);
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

/// The innermost calls say the most, so they are opened first. The outer ones get a row each, and
/// if even that is too many, their middle is folded into a `None`.
fn rows(stack: &CallStack, area: Rect) -> Vec<Option<Row>> {
    let calls = stack.calls();
    let outer_row = |depth: usize| {
        let state = match calls.len() - depth {
            0 => State::Done,
            1 => State::Running,
            _ => State::Waiting,
        };
        let arguments = calls
            .get(depth)
            .map_or(stack.whole.into(), |it| it.arguments);
        let place = depth.checked_sub(1).map(|above| (above, calls[above].done));
        Some(Row::new(Deed::Call(arguments), state, place))
    };
    let Some(running) = stack.running() else {
        let mut rows = vec![outer_row(0)];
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
    let mut kept = outer;
    if outer > room {
        kept = room.saturating_sub(2);
        rows.extend((room > 1).then(|| outer_row(0)));
        rows.extend((room > 0).then_some(None));
    }
    rows.extend((outer - kept..=outer).map(outer_row));
    push_lines(stack, outer, "", &mut rows);
    rows
}

/// Adds the lines of the call at `depth`, and under the one that it waits at, that call's lines.
fn push_lines(stack: &CallStack, depth: usize, trunk: &str, rows: &mut Vec<Option<Row>>) {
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
        let is_last = line + 1 == count;
        let [branch, onward] = if is_last {
            ["└ ", "  "]
        } else {
            ["├ ", "│ "]
        };
        let mut row = Row::new(deed, state, Some((depth, line)));
        row.branches = [trunk, branch].concat();
        rows.push(Some(row));
        if matches!(state, State::Running | State::Waiting) {
            push_lines(stack, depth + 1, &[trunk, onward].concat(), rows);
        }
    }
}

fn draw_row(context: &Context<'_>, row: &Row, area: Rect, buf: &mut Buffer) {
    let Row { deed, state, .. } = *row;
    let (scene, theme) = (context.scene, context.theme);
    let words = match (deed, state) {
        (Deed::Call(_), State::Next | State::ToCome) if !scene.shows(Part::Arguments) => {
            "move ?".into()
        }
        _ => context.deed(deed),
    };
    let (mark, mark_style, style) = match state {
        State::Done => ("done", theme.quiet(), theme.quiet()),
        State::Waiting => ("waits", PLAIN, words.style),
        State::Running => ("runs", STRONG, theme.written_on(words.style)),
        State::Next => ("next►", STRONG, words.style.bold()),
        State::ToCome => ("", PLAIN, words.style),
    };
    let mark = Span::styled(format!("{mark:0$}", MARK_WIDTH.into()), mark_style);
    let line = mark + Span::styled(&row.branches, theme.quiet()) + words.style(style);
    (&line).render(area, buf);
    let moves = match deed {
        Deed::Call(arguments) => moves_in(scene.stage.rules(), arguments.tower()),
        Deed::Carry(_) => "1".into(),
    };
    if has_counts(context) && line.width() + moves.chars().count() < area.width.into() {
        let count = Span::styled(moves, theme.quiet());
        count.into_right_aligned_line().render(area, buf);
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
