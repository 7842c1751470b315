//! Every call as a bracket over its moves, left to right in time.
//!
//! A long route does not fit, so the strip shows a few levels of the call around the running one.

use ratatui::{
    prelude::*,
    widgets::{Block, BorderType, Borders, Fill},
};

use crate::{
    app::input::Target,
    puzzle::{CallStack, Disks, Leg, Move, Tower},
    view::{
        context::Context,
        pane::{self, Label, cells, first_fitting},
    },
};

/// Four levels, and the frame.
pub const HEIGHT: u16 = 6;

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
}

pub struct Timeline<'a>(pub &'a Context<'a>);

impl Widget for Timeline<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let Some(stack) = context.calls() else {
            let inside = pane::open(
                pane::frame("Every call, left to right in time", context.theme),
                area,
                buf,
            );
            return Line::styled("No call is running here.", context.theme.quiet())
                .render(inside, buf);
        };
        let disks = stack.whole.disks;
        let running = stack.running().map_or(disks, |call| call.tower().disks);
        let slots = |levels: usize| {
            cells(usize::from(context.scene.stage.solver().base()).pow(levels as u32) - 1)
        };
        let least_slot = |levels: usize| cells(running.max(levels).to_string().len()) + 4;
        let (width, height) = (
            area.width.saturating_sub(3),
            usize::from(area.height.saturating_sub(2)),
        );
        let fits = |&levels: &usize| {
            u32::from(slots(levels)) * u32::from(least_slot(levels)) <= width.into()
        };
        let levels = (1..=disks.min(height).min(6)).rev().find(fits).unwrap_or(1);
        let root = disks - running.max(levels);
        let tower = stack
            .calls()
            .get(root)
            .map_or(stack.whole, |call| call.tower());

        let title = match root {
            _ if levels < tower.disks => {
                let smallest = tower.disks + 1 - levels;
                format!(
                    "Inside {}, in time order, without the moves of disks smaller than {smallest}",
                    context.call(tower).content
                )
            }
            0 => "Every call, left to right in time".into(),
            _ => format!(
                "Inside {}, left to right in time",
                context.call(tower).content
            ),
        };
        let mut block = pane::frame(title, context.theme);
        if let Some(Leg::Move(made)) = tower.parts(stack.rules()).nth(1) {
            let example = format!(
                "{} is disk {} going {}",
                carry(context, made),
                made.disk,
                context.pegs.trip(made.from, made.to)
            );
            block = block.title_bottom(pane::note(example, context.theme.quiet(), area));
        }
        let inside = pane::open(block, area, buf);
        let slot = (width / slots(levels)).min(9);
        let used = Rect {
            x: inside.x + (inside.width + 1).saturating_sub(slot * slots(levels)) / 2,
            y: inside.y + inside.height.saturating_sub(cells(levels)) / 2,
            width: slot * slots(levels),
            height: cells(levels),
        };
        let state = if stack.running().is_some() {
            State::Open
        } else {
            State::Done
        };
        let strip = Strip {
            context,
            stack,
            root,
            slot,
            area: used,
        };
        strip.draw_call(tower, state, used.x, &mut Vec::new(), buf);
    }
}

impl Strip<'_> {
    /// `path` has the line taken at each level from the root to this call. Gives the column after it.
    fn draw_call(
        &self,
        tower: Tower,
        state: State,
        left: u16,
        path: &mut Vec<usize>,
        buf: &mut Buffer,
    ) -> u16 {
        let y = self.area.y + cells(path.len());
        if y >= self.area.bottom() {
            return left;
        }
        let depth = self.root + path.len();
        let open = self
            .stack
            .calls()
            .get(depth)
            .filter(|_| state == State::Open);
        let done = open.map_or(if state == State::Done { usize::MAX } else { 0 }, |call| {
            call.done
        });
        let has_open_line = open.is_some() && depth + 1 < self.stack.calls().len();
        let mut x = left;
        for (line, leg) in tower.parts(self.stack.rules()).enumerate() {
            let state = match line {
                _ if line < done => State::Done,
                _ if line == done && has_open_line => State::Open,
                _ => State::ToCome,
            };
            path.push(line);
            x = match leg {
                Leg::Tower(inner) => self.draw_call(inner, state, x, path, buf),
                Leg::Move(made) => {
                    let is_latest = open.is_some() && !has_open_line && line + 1 == done;
                    self.draw_carry(made, state, is_latest, (x, y), path, buf)
                }
            };
            path.pop();
        }
        // On the last row a call is its carries.
        if y + 1 < self.area.bottom() {
            let area = Rect::new(left, y, (x - left).saturating_sub(1), 1);
            self.draw_bracket(tower, state, area, buf);
            self.context.link(area, || self.target(path));
        }
        x
    }

    fn draw_carry(
        &self,
        made: Move,
        state: State,
        is_latest: bool,
        (x, call_y): (u16, u16),
        path: &[usize],
        buf: &mut Buffer,
    ) -> u16 {
        let theme = self.context.theme;
        let style = match state {
            _ if is_latest => theme.written_on(theme.disk(made.disk)),
            State::Done => theme.quiet(),
            _ => theme.disk(made.disk),
        };
        let bottom = self.area.bottom() - 1;
        let centre = x + (self.slot - 1) / 2;
        Fill::new("│").style(theme.quiet()).render(
            Rect::new(centre, call_y + 1, 1, bottom.saturating_sub(call_y + 1)),
            buf,
        );
        buf.put_centred(centre, bottom, &carry(self.context, made), style);
        self.context
            .link(Rect::new(x, bottom, self.slot, 1), || self.target(path));
        x + self.slot
    }

    fn draw_bracket(&self, tower: Tower, state: State, area: Rect, buf: &mut Buffer) {
        let colour = self.context.tower_style(tower);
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

    fn target(&self, path: &[usize]) -> Target {
        let start = self.stack.with_deeds_done(self.root, 0);
        Target::Moment(
            (self.root..)
                .zip(path)
                .fold(start, |stack, (depth, &line)| stack.at_deed(depth, line)),
        )
    }
}

/// `2:AC`.
fn carry(context: &Context<'_>, made: Move) -> String {
    format!(
        "{}:{}{}",
        made.disk,
        context.pegs.letter(made.from),
        context.pegs.letter(made.to)
    )
}
