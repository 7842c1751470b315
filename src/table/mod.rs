//! Tables as people save them: any separator, encoding and line ending, with titles above the header.
//!
//! | File | Its job |
//! |---|---|
//! | `row` | one row's cells, each kept as it was spelled |
//! | `charset` | a file's encoding, found so that it can be written again |
//! | `sheet` | a whole file with a `name` column, which is written back in kind |
//! | `name` | when two spellings are one student |
//! | `name_columns` | the headings that a class list may give its names |
//! | `class_list` | the names in a class list |
//! | `lines` | a stream's lines, as they arrive and within a limit |
//! | `records` | those lines as rows, comments and empty lines |
//! | `questions` | the `N K` on each line of a stream |

mod charset;
mod class_list;
mod lines;
mod name;
mod name_columns;
mod questions;
mod records;
mod row;
mod sheet;

pub use class_list::ClassList;
pub use lines::Line;
pub use name::name_key;
pub use questions::{Entry, Questions};
pub use records::{Record, Records};
pub use row::Row;
pub use sheet::{Table, read_file, read_whole};
