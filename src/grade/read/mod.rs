//! Reads the move lists that programs print, by their structure and not by their wording.
//!
//! A move has fixed words and a few fields that vary, and over a list the fields give themselves
//! away: pegs take at most three values, a step counter rises by one, and the disk is what remains.
//! [`survey`] finds that layout in a sample, and [`scan`] applies it to the whole list.

mod choice;
pub mod claim;
mod cut;
mod doubt;
mod layout;
pub mod lines;
mod plausible;
mod preamble;
mod prose;
mod reading;
mod scan;
mod stacks;
mod survey;
mod table;
pub mod tape;
mod token;
mod trace;
mod words;

use std::io::{self, BufRead, BufReader, Read};

pub use self::reading::TALL_TOWER;
use self::{claim::Claim, cut::Cut, reading::Reading, survey::Survey, tape::Tape, token::Record};
use crate::puzzle::Position;
use crate::text::{decode, pegs::PegNames, safe::quoted};

/// What is read before the layout is chosen. A longer text is not prose.
const HEAD: usize = 2 << 20;
/// How many blocks from the end of a text the answer may stand.
const LAST_BLOCKS: usize = 8;

/// What the user has said that bears on reading.
#[derive(Clone, Debug, Default)]
pub struct Given {
    pub names: Option<PegNames>,
    pub start: Option<Position>,
    pub patterns: Vec<Pattern>,
}

/// The wording of a move.
pub type Pattern = String;

/// Why a text is no list of moves.
#[derive(Debug)]
pub struct Unreadable {
    pub line: Option<u64>,
    pub cause: String,
}

pub struct Listing {
    pub tape: Tape,
    pub names: PegNames,
    /// It is known which peg is left, middle and right.
    pub is_ordered: bool,
    /// The moves are sentences in which no known word says which peg is the origin.
    pub may_be_backward: bool,
    /// The position that the list itself starts with.
    pub start: Option<Position>,
    /// The line, after all the moves, with a position that no one move leads to.
    pub leap: Option<u64>,
    pub claims: Vec<Claim>,
    pub notes: Vec<String>,
}

enum Kind {
    Moves(Box<Survey>),
    Positions,
}

pub fn read(source: impl Read, given: &Given) -> Result<Listing, Unreadable> {
    let (mut source, mut head) = (decode::reader(source)?, Vec::new());
    (&mut source).take(HEAD as u64).read_to_end(&mut head)?;
    let answers = if head.len() < HEAD {
        prose::answers(&head)
    } else {
        Vec::new()
    };
    for range in answers.into_iter().take(LAST_BLOCKS) {
        let Some(kind) = kind_of(&head[range.clone()], given)? else {
            continue;
        };
        let mut first_line = 0;
        lines::each(&head[..range.start], 0, |number, _| {
            first_line = number;
            Ok(true)
        })?;
        let mut listing = read_as(&kind, &head[range.clone()], first_line - 1, given)?;
        let has_more_lines =
            |text: &[u8]| memchr::memchr2(b'\n', b'\r', text.trim_ascii()).is_some();
        if has_more_lines(&head[..range.start]) || has_more_lines(&head[range.end..]) {
            listing.notes.push(format!(
                "the answer is the list from line {first_line} on; the rest was taken for commentary"
            ));
        }
        return Ok(listing);
    }
    match kind_of(&head, given)? {
        Some(kind) => read_as(
            &kind,
            BufReader::with_capacity(64 << 10, head.chain(source)),
            0,
            given,
        ),
        None => Err(no_moves(&head)),
    }
}

fn kind_of(text: &[u8], given: &Given) -> Result<Option<Kind>, Unreadable> {
    let (on_one_line, on_three) = stacks::count(text, survey::SAMPLE)?;
    let positions = on_one_line + on_three;
    // Two on three lines each are pictures of the start and the end, with the moves elsewhere.
    let is_route = on_one_line >= 2 || positions > 2;
    // A stack of two disks passes for a pair of pegs.
    let holds_moves = |Survey {
                           cut,
                           reading:
                               Reading {
                                   moves,
                                   legal,
                                   is_pointed,
                                   layout,
                                   ..
                               },
                           ..
                       }: &Survey| {
        let is_bracketed =
            *cut == Cut::Brackets || stacks::is_one_stack(layout.model.text().as_bytes());
        let is_stacks = is_bracketed
            && !is_pointed
            && if positions > 2 {
                legal < moves || *moves < positions
            } else {
                *moves <= on_three
            };
        2 * moves >= positions && !is_stacks
    };
    Ok(match survey::survey(text, given)? {
        Some(survey) if holds_moves(&survey) => Some(Kind::Moves(Box::new(survey))),
        _ => is_route.then_some(Kind::Positions),
    })
}

