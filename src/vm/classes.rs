//! The program's classes, in the form that dispatch and type tests need.

use super::Value;
use crate::bytecode::{Callee, Class, ClassId, Selector};

pub(super) struct LoadedClass {
    methods: Box<[Option<Callee>]>,
    /// A bit for each supertype.
    supertypes: Box<[u64]>,
    pub fields: usize,
    /// The fields that do not start as null.
    pub defaults: Box<[(usize, Value)]>,
}

impl LoadedClass {
    pub fn new(class: &Class, defaults: impl Iterator<Item = Value>) -> LoadedClass {
        let selectors = class.methods.iter().map(|(selector, _)| selector.0 as usize + 1).max().unwrap_or(0);
        let mut methods = vec![None; selectors];
        for &(selector, callee) in &class.methods {
            methods[selector.0 as usize] = Some(callee);
        }
        let words = class.supertypes.iter().map(|id| id.0 as usize / 64 + 1).max().unwrap_or(0);
        let mut supertypes = vec![0; words];
        for id in &class.supertypes {
            supertypes[id.0 as usize / 64] |= 1 << (id.0 % 64);
        }
        LoadedClass {
            methods: methods.into(),
            supertypes: supertypes.into(),
            fields: class.fields.len(),
            defaults: defaults.enumerate().filter(|(_, value)| !value.is_null()).collect(),
        }
    }

    #[inline(always)]
    pub fn method(&self, selector: Selector) -> Option<Callee> {
        *self.methods.get(selector.0 as usize)?
    }

    #[inline(always)]
    pub fn extends(&self, other: ClassId) -> bool {
        self.supertypes.get(other.0 as usize / 64).is_some_and(|bits| bits >> (other.0 % 64) & 1 != 0)
    }
}
