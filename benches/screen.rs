//! What a seek and a redraw cost as the disks grow, and how a slow link feels.

#[path = "../tests/program/support/pty.rs"]
mod pty;
mod support;

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use hanoi::offscreen::Screen;
use pty::Pty;
use support::{Outcome, Target::AtMost, in_turns, report, time};

const VIEWS: [&str; 4] = ["towers", "recursion", "digits", "map"];
const SEEKS: usize = 500;

fn main() -> Outcome {
    for view in VIEWS {
        let open = |disks| Screen::new(&["-n", disks, "--mode", "match", "--view", view], (80, 24));
        let mut screens = [open("8")?, open("64")?, open("1000")?];
        let mut random = fastrand::Rng::with_seed(1883);
        let seeks: Vec<_> = (0..SEEKS)
            .map(|_| format!("g{:.6}%\r", 100.0 * random.f64()))
            .collect();
        let [small, medium, large] = in_turns(15, |which| {
            let screen = &mut screens[which];
            1e6 * time(|| {
                seeks
                    .iter()
                    .for_each(|keys| _ = std::hint::black_box(screen.press(keys)))
            }) / SEEKS as f64
        });
        println!(
            "{view}: seek and redraw at 80x24: {small:.0} us with 8 disks, {medium:.0} with 64, {large:.0} with 1,000"
        );
        report("64 disks / 8 disks", medium / small, AtMost(1.5));
        report("1,000 disks / 8 disks", large / small, AtMost(3.0));
    }
    frames()?;
    for (answers, kind) in [(true, "answers"), (false, "never answers")] {
        report(
            &format!("seconds from q to the shell at 10 kB/s, terminal that {kind}"),
            slow_link(answers),
            AtMost(1.0),
        );
    }
    Ok(())
}

/// What one step costs in a larger window, which shows more.
fn frames() -> Outcome {
    let sizes = [(80, 24), (120, 35), (200, 50)];
    for view in VIEWS.into_iter().chain(["all"]) {
        let open = |size| Screen::new(&["-n", "12", "--speed", "50", "--view", view], size);
        let mut screens = [open(sizes[0])?, open(sizes[1])?, open(sizes[2])?];
        let [small, medium, large] = in_turns(7, |which| {
            let screen = &mut screens[which];
            1e6 * time(|| (0..SEEKS).for_each(|_| _ = std::hint::black_box(screen.press("l"))))
                / SEEKS as f64
        });
        println!(
            "{view}: a step with 12 disks: {small:.0} us at 80x24, {medium:.0} at 120x35, {large:.0} at 200x50"
        );
    }
    Ok(())
}

/// Plays at top speed on a terminal that takes 10 kB a second, then times a `q`.
fn slow_link(answers: bool) -> f64 {
    let mut terminal = Pty::spawn(
        env!("CARGO_BIN_EXE_hanoi"),
        &["-n", "20", "--speed", "1e8", "--play"],
    );
    let (start, mut answered) = (Instant::now(), 0);
    let mut read = |terminal: &mut Pty| {
        let is_open = terminal.read(Duration::from_secs(1));
        sleep(
            Duration::from_secs_f64(terminal.received.len() as f64 / 10_000.0)
                .saturating_sub(start.elapsed()),
        );
        let asked = terminal
            .received
            .windows(4)
            .filter(|bytes| bytes == b"\x1b[6n")
            .count();
        if answers && is_open && terminal.screen().alternate_screen() {
            terminal.press(&"\x1b[1;1R".repeat(asked - std::mem::replace(&mut answered, asked)));
        }
        is_open
    };
    while start.elapsed() < Duration::from_secs(5) {
        read(&mut terminal);
    }
    terminal.press("q");
    time(|| while terminal.screen().alternate_screen() && read(&mut terminal) {})
}
