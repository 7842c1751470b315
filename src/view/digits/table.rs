//! The table of digits. With many disks each gets one character, and with more still the table
//! shows the columns around the chosen one.

use std::borrow::Cow;

use ratatui::{
    prelude::*,
    widgets::{Block, Borders},
};

use crate::{
    app::{input::Target, scene::Scene},
    puzzle::{Disk, Move, Peg, Position, Solver, Step, dave, earl},
    stage::part::Part,
    text::numeral::{Numeral, grouped},
    view::{
        context::Context,
        pane::{self, Label, cells},
        theme::{PLAIN, STRONG},
    },
};

const LABEL_WIDTH: u16 = 12;
/// A column of this width holds `A→C` and a gap.
const WIDE: u16 = 4;
const DAVE_ROWS: u16 = 5;
const EARL_ROWS: u16 = 4;

/// One disk's part in both solvers' counts.
#[derive(Clone, Copy)]
struct Column {
    disk: Disk,
    peg: Peg,
    /// Where Dave's call takes this disk; none below a disk that is off his route.
    call: Option<Move>,
    /// Whether it has gone there; none if it stands on neither of the call's pegs.
    bit: Option<bool>,
    digit: earl::Digit,
}

impl Column {
    /// Largest disk first, as numbers are written.
    fn all(position: &Position) -> Vec<Self> {
        let mut calls = dave::trips_in(position);
        let mut columns = Vec::new();
        for ((disk, peg), digit) in position.iter().zip(earl::digits_of(position)) {
            let (call, bit) = calls.next().unzip();
            columns.push(Self {
                disk,
                peg,
                call,
                bit: bit.flatten(),
                digit,
            });
        }
        columns
    }

    /// While a part is hidden, only the columns that a lesson has had filled in show it.
    fn shows(self, part: Part, scene: &Scene) -> bool {
        scene.shows(part) || scene.study().is_some_and(|it| it.has_filled_in(self.disk))
    }
}

/// Which columns are in sight, and where.
struct Table<'a> {
    context: &'a Context<'a>,
    columns: &'a [Column],
    chosen: Disk,
    column_width: u16,
    /// The column at which the cells begin.
    left: u16,
    /// The rows that are still free.
    rows: layout::Rows,
}

pub fn height(scene: &Scene) -> u16 {
    let rows = |solver, rows| pane::rows_if(scene.shows_solver(solver), rows);
    // The frame, the row of disks, and for Earl alone his position in place of a dividing line.
    3 + rows(Solver::Dave, DAVE_ROWS) + rows(Solver::Earl, EARL_ROWS)
}

pub struct DigitTable<'a>(pub &'a Context<'a>);

impl Widget for DigitTable<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let scene = context.scene;
        let has_dave = scene.shows_solver(Solver::Dave);
        let first = if has_dave { Solver::Dave } else { Solver::Earl };
        let mut block = pane::frame(heading(context, first), context.theme);
        let inside = block.inner(area);
        let all = Column::all(context.position());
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
            left: inside.x + LABEL_WIDTH,
            rows: inside.rows(),
        };
        if count < all.len() {
            let [left, right] = [start, start + count - 1].map(|index| all[index].disk);
            let part = format!("disks {left} to {right} of {}", all.len());
            block = block.title_bottom(pane::note(part, PLAIN, area));
        }
        block.render(area, buf);
        for (index, column) in table.columns.iter().enumerate() {
            let area = Rect::new(table.left_of(index), inside.y, column_width, inside.height);
            context.link(area, || Target::Column(column.disk));
        }

        table.draw_disks(buf);
        if has_dave {
            let is_on_route = all.last().is_some_and(|column| column.bit.is_some());
            let moved = all.iter().rfind(|column| column.bit == Some(true));
            table.draw_daves_rows(moved.filter(|_| is_on_route).map(|it| it.disk), buf);
        }
        let letters = context.pegs.letters();
        let label = if has_dave { "so it is on" } else { "it is on" };
        table.draw_row(label, buf, |column| {
            let is_known = column.shows(Part::Position, scene);
            let letter = if is_known {
                &letters[column.peg.index()]
            } else {
                "?"
            };
            Span::styled(letter, context.theme.disk(column.disk).bold())
        });
        if scene.shows_solver(Solver::Earl) {
            if has_dave {
                let edge = Rect::new(area.x, table.next_row().y, area.width, 1);
                divider(context).render(edge, buf);
            }
            table.draw_earls_rows(buf);
        }
    }
}

