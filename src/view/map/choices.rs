//! The moves from the position, and how to read its name.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    app::input::Target,
    puzzle::{Move, Peg, Route},
    stage::part::Part,
    text::numeral::grouped,
    view::{
        canvas::Canvas,
        context::Context,
        pane::{self, Cut},
        theme::PLAIN,
    },
};

/// With more disks, a name is too long to read.
pub const MOST_SPELLED: usize = 9;
/// With more, the moves left would fit no pane, and are not worked out.
const MOST_COUNTED: usize = 64;

pub fn draw(context: &Context<'_>, area: Rect, canvas: &mut Canvas) {
    let (scene, position) = (context.scene, context.position());
    let mut inside = pane::open("The moves from here", area, canvas);
    if !scene.shows(Part::Position) {
        return;
    }
    let rules = scene.stage.solver().rules();
    let tops = Peg::ALL.map(|peg| position.top(peg));
    let pairs = Peg::ALL
        .into_iter()
        .flat_map(|from| Peg::ALL.map(|to| (from, to)));
    let is_short = position.disks().count() <= MOST_SPELLED;
    // In an attempt, the counts would name the best move.
    let shows_counts = position.disks().count() <= MOST_COUNTED
        && scene.shows(Part::Counts)
        && scene.stage.attempt().is_none();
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
        let row = inside.cut_top(1);
        canvas.line(row, &line);
        canvas.link(row, || Target::Position(next));
    }
    inside.cut_top(1);
    if is_short {
        let places: Vec<_> = position
            .iter()
            .map(|(disk, peg)| format!("{disk} on {}", context.pegs.word(peg)))
            .collect();
        let name = format!("This position is {}", context.pegs.spell(position.pegs()));
        let mut lines = pane::wrapped(
            &format!("{name}: disk {}.", places.join(", ")),
            PLAIN,
            inside.width,
        );
        if lines.len() > inside.height.into() {
            lines = pane::wrapped(&format!("{name}."), PLAIN, inside.width);
        }
        canvas.lines(inside, lines);
    }
}
