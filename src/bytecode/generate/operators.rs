//! Primitive operations, and conditions that jump without making a `Boolean`.

use super::{Dest, Generator};
use crate::bytecode::assembler::Mark;
use crate::bytecode::{Instruction, MathOp, Numeric, Reg};
use crate::types::Type;
use crate::types::tree::{Constant, Expr, ExprKind, Primitive};

fn int_literal(expr: &Expr) -> Option<i32> {
    match expr.kind {
        ExprKind::Constant(Constant::Int(value)) => Some(value),
        ExprKind::Constant(Constant::Char(value)) => Some(value.into()),
        _ => None,
    }
}

fn boolean_literal(expr: &Expr) -> Option<bool> {
    if let ExprKind::Constant(Constant::Boolean(value)) = expr.kind { Some(value) } else { None }
}

fn math(op: MathOp, on: Numeric, dst: Reg, a: Reg, b: Reg) -> Instruction {
    match (op, on) {
        (MathOp::Add, Numeric::Int) => Instruction::AddInt { dst, a, b },
        (MathOp::Sub, Numeric::Int) => Instruction::SubInt { dst, a, b },
        (MathOp::Mul, Numeric::Int) => Instruction::MulInt { dst, a, b },
        (MathOp::Div, Numeric::Int) => Instruction::DivInt { dst, a, b },
        (MathOp::Rem, Numeric::Int) => Instruction::RemInt { dst, a, b },
        (MathOp::And, Numeric::Int) => Instruction::AndInt { dst, a, b },
        (MathOp::Xor, Numeric::Int) => Instruction::XorInt { dst, a, b },
        (MathOp::Less, Numeric::Int) => Instruction::LessInt { dst, a, b },
        (MathOp::Mul, Numeric::Long) => Instruction::MulLong { dst, a, b },
        (MathOp::Less, Numeric::Double) => Instruction::LessDouble { dst, a, b },
        (MathOp::Add, Numeric::Long) => Instruction::AddLong { dst, a, b },
        (MathOp::Add, Numeric::Double) => Instruction::AddDouble { dst, a, b },
        (MathOp::Sub, Numeric::Double) => Instruction::SubDouble { dst, a, b },
        (MathOp::Mul, Numeric::Double) => Instruction::MulDouble { dst, a, b },
        (MathOp::Div, Numeric::Double) => Instruction::DivDouble { dst, a, b },
        _ => Instruction::Math { op, on, dst, a, b },
    }
}

