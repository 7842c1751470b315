//! Timing and reporting for the benchmarks. Every target is a ratio to a baseline in the same run.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::time::Instant;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The seconds that `work` takes.
pub fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The median of each measurement. They take turns, so that a busy moment falls on all alike.
pub fn in_turns<const N: usize>(rounds: usize, mut measure: impl FnMut(usize) -> f64) -> [f64; N] {
    let mut samples = [const { Vec::new() }; N];
    for _ in 0..rounds {
        samples
            .iter_mut()
            .enumerate()
            .for_each(|(which, samples)| samples.push(measure(which)));
    }
    samples.map(median)
}

pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

pub fn report(what: &str, figure: f64, target: Target) {
    let (words, bound, holds) = match target {
        Target::AtMost(bound) => ("at most", bound, figure <= bound),
        Target::AtLeast(bound) => ("at least", bound, figure >= bound),
    };
    println!(
        "{:<6} {what}: {figure:.2} (target: {words} {bound})",
        if holds { "ok" } else { "MISSED" }
    );
}

/// A figure in KiB from a Linux process's status, such as `VmRSS`.
pub fn memory(pid: u32, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status
        .lines()
        .find(|line| line.starts_with(field))?
        .split_whitespace()
        .nth(1)?
        .parse()
        .ok()
}
