//! Which variables a lambda, a local function or a local class takes from the bodies around it.
//!
//! A lambda and a local class keep them in fields. A local function gets them as further arguments, so whatever
//! calls it, or constructs such a class, captures them too.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::linker::Linker;
use crate::types::tree::{Body, Expr, ExprKind, Label, Lambda};
use crate::types::{self, FunctionKind, LocalId, Owner};

#[derive(Default)]
pub struct Captures {
    declarations: FxHashMap<Declaration, Rc<[LocalId]>>,
    lambdas: FxHashMap<Label, Rc<[LocalId]>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Declaration {
    Function(types::FunctionId),
    Class(types::ClassId),
}

#[derive(Default)]
struct Uses {
    used: BTreeSet<LocalId>,
    declared: FxHashSet<LocalId>,
    callees: Vec<Declaration>,
}

impl Uses {
    fn free(&self) -> impl Iterator<Item = LocalId> {
        self.used.iter().copied().filter(|local| !self.declared.contains(local))
    }
}

impl Linker<'_> {
    pub fn lambda_captures(&mut self, lambda: &Lambda) -> Rc<[LocalId]> {
        if let Some(captures) = self.captures.lambdas.get(&lambda.body.label) {
            return captures.clone();
        }
        let mut uses = Uses::default();
        self.scan_body(&lambda.body, &mut uses);
        for callee in std::mem::take(&mut uses.callees) {
            uses.used.extend(self.declaration_captures(callee).iter());
        }
        self.captures.lambdas.entry(lambda.body.label).or_insert(uses.free().collect()).clone()
    }

    pub fn class_captures(&mut self, class: types::ClassId) -> Rc<[LocalId]> {
        self.declaration_captures(Declaration::Class(class))
    }

    /// What a call passes after the declared arguments.
    pub fn function_captures(&mut self, function: types::FunctionId) -> Option<Rc<[LocalId]>> {
        self.is_lifted(function).then(|| self.declaration_captures(Declaration::Function(function)))
    }

    /// Local functions, and the stubs that fill in default arguments for the members of local classes.
    fn is_lifted(&self, id: types::FunctionId) -> bool {
        let function = &self.module.symbols[id];
        match function.owner {
            Owner::Class(class) if self.is_local(function.owner) => {
                function.kind == FunctionKind::Function && !self.module.symbols[class].methods.contains(&id)
            }
            owner => owner == Owner::Local,
        }
    }

    /// Local declarations may call each other in cycles, so this settles all that `root` reaches together.
    fn declaration_captures(&mut self, root: Declaration) -> Rc<[LocalId]> {
        let mut open: FxHashMap<Declaration, Uses> = FxHashMap::default();
        let mut pending = vec![root];
        while let Some(declaration) = pending.pop() {
            if !open.contains_key(&declaration) && !self.captures.declarations.contains_key(&declaration) {
                let uses = self.scan_declaration(declaration);
                pending.extend(&uses.callees);
                open.insert(declaration, uses);
            }
        }
        let declarations: Vec<Declaration> = open.keys().copied().collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for declaration in &declarations {
                let mut inherited = Vec::new();
                for callee in &open[declaration].callees {
                    match open.get(callee) {
                        Some(uses) => inherited.extend(uses.free()),
                        None => inherited.extend(self.captures.declarations[callee].iter()),
                    }
                }
                open.entry(*declaration)
                    .and_modify(|uses| inherited.into_iter().for_each(|it| changed |= uses.used.insert(it)));
            }
        }
        self.captures.declarations.extend(open.iter().map(|(declaration, uses)| (*declaration, uses.free().collect())));
        self.captures.declarations[&root].clone()
    }

    fn scan_declaration(&mut self, declaration: Declaration) -> Uses {
        let mut uses = Uses::default();
        let functions = match declaration {
            Declaration::Function(function) => vec![function],
            Declaration::Class(class) => {
                let class = &self.module.symbols[class];
                let superclass = class.superclass.filter(|&it| self.is_local(self.module.symbols[it].owner));
                uses.callees.extend(superclass.map(Declaration::Class));
                [&class.constructors[..], &class.methods].concat()
            }
        };
        for function in functions {
            if let Some(body) = self.body(function) {
                self.scan_body(body, &mut uses);
            }
        }
        uses
    }

    fn scan_body(&self, body: &Body, uses: &mut Uses) {
        uses.declared.extend(&body.parameters);
        body.defaults.iter().map(|(_, default)| default).chain([&body.value]).for_each(|expr| self.scan(expr, uses));
    }

    fn scan(&self, expr: &Expr, uses: &mut Uses) {
        match &expr.kind {
            ExprKind::Local(local) | ExprKind::Assign(local, _) => uses.used.extend([local]),
            ExprKind::Declare(local, _) | ExprKind::IfNotNull(local, _) => uses.declared.extend([local]),
            ExprKind::CountedLoop(counted) => uses.declared.extend([counted.variable]),
            ExprKind::Try(attempt) => uses.declared.extend(attempt.catches.iter().map(|(local, _)| local)),
            ExprKind::Lambda(lambda) => return self.scan_body(&lambda.body, uses),
            ExprKind::Call(call) if self.is_lifted(call.function) => {
                uses.callees.push(Declaration::Function(call.function))
            }
            ExprKind::New(constructor, _) => {
                if let owner @ Owner::Class(class) = self.module.symbols[*constructor].owner
                    && self.is_local(owner)
                {
                    uses.callees.push(Declaration::Class(class));
                }
            }
            _ => {}
        }
        expr.for_each_child(&mut |child| self.scan(child, uses));
    }
}
