//! Blocks and local declarations.

use std::sync::Arc;

use super::flow::Slot;
use super::{Role, Usage};
use crate::syntax::ast::{self, Declaration, Ident, Modifier, Mutability, Pattern, StmtKind};
use crate::types::calls::contracts::contract_block;
use crate::types::scope::Entry;
use crate::types::tree::{Expr, ExprKind};
use crate::types::*;

impl Module {
    pub(super) fn block(&mut self, block: &ast::Block, usage: Usage, hint: Option<&Type>) -> Expr {
        self.scoped(|this| this.open_block(block, usage, hint))
    }

    /// Leaves the block's declarations in scope.
    pub(super) fn open_block(&mut self, block: &ast::Block, usage: Usage, hint: Option<&Type>) -> Expr {
        let (leading, last) = split_result(block, usage);
        let statements = self.statements(leading, block.span);
        let value = last
            .map_or(Expr::unit(Span::empty(block.span.end.saturating_sub(1))), |last| self.infer_as(last, usage, hint));
        value.after(statements)
    }

    /// `within` is the block that they are in.
    pub(super) fn statements(&mut self, statements: &[ast::Stmt], within: Span) -> Vec<Expr> {
        let mut checked = Vec::with_capacity(statements.len() + 1);
        let mut declared = FxHashMap::default();
        let skipped = usize::from(statements.first().and_then(contract_block).is_some());
        for statement in &statements[skipped..] {
            let names: Vec<&Ident> = match &statement.kind {
                StmtKind::Declaration(Declaration::Property(property)) => vec![&property.name],
                StmtKind::Destructure(destructure) => destructure.variables.iter().map(|it| &it.name).collect(),
                _ => Vec::new(),
            };
            for name in names.into_iter().filter(|it| it.name != "_") {
                for span in declared.insert(&name.name, name.span).into_iter().flat_map(|first| [first, name.span]) {
                    self.error(span, format!("conflicting declarations: '{}' is declared twice", name.name));
                }
            }
            self.deeper(statement.span, 1, |this| this.statement(statement, within, &mut checked));
        }
        checked
    }

    pub(super) fn statement(&mut self, statement: &ast::Stmt, within: Span, checked: &mut Vec<Expr>) {
        let span = statement.span;
        let done = match &statement.kind {
            StmtKind::Declaration(Declaration::Property(property)) => self.local_variable(property, within),
            StmtKind::Declaration(declaration) => self.local_declaration(declaration, span),
            StmtKind::Destructure(it) => {
                let value = self.operand(&it.value);
                let role = if it.mutability == Mutability::Var {
                    Role::Var { end: within.end, is_lateinit: false }
                } else {
                    Role::Fixed
                };
                let value = self.spill(value, checked);
                return self.destructure(&it.variables, &value, &role, checked);
            }
            StmtKind::Assign(assignment) => self.assignment(assignment),
            StmtKind::For(it) => self.scoped(|this| this.for_loop(it, span)),
            StmtKind::While(it) => self.scoped(|this| this.while_loop(it, span)),
            StmtKind::DoWhile(it) => self.scoped(|this| this.do_while_loop(it, span)),
            StmtKind::Expr(expression) => {
                let mark = self.mark();
                let value = self.infer_as(expression, Usage::Statement, None);
                self.conclude(value, mark)
            }
        };
        checked.push(done);
    }

    fn local_declaration(&mut self, declaration: &Declaration, span: Span) -> Expr {
        let outside = self.cx.scope.clone();
        let declared = self.declare_callable(declaration, Owner::Local);
        let Some((name, symbol)) = declared.or_else(|| self.name_classifier(declaration, Owner::Local, &outside))
        else {
            return Expr::error(span);
        };
        self.cx.scope.push(Entry::Symbol(name.clone(), symbol));
        match symbol {
            Symbol::Class(class) => self.local_class(class, span),
            Symbol::Function(id) => {
                self.symbols.edit(id).scope.push(Entry::Symbol(name, symbol));
                self.forget_assigned(span);
                self.check_function(id);
                Expr::statement(ExprKind::LocalFunction(id), span)
            }
            _ => self.fail(span, "a type alias cannot be local: move it to the top level"),
        }
    }

