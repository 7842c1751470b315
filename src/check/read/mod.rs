//! Reads the move lists that programs print. The text decides what a line says, and a replay only
//! whether it is right, so spoiling one move never changes how the others are read.
//!
//! One text on its way through the four stages, each of which uses only those before it:
//!
//! ```text
//! call 2: fir -> yew
//! Shift ring 1 from fir to box
//! Now shift ring 2 from fir to yew
//! Shift ring 1 from box to yew
//! ```
//!
//! 1. [`split`] picks the answer out of any commentary, and cuts it into *records*, which each hold
//!    at most one move: here, the four lines.
//! 2. A [`pattern`] says how a move is worded. `--pattern` states it, and skips the next stage.
//! 3. [`infer`] finds the patterns from a sample. `fir`, `box` and `yew` fill two columns, so they
//!    are the first names to try for the pegs. Records that differ only in numbers and pegs, as lines
//!    2 and 4 do, share a *template*. A template with two pegs is a *wording*: all three are. The last
//!    two take turns, as a base case and a recursive case do, so both are moves. The first says
//!    `call`, so it is a trace. The outcome is a *reading*, with the patterns
//!    `Shift ring {disk} from {from} to {to}` and `Now shift ring {disk} from {from} to {to}`.
//! 4. [`scan`] matches the whole text against the patterns, and writes the moves to a *tape*. A
//!    *stray* record that could be a move is a *doubt*, and so is a wording that could not be sorted.
//!    Any doubt gets the text refused, with the `--pattern` for each way to read it.
//!
//! Many guards here look alike and are not: without one, a list often gets a wrong verdict and no
//! refusal. The reader changes only for a wrong verdict on a real program's output. A refusal that
//! offers a `--pattern` that works is no fault.

mod infer;
pub mod pattern;
mod scan;
mod split;

use std::{
    collections::HashSet,
    io::{self, BufReader, Read},
    ops::Range,
};

pub use self::{
    infer::{
        Given,
        fit::{TALL_TOWER, legal_run, trial_board},
    },
    scan::{
        endless,
        listing::{Account, Listing},
        tape::{Entry, Tape},
    },
    split::{claim, lines, words::places},
};
use self::{
    infer::{
        Reading, prompt,
        survey::{self, Found},
    },
    scan::{moves, positions},
    split::{
        Cut, SAMPLE, Sense, code, prose, sense,
        stacks::{self, Stacks},
        token,
    },
};
use crate::text::{decode, safe::quoted};

/// How much is read before the reading is chosen. An answer is picked out of prose only in a
/// shorter text.
const HEAD: usize = 2 << 20;
/// How many blocks from the end of a text the answer may stand.
const LAST_BLOCKS: usize = 8;

/// Why a text gets no verdict.
#[derive(Debug, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct Unreadable {
    pub line: Option<u64>,
    pub cause: String,
}

impl Unreadable {
    pub fn at(line: u64, cause: impl Into<String>) -> Self {
        let (line, cause) = (Some(line), cause.into());
        Self { line, cause }
    }

    pub fn whole(cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self { line: None, cause }
    }

    pub fn several_runs(line: u64) -> Self {
        let cause = "a second run seems to start here: give each run a file of its own";
        Self::at(line, cause)
    }
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        Self::whole(error.to_string())
    }
}

enum Contents {
    Moves(Box<Reading>),
    /// With the start, where the positions cannot show it.
    Positions(Option<Stacks>),
    /// Why it is no list.
    Neither(Unreadable),
}

pub fn read(
    source: impl Read,
    given: &Given,
    account: &mut Account,
) -> Result<Listing, Unreadable> {
    let (mut source, mut head) = (decode::reader(source)?, Vec::new());
    (&mut source).take(HEAD as u64).read_to_end(&mut head)?;
    if let Some(prompt) = prompt::by_words(&head) {
        head[prompt].fill(b' ');
    }
    let (range, contents) = answer_in(&head, given)?;
    let (before, after) = (&head[..range.start], &head[range.end..]);
    let lines_before = lines_in(before);
    let most_fences = match head.len() {
        ..HEAD => u64::MAX,
        _ if !after.is_empty() => return Err(Unreadable::at(lines_before + 1, prose::TOO_LONG)),
        // A long answer in a fence has that one to close.
        _ if !before.is_empty() => 1,
        _ if given.patterns.is_empty() => 0,
        _ => u64::MAX,
    };
    let text = BufReader::with_capacity(64 << 10, in_place(&head, range).chain(source));
    let mut listing = Listing::new(given);
    match contents {
        Contents::Moves(it) => moves::read(text, most_fences, &it, &mut listing, account)?,
        Contents::Positions(start) => positions::read(text, start, given, &mut listing, account)?,
        Contents::Neither(why) => return Err(why),
    }
    if lines_in(before.trim_ascii()) + lines_in(after.trim_ascii()) > 0 {
        let line = lines_before + 1;
        let note = format!(
            "the answer is the list from line {line} on; the rest was taken for commentary"
        );
        listing.notes.push(note);
    }
    Ok(listing)
}

fn lines_in(text: &[u8]) -> u64 {
    let count = |ending| memchr::memchr_iter(ending, text).count() as u64;
    count(b'\n').max(count(b'\r'))
}

