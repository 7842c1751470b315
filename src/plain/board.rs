//! Says what is on the board: the moves, the pegs, and what the views add.

use super::script::Script;
use crate::{
    app::scene::Scene,
    puzzle::{Disk, Peg, Position, Solver, earl},
    question,
    stage::{
        Stage, attempt::Attempt, labels::PegLabels, part::Part, race::Race, review::Side,
        timeline::Timeline,
    },
    text::numeral::grouped,
    wording::{position, practice, puzzle, review},
};

/// With more disks, a total is said as a power, and only one column of the digits is said.
const MOST_DISKS_IN_FULL: usize = 20;
/// So many disks in a row are said as `9 down to 6`.
const SHORTEST_STRETCH: usize = 4;

/// What the status pane says.
pub fn status(scene: &Scene, script: &mut Script<'_>) {
    let pegs = PegLabels::new(scene.names());
    match &scene.stage {
        // Without it, the screen still draws the last move as an arrow.
        _ if !scene.shows(Part::Status) => {
            if let (Some(made), true) = (scene.stage.shown_move(), scene.shows(Part::Move)) {
                script.say(format!("Last move: {}.", pegs.in_full(made)));
            }
        }
        Stage::Watch(playback) => race(scene, playback.timeline(), script),
        Stage::Solve { attempt, .. } => attempt_so_far(scene, attempt, script),
        Stage::Review(playback) => {
            let list = playback.timeline();
            script.say(format!(
                "List, {}.",
                review::move_of(&pegs, list, Side::Student)
            ));
            script.say(review::judgement(&pegs, list).0);
            if let Some(source) = list.line() {
                script.quote(format!("Line {}: {}", source.number, source.text));
            }
        }
        // Their calls say it all.
        _ => {}
    }
}

fn race(scene: &Scene, race: &Race, script: &mut Script<'_>) {
    let pegs = PegLabels::new(scene.names());
    let is_new = puzzle::needs_introduction(scene, race);
    for solver in Solver::BOTH
        .into_iter()
        .filter(|&it| scene.shows_solver(it))
    {
        if is_new {
            script.say(format!("{solver} {}", puzzle::introduction(race, solver)));
            continue;
        }
        let step = race.step(solver);
        let mut text = format!("{solver}, move {}", grouped(step));
        if scene.shows(Part::Counts) {
            text += &match race.disks().count() {
                ..=MOST_DISKS_IN_FULL => format!(" of {}", grouped(&race.total(solver))),
                disks => format!(" of {}^{disks}−1", solver.base()),
            };
        }
        text += &match race.last_move(solver, step) {
            None => ": at the start.".to_owned(),
            Some(made) if scene.shows(Part::Move) => format!(": {}.", pegs.in_full(made)),
            Some(_) => ".".to_owned(),
        };
        if solver == Solver::Dave && scene.shows_equivalent() {
            let equivalent = earl::step_of(&race.position(solver));
            text += &format!(" Earl-equivalent {}.", grouped(&equivalent));
        }
        script.say(text);
    }
    if is_new && scene.shows_equivalent() {
        script.say(format!("Earl-equivalent: 0{}.", puzzle::EQUIVALENT));
    }
}

fn attempt_so_far(scene: &Scene, attempt: &Attempt, script: &mut Script<'_>) {
    let mut score = format!("Moves made {}.", attempt.moves);
    if let Some(turn) = attempt.history.back() {
        let made = PegLabels::new(scene.names()).in_full(turn.made);
        let verdict = practice::verdict_on(turn).0;
        score = format!("You moved {made}: {verdict}. {score}");
    }
    if scene.shows(Part::Counts) {
        score += &format!(" Fewest left {}.", grouped(&attempt.left));
    }
    script.say(score);
    if let Some((remark, _)) = practice::remark(scene, attempt) {
        script.say(remark);
    }
}

