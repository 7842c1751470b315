//! The one line of an error report that says what went wrong.

use super::cause::Cause;

/// The last line of a crash report, apart from what Java, Node and Rust print below the error.
pub fn of_crash(report: &str) -> Option<&str> {
    let is_frame = |line: &str| {
        let text = line.trim_start();
        text != line && (text.starts_with("at ") || text.starts_with("... "))
    };
    let is_footer =
        |line: &str| line.starts_with("Node.js v") || line.starts_with("note: run with");
    report
        .lines()
        .rfind(|line| line.contains(char::is_alphanumeric) && !is_frame(line) && !is_footer(line))
        .map(str::trim)
}

/// `my.py, line 7`, from the last frame that Python reports. A misspelled name shows only there,
/// since no build finds it.
pub fn place_of_crash(report: &str) -> Option<String> {
    let mut frames = report.lines().filter_map(|it| it.strip_prefix("  File \""));
    let (path, rest) = frames.next_back()?.split_once("\", ")?;
    let file = path.rsplit(['/', '\\']).next()?;
    let line = rest.split(',').next()?;
    Some(format!("{file}, {line}"))
}

/// The cause that an error shows. Python, Java, Node and Ruby each word too many nested calls
/// differently. It is `record.py` that finds no function.
pub fn cause_of(error: &str) -> Option<Cause> {
    let error = error.to_lowercase().replace(' ', "");
    let too_deep = "recursiondepth stackoverflow callstacksize stackleveltoodeep";
    if too_deep.split(' ').any(|sign| error.contains(sign)) {
        Some(Cause::EndlessRecursion)
    } else if error.starts_with("nofunctioncallsitself") {
        Some(Cause::NoRecursion)
    } else {
        None
    }
}

/// Why `record.py` could not give a function our number of disks, if that is how the run failed.
pub fn of_resizing(report: &str) -> Option<&str> {
    of_crash(report).filter(|line| line.starts_with("hanoi cannot set the disks"))
}

/// The line that reports a file, a connection or a signal that was not allowed. Node's is not its last.
pub fn of_refusal(report: &str) -> Option<&str> {
    let signs = [
        "permission denied",
        "accessdenied",
        "not permitted",
        "eacces",
    ];
    with_any(report, &signs)
}

/// The line that reports a write past the limit. Most languages ignore the signal for it.
pub fn of_large_file(report: &str) -> Option<&str> {
    with_any(report, &["file too large", "file size limit exceeded"])
}

fn with_any<'a>(report: &'a str, signs: &[&str]) -> Option<&'a str> {
    let has_sign = |line: &&str| {
        let line = line.to_lowercase();
        signs.iter().any(|sign| line.contains(sign))
    };
    report.lines().find(has_sign).map(str::trim)
}

/// A compiler's first error, since the later ones often follow from it.
pub fn of_build(report: &str) -> Option<&str> {
    let signs = ["error:", "error[", ": error ", "undefined reference"];
    with_any(report, &signs).or_else(|| of_crash(report))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_named_by_its_error_and_not_by_a_frame() {
        let python =
            "Traceback (most recent call last):\n  File \"a.py\", line 1\nEOFError: no line\n";
        assert_eq!(of_crash(python), Some("EOFError: no line"));
        let deeper = format!("{python}  File \"/x/b.py\", line 7, in move\nNameError\n");
        assert_eq!(place_of_crash(&deeper).unwrap(), "b.py, line 7");
        let java =
            "Exception in thread \"main\" Overflow\r\n\tat A.f(A.java:3)\r\n\t... 9 more\r\n";
        assert_eq!(
            of_crash(java),
            Some("Exception in thread \"main\" Overflow")
        );
        let node = "RangeError: too deep\n    at f (a.js:1:1)\n\nNode.js v22.1.0\n";
        assert_eq!(of_crash(node), Some("RangeError: too deep"));
        assert_eq!(of_crash("\n \n"), None);
    }

    #[test]
    fn a_build_is_named_by_its_first_error() {
        let gcc = "a.c: In function 'main':\na.c:2:1: error: expected ';'\na.c:9:1: error: more\n";
        assert_eq!(of_build(gcc), Some("a.c:2:1: error: expected ';'"));
        assert_eq!(of_build("checking\nno rule\n"), Some("no rule"));
    }
}
