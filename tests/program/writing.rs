//! The lesson `write`, from the first blank to a marked program.

#![cfg(unix)]

use std::fs;

use crate::support::{HANOI, pty::Pty, run_with};

#[test]
fn the_program_on_the_last_page_earns_full_marks_as_it_is_copied_from_the_screen() {
    let mut lesson = Pty::spawn(HANOI, &["--lesson", "write"]);
    lesson.sees("page 1 of 11").press(&"]".repeat(10));
    let screen = lesson.sees("hanoi grade my.py").screen().contents();
    let (start, end) = (screen.find("def carry").unwrap(), r#""A", "C", "B")"#);
    let start = screen[..start].rfind('\n').unwrap() + 1;
    let program = &screen[start..screen.rfind(end).unwrap() + end.len()];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.py");
    fs::write(&path, program).unwrap();

    for flags in [&[][..], &["--function"]] {
        let command = ["grade", "--format", "json", path.to_str().unwrap()];
        let run = run_with(&[&command, flags].concat(), "");
        let marks: serde_json::Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!(run.status, 0, "{program}\n{}", run.out);
        assert!(marks["score"].as_f64() > Some(0.0), "{marks}");
        assert_eq!(marks["score"], marks["points"]);
    }
}

#[test]
fn typed_code_is_saved_as_a_program_over_no_file() {
    let answer = "def f(n):\n    return n and f(n - 1)";
    let lesson = format!(
        "version = 2\ntitle = 'T'\n[[page]]\ntext = 'One.'\ntask = 'Write.'\ncode = 'def f(n):'\n\
         goal.function = ['f(2)']\nanswer = '''{answer}'''\n\
         [[page]]\ntext = 'Two.'\nsave = 'my.py'\ncode = '''{answer}\nf(9)'''"
    );
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("t.toml"), lesson).unwrap();
    fs::write(folder.path().join("my.py"), "homework").unwrap();
    let (script, path) = (
        "cd \"$1\" && exec \"$0\" --lesson t.toml",
        folder.path().to_str().unwrap(),
    );
    let mut screen = Pty::spawn("sh", &["-c", script, HANOI, path]);
    const F5: &str = "\x1b[15~";
    screen
        .sees("One.")
        .press("if n:\rf(n-1)\r\x7freturn 0")
        .press(F5);
    screen
        .sees("√ Right.")
        .press("\r")
        .sees("Enter saves it as my.py");
    screen.press("\r").sees("Saved as my-2.py");
    let text = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(text("my.py"), "homework");
    assert_eq!(
        text("my-2.py"),
        "def f(n):\n    if n:\n        f(n-1)\n    return 0\nf(9)\n"
    );
}

#[cfg(feature = "ssh")]
#[tokio::test(flavor = "multi_thread")]
async fn a_class_writes_over_ssh_and_watches_its_commonest_mistake() {
    use crate::support::{class::serve, student::Student};

    let folder = tempfile::tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), "");
    let mut students = Vec::new();
    for name in ["ann", "bo", "cy"] {
        students.push(Student::join(port, name).await);
    }
    teacher.press("L3").sees("page 1 of").press("A");
    let answers = [
        "move(n-1, spare, dst, src)\r",
        "move(n-1, src, dst, spare)\r",
        "move( n - 1,src,dst,spare )\r",
    ];
    for (student, answer) in students.iter_mut().zip(answers) {
        student.sees("Answer the teacher").await;
        student.press(answer).await.sees("Your code is in").await;
    }
    teacher.sees("3 of 3 answered").press("A");
    teacher.sees("2 said line 6: move(n-1, src, dst, spare)");
    teacher.press("\r").sees("A mistake");
    students[0].sees("but it is on B").await;
}
