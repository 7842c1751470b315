//! The table of digits. With many disks each gets one character, and with more still the table
//! shows the columns around the chosen one.

use std::borrow::Cow;

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::column::{Column, columns};
use crate::{
    app::{input::Target, scene::Scene},
    puzzle::{Disk, Peg, Solver, Step, earl},
    stage::part::Part,
    text::numeral::{Numeral, grouped},
    view::{
        canvas::Canvas,
        context::Context,
        pane::{self, Cut, SINGLE, cells},
        theme::{PLAIN, STRONG},
    },
};

const LABEL_WIDTH: u16 = 12;
/// A column of this width holds `A→C` and a gap.
const WIDE: u16 = 4;
const DAVE_ROWS: u16 = 5;
const EARL_ROWS: u16 = 4;

/// Which columns are in sight, and where.
struct Table<'a> {
    context: &'a Context<'a>,
    columns: &'a [Column],
    chosen: Disk,
    column_width: u16,
    /// The rows that are still free.
    area: Rect,
}

pub fn height(scene: &Scene) -> u16 {
    let rows = |solver, rows| if scene.shows_solver(solver) { rows } else { 0 };
    // The frame, the row of disks, and for Earl alone his position in place of a dividing line.
    3 + rows(Solver::Dave, DAVE_ROWS) + rows(Solver::Earl, EARL_ROWS)
}

pub fn draw(context: &Context<'_>, area: Rect, canvas: &mut Canvas) {
    let scene = context.scene;
    let first = if scene.shows_solver(Solver::Dave) {
        Solver::Dave
    } else {
        Solver::Earl
    };
    let inside = pane::open_styled(
        heading(context, first),
        SINGLE,
        context.theme.quiet(),
        area,
        canvas,
    );
    let all: Vec<_> = columns(context.position()).collect();
    let room = inside.width.saturating_sub(LABEL_WIDTH).max(1);
    let count = all.len().min(room.into());
    let chosen = scene.column();
    let start = (all.len() - 1 - chosen.index())
        .saturating_sub(count / 2)
        .min(all.len() - count);
    // The sum on the right takes about two thirds of a column for each disk.
    let with_sum = room.saturating_sub(4 + cells(count) * 2 / 3) / cells(count);
    let column_width = if with_sum >= WIDE {
        with_sum.min(13)
    } else {
        room / cells(count)
    };
    let mut table = Table {
        context,
        columns: &all[start..start + count],
        chosen,
        column_width,
        area: inside,
    };
    if count < all.len() {
        let [left, right] = [start, start + count - 1].map(|index| all[index].disk);
        pane::footnote(
            format!("disks {left} to {right} of {}", all.len()).into(),
            area,
            canvas,
        );
    }
    for (index, column) in table.columns.iter().enumerate() {
        canvas.link(
            Rect {
                x: table.left_of(index),
                width: column_width,
                ..inside
            },
            || Target::Column(column.disk),
        );
    }

    table.draw_disks(canvas);
    if first == Solver::Dave {
        let is_on_route = all.last().is_some_and(|column| column.bit.is_some());
        let moved = all.iter().rfind(|column| column.bit == Some(true));
        table.draw_daves_rows(moved.filter(|_| is_on_route).map(|it| it.disk), canvas);
    }
    let letters = context.pegs.letters();
    let label = match first {
        Solver::Dave => "so it is on",
        Solver::Earl => "it is on",
    };
    table.draw_row(label, canvas, |column| {
        let letter = if column.shows(Part::Position, scene) {
            &letters[column.peg.index()]
        } else {
            "?"
        };
        Span::styled(letter, context.theme.disk(column.disk).bold())
    });
    if scene.shows_solver(Solver::Earl) {
        if first == Solver::Dave {
            let edge = Rect {
                x: area.x,
                width: area.width,
                ..table.area.cut_top(1)
            };
            draw_divider(heading(context, Solver::Earl), edge, canvas);
        }
        table.draw_earls_rows(canvas);
    }
}

