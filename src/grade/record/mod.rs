//! Runs a Python file under `record.py`, and finds the run that shows its fault best.

mod events;
mod runs;
#[cfg(test)]
mod tests;

use std::{fs::File, io::Read, path::Path, time::Duration};

use self::{
    events::Recorded,
    runs::{Runs, TELLING_DISKS, names_in, tower_in},
};
use super::{plan::Limits, run::Ending, sandbox::Sandbox, workspace::Workspace};
use crate::{
    check::Stated,
    puzzle::{Disks, Rules},
    text::{BadInput, decode, pegs::PegNames, refuse, safe::printable},
    trace::{Blame, Limit, Recording, Solver, Trace},
};

const USUAL_INPUT: Disks = Disks::capped(3);
/// A solver is tried with 1 disk up to this many.
const MOST_TRIED: usize = 6;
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
    let solver = Solver::of(&trace);
    let (has_solver, is_demo) = (
        solver.is_some(),
        solver.is_some_and(|it| it.is_called_again()),
    );
    // A file that solves several towers has no one board, but its function can be tried alone.
    if is_demo && mode == Mode::AsIs && names_in(&trace).is_some() {
        let runs = recorder.small_towers(Mode::Function, MOST_TRIED)?;
        if let Some(smallest) = Runs::read(runs, &stated, false).smallest_failure(MOST_TRIED) {
            return Ok(smallest);
        }
    }
    let Some((disks, is_right)) = tower_in(&trace, input, &stated).filter(|it| it.1 || !is_demo)
    else {
        let blame = Blame::of_ending(&trace).or(Blame::of_no_call(&trace));
        return Ok(Recording {
            trace,
            moves: None,
            blame,
        });
    };
    let is_proven = is_right && (mode == Mode::Resized || disks.count() > MOST_TRIED);
    let mut runs = Vec::new();
    if has_solver && !is_proven && mode != Mode::Call {
        runs = recorder.small_towers(Mode::Resized, MOST_TRIED)?;
    }
    let asked = runs.len();
    runs.push((disks, trace));
    let mut runs = Runs::read(runs, &stated, mode != Mode::Call);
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
    let has_own_pegs = mode != Mode::Function || stated.rules == Rules::Cyclic;
    Ok(Runs::read(runs, stated, has_own_pegs).smallest_failure(MOST_TRIED))
}

/// The rules and the pegs, as `record.py` takes them.
pub fn task_argument(stated: &Stated) -> String {
    let pegs = stated.given.names.clone().unwrap_or_else(PegNames::letters);
    format!("{},{}", stated.rules.name(), pegs.0.join(","))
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
        let seconds = self.time.as_secs_f64().to_string();
        let arguments: [&str; 5] = [
            mode.into(),
            &sizes.join(","),
            &task_argument(self.stated),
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
