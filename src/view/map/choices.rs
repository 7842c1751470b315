//! The moves from the position, and how to read its name.

use ratatui::{prelude::*, widgets::Paragraph};

use crate::{
    app::{input::Target, scene::Scene},
    stage::part::Part,
    text::numeral::grouped,
    view::{context::Context, pane, theme::PLAIN},
    wording::position::{MOST_SPELLED, OpenMove, open_moves},
};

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
        let is_short = position.disks().count() <= MOST_SPELLED;
        let mut lines = Vec::new();
        for OpenMove {
            made,
            leads_to,
            left,
        } in open_moves(scene, position)
        {
            let words = Span::styled(context.pegs.brief(made), context.theme.disk(made.disk));
            let mut name = String::new();
            if is_short {
                name = format!("  {}", context.pegs.spell(leads_to.pegs()));
            }
            let left = left.map_or(String::new(), |left| format!("  {} left", grouped(&left)));
            let endings = [name + &left, left, String::new()];
            let choices = endings.map(|it| words.clone() + Span::raw(it));
            let row = inside.rows().nth(lines.len()).unwrap_or_default();
            context.link(row, || Target::Position(leads_to));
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