fn heading(context: &Context<'_>, solver: Solver) -> Line<'static> {
    let words = match solver {
        Solver::Dave => "Dave counts in twos: a bit for each disk",
        Solver::Earl => "Earl counts in threes: a digit for each disk",
    };
    Line::styled(words, context.theme.solver(solver).bold())
}

/// The top of Earl's part, which joins the sides of the frame.
fn divider(context: &Context<'_>) -> Block<'static> {
    let joints = symbols::border::Set {
        top_left: symbols::line::VERTICAL_RIGHT,
        top_right: symbols::line::VERTICAL_LEFT,
        ..symbols::border::PLAIN
    };
    pane::frame(heading(context, Solver::Earl), context.theme)
        .borders(!Borders::BOTTOM)
        .border_set(joints)
}

impl Table<'_> {
    const fn is_wide(&self) -> bool {
        self.column_width >= WIDE
    }

    fn left_of(&self, index: usize) -> u16 {
        self.left + cells(index) * self.column_width
    }

    fn next_row(&mut self) -> Rect {
        self.rows.next().unwrap_or_default()
    }

    /// Draws the next row, and gives the room to the right of it.
    fn draw_row<'a>(
        &mut self,
        label: &str,
        buf: &mut Buffer,
        cell: impl Fn(Column) -> Span<'a>,
    ) -> Rect {
        let row = self.next_row();
        if row.is_empty() {
            return row;
        }
        buf.put(row.x, row.y, label, PLAIN);
        for (index, &column) in self.columns.iter().enumerate() {
            let Span { content, mut style } = cell(column);
            let centre = self.left_of(index) + self.column_width.saturating_sub(1) / 2;
            if column.disk != self.chosen {
                // Sixty-four colours in a row would only dazzle.
                if !self.is_wide() && style != self.context.theme.quiet() {
                    style = PLAIN;
                }
            } else if content.chars().count() + 2 < self.column_width.into() {
                let reach = (self.column_width - 2) / 2;
                buf.put(centre - reach, row.y, "│", STRONG);
                buf.put(centre + reach, row.y, "│", STRONG);
            } else {
                style = style.reversed();
            }
            buf.put_centred(centre, row.y, &content, style);
        }
        let end = self.left_of(self.columns.len());
        Rect::new(end, row.y, row.right().saturating_sub(end), 1)
    }

    fn draw_disks(&mut self, buf: &mut Buffer) {
        let theme = self.context.theme;
        if self.is_wide() {
            self.draw_row("disk", buf, |Column { disk, .. }| {
                Span::styled(format!(" {disk} "), theme.written_on(theme.disk(disk)))
            });
            return;
        }
        // A ruler: every tenth number, and the chosen one over any that it touches.
        let row = self.next_row();
        buf.put(row.x, row.y, "disk", PLAIN);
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
            buf.put(x, row.y, &number, style);
        }
    }

    /// `moved` is the disk of the lowest bit that is on, if the position is on Dave's route.
    fn draw_daves_rows(&mut self, moved: Option<Disk>, buf: &mut Buffer) {
        let (context, scene) = (self.context, self.context.scene);
        let quiet = context.theme.quiet();
        let bit = |bit: Option<bool>, style: Style| {
            Span::styled(bit.map_or("-", |bit| if bit { "1" } else { "0" }), style)
        };
        let is_wide = self.is_wide();
        if is_wide {
            self.draw_places(Solver::Dave, buf);
        }
        // Counting up turns the lowest 0 on, and every bit right of it off.
        let flipped = moved.filter(|_| scene.shows(Part::Move) && scene.shows(Part::Position));
        if let Some(flipped) = flipped {
            self.draw_row("bits before", buf, |column| {
                bit(column.bit.map(|bit| bit ^ (column.disk <= flipped)), quiet)
            });
        } else {
            self.next_row();
        }
        let sum = self.draw_row("bits now", buf, |column| match flipped {
            Some(flipped) if flipped == column.disk && is_wide => {
                Span::styled("[1]", context.theme.disk(flipped).bold())
            }
            _ => bit(column.bit, STRONG),
        });
        self.draw_sum(|| Solver::Dave.step_of(context.position()), sum, buf);

        let is_hidden = |column: Column| {
            let is_chosen = scene.lens.column == Some(column.disk);
            !column.shows(Part::Move, scene) || !column.shows(Part::Position, scene) && !is_chosen
        };
        let letters = context.pegs.letters();
        let labels: &[_] = if is_wide {
            &["its call"]
        } else {
            &["its src", "its dst"]
        };
        for (row, label) in labels.iter().enumerate() {
            self.draw_row(label, buf, |column| {
                let words: Cow<'_, str> = match column.call {
                    _ if is_hidden(column) => "?".into(),
                    Some(call) if is_wide => context.pegs.arrow(call.from, call.to).into(),
                    Some(call) => letters[[call.from, call.to][row].index()].as_str().into(),
                    None => "-".into(),
                };
                Span::styled(words, context.theme.disk(column.disk))
            });
        }
    }

    fn draw_earls_rows(&mut self, buf: &mut Buffer) {
        let (context, scene) = (self.context, self.context.scene);
        let is_known = |column: Column| {
            column.shows(Part::Equivalent, scene) && column.shows(Part::Position, scene)
        };
        let width = self.column_width;
        self.draw_row("he takes it", buf, |column| {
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
        let sum = self.draw_row("times moved", buf, |column| {
            let digit = ["0", "1", "2"][usize::from(column.digit.value)];
            Span::styled(if is_known(column) { digit } else { "?" }, STRONG)
        });
        if scene.shows(Part::Equivalent) {
            self.draw_sum(|| Some(earl::step_of(context.position())), sum, buf);
        }
        if self.is_wide() {
            self.draw_places(Solver::Earl, buf);
        } else if scene.shows(Part::Equivalent) {
            let row = self.next_row();
            let room = row.width.saturating_sub(LABEL_WIDTH).into();
            let step = Numeral::new(&earl::step_of(context.position())).within(room);
            format!("{:1$}{step}", "his moves", LABEL_WIDTH.into()).render(row, buf);
        }
    }

    /// What a 1 is worth in each column.
    fn draw_places(&mut self, solver: Solver, buf: &mut Buffer) {
        let (width, quiet) = (usize::from(self.column_width), self.context.theme.quiet());
        self.draw_row("place", buf, |column| {
            let (base, exponent) = (solver.base(), column.disk.index());
            let whole = Step::power(base, exponent).to_string();
            let choices = [whole, format!("{base}^{exponent}")];
            let place = choices.into_iter().find(|place| place.len() < width);
            Span::styled(place.unwrap_or_default(), quiet)
        });
    }

    fn draw_sum(&self, sum: impl FnOnce() -> Option<Step>, area: Rect, buf: &mut Buffer) {
        let Some(sum) = self.is_wide().then(sum).flatten() else {
            return;
        };
        let line = Span::styled(format!(" = {}", grouped(&sum)), STRONG);
        if line.width() <= area.width.into() {
            line.render(area, buf);
        }
    }
}
