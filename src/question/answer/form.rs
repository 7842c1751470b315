//! The shapes of answer: how each is read, and how to ask for it.

use super::{
    Answer,
    phrase::{Phrase, has_formula},
};
use crate::{
    puzzle::{Disk, Disks, Peg, Position, Step, Tower},
    text::{BadInput, number, pegs::PegNames, position, refuse, safe::quoted},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Number,
    Move,
    /// A position of so many disks.
    Position(Disks),
    Call,
    Peg,
    /// Code, which is typed in the page's editor and never on one line.
    Procedure,
}

impl Answer {
    pub fn form(&self) -> Form {
        match self {
            Self::Number(_) => Form::Number,
            Self::Move { .. } => Form::Move,
            Self::Position(position) => Form::Position(position.disks()),
            Self::Call(_) => Form::Call,
            Self::Peg(_) => Form::Peg,
            Self::Procedure(_) => Form::Procedure,
        }
    }
}

impl Form {
    /// How to type an answer, as a sentence. Its example is the same whatever the answer is.
    pub fn how_to_type(self, names: &PegNames) -> String {
        let [a, b, c] = &names.0;
        match self {
            Self::Number => "Answer with a whole number.".to_owned(),
            // Of only six moves, any example would often be the answer.
            Self::Move => {
                "Answer with two pegs: the one it leaves, then the one it goes to.".to_owned()
            }
            Self::Position(disks) => {
                let pegs = [Peg::Spare, Peg::Source, Peg::Target].into_iter().cycle();
                let example = Answer::from(Position::from_pegs(pegs.take(disks.count())));
                let example = example.show(names);
                format!("Answer with the peg of each disk, largest disk first, like {example}.")
            }
            Self::Call => format!("Answer with a call, like move(9, {b}, {a}, {c})."),
            Self::Peg => format!("Answer with one peg: {a}, {b} or {c}."),
            Self::Procedure => "Answer with code, on the lesson's page.".to_owned(),
        }
    }

    /// The same in a few words, for an empty answer line.
    pub fn in_brief(self, names: &PegNames) -> String {
        let [a, b, c] = &names.0;
        match self {
            Self::Number => "a number".to_owned(),
            Self::Move => "two pegs: from, then to".to_owned(),
            Self::Position(_) => "a peg for each disk, largest disk first".to_owned(),
            Self::Call => format!("a call, like move(9, {b}, {a}, {c})"),
            Self::Peg => format!("{a}, {b} or {c}"),
            Self::Procedure => "code".to_owned(),
        }
    }

    /// Reads what someone typed. An error is no wrong answer: it says how to type one.
    pub fn read(self, text: &str, names: &PegNames) -> Result<Answer, BadInput> {
        let plain = in_ascii(text);
        let plain = plain.trim().trim_end_matches(['.', '!', '?', ';']);
        let plain = plain.trim_matches(['"', '\'', '`', '“', '”', ' ']);
        let how = self.how_to_type(names);
        if plain.is_empty() {
            return Err(BadInput(how));
        }
        let (answer, noun) = match self {
            Self::Procedure => return Err(BadInput(how)),
            Self::Number => return read_number(plain).map(Answer::Number),
            Self::Position(_) => (read_position(plain, names)?, "a position"),
            Self::Move => (read_move(plain, names), "a move between two different pegs"),
            Self::Call => (read_call(plain, names), "a call with three different pegs"),
            Self::Peg => (read_peg(plain, names), "a peg"),
        };
        if let (Self::Position(disks), Some(Answer::Position(found))) = (self, &answer)
            && found.disks() != disks
        {
            let (text, found) = (quoted(text), found.disks());
            refuse!("{text} places {found}, not {}. {how}", disks.get());
        }
        match answer {
            Some(answer) => Ok(answer),
            None if self == Self::Call && has_formula(plain) => {
                refuse!("Give the disks as a number: work out what n-1 is. {how}")
            }
            None if self == Self::Move && has_only_target(plain, names) => {
                refuse!("Give the peg that the disk leaves too. {how}")
            }
            None => refuse!("{} is not {noun}. {how}", quoted(text)),
        }
    }
}

