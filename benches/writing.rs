//! What typed code can cost: one student's screen, and a server with 500 students. Linux only.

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
    env, fs,
    process::{self, Command},
    time::{Duration, Instant},
};

use hall::Hall;
use hanoi::offscreen::Screen;
use support::{Outcome, Target::AtMost, median, memory, report, time};

const STUDENTS: usize = 500;
const RUN: &str = "\x12";
const LESSON: &str = "version = 2\ntitle = 'Blank'\n[[page]]\ntext = 'Write.'\ntask = 'Write.'\n\
                      disks = 6\ngoal.write = 'any'\ncode = 'def move(n, src, dst, spare):'";
const DAVE: &str =
    "if n == 0: return\nmove(n-1, src, spare, dst)\ncarry(n, src, dst)\nmove(n-1, spare, dst, src)";

/// Each spends the whole budget on one kind of work.
const COSTLY: [&str; 22] = [
    "n = 0\nwhile True: pass",
    "a = 0\nwhile True: a = (a + 1) % 7",
    "a = 1\nwhile True: a = -a ** 3",
    "a = 3 ** 3000\nwhile True: a * a",
    "a = 3 ** 3000\nwhile True: a * a // (a + 1)",
    "a = 3 ** 4000\nwhile True: str(a)",
    "a = '7' * 2900\nwhile True: int(a)",
    "a = 'é' * 2000\nwhile True: a in a + a",
    "a = 'é\\n' * 500\nwhile True: print(a or carry)",
    "a = 1\nwhile True: print(a or carry)",
    "a = 0\nwhile True: f'{a}{a}'",
    "a = [0] * 99\nwhile True: a == a[:] and 1 in a and max(a)",
    "a = [0] * 999\nwhile True: 1 in a",
    "a = []\nwhile True: a = [a]",
    "a = []\nwhile True: a.append(len(a))",
    "a = 'ab' * 999\nwhile True: [c for c in a]",
    "a = [0]\nwhile True: a.pop(); a += (1,); isinstance(a, int)",
    "a = 0\nwhile True: carry(1, src, dst); carry(1, dst, src)",
    "if n < 1: return\nwhile True: move(0, src, dst, spare)",
    "def move(n, a, b, c):\n while True: f()\ndef f(): pass",
    "a = [n] * 9\nreturn move(n + 1, src, dst, a)",
    "a = [0]\nfor i in range(40): a = [a, a]\nreturn a",
];

fn main() -> Outcome {
    if let [_, flag, lesson, code] = &Vec::from_iter(env::args())[..]
        && flag == "--judge"
    {
        return judge(lesson, code);
    }
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("blank.toml").display().to_string();
    fs::write(&path, LESSON)?;

    let (right, _) = cost(&path, DAVE)?;
    let (mut slowest, mut most_memory) = ((0.0, String::new()), 0.0_f64);
    for code in COSTLY.map(padded) {
        let (milliseconds, mebibytes) = cost(&path, &code)?;
        let work = code
            .lines()
            .find(|line| line.contains("while") || line.starts_with("return"));
        println!(
            "{milliseconds:6.2} ms {mebibytes:5.2} MiB  {}",
            work.unwrap_or_default()
        );
        most_memory = most_memory.max(mebibytes);
        if milliseconds > slowest.0 {
            slowest = (milliseconds, code);
        }
    }
    let (milliseconds, code) = slowest;
    println!(
        "Dave's procedure takes {right:.2} ms; costliest / Dave's: {:.1}",
        milliseconds / right
    );
    report(
        "ms to judge and draw the costliest",
        milliseconds,
        AtMost(10.0),
    );
    report("MiB for the largest", most_memory, AtMost(4.0));
    submit_together(&path, &code)
}

/// With as many more lines to parse as the editor holds.
fn padded(code: &str) -> String {
    let line = format!("\n1{}", "+1".repeat(47));
    code.to_owned() + &line.repeat(26)
}

fn pasted(code: &str) -> String {
    format!("\x1b[200~{code}\x1b[201~")
}

/// Milliseconds and MiB. A process of its own has no freed memory to reuse.
fn cost(lesson: &str, code: &str) -> Outcome<(f64, f64)> {
    let output = Command::new(env::current_exe()?)
        .args(["--judge", lesson, code])
        .output()?;
    let text = String::from_utf8(output.stdout)?;
    let figures = text.trim().split_once(' ');
    let (milliseconds, mebibytes) =
        figures.ok_or_else(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
    Ok((milliseconds.parse()?, mebibytes.parse()?))
}

/// Prints the time from Ctrl-R to the frame with the verdict, and the memory that the first run adds.
fn judge(lesson: &str, code: &str) -> Outcome {
    let own = |field| memory(process::id(), field).unwrap_or(f64::NAN) / 1024.0;
    let (mut samples, mut mebibytes) = (Vec::new(), None);
    for _ in 0..7 {
        let mut screen = Screen::new(&["--lesson", lesson], (80, 24))?;
        screen.press(&pasted(code));
        screen.wait(Duration::from_secs(1));
        let (before, mut frame) = (own("VmRSS"), Vec::new());
        samples.push(1e3 * time(|| frame = screen.press(RUN)));
        mebibytes.get_or_insert(own("VmHWM") - before);
        assert!(
            String::from_utf8(frame)?.contains(['×', '√']),
            "no verdict on {code}"
        );
    }
    println!("{} {}", median(samples), mebibytes.unwrap_or(f64::NAN));
    Ok(())
}

/// Everyone has typed the code, and sends it within one second. Meanwhile the teacher opens the help.
fn submit_together(lesson: &str, code: &str) -> Outcome {
    const RUSH: Duration = Duration::from_secs(1);
    hall::allow_many_files()?;
    let mut hall = Hall::open(&format!("--lesson {lesson}"))?;
    hall.fill(STUDENTS, &(80..=160, 24..=50));
    hall.teacher.press("\x1b");
    hall.wait(RUSH);
    hall.teacher.press("A");
    hall.teacher.sees(&format!("0 of {STUDENTS} answered"));
    hall.wait(RUSH);
    let keys: &'static str = pasted(code).leak();
    for keyboard in &hall.keyboards {
        keyboard.send(keys)?;
    }
    hall.wait(5 * RUSH);

    let (resident, busy) = (hall.resident(), hall.processor_seconds());
    let start = Instant::now();
    for (seat, keyboard) in hall.keyboards.iter().cloned().enumerate() {
        hall.clients.spawn(async move {
            let due = start + RUSH.mul_f64(seat as f64 / STUDENTS as f64);
            tokio::time::sleep_until(due.into()).await;
            keyboard.send(RUN)
        });
    }
    hall.wait(RUSH.mul_f64(0.8));
    let answering = time(|| _ = hall.teacher.press("?").sees("this help"));
    let all = format!("{STUDENTS} of {STUDENTS} answered");
    hall.teacher.press("?").sees(&all);
    let ratio = start.elapsed().div_duration_f64(RUSH);
    report("time to count them / time to submit", ratio, AtMost(3.0));
    report(
        "ms for a teacher's key meanwhile",
        1e3 * answering,
        AtMost(100.0),
    );
    let each = (hall.resident() - resident) / STUDENTS as f64;
    let seconds = hall.processor_seconds() - busy;
    println!(
        "The server took {seconds:.1} s of processor time, and {each:.0} KiB for each answer."
    );
    Ok(())
}
