//! The moves from the position, and how to read its name.

use ratatui::{prelude::*, widgets::Paragraph};

use crate::{
    app::{input::Target, scene::Scene},
    puzzle::{Move, Peg, Route},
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
        let tops = Peg::ALL.map(|peg| position.top(peg));
        let pairs = Peg::ALL
            .into_iter()
            .flat_map(|from| Peg::ALL.map(|to| (from, to)));
        let is_short = position.disks().count() <= MOST_SPELLED;
        // In an attempt, the counts would name the best move.
        let shows_counts = position.disks().count() <= MOST_COUNTED
            && scene.shows(Part::Counts)
            && scene.stage.attempt().is_none();
        let mut lines = Vec::new();
        for made @ Move { disk, from, to } in
            pairs.filter_map(|(from, to)| rules.judge(from, to, |peg| tops[peg.index()]).ok())
        {
            let mut next = position.clone();
            next.apply(made);
            let mut line = Line::from(Span::styled(
                format!("disk {disk} {}", context.pegs.arrow(from, to)),
                context.theme.disk(disk),
            ));
            let name = is_short.then(|| format!("  {}", context.pegs.spell(next.pegs())));
            let left = shows_counts
                .then(|| Route::between(&next, &scene.stage.goal(), rules))
                .map(|route| format!("  {} left", grouped(route.length())))
                .filter(|left| line.width() + left.len() <= inside.width.into());
            let room = usize::from(inside.width)
                .saturating_sub(line.width() + left.as_ref().map_or(0, String::len));
            line.extend(
                name.filter(|name| name.chars().count() <= room)
                    .into_iter()
                    .chain(left)
                    .map(Span::raw),
            );
            let row = inside.rows().nth(lines.len()).unwrap_or_default();
            context.link(row, || Target::Position(next));
            lines.push(line);
        }
        lines.push(Line::default());
        if is_short {
            let places: Vec<_> = position
                .iter()
                .map(|(disk, peg)| format!("{disk} on {}", context.pegs.word(peg)))
                .collect();
            let name = format!("This position is {}", context.pegs.spell(position.pegs()));
            let mut words = pane::wrapped(
                &format!("{name}: disk {}.", places.join(", ")),
                PLAIN,
                inside.width,
            );
            if lines.len() + words.len() > inside.height.into() {
                words = pane::wrapped(&format!("{name}."), PLAIN, inside.width);
            }
            lines.extend(words);
        }
        Paragraph::new(lines).render(inside, buf);
    }
}
