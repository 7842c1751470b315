//! Verdicts for one program's lists, all against the same pegs.
//!
//! `check` takes the target from each list, so a program that ends on `dst` with 3 disks and on
//! `aux` with 4 would be optimal both times. And a list of one move names only two pegs. So the
//! pegs are settled from all the lists together, and a list that disagrees is graded again.

use crate::{
    check::{self, Grade, Patterns, Stated, Task, Unreadable, Verdict},
    puzzle::{Disks, Peg},
    text::pegs::PegNames,
};

pub type Outcome = Result<Grade, Unreadable>;

/// An outcome for each list. They come in rising order of size.
pub fn judge(lists: &[(Disks, &[u8])], stated: &Stated) -> Vec<Outcome> {
    let mut stated = stated.clone();
    stated.ends_on_third_peg = true;
    let mut outcomes = with_the_same_pegs(lists, stated.clone());
    for (outcome, (_, text)) in outcomes.iter_mut().zip(lists) {
        if outcome.is_err()
            && let Ok(grade) = by_itself(text, &stated)
            && grade.fault().is_some_and(|fault| fault.pegs.is_none())
        {
            // Its positions do not start as the task does, but no task allows their leap.
            *outcome = Ok(grade);
        }
    }
    // One line cannot show which number of `1 3 1` is the disk, but a longer right list can.
    if let [first, longer @ ..] = &mut outcomes[..]
        && lists[0].0.get() == 1
        && !first.as_ref().is_ok_and(is_optimal)
        && let Some(right) = longer.iter().flatten().rfind(|grade| is_optimal(grade))
        && let Some(Ok(Patterns(patterns))) = right.pattern.as_deref().map(str::parse)
    {
        stated.given.patterns = patterns;
        stated.given.names = roles(&right.task);
        let second = grade(lists[0], &stated);
        if second.as_ref().is_ok_and(is_optimal) {
            *first = second;
        }
    }
    outcomes
}

/// The grade of a list for whatever tower it seems to move.
pub fn by_itself(text: &[u8], stated: &Stated) -> Outcome {
    let mut stated = stated.clone();
    (stated.given.names, stated.ends_on_third_peg) = (None, false);
    check::grade(text, &stated)
}

fn with_the_same_pegs(lists: &[(Disks, &[u8])], mut stated: Stated) -> Vec<Outcome> {
    let mut outcomes: Vec<_> = lists.iter().map(|&list| grade(list, &stated)).collect();
    if stated.given.names.is_some() {
        return outcomes;
    }
    let grades: Vec<_> = outcomes.iter().flatten().collect();
    let Some(names) = settle_names(&grades) else {
        return outcomes;
    };

    stated.given.names = Some(names.clone());
    for (outcome, &list) in outcomes.iter_mut().zip(lists) {
        // A list that never uses the spare has only a stand-in for its name.
        if matches!(outcome, Ok(grade) if roles(&grade.task).as_ref() == Some(&names)) {
            continue;
        }
        let second = grade(list, &stated);
        // Other names than the rest's are no fault, if they show which peg is the third.
        let must_agree =
            matches!(outcome, Ok(grade) if !grade.task.is_ordered && !agrees(&grade.task, &names));
        if second.is_ok() || must_agree {
            *outcome = second;
        }
    }
    outcomes
}

fn grade((disks, text): (Disks, &[u8]), stated: &Stated) -> Outcome {
    let mut stated = stated.clone();
    stated.disks = Some(disks);
    check::grade(text, &stated)
}

const fn is_optimal(grade: &Grade) -> bool {
    matches!(grade.verdict, Verdict::Optimal)
}

/// The program's names for source, spare and target.
fn settle_names(grades: &[&Grade]) -> Option<PegNames> {
    let names_all_pegs = |grade: &Grade| grade.moves > 1;
    let best = grades
        .iter()
        .max_by_key(|grade| (names_all_pegs(grade), is_optimal(grade)))?;
    let task = &best.task;
    if task.is_ordered {
        return Some(task.names.clone());
    }

    // Nothing says which peg is the target, so it is the one that earns the student most.
    let source = task.start.tower_peg()?;
    let votes = |names: &PegNames| {
        let is_for = |grade: &&&Grade| is_optimal(grade) && agrees(&grade.task, names);
        grades.iter().filter(is_for).count()
    };
    let target = task.goal.tower_peg().filter(|&peg| peg != source)?;
    let candidates = [source.third(target), target].map(|peg| names_between(task, peg));
    candidates.into_iter().flatten().max_by_key(votes)
}

/// A task's names for source, spare and target, as `--pegs` would give them.
pub fn roles(task: &Task) -> Option<PegNames> {
    names_between(task, task.goal.tower_peg()?)
}

fn names_between(task: &Task, target: Peg) -> Option<PegNames> {
    let source = task.start.tower_peg().filter(|&source| source != target)?;
    let pegs = [source, source.third(target), target];
    Some(PegNames(pegs.map(|peg| task.names[peg].to_owned())))
}

fn agrees(task: &Task, names: &PegNames) -> bool {
    let is_same = |one: &str, other: &str| one.to_lowercase() == other.to_lowercase();
    is_same(&task.name_of(&task.start), &names[Peg::Source])
        && is_same(&task.name_of(&task.goal), &names[Peg::Target])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_disk_is_read_as_the_longer_lists_are() {
        let from_one = "1 3 1\n1 2 2\n3 2 1\n1 3 3\n2 1 1\n2 3 2\n1 3 1";
        let from_zero = "0 2 1\n0 1 2\n2 1 1\n0 2 3\n1 0 1\n1 2 2\n0 2 1";
        for (one, three, is_right) in [
            ("1 3 1", from_one, true),
            ("0 2 1", from_zero, true),
            ("1 2 1", from_one, false),
            ("3 1 1", from_one, false),
            ("1 3 1\n1 3 1", from_one, false),
        ] {
            let lists = [(1, one), (3, three)];
            let lists = lists.map(|(disks, list)| (Disks::capped(disks), list.as_bytes()));
            let outcomes = judge(&lists, &Stated::default());
            assert!(outcomes[1].as_ref().is_ok_and(is_optimal), "{three}");
            assert_eq!(
                outcomes[0].as_ref().is_ok_and(is_optimal),
                is_right,
                "{one}"
            );
        }
    }
}
