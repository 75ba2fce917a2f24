//! Says why a name means nothing here: it is misspelt, misused, or real but not supported.

use super::applicability::Failure;
use super::candidates::Candidate;
use super::fixes::with_replacement;
use super::{Form, Receiver, Request};
use crate::syntax::TextEdit;
use crate::syntax::ast::{self, Ident, TypeSegment};
use crate::types::imports::{Container, dotted};
use crate::types::unsupported::{is_real_import, is_real_member, is_real_name, is_real_overload};
use crate::types::*;

impl Module {
    pub(super) fn report_unresolved(&mut self, request: &Request) {
        let Ident { name, span } = &request.name;
        let receiver = match &request.receiver {
            Receiver::Value(value) | Receiver::Super(value) => Some(value.ty.clone()),
            Receiver::Static(Container::Class(class), _) => Some(self.symbols[*class].ty().clone()),
            Receiver::Static(Container::Package(package), _) if is_real_import(&format!("{package}.{name}")) => {
                return self.report(Diagnostic::unsupported(*span, &format!("{package}.{name}")));
            }
            _ => None,
        };
        if receiver.as_ref().is_some_and(Type::is_error) {
            return;
        }
        let error = match (&receiver, self.misuse(request)) {
            (_, Some(error)) => error,
            (Some(ty), _) if self.lacks_real_member(ty, name) => Diagnostic::unsupported(
                *span,
                &format!("{}.{name}", self.class_bounds(ty)[0].class().map_or(String::new(), |it| self.class_name(it))),
            ),
            (Some(ty), _) if request.form == Form::Operator => {
                let error =
                    Diagnostic::error(*span, format!("'{}' has no operator '{name}' that fits here", self.show(ty)));
                self.with_awaited_operands(error, request)
            }
            (Some(ty), _) => {
                let error = Diagnostic::error(*span, format!("unresolved reference '{name}' on a '{}'", self.show(ty)));
                self.with_likely_meaning(error, request)
            }
            (None, _) if self.lacks_real_name(&request.name) => Diagnostic::unsupported(*span, name),
            (None, _) => {
                self.with_likely_meaning(Diagnostic::error(*span, format!("unresolved reference '{name}'")), request)
            }
        };
        self.report(error);
    }

    /// For a name that exists, but not as it is used.
    fn misuse(&mut self, request: &Request) -> Option<Diagnostic> {
        let Ident { name, span } = &request.name;
        let error = |message: String| Some(Diagnostic::error(*span, message));
        let unresolved =
            |hint: &str| Some(Diagnostic::error(*span, format!("unresolved reference '{name}'")).with_hint(hint));
        if let Some(refusal) = request.explicit_receiver().and_then(|receiver| self.refused_cast(receiver)) {
            return Some(refusal);
        }
        let other_kind = Request { is_variable: !request.is_variable, ..request.clone() };
        let is_local = matches!(request.receiver, Receiver::None) && self.find_local(&request.name).is_some();
        if request.form == Form::Plain && (is_local || self.has_imported_candidate(&other_kind)) {
            return match request.is_variable {
                true => error(format!("'{name}' is a function, so it must be called: {name}(…)"))
                    .map(|error| error.with_fix("Add ()", vec![TextEdit::insert(span.end, "()")])),
                false => error(format!("'{name}' is not a function, so it cannot be called")),
            };
        }
        if let Some(receiver) = request.explicit_receiver() {
            let hint = "launch gives a Job, which has no result: join() waits for it. For a \
                 result, start the coroutine with async.";
            return unresolved(hint)
                .filter(|_| name == "await" && self.is_instance(&receiver.ty, "kotlinx.coroutines.Job"))
                .map(|error| with_replacement(error, *span, "join"));
        }
        if !request.is_variable
            && let Some(Container::Class(class)) = self.qualifier(&request.receiver, &request.name, false)
        {
            let class = &self.symbols[class];
            return match class.kind {
                ClassKind::Interface => error(format!("'{name}' is an interface, so it has no constructor")),
                ClassKind::Object => error(format!("'{name}' is an object, so it is used without parentheses")),
                _ if class.outer_field.is_some() => {
                    error(format!("'{name}' is an inner class, so it needs an instance of its outer class"))
                }
                _ => error(format!("'{name}' has no public constructor")),
            };
        }
        let extends_scope = self
            .top_level(name)
            .into_iter()
            .filter_map(|symbol| self.symbols[self.function_of(symbol)?].receiver.as_ref());
        let extends_scope =
            extends_scope.into_iter().any(|ty| self.is_instance(ty, "kotlinx.coroutines.CoroutineScope"));
        match name.as_str() {
            _ if !matches!(request.receiver, Receiver::None) => None,
            _ if extends_scope => {
                error(format!("'{name}' needs a CoroutineScope, and there is none here")).map(|error| {
                    self.with_scope(error, *span).with_hint(
                        "Every coroutine has a parent scope. In a suspend function, wrap this in \
                     coroutineScope { }; elsewhere use runBlocking { } or a scope of your own.",
                    )
                })
            }
            "emit" if self.has_receiver("kotlinx.coroutines.channels.ProducerScope") => {
                unresolved("A channelFlow or a producer gives its values with send.")
                    .map(|error| with_replacement(error, *span, "send"))
            }
            "send" if self.has_receiver("kotlinx.coroutines.flow.FlowCollector") => {
                unresolved("A flow { } gives its values with emit.").map(|error| with_replacement(error, *span, "emit"))
            }
            "emit" | "emitAll" => unresolved(
                "It belongs to the FlowCollector inside flow { }. To use it in a helper, \
             make the helper an extension of FlowCollector.",
            ),
            _ => None,
        }
    }

