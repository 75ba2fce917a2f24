//! The program's classes, in the form that allocation and type tests need.

use super::Value;
use crate::bytecode::{Class, ClassId, Function, FunctionId, Program, StateMachine};

const FIRST_WORDS: usize = 8;

/// Its size is a power of two, since every cast indexes a table of them.
#[repr(align(64))]
pub(super) struct LoadedClass {
    /// A bit for each supertype. Those of the first classes, which are the known ones, need no further load.
    first_supertypes: [u32; FIRST_WORDS],
    supertypes: Box<[u32]>,
    pub fields: usize,
    /// For a suspend lambda or a continuation: its code, which is the program's.
    resumable: Option<&'static Function>,
    /// The fields that do not start as null.
    pub defaults: Box<[(usize, Value)]>,
}

impl LoadedClass {
    pub fn new(program: &Program, class: &Class) -> LoadedClass {
        // SAFETY: the image keeps the program, whose functions do not move, for as long as it keeps this.
        let function = |id: FunctionId| unsafe { &*std::ptr::from_ref(&program.functions[id.0 as usize]) };
        let words = class.supertypes.iter().map(|id| id.0 as usize / 32 + 1).fold(FIRST_WORDS, usize::max);
        let mut supertypes = vec![0; words];
        for id in &class.supertypes {
            supertypes[id.0 as usize / 32] |= 1 << (id.0 % 32);
        }
        LoadedClass {
            resumable: class.state_machine.map(function),
            first_supertypes: std::array::from_fn(|word| supertypes[word]),
            supertypes: supertypes.into(),
            fields: class.fields.len(),
            defaults: (class.fields.iter().enumerate())
                .filter_map(|(field, zero)| Some((field, Value::immediate(zero)?.non_null()?)))
                .collect(),
        }
    }

    #[inline(always)]
    pub fn resumable(&self) -> Option<(&'static Function, &'static StateMachine)> {
        self.resumable.and_then(|function| Some((function, function.state_machine.as_ref()?)))
    }

    #[inline(always)]
    pub fn extends(&self, other: ClassId) -> bool {
        let word = other.0 as usize / 32;
        let bits = self.first_supertypes.get(word).or_else(|| self.supertypes.get(word));
        bits.is_some_and(|bits| bits >> (other.0 % 32) & 1 != 0)
    }
}
