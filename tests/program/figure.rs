//! `hanoi figure`: what each figure shows, read back from its SVG.

use std::collections::BTreeSet;

use crate::support::{answer, refused};
use svg::{node::Attributes, parser::Event};

type Point = (f32, f32);

/// The parts of a figure.
#[derive(Default)]
struct Drawing {
    texts: Vec<(String, Point)>,
    paths: Vec<Attributes>,
    boxes: Vec<Attributes>,
}

fn draw(flags: &str) -> Drawing {
    let file = answer(&format!("figure {flags}"));
    let mut drawing = Drawing::default();
    let mut open_text = None;
    for event in svg::read(&file).unwrap() {
        match event {
            Event::Tag("text", _, at) if !at.is_empty() => {
                open_text = Some((at["x"].parse().unwrap(), at["y"].parse().unwrap()));
            }
            Event::Text(text) => drawing
                .texts
                .extend(open_text.take().map(|at| (text.to_owned(), at))),
            Event::Tag("path", _, attributes) => drawing.paths.push(attributes),
            Event::Tag("rect", _, attributes) => drawing.boxes.push(attributes),
            Event::Error(error) => panic!("{flags}: {error}"),
            _ => {}
        }
    }
    drawing
}

impl Drawing {
    fn words(&self) -> Vec<&str> {
        self.texts.iter().map(|(text, _)| text.as_str()).collect()
    }

    fn place_of(&self, wanted: &str) -> Point {
        self.texts
            .iter()
            .find(|(text, _)| text == wanted)
            .unwrap()
            .1
    }

    /// The texts that pass `test`, from left to right and then downward, joined by spaces.
    fn read(&self, test: impl Fn(Point) -> bool) -> String {
        let mut found: Vec<_> = self.texts.iter().filter(|(_, at)| test(*at)).collect();
        found.sort_by(|a, b| a.1.partial_cmp(&b.1).unwrap());
        let words: Vec<_> = found.iter().map(|(text, _)| text.as_str()).collect();
        words.join(" ")
    }

    fn column_of(&self, text: &str) -> String {
        self.read(|(x, _)| x == self.place_of(text).0)
    }

    fn row_of(&self, text: &str) -> String {
        self.read(|(_, y)| y == self.place_of(text).1)
    }

    /// For each line of this width that joins labels, those labels in order.
    fn lines_through_labels(&self, width: &str) -> Vec<Vec<&str>> {
        let label_at = |point: &str| {
            let (x, y) = point.trim().split_once(',')?;
            let (x, y): Point = (x.parse().ok()?, y.parse().ok()?);
            let is_near = |at: &Point| (at.0 - x).abs() < 1.0 && (at.1 - y).abs() < 8.0;
            Some(self.texts.iter().find(|(_, at)| is_near(at))?.0.as_str())
        };
        let paths = self
            .paths
            .iter()
            .filter(|path| path["stroke-width"] == width);
        paths
            .filter_map(|path| path["d"].split(['M', 'L']).skip(1).map(label_at).collect())
            .collect()
    }
}

#[test]
fn towers_stand_on_their_pegs_and_nothing_else_is_written() {
    for flags in [
        "-n 4 --at 6",
        "-n 4 --at 12 --solver earl",
        "--position ABBA",
        "-n 4 --position 1221",
    ] {
        let drawing = draw(&format!("towers {flags}"));
        let pegs = ["A", "B", "C"].map(|peg| drawing.column_of(peg));
        assert_eq!(pegs, ["1 4 A", "2 3 B", "C"], "{flags}");
        assert_eq!(drawing.texts.len(), 7);
    }
    assert_eq!(draw("towers -n 0").words(), ["A", "B", "C"]);
}

#[test]
fn a_strip_has_the_moves_that_the_commands_list() {
    for (flags, listing, first) in [
        ("-n 5", "moves 5", 1),
        ("--solver earl", "moves 3 --solver earl", 1),
        (
            "-n 10 --at 500 --count 15",
            "moves 10 --from 501 --count 15",
            501,
        ),
        ("--position BCA", "solve 231", 1),
        (
            "--position BCA --solver earl",
            "solve 231 --rules adjacent",
            1,
        ),
    ] {
        let rows = answer(&format!("{listing} --pegs A,B,C --format csv"));
        let expected = (first..).zip(rows.lines().skip(1)).map(|(number, row)| {
            let cells: Vec<_> = row.split(',').collect();
            format!(
                "Move {number}: disk {}, {} → {}",
                cells[1], cells[2], cells[3]
            )
        });
        let drawing = draw(&format!("moves {flags}"));
        let mut captions = drawing.words();
        captions.retain(|text| text.starts_with("Move"));
        assert_eq!(captions, expected.collect::<Vec<_>>(), "{flags}");
    }
}

