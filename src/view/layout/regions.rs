//! The panes that a screen can have, and the list of where they go.

use ratatui::layout::Rect;

use crate::view::board::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Header,
    Banner,
    Goal,
    Board(Place),
    CallBoard,
    Plan,
    Code,
    Narration,
    Timeline,
    Pictures,
    DigitTable,
    DigitExplanation,
    Counter,
    Map,
    Choices,
    Status,
    StatusLines,
    Page,
    Question,
    Tally,
    Footer,
}

/// The panes in the order of drawing.
pub type Regions = Vec<(Pane, Rect)>;
