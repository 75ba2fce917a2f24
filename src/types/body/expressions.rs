//! Expressions, by their kind.

use super::Usage;
use super::flow::JumpKind;
use crate::syntax::ast::{self, Ident, Literal, Modifier, StringPart};
use crate::types::calls::{Form, Receiver};
use crate::types::imports::Container;
use crate::types::scope::{Entry, Frame, FrameKind};
use crate::types::tree::{Constant, Expr, ExprKind, Label, Primitive};
use crate::types::ty::Substitution;
use crate::types::type_refs::Classifier;
use crate::types::*;
use crate::unicode;

/// An integer without a suffix, whose type its place decides if it fits an `Int`.
pub fn integer_literal(value: i64, span: Span) -> Expr {
    let Ok(small) = i32::try_from(value) else { return Expr::constant(Constant::Long(value), span) };
    let bits = [8, 16].into_iter().find(|bits| matches!(small >> (bits - 1), 0 | -1)).unwrap_or(32);
    Expr::int(small, span).with_type(Type::new(TypeKind::IntegerLiteral(bits)))
}

impl Module {
    /// Checks an expression, but leaves open what its place can still decide. The hint is what that place expects.
    pub(crate) fn infer(&mut self, syntax: &ast::Expr, hint: Option<&Type>) -> Expr {
        self.infer_as(syntax, Usage::Value, hint)
    }

    pub(super) fn infer_as(&mut self, syntax: &ast::Expr, usage: Usage, hint: Option<&Type>) -> Expr {
        // An expression may search, copy or merge all that the flow knows.
        if !self.spend_at(syntax.span, 1 + self.cx.flow.size()) {
            return Expr::error(syntax.span);
        }
        let value = self.deeper(syntax.span, 1, |this| this.infer_kind(syntax, usage, hint));
        let mut value = value.unwrap_or_else(|| Expr::error(syntax.span));
        value.ty = self.shallow(&value.ty).upper();
        self.note_if_nothing(&value);
        value
    }

    fn infer_kind(&mut self, syntax: &ast::Expr, usage: Usage, hint: Option<&Type>) -> Expr {
        use ast::ExprKind::*;
        let span = syntax.span;
        match &syntax.kind {
            Literal(literal) => self.literal(*literal, hint, span),
            String(parts) => self.string(parts, span),
            Name(_) | Member { .. } => self.infer_name(syntax, hint),
            This(label) => self.this(label.as_ref(), span),
            Parenthesized(inner) => self.infer_as(inner, usage, hint),
            Annotated(annotations, inner) => {
                self.read_annotations(annotations);
                self.infer_as(inner, usage, hint)
            }
            Call(call) => self.infer_call(call, hint),
            Index { receiver, indices } => self.infer_index(receiver, indices, hint, span),
            Reference { receiver, name } => self.postpone_reference(receiver.as_deref(), name, span),
            ClassLiteral(operand) => self.class_literal(operand, span),
            Prefix { op, operand } => self.infer_prefix(*op, operand, usage, span),
            Postfix { op, operand } => self.infer_postfix(*op, operand, usage, hint, span),
            Binary { op, op_span, left, right } => self.infer_binary(*op, *op_span, left, right, hint),
            Infix { name, left, right } => self.binary_call(name, Form::Infix, left, right, hint),
            Is { value, negated, ty } => {
                let value = self.value(value);
                self.type_test(value, ty, span).negated_if(*negated)
            }
            As { value, safe, ty } => self.cast(value, ty, *safe, span),
            Lambda(lambda) => self.postpone_lambda(lambda, span),
            AnonymousFunction(function) => self.postpone_function(function, span),
            Object(class) => self.object_expression(class, span),
            If(it) => self.infer_if(it, usage, hint, span),
            When(it) => self.scoped(|this| this.infer_when(it, usage, hint, span)),
            Try(it) => self.infer_try(it, usage, hint, span),
            Throw(exception) => self.infer_throw(exception, span),
            Return { label, value } => self.infer_return(label.as_ref(), value.as_deref(), span),
            Break(label) => self.loop_jump(label.as_ref(), JumpKind::Break, span),
            Continue(label) => self.loop_jump(label.as_ref(), JumpKind::Continue, span),
            Super { .. } => self.fail(span, "'super' is not a value: it can only stand before a dot"),
            Type(_) => self.fail(span, "a type is not a value"),
            Collection(_) => self.fail(span, "only an annotation may hold [ ]: write listOf(…) or arrayOf(…)"),
            Error => {
                self.error_count += 1;
                Expr::error(span)
            }
        }
    }

