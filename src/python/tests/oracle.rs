//! Our trace against CPython's, as the recorder of `hanoi trace` reports it.

use std::{fs, path::Path, process::Command};

use super::{generator, *};
use crate::{lesson::BUILT_IN, question::write::Demand, text::safe::printable};

const RANDOM_PROGRAMS: u64 = 4000;
/// The recorder cuts a list of more than 40 items short, and no shorter text can hold one.
const LONGEST_VALUE: usize = 120;

/// Forks for each case, so Python starts only once. What we build in, it builds in too, and so the
/// recorder sees no calls of those.
const DRIVER: &str = r#"
import builtins, json, os, sys
folder, cases = sys.argv[1:]
sys.path.insert(0, folder)
with open(os.path.join(folder, "record.py")) as file:
    recorder = compile(file.read(), "record.py", "exec")
import ast, opcode, warnings
warnings.simplefilter("ignore")
for path, given, call, allowed in json.load(open(cases)):
    if os.fork() == 0:
        builtins.carry = lambda disk, src, dst: print("carry", disk, src, dst)
        builtins.allowed = lambda src, dst: src + dst in allowed
        exec(given, vars(builtins))
        sys.argv = ["record.py", path, "call", "3", "any,A,B,C", "20", call]
        exec(recorder, {"__name__": "__main__"})
    os.wait()
"#;

/// The shapes in which students write a solver.
const SOLVERS: [&str; 7] = [
    "def move(n, src, spare, dst):\n    if n == 1:\n        print('Move disk 1 from', src, 'to', dst)\n        return\n    move(n - 1, src, dst, spare)\n    print(f'Move disk {n} from {src} to {dst}')\n    move(n - 1, spare, src, dst)",
    "def move(n, src, dst, spare):\n    if n > 0:\n        move(n - 1, src, spare, dst)\n        print(src + ' -> ' + dst)\n        move(n - 1, spare, dst, src)",
    "def move(n, src, dst, spare):\n    if n == 0:\n        pass\n    else:\n        move(n - 1, src, spare, dst)\n        carry(n, src, dst)\n        move(n - 1, spare, dst, src)",
    "def move(n, a, b, c):\n    \"\"\"From a to b.\"\"\"\n    if n == 1:\n        print(a, b, sep='->')\n    else:\n        move(n - 1, a, c, b)\n        move(1, a, b, c)\n        move(n - 1, c, b, a)\n\nif __name__ == '__main__':\n    move(2, 'x', 'y', 'z')",
    "def move(n: int, src='A', dst='C', spare='B') -> None:\n    if not n: return\n    move(n - 1, dst=spare, spare=dst, src=src)\n    show(n, src, dst)\n    return move(n - 1,\n                spare, dst, src)\ndef show(disk, a, b): print(disk, a, b)\n",
    "def move(n, src, dst, spare):\n    if n < 1: return 0\n    count = move(n - 1, src, spare, dst)\n    print('disk ' + str(n), src, dst, end='.\\n')\n    count += 1 + move(n - 1, spare, dst, src)\n    return count",
    "def shift(n, src, dst, spare):\n    if n:\n        shift(n - 1, src, spare, dst)\n        dst.append(src.pop())\n        print(src, dst, spare)\n        shift(n - 1, spare, dst, src)\ndef move(n, a, b, c):\n    shift(n, [k for k in range(n, 0, -1)], [], [])",
];

#[derive(Clone)]
struct Case {
    source: String,
    given: String,
    call: String,
    rules: Rules,
}

impl Case {
    fn new(source: &str, call: &str) -> Self {
        let (source, given, call, rules) = (source.into(), String::new(), call.into(), Rules::Any);
        Self {
            source,
            given,
            call,
            rules,
        }
    }

    /// A line for each event. None if we refuse or stop it, or the recorder would cut a value.
    fn ours(&self) -> Option<Vec<String>> {
        let (rules, names) = (self.rules, PegNames::letters());
        let towers = Towers {
            rules,
            names: names.clone(),
        };
        let mut program = Program::read(&self.source, &self.given, Some(towers)).ok()?;
        let trace = program.run(&self.call, &mut Budget::default()).ok()?;
        let mut records = Vec::new();
        for moment in (1..=trace.end().0).map(Moment) {
            let line = trace.line(moment).map_or(0, |line| line.0);
            let (kind, fields) = match trace.event(moment) {
                Event::Call(call) => {
                    let name = [call.function().name.as_str()].into_iter();
                    ('C', Vec::from_iter(name.chain(call.arguments())).join(" "))
                }
                Event::Print(text) => ('P', text.to_owned()),
                Event::Carry(it) => (
                    'P',
                    format!("carry {} {} {}", it.disk?, &names[it.from], &names[it.to]),
                ),
                Event::Return(call, _) if call.parent().is_none() => break,
                Event::Return(_, value) => ('R', value.to_owned()),
                Event::Error(error) => ('E', error.kind.clone()),
                Event::Raise(_) | Event::Stopped(_) => return None,
            };
            if kind != 'P' && fields.len() > LONGEST_VALUE {
                return None;
            }
            records.push(format!("{kind} {line} {fields}"));
        }
        Some(records)
    }
}

