//! A procedure in Python: the line that is running and the arguments of each open call, or the
//! line that is being typed.

use ratatui::{prelude::*, widgets::Paragraph};

use crate::{
    lesson::{BLANK, Draft},
    puzzle::{
        Call, CallStack, Procedure,
        procedure::{Arguments, DEF, Deed, LineIndex},
    },
    stage::{Stage, part::Part, trial::Author},
    view::{
        context::Context,
        pane::{self, cells, fitting_title},
        theme::{PLAIN, STRONG},
    },
};

/// The widest line of a solver's, with its mark and the frame.
pub const WIDTH: u16 = 38;
/// The same for a written procedure, whose lines have numbers and may start with a test.
pub const WRITTEN_WIDTH: u16 = 50;
/// Enough for `  # move(2, A, B, C)`.
pub const COMMENT_WIDTH: u16 = 20;
/// A heading and two calls.
const LOWEST_STACK: usize = 3;

/// The procedure alone, with the frame.
pub fn least_rows(context: &Context<'_>) -> u16 {
    cells(procedure(context).map_or(0, |it| it.lines.len())) + 3
}

/// A replayed list has a procedure only if one is known to give it.
fn procedure<'a>(context: &'a Context<'_>) -> Option<&'a Procedure> {
    match (context.calls(), &context.scene.stage) {
        (Some(stack), _) => Some(stack.procedure()),
        (None, Stage::Review(_)) => None,
        (None, stage) => Some(Procedure::shortest(stage.rules())),
    }
}

pub struct Code<'a>(pub &'a Context<'a>);

impl Widget for Code<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let block = pane::frame(title(context, area), context.theme);
        let inside = pane::open(block, area, buf);
        let (lines, current) = match (context.scene.draft_in_hand(), procedure(context)) {
            (Some(draft), _) => (typed_lines(context, draft, inside), draft.cursor.0 + 1),
            (None, Some(procedure)) => running_lines(context, procedure, inside),
            (None, None) => (vec!["No known code gives these moves.".into()], 0),
        };
        // The current line stays in sight, with the one below it.
        let scroll = cells((current + 2).min(lines.len())).saturating_sub(inside.height);
        Paragraph::new(lines)
            .scroll((scroll, 0))
            .render(inside, buf);
    }
}

fn title(context: &Context<'_>, area: Rect) -> Line<'static> {
    let stage = &context.scene.stage;
    let is_own = !context.app.mirrors_teacher() && !context.is_watching();
    let name = match stage.trial().map(|trial| trial.author) {
        Some(Author::User) if is_own => "Your code",
        Some(Author::Lesson) => "The answer",
        Some(Author::Class) => "A mistake",
        None if !stage.blamed().is_empty() => "Likely code",
        _ => "The code",
    };
    let running = context.calls().and_then(CallStack::running);
    let Some(call) = running.filter(|_| context.scene.draft_in_hand().is_none()) else {
        return name.into();
    };
    let [n, src, dst, spare] = values(context, call.arguments);
    let arguments = format!("n={n} src={src} dst={dst} spare={spare}");
    fitting_title(area, [format!("{name} · {arguments}"), arguments])
}

/// What stands before a line of a written procedure: its number, `×` if it is the one to mend, and `mark`.
fn margin(line: LineIndex, blamed: &[LineIndex], mark: char) -> String {
    let cross = if blamed.contains(&line) { '×' } else { ' ' };
    format!("{line:>2} {cross}{mark}")
}

fn numbered_def() -> Line<'static> {
    Line::from(format!(" 1   {DEF}"))
}

