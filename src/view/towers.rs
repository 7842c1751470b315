//! Three pegs and their disks, in whatever room there is.
//!
//! Every disk that is drawn has a width of its own. If the rows or the widths run out, the largest
//! disks on each peg fold into one band, which is wider than any of the others.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    canvas::Canvas,
    labels::PegLabels,
    pane::{cells, first_fitting},
    theme::STRONG,
};
use crate::{
    app::{
        input::Target,
        pose::{Carried, Held, Pose},
    },
    puzzle::{Disk, Move, Peg},
};

/// The share of a flight spent lifting, and again dropping.
const LIFT: f32 = 0.3;
/// The rows that hold no disk: the arrow above the pegs, the base, and the names.
const MARGIN_ROWS: u16 = 3;
/// A cell is twice as high as it is wide, so these keep a disk of one and of two rows flat.
const NARROWEST: [u16; 2] = [3, 7];

pub struct Towers<'a> {
    pub pose: &'a Pose,
    pub pegs: &'a PegLabels<'a>,
    /// A word beside each peg's name.
    pub captions: [&'a str; 3],
    /// How many of the smallest disks are not dimmed.
    pub lit: usize,
    /// The peg that Enter would pick.
    pub pointer: Option<Peg>,
}

/// How the disks fit an area.
struct Fit {
    area: Rect,
    /// The disks that are drawn one by one.
    shown: usize,
    disk_rows: u16,
    narrowest: u16,
    /// How much wider each disk is than the one before.
    growth: u16,
    peg_rows: u16,
    base_y: u16,
}

/// The rows that show as many disks as a width allows.
pub fn wanted_rows(disks: usize, width: u16) -> u16 {
    Fit::new(disks, Rect::new(0, 0, width, u16::MAX / 2)).peg_rows + MARGIN_ROWS
}

/// The fewest rows that show every disk.
pub fn least_rows(disks: usize) -> u16 {
    cells(disks).max(2).saturating_add(MARGIN_ROWS)
}

/// One row of a disk, centred on a column. An even width takes half a cell at each end.
pub fn slab(centre: u16, y: u16, width: u16, style: Style, canvas: &mut Canvas) {
    let left = centre.saturating_sub(width / 2);
    if canvas.theme.ascii {
        let left = centre.saturating_sub((width - 1) / 2);
        canvas.fill(Rect::new(left, y, width, 1), '=', style);
        canvas.put(left, y, "[", style);
        canvas.put(left + width - 1, y, "]", style);
        return;
    }
    canvas.fill(Rect::new(left, y, width, 1), '█', style);
    if width.is_multiple_of(2) {
        canvas.put(left, y, "▐", style);
        canvas.put(left + width, y, "▌", style);
    }
}

/// Words on a [`slab`].
pub fn slab_label(centre: u16, y: u16, label: &str, style: Style, canvas: &mut Canvas) {
    let style = if canvas.theme.ascii {
        style.bold()
    } else {
        canvas.theme.written_on(style)
    };
    canvas.put(
        centre.saturating_sub(cells(label.chars().count().saturating_sub(1) / 2)),
        y,
        label,
        style,
    );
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
            (.., Some(last)) => draw_arrow(last, &fit, canvas),
            _ => {}
        }
    }

    fn draw_stand(&self, fit: &Fit, canvas: &mut Canvas) {
        let quiet = canvas.theme.quiet();
        let column = fit.area.width / 3;
        canvas.fill(
            Rect::new(fit.area.x + 1, fit.base_y, fit.area.width - 2, 1),
            '▀',
            quiet,
        );
        for peg in Peg::ALL {
            let x = fit.centre(peg);
            canvas.fill(
                Rect::new(x, fit.base_y - fit.peg_rows, 1, fit.peg_rows),
                '│',
                quiet,
            );
            let caption = self.captions[peg.index()];
            let (title, letter) = (self.pegs.title(peg), self.pegs.letter(peg).to_string());
            let style = if self.pointer == Some(peg) {
                STRONG.reversed()
            } else {
                STRONG
            };
            let name = |name: &str, caption: &str| {
                let gap = if caption.is_empty() { "" } else { " " };
                Line::from(vec![
                    format!("{caption}{gap}").into(),
                    Span::styled(name.to_owned(), style),
                ])
            };
            let choices = [(&title, caption), (&letter, caption), (&letter, "")];
            let line = first_fitting(
                column,
                choices
                    .into_iter()
                    .map(|(text, caption)| name(text, caption)),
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
                count if width >= 7 + cells(count.to_string().len()) => format!("{count} more"),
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
                quiet,
            );
        }
    }

    fn draw_held(&self, held: Held, disk: &[Disk], fit: &Fit, canvas: &mut Canvas) {
        let x = fit.centre(held.over);
        let level = fit.peg_rows + 1 - fit.disk_rows;
        self.draw_stack(disk, x, level, fit, canvas);
        if held.is_refused {
            let reach = disk.first().map_or(0, |&disk| fit.width(disk) / 2 + 1);
            for x in [
                x.saturating_sub(reach).max(fit.area.x),
                (x + reach).min(fit.area.right() - 1),
            ] {
                canvas.put(x, fit.row(level), "×", canvas.theme.alert());
            }
        }
    }
}

