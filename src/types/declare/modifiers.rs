//! Which modifiers and annotations a snippet's declaration may carry, and what they then require of it.

use crate::syntax::ast::{self, Modifier, Modifier::*};
use crate::types::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Class(ClassKind),
    Function,
    Property,
    Constructor,
}

/// At most one of each group may be written.
const EXCLUSIVE: &[&[Modifier]] = &[
    &[Public, Private, Protected, Internal],
    &[Final, Open, Sealed, Data],
    &[Final, Abstract, Data],
    &[Private, Override],
    &[Data, Inner, Value, Enum],
];

impl Module {
    pub(super) fn validate_modifiers(&mut self, written: &ast::Modifiers, target: Target, owner: Owner) {
        let class = if let Owner::Class(class) = owner { Some(self.symbols[class].clone()) } else { None };
        let is_callable = matches!(target, Target::Function | Target::Property);
        let is_class = target == Target::Class(ClassKind::Class);
        let is_type = is_class || target == Target::Class(ClassKind::Interface);
        for (index, (modifier, span)) in written.keywords.iter().enumerate() {
            let applies = match modifier {
                Public | Private | Internal => owner != Owner::Local,
                Protected => class.as_ref().is_some_and(|class| class.kind != ClassKind::Interface),
                Open | Abstract => is_type || is_callable && class.is_some(),
                Final => target != Target::Constructor,
                Override => is_callable && class.is_some(),
                Sealed => is_type,
                Enum | Annotation | Value => is_class,
                Data => is_class || target == Target::Class(ClassKind::Object),
                Inner => {
                    is_class
                        && class.as_ref().is_some_and(|it| matches!(it.kind, ClassKind::Class | ClassKind::Anonymous))
                }
                Companion => class.as_ref().is_some_and(|it| it.owner != Owner::Local && it.kind != ClassKind::Object),
                Suspend | Tailrec | Operator | Infix => target == Target::Function,
                Const | Lateinit => target == Target::Property,
                Vararg | Noinline | Crossinline | Reified | In | Out => false,
                Fun | Inline | External | Expect | Actual => true,
            };
            let excludes = |other: Modifier| {
                let hides_open = is_callable
                    && [*modifier, other].contains(&Private)
                    && [*modifier, other].iter().any(|it| [Open, Abstract].contains(it));
                hides_open
                    || other == *modifier
                    || EXCLUSIVE.iter().any(|group| group.contains(modifier) && group.contains(&other))
            };
            if !applies {
                self.error(*span, format!("the modifier '{}' does not apply here", modifier.text()));
            } else if let Some((other, _)) = written.keywords[..index].iter().find(|(other, _)| excludes(*other)) {
                self.error(*span, format!("the modifier '{}' cannot follow '{}'", modifier.text(), other.text()));
            }
        }
        for annotation in &written.annotations {
            let is_static = annotations::simple_name(annotation).is_some_and(|name| name == "JvmStatic");
            if is_static && !class.as_ref().is_some_and(|class| class.kind == ClassKind::Object) {
                self.error(annotation.span, "only a member of an object or a companion can be @JvmStatic");
            }
        }
    }

    /// Whether `operator` and `infix` fit the function's name and signature.
    pub(super) fn validate_convention(&mut self, id: FunctionId) {
        let function = self.symbols[id].clone();
        let (name, count) = (function.name.as_str(), function.parameters.len());
        let has_receiver = function.receiver_count() > 0;
        if function.modifiers.has(Infix) && !(has_receiver && count == 1 && !function.parameters[0].is_vararg()) {
            self.error(function.span, "an infix function needs a receiver and exactly one parameter");
        }
        if !function.modifiers.has(Operator) {
            return;
        }
        let mut returns = |class| {
            self.result_of(id, function.span).class().is_none_or(|result| result == class || result == ClassId::NOTHING)
        };
        let fits = match name {
            "plus" | "minus" | "times" | "div" | "rem" | "rangeTo" | "rangeUntil" => count == 1,
            "plusAssign" | "minusAssign" | "timesAssign" | "divAssign" | "remAssign" => {
                count == 1 && returns(ClassId::UNIT)
            }
            "unaryPlus" | "unaryMinus" | "not" | "inc" | "dec" | "iterator" | "next" => count == 0,
            "hasNext" => count == 0 && returns(ClassId::BOOLEAN),
            "contains" | "equals" => count == 1 && returns(ClassId::BOOLEAN),
            "compareTo" => count == 1 && returns(ClassId::INT),
            "get" => count >= 1,
            "set" | "getValue" | "provideDelegate" => count >= 2,
            "setValue" => count >= 3,
            "invoke" => true,
            _ => count == 0 && name.strip_prefix("component").is_some_and(|number| number.parse::<u32>().is_ok()),
        };
        if !(fits && has_receiver) {
            self.error(function.span, format!("'{name}' does not have the name and the signature of an operator"));
        }
    }

