//! Plain text as bytes: keys become lines, and sentences go out with nothing but line ends.

use crate::{
    app::{
        App, Effect,
        input::Key,
        keymap::{self, Edit},
    },
    plain::Conversation,
    stage::action::Way,
    text::safe::acts,
};

/// Longer than any answer: a step of 1,000 disks in binary has 1,000 digits.
const MOST_CHARS: usize = 2000;
const PROMPT: &str = "> ";
/// As wide as the other, so that typed code lines up.
const CODE_PROMPT: &str = ". ";
const INDENT: &str = "    ";
/// Backspace, a space, and Backspace again.
const RUB_OUT: &str = "\x08 \x08";

/// What is at the other end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    /// A pipe, or `ssh -T`. It gets no prompt, so that everything sent is a whole line.
    Pipe,
    /// A terminal that shows what is typed, and sends it a line at a time.
    Cooked,
    /// A terminal that sends each key, and shows only what it is sent.
    Raw,
}

pub struct Teletype {
    wire: Wire,
    conversation: Conversation,
    /// The line that is being typed.
    line: String,
    /// Whether the cursor stands after a prompt.
    is_prompting: bool,
    output: String,
}

impl Teletype {
    pub fn new(wire: Wire) -> Self {
        Self {
            wire,
            conversation: Conversation::default(),
            line: String::new(),
            is_prompting: false,
            output: String::new(),
        }
    }

    /// Takes a key, and gives the line if the key ends one.
    pub fn press(&mut self, key: Key) -> Option<String> {
        match keymap::edit(key)? {
            Edit::Type(typed) => self.push(typed),
            Edit::Indent => INDENT.chars().for_each(|space| self.push(space)),
            Edit::Erase(Way::Back) => self.pop(),
            Edit::Clear => {
                while !self.line.is_empty() {
                    self.pop();
                }
            }
            Edit::Submit => {
                self.echo("\r\n");
                self.is_prompting = false;
                return Some(std::mem::take(&mut self.line));
            }
            _ => {}
        }
        None
    }

    fn push(&mut self, typed: char) {
        if self.line.len() < MOST_CHARS && !acts(typed) {
            self.line.push(typed);
            self.echo(typed.encode_utf8(&mut [0; 4]));
        }
    }

    fn pop(&mut self) {
        if self.line.pop().is_some() {
            self.echo(RUB_OUT);
        }
    }

    fn echo(&mut self, text: &str) {
        if self.wire == Wire::Raw {
            self.output += text;
        }
    }

    /// Acts on a line, and says what came of it.
    pub fn hear(&mut self, line: &str, app: &mut App) -> Vec<Effect> {
        // A script's lines arrive together, and the first may come before anything has been said.
        self.catch_up(app);
        let (effects, reply) = self.conversation.hear(line, app);
        self.say(reply);
        effects
    }

    /// What the input would still have said, had it not ended in the middle of a line or of code.
    pub fn unfinished(&mut self) -> Option<String> {
        let is_unfinished = !self.line.is_empty() || self.conversation.is_taking_code();
        (is_unfinished && self.wire == Wire::Pipe).then(|| std::mem::take(&mut self.line))
    }

    /// Says whatever has changed by itself, such as the teacher's scene.
    fn catch_up(&mut self, app: &mut App) {
        let news = self.conversation.news(app);
        self.say(news);
    }

    fn say(&mut self, lines: Vec<String>) {
        for line in lines {
            self.leave_prompt();
            self.output += &line;
            self.end_line();
        }
    }

    fn leave_prompt(&mut self) {
        if std::mem::take(&mut self.is_prompting) {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        self.output += match self.wire {
            Wire::Raw => "\r\n",
            Wire::Pipe | Wire::Cooked => "\n",
        };
    }

    /// Gives all that there is to say, and asks for a line. One that news has interrupted is shown again.
    pub fn prompt(&mut self, app: &mut App) -> Vec<u8> {
        self.catch_up(app);
        if self.wire != Wire::Pipe && !self.is_prompting {
            self.is_prompting = true;
            self.output += match self.conversation.is_taking_code() {
                true => CODE_PROMPT,
                false => PROMPT,
            };
            self.output += &self.line;
        }
        std::mem::take(&mut self.output).into()
    }

    /// Gives all that there is to say, and ends on a new line.
    pub fn finish(&mut self, app: &mut App) -> Vec<u8> {
        self.catch_up(app);
        self.leave_prompt();
        std::mem::take(&mut self.output).into()
    }
}
