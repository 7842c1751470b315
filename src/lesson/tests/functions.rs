//! The functions that the built-in lessons ask for: what a beginner is told, and what passes.

use std::{fmt::Write, sync::Arc};

use insta::assert_snapshot;

use crate::{
    lesson::BUILT_IN,
    puzzle::{Disks, Solver},
    python::{Budget, Program, Refusal},
    question::{
        Answer,
        write::{Demand, Exercise, Judged, outcome},
    },
    text::pegs::PegNames,
};

/// The code that students might type on one page, each without its `def` line.
struct Tries {
    function: &'static str,
    /// Each with the line at fault. The `def` is line 1.
    wrong: &'static [(&'static str, u32)],
    right: &'static [&'static str],
}

const VALUES: [Tries; 6] = [
    Tries {
        function: "count",
        wrong: &[
            ("if n == 0:\n return 0\n2 * count(n-1) + 1", 4),
            ("if n == 0:\n return 0\nreturn count(n-1) + 1", 4),
            ("if n == 0:\n return 0\nreturn 2 * count(n) + 1", 4),
            ("if n == 0:\n return 0\nreturn 2 * count(n-1)", 4),
            ("if n == 0:\n return 0\nreturn 2 * (n-1) + 1", 4),
        ],
        right: &[
            "if n == 0:\n return 0\nreturn count(n-1) + 1 + count(n-1)",
            "if n == 0:\n return 0\nsmaller = count(n - 1)\nreturn smaller * 2 + 1",
            "return 0 if n < 1 else 1 + 2*count(n-1)",
        ],
    },
    Tries {
        function: "add_up",
        wrong: &[
            (
                "if len(items) == 0:\n return\nreturn items[0] + add_up(items[1:])",
                3,
            ),
            (
                "if len(items) == 0:\n return 0\nreturn add_up(items[1:])",
                4,
            ),
            (
                "if len(items) == 0:\n return 0\nreturn items[0] + items[1:]",
                4,
            ),
            (
                "if len(items) == 0:\n return 0\nreturn items[0] + add_up(items)",
                4,
            ),
            (
                "if len(items) == 0:\n return 0\nreturn items[0] + add_up(items-1)",
                4,
            ),
            (
                "if len(items) == 0:\n return 0\nreturn items[1] + add_up(items[1:])",
                4,
            ),
        ],
        right: &[
            "if len(items) == 0:\n return 0\nreturn add_up(items[1:]) + items[0]",
            "if not items:\n return 0\nelse:\n return add_up(items[:-1]) + items[-1]",
            "if items == []: return 0\nlast = items.pop()\nreturn last + add_up(items)",
        ],
    },
    Tries {
        function: "reverse",
        wrong: &[
            (
                "if word == '':\n return ''\nreturn word[0] + reverse(word[1:])",
                4,
            ),
            (
                "if len(word) == 0:\n return\nreturn reverse(word[1:]) + word[0]",
                3,
            ),
            (
                "if len(word) == 1:\n return word\nreturn reverse(word[1:]) + word[0]",
                2,
            ),
            (
                "if word == 0:\n return ''\nreturn reverse(word[1:]) + word[0]",
                2,
            ),
            ("if word == '':\n return ''\nreturn word[1:] + word[0]", 4),
            (
                "if word == '':\n return 0\nreturn reverse(word[1:]) + word[0]",
                3,
            ),
        ],
        right: &[
            "if len(word) <= 1:\n return word\nreturn reverse(word[1:]) + word[0]",
            "if not word: return ''\nreturn word[-1] + reverse(word[:-1])",
            "if len(word) < 2:\n return word\nelse:\n return word[-1] + reverse(word[1:-1]) + word[0]",
        ],
    },
    Tries {
        function: "fib",
        wrong: &[
            ("if n == 0:\n return 0\nreturn fib(n-1) + fib(n-2)", 2),
            ("if n < 2:\n return 1\nreturn fib(n-1) + fib(n-2)", 3),
            ("if n < 2:\n return n\nreturn (n-1) + (n-2)", 4),
            ("if n < 2:\n return n\nreturn fib(n-1) + n", 4),
            ("if n < 2:\n return n\nprint(fib(n-1) + fib(n-2))", 4),
            ("if n <= 2:\n return n\nreturn fib(n-1) + fib(n-2)", 3),
        ],
        right: &[
            "if n == 0:\n return 0\nelif n == 1:\n return 1\nelse:\n return fib(n-2) + fib(n-1)",
            "if n == 0 or n == 1: return n\na = fib(n-1)\nb = fib(n-2)\nreturn a + b",
            "return n if n <= 1 else fib(n - 1) + fib(n - 2)",
        ],
    },
    Tries {
        function: "binary",
        wrong: &[
            (
                "if n == 0:\n print(start)\nbinary(n-1, start + '0')\nbinary(n-1, start + '1')",
                2,
            ),
            (
                "if n == 0:\n return start\nbinary(n-1, start + '0')\nbinary(n-1, start + '1')",
                3,
            ),
            (
                "if n == 0:\n print(start)\n return\nbinary(n-1, start + 0)\nbinary(n-1, start + 1)",
                5,
            ),
            (
                "if n == 0:\n print(start)\n return\nbinary(n-1, '0')\nbinary(n-1, '1')",
                5,
            ),
            (
                "if n == 0:\n print(start)\n return\nreturn binary(n-1, start + '0')\nreturn binary(n-1, start + '1')",
                5,
            ),
            (
                "if n == 0:\n print(start)\n return\nbinary(n, start + '0')\nbinary(n, start + '1')",
                5,
            ),
        ],
        right: &[
            "if n == 0:\n print(start)\nelse:\n binary(n-1, start + '0')\n binary(n-1, start + '1')",
            "if n < 1: return print(start)\nfor digit in '01':\n binary(n - 1, start + digit)",
            "if n > 0:\n for bit in range(2):\n  binary(n-1, f'{start}{bit}')\nelse:\n print(start)",
        ],
    },
    Tries {
        function: "sort",
        wrong: &[
            (
                "if len(items) == 0:\n return items\nhalf = len(items) // 2\nreturn merge(sort(items[:half]), sort(items[half:]))",
                2,
            ),
            (
                "if len(items) < 2:\n return items\nhalf = len(items) // 2\nreturn merge(items[:half], items[half:])",
                5,
            ),
            (
                "if len(items) < 2:\n return items\nhalf = len(items) // 2\nreturn sort(items[:half]) + sort(items[half:])",
                5,
            ),
            (
                "if len(items) < 2:\n return items\nhalf = len(items) // 2\nsort(items[:half])\nsort(items[half:])\nreturn merge(items[:half], items[half:])",
                7,
            ),
            (
                "if len(items) < 2:\n return\nhalf = len(items) // 2\nreturn merge(sort(items[:half]), sort(items[half:]))",
                3,
            ),
            (
                "if len(items) < 2:\n return items\nhalf = len(items) // 2\nmerge(sort(items[:half]), sort(items[half:]))",
                5,
            ),
            (
                "if len(items) == 1:\n return items\nhalf = len(items) // 2\nreturn merge(sort(items[:half]), sort(items[half:]))",
                2,
            ),
        ],
        right: &[
            "if len(items) <= 1:\n return items\nhalf = len(items) // 2\nreturn merge(sort(items[:half]), sort(items[half:]))",
            "n = len(items)\nif n > 1:\n a, b = sort(items[n//2:]), sort(items[:n//2])\n items = merge(a, b)\nreturn items",
            "if items == []: return []\nif len(items) == 1: return [items[0]]\nreturn merge(sort(items[::2]), sort(items[1::2]))",
        ],
    },
];

