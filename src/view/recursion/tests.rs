//! Recorded programs on the screen. The traces are built by hand, so no test here needs Python.

use std::{sync::Arc, time::Duration};

use insta::assert_snapshot;
use ratatui::{buffer::Buffer, layout::Size};

use crate::{
    app::{App, Event, scene::Scene},
    puzzle::{Disks, Peg, Rules, Tower},
    stage::{Stage, speed::Speed, traced::Traced},
    text::pegs::PegNames,
    trace::{Blame, Builder, Carry, FunctionId, Line, Moves, Recording, Trace},
    view::{draw_on, tests::Rows, theme::Theme},
};

const fn on(line: u32) -> Option<Line> {
    Some(Line(line))
}

fn traced(trace: Trace, moves: Option<Moves>) -> Traced {
    let blame = match &moves {
        Some(moves) => Blame::of_tower(&trace, moves),
        None => Blame::of_ending(&trace),
    };
    Traced::new(
        Arc::new(Recording {
            trace,
            moves,
            blame,
        }),
        "my.py",
    )
}

pub fn open(traced: Traced) -> App {
    let stage = Stage::tracing(traced, Speed::default());
    App::new(Scene::new(stage, PegNames::letters()), 0)
}

fn now(app: &App) -> usize {
    app.scene.stage.traced_moment().unwrap().1.0
}

fn after(app: &mut App, keys: &str) -> String {
    app.type_keys(keys);
    app.settle();
    app.screen()
}

fn screen_of(app: &App, width: u16, height: u16) -> String {
    let mut buf = Buffer::default();
    draw_on(&mut buf, app, Theme::COLOUR, Size::new(width, height));
    buf.text()
}

/// `fib`, after so many lines of comments.
pub fn fib(n: u32, above: u32) -> Traced {
    fn call(run: &mut Builder, fib: FunctionId, n: u32, line: u32, above: u32) -> u32 {
        run.call(fib, [n.to_string()], on(above + line));
        let (value, line) = match n {
            0 | 1 => (n, 3),
            _ => (
                call(run, fib, n - 1, 4, above) + call(run, fib, n - 2, 4, above),
                4,
            ),
        };
        run.returns(&value.to_string(), on(above + line));
        value
    }
    let mut source: String = (1..=above).map(|line| format!("# note {line}\n")).collect();
    source += "def fib(n):\n    if n < 2:\n        return n\n    return fib(n - 1) + fib(n - 2)\n";
    let mut run = Builder::new(&format!("{source}\nprint(fib({n}))"));
    let function = run.function("fib", ["n"], on(above + 1));
    let value = call(&mut run, function, n, 6, above);
    run.write(&format!("{value}\n"), on(above + 6));
    traced(run.finish(), None)
}

/// A solver that prints its moves, and may have two pegs of its last call swapped.
pub fn solver(disks: usize, is_swapped: bool) -> Traced {
    struct Solver {
        run: Builder,
        shift: FunctionId,
        is_swapped: bool,
        carries: Vec<Carry>,
    }
    impl Solver {
        fn call(&mut self, k: usize, [here, rest, there]: [Peg; 3], line: u32) {
            let names = PegNames::letters();
            let [a, b, c] = [here, rest, there].map(|peg| format!("'{}'", &names[peg]));
            self.run
                .call(self.shift, [k.to_string(), a, b, c], on(line));
            if k > 0 {
                self.call(k - 1, [here, there, rest], 4);
                self.run
                    .write(&format!("{} -> {}\n", &names[here], &names[there]), on(5));
                self.carries.push(Carry {
                    disk: None,
                    from: here,
                    to: there,
                });
                let last = if self.is_swapped {
                    [rest, there, here]
                } else {
                    [rest, here, there]
                };
                self.call(k - 1, last, 6);
            }
            self.run.returns("None", on(if k > 0 { 6 } else { 3 }));
        }
    }
    let last = if is_swapped {
        "rest, there, here"
    } else {
        "rest, here, there"
    };
    let mut run = Builder::new(&format!(
        "def shift(k, here, rest, there):\n    if k == 0:\n        return\n    \
         shift(k - 1, here, there, rest)\n    print(here, '->', there)\n    \
         shift(k - 1, {last})\n\nshift(int(input()), 'A', 'B', 'C')"
    ));
    let shift = run.function("shift", ["k", "here", "rest", "there"], on(1));
    let mut solver = Solver {
        run,
        shift,
        is_swapped,
        carries: Vec::new(),
    };
    solver.call(disks, Peg::ALL, 8);
    let trace = solver.run.finish();
    let moments = (0..).map_while(|index| trace.moment_of_printed(index));
    let tower = Tower::usual(Disks::capped(disks));
    let moves = Moves::new(
        tower,
        Rules::Any,
        PegNames::letters(),
        moments.zip(solver.carries),
    );
    traced(trace, Some(moves))
}

