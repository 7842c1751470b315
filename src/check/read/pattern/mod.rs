//! A move's wording, such as `Move disk {disk} from {from} to {to}`, and the one matcher that
//! serves both `--pattern` and inferred wordings.
//!
//! [`pegs`] finds a list's names for the pegs in a record. [`doubt`] refuses a list, and offers the
//! patterns that would read it.

pub mod doubt;
mod pegs;

use std::str::FromStr;

pub use self::{
    doubt::{Doubt, MOST_WORDINGS, Remedy},
    pegs::{Pegs, UNUSED},
};
use super::split::{
    cut::trimmed,
    token::{self, Token, goes_on, is_filler, skip_filler, strip_prefix},
};
use crate::{
    puzzle::Peg,
    text::{BadInput, refuse, safe::printable},
};

/// Joins several wordings in one text.
const OR: &str = "{or}";

const PLACEHOLDERS: [(&str, Piece); 5] = [
    ("{from}", Piece::Field(Field::From)),
    ("{to}", Piece::Field(Field::To)),
    ("{disk}", Piece::Field(Field::Disk)),
    ("{step}", Piece::Field(Field::Step)),
    ("{*}", Piece::Any),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    From,
    To,
    Disk,
    Step,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    /// A word or a mark.
    Text(String),
    Field(Field),
    /// The space between two fields, so that `{from} {to}` does not match a total of `31`.
    Gap,
    Any,
}

/// Case, spaces and quotes do not matter to a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub text: String,
    pieces: Vec<Piece>,
}

/// One or more wordings, as one `--pattern` gives them.
#[derive(Clone, Debug)]
pub struct Patterns(pub Vec<Pattern>);

/// What a field may hold.
#[derive(Clone, Copy)]
pub enum Fill<'a> {
    Known(&'a Pegs),
    /// Any word is a peg.
    AnyName,
    /// Anything or nothing is a field, and the record may stop short.
    Damaged,
}

/// The text of each [`Field`], which is empty where the pattern has none.
#[derive(Clone, Copy, Default)]
pub struct Fields<'a> {
    texts: [&'a str; 4],
    pegs: [Option<Peg>; 2],
}

impl<'a> Fields<'a> {
    /// From and to, if the names are known.
    pub fn pair(&self) -> Option<(Peg, Peg)> {
        self.pegs[0].zip(self.pegs[1])
    }

    pub const fn get(&self, field: Field) -> &'a str {
        self.texts[field as usize]
    }
}

impl Pattern {
    pub fn new(text: &str) -> Self {
        let text = printable(&token::plain(text).replace(char::is_control, " "));
        let mut pieces = Vec::new();
        let mut rest = trimmed(&text);
        while let Some(next) = token::tokens(rest).next() {
            let is_next = |(name, _): &(&str, Piece)| rest[next.start..].starts_with(name);
            let literal = || (next.text, Piece::Text(next.text.to_owned()));
            let (name, piece) = PLACEHOLDERS
                .into_iter()
                .find(is_next)
                .unwrap_or_else(literal);
            if let (Some(Piece::Field(_)), Piece::Field(_), 1..) =
                (pieces.last(), &piece, next.start)
            {
                pieces.push(Piece::Gap);
            }
            pieces.push(piece);
            rest = &rest[next.start + name.len()..];
        }
        let text = text.trim().to_owned();
        Self { text, pieces }
    }

    /// The same wording, with some fixed text before it.
    pub fn after(&self, text: &str) -> Self {
        Self::new(&(text.replace('{', "{ ") + &self.text))
    }

    /// Whether it has more than fields and separators: a word or an arrow.
    pub fn is_worded(&self) -> bool {
        let is_telling =
            |token: Token| token.is_word() || token.points_right() || token.points_left();
        self.fixed_tokens().any(is_telling)
    }

    /// Whether a record has the same first word, and mostly the same words and marks:
    /// `Ring 2 is going from to C` resembles `Ring {disk} goes from {from} to {to}`.
    pub fn resembles(&self, mut theirs: Vec<Token>) -> bool {
        theirs.retain(|token| !token.is_slot());
        let ours: Vec<Token> = self.fixed_tokens().collect();
        let first_word =
            |all: &[Token]| Some(all.iter().find(|it| it.is_word())?.text.to_lowercase());
        let is_shared = |token: &&Token| ours.iter().any(|ours| ours.is(token.text));
        let shared = theirs.iter().filter(is_shared).count();
        let is_mostly_shared = shared > 0 && 2 * shared >= ours.len().max(theirs.len());
        is_mostly_shared && first_word(&ours) == first_word(&theirs)
    }

