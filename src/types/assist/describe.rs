//! A declaration as an editor shows it.

use crate::syntax::ast::{self, Modifier};
use crate::types::declare::Source;
use crate::types::ty::Substitution;
use crate::types::*;

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Description {
    /// Kotlin text, with line breaks if it is long.
    pub signature: String,
    /// The first paragraph of its KDoc, with code in backticks; or empty.
    pub doc: String,
    /// The class or the package that declares it; or empty.
    pub home: String,
}

/// The most characters that a signature has on one line.
const LINE_WIDTH: usize = 50;

impl Module {
    /// A type in a signature, with what is known of the type parameters.
    pub(super) fn show_with(&self, declared: &Type, known: &Substitution) -> String {
        self.show(&declared.replace(&|leaf| {
            let guess = self.best_guess(&known.apply(&Type::new(leaf.clone())));
            Some(guess).filter(|it| !it.mentions(&mut |part| part.is_error() || part.variable().is_some()))
        }))
    }

    pub(super) fn describe_function(&self, id: FunctionId, known: &Substitution) -> Description {
        let function = &self.symbols[id];
        let class = function.class().filter(|_| function.kind == FunctionKind::Constructor);
        let is_overload = |it: &&FunctionId| {
            let other = &self.symbols[**it];
            (other.file, other.owner, &other.receiver.as_ref().map(Type::class))
                == (function.file, function.owner, &function.receiver.as_ref().map(Type::class))
        };
        // The library says once what all the overloads of a name do.
        let siblings = match function.owner {
            _ if self.symbols[function.file].is_snippet => &[],
            Owner::Class(owner) => self.symbols[owner].members_named(&function.name),
            _ => self.library_index.named(&function.name),
        };
        let siblings: Vec<_> = siblings.iter().filter_map(|symbol| self.function_of(*symbol)).collect();
        let mut documented = [&id].into_iter().chain(&function.overrides).chain(siblings.iter().filter(is_overload));
        let doc = documented.find_map(|it| self.doc_of_function(*it)).or_else(|| self.doc_of_class(class?));
        let owner = class.map_or(function.owner, |class| self.symbols[class].owner);
        Description {
            signature: self.signature_with(id, &|ty| self.show_with(ty, known), LINE_WIDTH),
            doc: doc.unwrap_or_default(),
            home: self.home(function.file, owner),
        }
    }

    pub(super) fn describe_classifier(&mut self, symbol: Symbol) -> Description {
        let Some(id) = self.class_behind(symbol) else { return Description::default() };
        let class = &self.symbols[id];
        let keyword = match class.kind {
            ClassKind::Interface => "interface",
            ClassKind::Object => "object",
            _ => "class",
        };
        let written = class.syntax.iter().flat_map(|syntax| &syntax.modifiers.keywords).map(|(modifier, _)| *modifier);
        let mut words: Vec<&str> = written.filter(|it| *it != Modifier::External).map(Modifier::text).collect();
        words.push(keyword);
        let parents = class.supertypes.iter().filter_map(|(ty, _)| Some((ty, ty.class()?)));
        let parents = parents.filter(|(_, parent)| !self.is_hidden_from_snippet(Symbol::Class(*parent)));
        let parents: Vec<String> = parents.map(|(ty, _)| self.show(ty)).collect();
        let own_doc = match symbol {
            Symbol::Alias(alias) => self.doc(self.symbols[alias].file, &self.symbols[alias].syntax.modifiers),
            _ => None,
        };
        let colon = if parents.is_empty() { "" } else { " : " };
        Description {
            signature: format!("{} {}{colon}{}", words.join(" "), self.show(class.ty()), parents.join(", ")),
            doc: own_doc.or_else(|| self.doc_of_class(id)).unwrap_or_default(),
            home: self.home(class.file, class.owner),
        }
    }

    pub(super) fn describe_local(&self, id: LocalId, ty: &Type) -> Description {
        let local = &self.symbols[id];
        let (is_var, ty) = match &local.role {
            body::Role::Delegated(delegation) => (delegation.set.is_some(), &delegation.get.ty),
            role => (matches!(role, body::Role::Var { .. }), ty),
        };
        self.describe_value(&format!("{} {}", if is_var { "var" } else { "val" }, local.name), ty)
    }

    pub(super) fn describe_value(&self, name: &str, ty: &Type) -> Description {
        Description { signature: format!("{name}: {}", self.show_value(ty)), ..Description::default() }
    }

    fn home(&self, file: FileId, owner: Owner) -> String {
        match owner {
            Owner::Class(class) => self.symbols.qualified_name(class).unwrap_or_default(),
            Owner::File => self.symbols[file].package.to_string(),
            Owner::Local => String::new(),
        }
    }

    pub(super) fn doc_of_function(&self, id: FunctionId) -> Option<String> {
        let function = &self.symbols[id];
        let modifiers = match (function.kind, &function.source) {
            (FunctionKind::Getter(property), _) => &self.symbols[property].syntax.as_ref()?.modifiers,
            (_, Source::Written(syntax)) => &syntax.modifiers,
            (_, Source::SecondaryConstructor(syntax)) => &syntax.modifiers,
            _ => return None,
        };
        self.doc(function.file, modifiers)
    }

    fn doc_of_class(&self, id: ClassId) -> Option<String> {
        self.doc(self.symbols[id].file, &self.symbols[id].syntax.as_ref()?.modifiers)
    }

    fn doc(&self, file: FileId, modifiers: &ast::Modifiers) -> Option<String> {
        let file = &self.symbols[file];
        let text = modifiers.doc?.slice(if file.is_snippet { &self.source } else { &file.text });
        let lines = text.lines().map(|line| line.trim().trim_start_matches('*').trim()).skip_while(|it| it.is_empty());
        let paragraph =
            lines.take_while(|line| !line.is_empty() && !line.starts_with('@')).collect::<Vec<_>>().join(" ");
        // Outside of code, brackets are links to declarations.
        let parts = (0..).zip(paragraph.split('`'));
        let parts = parts.map(|(index, part)| if index % 2 == 0 { part.replace(['[', ']'], "`") } else { part.into() });
        Some(parts.collect::<Vec<_>>().join("`"))
    }
}
