//! Three pegs and their disks, in whatever room there is. `fit` has the geometry.

mod fit;

use fit::{Fit, MARGIN_ROWS};
pub use fit::{least_rows, used_rows};
use ratatui::{prelude::*, widgets::Fill};
use unicode_width::UnicodeWidthStr;

use super::{
    context::Context,
    pane::{self, Label, SHORTEST_WORD, cells, first_fitting},
    theme::{PLAIN, STRONG},
};
use crate::{
    app::input::Target,
    puzzle::{Disk, Happening, Move, Peg, Tower},
    stage::{pose::Pose, view::View},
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
        let fit = &Fit::new(pose.position.disks().count(), area);
        self.draw_stand(fit, buf);

        let mut stacks = pose.position.stacks();
        let mut lift = |peg: Peg, disks: usize| {
            let stack = &mut stacks[peg.index()];
            stack.split_off(stack.len().saturating_sub(disks))
        };
        let (mut lifted, mut place) = (Vec::new(), (0, 0));
        if let Some(carried) = pose.carried {
            lifted = lift(carried.block.from, carried.block.disks);
            place = fit.in_flight(carried, &lifted, &stacks);
        } else if let Some(held) = pose.held {
            lifted = lift(held.from, 1);
            place = (fit.centre(held.over), fit.peg_rows + 1 - fit.disk_rows);
        } else if let Some(last) = pose.last {
            self.draw_arrow(last, fit, buf);
        }
        for peg in Peg::ALL {
            self.draw_stack(&stacks[peg.index()], (fit.centre(peg), 0), fit, buf);
        }
        self.draw_stack(&lifted, place, fit, buf);
    }
}

impl<'a> Towers<'a> {
    /// With no captions, and no disk dimmed.
    pub const fn new(context: &'a Context<'a>, pose: &'a Pose) -> Self {
        Self {
            context,
            pose,
            captions: [""; 3],
            lit: usize::MAX,
        }
    }

    /// What stands under the pegs, in the longest form that fits all three.
    fn labels(&self, width: u16) -> [(String, String); 3] {
        let pegs = &self.context.pegs;
        let fits = |labels: &[(String, String); 3]| {
            let mut widths = labels
                .iter()
                .map(|(word, name)| word.width() + name.width());
            widths.all(|it| it <= width.into())
        };
        let caption = |peg: Peg| match self.captions[peg.index()] {
            "" => String::new(),
            word => format!("{word} "),
        };
        // A student's names have to be found again in their calls, so they are cut and not replaced.
        if self.context.scene.stage.traced().is_some() {
            let width = usize::from(width);
            return Peg::ALL.map(|peg| {
                let mut name = pegs.names[peg].to_owned();
                if caption(peg).width() + name.width() > width {
                    name = pane::cut(pane::abbreviated(&name, SHORTEST_WORD), width);
                }
                match width.saturating_sub(name.width() + 1) {
                    _ if caption(peg).is_empty() => (String::new(), name),
                    ..SHORTEST_WORD => (String::new(), name),
                    room => (
                        pane::cut(self.captions[peg.index()].into(), room) + " ",
                        name,
                    ),
                }
            });
        }
        let titles = Peg::ALL.map(|peg| (caption(peg), pegs.title(peg)));
        let letters = Peg::ALL.map(|peg| (caption(peg), pegs.letter(peg).into()));
        let bare = || pegs.letters().map(|letter| (String::new(), letter));
        [titles, letters]
            .into_iter()
            .find(fits)
            .unwrap_or_else(bare)
    }

    fn draw_stand(&self, fit: &Fit, buf: &mut Buffer) {
        let quiet = self.context.theme.quiet();
        let column = fit.area.width / 3;
        // The peg that Enter would pick.
        let pointer = self.context.scene.stage.attempt().and_then(|it| it.pointer);
        Fill::new("▀").style(quiet).render(fit.base(), buf);
        for (peg, (caption, name)) in Peg::ALL.into_iter().zip(self.labels(column - 1)) {
            let x = fit.centre(peg);
            let pole = Rect::new(x, fit.base_y - fit.peg_rows, 1, fit.peg_rows);
            Fill::new("│").style(quiet).render(pole, buf);
            let mut name = Span::styled(name, STRONG);
            if pointer == Some(peg) {
                name = name.reversed();
            }
            let label = Span::raw(caption) + name;
            let under = around(x, fit.base_y + 1, cells(label.width()), 1);
            label.render(under, buf);
            let reach = around(x, fit.area.y, column, fit.area.height);
            self.context.link(reach, || Target::Peg(peg));
        }
    }

