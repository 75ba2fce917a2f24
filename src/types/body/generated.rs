//! The bodies of the functions that the compiler adds.

use crate::syntax::ast::Modifier;
use crate::types::declare::Generated;
use crate::types::scope::{Frame, FrameKind};
use crate::types::tree::{Expr, ExprKind, MathOp, Primitive};
use crate::types::*;

impl Module {
    pub(super) fn generated_body(&mut self, id: FunctionId, generated: Generated, frame: &Frame) -> Expr {
        let function = self.symbols[id].clone();
        let (class, span, result) = (function.class().unwrap_or_default(), function.span, function.result.clone());
        let mut operands: Vec<Expr> =
            self.parameter_locals(id).into_iter().map(|local| self.local(local, span)).collect();
        let entries =
            || Expr::new(ExprKind::EnumValues(Type::of(class)), Type::generic(ClassId::ARRAY, [Type::of(class)]), span);
        match generated {
            Generated::Component(field) => self.field(field, span),
            Generated::Copy => {
                Expr::new(ExprKind::New(self.symbols[class].constructors[0], operands.split_off(1)), result, span)
            }
            Generated::Equals => self.generated_equals(class, operands.swap_remove(1), span),
            Generated::HashCode => self.generated_hash_code(class, span),
            Generated::ToString => self.generated_text(class, span),
            Generated::EnumValues => {
                let entries = self.symbols[class].entries.iter().map(|(entry, _)| self.field(*entry, span)).collect();
                Expr::new(ExprKind::Primitive(Primitive::NewArray(ClassId::ARRAY), entries), result, span)
            }
            Generated::EnumValueOf => {
                let name = Expr::text(&self.symbols.qualified_name(class).unwrap_or_default(), span);
                self.support_call("entryNamed", vec![entries(), name, operands.swap_remove(0)], span).with_type(result)
            }
            Generated::EnumEntries => {
                self.library_call("kotlin.enums.entriesOf", vec![entries()], span).with_type(result)
            }
            Generated::EnumInitializer => {
                self.enter_frame(&Frame { kind: FrameKind::Initializer, ..frame.clone() });
                self.create_entries(class)
            }
            Generated::StaticInitializer(property) => {
                self.infer_property(property);
                self.initialize_property(property).unwrap_or(Expr::unit(span))
            }
            Generated::Delegation(field, target) => {
                operands[0] = self.field(field, span);
                self.direct_call(target, operands, span).with_type(result)
            }
            Generated::Defaults(target) => self.direct_call(target, operands, span),
            Generated::Entry => Expr::error(span),
        }
    }

    fn generated_equals(&mut self, class: ClassId, other: Expr, span: Span) -> Expr {
        let ty = self.symbols[class].ty().clone();
        let is_same =
            Expr::test(Primitive::Same, vec![self.local(self.symbols[class].this, span), other.clone()], span);
        let mut refutations = vec![(is_same, Expr::boolean(true, span))];
        let mut refute = |test: Expr| refutations.push((test.negated_if(true), Expr::boolean(false, span)));
        refute(other.clone().is(ty.clone(), span));
        for field in self.constructor_properties(class) {
            let own = self.field(field, span);
            let theirs = Expr::new(
                ExprKind::Field(Some(Box::new(other.clone().with_type(ty.clone()))), field),
                own.ty.clone(),
                span,
            );
            refute(Expr::test(Primitive::Equals, vec![own, theirs], span));
        }
        Expr::new(ExprKind::When(refutations, Box::new(Expr::boolean(true, span))), Type::of(ClassId::BOOLEAN), span)
    }

    fn generated_hash_code(&mut self, class: ClassId, span: Span) -> Expr {
        let mut parts: Vec<Expr> =
            self.constructor_properties(class).into_iter().map(|field| self.field(field, span)).collect();
        if parts.is_empty() {
            parts.push(Expr::text(&self.symbols.qualified_name(class).unwrap_or_default(), span));
        }
        let hash = self.symbols.add(Local { span, ty: Type::of(ClassId::INT), is_mutable: true, ..Local::default() });
        let math = |op, a, b| Expr::math(op, ClassId::INT, vec![a, b], ClassId::INT, span);
        let mut statements = vec![Expr::declare(hash, Expr::int(0, span))];
        for part in parts {
            let shifted = math(MathOp::Mul, self.local(hash, span), Expr::int(31, span));
            let next = math(MathOp::Add, shifted, self.support_call("hashOf", vec![part], span));
            statements.push(Expr::statement(ExprKind::Assign(hash, Box::new(next)), span));
        }
        self.local(hash, span).after(statements)
    }

    fn generated_text(&mut self, id: ClassId, span: Span) -> Expr {
        let class = self.symbols[id].clone();
        if class.kind == ClassKind::Object {
            return Expr::text(&class.name, span);
        }
        let mut parts = vec![Expr::text(&format!("{}(", class.name), span)];
        for (index, field) in self.constructor_properties(id).into_iter().enumerate() {
            parts.push(Expr::text(
                &format!("{}{}=", if index == 0 { "" } else { ", " }, self.symbols[field].name),
                span,
            ));
            let value = self.field(field, span);
            let is_array = value.ty.class().is_some_and(ClassId::is_array) && class.modifiers.has(Modifier::Data);
            parts.push(if is_array { self.call_on(value, "contentToString", span) } else { value });
        }
        parts.push(Expr::text(")", span));
        Expr::concat(parts, span)
    }

    fn call_on(&mut self, receiver: Expr, name: &str, span: Span) -> Expr {
        let request =
            calls::Request { form: calls::Form::Plain, ..calls::Request::operator(receiver, name, Vec::new(), span) };
        let mark = self.mark();
        let result = self.call(request, mark, None);
        self.conclude(result, mark)
    }

    fn create_entries(&mut self, id: ClassId) -> Expr {
        let class = self.symbols[id].clone();
        let written = class.syntax.iter().flat_map(|syntax| &syntax.entries);
        let mut statements = Vec::new();
        for (ordinal, ((property, body), entry)) in (0..).zip(class.entries.iter().zip(written)) {
            let span = entry.name.span;
            let new = |constructor, arguments| {
                let arguments =
                    [Expr::text(&entry.name.name, span), Expr::int(ordinal, span)].into_iter().chain(arguments);
                Expr::new(ExprKind::New(constructor, arguments.collect()), Type::of(id), span)
            };
            let value = match body {
                Some(body) => new(self.symbols[*body].constructors[0], Vec::new()),
                None => self.construct(class.ty(), &entry.arguments, span, new),
            };
            statements.push(self.initialize_field(*property, value));
        }
        statements.extend(class.companion.map(|companion| Expr::object(companion, class.span)));
        Expr::unit(class.span).after(statements)
    }
}
