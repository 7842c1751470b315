//! Runs operations, one at a time. `calls` has the operations that call and return.

mod calls;

use std::rc::Rc;

use super::{
    Towers,
    budget::{Budget, Stop, raise},
    built_in::{self, BuiltIn},
    code::{Function, Names, Op, Variable},
    number, operators,
    value::Value,
};
use crate::trace::{Builder, FunctionId, Line};

pub struct Machine<'a> {
    names: &'a Names,
    towers: Option<&'a Towers>,
    budget: &'a mut Budget,
    pub trace: Builder,
    /// The functions that the trace knows.
    declared: Vec<(Rc<Function>, FunctionId)>,
    /// A variable is None until it is given a value.
    globals: Vec<Option<Value>>,
    /// Those of every open call, end to end.
    locals: Vec<Option<Value>>,
    stack: Vec<Value>,
    running: Frame,
    waiting: Vec<Frame>,
}

/// An open call.
#[derive(Default)]
struct Frame {
    function: Rc<Function>,
    /// The place of its next operation.
    next: usize,
    line: Option<Line>,
    /// Where its part of [`Machine::locals`] starts.
    locals: usize,
    /// Where its part of [`Machine::stack`] starts.
    stack: usize,
}

impl<'a> Machine<'a> {
    pub fn new(
        source: &str,
        names: &'a Names,
        towers: Option<&'a Towers>,
        budget: &'a mut Budget,
    ) -> Self {
        let at_start = |name: &String| match name.parse() {
            Ok(BuiltIn::Carry | BuiltIn::Allowed) if towers.is_none() => None,
            Ok(built_in) => Some(Value::BuiltIn(built_in)),
            // A pasted program may test this.
            Err(_) if name == "__name__" => Some(Value::Str("__main__".chars().collect())),
            Err(_) => None,
        };
        Self {
            names,
            towers,
            budget,
            trace: Builder::new(source),
            declared: Vec::new(),
            globals: names.texts.iter().map(at_start).collect(),
            locals: Vec::new(),
            stack: Vec::new(),
            running: Frame::default(),
            waiting: Vec::new(),
        }
    }

    /// Drops what has been traced so far. The global variables stay.
    pub fn restart_trace(&mut self, source: &str) {
        self.trace = Builder::new(source);
        self.declared.clear();
    }

    /// The line that ran last.
    pub const fn line(&self) -> Option<Line> {
        self.running.line
    }

    pub fn run(&mut self, top_level: &Rc<Function>) -> Result<(), Stop> {
        self.running = Frame {
            function: top_level.clone(),
            ..Frame::default()
        };
        loop {
            let function = self.running.function.clone();
            // Only a call or a return leads to another function's code.
            loop {
                let (op, line) = &function.code[self.running.next];
                self.running.next += 1;
                self.running.line = line.or(self.running.line);
                self.budget.spend(1)?;
                if matches!(op, Op::Return) && self.waiting.is_empty() {
                    self.stack.clear();
                    return Ok(());
                }
                self.perform(op)?;
                if matches!(op, Op::Call(..) | Op::Return) {
                    break;
                }
            }
        }
    }

