//! A set of pegs as they look at one instant.

use crate::puzzle::{Move, Position};

pub struct Pose {
    pub position: Position,
    /// The move that led here.
    pub last: Option<Move>,
    /// A move under way from `position`, and how far along it is, from 0 to 1.
    pub carried: Option<(Move, f32)>,
}
