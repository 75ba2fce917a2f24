//! What a call finds: a table for each selector, by class, and one for direct calls.
//!
//! Nothing after a call can begin until the address of the callee's code is loaded, so an entry holds that itself.

use super::{Native, Value, Vm};
use crate::bytecode::{Callee, ClassId, Constant, Function, Instruction, Pooled, Program, Selector};
use std::cell::Cell;

/// A `Callee` with its code at hand.
#[derive(Clone, Copy)]
pub enum Method {
    Function(&'static Function),
    Native(Native),
}

#[derive(Clone, Copy)]
#[repr(u8, align(16))]
pub(super) enum Entry {
    Missing,
    Code { registers: u16, shortcut: Shortcut, function: &'static Function, code: &'static Instruction },
    Native(Native),
}

/// What a function does, where that is so little that it needs no frame.
#[derive(Clone, Copy)]
pub(super) enum Shortcut {
    None,
    /// Returns this field of its first argument.
    Field(u16),
    /// The same for a `var`, which takes a tick.
    Variable(u16),
    Constant(u16),
    /// Stores the further arguments in the leading fields of the first, as most constructors do. Each `var` takes a tick.
    Fields {
        count: u8,
        ticks: u8,
    },
}

impl Shortcut {
    fn of(function: &Function, program: &Program) -> Shortcut {
        use Instruction::*;
        let stores = |&(field, step): &(u16, &Instruction)| {
            [InitField { object: 0, field, src: field + 1 }, SetVar { object: 0, field, src: field + 1 }].contains(step)
        };
        let stored = (0..u8::MAX.into()).zip(&function.code).take_while(stores).count();
        let ticks = function.code[..stored].iter().filter(|step| matches!(step, SetVar { .. })).count() as u8;
        match (stored, &function.code[stored..]) {
            (0, &[GetField { dst, object: 0, field }, Return { src }]) if dst == src => Shortcut::Field(field),
            (0, &[GetVar { dst, object: 0, field }, Return { src }]) if dst == src => Shortcut::Variable(field),
            (0, &[ReturnConstant { index }, _]) => index.try_into().map_or(Shortcut::None, Shortcut::Constant),
            (_, &[ReturnConstant { index }, _])
                if program.constants[index as usize] == Pooled::Constant(Constant::Unit) =>
            {
                Shortcut::Fields { count: stored as u8, ticks }
            }
            _ => Shortcut::None,
        }
    }
}

impl Vm {
    /// None where the call must be made after all, to throw or to run out of fuel in the right place.
    ///
    /// # Safety
    /// These are the arguments of the shortcut's function.
    #[inline(always)]
    pub(super) unsafe fn take_shortcut(self, shortcut: Shortcut, args: *const Value) -> Option<Value> {
        let spend = |ticks| (self.fuel.get() >= ticks).then(|| self.fuel.set(self.fuel.get() - ticks)).is_some();
        // SAFETY: the caller's promise; a function's constants are the machine's.
        unsafe {
            match shortcut {
                Shortcut::None => None,
                Shortcut::Field(index) => Some((*args).field(index.into())?.get()),
                Shortcut::Variable(index) => Some((*args).field(index.into()).filter(|_| spend(1))?.load()),
                Shortcut::Constant(index) => Some(*self.machine.constants.get_unchecked(usize::from(index))),
                Shortcut::Fields { count, ticks } => {
                    let fields = (*args).object()?.words().get(..count.into()).filter(|_| spend(ticks.into()))?;
                    fields.iter().enumerate().for_each(|(index, field)| field.set(*args.add(index + 1)));
                    Some(Value::UNIT)
                }
            }
        }
    }
}

/// What each of a thread's recent method calls has found, by the place of the call. The processor can guess that the
/// receiver's class is the same, and go on into the callee before it has even loaded the receiver.
pub(super) struct CallCache([Cell<Found>; 256]);

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Found {
    site: usize,
    class: ClassId,
    entry: &'static Entry,
}

impl Default for CallCache {
    fn default() -> CallCache {
        CallCache([const { Cell::new(Found { site: 0, class: ClassId(0), entry: &Entry::Missing }) }; _])
    }
}

impl Vm {
    #[inline(always)]
    pub(super) fn entry_at(self, call: &Instruction, receiver: Value, selector: Selector) -> Option<&'static Entry> {
        let (site, class) = (std::ptr::from_ref(call).addr(), receiver.class()?);
        let place = &self.0.call_cache.0[site / size_of::<Instruction>() % self.0.call_cache.0.len()];
        let found = place.get();
        if found.site == site && found.class == class {
            return Some(found.entry);
        }
        let entry = self.row(selector).entry(class)?;
        place.set(Found { site, class, entry });
        Some(entry)
    }
}

impl Entry {
    pub fn method(self) -> Option<Method> {
        match self {
            Entry::Missing => None,
            Entry::Code { function, .. } => Some(Method::Function(function)),
            Entry::Native(native) => Some(Method::Native(native)),
        }
    }
}

/// A selector's entries, from the first class that has the method to the last.
#[derive(Default)]
#[repr(align(16))]
pub(super) struct Row {
    first: u32,
    entries: Box<[Entry]>,
}

impl Row {
    #[inline(always)]
    pub fn entry(&self, class: ClassId) -> Option<&Entry> {
        self.entries.get(class.0.wrapping_sub(self.first) as usize)
    }
}

pub(super) struct Dispatch {
    /// By `FunctionId`.
    pub functions: Box<[Entry]>,
    /// By `Selector`.
    pub rows: Box<[Row]>,
}

impl Dispatch {
    pub fn new(program: &Program, natives: &[Native]) -> Dispatch {
        let entry = |function: &Function| {
            // SAFETY: the image keeps the program, whose functions do not move, for as long as it keeps this.
            let function = unsafe { &*std::ptr::from_ref(function) };
            let (registers, shortcut) = (function.registers, Shortcut::of(function, program));
            Entry::Code { registers, shortcut, function, code: &function.code[0] }
        };
        let functions: Box<[Entry]> = program.functions.iter().map(entry).collect();
        let mut rows: Vec<(u32, Vec<Entry>)> = vec![(0, Vec::new()); program.selectors as usize];
        for (id, class) in (0..).zip(&program.classes) {
            for &(Selector(selector), callee) in &class.methods {
                let (first, entries) = &mut rows[selector as usize];
                if entries.is_empty() {
                    *first = id;
                }
                entries.resize((id - *first) as usize, Entry::Missing);
                entries.push(match callee {
                    Callee::Function(id) => functions[id.0 as usize],
                    Callee::Native(id) => Entry::Native(natives[id.0 as usize]),
                });
            }
        }
        let rows = rows.into_iter().map(|(first, entries)| Row { first, entries: entries.into() }).collect();
        Dispatch { functions, rows }
    }
}
