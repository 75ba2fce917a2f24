//! Null where the type says that there is none: from Java, through an unchecked cast, or in a property that is read
//! before its initializer has run. Only such values are checked, and they fail with the JVM's message.

use super::{Dest, Generator};
use crate::bytecode::{Constant, Instruction, Reg};
use crate::syntax::ast::Modifier;
use crate::types::tree::{Call, Expr, ExprKind};
use crate::types::{self, FunctionKind, Nullability, Owner, Type};

impl<'a> Generator<'_, 'a> {
    fn may_be_null(&mut self, expr: &Expr) -> bool {
        let property = match &expr.kind {
            _ if expr.ty.nullability == Nullability::Platform => return true,
            ExprKind::Field(_, property) => *property,
            ExprKind::Call(call) if let FunctionKind::Getter(property) = self.symbols()[call.function].kind => {
                let is_constructing = |id: types::FunctionId| self.symbols()[id].kind == FunctionKind::Constructor;
                if call.is_virtual && self.function.is_some_and(is_constructing) {
                    return expr.ty.class().is_some() && !expr.ty.is_marked_nullable();
                }
                property
            }
            _ => return false,
        };
        self.linker.is_read_early(property)
    }

    /// Has the receiver and the arguments of a call in the snippet checked as they are evaluated.
    pub(super) fn guard_operands(&mut self, call: &'a Call) {
        let function = self.symbols()[call.function].clone();
        if let Some(receiver) = call.arguments.first().filter(|_| function.has_dispatch_receiver)
            && (self.may_be_null(receiver) || self.is_unchecked(receiver))
        {
            self.guard(receiver, &format!("invoke \"{}\"", self.method_text(call.function, Some(receiver))));
        }
        if !self.symbols()[function.file].is_snippet || function.modifiers.has(Modifier::Private) {
            return;
        }
        for (argument, parameter) in call.arguments.iter().rev().zip(function.parameters.iter().rev()) {
            let refuses_null = parameter.ty.class().is_some() && parameter.ty.nullability == Nullability::Plain;
            if refuses_null && self.may_be_null(argument) {
                let ((owner, method), name) = (self.linker.method_name(call.function), &parameter.name);
                let message =
                    format!("Parameter specified as non-null is null: method {owner}.{method}, parameter {name}");
                self.guards.push((argument, message));
            }
        }
    }

    /// On the JVM, another object's field is read through its getter.
    pub(super) fn guard_holder(&mut self, holder: &'a Expr, property: types::PropertyId) {
        if self.in_snippet() && self.may_be_null(holder) {
            self.guard(
                holder,
                &format!("invoke \"{}\"", self.method_text(self.symbols()[property].getter, Some(holder))),
            );
        }
    }

    /// `action` follows "Cannot", with `[]` for the kind of array.
    pub(super) fn guard_array(&mut self, array: &'a Expr, action: &str) {
        if self.in_snippet() && self.may_be_null(array) {
            let name = self.linker.type_text(&array.ty);
            let kind = if array.ty.arguments().is_empty() { name.trim_end_matches("[]") } else { "object" };
            self.guard(array, &action.replace("[]", kind));
        }
    }

    fn guard(&mut self, value: &'a Expr, action: &str) {
        let message = self.null_message(action, Some(value));
        match self.stable_register(value, &[]) {
            Some(src) => self.require(src, self.linker.builtins.any, message),
            None => self.guards.push((value, message)),
        }
    }

    /// Evaluates an expression that has a guard, and says whether it had one.
    pub(super) fn guarded(&mut self, expr: &'a Expr, dest: Dest) -> bool {
        let Some(index) = self.guards.iter().position(|(guarded, _)| std::ptr::eq(*guarded, expr)) else {
            return false;
        };
        let (_, message) = self.guards.swap_remove(index);
        let class = self.checked_class(&expr.ty).filter(|_| self.is_unchecked(expr));
        self.produce(dest, |g, src| {
            g.visit(expr, |g| g.operation(expr, Dest::Register(src)));
            g.require(src, class.or(g.linker.builtins.any), message);
        });
        true
    }

    /// What the JVM does to make a primitive of a generic value.
    pub(super) fn unbox(&mut self, src: Reg, ty: &Type, source: Option<&Expr>) {
        let primitive = self.linker.type_text(ty);
        let owner = match primitive.as_str() {
            "boolean" => "Boolean",
            "char" => "Character",
            _ => "Number",
        };
        let message = self.null_message(&format!("invoke \"java.lang.{owner}.{primitive}Value()\""), source);
        self.require(src, ty.class(), message);
    }

    fn require(&mut self, src: Reg, class: Option<types::ClassId>, message: String) {
        let Some(class) = class.map(|class| self.linker.class(class, self.reification())) else { return };
        let if_null = self.linker.output.constants.index(Constant::String(message.encode_utf16().collect()));
        self.emit(Instruction::CheckValue { src, class, if_null });
    }

    fn null_message(&self, action: &str, source: Option<&Expr>) -> String {
        match source.and_then(|source| self.source_text(source)) {
            Some(source) => format!("Cannot {action} because {source} is null"),
            None => format!("Cannot {action}"),
        }
    }

    fn source_text(&self, source: &Expr) -> Option<String> {
        let symbols = self.symbols();
        let is_this = |it: &Expr| matches!(it.kind, ExprKind::Local(local) if symbols[local].name == "this");
        let (function, receiver) = match &source.kind {
            ExprKind::Local(local) if !symbols[*local].name.is_empty() => {
                return Some(format!("\"{}\"", symbols[*local].name));
            }
            ExprKind::Field(receiver, property) => (symbols[*property].getter, receiver.as_deref()),
            ExprKind::Call(call) => (call.function, call.arguments.first()),
            _ => return None,
        };
        let is_direct = !symbols[function].modifiers.is_overridable() && receiver.is_none_or(is_this);
        let property = match symbols[function].kind {
            FunctionKind::Getter(id) if symbols[id].has_field && is_direct => &symbols[id],
            _ => return Some(format!("the return value of \"{}\"", self.method_text(function, receiver))),
        };
        let holder = match property.owner {
            Owner::Class(class) if symbols[class].kind != types::ClassKind::Object => "this".into(),
            _ => self.linker.method_name(property.getter).0,
        };
        Some(format!("\"{holder}.{}\"", property.name))
    }

    /// `java.util.List.add(Object)`
    fn method_text(&self, id: types::FunctionId, receiver: Option<&Expr>) -> String {
        let (function, (owner, method)) = (&self.symbols()[id], self.linker.method_name(id));
        let receiver = receiver.filter(|it| function.has_dispatch_receiver && it.ty.class().is_some());
        let owner = receiver.map_or(owner, |it| self.linker.type_text(&it.ty.clone().nullable()));
        let is_bare = !self.symbols()[function.file].is_snippet && ["size", "length"].contains(&function.name.as_str());
        let types = function.receiver.iter().cloned().chain(function.parameters.iter().map(|it| it.value_type()));
        let mut parameters: Vec<String> = types.map(|ty| self.linker.type_text(&ty)).collect();
        parameters.extend(function.modifiers.has(Modifier::Suspend).then(|| "kotlin.coroutines.Continuation".into()));
        format!("{owner}.{}({})", if is_bare { &function.name } else { &method[..] }, parameters.join(", "))
    }
}
