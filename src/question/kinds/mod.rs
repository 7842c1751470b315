//! The maths and the words of each kind of question.
//!
//! | File | Its job |
//! |---|---|
//! | `count`, `call`, `nth_move`, `state`, `equivalent`, `left` | one kind each |
//! | `problem` | what every kind provides |
//! | `bits` | Dave's columns as the Digits table shows them |
//! | `descent` | follows a step from the largest disk to the smallest |
//! | `phrases` | wording that several kinds use |

pub mod bits;
mod call;
mod count;
mod descent;
mod equivalent;
mod left;
mod nth_move;
mod phrases;
mod problem;
mod state;

pub use call::{Call, Which};
pub use count::Count;
pub use equivalent::Equivalent;
pub use left::Left;
pub use nth_move::NthMove;
pub use problem::Problem;
pub use state::State;
