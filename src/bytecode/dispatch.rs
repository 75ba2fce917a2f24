//! Rapid type analysis: a method is linked once its class is instantiated and its selector is called.

use rustc_hash::FxHashMap;

use super::linker::{Linker, Reification};
use super::{Callee, ClassId, Selector};
use crate::types::{self, FunctionKind, Owner, Type};

#[derive(Default)]
pub struct Dispatch {
    selectors: FxHashMap<types::FunctionId, Selector>,
    pub count: u32,
    /// By class: the methods that it declares and that are called.
    called: FxHashMap<types::ClassId, Vec<(types::FunctionId, Selector)>>,
    /// By class: the instantiated classes that are subtypes of it.
    instances: FxHashMap<types::ClassId, Vec<Instance>>,
}

#[derive(Clone, Copy)]
struct Instance {
    id: ClassId,
    /// The declared class, or the one that a lambda or a continuation extends.
    class: types::ClassId,
    reification: Reification,
    /// The one method that a lambda implements.
    lambda: Option<(types::FunctionId, Callee)>,
}

impl Linker<'_> {
    pub fn link_known_selectors(&mut self) {
        self.dispatch.count = self.externs.selectors.len() as u32;
        for (index, name) in self.externs.selectors.iter().enumerate() {
            match self.method_named(name) {
                Some(method) => self.call_selector(self.module.selectors(method)[0], Selector(index as u32)),
                None => self.unsupported(name),
            }
        }
    }

    /// See `Externs::selectors`.
    fn method_named(&mut self, name: &str) -> Option<types::FunctionId> {
        let (name, count) = name.split_once('/').map_or((name, None), |(name, count)| (name, count.parse().ok()));
        let (class, name) = name.rsplit_once('.')?;
        let (class, symbols) = (self.module.class_named(class)?, &self.module.symbols);
        let ancestors = symbols[class].ancestors.iter().filter_map(Type::class);
        ancestors.flat_map(|class| &symbols[class].methods).copied().find(|&method| {
            let method = &symbols[method];
            method.name == name
                && !matches!(method.kind, FunctionKind::Setter(_))
                && count.is_none_or(|count: usize| count == method.parameters.len())
        })
    }

    pub fn selector(&mut self, method: types::FunctionId) -> Selector {
        if let Some(&selector) = self.dispatch.selectors.get(&method) {
            return selector;
        }
        let root = self.runtime_method(self.module.selectors(method)[0]);
        let selector = self.dispatch.selectors.get(&root).copied().unwrap_or_else(|| {
            let selector = Selector(self.dispatch.count);
            self.dispatch.count += 1;
            self.call_selector(root, selector);
            selector
        });
        self.dispatch.selectors.insert(method, selector);
        selector
    }

    /// That of `Iterator.nextOrMissing`, if these are its `hasNext` and `next`.
    pub fn stepping_selector(&mut self, has_next: Selector, next: Selector) -> Option<Selector> {
        let mut method = |name| self.method_named(&format!("kotlin.collections.Iterator.{name}"));
        let [first, second, both] = [method("hasNext")?, method("next")?, method("nextOrMissing")?];
        let selector = |method| self.dispatch.selectors.get(&method).copied();
        ([selector(first)?, selector(second)?] == [has_next, next]).then(|| self.selector(both))
    }

    /// The `invoke` of a suspend function type is that of its plain twin.
    fn runtime_method(&self, method: types::FunctionId) -> types::FunctionId {
        let Owner::Class(owner) = self.module.symbols[method].owner else { return method };
        self.plain_twin(owner).map_or(method, |twin| self.module.symbols[twin].methods[0])
    }

    fn call_selector(&mut self, root: types::FunctionId, selector: Selector) {
        self.dispatch.selectors.entry(root).or_insert(selector);
        let Owner::Class(owner) = self.module.symbols[root].owner else { return };
        self.dispatch.called.entry(owner).or_default().push((root, selector));
        for instance in self.dispatch.instances.get(&owner).cloned().unwrap_or_default() {
            self.bind(instance, root, selector);
        }
    }

    pub fn add_instance(
        &mut self,
        id: ClassId,
        class: types::ClassId,
        reification: Reification,
        lambda: Option<(types::FunctionId, Callee)>,
    ) {
        let instance = Instance { id, class, reification, lambda };
        for ancestor in self.module.symbols[class].clone().ancestors.iter().filter_map(Type::class) {
            let ancestor = self.plain_twin(ancestor).unwrap_or(ancestor);
            self.dispatch.instances.entry(ancestor).or_default().push(instance);
            for (root, selector) in self.dispatch.called.get(&ancestor).cloned().unwrap_or_default() {
                self.bind(instance, root, selector);
            }
        }
    }

    fn bind(&mut self, instance: Instance, root: types::FunctionId, selector: Selector) {
        let root = self.declared_method(instance.class, root);
        let own = instance.lambda.filter(|&(method, _)| self.module.selectors(method).contains(&root));
        let callee = own.map(|(_, callee)| callee).or_else(|| {
            let method = self.module.implementation(instance.class, root)?;
            Some(self.callee(method, instance.reification))
        });
        self.output.classes[instance.id.0 as usize].methods.extend(callee.map(|callee| (selector, callee)));
    }

    /// Undoes `runtime_method` for a class that implements a suspend function type.
    fn declared_method(&self, class: types::ClassId, root: types::FunctionId) -> types::FunctionId {
        let symbols = &self.module.symbols;
        let Owner::Class(owner) = symbols[root].owner else { return root };
        let mut ancestors = symbols[class].ancestors.iter().filter_map(Type::class);
        let twin =
            ancestors.find(|&ancestor| symbols[root].name == "invoke" && self.plain_twin(ancestor) == Some(owner));
        twin.map_or(root, |twin| symbols[twin].methods[0])
    }
}
