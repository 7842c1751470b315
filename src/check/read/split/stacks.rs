//! Finds positions in text: `[3, 2] [] [1]` or `A: 3 2  B:  C: 1`, on one line or on three.

use std::{
    io::BufRead,
    ops::{Range, RangeInclusive},
};

use super::{Kind, Sense, Token, lines, mentions, peg_row, token};
use crate::{check::read::Unreadable, text::pegs::PegNames};

/// The disks on each peg, counted from 1, in the order in which they are printed.
pub type Stacks = [Vec<u32>; 3];

/// A longer line is a whole list of moves, or nothing.
const LONGEST_LINE: usize = 1 << 16;

#[derive(Clone)]
struct Stack {
    label: Option<String>,
    is_bracketed: bool,
    disks: Vec<u32>,
    span: Range<usize>,
}

/// The runs of numbers in square brackets, or else those after a label and a colon.
fn stacks_in(line: &str) -> Vec<Stack> {
    let is_bracketed = line.contains('[');
    if line.len() > LONGEST_LINE || !(is_bracketed || line.contains([':', '|'])) {
        return Vec::new();
    }
    let tokens: Vec<_> = token::tokens(line).collect();
    let opens = |&at: &usize| match is_bracketed {
        true => tokens[at].text == "[",
        false => at > 0 && tokens[at].is_one_of(":|") && tokens[at - 1].kind != Kind::Mark,
    };
    let openings = (0..tokens.len()).filter(opens);
    openings.filter_map(|at| stack_at(&tokens, at)).collect()
}

/// The stack that starts at a `[`, a `:` or a `|`.
fn stack_at(tokens: &[Token], open: usize) -> Option<Stack> {
    // In `1: 3 2 2: 1`, the second 2 is the next stack's label.
    let is_label = |at: usize| tokens.get(at + 1).is_some_and(|next| next.text == ":");
    let is_disk = |at: usize| tokens[at].is_number() && !is_label(at);
    let is_inside = |&at: &usize| is_disk(at) || tokens[at].is_one_of(",;");
    let end = open + 1 + (open + 1..tokens.len()).take_while(is_inside).count();
    let label = tokens[..open].iter().rfind(|token| !token.is_one_of(":=|"));
    let label = label.filter(|label| label.kind != Kind::Mark);
    let is_bracketed = tokens[open].text == "[";
    let span = match is_bracketed {
        true => tokens[open].start..tokens.get(end).filter(|close| close.text == "]")?.end(),
        false => label.unwrap_or(&tokens[open]).start..tokens[end - 1].end(),
    };
    let numbers = tokens[open..end].iter().filter(|token| token.is_number());
    let disks = numbers.map(|number| u32::try_from(token::value(number.text)).ok());
    Some(Stack {
        label: label.map(|label| label.text.to_owned()),
        is_bracketed,
        disks: disks.collect::<Option<_>>()?,
        span,
    })
}

/// The three stacks from left to right, if they are those of three pegs. Labels say which is which,
/// as in `C=[1] A=[3 2] B=[]`.
fn in_order(stacks: &[Stack], names: Option<&PegNames>) -> Option<Stacks> {
    let stacks = <&[Stack; 3]>::try_from(stacks).ok()?;
    let labels = stacks.iter().filter_map(|stack| stack.label.as_deref());
    let labels: Vec<_> = labels.collect();
    let index = |name: &str| labels.iter().position(|it| it.eq_ignore_ascii_case(name));
    let by_row = |[a, b, c]: &[String; 3]| Some([index(a)?, index(b)?, index(c)?]);
    let is_bracketed = stacks.iter().all(|stack| stack.is_bracketed);
    let order = names.and_then(|names| by_row(&names.0));
    let order = order.or_else(|| by_row(&peg_row(&labels)?));
    let order = order.or(is_bracketed.then_some([0, 1, 2]))?;
    Some(order.map(|index| stacks[index].disks.clone()))
}