#[test]
fn the_call_tree_has_each_call_over_its_moves() {
    let dave = draw("calls");
    assert!(
        dave.column_of("3 disks")
            .starts_with("3 disks A → C spare B 3 A→C 4")
    );
    assert!(
        dave.column_of("2 disks")
            .starts_with("2 disks A → B spare C 2 A→B 2")
    );
    assert_eq!(dave.row_of("disk"), "disk 1 2 1 3 1 2 1");
    for flags in ["5", "3 --solver earl"] {
        let listed = answer(&format!("moves {flags} --pegs A,B,C"));
        let expected = format!("pegs {}", listed.replace(' ', "→").replace('\n', " "));
        assert_eq!(draw(&format!("calls -n {flags}")).row_of("pegs"), expected);
    }
}

#[test]
fn the_call_tree_marks_progress_without_colour() {
    // Move 2 is made by the first call for 2 disks. The key has one box of each sort.
    for flags in ["--at 2", "--position ABC"] {
        let boxes = draw(&format!("calls --mono {flags}")).boxes;
        let is_heavy =
            |shape: &&Attributes| shape.get("stroke-width").is_some_and(|it| *it == "2.6");
        let is_dashed = |shape: &&Attributes| shape.contains_key("stroke-dasharray");
        assert_eq!(boxes.iter().filter(is_heavy).count(), 2 + 1 + 1);
        assert_eq!(boxes.iter().filter(is_dashed).count(), 4 + 5 + 1);
    }
}

#[test]
fn the_map_has_every_move_once_and_both_routes_in_order() {
    let map = draw("map -n 4 --mono");
    for (solver, width, steps) in [("dave", "12", 16), ("earl", "3", 81)] {
        let questions: String = (0..steps).map(|step| format!("4 {step}\n")).collect();
        let states =
            crate::support::run(&format!("state --solver {solver} --pegs A,B,C"), questions).out;
        assert_eq!(
            map.lines_through_labels(width),
            [states.lines().collect::<Vec<_>>()]
        );
    }
    let edges = map.lines_through_labels("1");
    let distinct: BTreeSet<_> = edges.iter().map(BTreeSet::from_iter).collect();
    assert_eq!([edges.len(), distinct.len()], [120, 120]);
    let pairs: String = edges.iter().map(|ends| ends.join(" ") + "\n").collect();
    assert_eq!(
        crate::support::run("solve --length", pairs).out,
        "1\n".repeat(120)
    );

    let only_dave = draw("map --solver dave --at 5");
    assert!(only_dave.lines_through_labels("3").is_empty());
    assert!(only_dave.words().contains(&"Dave after 5 moves"));
}

#[test]
fn mono_has_the_same_words_and_no_colour() {
    for kind in ["towers", "moves", "calls", "map"] {
        let mono = format!("{kind} --at 3 --mono");
        assert_eq!(draw(&mono).texts, draw(&format!("{kind} --at 3")).texts);
        for colour in answer(&format!("figure {mono}")).split("\"#").skip(1) {
            assert_eq!(colour[..2].repeat(3), colour[..6], "{kind}");
        }
    }
}

#[test]
fn a_name_is_text_and_is_shortened_only_with_a_key() {
    assert_eq!(
        draw("towers -n 0 --pegs script,起点,amp").words(),
        ["script", "起点", "amp"]
    );
    refused("figure towers --pegs <b>,B,C", "cannot name a peg");
    for (pegs, label, key) in [
        (
            "left,middle,right",
            "lmr",
            "l = left, m = middle, r = right",
        ),
        ("peg1,peg2,peg3", "123", "1 = peg1, 2 = peg2, 3 = peg3"),
        ("xx,xy,yx", "ABC", "A = xx, B = xy, C = yx"),
    ] {
        let map = draw(&format!("map --pegs {pegs}"));
        assert!(
            map.words().contains(&label) && map.words().contains(&key),
            "{pegs}"
        );
    }
    // Without a left-to-right mark between them, two Hebrew names would change places.
    let strip = answer("figure moves -n 1 --pegs א,ב,ג");
    assert!(strip.contains("א\u{200c}\u{200e} → "));
}

#[test]
fn what_cannot_be_drawn_is_refused_with_the_limit() {
    for (flags, cause) in [
        ("towers -n 65", "the limit is 64 disks"),
        ("moves -n 11 --count 1", "the limit is 10 disks"),
        ("moves -n 4 --solver earl", "31 moves"),
        ("moves -n 6 --count 16", "15 moves"),
        ("calls -n 6", "the limit is 5 disks"),
        ("calls -n 4 --solver earl", "the limit is 3 disks"),
        ("map -n 1e6", "the limit is 4 disks"),
        ("map -n 0", "1 to 4 disks"),
        ("moves --at end", "solved"),
        ("calls --position BBB", "Dave never has that position"),
        ("towers --at 8", "step 8 does not exist"),
        ("towers --at 1 --position AAA", "cannot be used with"),
        ("towers -n 4 --position AAA", "--position has 3 disks"),
        ("map --count 2", "figure moves"),
        ("tree", "towers, moves, calls, map"),
    ] {
        refused(&format!("figure {flags}"), cause);
    }
}
