//! Three pegs and their disks, in whatever room there is. `fit` has the geometry, and `slab` paints
//! one row of a disk.

mod fit;
mod slab;

use fit::{Fit, MARGIN_ROWS};
pub use fit::{least_rows, wanted_rows};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
pub use slab::{slab, slab_label};

use super::{
    canvas::Canvas,
    labels::PegLabels,
    pane::{cells, first_fitting},
    theme::{PLAIN, STRONG},
};
use crate::{
    app::input::Target,
    puzzle::{Disk, Move, Peg, Tower},
    stage::pose::{Held, Pose},
};

pub struct Towers<'a> {
    pub pose: &'a Pose,
    pub pegs: &'a PegLabels<'a>,
    /// A word beside each peg's name.
    pub captions: [&'a str; 3],
    /// How many of the smallest disks are not dimmed.
    pub lit: usize,
    /// A tower that the arrow shows in place of the last move.
    pub block: Option<Tower>,
    /// The peg that Enter would pick.
    pub pointer: Option<Peg>,
}

impl Towers<'_> {
    pub fn draw(&self, area: Rect, canvas: &mut Canvas) {
        if area.height < MARGIN_ROWS + 2 || area.width < 18 {
            return;
        }
        let pose = self.pose;
        let fit = Fit::new(pose.position.disks().count(), area);
        self.draw_stand(&fit, canvas);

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
            self.draw_stack(stack, fit.centre(peg), 0, &fit, canvas);
            fit.height(stack)
        });
        match (pose.carried, pose.held, pose.last) {
            (Some(carried), ..) => {
                let (x, level) = fit.place_in_flight(carried, fit.height(&in_the_air), heights);
                self.draw_stack(&in_the_air, x, level, &fit, canvas);
            }
            (_, Some(held), _) => self.draw_held(held, &in_the_air, &fit, canvas),
            (.., Some(last)) => draw_arrow(last, self.block, &fit, canvas),
            _ => {}
        }
    }

    /// What stands under the pegs, in the longest form that fits all three.
    fn labels(&self, width: u16) -> [Line<'static>; 3] {
        let labelled = |names: [String; 3], captions: [&str; 3]| {
            Peg::ALL.map(|peg| {
                let style = match self.pointer == Some(peg) {
                    true => STRONG.reversed(),
                    false => STRONG,
                };
                let caption = captions[peg.index()];
                let gap = if caption.is_empty() { "" } else { " " };
                let name = Span::styled(names[peg.index()].clone(), style);
                Line::from(vec![format!("{caption}{gap}").into(), name])
            })
        };
        let titles = Peg::ALL.map(|peg| self.pegs.title(peg));
        [titles, self.pegs.letters()]
            .into_iter()
            .map(|names| labelled(names, self.captions))
            .find(|lines| lines.iter().all(|line| line.width() <= width.into()))
            .unwrap_or_else(|| labelled(self.pegs.letters(), [""; 3]))
    }

    fn draw_stand(&self, fit: &Fit, canvas: &mut Canvas) {
        let quiet = canvas.theme.quiet();
        let column = fit.area.width / 3;
        canvas.fill(
            Rect::new(fit.area.x + 1, fit.base_y, fit.area.width - 2, 1),
            '▀',
            quiet,
        );
        let labels = self.labels(column - 1);
        for (peg, line) in Peg::ALL.into_iter().zip(labels) {
            let x = fit.centre(peg);
            canvas.fill(
                Rect::new(x, fit.base_y - fit.peg_rows, 1, fit.peg_rows),
                '│',
                quiet,
            );
            let width = cells(line.width());
            canvas.line(
                Rect::new(x.saturating_sub((width - 1) / 2), fit.base_y + 1, width, 1),
                &line,
            );
            canvas.link(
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
    fn draw_stack(&self, stack: &[Disk], x: u16, mut level: u16, fit: &Fit, canvas: &mut Canvas) {
        let (folded, shown) = fit.split(stack);
        if let Some(&smallest) = folded.last() {
            let width = fit.width(smallest);
            let label = match folded.len() {
                1 => smallest.to_string(),
                count if width >= 5 + cells(count.to_string().len()) => format!("{count} more"),
                count => format!("+{count}"),
            };
            let style = canvas.theme.quiet();
            self.draw_piece(smallest, &label, style, (x, level), fit, canvas);
            level += fit.disk_rows;
        }
        for &disk in shown {
            self.draw_piece(
                disk,
                &disk.to_string(),
                canvas.theme.disk(disk),
                (x, level),
                fit,
                canvas,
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
        canvas: &mut Canvas,
    ) {
        let width = fit.width(disk);
        let bottom = fit.row(level);
        let top = fit.row(level + fit.disk_rows - 1);
        if disk.index() < self.lit {
            (top..=bottom).for_each(|y| slab(x, y, width, style, canvas));
            slab_label(x, bottom, label, style, canvas);
        } else {
            let quiet = canvas.theme.quiet();
            canvas.fill(
                Rect::new(
                    x.saturating_sub((width - 1) / 2),
                    top,
                    width,
                    bottom - top + 1,
                ),
                '░',
                quiet,
            );
            canvas.put(
                x.saturating_sub(cells((label.len() - 1) / 2)),
                bottom,
                label,
                PLAIN,
            );
        }
        if self.pose.stuck == Some(disk) {
            draw_crosses(x, bottom, width, fit, canvas);
        }
    }

    fn draw_held(&self, held: Held, disk: &[Disk], fit: &Fit, canvas: &mut Canvas) {
        let x = fit.centre(held.over);
        let level = fit.peg_rows + 1 - fit.disk_rows;
        self.draw_stack(disk, x, level, fit, canvas);
        if held.is_refused {
            let width = disk.first().map_or(0, |&disk| fit.width(disk));
            draw_crosses(x, fit.row(level), width, fit, canvas);
        }
    }
}

/// `×` on both sides of a disk that cannot go where it was told to.
fn draw_crosses(centre: u16, y: u16, width: u16, fit: &Fit, canvas: &mut Canvas) {
    let reach = width / 2 + 1;
    let left = centre.saturating_sub(reach).max(fit.area.x);
    for x in [left, (centre + reach).min(fit.area.right() - 1)] {
        canvas.put(x, y, "×", canvas.theme.alert());
    }
}

/// `┌── disk 4 ──▼` above the pegs.
fn draw_arrow(last: Move, block: Option<Tower>, fit: &Fit, canvas: &mut Canvas) {
    let (made, labels) = match block {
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
    let (y, style) = (fit.row(fit.peg_rows), canvas.theme.disk(made.disk));
    let span = Rect::new(from.min(to), y, from.abs_diff(to), 1);
    canvas.fill(span, '─', style);
    let label = first_fitting(span.width.saturating_sub(3), labels);
    canvas.line(
        Rect {
            x: span.x + 1,
            ..span
        },
        &label.style(style).centered(),
    );
    canvas.put(from, y, if from < to { "┌" } else { "┐" }, style);
    canvas.put(to, y, "▼", style);
}
