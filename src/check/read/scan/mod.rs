//! Goes through a whole list, and writes its moves to a tape.
//!
//! | File | Its job |
//! |---|---|
//! | [`moves`], [`positions`] | read a list of moves, and a list of positions |
//! | [`stray`] | what to make of a record that matches no pattern |
//! | [`listing`] | what comes out |
//! | [`tape`], [`endless`] | keeps the moves; notices a list that will never end |

pub mod endless;
pub mod listing;
pub mod moves;
pub mod positions;
mod stray;
pub mod tape;