/// `┌── disk 4 ──▼` above the pegs.
fn draw_arrow(made: Move, fit: &Fit, canvas: &mut Canvas) {
    let (from, to) = (fit.centre(made.from), fit.centre(made.to));
    let (y, style) = (fit.row(fit.peg_rows), canvas.theme.disk(made.disk));
    let span = Rect::new(from.min(to), y, from.abs_diff(to), 1);
    canvas.fill(span, '─', style);
    let label = first_fitting(
        span.width.saturating_sub(3),
        [format!(" disk {} ", made.disk), made.disk.to_string()],
    );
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

impl Fit {
    fn new(disks: usize, area: Rect) -> Self {
        // Odd, so that it can be centred on its peg, and with a gap to the next peg's disks.
        let widest = (area.width / 3).saturating_sub(2).max(5) | 1;
        let rows = area.height.saturating_sub(MARGIN_ROWS).max(2);
        let most = usize::from(rows.min(widest + 1 - NARROWEST[0]));
        let sizes = cells(disks.clamp(1, most));
        let shown = if disks <= most { disks } else { most - 1 };
        let is_roomy = 2 * sizes + 2 <= rows && NARROWEST[1] + 4 * (sizes - 1) <= widest;
        let disk_rows = 1 + u16::from(is_roomy);
        let narrowest = NARROWEST[usize::from(is_roomy)];
        let growth = match (widest - narrowest).checked_div(sizes - 1) {
            // Whole cells look better than halves.
            Some(growth @ 2..) => (growth & !1).min(2 + 2 * disk_rows),
            _ => 1,
        };
        let peg_rows = ((sizes + 1) * disk_rows).max(4).min(rows);
        let base_y = area.y + 1 + peg_rows + (rows - peg_rows).div_ceil(2);
        Self {
            area,
            shown,
            disk_rows,
            narrowest,
            growth,
            peg_rows,
            base_y,
        }
    }

    fn centre(&self, peg: Peg) -> u16 {
        let column = self.area.width / 3;
        self.area.x + (self.area.width % 3 + column) / 2 + column * cells(peg.index())
    }

    fn row(&self, level: u16) -> u16 {
        (self.base_y - 1).saturating_sub(level).max(self.area.y)
    }

    fn width(&self, disk: Disk) -> u16 {
        self.narrowest + self.growth * cells(disk.index().min(self.shown))
    }

    /// The disks of a stack that fold into a band, and those that are drawn one by one.
    fn split<'a>(&self, stack: &'a [Disk]) -> (&'a [Disk], &'a [Disk]) {
        stack.split_at(stack.partition_point(|disk| disk.index() >= self.shown))
    }

    fn height(&self, stack: &[Disk]) -> u16 {
        let (folded, shown) = self.split(stack);
        cells(folded.len().min(1) + shown.len()) * self.disk_rows
    }

    /// The column and the level of a block of disks: up, across, and down.
    fn place_in_flight(&self, carried: Carried, block_rows: u16, heights: [u16; 3]) -> (u16, u16) {
        let Carried {
            from, to, progress, ..
        } = carried;
        let lane = self
            .peg_rows
            .min((self.base_y - self.area.y).saturating_sub(block_rows));
        let between = |from: u16, to: u16, share: f32| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * share.clamp(0.0, 1.0)).round()
                as u16
        };
        let level = if progress < 0.5 {
            between(heights[from.index()], lane, progress / LIFT)
        } else {
            between(heights[to.index()], lane, (1.0 - progress) / LIFT)
        };
        (
            between(
                self.centre(from),
                self.centre(to),
                (progress - LIFT) / (1.0 - 2.0 * LIFT),
            ),
            level,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_piece_is_flat_fits_its_peg_and_is_wider_than_the_one_above() {
        for disks in (1..=70).chain([1000]) {
            for (width, height) in
                (18..200).flat_map(|width| (5..60).map(move |height| (width, height)))
            {
                let fit = Fit::new(disks, Rect::new(0, 0, width, height));
                let pieces = disks.min(fit.shown + 1);
                let widths: Vec<_> = (0..pieces)
                    .map(|index| fit.width(Disk::above(index)))
                    .collect();
                assert!(
                    widths.is_sorted_by(|above, below| above < below),
                    "{widths:?}"
                );
                assert!(widths[0] > 2 * fit.disk_rows);
                assert!(
                    widths[pieces - 1] | 1 <= width / 3,
                    "{disks} disks in {width}×{height}"
                );
                assert!(cells(pieces) * fit.disk_rows <= fit.peg_rows && fit.base_y + 2 <= height);
            }
        }
    }
}