fn read_as(
    kind: &Kind,
    source: impl BufRead,
    lines_before: u64,
    given: &Given,
) -> Result<Listing, Unreadable> {
    let names = given.names.clone().unwrap_or_default();
    let (claims, notes) = Default::default();
    let mut listing = Listing {
        tape: Tape::new(),
        names,
        is_ordered: true,
        may_be_backward: false,
        start: None,
        leap: None,
        claims,
        notes,
    };
    match kind {
        Kind::Positions => stacks::read(source, lines_before, given.start.as_ref(), &mut listing)?,
        Kind::Moves(survey) => {
            let (layout, names) = (&survey.reading.layout, &survey.reading.names);
            let mut used = names
                .0
                .iter()
                .zip(layout.pegs)
                .filter(|(_, key)| key.is_some())
                .map(|(name, _)| name);
            match (
                &given.names,
                used.find(|name| given.place_of(name).is_none()),
            ) {
                (Some(_), None) => {}
                (None, _) => {
                    (listing.names, listing.is_ordered) = (names.clone(), survey.reading.is_ordered)
                }
                (Some(named), Some(stranger)) => {
                    let cause = format!(
                        "the list has a peg {}, but --pegs names {}",
                        quoted(stranger),
                        named.0.join(", ")
                    );
                    return Err(Unreadable::at(lines_before + layout.model.line, cause));
                }
            }
            listing.may_be_backward = layout.is_sentence() && !survey.reading.is_pointed;
            scan::read(source, lines_before, survey, &mut listing)?;
        }
    }
    Ok(listing)
}

fn no_moves(head: &[u8]) -> Unreadable {
    let text = decode::text(head);
    match (1..)
        .zip(text.lines())
        .find(|(_, line)| !line.trim().is_empty())
    {
        None => Unreadable::whole("it is empty"),
        Some((number, line)) if line.len() > HEAD / 2 => Unreadable::at(
            number,
            "this line runs on for over 1 MiB with no list of moves in it (the limit for a line is 64 MiB)",
        ),
        Some((number, _))
            if str::from_utf8(head).is_err_and(|error| error.error_len().is_some()) =>
        {
            Unreadable::at(
                number,
                "no list of moves found, and the text is not UTF-8: if it is a list, save it as UTF-8",
            )
        }
        Some((number, line)) => Unreadable::at(
            number,
            format!(
                "no list of moves found: it starts {}, and a move names two pegs, like 'A -> C'. Drawings and planner output are not read",
                quoted(line)
            ),
        ),
    }
}

impl Given {
    /// Which of the named pegs a list's word stands for.
    fn place_of(&self, word: &str) -> Option<usize> {
        let keys = |text: &str| {
            Record::of(text)
                .tokens
                .into_iter()
                .map(|token| token.key)
                .collect::<Vec<_>>()
        };
        let names = self.names.as_ref().filter(|_| !word.starts_with('-'))?;
        let place = |word: &str| {
            keys(word)
                .first()
                .and_then(|word| names.0.iter().position(|name| keys(name).contains(word)))
        };
        place(word).or_else(|| place(words::without_peg_word(&word.to_lowercase())?))
    }

    /// The list's words for the named pegs, in their places, if it has no others.
    fn row_for(&self, words: &[&str]) -> Option<[String; 3]> {
        let mut row = self.names.clone()?.0;
        for &word in words {
            word.clone_into(&mut row[self.place_of(word)?]);
        }
        Some(row)
    }
}

impl Unreadable {
    pub fn at(line: u64, cause: impl Into<String>) -> Self {
        Self {
            line: Some(line),
            cause: cause.into(),
        }
    }

    pub fn whole(cause: impl Into<String>) -> Self {
        Self {
            line: None,
            cause: cause.into(),
        }
    }

    pub fn several_runs(line: u64) -> Self {
        Self::at(
            line,
            "a second run seems to start here: give each run a file of its own",
        )
    }
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        Self::whole(error.to_string())
    }
}
