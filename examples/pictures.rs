//! Remakes the README's pictures from the real screen: `cargo run --example pictures`.

use std::{error::Error, fmt::Write, path::Path};

use hanoi::offscreen::Screen;

const CELL: (f32, f32) = (9.0, 18.0);
const BACKGROUND: &str = "#1c1c1c";
const FOREGROUND: &str = "#e4e4e4";

const CLASSIC: (u16, u16) = (80, 24);

/// Each picture's name, flags, keys and size.
const PICTURES: [(&str, &str, &str, (u16, u16)); 6] = [
    ("towers", "-n 5 --at 13", "", CLASSIC),
    ("recursion", "--at 6 --view recursion", "", CLASSIC),
    ("digits", "--at 10 --view digits", "", CLASSIC),
    ("map", "-n 3 --at 5 --view map", "", CLASSIC),
    (
        "practice",
        "-n 3 --practice --view map",
        "acabcbca",
        CLASSIC,
    ),
    ("together", "--at 6", "", (180, 46)),
];

fn main() -> Result<(), Box<dyn Error>> {
    for (name, flags, keys, (columns, rows)) in PICTURES {
        let flags: Vec<_> = flags.split(' ').collect();
        let mut terminal = vt100::Parser::new(rows.try_into()?, columns.try_into()?, 0);
        terminal.process(&Screen::new(&flags, (columns, rows))?.press(keys));
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/{name}.svg"));
        std::fs::write(path, svg(terminal.screen(), columns, rows)?)?;
    }
    Ok(())
}

fn svg(screen: &vt100::Screen, columns: u16, rows: u16) -> Result<String, std::fmt::Error> {
    let (width, height) = (
        f32::from(columns + 2) * CELL.0,
        f32::from(rows + 1) * CELL.1,
    );
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-9 -9 {width} {height}' width='{width}' font-size='15' \
        font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' shape-rendering='crispEdges'>\n\
        <rect x='-9' y='-9' width='{width}' height='{height}' fill='{BACKGROUND}'/>\n"
    );
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let Some(cell) = screen.cell(row, column) else {
            continue;
        };
        let (x, y) = (f32::from(column) * CELL.0, f32::from(row) * CELL.1);
        let mut colours = [
            colour(cell.fgcolor(), FOREGROUND),
            colour(cell.bgcolor(), BACKGROUND),
        ];
        colours.rotate_left(cell.inverse().into());
        let [ink, paper] = &colours;
        let glyph = cell.contents().chars().next().unwrap_or(' ');
        let paint = (paper != BACKGROUND).then_some(([0.0, 0.0, CELL.0, CELL.1], paper));
        for ([left, top, width, height], fill) in paint
            .into_iter()
            .chain(shapes(glyph).into_iter().map(|shape| (shape, ink)))
        {
            write!(
                svg,
                "<path d='M{} {}h{width}v{height}h-{width}z' fill='{fill}'/>",
                x + left,
                y + top
            )?;
        }
        if glyph != ' ' && shapes(glyph).is_empty() {
            let weight = if cell.bold() {
                " font-weight='bold'"
            } else {
                ""
            };
            write!(
                svg,
                "<text x='{x}' y='{}' fill='{ink}'{weight}>&#{};</text>",
                y + 14.0,
                u32::from(glyph)
            )?;
        }
    }
    Ok(svg + "\n</svg>\n")
}

/// Blocks as rectangles, since fonts leave gaps between them.
fn shapes(glyph: char) -> Vec<[f32; 4]> {
    let (width, height) = CELL;
    match glyph {
        '█' => vec![[0.0, 0.0, width, height]],
        '▀' => vec![[0.0, 0.0, width, height / 2.0]],
        '▌' => vec![[0.0, 0.0, width / 2.0, height]],
        '▐' => vec![[width / 2.0, 0.0, width / 2.0, height]],
        _ => Vec::new(),
    }
}

/// The xterm palette: a 6×6×6 cube, then greys.
fn colour(colour: vt100::Color, default: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        vt100::Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        vt100::Color::Idx(cube @ 16..) => [36, 6, 1].map(|place| level((cube - 16) / place % 6)),
        _ => return default.to_owned(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
