//! These make their traces by hand, so they need no Python. `grade::record` spoils real programs.

use std::fmt::Write;

use super::*;
use crate::{
    puzzle::{Disks, Peg, Rules, Tower},
    text::pegs::PegNames,
    trace::{Builder, Carry, FunctionId, Moves},
};

const DEEPEST: usize = 60;
const BASE: &str = "if k == 0: return";
const DAVE: [&str; 4] = [
    BASE,
    "go(k - 1, here, rest, there)",
    "carry(k, here, there)",
    "go(k - 1, rest, there, here)",
];
const EARL: [&str; 6] = [
    BASE,
    "go(k - 1, here, there, rest)",
    "carry(k, here, rest)",
    "go(k - 1, there, here, rest)",
    "carry(k, rest, there)",
    "go(k - 1, here, there, rest)",
];

/// Runs lines like those above, and fails with the line at which the calls get too deep.
struct Machine<'a> {
    builder: Builder,
    function: FunctionId,
    body: &'a [&'a str],
    depth: usize,
}

impl Machine<'_> {
    fn go(&mut self, k: i32, pegs: [Peg; 3], from: Option<Line>) -> Result<(), Option<Line>> {
        if self.depth == DEEPEST {
            return Err(from);
        }
        let [a, b, c] = pegs.map(|peg| format!("'{}'", &PegNames::letters()[peg]));
        self.builder
            .call(self.function, [k.to_string(), a, b, c], from);
        self.depth += 1;
        let mut line = None;
        for (number, text) in (2..).zip(self.body) {
            line = Some(Line(number));
            let words = Vec::from_iter(text.split([' ', '(', ',', ')', ':']));
            let named = |word: &&str| {
                Some(pegs[["here", "there", "rest"].iter().position(|it| it == word)?])
            };
            let number = words.iter().find_map(|word| word.parse().ok()).unwrap_or(0);
            match (
                words[0],
                &Vec::from_iter(words.iter().filter_map(named))[..],
            ) {
                ("if", _) if k == number => break,
                ("go", &[a, b, c]) => self.go(k - number, [a, b, c], line)?,
                ("carry", &[from, to]) => self.builder.carry(
                    Carry {
                        disk: Some(k),
                        from,
                        to,
                    },
                    line,
                ),
                _ => {}
            }
        }
        self.depth -= 1;
        self.builder.returns("None", line);
        Ok(())
    }
}

/// For the smallest tower that fails.
fn tower_blame(body: &[&str], rules: Rules) -> Option<Blame> {
    let source = format!("def go(k, here, there, rest):\n    {}", body.join("\n    "));
    (1..=4).find_map(|disks| {
        let mut builder = Builder::new(&source);
        let function = builder.function("go", ["k", "here", "there", "rest"], Some(Line(1)));
        let mut machine = Machine {
            builder,
            function,
            body,
            depth: 0,
        };
        let trace = match machine.go(disks, [Peg::Source, Peg::Target, Peg::Spare], None) {
            Ok(()) => machine.builder.finish(),
            Err(line) => machine.builder.fail("RecursionError", "", line),
        };
        let tower = Tower::usual(Disks::capped(disks as usize));
        Blame::of_tower(
            &trace,
            &Moves::carried(&trace, tower, rules, PegNames::letters()),
        )
    })
}

