//! The constant pool.

use std::mem::{Discriminant, discriminant};

use rustc_hash::FxHashMap;

use super::Constant;
use crate::types::tree;

#[derive(Default)]
pub struct Constants {
    pub values: Vec<Constant>,
    /// Floating point is compared by its bits, so that `0.0` and `-0.0` stay apart.
    indices: FxHashMap<(Discriminant<Constant>, u64, Vec<u16>), u32>,
}

impl Constants {
    pub fn index(&mut self, constant: Constant) -> u32 {
        let bits = match constant {
            Constant::Null | Constant::Unit | Constant::Absent | Constant::String(_) => 0,
            Constant::Boolean(value) => value.into(),
            Constant::Byte(value) => value as u64,
            Constant::Short(value) => value as u64,
            Constant::Char(value) => value.into(),
            Constant::Int(value) => value as u64,
            Constant::Long(value) => value as u64,
            Constant::Float(value) => value.to_bits().into(),
            Constant::Double(value) => value.to_bits(),
            Constant::Class(class) | Constant::Instance(class) => class.0.into(),
        };
        let text = if let Constant::String(text) = &constant { text.clone() } else { Vec::new() };
        *self.indices.entry((discriminant(&constant), bits, text)).or_insert_with(|| {
            self.values.push(constant);
            self.values.len() as u32 - 1
        })
    }
}

impl From<&tree::Constant> for Constant {
    fn from(constant: &tree::Constant) -> Constant {
        match *constant {
            tree::Constant::Null => Constant::Null,
            tree::Constant::Unit => Constant::Unit,
            tree::Constant::Absent => Constant::Absent,
            tree::Constant::Boolean(value) => Constant::Boolean(value),
            tree::Constant::Byte(value) => Constant::Byte(value),
            tree::Constant::Short(value) => Constant::Short(value),
            tree::Constant::Char(value) => Constant::Char(value),
            tree::Constant::Int(value) => Constant::Int(value),
            tree::Constant::Long(value) => Constant::Long(value),
            tree::Constant::Float(value) => Constant::Float(value),
            tree::Constant::Double(value) => Constant::Double(value),
            tree::Constant::String(ref text) => Constant::String(text.clone()),
        }
    }
}
