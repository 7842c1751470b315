//! Spoils right solvers in every usual way, and sees whether the spoilt line is the one named.

use std::thread;

use super::*;

/// The function is `shift`, and its parameters are `n`, `src`, `dst` and `spare`. The last line
/// with `"A"` or `1, 3` makes the first call.
const SHAPES: [&str; 14] = [
    r#"def shift(n, src, dst, spare):
    if n == 0:
        return
    shift(n - 1, src, spare, dst)
    print(src, "->", dst)
    shift(n - 1, spare, dst, src)
shift(int(input()), "A", "C", "B")"#,
    r#"def shift(n, src, spare, dst):
    if n == 1:
        print("Move disk 1 from", src, "to", dst)
        return
    shift(n - 1, src, dst, spare)
    print("Move disk", n, "from", src, "to", dst)
    shift(n - 1, spare, src, dst)
shift(4, "A", "B", "C")"#,
    r#"def shift(n, src, spare, dst):
    if n > 0:
        shift(n - 1, src, dst, spare)
        print(f"Move disk {n} from {src} to {dst}")
        shift(n - 1, spare, src, dst)
count = int(input("How many disks? "))
shift(count, "A", "B", "C")"#,
    r#"def shift(n, src, dst, spare):
    """Moves the disks.

    if n is 1, shift(n, ...) needs no call."""
    if n == 1:
        print(src, dst)
    else:
        shift(n - 1, src, spare, dst)
        print(src, dst)
        shift(n - 1, spare, dst, src)
shift(int(input()), 1, 3, 2)"#,
    r#"def show(start, end):
    print("moving disk from", start, "to", end)
def shift(n, src, dst, spare):
    if n >= 1:
        shift(n - 1, src, spare, dst)
        show(src, dst)
        shift(n - 1, spare, dst, src)
shift(3, "A", "C", "B")"#,
    r#"def shift(n, src, dst, spare):
    if n == 1:
        print("Move from", src, "to", dst)
    else:
        shift(n - 1, src, spare, dst)
        shift(1, src, dst, spare)
        shift(n - 1, spare, dst, src)
shift(int(input()), "A", "C", "B")"#,
    r#"class Puzzle:
    made = 0
    def shift(self, src, spare, dst, n):
        if n == 0:
            return
        self.shift(src, dst, spare, n - 1)
        self.made += 1
        print(f"{self.made}. {src} -> {dst}")
        self.shift(spare, src, dst, n - 1)
if __name__ == "__main__":
    Puzzle().shift("A", "B", "C", 4)"#,
    r#"size = int(input())
piles = {"A": list(range(size, 0, -1)), "B": [], "C": []}
def carry(start, end):
    piles[end].append(piles[start].pop())
    print("Disk", piles[end][-1], "from", start, "to", end)
def shift(n, src, dst, spare):
    if n <= 0:
        return
    shift(n - 1, src, spare, dst)
    carry(src, dst)
    shift(n - 1, spare, dst, src)
shift(size, "A", "C", "B")"#,
    r#"def shift(n, src, spare, dst):
    if n > 1:
        shift(n - 1, src, dst, spare)
    print(src, "=>", dst)
    if n > 1:
        shift(n - 1, spare, src, dst)
shift(int(input()), "A", "B", "C")"#,
    r#"def shift(n, src, dst, spare):
    if n > 0:
        yield from shift(n - 1, src, spare, dst)
        yield src, dst
        yield from shift(n - 1, spare, dst, src)
for start, end in shift(int(input()), "A", "C", "B"): print(start, "to", end)"#,
    r#"def main():
    count = 0
    def shift(n, src, dst, spare):
        nonlocal count
        if n < 1:
            return
        shift(n - 1, src, spare, dst)
        print("Move disk {} from peg {} to peg {}".format(n, src, dst))
        count += 1
        shift(n - 1, spare, dst, src)
    shift(int(input("Disks: ")), "A", "C", "B")
    print("That took", count, "moves")
main()
input("Press Enter to close")"#,
    r#"def shift(n, src, spare, dst):
    if n > 1:
        shift(n - 1, src, dst, spare)
        print("Move disk %d from %d to %d" % (n, src, dst))
        shift(n - 1, spare, src, dst)
    else:
        print("Move disk %d from %d to %d" % (n, src, dst))
shift(int(input()), 1, 2, 3)"#,
    r#"def shift(n, src, dst, spare, step):
    if n == 0:
        return step
    step = shift(n - 1, src, spare, dst, step)
    print(f"Step {step}: {src} to {dst}")
    step = shift(n - 1, spare, dst, src, step + 1)
    return step
shift(int(input()), "A", "C", "B", 1)"#,
    r#"moves = []
def shift(n, src, spare, dst):
    if n == 0:
        return
    shift(n - 1, src, dst, spare)
    moves.append((src, dst))
    shift(n - 1, spare, src, dst)
shift(int(input()), "A", "B", "C")
for start, end in moves: print(start, "->", end)"#,
];

