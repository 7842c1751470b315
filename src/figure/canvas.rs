//! Shapes and text on a page that grows to hold them. `y` runs downward, and lengths are pixels.
//!
//! Only plain SVG is used, with no style sheet, marker or baseline setting, because slide and word
//! processors each ignore some of those.

use svg::{
    Document,
    node::element::{Group, Path, Rectangle, Text, Title, path::Data},
};
use unicode_width::UnicodeWidthChar;

pub type Colour = &'static str;
pub type Point = (f32, f32);

pub const BLACK: Colour = "#000000";
pub const WHITE: Colour = "#ffffff";
pub const GREY: Colour = "#777777";

const MARGIN: f32 = 16.0;
const NOTE_SIZE: f32 = 14.0;
const NOTE_HEIGHT: f32 = 22.0;

/// An upright rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Area {
    pub fn around((x, y): Point, width: f32, height: f32) -> Self {
        Self {
            left: x - width / 2.0,
            top: y - height / 2.0,
            right: x + width / 2.0,
            bottom: y + height / 2.0,
        }
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

/// How a line or an outline is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    colour: Colour,
    width: f32,
    is_dashed: bool,
}

impl Pen {
    pub const fn solid(colour: Colour, width: f32) -> Self {
        Self {
            colour,
            width,
            is_dashed: false,
        }
    }

    pub const fn dashed(colour: Colour, width: f32) -> Self {
        Self {
            is_dashed: true,
            ..Self::solid(colour, width)
        }
    }

    /// For what is happening now.
    pub const fn heavy(self) -> Self {
        Self {
            colour: BLACK,
            width: 2.6,
            ..self
        }
    }

    fn apply<N: svg::Node>(self, mut shape: N) -> N {
        shape.assign("stroke", self.colour);
        shape.assign("stroke-width", self.width);
        if self.is_dashed {
            shape.assign("stroke-dasharray", "4 3");
        }
        shape
    }
}

/// How a box is drawn, with the colour of any text on it.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    pub fill: Colour,
    pub outline: Pen,
    pub text: Colour,
}

impl Paint {
    /// Black text and a thin black outline.
    pub const fn plain(fill: Colour) -> Self {
        Self {
            fill,
            outline: Pen::solid(BLACK, 1.0),
            text: BLACK,
        }
    }
}

/// What a note begins with, to show the look that it explains.
#[derive(Clone, Copy)]
pub enum Sample {
    Line(Pen),
    Box(Paint),
}

/// A generous guess at the width of some text, since the reader's program picks the font.
pub fn text_width(text: &str, size: f32) -> f32 {
    let ems = |c: char| match c {
        ' ' | ',' | '.' | ':' | '\'' | 'i' | 'j' | 'l' => 0.34,
        'f' | 'r' | 't' => 0.42,
        'm' | 'w' | 'M' | 'W' => 1.0,
        'A'..='Z' | '=' | '→' => 0.82,
        _ if c.is_ascii() => 0.64,
        _ if c.width() == Some(0) => 0.0,
        // Latin, Greek, Cyrillic, Hebrew and Arabic, then Chinese, Japanese and Korean.
        _ if c < '\u{900}' => 1.1,
        _ if c.width() == Some(2) => 1.0,
        _ => 1.4,
    };
    size * text.chars().map(ems).sum::<f32>()
}

pub struct Canvas {
    /// What a screen reader says for the figure.
    title: String,
    shapes: Group,
    /// Holds all that has been drawn. Its sides start crossed, so that it holds nothing.
    extent: Area,
    /// Where each piece of text lies. An area is as high as its font.
    pub texts: Vec<Area>,
    has_notes: bool,
}

impl Canvas {
    pub fn new(title: String) -> Self {
        Self {
            title,
            shapes: Group::new(),
            extent: Area::around((0.0, 0.0), f32::MIN, f32::MIN),
            texts: Vec::new(),
            has_notes: false,
        }
    }

    fn add(&mut self, shape: impl svg::Node, area: Area) {
        svg::Node::append(&mut self.shapes, shape);
        self.extent = self.extent.union(area);
    }

    pub fn rounded_box(&mut self, area: Area, radius: f32, paint: Paint) {
        let shape = rectangle(area, paint.fill).set("rx", rounded(radius));
        self.add(paint.outline.apply(shape), area);
    }

    /// Straight lines through the points, in order.
    pub fn line(&mut self, points: &[Point], pen: Pen) {
        let Some((&first, rest)) = points.split_first() else {
            return;
        };
        let dot = |point| Area::around(point, pen.width, pen.width);
        let mut data = Data::new().move_to((rounded(first.0), rounded(first.1)));
        let mut area = dot(first);
        for &(x, y) in rest {
            data = data.line_to((rounded(x), rounded(y)));
            area = area.union(dot((x, y)));
        }
        self.add(pen.apply(path(data)), area);
    }

