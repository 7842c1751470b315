//! `hanoi grade` with no commands, on programs written as students write them.

use super::*;

/// The lines of Dave's procedure, to make slips in.
const BASE: &str = "if n == 0: return";
const FIRST: &str = "move(n-1, src, spare, dst)";
const CARRY: &str = "carry(n, src, dst)";
const SECOND: &str = "move(n-1, spare, dst, src)";
const WITH_DISK: &str = r#""Move disk", n, "from", src, "to", dst"#;

fn python(printed: &str, body: &[&str]) -> String {
    format!(
        "def carry(n, src, dst): print({printed})\n\
         def move(n, src, dst, spare):\n    {}\n\
         move(int(input('Disks? ')), 'A', 'C', 'B')\n",
        body.join("\n    ")
    )
}

fn class_of(files: &[(&str, &str)]) -> Class {
    let class = Class::of(&[]);
    for (name, text) in files {
        fs::write(class.path(name), text).unwrap();
    }
    class
}

fn marks_of(flags: &str, files: &[(&str, &str)]) -> Vec<Value> {
    let names = shlex::try_join(files.iter().map(|&(name, _)| name)).unwrap();
    class_of(files).marks(&format!("{flags} {names}"))
}

const C: &str = r#"#include <math.h>
#include <stdio.h>
#include <stdlib.h>
void toh(int n, char a, char c, char b) {
    if (n == 0) return;
    toh(n - 1, a, b, c); printf("Move disk %d from %c to %c\n", n, a, c); toh(n - 1, b, c, a);
}
int main(void) {
    int n;
    printf("Enter the number of disks: "); scanf("%d", &n);
    toh(n, 'S', 'D', 'H'); printf("Total moves: %d\n", (int)pow(2, n) - 1); /* end */
}"#;
const CPP: &str = r#"#include <iostream>
using namespace std;
void solve(int n, int a, int c, int b) {
    if (n) { solve(n - 1, a, b, c); cout << a << " " << c << "\n"; solve(n - 1, b, c, a); }
}
int main(int, char** argv) {
    ios::sync_with_stdio(false); solve(stoi(argv[1]), 1, 3, 2); /* end */
}"#;
const JAVA: &str = "\u{feff}package edu.cs1;
class Solver {
    static void go(int n, String a, String c, String b) {
        if (n > 0) { go(n - 1, a, b, c); System.out.println(a + \" → \" + c); go(n - 1, b, c, a); }
    }
}
public class Towers {
    public static void main(String[] args) {
        Solver.go(new java.util.Scanner(System.in).nextInt(), \"left\", \"right\", \"middle\"); /* end */
    }
}";
const JAVASCRIPT: &str = "function go(n, a, c, b) {
    if (n > 0) { go(n - 1, a, b, c); console.log(`${a} -> ${c}`); go(n - 1, b, c, a); }
}
go(Number(process.argv[2]), 'A', 'C', 'B'); /* end */";

#[test]
#[ignore = "needs Python, C, C++, Java and Node"]
fn a_mixed_class_needs_no_flags() {
    let files = [
        (
            "ann.PY",
            &python(WITH_DISK, &[BASE, FIRST, CARRY, SECOND])[..],
        ),
        ("bo b.c", C),
        ("cy.cpp", CPP),
        ("di_1234_Towers-1.java", JAVA),
        ("ed.js", JAVASCRIPT),
        ("Broken.java", "public class Broken { int x = 1 }"),
    ];
    let marks = marks_of("--timeout 60", &files);
    assert_eq!(
        scores(&marks),
        [10.0, 10.0, 10.0, 10.0, 10.0, 0.0],
        "{marks:?}"
    );
    assert_every_run(&marks[5], "crashed", "Broken.java:1: error");
}

#[test]
#[ignore = "needs Python, C, C++, Java and Node"]
fn a_right_list_survives_a_crash_in_every_language() {
    let ending = |source: &str, end| source.replace("/* end */", end);
    let right = python(WITH_DISK, &[BASE, FIRST, CARRY, SECOND]);
    let files = [
        ("a.py", &(right + "import os; os._exit(3)")[..]),
        ("a.c", &ending(C, "_Exit(3);")),
        ("a.cpp", &ending(CPP, "_Exit(3);")),
        ("a.java", &ending(JAVA, "Runtime.getRuntime().halt(3);")),
        ("a.js", &ending(JAVASCRIPT, "process.kill(process.pid, 9);")),
    ];
    for entry in marks_of("--disks 3 --timeout 60", &files) {
        assert_every_run(&entry, "crashed", "the list before that is optimal");
    }
}

#[test]
#[ignore = "needs Python, C, C++, Java and Node"]
fn a_pause_or_a_closing_enter_costs_nothing_in_any_language() {
    let ending = |source: &str, end| source.replace("/* end */", end);
    let right = python(WITH_DISK, &[BASE, FIRST, CARRY, SECOND]);
    let c = ending(
        C,
        "sleep(600); usleep(1); while (getchar() != '\\n'); return getchar() == EOF;",
    );
    let cpp = ending(CPP, "this_thread::sleep_for(chrono::hours(1));");
    let java =
        "try { Thread.sleep(true ? 600000 : 1); java.util.concurrent.TimeUnit.HOURS.sleep(1); }
        catch (InterruptedException e) {} in.nextLine(); in.nextLine();";
    let scanner = "var in = new java.util.Scanner(System.in); Solver.go(in";
    let java = ending(JAVA, java).replace("Solver.go(new java.util.Scanner(System.in)", scanner);
    let node = "setTimeout(() => require('util').promisify(setTimeout)(90000), 90000);";
    let files = [
        (
            "a.py",
            &(right + "from time import sleep; sleep(600); input()")[..],
        ),
        ("a.c", &format!("#include <unistd.h>\n{c}")),
        ("b.C", &format!("#include <thread>\n{cpp}")),
        ("a.java", &java),
        ("a.js", &ending(JAVASCRIPT, node)),
    ];
    let marks = marks_of("--disks 2-3 --timeout 30", &files);
    assert_eq!(scores(&marks), [10.0; 5], "{marks:?}");
}

#[test]
#[ignore = "needs Python"]
fn a_right_list_before_a_hang_is_to_be_checked_by_hand() {
    let right = python(WITH_DISK, &[BASE, FIRST, CARRY, SECOND]);
    let program = right + "while True: pass";
    let entry = &marks_of("--disks 3", &[("a.py", &program)])[0];
    assert_every_run(entry, "timeout", "the list before that is optimal");
    assert!(entry["notes"].to_string().contains("by hand"), "{entry}");
}

#[test]
#[ignore = "needs Python"]
fn each_usual_bug_gets_one_true_diagnosis_from_its_lists_alone() {
    let bugs: [(&[&str], &str); 8] = [
        (&[FIRST, CARRY, SECOND], "A base case must come first"),
        (
            &["if n == 1: return", FIRST, CARRY, SECOND],
            "without moving disk 1",
        ),
        (
            &["if n < 0: return", FIRST, CARRY, SECOND],
            "comes too late",
        ),
        (
            &[BASE, FIRST, CARRY, FIRST],
            "second recursive call goes from the source to the spare",
        ),
        (
            &[BASE, CARRY, FIRST, SECOND],
            "made before the first recursive call",
        ),
        (&[BASE, FIRST, CARRY], "second recursive call is missing"),
        (
            &[BASE, "move(n, src, spare, dst)", CARRY, SECOND],
            "must be for one disk fewer",
        ),
        (
            &[BASE, FIRST, CARRY, "move(n, spare, dst, src)"],
            "second recursive call is no smaller",
        ),
    ];
    for (body, diagnosis) in bugs {
        for printed in [WITH_DISK, "src, '->', dst"] {
            let class = class_of(&[("my.py", &python(printed, body))]);
            let said = class.grade("--timeout 60 --run 'python3 -u {}' my.py").out;
            assert!(said.lines().nth(2).unwrap().contains(diagnosis), "{said}");
            assert!(!said.contains("by hand"), "{said}");
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn a_crash_is_told_its_line_and_a_prompt_is_no_move() {
    let misspelled = python(WITH_DISK, &[BASE, FIRST, "cary(n, src, dst)", SECOND]);
    let early = python(WITH_DISK, &[BASE, &format!("return {FIRST}"), CARRY]);
    let marks = marks_of("--timeout 60", &[("a.py", &misspelled), ("b.py", &early)]);
    let crash = marks[0]["runs"][0]["detail"].as_str().unwrap();
    assert!(crash.contains("a.py, line 5: NameError"), "{crash}");
    assert_eq!(marks[0]["line"], 5);
    assert!(marks[1].to_string().contains("returns"), "{}", marks[1]);
    assert_eq!(marks[1]["notes"], Value::Array(Vec::new()));
}

#[test]
#[ignore = "needs Python"]
fn a_function_is_marked_however_the_file_calls_it() {
    let lesson = python(WITH_DISK, &[BASE, FIRST, CARRY, SECOND]);
    let fixed = "def tower(via, to, at, k):
    if k > 0:
        tower(to, via, at, k - 1); print('from', at, 'to', to, 'using', via); tower(at, to, via, k - 1)
tower('x', 'y', 'z', 3)
raise SystemExit(3)";
    let returns = "def count(n): return n and 2 * count(n - 1) + 1
def solve(n, a='A', b='B', c='C'):
    return solve(n - 1, a, c, b) + [(a, c)] + solve(n - 1, b, a, c) if n else []";
    let numbers = "moves = []
def go(n, a, b):
    if n == 0: return
    go(n - 1, a, 6 - a - b); moves.append((a, b)); go(n - 1, 6 - a - b, b)
if __name__ == '__main__':
    go(int(input()), 1, 3)";
    let inner = "def solve(n):
    steps = 0
    def go(k, a, c, b):
        nonlocal steps
        if k > 0:
            go(k - 1, a, b, c); steps += 1; print(f'{steps}. {a} -> {c}'); go(k - 1, b, c, a)
    go(n, 'A', 'C', 'B')";
    let two = format!(
        "import sys
if sys.platform == 'none': import nothing
def first_try(n, a, b, c): first_try(n, a, b, c)
{lesson}
def last_try(n, a, b, c): last_try(n, a, b, c)"
    );
    let a_loop = "n = int(input())
pegs = 'ABC' if n % 2 else 'ACB'
for m in range(1, 2**n): print(pegs[(m & m - 1) % 3], '->', pegs[((m | m - 1) + 1) % 3])";
    let files = [
        ("lesson.py", &lesson[..]),
        ("loop.py", a_loop),
        ("fixed.py", fixed),
        ("returns.py", returns),
        ("numbers.py", numbers),
        ("inner.py", inner),
        ("two.py", &two),
    ];
    let marks = marks_of("--timeout 60 --function", &files);
    assert_eq!(
        scores(&marks),
        [10.0, 0.0, 10.0, 10.0, 10.0, 10.0, 10.0],
        "{marks:?}"
    );
    assert_eq!(marks[1]["slip"], "no function that calls itself");
    assert_eq!(scores(&marks_of("--timeout 60", &files[..2])), [10.0; 2]);
    let named = marks_of("--timeout 60 --function --pegs 0,2,1", &files[..1]);
    assert_eq!(scores(&named), [10.0]);
}

#[test]
#[ignore = "needs Python"]
fn a_function_is_marked_and_diagnosed_under_the_other_rules() {
    let earl = [
        "move(n-1, src, dst, spare)",
        "carry(n, src, spare)",
        "move(n-1, dst, src, spare)",
        "carry(n, spare, dst)",
        "move(n-1, src, dst, spare)",
    ];
    let daves = format!("if src + dst in allowed: {FIRST}; {CARRY}; {SECOND}; return");
    for (rules, allowed) in [("adjacent", "ABCBA"), ("cyclic", "ABCA")] {
        let program = |rest: &[&str]| {
            let body = [&[BASE, &daves], rest].concat();
            format!("allowed = '{allowed}'\n{}", python(WITH_DISK, &body))
        };
        let files = [
            ("a.py", &program(&earl)[..]),
            ("b.py", &program(&earl[..4])),
        ];
        let marks = marks_of(&format!("--timeout 60 --function --rules {rules}"), &files);
        assert_eq!(scores(&marks), [10.0, 1.67], "{marks:?}");
        assert!(
            marks[1]["slip"].to_string().contains("missing"),
            "{}",
            marks[1]
        );
    }
}
