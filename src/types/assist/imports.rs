//! Completion of the path in an `import`.

use super::{Completion, CompletionKind, Description};
use crate::syntax::ast::Ident;
use crate::types::imports::Container;
use crate::types::*;
use crate::unicode;

/// The parts before the last dot, if `before` ends in the path of an import.
pub(super) fn import_path(before: &str) -> Option<Vec<Ident>> {
    let line = before.rsplit(['\n', ';']).next()?.trim_start_matches(['\u{feff}', ' ', '\t']);
    let path = line.strip_prefix("import")?.strip_prefix([' ', '\t'])?.trim_start();
    let is_path = path.chars().all(|it| unicode::is_alphanumeric(it) || it == '_' || it == '.');
    is_path.then(|| path.split_terminator('.').map(|name| Ident { name: name.into(), span: Span::default() }).collect())
}

impl Module {
    pub(super) fn complete_import(&mut self, path: &[Ident], is_wanted: &dyn Fn(&str) -> bool) -> Vec<Completion> {
        let Some(container) = self.container(path) else { return Vec::new() };
        let item = |name: &str, kind, weight| Completion::new(name, kind, weight, Description::default());
        let mut items = Vec::from_iter((!path.is_empty()).then(|| item("*", CompletionKind::Keyword, 70)));
        if let Container::Package(package) = &container {
            for inner in self.library_index.packages() {
                let (outer, name) = inner.rsplit_once('.').unwrap_or(("", inner));
                if outer == package.as_str() && !["coroscope", "internal", ""].contains(&name) {
                    let weight = if matches!(name, "kotlinx" | "coroutines") { 80 } else { 60 };
                    items.push(Completion { suffix: ".".into(), ..item(name, CompletionKind::Package, weight) });
                }
            }
        }
        if path.is_empty() {
            return items;
        }
        for name in self.names_in_reach(&calls::Receiver::Static(container.clone(), Span::default()), is_wanted) {
            let class = self.class_completion(Some(&container), &Ident { name: name.clone(), span: Span::default() });
            let found = self.inside(&container, &name).into_iter();
            let members = found.filter_map(|found| self.imported_member(found.symbol));
            items.extend(class.or_else(|| members.max_by_key(|item| item.weight)));
        }
        items
    }

    fn imported_member(&self, symbol: Symbol) -> Option<Completion> {
        let id = self.function_of(symbol)?;
        let (function, description) = (&self.symbols[id], self.describe_function(id, &Default::default()));
        let weight = self.weight(function.file, &function.annotations, &description)?;
        Some(Completion::new(&function.name, CompletionKind::of(function), weight, description))
    }
}