    pub(crate) fn report_unresolved_type(&mut self, path: &[TypeSegment], name: &Ident) {
        let idents: Vec<Ident> = path.iter().map(|segment| segment.name.clone()).collect();
        let outer = idents.iter().position(|it| it == name).filter(|index| *index > 0).map(|index| &idents[index - 1]);
        let is_real = match outer.and_then(|outer| self.qualifier(&Receiver::None, outer, false)) {
            Some(Container::Class(class)) => self.lacks_real_member(&self.symbols[class].ty().clone(), &name.name),
            _ if path.len() > 1 && is_real_import(&dotted(&idents)) => true,
            _ => is_real_name(&name.name) || self.is_imported_but_missing(&name.name),
        };
        match is_real {
            true => self.report(Diagnostic::unsupported(name.span, &dotted(&idents))),
            false => {
                let error = Diagnostic::error(name.span, format!("unresolved reference '{}'", name.name));
                let error = if path.len() == 1 { self.with_respelling(error, &Receiver::None, name) } else { error };
                self.report(error);
            }
        }
    }

    pub(crate) fn report_unresolved_import(&mut self, import: &ast::Import) {
        let path = dotted(&import.path);
        match is_real_import(&path) {
            true => self.report(Diagnostic::unsupported(import.span, &path)),
            false => self.error(import.span, format!("unresolved reference '{path}'")),
        }
    }

    fn lacks_real_name(&mut self, name: &Ident) -> bool {
        let is_absent = self.top_level(&name.name).is_empty();
        is_absent && is_real_name(&name.name)
            || self.is_imported_but_missing(&name.name)
            || is_absent
                && self.implicit_receivers(name.span).iter().any(|it| self.lacks_real_member(&it.value.ty, &name.name))
    }

    pub(crate) fn lacks_real_member(&mut self, ty: &Type, name: &str) -> bool {
        let ancestors = self.ancestor_names(ty);
        let is_reflection = ancestors.first().is_some_and(|class| class.starts_with("kotlin.reflect."));
        is_reflection || self.is_imported_but_missing(name) || is_real_member(&ancestors, name)
    }

    pub(super) fn lacks_real_overload(&self, request: &Request, candidate: &Candidate, failure: &Failure) -> bool {
        let (function, file) = (&self.symbols[candidate.function], self.symbols[candidate.function].file);
        let mut owners = request.explicit_receiver().map_or(Vec::new(), |it| self.ancestor_names(&it.ty));
        let class = function.class().and_then(|class| self.symbols.qualified_name(class));
        owners.push(class.map_or(self.symbols[file].package.to_string(), |it| it.replace(".Companion", "")));
        *failure < Failure::NullableReceiver
            && !self.symbols[file].is_snippet
            && is_real_overload(&owners, &function.name, request.arguments.len())
    }

    fn is_imported_but_missing(&mut self, name: &str) -> bool {
        let mut imports = self.symbols[self.cx.file].syntax.imports.iter().filter(|import| !import.wildcard);
        imports.any(|import| {
            import.alias.as_ref().or(import.path.last()).is_some_and(|it| it.name == name)
                && is_real_import(&dotted(&import.path))
        }) && !self.in_file(name).iter().any(|found| found.distance == 0)
    }

    fn ancestor_names(&self, ty: &Type) -> Vec<String> {
        let classes = self.class_bounds(ty).into_iter().filter_map(|bound| bound.class());
        let ancestors = classes.flat_map(|class| &self.symbols[class].ancestors).filter_map(Type::class);
        ancestors.filter_map(|class| self.symbols.qualified_name(class)).collect()
    }
}
