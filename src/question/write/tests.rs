//! Verdicts against a plain run, and what is said about the usual mistakes.

use super::*;
use crate::{
    puzzle::{Procedure, Rules, procedure::DEF},
    python::tests::generator,
    text::pegs::PegNames,
};

const BASE_CASES: [&str; 2] = ["if n == 0: return", "if n == 1: carry(n, src, dst); return"];
const CALLS: &str = "move(n-1, src, spare, dst)\ncarry(n, src, dst)\nmove(n-1, spare, dst, src)";
const TOTAL: &str = "def total(n):\n    if n == 0:\n        return 0\n    return total(n-1) + n";

fn tower(rules: Rules) -> Arc<Exercise> {
    let names = PegNames::letters();
    Arc::new(Exercise {
        def: DEF.into(),
        given: String::new(),
        answer: Procedure::shortest(rules).to_string(),
        demand: Demand::Tower(Towers { rules, names }, Disks::capped(3)),
    })
}

fn function(answer: &str, calls: &[&str]) -> Arc<Exercise> {
    let mut program = Program::read(answer, "", None).unwrap();
    let expected = |call: &&str| {
        let trace = program.run(call, &mut Budget::default()).unwrap();
        (call.to_string(), outcome(&trace).unwrap())
    };
    Arc::new(Exercise {
        def: answer.lines().next().unwrap().into(),
        given: String::new(),
        answer: answer.into(),
        demand: Demand::Function(calls.iter().map(expected).collect()),
    })
}

fn judged(body: &str, rules: Rules) -> Judged {
    let code = format!("{DEF}\n{body}").replace('\n', "\n    ");
    tower(rules).judge(&code).unwrap()
}

fn told(exercise: &Arc<Exercise>, old: &str, new: &str) -> String {
    assert!(exercise.answer.contains(old), "{old}");
    let words = match exercise.judge(&exercise.answer.replace(old, new)) {
        Ok(judged) => judged.verdict().to_owned(),
        Err(refusal) => format!("(no try) {refusal}"),
    };
    format!("{new:?} for {old:?}\n    {words}\n")
}

/// With its pegs as places in `src, dst, spare`.
#[derive(Clone, Copy)]
enum Act {
    Call([usize; 3]),
    Carry([usize; 2]),
}

impl Act {
    fn all() -> Vec<Self> {
        let pairs = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];
        pairs
            .map(|(a, b)| [Self::Carry([a, b]), Self::Call([a, b, 3 - a - b])])
            .concat()
    }

    fn code(self) -> String {
        let name = |peg: usize| ["src", "dst", "spare"][peg];
        match self {
            Self::Call(pegs) => format!("\nmove(n-1, {})", pegs.map(name).join(", ")),
            Self::Carry(pegs) => format!("\ncarry(n, {})", pegs.map(name).join(", ")),
        }
    }
}

/// Three lists of disks, and a recursion over a body, with none of the product's machinery.
struct Plain<'a> {
    body: &'a [Act],
    smallest: i32,
    rules: Rules,
    pegs: [Vec<i32>; 3],
    moves: u32,
}