    /// Its words and marks.
    fn fixed_tokens(&self) -> impl Iterator<Item = Token<'_>> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Text(text) => token::tokens(text).next(),
            _ => None,
        })
    }

    /// The fields of a [`trimmed`] record, if all of it matches.
    pub fn fields<'a>(&self, record: &'a str, fill: Fill) -> Option<Fields<'a>> {
        let mut fields = Fields::default();
        let (mut at, mut rest) = (0, record);
        // Only the latest `{*}` ever has to take more text, so a long line costs no search.
        let mut latest_any = None;
        loop {
            let after = match self.pieces.get(at) {
                None if skip_filler(rest).is_empty() => return Some(fields),
                None => None,
                Some(Piece::Any) if at + 1 == self.pieces.len() => return Some(fields),
                Some(_) if rest.is_empty() && matches!(fill, Fill::Damaged) => return Some(fields),
                Some(Piece::Any) => {
                    latest_any = Some((at, rest));
                    Some(rest)
                }
                Some(Piece::Gap) => rest.bytes().next().filter(|&b| is_filler(b)).map(|_| rest),
                Some(Piece::Text(text)) => strip_prefix(skip_filler(rest), text),
                Some(&Piece::Field(field)) => {
                    let start = skip_filler(rest);
                    let after = self.after_field(at, start, fill, &mut fields.pegs);
                    // Of several `{step}`s the first counts, unless a `{*}` has to try again.
                    let slot = &mut fields.texts[field as usize];
                    if let Some(after) = after
                        && (field != Field::Step || slot.is_empty() || latest_any.is_some())
                    {
                        *slot = &start[..start.len() - after.len()];
                    }
                    after
                }
            };
            (at, rest) = match after {
                Some(after) => (at + 1, after),
                None => {
                    let (any, taken) = latest_any.as_mut()?;
                    *taken = &taken[token::tokens(taken).next()?.end()..];
                    (*any + 1, *taken)
                }
            };
        }
    }

    /// What follows the field that is piece `at`. A known name is noted among the `found` pegs.
    #[inline]
    fn after_field<'a>(
        &self,
        at: usize,
        text: &'a str,
        fill: Fill,
        found: &mut [Option<Peg>; 2],
    ) -> Option<&'a str> {
        let next = self.pieces.get(at + 1);
        let length = match (&self.pieces[at], fill) {
            (&Piece::Field(end @ (Field::From | Field::To)), Fill::Known(pegs)) => {
                let (peg, after) = pegs.strip_name(text)?;
                found[end as usize] = Some(peg);
                // `A -> Cat` is no move of `{from} -> {to}{*}`.
                let is_cut = next == Some(&Piece::Any) && after.starts_with(goes_on);
                return (!is_cut).then_some(after);
            }
            (_, Fill::Damaged) => return Some(&text[loose_length(text, next, fill)..]),
            (Piece::Field(Field::From | Field::To), _) => loose_length(text, next, fill),
            _ => token::number_length(text),
        };
        (length > 0).then(|| &text[length..])
    }
}

/// The length of a field that may hold any name. It ends where the `next` piece starts, as `fir`
/// does in `firto yew`.
fn loose_length(text: &str, next: Option<&Piece>, fill: Fill) -> usize {
    let belongs = |c: char| match fill {
        Fill::Damaged => !c.is_whitespace() && !":=\"'".contains(c),
        _ => c.is_alphanumeric() || c == '_',
    };
    let is_end = |&(at, c): &(usize, char)| match next {
        _ if !belongs(c) => true,
        Some(Piece::Text(word)) => {
            (at > 0 || !goes_on(c)) && strip_prefix(&text[at..], word).is_some()
        }
        Some(Piece::Field(_)) => at > 0,
        _ => false,
    };
    let end = text.char_indices().find(is_end);
    let end = end.map_or(text.len(), |(at, _)| at);
    end + if text[end..].starts_with(".0") { 2 } else { 0 }
}

/// The fields of a record, by the first pattern that it matches.
#[inline]
pub fn first_match<'a>(patterns: &[Pattern], record: &'a str, fill: Fill) -> Option<Fields<'a>> {
    patterns.iter().find_map(|one| one.fields(record, fill))
}

