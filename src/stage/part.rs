//! The parts of the screen that a lesson or an open question can hide.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Part {
    /// The status pane, or the line that it shrinks to.
    Status,
    /// The tabs, and the other views that a large window would add.
    Views,
    /// The pegs and the disks. The other panes get their room.
    Board,
    /// The last move: its words and its arrow.
    Move,
    /// Where the disks are. The pegs stand empty.
    Position,
    /// How many moves a route, a call or the rest of an attempt takes.
    Counts,
    /// The Earl-equivalent, and whatever adds up to it.
    Equivalent,
    /// The tree of calls. The code takes its place.
    Plan,
    /// The procedure in Python.
    Code,
    /// The pegs and sizes of the calls that have not begun.
    Arguments,
}
