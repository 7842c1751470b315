//! Reads the moves that traced runs have printed, and picks the run to blame.

use crate::{
    check::{self, Grade, Stated, Verdict},
    grade::judge::{self, Outcome},
    puzzle::{Disks, Tower},
    text::pegs::PegNames,
    trace::{Blame, Carry, Cause, Moves, Recording, Solver, Trace, sizes_that_work},
};

/// With fewer disks, a wrong move and a wrong first call look the same.
pub const TELLING_DISKS: usize = 3;

fn output_of(trace: &Trace) -> Vec<u8> {
    trace
        .output()
        .flat_map(|line| line.bytes().chain([b'\n']))
        .collect()
}

/// If the program is meant to solve a tower: of how many disks, and whether it does.
pub fn tower_in(trace: &Trace, input: Disks, stated: &Stated) -> Option<(Disks, bool)> {
    let stated = Stated {
        ends_on_third_peg: true,
        ..stated.clone()
    };
    let grade = check::grade(&output_of(trace)[..], &stated).ok();
    let solver = Solver::of(trace);
    // Any two numbers can be read as a move, so it takes a few legal ones, or arguments like pegs.
    let has_pegs = names_in(trace).is_some() || solver.as_ref().is_some_and(has_piles);
    let grade = grade.filter(|grade| has_pegs || grade.moves >= TELLING_DISKS as u64);
    if let Some(Grade {
        task,
        verdict: Verdict::Optimal,
        ..
    }) = &grade
    {
        return Some((task.start.disks(), true));
    } else if grade.is_none() && names_in(trace).is_none() {
        return None;
    }
    let size = solver.and_then(|solver| solver.size(solver.first)?.try_into().ok());
    Some((size.map_or(input, Disks::capped), false))
}

/// Whether it branches, and is given three things that are no numbers.
fn has_piles(solver: &Solver) -> bool {
    let others = solver.others(solver.first);
    solver.branches() && others.filter(|it| it.1.parse::<i64>().is_err()).count() >= 3
}

/// The pegs of a solver's first call, for a run that printed no move. Only letters and numbers come
/// in their true order.
pub fn names_in(trace: &Trace) -> Option<PegNames> {
    let solver = Solver::of(trace)?;
    let mut names = Vec::from_iter(solver.others(solver.first).take(3).map(|it| it.1));
    names.sort_unstable();
    match names[..] {
        // Two numbered pegs leave the third to be worked out, as in `6 - src - dst`.
        ["1", "2" | "3"] if solver.branches() && !solver.first.printed().is_empty() => {
            Some(PegNames::default())
        }
        ["0", "1", "2"] | ["1", "2", "3"] => names.join(",").parse().ok(),
        _ if names.iter().all(|name| name.starts_with('\'')) => {
            names.join(",").replace('\'', "").parse().ok()
        }
        _ => None,
    }
}

/// One program's runs, each with its moves, all read with the same pegs.
pub struct Runs {
    all: Vec<(Trace, Moves, Outcome)>,
    /// The pegs between which the function moves its tower, if the first call is to blame for that.
    other: Option<Tower>,
}

impl Runs {
    /// Unless `must_end_on_third`, any tower that the function moves will do.
    pub fn read(runs: Vec<(Disks, Trace)>, stated: &Stated, mut must_end_on_third: bool) -> Self {
        let stated = Stated {
            keeps_every_move: true,
            ..stated.clone()
        };
        let outputs = Vec::from_iter(runs.iter().map(|(_, trace)| output_of(trace)));
        let lists = Vec::from_iter(
            runs.iter()
                .zip(&outputs)
                .map(|(run, text)| (run.0, &text[..])),
        );
        let outcomes = judge::judge(&lists, &stated);
        let known = outcomes
            .iter()
            .flatten()
            .next_back()
            .map(|grade| grade.task.clone());
        let mut all = Vec::new();
        for ((disks, trace), outcome) in runs.into_iter().zip(outcomes) {
            let task = outcome
                .as_ref()
                .map(|grade| &grade.task)
                .ok()
                .or(known.as_ref());
            let mut tower = Tower::usual(disks);
            if let Some(task) = task {
                tower.from = task.start.tower_peg().unwrap_or(tower.from);
                tower.to = task.goal.tower_peg().unwrap_or(tower.to);
            }
            let names = task
                .map(|task| task.names.clone())
                .or_else(|| names_in(&trace).filter(|it| *it == it.initials()));
            let entries = outcome.iter().flat_map(|grade| &grade.first_moves);
            let carries = entries.filter_map(|entry| {
                let moment = trace.moment_of_printed(entry.line.checked_sub(1)? as usize)?;
                let (disk, from, to) = (entry.disk.map(|disk| disk as i32), entry.from, entry.to);
                Some((moment, Carry { disk, from, to }))
            });
            let moves = Moves::new(
                tower,
                stated.rules,
                names.unwrap_or_else(PegNames::letters),
                carries,
            );
            all.push((trace, moves, outcome));
        }
        let telling = all
            .iter()
            .find(|(_, moves, _)| moves.tower.disks >= TELLING_DISKS);
        let solver = telling.and_then(|(trace, moves, _)| Some((Solver::of(trace)?, moves)));
        let mut other = solver
            .as_ref()
            .and_then(|(solver, moves)| solver.other_tower(moves));
        // Names such as `fir` and `yew` do not say which peg is the third.
        if let Some((solver, moves)) = solver
            && known.is_some_and(|task| !task.is_ordered)
        {
            other = Some(solver.likeliest_tower(moves));
            must_end_on_third = false;
        }
        if !must_end_on_third && let Some(Tower { from, to, .. }) = other.take() {
            all.iter_mut()
                .for_each(|(_, moves, _)| *moves = moves.between(from, to));
        }
        Self { all, other }
    }