/// The first place from which the rest of a record is a move, with its pattern and its fields.
pub fn ending<'a, 'p>(
    record: &'a str,
    patterns: &'p [Pattern],
    pegs: &Pegs,
) -> Option<(usize, &'p Pattern, Fields<'a>)> {
    record.char_indices().find_map(|(at, _)| {
        let matched =
            |one: &'p Pattern| Some((at, one, one.fields(&record[at..], Fill::Known(pegs))?));
        patterns.iter().find_map(matched)
    })
}

/// Whether a record ends in two moves, since a line end was forgotten: `A -> CA -> B`.
pub fn ends_in_two_moves(record: &str, patterns: &[Pattern], pegs: &Pegs) -> bool {
    let before = ending(record, patterns, pegs).map(|(at, ..)| trimmed(&record[..at]));
    before.is_some_and(|before| ending(before, patterns, pegs).is_some())
}

/// Several wordings as one text, which `--pattern` takes back.
pub fn joined(patterns: &[Pattern]) -> String {
    let texts: Vec<_> = patterns.iter().map(|it| it.text.as_str()).collect();
    texts.join(&format!(" {OR} "))
}

/// The flag that reads these wordings, ready to paste into a shell.
pub fn flag(patterns: &[Pattern]) -> String {
    format!("--pattern '{}'", joined(patterns).replace('\'', r"'\''"))
}

impl FromStr for Patterns {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let patterns = text.split(OR).map(checked);
        patterns.collect::<Result<_, _>>().map(Self)
    }
}

fn checked(text: &str) -> Result<Pattern, BadInput> {
    for (name, _) in text.split('{').skip(1).filter_map(|it| it.split_once('}')) {
        let is_word = !name.is_empty() && name.chars().all(char::is_alphabetic);
        if is_word && !["from", "to", "disk", "step"].contains(&name) {
            refuse!(
                "{{{name}}} is no field: use {{from}}, {{to}}, {{disk}}, {{step}} or {{*}}. For that very text, write {{ {name} }}"
            );
        }
    }
    match ["{from}", "{to}", "{disk}"].map(|name| text.matches(name).count()) {
        [1, 1, 0 | 1] => Ok(Pattern::new(text)),
        _ => refuse!(
            "a pattern has {{from}} and {{to}} once each, and {{disk}} at most once: 'Move disk {{disk}} from {{from}} to {{to}}'"
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matched(pattern: &str, record: &str, fill: Fill) -> Option<String> {
        let fields = Pattern::new(pattern).fields(trimmed(record), fill)?;
        Some(fields.texts.join("|"))
    }

    #[test]
    fn a_pattern_matches_the_whole_record() {
        let (letters, digits) = (Pegs::using(&["A", "B"]), Pegs::using(&["1", "3"]));
        let sentence = "Step {step}: disk {disk} off {from} onto {to}.";
        for (pattern, record, pegs, expected) in [
            (
                sentence,
                " STEP 1,000 : Disk2 offa onto 'C'",
                &letters,
                Some("a|C|2|1,000"),
            ),
            (
                sentence,
                "Step 1: disk 2 off A onto C again",
                &letters,
                None,
            ),
            (
                "{*} {to} <- {from} {*}",
                "AREA <- B, C <- A ok",
                &letters,
                Some("A|C||"),
            ),
            ("{from} -> {to}{*}", "A -> Cat", &letters, None),
            ("{from} {to}", "31", &digits, None),
            ("{from}{to}", "31", &digits, Some("3|1||")),
            ("[{from}, {to}]", "[[1,3.0],", &digits, Some("1|3.0||")),
        ] {
            let found = matched(pattern, record, Fill::Known(pegs));
            assert_eq!(found.as_deref(), expected, "{pattern} on {record}");
        }
    }

    #[test]
    fn looser_fills_find_new_names_and_damage() {
        let pattern = "{from} to {to}";
        assert_eq!(
            matched(pattern, "fir to yew", Fill::AnyName).unwrap(),
            "fir|yew||"
        );
        assert_eq!(matched(pattern, "fir to", Fill::AnyName), None);
        assert_eq!(matched(pattern, "#? to", Fill::Damaged).unwrap(), "#?|||");
    }

    #[test]
    fn a_bad_pattern_is_told_why() {
        let cause = |text: &str| text.parse::<Patterns>().unwrap_err().0;
        assert!(cause("{form} {to}").contains("{form} is no field"));
        assert!(cause("{from} {to} {or} {from}").contains("once each"));
    }
}
