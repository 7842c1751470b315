//! `hanoi trace` against viztracer, and what a long run costs in time and memory. It needs Python.

#[path = "../tests/program/support/pty.rs"]
mod pty;
mod support;

use std::{
    fs,
    hint::black_box,
    path::Path,
    process::{Command, Stdio},
};

use hanoi::offscreen::Screen;
use pty::Pty;
use support::{Outcome, Target::AtMost, in_turns, median, memory, report, time};

const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");
const SOLVER: &str = "def shift(k, here, rest, there):
    if k == 0:
        return
    shift(k - 1, here, there, rest)
    print(here, '->', there)
    shift(k - 1, rest, here, there)

shift(14, 'A', 'B', 'C')
";
/// So many disks fill a trace with 1,000,000 events.
const FULL: &str = "18";
const EVENTS: f64 = 1e6;
/// The footer is drawn last.
const DRAWN: &str = "q quit";

fn main() -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("my.py");
    fs::write(&path, SOLVER)?;
    let file = path
        .to_str()
        .ok_or("the temporary folder's path is no text")?;
    against_viztracer(file, folder.path());
    keys(file)?;
    bytes_an_event(file);
    saving(file)
}

fn seconds_of(command: &mut Command) -> f64 {
    time(|| {
        assert!(
            command
                .stdin(Stdio::null())
                .output()
                .unwrap()
                .status
                .success()
        )
    })
}

fn against_viztracer(file: &str, folder: &Path) {
    if Command::new("viztracer").arg("--version").output().is_err() {
        return println!("skipped: viztracer is not on the path (pip install viztracer)");
    }
    let flags = [
        "--log_func_args",
        "--log_func_retval",
        "--ignore_c_function",
        file,
    ];
    let [viztracer, pipe, frame] = in_turns(7, |which| match which {
        0 => seconds_of(Command::new("viztracer").args(flags).current_dir(folder)),
        1 => seconds_of(Command::new(HANOI).args(["trace", file])),
        _ => {
            let mut screen = None;
            let seconds = time(|| {
                _ = screen
                    .insert(Pty::spawn(HANOI, &["trace", file]))
                    .sees(DRAWN)
            });
            screen.map(|mut screen| screen.press("q").ends());
            seconds
        }
    });
    println!(
        "14 disks: viztracer {viztracer:.2} s, the first frame {frame:.2} s, into a pipe {pipe:.2} s"
    );
    report(
        "to the first frame / viztracer",
        frame / viztracer,
        AtMost(0.5),
    );
    report("into a pipe / viztracer", pipe / viztracer, AtMost(0.5));
}

fn keys(file: &str) -> Outcome {
    const PLACES: usize = 100;
    let open = |disks| Screen::new(&["trace", "--trust", file, "-n", disks], (80, 24));
    let mut screens = [open("3")?, open(FULL)?];
    let mut random = fastrand::Rng::with_seed(1883);
    let mut seek = || format!("g{:.4}%\r", 15.0 + 70.0 * random.f64());
    for (what, key) in [
        ("a step", Some("s")),
        ("a step back", Some("S")),
        ("a seek", None),
    ] {
        let [small, large] = in_turns(15, |which| {
            let screen = &mut screens[which];
            let mut seconds = 0.0;
            for _ in 0..PLACES {
                screen.press(&seek());
                let keys = key.map_or_else(&mut seek, String::from);
                seconds += time(|| _ = black_box(screen.press(&keys)));
            }
            1e6 * seconds / PLACES as f64
        });
        println!(
            "{what} and redraw at 80x24: {small:.0} us with 3 disks, {large:.0} in 1,000,000 events"
        );
        report("1,000,000 events / 3 disks", large / small, AtMost(2.0));
    }
    Ok(())
}

fn bytes_an_event(file: &str) {
    let kibibytes = |disks| {
        let mut screen = Pty::spawn(HANOI, &["trace", file, "-n", disks]);
        let pid = screen.sees(DRAWN).pid();
        let figures = memory(pid, "VmRSS").zip(memory(pid, "VmHWM"));
        screen.press("q").ends();
        figures
    };
    let Some(((small, _), (kept, peak))) = kibibytes("3").zip(kibibytes(FULL)) else {
        return println!("skipped: memory is measured on Linux only");
    };
    for (what, large) in [
        ("bytes an event, kept", kept),
        ("bytes an event, at the peak", peak),
    ] {
        report(what, (large - small) * 1024.0 / EVENTS, AtMost(150.0));
    }
}

fn saving(file: &str) -> Outcome {
    const SAVES: usize = 15;
    let start = |_| seconds_of(Command::new("python3").args(["-c", "pass"]));
    let python = median((0..SAVES).map(start).collect());
    let solver = SOLVER.replace("14", "int(input())");
    fs::write(file, &solver)?;
    let mut screen = Pty::spawn(HANOI, &["trace", file]);
    screen.sees(DRAWN);
    let mut samples = Vec::new();
    for save in 0..SAVES {
        // A wrong solver takes the most runs.
        let comment = format!("# save {save}.");
        fs::write(
            file,
            solver.replace("rest, here, there", "rest, there, here") + &comment,
        )?;
        samples.push(time(|| _ = screen.sees(&comment)));
    }
    screen.press("q").ends();
    let save = median(samples);
    println!("from a save to the new frame: {save:.2} s; Python starts in {python:.2} s");
    report(
        "seconds more than Python's start",
        save - python,
        AtMost(0.3),
    );
    Ok(())
}
