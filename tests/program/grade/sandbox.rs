//! What a program can reach of the teacher's files and variables, and of the other students' work.

use std::net::TcpListener;

use super::*;

/// Runs `grade` as a teacher whose home is the class's folder `home`.
fn as_teacher(class: &Class, line: &str, variables: &[(&str, &str)]) -> Vec<Value> {
    fs::create_dir_all(class.path("home")).unwrap();
    let mut command = class.command(&format!("--format json --timeout 60 {line}"));
    command.env("HOME", class.path("home"));
    command.envs(variables.iter().copied());
    let run = Run::from(command.output().unwrap());
    class.assert_nothing_is_left();
    assert!(!run.out.is_empty(), "{run:?}");
    run.out.lines().map(|line| line.parse().unwrap()).collect()
}

fn write(class: &Class, name: &str, text: &str) {
    fs::create_dir_all(class.path(name).parent().unwrap()).unwrap();
    fs::write(class.path(name), text).unwrap();
}

/// The path, with one of the class's folders first.
fn path_with(class: &Class, folder: &str) -> String {
    format!("{}:/usr/bin:/bin", class.path(folder).display())
}

#[test]
fn more_than_one_submission_needs_trust_only_where_none_can_be_confined() {
    let class = Class::of(&[("ann", RIGHT)]);
    let grade = |names: &[&str]| {
        let mut command = Command::new(HANOI);
        command.args(["grade", "--run", "sh {}"]).args(names);
        Run::from(command.current_dir(&class.root).output().unwrap())
    };
    assert_eq!(grade(&["ann"]).status, 0);
    assert_eq!(grade(&["--trust", "ann", "ann"]).status, 0);
    let both = grade(&["ann", "ann"]);
    if *CAN_CONFINE {
        assert_eq!(both.status, 0);
    } else {
        assert_eq!((both.status, both.out.as_str()), (2, ""));
        assert!(both.err.contains("add --trust"), "{both:?}");
    }
}

#[test]
fn running_a_classmates_file_earns_nothing_and_is_named() {
    if !*CAN_CONFINE {
        return;
    }
    let class = Class::of(&[("class/ann", RIGHT)]);
    let anns = class.path("class/ann").display().to_string();
    write(&class, "class/bo", &format!("sh {anns}"));
    write(&class, "class/cy", "ls ../..");
    let line = "--run 'sh {}' class/ann class/bo class/cy";
    let marks = as_teacher(&class, line, &[]);
    assert_eq!(scores(&marks), [10.0, 0.0, 0.0]);
    for entry in &marks[1..] {
        assert_eq!(entry["slip"], "reaches outside its folder");
        assert_every_run(entry, "crashed", "unless --trust is given");
    }
    let trusted = as_teacher(&class, &format!("--trust {line}"), &[]);
    assert_eq!(scores(&trusted[..2]), [10.0, 10.0]);
}

#[test]
fn a_log_in_the_home_folder_costs_neither_a_mark_nor_the_teachers_file() {
    let logs = format!("[ ! -e ~/output.txt ] && echo log > ~/output.txt && {{ {RIGHT}; }}");
    let class = Class::of(&[("ann", &logs)]);
    write(&class, "home/output.txt", "the teacher's");
    assert_eq!(
        scores(&as_teacher(&class, "--run 'sh {}' ann", &[])),
        [10.0]
    );
    let kept = fs::read_to_string(class.path("home/output.txt")).unwrap();
    assert_eq!(kept, "the teacher's");
}

#[test]
fn the_teachers_variables_and_marks_stay_out_of_the_feedback() {
    let class = Class::of(&[]);
    write(&class, "home/marks.csv", "Ann,private mark");
    let marks_file = class.path("home/marks.csv").display().to_string();
    let mut script = "env".to_owned();
    if *CAN_CONFINE {
        script += &format!("; cat /proc/$PPID/environ {marks_file}; echo > {marks_file}");
    }
    write(&class, "ann", &script);
    let line = "--run 'sh {}' --disks 1 --keep out ann";
    as_teacher(&class, line, &[("TOKEN", "private token")]);
    let printed = fs::read_to_string(class.path("out/ann/1.txt")).unwrap();
    assert!(printed.contains("PATH="), "{printed}");
    assert!(!printed.contains("private"), "{printed}");
    assert_eq!(fs::read(marks_file).unwrap(), b"Ann,private mark");
}

