//! These need Python, so `.ci/peers` runs them.

mod spoiling;

use std::fs;

use super::*;
use crate::trace::{Call, Cause, Line, Moves};

/// A test program is not `hanoi`, so it cannot confine what it runs.
fn sandbox() -> Sandbox {
    Sandbox::new(&[], true).unwrap()
}

fn recorded(source: &str, request: &Request) -> Result<Recording, BadInput> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.py");
    fs::write(&path, source).unwrap();
    record(&path, request, &sandbox())
}

fn as_it_is(source: &str) -> Recording {
    recorded(source, &Request::default()).unwrap()
}

fn calls_of(trace: &Trace) -> Vec<String> {
    let shown = |call: Call| format!("{call} {}", call.value().unwrap_or("fails"));
    trace.calls().map(shown).collect()
}

fn with_disks(disks: usize) -> Request {
    Request {
        disks: Some(Disks::capped(disks)),
        ..Request::default()
    }
}

const FIXED: &str = "def shift(k, a, c, b):
    if k > 0: shift(k - 1, a, b, c); print(a, '->', c); shift(k - 1, b, c, a)
shift(2, 'A', 'C', 'B')
";

#[test]
#[ignore = "needs Python"]
fn only_the_files_own_functions_are_recorded_with_arguments_as_they_were() {
    let source = "import functools, time
@functools.lru_cache(None)
def twice(n): return sum([n for _ in 'ab'])
class Box:
    def fill(self, items): items.append('\\x1b'); time.sleep(600); return items
def fail(): raise ValueError
Box().fill([twice(1), twice(1)])
try: fail()
except ValueError: print('caught', input('How many? '), end='')
input('Press Enter')";
    let Recording {
        trace,
        moves,
        blame,
    } = as_it_is(source);
    assert_eq!(
        calls_of(&trace),
        ["twice(1) 2", r"fill([2, 2]) [2, 2, '\x1b']", "fail() fails"]
    );
    assert_eq!(
        Vec::from_iter(trace.output()),
        ["How many? 3", "caught 3Press Enter"]
    );
    assert_eq!((moves, blame), (None, None));
}

#[test]
#[ignore = "needs Python"]
fn a_fixed_number_is_replaced_only_when_asked() {
    let disks = |recording: Recording| {
        recording
            .moves
            .filter(Moves::is_shortest)
            .map(|it| it.tower.disks)
    };
    assert_eq!(disks(as_it_is(FIXED)), Some(2));
    assert_eq!(disks(recorded(FIXED, &with_disks(13)).unwrap()), Some(13));
    let noted = format!("# It does not use argv.\n{FIXED}");
    assert_eq!(disks(recorded(&noted, &with_disks(4)).unwrap()), Some(4));
    let piles = FIXED.replace("print(", "piles[c].append(piles[a].pop()); print(");
    let piles = format!("piles = dict(A=[2, 1], B=[], C=[])\n{piles}");
    assert_eq!(as_it_is(&piles).blame, None);
    let refusal = recorded(&piles, &with_disks(3)).unwrap_err();
    assert!(
        refusal.0.starts_with("it runs with its own 2 disks"),
        "{refusal}"
    );
}

#[test]
#[ignore = "needs Python"]
fn a_call_of_ours_replaces_the_files_own() {
    let source =
        "def total(n): return n and total(n - 1) + n * unit\nprint(total(10**9))\nunit = 2";
    let request = |call: &str| Request {
        call: Some(call.into()),
        ..Request::default()
    };
    let trace = recorded(source, &request("total(1)")).unwrap().trace;
    assert_eq!(calls_of(&trace), ["total(1) 2", "total(0) 0"]);
    let refusal = recorded(source, &request("totl(1)")).unwrap_err();
    assert!(
        refusal.0.starts_with("cannot make that call: NameError"),
        "{refusal}"
    );
}

