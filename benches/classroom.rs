//! A lecture hall on loopback: the real server, and 500 SSH clients in this process. Linux only.
//!
//! `cargo bench --bench classroom -- PART…` runs only those of [`PARTS`].

#[path = "../tests/program/support/class.rs"]
mod class;
#[path = "support/hall.rs"]
mod hall;
#[path = "../tests/program/support/pty.rs"]
mod pty;
#[path = "../tests/program/support/student.rs"]
mod student;
mod support;

use std::{
    env, fs,
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use hall::{Hall, Windows};
use hanoi::offscreen::Screen;
use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::Buffer,
    layout::Rect,
    widgets::{Block, Paragraph, Widget},
};
use student::Student;
use support::{
    Outcome,
    Target::{AtLeast, AtMost},
    in_turns, median, report, time,
};

const STUDENTS: usize = 500;
const PLAY: Duration = Duration::from_secs(10);
/// The allocator keeps what the busiest moment needed, and that varies by about this much.
const FLAT: f64 = 1.1;

type Part = fn() -> Outcome;
const PARTS: [(&str, Part); 5] = [
    ("steps", steps),
    ("windows", windows),
    ("playing", playing),
    ("answers", answers),
    ("memory", stalling_and_churning),
];

const CLASSIC: Windows = (80..=80, 24..=24);
const MIXED: Windows = (80..=160, 24..=50);
const MAXIMISED: Windows = (170..=240, 45..=65);
const SCENE: &str = "-n 12 --speed 50";

fn main() -> Outcome {
    hall::allow_many_files()?;
    let chosen: Vec<_> = env::args()
        .skip(1)
        .filter(|it| !it.starts_with('-'))
        .collect();
    let names = PARTS.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|it| !names.contains(&it.as_str())) {
        return Err(format!("{unknown} is none of {}", names.join(", ")).into());
    }
    for (name, part) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|it| it == name) {
            part()?;
        }
    }
    Ok(())
}

fn steps() -> Outcome {
    let mut hall = Hall::open(SCENE)?;
    hall.fill(STUDENTS, &CLASSIC);
    hall.paused();
    hall.stepping()
}

/// The server's processor time for each frame that a student receives.
fn windows() -> Outcome {
    const TURN: Duration = Duration::from_secs(3);
    for (name, windows) in [
        ("80×24", CLASSIC),
        ("mixed", MIXED),
        ("maximised", MAXIMISED),
    ] {
        let mut hall = Hall::open(SCENE)?;
        hall.fill(STUDENTS / 2, &windows);
        let [ours, bare] = in_turns(5, |which| match which {
            0 => {
                let (frames, seconds) = hall.play(TURN);
                1e6 * seconds / frames.iter().sum::<u64>() as f64
            }
            _ => 1e6 * bare_frame(&windows),
        });
        let what = format!("a follower's frame, {name} ({ours:.0} µs) / a bare one ({bare:.0} µs)");
        report(&what, ours / bare, AtMost(2.5));
    }
    Ok(())
}

/// The seconds that ratatui alone takes to fill the middle one of these windows with text, compare
/// it with the last frame, and encode the one line that has changed.
fn bare_frame((columns, rows): &Windows) -> f64 {
    const FRAMES: usize = 2000;
    let [width, height] = [columns, rows].map(|it| it.start().midpoint(*it.end()) as u16);
    let area = Rect::new(0, 0, width, height);
    let page = ("disk ".repeat(usize::from(width) / 5) + "\n").repeat(height.into());
    let mut last = Buffer::empty(area);
    let seconds = time(|| {
        for number in 0..FRAMES {
            let mut next = Buffer::empty(area);
            let frame = Block::bordered().title(format!("Move {number}"));
            Paragraph::new(page.as_str())
                .block(frame)
                .render(area, &mut next);
            let mut bytes = Vec::new();
            _ = CrosstermBackend::new(&mut bytes).draw(last.diff(&next).into_iter());
            std::hint::black_box(bytes);
            last = next;
        }
    });
    seconds / FRAMES as f64
}

fn playing() -> Outcome {
    let mut hall = Hall::open(SCENE)?;
    let empty = hall.resident();
    hall.fill(STUDENTS, &MIXED);
    let (frames, seconds) = hall.play(PLAY);
    let fewest = frames.into_iter().min().unwrap_or(0) as f64;
    let (span, memory) = (PLAY.as_secs_f64(), hall.resident() - empty);
    report(
        "frames a second, slowest student",
        fewest / span,
        AtLeast(10.0),
    );
    report("cores used by the server", seconds / span, AtMost(1.5));
    report("KiB a student", memory / STUDENTS as f64, AtMost(600.0));
    Ok(())
}