    /// `level` is how many rows above the base the stack begins.
    fn draw_stack(&self, stack: &[Disk], (x, mut level): (u16, u16), fit: &Fit, buf: &mut Buffer) {
        let theme = self.context.theme;
        let (folded, shown) = fit.split(stack);
        for &disk in folded.last().into_iter().chain(shown) {
            let is_band = folded.last() == Some(&disk);
            let label = match folded.len() {
                count if count == 1 || !is_band => disk.to_string(),
                count if fit.band_width >= 6 + count.ilog10() as u16 => format!("{count} more"),
                count => format!("+{count}"),
            };
            let colour = if is_band {
                theme.quiet()
            } else {
                theme.disk(disk)
            };
            let width = fit.width(disk);
            // An even width takes half a cell at each end.
            let ([left, body, right], width, style, label_style) = match width % 2 {
                _ if disk.index() >= self.lit => (["░"; 3], width, theme.quiet(), PLAIN),
                _ if theme.ascii => (["[", "=", "]"], width, colour, colour.bold()),
                0 => (["▐", "█", "▌"], width + 1, colour, theme.written_on(colour)),
                _ => (["█"; 3], width, colour, theme.written_on(colour)),
            };
            let (top, bottom) = (fit.row(level + fit.disk_rows - 1), fit.row(level));
            let area = around(x, top, width, bottom - top + 1);
            Fill::new(body).style(style).render(area, buf);
            for y in top..=bottom {
                buf.put(area.x, y, left, style);
                buf.put(area.right() - 1, y, right, style);
            }
            let words = around(x, top + area.height / 2, cells(label.len()), 1);
            buf.put(words.x, words.y, &label, label_style);
            if self.is_refused(disk) {
                let before = area.x.saturating_sub(1).max(fit.area.x);
                for x in [before, area.right().min(fit.area.right() - 1)] {
                    buf.put(x, bottom, "×", theme.alert());
                }
            }
            level += fit.disk_rows;
        }
    }

    /// Whether a disk cannot go where it was told to.
    fn is_refused(&self, disk: Disk) -> bool {
        match self.pose.held {
            Some(held) => held.is_refused && self.pose.position.top(held.from) == Some(disk),
            None => self.pose.stuck == Some(disk),
        }
    }

    /// After `o`, the arrow speaks of the whole tower that has just flown, not of its last disk.
    fn returned_tower(&self) -> Option<Tower> {
        if self.context.view != View::Recursion {
            return None;
        }
        let stack = self.context.calls()?;
        match stack.last_happening() {
            Happening::Returned(call) if call.n > 1 => Some(call.tower()),
            _ => None,
        }
    }

    /// `┌── disk 4 ──▼` above the pegs.
    fn draw_arrow(&self, last: Move, fit: &Fit, buf: &mut Buffer) {
        let (disk, from, to, label) = match self.returned_tower() {
            Some(Tower { disks, from, to }) => {
                (Disk::above(disks - 1), from, to, format!("{disks} disks"))
            }
            None => (last.disk, last.from, last.to, format!("disk {}", last.disk)),
        };
        let (from, to) = (fit.centre(from), fit.centre(to));
        let (y, style) = (fit.row(fit.peg_rows), self.context.theme.disk(disk));
        let span = Rect::new(from.min(to), y, from.abs_diff(to), 1);
        Fill::new("─").style(style).render(span, buf);
        let label = first_fitting(
            span.width - 3,
            [format!(" {label} "), label, disk.to_string()],
        );
        let x = span.x + 1 + (span.width - cells(label.width())) / 2;
        buf.put(x, y, &label.to_string(), style);
        buf.put(from, y, if from < to { "┌" } else { "┐" }, style);
        buf.put(to, y, "▼", style);
    }
}

/// An area whose middle column is `x`.
const fn around(x: u16, y: u16, width: u16, height: u16) -> Rect {
    Rect::new(x.saturating_sub((width - 1) / 2), y, width, height)
}
