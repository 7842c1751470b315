//! Keeps users' text from acting as anything but text.

/// Whether a terminal would obey a character, or reorder a line for it.
pub fn acts(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with `?` for each character that acts, and a space for a tab.
pub fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(acts, "?")
}

/// The same JSON, with an escape for each character that acts. Encoders escape only those below 32.
pub fn printable_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if acts(c) {
            escaped += &format!("\\u{:04x}", u32::from(c))
        } else {
            escaped.push(c)
        }
    }
    escaped
}

/// Text for between the tags of a page, though not for an attribute.
pub fn html(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// Printable, in quotes, and short enough for a one-line message.
pub fn quoted(text: &str) -> String {
    format!("'{}'", shortened(text.trim(), 48))
}

/// Printable, and cut after `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// A CSV cell that no spreadsheet takes for a formula, even one that splits cells at semicolons.
pub fn cell(text: &str) -> String {
    let guard = |part: &str| match part.trim_start_matches([' ', '"']).chars().next() {
        Some('=' | '+' | '-' | '@') => format!("'{part}"),
        _ => part.to_owned(),
    };
    let parts: Vec<_> = printable(text).split(';').map(guard).collect();
    parts.join(";")
}

/// One line of CSV, with every cell made safe.
pub fn csv_line<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> std::io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells.into_iter().map(|text| cell(text.as_ref())))?;
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_and_formulas_are_defused() {
        assert_eq!(printable("a\x1b[2Jb\u{9b}\u{202e}é"), "a?[2Jb??é");
        assert_eq!(
            csv_line(["=1+1", " @x", "a;=b", "Ann, B"]).unwrap(),
            b"'=1+1,' @x,a;'=b,\"Ann, B\"\n"
        );
    }
}