/// What other keyboards type, as ASCII: full-width characters, and `2¹⁰` as `2^10`.
fn in_ascii(text: &str) -> String {
    const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
    let mut ascii = String::new();
    let mut was_raised = false;
    for c in number::ascii_width(text).chars() {
        let raised = RAISED_DIGITS
            .chars()
            .zip('0'..='9')
            .find(|pair| pair.0 == c);
        if raised.is_some() && !was_raised {
            ascii.push('^');
        }
        was_raised = raised.is_some();
        ascii.push(match c {
            '×' | '·' => '*',
            '–' => '-',
            '。' => '.',
            '、' => ',',
            _ if c.is_whitespace() => ' ',
            _ => raised.map_or(c, |(_, digit)| digit),
        });
    }
    ascii
}

fn read_number(text: &str) -> Result<Step, BadInput> {
    const UNITS: [&str; 11] = [
        "the", "move", "step", "hop", "disk", "disc", "call", "position", "more", "left", "=",
    ];
    let is_unit = |word: &&str| UNITS.contains(&word.strip_suffix('s').unwrap_or(word));
    let lower = text.to_lowercase();
    let words: Vec<_> = lower.split_whitespace().collect();
    let start = words.iter().position(|word| !is_unit(word)).unwrap_or(0);
    let end = words.iter().rposition(|word| !is_unit(word));
    let number = match end.map_or(&words[..], |end| &words[start..=end]) {
        [word] => in_digits(word),
        // Lessons write bits apart, as `1 1 0`. Two digits apart may be a move.
        digits @ [_, _, _, ..]
            if digits
                .iter()
                .all(|it| it.parse::<u8>().is_ok() && it.len() == 1) =>
        {
            digits.concat()
        }
        words => words.join(" "),
    };
    match number::SCREEN.count(&number) {
        // The usual refusal lists every spelling, which helps only someone who is using one.
        Err(_) if !text.contains('^') => {
            refuse!(
                "{} is not a whole number. Type a number in digits, like 12.",
                quoted(text)
            )
        }
        read => read,
    }
}

/// `three`, `none` and `8th` as 3, 0 and 8. Any other word stays as it is.
fn in_digits(word: &str) -> String {
    const NAMES: [&str; 13] = [
        "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    let name = if word == "none" { "zero" } else { word };
    if let Some(value) = NAMES.iter().position(|it| *it == name) {
        return value.to_string();
    }
    let ordinal = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending));
    ordinal.unwrap_or(word).to_owned()
}

/// Stacks that cannot be a position have their own refusals.
fn read_position(text: &str, names: &PegNames) -> Result<Option<Answer>, BadInput> {
    if text.matches('[').count() > 1 {
        return Ok(Some(position::read_named(text, names)?.into()));
    }
    let words = text.replace(|c: char| !c.is_alphanumeric() && c != '_', " ");
    Ok(position::read_named(&words, names).ok().map(Answer::from))
}

fn read_move(text: &str, names: &PegNames) -> Option<Answer> {
    let phrase = Phrase::of_move(text, names)?;
    let disk = match phrase.number {
        Some(number) => Some(Disk::above(number.checked_sub(1)?)),
        None => None,
    };
    match phrase.pegs {
        [Some(from), Some(to), None] if from != to => Some(Answer::Move { disk, from, to }),
        _ => None,
    }
}

/// As in `disk 1 to B`.
fn has_only_target(text: &str, names: &PegNames) -> bool {
    Phrase::of_move(text, names).is_some_and(|it| matches!(it.pegs, [None, Some(_), None]))
}

fn read_call(text: &str, names: &PegNames) -> Option<Answer> {
    let phrase = Phrase::of_call(text, names)?;
    let disks = phrase.number?;
    let [from, to, spare] = phrase.pegs;
    let (from, to) = from.zip(to)?;
    let are_different = from != to && spare.is_none_or(|spare| spare == from.third(to));
    are_different.then_some(Answer::Call(Tower { disks, from, to }))
}

fn read_peg(text: &str, names: &PegNames) -> Option<Answer> {
    let phrase = Phrase::of_move(text, names)?;
    let mut pegs = phrase.pegs.into_iter().flatten();
    let peg = pegs.next()?;
    pegs.next().is_none().then_some(Answer::Peg(peg))
}