    fn local_variable(&mut self, syntax: &ast::Property, within: Span) -> Expr {
        let (name, is_var) = (&syntax.name, syntax.mutability == Mutability::Var);
        self.read_annotations(&syntax.modifiers.annotations);
        if let Some((modifier, span)) = syntax.modifiers.keywords.iter().find(|(it, _)| *it != Modifier::Lateinit) {
            self.error(*span, format!("a local variable cannot be '{}'", modifier.text()));
        }
        let declared = syntax.ty.as_ref().map(|ty| self.resolve_type(ty));
        if let Some(delegate) = &syntax.delegate {
            return self.delegated_local(name, delegate, declared, is_var);
        }
        let is_lateinit = syntax.modifiers.has(Modifier::Lateinit);
        let role = match (is_var, &syntax.initializer) {
            (true, _) => Role::Var { end: within.end, is_lateinit },
            (false, None) => Role::Deferred,
            (false, Some(_)) => Role::Fixed,
        };
        let Some(initializer) = &syntax.initializer else {
            let ty = declared
                .unwrap_or_else(|| self.fail(name.span, format!("'{}' needs a type or an initializer", name.name)).ty);
            let local = self.bind(name, ty, role);
            if is_lateinit {
                return Expr::declare(local, Expr::null(name.span));
            }
            self.cx.flow.declare(Slot::Local(local));
            return Expr::statement(ExprKind::Declare(local, None), name.span);
        };
        let value = self.check_initializer(syntax.ty.as_ref(), initializer, declared.as_ref());
        let is_inferred = declared.is_none();
        let is_variable_read =
            matches!(initializer.kind, ast::ExprKind::Name(_) | ast::ExprKind::Member { .. } | ast::ExprKind::This(_));
        // A variable takes the declared type of another, and with it the smart cast.
        let ty = declared.unwrap_or_else(|| match is_variable_read && !matches!(value.kind, ExprKind::IfNotNull(..)) {
            true => self.type_without_cast(&value),
            false => value.ty.clone(),
        });
        let ty = self.limit_size(ty, name.span);
        let local = self.bind(name, ty.clone(), role);
        let is_boxing = value.ty.is_primitive() && !ty.is_primitive();
        let made_by = self.box_of(&value).or(is_boxing.then_some(local));
        self.bodies.boxes.extend(made_by.filter(|_| !is_var).map(|maker| (local, maker)));
        if is_inferred && !is_var {
            self.remember(local, &value, false);
        }
        if is_inferred && ty != value.ty {
            let facts = self.if_instance(&self.local(local, name.span), &value.ty);
            self.cx.flow.learn(facts);
        }
        Expr::declare(local, value)
    }

    fn delegated_local(&mut self, name: &Ident, delegate: &ast::Expr, declared: Option<Type>, is_var: bool) -> Expr {
        let holder = self.new_local("", name.span, Type::top());
        let value = is_var.then(|| (Expr::null(name.span), self.new_local("", name.span, Type::top())));
        let (value, delegation) =
            self.delegation(name, delegate, declared, self.local(holder, name.span), Expr::null(name.span), value);
        self.bind(name, delegation.get.ty.clone(), Role::Delegated(Arc::new(delegation)));
        Expr::declare(holder, value)
    }

    fn destructure(&mut self, variables: &[ast::Variable], whole: &Expr, role: &Role, checked: &mut Vec<Expr>) {
        for (index, variable) in variables.iter().enumerate().filter(|(_, variable)| variable.name.name != "_") {
            let part = self.call_operator(whole.clone(), &format!("component{}", index + 1), variable.name.span);
            let ty = self.variable_type(variable.ty.as_ref(), &part.ty, variable.name.span);
            checked.push(Expr::declare(self.bind(&variable.name, ty, role.clone()), part));
        }
    }

    /// The type of a variable that is given values of a type.
    fn variable_type(&mut self, written: Option<&ast::TypeRef>, given: &Type, span: Span) -> Type {
        let Some(declared) = written.map(|ty| self.resolve_type(ty)) else { return given.clone() };
        self.coerce(Expr::error(span).with_type(given.clone()), &declared, span, self.mark());
        declared
    }

    /// Declares a loop's variable or a lambda's parameter. What takes it apart goes into the prelude.
    pub(super) fn bind_pattern(&mut self, pattern: &Pattern, given: &Type, prelude: &mut Vec<Expr>) -> LocalId {
        match pattern {
            Pattern::Variable(variable) => {
                let ty = self.variable_type(variable.ty.as_ref(), given, variable.name.span);
                self.bind(&variable.name, ty, Role::Fixed)
            }
            Pattern::Components { span, variables, ty } => {
                let ty = self.variable_type(ty.as_ref(), given, *span);
                let ty = self.solve_for_receiver(&ty);
                let whole = self.new_local("", *span, ty);
                self.destructure(variables, &self.local(whole, *span), &Role::Fixed, prelude);
                whole
            }
        }
    }
}

/// A block's statements, and the expression that gives its value if that is used.
pub fn split_result(block: &ast::Block, usage: Usage) -> (&[ast::Stmt], Option<&ast::Expr>) {
    match block.statements.split_last() {
        Some((ast::Stmt { kind: StmtKind::Expr(last), .. }, leading)) if usage != Usage::Statement => {
            (leading, Some(last))
        }
        _ => (&block.statements, None),
    }
}
