//! `quiz --mark` with the sites' reports, and lists that changed after the handout.

use super::*;

const MARK: &str = "quiz --students export.csv --seed week3 --mark form.csv";

/// Each student's name on the handout for this list, and their right answers as cells of CSV.
fn key(list: &str) -> Vec<(String, Vec<String>)> {
    let run = Desk::with(list).run("quiz --students export.csv --seed week3 --answers");
    let mut table = csv::Reader::from_reader(run.out.as_bytes());
    let student = |row: csv::Result<csv::StringRecord>| {
        let mut cells = Vec::from_iter(row.unwrap().iter().map(|cell| format!("\"{cell}\"")));
        (cells.remove(0), cells)
    };
    table.records().map(student).collect()
}

/// A form on which these people gave the right answers to the handout for `list`.
fn form(list: &str, typed: &[&str]) -> String {
    let rows = typed.iter().zip(key(list));
    let rows = rows.map(|(typed, (_, answers))| format!("{typed},{}\n", answers.join(",")));
    format!("Your name,1,2,3,4,5\n{}", rows.collect::<String>())
}

fn scores(list: &str, form: &str) -> Vec<String> {
    let desk = Desk::with(list);
    desk.put("form.csv", form);
    let run = desk.run(MARK);
    assert_eq!(run.status, 0, "{}", run.err);
    let mut table = csv::Reader::from_reader(run.out.as_bytes());
    let rows = table.records().map(Result::unwrap);
    rows.map(|row| format!("{} {}", &row[0], &row[1])).collect()
}

fn class_of(size: usize) -> String {
    let rows = (0..size).map(|number| format!("Given{number},Family{number},u{number}\n"));
    format!("first name,last name,login\n{}", rows.collect::<String>())
}

#[test]
fn every_sites_export_and_report_give_its_import_file() {
    for (export, import) in SITES {
        let key = key(export);
        let (ada, bo) = (&key[0].1, &key[1].1[..4]);
        let report = if export == CANVAS {
            // After each question comes a column headed by its points.
            let questions = (1..=5).map(|number| format!("700{number}: Question {number},1.0,"));
            format!(
                "name,id,sis_id,section,attempt,{}score\nA. Quill,101,9001,CS1,1,{},0.0,0\nBo Rook,102,9002,CS1,1,{},0.0,,0.0,0\n",
                questions.collect::<String>(),
                ada.join(",0.0,"),
                bo.join(",0.0,")
            )
        } else {
            // Before each response comes the question's text, and `-` is no response.
            let questions = (1..=5).map(|number| format!(",Question {number},Response {number}"));
            format!(
                "Last name,First name,Email address,Grade/5.00{}\nQuill,Ada,ada@example.org,0,?,{}\nRook,Bo,bo@example.org,0,?,{},?,-\n",
                questions.collect::<String>(),
                ada.join(",?,"),
                bo.join(",?,")
            )
        };
        let desk = Desk::with(export);
        desk.put("form.csv", report);
        let run = desk.run(&format!("{MARK} --column Hanoi --points 10"));
        assert_eq!(
            (run.status, run.out),
            (0, filled(import, "10", "8")),
            "{}",
            run.err
        );
        assert!(!run.err.contains("no answer"), "{}", run.err);
    }
}

#[test]
fn in_an_import_file_the_last_row_counts() {
    let desk = Desk::with(MOODLE);
    desk.put(
        "form.csv",
        form(MOODLE, &["Ada Quill"]) + "ada@example.org,,,,,\n",
    );
    let run = desk.run(&format!("{MARK} --column Hanoi"));
    assert!(
        run.out
            .ends_with("Hanoi\nAda,Quill,9001,ada@example.org,0\n")
    );
    says(&run, &["'Ada Quill' has another row: the last counts"]);
}

