//! What the name at a place stands for.

use super::{Description, Meaning};
use crate::syntax::ast::Ident;
use crate::syntax::name_at;
use crate::types::ty::Substitution;
use crate::types::*;

impl Library {
    /// With the name's span.
    pub fn hover(&self, source: &str, offset: u32) -> Option<(Span, Description)> {
        let (mut module, cursor) = self.check_at(source, name_at(source, offset)?)?;
        let description = match module.declared_as(&cursor.name).or(cursor.meaning)? {
            Meaning::Function(id, _) if let Some(class) = module.converts_to(id) => {
                module.describe_classifier(Symbol::Class(class))
            }
            Meaning::Function(id, known) => module.describe_function(id, &known),
            Meaning::Local(id, ty) => module.describe_local(id, &ty),
            Meaning::Parameter(ty) => module.describe_value(&cursor.name.name, &ty),
            Meaning::This(ty) => module.describe_value("this", &ty),
            Meaning::Classifier(symbol) => module.describe_classifier(symbol),
        };
        // That is the type of code with an error, which the error explains better.
        (!description.signature.ends_with(": ???")).then_some((cursor.name.span, description))
    }
}

impl Module {
    /// What the snippet declares with this very name.
    fn declared_as(&self, written: &Ident) -> Option<Meaning> {
        let symbols = &self.symbols;
        let is_here = |name: &Name, span: Span| span == written.span && *name == written.name;
        let is_own = |file: FileId| symbols[file].is_snippet;
        let class = Table::<ClassId, _>::added(symbols).find(|id| {
            let class = &symbols[*id];
            is_here(&class.name, class.span) && is_own(class.file)
        });
        let function = Table::<FunctionId, _>::added(symbols).find(|id| {
            let it = &symbols[*id];
            is_here(&it.name, it.span) && is_own(it.file) && !matches!(it.kind, FunctionKind::Setter(_))
        });
        // A lambda that is checked on trial declares its locals twice.
        let local =
            Table::<LocalId, _>::added(symbols).filter(|id| is_here(&symbols[*id].name, symbols[*id].span)).last();
        (class.map(|id| Meaning::Classifier(Symbol::Class(id))))
            .or(function.map(|id| Meaning::Function(id, Substitution::default())))
            .or(local.map(|id| Meaning::Local(id, symbols[id].ty.clone())))
    }
}
