//! The code: the line that is running and the arguments of each open call.

use ratatui::{prelude::*, widgets::Paragraph};
use textwrap::{WordSeparator, WordSplitter, core::Word};
use unicode_width::UnicodeWidthStr;

use crate::{
    lesson::{Author, Study},
    puzzle::Procedure,
    stage::{
        Stage,
        frames::{Frames, Listing, Note, Phrase, State, solver},
    },
    text::numeral::grouped,
    view::{
        context::Context,
        pane::{self, SIDES, cells, fitting_title},
        theme::{PLAIN, STRONG},
    },
};

/// The widest line of a solver's, with its mark and the frame.
pub const WIDTH: u16 = 38;
/// The columns of the pane that hold no code, where the lines have numbers.
pub const NUMBERED_MARGINS: u16 = SIDES + 5;
/// Enough for `  # move(2, A, B, C)`.
pub const COMMENT_WIDTH: u16 = 20;
/// A heading and two calls.
const LOWEST_STACK: usize = 3;
/// The rest of a longer line is left out.
const ROWS_OF_A_LINE: usize = 3;

/// The code alone, with the frame.
pub fn least_rows(context: &Context<'_>) -> u16 {
    cells(listing(context).map_or(1, |it| it.lines.len())) + pane::FRAME
}

/// A replayed list has no code, unless it is a solver's.
fn listing<'a>(context: &'a Context<'_>) -> Option<Listing<'a>> {
    let stage = &context.scene.stage;
    let mut listing = match (context.frames(), stage) {
        (Some(frames), _) => frames.listing(),
        (None, Stage::Review(_)) => return None,
        (None, _) => solver::listing(Procedure::shortest(stage.rules())),
    };
    if let Some(line) = context.scene.lens.line {
        (listing.def, listing.focus) = (line, line);
    }
    Some(listing)
}

pub struct Code<'a>(pub &'a Context<'a>);

impl Widget for Code<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let listing = listing(context);
        let arguments = listing.as_ref().map_or("", |it| &it.arguments);
        let block = pane::frame(title(context, arguments, area), context.theme);
        let inside = pane::open(block, area, buf);
        let Some(listing) = &listing else {
            return Line::from("A list of moves has no code.").render(inside, buf);
        };
        let rows = Painter::new(context, listing, inside).rows();
        let (top, height) = (rows.top(inside.height.into()), usize::from(inside.height));
        if top > 0 || rows.lines.len() > height {
            draw_scroll_note(context, area, buf);
        }
        let paragraph = Paragraph::new(rows.lines).scroll((cells(top), 0));
        paragraph.render(inside, buf);
    }
}

/// The rows of the pane and some around it, with those of the `def` and of the line in focus.
#[derive(Default)]
struct Rows {
    lines: Vec<Line<'static>>,
    def: usize,
    focus: usize,
}

impl Rows {
    /// The first row shown is the `def`, unless the line in focus and the one below would be out of sight.
    fn top(&self, height: usize) -> usize {
        let top = (self.focus + 2).saturating_sub(height);
        let top = top.max(self.def.min(self.focus));
        top.min(self.lines.len().saturating_sub(height))
    }
}

fn draw_scroll_note(context: &Context<'_>, area: Rect, buf: &mut Buffer) {
    if context.scene.stage.traced().is_some() && context.scene.study().is_none() {
        let keys = context.theme.spell("↑↓ scroll");
        let edge = Rect::new(area.x, area.bottom() - 1, area.width - 1, 1);
        let note = pane::note(keys, context.theme.quiet(), area);
        let [place] = Layout::horizontal([cells(note.width())])
            .flex(layout::Flex::End)
            .areas(edge);
        note.render(place, buf);
    }
}

