//! Runs a Python file under `record.py`, and finds the run that shows its fault best.

mod events;
#[cfg(test)]
mod tests;

use std::{fs::File, io::Read, path::Path, time::Duration};

use self::events::Recorded;
use super::{
    judge::{self, Outcome},
    plan::Limits,
    run::Ending,
    sandbox::Sandbox,
    workspace::Workspace,
};
use crate::{
    check::{self, Grade, Stated, Verdict},
    puzzle::{Disks, Rules, Tower},
    text::{BadInput, decode, pegs::PegNames, refuse, safe::printable},
    trace::{Blame, Carry, Cause, Limit, Moves, Recording, Solver, Trace, sizes_that_work},
};

const USUAL_INPUT: Disks = Disks::capped(3);
/// A solver is tried with 1 disk up to this many.
const MOST_TRIED: usize = 6;
/// With fewer disks, a wrong move and a wrong first call look the same.
const TELLING_DISKS: usize = 3;
/// It takes about two seconds to record as many events as a trace holds.
const TRACE_TIME: Duration = Duration::from_secs(5);
const LONGEST_SOURCE: u64 = 4 << 20;

/// What `hanoi trace` was asked for.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub disks: Option<Disks>,
    pub call: Option<String>,
    pub rules: Rules,
}

/// How `record.py` runs the file. Its header says what each does.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Mode {
    AsIs,
    Resized,
    Function,
    Call,
}

/// The run to open: the one that was asked for, or with no `-n` the smallest tower that fails.
pub fn record(path: &Path, request: &Request, sandbox: &Sandbox) -> Result<Recording, BadInput> {
    let stated = Stated {
        rules: request.rules,
        ..Stated::default()
    };
    let source = source_of(path)?;
    let mut workspace = Workspace::new(path, sandbox).map_err(|error| cannot_read(path, &error))?;
    let mut recorder = Recorder {
        workspace: &mut workspace,
        source,
        stated: &stated,
        time: TRACE_TIME,
    };
    let (mode, call) = match (&request.call, request.disks) {
        (Some(call), _) => (Mode::Call, call.as_str()),
        (None, Some(_)) => (Mode::Resized, ""),
        (None, None) => (Mode::AsIs, ""),
    };
    let input = request.disks.unwrap_or(USUAL_INPUT);
    let Some((_, trace)) = recorder.run(mode, &[input], call)?.pop() else {
        refuse!("Python ended before it ran the file");
    };
    let trace = trace?;
    let Some((disks, is_right)) = tower_in(&trace, input, &stated) else {
        let blame = Blame::of_ending(&trace);
        return Ok(Recording {
            trace,
            moves: None,
            blame,
        });
    };
    let is_enough = mode == Mode::Call || (is_right && mode == Mode::Resized);
    let mut runs = Vec::new();
    if !is_enough && Solver::of(&trace).is_some() {
        runs = recorder.small_towers(Mode::Resized, MOST_TRIED)?;
    }
    runs.push((disks, trace));
    let mut runs = Runs::read(runs, &stated, mode != Mode::Call);
    let asked = runs.all.len() - 1;
    if request.disks.is_none()
        && let Some(smallest) = runs.smallest_failure(asked)
    {
        return Ok(smallest);
    }
    let blame = runs.blame(asked);
    Ok(runs.take(asked, blame))
}

/// For `grade`: the smallest tower that fails, of up to `most` disks. `time` is for all the runs.
pub fn first_failure(
    workspace: &mut Workspace,
    path: &Path,
    mode: Mode,
    most: Disks,
    stated: &Stated,
    time: Duration,
) -> Result<Option<Recording>, BadInput> {
    let mut recorder = Recorder {
        workspace,
        source: source_of(path)?,
        stated,
        time,
    };
    let runs = recorder.small_towers(mode, most.count().clamp(TELLING_DISKS, MOST_TRIED))?;
    let count = runs.len();
    Ok(Runs::read(runs, stated, mode != Mode::Function).smallest_failure(count))
}

fn source_of(path: &Path) -> Result<String, BadInput> {
    let mut source = Vec::new();
    let read = File::open(path).and_then(decode::reader);
    let read = read.and_then(|file| file.take(LONGEST_SOURCE + 1).read_to_end(&mut source));
    if read.map_err(|error| cannot_read(path, &error))? as u64 > LONGEST_SOURCE {
        refuse!("the file is too long for a program: the limit is 4 MiB");
    }
    Ok(String::from_utf8_lossy(&source).into_owned())
}

fn cannot_read(path: &Path, error: &std::io::Error) -> BadInput {
    BadInput(printable(&format!(
        "cannot read {}: {error}",
        path.display()
    )))
}

struct Recorder<'a, 'b> {
    workspace: &'a mut Workspace<'b>,
    source: String,
    stated: &'a Stated,
    time: Duration,
}