/// The lines of [`Case::ours`] for each case, from the records that `record_log.py` describes.
fn cpythons(cases: &[&Case]) -> Vec<Vec<String>> {
    let folder = tempfile::tempdir().unwrap();
    let mut listed = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        let path = folder.path().join(format!("case{index}.py"));
        fs::write(&path, &case.source).unwrap();
        let allowed = match case.rules {
            Rules::Any => "AB BA BC CB AC CA",
            Rules::Adjacent => "AB BA BC CB",
            Rules::Cyclic => "AB BC CA",
        };
        listed.push(serde_json::json!([path, case.given, case.call, allowed]));
    }
    let list = folder.path().join("cases.json");
    fs::write(&list, serde_json::to_vec(&listed).unwrap()).unwrap();
    let recorder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/languages");
    let mut python = Command::new("python3");
    let output = python
        .args(["-B", "-c", DRIVER])
        .args([recorder, list])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");

    let (mut runs, mut functions) = (Vec::<Vec<String>>::new(), Vec::new());
    for record in str::from_utf8(&output.stdout)
        .unwrap()
        .split_terminator('\n')
    {
        let mut fields = Vec::from_iter(record.split('\t'));
        match fields[0] {
            "B" => {
                runs.push(Vec::new());
                functions.clear();
            }
            "F" => functions.push(fields[2]),
            "C" => fields[2] = functions[fields[2].parse::<usize>().unwrap()],
            // We follow Python 3.12, before which a comprehension is a function of its own.
            "E" if record.contains("free variable") => {
                fields = vec!["E", fields[1], "UnboundLocalError"]
            }
            // Our messages are not word for word the same.
            "E" => fields.truncate(3),
            _ => {}
        }
        if !matches!(fields[0], "B" | "F" | "D") {
            runs.last_mut().unwrap().push(printable(&fields.join(" ")));
        }
    }
    runs
}

/// Gives our records of the cases that could be compared.
fn compare(cases: &[Case]) -> Vec<Vec<String>> {
    let (cases, ours): (Vec<_>, Vec<_>) =
        cases.iter().filter_map(|it| Some((it, it.ours()?))).unzip();
    let theirs = cpythons(&cases);
    assert_eq!(theirs.len(), cases.len());
    for ((case, ours), theirs) in cases.iter().zip(&ours).zip(theirs) {
        for (index, theirs) in theirs.iter().enumerate() {
            let ours = ours.get(index).map_or("", String::as_str);
            // The recorder knows no line for output that the program leaves unfinished.
            let text = |record: &str| record.splitn(3, ' ').last().map(str::to_owned);
            if !theirs.starts_with("P 0 ") || text(theirs) != text(ours) {
                assert_eq!(
                    ours, theirs,
                    "event {index} of {}\n{}",
                    case.call, case.source
                );
            }
        }
        assert_eq!(ours.len(), theirs.len(), "{}", case.source);
    }
    ours
}

#[test]
#[ignore = "needs Python"]
fn cpython_agrees_on_the_lessons_and_on_solvers() {
    let tower = |disks| format!("move({disks}, 'A', 'C', 'B')");
    let mut cases = Vec::from_iter(SOLVERS.map(|source| Case::new(source, &tower(4))));
    for page in BUILT_IN.iter().flat_map(|lesson| &lesson.pages) {
        let Some(exercise) = page.exercise() else {
            continue;
        };
        let (calls, rules) = match &exercise.demand {
            Demand::Tower(towers, _) => (Vec::from_iter((1..=6).map(tower)), towers.rules),
            Demand::Function(calls) => (calls.iter().map(|it| it.0.clone()).collect(), Rules::Any),
        };
        for call in calls {
            let given = exercise.given.clone();
            cases.push(Case {
                given,
                rules,
                ..Case::new(&exercise.answer, &call)
            });
        }
    }
    assert_eq!(compare(&cases).len(), cases.len());
}

#[test]
#[ignore = "needs Python"]
fn cpython_agrees_on_random_programs() {
    let program = |seed| generator::program(&mut fastrand::Rng::with_seed(seed));
    let cases = (0..RANDOM_PROGRAMS).map(|seed| Case::new(&program(seed), "main()"));
    let runs = compare(&Vec::from_iter(cases));
    let failed = runs
        .iter()
        .filter(|run| run.last().unwrap().starts_with('E'))
        .count();
    println!(
        "{} were compared, and {failed} of those end with an error",
        runs.len()
    );
    assert!(runs.len() > 3000 && (500..2000).contains(&failed));
}