    fn literal(&mut self, literal: Literal, hint: Option<&Type>, span: Span) -> Expr {
        let constant = match literal {
            Literal::Null => Constant::Null,
            Literal::Boolean(value) => Constant::Boolean(value),
            Literal::Integer { value, long, unsigned: true } => return self.unsigned(value, long, hint, span),
            Literal::Integer { value, long: true, .. } => Constant::Long(value as i64),
            Literal::Integer { value, .. } => return integer_literal(value as i64, span),
            Literal::Float(value) => Constant::Float(value),
            Literal::Double(value) => Constant::Double(value),
            Literal::Char(value) => Constant::Char(value),
        };
        Expr::constant(constant, span)
    }

    /// The library's unsigned classes hold their bits in a `Long`.
    fn unsigned(&mut self, value: u64, is_long: bool, hint: Option<&Type>, span: Span) -> Expr {
        let sizes =
            [("UInt", u32::MAX.into()), ("ULong", u64::MAX), ("UShort", u16::MAX.into()), ("UByte", u8::MAX.into())];
        let fitting = sizes.into_iter().filter(|(_, max)| value <= *max && (!is_long || *max == u64::MAX));
        let classes = fitting.filter_map(|(name, _)| self.class_named(&format!("kotlin.{name}")));
        let Some(class) = classes.min_by_key(|class| Some(*class) != hint.and_then(Type::class)) else {
            self.report(Diagnostic::unsupported(span, "unsigned integers"));
            return Expr::error(span);
        };
        let bits = Expr::constant(Constant::Long(value as i64), span);
        Expr::new(ExprKind::New(self.symbols[class].constructors[0], vec![bits]), Type::of(class), span)
    }

    /// An unsigned literal again, as the other unsigned class that a parameter asks for.
    pub(crate) fn unsigned_as(&mut self, literal: &Expr, expected: &Type) -> Option<Expr> {
        let ExprKind::New(_, arguments) = &literal.kind else { return None };
        let [Expr { kind: ExprKind::Constant(Constant::Long(bits)), span, .. }] = arguments.as_slice() else {
            return None;
        };
        literal.ty.class().filter(|class| self.inherits_named(*class, "kotlin.UInt"))?;
        Some(self.unsigned(*bits as u64, false, Some(expected), *span)).filter(|it| it.ty.class() == expected.class())
    }

    fn string(&mut self, parts: &[StringPart], span: Span) -> Expr {
        let parts = parts.iter().map(|part| match part {
            StringPart::Text(text) => Expr::constant(Constant::String(text.clone()), span),
            StringPart::Expr(value) => self.value(value),
        });
        let mut parts: Vec<Expr> = parts.collect();
        match parts.as_slice() {
            [] => Expr::text("", span),
            [only] if matches!(only.as_constant(), Some(Constant::String(_))) => parts.swap_remove(0),
            _ => Expr::concat(parts, span),
        }
    }

    fn infer_throw(&mut self, exception: &ast::Expr, span: Span) -> Expr {
        let throwable = self.throwable();
        Expr { span, ..Expr::throw(self.check(exception, &throwable)) }
    }

    /// The frame that a `return` leaves.
    fn return_target(&mut self, label: Option<&Ident>, span: Span) -> Option<Frame> {
        let mut barrier = None;
        for frame in self.cx.scope.clone().frames() {
            let is_function = matches!(frame.kind, FrameKind::Function | FrameKind::InferredFunction);
            if !label.map_or(is_function, |label| label.name == frame.name) {
                barrier = barrier.or((!frame.passing.is_inlined).then_some(frame));
                continue;
            }
            match barrier {
                Some(lambda) if lambda.kind == FrameKind::Lambda => self.report_non_local_return(lambda, label, span),
                Some(_) => self.error(span, "'return' is not allowed here"),
                None if frame.kind == FrameKind::InferredFunction => {
                    self.error(
                        span,
                        "a function with an expression body can use 'return' only if it declares its result type",
                    );
                }
                None => return Some(frame.clone()),
            }
            return None;
        }
        let lambda = self.cx.scope.frames().next().filter(|frame| frame.kind == FrameKind::Lambda).cloned();
        match (label, lambda) {
            (Some(label), _) => self.error(span, format!("there is no '{}' around this 'return'", label.name)),
            (None, Some(lambda)) => self.report_non_local_return(&lambda, None, span),
            (None, None) => self.error(span, "'return' is not allowed here"),
        }
        None
    }

    fn report_non_local_return(&mut self, lambda: &Frame, label: Option<&Ident>, span: Span) {
        let mut error =
            Diagnostic::error(span, "'return' is not allowed here: it would leave a lambda that is not inlined");
        if label.is_none() && !lambda.name.is_empty() {
            let labelled = format!("return@{}", lambda.name);
            let edit = crate::syntax::TextEdit::replace(Span::new(span.start, span.start + 6), &labelled);
            error = error
                .with_hint(format!(
                    "The lambda may run after the function has returned. To end only the lambda, write '{labelled}'."
                ))
                .with_fix(format!("Write '{labelled}'"), vec![edit]);
        }
        self.report(error);
    }

