//! The teacher's COMMAND. It is split into words first and filled in after, so a file's name is
//! never split, and never searched for `{n}`.

use std::{
    ffi::OsString,
    path::{self, Path},
    process::Command,
    str::FromStr,
};

use crate::{
    puzzle::Disks,
    text::{BadInput, refuse},
};

const COPY: &str = "{}";
const DISKS: &str = "{n}";

#[derive(Clone, Debug)]
pub struct Template {
    /// The program, and then its arguments.
    words: Vec<String>,
    /// What its language needs: folders, and variables as `NAME=VALUE`.
    installation: Vec<String>,
}

impl FromStr for Template {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let Some(words) = split(text, path::MAIN_SEPARATOR) else {
            refuse!("a quote is not closed, or the command ends in a backslash");
        };
        if words.first().is_none_or(String::is_empty) {
            refuse!("the command is empty: give one such as 'python3 {{}}'");
        }
        Ok(Self {
            words,
            installation: Vec::new(),
        })
    }
}

/// Where paths are written `C:\Python\python.exe`, a backslash escapes nothing.
fn split(text: &str, separator: char) -> Option<Vec<String>> {
    if separator != '\\' {
        return shlex::split(text);
    }
    // No argument can hold a NUL, so it is free to stand in.
    let words = shlex::split(&text.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl Template {
    pub(super) fn program(&self) -> &str {
        &self.words[0]
    }

    /// Takes in what a language's `prepare` printed, as `assets/languages/table.toml` describes.
    pub(super) fn located(mut self, prepare: &Self, printed: &str) -> Self {
        let mut lines = printed.lines().map(String::from);
        if let Some(program) = lines.next()
            && self.program() == prepare.program()
        {
            self.words[0] = program;
        }
        self.installation = lines.collect();
        // No mark may depend on the teacher's locale. With none, Java cannot open `muñoz.java`.
        self.installation.push("LC_ALL=C.UTF-8".into());
        self
    }

    /// All the text in which it may name a file or a program.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.words
            .iter()
            .chain(&self.installation)
            .map(String::as_str)
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = (&str, &str)> {
        self.installation.iter().filter_map(|it| it.split_once('='))
    }

    /// Whether the program is in the submission, as `./a.out` is, rather than on this machine.
    pub(super) fn is_students_program(&self) -> bool {
        let program = self.program();
        let is_relative = program.contains(path::is_separator) && Path::new(program).is_relative();
        is_relative || program.contains(COPY)
    }

    pub fn uses_disks(&self) -> bool {
        self.words.iter().any(|word| word.contains(DISKS))
    }

    /// An argument that was probably meant for a shell, such as `&&` or `*.java`.
    pub fn shell_syntax(&self) -> Option<&str> {
        let is_syntax = |word: &&str| {
            ["&&", "||", "|", ";", "<", ">", ">>", "2>&1"].contains(word)
                || word.contains("*.") && !word.contains(' ')
        };
        self.words[1..].iter().map(String::as_str).find(is_syntax)
    }

    /// Whether a shell would take this name for code, as in `sh -c 'python3 {}'` with `a b.py`.
    /// Quotes inside a script are not trusted: one bare `{}` beside a quoted one is enough.
    pub fn would_misread(&self, name: &str) -> bool {
        let is_plain = |c: char| c.is_alphanumeric() || "._-+,@=".contains(c);
        let is_code = |c: char| c.is_whitespace() || "<>|&;$`()'\"".contains(c);
        let mut is_script = false;
        for word in &self.words[1..] {
            if word.contains(COPY) && (is_script || word.contains(is_code)) {
                return !name.chars().all(is_plain);
            }
            // A script follows `-c`, also among other flags, as in `bash -ec` and `bash -c -e`.
            let takes_script = !word.starts_with("--") && word.ends_with('c');
            is_script = word.starts_with('-') && (is_script || takes_script);
        }
        false
    }

    /// The command for a copy, whose path is absolute, to be run in `folder`.
    pub(super) fn command(&self, copy: &Path, folder: &Path, disks: Option<Disks>) -> Command {
        let mut program = fill(self.program(), copy, disks);
        // Windows would look for `./a.exe` in our folder, not in the command's.
        if self.is_students_program() {
            program = folder.join(program).into();
        }
        let mut command = Command::new(program);
        command.args(self.words[1..].iter().map(|word| fill(word, copy, disks)));
        command.current_dir(folder);
        command
    }
}

pub fn fill(word: &str, copy: &Path, disks: Option<Disks>) -> OsString {
    let number = disks.map_or(String::new(), |disks| disks.get().to_string());
    // `./{}` is a natural way to write it, and would spoil an absolute path.
    let word = word
        .strip_prefix("./")
        .or(word.strip_prefix(".\\"))
        .filter(|rest| rest.starts_with(COPY))
        .unwrap_or(word);
    let mut filled = OsString::new();
    for (index, part) in word.split(COPY).enumerate() {
        if index > 0 {
            filled.push(copy);
        }
        filled.push(part.replace(DISKS, &number));
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        assert_eq!(
            split(r#""C:\Program Files\py.exe" {}\main.py \\host\x\"#, '\\').unwrap(),
            [r"C:\Program Files\py.exe", r"{}\main.py", r"\\host\x\"]
        );
        assert_eq!(split(r"a\ b 'c d'", '/').unwrap(), ["a b", "c d"]);
    }

    #[test]
    fn a_name_is_not_filled_in_again() {
        let filled = fill("./{}:{n}", Path::new("/w/{n} {}"), Disks::new(4).ok());
        assert_eq!(filled, "/w/{n} {}:4");
    }

    #[test]
    fn a_name_inside_a_script_must_be_plain() {
        let misreads =
            |command: &str, name| command.parse::<Template>().unwrap().would_misread(name);
        assert!(misreads("sh -c 'python3 {}'", "a b.py"));
        assert!(misreads("bash -ec 'python3 {}'", "a;b.py"));
        assert!(!misreads("sh -c 'python3 {}'", "a-b.py"));
        for command in [
            r#"sh -c 'test -f "{}" && sh {} {n}'"#,
            "sh -c {}",
            "bash -c -e {}",
            "bash -c -o errexit 'sh<{}'",
        ] {
            assert!(misreads(command, "a;b"), "{command}");
        }
        assert!(misreads(r#"sh -c 'python3 "{}"'"#, "$(x).py"));
        assert!(!misreads(r#"sh -c 'python3 "$0"' {}"#, "$(x).py"));
        assert!(!misreads("gcc {} -c", "a b.c"));
    }
}
