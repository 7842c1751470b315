//! The names in a class list: one name a line, or a table with a `name` column.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::{
    charset::Charset,
    name::name_key,
    row::{self, Row, SEPARATORS},
    sheet::{Table, read_file},
};
use crate::text::{BadInput, refuse, safe};

/// First lines that head a plain list.
const HEADINGS: [&str; 5] = ["names", "student", "students", "student name", "full name"];
/// Last rows that sum up a table.
const SUMMARIES: [&str; 4] = ["total", "totals", "average", "mean"];

/// [`class_list`] of a file. A refusal names the file.
pub fn read_class_list(path: &Path) -> Result<Vec<String>, BadInput> {
    read_file(path)
        .map_err(|error| BadInput(error.to_string()))
        .and_then(|bytes| class_list(&bytes))
        .map_err(|cause| {
            let path = safe::printable(&path.to_string_lossy());
            BadInput(format!("cannot read the class list {path}: {cause}"))
        })
}

/// At least one name, in the list's order, each on one line and printable. A name that is listed
/// twice is given twice: [`name_key`] finds those.
pub fn class_list(bytes: &[u8]) -> Result<Vec<String>, BadInput> {
    let (charset, text) = Charset::decode(bytes)?;
    let mut names = match Table::from_text(&text, charset)? {
        Some(table) => {
            let rows = table.rows().iter();
            rows.filter(|row| !row::is_remark(&row.cell(0)))
                .map(|row| tidy(&row.cell(table.name_column())))
                .collect()
        }
        None => plain_list(&text)?,
    };
    names.retain(|name| !name_key(name).is_empty());
    names.pop_if(|last| SUMMARIES.contains(&name_key(last).trim_end_matches(':')));
    if names.is_empty() {
        refuse!("it has no names. Give one name a line, or a CSV file with a 'name' column");
    }
    Ok(names)
}

fn plain_list(text: &str) -> Result<Vec<String>, BadInput> {
    let mut lines: Vec<&str> = text
        .split(['\r', '\n'])
        .filter(|line| !row::is_remark(line) && row::declared_separator(line).is_none())
        .map(|line| line.trim().trim_matches(SEPARATORS))
        .filter(|line| !line.is_empty())
        .collect();
    let Some(&first) = lines.first() else {
        return Ok(Vec::new());
    };
    if lines.iter().filter(|line| has_columns(line)).count() * 2 > lines.len() {
        refuse!(
            "it has columns, but none is headed 'name'. Its first row is {}",
            safe::quoted(first)
        );
    }
    if HEADINGS.contains(&name_key(first).trim_matches(['"', ':'])) {
        lines.remove(0);
    }
    let whole = |line| tidy(&Row::split(line, '\n').cell(0));
    Ok(lines.into_iter().map(whole).collect())
}

/// `Lee, Ann` is one name, but `Ann,Lee` and `Ann, 1001` are cells.
fn has_columns(line: &str) -> bool {
    let is_surname_first = !line.replace(", ", "").contains(SEPARATORS)
        && !line.contains(|c: char| c.is_ascii_digit() || c == '@');
    let splits = |separator| Row::split(line, separator).filled() > 1;
    !is_surname_first && SEPARATORS.into_iter().any(splits)
}

/// A name as it should be shown, without the `'` that kept a spreadsheet from running it.
fn tidy(cell: &str) -> String {
    let composed: String = cell
        .nfc()
        .filter(|c| !matches!(c, '\0' | '\u{feff}' | '\u{200e}' | '\u{200f}'))
        .collect();
    let name = composed.split_whitespace().collect::<Vec<_>>().join(" ");
    let unguarded = name
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    safe::printable(unguarded.unwrap_or(&name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_tables_give_the_same_names() {
        for list in [
            "Lee, Ann\nZoë",
            "# Group 2\r\nStudents:\r\n\"Lee, Ann\",\r\n\r\n Zoe\u{308} \r\n",
            "name\nLee, Ann\nZoë\n",
            "sep=;\nGroup 2\n\nid;NAME \n1;Lee,\u{a0}Ann\n;\n2;Zoë\n3;Total\n",
            "```\nname\tid\n\"Lee,\nAnn\"\t1\nZoë\t2\n```\n",
        ] {
            assert_eq!(class_list(list.as_bytes()).unwrap(), ["Lee, Ann", "Zoë"]);
        }
    }

    #[test]
    fn a_legacy_code_page_is_recognised() {
        let names = ["Анна Петрова", "Борис Иванов"];
        let list = names.join("\n");
        let (bytes, _, _) = encoding_rs::WINDOWS_1251.encode(&list);
        assert_eq!(class_list(&bytes).unwrap(), names);
        assert_eq!(class_list(b"name,id\r\nAna\xefs,1\r\n").unwrap(), ["Anaïs"]);
    }

    #[test]
    fn a_table_without_names_is_refused() {
        let refusal = |list: &str| class_list(list.as_bytes()).unwrap_err().0;
        assert!(refusal("id,email\n1,a@example.org\n").contains("none is headed 'name'"));
        assert!(refusal("name,id\n").contains("no names"));
        assert!(refusal("").contains("no names"));
    }
}
