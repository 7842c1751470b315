//! Remakes the manual's pictures from the real screen: `cargo run --example pictures`. That of
//! `trace` needs Python.

use std::{error::Error, path::Path, time::Duration};

use hanoi::offscreen::Screen;

/// A cell's size in pixels.
const WIDTH: usize = 9;
const HEIGHT: usize = 18;
const BACKGROUND: &str = "#1c1c1c";
const FOREGROUND: &str = "#e4e4e4";
const FRAME_TIME: Duration = Duration::from_millis(80);
/// A still picture waits so long for whatever its keys have set playing.
const SETTLING_FRAMES: usize = 100;

const CLASSIC: (u16, u16) = (80, 24);

/// Each picture's name, flags, keys, size and number of frames.
type Picture = (&'static str, &'static str, &'static str, (u16, u16), usize);

#[rustfmt::skip]
const PICTURES: [Picture; 6] = [
    ("playing", "-n 3 --play", "", (100, 30), 190),
    ("recursion", "--at 6 --view recursion", "", CLASSIC, 1),
    ("trace", "trace --trust my.py", "", CLASSIC, 1),
    ("writing", "--lesson write", "move(n-1, src, dst, spare)\r", CLASSIC, 1),
    ("digits", "--at 10 --view digits", "", CLASSIC, 1),
    ("map", "-n 3 --at 5 --view map", "", CLASSIC, 1),
];

/// The last call has two of its pegs swapped.
const WRONG_SOLVER: &str = r#"def shift(k, here, rest, there):
    if k == 0:
        return
    shift(k - 1, here, there, rest)
    print(here, "->", there)
    shift(k - 1, rest, there, here)

shift(int(input()), "A", "B", "C")
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    std::fs::write("my.py", WRONG_SOLVER)?;
    for (name, flags, keys, (columns, rows), length) in PICTURES {
        let flags: Vec<_> = flags.split(' ').collect();
        let mut screen = Screen::new(&flags, (columns, rows))?;
        let mut terminal = vt100::Parser::new(rows.try_into()?, columns.try_into()?, 0);
        terminal.process(&screen.press(keys));
        if length == 1 {
            for _ in 0..SETTLING_FRAMES {
                terminal.process(&screen.wait(FRAME_TIME));
            }
        }
        let mut frames = Vec::new();
        for _ in 0..length {
            let row = |y| row(terminal.screen(), y, columns);
            frames.push((0..rows).map(row).collect());
            terminal.process(&screen.wait(FRAME_TIME));
        }
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/{name}.svg"));
        std::fs::write(path, film(&frames, columns.into()))?;
    }
    Ok(())
}

/// The frames lie one under another, and slide past the window. Equal rows are stored once.
fn film(frames: &[Vec<String>], columns: usize) -> String {
    let (width, height) = ((columns + 2) * WIDTH, (frames[0].len() + 1) * HEIGHT);
    let mut rows: Vec<&String> = Vec::new();
    let mut strip = String::new();
    for (index, frame) in frames.iter().enumerate() {
        for (y, row) in frame.iter().enumerate() {
            let id = rows
                .iter()
                .position(|known| *known == row)
                .unwrap_or(rows.len());
            if id == rows.len() {
                rows.push(row);
            }
            strip += &format!("<use href='#r{id}' y='{}'/>", index * height + y * HEIGHT);
        }
        strip += "\n";
    }
    let define = |(id, row)| format!("<g id='r{id}'>{row}</g>\n");
    let rows: String = rows.into_iter().enumerate().map(define).collect();
    let count = frames.len();
    let (millis, length) = (FRAME_TIME.as_millis() * count as u128, count * height);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-9 -9 {width} {height}' width='{width}' \
        font-size='15' font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' shape-rendering='crispEdges'>\n\
        <style>@keyframes play{{to{{transform:translateY(-{length}px)}}}}\
        #film{{animation:play {millis}ms steps({count}) infinite}}</style>\n\
        <rect x='-9' y='-9' width='{width}' height='{height}' fill='{BACKGROUND}'/>\n\
        <defs>\n{rows}</defs>\n<g id='film'>\n{strip}</g>\n</svg>\n"
    )
}

/// One row, with an element for each word and for each run of one shape.
fn row(screen: &vt100::Screen, y: u16, columns: u16) -> String {
    let cells: Vec<_> = (0..columns).filter_map(|x| screen.cell(y, x)).collect();
    let look = |cell: &vt100::Cell| (cell.fgcolor(), cell.bgcolor(), cell.bold(), cell.inverse());
    let is_letter =
        |cell: &vt100::Cell| cell.contents().starts_with(|c: char| c.is_ascii_graphic());
    let runs = cells.chunk_by(|a, b| {
        look(a) == look(b) && (a.contents() == b.contents() || is_letter(a) && is_letter(b))
    });
    let (mut svg, mut x) = (String::new(), 0);
    for run in runs {
        let (cell, width) = (run[0], run.len() * WIDTH);
        let mut colours = [
            colour(cell.fgcolor(), FOREGROUND),
            colour(cell.bgcolor(), BACKGROUND),
        ];
        colours.rotate_left(cell.inverse().into());
        let [ink, paper] = &colours;
        let rect = |x, width, height, fill| {
            format!("<path d='M{x} 0h{width}v{height}H{x}z' fill='{fill}'/>")
        };
        if paper != BACKGROUND {
            svg += &rect(x, width, HEIGHT, paper);
        }
        // Fonts leave gaps between blocks.
        svg += &match cell.contents() {
            "" | " " => String::new(),
            "█" => rect(x, width, HEIGHT, ink),
            "▀" => rect(x, width, HEIGHT / 2, ink),
            "▌" => rect(x, WIDTH / 2, HEIGHT, ink),
            "▐" => rect(x + WIDTH / 2 + 1, WIDTH / 2, HEIGHT, ink),
            _ => {
                let text: String = run.iter().map(|cell| cell.contents()).collect();
                let text = text.replace('&', "&amp;").replace('<', "&lt;");
                let weight = if cell.bold() {
                    " font-weight='bold'"
                } else {
                    ""
                };
                format!(
                    "<text x='{x}' y='14' textLength='{width}' fill='{ink}'{weight}>{text}</text>"
                )
            }
        };
        x += width;
    }
    svg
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
