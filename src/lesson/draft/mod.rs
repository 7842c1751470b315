//! The code that a student is typing on a page.
//!
//! On a page with blanks or a program to mend, a line is *selected* when the caret comes to it, so
//! that typing replaces it, and Enter goes on to the next blank. A page that gives only the `def`
//! is *plain*: Enter makes a new line, as in any editor.
//!
//! | File | Its job |
//! |---|---|
//! | `enter` | what Enter does |
//! | `template` | the code that a page starts from |
//! | `indent` | how lines are indented as they are typed or pasted |

mod enter;
mod indent;
mod template;

use std::{mem, sync::Arc};

use template::{MOST_LINES, runnable};
pub use template::{Template, is_blank};

use crate::{
    python,
    stage::action::Way,
    text::{BadInput, refuse, safe::printable},
    trace::Line,
};

const MOST_CHARS: usize = 100;

/// Where the next character goes. Both are counted from 0, and the `def` is in row 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caret {
    pub row: usize,
    /// In characters, with the indentation.
    pub column: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub template: Arc<Template>,
    /// Never empty.
    lines: Vec<String>,
    row: usize,
    /// The caret's byte in its line.
    place: usize,
    /// What the caret's line held before typing began there. None until it has.
    replaced: Option<String>,
    /// The student's own lines, while the page's are back in their place.
    set_aside: Option<Vec<String>>,
    /// It is on the board, and the keys step through it.
    pub is_running: bool,
}

impl Draft {
    pub fn new(template: Arc<Template>) -> Self {
        let mut draft = Self {
            lines: Vec::new(),
            template,
            row: 0,
            place: 0,
            replaced: None,
            set_aside: None,
            is_running: false,
        };
        draft.set_lines(draft.template.lines.clone());
        draft
    }

    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    pub fn caret(&self) -> Caret {
        Caret {
            row: self.row,
            column: self.line()[..self.place].chars().count(),
        }
    }

    /// What is kept for the next visit to the page.
    pub fn text(&self) -> String {
        self.lines.join("\n")
    }

    /// What is run.
    pub fn code(&self) -> String {
        runnable(&self.lines)
    }

    /// Whether it says no more than the page gave.
    pub fn is_as_given(&self) -> bool {
        python::check(&self.code()) == python::check(&runnable(&self.template.lines))
    }

    /// Whether every character is typed, even one that is otherwise the key for something else.
    pub const fn is_typing(&self) -> bool {
        self.replaced.is_some()
    }

    /// Whether typing would replace the caret's line.
    pub fn is_selected(&self) -> bool {
        !self.is_typing() && (!self.template.is_plain || is_blank(self.line()))
    }

    /// Replaces all of it with a function, or with a body that has no `def`.
    pub fn replace(&mut self, text: &str) -> Result<(), BadInput> {
        // Too much text is refused before it is parsed.
        let lines = match text.len() > 4 * MOST_LINES * MOST_CHARS {
            true => None,
            false => Some(indent::whole_function(text, &self.template.lines[0])),
        };
        let fits = |lines: &Vec<String>| {
            let is_short = |line: &String| line.chars().count() <= MOST_CHARS;
            lines.len() <= MOST_LINES && lines.iter().all(is_short)
        };
        let Some(lines) = lines.filter(fits) else {
            refuse!(
                "That was left out: code has at most {MOST_LINES} lines of {MOST_CHARS} characters."
            );
        };
        self.set_lines(lines);
        Ok(())
    }

    /// Takes up the [`Self::text`] of an earlier draft, even an unfinished one.
    pub fn restore(&mut self, text: &str) {
        let mut lines: Vec<_> = text.split('\n').map(printable).collect();
        // Progress of version 1 has only the body.
        if lines.iter().all(|line| line.starts_with(' ')) {
            lines.insert(0, self.template.lines[0].clone());
        }
        self.set_lines(lines);
    }

    /// Brings back the page's own code. Done again at once, it brings back the student's.
    pub fn start_again(&mut self) {
        let given = self.template.lines.clone();
        let other = match self.set_aside.take() {
            Some(own) if self.lines == given => own,
            _ => given,
        };
        self.set_aside = Some(mem::take(&mut self.lines));
        self.set_lines(other);
    }

    fn set_lines(&mut self, lines: Vec<String>) {
        self.lines = lines;
        let usual = match self.template.is_plain {
            true => self.lines.len(),
            false => 1,
        };
        self.go_to(self.blank_from(0).unwrap_or(usual));
    }

    /// A part of a line is typed at the caret. More than that replaces the code.
    pub fn paste(&mut self, text: &str) -> Result<(), BadInput> {
        let part = text.trim();
        if part.contains(['\n', '\r']) || part.starts_with("def ") {
            return self.replace(text);
        }
        let mut chars = part.chars().filter(|it| !it.is_control());
        chars.try_for_each(|typed| self.push(typed))
    }

    /// Typing will go on at the line at fault, or at a blank that was left above it.
    pub fn begin_run(&mut self, at_fault: Option<Line>) {
        self.go_to_line(at_fault.unwrap_or(Line(self.row as u32 + 1)));
        self.go_to(
            self.blank_from(0)
                .map_or(self.row, |blank| blank.min(self.row)),
        );
        self.is_running = true;
    }

    pub fn go_to_line(&mut self, line: Line) {
        self.go_to((line.0 as usize).saturating_sub(1));
    }

