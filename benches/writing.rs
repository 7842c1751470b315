//! What a typed procedure can cost: one student's screen, and a server with 500 students. Linux only.

#[path = "../tests/program/support/class.rs"]
mod class;
#[allow(dead_code, reason = "the other benchmarks use the rest")]
#[path = "support/hall.rs"]
mod hall;
#[path = "../tests/program/support/pty.rs"]
mod pty;
#[path = "../tests/program/support/student.rs"]
mod student;
mod support;

use std::{
    fs,
    time::{Duration, Instant},
};

use hall::Hall;
use hanoi::offscreen::Screen;
use support::{Outcome, Target::AtMost, median, report, time};

const STUDENTS: usize = 500;
/// The most that a page can have below the `def`.
const LINES: usize = 14;
const DAVE: [&str; 4] = [
    "if n <= 0: return",
    "move(n-1, src, spare, dst)",
    "carry(n, src, dst)",
    "move(n-1, spare, dst, src)",
];

fn main() -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("blank.toml").display().to_string();
    let blanks = "    ___\n".repeat(LINES);
    let lesson = format!(
        "version = 2\ntitle = 'Blank'\n[[page]]\ntext = 'Write.'\ntask = 'Write.'\ndisks = 6\n\
         goal.write = 'any'\ncode = '''\ndef move(n, src, dst, spare):\n{blanks}'''"
    );
    fs::write(&path, lesson)?;

    let right = judging_time(&path, &DAVE)?;
    let mut costliest = (0.0, Vec::new());
    for lines in wasteful_procedures() {
        let milliseconds = judging_time(&path, &lines)?;
        if milliseconds > costliest.0 {
            costliest = (milliseconds, lines);
        }
    }
    let (milliseconds, lines) = costliest;
    println!("Dave's procedure is judged and drawn in {right:.2} ms. The costliest: {lines:#?}");
    println!("costliest / Dave's: {:.1}", milliseconds / right);
    report("ms to judge and draw it", milliseconds, AtMost(10.0));
    submit_together(&path, &lines)
}

/// The keys that fill in every line but run nothing yet.
fn typed(lines: &[&str]) -> String {
    let mut lines = lines.to_vec();
    lines.resize(LINES, " ");
    lines.join("\r")
}

/// Milliseconds from the last Enter to the frame with the verdict.
fn judging_time(lesson: &str, lines: &[&str]) -> Outcome<f64> {
    let mut samples = Vec::new();
    for _ in 0..3 {
        let mut screen = Screen::new(&["--lesson", lesson], (80, 24))?;
        screen.press(&typed(lines));
        screen.wait(Duration::from_secs(1));
        let mut frame = Vec::new();
        samples.push(1e3 * time(|| frame = screen.press("\r")));
        let frame = String::from_utf8(frame)?;
        assert!(frame.contains(['×', '√']), "no verdict on {lines:?}");
    }
    Ok(median(samples))
}

/// A run stops at its first illegal move, so the costliest procedures are right but for calls that
/// move nothing. These use all the spare lines on such calls, shared in every way between the branches.
fn wasteful_procedures() -> Vec<Vec<&'static str>> {
    const IDLE: [&str; 2] = ["move(n-1, src, src, src)", "move(n-2, src, src, src)"];
    let spare = LINES - DAVE.len() - 2;
    let mut procedures = Vec::new();
    for under_if in 1..spare {
        for smaller in 0..=spare {
            for place in 1..=DAVE.len() {
                let mut idle = (0..spare).map(|index| IDLE[usize::from(index + smaller >= spare)]);
                let mut lines = DAVE.to_vec();
                lines.splice(place..place, idle.by_ref().take(under_if));
                lines.insert(1, "if allowed(src, dst):");
                lines.push("else:");
                lines.extend(idle);
                procedures.push(lines);
            }
        }
    }
    procedures
}

/// Everyone has typed the procedure, and presses Enter within one second.
fn submit_together(lesson: &str, lines: &[&str]) -> Outcome {
    const RUSH: Duration = Duration::from_secs(1);
    hall::allow_many_files()?;
    let mut hall = Hall::open(&format!("--lesson {lesson}"))?;
    hall.fill(STUDENTS, &(80..=160, 24..=50));
    hall.teacher.press("\x1b");
    hall.wait(RUSH);
    hall.teacher.press("A");
    hall.teacher.sees(&format!("0 of {STUDENTS} answered"));
    hall.wait(RUSH);
    let keys: &'static str = typed(lines).leak();
    for keyboard in &hall.keyboards {
        keyboard.send(keys)?;
    }
    hall.wait(5 * RUSH);

    let start = Instant::now();
    for (seat, keyboard) in hall.keyboards.iter().cloned().enumerate() {
        hall.clients.spawn(async move {
            let due = start + RUSH.mul_f64(seat as f64 / STUDENTS as f64);
            tokio::time::sleep_until(due.into()).await;
            keyboard.send("\r")
        });
    }
    let all = format!("{STUDENTS} of {STUDENTS} answered");
    hall.teacher.sees(&all);
    let ratio = start.elapsed().div_duration_f64(RUSH);
    report("time to count them / time to submit", ratio, AtMost(2.0));
    Ok(())
}