/// The whole hall answers within a second, while the teacher opens and closes the roster.
fn answers() -> Outcome {
    const RUSH: Duration = Duration::from_secs(1);
    let mut empty = Hall::open(SCENE)?;
    empty.teacher.press("A\r").sees("0 of 0 answered");
    let alone = median(empty.time_keys(RUSH));
    drop(empty);

    let mut hall = Hall::open(SCENE)?;
    hall.fill(STUDENTS, &MIXED);
    hall.teacher
        .press("A\r")
        .sees(&format!("0 of {STUDENTS} answered"));
    hall.wait(RUSH);
    let start = Instant::now();
    for (seat, keyboard) in hall.keyboards.iter().cloned().enumerate() {
        hall.clients.spawn(async move {
            let due = start + RUSH.mul_f64(seat as f64 / STUDENTS as f64);
            tokio::time::sleep_until(due.into()).await;
            keyboard.send(["a b\r", "a c\r"][seat % 2])
        });
    }
    let meanwhile = median(hall.time_keys(RUSH));
    while hall.marks()? < STUDENTS && start.elapsed() < 10 * RUSH {
        hall.wait(Duration::from_millis(10));
    }
    let saved = start.elapsed();
    hall.teacher
        .sees(&format!("{STUDENTS} of {STUDENTS} answered"));
    hall.teacher
        .press("A")
        .sees(&format!("{} of {STUDENTS} right", STUDENTS / 2));
    report(
        "answers on disk",
        hall.marks()? as f64,
        AtLeast(STUDENTS as f64),
    );
    report(
        "time to disk / time to answer",
        saved.div_duration_f64(RUSH),
        AtMost(2.0),
    );
    println!("the teacher's keys: {alone:.2} ms in an empty room, {meanwhile:.2} ms meanwhile");
    report(
        "keys meanwhile / empty room",
        meanwhile / alone,
        AtMost(5.0),
    );
    Ok(())
}

fn stalling_and_churning() -> Outcome {
    let mut hall = Hall::open("-n 64 --speed 1e20")?;
    hall.stalled();
    hall.churning();
    Ok(())
}

impl Hall {
    /// How many rows of the gradebook have a mark after the one for presence.
    fn marks(&self) -> Outcome<usize> {
        let text = fs::read_to_string(self.folder.path().join("gradebook.csv"))?;
        let is_marked = |row: &&str| row.ends_with(",1,1") || row.ends_with(",1,0");
        Ok(text.lines().filter(is_marked).count())
    }

    /// Opens and closes the roster for a while, and gives the milliseconds that each key took.
    fn time_keys(&mut self, span: Duration) -> Vec<f64> {
        let (start, mut times) = (Instant::now(), Vec::new());
        while start.elapsed() < span {
            for (key, is_open) in [("R", true), ("x", false)] {
                times.push(
                    1e3 * time(|| {
                        self.teacher.press(key);
                        while self.teacher.screen().contents().contains("Esc closes") != is_open {
                            assert!(self.teacher.read(pty::PATIENCE));
                        }
                    }),
                );
                self.wait(Duration::from_millis(20));
            }
        }
        times
    }

    fn paused(&mut self) {
        let before: u64 = self.frames().iter().sum();
        self.wait(Duration::from_secs(3));
        report(
            "frames sent while paused",
            (self.frames().iter().sum::<u64>() - before) as f64,
            AtMost(0.0),
        );
    }

    fn stepping(&mut self) -> Outcome {
        let mut local = Screen::new(&["-n", "12", "--speed", "50"], (80, 24))?;
        let (mut drawing, mut reaching) = (Vec::new(), Vec::new());
        for _ in 0..15 {
            drawing.push(
                1e3 * time(|| {
                    (0..STUDENTS).for_each(|_| _ = std::hint::black_box(local.press("l")))
                }),
            );
            let (before, pressed) = (self.frames(), self.began.elapsed());
            self.teacher.press("l");
            self.wait(Duration::from_millis(500));
            assert!(
                self.frames()
                    .iter()
                    .zip(before)
                    .all(|(&now, before)| now > before),
                "a student missed a step"
            );
            let last = self
                .tallies
                .iter()
                .map(|tally| tally.last_frame_micros.load(Relaxed))
                .max()
                .unwrap_or(0);
            reaching.push(last as f64 / 1e3 - pressed.as_secs_f64() * 1e3);
        }
        let (drawing, reaching) = (median(drawing), median(reaching));
        println!(
            "a step reaches the last student in {reaching:.0} ms; {STUDENTS} local frames take {drawing:.0} ms"
        );
        report("step / local frames", reaching / drawing, AtMost(5.0));
        Ok(())
    }

    /// Clients that never read. Their own queues fill in the first seconds, and then their sockets.
    fn stalled(&mut self) {
        let _stalled: Vec<_> = (0..20)
            .map(|seat| {
                self.clients
                    .block_on(Student::join(self.port, &format!("stalled {seat}")))
            })
            .collect();
        self.teacher.press(" ");
        self.wait(Duration::from_secs(10));
        let before = self.settled();
        self.wait(Duration::from_secs(30));
        let after = self.settled();
        println!("20 stalled clients: {before} KiB after 10 s, {after} KiB 30 s later");
        report("memory after / before", after / before, AtMost(FLAT));
        self.teacher.press(" ");
    }

    fn churning(&mut self) {
        let mut visit = |rounds| {
            for _ in 0..rounds {
                let port = self.port;
                let visits: Vec<_> = (0..20)
                    .map(|_| self.clients.spawn(Student::join(port, "visitor")))
                    .collect();
                visits
                    .into_iter()
                    .for_each(|visit| _ = self.clients.block_on(visit).expect("a join failed"));
                self.wait(Duration::from_millis(5));
            }
            self.teacher.sees(" 0 students");
            self.resident()
        };
        let levels = [50, 250, 250, 250].map(&mut visit);
        println!("KiB after 1,000 joins and leaves, and after each 5,000 more: {levels:?}");
        report(
            "memory after 16,000 / after 1,000",
            levels[3] / levels[0],
            AtMost(FLAT),
        );
    }
}
