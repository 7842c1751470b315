//! Every call as a bracket over its moves, left to right in time.
//!
//! A long route does not fit, so the strip shows a few levels of the call around the running one.

use ratatui::{
    layout::Constraint::Length,
    prelude::*,
    widgets::{Block, BorderType, Borders},
};

use crate::{
    app::input::Target,
    puzzle::{CallStack, Disks, Leg, Move, Tower},
    view::{
        context::Context,
        pane::{self, FRAME, Label, SIDES, cells, first_fitting},
    },
};

/// The rows inside the frame.
const LEVELS: usize = 4;
pub const HEIGHT: u16 = LEVELS as u16 + FRAME;
const TITLE: &str = "Every call, left to right in time";

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Done,
    Open,
    ToCome,
}

struct Strip<'a> {
    context: &'a Context<'a>,
    stack: &'a CallStack,
    /// The depth of the call that spans the whole strip.
    root: usize,
    /// The columns for each move.
    slot: u16,
    area: Rect,
    /// The line taken at each level, from the root to what is being drawn.
    path: Vec<usize>,
}

pub struct Timeline<'a>(pub &'a Context<'a>);

impl Widget for Timeline<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let quiet = context.theme.quiet();
        let Some(stack) = context.calls() else {
            let inside = pane::open(pane::frame(TITLE, context.theme), area, buf);
            return Line::styled("No call is running here.", quiet).render(inside, buf);
        };
        let disks = stack.whole.disks;
        let running = stack.running().map_or(disks, |call| call.tower().disks);
        let base = u16::from(context.scene.stage.solver().base());
        let slots = |levels: usize| base.pow(levels as u32) - 1;
        let least_slot = |levels: usize| cells(running.max(levels).to_string().len()) + 4;
        let width = area.width.saturating_sub(SIDES);
        let fits = |&levels: &usize| slots(levels) * least_slot(levels) <= width;
        let levels = (1..=disks.min(LEVELS)).rev().find(fits).unwrap_or(1);
        let root = disks - running.max(levels);
        let call = stack.calls().get(root);
        let tower = call.map_or(stack.whole, |call| call.tower());

        let (whole, smallest) = (
            context.leg(Leg::Tower(tower)).content,
            tower.disks.saturating_sub(levels) + 1,
        );
        let title = match (root, smallest) {
            (0, 1) => TITLE.into(),
            (_, 1) => format!("Inside {whole}, left to right in time"),
            _ => format!("Inside {whole}, in time order, without disks smaller than {smallest}"),
        };
        let mut block = pane::frame(title, context.theme);
        if let Some(Leg::Move(made)) = tower.parts(stack.rules()).nth(1) {
            let example = format!("{} is {}", carry(context, made), context.pegs.in_full(made));
            block = block.title_bottom(pane::note(example, quiet, area));
        }
        let inside = pane::open(block, area, buf);
        let slot = (width / slots(levels)).min(9);
        let used = inside.centered(Length(slot * slots(levels)), Length(cells(levels)));
        let state = call.map_or(State::Done, |_| State::Open);
        let mut strip = Strip {
            context,
            stack,
            root,
            slot,
            area: used,
            path: Vec::new(),
        };
        strip.draw_call(tower, state, used.x, buf);
    }
}

impl Strip<'_> {
    /// Gives the column after the call.
    fn draw_call(&mut self, tower: Tower, state: State, left: u16, buf: &mut Buffer) -> u16 {
        let (y, depth) = (
            self.area.y + cells(self.path.len()),
            self.root + self.path.len(),
        );
        if y >= self.area.bottom() {
            return left;
        }
        let calls = self.stack.calls();
        let done = match state {
            State::Done => usize::MAX,
            State::Open => calls[depth].done,
            State::ToCome => 0,
        };
        let is_waiting = state == State::Open && depth + 1 < calls.len();
        let mut x = left;
        for (line, leg) in tower.parts(self.stack.rules()).enumerate() {
            let state = match line {
                _ if line < done => State::Done,
                _ if line == done && is_waiting => State::Open,
                _ => State::ToCome,
            };
            self.path.push(line);
            x = match leg {
                Leg::Tower(inner) => self.draw_call(inner, state, x, buf),
                // The move that was made last stands out.
                Leg::Move(made) if line + 1 == done && !is_waiting => {
                    self.draw_carry(made, State::Open, x, buf)
                }
                Leg::Move(made) => self.draw_carry(made, state, x, buf),
            };
            self.path.pop();
        }
        // On the last row a call is its carries.
        if y + 1 < self.area.bottom() {
            let area = Rect::new(left, y, (x - left).saturating_sub(1), 1);
            self.draw_bracket(tower, state, area, buf);
            self.context.link(area, || self.target());
        }
        x
    }

    /// It hangs from its call's bracket. Gives the column after it.
    fn draw_carry(&self, made: Move, state: State, x: u16, buf: &mut Buffer) -> u16 {
        let theme = self.context.theme;
        let style = match state {
            State::Done => theme.quiet(),
            State::Open => theme.written_on(theme.disk(made.disk)),
            State::ToCome => theme.disk(made.disk),
        };
        let (centre, bottom) = (x + (self.slot - 1) / 2, self.area.bottom() - 1);
        for y in self.area.y + cells(self.path.len())..bottom {
            buf.put(centre, y, "│", theme.quiet());
        }
        buf.put_centred(centre, bottom, &carry(self.context, made), style);
        let area = Rect::new(x, bottom, self.slot, 1);
        self.context.link(area, || self.target());
        x + self.slot
    }

    fn draw_bracket(&self, tower: Tower, state: State, area: Rect, buf: &mut Buffer) {
        let colour = self.context.leg(Leg::Tower(tower)).style;
        let (border, style) = match state {
            State::Done => (BorderType::Plain, self.context.theme.quiet()),
            State::Open => (BorderType::Double, colour.bold()),
            State::ToCome => (BorderType::Plain, colour),
        };
        let arrow = self.context.pegs.arrow(tower.from, tower.to);
        let labels = [
            format!(" {} {arrow} ", Disks::capped(tower.disks)),
            format!(" {} {arrow} ", tower.disks),
        ];
        Block::new()
            .borders(!Borders::BOTTOM)
            .border_type(border)
            .style(style)
            .title(first_fitting(area.width.saturating_sub(2), labels).centered())
            .render(area, buf);
    }

    fn target(&self) -> Target {
        let mut moment = self.stack.with_deeds_done(self.root, 0);
        for (depth, &line) in (self.root..).zip(&self.path) {
            moment = moment.at_deed(depth, line);
        }
        Target::Moment(moment.into())
    }
}

/// `2:AC`.
fn carry(context: &Context<'_>, made: Move) -> String {
    let pegs = context.pegs.spell(&[made.from, made.to]);
    format!("{}:{pegs}", made.disk)
}
