//! The panes of the Digits view: a step and a position are two ways to write the same thing.
//!
//! | File | Its job |
//! |---|---|
//! | `table` | a column for each disk, largest first: Dave's bits above, Earl's digits below |
//! | `explanation` | the chosen column in sentences |
//! | `counter` | the steps around this one, as an odometer |

pub mod counter;
pub mod explanation;
pub mod table;
