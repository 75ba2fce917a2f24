//! The program's classes, in the form that allocation and type tests need.

use super::stack::Frame;
use super::{Value, known};
use crate::bytecode::{Class, ClassId, Function, FunctionId, Label, Program, Reg};

const FIRST_WORDS: usize = 8;

/// Its size is a power of two, since every cast indexes a table of them.
#[repr(align(64))]
pub(super) struct LoadedClass {
    /// A bit for each supertype. Those of the first classes, which are the known ones, need no further load.
    first_supertypes: [u32; FIRST_WORDS],
    supertypes: Box<[u32]>,
    pub fields: usize,
    /// For a suspend lambda or a continuation: the class of its code's continuations.
    pub continuation: ClassId,
    /// For each of its labels.
    pub resumptions: Box<[Resumption]>,
    /// The fields that do not start as null.
    pub defaults: Box<[(usize, Value)]>,
}

/// All that going on from a label needs, which the program has a few loads apart.
#[repr(align(32))]
pub(super) struct Resumption {
    /// With no base yet.
    pub frame: Frame,
    pub saved: Box<[Reg]>,
    pub continuation: Reg,
    /// A spare register at the start, which takes no result.
    pub result: Reg,
    /// In the snippet, or 0.
    pub line: u32,
}

impl Resumption {
    fn all_of(function: &'static Function) -> Box<[Resumption]> {
        let Some(machine) = &function.state_machine else { return Box::default() };
        let resumption = |label: &Label| Resumption {
            frame: Frame::of(function, &function.code[label.resume as usize], function.registers, 0),
            saved: label.saved.iter().map(|saved| saved.register).collect(),
            continuation: function.parameters - 1,
            result: label.result.unwrap_or(function.registers),
            line: match label.result {
                Some(_) => function.lines.get(label.resume as usize - 1).copied().unwrap_or(0),
                None => machine.line,
            },
        };
        machine.labels.iter().map(resumption).collect()
    }
}

// SAFETY: its frame's `pc` points into the program, which never changes.
unsafe impl Send for Resumption {}
// SAFETY: likewise.
unsafe impl Sync for Resumption {}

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
            continuation: class
                .state_machine
                .and_then(|id| function(id).state_machine.as_ref())
                .map_or(known::ANY, |it| it.continuation),
            resumptions: class.state_machine.map(function).map(Resumption::all_of).unwrap_or_default(),
            first_supertypes: std::array::from_fn(|word| supertypes[word]),
            supertypes: supertypes.into(),
            fields: class.fields.len(),
            defaults: (class.fields.iter().enumerate())
                .filter_map(|(field, zero)| Some((field, Value::immediate(zero)?.non_null()?)))
                .collect(),
        }
    }

    #[inline(always)]
    pub fn extends(&self, other: ClassId) -> bool {
        let word = other.0 as usize / 32;
        let bits = self.first_supertypes.get(word).or_else(|| self.supertypes.get(word));
        bits.is_some_and(|bits| bits >> (other.0 % 32) & 1 != 0)
    }
}