#[test]
fn a_file_without_end_is_stopped_at_the_limit() {
    let measures = "(yes > log) 2> /dev/null; wc -c < log";
    let class = Class::of(&[("ann", "exec yes > log"), ("bo", measures)]);
    let line = "--run 'sh {}' --disks 1 --keep out";
    let entry = &as_teacher(&class, &format!("{line} ann"), &[])[0];
    assert_every_run(entry, "crashed", "stopped at a file of 16 MiB");
    as_teacher(&class, &format!("{line} bo"), &[]);
    let size = fs::read_to_string(class.path("out/bo/1.txt")).unwrap();
    assert_eq!(size.trim(), (16 << 20).to_string());
}

#[test]
fn a_confined_programs_children_end_with_it() {
    let class = Class::of(&[("ann", &format!("sleep 600 & echo $! >&2; {RIGHT}"))]);
    as_teacher(&class, "--run 'sh {}' --disks 1 --keep out ann", &[]);
    fs::copy(class.path("out/ann/1.err"), class.path("pids")).unwrap();
    assert_eq!(class.pids().len(), 1);
    class.assert_nothing_is_left();
}

#[test]
fn a_file_that_the_command_names_can_be_read_but_not_the_folder_of_the_class() {
    let class = Class::of(&[("my driver", "sh \"$1\""), ("class/ann", RIGHT)]);
    let [driver, folder] = ["my driver", "class"].map(|it| class.path(it).display().to_string());
    write(&class, "class/bo", &format!("sh {folder}/ann"));
    let line = format!("--run '\"{driver}\" {{}} {folder} /' class/ann class/bo");
    let marks = scores(&as_teacher(&class, &line, &[]));
    assert_eq!(marks, [10.0, if *CAN_CONFINE { 0.0 } else { 10.0 }]);
}

#[test]
fn a_language_in_the_home_folder_is_allowed_and_the_home_is_not() {
    // `lang` needs its library, and then runs a script.
    let lang = ". \"${0%/*}/../lib/start\"; sh \"$1\"";
    for (prefix, folder) in [
        ("home/.nvm/versions/v1", "bin"),
        ("home/.langenv", "shims"),
        ("home/.local", "bin"),
        ("home", "bin"),
    ] {
        let bin = format!("{prefix}/{folder}");
        let class = Class::of(&[(&format!("{bin}/lang"), lang), ("ann", RIGHT)]);
        write(&class, &format!("{prefix}/lib/start"), "");
        for (student, private) in [("bo", "home/answer"), ("cy", "home/.local/share/answer")] {
            write(&class, private, &format!("{PRELUDE}{RIGHT}"));
            let script = format!("sh {}", class.path(private).display());
            write(&class, student, &script);
        }
        let path = path_with(&class, &bin);
        let pried = if *CAN_CONFINE { 0.0 } else { 10.0 };
        for command in ["lang {}", r#"sh -c "lang \"\$0\"" {}"#] {
            let line = format!("--run '{command}' --disks 2 ann bo cy");
            let marks = as_teacher(&class, &line, &[("PATH", &path)]);
            assert_eq!(scores(&marks), [10.0, pried, pried], "{bin}: {marks:?}");
        }
    }
}

#[test]
fn a_python_that_cannot_be_used_leaves_its_submissions_unmarked() {
    let old = "echo 'it is Python 3.6.9, and 3.9 or later is needed' >&2; exit 1";
    let class = Class::of(&[("bin/python3", old), ("ann.py", "")]);
    let entry = &as_teacher(&class, "ann.py", &[("PATH", &path_with(&class, "bin"))])[0];
    assert!(entry["score"].is_null(), "{entry}");
    assert!(entry["notes"].to_string().contains("3.6.9"), "{entry}");
}