/// A sum with no base case, which Python stops so many calls deep.
fn endless(depth: i32) -> Traced {
    let mut run = Builder::new("def total(n):\n    return total(n - 1) + n\n\ntotal(3)");
    let total = run.function("total", ["n"], on(1));
    for level in 0..depth {
        run.call(
            total,
            [(3 - level).to_string()],
            on(if level == 0 { 4 } else { 2 }),
        );
    }
    traced(
        run.fail("RecursionError", "maximum recursion depth exceeded", on(2)),
        None,
    )
}

fn merge_sort() -> Traced {
    fn call(run: &mut Builder, sort: FunctionId, items: &[u32], line: u32) {
        run.call(sort, [format!("{items:?}")], on(line));
        if items.len() > 1 {
            let (left, right) = items.split_at(items.len() / 2);
            call(run, sort, left, 4);
            call(run, sort, right, 5);
        }
        let mut sorted = items.to_vec();
        sorted.sort_unstable();
        run.returns(
            &format!("{sorted:?}"),
            on(if items.len() > 1 { 6 } else { 3 }),
        );
    }
    let mut run = Builder::new(
        "def merge_sort(items):\n    if len(items) <= 1:\n        return items\n    \
         left = merge_sort(items[:len(items) // 2])\n    \
         right = merge_sort(items[len(items) // 2:])\n    return merge(left, right)",
    );
    let sort = run.function("merge_sort", ["items"], on(1));
    call(&mut run, sort, &[38, 27, 43, 3, 9, 82], 0);
    traced(run.finish(), None)
}

/// One call that prints in a loop, with wide characters and escape codes wherever text can be.
fn noisy() -> Traced {
    let mut run = Builder::new("def f(s): # \x1b[2J\n    for _ in range(99): print(s)\nf('漢字')");
    let function = run.function("f\x1b[2J", ["s\x07"], on(1));
    run.call(function, ["漢字\x1b]0;x\x07".repeat(30)], on(3));
    for line in 0..99 {
        run.write(&format!("{line} 漢字\x1b[2J\u{202e}\n"), on(2));
    }
    run.returns("\x1b[2J", on(2));
    traced(run.finish(), None)
}

fn programs() -> [Traced; 7] {
    let unreadable = Builder::new("def f(n)").fail("SyntaxError", "expected ':'", on(1));
    [
        fib(5, 140),
        solver(3, false),
        solver(3, true),
        endless(70),
        merge_sort(),
        noisy(),
        traced(unreadable, None),
    ]
}

#[test]
fn a_wrong_solver_opens_at_its_fault_in_its_callers_names_and_d_returns_there() {
    let mut app = open(solver(2, true));
    let at_fault = app.screen();
    assert!(at_fault.contains("k=2 here=A rest=B there=C"), "{at_fault}");
    assert!(
        at_fault.contains(" 6 ×►    shift(k - 1, rest, there, here)"),
        "{at_fault}"
    );
    assert!(at_fault.contains("×     └ shift(1, B, C, A)") && at_fault.contains("Line 6 "));
    assert_snapshot!(after(&mut app, "⇱lls"));
    assert_eq!(after(&mut app, "d"), at_fault);
}

#[test]
fn values_come_back_and_repeated_calls_are_seen() {
    let mut app = open(fib(5, 0));
    assert_snapshot!(after(&mut app, "g17\n"));
    assert_eq!(after(&mut app, "⇲").matches("fib(2) → 1").count(), 3);
}

#[test]
fn long_calls_get_the_whole_width() {
    assert_snapshot!(after(&mut open(merge_sort()), "g18\n"));
}

