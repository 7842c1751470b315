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
    let quiz = |which: usize| {
        let mut quiz = Command::new(env!("CARGO_BIN_EXE_hanoi"));
        quiz.args(["quiz", "--seed", "1", "--students"]);
        quiz.arg(&lists[which]).stderr(Stdio::null());
        quiz
    };
    let measure = |what: &str, add_flags: &dyn Fn(&mut Command, usize)| {
        let [small, large] = in_turns(5, |which| {
            let mut quiz = quiz(which);
            add_flags(quiz.stdout(Stdio::null()), which);
            time(|| assert!(quiz.status().is_ok_and(|status| status.success())))
        });
        let what = format!("{what}, 10,000 students ({large:.2} s) over 1,000 ({small:.3} s)");
        report(&what, large / small, AtMost(12.0));
    };
    for format in ["text", "csv", "json", "gift"] {
        measure(format, &|quiz, _| {
            _ = quiz.args(["--key", "--format", format])
        });
    }
    let keys = lists.each_ref().map(|list| list.with_extension("csv"));
    for (which, key) in keys.iter().enumerate() {
        fs::write(key, quiz(which).arg("--answers").output()?.stdout)?;
    }
    measure("marking", &|quiz, which| {
        _ = quiz.arg("--mark").arg(&keys[which])
    });
    Ok(())
}