impl Plain<'_> {
    fn carry(&mut self, disk: i32, from: usize, to: usize) -> bool {
        let is_allowed = match self.rules {
            Rules::Any => from != to,
            Rules::Adjacent => from.abs_diff(to) == 1,
            Rules::Cyclic => (from + 1) % 3 == to,
        };
        let is_legal = is_allowed
            && self.pegs[from].pop() == Some(disk)
            && self.pegs[to].last().is_none_or(|&top| top > disk);
        self.pegs[to].push(disk);
        self.moves += 1;
        is_legal
    }

    fn call(&mut self, n: i32, pegs: [usize; 3]) -> bool {
        if n == self.smallest {
            return n == 0 || self.carry(1, pegs[0], pegs[1]);
        }
        self.body.iter().all(|act| match *act {
            Act::Call(roles) => self.call(n - 1, roles.map(|role| pegs[role])),
            Act::Carry([from, to]) => self.carry(n, pegs[from], pegs[to]),
        })
    }

    /// The fewest disks for which the body gives no shortest solution.
    fn first_failure(body: &[Act], smallest: i32, rules: Rules) -> Option<usize> {
        let fewest = match rules {
            Rules::Any => [1, 3, 7, 15, 31, 63],
            Rules::Adjacent => [2, 8, 26, 80, 242, 728],
            Rules::Cyclic => [2, 7, 21, 59, 163, 447],
        };
        (1..=6).find(|&disks| {
            let mut plain = Plain {
                body,
                smallest,
                rules,
                pegs: [(1..=disks as i32).rev().collect(), vec![], vec![]],
                moves: 0,
            };
            let is_legal = plain.call(disks as i32, [0, 2, 1]);
            !(is_legal && plain.pegs[2].len() == disks && plain.moves == fewest[disks - 1])
        })
    }
}

#[test]
fn every_body_of_three_lines_has_the_verdict_of_a_plain_run() {
    let (acts, mut right) = (Act::all(), 0);
    for length in 1..=3 {
        for code in 0..acts.len().pow(length) {
            let act_at = |place| acts[code / acts.len().pow(place) % acts.len()];
            let body: Vec<_> = (0..length).map(act_at).collect();
            let lines: String = body.iter().map(|act| act.code()).collect();
            let rules = [Rules::Any, Rules::Adjacent, Rules::Cyclic];
            for (smallest, rules) in [(0, rules[0]), (1, rules[0]), (0, rules[1 + code % 2])] {
                let judged = judged(&format!("{}{lines}", BASE_CASES[smallest]), rules);
                let disks = judged.recording.moves.as_ref().unwrap().tower.disks;
                let failure = (!judged.is_right()).then_some(disks);
                assert_eq!(
                    failure,
                    Plain::first_failure(&body, smallest as i32, rules),
                    "{lines}"
                );
                assert!(!judged.verdict().contains(UNEXPLAINED), "{lines}");
                right += usize::from(failure.is_none());
            }
        }
    }
    // Dave's three lines, with either base case.
    assert_eq!(right, 2);
}

#[test]
fn the_shapes_that_students_write_are_right() {
    let block = format!(" {}", CALLS.replace('\n', "\n "));
    for body in [
        format!("if n == 1:\n carry(1, src, dst)\n return\n{CALLS}"),
        format!("if n > 0:\n{block}"),
        format!("if n == 0:\n pass\nelse:\n{block}"),
        format!("if n == 1: return carry(n, src, dst)\n{CALLS}"),
        format!("if not n: return\nprint('on', n)\n{}", CALLS.replace("move(n-1, spare", "return move(n-1, spare")),
        format!("if n == 1:\n carry(n, src, dst)\nelse:\n{block}"),
        "while n > 0:\n move(n-1, src, spare, dst)\n carry(n, src, dst)\n n, src, spare = n-1, spare, src".into(),
    ] {
        assert_eq!(judged(&body, Rules::Any).verdict(), "", "{body}");
    }
}

