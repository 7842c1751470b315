//! The solvers' moves, the Earl-equivalent, and the time that the rest would take.

use ratatui::{layout::Constraint::Length, prelude::*};
use unicode_width::UnicodeWidthStr;

use super::axis::{Bar, SharedAxis};
use crate::{
    app::scene::Scene,
    puzzle::{Peg, Solver, Step, earl},
    stage::{part::Part, race::Race, timeline::Timeline},
    text::numeral::{Numeral, grouped, span},
    view::{
        context::Context,
        pane::{self, cells},
        theme::{PLAIN, STRONG},
    },
    wording::puzzle,
};

const HOUR: u64 = 3600;
/// Enough for `1071…9375 (302 digits)`.
const SHORTENED_WIDTH: usize = 25;
/// The width of a solver's name and the gap after it.
const NAME_WIDTH: u16 = 6;

pub fn draw_pane(context: &Context<'_>, race: &Race, area: Rect, buf: &mut Buffer) {
    let scene = context.scene;
    let is_new = puzzle::needs_introduction(scene, race);
    let has_dots = scene.shows_equivalent() && !is_new;
    let mut block = pane::frame(title(has_dots, area), context.theme);
    let note = match time_left(scene, race) {
        Some(time) => time,
        None if has_dots => "D is Dave · E is Earl · ▲ is the Earl-equivalent".into(),
        None => String::new(),
    };
    block = block.title_bottom(pane::note(note, PLAIN, area));
    if is_new {
        let inside = pane::open(block, area, buf);
        return introduction(context, race, inside.width).render(inside, buf);
    }
    let mut rows = pane::open(block, area, buf).rows();
    let mut next_row = || rows.next().unwrap_or_default();
    for solver in shown_solvers(scene) {
        let (mut words, mut bar) = (next_row(), next_row());
        // The two bars lie together between the two sentences, so that they can be compared.
        if solver == Solver::Earl && !race.is_solo() {
            (words, bar) = (bar, words);
        }
        let mut line = last_move(context, race, solver, words.width);
        if solver == Solver::Dave {
            explain_numbers(context, race, &mut line, words.width);
        }
        line.render(words, buf);
        let [_, bar] = Layout::horizontal([Length(NAME_WIDTH), Constraint::Fill(1)]).areas(bar);
        if scene.shows_equivalent() {
            SharedAxis(context, race, solver).render(bar, buf);
        } else {
            Bar(context, Some(solver), &race.total(solver)).draw_at(race.step(solver), bar, buf);
        }
    }
    if scene.shows_equivalent() {
        let row = next_row();
        equivalent(context, race, row.width).render(row, buf);
    }
}

