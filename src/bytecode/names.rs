//! The names that the JVM would show, and the keys of natives.

use super::linker::Linker;
use crate::syntax::ast::{Modifier, Variance};
use crate::types::{self, FileId, FunctionKind, Owner, capitalized};
use crate::unicode;

impl Linker<'_> {
    fn in_package(&self, file: FileId, name: &str) -> String {
        let package = &self.module.symbols[file].package;
        if package.is_empty() { name.into() } else { format!("{package}.{name}") }
    }

    /// The class that holds a file's top-level functions: `MainKt`.
    fn file_class_name(&self, id: FileId) -> String {
        let file = &self.module.symbols[id];
        let path = if file.is_snippet { self.file_name } else { &file.path };
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let stem =
            name.rsplit_once('.').map_or(name, |(stem, _)| stem).replace(|c: char| !unicode::is_alphanumeric(c), "_");
        let guard = if stem.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
        self.in_package(id, &format!("{guard}{}Kt", capitalized(&stem)))
    }

    pub fn class_name(&self, id: types::ClassId) -> String {
        let class = &self.module.symbols[id];
        if id.function_kind() == Some(false) {
            return format!("kotlin.jvm.functions.{}", class.name);
        }
        match (class.annotations.jvm_class.as_ref().or(self.survey.local_classes.get(&id)), class.owner) {
            (Some(name), _) => name.clone(),
            (None, Owner::Class(outer)) => format!("{}${}", self.class_name(outer), class.name),
            (None, _) => self.in_package(class.file, &class.name),
        }
    }

    /// As the message of a `NullPointerException` writes a type: `int[]`, `String`, `java.util.List`.
    pub fn type_text(&self, ty: &types::Type) -> String {
        match (ty.class(), ty.array_element()) {
            (Some(class), Some(element)) if class == types::ClassId::ARRAY => {
                self.type_text(&element.nullable()) + "[]"
            }
            (_, Some(element)) => self.type_text(&element) + "[]",
            (Some(class), _) if ty.is_primitive() => self.module.symbols[class].name.to_ascii_lowercase(),
            (Some(types::ClassId::STRING), _) => "String".into(),
            (None | Some(types::ClassId::ANY), _) => "Object".into(),
            (Some(class), _) => self.class_name(class),
        }
    }

    /// `Function1<kotlin.coroutines.Continuation<? super kotlin.Unit>, java.lang.Object>`, from the inputs and the result.
    pub fn suspend_signature(&self, parts: &[types::Type]) -> String {
        let Some((result, inputs)) = parts.split_last() else { return String::new() };
        let inputs: String = inputs.iter().map(|input| self.generic_name(input, false) + ", ").collect();
        let continuation = format!("kotlin.coroutines.Continuation<? super {}>", self.generic_name(result, true));
        format!("Function{}<{inputs}{continuation}, java.lang.Object>", parts.len())
    }

    /// As Java writes a type, with a wildcard where its class has a variance.
    fn generic_name(&self, ty: &types::Type, is_result: bool) -> String {
        let symbols = &self.module.symbols;
        let Some(class) = ty.upper().class() else { return "java.lang.Object".into() };
        let argument = |(argument, &parameter): (&types::Type, &types::TypeParameterId)| {
            let wildcard = match symbols[parameter].variance {
                Variance::In => "? super ",
                Variance::Out if is_result || argument.class().is_none_or(|it| !symbols[it].is_final()) => "? extends ",
                _ => "",
            };
            format!("{wildcard}{}", self.generic_name(argument, is_result))
        };
        let arguments: Vec<String> = ty.arguments().iter().zip(&symbols[class].type_parameters).map(argument).collect();
        if arguments.is_empty() {
            self.class_name(class)
        } else {
            format!("{}<{}>", self.class_name(class), arguments.join(", "))
        }
    }

    /// The class and the method that a stack trace shows for a function.
    pub fn method_name(&self, id: types::FunctionId) -> (String, String) {
        if let Some(names) = self.survey.local_functions.get(&id) {
            return names.clone();
        }
        let function = &self.module.symbols[id];
        let owner = match function.owner {
            Owner::Class(class) => self.class_name(class),
            _ => self.file_class_name(function.file),
        };
        (owner, function.jvm_name())
    }

    /// See `Externs::native`.
    pub fn native_key(&self, id: types::FunctionId) -> String {
        let symbols = &self.module.symbols;
        let function = &symbols[id];
        let class = match function.owner {
            Owner::Class(class) => Some(class),
            _ => function.receiver.as_ref().and_then(types::Type::class),
        };
        let class = class.map(|class| match symbols[class].owner {
            Owner::Class(outer) if symbols[class].modifiers.has(Modifier::Companion) => outer,
            _ => class,
        });
        let key = match (&function.annotations.native, class) {
            (Some(key), _) => key.clone(),
            (None, Some(class)) => format!("{}.{}", symbols[class].name, function.name),
            (None, None) => function.name.to_string(),
        };
        if matches!(function.kind, FunctionKind::Setter(_)) && !key.ends_with('=') { key + "=" } else { key }
    }
}
