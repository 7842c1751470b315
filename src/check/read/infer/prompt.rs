//! A prompt shares its line with the first move, as in `How many disks? A -> C`, since what the
//! student typed is not in the output. It is known by its words, or else by the move that ends it.

use std::ops::Range;

use super::{Given, Reading, fit};
use crate::check::read::{
    pattern::{Doubt, Field, Remedy, ending, ends_in_two_moves},
    split::{Record, Sense, Token, mentions, sense, token, words},
};

pub const TITLE_OR_MOVE: &str = "could be a title or the first move";

/// Where a prompt stands whose words give it away. This needs no other move to compare with.
pub fn by_words(text: &[u8]) -> Option<Range<usize>> {
    let mut start = 0;
    for line in text.split_inclusive(|byte| b"\r\n".contains(byte)).take(16) {
        if let Some(asked) = question_in(line)
            && memchr::memmem::find_iter(text, asked.trim()).count() == 1
        {
            return Some(start..start + asked.len());
        }
        start += line.len();
    }
    None
}

/// The start of a line such as `How tall? 1 3` or `Enter the number of disks1 3`.
fn question_in(line: &[u8]) -> Option<&str> {
    const LONGEST_QUESTION: usize = 1024;
    let line = str::from_utf8(line).ok()?;
    let marked = line.match_indices([':', '?', '：', '？']).next();
    let starts_asking = token::tokens(line).next().is_some_and(words::asks);
    let unmarked = line.match_indices("disks").find(|_| starts_asking);
    let (end, ending) = marked
        .or(unmarked)
        .filter(|&(end, _)| end < LONGEST_QUESTION)?;
    let (asked, rest) = line.split_at(end + ending.len());
    // One such word is not enough: `Disks: 1 3`.
    let signs = token::tokens(asked).map(|token| match sense(&token) {
        _ if words::asks(token) && token.text.starts_with(token::is_unspaced) => 2,
        Some(Sense::Prompt | Sense::Amount | Sense::Disks) => 1,
        _ if token.is_one_of("?？") => 2,
        _ => 0,
    });
    let is_prompt = signs.sum::<u32>() > 1 && asked.contains(char::is_alphabetic);
    // A lone digit is the answer that was typed.
    let has_more = rest.trim().len() > 1 && rest.contains(char::is_alphanumeric);
    (is_prompt && has_more).then_some(asked)
}

/// The length of the prompt, if a record before the moves ends in their first one. A title may
/// end in the same words, so where nothing shows which it is, that is a doubt.
pub fn by_ending(
    record: &Record,
    reading: &Reading,
    given: &Given,
) -> Result<Option<usize>, Doubt> {
    let (text, patterns, pegs) = (&record.text, &reading.patterns, &reading.pegs);
    let (moves, start) = (&reading.sampled, given.start.as_ref());
    let Some((at, pattern, fields)) = ending(text, patterns, pegs) else {
        return Ok(None);
    };
    let before: Vec<Token> = token::tokens(&text[..at]).collect();
    let asks = before.iter().copied().any(words::asks);
    // `Goal A -> C`, `3 disks A -> C`
    let counts_disks = |it: &[Token]| it[0].is_number() && sense(&it[1]) == Some(Sense::Disks);
    let says_title = mentions(&before, &[Sense::Title, Sense::Call]);
    let is_title = says_title || before.windows(2).any(counts_disks);
    // `Pegs: A B C` ends in `B C`.
    let follows_peg = before.last().and_then(|it| pegs.named(it.text)).is_some();
    let is_legend = follows_peg && text[at..].starts_with(' ');
    let is_comment = text.starts_with(['#', '/', '%']);
    let [disk, step] = [Field::Disk, Field::Step].map(|field| fields.get(field));
    let is_two_moves = ends_in_two_moves(text, patterns, pegs);
    if (is_title && !asks) || is_legend || is_comment || is_two_moves || token::value(disk) > 1 {
        return Ok(None);
    }
    let first = fields.pair();
    // A title has no step and no disk.
    let is_numbered = !disk.is_empty() || !step.is_empty();
    match first.and_then(|first| fit::opens(first, moves, start)) {
        Some(true) => Ok(Some(at)),
        _ if !is_title && (asks || (is_numbered && token::value(step) < 2)) => Ok(Some(at)),
        // `Xyz: A -> C` before `A -> C` could as well be a prompt and a move that is printed twice.
        Some(false) if is_title || (!is_numbered && first != moves.first().copied()) => Ok(None),
        _ => {
            let remedy = Remedy::Play(pattern.after(&text[..at]));
            Err(Doubt::new(record, TITLE_OR_MOVE, remedy))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_is_known_by_its_words() {
        for (text, prompt) in [
            ("Hello\nHow tall? 1 3", Some("How tall?")),
            (
                "Type the number of disksA -> C",
                Some("Type the number of disks"),
            ),
            ("请输入塔的层数：1 3", Some("请输入塔的层数：")),
            ("How many disks? 3", None),
            ("Moves for n disks from A to C", None),
        ] {
            assert_eq!(by_words(text.as_bytes()).map(|at| &text[at]), prompt);
        }
    }

    #[test]
    fn or_else_by_the_move_that_the_list_lacks() {
        let found = |text, moves| {
            let reading = Reading::of("{from} {to}", moves);
            by_ending(&Record::new(1, text), &reading, &Given::default()).ok()
        };
        let (whole, rest) = ("A B\nA C\nB C", "A C\nB C");
        assert_eq!(found("k=A B", rest), Some(Some(2)));
        assert_eq!(found("k=A C", whole), Some(None));
        assert_eq!(found("k=A B", whole), None);
        assert_eq!(found("Goal A B", rest), Some(None));
        assert_eq!(found("k=A B", "A B\nA B"), None);
    }
}
