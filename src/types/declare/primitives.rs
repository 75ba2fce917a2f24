//! The members of numbers, `Char`, `Boolean`, `String` and arrays that are instructions rather than calls.

use super::Source;
use super::members::PropertyPlan;
use crate::syntax::Span;
use crate::syntax::ast::Modifier;
use crate::types::tree::{Constant, Expr, ExprKind, MathOp, Primitive};
use crate::types::*;

#[derive(Clone, Copy, Debug)]
pub enum Intrinsic {
    Primitive(Primitive),
    /// Widens the operands to that class, and narrows the result to the function's. A missing operand is 1.
    Arithmetic(MathOp, ClassId),
    /// Converts the receiver to the function's result.
    Conversion,
    Identity,
    EnumValues,
}

const NUMBERS: [ClassId; 6] =
    [ClassId::BYTE, ClassId::SHORT, ClassId::INT, ClassId::LONG, ClassId::FLOAT, ClassId::DOUBLE];
const OPERATOR: &[Modifier] = &[Modifier::Operator];

/// The class that two operands are computed in.
fn promoted(a: ClassId, b: ClassId) -> ClassId {
    a.max(b).max(ClassId::INT)
}

impl Module {
    pub(super) fn intrinsic_named(&self, name: &str) -> Option<Intrinsic> {
        (!self.is_in_snippet() && name == "enumValues").then_some(Intrinsic::EnumValues)
    }

    fn add_intrinsic(
        &mut self,
        class: ClassId,
        name: &str,
        keywords: &[Modifier],
        signature: &[Type],
        body: Intrinsic,
    ) {
        let Some((result, inputs)) = signature.split_last() else { return };
        let names: &[&str] = if class.is_array() { &["index", "value"] } else { &["other"] };
        let parameter =
            |(ty, name): (&Type, &&str)| Parameter { name: (*name).into(), ty: ty.clone(), ..Default::default() };
        let function = Function {
            modifiers: Modifiers::of(keywords),
            parameters: inputs.iter().zip(names).map(parameter).collect(),
            result: result.clone(),
            ..self.blank_function(name, self.symbols[class].span, Owner::Class(class), Source::Intrinsic(body))
        };
        match name {
            "size" | "code" => drop(self.add_property(PropertyPlan { getter: function, ..PropertyPlan::default() })),
            _ => drop(self.add_function(function)),
        }
    }

    fn add_arithmetic(&mut self, class: ClassId, name: &str, keywords: &[Modifier], op: MathOp, signature: &[ClassId]) {
        let other = if signature.len() == 2 { signature[0] } else { class };
        let signature: Vec<_> = signature.iter().copied().map(Type::of).collect();
        self.add_intrinsic(class, name, keywords, &signature, Intrinsic::Arithmetic(op, promoted(class, other)));
    }

    pub(super) fn declare_intrinsics(&mut self, class: ClassId) {
        let (int, own) = (Type::of(ClassId::INT), self.symbols[class].ty().clone());
        if let Some(element) = own.array_element() {
            let (get, set) = ([int.clone(), element.clone()], [int.clone(), element, Type::of(ClassId::UNIT)]);
            self.add_intrinsic(class, "size", &[], &[int], Intrinsic::Primitive(Primitive::ArraySize));
            self.add_intrinsic(class, "get", OPERATOR, &get, Intrinsic::Primitive(Primitive::GetElement));
            self.add_intrinsic(class, "set", OPERATOR, &set, Intrinsic::Primitive(Primitive::SetElement));
        } else if class == ClassId::STRING {
            self.add_intrinsic(class, "plus", OPERATOR, &[Type::top(), own], Intrinsic::Primitive(Primitive::Concat));
        } else if class.is_primitive() {
            let comparison = [Modifier::Operator, Modifier::Override];
            self.add_arithmetic(class, "compareTo", &comparison, MathOp::Compare, &[class, ClassId::INT]);
            if class == ClassId::BOOLEAN {
                self.add_intrinsic(class, "not", OPERATOR, &[own], Intrinsic::Primitive(Primitive::Not));
            } else {
                self.declare_arithmetic(class);
            }
        }
    }

