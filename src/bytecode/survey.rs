//! A walk over a body before it is compiled. It names the classes in it as kotlinc does (`MainKt$main$job$1`), and
//! finds the `var`s that need a box because something other than an inlined lambda captures them.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ClassId;
use super::aliases::alias;
use super::linker::Linker;
use crate::syntax::ast::Modifier;
use crate::types::tree::{Body, Call, Expr, ExprKind, Label, Lambda};
use crate::types::{self, LocalId, Owner};

#[derive(Default)]
pub struct Survey {
    done: FxHashSet<types::FunctionId>,
    /// The last number given out under each prefix.
    counters: FxHashMap<String, u32>,
    lambdas: FxHashMap<Label, Rc<Site>>,
    pub local_classes: FxHashMap<types::ClassId, String>,
    /// The JVM's class and method.
    pub local_functions: FxHashMap<types::FunctionId, (String, String)>,
    /// The name of each suspend function's continuation class.
    pub continuations: FxHashMap<types::FunctionId, String>,
    /// By an operator's call in the snippet: see `aliases`.
    aliases: FxHashMap<*const Expr, (&'static str, String)>,
    pub boxed: FxHashSet<LocalId>,
}

/// How the JVM shows a lambda.
#[derive(Default)]
pub struct Site {
    pub class: String,
    /// The class and the method of its stack frames.
    pub owner: String,
    pub method: String,
    pub in_snippet: bool,
}

#[derive(Clone)]
struct Scope {
    /// What the names of classes declared here start with.
    prefix: String,
    owner: String,
    method: String,
    in_snippet: bool,
}

impl Scope {
    /// What the names of the classes that are inlined here start with.
    fn caller(&self) -> String {
        format!("{}${}", self.owner, if self.method.starts_with('<') { "special" } else { &self.method })
    }

    fn within(&self, name: &str) -> Scope {
        Scope { prefix: format!("{}${name}", self.prefix), ..self.clone() }
    }
}

impl Survey {
    pub fn lambda(&self, lambda: &Lambda) -> Rc<Site> {
        self.lambdas.get(&lambda.body.label).cloned().unwrap_or_default()
    }

    fn count(&mut self, prefix: &str) -> u32 {
        let counter = self.counters.entry(prefix.into()).or_default();
        *counter += 1;
        *counter
    }

    fn next_name(&mut self, prefix: &str) -> String {
        format!("{prefix}${}", self.count(prefix))
    }
}

impl Linker<'_> {
    pub fn is_inlined(&self, call: &Call) -> bool {
        let types::Function { modifiers, owner, .. } = *self.module.symbols[call.function];
        modifiers.has(Modifier::Inline)
            && !modifiers.has(Modifier::External)
            && !call.is_virtual
            && !self.is_local(owner)
    }

    /// Whether a lambda passed as this argument of an inlined call is inlined too. A `crossinline` one cannot
    /// jump out of itself, so it is an ordinary closure unless the callee only calls it in place.
    pub fn inlines_argument(&mut self, call: &Call, index: usize) -> bool {
        let parameters = &self.module.symbols[call.function].parameters;
        let parameter = (index + parameters.len()).checked_sub(call.arguments.len()).map(|index| &parameters[index]);
        match parameter.filter(|parameter| parameter.is_inlined) {
            Some(parameter) if parameter.modifiers.has(Modifier::Crossinline) => {
                self.body(call.function).is_some_and(|body| self.only_invokes(&body.value, body.parameters[index]))
            }
            other => other.is_some(),
        }
    }

    /// Whether code uses a local only to invoke it, and never from another class.
    fn only_invokes(&mut self, expr: &Expr, local: LocalId) -> bool {
        let is_it = |expr: &Expr| matches!(expr.kind, ExprKind::Local(used) if used == local);
        match &expr.kind {
            ExprKind::Call(call) => call.arguments.iter().enumerate().all(|(index, argument)| match &argument.kind {
                ExprKind::Lambda(lambda) if self.is_inlined(call) && self.inlines_argument(call, index) => {
                    self.only_invokes(&lambda.body.value, local)
                }
                _ => {
                    index == 0 && is_it(argument) && self.module.symbols[call.function].name == "invoke"
                        || self.only_invokes(argument, local)
                }
            }),
            ExprKind::Lambda(lambda) => !self.lambda_captures(lambda).contains(&local),
            ExprKind::LocalClass(_) | ExprKind::LocalFunction(_) => false,
            _ => {
                let mut holds = !is_it(expr);
                expr.for_each_child(&mut |child| holds = holds && self.only_invokes(child, local));
                holds
            }
        }
    }

    pub fn survey_function(&mut self, id: types::FunctionId) {
        if self.survey.done.contains(&id) {
            return;
        }
        let function = self.module.symbols[id].clone();
        let (owner, method) = self.method_name(id);
        let prefix = if function.name.starts_with('<') { owner.clone() } else { format!("{owner}${}", function.name) };
        let in_snippet = self.module.symbols[function.file].is_snippet;
        self.survey_declaration(id, &Scope { prefix, owner, method, in_snippet });
    }

    fn survey_declaration(&mut self, id: types::FunctionId, scope: &Scope) {
        self.survey.done.insert(id);
        if self.module.symbols[id].modifiers.has(Modifier::Suspend) {
            let name = self.survey.next_name(&scope.prefix);
            self.survey.continuations.insert(id, name);
        }
        if let Some(body) = self.body(id) {
            self.survey_body(body, scope);
        }
    }