fn heading(context: &Context<'_>, solver: Solver) -> Line<'static> {
    let words = match solver {
        Solver::Dave => "Dave counts in twos: a bit for each disk",
        Solver::Earl => "Earl counts in threes: a digit for each disk",
    };
    Line::styled(words, context.theme.solver(solver).bold())
}

fn draw_divider(heading: Line<'_>, edge: Rect, canvas: &mut Canvas) {
    let quiet = canvas.theme.quiet();
    canvas.fill(edge, '─', quiet);
    canvas.fill(Rect { width: 1, ..edge }, '├', quiet);
    canvas.fill(
        Rect {
            x: edge.right() - 1,
            width: 1,
            ..edge
        },
        '┤',
        quiet,
    );
    pane::label_edge(heading, edge, canvas);
}

impl Table<'_> {
    const fn is_wide(&self) -> bool {
        self.column_width >= WIDE
    }

    fn left_of(&self, index: usize) -> u16 {
        self.area.x + LABEL_WIDTH + cells(index) * self.column_width
    }

    /// Draws the next row, and gives the room to the right of it.
    fn draw_row<'a>(
        &mut self,
        label: &str,
        canvas: &mut Canvas,
        cell: impl Fn(Column) -> Span<'a>,
    ) -> Rect {
        let mut row = self.area.cut_top(1);
        if row.is_empty() {
            return row;
        }
        canvas.put(row.x, row.y, label, PLAIN);
        for (index, &column) in self.columns.iter().enumerate() {
            let Span { content, style } = cell(column);
            let left = self.left_of(index);
            let centre = left + self.column_width.saturating_sub(1) / 2;
            if column.disk != self.chosen && !self.is_wide() {
                // Sixty-four colours in a row would only dazzle.
                let is_quiet = style == self.context.theme.quiet();
                canvas.put(
                    centre,
                    row.y,
                    &content,
                    if is_quiet { style } else { PLAIN },
                );
            } else if column.disk != self.chosen {
                canvas.put_centred(centre, row.y, &content, style);
            } else if content.chars().count() + 2 < self.column_width.into() {
                let reach = (self.column_width - 2) / 2;
                canvas.put(centre - reach, row.y, "│", STRONG);
                canvas.put(centre + reach, row.y, "│", STRONG);
                canvas.put_centred(centre, row.y, &content, style);
            } else {
                canvas.put_centred(centre, row.y, &content, style.reversed());
            }
        }
        row.cut_left(self.left_of(self.columns.len()) - row.x);
        row
    }

    fn draw_disks(&mut self, canvas: &mut Canvas) {
        let theme = self.context.theme;
        if self.is_wide() {
            self.draw_row("disk", canvas, |column| {
                Span::styled(
                    format!(" {} ", column.disk),
                    theme.written_on(theme.disk(column.disk)),
                )
            });
            return;
        }
        // A ruler: every tenth number, and the chosen one over any that it touches.
        let row = self.area.cut_top(1);
        canvas.put(row.x, row.y, "disk", PLAIN);
        let is_near_chosen = |disk: Disk| {
            disk.number().abs_diff(self.chosen.number()) * u32::from(self.column_width) < 6
        };
        for (index, &Column { disk, .. }) in self.columns.iter().enumerate() {
            let style = match disk.number() % 10 {
                _ if disk == self.chosen => theme.written_on(theme.disk(disk)),
                0 if !is_near_chosen(disk) => theme.quiet(),
                _ => continue,
            };
            let number = disk.to_string();
            let x = (self.left_of(index) + 1 + (self.column_width - 1) / 2)
                .saturating_sub(cells(number.len()));
            canvas.put(x, row.y, &number, style);
        }
    }

    /// `moved` is the disk of the lowest bit that is on, if the position is on Dave's route.
    fn draw_daves_rows(&mut self, moved: Option<Disk>, canvas: &mut Canvas) {
        let (context, scene, quiet) =
            (self.context, self.context.scene, self.context.theme.quiet());
        let bit = |bit: Option<bool>, style: Style| {
            Span::styled(bit.map_or("-", |bit| if bit { "1" } else { "0" }), style)
        };
        let is_wide = self.is_wide();
        if is_wide {
            self.draw_places(Solver::Dave, canvas);
        }
        // Counting up turns the lowest 0 on, and every bit right of it off.
        let flipped = moved.filter(|_| scene.shows(Part::Move) && scene.shows(Part::Position));
        self.draw_row(
            if flipped.is_some() { "step before" } else { "" },
            canvas,
            |column| match flipped {
                Some(flipped) => bit(column.bit.map(|bit| bit ^ (column.disk <= flipped)), quiet),
                None => Span::raw(""),
            },
        );
        let sum = self.draw_row("this step", canvas, |column| match flipped {
            Some(flipped) if flipped == column.disk && is_wide => {
                Span::styled("[1]", context.theme.disk(flipped).bold())
            }
            _ => bit(column.bit, STRONG),
        });
        self.draw_sum(|| Solver::Dave.step_of(context.position()), sum, canvas);

        let is_hidden = |column: Column| {
            let is_chosen = scene.lens.column == Some(column.disk);
            !column.shows(Part::Move, scene) || !column.shows(Part::Position, scene) && !is_chosen
        };
        let letters = context.pegs.letters();
        let labels: &[_] = if is_wide {
            &["its trip"]
        } else {
            &["trip from", "trip to"]
        };
        for (row, label) in labels.iter().enumerate() {
            self.draw_row(label, canvas, |column| {
                let words: Cow<'_, str> = match column.trip {
                    _ if is_hidden(column) => "?".into(),
                    Some(trip) if is_wide => context.pegs.arrow(trip.from, trip.to).into(),
                    Some(trip) => letters[[trip.from, trip.to][row].index()].as_str().into(),
                    None => "-".into(),
                };
                Span::styled(words, context.theme.disk(column.disk))
            });
        }
    }

    fn draw_earls_rows(&mut self, canvas: &mut Canvas) {
        let (context, scene) = (self.context, self.context.scene);
        let is_known = |column: Column| {
            column.shows(Part::Equivalent, scene) && column.shows(Part::Position, scene)
        };
        let width = self.column_width;
        self.draw_row("he takes it", canvas, |column| {
            let mut order = Peg::ALL.map(|peg| context.pegs.letter(peg));
            if column.digit.leftward {
                order.reverse();
            }
            let [first, middle, last] = order;
            let words: Cow<'_, str> = match (width, column.digit.leftward) {
                _ if !is_known(column) => "?".into(),
                (8.., _) => format!("{first}→{middle}→{last}").into(),
                (WIDE.., _) => String::from_iter(order).into(),
                (_, true) => "←".into(),
                (_, false) => "→".into(),
            };
            Span::styled(words, context.theme.disk(column.disk))
        });
        let sum = self.draw_row("hops made", canvas, |column| {
            Span::styled(
                if is_known(column) {
                    ["0", "1", "2"][usize::from(column.digit.value)]
                } else {
                    "?"
                },
                STRONG,
            )
        });
        if scene.shows(Part::Equivalent) {
            self.draw_sum(|| Some(earl::step_of(context.position())), sum, canvas);
        }
        if self.is_wide() {
            self.draw_places(Solver::Earl, canvas);
        } else if scene.shows(Part::Equivalent) {
            let room = self.area.width.saturating_sub(LABEL_WIDTH).into();
            let step = Numeral::new(&earl::step_of(context.position())).within(room);
            canvas.line(
                self.area,
                &format!("{:1$}{step}", "his step", LABEL_WIDTH.into()).into(),
            );
        }
    }

    /// What a 1 is worth in each column.
    fn draw_places(&mut self, solver: Solver, canvas: &mut Canvas) {
        let (width, quiet) = (usize::from(self.column_width), self.context.theme.quiet());
        self.draw_row("place", canvas, |column| {
            let (base, exponent) = (solver.base(), column.disk.index());
            let choices = [
                Step::power(base, exponent).to_string(),
                format!("{base}^{exponent}"),
            ];
            Span::styled(
                choices
                    .into_iter()
                    .find(|place| place.len() < width)
                    .unwrap_or_default(),
                quiet,
            )
        });
    }

    fn draw_sum(&self, sum: impl FnOnce() -> Option<Step>, area: Rect, canvas: &mut Canvas) {
        let Some(sum) = self.is_wide().then(sum).flatten() else {
            return;
        };
        let line = Line::styled(format!(" = {}", grouped(&sum)), STRONG);
        if line.width() <= area.width.into() {
            canvas.line(area, &line);
        }
    }
}
