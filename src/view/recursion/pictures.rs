//! One call as a row of small towers: how its disks stand after each of its lines.

use ratatui::{layout::Constraint::Length, prelude::*, widgets::Fill};

use crate::{
    app::input::Target,
    puzzle::{Call, Disk, Leg, Peg, Tower},
    view::{
        context::Context,
        pane::{self, Label, cells, first_fitting},
        theme::STRONG,
        towers::Slab,
    },
};

/// The frame, a caption, four disks and the pegs' names.
pub const HEIGHT: u16 = 8;

pub struct Pictures<'a>(pub &'a Context<'a>);

impl Widget for Pictures<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let Some(stack) = context.calls() else { return };
        // A call of one disk has nothing to set aside, so its caller makes the better picture.
        let mut calls = stack.calls().iter().copied().enumerate();
        let finished = Call::of(stack.whole, usize::MAX);
        let (depth, call) = calls
            .rfind(|&(depth, call)| call.tower().disks > 1 || depth == 0)
            .unwrap_or((0, finished));
        let lines: Vec<_> = call.tower().parts(stack.rules()).collect();
        let title = format!(
            "{}, in {} pictures",
            context.call(call.tower()).content,
            lines.len()
        );
        let inside = pane::open(pane::frame(title, context.theme), area, buf);
        let width = inside.width / cells(lines.len().max(1));
        let areas = Layout::horizontal(vec![width; lines.len()]).split(inside);
        let (mut largest, mut rest) = (call.tower().from, call.tower().from);
        for (line, leg) in lines.into_iter().enumerate() {
            match leg {
                Leg::Move(made) => largest = made.to,
                Leg::Tower(tower) => rest = tower.to,
            }
            let area = areas[line];
            context.link(area, || {
                Target::Moment(stack.with_deeds_done(depth, line + 1))
            });
            let mark = match line {
                _ if line < call.done => Span::styled("done: ", context.theme.quiet()),
                _ if line == call.done => Span::styled("► ", STRONG),
                _ => Span::raw(""),
            };
            let captions = [
                Line::from(vec![mark, context.deed(leg)]),
                context.deed(leg).into(),
            ];
            let rows = [Length(1), Constraint::Fill(1), Length(1)];
            let [caption, picture, _names] = Layout::vertical(rows).areas(area);
            let words = first_fitting(width.saturating_sub(1), captions);
            words.centered().render(caption, buf);
            draw_picture(context, call.tower(), largest, rest, picture, buf);
        }
    }
}

/// The call's largest disk on one peg, and all its smaller ones together on a peg. The pegs' names
/// go in the row under `area`.
fn draw_picture(
    context: &Context<'_>,
    tower: Tower,
    largest: Peg,
    rest: Peg,
    area: Rect,
    buf: &mut Buffer,
) {
    let quiet = context.theme.quiet();
    let column = (area.width.saturating_sub(2) / 3).min(13);
    let names = Rect::new(area.x, area.bottom(), area.width, 1);
    let centre = |peg: Peg| {
        area.x + (area.width - 3 * column) / 2 + column / 2 + column * cells(peg.index())
    };
    Fill::new("─").style(quiet).render(
        Rect {
            x: centre(Peg::Source) - column / 2,
            width: 3 * column,
            ..names
        },
        buf,
    );
    for peg in Peg::ALL {
        Fill::new("│").style(quiet).render(
            Rect {
                x: centre(peg),
                width: 1,
                ..area
            },
            buf,
        );
        buf.put_centred(
            centre(peg),
            names.y,
            &format!(" {} ", context.pegs.letter(peg)),
            STRONG,
        );
    }
    let pieces = tower
        .disks
        .min(area.height.into())
        .min(column.saturating_sub(3).into());
    let growth = if 2 * cells(pieces) < column { 2 } else { 1 };
    let mut heights = [0; 3];
    for piece in (0..pieces).rev() {
        let peg = if piece + 1 == pieces { largest } else { rest };
        // With more disks than rows, the top piece stands for all the smallest.
        let disk = Disk::above(tower.disks - pieces + piece);
        let label = if piece == 0 && pieces < tower.disks {
            "…".into()
        } else {
            disk.to_string()
        };
        heights[peg.index()] += 1;
        let slab = Slab {
            theme: context.theme,
            label: &label,
            style: context.theme.disk(disk),
            width: 3 + growth * cells(piece),
        };
        slab.render(
            Rect::new(centre(peg), area.bottom() - heights[peg.index()], 1, 1),
            buf,
        );
    }
}
