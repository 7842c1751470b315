//! The operations that leave an expression's value on the stack.

use dashu_int::IBig;
use ruff_python_ast::{
    self as ast, BoolOp, CmpOp, ConversionFlag, Expr, FStringPart, InterpolatedStringElement,
    Number, Operator, UnaryOp,
    visitor::{Visitor, walk_expr},
};
use ruff_text_size::Ranged;

use super::{Compiled, Compiler};
use crate::python::{
    code::Op,
    value::{Kind, Value},
};

impl Compiler<'_> {
    pub(super) fn expression(&mut self, node: &Expr) -> Compiled {
        let op = match node {
            Expr::NoneLiteral(_) => Op::Push(Value::None),
            Expr::BooleanLiteral(truth) => Op::Push(Value::Bool(truth.value)),
            Expr::StringLiteral(text) => push_text(text.value.to_str()),
            Expr::NumberLiteral(number) => match whole_number(&number.value) {
                Some(number) => Op::Push(Value::int(number)),
                None => return self.not_offered(node, "A number that is not whole"),
            },
            Expr::Name(name) => Op::Load(self.variable(&name.id)),
            Expr::List(list) => Op::Collect(Kind::List, self.each(&list.elts)?),
            Expr::Tuple(tuple) => Op::Collect(Kind::Tuple, self.each(&tuple.elts)?),
            Expr::UnaryOp(unary) if unary.op != UnaryOp::Invert => {
                self.expression(&unary.operand)?;
                Op::Unary(unary.op)
            }
            Expr::BinOp(binary) => {
                self.check_operator(binary.op, node)?;
                self.each([&*binary.left, &*binary.right])?;
                Op::Binary(binary.op)
            }
            Expr::Attribute(attribute) => {
                let Ok(method) = attribute.attr.parse() else {
                    return self.not_offered(node, &format!("`.{}`", attribute.attr));
                };
                self.expression(&attribute.value)?;
                Op::Method(method)
            }
            Expr::Subscript(item) => return self.subscript(item),
            Expr::Call(call) => return self.call(call),
            Expr::BoolOp(chain) => return self.logic(chain),
            Expr::Compare(chain) => return self.compare(chain),
            Expr::If(choice) => return self.either(choice),
            Expr::ListComp(list) => return self.comprehension(list),
            Expr::FString(text) => return self.f_string(text),
            _ => return self.not_offered(node, description(node)),
        };
        self.emit(op, node);
        Ok(())
    }

    /// Gives how many there are.
    fn each<'e>(
        &mut self,
        nodes: impl IntoIterator<Item = &'e Expr>,
    ) -> Result<usize, crate::python::Refusal> {
        let mut count = 0;
        for node in nodes {
            self.expression(node)?;
            count += 1;
        }
        Ok(count)
    }

    /// For a part of `whole` that may be left out.
    pub(super) fn or_none(&mut self, part: Option<&Expr>, whole: &impl Ranged) -> Compiled {
        match part {
            Some(part) => self.expression(part)?,
            None => _ = self.emit(Op::Push(Value::None), whole),
        }
        Ok(())
    }

    pub(super) fn check_operator(&self, operator: Operator, node: &impl Ranged) -> Compiled {
        use Operator::{Add, BitXor, Div, FloorDiv, Mod, Mult, Pow, Sub};
        match operator {
            Add | Sub | Mult | FloorDiv | Mod | Pow => Ok(()),
            Div => self.refuse(
                node,
                "`/` is not offered here. Whole numbers are divided with //.",
            ),
            BitXor => self.refuse(node, "`^` is not offered here. A power is written with **."),
            _ => self.not_offered(node, &format!("`{operator}`")),
        }
    }

    fn subscript(&mut self, item: &ast::ExprSubscript) -> Compiled {
        self.expression(&item.value)?;
        if let Expr::Slice(slice) = &*item.slice {
            for bound in [&slice.lower, &slice.upper, &slice.step] {
                self.or_none(bound.as_deref(), item)?;
            }
            self.emit(Op::Slice, item);
        } else {
            self.expression(&item.slice)?;
            self.emit(Op::Index, item);
        }
        Ok(())
    }

    fn call(&mut self, call: &ast::ExprCall) -> Compiled {
        self.expression(&call.func)?;
        self.each(&call.arguments.args)?;
        let mut keywords = Vec::new();
        for keyword in &call.arguments.keywords {
            let Some(name) = &keyword.arg else {
                return self.not_offered(call, "Unpacking with **");
            };
            keywords.push(self.names.get(name));
            self.expression(&keyword.value)?;
        }
        self.emit(Op::Call(call.arguments.len(), keywords), call);
        Ok(())
    }

    /// `and` and `or` give the operand that settles the matter, and leave out the later ones.
    fn logic(&mut self, chain: &ast::ExprBoolOp) -> Compiled {
        let mut exits = Vec::new();
        for (index, operand) in chain.values.iter().enumerate() {
            if index > 0 {
                self.emit(Op::Copy(0), chain);
                exits.push(self.emit(Op::JumpIf(chain.op == BoolOp::Or, 0), chain));
                self.emit(Op::Pop, chain);
            }
            self.expression(operand)?;
        }
        for exit in exits {
            self.land(exit);
        }
        Ok(())
    }

    /// `a < b < c` is `a < b and b < c`, with `b` worked out once.
    fn compare(&mut self, chain: &ast::ExprCompare) -> Compiled {
        self.expression(&chain.left)?;
        let mut failures = Vec::new();
        for (index, (&operator, right)) in chain.ops.iter().zip(&chain.comparators).enumerate() {
            let is_unique = matches!(right, Expr::NoneLiteral(_) | Expr::BooleanLiteral(_));
            if matches!(operator, CmpOp::Is | CmpOp::IsNot) && !is_unique {
                return self.refuse(chain, "`is` is offered only for None. Compare with ==.");
            }
            self.expression(right)?;
            if index + 1 == chain.ops.len() {
                self.emit(Op::Compare(operator), chain);
            } else {
                for op in [Op::Copy(0), Op::Bury(2), Op::Compare(operator)] {
                    self.emit(op, chain);
                }
                failures.push(self.emit(Op::JumpIf(false, 0), chain));
            }
        }
        if !failures.is_empty() {
            let exit = self.emit(Op::Jump(0), chain);
            for failure in failures {
                self.land(failure);
            }
            self.emit(Op::Pop, chain);
            self.emit(Op::Push(Value::Bool(false)), chain);
            self.land(exit);
        }
        Ok(())
    }

    fn either(&mut self, choice: &ast::ExprIf) -> Compiled {
        self.expression(&choice.test)?;
        let skip = self.emit(Op::JumpIf(false, 0), choice);
        self.expression(&choice.body)?;
        let exit = self.emit(Op::Jump(0), choice);
        self.land(skip);
        self.expression(&choice.orelse)?;
        self.land(exit);
        Ok(())
    }

    fn comprehension(&mut self, list: &ast::ExprListComp) -> Compiled {
        let outer = self.hiding.len();
        self.emit(Op::Collect(Kind::List, 0), list);
        let mut starts = Vec::new();
        for generator in &list.generators {
            if generator.is_async {
                return self.not_offered(list, "`async`");
            }
            let start = self.open_loop(&generator.iter, list)?;
            // Only its first sequence can see the variables that a comprehension hides.
            if starts.is_empty() {
                for generator in &list.generators {
                    Hider(self).visit_expr(&generator.target);
                }
            }
            starts.push(start);
            self.assign(&generator.target)?;
            for test in &generator.ifs {
                self.expression(test)?;
                self.emit(Op::JumpIf(false, start), list);
            }
        }
        self.expression(&list.elt)?;
        self.emit(Op::Append(starts.len()), list);
        for start in starts.into_iter().rev() {
            self.close_loop(start, start);
        }
        self.hiding.truncate(outer);
        Ok(())
    }

    fn f_string(&mut self, text: &ast::ExprFString) -> Compiled {
        let mut count = 0;
        for part in &text.value {
            match part {
                FStringPart::Literal(plain) => _ = self.emit(push_text(&plain.value), text),
                FStringPart::FString(inner) => {
                    inner.elements.iter().try_for_each(|it| self.field(it))?;
                    self.emit(Op::Join(inner.elements.len()), text);
                }
            }
            count += 1;
        }
        if count > 1 {
            self.emit(Op::Join(count), text);
        }
        Ok(())
    }

    fn field(&mut self, element: &InterpolatedStringElement) -> Compiled {
        let field = match element {
            InterpolatedStringElement::Interpolation(field) => field,
            InterpolatedStringElement::Literal(plain) => {
                self.emit(push_text(&plain.value), element);
                return Ok(());
            }
        };
        let is_plain = field.debug_text.is_none() && field.format_spec.is_none();
        if !is_plain || field.conversion != ConversionFlag::None {
            return self.not_offered(field, "A format after the value in an f-string");
        }
        self.expression(&field.expression)
    }
}