    /// Among the first `count` runs, which are for 1 disk, 2 disks and so on.
    pub fn smallest_failure(&mut self, count: usize) -> Option<Recording> {
        let mut right = 0;
        for index in 0..count.min(self.all.len()) {
            let (trace, moves, _) = &self.all[index];
            let disks = moves.tower.disks;
            // A base case that prints no move is no slip in a program that never prints one.
            if !self.has_moves() && disks < TELLING_DISKS && Blame::of_ending(trace).is_none() {
                continue;
            }
            let Some(mut blame) = self.blame(index) else {
                right += usize::from(moves.is_shortest());
                continue;
            };
            // A crash at 2 disks leaves open whether this move or the first call is wrong.
            let crashes = |next| self.blame(next).is_some_and(|it| it.cause == Cause::Crash);
            if index == 0 && self.all.len() > 1 && blame.cause == Cause::WrongMove && crashes(1) {
                continue;
            }
            if right + 1 == disks && !matches!(blame.cause, Cause::Syntax | Cause::FirstCall) {
                blame.words = format!("{} {}", sizes_that_work(disks), blame.words);
            }
            return Some(self.take(index, Some(blame)));
        }
        None
    }

    pub fn blame(&self, index: usize) -> Option<Blame> {
        let (trace, moves, outcome) = &self.all[index];
        let solver = Solver::of(trace);
        let blame = Blame::of_no_call(trace).or_else(|| Blame::of_tower(trace, moves));
        // A wrong base case can move a tower to another peg, too.
        let is_of_sizes = blame.as_ref().is_some_and(|it| it.cause.is_of_sizes());
        if let (Some(other), Some(solver), false) = (self.other, &solver, is_of_sizes) {
            return Some(Blame::of_first_call(solver, moves, other));
        }
        // A program that prints its piles can show a position that no move leads to.
        if let Some(leap) = outcome
            .as_ref()
            .ok()
            .and_then(Grade::fault)
            .filter(|it| it.pegs.is_none())
        {
            let moment = trace.moment_of_printed(leap.line.saturating_sub(1) as usize)?;
            let words = format!("Its piles go wrong here, since {}.", leap.why);
            let call = trace.call_at(moment).id();
            return Some(Blame {
                moment,
                call,
                line: None,
                cause: Cause::WrongMove,
                words,
            });
        }
        let blame = blame?;
        // What it printed may be moves that we cannot read.
        let has_printed = match solver {
            Some(solver) if !self.has_moves() => !solver.first.printed().is_empty(),
            _ => trace.output().next().is_some(),
        };
        let is_of_moves = matches!(blame.cause, Cause::NoMoves | Cause::WrongOrder);
        (outcome.is_ok() || !has_printed || !is_of_moves).then_some(blame)
    }

    fn has_moves(&self) -> bool {
        self.all.iter().any(|(_, _, outcome)| outcome.is_ok())
    }

    pub fn take(&mut self, index: usize, blame: Option<Blame>) -> Recording {
        let (trace, moves, outcome) = self.all.swap_remove(index);
        // With no move read and no fault found, the output says more than a board would.
        let moves = (outcome.is_ok() || blame.is_some()).then_some(moves);
        Recording {
            trace,
            moves,
            blame,
        }
    }
}
