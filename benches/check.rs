//! `check` beside `wc -w`, on the 2^22 − 1 sentences of 22 disks. Needs GNU coreutils and time.

mod support;

use std::{fs, path::Path, process::Command};

use support::{Outcome, Target::AtMost, in_turns, report, time};

const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");

/// Runs a command on a file, and gives its standard output and error.
fn run(command: &[&str], file: &Path) -> (String, String) {
    let mut process = Command::new(command[0]);
    let process = process.args(&command[1..]).arg(file).env("LC_ALL", "C");
    let output = process.output().expect("a command is missing");
    assert!(output.status.success(), "{command:?}: {output:?}");
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    (text(&output.stdout), text(&output.stderr))
}

fn main() -> Outcome {
    let moves = ["moves", "22", "--format", "text", "--pegs", "A,B,C"];
    let sentences = String::from_utf8(Command::new(HANOI).args(moves).output()?.stdout)?;
    let reworded = sentences.replace("Move disk 1 from", "Move the top disk from");
    assert!(reworded != sentences);
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("list");
    for (what, text) in [
        ("one wording", sentences),
        ("a base case in its own wording", reworded),
    ] {
        fs::write(&file, text)?;
        let (verdict, peak) = run(&["/usr/bin/time", "-f", "%M", HANOI, "check"], &file);
        assert!(verdict.contains("optimal: 22 disks"), "{verdict}");
        let commands = [[HANOI, "check"], ["wc", "-w"]];
        let [check, wc] = in_turns(7, |which| time(|| _ = run(&commands[which], &file)));
        println!(
            "{what}: check {:.0} ms, wc -w {:.0} ms",
            1e3 * check,
            1e3 * wc
        );
        report("check / wc -w", check / wc, AtMost(1.5));
        report(
            "peak MiB",
            peak.trim().parse::<f64>()? / 1024.0,
            AtMost(32.0),
        );
    }
    Ok(())
}
