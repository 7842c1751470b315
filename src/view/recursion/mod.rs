//! The panes of the Recursion view.
//!
//! | File | Its pane |
//! |---|---|
//! | `plan` | the tree of calls: done, running and to come |
//! | `code` | the code with the arguments of each open call |
//! | `editor` | a page's code, as it is being typed |
//! | `narration` | three sentences: what runs, what it does next, and who waits |
//! | `output` | what a program has printed |
//! | `timeline` | every call, left to right in time |
//! | `pictures` | one call as a row of small towers |

pub mod code;
pub mod editor;
pub mod narration;
pub mod output;
pub mod pictures;
pub mod plan;
#[cfg(test)]
pub mod tests;
pub mod timeline;
