//! The panes of the Map view: every position is a name, and every move a line between two.
//!
//! | File | Its job |
//! |---|---|
//! | `chart` | the map's pane: its title, its key, and the whole map in small |
//! | `graph` | the names, and the lines with the routes on them |
//! | `part` | which part of the map is in sight, and where its names go |
//! | `choices` | the position in words, and the moves from it |

pub mod chart;
pub mod choices;
mod graph;
mod part;
