//! What a student may hand in with a list, or in place of one: a crash report, and source code.

use super::{SAMPLE, lines};
use crate::check::read::Unreadable;

/// Whether a line starts a crash report, or names its error.
pub fn is_crash(line: &str) -> bool {
    const SIGNS: [&str; 9] = [
        "Traceback (most recent call",
        "Exception in thread",
        "Segmentation fault",
        "core dumped",
        "panicked at",
        "stack overflow",
        "Stack overflow",
        "terminate called",
        "Unhandled exception",
    ];
    // `KeyError: 3`, but not `Error: A`.
    let name = line.trim_start().split([':', ' ']).next().unwrap_or("");
    let is_error = |ending: &str| name.ends_with(ending) && name.len() > ending.len() + 1;
    is_error("Error") || is_error("Exception") || SIGNS.iter().any(|sign| line.contains(sign))
}

fn is_code(line: &str) -> bool {
    const STARTS: [&str; 17] = [
        "procedure ",
        "def ",
        "#include",
        "import ",
        "public ",
        "static ",
        "void ",
        "int main",
        "function ",
        "func ",
        "fn ",
        "using namespace",
        "package ",
        "(defun ",
        "(define ",
        "if n",
        "if (",
    ];
    const SIGNS: [&str; 10] = [
        "(n-1",
        "(n - 1",
        "print(",
        "printf(",
        "println",
        "cout <<",
        "console.log",
        "putStr",
        " :: ",
        " :-",
    ];
    let line = line.trim();
    STARTS.iter().any(|start| line.starts_with(start))
        || SIGNS.iter().any(|sign| line.contains(sign))
        || line.ends_with(") {")
}

/// The numbers of the lines that belong to a crash report, and of those that are code.
#[derive(Default)]
pub struct Sorted {
    pub crash: Vec<u64>,
    pub code: Vec<u64>,
}

pub fn sort(text: &[u8]) -> Result<Sorted, Unreadable> {
    let (mut sorted, mut is_in_traceback) = (Sorted::default(), false);
    let mut seen = 0;
    lines::each(text, |number, line| {
        // Python indents the code that it quotes, and ends with a line that is not indented.
        is_in_traceback =
            line.contains("Traceback (") || (is_in_traceback && line.starts_with(' '));
        let is_frame = !sorted.crash.is_empty() && line.trim_start().starts_with("at ");
        if is_in_traceback || is_frame || is_crash(line) {
            sorted.crash.push(number);
        } else if is_code(line) {
            sorted.code.push(number);
        }
        seen += usize::from(!line.is_empty());
        Ok(seen < SAMPLE)
    })?;
    Ok(sorted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_that_a_traceback_quotes_is_part_of_the_report() {
        let text = "A C\nTraceback (most recent call last):\n  print(a, c)\nIndexError: pop\ndef f():\nError: A";
        let sorted = sort(text.as_bytes()).unwrap();
        assert_eq!((sorted.crash, sorted.code), (vec![2, 3, 4], vec![5]));
    }
}