    fn infer_return(&mut self, label: Option<&Ident>, syntax: Option<&ast::Expr>, span: Span) -> Expr {
        let Some(frame) = self.return_target(label, span) else {
            return Expr::error(span).with_type(Type::of(ClassId::NOTHING));
        };
        let mark = self.mark();
        let value = syntax.map_or(Expr::unit(span), |value| self.infer(value, Some(&frame.result)));
        let mut value = self.coerce(value, &frame.result, syntax.map_or(span, |value| value.span), mark);
        if self.shallow(&frame.result).variable().is_some() {
            let held = self.hold(mark);
            self.cx.held.push((frame.label, held));
        } else {
            value = self.conclude(value, mark);
        }
        self.record_jump(frame.label, if syntax.is_some() { JumpKind::Return } else { JumpKind::BareReturn });
        Expr::jump(ExprKind::Return(frame.label, Box::new(value)), span)
    }

    fn loop_jump(&mut self, name: Option<&Ident>, kind: JumpKind, span: Span) -> Expr {
        let reachable =
            self.cx.scope.entries().take_while(|entry| !matches!(entry, Entry::Frame(it) if !it.passing.is_inlined));
        let target: Option<Label> = reachable.into_iter().find_map(|entry| match entry {
            Entry::Loop(label, own) if name.is_none_or(|name| Some(&name.name) == own.as_ref()) => Some(*label),
            _ => None,
        });
        let Some(label) = target else {
            let message = "'break' and 'continue' need a loop around them, with no function or \
                 lambda in between that is not inlined";
            return self.fail(span, message).with_type(Type::of(ClassId::NOTHING));
        };
        self.record_jump(label, kind);
        Expr::jump(if kind == JumpKind::Break { ExprKind::Break(label) } else { ExprKind::Continue(label) }, span)
    }

    /// The type after `is` or `as`. A generic class without arguments gets them from the value's type.
    fn tested_type(&mut self, written: &ast::TypeRef, value: &Type) -> (Type, Type) {
        let ty = self.resolve_type_or_bare(written, true);
        let Some(class) = ty.class().filter(|_| !ty.arguments().is_empty()) else { return (ty.clone(), ty) };
        let declared = self.symbols[class].clone();
        let mut implied =
            Substitution::new(&declared.type_parameters, declared.type_parameters.iter().map(|_| Type::star()));
        for ancestor in declared.ancestors.iter().rev() {
            if let Some(known) = ancestor.class().and_then(|ancestor| self.ancestor(value, ancestor)) {
                implied = match_parameters(ancestor, &self.resolve(&known), implied);
            }
        }
        let implied = implied.apply(declared.ty()).marked(ty.nullability);
        if !is_bare(written, &declared.name) {
            return (ty, implied);
        }
        let is_vague = |ty: &Type| ty.mentions(&mut |part| part.is_star() || part.is_error());
        if implied.arguments()[..declared.arity].iter().any(Type::is_star) && !is_vague(value) {
            self.error(written.span, format!("'{0}' needs type arguments here: write {0}<*>", declared.name));
        }
        (implied.clone(), implied)
    }

    pub(super) fn type_test(&mut self, value: Expr, written: &ast::TypeRef, span: Span) -> Expr {
        let (ty, implied) = self.tested_type(written, &value.ty);
        let is_erased = match ty.kind {
            TypeKind::Parameter(id) => !self.symbols[id].is_reified,
            TypeKind::Class(class, _) => self.symbols[class].arity > 0 && !self.could_be_subtype(&implied, &ty),
            _ => false,
        };
        if is_erased && self.is_in_snippet() && !self.could_be_subtype(&value.ty, &ty.clone().nullable()) {
            self.error(written.span, format!("cannot test for '{}': the JVM erases type arguments", self.show(&ty)));
        }
        value.is(ty, span)
    }

    fn cast(&mut self, syntax: &ast::Expr, written: &ast::TypeRef, is_safe: bool, span: Span) -> Expr {
        let mark = self.mark();
        let value = self.infer(syntax, None);
        if !self.is_proper(&value.ty, mark) && value.ty.variable().is_some() {
            let fallback = self.resolve_type_or_bare(written, true);
            self.set_fallback(&value.ty, fallback);
        }
        let value = self.conclude(value, mark);
        let (ty, _) = self.tested_type(written, &value.ty);
        if !is_safe {
            let facts = self.if_instance(&value, &ty);
            self.cx.flow.learn(facts);
            return Expr::new(ExprKind::Cast(Box::new(value), ty.clone()), ty, span);
        }
        let local = self.temporary(&value);
        // Only the bound of an erased type can be tested.
        let tested = match ty.kind {
            TypeKind::Parameter(id) if !self.symbols[id].is_reified => self.class_bounds(&ty).swap_remove(0).unmarked(),
            _ => ty.clone(),
        };
        let (test, passed) = (self.local(local, span).is(tested, span), self.local(local, span).with_type(ty.clone()));
        Expr::branch(test, passed, Expr::null(span), ty.nullable(), span).after(vec![Expr::declare(local, value)])
    }

