//! A program that is ready to run, as often as wanted.

use super::Native;
use super::classes::LoadedClass;
use crate::bytecode::Program;
use std::sync::Arc;

pub struct Image {
    pub(super) classes: Box<[LoadedClass]>,
    pub(super) program: Program,
    /// By `NativeId`.
    pub(super) natives: Arc<[Native]>,
}

impl Image {
    pub fn new(program: Program, natives: Arc<[Native]>) -> Image {
        let classes = program.classes.iter().map(|class| LoadedClass::new(&program, &natives, class)).collect();
        Image { classes, program, natives }
    }
}
