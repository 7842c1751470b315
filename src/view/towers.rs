//! Three pegs and their disks, in whatever room there is.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Color, Style},
    text::Line,
    widgets::Widget,
};

use super::{
    pane::{cells, first_fitting},
    theme::{STRONG, Theme},
};
use crate::{
    app::pose::Pose,
    puzzle::{Disk, Move, Peg},
};

/// The share of a flight spent lifting, and again dropping.
const LIFT: f32 = 0.3;

/// How the disks fit the room. Heights are in half rows above the base, widths in columns.
struct Fit {
    /// Above the base.
    area: Rect,
    theme: Theme,
    disk_height: usize,
    /// The disks that are drawn one by one. Larger ones fold into a band.
    shown: usize,
    band_height: usize,
    /// Always odd, so that a disk can be centred on its peg.
    widest: usize,
}

/// Draws the pegs, the base and the pegs' names.
pub fn draw(pose: &Pose, area: Rect, theme: Theme, buffer: &mut Buffer) {
    if area.height < 5 || area.width < 12 {
        return;
    }
    let fit = Fit::new(
        pose.position.disks().count(),
        Rect {
            height: area.height - 2,
            ..area
        },
        theme,
    );
    fit.draw_stand(buffer);

    let mut stacks = pose.position.stacks();
    if let Some((carried, _)) = pose.carried {
        stacks[carried.from.index()].pop();
    }
    let tops = Peg::ALL.map(|peg| fit.draw_stack(&stacks[peg.index()], fit.centre(peg), buffer));
    match (pose.carried, pose.last) {
        (Some((carried, progress)), _) => fit.draw_flight(carried, progress, tops, buffer),
        (None, Some(last)) => {
            let row = fit.row(tops[last.to.index()].next_multiple_of(2));
            buffer[(fit.centre(last.to), row)]
                .set_symbol("▼")
                .set_style(STRONG);
        }
        (None, None) => {}
    }
}

impl Fit {
    fn new(disks: usize, area: Rect, theme: Theme) -> Self {
        let column = usize::from(area.width / 3);
        // The top row stays free for the disk in flight and the mark on the last one moved.
        let rows = usize::from(area.height) - 1;
        let columns_a_row = if theme.ascii { 10 } else { 6 };
        let (disk_height, shown, band_height) = if disks <= rows {
            (
                2 * (usize::from(area.height) / (disks + 1))
                    .min(column / columns_a_row)
                    .max(1),
                disks,
                0,
            )
        } else if disks <= 2 * rows && theme.has_half_rows() {
            (1, disks, 0)
        } else {
            let band_rows = if rows >= 20 { 3 } else { 1 };
            (2, rows - band_rows, 2 * band_rows)
        };
        Self {
            area,
            theme,
            disk_height,
            shown,
            band_height,
            widest: (column - 2 - column / 16) | 1,
        }
    }

    fn centre(&self, peg: Peg) -> u16 {
        let column = self.area.width / 3;
        self.area.x + (self.area.width % 3 + column) / 2 + column * u16::from(peg.number() - 1)
    }

    fn row(&self, height: usize) -> u16 {
        (self.area.bottom() - 1)
            .saturating_sub(cells(height / 2))
            .max(self.area.y)
    }

    /// Holds all the disks, and is not stumpy when there are few.
    fn peg_height(&self) -> usize {
        (self.shown * self.disk_height + self.band_height)
            .max(self.area.height.into())
            .next_multiple_of(2)
    }

    /// Never less for a larger disk. Half blocks at both ends allow even widths.
    fn width(&self, disk: Disk) -> usize {
        let narrowest = if self.disk_height == 1 {
            1
        } else {
            3.max(self.widest / (self.shown + 1))
        };
        let spread = self.widest.saturating_sub(narrowest);
        let width = match self.shown {
            1 => narrowest + spread / 2,
            shown => {
                narrowest
                    + (2 * spread * disk.index().min(shown - 1) + shown - 1) / (2 * (shown - 1))
            }
        };
        // Whole cells look better, so they are used whenever there are enough widths without halves.
        let whole_cells =
            self.theme.ascii || self.disk_height == 1 || spread >= 2 * (self.shown - 1);
        if whole_cells { (width - 1) | 1 } else { width }
    }