fn typed_lines(context: &Context<'_>, draft: &Draft, area: Rect) -> Vec<Line<'static>> {
    let (theme, blamed) = (context.theme, &context.scene.stage.blamed());
    let mut lines = vec![numbered_def()];
    for (index, text) in draft.indented().into_iter().enumerate() {
        let line = LineIndex(index);
        if line != draft.cursor {
            let is_blank = text.trim() == BLANK;
            let style = if is_blank { theme.quiet() } else { PLAIN };
            lines.push(Line::styled(margin(line, blamed, ' ') + &text, style));
            continue;
        }
        let margin = margin(line, blamed, '►');
        let mut spans = vec![Span::styled(margin.clone(), STRONG)];
        if draft.is_typing() || text.trim().is_empty() {
            // The caret stays in sight on a long line.
            let room = usize::from(area.width).saturating_sub(margin.chars().count() + 1);
            let caret = text.chars().count().saturating_sub(draft.after_caret);
            let mut chars = text.chars().skip(caret.saturating_sub(room));
            let before: String = chars.by_ref().take(caret.min(room)).collect();
            let under = chars
                .next()
                .map_or("█".into(), |it| it.to_string().reversed());
            let after: String = chars.collect();
            spans.extend([
                Span::styled(before, STRONG),
                under,
                Span::styled(after, STRONG),
            ]);
        } else {
            // It looks selected, as text does that the next key will replace.
            let (indent, code) = text.split_at(text.len() - text.trim_start().len());
            spans.push(indent.to_owned().into());
            spans.push(code.to_owned().reversed());
        }
        lines.push(spans.into());
    }
    lines
}

/// The procedure with the stack under it, and the row of the line that runs next.
fn running_lines(
    context: &Context<'_>,
    procedure: &Procedure,
    area: Rect,
) -> (Vec<Line<'static>>, usize) {
    let stack = context.calls();
    let calls = stack.map_or(&[][..], CallStack::calls);
    let is_written = context.has_written_code();
    let blamed = &context.scene.stage.blamed();
    let (marks, deeds) = marks_and_deeds(context, procedure);

    let mut rows = Vec::new();
    for (index, (line, &mark)) in procedure.lines.iter().zip(&marks).enumerate() {
        let is_blamed = blamed.contains(&LineIndex(index));
        let mark = if is_blamed && mark == '√' {
            ' '
        } else {
            mark
        };
        let style = match mark {
            _ if is_blamed => context.theme.alert(),
            '√' => context.theme.quiet(),
            '►' => STRONG,
            _ => PLAIN,
        };
        let margin = match is_written {
            true => margin(LineIndex(index), blamed, mark),
            false => format!("{mark} "),
        };
        rows.push(Span::styled(format!("{margin}{line}"), style));
    }

    // The real arguments go beside their lines, or else under them, or else under the next one alone.
    let with_deeds = rows.iter().zip(&deeds).filter(|(_, deed)| deed.is_some());
    let column = with_deeds.clone().map(|(row, _)| row.width()).max();
    let column = column.unwrap_or(0);
    let are_beside = cells(column) + COMMENT_WIDTH <= area.width;
    let spare = usize::from(area.height).saturating_sub(1 + rows.len());
    let deepest = calls.len().max(context.scene.stage.disks().count() + 1);
    let are_under = spare >= with_deeds.count() + 2 + deepest;

    let mut lines = vec![match is_written {
        true => numbered_def(),
        false => Line::from(format!("  {DEF}")),
    }];
    let mut current = 0;
    let mut has_gap = true;
    for (index, row) in rows.into_iter().enumerate() {
        let is_next = marks[index] == '►';
        if is_next {
            current = lines.len();
        }
        let gap = column.saturating_sub(row.width()) + 2;
        let indent = row.width() + 2 - procedure.lines[index].statement.to_string().len();
        let mut line = Line::from(row);
        match deeds[index] {
            Some(deed) if are_beside => {
                line.push_span(comment(context, deed, gap));
                lines.push(line);
            }
            Some(deed) if are_under || (is_next && spare > 0) => {
                lines.extend([line, comment(context, deed, indent).into()]);
                has_gap = are_under;
            }
            _ => lines.push(line),
        }
    }
    let rows_left = usize::from(area.height).saturating_sub(lines.len() + usize::from(has_gap));
    if stack.is_some() && rows_left >= LOWEST_STACK {
        lines.extend(has_gap.then(Line::default));
        lines.extend(stack_lines(context, calls, rows_left));
    }
    (lines, current)
}

/// For each line: whether the running call has done it or does it next, and what it does there.
fn marks_and_deeds(context: &Context<'_>, procedure: &Procedure) -> (Vec<char>, Vec<Option<Deed>>) {
    let mut marks = vec![' '; procedure.lines.len()];
    let mut deeds = vec![None; procedure.lines.len()];
    let Some((stack, call)) = context.calls().and_then(|it| Some((it, it.running()?))) else {
        return (marks, deeds);
    };
    let mut before = 0;
    for visit in procedure.visits(call.arguments, stack.rules()) {
        let has_work = visit.deed.is_some() || visit.returns;
        let after = before + usize::from(visit.deed.is_some());
        if has_work && (before == call.done || (visit.returns && after == call.done)) {
            marks[visit.line.0] = '►';
        } else if has_work && before < call.done {
            marks[visit.line.0] = '√';
        }
        deeds[visit.line.0] = visit.deed.filter(|_| context.scene.shows(Part::Arguments));
        before = after;
    }
    (marks, deeds)
}

/// `# move(2, A, B, C)`, after so many spaces.
fn comment(context: &Context<'_>, deed: Deed, spaces: usize) -> Span<'static> {
    let code = match deed {
        Deed::Call(arguments) => format!("move({})", values(context, arguments).join(", ")),
        Deed::Carry(carry) => {
            let [from, to] = [carry.from, carry.to].map(|peg| context.pegs.letter(peg));
            format!("carry({}, {from}, {to})", carry.disk)
        }
    };
    Span::styled(format!("{:spaces$}# {code}", ""), context.deed(deed).style)
}

fn values(context: &Context<'_>, Arguments { n, src, dst, spare }: Arguments) -> [String; 4] {
    let [src, dst, spare] = [src, dst, spare].map(|peg| context.pegs.letter(peg).to_string());
    [n.to_string(), src, dst, spare]
}

/// Each open call has arguments of its own. If they do not all fit, the outermost give way.
fn stack_lines(context: &Context<'_>, calls: &[Call], rows: usize) -> Vec<Line<'static>> {
    let quiet = context.theme.quiet();
    let mut lines = vec![Line::styled("    n  src  dst  spare   the stack", quiet)];
    let hidden = if calls.len() < rows {
        0
    } else {
        calls.len() + 2 - rows
    };
    if hidden > 0 {
        let words = format!("    … {hidden} more calls wait");
        lines.push(Line::styled(words, quiet));
    }
    let is_halted = context.calls().is_some_and(CallStack::is_halted);
    for (depth, call) in calls.iter().enumerate().skip(hidden) {
        let [n, src, dst, spare] = values(context, call.arguments);
        let style = context.tower_style(call.tower());
        let (mark, state, style) = match depth + 1 == calls.len() {
            true if is_halted => ('►', "is stopped", context.theme.alert()),
            true => ('►', "runs", style.bold()),
            false => (' ', "waits", style),
        };
        lines.push(Line::styled(
            format!("{mark}{n:>4}   {src}    {dst}     {spare}     {state}"),
            style,
        ));
    }
    lines
}