    fn go_to(&mut self, row: usize) {
        // Only a plain page's `def` can be changed.
        let first = usize::from(!self.template.is_plain && self.lines[0] == self.template.lines[0]);
        self.row = row.max(first).min(self.lines.len() - 1);
        self.place = self.line().len();
        self.replaced = None;
        self.is_running = false;
    }

    /// The line above or below. Below the last, a page with blanks gets a new one.
    pub fn change_line(&mut self, way: Way) -> Result<(), BadInput> {
        let (was_typing, column) = (self.is_typing(), self.caret().column);
        let is_last = self.row + 1 == self.lines.len();
        let has_code = !indent::is_empty(self.line()) && !is_blank(self.line());
        if way == Way::On && is_last && has_code && !self.template.is_plain {
            let least = self
                .template
                .lines
                .get(1)
                .map_or(0, |line| indent::of(line));
            self.insert_line(
                self.row + 1,
                " ".repeat(indent::next(&self.lines).max(least)),
            )?;
        }
        self.go_to(way.next_to(self.row, usize::MAX));
        if self.template.is_plain && !is_blank(self.line()) {
            let mut places = self.line().char_indices().map(|(place, _)| place);
            let place = places.nth(column).unwrap_or(self.place);
            self.place = place.max(indent::of(self.line()));
            if was_typing {
                self.begin_typing();
            }
        }
        Ok(())
    }

    pub fn push(&mut self, typed: char) -> Result<(), BadInput> {
        if self.is_selected() {
            self.clear();
        }
        self.begin_typing();
        if self.line().chars().count() >= MOST_CHARS {
            refuse!("A line has at most {MOST_CHARS} characters.");
        }
        self.lines[self.row].insert(self.place, typed);
        self.place += typed.len_utf8();
        if typed == ':'
            && let Some(indent) = indent::of_its_if(&self.lines[..self.row], self.line())
        {
            self.set_indent(indent);
        }
        Ok(())
    }

    /// Backspace, or with [`Way::On`], Delete.
    pub fn erase(&mut self, way: Way) {
        self.begin_typing();
        let (start, end) = (indent::of(self.line()), self.place);
        if way == Way::Back && (1..=start).contains(&end) {
            let outer = indent::header(&self.lines[..self.row], start);
            return self.set_indent(outer.map_or(0, |line| indent::of(line)));
        }
        let other = self.beside_caret(way);
        if other != end {
            self.place = other.min(end);
            self.lines[self.row].replace_range(other.min(end)..other.max(end), "");
        } else if way == Way::On {
            self.join(self.row);
        } else if self.row > usize::from(!self.template.is_plain) {
            self.join(self.row - 1);
        }
    }

    /// Puts the next line at the end of this one, if both fit.
    fn join(&mut self, row: usize) {
        let [first, second, ..] = &self.lines[row..] else {
            return;
        };
        let joined = match indent::is_empty(first) && !indent::is_empty(second) {
            true => second.clone(),
            false => format!("{first}{}", second.trim_start()),
        };
        if joined.chars().count() <= MOST_CHARS {
            let place = joined.len() - second.trim_start().len();
            self.lines.splice(row..row + 2, [joined]);
            self.type_at(row, place);
        }
    }

    /// Empties the caret's line, but for its indentation.
    pub fn clear(&mut self) {
        self.begin_typing();
        self.place = indent::of(self.line());
        self.lines[self.row].truncate(self.place);
    }

    pub fn indent_further(&mut self) {
        self.begin_typing();
        if self.line().chars().count() + indent::STEP <= MOST_CHARS {
            self.set_indent(indent::of(self.line()) + indent::STEP);
        }
    }

    pub fn move_caret(&mut self, way: Way) {
        self.begin_typing();
        self.place = self
            .beside_caret(way)
            .max(self.place.min(indent::of(self.line())));
    }

    /// Home or End.
    pub fn move_caret_to_end(&mut self, way: Way) {
        self.begin_typing();
        self.place = match way {
            Way::Back => indent::of(self.line()),
            Way::On => self.line().len(),
        };
    }

    /// Except on a plain page, it also puts back what the line held before.
    pub fn stop_typing(&mut self) {
        if let Some(replaced) = self.replaced.take()
            && !self.template.is_plain
        {
            self.place = replaced.len();
            self.lines[self.row] = replaced;
        }
    }

    fn blank_from(&self, first: usize) -> Option<usize> {
        (first..self.lines.len()).find(|&row| is_blank(&self.lines[row]))
    }

    fn line(&self) -> &str {
        &self.lines[self.row]
    }

    fn beside_caret(&self, way: Way) -> usize {
        let (before, after) = self.line().split_at(self.place);
        match way {
            Way::Back => self.place - before.chars().next_back().map_or(0, char::len_utf8),
            Way::On => self.place + after.chars().next().map_or(0, char::len_utf8),
        }
    }

    fn insert_line(&mut self, row: usize, line: String) -> Result<(), BadInput> {
        if self.lines.len() >= MOST_LINES {
            refuse!("Code has at most {MOST_LINES} lines.");
        }
        self.lines.insert(row, line);
        Ok(())
    }

    fn set_indent(&mut self, indent: usize) {
        let old = indent::of(self.line());
        self.lines[self.row].replace_range(..old, &" ".repeat(indent));
        self.place = self.place.saturating_sub(old) + indent;
    }

    fn type_at(&mut self, row: usize, place: usize) {
        (self.row, self.place, self.replaced) = (row, place, None);
        self.begin_typing();
    }

    fn begin_typing(&mut self) {
        if !self.is_typing() {
            self.replaced = Some(self.line().to_owned());
            if is_blank(self.line()) {
                self.clear();
            }
        }
    }
}
