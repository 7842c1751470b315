//! The status pane: both moves, the Earl-equivalent, and the time that the rest would take.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
};

use super::{
    pane::{self, first_fitting},
    theme::{PLAIN, STRONG, Theme},
};
use crate::{
    app::{race::Race, scene::Scene, timeline::Timeline},
    puzzle::{Solver, Step, earl},
    text::numeral::{Numeral, span},
};

pub const HEIGHT: u16 = 5;

pub fn draw(scene: &Scene, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let race = scene.stage.race();
    // The footer of a classic terminal has no room for this key.
    let offer = if scene.study().is_none() {
        " L opens the lessons "
    } else {
        ""
    };
    let frame = pane::frame("Status", theme)
        .title(Line::from(offer).right_aligned())
        .title_bottom(time_left(race, area.width.saturating_sub(2)));
    let inside = pane::open(frame, area, buffer);
    let [dave, earl] = Solver::BOTH.map(|solver| last_move(race, solver, inside.width, theme));
    pane::fill(
        [dave, earl, equivalent(race, inside.width, theme)],
        inside,
        buffer,
    );
}

/// A heading, words, a number and one of several endings, longest first. The ending gives way
/// before the number loses its commas, and the commas go before any digit.
fn sentence(
    heading: Span<'static>,
    words: &str,
    number: &Step,
    endings: &[String],
    width: u16,
) -> Line<'static> {
    let figure = Numeral::new(number);
    let room = |ending: &String| {
        usize::from(width).saturating_sub(heading.width() + words.len() + ending.chars().count())
    };
    let ending = (endings
        .iter()
        .find(|ending| room(ending) >= figure.grouped_width()))
    .or_else(|| {
        endings
            .iter()
            .find(|ending| room(ending) >= figure.digits())
    })
    .or_else(|| endings.iter().find(|ending| room(ending) >= 25))
    .or(endings.last())
    .cloned()
    .unwrap_or_default();
    let number = Span::styled(figure.within(room(&ending)), STRONG);
    Line::from(vec![
        heading,
        words.to_owned().into(),
        number,
        ending.into(),
    ])
}

fn last_move(race: &Race, solver: Solver, width: u16, theme: Theme) -> Line<'static> {
    let (disks, step, total) = (race.disks(), race.step(solver), race.total(solver));
    let (words, what) = match solver.last_move(disks, step) {
        Some(made) => (
            "move ",
            theme.spell(&format!(
                ": disk {}, {} → {}",
                made.disk, made.from, made.to
            )),
        ),
        None => ("step ", ": at the start".to_owned()),
    };
    let formula = format!("{}^{}−1", solver.base(), disks.get());
    // Chosen for the longest step, so that the wording holds still during play.
    let whole = (disks.get() <= 128).then(|| Numeral::new(&total).within(usize::MAX));
    let whole = whole
        .filter(|whole| 2 * whole.len() + 34 <= width.into())
        .unwrap_or(formula);
    let done = if *step == total { " · done" } else { "" };
    let endings = [
        format!(" of {whole}{what}{done}"),
        format!(" of {whole}{what}"),
        what,
    ];
    let name = Span::styled(format!("{solver}  "), theme.solver(solver).bold());
    // The total matters more than the commas in the step.
    let fits_bare = endings[1].chars().count() + disks.count() / 2 + 11 <= width.into();
    sentence(
        name,
        words,
        step,
        &endings[..if fits_bare { 2 } else { 3 }],
        width,
    )
}

fn equivalent(race: &Race, width: u16, theme: Theme) -> Line<'static> {
    let equivalent = race.equivalent();
    let moves = if equivalent == Step::ONE {
        " move"
    } else {
        " moves"
    };
    let reach = format!("{moves} to reach Dave's position");
    let mut endings = vec![reach.clone(), moves.to_owned(), String::new()];
    if let Some(made) = Solver::Dave.last_move(race.disks(), race.step(Solver::Dave)) {
        let cost = earl::cost_of(made).to_u64().map_or_else(
            || format!("2×3^{}", made.disk.index()),
            |cost| Numeral::new(&cost.into()).within(26),
        );
        endings.insert(0, format!("{reach} (this move adds {cost})"));
        endings.insert(1, format!("{reach} (+{cost})"));
    }
    let heading = Span::styled("Earl-equivalent: ", theme.solver(Solver::Earl).bold());
    sentence(heading, "", &equivalent, &endings, width)
}

fn time_left(race: &Race, width: u16) -> Line<'static> {
    let [dave, earl] =
        Solver::BOTH.map(|solver| span(&race.total(solver).minus(race.step(solver))));
    let choices = [
        format!(" At a move a second, Dave has {dave} to go and Earl {earl} "),
        format!(" At a move a second: Dave {dave} more, Earl {earl} "),
        String::new(),
    ];
    first_fitting(width, choices.map(|choice| Line::styled(choice, PLAIN))).right_aligned()
}
