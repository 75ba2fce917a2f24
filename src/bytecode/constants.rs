//! The constant pool.

use std::mem::{Discriminant, discriminant};

use rustc_hash::FxHashMap;

use super::{Constant, Pooled};

#[derive(Default)]
pub struct Constants {
    pub values: Vec<Pooled>,
    /// By kind, bits and text. Floating point is compared by its bits, so that `0.0` and `-0.0` stay apart.
    indices: FxHashMap<(Kind, u64, Vec<u16>), u32>,
}

type Kind = (Discriminant<Pooled>, Option<Discriminant<Constant>>);

impl Constants {
    pub fn index(&mut self, constant: Constant) -> u32 {
        self.index_of(Pooled::Constant(constant))
    }

    pub fn index_of(&mut self, entry: Pooled) -> u32 {
        let (constant, bits) = match &entry {
            Pooled::Constant(constant) => (Some(constant), bits(constant)),
            Pooled::Class(class) | Pooled::Instance(class) => (None, class.0.into()),
        };
        let text = if let Some(Constant::String(text)) = constant { text.clone() } else { Vec::new() };
        let kind = (discriminant(&entry), constant.map(discriminant));
        *self.indices.entry((kind, bits, text)).or_insert_with(|| {
            self.values.push(entry);
            self.values.len() as u32 - 1
        })
    }
}

fn bits(constant: &Constant) -> u64 {
    match *constant {
        Constant::Null | Constant::Unit | Constant::Absent | Constant::String(_) => 0,
        Constant::Boolean(value) => value.into(),
        Constant::Byte(value) => value as u64,
        Constant::Short(value) => value as u64,
        Constant::Char(value) => value.into(),
        Constant::Int(value) => value as u64,
        Constant::Long(value) => value as u64,
        Constant::Float(value) => value.to_bits().into(),
        Constant::Double(value) => value.to_bits(),
    }
}
