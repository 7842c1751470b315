//! Three pegs and their disks, in whatever room there is. `fit` has the geometry, and `slab` paints
//! one row of a disk.

mod fit;
mod slab;

use fit::{Fit, MARGIN_ROWS};
pub use fit::{least_rows, used_rows};
use ratatui::{prelude::*, widgets::Fill};
pub use slab::Slab;

use super::{
    context::Context,
    pane::{Label, cells, first_fitting},
    theme::{PLAIN, STRONG},
};
use crate::{
    app::input::Target,
    puzzle::{Disk, Happening, Move, Peg, Tower},
    stage::{
        pose::{Held, Pose},
        view::View,
    },
};

pub struct Towers<'a> {
    pub context: &'a Context<'a>,
    pub pose: &'a Pose,

    /// A word beside each peg's name.
    pub captions: [&'a str; 3],
    /// How many of the smallest disks are not dimmed.
    pub lit: usize,
}

impl Widget for Towers<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        if area.height < MARGIN_ROWS + 2 || area.width < 18 {
            return;
        }
        let pose = self.pose;
        let fit = Fit::new(pose.position.disks().count(), area);
        self.draw_stand(&fit, buf);

        let mut stacks = pose.position.stacks();
        let lifted = pose
            .carried
            .map(|carried| (carried.from, carried.disks))
            .or(pose.held.map(|held| (held.from, 1)));
        let in_the_air = lifted.map_or(Vec::new(), |(peg, count)| {
            let stack = &mut stacks[peg.index()];
            stack.split_off(stack.len().saturating_sub(count))
        });
        let heights = Peg::ALL.map(|peg| {
            let stack = &stacks[peg.index()];
            self.draw_stack(stack, fit.centre(peg), 0, &fit, buf);
            fit.height(stack)
        });
        match (pose.carried, pose.held, pose.last) {
            (Some(carried), ..) => {
                let (x, level) = fit.place_in_flight(carried, fit.height(&in_the_air), heights);
                self.draw_stack(&in_the_air, x, level, &fit, buf);
            }
            (_, Some(held), _) => self.draw_held(held, &in_the_air, &fit, buf),
            (.., Some(last)) => self.draw_arrow(last, &fit, buf),
            _ => {}
        }
    }
}