#[test]
fn a_mistyped_seed_or_flag_marks_nothing() {
    for size in [2, 120] {
        let list = class_of(size);
        let logins = Vec::from_iter((0..size).map(|number| format!("u{number}")));
        let desk = Desk::with(&list);
        desk.put(
            "form.csv",
            form(&list, &Vec::from_iter(logins.iter().map(String::as_str))),
        );
        assert_eq!(desk.run(MARK).out.matches(",5,5,").count(), size);
        desk.refuses(
            &MARK.replace("week3", "Week3"),
            "--seed Week3 --kinds call,move,state,left,earl,count --disks 4-7 --count 5",
        );
        desk.refuses(
            &format!("{MARK} --kinds move,earl --column Hanoi"),
            "no better than chance",
        );
    }
}

#[test]
fn a_weak_class_is_marked_by_its_own_sheets() {
    let list = class_of(120);
    let mut form = String::from("name,1,2,3,4,5\n");
    for (number, (name, right)) in key(&list).into_iter().enumerate() {
        let mut answers = ["\"move(9, A, B, C)\"", "A A", "AAAAAA", "1", "1"];
        answers[number % 5] = &right[number % 5];
        form += &format!("{name},{}\n", answers.join(","));
    }
    assert!(scores(&list, &form).iter().all(|it| it.ends_with(" 1")));
}

#[test]
fn one_name_that_was_turned_round_keeps_its_sheet() {
    let list = class_of(4);
    let form = form(&list, &["u0", "u1", "u2", "u3"]);
    let corrected = list.replace("Given3,Family3", "Family3,Given3");
    assert_eq!(scores(&corrected, &form)[3], "Family3 Given3 5");
}

#[test]
fn a_namesake_who_joins_or_leaves_costs_nobody_their_mark() {
    let alone = "name,login\nWei Li,wl1\nAnn Lee,al\n";
    let both = "name,login\nWei Li,wl1\nAnn Lee,al\nWei Li,wl2\n";
    assert_eq!(
        scores(both, &form(alone, &["wl1", "al"])),
        ["Wei Li (wl1) 5", "Ann Lee 5"]
    );
    for typed in ["wl1", "Wei Li", "Wei Li (wl1)"] {
        assert_eq!(
            scores(alone, &form(both, &[typed, "al"])),
            ["Wei Li 5", "Ann Lee 5"]
        );
    }
}

#[test]
fn a_namesake_who_has_left_the_list_does_not_answer_for_the_other() {
    let both = "name,login\nWei Li,wl1\nWei Li,wl2\n";
    let form = form(both, &["Wei Li,wl1", "Wei Li,wl2"]).replace("Your name", "name,login");
    assert_eq!(scores("name,login\nWei Li,wl1\n", &form), ["Wei Li 5"]);
    // Nor when the other sent nothing.
    let all = "name,login\nWei Li,wl2\nAnn Lee,al\nWei Li,wl1\n";
    let form = self::form(all, &["Wei Li,wl2", "Ann Lee,al"]).replace("Your name", "name,login");
    assert_eq!(
        scores(&all.replace("Wei Li,wl2\n", ""), &form),
        ["Ann Lee 5"]
    );
}

#[test]
fn a_forms_own_row_numbers_name_nobody() {
    let list = "name,id\nAnn Lee,2\nBo Chen,1\n";
    let form = form(list, &["1,Ann Lee", "2,Bo Chen"]).replace("Your name", "ID,Name");
    assert_eq!(scores(list, &form), ["Ann Lee 5", "Bo Chen 5"]);
    let stranger = form + "2,Cy Doe,,,,,1\n";
    assert_eq!(scores(list, &stranger), ["Ann Lee 5", "Bo Chen 5"]);
    let only_ids = self::form(list, &["2"]).replace("Your name", "ID") + "1,,,,,\n";
    assert_eq!(scores(list, &only_ids), ["Ann Lee 5", "Bo Chen 0"]);
}

