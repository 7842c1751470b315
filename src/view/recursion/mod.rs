//! The panes of the Recursion view. Each is drawn from the call stack alone.
//!
//! | File | Its pane |
//! |---|---|
//! | `plan` | the tree of calls: done, running and to come |
//! | `code` | the procedure, with the arguments of each open call |
//! | `narration` | three sentences: what runs, what it does next, and who waits |
//! | `timeline` | every call, left to right in time |
//! | `pictures` | one call as a row of small towers |

pub mod code;
pub mod narration;
pub mod pictures;
pub mod plan;
pub mod timeline;
