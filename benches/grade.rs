//! What `grade` adds to the time of 120 submissions, confined and with no flags, against the usual
//! commands run bare with as many jobs. A language that is not installed is skipped.

mod support;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::Mutex,
    thread,
};

use support::{Outcome, Target, in_turns, report, time};

const STUDENTS: usize = 120;

/// A part of the Python program, and what a student may write for it.
const SLIPS: [(&str, &str); 4] = [
    ("spare, target, source)", "spare, source, target)"),
    ("source, spare, target)", "source, target, spare)"),
    ("'to', target", "'to', spare"),
    ("n > 0", "n > 1"),
];

struct Language {
    name: &'static str,
    file: &'static str,
    source: &'static str,
    build: Option<&'static str>,
    run: &'static str,
}

const LANGUAGES: [Language; 5] = [
    Language {
        name: "Python",
        file: "hanoi.py",
        source: "\
def solve(n, source, target, spare):
    if n > 0:
        solve(n - 1, source, spare, target)
        print('Move disk', n, 'from', source, 'to', target)
        solve(n - 1, spare, target, source)
solve(int(input()), 'A', 'C', 'B')
",
        build: None,
        run: "python3 {}",
    },
    Language {
        name: "C",
        file: "hanoi.c",
        source: r#"#include <stdio.h>
void solve(int n, char source, char target, char spare) {
    if (n == 0) return;
    solve(n - 1, source, spare, target);
    printf("Move disk %d from %c to %c\n", n, source, target);
    solve(n - 1, spare, target, source);
}
int main(void) {
    int n;
    if (scanf("%d", &n) == 1) solve(n, 'A', 'C', 'B');
}
"#,
        build: Some("gcc {} -o prog"),
        run: "./prog",
    },
    Language {
        name: "C++",
        file: "hanoi.cpp",
        source: r#"#include <iostream>
void solve(int n, char source, char target, char spare) {
    if (n == 0) return;
    solve(n - 1, source, spare, target);
    std::cout << "Move disk " << n << " from " << source << " to " << target << std::endl;
    solve(n - 1, spare, target, source);
}
int main() {
    int n;
    if (std::cin >> n) solve(n, 'A', 'C', 'B');
}
"#,
        build: Some("g++ {} -o prog"),
        run: "./prog",
    },
    Language {
        name: "Java",
        file: "Hanoi.java",
        source: r#"public class Hanoi {
    static void solve(int n, char source, char target, char spare) {
        if (n == 0) return;
        solve(n - 1, source, spare, target);
        System.out.println("Move disk " + n + " from " + source + " to " + target);
        solve(n - 1, spare, target, source);
    }
    public static void main(String[] arguments) {
        solve(new java.util.Scanner(System.in).nextInt(), 'A', 'C', 'B');
    }
}
"#,
        build: Some("javac {}"),
        run: "java Hanoi",
    },
    Language {
        name: "JavaScript",
        file: "hanoi.js",
        source: "\
function solve(n, source, target, spare) {
    if (n === 0) return;
    solve(n - 1, source, spare, target);
    console.log(`Move disk ${n} from ${source} to ${target}`);
    solve(n - 1, spare, target, source);
}
solve(Number(require('fs').readFileSync(0, 'utf8')), 'A', 'C', 'B');
",
        build: None,
        run: "node {}",
    },
];

fn main() -> Outcome {
    let jobs = thread::available_parallelism()?.get();
    let right = LANGUAGES.iter().map(|language| (language, 0));
    for (language, wrong) in right.chain([(&LANGUAGES[0], STUDENTS / 3)]) {
        let class = tempfile::tempdir()?;
        let mut files = Vec::new();
        for student in 0..STUDENTS {
            let folder = class.path().join(student.to_string());
            fs::create_dir(&folder)?;
            let mut source = language.source.to_owned();
            if student < wrong {
                let (line, slip) = SLIPS[student % SLIPS.len()];
                source = source.replace(line, slip);
            }
            fs::write(folder.join(language.file), source)?;
            files.push(folder.join(language.file));
        }
        if let Err(error) = run_student(language, &files[0]) {
            println!("skipped {}: {error}", language.name);
            continue;
        }
        // One turn is 720 runs, which takes a minute in Java.
        let [bare, graded] = in_turns(1, |which| match which {
            0 => time(|| run_bare(language, &files, jobs)),
            _ => time(|| grade(&files, wrong, jobs)),
        });
        let what = format!(
            "{STUDENTS} submissions in {}, {wrong} wrong, {jobs} jobs: grade {graded:.2} s / bare {bare:.2} s",
            language.name
        );
        report(&what, graded / bare, Target::AtMost(1.5));
    }
    Ok(())
}

fn grade(files: &[PathBuf], wrong: usize, jobs: usize) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
    command.args(["grade", "--jobs", &jobs.to_string()]);
    let output = command.args(files).output().expect("hanoi runs");
    let report = String::from_utf8_lossy(&output.stdout);
    assert_eq!(report.matches(": 10 of 10").count(), STUDENTS - wrong);
    assert_eq!(report.matches("hanoi trace").count(), wrong);
}

fn run_bare(language: &Language, files: &[PathBuf], jobs: usize) {
    let queue = Mutex::new(files.iter());
    let next = || queue.lock().expect("no job panics").next();
    thread::scope(|scope| {
        for _ in 0..jobs {
            scope.spawn(|| {
                while let Some(file) = next() {
                    run_student(language, file).expect("it ran before");
                }
            });
        }
    });
}

fn run_student(language: &Language, file: &Path) -> Outcome {
    if let Some(build) = language.build {
        run(build, file, "")?;
    }
    (1..=6).try_for_each(|disks| run(language.run, file, &format!("{disks}\n")))
}

fn run(line: &str, file: &Path, input: &str) -> Outcome {
    let folder = file.parent().ok_or("no folder")?;
    let word = |word: &str| match word {
        "{}" => file.to_owned(),
        "./prog" => folder.join("prog"),
        other => other.into(),
    };
    let words: Vec<_> = line.split(' ').map(word).collect();
    let mut child = Command::new(&words[0])
        .args(&words[1..])
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let stdin = child.stdin.as_mut().ok_or("no input")?;
    stdin.write_all(input.as_bytes())?;
    if !child.wait_with_output()?.status.success() {
        return Err(format!("{line} failed").into());
    }
    Ok(())
}
