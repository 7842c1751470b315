//! Turns the parser's tree into operations, and refuses whatever is not offered. This file has the
//! statements, and `expression` the rest.

mod expression;

use std::rc::Rc;

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::{
    Refusal,
    code::{Function, Name, Names, Op, Variable},
    syntax::line_at,
    value::{Kind, Value},
};
use crate::trace::Line;

type Compiled = Result<(), Refusal>;

/// The top level of a program. The `source` is left out for code that the student does not see,
/// which then has no lines.
pub fn top_level(
    body: &[Stmt],
    source: Option<&str>,
    names: &mut Names,
) -> Result<Function, Refusal> {
    Compiler::new(source, names, false).body(body)
}

struct Compiler<'a> {
    source: Option<&'a str>,
    names: &'a mut Names,
    is_in_def: bool,
    code: Vec<(Op, Option<Line>)>,
    /// The variables of the comprehensions that are open, each with the name that it hides.
    hiding: Vec<(Name, Name)>,
}

impl<'a> Compiler<'a> {
    const fn new(source: Option<&'a str>, names: &'a mut Names, is_in_def: bool) -> Self {
        Self {
            source,
            names,
            is_in_def,
            code: Vec::new(),
            hiding: Vec::new(),
        }
    }

    fn body(mut self, statements: &[Stmt]) -> Result<Function, Refusal> {
        self.block(statements)?;
        self.code.push((Op::Push(Value::None), None));
        self.code.push((Op::Return, None));
        Ok(Function {
            code: self.code,
            ..Function::default()
        })
    }

    fn block(&mut self, statements: &[Stmt]) -> Compiled {
        statements.iter().try_for_each(|it| self.statement(it))
    }

    fn statement(&mut self, statement: &Stmt) -> Compiled {
        match statement {
            Stmt::FunctionDef(def) => self.define(def)?,
            Stmt::Return(_) if !self.is_in_def => {
                return self.refuse(statement, "A return has to be indented under its def.");
            }
            Stmt::Return(ast::StmtReturn { value, .. }) => {
                self.or_none(value.as_deref(), statement)?;
                self.emit(Op::Return, statement);
            }
            Stmt::Assign(ast::StmtAssign { targets, value, .. }) => {
                self.expression(value)?;
                for target in targets {
                    self.emit(Op::Copy(0), target);
                    self.assign(target)?;
                }
                self.emit(Op::Pop, statement);
            }
            Stmt::AugAssign(change) => self.change(change)?,
            Stmt::If(choice) => self.choose(choice)?,
            Stmt::While(ast::StmtWhile {
                test, body, orelse, ..
            }) if orelse.is_empty() => {
                let start = self.code.len();
                self.expression(test)?;
                let exit = self.emit(Op::JumpIf(false, 0), statement);
                self.block(body)?;
                self.close_loop(start, exit);
            }
            Stmt::For(each) if each.orelse.is_empty() && !each.is_async => {
                let start = self.open_loop(&each.iter, statement)?;
                self.assign(&each.target)?;
                self.block(&each.body)?;
                self.close_loop(start, start);
            }
            Stmt::Expr(ast::StmtExpr { value, .. }) => {
                self.expression(value)?;
                self.emit(Op::Pop, statement);
            }
            // A call that ends here returns from this line.
            Stmt::Pass(_) => _ = self.emit(Op::Jump(self.code.len() + 1), statement),
            Stmt::While(_) | Stmt::For(_) => {
                return self.not_offered(statement, "An else after a loop");
            }
            Stmt::AnnAssign(_) => return self.not_offered(statement, "A colon after a name"),
            _ => {
                let text = self.text_of(statement);
                let keyword = text.split(|c: char| !c.is_alphabetic()).next();
                return self.not_offered(statement, &format!("`{}`", keyword.unwrap_or(text)));
            }
        }
        Ok(())
    }

    fn define(&mut self, def: &ast::StmtFunctionDef) -> Compiled {
        let parameters = &def.parameters.args;
        if self.is_in_def {
            return self.not_offered(def, "A def inside a def");
        } else if def.is_async || !def.decorator_list.is_empty() {
            return self.not_offered(def, "Anything before def");
        } else if parameters.len() != def.parameters.len() {
            return self.not_offered(def, "A * or / among parameters");
        }
        let mut function = Compiler::new(self.source, self.names, true).body(&def.body)?;
        function.name = def.name.to_string();
        function.line = self.line_of(def);
        function.parameters = parameters.len();
        let mut defaults = 0;
        for parameter in parameters {
            let name = self.names.get(parameter.name());
            if function.locals.contains(&name) {
                return self.refuse(def, "Two parameters have the same name.");
            }
            function.locals.push(name);
            if let Some(default) = parameter.default() {
                self.expression(default)?;
                defaults += 1;
            }
        }
        localise(&mut function);
        self.emit(Op::Collect(Kind::Tuple, defaults), def);
        self.emit(Op::Define(Rc::new(function)), def);
        let variable = self.variable(&def.name);
        self.emit(Op::Store(variable), def);
        Ok(())
    }

