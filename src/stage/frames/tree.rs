//! Chooses the rows of the tree of calls. The innermost calls say the most, so they are opened
//! first. The outer ones get a row each, and if even that is too many, their middle is folded.

use super::{Frames, Item, State};

/// What is kept of a waiting call that has done more, as in a loop.
const WAITING_ITEMS: usize = 7;
/// The rows that the outer calls keep: the outermost, the fold, and the nearest.
const OUTER_ROWS: usize = 3;

pub struct Row {
    /// `│ ├ `.
    pub branches: String,
    pub content: Content,
}

#[derive(Clone, Copy)]
pub enum Content {
    Item(Item),
    /// So many waiting calls that there is no room for.
    Folded(usize),
    /// A call's earlier items.
    Earlier,
}

impl From<Content> for Row {
    fn from(content: Content) -> Self {
        let branches = String::new();
        Self { branches, content }
    }
}

/// The tree in `height` rows, with at most `levels` of branches.
pub fn rows(frames: &dyn Frames, height: usize, levels: usize) -> Vec<Row> {
    let depth = frames.depth();
    let contents = |level: usize| match depth - level {
        0 => latest(
            frames,
            level,
            height.saturating_sub(depth.min(OUTER_ROWS + 1)),
        ),
        _ => latest(frames, level, WAITING_ITEMS),
    };
    let mut rows = Vec::new();
    if depth == 0 {
        rows.extend(contents(0).into_iter().map(Row::from));
        unfold(frames, &mut rows, height, levels);
        return rows;
    }

    // The base case has no items, so opening it costs nothing.
    let free = usize::from(contents(depth).is_empty());
    let innermost_first = (1..=depth).rev().take(levels + free);
    let mut inner: Vec<_> = innermost_first.map(contents).collect();
    let tree_rows = |opened: usize| 1 + inner[..opened].iter().map(Vec::len).sum::<usize>();
    let fits = |&opened: &usize| tree_rows(opened) + (depth - opened).min(OUTER_ROWS) <= height;
    let opened = (1..=inner.len()).rfind(fits).unwrap_or(1);
    let opened = opened.max(depth.min(1 + free));
    let (outer, room) = (depth - opened, height.saturating_sub(tree_rows(opened)));
    inner.truncate(opened);

    let open_call = |level| Row::from(Content::Item(frames.open_call(level)));
    let mut kept = outer;
    if outer > room {
        kept = room.saturating_sub(2);
        let has_outermost = room > 1;
        let folded = outer - kept - usize::from(has_outermost);
        rows.extend(has_outermost.then(|| open_call(1)));
        rows.extend((room > 0).then(|| Content::Folded(folded).into()));
    } else if outer == 0 && room > 1 {
        // What the program did before it made the outermost call.
        let mut before = latest(frames, 0, room.min(WAITING_ITEMS));
        before.pop();
        rows.extend(before.into_iter().map(Row::from));
    }
    rows.extend((outer - kept + 1..=outer + 1).map(open_call));
    while let Some(contents) = inner.pop() {
        if let Some(parent) = rows.iter().rposition(is_open) {
            insert_under(parent, &contents, &mut rows);
        }
    }
    if outer == 0 {
        unfold(frames, &mut rows, height, levels);
    }
    rows
}

/// A level's items. If they need more than `most` rows, the first row stands for the earlier ones.
fn latest(frames: &dyn Frames, level: usize, most: usize) -> Vec<Content> {
    // Any call of a solver's is shown whole.
    let most = most.max(5);
    let items = frames.items(level, most + 1);
    let mut contents: Vec<_> = items.into_iter().map(Content::Item).collect();
    if contents.len() > most {
        contents.splice(..2, [Content::Earlier]);
    }
    contents
}

const fn is_open(row: &Row) -> bool {
    matches!(
        row.content,
        Content::Item(Item {
            state: State::Running | State::Waiting,
            ..
        })
    )
}

fn insert_under(parent: usize, contents: &[Content], rows: &mut Vec<Row>) {
    let trunk = rows[parent].branches.replace('├', "│").replace('└', " ");
    let row = |(index, &content): (usize, &Content)| {
        let branch = if index + 1 == contents.len() {
            "└ "
        } else {
            "├ "
        };
        let branches = [&trunk, branch].concat();
        Row { branches, content }
    };
    rows.splice(parent + 1..parent + 1, contents.iter().enumerate().map(row));
}

/// Opens the finished calls too, from the outside in, for as long as a whole level of them fits.
/// That is where Fibonacci's repeated calls are seen.
fn unfold(frames: &dyn Frames, rows: &mut Vec<Row>, height: usize, levels: usize) {
    for level in 0..levels {
        let mut room = height.saturating_sub(rows.len());
        let mut insides = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let Content::Item(item) = row.content else {
                continue;
            };
            if item.level == level && item.state == State::Done {
                let items = frames.items_inside(item, room + 1);
                let Some(left) = room.checked_sub(items.len()) else {
                    return;
                };
                room = left;
                insides.push((index, Vec::from_iter(items.into_iter().map(Content::Item))));
            }
        }
        for (index, contents) in insides.into_iter().rev() {
            insert_under(index, &contents, rows);
        }
    }
}
