//! A library that has already declared and checked what earlier snippets needed of it. The next edit most likely needs
//! the same. Nothing of a snippet's own stays behind, so no result depends on what came before.

use std::sync::Arc;

use super::tree::Body;
use super::*;

/// The same for a function of the library in every module.
type Identity = (FileId, Span, Name, usize);

/// What a module had to work out for itself.
#[derive(Default)]
pub struct Needs {
    names: FxHashSet<Name>,
    bodies: FxHashSet<Identity>,
}

impl Needs {
    pub fn add(&mut self, more: Needs) {
        self.names.extend(more.names);
        self.bodies.extend(more.bodies);
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.bodies.is_empty()
    }
}

/// What a library keeps of the bodies that it has checked.
#[derive(Default)]
pub struct Learnt {
    pub bodies: FxHashMap<FunctionId, Option<Arc<Body>>>,
    pub default_stubs: FxHashMap<FunctionId, FunctionId>,
    pub sam_constructors: FxHashMap<ClassId, FunctionId>,
    pub labels: u32,
}

impl Module {
    fn identity(&self, id: FunctionId) -> Identity {
        let function = &self.symbols[id];
        (function.file, function.span, function.name.clone(), function.parameters.len())
    }

    pub fn needs(&mut self) -> Needs {
        let is_librarys = |&id: &FunctionId| !self.symbols[self.symbols[id].file].is_snippet;
        let bodies = self.bodies.finished().filter(is_librarys).map(|id| self.identity(id)).collect();
        Needs { names: self.loader.loaded.drain(..).collect(), bodies }
    }
}

impl Library {
    pub fn after(&self, needs: &Needs) -> Library {
        let mut module = self.module();
        needs.names.iter().for_each(|name| module.load(name));
        // Checking one body declares more functions.
        for id in (0..).map(FunctionId) {
            if id.0 == module.symbols.function_count() {
                break;
            }
            if needs.bodies.contains(&module.identity(id)) {
                module.body(id);
            }
        }
        module.freeze()
    }
}
