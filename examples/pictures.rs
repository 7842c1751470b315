//! Remakes the README's pictures from the real screen: `cargo run --example pictures`.

use std::{error::Error, fmt::Write, path::Path};

use hanoi::offscreen::Screen;

const CELL: (f32, f32) = (9.0, 18.0);
const BACKGROUND: &str = "#1c1c1c";
const FOREGROUND: &str = "#e4e4e4";

/// Each picture's name, flags and keys.
const PICTURES: [(&str, &str, &str); 5] = [
    ("towers", "-n 5 --at 13", ""),
    ("recursion", "-n 5 --at 22 --view recursion", ""),
    ("digits", "-n 9 --at 265 --view digits", ""),
    ("map", "-n 5 --at 19 --mode match --view map", ""),
    ("practice", "-n 3 --practice --view map", "13123231i"),
];

fn main() -> Result<(), Box<dyn Error>> {
    for (name, flags, keys) in PICTURES {
        let mut terminal = vt100::Parser::default();
        terminal
            .process(&Screen::new(&flags.split(' ').collect::<Vec<_>>(), (80, 24))?.press(keys));
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/{name}.svg"));
        std::fs::write(path, svg(terminal.screen())?)?;
    }
    Ok(())
}

fn svg(screen: &vt100::Screen) -> Result<String, std::fmt::Error> {
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-9 -9 738 450' width='738' font-size='15' \
        font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' shape-rendering='crispEdges'>\n\
        <rect x='-9' y='-9' width='738' height='450' fill='{BACKGROUND}'/>\n"
    );
    for (row, column) in (0..24).flat_map(|row| (0..80).map(move |column| (row, column))) {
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

/// Blocks and Braille dots as rectangles, since fonts leave gaps between them.
fn shapes(glyph: char) -> Vec<[f32; 4]> {
    let (width, height) = CELL;
    match glyph {
        '█' => vec![[0.0, 0.0, width, height]],
        '▀' => vec![[0.0, 0.0, width, height / 2.0]],
        '▄' => vec![[0.0, height / 2.0, width, height / 2.0]],
        '▌' => vec![[0.0, 0.0, width / 2.0, height]],
        '▐' => vec![[width / 2.0, 0.0, width / 2.0, height]],
        '\u{2801}'..='\u{28ff}' => {
            let dots = [
                (0u8, 0u8),
                (0, 1),
                (0, 2),
                (1, 0),
                (1, 1),
                (1, 2),
                (0, 3),
                (1, 3),
            ]
            .into_iter()
            .enumerate();
            let raised = dots.filter(|(bit, _)| u32::from(glyph) >> bit & 1 == 1);
            raised
                .map(|(_, (x, y))| [1.0 + 4.5 * f32::from(x), 1.0 + 4.5 * f32::from(y), 3.0, 3.0])
                .collect()
        }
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