    /// As a function of its own, it would take longer to enter and leave than most operations take.
    #[inline(always)]
    fn perform(&mut self, op: &Op) -> Result<(), Stop> {
        match *op {
            Op::Push(ref value) => self.stack.push(value.clone()),
            Op::Pop => _ = self.pop(),
            Op::Copy(above) => self.stack.push(self.under(above).clone()),
            Op::Bury(others) => {
                let value = self.pop();
                self.stack.insert(self.stack.len() - others, value);
            }
            Op::Load(variable) => {
                let value = self.load(variable)?;
                self.stack.push(value);
            }
            Op::Store(variable) => *self.slot(variable) = Some(self.pop()),
            Op::Unary(operator) => {
                let value = operators::unary(operator, &self.pop(), self.budget)?;
                self.stack.push(value);
            }
            Op::Binary(operator) => {
                let [left, right] = self.operands();
                self.stack
                    .push(operators::binary(&left, operator, &right, self.budget)?);
            }
            Op::InPlace(operator) => {
                let [left, right] = self.operands();
                self.stack
                    .push(operators::in_place(&left, operator, &right, self.budget)?);
            }
            Op::Compare(operator) => {
                let [left, right] = self.operands();
                let holds = operators::compare(&left, operator, &right, self.budget)?;
                self.stack.push(Value::Bool(holds));
            }
            Op::Index => {
                let [value, index] = self.operands();
                let place = operators::place(&value, &index)?;
                self.stack.extend(value.item(place, self.budget)?);
            }
            Op::SetItem => {
                let [item, list, index] = self.operands();
                operators::set_item(&list, &index, item)?;
            }
            Op::Slice => {
                let [value, bounds @ ..] = self.operands::<4>();
                self.stack
                    .push(operators::slice(&value, &bounds, self.budget)?);
            }
            Op::Collect(kind, count) => {
                let items = self.stack.drain(self.stack.len() - count..);
                let sequence = self.budget.sequence(kind, count, items)?;
                self.stack.push(sequence);
            }
            Op::Unpack(count) => self.unpack(count)?,
            Op::Append(loops) => {
                let item = self.pop();
                if let Value::Sequence(list) = self.under(2 * loops).clone() {
                    built_in::append(&list, item, self.budget)?;
                }
            }
            Op::Join(count) => {
                self.budget.spend(4 * count)?;
                let mut text = String::new();
                for part in self.stack.drain(self.stack.len() - count..) {
                    text += &part.to_text(self.budget)?;
                }
                self.stack.push(self.budget.text(&text)?);
            }
            Op::Method(method) => {
                let value = self.pop();
                let Some(list) = value.as_list() else {
                    let name = value.type_name();
                    raise!(
                        AttributeError,
                        "'{name}' object has no attribute '{method}'"
                    );
                };
                self.stack.push(Value::Method(list.clone(), method));
            }
            Op::Define(ref function) => {
                if let Value::Sequence(defaults) = self.pop() {
                    self.stack.push(Value::Function(function.clone(), defaults));
                }
            }
            Op::Call(count, ref keywords) => self.call(count, keywords)?,
            Op::Return => self.leave()?,
            Op::Jump(place) => self.running.next = place,
            Op::JumpIf(truth, place) => {
                if self.pop().is_true() == truth {
                    self.running.next = place;
                }
            }
            Op::Next(end) => self.go_round(end)?,
        }
        Ok(())
    }

    fn load(&mut self, variable: Variable) -> Result<Value, Stop> {
        if let Some(value) = self.slot(variable) {
            return Ok(value.clone());
        }
        match variable {
            Variable::Local(index) => {
                let name = &self.names[self.running.function.locals[index]];
                raise!(
                    UnboundLocalError,
                    "'{name}' is used before it is given a value"
                )
            }
            Variable::Global(name) => match &self.names[name] {
                name if is_pythons(name) => Err(Stop::NotOffered(format!("`{name}`"))),
                name => raise!(NameError, "name '{name}' is not defined"),
            },
        }
    }

    fn slot(&mut self, variable: Variable) -> &mut Option<Value> {
        match variable {
            Variable::Global(name) => &mut self.globals[name.0],
            Variable::Local(index) => &mut self.locals[self.running.locals + index],
        }
    }

    fn unpack(&mut self, count: usize) -> Result<(), Stop> {
        let value = self.pop();
        match value.length() {
            None => raise!(
                TypeError,
                "cannot unpack non-iterable {} object",
                value.type_name()
            ),
            Some(length) if length != count => {
                raise!(ValueError, "{count} names cannot take {length} values")
            }
            Some(_) => self
                .stack
                .extend(value.items(self.budget)?.into_iter().rev()),
        }
        Ok(())
    }

    fn go_round(&mut self, end: usize) -> Result<(), Stop> {
        let [sequence, place] = self.operands();
        let place = place.as_int().map_or(0, |it| number::clamped(&it));
        self.budget.spend(3)?;
        match sequence.item(place.unsigned_abs(), self.budget)? {
            Some(item) => self.stack.extend([sequence, Value::int(place + 1), item]),
            None => self.running.next = end,
        }
        Ok(())
    }

    fn pop(&mut self) -> Value {
        self.stack.pop().expect("an operation follows its operands")
    }

    fn operands<const N: usize>(&mut self) -> [Value; N] {
        let mut operands = std::array::from_fn(|_| self.pop());
        operands.reverse();
        operands
    }

    /// The value that has so many above it on the stack.
    fn under(&self, above: usize) -> &Value {
        &self.stack[self.stack.len() - 1 - above]
    }
}

/// Whether Python itself would know the name.
fn is_pythons(name: &str) -> bool {
    const MINOR_VERSION: u8 = 12;
    ruff_python_stdlib::builtins::is_python_builtin(name, MINOR_VERSION, false)
}
