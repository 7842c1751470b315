//! `grade` on a download. Most tests run shell scripts by `--run`, so that they need no language.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{Cursor, Write, read_to_string},
};

use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::*;

struct Language {
    flags: &'static str,
    file: &'static str,
    right: &'static str,
    /// Right for 1 disk only.
    half: &'static str,
}

const SHELL: Language = Language {
    flags: "--trust --timeout 30 --disks 1-2 --run \"sh -c 'sh ./*.sh'\"",
    file: "hanoi.sh",
    right: "read n; [ $n = 1 ] || echo 'A -> B'; echo 'A -> C'; [ $n = 1 ] || echo 'B -> C'",
    half: "echo 'A -> C'",
};
const PYTHON: Language = Language {
    flags: "--trust --timeout 30 --disks 1-2",
    file: "Hanoi.PY",
    right: "print('A -> C' if input() == '1' else 'A -> B\\nA -> C\\nB -> C')",
    half: "print('A -> C')",
};

/// How each of [`SITES`] starts the names of Ada's and Bo's files.
const LABELS: [[&str; 2]; 5] = [
    ["quillada_101_5001_", "rookbo_LATE_102_5002_"],
    [
        "Ada Quill_11_assignsubmission_file/",
        "Bo Rook_12_assignsubmission_file/",
    ],
    // A worksheet goes by the number, whatever the name.
    [
        "Participant_11_assignsubmission_file_",
        "Participant_12_assignsubmission_file_",
    ],
    [
        "Lab_1_aquill_attempt_2026-01-05-10-00-00_",
        "Lab_1_brook_attempt_2026-01-05-11-00-00_",
    ],
    [
        "123456-78901 - Ada Quill - Jan 5, 2026 1000 AM - ",
        "123457-78901 - Bo Rook - Jan 5, 2026 1100 AM - ",
    ],
];

