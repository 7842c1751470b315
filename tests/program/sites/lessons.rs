//! `marks`, from a gradebook with the lessons' columns.

use super::*;

const MARKS: &str = "marks export.csv --from finished --column Hanoi --points 2";

/// The export with more cells at the end of its header and its students' rows, or before D2L's last.
fn with_cells(export: &str, [header, ada, bo]: [&str; 3]) -> String {
    let mut gradebook = String::new();
    for (number, line) in export.lines().enumerate() {
        let cells = match number {
            0 => header,
            _ if line.contains("Quill") => ada,
            _ if line.contains("Rook") => bo,
            _ => "",
        };
        gradebook += &match line.rsplit_once(',') {
            Some((rest, end)) if export == D2L => format!("{rest},{cells},{end}\n"),
            _ => format!("{line},{cells}\n"),
        };
    }
    gradebook
}

#[test]
fn a_dash_cancels_a_mark_and_a_spreadsheets_decimals_do_not_matter() {
    let cells = ["a finished,a right,b finished (777)", "1,7,1.00", "-,3,1"];
    let run = Desk::with(&with_cells(MOODLE, cells)).run(MARKS);
    assert_eq!(run.out, filled(SITES[1].1, "2", "1"));
}

#[cfg(all(unix, feature = "ssh"))]
#[tokio::test(flavor = "multi_thread")]
async fn a_lesson_taken_over_ssh_reaches_every_sites_import_file() {
    use crate::support::{class::serve, student::Student};

    for (export, import) in SITES {
        let desk = Desk::with("");
        desk.put("gradebook.csv", export);
        desk.put("sums.toml", "version = 2\ntitle = 'Sums'\n[[page]]\ntext = 'Count.'\ntask = '3 disks?'\ngoal.number = 7");
        let flags = format!("--headless --lesson {}", desk.path("sums.toml").display());
        let (mut server, port) = serve(desk.0.path(), &flags);
        for (name, keys) in [("ada quill", "7\r"), ("bo rook", "8\r7\r")] {
            let mut student = Student::join(port, name).await;
            student.press(keys).await.sees("Right").await;
        }
        assert!(
            server
                .signal(rustix::process::Signal::TERM)
                .ends()
                .success()
        );
        let run =
            desk.run("marks gradebook.csv --from finished --from right --column Hanoi --points 10");
        let mut import = filled(import, "2", "1");
        if export == WORKSHEET {
            import = with_cells(&import, ["Sums finished,Sums right", "1,1", "1,0"]);
        }
        assert_eq!((run.status, run.out), (0, import), "{}", run.err);
    }
}

/// Canvas sets every cell of an import, blanks too, so an old export would revert later grades.
#[test]
fn an_import_holds_no_other_grade_and_no_blank() {
    let gradebook = with_cells(
        CANVAS,
        ["a finished,b finished,b finished (7)", "1,1,1", ",,"],
    ) + "Cy Doe,,,,,,,,,,1,1\n";
    let run = Desk::with(&gradebook).run(MARKS);
    assert_eq!(
        run.out,
        "Student,ID,SIS User ID,SIS Login ID,Section,Hanoi\nPoints Possible,,,,,2\n\"Quill, Ada\",101,9001,aquill,CS1,2\n"
    );
    says(
        &run,
        &["'a finished'", "'b finished'", "'Cy Doe' has no ID"],
    );
}

#[test]
fn canvas_gets_its_own_columns_in_its_own_order() {
    let gradebook = "Section;Email;a finished;ID;Student\nCS1;ada@example.org;1;101;Quill, Ada\n";
    let import = "Student,ID,Section,Hanoi\nPoints Possible,,,2\n\"Quill, Ada\",101,CS1,1\n";
    assert_eq!(Desk::with(gradebook).run(MARKS).out, import);
}

#[test]
fn the_sites_own_heading_is_kept() {
    for (export, column, heading) in [
        (CANVAS, "Lab 1", ",Lab 1 (501)\n"),
        (MOODLE, "One", ",Quiz: One (Real)\n"),
        (BLACKBOARD, "lab 1", ",Lab 1 [Total Pts: 10 Score] |50001\n"),
        (
            D2L,
            "Lab 1",
            ",Lab 1 Points Grade <Numeric MaxPoints:10>,End",
        ),
    ] {
        let desk = Desk::with(&with_cells(export, ["a finished", "1", "1"]));
        let run = desk.run(&format!(
            "marks export.csv --from finished --column '{column}'"
        ));
        assert!(run.out.contains(heading), "{}", run.out);
    }
}

#[test]
fn a_new_heading_for_d2l_has_no_character_that_it_forbids() {
    let desk = Desk::with(&with_cells(D2L, ["a finished", "1", "1"]));
    let run = desk.run(r#"marks export.csv --from finished --column 'Hanoi 1/2, "10%" <a+b=c*|>'"#);
    let heading = run.out.split(',').nth(5).unwrap();
    assert!(
        heading.starts_with("Hanoi 1") && heading.ends_with(" Points Grade"),
        "{heading}"
    );
    assert!(!heading.contains(|c| "/\"*<>+=|%".contains(c)));
}

#[test]
fn the_sites_totals_and_last_weeks_import_are_not_added() {
    let desk = Desk::with(&with_cells(
        CANVAS,
        [
            "Monday score,Friday score,All scores (9)",
            "3,\"1,5\",3",
            "ill,2,",
        ],
    ));
    let run = desk.run("marks export.csv --from score --column 'All scores' --points 8");
    assert!(
        run.out.ends_with(
            ",8\n\"Quill, Ada\",101,9001,aquill,CS1,4.5\n\"Rook, Bo\",102,9002,brook,CS1,2\n"
        ),
        "{}",
        run.out
    );
    says(&run, &["'Rook, Bo' has 'ill'"]);
    desk.refuses(
        "marks export.csv --from score --from fnished --column x",
        "no heading holds 'fnished'",
    );
    desk.refuses("marks export.csv --from score --column New", "--points");
}

#[test]
fn a_teachers_own_numbered_columns_stay_apart() {
    let desk = Desk::with("name,Quiz (1),Quiz (2),Homework (2)\nAnn Lee,3,4,9\n");
    let run = desk.run("marks export.csv --from quiz --column Homework");
    assert_eq!(run.out, "name,Homework\nAnn Lee,7\n");
}

#[test]
fn a_list_with_no_student_is_refused() {
    for export in ["", "name,id\n"] {
        Desk::with(export).refuses(MARKS, "no names");
    }
}
