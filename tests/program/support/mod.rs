//! Runs the real binary.

#![allow(dead_code, reason = "each system and feature needs a part")]

#[cfg(all(unix, feature = "ssh"))]
pub mod class;
#[cfg(unix)]
pub mod pty;
#[cfg(feature = "ssh")]
pub mod student;

use std::{process::Output, sync::LazyLock, time::Duration};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");

/// Whether this machine marks a class without `--trust`.
pub static CAN_CONFINE: LazyLock<bool> = LazyLock::new(|| {
    let run = run("grade --run true /dev/null /dev/null", "");
    cfg!(unix) && !run.err.contains("cannot be confined")
});

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

pub fn run_with(args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let output = assert_cmd::Command::new(HANOI)
        .args(args)
        .write_stdin(input)
        .timeout(PATIENCE)
        .output()
        .unwrap();
    Run::from(output)
}

/// Runs a command line whose arguments hold no spaces.
pub fn run(line: &str, input: impl Into<Vec<u8>>) -> Run {
    run_with(&line.split_whitespace().collect::<Vec<_>>(), input)
}

/// The output of a command that must succeed in silence.
#[track_caller]
pub fn answer(line: &str) -> String {
    let run = run(line, "");
    assert_eq!((run.status, run.err.as_str()), (0, ""), "{line}");
    run.out.trim_end().to_owned()
}

/// Checks that a command is refused in a line or two that name `cause`.
#[track_caller]
pub fn refused(line: &str, cause: &str) {
    let run = run(line, "");
    assert_eq!((run.status, run.out.as_str()), (2, ""), "{line}");
    assert!(
        run.err.contains(cause) && run.err.lines().count() <= 2,
        "{line}: {}",
        run.err
    );
}