impl Towers<'_> {
    /// What stands under the pegs, in the longest form that fits all three.
    fn labels(&self, width: u16) -> [Line<'static>; 3] {
        // The peg that Enter would pick.
        let pointer = self.context.scene.stage.attempt().and_then(|it| it.pointer);
        let labelled = |names: [String; 3], captions: [&str; 3]| {
            Peg::ALL.map(|peg| {
                let style = if pointer == Some(peg) {
                    STRONG.reversed()
                } else {
                    STRONG
                };
                let caption = captions[peg.index()];
                let gap = if caption.is_empty() { "" } else { " " };
                let name = Span::styled(names[peg.index()].clone(), style);
                Line::from(vec![format!("{caption}{gap}").into(), name])
            })
        };
        let titles = Peg::ALL.map(|peg| self.context.pegs.title(peg));
        [titles, self.context.pegs.letters()]
            .into_iter()
            .map(|names| labelled(names, self.captions))
            .find(|lines| lines.iter().all(|line| line.width() <= width.into()))
            .unwrap_or_else(|| labelled(self.context.pegs.letters(), [""; 3]))
    }

    fn draw_stand(&self, fit: &Fit, buf: &mut Buffer) {
        let quiet = self.context.theme.quiet();
        let column = fit.area.width / 3;
        Fill::new("▀").style(quiet).render(fit.base(), buf);
        let labels = self.labels(column - 1);
        for (peg, line) in Peg::ALL.into_iter().zip(labels) {
            let x = fit.centre(peg);
            Fill::new("│").style(quiet).render(
                Rect::new(x, fit.base_y - fit.peg_rows, 1, fit.peg_rows),
                buf,
            );
            let width = cells(line.width());
            line.render(
                Rect::new(x.saturating_sub((width - 1) / 2), fit.base_y + 1, width, 1),
                buf,
            );
            self.context.link(
                Rect {
                    x: x - column / 2,
                    width: column,
                    ..fit.area
                },
                || Target::Peg(peg),
            );
        }
    }

    /// `level` is how many rows above the base the stack begins.
    fn draw_stack(&self, stack: &[Disk], x: u16, mut level: u16, fit: &Fit, buf: &mut Buffer) {
        let (folded, shown) = fit.split(stack);
        if let Some(&smallest) = folded.last() {
            let width = fit.width(smallest);
            let label = match folded.len() {
                1 => smallest.to_string(),
                count if width >= 5 + cells(count.to_string().len()) => format!("{count} more"),
                count => format!("+{count}"),
            };
            let style = self.context.theme.quiet();
            self.draw_piece(smallest, &label, style, (x, level), fit, buf);
            level += fit.disk_rows;
        }
        for &disk in shown {
            self.draw_piece(
                disk,
                &disk.to_string(),
                self.context.theme.disk(disk),
                (x, level),
                fit,
                buf,
            );
            level += fit.disk_rows;
        }
    }

    fn draw_piece(
        &self,
        disk: Disk,
        label: &str,
        style: Style,
        (x, level): (u16, u16),
        fit: &Fit,
        buf: &mut Buffer,
    ) {
        let width = fit.width(disk);
        let bottom = fit.row(level);
        let top = fit.row(level + fit.disk_rows - 1);
        if disk.index() < self.lit {
            let slab = Slab {
                theme: self.context.theme,
                label,
                style,
                width,
            };
            slab.render(Rect::new(x, top, 1, bottom - top + 1), buf);
        } else {
            let quiet = self.context.theme.quiet();
            Fill::new("░").style(quiet).render(
                Rect::new(
                    x.saturating_sub((width - 1) / 2),
                    top,
                    width,
                    bottom - top + 1,
                ),
                buf,
            );
            buf.put(
                x.saturating_sub(cells((label.len() - 1) / 2)),
                bottom,
                label,
                PLAIN,
            );
        }
        if self.pose.stuck == Some(disk) {
            self.draw_crosses(x, bottom, width, fit, buf);
        }
    }

    fn draw_held(&self, held: Held, disk: &[Disk], fit: &Fit, buf: &mut Buffer) {
        let x = fit.centre(held.over);
        let level = fit.peg_rows + 1 - fit.disk_rows;
        self.draw_stack(disk, x, level, fit, buf);
        if held.is_refused {
            let width = disk.first().map_or(0, |&disk| fit.width(disk));
            self.draw_crosses(x, fit.row(level), width, fit, buf);
        }
    }

    /// `×` on both sides of a disk that cannot go where it was told to.
    fn draw_crosses(&self, centre: u16, y: u16, width: u16, fit: &Fit, buf: &mut Buffer) {
        let reach = width / 2 + 1;
        let left = centre.saturating_sub(reach).max(fit.area.x);
        for x in [left, (centre + reach).min(fit.area.right() - 1)] {
            buf.put(x, y, "×", self.context.theme.alert());
        }
    }

    /// After `o`, the arrow speaks of the whole tower that has just flown, not of its last disk.
    fn returned_tower(&self) -> Option<Tower> {
        if self.context.view != View::Recursion {
            return None;
        }
        let stack = self.context.calls()?;
        match (stack.last_happening(), stack.solver()) {
            (Happening::Returned(call), Some(_)) if call.n > 1 => Some(call.tower()),
            _ => None,
        }
    }

    /// `┌── disk 4 ──▼` above the pegs.
    fn draw_arrow(&self, last: Move, fit: &Fit, buf: &mut Buffer) {
        let (made, labels) = match self.returned_tower() {
            Some(Tower { disks, from, to }) => (
                Move {
                    disk: Disk::above(disks - 1),
                    from,
                    to,
                },
                [format!(" {disks} disks "), format!("{disks} disks")],
            ),
            None => (
                last,
                [format!(" disk {} ", last.disk), last.disk.to_string()],
            ),
        };
        let (from, to) = (fit.centre(made.from), fit.centre(made.to));
        let (y, style) = (fit.row(fit.peg_rows), self.context.theme.disk(made.disk));
        let span = Rect::new(from.min(to), y, from.abs_diff(to), 1);
        Fill::new("─").style(style).render(span, buf);
        let label = first_fitting(span.width.saturating_sub(3), labels);
        let x = span.x + 1 + span.width.saturating_sub(cells(label.width())) / 2;
        buf.put(x, y, &label.to_string(), style);
        buf.put(from, y, if from < to { "┌" } else { "┐" }, style);
        buf.put(to, y, "▼", style);
    }
}