    fn survey_body(&mut self, body: &Body, scope: &Scope) {
        body.defaults.iter().map(|(_, default)| default).chain([&body.value]).for_each(|expr| self.visit(expr, scope));
    }

    fn box_variables(&mut self, captures: &[LocalId]) {
        self.survey.boxed.extend(captures.iter().filter(|&&local| self.module.symbols[local].is_mutable));
    }

    pub fn alias_of_result(&mut self, call: &Expr) -> Option<ClassId> {
        let (shared, name) = self.survey.aliases.get(&std::ptr::from_ref(call))?.clone();
        let shared = self.class_named(shared)?;
        Some(self.alias(shared, name))
    }

    fn name_result(&mut self, expr: &Expr, call: &Call, scope: &Scope) -> Option<()> {
        let (symbols, function) = (&self.module.symbols, &self.module.symbols[call.function]);
        let result = function.result.class().filter(|_| scope.in_snippet && !symbols[function.file].is_snippet)?;
        let (shared, mut name) = alias(&symbols[result].name, &function.name)?;
        if name.starts_with('$') {
            name = self.survey.next_name(&format!("{}{name}", scope.caller()));
        }
        self.survey.aliases.insert(expr, (shared, name)).map(drop)
    }

    fn visit(&mut self, expr: &Expr, scope: &Scope) {
        self.visit_parts(expr, scope);
        if let ExprKind::Call(call) = &expr.kind {
            self.name_result(expr, call, scope);
        }
    }

    fn visit_parts(&mut self, expr: &Expr, scope: &Scope) {
        match &expr.kind {
            ExprKind::Declare(local, Some(value))
                if scope.in_snippet && !self.module.symbols[*local].name.is_empty() =>
            {
                return self.visit(value, &scope.within(&self.module.symbols[*local].name));
            }
            // The store that a property's declaration makes has that declaration's span.
            ExprKind::SetField(_, property, value) if expr.span == self.module.symbols[*property].span => {
                return self.visit(value, &scope.within(&self.module.symbols[*property].name));
            }
            ExprKind::Lambda(lambda) => return self.visit_lambda(lambda, scope, None),
            ExprKind::Call(call) if self.is_inlined(call) => {
                for (index, argument) in call.arguments.iter().enumerate() {
                    match &argument.kind {
                        ExprKind::Lambda(lambda) => self.visit_lambda(lambda, scope, Some((call, index))),
                        _ => self.visit(argument, scope),
                    }
                }
                return;
            }
            ExprKind::Call(call) => {
                let captures = self.function_captures(call.function);
                self.box_variables(captures.as_deref().unwrap_or_default());
            }
            ExprKind::New(constructor, _) => {
                if let owner @ Owner::Class(class) = self.module.symbols[*constructor].owner
                    && self.is_local(owner)
                {
                    let captures = self.class_captures(class);
                    self.box_variables(&captures);
                }
            }
            ExprKind::LocalFunction(function) => self.visit_local_function(*function, scope),
            ExprKind::LocalClass(class) => self.visit_local_class(*class, scope),
            _ => {}
        }
        expr.for_each_child(&mut |child| self.visit(child, scope));
    }

    /// Every lambda takes a number, but only a suspending one is a class of that name: the JVM spins up the others.
    /// A `crossinline` one is named as the object that kotlinc would copy it into.
    fn visit_lambda(&mut self, lambda: &Lambda, outer: &Scope, inline_argument: Option<(&Call, usize)>) {
        let is_inlined = inline_argument.is_some_and(|(call, index)| self.inlines_argument(call, index));
        let mut scope = Scope { prefix: self.survey.next_name(&outer.prefix), ..outer.clone() };
        if !is_inlined {
            let class = if self.module.symbols[lambda.method].modifiers.has(Modifier::Suspend) {
                let method =
                    if lambda.is_suspend_lambda { "invokeSuspend" } else { &self.module.symbols[lambda.method].name };
                (scope.owner, scope.method) = (scope.prefix.clone(), method.into());
                scope.prefix.clone()
            } else {
                let number = self.survey.count(&format!("{}.{}", outer.owner, outer.method)) - 1;
                scope.method = format!("{}$lambda${number}", outer.method.replace(['<', '>'], "_"));
                match inline_argument {
                    Some((call, _)) => {
                        let callee = &self.module.symbols[call.function].name;
                        self.survey.next_name(&format!("{}$$inlined${callee}", outer.caller()))
                    }
                    None => format!("{}$$Lambda", outer.owner),
                }
            };
            let (owner, method) = (scope.owner.clone(), scope.method.clone());
            let site = Site { class, owner, method, in_snippet: scope.in_snippet };
            self.survey.lambdas.insert(lambda.body.label, Rc::new(site));
            let captures = self.lambda_captures(lambda);
            self.box_variables(&captures);
        }
        self.survey_body(&lambda.body, &scope);
    }

    fn visit_local_function(&mut self, function: types::FunctionId, outer: &Scope) {
        let name = &self.module.symbols[function].name;
        let scope = Scope { method: format!("{}${name}", outer.method), ..outer.within(name) };
        self.survey.local_functions.insert(function, (scope.owner.clone(), scope.method.clone()));
        self.survey_declaration(function, &scope);
    }

    fn visit_local_class(&mut self, class: types::ClassId, scope: &Scope) {
        let name = match self.module.symbols[class].name.as_str() {
            "" => self.survey.next_name(&scope.prefix),
            name => format!("{}${name}", scope.prefix),
        };
        self.survey.local_classes.insert(class, name);
    }
}
