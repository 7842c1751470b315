//! `hanoi grade` on the programs of `tests/programs`, which have the shapes and the slips of
//! students' own. Their scores and lines are model-labelled.

use super::*;

/// The files of `tests/programs` with these names.
fn class_with(names: &[&str]) -> Class {
    let class = Class::of(&[]);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs");
    for name in names {
        fs::copy(folder.join(name), class.path(name)).unwrap();
    }
    class
}

fn marks_of(flags: &str, names: &[&str]) -> Vec<Value> {
    class_with(names).marks(&format!("--timeout 60 {flags} {}", names.join(" ")))
}

fn report_on(flags: &str, name: &str) -> String {
    let line = format!("--timeout 60 {flags} {name}");
    class_with(&[name]).grade(&line).out
}

#[test]
#[ignore = "needs Python"]
fn a_wrong_program_is_told_its_own_line_in_its_own_names() {
    for (name, score, line, words) in [
        ("spare-second.py", 1.67, 5, "C (dst)"),
        ("checked-pegs-slip.py", 1.67, 10, "C (there)"),
        ("no-smaller.py", 0.0, 6, "no smaller"),
        ("two-bugs.py", 0.0, 2, "base case"),
        ("first-call-swapped.py", 0.0, 7, "B (there)"),
    ] {
        let entry = &marks_of("", &[name])[0];
        assert_eq!(entry["score"], score_as_json(score), "{entry}");
        assert_eq!(entry["line"], line, "{entry}");
        assert!(entry["runs"].to_string().contains(words), "{entry}");

        let source = fs::read_to_string(class_with(&[name]).path(name)).unwrap();
        let quoted = format!("{line} | {}", source.lines().nth(line - 1).unwrap().trim());
        let report = report_on("", name);
        assert_eq!(report.lines().nth(2).unwrap().trim(), quoted, "{report}");
        assert!(
            report.ends_with(&format!("hanoi trace {name}\n")),
            "{report}"
        );
        assert!(!report.contains("carry(") && !report.contains("should be"));
    }
}

fn score_as_json(score: f64) -> Value {
    score.to_string().parse().unwrap()
}

#[test]
#[ignore = "needs Python"]
fn the_line_ends_a_row_and_is_empty_where_none_is_sure() {
    let names = ["spare-second.py", "fixed-seven.py", "sleeps.py"];
    let line = format!("--timeout 60 --format csv {}", names.join(" "));
    let table = class_with(&names).grade(&line).out;
    let last_cells = table.lines().map(|row| row.rsplit(',').next().unwrap());
    assert_eq!(Vec::from_iter(last_cells), ["line", "5", "", ""]);
}

#[test]
#[ignore = "needs Python"]
fn the_manual_opens_with_what_is_printed() {
    let report = report_on("", "spare-second.py").replace("spare-second.py", "my.py");
    let manual = include_str!("../../../docs/grade.md");
    assert!(manual.contains(&report), "{report}");
}

#[test]
#[ignore = "needs Python"]
fn a_fixed_number_of_disks_is_told_before_all_else() {
    for (name, parts) in [
        ("fixed-seven.py", ["always solves 7 disks", "--function"]),
        ("fixed-to-b.py", ["always solves 3 disks", "ends on B"]),
    ] {
        let report = report_on("", name);
        let words = report.lines().nth(2).unwrap();
        assert!(
            report.starts_with(&format!("{name}: 0 of 10\n")),
            "{report}"
        );
        assert!(parts.iter().all(|part| words.contains(part)), "{report}");
    }

    // Its slip is told too, so that the student need not come back for it.
    let class = class_with(&["spare-second.py"]);
    let source = fs::read_to_string(class.path("spare-second.py")).unwrap();
    fs::write(class.path("my.py"), source.replace("int(input())", "3")).unwrap();
    let entry = &class.marks("--timeout 60 my.py")[0];
    assert_eq!(entry["slip"], "the same list for every number of disks");
    assert_eq!(entry["line"], 5);
}

