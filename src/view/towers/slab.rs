//! One row of a disk, and the words on it.

use ratatui::{layout::Rect, style::Style};

use crate::view::{canvas::Canvas, pane::cells};

/// One row of a disk, centred on a column. An even width takes half a cell at each end.
pub fn slab(centre: u16, y: u16, width: u16, style: Style, canvas: &mut Canvas) {
    let left = centre.saturating_sub(width / 2);
    if canvas.theme.ascii {
        let left = centre.saturating_sub((width - 1) / 2);
        canvas.fill(Rect::new(left, y, width, 1), '=', style);
        canvas.put(left, y, "[", style);
        canvas.put(left + width - 1, y, "]", style);
        return;
    }
    canvas.fill(Rect::new(left, y, width, 1), '█', style);
    if width.is_multiple_of(2) {
        canvas.put(left, y, "▐", style);
        canvas.put(left + width, y, "▌", style);
    }
}

/// Words on a [`slab`].
pub fn slab_label(centre: u16, y: u16, label: &str, style: Style, canvas: &mut Canvas) {
    let style = if canvas.theme.ascii {
        style.bold()
    } else {
        canvas.theme.written_on(style)
    };
    canvas.put(
        centre.saturating_sub(cells(label.chars().count().saturating_sub(1) / 2)),
        y,
        label,
        style,
    );
}
