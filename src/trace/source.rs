//! What the text of a function shows: which parameter it counts down, where it calls itself, and
//! where it tests for its base case. Events cannot show a line that was never run.

use super::{Function, Line, Trace};

/// A function's lines, without comments and docstrings.
pub struct Body<'a> {
    function: &'a Function,
    lines: Vec<Statement<'a>>,
}

pub struct Statement<'a> {
    pub line: Line,
    pub indent: usize,
    /// Names, numbers and single signs. Of a string, only what stands in braces is kept.
    pub words: Vec<&'a str>,
}

impl<'a> Statement<'a> {
    pub fn at(trace: &'a Trace, line: Line) -> Self {
        let text = trace.source_line(line).unwrap_or_default();
        let mut rest = text.trim_start();
        let indent = text.len() - rest.len();
        let (mut words, mut quote, mut is_in_braces) = (Vec::new(), None, false);
        while let Some(first) = rest.chars().next() {
            let name = rest.find(|c: char| !c.is_alphanumeric() && c != '_');
            let (word, after) = rest.split_at(name.unwrap_or(rest.len()).max(first.len_utf8()));
            match (first, quote) {
                ('#', None) => break,
                ('"' | '\'', None) => quote = Some(first),
                (_, Some(open)) if first == open => quote = None,
                ('{' | '}', Some(_)) => is_in_braces = first == '{',
                (_, Some(_)) if !is_in_braces => {}
                _ => words.push(word),
            }
            rest = after.trim_start();
        }
        Self {
            line,
            indent,
            words,
        }
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    pub fn returns_a_value(&self) -> bool {
        self.has("return") && self.words.last() != Some(&"return")
    }

    pub fn calls(&self, function: &Function) -> bool {
        let is_call = |pair: &[&str]| pair == [&function.name, "("];
        self.words.first() != Some(&"def") && self.words.windows(2).any(is_call)
    }

    /// Whether a call of `function` here is given a variable as it is: `n` in `f(n)`, and not in `f(n - 1)`.
    pub fn passes(&self, function: &Function, variable: &str) -> bool {
        let call = self.words.iter().rposition(|&word| word == function.name);
        let mut triples = self.words[call.unwrap_or(0)..].windows(3);
        triples.any(|it| matches!(it, ["(" | ",", word, ")" | ","] if *word == variable))
    }
}

impl<'a> Body<'a> {
    pub fn of(trace: &'a Trace, function: &'a Function) -> Self {
        let first = function.line.map_or(u32::MAX, |line| line.0);
        let all = (first..=trace.source.len() as u32).map(|line| Statement::at(trace, Line(line)));
        // Its first line may be a decorator's.
        let mut all = all.skip_while(|it| it.words.first() == Some(&"@"));
        let def_indent = all.next().map_or(0, |def| def.indent);
        let (mut lines, mut is_in_docstring) = (Vec::new(), false);
        for statement in all {
            let text = trace.source_line(statement.line).unwrap_or_default();
            let quotes = text.matches(r#"""""#).count() + text.matches("'''").count();
            let is_prose = is_in_docstring || quotes > 0 || statement.words.is_empty();
            is_in_docstring ^= quotes % 2 == 1;
            if is_prose {
                continue;
            } else if statement.indent <= def_indent && statement.words[0] != ")" {
                break;
            }
            lines.push(statement);
        }
        Self { function, lines }
    }

    pub fn lines(&self) -> &[Statement<'a>] {
        &self.lines
    }

    pub fn calls_of(&self, function: &Function) -> impl Iterator<Item = &Statement<'a>> {
        self.lines.iter().filter(|it| it.calls(function))
    }

    pub fn calls(&self, function: &Function) -> bool {
        self.calls_of(function).next().is_some()
    }

    /// The index of the parameter that is counted down, as in `n - 1`.
    pub fn counter(&self) -> Option<usize> {
        let count = |parameter: &str| {
            let triples = self.lines.iter().flat_map(|it| it.words.windows(3));
            let is_step = |it: &&[&str]| it[..2] == [parameter, "-"] && it[2].parse::<u8>().is_ok();
            triples.filter(is_step).count()
        };
        let counts = self.function.parameters.iter().map(|name| count(name));
        let (index, most) = counts.enumerate().rev().max_by_key(|&(_, count)| count)?;
        (most > 0).then_some(index)
    }

    /// The last `if` that looks at a parameter, up to and including `line`.
    pub fn test_before(&self, line: Line, parameter: &str) -> Option<&Statement<'a>> {
        self.lines.iter().rfind(|it| {
            let mut test = it
                .words
                .iter()
                .skip_while(|word| !matches!(**word, "if" | "elif"));
            it.line <= line && test.any(|&word| word == parameter)
        })
    }
}
