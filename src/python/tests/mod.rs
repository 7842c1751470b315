//! What is refused, and what is stopped. `oracle` compares all the rest with CPython.

pub mod generator;
#[cfg(unix)]
mod oracle;

use generator::on_a_small_stack;

use super::*;
use crate::trace::{Event, Moment};

fn run(source: &str, call: &str) -> Result<Trace, Refusal> {
    let towers = Towers {
        rules: Rules::Any,
        names: PegNames::letters(),
    };
    Program::read(source, "", Some(towers))?.run(call, &mut Budget::default())
}

/// How a function with this body ends.
fn ending(body: &str) -> String {
    let source = format!("def f():\n    {}", body.replace('\n', "\n    "));
    match run(&source, "f()") {
        Err(refusal) => refusal.to_string(),
        Ok(trace) => match trace.event(trace.end()) {
            Event::Error(error) => error.to_string(),
            Event::Stopped(limit) => format!("{limit:?}"),
            _ => trace.call_at(Moment(1)).value().unwrap().to_owned(),
        },
    }
}

#[test]
fn values_are_pythons() {
    for (body, value) in [
        (
            "return -7 // 2, -7 % 2, 7 % -2, 2 ** 64",
            "(-4, 1, -1, 18446744073709551616)",
        ),
        (
            "return 'hanoi'[::-2], [1, 2, 3][-9:2], (1,) * 2",
            "('inh', [1, 2], (1, 1))",
        ),
        (
            "a = b = []\na += 'x'\nb.append(a)\nreturn a",
            "['x', [...]]",
        ),
        (
            "x = 5\nreturn [x for x in range(x) if 1 < x < 4], x",
            "([2, 3], 5)",
        ),
        ("return f'{1 + 1} {None}' or 0", "'2 None'"),
        (
            "return (-1) ** (10 ** 30 + 1), 0 ** 0, [] * 10 ** 18",
            "(-1, 1, [])",
        ),
        ("return [1][1]", "IndexError: list index out of range"),
        (
            "return f()",
            "RecursionError: maximum recursion depth exceeded",
        ),
        ("carry(1, 'A', 'D')", "ValueError: 'D' is no peg"),
    ] {
        assert_eq!(ending(body), value);
    }
}

#[test]
fn what_cannot_be_run_is_named_with_its_line() {
    let bodies = [
        "if n = 0: return",
        "if n == 0\n    return",
        "if n == 0:\nreturn 1",
        "return 1\nif n == 0:",
        "x = f(1, (2)\nreturn x",
        "x = 1\n  return x",
        "x = 1\nelse: return x",
        "if x:\n    x = 1\n  return x",
        "return 'abc",
        "return 2 n",
        "return n +",
        "return f(“a”)",
        "print 'a'",
        "import os",
        "while True: break",
        "global x",
        "def g(): pass",
        "return 1 / 2",
        "return 2 ^ 3",
        "return 1.5",
        "return 2 ** -1",
        "return {}",
        "return ''.join([])",
        "return sorted([])",
        "return list('ab')",
        "return max([], key=len)",
        "return sum(x for x in [])",
        "return '%d' % 1",
        "return f'{1:3}'",
        "return [] is []",
        "x[1:] = []",
    ];
    let told = bodies.map(|body| format!("{body:?}\n    {}\n", ending(body)));
    insta::assert_snapshot!(told.concat());
}

#[test]
fn whatever_would_cost_too_much_is_stopped() {
    on_a_small_stack(|| {
        let doubled = "a = b = [0]\nfor i in range(90): a = [a, a]; b = [b, b]\n";
        let deep = "a = b = []\nfor i in range(3000): a = [a]; b = [b]\n";
        for (body, limit) in [
            ("while True: pass", "Time"),
            ("return 9 ** 9 ** 9", "Memory"),
            ("return 2 ** 10 ** 30", "Memory"),
            ("return 'a' * 10 ** 9", "Memory"),
            ("return [0] * 2 ** 62", "Memory"),
            ("return range(-2 ** 63, 2 ** 63 - 1)", "Memory"),
            ("a = 3\nwhile True: a *= a", "Memory"),
            ("a = 'a'\nwhile True: a += a", "Memory"),
            ("a = [1]\nfor x in a: a.append(x)", "Memory"),
            ("return int('9' * 5000)", "Memory"),
            ("while True: print('\\n' * 100)", "Memory"),
            ("a = 3 ** 3000\nreturn [a] * 10000", "Time"),
            (
                "a = []; a.append(a); b = []; b.append(b)\nreturn a < b",
                "Memory",
            ),
            (&format!("{doubled}return a"), "Time"),
            (&format!("{doubled}return [a, 1] == [b, 1]"), "Time"),
            (&format!("{deep}return a"), "Memory"),
            (&format!("{deep}return a == b"), "Memory"),
        ] {
            assert_eq!(ending(body), limit, "{body}");
        }
        assert_eq!(ending(&format!("{deep}return 1")), "1");
    });
}

#[test]
fn no_depth_of_an_expression_overflows_the_stack() {
    on_a_small_stack(|| {
        for (before, after) in [
            ("-", ""),
            ("not ", ""),
            ("(", ")"),
            ("(", ""),
            ("[", "]"),
            ("1+", ""),
            ("1**", ""),
            ("", "()"),
            ("", ".pop"),
            ("1 if 1 else ", ""),
            ("f'{", "}'"),
            ("lambda:", ""),
            ("(\n", ")\n"),
        ] {
            let nested = |depth| format!("return {}1{}", before.repeat(depth), after.repeat(depth));
            for depth in [38, 48, 64, 96, 194] {
                ending(&nested(depth));
            }
            assert!(ending(&nested(300)).contains("too long"), "{before}");
        }
        let blocks = (0..75).map(|depth| format!("{}if 1:\n", " ".repeat(depth)));
        let blocks = String::from_iter(blocks) + &" ".repeat(75) + &"-".repeat(190) + "1";
        assert!(run(&blocks, "1").is_ok());
    });
}

#[test]
fn a_given_function_is_not_traced_and_fails_on_the_line_that_calls_it() {
    let source = "def f(xs):\n    first(xs)\n    return first([])\nprint('left out')";
    let mut program = Program::read(source, "def first(xs):\n    return xs[0]", None).unwrap();
    let trace = program.run("f([1])", &mut Budget::default()).unwrap();
    assert_eq!(trace.end(), Moment(2));
    assert_eq!(trace.error().unwrap().kind, "IndexError");
    assert_eq!(trace.line(trace.end()), Some(Line(3)));
}

#[test]
fn spacing_and_comments_leave_the_fingerprint_alone() {
    let of = |source| Program::read(source, "", None).unwrap().fingerprint;
    let plain = of("def f(n):\n    if n == 0: return 'a'");
    assert_eq!(
        plain,
        of("def f( n ): # mine\n\n  if (n==0):\n    return \"a\"")
    );
    assert_ne!(plain, of("def f(n):\n    if n == 1: return 'a'"));
}

#[test]
fn no_mutated_program_panics() {
    generator::fuzz(1000, |random| {
        let source = generator::mutated(&generator::program(random), random);
        run(&source, "main()").is_ok()
    });
}
