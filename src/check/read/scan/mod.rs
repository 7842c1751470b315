//! Goes through a whole list, and writes its moves to a tape.

pub mod endless;
pub mod moves;
pub mod positions;
pub mod stray;
pub mod tape;