#[test]
#[ignore = "needs Python and Node"]
fn python_and_node_keep_full_marks_from_a_home_folder() {
    let class = Class::of(&[]);
    let mut venv = Command::new("python3");
    venv.args(["-m", "venv", "--without-pip", "--copies"]);
    assert!(
        venv.arg(class.path("home/venv"))
            .status()
            .unwrap()
            .success()
    );
    let mut lib = fs::read_dir(class.path("home/venv/lib")).unwrap();
    let packages = lib.next().unwrap().unwrap().path().join("site-packages");
    fs::write(packages.join("course.py"), "MOVE = 'A C'").unwrap();
    write(&class, "ann.py", "import course; print(course.MOVE)");

    // As a version manager's script does, this one finds the real program by way of the home.
    let node = Command::new("node")
        .args(["-p", "process.execPath"])
        .output();
    let node = String::from_utf8(node.unwrap().stdout).unwrap();
    fs::create_dir_all(class.path("home/.nvm/v20/bin")).unwrap();
    fs::copy(node.trim(), class.path("home/.nvm/v20/bin/node")).unwrap();
    let shim = "home/venv/bin/node";
    write(&class, shim, "#!/bin/sh\nexec ~/.nvm/v20/bin/node \"$@\"");
    fs::set_permissions(class.path(shim), fs::Permissions::from_mode(0o755)).unwrap();
    let reads = "require('fs').readFileSync('/dev/stdin'); console.log('A C')";
    write(&class, "bo.js", reads);

    let path = path_with(&class, "home/venv/bin");
    let marks = as_teacher(&class, "--disks 1 ann.py bo.js", &[("PATH", &path)]);
    assert_eq!(scores(&marks), [10.0, 10.0], "{marks:?}");
    let line = "--disks 1 --run 'python3 {}' ann.py";
    assert_eq!(
        scores(&as_teacher(&class, line, &[("PATH", &path)])),
        [10.0]
    );
}

#[test]
#[ignore = "needs Python, Java and Node"]
fn each_language_is_told_of_a_refused_path_and_of_a_file_without_end() {
    let class = Class::of(&[]);
    let python = "f = open(FILE, 'w')\nwhile True: f.write('x' * 9999)";
    let node = "for (;;) require('fs').appendFileSync(FILE, 'x'.repeat(9999))";
    let java = "class A { public static void main(String[] a) throws Exception {
        var f = new java.io.FileOutputStream(FILE); for (;;) f.write(new byte[9999]); } }";
    let outside = class.path("outside").display().to_string();
    let mut cases = vec![("log", "a file that is too large")];
    if *CAN_CONFINE {
        cases.push((&outside, "reaches outside its folder"));
    }
    for (file, slip) in cases {
        for (name, source) in [("a.py", python), ("a.js", node), ("A.java", java)] {
            write(&class, name, &source.replace("FILE", &format!("{file:?}")));
            let entry = &as_teacher(&class, &format!("--disks 1 {name}"), &[])[0];
            assert_eq!(entry["slip"], slip, "{entry}");
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn where_the_kernel_can_a_program_has_no_network_and_signals_nobody() {
    let asks = "import ctypes; print(ctypes.CDLL(None).syscall(444, 0, 0, 1))";
    let landlock = Command::new("python3").args(["-c", asks]).output().unwrap();
    let version = String::from_utf8(landlock.stdout).unwrap();
    let version: i32 = version.trim().parse().unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let connects = format!("import socket; socket.create_connection(('127.0.0.1', {port}))");
    let signals = "import os; os.kill(os.getppid(), 0)";
    for (program, since) in [(&connects[..], 4), (signals, 6)] {
        let class = Class::of(&[]);
        write(&class, "a.py", &format!("{program}\nprint('A C')"));
        let expected = if version >= since { 0.0 } else { 10.0 };
        assert_eq!(scores(&class.marks("--disks 1 a.py")), [expected]);
    }
}
