//! What the results and the gradebook have in common.

use crate::{
    table::{Table, name_key},
    text::BadInput,
};

/// All that this class has to put in one file, and how much of it has been written.
pub trait Ledger: Clone + Default {
    /// What the teacher calls the file.
    const NOUN: &str;
    /// The contents of a new file.
    const NEW_FILE: &str;
    /// Whether the file is a log, which only grows at its end. A log can be sent to a pipe, and
    /// starts afresh if it is moved away.
    const IS_LOG: bool;

    /// Writes into `table` what it lacks, and gives the teacher's notices about that.
    ///
    /// `is_foreign` says that `table` is not the one written last time. The ledger takes the table
    /// for saved, so call this on a copy and keep the copy only once that is true.
    fn write_into(&mut self, table: &mut Table, is_foreign: bool) -> Result<Vec<String>, BadInput>;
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
