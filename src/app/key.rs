//! Keys, apart from the bytes that any one terminal sends for them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    Tab,
    Enter,
    Backspace,
    Esc,
    /// One that nothing is bound to, such as F5 or Alt with a letter.
    Unknown,
}

impl Key {
    /// Whether it moves through a list.
    pub const fn scrolls(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::PageUp | Self::PageDown)
    }

    /// The row that it leads to from `row`, in a list of `rows`.
    pub fn scrolled(self, row: usize, rows: usize) -> usize {
        let row = match self {
            Self::Up => row.saturating_sub(1),
            Self::PageUp => row.saturating_sub(10),
            Self::Down => row + 1,
            Self::PageDown => row + 10,
            _ => row,
        };
        row.min(rows.saturating_sub(1))
    }
}