pub(super) fn title(context: &Context<'_>, arguments: &str, area: Rect) -> Line<'static> {
    let is_own = !context.app.mirrors_teacher() && !context.is_watching();
    let is_users = |study: &Study| study.draft.is_some() && study.author == Author::User;
    let name = match context.scene.stage.traced() {
        Some(traced) if is_own || !context.scene.study().is_some_and(is_users) => &traced.title,
        _ => "The code",
    };
    if arguments.is_empty() {
        return name.to_owned().into();
    }
    let alone = pane::squeezed(arguments.into(), area.width.saturating_sub(SIDES).into());
    fitting_title(area, [format!("{name} · {arguments}"), alone.into()])
}

/// What stands before a numbered line: its number, `×` if it is the one to mend, and `mark`.
pub(super) fn margin(digits: usize, number: usize, is_blamed: bool, mark: char) -> String {
    let cross = if is_blamed { '×' } else { ' ' };
    format!("{number:>digits$} {cross}{mark}")
}

/// Where a line's real arguments go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Comments {
    /// Beside the line, after this column.
    Beside(usize),
    Under,
    /// Under the line that runs next, and no other.
    UnderNext,
    None,
}

/// Turns a listing into rows.
struct Painter<'a> {
    context: &'a Context<'a>,
    listing: &'a Listing<'a>,
    width: usize,
    height: usize,
}

impl<'a> Painter<'a> {
    fn new(context: &'a Context<'a>, listing: &'a Listing<'a>, area: Rect) -> Self {
        Self {
            context,
            listing,
            width: area.width.into(),
            height: area.height.into(),
        }
    }

    /// The code, with the stack under it if there is room.
    fn rows(&self) -> Rows {
        let (listing, comments) = (self.listing, self.comments());
        let mut rows = Rows::default();
        let mut has_gap = true;
        // Lines further from the focus cannot be in sight.
        let near = listing.lines.iter().enumerate();
        let near = near.take(listing.focus + self.height + 1);
        for (index, code) in near.skip(listing.focus.saturating_sub(self.height)) {
            if index == listing.def {
                rows.def = rows.lines.len();
            }
            let note = listing.notes.iter().find(|note| note.line == index);
            rows.lines.extend(self.code_rows(index, code, note));
            if index == listing.focus {
                rows.focus = rows.lines.len() - 1;
            }
            let Some((state, Some(comment))) = note.map(|it| (it.state, &it.comment)) else {
                continue;
            };
            let indent = self.margin(index, ' ').width() + indentation(code) + 2;
            match (comments, rows.lines.last_mut()) {
                (Comments::Beside(column), Some(line)) => {
                    let gap = column.saturating_sub(line.width()) + 2;
                    line.push_span(self.comment(comment, gap));
                }
                (Comments::Under, _) => rows.lines.push(self.comment(comment, indent).into()),
                (Comments::UnderNext, _) if state == State::Next => {
                    rows.lines.push(self.comment(comment, indent).into());
                    has_gap = false;
                }
                _ => {}
            }
        }
        let rows_left = (self.height).saturating_sub(rows.lines.len() + usize::from(has_gap));
        if let Some(frames) = self.context.frames()
            && rows_left >= LOWEST_STACK
        {
            rows.lines.extend(has_gap.then(Line::default));
            rows.lines.extend(self.stack_rows(frames, rows_left));
        }
        rows
    }

    fn comments(&self) -> Comments {
        let (listing, stage) = (self.listing, &self.context.scene.stage);
        let (mut count, mut column, mut widest) = (0, 0, usize::from(COMMENT_WIDTH));
        for note in &listing.notes {
            if let (Some(comment), Some(code)) = (&note.comment, listing.lines.get(note.line)) {
                count += 1;
                column = column.max(self.margin(note.line, ' ').width() + code.trim_end().width());
                widest = widest.max("  # ".len() + comment.text.width());
            }
        }
        // A solver's whole stack comes before his comments.
        let depth = self.context.frames().map_or(0, Frames::depth);
        let stack_rows = 2 + depth.max(stage.disks().count() + 1);
        match self.height.saturating_sub(listing.lines.len()) {
            _ if column + widest <= self.width => Comments::Beside(column),
            _ if stage.traced().is_some() => Comments::Under,
            spare if spare >= count + stack_rows => Comments::Under,
            0 => Comments::None,
            _ => Comments::UnderNext,
        }
    }