#[test]
fn the_answers_settle_whose_a_doubtful_name_is() {
    let list = "name,login\nJosé García López,jg\nMary-Jane Berg,mb\nWei Li,wl1\nWei Li,wl2\n";
    let form = form(list, &["Jose Garcia", "mary jane berg", "Wei Li", "Wei Li"]);
    assert_eq!(
        scores(list, &(form + "Wei Li,,,,,1\nJose,,,,,1\n")),
        [
            "José García López 5",
            "Mary-Jane Berg 5",
            "Wei Li (wl1) 5",
            "Wei Li (wl2) 5"
        ]
    );
}

#[test]
fn a_private_address_costs_no_mark_when_the_answers_fit() {
    let list = "name,email\nAnn Lee,al@example.org\nBo Chen,bc@example.org\n";
    let form = form(
        list,
        &["Ann Lee,al@example.org", "Bo Chen,bobo@example.com"],
    );
    let form = form.replace("Your name", "name,email");
    assert_eq!(scores(list, &form), ["Ann Lee 5", "Bo Chen 5"]);
}

#[test]
fn a_name_corrected_after_the_handout_is_pointed_out() {
    let list = "name,login\nAnn Lee,al\nBo Chen,bc\nJon Smiht,js\n";
    let desk = Desk::with(&list.replace("Jon Smiht", "John Smith"));
    desk.put("form.csv", form(list, &["al", "bc", "js"]));
    says(&desk.run(MARK), &["no better than chance: 'John Smith'\n"]);
}

#[test]
fn a_column_of_moodles_needs_its_points() {
    let desk = Desk::with(MOODLE);
    desk.put("form.csv", form(MOODLE, &["Ada Quill"]));
    desk.refuses(&format!("{MARK} --column One"), "give --points");
    desk.refuses(
        "grade form.csv --students export.csv --column One",
        "give --points",
    );
    let run = desk.run(&format!("{MARK} --column One --points 100"));
    assert!(run.out.ends_with(",100\n"), "{}", run.out);
}

#[test]
fn a_list_with_the_names_in_another_order_has_the_same_sheets() {
    let split = include_str!("../../class_lists/canvas-split.csv");
    let typed = ["aquill", "brook"];
    assert_eq!(
        scores(split, &form(CANVAS, &typed)),
        ["Ada Quill 5", "Bo Rook 5"]
    );
    assert_eq!(
        scores(CANVAS, &form(split, &typed)),
        ["Quill, Ada 5", "Rook, Bo 5"]
    );
}

#[test]
fn accents_do_not_matter_and_a_row_that_names_two_students_is_not_marked() {
    let list = "name,email\nZoë Müller,zm@example.org\nAnn Lee,al@example.org\n";
    assert_eq!(scores(list, &form(list, &["Zoe Muller"])), ["Zoë Müller 5"]);
    let desk = Desk::with(list);
    desk.put(
        "form.csv",
        "name,email,1,2,3,4,5\nAnn Lee,zm@example.org,,,,,\n,al@example.org,,,,,\n",
    );
    let run = desk.run(MARK);
    assert_eq!(run.out, "name,score,points,1,2,3,4,5\nAnn Lee,0,5,,,,,\n");
    says(&run, &["'Ann Lee' matches several rows"]);
}

#[test]
fn html_has_a_page_for_each_student_and_their_name_as_text() {
    let desk = Desk::with("name\n<b>Ann & co</b>\nBo Chen\n");
    let line = "quiz --students export.csv --seed week3 --format html";
    let (handout, key) = (desk.run(line).out, desk.run(&format!("{line} --key")).out);
    for page in [&handout, &key] {
        assert_eq!(page.matches("<section>").count(), 2);
        assert!(
            page.contains("&lt;b&gt;Ann &amp; co&lt;/b&gt;") && page.contains("break-before: page")
        );
    }
    assert!(key.contains("Answer: CBBCCC") && !handout.contains("CBBCCC"));
}
