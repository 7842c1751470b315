//! What a seek and a redraw cost as the disks grow.

mod support;

use hanoi::offscreen::Screen;
use support::{Outcome, Target::AtMost, in_turns, report, time};

const SEEKS: usize = 500;

fn main() -> Outcome {
    for view in ["towers", "recursion", "digits", "map"] {
        let open = |disks| Screen::new(&["-n", disks, "--mode", "match", "--view", view]);
        let mut screens = [open("8")?, open("64")?, open("1000")?];
        let mut random = fastrand::Rng::with_seed(1883);
        let seeks: Vec<_> = (0..SEEKS).map(|_| format!("g{:.6}%\r", 100.0 * random.f64())).collect();
        let [small, medium, large] = in_turns(15, |which| {
            let screen = &mut screens[which];
            1e6 * time(|| seeks.iter().for_each(|keys| _ = std::hint::black_box(screen.press(keys))))
                / SEEKS as f64
        });
        println!(
            "{view}: seek and redraw at 80x24: {small:.0} us with 8 disks, {medium:.0} with 64, {large:.0} with 1,000"
        );
        report("64 disks / 8 disks", medium / small, AtMost(2.0));
        report("1,000 disks / 8 disks", large / small, AtMost(10.0));
    }
    Ok(())
}
