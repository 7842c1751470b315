//! The moves from the position, and how to read its name.

use ratatui::{prelude::*, widgets::Paragraph};

use crate::{
    app::{input::Target, scene::Scene},
    puzzle::{Peg, Route},
    stage::part::Part,
    text::numeral::grouped,
    view::{context::Context, pane, theme::PLAIN},
};

/// With more disks, a name is too long to read.
const MOST_SPELLED: usize = 9;
/// With more, the moves left would fit no pane, and are not worked out.
const MOST_COUNTED: usize = 64;

/// Three moves, and the words under them if a name can be read.
pub fn height(scene: &Scene) -> u16 {
    match scene.stage.disks().count() {
        ..=MOST_SPELLED => 10,
        _ => 5,
    }
}

pub struct Choices<'a>(pub &'a Context<'a>);

impl Widget for Choices<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let (scene, position) = (context.scene, context.position());
        let inside = pane::open(pane::frame("The moves from here", context.theme), area, buf);
        if !scene.shows(Part::Position) {
            return;
        }
        let rules = scene.stage.rules();
        let is_short = position.disks().count() <= MOST_SPELLED;
        // In an attempt, the counts would name the best move.
        let shows_counts = position.disks().count() <= MOST_COUNTED
            && scene.shows(Part::Counts)
            && scene.stage.attempt().is_none();
        let mut lines = Vec::new();
        for index in 0..9 {
            let (from, to) = (Peg::ALL[index / 3], Peg::ALL[index % 3]);
            let Ok(made) = rules.judge(from, to, |peg| position.top(peg)) else {
                continue;
            };
            let mut next = position.clone();
            next.apply(made);
            let words = Span::styled(context.pegs.brief(made), context.theme.disk(made.disk));
            let (mut name, mut left) = (String::new(), String::new());
            if is_short {
                name = format!("  {}", context.pegs.spell(next.pegs()));
            }
            if shows_counts {
                let route = Route::between(&next, &scene.stage.goal(), rules);
                left = format!("  {} left", grouped(route.length()));
            }
            let endings = [name + &left, left, String::new()];
            let choices = endings.map(|it| words.clone() + Span::raw(it));
            let row = inside.rows().nth(lines.len()).unwrap_or_default();
            context.link(row, || Target::Position(next));
            lines.push(pane::first_fitting(inside.width, choices));
        }
        lines.push(Line::default());
        if is_short {
            let place = |(disk, peg)| format!("{disk} on {}", context.pegs.word(peg));
            let places: Vec<_> = position.iter().map(place).collect();
            let name = format!("This position is {}", context.pegs.spell(position.pegs()));
            let whole = format!("{name}: disk {}.", places.join(", "));
            let mut words = pane::wrapped(&whole, PLAIN, inside.width);
            if lines.len() + words.len() > inside.height.into() {
                words = pane::wrapped(&format!("{name}."), PLAIN, inside.width);
            }
            lines.extend(words);
        }
        Paragraph::new(lines).render(inside, buf);
    }
}