#[test]
#[ignore = "needs Python"]
fn each_way_to_fail_is_told_with_its_line() {
    for (source, cause, line) in [
        ("x = 1\nif x\n    pass", Cause::Syntax, Some(2)),
        (
            "def f(n):\n    return [1 / k for k in range(n)]\nprint(end='x'); f(1)",
            Cause::Crash,
            Some(2),
        ),
        (
            "def f(n):\n    return f(n)\ntry: f(1)\nexcept Exception: print('oops')",
            Cause::NoSmaller,
            Some(2),
        ),
        ("def f(n):\n    return f(n - 1)", Cause::NoMoves, None),
        ("def f(): pass\nwhile True: f()", Cause::Stopped, None),
    ] {
        let blame = as_it_is(source).blame.unwrap();
        assert_eq!(
            (blame.cause, blame.line),
            (cause, line.map(Line)),
            "{source}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_file_that_shows_several_towers_is_blamed_for_its_function_alone() {
    let demo = format!("{FIXED}shift(3, 'A', 'C', 'B')");
    assert_eq!(as_it_is(&demo).blame, None);
    let blame = as_it_is(&demo.replace("b, c, a)", "b, a, c)"))
        .blame
        .unwrap();
    assert_eq!((blame.cause, blame.line), (Cause::WrongCall, Some(Line(2))));
}

#[test]
#[ignore = "needs Python"]
fn a_recursion_that_prints_two_numbers_is_no_tower() {
    let source =
        "def pairs(a, b, n):\n    print(a, b)\n    if n: pairs(b, a + b, n - 1)\npairs(1, 2, 3)";
    let Recording { moves, blame, .. } = as_it_is(source);
    assert_eq!((moves, blame), (None, None));
}

#[test]
#[ignore = "needs Python"]
fn what_is_said_of_a_slip_is_true_of_the_file() {
    let search = "def find(xs, t, lo, hi):
    mid = (lo + hi) // 2
    if xs[mid] < t: return find(xs, t, mid, hi)
    return mid if xs[mid] == t else find(xs, t, lo, mid)
find([1, 3, 5, 7, 9, 11], 6, 0, 5)";
    let returns_none = "def up(n):
    if n == 0: return []
    out = up(n - 1).append(n)
    return out
up(2)";
    let asks_each_time = "def total(n):
    return n and int(input()) + total(n - 1)
print(total(3))";
    for (source, words) in [
        (search, "6, 2, 3) from find([1, 3, 5, 7, 9, 11], 6, 2, 3)"),
        (returns_none, "Line 3 fails in up(2)"),
        (asks_each_time, "Line 2 asks for more input"),
    ] {
        let blame = as_it_is(source).blame.unwrap();
        assert!(blame.words.contains(words), "{}", blame.words);
    }
}

#[test]
#[ignore = "needs Python"]
fn two_functions_are_blamed_for_pegs_only_where_names_show_their_order() {
    // The slip is on line 2. Line 4 is right, though `one` goes to its second peg and `two` to its third.
    let unnamed = "def one(n, a, b, c):
    if n: two(n - 1, a, b, c); print(a, c); two(n - 1, c, a, b)
def two(n, a, b, c):
    if n: two(n - 1, a, b, c); print(a, b); one(n - 1, c, a, b); print(b, c); two(n - 1, a, b, c)
two(3, 'A', 'B', 'C')";
    let named = "def one(n, a, via, c):
    if n: two(n - 1, a, c, via); print(a, via); two(n - 1, via, a, c)
def two(n, a, via, c):
    if n:
        two(n - 1, a, via, c); print(a, via); one(n - 1, c, via, a)
        print(via, c); two(n - 1, a, via, c)
two(3, 'A', 'B', 'C')";
    let request = Request {
        rules: Rules::Cyclic,
        ..Request::default()
    };
    let line = |source| recorded(source, &request).unwrap().blame.unwrap().line;
    assert_eq!(line(unnamed), None);
    assert_eq!(line(named), Some(Line(2)));
}
