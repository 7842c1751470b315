//! Finds the pegs and the number in a typed move or call.
//!
//! Every word must be understood. "not A to C" is refused, rather than marked as A to C.

use crate::{
    puzzle::{Disks, Peg},
    text::pegs::PegNames,
};

/// The words that announce a peg as from, as to and as spare.
const ROLE_WORDS: [&[&str]; 3] = [
    &["from", "src", "source", "<"],
    &["to", "onto", "dst", "dest", "target", ">"],
    &["spare", "via", "using", "with", "aux"],
];
const DISK_WORDS: [&str; 5] = ["disk", "disks", "disc", "discs", "n"];
const FILLER_WORDS: [&str; 14] = [
    "move", "moves", "carry", "call", "hanoi", "goes", "peg", "rod", "tower", "the", "top", "of",
    "on", "as",
];

pub struct Phrase {
    /// A move's disk, or a call's number of disks.
    pub number: Option<usize>,
    /// From, to and spare.
    pub pegs: [Option<Peg>; 3],
}

impl Phrase {
    /// A number is the disk in `disk 2 C B` and in `2 from C to B`. Any other is a peg.
    pub fn of_move(text: &str, names: &PegNames) -> Option<Self> {
        let words = words(text, names);
        let is_disk = |&at: &usize| {
            let follows_label = at > 0 && DISK_WORDS.contains(&words[at - 1].as_str());
            let opens_move = at == 0 && words.len() > 3 && words[1] == "from";
            is_number(&words[at]) && (follows_label || opens_move)
        };
        let number_at = (0..words.len()).find(is_disk);
        Self::new(words, number_at, names)
    }

    /// The first number counts the disks, as in `3 disks from 1 to 2`.
    pub fn of_call(text: &str, names: &PegNames) -> Option<Self> {
        if has_formula(text) {
            return None;
        }
        let words = words(text, names);
        let number_at = words.iter().position(|word| is_number(word));
        Self::new(words, number_at, names)
    }

    fn new(mut words: Vec<String>, number_at: Option<usize>, names: &PegNames) -> Option<Self> {
        let number = match number_at {
            Some(at) => Some(Disks::new(words.remove(at).parse().ok()?).ok()?.count()),
            None => None,
        };
        let mut pegs = [None; 3];
        let mut without_role = Vec::new();
        let mut role: Option<usize> = None;
        for word in &words {
            if let Some(peg) = names.peg(word) {
                match role.take() {
                    Some(role) if pegs[role].is_some() => return None,
                    Some(role) => pegs[role] = Some(peg),
                    None => without_role.push(peg),
                }
            } else if let Some(announced) = role_of(word) {
                role = Some(announced);
            } else if !DISK_WORDS.contains(&word.as_str()) {
                without_role.extend(names.pegs_in(word).ok()?);
            }
        }
        for peg in without_role {
            *pegs.iter_mut().find(|slot| slot.is_none())? = Some(peg);
        }
        Some(Self { number, pegs })
    }
}

/// `move(n-1, A, B, C)` is not a call for 1 disk.
pub fn has_formula(text: &str) -> bool {
    let at_number = text.split_once(|c: char| c.is_ascii_digit());
    at_number.is_some_and(|(before, _)| before.trim_end().ends_with(['-', '−', '+']))
}

fn role_of(word: &str) -> Option<usize> {
    ROLE_WORDS.iter().position(|words| words.contains(&word))
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The words in lower case, without fillers, and with `>` or `<` for each arrow.
fn words(text: &str, names: &PegNames) -> Vec<String> {
    let spaced = text
        .to_lowercase()
        .replace(['>', '→', '⇒', '⟶', '➔', '➜'], " > ")
        .replace(['<', '←', '⇐', '⟵'], " < ");
    let is_name = |word: &str| names.peg(word).is_some();
    spaced
        .split(|c: char| !c.is_alphanumeric() && !"_<>".contains(c))
        .flat_map(|word| {
            if is_name(word) {
                vec![word]
            } else {
                pieces(word)
            }
        })
        .filter(|word| is_name(word) || !FILLER_WORDS.contains(word))
        .map(String::from)
        .collect()
}

/// Takes apart what was typed without spaces: `disk2`, `3ab`, `atoc`.
fn pieces(word: &str) -> Vec<&str> {
    if let Some((from, to)) = word.split_once("to")
        && from.len() == 1
        && to.len() == 1
    {
        return vec![from, "to", to];
    }
    // A digit is one byte in UTF-8, so no character is cut.
    word.as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .filter_map(|piece| std::str::from_utf8(piece).ok())
        .collect()
}
