//! Typed code as a flat list of operations on a stack of values. Running it needs no recursion of ours.

use std::{collections::HashMap, rc::Rc};

use ruff_python_ast::{CmpOp, Operator, UnaryOp};

use super::{built_in::Method, value::Kind, value::Value};
use crate::trace::Line;

/// A `def`, or the top level of a program.
#[derive(Default)]
pub struct Function {
    pub name: String,
    /// That of its `def`. A function that the lesson gives has no lines, and is not traced.
    pub line: Option<Line>,
    /// The parameters, and then the other local variables.
    pub locals: Vec<Name>,
    pub parameters: usize,
    /// An operation with no line counts as part of the one before it.
    pub code: Vec<(Op, Option<Line>)>,
}

/// An operation takes its operands from the top of the stack, and leaves its result there. A place
/// to jump to is an index in [`Function::code`].
pub enum Op {
    Push(Value),
    Pop,
    /// Copies the value that has so many above it.
    Copy(usize),
    /// Puts the top value under so many others.
    Bury(usize),
    Load(Variable),
    Store(Variable),
    Unary(UnaryOp),
    Binary(Operator),
    InPlace(Operator),
    Compare(CmpOp),
    Index,
    SetItem,
    Slice,
    /// Makes a list or tuple of so many values.
    Collect(Kind, usize),
    /// The reverse, with the first item on top.
    Unpack(usize),
    /// Adds a value to a comprehension's list, which lies under so many loops.
    Append(usize),
    /// Makes an f-string of so many values.
    Join(usize),
    Method(Method),
    /// Makes a function, with a tuple of default values.
    Define(Rc<Function>),
    /// So many arguments, of which the last ones have these keywords.
    Call(usize, Vec<Name>),
    Return,
    Jump(usize),
    /// Jumps if the value's truth is this.
    JumpIf(bool, usize),
    /// A loop keeps its sequence and a place in it on the stack. This gives the next item, or else
    /// takes those two off and jumps.
    Next(usize),
}

#[derive(Clone, Copy)]
pub enum Variable {
    Global(Name),
    /// An index in [`Function::locals`].
    Local(usize),
}

/// A name's index in [`Names`], and so among the global variables.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(pub usize);

#[derive(Default)]
pub struct Names {
    pub texts: Vec<String>,
    known: HashMap<String, Name>,
}

impl Names {
    pub fn get(&mut self, text: &str) -> Name {
        if let Some(&name) = self.known.get(text) {
            return name;
        }
        let name = self.fresh(text);
        self.known.insert(text.to_owned(), name);
        name
    }

    /// One that differs from all others, as a comprehension's variable does.
    pub fn fresh(&mut self, text: &str) -> Name {
        self.texts.push(text.to_owned());
        Name(self.texts.len() - 1)
    }
}

impl std::ops::Index<Name> for Names {
    type Output = str;

    fn index(&self, name: Name) -> &str {
        &self.texts[name.0]
    }
}