const EARL: &str = r#"def shift(n, src, dst, spare):
    if n == 0:
        return
    shift(n - 1, src, dst, spare)
    print(src, "->", spare)
    shift(n - 1, dst, src, spare)
    print(spare, "->", dst)
    shift(n - 1, src, dst, spare)
shift(int(input()), "A", "C", "B")"#;

const PEGS: [&str; 3] = ["src", "dst", "spare"];
const TESTS: [&str; 9] = [
    "n == 0", "n == 1", "n == 2", "n < 0", "n <= 0", "n <= 2", "n > 0", "n > 1", "n >= 0",
];

struct Spoilt {
    rules: Rules,
    source: String,
    /// The lines that it would be true to name, counted from 0.
    lines: Vec<usize>,
}

/// Each way to exchange two of these words in a line, or to write one for another.
fn with_other_pegs(line: &str, pegs: [&str; 3]) -> Vec<String> {
    let mut lines = Vec::new();
    for (one, other) in [(0, 1), (1, 2), (2, 0)].map(|(one, other)| (pegs[one], pegs[other])) {
        lines.push(
            line.replace(one, "\0")
                .replace(other, one)
                .replace('\0', other),
        );
        lines.extend([line.replace(one, other), line.replace(other, one)]);
    }
    lines.sort();
    lines.dedup();
    lines
}

fn spoil(shape: &str, rules: Rules) -> Vec<Spoilt> {
    let lines = Vec::from_iter(shape.lines());
    let indent = |index: usize| {
        lines
            .get(index)
            .map_or(0, |it| it.len() - it.trim_start().len())
    };
    let is_deed = |index: usize| lines[index].contains("src") && !lines[index].contains("def ");
    let first_call = lines
        .iter()
        .rposition(|line| line.contains("shift("))
        .unwrap();
    let mut spoilt = Vec::new();
    let mut add = |changes: &[(usize, &str)], named: Vec<usize>| {
        let mut changed = lines.clone();
        changes
            .iter()
            .for_each(|&(index, line)| changed[index] = line);
        if changed != lines {
            spoilt.push(Spoilt {
                rules,
                source: changed.join("\n"),
                lines: named,
            });
        }
    };
    for (index, &line) in lines.iter().enumerate() {
        let mut others = Vec::new();
        let pass = format!("{}pass", &line[..indent(index)]);
        // A line that is missing can only be shown by the lines around it.
        let around = Vec::from_iter(index.saturating_sub(2)..index + 3);
        if index == first_call {
            let pegs = if line.contains("\"A\"") {
                ["\"A\"", "\"B\"", "\"C\""]
            } else {
                [" 1", " 2", " 3"]
            };
            others = with_other_pegs(line, pegs);
            others.push(line.replace("input())", "input()) - 1"));
        } else if is_deed(index) {
            others = with_other_pegs(line, PEGS);
            others.extend(["n", "n - 2", "n + 1"].map(|size| line.replace("n - 1", size)));
            add(&[(index, &pass)], around);
            let is_sibling = |&later: &usize| {
                is_deed(later) && (index..=later).all(|it| indent(it) == indent(index))
            };
            for later in (index + 1..first_call).filter(is_sibling) {
                add(&[(index, lines[later]), (later, line)], vec![index, later]);
            }
            if line.trim().starts_with("shift(n - 1") && is_deed(index + 1) {
                add(
                    &[(index, &line.replacen("shift", "return shift", 1))],
                    vec![index],
                );
            }
            // The last line of a block loses its indentation.
            if index + 1 == first_call && is_deed(index - 1) && indent(index) == 8 {
                add(&[(index, &line[4..])], vec![index]);
            }
        } else if line.trim().starts_with("if n ") && line.ends_with(':') {
            for test in TESTS {
                let line = format!("{}if {test}:", &line[..indent(index)]);
                add(&[(index, &line)], vec![index, index + 1]);
            }
        } else if line.trim() == "return" {
            add(&[(index, &pass)], around);
        }
        others
            .iter()
            .for_each(|other| add(&[(index, other)], vec![index]));
    }
    spoilt
}

