//! What Enter does: it makes a new line, or goes on to the next blank.

use super::{Draft, indent};
use crate::{
    python::{self, Refusal},
    text::BadInput,
};

impl Draft {
    /// Makes a new line, if that is what Enter does here, and says whether it is.
    pub fn break_line(&mut self) -> Result<bool, BadInput> {
        let is_before_code = self.is_typing()
            && self.place == indent::of(self.line())
            && !indent::is_empty(self.line());
        if is_before_code {
            self.insert_line(self.row, " ".repeat(self.place))?;
            let row = self.row + usize::from(self.template.is_plain);
            self.type_at(row, self.place);
            return Ok(true);
        } else if !self.template.is_plain {
            if !self.is_in_open_block() {
                return Ok(false);
            } else if indent::is_empty(self.line()) {
                // As at Python's prompt, an empty line ends the block.
                self.lines.remove(self.row);
                self.go_to(self.row - 1);
                return Ok(false);
            }
            self.place = self.line().len();
        }
        self.insert_line(self.row + 1, String::new())?;
        let rest = self.lines[self.row].split_off(self.place);
        let indent = indent::next(&self.lines[..=self.row]);
        self.lines[self.row + 1] = " ".repeat(indent) + rest.trim_start();
        self.type_at(self.row + 1, indent);
        Ok(true)
    }

    /// Whether a line below the caret's would be the last in a block that the student has opened.
    fn is_in_open_block(&self) -> bool {
        let (above, below) = self.lines.split_at(self.row + 1);
        let indent = indent::next(above);
        let is_given = |header: &String| self.template.lines.contains(header);
        indent::header(above, indent).is_some_and(|it| !is_given(it) && indent::of(it) > 0)
            && below.first().is_none_or(|next| indent::of(next) < indent)
    }

    /// Goes to the next blank, and says whether there is one. It refuses to leave a line that
    /// cannot be run.
    pub fn go_to_next_blank(&mut self) -> Result<bool, Refusal> {
        let Some(blank) = self.blank_from(self.row + 1) else {
            return Ok(false);
        };
        match python::check(&self.code()) {
            Err(refusal) if refusal.line.is_none_or(|line| line.0 as usize <= blank) => {
                return Err(refusal);
            }
            _ => self.go_to(blank),
        }
        Ok(true)
    }
}