#[test]
#[ignore = "needs Python"]
fn a_proven_fault_is_never_said_to_be_perhaps_right() {
    for (flags, name, start, words) in [
        ("", "takes-from-the-bottom.py", "1.67 of", "no single move"),
        ("--function", "list-pegs.py", "0 of", "Print each move"),
    ] {
        let report = report_on(flags, name);
        assert!(report.starts_with(&format!("{name}: {start}")), "{report}");
        assert!(report.contains(words), "{report}");
        assert!(
            !report.contains("by hand") && !report.contains("crash"),
            "{report}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_real_recursion_earns_full_marks_by_its_function_whatever_its_shape() {
    let names = [
        "fixed-seven.py",
        "fixed-to-b.py",
        "method.py",
        "argparse-flag.py",
        "counter-set-in-main.py",
        "pegs-by-subtraction.py",
        "pegs-filled-by-a-loop.py",
        "step-as-a-parameter.py",
        "returns-a-tuple.py",
        "press-enter.py",
        "sleeps.py",
    ];
    let marks = marks_of("--function", &names);
    assert_eq!(scores(&marks), [10.0; 11], "{marks:?}");
    let entry = &marks_of("--function", &["loop-with-a-dead-call.py"])[0];
    assert_eq!(entry["score"], 0);
    assert_eq!(entry["slip"], "no function that calls itself");
}

#[test]
#[ignore = "needs Python"]
fn a_recursion_that_is_right_as_it_is_loses_nothing_by_function() {
    // The function's first call moves only part of the tower.
    let program = "def go(n, a, c, b):
    if n: go(n - 1, a, b, c); print(a, c); go(n - 1, b, c, a)
n = int(input())
go(n - 1, 'A', 'B', 'C'); print('A C'); go(n - 1, 'B', 'C', 'A')";
    let collects = "def go(n, a, c, b):
    return go(n - 1, a, b, c) + a + c + go(n - 1, b, c, a) if n else ''
moves = go(int(input()), 'A', 'C', 'B')
for at in range(0, len(moves), 2): print(moves[at], '->', moves[at + 1])";
    let class = Class::of(&[]);
    fs::write(class.path("a.py"), program).unwrap();
    fs::write(class.path("b.py"), collects).unwrap();
    for flags in ["", "--function"] {
        let marks = class.marks(&format!("--timeout 60 {flags} a.py b.py"));
        assert_eq!(scores(&marks), [10.0; 2], "{marks:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_number_of_ours_that_does_not_fit_the_file_is_not_its_crash() {
    let class = class_with(&["pegs-filled-by-a-loop.py"]);
    let source = fs::read_to_string(class.path("pegs-filled-by-a-loop.py")).unwrap();
    fs::write(class.path("my.py"), source.replace("int(input())", "3")).unwrap();
    let entry = &class.marks("--timeout 60 --function my.py")[0];
    assert!(entry["score"].is_null(), "{entry}");
    assert!(
        entry["notes"].to_string().contains("its own 3 disks"),
        "{entry}"
    );
}

#[test]
#[ignore = "needs Python, C and Java"]
fn a_habit_that_changes_no_move_costs_no_mark() {
    let names = [
        "press-enter.py",
        "sleeps.py",
        "void-main.c",
        "TwoMains.java",
        "accent.java",
    ];
    let marks = marks_of("", &names);
    assert_eq!(scores(&marks), [10.0; 5], "{marks:?}");

    let class = class_with(&["accent.java"]);
    let source = fs::read_to_string(class.path("accent.java")).unwrap();
    fs::write(class.path("muñoz.java"), source.replace("Torres", "Muñoz")).unwrap();
    for flags in ["", "--trust"] {
        let mut command = class.command(&format!("--timeout 60 --disks 2 {flags} muñoz.java"));
        let output = command.env_remove("LANG").env_remove("LC_ALL").output();
        assert_eq!(Run::from(output.unwrap()).out, "muñoz.java: 10 of 10\n");
    }
}

#[test]
#[ignore = "needs Python"]
fn without_a_sure_line_the_diagnosis_says_only_what_is_known() {
    let in_code = "def go(n, a, c, b):
    return go(n - 1, a, b, c) + chr(48 + 3 * a + c) + go(n - 1, b, c, a) if n else ''
print('#' + go(int(input()), 0, 2, 1))";
    let a_loop = "n = int(input())
for m in range(1, 2**n): print('ABC'[(m & m - 1) % 3], '->', 'ABC'[((m | m - 1) + 1) % 3])";
    let class = Class::of(&[]);
    fs::write(class.path("a.py"), in_code).unwrap();
    fs::write(class.path("b.py"), a_loop).unwrap();
    let marks = class.marks("--timeout 60 a.py b.py");
    assert!(
        marks[0]["notes"].to_string().contains("may be right"),
        "{marks:?}"
    );
    assert_eq!(marks[1]["slip"], "right only for odd numbers of disks");
    assert!(marks.iter().all(|entry| entry["line"].is_null()));
}

#[test]
#[ignore = "needs Python"]
fn what_a_file_does_around_a_right_function_costs_nothing_by_function() {
    let function = "def go(n, a, c, b):
    if n: go(n - 1, a, b, c); print(a, c); go(n - 1, b, c, a)";
    let insists = "n = 0
while n < 3:
    try: n = int(input())
    except: pass
go(n, 'A', 'C', 'B')";
    let counts = "def count(n, a, c, b): return n and count(n - 1, a, b, c) * 2 + 1
print(count(3, 'A', 'C', 'B')); go(3, 'A', 'C', 'B')";
    let unnamed =
        "go = lambda n, a, c, b: n and (go(n - 1, a, b, c), print(a, c), go(n - 1, b, c, a))
go(int(input()), 'A', 'C', 'B')";
    let to_a_file = "import sys; sys.stdout = open('moves.txt', 'w'); go(3, 'A', 'C', 'B')";
    let rests = [insists, counts, to_a_file, "go(input(), 'A', 'C', 'B')"];
    let programs = rests.map(|rest| format!("{function}\n{rest}"));
    let class = Class::of(&[]);
    for program in programs.iter().map(String::as_str).chain([unnamed]) {
        fs::write(class.path("my.py"), program).unwrap();
        let marks = class.marks("--timeout 30 --disks 1-3 --function my.py");
        assert_eq!(scores(&marks), [10.0], "{program}\n{marks:?}");
    }
}

fn marks_of_source(flags: &str, source: &str) -> Value {
    let class = Class::of(&[]);
    fs::write(class.path("my.py"), source).unwrap();
    let line = format!("--timeout 60 --disks 1-5 {flags} my.py");
    class.marks(&line).remove(0)
}

#[test]
#[ignore = "needs Python"]
fn a_clockwise_tower_to_the_next_peg_is_blamed_on_its_first_call() {
    let functions = "def one(n, a, b, c):
    if n: two(n - 1, a, c, b); print(a, b); two(n - 1, c, b, a)
def two(n, a, c, b):
    if n: two(n - 1, a, c, b); print(a, b); one(n - 1, c, a, b); print(b, c); two(n - 1, a, c, b)
";
    let function = "def go(n, a, b, c):
    if n and a + b in 'ABCA': go(n - 1, a, c, b); print(a, b); go(n - 1, c, b, a)
    elif n:
        go(n - 1, a, b, c); print(a, c); go(n - 1, b, a, c); print(c, b); go(n - 1, a, b, c)
";
    for (source, near, far) in [(functions, "one", "two"), (function, "go", "go")] {
        for flags in ["--rules cyclic", "--rules cyclic --function"] {
            let right = format!("{source}{far}(int(input()), 'A', 'C', 'B')");
            assert_eq!(marks_of_source(flags, &right)["score"], 10, "{right}");
            let wrong = format!("{source}{near}(int(input()), 'A', 'B', 'C')");
            let entry = marks_of_source(flags, &wrong);
            assert_eq!(entry["score"], 0, "{flags} {entry}");
            assert_eq!(entry["line"], 5, "{flags} {entry}");
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn only_a_recursion_that_gives_the_moves_counts() {
    let a_loop = "def show(k):
    if k: print('.'); show(k - 1)
n = int(input()); show(n); pegs = 'ABC' if n % 2 else 'ACB'
for m in range(1, 2**n): print(pegs[(m & m - 1) % 3], '->', pegs[((m | m - 1) + 1) % 3])";
    assert_eq!(marks_of_source("", a_loop)["score"], 10);
    assert_eq!(marks_of_source("--function", a_loop)["score"], 0);
    let without_pegs = "def go(n):
    if n == 0: return ''
    less = go(n - 1)
    return less.translate({66: 67, 67: 66}) + 'AC' + less.translate({65: 66, 66: 65})
moves = go(int(input()))
for at in range(0, len(moves), 2): print(moves[at], '->', moves[at + 1])";
    assert_eq!(marks_of_source("--function", without_pegs)["score"], 10);
}

#[test]
#[ignore = "needs Python"]
fn an_opening_press_enter_costs_nothing() {
    let source = include_str!("../../programs/press-enter.py");
    let source = format!("input('Press Enter to start')\n{source}");
    for flags in ["", "--function"] {
        assert_eq!(marks_of_source(flags, &source)["score"], 10, "{flags}");
    }
}