#[derive(Debug, PartialEq)]
enum Found {
    /// The change was no slip.
    StillRight,
    Named,
    NoLine,
    FalseLine,
}

fn try_one(sandbox: &Sandbox, spoilt: &Spoilt) -> Found {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.py");
    fs::write(&path, &spoilt.source).unwrap();
    let mut workspace = Workspace::new(&path, sandbox).unwrap();
    let (rules, time) = (spoilt.rules, Duration::from_secs(60));
    let stated = Stated {
        rules,
        ..Stated::default()
    };
    let failure = first_failure(
        &mut workspace,
        &path,
        Mode::Resized,
        USUAL_INPUT,
        &stated,
        time,
    );
    let Recording { moves, blame, .. } = match failure.unwrap() {
        Some(failure) => failure,
        None => record(
            &path,
            &Request {
                rules,
                ..Request::default()
            },
            sandbox,
        )
        .unwrap(),
    };
    let found = match blame.as_ref().map(|blame| blame.line) {
        None if moves.is_some_and(|moves| moves.is_shortest()) => Found::StillRight,
        Some(Some(line)) if spoilt.lines.contains(&(line.0 as usize - 1)) => Found::Named,
        Some(Some(_)) => Found::FalseLine,
        _ => Found::NoLine,
    };
    if found == Found::FalseLine {
        println!("{}\n{blame:?}\n", spoilt.source);
    }
    found
}

#[test]
#[ignore = "needs Python"]
fn the_spoilt_line_is_named_and_no_other() {
    let sandbox = sandbox();
    let try_shape = |(shape, rules): (&str, Rules)| {
        let (source, lines) = (shape.to_owned(), Vec::new());
        assert_eq!(
            try_one(
                &sandbox,
                &Spoilt {
                    rules,
                    source,
                    lines
                }
            ),
            Found::StillRight,
            "{shape}"
        );
        Vec::from_iter(spoil(shape, rules).iter().map(|it| try_one(&sandbox, it)))
    };
    let shapes = SHAPES
        .map(|shape| (shape, Rules::Any))
        .into_iter()
        .chain([(EARL, Rules::Adjacent)]);
    let found: Vec<Found> = thread::scope(|scope| {
        let jobs = Vec::from_iter(shapes.map(|shape| scope.spawn(move || try_shape(shape))));
        jobs.into_iter()
            .flat_map(|job| job.join().unwrap())
            .collect()
    });
    let count = |kind| found.iter().filter(|&it| *it == kind).count();
    let (named, unnamed, wrong) = (
        count(Found::Named),
        count(Found::NoLine),
        count(Found::FalseLine),
    );
    println!("{named} named, {unnamed} with no line, {wrong} with a false line");
    assert!(wrong == 0 && named > 500 && 100 * named >= 95 * (named + unnamed));
}
