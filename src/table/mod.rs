//! Tables as people save them: any separator, encoding and line ending, with titles above the header.
//!
//! | File | Its job |
//! |---|---|
//! | `lookup` | which of the students a typed name or ID means |
//! | `class_list` | the students in a sheet |
//! | `headings` | the headings that a class list may give its names and IDs |
//! | `sheet` | a whole file, which is written back as it was found |
//! | `reader` | the one reader: a stream's rows as they arrive, and its header |
//! | `row` | one row's cells, each kept as it was spelled |
//! | `name` | when two spellings are one name |

mod class_list;
mod headings;
mod lookup;
mod name;
mod reader;
mod row;
mod sheet;

pub use class_list::{ClassList, Student};
pub use headings::{NUMBER_HEADING, NameColumns, id_columns};
pub use name::{cell_key, heading_key, loose_key, name_key};
pub use reader::{Line, Reader};
pub use row::{Row, SEPARATORS, is_padding};
pub use sheet::{Sheet, read_file, read_whole};