#[test]
fn calls_that_never_end_pile_up() {
    assert_snapshot!(after(&mut open(endless(5000)), "⇲"));
}

#[test]
fn a_long_file_follows_the_running_call_until_it_is_scrolled() {
    let mut app = open(fib(3, 140));
    let running = after(&mut app, "s");
    assert!(running.contains("144 ►     return fib"), "{running}");
    let scrolled = after(&mut app, &"↑".repeat(60));
    assert!(scrolled.contains("  1   # note 1 ") && !scrolled.contains("def fib"));
    assert_eq!(after(&mut app, "sS"), running);
}

#[test]
fn stepping_back_visits_the_same_moments_with_the_same_screens() {
    for program in programs() {
        let end = program.recording.trace.end().0;
        let mut app = open(program);
        let mut screens = vec![after(&mut app, "⇱")];
        screens.extend((0..end).map(|_| after(&mut app, "s")));
        for (moment, screen) in screens.iter().enumerate().rev() {
            assert_eq!((now(&app), &app.screen()), (moment, screen));
            assert!(!screen.contains(|it: char| it != '\n' && crate::text::safe::acts(it)));
            after(&mut app, "S");
        }
    }
}

#[test]
fn a_whole_call_and_a_move_are_taken_back_whole() {
    for (program, start, keys, back) in [
        (fib(5, 0), "s", "oo", "OO"),
        (solver(3, false), "ss", "ooo", "OOO"),
        (solver(3, false), "l", "lllll", "hhhhh"),
    ] {
        let mut app = open(program);
        let (before, moment) = (after(&mut app, start), now(&app));
        after(&mut app, keys);
        assert!(now(&app) > moment + 10);
        assert_eq!(after(&mut app, back), before);
    }
}

#[test]
fn playing_makes_every_move_and_stops_at_the_end() {
    let mut app = open(solver(3, false));
    app.type_keys(" ");
    app.update(Event::Elapsed(Duration::from_millis(1200)));
    assert!(app.screen().contains("move 3 of 7"), "{}", app.screen());
    app.settle();
    assert_eq!(
        app.scene.stage.shown_position().tower_peg(),
        Some(Peg::Target)
    );
    assert!(app.screen().contains("the program has ended"));
}

#[test]
fn a_click_on_a_call_or_a_printed_line_goes_there_and_the_solvers_keys_do_nothing() {
    let mut app = open(fib(5, 0));
    app.type_keys("⇲");
    app.click_on("fib(4)");
    assert_eq!(now(&app), 2);
    let before = app.scene.clone();
    app.type_keys("vpnez,\t");
    assert_eq!(app.scene, before);

    let mut app = open(noisy());
    app.type_keys("⇲");
    app.click_on("97 漢");
    assert_eq!(now(&app), 99);
}

#[test]
fn a_new_run_takes_the_place_of_the_old() {
    let mut app = open(solver(2, true));
    app.update(Event::RanAgain(Box::new(solver(3, false))));
    assert!(
        app.screen()
            .contains("It solves 3 disks in the fewest moves.")
    );
}

#[test]
fn the_sentences_are_plain_text() {
    let mut app = open(fib(3, 0));
    app.type_keys("g6\n");
    let narration = app.scene.frames().unwrap().narration();
    assert_eq!(
        narration.map(|sentence| sentence.to_string()),
        [
            "fib(2). fib(0) has just returned 0.",
            "Line 4 returns 1 to fib(3).",
            "fib(3) waits on line 4 for it to return.",
        ]
    );
}

#[test]
fn any_window_shows_the_running_call_or_says_that_it_is_too_small() {
    let mut random = fastrand::Rng::with_seed(1883);
    for program in programs() {
        let mut app = open(program);
        for _ in 0..80 {
            app.type_keys(&format!("g{}%\ns", random.u8(..=100)));
            let (width, height) = (random.u16(40..210), random.u16(5..55));
            let screen = screen_of(&app, width, height);
            let is_running = app.scene.frames().unwrap().depth() > 0;
            if is_running && width >= 80 && height >= 24 {
                assert!(
                    screen.contains("│ runs ") || screen.contains("│ × "),
                    "{screen}"
                );
            }
        }
    }
}
