//! The program's classes, in the form that dispatch and type tests need.

use super::Value;
use crate::bytecode::{Callee, Class, ClassId, Function, Program, Selector, StateMachine};

const FIRST_WORDS: usize = 8;

pub(super) struct LoadedClass {
    methods: Box<[Option<Callee>]>,
    /// A bit for each supertype. Those of the first classes, which are the known ones, need no further load.
    first_supertypes: [u32; FIRST_WORDS],
    supertypes: Box<[u32]>,
    pub fields: usize,
    /// For a suspend lambda or a continuation: its code, which is the program's.
    pub resumable: Option<(&'static Function, &'static StateMachine)>,
    /// The fields that do not start as null.
    pub defaults: Box<[(usize, Value)]>,
}

impl LoadedClass {
    pub fn new(program: &Program, class: &Class) -> LoadedClass {
        let selectors = class.methods.iter().map(|(selector, _)| selector.0 as usize + 1).max().unwrap_or(0);
        let mut methods = vec![None; selectors];
        for &(selector, callee) in &class.methods {
            methods[selector.0 as usize] = Some(callee);
        }
        let words = class.supertypes.iter().map(|id| id.0 as usize / 32 + 1).fold(FIRST_WORDS, usize::max);
        let mut supertypes = vec![0; words];
        for id in &class.supertypes {
            supertypes[id.0 as usize / 32] |= 1 << (id.0 % 32);
        }
        // SAFETY: the image keeps the program, whose functions do not move, for as long as it keeps this.
        let function = class.state_machine.map(|id| unsafe { &*std::ptr::from_ref(&program.functions[id.0 as usize]) });
        LoadedClass {
            resumable: function.and_then(|function| Some((function, function.state_machine.as_ref()?))),
            first_supertypes: std::array::from_fn(|word| supertypes[word]),
            methods: methods.into(),
            supertypes: supertypes.into(),
            fields: class.fields.len(),
            defaults: (class.fields.iter().enumerate())
                .filter_map(|(field, zero)| Some((field, Value::immediate(zero)?.non_null()?)))
                .collect(),
        }
    }

    #[inline(always)]
    pub fn method(&self, selector: Selector) -> Option<Callee> {
        *self.methods.get(selector.0 as usize)?
    }

    #[inline(always)]
    pub fn extends(&self, other: ClassId) -> bool {
        let word = other.0 as usize / 32;
        let bits = self.first_supertypes.get(word).or_else(|| self.supertypes.get(word));
        bits.is_some_and(|bits| bits >> (other.0 % 32) & 1 != 0)
    }
}
