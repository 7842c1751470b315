//! The lesson file format. Teachers keep these files, so every version must load in every release.
//!
//! | File | Its job |
//! |---|---|
//! | `page` | one `[[page]]`: its words and its scene |
//! | `goal` | a page's `goal`, with its choices and replies |
//! | `code` | a page's Python |
//! | `keys` | the keys of a file, as TOML has them |
//! | `source` | reads one value, and names the line of a mistake |

mod code;
mod goal;
mod keys;
mod page;
mod source;

use keys::{File, FilePage, Versioned};
pub use source::Mistake;
use source::{Source, Version, items, typed};
use toml::Spanned;

use super::{
    outline::PageId,
    page::{Goal, Lesson, Page},
};
use crate::{puzzle::Solver, question::fnv1a, table::name_key, text::pegs::PegNames};

/// In characters.
const MAX_TITLE: usize = 50;

pub fn read(text: &str) -> Result<Lesson, Mistake> {
    if text.starts_with(r"{\rtf") {
        let cause = "this is rich text (RTF): save it as plain text. In TextEdit, choose Format, then Make Plain Text";
        return Err(Mistake::at(text, 0, cause));
    }
    // TOML refuses a line that ends in a carriage return alone, as old Mac editors save it.
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    let Versioned { version, page } =
        toml::from_str(text).map_err(|error| Mistake::in_toml(text, &error))?;
    let version = match version.map(|it| (typed(it.get_ref()), it.span())) {
        Some((Ok(number), _)) if number == "1" => Version::One,
        Some((Ok(number), _)) if number == "2" => Version::Two,
        Some((_, span)) => {
            let cause = "this hanoi reads only `version = 1` and `version = 2` lessons";
            return Err(Mistake::at(text, span.start, cause));
        }
        None => return Err(Mistake::at(text, 0, "a lesson starts with `version = 2`")),
    };
    let source = Source { text, version };
    let file: File = toml::from_str(text).map_err(|error| Mistake::in_toml(text, &error))?;
    if file.page.is_empty() {
        return Err(source.mistake(file.title.span(), "the lesson has no pages: add a [[page]]"));
    }
    let usual_pegs = match version {
        Version::One => "1,2,3",
        Version::Two => "A,B,C",
    };
    let pegs: PegNames = source.field(file.pegs.as_ref(), usual_pegs, str::parse)?;
    let title = source.prose(Some(&file.title), MAX_TITLE)?;
    if title.is_empty() && version == Version::Two {
        let cause = "the title is empty: the menu and the gradebook need one";
        return Err(source.mistake(file.title.span(), cause));
    }
    let pages = file.page.iter().map(|it| page::read(source, it, &pegs));
    let pages = pages.collect::<Result<Vec<_>, _>>()?;
    let page_ids = file.page.iter().zip(&pages).map(page_id).collect();
    // The pages as JSON, so that comments and layout do not count.
    let hash = fnv1a(&serde_json::json!(page).to_string());
    Ok(Lesson {
        edition: format!("{title} {hash:032x}"),
        pages,
        page_ids,
        name: title.clone(),
        title,
        pegs,
    })
}

/// A page asks its goal: `number 7`, `write any`, `solve aa cyclic`, `fresh count earl`. Its
/// scene and its code only illustrate that.
fn page_id((file, page): (&Spanned<FilePage>, &Page)) -> PageId {
    let mut words = Vec::new();
    if let Some(goal) = &file.get_ref().goal
        && let Ok((name, value)) = goal::split(goal.get_ref())
    {
        words.push(name.to_owned());
        words.extend(items(&value).unwrap_or_default());
        if goal::is_generated(name)
            && page.race.focus == Solver::Earl
            && file.get_ref().solver.is_some()
        {
            words.push("earl".to_owned());
        }
    }
    if let Some(Goal::Solve { rules, .. }) = &page.goal {
        words.push(rules.name().to_owned());
    }
    PageId::new(name_key(&words.join(" ")), &page.text, &page.task)
}