/// The same stacks with their disks counted from 1, if they hold each disk once.
fn checked(mut stacks: Stacks) -> Option<Stacks> {
    // Stacks of one height are padded with zeros: `[2 0] [0 0] [1 0]`. Otherwise 0 is the smallest disk.
    let zeros = stacks.iter().flatten().filter(|&&disk| disk == 0).count();
    if zeros > 1 && stacks.iter().all(|stack| stack.len() == stacks[0].len()) {
        for stack in &mut stacks {
            stack.retain(|&disk| disk != 0);
        }
    }
    let mut disks = stacks.concat();
    disks.sort_unstable();
    let first = *disks.first().filter(|&&first| first <= 1)?;
    let has_each_once = (first..).zip(disks).all(|(wanted, disk)| disk == wanted);
    let renumbered = |stack: Vec<u32>| stack.iter().map(|disk| disk + 1 - first).collect();
    has_each_once.then(|| stacks.map(renumbered))
}

/// A line's last three stacks. `Step 1:` may come before them, but a fourth bracket may not.
fn last_three(stacks: &[Stack]) -> &[Stack] {
    match stacks.first() {
        Some(first) if !first.is_bracketed => &stacks[stacks.len().saturating_sub(3)..],
        _ => stacks,
    }
}

/// Where a line shows a position, which may be in round brackets too: `A -> C (2) () (1)`.
pub fn span(line: &str) -> Option<Range<usize>> {
    if line.matches('(').count() == 3 && !line.contains('[') {
        return span(&line.replace('(', "[").replace(')', "]"));
    }
    let stacks = stacks_in(line);
    let stacks = last_three(&stacks);
    checked(in_order(stacks, None)?)?;
    Some(match stacks[0].is_bracketed {
        true => line.find('[')?..line.rfind(']')? + 1,
        false => stacks[0].span.start..stacks[2].span.end,
    })
}

/// The stack of a line that shows just one: `[3, 2]` or `Peg B:`, but not `Step 2:`.
fn only_stack(line: &str, stacks: &[Stack]) -> Option<Stack> {
    const MOST_TOKENS_IN_A_LABEL: usize = 4;
    let [stack] = stacks else { return None };
    let before: Vec<Token> = token::tokens(&line[..stack.span.start]).collect();
    let is_heading = mentions(&before, &[Sense::Step, Sense::Move]);
    let is_last = !line[stack.span.end..].contains(char::is_alphanumeric);
    (is_last && !is_heading && before.len() <= MOST_TOKENS_IN_A_LABEL).then(|| stack.clone())
}

pub fn is_one_stack(line: &str) -> bool {
    line.contains('[') && only_stack(line, &stacks_in(line)).is_some_and(|one| one.is_bracketed)
}

/// Shows `visit` each line, or three together where they are one position. With them come the
/// stacks if they show three, and those are `None` unless they hold each disk once.
pub fn each(
    source: impl BufRead,
    names: Option<&PegNames>,
    mut visit: impl FnMut(RangeInclusive<u64>, &str, Option<Option<Stacks>>) -> Result<bool, Unreadable>,
) -> Result<(), Unreadable> {
    let (mut stacks, mut texts) = (Vec::new(), Vec::new());
    lines::each(source, |number, line| {
        let found = stacks_in(line);
        let Some(stack) = only_stack(line, &found) else {
            stacks.clear();
            texts.clear();
            let three = in_order(last_three(&found), names);
            return visit(number..=number, line, three.map(checked));
        };
        if stacks.len() == 3 {
            stacks.remove(0);
            texts.remove(0);
        }
        stacks.push(stack);
        texts.push(line.to_owned());
        let Some(three) = in_order(&stacks, names) else {
            return visit(number..=number, "", None);
        };
        stacks.clear();
        let text = std::mem::take(&mut texts).join(" ");
        visit(number - 2..=number, &text, Some(checked(three)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_gives_the_same_position() {
        for text in [
            "Now [[3, 2], [], [1]]",
            "C=[0] A=[2 1] B=[]",
            "Step 1: A: 3 2 B: C: 1",
            "Step 3:\n1: 3 2\n2:\n3: 1",
            "Peg A| 3 2 0\nPeg B| 0 0 0\nPeg C| 1 0 0",
        ] {
            let mut found = Vec::new();
            let keep = |_, _: &str, stacks: Option<_>| {
                found.extend(stacks);
                Ok(true)
            };
            each(text.as_bytes(), None, keep).unwrap();
            assert_eq!(found, [Some([vec![3, 2], vec![], vec![1]])], "{text}");
        }
        assert_eq!(span("A -> C [2] [] [1]."), Some(7..17));
        assert_eq!(span("[1, 3], [1, 2], [3, 2]"), None);
    }
}