#[test]
fn what_was_right_in_the_dialect_of_0_3_0_is_right() {
    let block = format!(" {}", CALLS.replace('\n', "\n "));
    let by_the_middle = format!(
        "if (n<=0):return;\nif allowed(src, dst):\n{block}\nelse:\n move(n, src, spare, dst)\n move(n, spare, dst, src)"
    );
    for rules in [Rules::Any, Rules::Adjacent, Rules::Cyclic] {
        assert_eq!(
            judged(&by_the_middle, rules).verdict().is_empty(),
            rules != Rules::Cyclic
        );
        let joined = Procedure::shortest(Rules::Cyclic).to_string();
        assert!(tower(rules).judge(&joined).unwrap().is_right());
    }
    assert!(judged(&CALLS.replace("move", "if n > 1: move"), Rules::Any).is_right());

    // It allowed 5,000 calls for one tower, however many of them moved nothing.
    for (one_less, two_less) in (0..9).flat_map(|it| (0..9 - it).map(move |other| (it, other))) {
        let idle = "\nmove(n-1, src, src, src)".repeat(one_less)
            + &"\nmove(n-2, src, src, src)".repeat(two_less);
        // The calls for n = -1, 0, 1 and so on, with one peg and with three.
        let (mut idle_calls, mut calls) = (vec![1, 1], 1);
        for n in 2..8 {
            let wasted = one_less * idle_calls[n - 1] + two_less * idle_calls[n - 2];
            calls = 1 + 2 * calls + wasted;
            idle_calls.push(1 + wasted);
        }
        let judged = judged(
            &format!("if n <= 0: return\nif allowed(src, dst):\n{block}{idle}"),
            Rules::Any,
        );
        assert!(
            judged.is_right() || calls > 5000,
            "{calls}: {}",
            judged.verdict()
        );
    }
}

#[test]
fn the_usual_mistakes_in_words() {
    let (first, last) = ("move(n-1, src, spare, dst)", "move(n-1, spare, dst, src)");
    let (base_case, carry) = (BASE_CASES[0], "carry(n, src, dst)");
    let mut all = String::new();
    for (old, new) in [
        (last, "move(n-1, src, dst, spare)"),
        (last, "move(n-1, spare, dst, dst)"),
        (last, "move(n, spare, dst, src)"),
        (last, ""),
        (last, "move(n-1, spare, dest, src)"),
        (last, "move(n-1, spare, dst)"),
        (first, "move(n-1, src, dst, spare)"),
        (first, "move(n-2, src, spare, dst)"),
        (first, ""),
        (carry, "carry(n, src, spare)"),
        (carry, "carry(src, dst)"),
        (carry, "print(n, src, dst)"),
        (carry, ""),
        (base_case, ""),
        (base_case, "if n == 1: return"),
        (base_case, "if n == 1: carry(n, src, dst)"),
        (base_case, "if n == 1: return print(src, dst)"),
        ("def move", "def hanoi"),
    ] {
        all += &told(&tower(Rules::Any), old, new);
    }
    let total = function(TOTAL, &["total(0)", "total(1)", "total(4)"]);
    for (old, new) in [
        (" + n", ""),
        (" + n", " + 1"),
        ("return 0", "return 1"),
        ("return 0", "return"),
        ("n-1", "n"),
        ("n == 0", "n == 1"),
        ("return total", "total"),
        ("return total(n-1) + n", "print(total(n-1) + n)"),
        ("total(n-1) + n", "n * (n+1) // 2"),
        ("total(n-1) + n", "sum(list(range(n+1)))"),
        ("return 0", "while True: pass"),
    ] {
        all += &told(&total, old, new);
    }
    insta::assert_snapshot!(all);
}

#[test]
fn only_spacing_and_comments_leave_code_the_same() {
    let of = |body| judged(body, Rules::Any);
    assert_eq!(of("\nif n==1:\n return # small"), of("if n == 1: return"));
    assert_ne!(of("if n == 2: return"), of("if n == 1: return"));
}

#[test]
fn no_mutated_answer_panics_its_judge() {
    let exercises = [
        tower(Rules::Any),
        tower(Rules::Cyclic),
        function(TOTAL, &["total(0)", "total(4)"]),
        function(
            "def f(s, done=[]):\n    if len(s) < 2: return [s]\n    print(s[0])\n    return f(s[1:]) + f(s[:-2])",
            &["f('')", "f('hanoi')"],
        ),
    ];
    generator::fuzz(400, move |random| {
        let exercise = random.choice(&exercises).unwrap();
        exercise
            .judge(&generator::mutated(&exercise.answer, random))
            .is_ok()
    });
}
