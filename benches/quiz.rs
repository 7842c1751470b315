//! How the time of `quiz` grows with the class.

mod support;

use std::{
    fs,
    process::{Command, Stdio},
};

use support::{Outcome, Target::AtMost, in_turns, report, time};

/// Large enough that starting the program is a small part of the time.
const CLASS_SIZES: [usize; 2] = [1000, 10_000];

fn main() -> Outcome {
    let folder = tempfile::tempdir()?;
    let lists = CLASS_SIZES.map(|size| folder.path().join(format!("{size}.txt")));
    for (size, list) in CLASS_SIZES.into_iter().zip(&lists) {
        let names: String = (1..=size)
            .map(|number| format!("Student {number}\n"))
            .collect();
        fs::write(list, names)?;
    }
    for format in ["text", "csv", "json", "gift"] {
        let [small, large] = in_turns(5, |which| {
            let mut quiz = Command::new(env!("CARGO_BIN_EXE_hanoi"));
            quiz.args([
                "quiz",
                "--seed",
                "1",
                "--key",
                "--format",
                format,
                "--students",
            ])
            .arg(&lists[which])
            .stdout(Stdio::null())
            .stderr(Stdio::null());
            time(|| assert!(quiz.status().is_ok_and(|status| status.success())))
        });
        let what = format!("{format}, 10,000 students ({large:.2} s) over 1,000 ({small:.3} s)");
        report(&what, large / small, AtMost(12.0));
    }
    Ok(())
}