impl Recorder<'_, '_> {
    /// One start of Python makes a run for each size, unless one of them has to be stopped.
    fn run(&mut self, mode: Mode, sizes: &[Disks], call: &str) -> Result<Vec<Recorded>, BadInput> {
        let sizes = Vec::from_iter(sizes.iter().map(|disks| disks.get().to_string()));
        let pegs = self
            .stated
            .given
            .names
            .clone()
            .unwrap_or_else(PegNames::letters);
        let seconds = self.time.as_secs_f64().to_string();
        let arguments: [&str; 5] = [
            mode.into(),
            &sizes.join(","),
            &pegs.0.join(","),
            &seconds,
            call,
        ];
        // The recorder keeps the time itself, so that it can say where the program was.
        let limits = Limits {
            time: self.time * 2,
            output_bytes: 256 << 20,
            file_bytes: 64 << 20,
            memory_gib: 1,
        };
        let ran = self.workspace.run_python(
            "record.py",
            &arguments,
            &format!("{}\n", sizes[0]),
            limits,
        )?;
        let limit = match ran.ending {
            Ending::NotStarted(why) => refuse!("cannot start Python: {why}"),
            Ending::OutOfTime(_) => Limit::Time,
            Ending::Flooded => Limit::Events,
            Ending::Exited(_) | Ending::OutOfMemory => Limit::Memory,
        };
        Ok(events::read(
            &String::from_utf8_lossy(&ran.output),
            &self.source,
            limit,
        ))
    }

    fn small_towers(&mut self, mode: Mode, most: usize) -> Result<Vec<(Disks, Trace)>, BadInput> {
        let runs = self.run(mode, &Vec::from_iter((1..=most).map(Disks::capped)), "")?;
        Ok(runs
            .into_iter()
            .filter_map(|(disks, trace)| Some((disks, trace.ok()?)))
            .collect())
    }
}

fn output_of(trace: &Trace) -> Vec<u8> {
    trace
        .output()
        .flat_map(|line| line.bytes().chain([b'\n']))
        .collect()
}

/// If the program is meant to solve a tower: of how many disks, and whether it does.
fn tower_in(trace: &Trace, input: Disks, stated: &Stated) -> Option<(Disks, bool)> {
    let stated = Stated {
        ends_on_third_peg: true,
        ..stated.clone()
    };
    let grade = check::grade(&output_of(trace)[..], &stated).ok();
    let solver = Solver::of(trace);
    // Any two numbers can be read as a move, so without a solver it takes a few legal ones.
    let grade = grade.filter(|grade| solver.is_some() || grade.moves >= TELLING_DISKS as u64);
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

/// The pegs of a solver's first call, for a run that printed no move. Only letters and numbers come
/// in their true order.
fn names_in(trace: &Trace) -> Option<PegNames> {
    let solver = Solver::of(trace)?;
    let mut names = Vec::from_iter(solver.others(solver.first).take(3).map(|it| it.1));
    names.sort_unstable();
    let is_text = names.iter().all(|name| name.starts_with('\''));
    if !is_text && names != ["0", "1", "2"] && names != ["1", "2", "3"] {
        return None;
    }
    names.join(",").replace('\'', "").parse().ok()
}

/// One program's runs, each with its moves, all read with the same pegs.
struct Runs {
    all: Vec<(Trace, Moves, Outcome)>,
    /// The pegs between which the function moves its tower, if the first call is to blame for that.
    other: Option<Tower>,
}

impl Runs {
    /// Unless `must_end_on_third`, any tower that the function moves will do.
    fn read(runs: Vec<(Disks, Trace)>, stated: &Stated, must_end_on_third: bool) -> Self {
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
        let mut other = telling.and_then(|(trace, moves, _)| Solver::of(trace)?.other_tower(moves));
        // Names such as `fir` and `yew` do not say which peg is the third.
        let is_free = !must_end_on_third || known.is_some_and(|task| !task.is_ordered);
        if is_free && let Some(Tower { from, to, .. }) = other.take() {
            all.iter_mut()
                .for_each(|(_, moves, _)| *moves = moves.between(from, to));
        }
        Self { all, other }
    }

    /// Among the first `count` runs, which are for 1 disk, 2 disks and so on.
    fn smallest_failure(&mut self, count: usize) -> Option<Recording> {
        let has_moves = self.all.iter().any(|run| run.2.is_ok());
        let mut right = 0;
        for index in 0..count {
            let (trace, moves, _) = &self.all[index];
            let disks = moves.tower.disks;
            // A base case that prints no move is no slip in a program that never prints one.
            if !has_moves && disks < TELLING_DISKS && Blame::of_ending(trace).is_none() {
                continue;
            }
            let Some(mut blame) = self.blame(index) else {
                right += usize::from(moves.is_shortest());
                continue;
            };
            if right + 1 == disks && !matches!(blame.cause, Cause::Syntax | Cause::FirstCall) {
                blame.words = format!("{} {}", sizes_that_work(disks), blame.words);
            }
            return Some(self.take(index, Some(blame)));
        }
        None
    }

    fn blame(&self, index: usize) -> Option<Blame> {
        let (trace, moves, outcome) = &self.all[index];
        let solver = Solver::of(trace);
        let blame = Blame::of_tower(trace, moves);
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
            let words = format!("Look at what it has just printed: {}.", leap.why);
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
        // What the solver printed may be moves that we cannot read.
        let has_printed = solver.is_none_or(|it| !it.first.printed().is_empty());
        let is_unsure =
            blame.cause == Cause::NoMoves && has_printed && trace.output().next().is_some();
        (!is_unsure).then_some(blame)
    }

    fn take(&mut self, index: usize, blame: Option<Blame>) -> Recording {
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
