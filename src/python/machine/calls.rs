//! Calls and returns, and the events that they put in the trace.

use std::{mem, rc::Rc};

use super::{Frame, Machine};
use crate::{
    puzzle::Peg,
    python::{
        budget::{Stop, raise},
        built_in::BuiltIn,
        code::{Function, Name},
        number,
        value::{Sequence, Value},
    },
    text::numeral::counted,
    trace::{Carry, FunctionId},
};

/// Python's own limit.
const MOST_OPEN_CALLS: usize = 1000;
/// The variables and unfinished expressions of all the open calls together.
const MOST_OPEN_VALUES: usize = 16_000;
/// The memory that an event takes in a trace, without its text.
const EVENT: usize = 64;

impl Machine<'_> {
    pub(super) fn call(&mut self, count: usize, keywords: &[Name]) -> Result<(), Stop> {
        self.budget.spend(4 + count)?;
        let mut arguments = self.stack.split_off(self.stack.len() - count);
        let named = arguments.split_off(count - keywords.len());
        let named = keywords.iter().copied().zip(named);
        let value = match self.pop() {
            Value::Function(function, defaults) => {
                let start = self.locals.len();
                self.bind(&function, arguments, named, &defaults)?;
                return self.enter(function, start);
            }
            Value::BuiltIn(BuiltIn::Print) => self.print(&arguments, named)?,
            Value::BuiltIn(_) | Value::Method(..) if !keywords.is_empty() => {
                return Err(Stop::NotOffered(format!("`{}=`", &self.names[keywords[0]])));
            }
            Value::BuiltIn(BuiltIn::Carry) => self.carry(&arguments)?,
            Value::BuiltIn(BuiltIn::Allowed) => self.allowed(&arguments)?,
            Value::BuiltIn(built_in) => built_in.call(&arguments, self.budget)?,
            Value::Method(list, method) => method.call(&list, &arguments, self.budget)?,
            other => raise!(TypeError, "'{}' object is not callable", other.type_name()),
        };
        self.stack.push(value);
        Ok(())
    }

    /// Adds a new call's local variables, with a value for each parameter.
    fn bind(
        &mut self,
        function: &Function,
        arguments: Vec<Value>,
        named: impl Iterator<Item = (Name, Value)>,
        defaults: &Sequence,
    ) -> Result<(), Stop> {
        let (name, parameters) = (&function.name, &function.locals[..function.parameters]);
        if arguments.len() > parameters.len() {
            let most = counted(parameters.len() as u64, "argument");
            raise!(
                TypeError,
                "{name}() takes {most}, but was given {}",
                arguments.len()
            );
        }
        self.budget.spend(function.locals.len())?;
        let start = self.locals.len();
        self.locals.extend(arguments.into_iter().map(Some));
        self.locals.resize(start + function.locals.len(), None);
        let values = &mut self.locals[start..start + parameters.len()];
        for (keyword, value) in named {
            let text = &self.names[keyword];
            match parameters.iter().position(|it| *it == keyword) {
                Some(index) if values[index].is_none() => values[index] = Some(value),
                Some(_) => raise!(
                    TypeError,
                    "{name}() got multiple values for argument '{text}'"
                ),
                None => raise!(TypeError, "{name}() has no parameter '{text}'"),
            }
        }
        for (value, default) in values
            .iter_mut()
            .rev()
            .zip(defaults.items.borrow().iter().rev())
        {
            value.get_or_insert_with(|| default.clone());
        }
        if let Some(index) = values.iter().position(Option::is_none) {
            let missing = &self.names[parameters[index]];
            raise!(TypeError, "{name}() is missing an argument for '{missing}'");
        }
        Ok(())
    }

    fn enter(&mut self, function: Rc<Function>, locals: usize) -> Result<(), Stop> {
        if self.waiting.len() == MOST_OPEN_CALLS {
            raise!(RecursionError, "maximum recursion depth exceeded");
        } else if self.locals.len() + self.stack.len() > MOST_OPEN_VALUES {
            return Err(Stop::TooLarge);
        }
        if function.line.is_some() {
            self.budget.reserve(EVENT)?;
            let mut arguments = Vec::with_capacity(function.parameters);
            for value in self.locals[locals..][..function.parameters]
                .iter()
                .flatten()
            {
                arguments.push(value.repr(self.budget)?);
            }
            let id = self.declare(&function)?;
            self.trace.call(id, arguments, self.running.line);
        }
        let frame = Frame {
            function,
            next: 0,
            line: self.running.line,
            locals,
            stack: self.stack.len(),
        };
        self.waiting.push(mem::replace(&mut self.running, frame));
        Ok(())
    }

    fn declare(&mut self, function: &Rc<Function>) -> Result<FunctionId, Stop> {
        self.budget.spend(self.declared.len() / 8)?;
        if let Some((_, id)) = self.declared.iter().find(|it| Rc::ptr_eq(&it.0, function)) {
            return Ok(*id);
        }
        let parameters = function.locals[..function.parameters].iter();
        let parameters = parameters.map(|&name| &self.names[name]);
        let id = self
            .trace
            .function(&function.name, parameters, function.line);
        self.declared.push((function.clone(), id));
        Ok(id)
    }

    pub(super) fn leave(&mut self) -> Result<(), Stop> {
        let value = self.pop();
        if self.running.function.line.is_some() {
            self.budget.reserve(EVENT)?;
            self.trace
                .returns(&value.repr(self.budget)?, self.running.line);
        }
        self.locals.truncate(self.running.locals);
        // It may return from inside a loop.
        self.stack.truncate(self.running.stack);
        self.stack.push(value);
        self.running = self.waiting.pop().expect("the top level does not return");
        Ok(())
    }

    fn print(
        &mut self,
        values: &[Value],
        named: impl Iterator<Item = (Name, Value)>,
    ) -> Result<Value, Stop> {
        let (mut separator, mut end) = (" ".to_owned(), "\n".to_owned());
        for (keyword, value) in named {
            let keyword = &self.names[keyword];
            let setting = match keyword {
                "sep" => &mut separator,
                "end" => &mut end,
                _ => return Err(Stop::NotOffered(format!("`{keyword}=`"))),
            };
            match value {
                Value::None => {}
                Value::Str(_) => *setting = value.to_text(self.budget)?,
                _ => raise!(TypeError, "{keyword} must be None or a string"),
            }
        }
        for (index, value) in values.iter().enumerate() {
            if index > 0 {
                self.write(&separator)?;
            }
            let text = value.to_text(self.budget)?;
            self.write(&text)?;
        }
        self.write(&end)?;
        Ok(Value::None)
    }

    fn write(&mut self, text: &str) -> Result<(), Stop> {
        let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count();
        self.budget.reserve(lines * EVENT + 4 * text.len())?;
        self.budget.spend(4 + 4 * lines + text.len() / 2)?;
        self.trace.write(text, self.running.line);
        Ok(())
    }

    fn carry(&mut self, arguments: &[Value]) -> Result<Value, Stop> {
        const USAGE: &str = "carry takes a disk's number and two pegs: carry(DISK, FROM, TO)";
        let [disk, from, to] = arguments else {
            raise!(TypeError, "{USAGE}");
        };
        let Some(disk) = disk.as_int() else {
            raise!(TypeError, "{USAGE}");
        };
        let disk = Some(i32::try_from(number::clamped(&disk)).map_err(|_| Stop::TooLarge)?);
        let (from, to) = (self.peg(from)?, self.peg(to)?);
        self.budget.reserve(EVENT)?;
        // The board has to try it too.
        self.budget.spend(12)?;
        self.trace
            .carry(Carry { disk, from, to }, self.running.line);
        Ok(Value::None)
    }

    fn allowed(&mut self, arguments: &[Value]) -> Result<Value, Stop> {
        let [from, to] = arguments else {
            raise!(TypeError, "allowed takes two pegs: allowed(FROM, TO)");
        };
        let (from, to) = (self.peg(from)?, self.peg(to)?);
        Ok(Value::Bool(
            self.towers.is_some_and(|it| it.rules.allows(from, to)),
        ))
    }

    fn peg(&mut self, value: &Value) -> Result<Peg, Stop> {
        if let (Value::Str(chars), Some(towers)) = (value, self.towers) {
            let is_named = |&peg: &Peg| towers.names[peg].chars().eq(chars.iter().copied());
            if let Some(peg) = Peg::ALL.into_iter().find(is_named) {
                return Ok(peg);
            }
        }
        raise!(ValueError, "{} is no peg", value.repr(self.budget)?)
    }
}