    /// 0 for public, 1 for internal, 2 for private, as far as the declaration and those around it allow.
    fn secrecy(&self, modifiers: Modifiers, owner: Owner) -> u8 {
        let own = if modifiers.has(Private) { 2 } else { u8::from(modifiers.has(Internal)) };
        match owner {
            Owner::File => own,
            Owner::Class(class) => own.max(self.secrecy(self.symbols[class].modifiers, self.symbols[class].owner)),
            Owner::Local => 2,
        }
    }

    /// A signature may not name a class that fewer can see than can see the signature.
    pub(super) fn validate_exposure(&mut self, id: FunctionId) {
        let function = self.symbols[id].clone();
        // The top-level properties of a snippet without `main` are the locals of its statements.
        let is_script_variable =
            self.script.is_some() && function.owner == Owner::File && function.kind != FunctionKind::Function;
        let own = if is_script_variable { 2 } else { self.secrecy(function.modifiers, function.owner) };
        let result = self.result_of(id, function.span);
        let inputs = function.parameters.iter().map(|parameter| (&parameter.ty, parameter.span));
        for (ty, span) in function.receiver.iter().chain([&result]).map(|ty| (ty, function.span)).chain(inputs) {
            let mut exposed = None;
            ty.mentions(&mut |part| {
                let class = part
                    .class()
                    .map(|class| &self.symbols[class])
                    .filter(|it| it.file == function.file && it.owner != Owner::Local);
                exposed = class
                    .filter(|class| self.secrecy(class.modifiers, class.owner) > own)
                    .map(|class| class.name.clone());
                exposed.is_some()
            });
            if let Some(class) = exposed {
                self.error(
                    span,
                    format!("'{}' is more visible than the class '{class}' that it exposes", self.function_name(id)),
                );
            }
        }
    }

    /// The body of a public inline function is copied to places that cannot see what is private.
    pub(crate) fn check_use_from_inline(&mut self, callee: &Function, span: Span) {
        let is_secret = callee.modifiers.has_any(&[Private, Internal]) && callee.file == self.cx.file;
        if let Some(caller) = self.cx.function.filter(|_| is_secret && self.is_in_snippet()).map(|id| &self.symbols[id])
            && caller.modifiers.has(Inline)
            && self.secrecy(caller.modifiers, caller.owner) == 0
            && !callee.annotations.has("PublishedApi")
        {
            self.error(
                span,
                format!(
                    "the public inline function '{}' cannot use '{}', which is not public",
                    caller.name, callee.name
                ),
            );
        }
    }

    /// What the kind of a class requires of its members.
    pub(super) fn validate_class_kind(&mut self, id: ClassId) {
        let class = self.symbols[id].clone();
        let Some(syntax) = &class.syntax else { return };
        let (has, properties) = (|modifier| class.modifiers.has(modifier), self.constructor_properties(id));
        let parameters = class.constructors.first().map_or(0, |primary| self.symbols[*primary].parameters.len());
        let is_written = |name| {
            class.members_named(name).iter().any(|it| {
                self.function_of(*it).is_some_and(|it| matches!(self.symbols[it].source, super::Source::Written(_)))
            })
        };
        let writes_constructor =
            syntax.constructor.is_some() || syntax.members.iter().any(|it| matches!(it, ast::Member::Constructor(_)));
        let is_companion = |it: &&Symbol| matches!(it, Symbol::Class(it) if self.symbols[*it].modifiers.has(Companion));
        let is_throwable = self.inherits_named(id, "kotlin.Throwable");
        let is_top_level_only =
            matches!(class.kind, ClassKind::Object | ClassKind::Interface) || has(Enum) || has(Sealed);
        let fault = match class.kind {
            _ if class.owner == Owner::Local && is_top_level_only => "cannot be local: move it to the top level",
            ClassKind::Object | ClassKind::Interface if writes_constructor => "cannot have a constructor",
            ClassKind::Object if has(Data) && (is_written("equals") || is_written("hashCode")) => {
                "is a data object, so it cannot have its own equals or hashCode"
            }
            ClassKind::Class if has(Data) && (parameters == 0 || parameters != properties.len()) => {
                "is a data class, so it needs a primary constructor whose parameters are all 'val' or 'var'"
            }
            _ if has(Value) && !class.annotations.has("JvmInline") => "is a value class, so it needs @JvmInline",
            _ if has(Value)
                && (parameters != 1 || class.fields.len() != 1 || self.symbols[class.fields[0]].is_mutable) =>
            {
                "is a value class, so it must have exactly one 'val', in its primary constructor"
            }
            _ if class.members.values().flatten().filter(is_companion).count() > 1 => {
                "can have only one companion object"
            }
            _ if is_throwable && class.arity > 0 => "is a Throwable, so it cannot have type parameters",
            _ => return,
        };
        self.error(class.span, format!("'{}' {fault}", class.name));
    }
}
