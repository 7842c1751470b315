//! The lesson file format. Teachers keep these files, so every version must load in every release.
//!
//! | File | Its job |
//! |---|---|
//! | `page` | one `[[page]]`: its words and its scene |
//! | `goal` | a page's `goal`, with its choices and replies |
//! | `keys` | the keys of a file, as TOML has them |
//! | `slips` | what a word processor or LaTeX leaves in a file |
//! | `source` | reads one value, and names the line of a mistake |

mod goal;
mod keys;
mod page;
mod slips;
mod source;

use keys::{File, Versioned};
use source::{Mistake, Source, Version};

use super::page::Lesson;
use crate::text::pegs::PegNames;

/// In characters.
const MAX_TITLE: usize = 50;

pub fn read(text: &str) -> Result<Lesson, Mistake> {
    let slips = slips::find(text);
    let version = toml::from_str::<Versioned>(text)
        .map_err(|error| slips::explain(&error, &slips, text))?
        .version;
    let version = match version.map(|it| (it.get_ref().as_integer(), it.span())) {
        Some((Some(1), _)) => Version::One,
        Some((Some(2), _)) => Version::Two,
        Some((_, span)) => {
            let cause = "this hanoi reads only `version = 1` and `version = 2` lessons";
            return Err(Mistake::at(text, span.start, cause));
        }
        None => return Err(Mistake::at(text, 0, "a lesson starts with `version = 2`")),
    };
    let text = &slips::settle(text, &slips, version)?;
    let source = Source { text, version };
    let file: File = toml::from_str(text).map_err(|error| slips::explain(&error, &[], text))?;
    if file.page.is_empty() {
        return Err(source.mistake(file.title.span(), "the lesson has no pages: add a [[page]]"));
    }
    source.check_version(file.pegs.as_ref().map(|pegs| ("pegs", pegs.span())))?;
    let usual_pegs = match version {
        Version::One => "1,2,3",
        Version::Two => "A,B,C",
    };
    let pegs: PegNames = source.field(file.pegs.as_ref(), usual_pegs, str::parse)?;
    let title = source.prose(Some(&file.title), MAX_TITLE)?;
    let pages = file.page.iter().map(|it| page::read(source, it, &pegs));
    Ok(Lesson {
        pages: pages.collect::<Result<_, _>>()?,
        name: title.clone(),
        title,
        pegs,
    })
}
