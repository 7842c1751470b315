//! The procedure that a student is typing on a page, a line at a time.

use std::sync::Arc;

use crate::{
    puzzle::{
        Procedure, Rules,
        procedure::{BadLine, DEF, LineIndex, Statement},
    },
    stage::action::Way,
    text::{BadInput, refuse},
};

/// A line that the student has to type. Until then it does nothing, like an empty one.
pub const BLANK: &str = "___";
/// Below the `def`. The clockwise procedure has 11.
const MOST_LINES: usize = 14;
/// Twice the longest line that means anything.
const MOST_CHARS: usize = 100;

/// The code that a page starts from.
#[derive(Debug, PartialEq, Eq)]
pub struct Template {
    pub rules: Rules,
    /// Below the `def`, without their indentation.
    lines: Vec<String>,
    /// The first line that the page sets after its branches, and outside them.
    after_branches: Option<usize>,
}

impl Template {
    /// `code` starts with the `def`. Empty lines are added if the usual answer needs more.
    pub fn read(code: &[String], rules: Rules) -> Result<Self, BadInput> {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let Some((_, body)) =
            (code.split_first()).filter(|(def, _)| squeezed(def) == squeezed(DEF))
        else {
            refuse!("`write` needs `code` whose first line is {DEF}");
        };
        if body.len() > MOST_LINES {
            refuse!("a procedure has at most {MOST_LINES} lines below its `def`");
        }
        let filled: Vec<_> = body.iter().map(|it| it.replace(BLANK, "return")).collect();
        let procedure = match Procedure::read(filled.iter().map(String::as_str)) {
            Ok(procedure) => procedure,
            Err(BadLine { line, rule }) => refuse!("in line {line} of the code: {rule}"),
        };
        let mut lines: Vec<_> = body.iter().map(|it| it.trim().to_owned()).collect();
        if lines.iter().any(|it| it.contains(BLANK) && it != BLANK) {
            refuse!("a blank, {BLANK}, stands for a whole line");
        }
        let last_nested = procedure.lines.iter().rposition(|line| line.is_nested);
        let after_branches = last_nested.map(|it| it + 1).filter(|&it| it < lines.len());
        let needed = Procedure::shortest(rules).lines.len();
        lines.resize(lines.len().max(needed), String::new());
        Ok(Self {
            rules,
            lines,
            after_branches,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub template: Arc<Template>,
    lines: Vec<String>,
    pub cursor: LineIndex,
    /// What the cursor's line held before typing began there. None until it has.
    replaced: Option<String>,
    /// How many characters of that line lie to the right of where the next one is typed.
    pub after_caret: usize,
    /// It is on the board, and the keys step through it.
    pub is_running: bool,
}

impl Draft {
    pub fn new(template: Arc<Template>) -> Self {
        let mut draft = Self {
            lines: template.lines.clone(),
            template,
            cursor: LineIndex(0),
            replaced: None,
            after_caret: 0,
            is_running: false,
        };
        draft.go_to(draft.blank_from(0).unwrap_or_default());
        draft
    }

    /// Takes up the [`Self::text`] of an earlier draft.
    pub fn restore(&mut self, text: &str) {
        for (line, earlier) in self.lines.iter_mut().zip(text.split('\n')) {
            *line = earlier
                .trim()
                .chars()
                .filter(|it| !it.is_control())
                .collect();
        }
        self.go_to(self.blank_from(0).unwrap_or_default());
    }

    /// The lines as Python indents them. Nobody types indentation: it follows from the lines above.
    pub fn indented(&self) -> Vec<String> {
        let mut is_in_branch = false;
        let mut lines = Vec::new();
        for (index, line) in self.lines.iter().enumerate() {
            let opens_branch = Statement::read(line).is_ok_and(Statement::opens_branch);
            is_in_branch &= self.template.after_branches != Some(index);
            let depth = if is_in_branch && !opens_branch { 2 } else { 1 };
            lines.push("    ".repeat(depth) + line.trim_start());
            is_in_branch |= opens_branch;
        }
        lines
    }

    /// All below the `def`.
    pub fn text(&self) -> String {
        self.indented().join("\n")
    }

    /// As [`Self::text`], with the blanks that are left as empty lines.
    pub fn code(&self) -> String {
        self.text().replace(BLANK, "")
    }

    /// Whether it says no more than the page gave.
    pub fn is_as_given(&self) -> bool {
        let read = |line: &String| Statement::read(&line.replace(BLANK, ""));
        (self.lines.iter().map(read)).eq(self.template.lines.iter().map(read))
    }

    /// Whether a key adds to the cursor's line, and does not replace it.
    pub const fn is_typing(&self) -> bool {
        self.replaced.is_some()
    }

    pub fn go_to(&mut self, line: LineIndex) {
        self.cursor = LineIndex(line.0.min(self.lines.len() - 1));
        self.replaced = None;
        self.after_caret = 0;
        self.is_running = false;
    }

    /// The first blank below the cursor.
    pub fn next_blank(&self) -> Option<LineIndex> {
        self.blank_from(self.cursor.0 + 1)
    }

    fn blank_from(&self, first: usize) -> Option<LineIndex> {
        let mut indices = first..self.lines.len();
        indices.find(|&it| self.lines[it] == BLANK).map(LineIndex)
    }

    /// The first character replaces the line.
    pub fn push(&mut self, typed: char) {
        if !self.is_typing() {
            self.clear();
        }
        let (line, caret) = self.open_line();
        if line.len() < MOST_CHARS {
            line.insert(caret, typed);
        }
    }

    /// Deletes the character before the caret, so that a line can be mended without typing it all.
    pub fn pop(&mut self) {
        let (line, caret) = self.open_line();
        if let Some((last, _)) = line[..caret].char_indices().next_back() {
            line.remove(last);
        }
    }

    pub fn clear(&mut self) {
        self.open_line().0.clear();
        self.after_caret = 0;
    }

    pub fn move_caret(&mut self, way: Way) {
        let length = self.open_line().0.chars().count();
        self.after_caret = match way {
            Way::Back => length.min(self.after_caret + 1),
            Way::On => self.after_caret.saturating_sub(1),
        };
    }

    /// Begins typing on the cursor's line. Gives it, and the byte at which its caret stands.
    fn open_line(&mut self) -> (&mut String, usize) {
        let line = &mut self.lines[self.cursor.0];
        self.replaced.get_or_insert_with(|| line.clone());
        if line == BLANK {
            line.clear();
        }
        let after = line.chars().rev().take(self.after_caret);
        let caret = line.len() - after.map(char::len_utf8).sum::<usize>();
        (line, caret)
    }

    /// Puts back what the line held before typing began.
    pub fn take_back(&mut self) {
        if let Some(replaced) = self.replaced.take() {
            self.lines[self.cursor.0] = replaced;
            self.after_caret = 0;
        }
    }

    /// Several lines go to the cursor's and those below it, or to the top if the `def` comes too.
    pub fn paste(&mut self, text: &str) -> Result<(), BadInput> {
        let lines = text.split(['\n', '\r']).map(str::trim);
        let mut lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
        let mut first = self.cursor.0;
        if lines.first().is_some_and(|line| line.starts_with("def ")) {
            lines.remove(0);
            first = 0;
        }
        if first + lines.len() > self.lines.len() {
            refuse!("The pasted text was left out: it has more lines than there is room for.");
        }
        for (index, line) in (first..).zip(lines) {
            if index != self.cursor.0 {
                self.go_to(LineIndex(index));
            }
            for typed in line.chars().filter(|it| !it.is_control()) {
                self.push(typed);
            }
        }
        Ok(())
    }

    /// The procedure as far as the next blank. An `else:` can be judged only with the lines above it.
    pub fn read_so_far(&self) -> Result<Procedure, BadLine> {
        let count = self.next_blank().map_or(self.lines.len(), |blank| blank.0);
        Procedure::read(self.code().split('\n').take(count))
    }

    /// What the cursor's line can be, if it is nothing that a procedure can have.
    pub fn check_line(&self) -> Result<(), BadInput> {
        let line = self.cursor;
        match Statement::read(&self.lines[line.0].replace(BLANK, "")) {
            Ok(_) => Ok(()),
            Err(rule) => Err(BadLine { line, rule }.into()),
        }
    }
}
