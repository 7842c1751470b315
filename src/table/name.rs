//! When two spellings of a name, a cell or a heading are the same.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// What the spellings of one name share. They may differ in case, in how accents are stored, in the
/// kind and number of spaces, in invisible characters, and in the `'` that guards against formulas.
///
/// Accents themselves count, and so does where the spaces are: Li Na and Lina are two people.
/// The key of a name with nothing visible in it is empty.
///
/// The key seeds a student's homework, so it is frozen: a change to any name's key would give that
/// student a sheet that no longer matches the one handed out.
pub fn name_key(name: &str) -> String {
    let folded = fold(name);
    let words: Vec<&str> = folded.split_whitespace().collect();
    words
        .join(" ")
        .trim_start_matches(['\'', ' '])
        // `safe::cell` also guards what follows a semicolon, and writes `a;=b` as `a;'=b`.
        .replace(";'", ";")
}

/// What a cell still has in common with ours after a spreadsheet has saved it: `007` may come back
/// as `7`, and `1` as `1.00` or `1,0`. Names with one key share a row, so they are one student.
pub fn cell_key(cell: &str) -> String {
    let key = name_key(cell);
    let (whole, decimals) = key.split_once(['.', ',']).unwrap_or((&key, ""));
    let is_whole_number = !whole.is_empty()
        && whole.bytes().all(|digit| digit.is_ascii_digit())
        && decimals.bytes().all(|digit| digit == b'0');
    if is_whole_number {
        // At one width, numbers sort by size.
        format!("{:0>20}", whole.trim_start_matches('0'))
    } else {
        key
    }
}

/// A heading's letters and digits: `First name` as `firstname`.
pub fn heading_key(heading: &str) -> String {
    fold(heading).replace(|c: char| !c.is_alphanumeric(), "")
}

/// What a typed name or ID shares with a cell: `ada oquill` with `O'Quill, Ada`, and `9001` with
/// `#9001`. The words may come in any order, and without the characters that `ssh` refuses.
pub(super) fn typed_key(text: &str) -> String {
    let key = cell_key(text.trim_start_matches('#'));
    let kept = key.replace(|c| "'`\";&<>|(){}[]".contains(c), "");
    let mut words: Vec<&str> = kept.split([' ', ',']).collect();
    words.retain(|word| !word.is_empty());
    words.sort_unstable();
    words.join(" ")
}

/// A [`typed_key`] without accents, or the part of an address after the `@`.
pub fn loose_key(text: &str) -> String {
    let user = text.split_once('@').map_or(text, |(user, _)| user);
    typed_key(&without_accents(&fold(user)))
}

/// The vowel signs of Hindi and Thai are combining marks too, but they are no accents.
fn without_accents(folded: &str) -> String {
    let letters = folded
        .nfd()
        .filter(|c| !('\u{300}'..='\u{36f}').contains(c));
    // Unicode does not take these apart.
    let plain = |letter| match letter {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        _ => letter,
    };
    letters.map(plain).collect()
}

/// The words of a key, without their accents: `zoë.rook` has `zoe` and `rook`.
pub(super) fn plain_words(key: &str) -> Vec<String> {
    let plain = without_accents(key).replace(is_combining_mark, "");
    let words = plain.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|it| !it.is_empty())
        .map(String::from)
        .collect()
}

fn fold(name: &str) -> String {
    let visible = name.chars().filter(|&c| !is_invisible(c));
    if name.is_ascii() {
        return visible.map(|c| c.to_ascii_lowercase()).collect();
    }
    // Going through capitals makes `ß` meet `ss`, and `ς` meet `σ`.
    visible
        .nfkd()
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
        .map(|c| if c == '’' { '\'' } else { c })
        .nfc()
        .collect()
}

/// Control codes, and Unicode's "default ignorable" characters. Width is no test: the vowel signs
/// of Hindi and Thai have none, and they tell names apart.
fn is_invisible(c: char) -> bool {
    (c.is_control() && !c.is_whitespace())
        || matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
            | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::safe;

    #[test]
    fn spellings_of_one_name_share_a_key() {
        for (one, other) in [
            ("Zoë  Müller ", "zoe\u{308}\u{a0}MU\u{308}LLER"),
            ("Strauß", "STRAUSS"),
            ("ΟΔΟΣ", "οδος"),
            ("a\u{200b}nn\0", "Ａｎｎ"),
            ("O’Neil", "o'neil"),
            ("=1;@x", &safe::cell("=1;@x")),
        ] {
            assert_eq!(name_key(one), name_key(other));
        }
        assert_eq!(name_key("\u{3164} \u{200d}"), "");
    }

    #[test]
    fn different_people_keep_different_keys() {
        for (one, other) in [("Li Na", "Lina"), ("Lê", "Lệ"), ("कमल", "कुमल")] {
            assert_ne!(name_key(one), name_key(other));
        }
    }
}