#[test]
fn the_usual_slips_in_a_tower() {
    assert_eq!(tower_blame(&DAVE, Rules::Any), None);
    assert_eq!(tower_blame(&EARL, Rules::Adjacent), None);
    let mut told = String::new();
    for (index, spoilt) in [
        (0, "pass"),
        (0, "if k == 1: return"),
        (0, "if k == -1: return"),
        (1, "go(k - 1, here, there, rest)"),
        (1, "go(k - 2, here, rest, there)"),
        (1, "go(k, here, rest, there)"),
        (1, "pass"),
        (2, "carry(k, here, rest)"),
        (2, "pass"),
        (3, "go(k - 1, here, there, rest)"),
        (3, "go(k - 1, rest, here, there)"),
        (3, "go(k - 1, rest, there, there)"),
        (3, "pass"),
    ] {
        let mut body = DAVE;
        body[index] = spoilt;
        let words = tower_blame(&body, Rules::Any).unwrap().words;
        _ = writeln!(told, "{} | {spoilt}\n    {words}", index + 2);
    }
    for (name, body, rules) in [
        ("Dave", &DAVE[..], Rules::Adjacent),
        ("Earl", &EARL, Rules::Any),
        ("Earl", &EARL, Rules::Cyclic),
    ] {
        let words = tower_blame(body, rules).unwrap().words;
        _ = writeln!(told, "{name} under {rules:?}\n    {words}");
    }
    insta::assert_snapshot!(told);
}

/// `total(3)`, where a call for `base` returns 0, and any other calls for `step` less and returns `sum`.
fn total_blame(base: i64, step: i64, sum: fn(i64, i64) -> i64) -> Option<String> {
    let source = format!(
        "def total(n):\n    if n == {base}:\n        return 0\n    return total(n - {step}) + n"
    );
    let mut builder = Builder::new(&source);
    let function = builder.function("total", ["n"], Some(Line(1)));
    let sizes = (0..DEEPEST as i64).map(|depth| 3 - depth * step);
    let open = Vec::from_iter(sizes.take_while(|&n| n != base));
    for (depth, n) in open.iter().chain(&[base]).take(DEEPEST).enumerate() {
        builder.call(function, [n.to_string()], (depth > 0).then_some(Line(4)));
    }
    let trace = if open.len() == DEEPEST {
        builder.fail("RecursionError", "", Some(Line(4)))
    } else {
        builder.returns("0", Some(Line(3)));
        let mut value = 0;
        for &n in open.iter().rev() {
            value = sum(value, n);
            builder.returns(&value.to_string(), Some(Line(4)));
        }
        builder.finish()
    };
    let answer = |call: Call| {
        let n: u32 = call.arguments().next()?.parse().ok()?;
        let (value, printed) = ((n * (n + 1) / 2).to_string(), Vec::new());
        Some(Expected { value, printed })
    };
    Blame::of_values(&trace, answer).map(|blame| blame.words)
}

#[test]
fn a_wrong_value_is_blamed_on_the_call_whose_own_calls_were_right() {
    assert_eq!(total_blame(0, 1, |rest, n| rest + n), None);
    let told = [
        total_blame(0, 1, |rest, n| rest * n),
        total_blame(1, 1, |rest, n| rest + n),
        total_blame(-1, 1, |rest, n| rest + n + 1),
        total_blame(0, 2, |rest, n| rest + n),
        total_blame(0, 0, |rest, n| rest + n),
        total_blame(9, 1, |rest, n| rest + n),
    ];
    insta::assert_snapshot!(told.map(Option::unwrap).join("\n"));
}

#[test]
fn a_none_is_blamed_on_the_call_that_gave_it() {
    let mut builder =
        Builder::new("def f(n):\n    if n == 0: print(0)\n    else: return f(n - 1) + 1");
    let function = builder.function("f", ["n"], Some(Line(1)));
    builder.call(function, ["1"], None);
    builder.call(function, ["0"], Some(Line(3)));
    builder.write("0\n", Some(Line(2)));
    builder.returns("None", Some(Line(2)));
    let trace = builder.fail("TypeError", "cannot add 'NoneType'", Some(Line(3)));
    let crash = Blame::of_ending(&trace).unwrap();
    assert_eq!(crash.quoted(&trace).unwrap(), "2 | if n == 0: print(0)");
    let answer = |call: Call| {
        let (value, printed) = (call.arguments().collect(), Vec::new());
        Some(Expected { value, printed })
    };
    assert_eq!(
        Blame::of_values(&trace, answer).unwrap().words,
        "f(0) ends on line 2 without returning a value, so it gives None. It should return 0. \
         To print a value is not to return it. It made no call of its own, so look at line 2."
    );
}