impl<'a> Generator<'_, 'a> {
    /// The registers of up to `N` operands. A missing one repeats the first.
    fn operands<const N: usize>(&mut self, operands: &'a [Expr]) -> [Reg; N] {
        let mut registers = [0; N];
        for index in 0..N {
            registers[index] = match operands.get(index) {
                Some(operand) => self.operand_before(operand, &operands[index + 1..]),
                None => registers[0],
            };
        }
        registers
    }

    /// For operations that take values of any class.
    fn untyped_operands(&mut self, operands: &'a [Expr]) -> [Reg; 2] {
        [self.unchecked_operand(&operands[0], &operands[1..]), self.unchecked_operand(&operands[1], &[])]
    }

    pub(super) fn primitive(&mut self, primitive: Primitive, operands: &'a [Expr], ty: &Type, dest: Dest) {
        match primitive {
            Primitive::ArraySize => self.guard_array(&operands[0], "read the array length"),
            Primitive::GetElement => self.guard_array(&operands[0], "load from [] array"),
            Primitive::SetElement => self.guard_array(&operands[0], "store to [] array"),
            _ => {}
        }
        match primitive {
            Primitive::Math(op, on) => self.arithmetic(op, on, operands, dest),
            Primitive::SwappedMath(op, on) => {
                let [b, a] = self.operands(operands);
                self.emit_to(dest, |dst| math(op, on, dst, a, b));
            }
            Primitive::Equals => {
                let [a, b] = self.untyped_operands(operands);
                self.emit_to(dest, |dst| Instruction::Equals { dst, a, b });
            }
            Primitive::Same => {
                let [a, b] = self.untyped_operands(operands);
                self.emit_to(dest, |dst| Instruction::Same { dst, a, b });
            }
            Primitive::IsNull => {
                let (a, b) = (self.unchecked_operand(&operands[0], &[]), self.push_constant(Constant::Null));
                self.emit_to(dest, |dst| Instruction::Same { dst, a, b });
            }
            Primitive::Concat => {
                let args = self.top;
                self.push_texts(operands);
                let count = self.top - args;
                self.emit_to(dest, |dst| Instruction::Concat { dst, args, count });
            }
            Primitive::NewArray(class) => {
                let (class, args) = (self.linker.array_class(class, ty, self.reification()), self.top);
                operands.iter().for_each(|operand| _ = self.pushed(operand));
                let count = self.top - args;
                self.emit_to(dest, |dst| Instruction::NewArray { dst, args, count, class });
            }
            Primitive::SetElement => {
                let [array, index, src] = self.operands(operands);
                self.emit(Instruction::SetElement { array, index, src });
                self.unit(dest);
            }
            Primitive::Convert(to) => self.simple(operands, dest, |dst, src, _| Instruction::Convert { to, dst, src }),
            Primitive::Not => self.simple(operands, dest, |dst, src, _| Instruction::Not { dst, src }),
            Primitive::ClassOf => self.simple(operands, dest, |dst, src, _| Instruction::ClassOf { dst, src }),
            Primitive::ArraySize => self.simple(operands, dest, |dst, array, _| Instruction::ArraySize { dst, array }),
            Primitive::GetElement => {
                self.simple(operands, dest, |dst, array, index| Instruction::GetElement { dst, array, index });
            }
        }
    }

    /// An instruction of a destination and one or two operands.
    fn simple(&mut self, operands: &'a [Expr], dest: Dest, instruction: impl FnOnce(Reg, Reg, Reg) -> Instruction) {
        let [a, b] = self.operands(operands);
        self.emit_to(dest, |dst| instruction(dst, a, b));
    }

    fn arithmetic(&mut self, op: MathOp, on: Numeric, operands: &'a [Expr], dest: Dest) {
        let with_literal = match (op, on, operands) {
            (MathOp::Div | MathOp::Rem, Numeric::Int, [a, b]) => int_literal(b).filter(|&b| b > 0).map(|b| (a, b)),
            (MathOp::Add | MathOp::Mul, Numeric::Int, [a, b]) => {
                int_literal(b).map(|b| (a, b)).or(int_literal(a).map(|a| (b, a)))
            }
            (MathOp::Sub, Numeric::Int, [a, b]) => int_literal(b).map(|b| (a, b.wrapping_neg())),
            _ => None,
        };
        let Some((operand, value)) = with_literal else {
            return self.simple(operands, dest, |dst, a, b| math(op, on, dst, a, b));
        };
        let a = self.operand(operand);
        self.emit_to(dest, |dst| match op {
            MathOp::Mul => Instruction::MulIntLiteral { dst, a, value },
            MathOp::Div => Instruction::DivIntLiteral { dst, a, value },
            MathOp::Rem => Instruction::RemIntLiteral { dst, a, value },
            _ => Instruction::AddIntLiteral { dst, a, value },
        });
    }

    /// Flattens `a + b + c` into one `Concat`.
    fn push_texts(&mut self, parts: &'a [Expr]) {
        for part in parts {
            if let ExprKind::Primitive(Primitive::Concat, inner) = &part.kind {
                self.push_texts(inner);
            } else if self.is_primitive_class(part) {
                self.push_primitive_class_text(part);
            } else if self.linker.builtins.is_printable(&part.ty) {
                self.pushed(part);
            } else {
                let dst = self.push();
                let src = self.scoped(|g| g.unchecked_operand(part, &[]));
                self.emit(Instruction::Stringify { dst, src });
            }
        }
    }

    /// Jumps to `target` if the condition is `wanted`, and else falls through.
    pub(super) fn jump_if(&mut self, condition: &'a Expr, wanted: bool, target: Mark) {
        let to = target.0;
        self.visit(condition, |g| match &condition.kind {
            ExprKind::Constant(Constant::Boolean(value)) if *value == wanted => g.code.jump(target),
            ExprKind::Constant(Constant::Boolean(_)) => {}
            ExprKind::If(parts) => g.jump_if_either(parts, wanted, target),
            ExprKind::Block(statements) if !statements.is_empty() => {
                g.statements(statements, statements.len() - 1);
                g.jump_if(&statements[statements.len() - 1], wanted, target);
            }
            ExprKind::Primitive(Primitive::Not, operands) => g.jump_if(&operands[0], !wanted, target),
            ExprKind::Primitive(Primitive::IsNull, operands) => {
                let src = g.unchecked_operand(&operands[0], &[]);
                g.emit(if wanted {
                    Instruction::JumpIfNull { src, to }
                } else {
                    Instruction::JumpIfNotNull { src, to }
                });
            }
            ExprKind::Primitive(Primitive::Same, operands) if g.is_missing(&operands[1]) => {
                let src = g.unchecked_operand(&operands[0], &[]);
                g.emit(if wanted {
                    Instruction::JumpIfAbsent { src, to }
                } else {
                    Instruction::JumpIfPresent { src, to }
                });
            }
            ExprKind::Primitive(Primitive::Same, operands) => {
                let [a, b] = g.untyped_operands(operands);
                g.emit(if wanted {
                    Instruction::JumpIfSame { a, b, to }
                } else {
                    Instruction::JumpIfNotSame { a, b, to }
                });
            }
            ExprKind::Primitive(
                primitive @ (Primitive::Math(op @ (MathOp::Less | MathOp::LessOrEqual), Numeric::Int)
                | Primitive::SwappedMath(op @ (MathOp::Less | MathOp::LessOrEqual), Numeric::Int)),
                operands,
            ) => {
                // The opposite of `a < b` is `b <= a`.
                let is_less = matches!(primitive, Primitive::Math(..)) == wanted;
                g.jump_if_ordered(operands, is_less, (*op == MathOp::Less) == wanted, target);
            }
            _ => {
                let src = g.operand(condition);
                g.emit(if wanted { Instruction::JumpIfTrue { src, to } } else { Instruction::JumpIfFalse { src, to } });
            }
        });
    }

    fn is_missing(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Object(class) if Some(class) == self.linker.builtins.missing)
    }

    /// An `if` as a condition, which `&&` and `||` are.
    fn jump_if_either(&mut self, [condition, then, otherwise]: &'a [Expr; 3], wanted: bool, target: Mark) {
        let end = self.code.mark();
        let settled = |value: bool| if value == wanted { target } else { end };
        if let Some(value) = boolean_literal(then) {
            self.jump_if(condition, true, settled(value));
            self.jump_if(otherwise, wanted, target);
        } else if let Some(value) = boolean_literal(otherwise) {
            self.jump_if(condition, false, settled(value));
            self.jump_if(then, wanted, target);
        } else {
            let second = self.code.mark();
            self.jump_if(condition, false, second);
            self.jump_if(then, wanted, target);
            self.code.jump(end);
            self.code.place(second);
            self.jump_if(otherwise, wanted, target);
        }
        self.code.place(end);
    }

    /// Jumps if the first `Int` is less than the second, or else greater; or equal to it unless `strictly`.
    fn jump_if_ordered(&mut self, operands: &'a [Expr], is_less: bool, strictly: bool, Mark(to): Mark) {
        let slack = if strictly {
            0
        } else if is_less {
            1
        } else {
            -1
        };
        let bound = int_literal(&operands[1]).and_then(|value| i16::try_from(i64::from(value) + slack).ok());
        let instruction = if let Some(value) = bound {
            let a = self.operand(&operands[0]);
            if is_less {
                Instruction::JumpIfLessIntLiteral { a, value, to }
            } else {
                Instruction::JumpIfGreaterIntLiteral { a, value, to }
            }
        } else {
            let [first, second] = self.operands(operands);
            let (a, b) = if is_less { (first, second) } else { (second, first) };
            if strictly {
                Instruction::JumpIfLessInt { a, b, to }
            } else {
                Instruction::JumpIfLessOrEqualInt { a, b, to }
            }
        };
        self.emit(instruction);
    }
}
