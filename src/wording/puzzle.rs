//! The puzzle and its two solvers, for someone who has read nothing.

use crate::{
    app::scene::{Guide, Scene},
    puzzle::{Peg, Rules, Solver},
    stage::{labels::PegLabels, race::Race, timeline::Timeline},
    text::numeral::{counted, grouped},
};

/// What follows the [`task`].
pub const RULES: &str = ", one disk at a time, never a larger on a smaller.";
/// What follows the Earl-equivalent.
pub const EQUIVALENT: &str = ", the moves that Earl needs to reach Dave's position";
/// With more, a solver's moves are written as a power, which is shorter.
const MOST_DISKS_MULTIPLIED_OUT: usize = 6;

/// `Move the tower from A to C`, or what a replay or a dealt start asks instead.
pub fn task(scene: &Scene) -> String {
    let pegs = PegLabels::new(scene.names());
    match scene.stage.ends() {
        (Some(start), Some(goal)) => format!("Move the tower {}", pegs.trip(start, goal)),
        (None, Some(goal)) => format!("Bring every disk to {}", pegs.word(goal)),
        (_, None) => "Bring the disks to the goal position".into(),
    }
}

/// The rules in a few words, and in fewer.
pub fn rule(pegs: &PegLabels<'_>, rules: Rules) -> [String; 2] {
    let [a, b, c] = Peg::ALL.map(|peg| pegs.letter(peg));
    let circle = format!("{a}→{b}→{c}→{a}");
    match rules {
        Rules::Any => ["may jump to any peg", "any peg"].map(String::from),
        Rules::Adjacent => ["next-door pegs only", "next peg only"].map(String::from),
        Rules::Cyclic => ["clockwise only:", "only"].map(|only| format!("{only} {circle}")),
    }
}

/// Whether the solvers have yet to move, and no lesson is there to say who they are.
pub fn needs_introduction(scene: &Scene, race: &Race) -> bool {
    scene.guide == Guide::Free && Solver::BOTH.iter().all(|&it| race.step(it).is_zero())
}

pub const fn invitation_to_watch(race: &Race) -> &'static str {
    match race.is_solo() {
        true => "One solver of the puzzle. Press → to watch him move.",
        false => "Two solvers of one puzzle. Press → to watch them move.",
    }
}

/// What follows a solver's name, before his first move.
pub fn introduction(race: &Race, solver: Solver) -> String {
    let total = race.total(solver);
    let power = format!("{}^{}−1", solver.base(), race.disks().count());
    let is_short = race.disks().count() <= MOST_DISKS_MULTIPLIED_OUT;
    match (solver, is_short) {
        (Solver::Dave, true) => format!("needs {}, the fewest there are.", counted(total, "move")),
        (Solver::Dave, false) => format!("needs {power} moves, the fewest there are."),
        (Solver::Earl, _) => {
            let total = if is_short { grouped(&total) } else { power };
            format!("needs {total}: he moves only to the next peg, and sees every position.")
        }
    }
}
