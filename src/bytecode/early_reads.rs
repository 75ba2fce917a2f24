//! Finds the snippet's properties that may be read while they still hold null, before their initializers have run.

use super::linker::Linker;
use crate::types::tree::{Expr, ExprKind};
use crate::types::{self, FunctionKind, Nullability, Owner, PropertyId};

impl Linker<'_> {
    pub fn is_read_early(&mut self, id: PropertyId) -> bool {
        let (symbols, property) = (&self.module.symbols, &self.module.symbols[id]);
        let holds_object = property.field_type.class().is_some_and(|class| !class.is_primitive());
        if !symbols[property.file].is_snippet || !holds_object || property.field_type.nullability != Nullability::Plain
        {
            return false;
        }
        if let Some(&known) = self.ids.early_reads.get(&id) {
            return known;
        }
        let (mut owners, mut initializers) = (vec![property.owner], vec![self.module.entry()]);
        if let Owner::Class(class) = property.owner {
            let lineage = || symbols.superclasses(class).filter(|&it| symbols[symbols[it].file].is_snippet);
            owners = lineage().map(Owner::Class).collect();
            initializers = lineage().flat_map(|it| symbols[it].constructors.first().copied()).collect();
        }
        let verdict = initializers.into_iter().rev().find_map(|initializer| {
            let body = self.body(initializer)?;
            self.first_use(&body.value, id, &owners)
        });
        *self.ids.early_reads.entry(id).or_insert(verdict.unwrap_or(false))
    }

    /// True if something that may read the property comes first, and false if its initialization does.
    fn first_use(&self, expr: &Expr, property: PropertyId, owners: &[Owner]) -> Option<bool> {
        let mut found = None;
        expr.for_each_child(&mut |child| found = found.or_else(|| self.first_use(child, property, owners)));
        found.or_else(|| match &expr.kind {
            ExprKind::SetField(_, set, _) if *set == property => Some(false),
            ExprKind::Field(_, read) if *read == property => Some(true),
            ExprKind::Call(call) => {
                let types::Function { kind, owner, file, .. } = *self.module.symbols[call.function];
                let may_read = match kind {
                    FunctionKind::Constructor => false,
                    FunctionKind::Getter(other) if !call.is_virtual && self.module.symbols[other].has_field => {
                        other == property
                    }
                    _ => self.module.symbols[file].is_snippet && owners.contains(&owner),
                };
                may_read.then_some(true)
            }
            _ => None,
        })
    }
}