    fn draw_stand(&self, buffer: &mut Buffer) {
        let Self { area, theme, .. } = *self;
        buffer.set_string(
            area.x,
            area.bottom(),
            "▀".repeat(area.width.into()),
            theme.quiet(),
        );
        for (peg, role) in Peg::ALL.into_iter().zip(["source", "spare", "target"]) {
            for y in self.row(self.peg_height())..area.bottom() {
                buffer[(self.centre(peg), y)]
                    .set_symbol("│")
                    .set_style(theme.quiet());
            }
            let name = Line::from(if area.width / 3 > 8 {
                format!("{peg} {role}")
            } else {
                peg.to_string()
            });
            centred(name, self.centre(peg), area.bottom() + 1, buffer);
        }
    }

    /// Gives the height of the stack.
    fn draw_stack(&self, stack: &[Disk], x: u16, buffer: &mut Buffer) -> usize {
        let (folded, shown) =
            stack.split_at(stack.partition_point(|disk| disk.index() >= self.shown));
        let mut height = 0;
        if !folded.is_empty() {
            height = self.band_height;
            for level in (0..height).step_by(2) {
                let band = Line::styled("█".repeat(self.widest), self.theme.quiet());
                centred(band, x, self.row(level), buffer);
            }
            let labels = [
                format!("{} larger", folded.len()),
                format!("+{}", folded.len()),
            ];
            let label = first_fitting(cells(self.widest), labels.map(Line::from))
                .style(self.theme.band_label());
            centred(label, x, self.row(height / 2), buffer);
        }
        for &disk in shown {
            self.draw_disk(disk, x, height, buffer);
            height += self.disk_height;
        }
        height
    }

    fn draw_flight(&self, carried: Move, progress: f32, tops: [usize; 3], buffer: &mut Buffer) {
        let ceiling = 2 * usize::from(self.area.height) - self.disk_height;
        let lane = (self.peg_height() + 2).min(ceiling);
        let between = |from: usize, to: usize, share: f32| {
            (from as f32 + (to as f32 - from as f32) * share.clamp(0.0, 1.0)).round() as usize
        };
        let height = if progress < 0.5 {
            between(tops[carried.from.index()], lane, progress / LIFT)
        } else {
            between(tops[carried.to.index()], lane, (1.0 - progress) / LIFT)
        };
        let [from, to] = [carried.from, carried.to].map(|peg| usize::from(self.centre(peg)));
        let x = between(from, to, (progress - LIFT) / (1.0 - 2.0 * LIFT));
        self.draw_disk(carried.disk, cells(x), height, buffer);
    }

    fn draw_disk(&self, disk: Disk, x: u16, height: usize, buffer: &mut Buffer) {
        let (width, colour) = (self.width(disk), self.theme.disk(disk));
        if self.disk_height == 1 {
            let reach = cells(width / 2);
            return (x - reach..=x + reach)
                .for_each(|x| self.paint_half(x, height, colour, buffer));
        }
        let (body, style) = match width {
            _ if self.theme.ascii => (
                format!("[{}]", "=".repeat(width - 2)),
                self.theme.disk_label(disk),
            ),
            _ if width % 2 == 0 => (
                format!("▐{}▌", "█".repeat(width - 1)),
                Style::new().fg(colour),
            ),
            _ => ("█".repeat(width), Style::new().fg(colour)),
        };
        for level in (height..height + self.disk_height).step_by(2) {
            centred(Line::styled(&body, style), x, self.row(level), buffer);
        }
        let label = Line::styled(disk.to_string(), self.theme.disk_label(disk));
        centred(
            label,
            x,
            self.row(height + self.disk_height / 4 * 2),
            buffer,
        );
    }

    /// Stacks are drawn from the bottom up, so the lower half of a cell is always painted first.
    fn paint_half(&self, x: u16, height: usize, colour: Color, buffer: &mut Buffer) {
        let cell = &mut buffer[(x, self.row(height))];
        match (height % 2, cell.symbol()) {
            (0, _) => cell.set_symbol("▄").set_fg(colour),
            (_, "▄") => cell.set_bg(colour),
            _ => cell.set_symbol("▀").set_fg(colour),
        };
    }
}

fn centred(line: Line<'_>, x: u16, y: u16, buffer: &mut Buffer) {
    let width = cells(line.width());
    line.render(Rect::new(x.saturating_sub(width / 2), y, width, 1), buffer);
}