    /// An arrow that rises from `from` by `rise`, and comes down at `to_x` on the same level.
    pub fn arch(&mut self, from: Point, to_x: f32, rise: f32, pen: Pen) {
        let (x, y) = from;
        let top = y - rise;
        let bend = (rise / 2.0).copysign(to_x - x);
        let data = Data::new()
            .move_to((x, y))
            .vertical_line_to(top + bend.abs())
            .quadratic_curve_to((x, top, x + bend, top))
            .horizontal_line_to(to_x - bend)
            .quadratic_curve_to((to_x, top, to_x, top + bend.abs()))
            .vertical_line_to(y);
        let middle = ((x + to_x) / 2.0, y - rise / 2.0);
        let area = Area::around(middle, (to_x - x).abs(), rise);
        self.add(pen.apply(path(data)), area);
        let head = [(to_x - 4.0, y - 5.0), (to_x, y), (to_x + 4.0, y - 5.0)];
        self.line(&head, pen);
    }

    /// One line of text, with its middle at `centre`.
    pub fn text(&mut self, text: &str, centre: Point, size: f32, colour: Colour) {
        let area = Area::around(centre, text_width(text, size), size);
        let shape = text_shape(text, centre, size, colour).set("text-anchor", "middle");
        self.texts.push(area);
        self.add(shape, area);
    }

    /// Adds a line to the key, under all that has been drawn.
    pub fn note(&mut self, sample: Option<Sample>, text: &str) {
        let extent = self.extent;
        let gap = if self.has_notes { 0.0 } else { 14.0 };
        self.has_notes = true;
        let y = extent.bottom + gap + NOTE_HEIGHT / 2.0;
        let swatch = Area::around((extent.left + 22.0, y), 32.0, 14.0);
        match sample {
            Some(Sample::Line(pen)) => self.line(&[(swatch.left, y), (swatch.right, y)], pen),
            Some(Sample::Box(paint)) => self.rounded_box(swatch, 5.0, paint),
            None => {}
        }
        let x = sample.map_or(swatch.left, |_| swatch.right + 10.0);
        let width = text_width(text, NOTE_SIZE);
        let centre = (x + width / 2.0, y);
        self.texts.push(Area::around(centre, width, NOTE_SIZE));
        let shape = text_shape(text, (x, y), NOTE_SIZE, BLACK);
        self.add(shape, Area::around(centre, width, NOTE_HEIGHT));
    }

    /// Whether the smallest text is at least 6 points when the figure fills an A4 page, upright or
    /// on its side, inside margins of 1 cm.
    pub fn is_legible_on_paper(&self) -> bool {
        const LONG_SIDE_POINTS: f32 = 785.0;
        const SHORT_SIDE_POINTS: f32 = 538.0;
        let page = self.page();
        let long_side = page.width().max(page.height());
        let short_side = page.width().min(page.height());
        let scale = (LONG_SIDE_POINTS / long_side).min(SHORT_SIDE_POINTS / short_side);
        self.texts.iter().all(|text| text.height() * scale >= 6.0)
    }

    fn page(&self) -> Area {
        let extent = self.extent;
        Area {
            left: (extent.left - MARGIN).floor(),
            top: (extent.top - MARGIN).floor(),
            right: (extent.right + MARGIN).ceil(),
            bottom: (extent.bottom + MARGIN).ceil(),
        }
    }

    pub fn into_svg(self) -> String {
        let page = self.page();
        let view_box = (page.left, page.top, page.width(), page.height());
        let document = Document::new()
            .set("width", page.width())
            .set("height", page.height())
            .set("viewBox", view_box)
            .set("role", "img")
            .set("font-family", "Helvetica, Arial, sans-serif")
            .add(Title::new(self.title))
            // Without a ground of its own, black text would vanish on a dark slide.
            .add(rectangle(page, WHITE))
            .add(self.shapes);
        format!("{document}\n")
    }
}

fn rectangle(area: Area, fill: Colour) -> Rectangle {
    Rectangle::new()
        .set("x", rounded(area.left))
        .set("y", rounded(area.top))
        .set("width", rounded(area.width()))
        .set("height", rounded(area.height()))
        .set("fill", fill)
}

fn path(data: Data) -> Path {
    Path::new()
        .set("d", data)
        .set("fill", "none")
        .set("stroke-linejoin", "round")
}

fn text_shape(text: &str, (x, middle): Point, size: f32, colour: Colour) -> Text {
    // Capitals and digits are about 0.72 em high.
    let baseline = middle + 0.36 * size;
    Text::new(text)
        .set("x", rounded(x))
        .set("y", rounded(baseline))
        .set("font-size", size)
        .set("fill", colour)
}

/// To a tenth of a pixel, which keeps the file short and easy to edit.
fn rounded(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}