/// Gives each variable that a comprehension assigns to a name of its own.
struct Hider<'a, 'b>(&'a mut Compiler<'b>);

impl Visitor<'_> for Hider<'_, '_> {
    fn visit_expr(&mut self, target: &Expr) {
        let Self(compiler) = self;
        match target {
            Expr::Name(name) if name.ctx.is_store() => {
                let names = (compiler.names.get(&name.id), compiler.names.fresh(&name.id));
                compiler.hiding.push(names);
            }
            _ => walk_expr(self, target),
        }
    }
}

fn push_text(text: &str) -> Op {
    Op::Push(Value::Str(text.chars().collect()))
}

fn whole_number(number: &Number) -> Option<IBig> {
    // The parser keeps a large one as it was typed.
    let text = number.as_int()?.to_string().to_lowercase();
    Some(IBig::from_str_with_radix_prefix(&text).ok()?.0)
}

const fn description(node: &Expr) -> &'static str {
    match node {
        Expr::Dict(_) | Expr::DictComp(_) => "A dictionary",
        Expr::Set(_) | Expr::SetComp(_) => "A set",
        Expr::Generator(_) => "A comprehension without its square brackets",
        Expr::Lambda(_) => "`lambda`",
        Expr::Yield(_) | Expr::YieldFrom(_) => "`yield`",
        Expr::Starred(_) => "Unpacking with *",
        Expr::Named(_) => "`:=`",
        Expr::UnaryOp(_) => "`~`",
        Expr::EllipsisLiteral(_) => "`...`",
        _ => "This kind of expression",
    }
}
