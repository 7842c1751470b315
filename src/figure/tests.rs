//! What holds for every figure that is not refused. tests/program/figure.rs checks what each one shows.

use clap::ValueEnum;

use super::{Kind, Moment, Palette, Subject, canvas::Area, compose};
use crate::{
    puzzle::{Disks, Solver, Step},
    text::pegs::PegNames,
};

fn overlap(a: Area, b: Area) -> bool {
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

/// Each size for each solver, whole, and from late in the route, where the numbers are longest.
fn subjects() -> impl Iterator<Item = Subject> {
    let sizes = (0..=11).chain([16, 17, 64]).map(Disks::capped);
    let pairs = sizes.flat_map(|disks| Solver::BOTH.map(|solver| (disks, solver)));
    pairs.flat_map(|(disks, solver)| {
        [None, Some(8), Some(15), Some(24), Some(31)].map(|left| Subject {
            disks,
            chosen_solver: Some(solver),
            place: left.map(|left| Moment::Step(solver.total(disks).minus(&Step::from(left)))),
            count: None,
        })
    })
}

#[test]
fn no_text_overlaps_and_all_can_be_read_on_paper() {
    let longest = ["W", "Ш", "塔"].map(|letter| letter.repeat(32)).join(",");
    let all_names = [
        "A,B,C",
        "source,auxiliary,destination",
        "left,middle,right",
        "起点,中转,终点",
        "ימין,אמצע,שמאל",
        &longest,
    ];
    let mut drawn = 0;
    for names in all_names {
        let names: PegNames = names.parse().unwrap();
        for (subject, kind) in subjects().flat_map(|s| {
            Kind::value_variants()
                .iter()
                .map(move |&kind| (s.clone(), kind))
        }) {
            let Ok(canvas) = compose(kind, &subject, &names, Palette::Colour) else {
                continue;
            };
            let case = format!("{kind:?} of {subject:?} with {names:?}");
            assert!(canvas.is_legible_on_paper(), "{case}");
            for (index, &text) in canvas.texts.iter().enumerate() {
                let earlier = &canvas.texts[..index];
                assert!(!earlier.iter().any(|&other| overlap(text, other)), "{case}");
            }
            drawn += 1;
        }
    }
    assert!(drawn > 1500, "{drawn}");
}