fn zipped<Name: AsRef<str>>(files: &[(Name, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn unzipped(path: PathBuf) -> BTreeMap<String, String> {
    let mut zip = ZipArchive::new(File::open(path).unwrap()).unwrap();
    let count = zip.len();
    let entry = |index| {
        let file = zip.by_index(index).unwrap();
        (
            file.name().unwrap().into_owned(),
            read_to_string(file).unwrap(),
        )
    };
    (0..count).map(entry).collect()
}

/// Marks these files, zipped, for the column `Hanoi`.
fn grade(export: &str, files: &[(&str, &str)], flags: &str) -> Run {
    let desk = Desk::with(export);
    desk.put("all.zip", zipped(files));
    desk.run(&format!("grade all.zip --students export.csv {flags}"))
}

fn one_command_for_every_site(language: &Language) {
    let Language {
        flags,
        file,
        right,
        half,
    } = *language;
    for ((export, import), [ada, bo]) in SITES.into_iter().zip(LABELS) {
        let desk = Desk::with(export);
        let files = [
            (format!("{ada}{file}"), right),
            (format!("{bo}{file}"), half),
            (format!("__MACOSX/._{ada}{file}"), "\0"),
        ];
        desk.put("download.zip", zipped(&files));
        for (name, text) in &files {
            desk.put(&format!("download/{name}"), text);
        }
        for ending in [".zip", ""] {
            let run = desk.run(&format!(
                "grade download{ending} {flags} --students export.csv --column Hanoi --feedback feedback{ending}"
            ));
            assert_eq!(
                (run.status, run.out),
                (1, filled(import, "10", "5")),
                "{}",
                run.err
            );
        }
        let feedback = unzipped(desk.path("feedback.zip"));
        assert_eq!(feedback.len(), 2);
        for (label, mark) in [(ada, "10 of 10\n"), (bo, "5 of 10\n")] {
            let name = format!("{label}feedback.txt");
            let report = &feedback[&name];
            assert!(
                report.contains(mark) && !report.contains("download"),
                "{report}"
            );
            assert_eq!(
                report,
                &fs::read_to_string(desk.path(&format!("feedback/{name}"))).unwrap()
            );
        }
    }
}

#[test]
fn every_sites_download_gives_its_import_file_and_feedback() {
    one_command_for_every_site(&SHELL);
}

#[test]
#[ignore = "needs Python"]
fn every_sites_download_of_python_needs_no_command() {
    one_command_for_every_site(&PYTHON);
}

#[test]
fn an_import_has_only_those_with_a_mark_and_the_rest_are_listed() {
    let files = [
        ("quillada_LATE_101_5001_a.sh", SHELL.half),
        ("quillada_LATE_101_5002_b.sh", SHELL.right),
        ("quillada_LATE_101_5003_c.sh", SHELL.half),
        // Canvas's `ID` is meant, and not Bo's `SIS User ID`.
        ("doecy_9002_5004_a.sh", SHELL.right),
    ];
    let run = grade(CANVAS, &files, &format!("{} --column 'lab 1'", SHELL.flags));
    let import = "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (501)\n\
                  Points Possible,,,,,10\n\"Quill, Ada\",101,9001,aquill,CS1,10\n";
    assert_eq!((run.status, run.out.as_str()), (2, import));
    says(
        &run,
        &[
            "'Rook, Bo' sent nothing",
            "'Quill, Ada' was late",
            "doecy_9002_5004_a.sh fits no row",
        ],
    );
}

#[test]
fn the_points_are_those_of_the_sites_column() {
    for (site, [ada, _]) in [0, 2, 3, 4].map(|site| (SITES[site].0, LABELS[site])) {
        let export = site
            .replace("10.00", "20.00")
            .replace("Pts: 10", "Pts: 20")
            .replace("Points:10", "Points:20");
        let flags = format!("{} --column 'Lab 1'", SHELL.flags);
        let run = grade(&export, &[(&format!("{ada}a.sh"), SHELL.right)], &flags);
        let last_row = run.out.lines().last().unwrap();
        assert!(last_row.split(',').any(|cell| cell == "20"), "{}", run.out);
    }
}

#[test]
fn namesakes_are_marked_only_where_the_download_tells_them_apart() {
    let files = [
        ("Ada Quill_11_assignsubmission_file/a.sh", SHELL.right),
        ("Ada Quill_12_assignsubmission_file/a.sh", SHELL.half),
    ];
    let flags = format!("{} --column Hanoi", SHELL.flags);
    let worksheet = WORKSHEET.replace("Bo Rook", "Ada Quill");
    let expected = filled(SITES[2].1, "10", "5").replace("Bo Rook", "Ada Quill");
    assert_eq!(grade(&worksheet, &files, &flags).out, expected);
    // The second list has lost one of them, and nothing says which.
    for gradebook in [&MOODLE.replace("Bo,Rook", "Ada,Quill"), MOODLE] {
        let run = grade(gradebook, &files, &flags);
        assert_eq!((run.status, run.out.as_str()), (2, ""));
        says(
            &run,
            &[
                "Ada Quill_12_assignsubmission_file fits no one row",
                "worksheet",
            ],
        );
        assert!(
            !run.err
                .lines()
                .any(|it| it.contains("Ada") && it.contains("sent nothing"))
        );
    }
}

#[test]
fn a_worksheet_keeps_its_cells_and_gets_a_comment() {
    let worksheet = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n\
                     Participant 11,Ada Quill,Submitted for grading - 2 hours late,,10.00,-,\n\
                     Participant 12,Bo Rook,No submission,,10.00,-,\n";
    let files = [(
        "Ada Quill_11_assignsubmission_file/a.sh",
        "echo 'A -> C'; echo '<b> oops' >&2; exit 1",
    )];
    let run = grade(
        worksheet,
        &files,
        &format!("{} --column Hanoi", SHELL.flags),
    );
    let rows: Vec<_> = run.out.lines().collect();
    assert_eq!(rows.len(), 2);
    assert!(
        rows[1].starts_with(
            "Participant 11,Ada Quill,Submitted for grading - 2 hours late,0,10.00,-,"
        )
    );
    // Moodle shows a comment as HTML.
    assert!(
        rows[1].contains("crashed") && rows[1].contains("&lt;b&gt; oops"),
        "{}",
        rows[1]
    );
    says(&run, &["'Ada Quill' was late"]);
}

#[test]
#[ignore = "needs Python"]
fn a_folder_each_is_searched_and_the_best_program_counts() {
    let desk = Desk::with(MOODLE);
    let function = "def go(n, a, c, b):\n    if n:\n        go(n-1, a, b, c)\n        print(a, '->', c)\n        go(n-1, b, c, a)\n\ngo(int(input()), 'A', 'C', 'B')\n";
    desk.put("ada/draft.py", PYTHON.half);
    desk.put("ada/src/final.py", function);
    desk.put("ada/report.pdf", "");
    desk.put("bo_rook/essay.docx", "");
    std::os::unix::fs::symlink("../ada/src/final.py", desk.path("bo_rook/mine.py")).unwrap();
    for method in ["", "--function"] {
        let line = format!("grade ada/ bo_rook/ {} {method}", PYTHON.flags);
        let run = desk.run(&line);
        assert!(
            run.out
                .starts_with("ada/src/final.py: 10 of 10\nbo_rook/essay.docx: not marked\n"),
            "{}",
            run.out
        );
        let run = desk.run(&format!("{line} --students export.csv --column Hanoi"));
        assert_eq!(
            run.out.lines().skip(1).collect::<Vec<_>>(),
            ["Ada,Quill,9001,ada@example.org,10"]
        );
        says(
            &run,
            &[
                "ada/report.pdf is no program",
                "bo_rook/mine.py is no program",
            ],
        );
    }
}

#[test]
#[ignore = "needs Python, a C compiler and Java"]
fn a_program_finds_its_students_other_files() {
    let files = [
        (
            "quillada_101_5001_main-1.py",
            "from words import MOVE\nprint(MOVE)",
        ),
        ("quillada_101_5002_words-1.py", "MOVE = 'A -> C'"),
        (
            "rookbo_102_5003_main.c",
            "#include <stdio.h>\n#include \"words.h\"\nint main() { puts(MOVE); }",
        ),
        ("rookbo_102_5004_words.h", "#define MOVE \"A -> C\""),
        (
            "studenttest_199_5005_Main.java",
            "class Main { public static void main(String[] a) { System.out.println(Words.move()); } }",
        ),
        (
            "studenttest_199_5006_Words.java",
            "public class Words { static String move() { return \"A -> C\"; } }",
        ),
    ];
    let trust = if *crate::support::CAN_CONFINE {
        ""
    } else {
        "--trust"
    };
    let run = grade(CANVAS, &files, &format!("{trust} --timeout 30 --disks 1"));
    assert_eq!(run.status, 0, "{}", run.out);
    assert!(run.out.ends_with("3 submissions, 3 with full marks.\n"));
}

#[test]
fn the_advice_for_a_folder_with_no_program_can_be_followed() {
    let desk = Desk::with("");
    desk.put("ann/hanoi.sh", SHELL.right);
    let run = desk.run("grade --function ann/");
    assert!(
        run.out.starts_with("ann/hanoi.sh: not marked")
            && run.out.contains("--run, in place of --function")
    );
    assert!(desk.run("grade ann/").out.contains("--run"));
    assert_eq!(
        desk.run(&format!("grade ann/ {}", SHELL.flags)).out,
        "ann/: 10 of 10\n"
    );
}

#[test]
fn a_zip_that_leads_out_or_is_too_large_is_refused_and_leaves_nothing() {
    let desk = Desk::with("");
    let outside = desk.path("out.py");
    for name in [
        "../../out.py",
        "ann/../../../out.py",
        r"..\..\out.py",
        outside.to_str().unwrap(),
    ] {
        desk.put("all.zip", zipped(&[("ann.py", ""), (name, "")]));
        desk.refuses(
            "grade all.zip --feedback feedback",
            "leads out of its folder",
        );
        assert!(!outside.exists() && !desk.path("feedback").exists());
    }
    // The zip's directory states a file's size 24 bytes into its entry.
    let mut zip = zipped(&[("ann.py", "print()")]);
    let entry = zip.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    for (size, cause) in [((1u32 << 30) + 1, "over 1 GiB"), (2, "cannot unpack")] {
        zip[entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
        desk.put("all.zip", &zip);
        desk.refuses("grade all.zip", cause);
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..=50_000 {
        zip.add_directory(number.to_string(), SimpleFileOptions::default())
            .unwrap();
    }
    desk.put("all.zip", zip.finish().unwrap().into_inner());
    desk.refuses("grade all.zip", "over 50,000 files");
    desk.put("all.zip", "<html>Log in</html>");
    desk.refuses("grade all.zip", "cannot unpack all.zip");
}

#[test]
fn feedback_replaces_only_feedback() {
    let desk = Desk::with(CANVAS);
    let download = zipped(&[("quillada_101_5001_a.sh", SHELL.right)]);
    desk.put("all.zip", &download);
    desk.put("last week.zip", &download);
    let line = format!("grade all.zip {} --feedback", SHELL.flags);
    desk.refuses(&format!("{line} all.zip"), "into a submission");
    desk.refuses(&format!("{line} 'last week.zip'"), "not feedback");
    desk.refuses(&format!("{line} export.csv"), "not feedback");
    for _ in 0..2 {
        assert_eq!(desk.run(&format!("{line} feedback.zip")).status, 0);
    }
}

#[test]
fn a_teachers_own_numbers_in_a_name_are_no_canvas_id() {
    let list = "name,login,id\nAnn Lee,alee,7\nBo Chen,bchen,3\n";
    let flags = format!("{} --column Hanoi", SHELL.flags);
    let run = grade(list, &[("alee_3_1_hanoi.sh", SHELL.right)], &flags);
    assert_eq!(run.out, "name,login,id,Hanoi\nAnn Lee,alee,7,10\n");
}

#[test]
fn a_students_own_zip_is_named_with_what_to_do() {
    let run = grade(CANVAS, &[("quillada_101_5001_hw.zip", "")], "");
    says(&run, &["hw.zip is not opened: unpack it"]);
}
