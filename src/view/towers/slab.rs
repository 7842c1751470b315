//! One disk, and the words on it.

use ratatui::{prelude::*, widgets::Fill};

use crate::view::{
    pane::{Label, cells},
    theme::Theme,
};

/// It is centred on the first column of its area. An even width takes half a cell at each end.
pub struct Slab<'a> {
    pub theme: Theme,
    pub label: &'a str,
    pub style: Style,
    pub width: u16,
}

impl Widget for Slab<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self {
            theme,
            label,
            style,
            width,
        } = self;
        let (symbols, label_style) = match (theme.ascii, width % 2) {
            (true, _) => (["[", "=", "]"], style.bold()),
            (false, 0) => (["▐", "█", "▌"], theme.written_on(style)),
            (false, _) => (["█"; 3], theme.written_on(style)),
        };
        let width = if theme.ascii { width } else { width | 1 };
        let left = area.x.saturating_sub((width - 1) / 2);
        let body = Fill::new(symbols[1]).style(style);
        body.render(Rect::new(left, area.y, width, area.height), buf);
        for y in area.top()..area.bottom() {
            buf.put(left, y, symbols[0], style);
            buf.put(left + width - 1, y, symbols[2], style);
        }
        let x = area
            .x
            .saturating_sub(cells(label.chars().count().saturating_sub(1) / 2));
        buf.put(x, area.y + area.height / 2, label, label_style);
    }
}