    /// What stands before `::`: a type, or else a value.
    pub(super) fn type_or_value(&mut self, syntax: &ast::Expr) -> Result<Type, Expr> {
        if let ast::ExprKind::Type(ty) = &syntax.kind {
            return Ok(self.resolve_type_or_bare(ty, true));
        }
        if let ast::ExprKind::Name(name) = &syntax.kind
            && self.cx.scope.entries().any(|entry| matches!(entry, Entry::TypeParameters(_)))
            && name.name.starts_with(unicode::is_uppercase)
            && let Some(Classifier::Parameter(parameter)) = self.find_classifier(name)
        {
            return Ok(Type::parameter(parameter));
        }
        match self.receiver(syntax) {
            Receiver::Static(Container::Class(class), _) if self.symbols[class].kind != ClassKind::Object => {
                Ok(Type::generic(class, self.symbols[class].type_parameters.iter().map(|_| Type::star())))
            }
            other => Err(self.receiver_value(other, syntax.span)),
        }
    }

    fn class_literal(&mut self, operand: &ast::Expr, span: Span) -> Expr {
        let (kind, argument) = match self.type_or_value(operand) {
            Ok(ty) => {
                self.bodies.reified_arguments.extend(self.is_in_snippet().then(|| (span, ty.clone())));
                (ExprKind::ClassLiteral(ty.clone()), self.non_null(&ty))
            }
            Err(value) => {
                if value.ty.is_marked_nullable() {
                    self.error(
                        span,
                        format!("'::class' needs a value that is not null, but this is a '{}'", self.show(&value.ty)),
                    );
                }
                let argument = Type::at_most(self.non_null(&value.ty));
                (ExprKind::Primitive(Primitive::ClassOf, vec![value]), argument)
            }
        };
        Expr::new(kind, Type::generic(ClassId::KCLASS, [argument]), span)
    }

    fn object_expression(&mut self, syntax: &std::sync::Arc<ast::Class>, span: Span) -> Expr {
        let class = self.name_class(syntax, ClassKind::Anonymous, Owner::Local, &self.cx.scope.clone());
        let declaration = self.local_class(class, span);
        let Some(&constructor) = self.symbols[class].constructors.first() else { return Expr::error(span) };
        Expr::new(ExprKind::New(constructor, Vec::new()), Type::of(class), span).after(vec![declaration])
    }

    pub(super) fn local_class(&mut self, class: ClassId, span: Span) -> Expr {
        self.forget_assigned(span);
        self.finish_classifier(Symbol::Class(class));
        self.check_class(class);
        Expr::statement(ExprKind::LocalClass(class), span)
    }

    /// The type of an object expression, as a declaration that others can see gives it away.
    pub(super) fn exposed_type(&mut self, ty: Type, modifiers: Modifiers, owner: Owner, span: Span) -> Type {
        let ty = self.limit_size(ty, span);
        let is_hidden = modifiers.has(Modifier::Private) || self.cx.scope.frames().count() > 1 && owner != Owner::File;
        match ty.class().map(|class| &self.symbols[class]) {
            Some(class)
                if class.name.is_empty()
                    && !is_hidden
                    && !(owner == Owner::File && self.bodies.script_scope.is_some()) =>
            {
                class
                    .supertypes
                    .first()
                    .map_or(Type::of(ClassId::ANY), |(parent, _)| parent.clone())
                    .marked(ty.nullability)
            }
            _ => ty,
        }
    }
}

/// Extends a substitution so that it makes `pattern` into `known`, as far as it can.
fn match_parameters(pattern: &Type, known: &Type, found: Substitution) -> Substitution {
    match pattern.kind {
        TypeKind::Parameter(id) => found.and(&[id], [known.clone()]),
        _ if pattern.class() != known.class() => found,
        _ => {
            pattern.arguments().iter().zip(known.arguments()).fold(found, |found, (a, b)| match_parameters(a, b, found))
        }
    }
}

/// Whether a generic class is written by its name alone.
fn is_bare(written: &ast::TypeRef, class: &str) -> bool {
    match &written.kind {
        ast::TypeKind::Nullable(inner) => is_bare(inner, class),
        ast::TypeKind::Named(path) => path.last().is_some_and(|it| it.name.name == class && it.arguments.is_empty()),
        _ => false,
    }
}