    fn declare_arithmetic(&mut self, class: ClassId) {
        use MathOp::*;
        self.add_arithmetic(class, "inc", OPERATOR, Add, &[class]);
        self.add_arithmetic(class, "dec", OPERATOR, Sub, &[class]);
        for target in NUMBERS.into_iter().chain([ClassId::CHAR]) {
            let keywords: &[Modifier] = if class == ClassId::CHAR { &[] } else { &[Modifier::Override] };
            let name = format!("to{}", self.symbols[target].name);
            self.add_intrinsic(class, &name, keywords, &[Type::of(target)], Intrinsic::Conversion);
        }
        if class == ClassId::CHAR {
            self.add_intrinsic(class, "code", &[], &[Type::of(ClassId::INT)], Intrinsic::Conversion);
            self.add_arithmetic(class, "plus", OPERATOR, Add, &[ClassId::INT, class]);
            self.add_arithmetic(class, "minus", OPERATOR, Sub, &[ClassId::INT, class]);
            return self.add_arithmetic(class, "minus", OPERATOR, Sub, &[class, ClassId::INT]);
        }
        self.add_arithmetic(class, "unaryMinus", OPERATOR, Neg, &[promoted(class, class)]);
        self.add_intrinsic(class, "unaryPlus", OPERATOR, &[Type::of(promoted(class, class))], Intrinsic::Conversion);
        for other in NUMBERS {
            for (name, op) in [("plus", Add), ("minus", Sub), ("times", Mul), ("div", Div), ("rem", Rem)] {
                self.add_arithmetic(class, name, OPERATOR, op, &[other, promoted(class, other)]);
            }
            if other != class {
                self.add_arithmetic(class, "compareTo", OPERATOR, Compare, &[other, ClassId::INT]);
            }
        }
        if class == ClassId::INT || class == ClassId::LONG {
            self.add_arithmetic(class, "inv", &[], Inv, &[class]);
            for (name, op) in [("and", And), ("or", Or), ("xor", Xor), ("shl", Shl), ("shr", Shr), ("ushr", Ushr)] {
                let other = if matches!(op, And | Or | Xor) { class } else { ClassId::INT };
                self.add_arithmetic(class, name, &[Modifier::Infix], op, &[other, class]);
            }
        }
    }
}

/// `value`, which is a `from`, as a `to`.
fn convert(value: Expr, from: ClassId, to: ClassId) -> Expr {
    let span = value.span;
    match (&value.kind, to, to.numeric()) {
        (ExprKind::Constant(Constant::Int(n)), ClassId::LONG, _) => Expr::constant(Constant::Long((*n).into()), span),
        (ExprKind::Constant(Constant::Int(n)), ClassId::DOUBLE, _) => {
            Expr::constant(Constant::Double((*n).into()), span)
        }
        (_, _, Some(numeric)) if from != to => Expr::primitive(Primitive::Convert(numeric), vec![value], to, span),
        _ => value,
    }
}

impl Intrinsic {
    /// What a call of the function comes to.
    pub fn lower(
        self,
        function: &Function,
        mut operands: Vec<Expr>,
        type_arguments: &[Type],
        ty: Type,
        span: Span,
    ) -> Expr {
        let (own, result) = (function.class().unwrap_or_default(), function.result.class().unwrap_or_default());
        let kind = match self {
            Intrinsic::Primitive(Primitive::Concat) => return Expr::concat(operands, span),
            Intrinsic::Primitive(primitive) => ExprKind::Primitive(primitive, operands),
            Intrinsic::EnumValues => ExprKind::EnumValues(type_arguments.first().cloned().unwrap_or_default()),
            Intrinsic::Identity | Intrinsic::Conversion => {
                let value = operands.pop().unwrap_or_else(|| Expr::error(span));
                let value = if matches!(self, Intrinsic::Conversion) { convert(value, own, result) } else { value };
                ExprKind::Block(vec![value])
            }
            Intrinsic::Arithmetic(op, on) => {
                if operands.len() == 1 && !matches!(op, MathOp::Neg | MathOp::Inv) {
                    operands.push(Expr::constant(Constant::Int(1), span));
                }
                let other = function.parameters.first().and_then(|it| it.ty.class()).unwrap_or(ClassId::INT);
                let other = if matches!(op, MathOp::Shl | MathOp::Shr | MathOp::Ushr) { on } else { other };
                let widen = |(value, from)| if on == ClassId::INT { value } else { convert(value, from, on) };
                let operands = operands.into_iter().zip([own, other]).map(widen).collect();
                let computed = if op == MathOp::Compare { ClassId::INT } else { on };
                return convert(Expr::math(op, on, operands, computed, span), computed, result);
            }
        };
        Expr { kind, ty, span }
    }
}