    fn choose(&mut self, choice: &ast::StmtIf) -> Compiled {
        let first = (Some(&*choice.test), &choice.body);
        let others = choice.elif_else_clauses.iter();
        let mut exits = Vec::new();
        for (test, body) in
            std::iter::once(first).chain(others.map(|it| (it.test.as_ref(), &it.body)))
        {
            let Some(test) = test else {
                self.block(body)?;
                break;
            };
            self.expression(test)?;
            let skip = self.emit(Op::JumpIf(false, 0), test);
            self.block(body)?;
            exits.push(self.code.len());
            self.code.push((Op::Jump(0), None));
            self.land(skip);
        }
        for exit in exits {
            self.land(exit);
        }
        Ok(())
    }

    /// Gives the place of its [`Op::Next`].
    fn open_loop(&mut self, sequence: &Expr, node: &impl Ranged) -> Result<usize, Refusal> {
        self.expression(sequence)?;
        self.emit(Op::Push(Value::int(0)), node);
        Ok(self.emit(Op::Next(0), node))
    }

    fn close_loop(&mut self, start: usize, exit: usize) {
        self.code.push((Op::Jump(start), None));
        self.land(exit);
    }

    /// Gives the value on the stack to `target`.
    fn assign(&mut self, target: &Expr) -> Compiled {
        match target {
            Expr::Name(name) => {
                let variable = self.variable(&name.id);
                self.emit(Op::Store(variable), target);
            }
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                self.emit(Op::Unpack(elts.len()), target);
                elts.iter().try_for_each(|part| self.assign(part))?;
            }
            _ => {
                self.list_and_index(target)?;
                self.emit(Op::SetItem, target);
            }
        }
        Ok(())
    }

    /// `+=` and its like.
    fn change(&mut self, change: &ast::StmtAugAssign) -> Compiled {
        let target = &*change.target;
        self.check_operator(change.op, change)?;
        if target.is_name_expr() {
            self.expression(target)?;
            self.expression(&change.value)?;
            self.emit(Op::InPlace(change.op), change);
            return self.assign(target);
        }
        // Python works out the list and the index only once.
        self.list_and_index(target)?;
        for op in [Op::Copy(1), Op::Copy(1), Op::Index] {
            self.emit(op, change);
        }
        self.expression(&change.value)?;
        for op in [Op::InPlace(change.op), Op::Bury(2), Op::SetItem] {
            self.emit(op, change);
        }
        Ok(())
    }

    fn list_and_index(&mut self, target: &Expr) -> Compiled {
        match target {
            Expr::Subscript(item) if !item.slice.is_slice_expr() => {
                self.expression(&item.value)?;
                self.expression(&item.slice)
            }
            _ => self.not_offered(target, &format!("Assigning to `{}`", self.text_of(target))),
        }
    }

    /// Every variable is global until [`localise`] has seen the whole function.
    fn variable(&mut self, text: &str) -> Variable {
        let name = self.names.get(text);
        let inner = self.hiding.iter().rfind(|(hidden, _)| *hidden == name);
        Variable::Global(inner.map_or(name, |(_, inner)| *inner))
    }

    /// Gives the operation's place, so that a jump can [land](Self::land) later.
    fn emit(&mut self, op: Op, node: &impl Ranged) -> usize {
        self.code.push((op, self.line_of(node)));
        self.code.len() - 1
    }

    /// Makes an earlier jump go to the next operation.
    fn land(&mut self, jump: usize) {
        let here = self.code.len();
        if let Op::Jump(place) | Op::JumpIf(_, place) | Op::Next(place) = &mut self.code[jump].0 {
            *place = here;
        }
    }

    fn line_of(&self, node: &impl Ranged) -> Option<Line> {
        Some(line_at(self.source?, node.start()))
    }

    fn text_of(&self, node: &impl Ranged) -> &'a str {
        self.source.map_or("this", |source| &source[node.range()])
    }

    fn refuse(&self, node: &impl Ranged, cause: &str) -> Compiled {
        let (line, cause) = (self.line_of(node), cause.to_owned());
        Err(Refusal { line, cause })
    }

    fn not_offered(&self, node: &impl Ranged, what: &str) -> Compiled {
        Err(Refusal::not_offered(what, self.line_of(node)))
    }
}

/// Python's rule: a name that a function assigns to anywhere is local in all of it.
fn localise(function: &mut Function) {
    let locals = &mut function.locals;
    for (op, _) in &function.code {
        if let Op::Store(Variable::Global(name)) = op
            && !locals.contains(name)
        {
            locals.push(*name);
        }
    }
    for (op, _) in &mut function.code {
        if let Op::Load(variable) | Op::Store(variable) = op
            && let Variable::Global(name) = *variable
            && let Some(index) = locals.iter().position(|local| *local == name)
        {
            *variable = Variable::Local(index);
        }
    }
}