/// The last pages of `nth-move` and `equivalent`.
const FURTHER: [Tries; 2] = [
    Tries {
        function: "nth",
        wrong: &[
            (
                "m = 2 ** (n-1)\nif k == m: return src + dst\nif k < m: return nth(n-1, k, src, dst, spare)\nreturn nth(n-1, k - m, spare, dst, src)",
                4,
            ),
            (
                "m = 2 ** (n-1)\nif k == m: return src + dst\nif k < m: return nth(n-1, k, src, spare, dst)\nnth(n-1, k - m, spare, dst, src)",
                5,
            ),
        ],
        right: &[
            "before = 2 ** (n-1) - 1\nif k <= before:\n return nth(n-1, k, src, spare, dst)\nelif k > before + 1:\n return nth(n-1, k - before - 1, spare, dst, src)\nreturn f'{src}{dst}'",
        ],
    },
    Tries {
        function: "earl",
        wrong: &[
            (
                "if position == '': return 0\nc = 3 ** (len(position) - 1)\nif position[0] == src: return earl(position[1:], src, dst)\nif position[0] == 'B': return c + earl(position[1:], src, dst)\nreturn 2 * c + earl(position[1:], src, dst)",
                5,
            ),
            (
                "if position == '': return 0\nc = 3 ** (len(position) - 1)\nif position[0] == src: return 0\nif position[0] == 'B': return c + earl(position[1:], dst, src)\nreturn 2 * c + earl(position[1:], src, dst)",
                4,
            ),
        ],
        right: &[
            "if not position: return 0\nrest = position[1:]\nif position[0] == 'B':\n return 3 ** len(rest) + earl(rest, dst, src)\ntimes = 2 if position[0] == dst else 0\nreturn times * 3 ** len(rest) + earl(rest, src, dst)",
        ],
    },
];

