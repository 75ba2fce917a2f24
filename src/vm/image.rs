//! A program that is ready to run, as often as wanted.

use super::Native;
use super::classes::LoadedClass;
use super::dispatch::Dispatch;
use crate::bytecode::{Class, Packing, Program};
use std::sync::Arc;

pub struct Image {
    pub(super) classes: Box<[LoadedClass]>,
    /// By class, with what it inherits.
    pub(super) packings: Box<[Packing]>,
    pub(super) dispatch: Dispatch,
    pub(super) program: Program,
    /// By `NativeId`.
    pub(super) natives: Arc<[Native]>,
}

impl Image {
    pub fn new(program: Program, natives: Arc<[Native]>) -> Image {
        let classes = program.classes.iter().map(|class| LoadedClass::new(&program, class)).collect();
        let inherit = |all: Packing, supertype: &Class| all.with(supertype.packing, 0);
        let packing = |class: &Class| {
            class.supertypes.iter().map(|id| &program.classes[id.0 as usize]).fold(Packing::NONE, inherit)
        };
        let dispatch = Dispatch::new(&program, &natives);
        Image { classes, dispatch, packings: program.classes.iter().map(packing).collect(), program, natives }
    }
}
