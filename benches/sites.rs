//! How the time of `marks`, and of matching a download to the class list, grows with the class.

mod support;

use std::{
    fs::{self, File},
    path::Path,
    process::{Command, Stdio},
};

use support::{Outcome, Target::AtMost, in_turns, report, time};
use zip::{ZipWriter, write::SimpleFileOptions};

/// Large enough that starting the program is a small part of the time.
const CLASS_SIZES: [usize; 2] = [1000, 10_000];

/// What is timed, its arguments, and its exit status. The downloads hold no program, so nothing
/// runs and only the unpacking and the matching are timed.
const WORK: [(&str, &str, i32); 3] = [
    (
        "marks",
        "marks export.csv --from finished --column Lessons --points 3",
        0,
    ),
    (
        "a download by ID",
        "grade canvas.zip --trust --students export.csv",
        2,
    ),
    (
        "a download by name",
        "grade moodle.zip --trust --students export.csv",
        2,
    ),
];

fn main() -> Outcome {
    let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
    for (folder, size) in folders.iter().zip(CLASS_SIZES) {
        write_class(folder.path(), size)?;
    }
    for (what, line, status) in WORK {
        let command = |which: usize| {
            let mut hanoi = Command::new(env!("CARGO_BIN_EXE_hanoi"));
            hanoi
                .args(line.split(' '))
                .current_dir(&folders[which])
                .stdout(Stdio::null());
            hanoi
        };
        let notices = String::from_utf8(command(0).output()?.stderr)?;
        assert!(!notices.contains("fits no") && !notices.contains("sent nothing"));
        let [small, large] = in_turns(5, |which| {
            let mut hanoi = command(which);
            hanoi.stderr(Stdio::null());
            time(|| assert!(hanoi.status().is_ok_and(|it| it.code() == Some(status))))
        });
        let what = format!("{what}, 10,000 students ({large:.2} s) over 1,000 ({small:.3} s)");
        report(&what, large / small, AtMost(12.0));
    }
    Ok(())
}

fn write_class(folder: &Path, size: usize) -> Outcome {
    let mut export =
        String::from("Student,ID,SIS Login ID,Section,rules finished,write finished\n");
    let mut canvas = ZipWriter::new(File::create(folder.join("canvas.zip"))?);
    let mut moodle = ZipWriter::new(File::create(folder.join("moodle.zip"))?);
    for id in 1..=size {
        export += &format!("\"Quill{id}, Ada\",{id},aquill{id},CS1,1,{}\n", id % 2);
        let options = SimpleFileOptions::default();
        canvas.start_file(format!("quillada_{id}_{}_essay.pdf", size + id), options)?;
        moodle.start_file(
            format!("Ada Quill{id}_{id}_assignsubmission_file/essay.pdf"),
            options,
        )?;
    }
    canvas.finish()?;
    moodle.finish()?;
    Ok(fs::write(folder.join("export.csv"), export)?)
}