/// The last page that asks for a function of this name.
fn exercise(function: &str) -> Arc<Exercise> {
    let pages = BUILT_IN.iter().flat_map(|lesson| &lesson.pages);
    let mut exercises = pages.filter_map(|page| page.exercise());
    let def = format!("def {function}(");
    let found = exercises.rfind(|it| it.def.starts_with(&def));
    found.expect(function).clone()
}

fn judge(function: &str, body: &str) -> Result<Judged, Refusal> {
    let exercise = exercise(function);
    let mut code = exercise.def.clone();
    for line in body.lines() {
        let depth = 1 + line.len() - line.trim_start().len();
        write!(code, "\n{}{}", "    ".repeat(depth), line.trim_start()).unwrap();
    }
    exercise.judge(&code)
}

#[test]
fn every_page_of_values_that_asks_for_code_is_tried_here() {
    let values = BUILT_IN.iter().find(|it| it.name == "values").unwrap();
    let asked = values.pages.iter().filter_map(|page| page.exercise());
    assert!(asked.cloned().eq(VALUES.map(|it| exercise(it.function))));
}

#[test]
fn a_beginners_mistake_is_blamed_on_its_line() {
    let (mut said, mut misplaced) = (String::new(), Vec::new());
    for tries in VALUES.iter().chain(&FURTHER) {
        for &(body, line) in tries.wrong {
            let judged = judge(tries.function, body).expect(body);
            let (label, verdict) = (judged.label(), judged.verdict());
            writeln!(said, "{}, {label}\n    {verdict}", tries.function).unwrap();
            if judged.line_at_fault().map(|it| it.to_string()) != Some(line.to_string()) {
                misplaced.push((body, line, label));
            }
        }
    }
    assert_snapshot!(said);
    assert_eq!(misplaced, []);
}

#[test]
fn a_right_function_passes_however_it_is_written() {
    for tries in VALUES.iter().chain(&FURTHER) {
        for body in tries.right {
            let judged = judge(tries.function, body).expect(body);
            assert!(judged.is_right(), "{body}\n{}", judged.verdict());
        }
    }
}

#[test]
fn whoever_forgets_the_moves_that_are_over_is_led_to_that_call() {
    let body = "m = 2 ** (n-1)
if k == m: return src + dst
if k < m: return nth(n-1, k, src, spare, dst)
return nth(n-1, k, spare, dst, src)";
    let said = judge("nth", body).unwrap_err().to_string();
    assert!(
        said.ends_with("nth(0, 3, 'A', 'C', 'B'), called on line 5."),
        "{said}"
    );
}

#[test]
fn a_function_that_makes_all_the_moves_to_find_one_does_not_pass() {
    let body = "if n == 0: return []
moves = nth(n-1, 0, src, spare, dst) + [src + dst] + nth(n-1, 0, spare, dst, src)
return moves[k-1] if k else moves";
    assert!(!judge("nth", body).unwrap().is_right());
}

#[test]
fn the_answers_about_dave_and_earl_agree_with_the_puzzle() {
    let names = PegNames::letters();
    let value = |function: &str, arguments: String| {
        let exercise = exercise(function);
        assert!(matches!(exercise.demand, Demand::Function(_)));
        let mut program = Program::read(&exercise.answer, "", None).unwrap();
        let trace = program.run(&format!("{function}({arguments})"), &mut Budget::default());
        outcome(&trace.unwrap()).unwrap().value
    };
    let disks = Disks::capped(5);
    for step in 1..32_u64 {
        let made = Solver::Dave.nth_move(disks, &step.into()).unwrap();
        let pegs = format!("'{}{}'", &names[made.from], &names[made.to]);
        let position = Answer::from(Solver::Dave.position_at(disks, &step.into())).write(&names);
        let arguments = format!("5, {step}, 'A', 'C', 'B'");
        assert_eq!(value("disk", format!("5, {step}")), made.disk.to_string());
        assert_eq!(value("nth", arguments.clone()), pegs);
        assert_eq!(value("dave", arguments), format!("'{position}'"));
    }
    for step in 0..243_u64 {
        let position = Answer::from(Solver::Earl.position_at(disks, &step.into())).write(&names);
        let arguments = format!("'{position}', 'A', 'C'");
        assert_eq!(value("earl", arguments), step.to_string());
    }
}
