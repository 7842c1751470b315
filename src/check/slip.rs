//! The mistake in a program that would explain its list. A slip is named only if it fits, and no
//! other known slip gives the same list.

use super::{
    fault::play,
    read::{Entry, TALL_TOWER, Tape},
    recursion::{self, Printed},
    task::{Part, Task},
    verdict::{Grade, Slip, Verdict},
};
use crate::puzzle::{Board, Disks, Peg, Position, Rules};

/// The slip behind a list that is all there is to go by.
pub fn of_list(grade: &Grade) -> Option<Slip> {
    let list = Printed {
        disks: grade.task.start.disks(),
        task: &grade.task,
        moves: &grade.first_moves,
        overflowed: false,
    };
    likely(grade, || recursion::slips_behind(&[list]))
}

/// The same without a search of the recursion, which is better made on all of a program's lists.
pub fn slip_outside_the_recursion(grade: &Grade) -> Option<Slip> {
    likely(grade, Vec::new)
}

fn likely(grade: &Grade, in_the_recursion: impl FnOnce() -> Vec<Slip>) -> Option<Slip> {
    match grade.verdict {
        Verdict::Optimal | Verdict::Solved { .. } => return None,
        Verdict::Unfinished { is_loop: true, .. } => {
            let words = "an endless loop: the same position comes back again and again";
            return Some(Slip::new("an endless loop", words));
        }
        Verdict::Unfinished { .. } | Verdict::Illegal(_) => {}
    }
    let mut slips = in_the_recursion();
    add_those_of_the_whole_list(grade, &mut slips);
    match slips.len() {
        0 => of_the_faulty_move(grade).or_else(|| first_direction(grade)),
        1 => slips.pop(),
        _ => None,
    }
}

fn add_those_of_the_whole_list(grade: &Grade, slips: &mut Vec<Slip>) {
    if let Some(disks) = grade.other_size {
        // A base case that is out by one gives the list for a disk more or fewer.
        if let [slip] = &mut slips[..] {
            slip.name = "wrong base case or number of disks";
            slip.words += &format!(", or else the program was given {disks}");
        } else {
            let words = format!(
                "the list is a whole solution for {disks}, so the program may have been given the wrong number"
            );
            slips.push(Slip::new("wrong number of disks", words));
        }
    }
    if grade.names_wrong_disks {
        let words = "a wrong disk is named: the pegs alone solve the puzzle, so check the number that is printed";
        slips.push(Slip::new("wrong disk named", words));
    }
}

/// Whether the pegs alone would solve the puzzle, as in `disk 2: A B`, `disk 2: A C`, `disk 2: B C`.
pub fn names_wrong_disks(tape: &mut Tape, grade: &Grade) -> bool {
    let has_faulty_move = grade.fault().is_some_and(|fault| fault.pegs.is_some());
    let pegs_alone = tape.entries().map(|it| Entry { disk: None, ..it });
    has_faulty_move && carries_a_tower(pegs_alone, &grade.task.start, grade.task.rules)
}

fn of_the_faulty_move(grade: &Grade) -> Option<Slip> {
    let fault = grade.fault()?;
    let (task, names) = (&grade.task, &grade.task.names);
    if grade.position == task.goal && grade.moves > 0 && !task.inferred.contains(&Part::Disks) {
        let words = "the puzzle was already solved, and the list goes on";
        return Some(Slip::new("goes on after the end", words));
    }
    let best = task.route_from(&grade.position).next()?;
    let (from, to) = fault.pegs?;
    if (best.to, best.from) == (from, to) {
        let (from, to) = (&names[from], &names[to]);
        let words =
            format!("the two pegs of this move are swapped: {to} to {from} is the right move");
        return Some(Slip::new("one move backward", words));
    }
    ((best.from, best.to) == (from, to)).then(|| {
        let disk = best.disk;
        let words =
            format!("a wrong disk is named: the pegs are right, and this is disk {disk}'s move");
        Slip::new("wrong disk named", words)
    })
}

/// `A C` as the first move of two disks that should end on C.
fn first_direction(grade: &Grade) -> Option<Slip> {
    let (task, names) = (&grade.task, &grade.task.names);
    let first = grade.first_moves.first()?;
    let best = task.route_from(&task.start).next()?;
    let is_target_fixed =
        !task.inferred.contains(&Part::Target) && task.start.tower_peg().is_some();
    if !is_target_fixed || grade.moves == 0 || first.from != best.from || first.to == best.to {
        return None;
    }
    let (disks, went, should) = (task.start.disks(), &names[first.to], &names[best.to]);
    let mut words =
        format!("wrong first direction: with {disks} the first move goes to {should}, not {went}");
    let target = task.goal.tower_peg().unwrap_or(Peg::Target);
    if grade.position.tower_peg() == Some(first.from.third(target)) {
        words += "; the tower ends on the spare, as if spare and target were swapped";
    }
    Some(Slip::new("wrong first direction", words))
}

/// Whether a list is one move short for so many disks. Without the move of the largest, it solves
/// one disk fewer twice over.
pub const fn lacks_one_move(tape: &Tape, disks: usize) -> bool {
    disks < TALL_TOWER && tape.len() + 2 == 1 << disks
}

/// The number of disks that the list solves, if that is not the task's.
pub fn other_size(tape: &mut Tape, task: &Task) -> Option<Disks> {
    let (source, stated) = (task.start.tower_peg()?, task.start.disks());
    let disks = Disks::capped(TALL_TOWER.min(tape.taken_from(source) as usize));
    // Any list that stops after one move solves one disk.
    if disks.count() < 2 || disks == stated || lacks_one_move(tape, stated.count()) {
        return None;
    }
    let start = Position::tower(disks, source);
    carries_a_tower(tape.entries(), &start, task.rules).then_some(disks)
}

/// Whether the moves are legal, and end in a tower on another peg than the one they first take from.
fn carries_a_tower(moves: impl Iterator<Item = Entry>, start: &Position, rules: Rules) -> bool {
    let mut board = Board::new(start, rules);
    let mut source = None;
    for entry in moves {
        source.get_or_insert(entry.from);
        if play(&mut board, entry).is_err() {
            return false;
        }
    }
    let end = board.position().tower_peg();
    end.is_some() && end != source
}