/// Where every disk is, on each board that the screen would draw.
pub fn pegs(scene: &Scene, script: &mut Script<'_>) {
    if !scene.shows(Part::Position) {
        return script.say("The board is hidden until the question is answered.");
    }
    let names = PegLabels::new(scene.names());
    let Some(race) = scene.stage.race() else {
        return script.say(stacks(&scene.stage.shown_position(), &names));
    };
    for solver in Solver::BOTH
        .into_iter()
        .filter(|&it| scene.shows_solver(it))
    {
        script.say(format!(
            "{solver}: {}",
            stacks(&race.position(solver), &names)
        ));
    }
}

/// `Peg A has disks 3 and 2. B is empty. C has disk 1.`
fn stacks(position: &Position, names: &PegLabels<'_>) -> String {
    let stack = |peg: Peg| {
        let on_peg = position.iter().filter(|&(_, it)| it == peg);
        let disks: Vec<_> = on_peg.map(|(disk, _)| disk.number()).collect();
        let mut parts = Vec::new();
        for stretch in disks.chunk_by(|larger, smaller| *larger == smaller + 1) {
            match stretch {
                [first, .., last] if stretch.len() >= SHORTEST_STRETCH => {
                    parts.push(format!("{first} down to {last}"));
                }
                _ => parts.extend(stretch.iter().map(u32::to_string)),
            }
        }
        let holds = match (disks.len(), parts.split_last()) {
            (_, None) => "is empty".to_owned(),
            (1, Some((only, _))) => format!("has disk {only}"),
            (_, Some((only, []))) => format!("has disks {only}"),
            (_, Some((last, others))) => format!("has disks {} and {last}", others.join(", ")),
        };
        format!("{} {holds}.", names.word(peg))
    };
    format!("Peg {}", Peg::ALL.map(stack).join(" "))
}

/// The Digits view: each solver's digits, and the working of the chosen column or of them all.
pub fn digits(scene: &Scene, is_in_full: bool, script: &mut Script<'_>) {
    let position = scene.stage.shown_position();
    let mut columns = vec![scene.column()];
    if is_in_full && position.disks().count() <= MOST_DISKS_IN_FULL {
        columns = position.iter().map(|(disk, _)| disk).collect();
    }
    for solver in Solver::BOTH
        .into_iter()
        .filter(|&it| scene.shows_solver(it))
    {
        let values = question::digits(solver, &position);
        let is_secret = !scene.shows(Part::Equivalent) || !scene.shows(Part::Position);
        let noun = match solver {
            Solver::Dave => "bits",
            Solver::Earl => "digits",
        };
        if values.len() == position.disks().count() && (solver == Solver::Dave || !is_secret) {
            let values = Vec::from_iter(values.iter().map(|it| it.value.to_string())).join(" ");
            let sum = solver.step_of(&position).unwrap_or_default();
            let sum = grouped(&sum);
            script.say(format!(
                "{solver}'s {noun}, largest disk first: {values}, which makes {sum}."
            ));
        }
        let column = |&disk: &Disk| position::column(scene, &position, solver, disk);
        let mut working: Vec<_> = columns.iter().map(column).collect();
        working.dedup();
        working.into_iter().for_each(|it| script.say(it));
    }
}

/// The Map view: the moves that are open, and where each leads.
pub fn map(scene: &Scene, script: &mut Script<'_>) {
    if !scene.shows(Part::Position) {
        return;
    }
    let (here, pegs) = (scene.stage.shown_position(), PegLabels::new(scene.names()));
    let is_short = here.disks().count() <= position::MOST_SPELLED;
    // To list the moves would be to count them for the student.
    if scene.study().is_some_and(|it| it.ask().is_some()) {
        return;
    }
    let mut text = match is_short {
        true => format!("The moves from position {}:", pegs.spell(here.pegs())),
        false => "The moves from here:".to_owned(),
    };
    for open in position::open_moves(scene, &here) {
        text += &format!("\nMove {}", pegs.in_full(open.made));
        if is_short {
            text += &format!(", which gives {}", pegs.spell(open.leads_to.pegs()));
        }
        if let Some(left) = open.left {
            text += &format!(", with {} left", grouped(&left));
        }
        text.push('.');
    }
    script.say(text);
}
