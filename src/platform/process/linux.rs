//! Following a run's processes through `/proc`.
//!
//! A daemon leaves its process group and outlives its parent, so killing the group misses it. This
//! process therefore asks to adopt its descendants' orphans, and the kernel makes them children of
//! the main thread. An orphan that belongs to no run in progress is a *stray*, and is killed.

use std::{
    collections::BTreeMap,
    fs,
    process::{self, Command},
    sync::{LazyLock, Mutex, MutexGuard},
    time::Duration,
};

use nix::unistd::{self, getsid};
use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, set_child_subreaper,
    waitpid,
};

use super::Usage;
use crate::lock::lock;

/// Tells whose an orphan is after it has left its run's session, as a compiler's server does.
const RUN_VARIABLE: &str = "HANOI_RUN";
/// The unit of the times in `/proc/PID/stat`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

struct Runs {
    started: u64,
    /// The session of each run in progress, by the run's number.
    sessions: BTreeMap<u64, Option<Pid>>,
    /// Children from before the first run, such as the `tee` of `hanoi grade … > >(tee log)`.
    inherited: Vec<Pid>,
}

fn runs() -> MutexGuard<'static, Runs> {
    static RUNS: LazyLock<Mutex<Runs>> = LazyLock::new(|| {
        let inherited = orphans();
        // Orphans that we adopted but could not find would pile up as zombies.
        if proc_uses_our_numbers() {
            // If this is refused, process groups are still killed.
            _ = set_child_subreaper(Some(getpid()));
        }
        Mutex::new(Runs {
            started: 0,
            sessions: BTreeMap::new(),
            inherited,
        })
    });
    lock(&RUNS)
}

impl Runs {
    fn is_stray(&self, orphan: Pid) -> bool {
        let session = session_of(orphan);
        // Every run starts a session, and no process can come back from there to ours.
        let is_outside_every_run =
            self.inherited.contains(&orphan) || session == session_of(getpid());
        let is_in_use = self.sessions.values().any(|&live| live == session)
            || run_of(orphan).is_some_and(|number| self.sessions.contains_key(&number));
        !is_outside_every_run && !is_in_use
    }
}

/// One run's entry among the runs in progress.
pub struct Watch {
    number: u64,
}

impl Watch {
    pub fn new(command: &mut Command) -> Self {
        let mut runs = runs();
        runs.started += 1;
        let number = runs.started;
        runs.sessions.insert(number, None);
        command.env(RUN_VARIABLE, number.to_string());
        Self { number }
    }

    pub fn started(&self, leader: u32) {
        runs().sessions.insert(self.number, pid(leader));
    }

    pub fn usage(&self, leader: u32) -> Option<Usage> {
        if !proc_uses_our_numbers() {
            return None;
        }
        let mut usage = Usage::default();
        let mut pending = add_process(pid(leader)?, &mut usage)?;
        let is_ours = |&orphan: &Pid| run_of(orphan) == Some(self.number);
        pending.extend(orphans().into_iter().filter(is_ours));
        while let Some(process) = pending.pop() {
            match add_process(process, &mut usage) {
                Some(children) => pending.extend(children),
                // It ended as we looked, so it was at work a moment ago.
                None => usage.is_active = true,
            }
        }
        Some(usage)
    }

    /// Ends the run, and says whether there were strays. If so, call it again: a stray's children
    /// become orphans only as it dies.
    pub fn kill_strays(&self) -> bool {
        // Holding the lock keeps another thread from reaping a stray, which would free its number.
        let mut runs = runs();
        runs.sessions.remove(&self.number);
        let mut strays = orphans();
        strays.retain(|&orphan| runs.is_stray(orphan));
        for &stray in &strays {
            _ = kill_process_group(stray, Signal::KILL);
            _ = kill_process(stray, Signal::KILL);
            _ = waitpid(Some(stray), WaitOptions::NOHANG);
        }
        !strays.is_empty()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        runs().sessions.remove(&self.number);
    }
}

fn pid(number: u32) -> Option<Pid> {
    Pid::from_raw(number.try_into().ok()?)
}

/// `None` if the process has gone, or if its session began outside our container.
fn session_of(process: Pid) -> Option<Pid> {
    let process = unistd::Pid::from_raw(process.as_raw_pid());
    Pid::from_raw(getsid(Some(process)).ok()?.as_raw())
}

/// A container can be given the `/proc` of its host, where a run's number names some other process.
fn proc_uses_our_numbers() -> bool {
    fs::read_link("/proc/self").is_ok_and(|link| link.as_os_str() == &*process::id().to_string())
}

fn orphans() -> Vec<Pid> {
    children(&format!("/proc/self/task/{}", process::id())).unwrap_or_default()
}

fn children(thread_folder: &str) -> Option<Vec<Pid>> {
    let list = fs::read_to_string(format!("{thread_folder}/children")).ok()?;
    list.split_whitespace()
        .map(|number| pid(number.parse().ok()?))
        .collect()
}

fn run_of(process: Pid) -> Option<u64> {
    let environment = fs::read(format!("/proc/{}/environ", process.as_raw_nonzero())).ok()?;
    String::from_utf8_lossy(&environment)
        .split('\0')
        .find_map(|entry| entry.strip_prefix(RUN_VARIABLE)?.strip_prefix('='))?
        .parse()
        .ok()
}

/// Adds what one process uses, and returns its children.
fn add_process(process: Pid, usage: &mut Usage) -> Option<Vec<Pid>> {
    let folder = format!("/proc/{}", process.as_raw_nonzero());
    // User and system time, then the same for the children that it has waited for.
    for ticks in stat_fields(&folder)?.split_whitespace().skip(11).take(4) {
        usage.processor_time += CLOCK_TICK * ticks.parse().ok()?;
    }
    usage.memory_bytes += memory_kib(&folder).unwrap_or(0) * 1024;

    let mut found = Vec::new();
    for thread in fs::read_dir(format!("{folder}/task")).ok()? {
        let thread = thread.ok()?.path().display().to_string();
        usage.is_active |= stat_fields(&thread)?.starts_with(['R', 'D']);
        found.extend(children(&thread)?);
    }
    Some(found)
}

/// The fields from the state on. The program's name before them may hold any bytes.
fn stat_fields(folder: &str) -> Option<String> {
    let stat = fs::read(format!("{folder}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    Some(stat.rsplit_once(") ")?.1.to_owned())
}

fn memory_kib(folder: &str) -> Option<u64> {
    let status = fs::read(format!("{folder}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let (_, rest) = status.split_once("\nRssAnon:")?;
    rest.split_whitespace().next()?.parse().ok()
}
