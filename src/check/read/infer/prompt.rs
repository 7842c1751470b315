//! A prompt shares its line with the first move, as in `How many disks? A -> C`, since what the
//! student typed is not in the output. It is known by its words, or else by the move that ends it.

use std::ops::Range;

use super::fit::{self, Pair};
use crate::{
    check::read::{
        pattern::{
            Field, Pattern,
            doubt::{Doubt, Remedy},
            ending, ends_in_two_moves,
            pegs::Pegs,
        },
        split::{
            cut::Record,
            token::{self, Kind, Token},
            words::{self, Sense, mentions, sense},
        },
    },
    puzzle::Position,
};

pub const TITLE_OR_MOVE: &str = "could be a title or the first move";

/// Where a prompt stands whose words give it away. This needs no other move to compare with.
pub fn by_words(text: &[u8]) -> Option<Range<usize>> {
    let mut start = 0;
    let mut lines = text.split_inclusive(|byte| b"\r\n".contains(byte)).take(16);
    lines.find_map(|line| {
        let at = start;
        start += line.len();
        let line = str::from_utf8(line).ok()?;
        let marked = line.match_indices([':', '?', '：', '？']).next();
        let starts_asking = token::tokens(line).next().is_some_and(words::asks);
        let unmarked = line.match_indices("disks").find(|_| starts_asking);
        let (end, ending) = marked.or(unmarked).filter(|&(end, _)| end < 1024)?;
        let (asked, rest) = line.split_at(end + ending.len());
        let signs = token::tokens(asked).map(|token| match sense(&token) {
            _ if words::asks(token) && token.text.starts_with(token::is_unspaced) => 2,
            Some(Sense::Prompt | Sense::Amount | Sense::Disks) => 1,
            _ if token.is_one_of("?？") => 2,
            _ => 0,
        });
        let is_prompt = signs.sum::<u32>() > 1 && asked.contains(char::is_alphabetic);
        let is_once = || memchr::memmem::find_iter(text, asked.trim()).count() == 1;
        // A lone digit is the answer that was typed.
        let has_more = rest.trim().len() > 1 && rest.contains(char::is_alphanumeric);
        (is_prompt && has_more && is_once()).then_some(at..at + asked.len())
    })
}

/// The length of the prompt, if a record before the `moves` ends in their first one. A title may
/// end in the same words, so where nothing shows which it is, that is a doubt.
pub fn by_ending(
    record: &Record,
    (patterns, pegs): (&[Pattern], &Pegs),
    moves: &[Pair],
    start: Option<&Position>,
) -> Result<Option<usize>, Doubt> {
    let text = &record.text;
    let Some((at, pattern, fields)) = ending(text, patterns, pegs) else {
        return Ok(None);
    };
    let before: Vec<Token> = token::tokens(&text[..at]).collect();
    let asks = before.iter().copied().any(words::asks);
    let counts_disks =
        |pair: &[Token]| pair[0].kind == Kind::Number && sense(&pair[1]) == Some(Sense::Disks);
    let is_title =
        mentions(&before, &[Sense::Title, Sense::Call]) || before.windows(2).any(counts_disks);
    // `Pegs: A B C` ends in `B C`.
    let is_legend = before
        .last()
        .is_some_and(|last| pegs.named(last.text).is_some())
        && text[at..].starts_with(' ');
    let is_comment = text.starts_with(['#', '/', '%']);
    let [disk, step] = [Field::Disk, Field::Step].map(|field| fields.get(field));
    let is_two_moves = ends_in_two_moves(text, patterns, pegs);
    if (is_title && !asks) || is_legend || is_comment || is_two_moves || token::value(disk) > 1 {
        return Ok(None);
    }
    let first = fields.pegs[0].zip(fields.pegs[1]);
    // A title has no step and no disk.
    let is_numbered = !disk.is_empty() || !step.is_empty();
    match first.and_then(|first| fit::opens(first, moves, start)) {
        Some(true) => Ok(Some(at)),
        _ if !is_title && (asks || (is_numbered && token::value(step) < 2)) => Ok(Some(at)),
        // `Xyz: A -> C` before `A -> C` could as well be a prompt and a move that is printed twice.
        Some(false) if is_title || (!is_numbered && first != moves.first().copied()) => Ok(None),
        _ => Err(Doubt::new(
            record,
            TITLE_OR_MOVE,
            Remedy::Play(pattern.after(&text[..at])),
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Peg::{Source, Spare, Target};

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
        let (patterns, pegs) = ([Pattern::new("{from} {to}")], Pegs::using(&["1", "3"]));
        let found = |text, moves: &[Pair]| {
            by_ending(&Record::new(1, text), (&patterns, &pegs), moves, None).ok()
        };
        let whole = [(Source, Spare), (Source, Target), (Spare, Target)];
        assert_eq!(found("k=1 2", &whole[1..]), Some(Some(2)));
        assert_eq!(found("k=1 3", &whole), Some(None));
        assert_eq!(found("k=1 2", &whole), None);
        assert_eq!(found("Goal 1 2", &whole[1..]), Some(None));
        assert_eq!(found("k=1 2", &[(Source, Spare); 2]), None);
    }
}
