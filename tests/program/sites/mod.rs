//! From a course site's export and the students' work to the file that the site imports.

mod lessons;
#[cfg(unix)]
mod programs;
mod sheets;

use std::{fs, path::PathBuf};

use tempfile::TempDir;

use crate::support::{HANOI, PATIENCE, Run};

const CANVAS: &str = include_str!("../../class_lists/canvas.csv");
const MOODLE: &str = include_str!("../../class_lists/moodle.csv");
const WORKSHEET: &str = include_str!("../../class_lists/moodle-worksheet.csv");
const BLACKBOARD: &str = include_str!("../../class_lists/blackboard.csv");
const D2L: &str = include_str!("../../class_lists/d2l.csv");

/// Each site's export, and its import file for a new column `Hanoi` that is worth 10.
/// `ADA` and `BO` stand for the marks.
const SITES: [(&str, &str); 5] = [
    (
        CANVAS,
        "Student,ID,SIS User ID,SIS Login ID,Section,Hanoi\nPoints Possible,,,,,10\n\
         \"Quill, Ada\",101,9001,aquill,CS1,ADA\n\"Rook, Bo\",102,9002,brook,CS1,BO\n",
    ),
    (
        MOODLE,
        "First name,Last name,ID number,Email address,Hanoi\n\
         Ada,Quill,9001,ada@example.org,ADA\nBo,Rook,9002,bo@example.org,BO\n",
    ),
    (
        WORKSHEET,
        "Identifier,Full name,Email address,Status,Grade,Maximum grade\n\
         Participant 11,Ada Quill,ada@example.org,No submission,ADA,10.00\n\
         Participant 12,Bo Rook,bo@example.org,No submission,BO,10.00\n",
    ),
    (
        BLACKBOARD,
        "Last Name,First Name,Username,Student ID,Hanoi\n\
         Quill,Ada,aquill,9001,ADA\nRook,Bo,brook,9002,BO\n",
    ),
    (
        D2L,
        "OrgDefinedId,Username,Last Name,First Name,Email,Hanoi Points Grade,End-of-Line Indicator\n\
         #9001,#aquill,Quill,Ada,ada@example.org,ADA,#\n#9002,#brook,Rook,Bo,bo@example.org,BO,#\n",
    ),
];

fn filled(import: &str, ada: &str, bo: &str) -> String {
    import.replace("ADA", ada).replace("BO", bo)
}

/// A teacher's folder, which starts with `export.csv`.
struct Desk(TempDir);

impl Desk {
    fn with(export: &str) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.put("export.csv", export);
        fs::create_dir(desk.path("tmp")).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Runs a command line, and checks that it leaves no temporary file.
    fn run(&self, line: &str) -> Run {
        let output = assert_cmd::Command::new(HANOI)
            .args(shlex::split(line).unwrap())
            .current_dir(&self.0)
            .env("TMPDIR", self.path("tmp"))
            .timeout(PATIENCE)
            .output();
        assert_eq!(fs::read_dir(self.path("tmp")).unwrap().count(), 0);
        Run::from(output.unwrap())
    }

    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let run = self.run(line);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{}", run.err);
        says(&run, &[cause]);
    }
}

#[track_caller]
fn says(run: &Run, notes: &[&str]) {
    for note in notes {
        assert!(run.err.contains(note), "no {note:?} in:\n{}", run.err);
    }
}

/// This can fail only on a system that confines nothing, such as Windows.
#[test]
fn one_students_two_programs_need_no_trust() {
    let desk = Desk::with("");
    desk.put("ann/main.py", "");
    desk.put("ann/helper.py", "");
    let run = desk.run("grade ann --disks 1");
    assert!(!run.err.contains("--trust"), "{}", run.err);
}
