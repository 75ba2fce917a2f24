//! Declarations that Kotlin can tell apart and the JVM cannot.

use super::Source;
use crate::syntax::ast::Modifier;
use crate::types::*;

impl Module {
    /// kotlinc looks for these only in a program that has no other error.
    pub(crate) fn check_jvm_signatures(&mut self) {
        // Annotations on a constructor's properties are not kept, so any of these excuses all accessors.
        let renames_accessors = ["@JvmField", ":JvmName"].iter().any(|it| self.source.contains(it));
        let mut seen = FxHashMap::default();
        let errors = self.error_count;
        for id in self.symbols.function_ids().filter(|_| errors == 0) {
            let function = self.symbols[id].clone();
            let Some(signature) = self.jvm_signature(id, renames_accessors) else { continue };
            for span in seen.insert(signature, function.span).into_iter().flat_map(|first| [first, function.span]) {
                let message = format!("'{}' has the same JVM signature as another declaration", function.jvm_name());
                let hint = "The JVM sees no type arguments, and a property as its getter and setter. Rename one of the two, or give it a @JvmName.";
                self.report(Diagnostic::error(span, message).with_hint(hint));
            }
        }
    }

    /// None where it has no method of its own name.
    fn jvm_signature(&self, id: FunctionId, is_renamed: bool) -> Option<String> {
        let function = Some(&self.symbols[id]).filter(|it| self.symbols[it.file].is_snippet)?;
        let is_field = match function.kind {
            FunctionKind::Getter(property) | FunctionKind::Setter(property) => {
                let is_hidden = self.symbols[property].modifiers.has_any(&[Modifier::Private, Modifier::Const]);
                let is_variable = function.owner == Owner::File && self.bodies.script_scope.is_some();
                is_hidden
                    || is_variable
                    || function.modifiers.has(Modifier::Private)
                    || function.name.starts_with('<')
                    || is_renamed
            }
            _ => !matches!(function.source, Source::Written(_)),
        };
        let is_absent = is_field || function.owner == Owner::Local || function.annotations.has("JvmName");
        if is_absent {
            return None;
        }
        let result = Some(function.result.clone()).filter(|_| !function.modifiers.has(Modifier::Suspend));
        let types = function.receiver.iter().cloned().chain(function.parameters.iter().map(Parameter::value_type));
        let types: Option<Vec<String>> = types.chain([result.unwrap_or_default()]).map(|ty| self.erased(&ty)).collect();
        Some(format!("{} {} {}", function.class().map_or(0, |it| it.0), function.jvm_name(), types?.join(" ")))
    }

    /// None for a value class, which changes the name of a method.
    fn erased(&self, ty: &Type) -> Option<String> {
        let class = self.class_bounds(ty).first().and_then(Type::class).unwrap_or(ClassId::ANY);
        let symbol = &self.symbols[class];
        let name = symbol.annotations.jvm_class.clone().unwrap_or_else(|| class.0.to_string());
        let element = ty.array_element().map_or(Some(String::new()), |it| self.erased(&it.nullable()))?;
        (!symbol.modifiers.has(Modifier::Value)).then(|| format!("{name}{element}{}", ty.is_primitive()))
    }
}