    fn margin(&self, index: usize, mark: char) -> String {
        if !self.listing.is_numbered {
            return format!("{mark} ");
        }
        let digits = self.listing.lines.len().to_string().len().max(2);
        let is_blamed = self.listing.blamed == Some(index);
        if self.context.scene.stage.traced().is_some() && !is_blamed {
            // A file has lines with no indent, which the mark must not touch.
            return format!("{:>digits$} {mark} ", index + 1);
        }
        margin(digits, index + 1, is_blamed, mark)
    }

    /// One line of code. A student's long line goes on under itself, since its end may be the fault.
    fn code_rows(&self, index: usize, code: &str, note: Option<&Note>) -> Vec<Line<'static>> {
        let theme = self.context.theme;
        let (mark, style) = match (note.map(|it| it.state), self.listing.blamed == Some(index)) {
            (Some(State::Next), true) => ('►', theme.alert()),
            (_, true) => (' ', theme.alert()),
            (Some(State::Next), _) => ('►', STRONG),
            (Some(State::Done), _) => ('√', theme.quiet()),
            _ => (' ', PLAIN),
        };
        let mut margin = Span::styled(self.margin(index, mark), style);
        if self.context.scene.lens.line == Some(index) {
            margin = margin.reversed();
        }
        let (code, room) = (code.trim_end(), self.width.saturating_sub(margin.width()));
        if code.width() <= room || self.context.scene.stage.traced().is_none() {
            return vec![margin + Span::styled(code.to_owned(), style)];
        }
        let indent = " ".repeat(indentation(code).min(room / 3));
        let further = format!("{indent}    ");
        let options = textwrap::Options::new(room.max(1))
            .word_separator(WordSeparator::Custom(after_spaces_and_commas))
            .word_splitter(WordSplitter::NoHyphenation)
            .initial_indent(&indent);
        let parts = textwrap::wrap(code.trim_start(), options.subsequent_indent(&further));
        let mut rows = Vec::new();
        for part in parts.into_iter().take(ROWS_OF_A_LINE) {
            let blank = Span::raw(" ".repeat(margin.width()));
            rows.push(
                std::mem::replace(&mut margin, blank) + Span::styled(part.into_owned(), style),
            );
        }
        rows
    }

    /// `# move(2, A, B, C)`, after so many spaces.
    fn comment(&self, comment: &Phrase, spaces: usize) -> Span<'static> {
        let spaces = spaces.min(self.width.saturating_sub(comment.text.width() + 2).max(2));
        let text = pane::squeezed(
            comment.text.as_str().into(),
            self.width.saturating_sub(spaces + 2),
        );
        self.context.span(Phrase {
            text: format!("{:spaces$}# {text}", ""),
            colour: comment.colour,
        })
    }

    /// Each open call has arguments of its own. If they do not all fit, the outermost give way.
    fn stack_rows(&self, frames: &dyn Frames, rows: usize) -> Vec<Line<'static>> {
        let (theme, depth) = (self.context.theme, frames.depth());
        // A program's tree has these calls too, so here they are shown whole or not at all.
        let fits = || frames.stack_row(depth).text.width() + "►  waits".width() <= self.width;
        if self.context.scene.stage.traced().is_some() && (depth == 0 || !fits()) {
            return Vec::new();
        }
        let mut lines = vec![Line::styled(self.listing.stack_heading, theme.quiet())];
        let hidden = if depth < rows { 0 } else { depth + 2 - rows };
        if hidden > 0 {
            let words = format!("    … {} more calls wait", grouped(&(hidden as u64).into()));
            lines.push(Line::styled(words, theme.quiet()));
        }
        for level in hidden + 1..=depth {
            let Span { content, style } = self.context.span(frames.stack_row(level));
            let (mark, state, style) = match level == depth {
                true if frames.is_stopped() => ('►', "is stopped", theme.alert()),
                true => ('►', "runs", style.bold()),
                false => (' ', "waits", style),
            };
            let arguments = pane::squeezed(content, self.width.saturating_sub(state.len() + 3));
            lines.push(Line::styled(format!("{mark}{arguments}  {state}"), style));
        }
        lines
    }
}

fn after_spaces_and_commas(code: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    Box::new(code.split_inclusive([' ', ',']).map(Word::from))
}

fn indentation(code: &str) -> usize {
    code.len() - code.trim_start_matches(' ').len()
}
