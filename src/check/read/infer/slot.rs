//! The slots of a template, and what the words around them or a header above them call each.

use super::template::Template;
use crate::check::read::split::{Sense, Token, sense, sense_of, token, words::first_sense};

/// Where each row of a template has a number or a peg.
pub struct Slot {
    /// Its index among a row's tokens.
    pub at: usize,
    /// What the text calls it.
    pub label: Option<Sense>,
    /// Its values, if it holds numbers.
    pub numbers: Vec<u64>,
    pub is_constant: bool,
}

pub fn all(template: &Template, header: Option<&str>) -> Vec<Slot> {
    let model = &template.rows[0].tokens;
    let mut slots = Vec::new();
    for at in (0..model.len()).filter(|&at| model[at].is_slot()) {
        let texts = || template.rows.iter().map(move |row| row.tokens[at].text);
        let numbers = texts().filter(|_| model[at].is_number());
        let numbers: Vec<_> = numbers.map(token::value).collect();
        // `Move 2 disk` names its disk, unless the number is always 1. `#2 disk 1` does not.
        let is_disk = numbers.len() > 2
            && numbers.iter().any(|&number| number > 1)
            && model.get(at + 1).and_then(sense) == Some(Sense::Disk)
            && !model[at + 1..].iter().take(3).any(Token::is_number);
        slots.push(Slot {
            at,
            label: label(model, at).or(is_disk.then_some(Sense::Disk)),
            numbers,
            is_constant: texts().all(|text| text.eq_ignore_ascii_case(model[at].text)),
        });
    }
    let header = header.filter(|_| slots.iter().all(|slot| slot.label.is_none()));
    let labels = header.and_then(|header| headings(header, slots.len()));
    for (slot, label) in slots.iter_mut().zip(labels.unwrap_or_default()) {
        slot.label = label;
    }
    slots
}

/// What the words around a slot call it: `from the peg A`, `disk no. 3`, `3 disks`.
fn label(tokens: &[Token], at: usize) -> Option<Sense> {
    if is_disk_by_what_follows(tokens, at) {
        return Some(Sense::Disk);
    }
    let is_number = tokens[at].is_number();
    let has_disk = (0..at).any(|earlier| is_disk_by_what_follows(tokens, earlier));
    let mut label = None;
    let mut is_near = true;
    let words = tokens[..at].iter().rev().take_while(|token| {
        let is_break = token.is_one_of(",;|)") || token.points_right() || token.points_left();
        !token.is_slot() && !is_break
    });
    for word in words.filter(|token| token.is_word()).take(5) {
        match sense(word) {
            // The `de` of `a la torre de destino` gives way to the `a`.
            found @ Some(Sense::MaybeFrom) => (label, is_near) = (found, false),
            found @ Some(Sense::From | Sense::To | Sense::Via) => return found,
            Some(Sense::Disk | Sense::Disks) if is_near && !has_disk => return Some(Sense::Disk),
            Some(Sense::Step | Sense::Total) if is_near => return Some(Sense::Step),
            // `n=3`
            found @ Some(Sense::Amount) if word.text == "n" && is_near && is_number => {
                return found;
            }
            Some(Sense::Amount) => {}
            _ => is_near &= word.is("of"),
        }
    }
    let counts_disks = is_number && tokens.get(at + 1).and_then(first_sense) == Some(Sense::Disks);
    label.or(counts_disks.then_some(Sense::Disks))
}

/// `2号盘`, `第2个盘`, `2번 원반` and `2nd disk` are all disk 2, while `2个盘` are two disks.
fn is_disk_by_what_follows(tokens: &[Token], at: usize) -> bool {
    let sense_at = |at: usize| tokens.get(at).and_then(first_sense);
    let is_disk = |at: usize| matches!(sense_at(at), Some(Sense::Disk | Sense::Disks));
    let next = tokens.get(at + 1).map_or("", |next| next.text);
    let is_ordinal =
        next.starts_with(['号', '號']) || (at > 0 && tokens[at - 1].text.ends_with('第'));
    let is_marked = ["번", "번째", "st", "nd", "rd", "th"].contains(&next);
    tokens[at].is_number() && ((is_ordinal && is_disk(at + 1)) || (is_marked && is_disk(at + 2)))
}

/// What a header calls each of `width` slots: `move,disk,from,to`, `Disk  From peg  To peg`.
fn headings(header: &str, width: usize) -> Option<Vec<Option<Sense>>> {
    let heading = |cell: &str| {
        token::tokens(cell).find_map(|word| match sense(&word)? {
            it @ (Sense::From | Sense::To | Sense::Via | Sense::Disk | Sense::Step) => Some(it),
            Sense::MaybeFrom => Some(Sense::From),
            Sense::Move => Some(Sense::Step),
            _ => None,
        })
    };
    let mut cells: Vec<_> = header.split([',', ';', '|', '\t']).collect();
    if cells.len() != width {
        cells = header.split_whitespace().collect();
        cells.retain(|it| it.contains(char::is_alphabetic) && sense_of(it) != Some(Sense::Peg));
    }
    let labels: Vec<_> = cells.into_iter().map(heading).collect();
    let is_header = labels.len() == width && !header.contains(|c: char| c.is_ascii_digit());
    (is_header && labels.iter().flatten().count() > 1).then_some(labels)
}