/// Before the first move there is nothing to measure, so the pane says who is who.
fn introduction(context: &Context<'_>, race: &Race, width: u16) -> Text<'static> {
    let invitation = context.theme.spell(puzzle::invitation_to_watch(race));
    let mut text = Text::from(Span::styled(invitation, STRONG));
    for solver in shown_solvers(context.scene) {
        let name = Span::styled(format!("{solver} "), context.theme.solver(solver).bold());
        let words = puzzle::introduction(race, solver);
        text.extend(pane::hanging(name, &words, PLAIN, width));
    }
    if context.scene.shows_equivalent() {
        text.push_line(equivalent(context, race, width));
    }
    text
}

fn shown_solvers(scene: &Scene) -> impl Iterator<Item = Solver> {
    let is_shown = |&solver: &Solver| scene.shows_solver(solver);
    Solver::BOTH.into_iter().filter(is_shown)
}

/// Says what `(1 3)` is, if the line has room.
fn explain_numbers(context: &Context<'_>, race: &Race, line: &mut Line<'_>, width: u16) {
    let [a, b, c] = Peg::ALL.map(|peg| context.pegs.letter(peg));
    let key = format!("pegs {a} {b} {c} are 1 2 3");
    let room = usize::from(width).saturating_sub(line.width());
    let has_numbers = context.scene.shows(Part::Move) && !race.step(Solver::Dave).is_zero();
    if has_numbers && room > key.len() && [a, b, c] != ['1', '2', '3'] {
        let key = format!("{key:>0$}", room.min(key.len() + 3));
        line.push_span(Span::styled(key, context.theme.quiet()));
    }
}

/// It depends on the number of disks and not on the step, so that the view above holds still.
pub fn lines_height(scene: &Scene, race: &Race, width: u16) -> u16 {
    if !scene.shows_equivalent() {
        return 1;
    }
    // With its commas, 2^N takes about 0.4 N columns and 3^N about 0.64 N.
    let one_line = 66 + race.disks().count() * 3 / 2;
    1 + u16::from(one_line > width.into()) + u16::from(race.focus == Solver::Earl)
}

pub fn lines(context: &Context<'_>, race: &Race, area: Rect) -> Vec<Line<'static>> {
    let mut lines = vec![last_move(context, race, race.focus, area.width)];
    if !context.scene.shows_equivalent() {
        return lines;
    } else if race.focus == Solver::Earl {
        lines.push(last_move(context, race, Solver::Dave, area.width));
    }
    if lines.len() < area.height.into() {
        lines.push(equivalent(context, race, area.width));
    } else if let Some(daves) = lines.last_mut() {
        daves.push_span(" · ");
        let room = area.width.saturating_sub(cells(daves.width()));
        daves.extend(equivalent(context, race, room).spans);
    }
    lines
}

/// It has the legend of the dots.
fn title(has_dots: bool, area: Rect) -> Line<'static> {
    let titles = [
        "Status · the line is Earl's route, and each dot is a position of Dave's",
        "Status · dots: Dave's positions on Earl's route",
    ];
    match has_dots {
        true => pane::fitting_title(area, titles.map(String::from)),
        false => "Status".into(),
    }
}

fn last_move(context: &Context<'_>, race: &Race, solver: Solver, width: u16) -> Line<'static> {
    let scene = context.scene;
    let (step, total) = (race.step(solver), race.total(solver));
    let (noun, what, short) = match context.solver_pose(race, solver).last {
        None => ("step ", ": at the start".to_owned(), String::new()),
        Some(_) if !scene.shows(Part::Move) => ("step ", String::new(), String::new()),
        Some(made) => {
            // Dave's move also as `hanoi move` prints it.
            let numbers = match solver {
                Solver::Dave => format!(" ({made})"),
                Solver::Earl => String::new(),
            };
            let what = format!(": {}{numbers}", context.pegs.in_full(made));
            (
                "move ",
                what,
                format!(": {}{numbers}", context.pegs.brief(made)),
            )
        }
    };
    let disks = race.disks().count();
    // Chosen for the longest step, so that the wording holds still during play.
    let whole = (disks <= 128).then(|| grouped(&total));
    let of_total = match whole.filter(|whole| 2 * whole.len() + 42 <= width.into()) {
        _ if !scene.shows(Part::Counts) => String::new(),
        Some(whole) => format!(" of {whole}"),
        None => format!(" of {}^{disks}−1", solver.base()),
    };
    let endings = [of_total.clone() + &what, of_total + &short, short];
    // The total matters more than the commas in the step.
    let has_room = endings[1].len() + disks / 2 + 11 <= width.into();
    let name = Span::styled(format!("{solver}  "), context.theme.solver(solver).bold());
    let endings = &endings[..if has_room { 2 } else { 3 }];
    sentence(Line::from(vec![name, noun.into()]), step, endings, width)
}

fn equivalent(context: &Context<'_>, race: &Race, width: u16) -> Line<'static> {
    let dave = context.solver_pose(race, Solver::Dave);
    let meaning = puzzle::EQUIVALENT;
    let mut endings = [meaning, meaning, ", Earl's moves to Dave's position", ""].map(String::from);
    if let Some(cost) = dave.last.map(earl::cost_of)
        && width >= 100
        && context.scene.shows(Part::Move)
    {
        let cost = Numeral::new(&cost).within(SHORTENED_WIDTH);
        endings[0] += &format!(" (this move adds {cost})");
    }
    let colour = context.theme.solver(Solver::Earl);
    let heading = Span::styled("Earl-equivalent: ", colour.bold());
    let step = earl::step_of(&dave.position);
    sentence(heading.into(), &step, &endings, width)
}

/// Only for a route that would take more than an hour.
fn time_left(scene: &Scene, race: &Race) -> Option<String> {
    let spans: Vec<_> = shown_solvers(scene)
        .map(|solver| (solver, race.total(solver).minus(race.step(solver))))
        .filter(|(_, left)| *left > HOUR.into())
        .map(|(solver, left)| format!("{solver} {}", span(&left)))
        .collect();
    let is_told = scene.shows(Part::Counts) && !spans.is_empty();
    is_told.then(|| format!("To go, at a move a second: {}", spans.join(", ")))
}

/// An opening, a number and one of several endings, longest first. An ending gives way before the
/// number loses its commas, and the commas go before any digit.
fn sentence<'a>(mut opening: Line<'a>, number: &Step, endings: &[String], width: u16) -> Line<'a> {
    let numeral = Numeral::new(number);
    let free = usize::from(width).saturating_sub(opening.width());
    let room = |ending: &str| free.saturating_sub(ending.width());
    let ending = [numeral.grouped_width(), numeral.digits(), SHORTENED_WIDTH]
        .into_iter()
        .find_map(|needed| endings.iter().find(|ending| room(ending) >= needed))
        .or(endings.last())
        .cloned()
        .unwrap_or_default();
    opening.push_span(Span::styled(numeral.within(room(&ending)), STRONG));
    opening.push_span(ending);
    opening
}
