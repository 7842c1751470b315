//! What the results and the gradebook have in common.

use crate::{table::Sheet, text::BadInput};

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
    fn write_into(&mut self, table: &mut Sheet, is_foreign: bool) -> Result<Vec<String>, BadInput>;
}
