//! Verdicts against a plain run, and the line that is named for each way to spoil a right procedure.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::*;
use crate::puzzle::procedure::{Act, LineIndex, Role, Size, Test};

const BASE_CASES: [&str; 2] = ["if n == 0: return", "if n == 1: carry(n, src, dst); return"];

fn judged(text: &str, rules: Rules) -> Judged {
    let procedure = Procedure::read(text.lines()).unwrap();
    Judged::new(&procedure, rules, &PegNames::letters())
}

fn acts(call_sizes: &[Size], disks: &[Size]) -> Vec<Act> {
    let mut acts = Vec::new();
    for &a in Role::VARIANTS {
        for &b in Role::VARIANTS {
            acts.extend(disks.iter().map(|&disk| Act::Carry(disk, [a, b])));
            for &c in Role::VARIANTS {
                acts.extend(call_sizes.iter().map(|&size| Act::Call(size, [a, b, c])));
            }
        }
    }
    acts
}

fn line_of(test: Option<Test>, act: Option<Act>, returns: bool) -> Statement {
    Statement::Plain { test, act, returns }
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
            Act::Call(_, roles) => self.call(n - 1, roles.map(|role| pegs[role as usize])),
            Act::Carry(_, [from, to]) => self.carry(n, pegs[from as usize], pegs[to as usize]),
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

/// How many of the bodies of up to four of these acts are right.
fn compare_with_a_plain_run(acts: &[Act]) -> usize {
    let names = PegNames::letters();
    let mut right = 0;
    for length in 0..=4 {
        for code in 0..acts.len().pow(length) {
            let act_at = |place| acts[code / acts.len().pow(place) % acts.len()];
            let body: Vec<_> = (0..length).map(act_at).collect();
            for (smallest, base_case) in (0..).zip(BASE_CASES) {
                let mut lines = vec![Statement::read(base_case).unwrap().into()];
                lines.extend(
                    body.iter()
                        .map(|&act| Line::from(line_of(None, Some(act), false))),
                );
                let procedure = Procedure { lines };
                for &rules in Rules::VARIANTS {
                    let judged = Judged::new(&procedure, rules, &names);
                    let failure = judged.blame.as_ref().map(|_| judged.run.tower.disks);
                    let expected = Plain::first_failure(&body, smallest, rules);
                    assert_eq!(failure, expected, "{procedure}");
                    assert!(!judged.verdict().contains("From line"), "{procedure}");
                    right += usize::from(failure.is_none());
                }
            }
        }
    }
    right
}

#[test]
fn every_body_of_four_lines_has_the_verdict_of_a_plain_run() {
    let mut acts = acts(&[Size::OneLess], &[Size::Same]);
    acts.retain(|act| match *act {
        Act::Call(_, [a, b, c]) => a != b && b != c && a != c,
        Act::Carry(_, [a, b]) => a != b,
    });
    assert_eq!(acts.len(), 12);
    // Dave's three lines, with either base case.
    assert_eq!(compare_with_a_plain_run(&acts), 2);
}

#[test]
#[ignore = "10 million procedures: run it in a release build"]
fn every_body_with_repeated_pegs_has_the_verdict_of_a_plain_run() {
    assert_eq!(
        compare_with_a_plain_run(&acts(&[Size::OneLess], &[Size::Same])),
        2
    );
}

/// Every line that the grammar has, but for branches. Tests go before one act of each kind.
fn every_line() -> Vec<Statement> {
    let acts = acts(Size::VARIANTS, &[Size::Same, Size::OneLess, Size::One]);
    let mut lines = Vec::new();
    for returns in [false, true] {
        lines.push(line_of(None, None, returns));
        lines.extend(acts.iter().map(|&act| line_of(None, Some(act), returns)));
    }
    for test in Test::all() {
        lines.push(line_of(Some(test), None, true));
        for text in ["carry(n, src, dst)", "move(n-1, src, spare, dst)"] {
            let Ok(Statement::Plain { act, .. }) = Statement::read(text) else {
                unreachable!()
            };
            lines.extend([false, true].map(|returns| line_of(Some(test), act, returns)));
        }
    }
    lines
}

#[test]
fn a_spoiled_line_is_named_or_an_earlier_one() {
    let mut right_ones: Vec<_> = Rules::VARIANTS
        .iter()
        .map(|&rules| (Procedure::shortest(rules).clone(), rules))
        .collect();
    let mut from_one = Procedure::shortest(Rules::Any).clone();
    from_one.lines[0] = Statement::read(BASE_CASES[1]).unwrap().into();
    right_ones.push((from_one, Rules::Any));
    let mut missed = BTreeSet::new();
    for (right, rules) in right_ones {
        for index in 0..right.lines.len() {
            if right.lines[index].statement.opens_branch() {
                continue;
            }
            for statement in every_line() {
                let mut spoiled = right.clone();
                spoiled.lines[index].statement = statement;
                let judged = Judged::new(&spoiled, rules, &PegNames::letters());
                let Some(blame) = &judged.blame else { continue };
                let name = format!("ine {} ", LineIndex(index));
                if blame.line.0 > index && !blame.words.contains(&name) {
                    missed.insert(format!("{rules:?} {name}{statement}: {}", blame.words));
                }
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn either_base_case_and_other_shortest_ways_are_right() {
    let calls = "move(n-1, src, spare, dst)\ncarry(n, src, dst)\nmove(n-1, spare, dst, src)";
    for base_case in BASE_CASES.into_iter().chain(["if n < 1: return"]) {
        assert_eq!(
            judged(&format!("{base_case}\n{calls}"), Rules::Any).blame,
            None
        );
    }
    let guarded = calls.replace("move", "if n > 1: move");
    assert_eq!(judged(&guarded, Rules::Any).blame, None);
    let by_the_middle = format!(
        "if n == 0: return\nif allowed(src, dst):\n {}\nelse:\n move(n, src, spare, dst)\n move(n, spare, dst, src)",
        calls.replace('\n', "\n ")
    );
    assert_eq!(judged(&by_the_middle, Rules::Adjacent).blame, None);
    for &rules in Rules::VARIANTS {
        let joined = Procedure::shortest(Rules::Cyclic);
        assert_eq!(Judged::new(joined, rules, &PegNames::letters()).blame, None);
    }
}

#[test]
fn the_usual_mistakes_in_words() {
    let right = Procedure::shortest(Rules::Any).to_string();
    let mut told = String::new();
    for (old, new) in [
        ("move(n-1, spare, dst, src)", "move(n-1, src, dst, spare)"),
        ("move(n-1, spare, dst, src)", "move(n-1, spare, src, dst)"),
        ("move(n-1, spare, dst, src)", "move(n-1, spare, dst, dst)"),
        ("move(n-1, spare, dst, src)", ""),
        ("move(n-1, src, spare, dst)", "move(n-1, src, dst, spare)"),
        ("move(n-1, src, spare, dst)", "move(n, src, spare, dst)"),
        ("move(n-1, src, spare, dst)", "move(n-2, src, spare, dst)"),
        (
            "move(n-1, src, spare, dst)\n    carry(n, src, dst)",
            "carry(n, src, dst)\n    move(n-1, src, spare, dst)",
        ),
        ("move(n-1, src, spare, dst)", ""),
        ("carry(n, src, dst)", "carry(n, src, spare)"),
        ("carry(n, src, dst)", "carry(1, src, dst)"),
        ("carry(n, src, dst)", "move(1, src, dst, spare)"),
        ("carry(n, src, dst)", ""),
        ("if n == 0: return", ""),
        ("if n == 0: return", "if n == 1: return"),
        ("if n == 0: return", "if n < 0: return"),
        ("if n == 0: return", "if n == 1: carry(n, src, dst)"),
    ] {
        let text = right.replace(old, new);
        let verdict = judged(text.split_once('\n').unwrap().1, Rules::Any).verdict();
        told += &format!("{new:?} for {old:?}\n    {verdict}\n");
    }
    for (written_for, rules) in [
        (Rules::Any, Rules::Adjacent),
        (Rules::Adjacent, Rules::Any),
        (Rules::Adjacent, Rules::Cyclic),
    ] {
        let judged = Judged::new(
            Procedure::shortest(written_for),
            rules,
            &PegNames::letters(),
        );
        told += &format!(
            "{written_for:?} under {rules:?}\n    {}\n",
            judged.verdict()
        );
    }
    insta::assert_snapshot!(told);
}

#[test]
fn a_procedure_that_wastes_calls_is_stopped() {
    let wasteful = format!(
        "if n == 0: return\nif allowed(src, dst):\n move(n-1, src, spare, dst)\n carry(n, src, dst)\n move(n-1, spare, dst, src)\n{}",
        "move(n-1, src, src, src)\n".repeat(7)
    );
    let verdict = judged(&wasteful, Rules::Any).verdict();
    assert!(verdict.contains("more than 5000 calls"), "{verdict}");
}

#[test]
fn empty_lines_do_not_tell_two_procedures_apart() {
    assert_eq!(
        judged("\nreturn", Rules::Any),
        judged("return\n", Rules::Any)
    );
    assert_ne!(
        judged("return", Rules::Any),
        judged("if n == 1: return", Rules::Any)
    );
}
