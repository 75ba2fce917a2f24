//! Types and signatures as Kotlin text.

use super::{ClassId, FunctionId, FunctionKind, Module, Nullability, Owner, Type, TypeKind};
use crate::syntax::ast::Modifier;

impl Module {
    pub fn show(&self, ty: &Type) -> String {
        let ty = self.shallow(ty);
        let list = |types: &[Type], separator| types.iter().map(|ty| self.show(ty)).collect::<Vec<_>>().join(separator);
        let mark = match ty.nullability {
            Nullability::Definite => " & Any",
            Nullability::Plain => "",
            Nullability::Platform => "!",
            Nullability::Nullable => "?",
        };
        let enclose = |text: String| if mark.is_empty() { text } else { format!("({text})") };
        let text = match (&ty.kind, ty.as_function()) {
            (_, Some(function)) => {
                let suspend = if function.is_suspend { "suspend " } else { "" };
                let receiver = function.inputs.first().filter(|_| function.has_receiver);
                let receiver = receiver.map(|ty| self.show(ty) + ".").unwrap_or_default();
                let (parameters, result) = (list(function.parameters(), ", "), self.show(&function.result));
                enclose(format!("{suspend}{receiver}({parameters}) -> {result}"))
            }
            (TypeKind::Class(class, arguments), _) => match &arguments[..self.symbols[*class].arity] {
                [] => self.class_name(*class),
                own => format!("{}<{}>", self.class_name(*class), list(own, ", ")),
            },
            (TypeKind::Parameter(parameter), _) => self.symbols[*parameter].name.to_string(),
            (TypeKind::Intersection(parts), _) => enclose(list(parts, " & ")),
            (TypeKind::Projection(_), _) if ty.is_star() => "*".into(),
            (TypeKind::Projection(bounds), _) if bounds[1].is_top() => format!("in {}", self.show(&bounds[0])),
            (TypeKind::Projection(bounds), _) => format!("out {}", self.show(&bounds[1])),
            (TypeKind::Variable(variable), _) => self.variable_name(*variable).into(),
            (TypeKind::IntegerLiteral(_), _) => "Int".into(),
            (TypeKind::Error, _) => "???".into(),
        };
        text + mark
    }

    /// With the classes around it: `Job.Key`.
    pub fn class_name(&self, id: ClassId) -> String {
        let class = &self.symbols[id];
        match class.owner {
            _ if class.name.is_empty() => "<anonymous>".into(),
            Owner::Class(outer) => format!("{}.{}", self.class_name(outer), class.name),
            _ => class.name.to_string(),
        }
    }

    /// What a call names it: a constructor has its class's name.
    pub fn function_name(&self, id: FunctionId) -> &str {
        let function = &self.symbols[id];
        match (function.kind, function.class()) {
            (FunctionKind::Constructor, Some(class)) => &self.symbols[class].name,
            _ => &function.name,
        }
    }

    /// `suspend fun delay(timeMillis: Long): Unit`; for an accessor, that of its property.
    pub fn signature(&self, id: FunctionId) -> String {
        self.signature_with(id, &|ty| self.show(ty), usize::MAX)
    }

    /// Past the width, each parameter gets a line. A type parameter that is shown as something else is left out.
    pub(crate) fn signature_with(&self, id: FunctionId, show: &dyn Fn(&Type) -> String, width: usize) -> String {
        let function = &self.symbols[id];
        let name = self.function_name(id);
        let receiver = function.receiver.as_ref().map(|ty| show(ty) + ".").unwrap_or_default();
        let (head, tail) = match function.kind {
            FunctionKind::Constructor => (name.to_owned(), String::new()),
            FunctionKind::Getter(property) | FunctionKind::Setter(property) => {
                let property = &self.symbols[property];
                let keyword = if property.setter.is_some() { "var" } else { "val" };
                return format!("{keyword} {receiver}{name}: {}", show(&self.symbols[property.getter].result));
            }
            FunctionKind::Function => {
                let suspend = if function.modifiers.has(Modifier::Suspend) { "suspend " } else { "" };
                let names = function.type_parameters.iter().map(|id| (self.symbols[*id].name.as_str(), *id));
                let open = names.filter(|(name, id)| show(&Type::parameter(*id)) == *name);
                let names: Vec<_> = open.map(|(name, _)| name).collect();
                let generic = if names.is_empty() { String::new() } else { format!("<{}> ", names.join(", ")) };
                let result = if function.is_result_pending { "…".into() } else { show(&function.result) };
                (format!("{suspend}fun {generic}{receiver}{name}"), format!(": {result}"))
            }
        };
        let parameters = function.parameters.iter().map(|parameter| {
            let vararg = if parameter.is_vararg() { "vararg " } else { "" };
            let default = if parameter.has_default { " = …" } else { "" };
            format!("{vararg}{}: {}{default}", parameter.name, show(&parameter.ty))
        });
        let parameters: Vec<String> = parameters.collect();
        match format!("{head}({}){tail}", parameters.join(", ")) {
            line if line.chars().count() <= width || parameters.is_empty() => line,
            _ => format!("{head}(\n    {}\n){tail}", parameters.join(",\n    ")),
        }
    }
}
