//! What progress and its gradebook cost: the server's processor time while every student of a hall turns
//! a page each second, against the same hall without them. Linux only.
//!
//! `cargo bench --bench progress -- STUDENTS` tries another number than 500.

#[path = "../tests/program/support/class.rs"]
mod class;
#[allow(dead_code, reason = "the classroom's benchmark uses the rest")]
#[path = "support/hall.rs"]
mod hall;
#[path = "../tests/program/support/pty.rs"]
mod pty;
#[path = "../tests/program/support/student.rs"]
mod student;
mod support;

use std::{env, fs, time::Duration};

use hall::Hall;
use support::{
    Outcome,
    Target::{AtLeast, AtMost},
    in_turns, report,
};

const STUDENTS: u32 = 500;
const PAGE_TIME: Duration = Duration::from_secs(1);
const ROUNDS: usize = 7;
const LESSON: &str = "--headless --lesson recursion";

fn main() -> Outcome {
    let students = match env::args().skip(1).find(|it| !it.starts_with('-')) {
        Some(count) => count.parse()?,
        None => STUDENTS,
    };
    hall::allow_many_files()?;

    let folder = tempfile::tempdir()?;
    let [file, results] = ["progress.json", "results.csv"].map(|it| folder.path().join(it));
    let mut halls = [
        Hall::open(&format!("{LESSON} --results {}", results.display()))?,
        Hall::open(&format!("{LESSON} --progress {}", file.display()))?,
    ];
    for hall in &mut halls {
        hall.fill(students as usize, &(80..=80, 24..=24));
    }
    let [without, with] = in_turns(ROUNDS, |which| turn_pages(&mut halls[which], students));
    println!("the server's seconds a round: {without:.2} without progress, {with:.2} with it");
    let saved = fs::read_to_string(file)?.matches("bookmark").count();
    report(
        "students in the file",
        saved as f64,
        AtLeast(students.into()),
    );
    report("with progress / without", with / without, AtMost(1.1));
    Ok(())
}

/// Gives the server's processor time, the last save included.
fn turn_pages(hall: &mut Hall, students: u32) -> f64 {
    let before = hall.processor_seconds();
    for key in ["]", "]", "]", "[", "[", "["] {
        for keyboard in hall.keyboards.clone() {
            keyboard.send(key).expect("a student has been dropped");
            hall.wait(PAGE_TIME / students);
        }
    }
    hall.wait(PAGE_TIME);
    hall.processor_seconds() - before
}