/// A part of a text after an empty line for each line before it, so that its lines keep their numbers.
fn in_place(text: &[u8], part: Range<usize>) -> impl Read {
    let empty_lines = io::repeat(b'\n').take(lines_in(&text[..part.start]));
    empty_lines.chain(&text[part])
}

/// The last fenced block or `moves = […]` that holds a list, or else the whole text.
fn answer_in(text: &[u8], given: &Given) -> Result<(Range<usize>, Contents), Unreadable> {
    for range in prose::answers(text).into_iter().take(LAST_BLOCKS) {
        let mut answer = Vec::new();
        in_place(text, range.clone()).read_to_end(&mut answer)?;
        let contents = contents_of(&answer, given)?;
        if !matches!(contents, Contents::Neither(_)) {
            return Ok((range, contents));
        }
    }
    Ok((0..text.len(), contents_of(text, given)?))
}

fn contents_of(text: &[u8], given: &Given) -> Result<Contents, Unreadable> {
    if !given.patterns.is_empty() {
        return Ok(match Reading::stated(text, given)? {
            Some(reading) => Contents::Moves(Box::new(reading)),
            None => Contents::Neither(no_list(text, "no line matches --pattern")?),
        });
    }
    let refusal = |line, cause: String| Contents::Neither(Unreadable::at(line, cause));
    let sorted = code::sort(text)?;
    let mut skipped: HashSet<u64> = sorted.crash.iter().copied().collect();
    let (positions, start) = count_positions(text, given, &mut skipped)?;
    let found = survey::survey(text, &skipped, given);
    let list = match &found {
        Ok(Found::Moves(it)) if it.sampled.len() > 2 && it.doubts.is_empty() => Some(it),
        _ => None,
    };
    // In prose, code stands in fences. A crash report may quote a line or two.
    let is_list = list.is_some();
    let is_prose = is_list && memchr::memmem::find(text, b"```").is_some();
    if sorted.code.len() > 1 + usize::from(is_list) && !is_prose {
        let mut cause = "no list of moves found: this is source code. Give what the program prints, or have hanoi grade run it".to_owned();
        if let Some(list) = list {
            let flag = pattern::flag(&list.patterns);
            cause += &format!(". If that is here too, give {flag}");
        }
        return Ok(refusal(sorted.code[0], cause));
    }
    Ok(match found? {
        // Among many positions, `Tower from A to C` is the title and not the list.
        Found::Moves(it)
            if is_list || !it.doubts.is_empty() || 2 * it.sampled.len() >= positions =>
        {
            Contents::Moves(it)
        }
        _ if positions > 1 => Contents::Positions(None),
        _ if positions == 1 && start.is_some() => Contents::Positions(start),
        found if !sorted.crash.is_empty() => {
            let mut cause = "no list of moves found, only a crash report".to_owned();
            if let Found::Nothing(Some((_, way_out))) = found {
                cause += &format!(". {way_out}");
            }
            refusal(sorted.crash[0], cause)
        }
        Found::Nothing(Some((line, way_out))) => {
            refusal(line, format!("no list of moves found. {way_out}"))
        }
        _ => Contents::Neither(no_list(text, "no list of moves found")?),
    })
}

/// How many positions the sample shows. Those on three lines are added to `skipped`. If the last is
/// `[] [] [1]`, which is all that one disk gives, the start comes with the count.
fn count_positions(
    text: &[u8],
    given: &Given,
    skipped: &mut HashSet<u64>,
) -> Result<(usize, Option<Stacks>), Unreadable> {
    let (mut count, mut lone) = (0, None);
    let mut seen = 0;
    let names = given.names.as_ref();
    stacks::each(text, names, |lines, text, stacks| {
        if let Some(Some(stacks)) = stacks {
            // One disk gives one position, which a program may show again as its result.
            let is_repeat = lone.as_ref() == Some(&stacks);
            lone = Some(stacks).filter(|now| now.concat() == [1] && now[0].is_empty());
            // A trace shows the stacks in the order of a call's arguments, not from left to right.
            let is_trace = token::tokens(text).any(|word| sense(&word) == Some(Sense::Call));
            count += usize::from(!is_trace && !is_repeat);
            skipped.extend(lines.clone().filter(|_| lines.start() < lines.end()));
        }
        seen += usize::from(!text.is_empty());
        Ok(seen < 3 * SAMPLE)
    })?;
    Ok((count, lone.map(|_| [vec![1], vec![], vec![]])))
}

/// Says how a text starts, and which limit kept the search from going further.
fn no_list(text: &[u8], what: &str) -> Result<Unreadable, Unreadable> {
    let records = Cut::Lines.sample(text)?;
    let Some(first) = records.first() else {
        let is_empty = text.trim_ascii().is_empty();
        let cause = if is_empty { "it is empty" } else { what };
        return Ok(Unreadable::whole(cause));
    };
    let limit = match (records.len(), text.len()) {
        (1, HEAD) => " in the first 2 MiB of this line (the limit for a line is 64 MiB)",
        (SAMPLE, _) => " in the first 5,000 lines, which is the limit for where a list may start",
        (_, HEAD) => " in the first 2 MiB, which is the limit for where a list may start",
        _ => "",
    };
    let start = quoted(&first.text);
    let help = "a move names two pegs on one line, like 'A -> C'. If these are moves, state their wording with --pattern";
    let cause = format!("{what}{limit}: it starts {start}, and {help}");
    Ok(Unreadable::at(first.line, cause))
}
