//! A whole snippet, and the function that runs it.

use super::flow::Slot;
use crate::syntax::TextEdit;
use crate::syntax::ast::{self, Modifier, StmtKind};
use crate::types::declare::{Generated, Source, declarations};
use crate::types::scope::{Entry, Frame, FrameKind};
use crate::types::tree::{Body, Expr, ExprKind, Primitive, Try};
use crate::types::ty::FunctionType;
use crate::types::*;

impl Module {
    pub(crate) fn check_snippet(&mut self, mut syntax: ast::File) {
        let is_main = |it: &ast::Declaration| matches!(it, ast::Declaration::Function(it) if it.name.name == "main");
        if !declarations(&syntax.statements).any(is_main) {
            syntax.statements = syntax.statements.into_iter().flat_map(as_properties).collect();
        }
        let file = self.add_file(String::new(), String::new(), syntax);
        self.in_top_level(file, |this| {
            let syntax = this.symbols[file].syntax.clone();
            let symbols = this.declare_snippet(&syntax);
            this.check_imports(&syntax.imports);
            this.check_entry(&syntax, &symbols);
            for symbol in &symbols {
                match *symbol {
                    Symbol::Class(class) => this.check_class(class),
                    Symbol::Function(function) => this.check_unless_untouched(function),
                    Symbol::Property(property) => this.check_property(property),
                    Symbol::Alias(_) => {}
                }
            }
            this.check_conflicts(&symbols);
            this.check_annotation_arguments();
            this.prepare_test_main();
            this.check_written_arguments();
            this.check_reified_arguments();
            this.check_jvm_signatures();
        });
    }

    /// On the JVM, merely having the test library replaces Dispatchers.Main. Bare statements stay on the real one.
    fn prepare_test_main(&mut self) {
        if !self.calls_set_main || self.bodies.script_scope.is_some() {
            return;
        }
        let install = self.library_call("kotlinx.coroutines.test.installTestMain", Vec::new(), Span::default());
        if let Some(Some(body)) = self.bodies.checked.get_mut(&self.entry) {
            body.value = std::mem::replace(&mut body.value, Expr::unit(install.span)).after(vec![install]);
        }
    }

    /// A top-level `main`, or a `@JvmStatic` one in an object. One that takes arguments comes first, as on the JVM.
    fn find_main(&self, symbols: &[Symbol]) -> Option<FunctionId> {
        let objects = symbols
            .iter()
            .filter_map(|symbol| if let Symbol::Class(class) = symbol { self.object_of(*class) } else { None });
        let members = objects.flat_map(|object| self.symbols[object].members_named("main"));
        let functions = symbols
            .iter()
            .chain(members)
            .filter_map(|symbol| if let Symbol::Function(id) = symbol { Some(*id) } else { None });
        let mains = functions.filter(|id| {
            let function = &self.symbols[*id];
            let takes_arguments =
                |it: &Parameter| it.value_type().array_element().is_some_and(|ty| ty.class() == Some(ClassId::STRING));
            function.name == "main"
                && function.receiver.is_none()
                && (function.owner == Owner::File || function.annotations.has("JvmStatic"))
                && function.parameters.len() <= 1
                && function.parameters.iter().all(takes_arguments)
        });
        mains.min_by_key(|id| (self.symbols[*id].owner != Owner::File, self.symbols[*id].parameters.is_empty()))
    }

    fn check_entry(&mut self, syntax: &ast::File, symbols: &[Symbol]) {
        let main = self.find_main(symbols);
        let whole = Span::new(0, self.source.len() as u32);
        let span = main.map_or(Span::default(), |main| self.symbols[main].span);
        let name = if main.is_some() { "<clinit>" } else { "main" };
        self.entry =
            self.symbols.add(self.blank_function(name, span, Owner::File, Source::Generated(Generated::Entry)));
        let frame = self.frame(FrameKind::Initializer, whole);
        let value = self.scoped(|this| match main {
            Some(main) => {
                this.enter_frame(&frame);
                let statements = this.top_level_statements(syntax, symbols, whole);
                let initializer = this.class_initializer(statements, span);
                this.call_main(main).discarded().after(Vec::from_iter(initializer))
            }
            None => this.run_script(syntax, symbols, whole),
        });
        let body = Body { label: frame.label, parameters: Vec::new(), defaults: Vec::new(), value };
        self.bodies.checked.insert(self.entry, Some(body));
    }

    /// The JVM wraps an exception that escapes the initializers of a file's properties.
    fn class_initializer(&mut self, statements: Vec<Expr>, span: Span) -> Option<Expr> {
        let exception = self.class_named("java.lang.Exception").filter(|_| !statements.is_empty())?;
        let caught = self.new_local("", span, Type::of(exception));
        let failure = self.support_call("initializerFailure", vec![self.local(caught, span)], span);
        let (body, catches) = (Expr::unit(span).after(statements), vec![(caught, Expr::throw(failure))]);
        Some(Expr::statement(ExprKind::Try(Box::new(Try { body, catches, finally: None })), span))
    }

    /// The initializers of the top-level properties, among the bare statements if there is no `main`.
    fn top_level_statements(&mut self, syntax: &ast::File, symbols: &[Symbol], whole: Span) -> Vec<Expr> {
        let is_script = self.bodies.script_scope.is_some();
        let properties =
            symbols.iter().filter_map(|symbol| if let Symbol::Property(id) = symbol { Some(*id) } else { None });
        for id in properties
            .clone()
            .filter(|id| self.symbols[*id].has_field && !self.symbols[*id].modifiers.has(Modifier::Lateinit))
        {
            self.cx.flow.declare(Slot::Field(id));
        }
        let (mut properties, mut statements) = (properties, Vec::new());
        for statement in &syntax.statements {
            match &statement.kind {
                StmtKind::Declaration(ast::Declaration::Property(_)) => {
                    statements.extend(properties.next().and_then(|property| self.initialize_property(property)));
                }
                StmtKind::Declaration(_) => {}
                _ if is_script => self.statement(statement, whole, &mut statements),
                _ => self.error(statement.span, "in a file with a 'main', a statement must be inside a function"),
            }
        }
        statements
    }

    fn run_script(&mut self, syntax: &ast::File, symbols: &[Symbol], whole: Span) -> Expr {
        const RUN_SCRIPT: &str = "coroscope.internal.runScript";
        let span = syntax.statements.first().map_or(whole, |first| first.span);
        let block =
            self.function_named(RUN_SCRIPT).and_then(|id| self.symbols[id].parameters.first()?.ty.as_function());
        let Some(ty) = block else { return self.fail(span, format!("the library lacks {RUN_SCRIPT}")) };
        let receiver = self.new_local("this", span, ty.inputs[0].clone());
        let frame = Frame {
            name: "launch".into(),
            is_suspend: true,
            receiver: Some(receiver),
            ..self.frame(FrameKind::Lambda, whole)
        };
        self.enter_frame(&frame);
        self.cx.scope.push(Entry::ScriptProperties);
        self.script = script_span(&syntax.statements);
        self.bodies.script_scope = Some(self.cx.scope.clone());
        let value = Expr::unit(span).after(self.top_level_statements(syntax, symbols, whole));
        let body = Body { label: frame.label, parameters: vec![receiver], defaults: Vec::new(), value };
        let block = self.lambda(&ty, None, true, body, span);
        self.library_call(RUN_SCRIPT, vec![block], span)
    }

    fn call_main(&mut self, id: FunctionId) -> Expr {
        let (main, span) = (self.symbols[id].clone(), self.symbols[id].span);
        let no_strings = |it: &Parameter| {
            Expr::new(ExprKind::Primitive(Primitive::NewArray(ClassId::ARRAY), Vec::new()), it.value_type(), span)
        };
        let arguments = main
            .class()
            .map(|object| Expr::object(object, span))
            .into_iter()
            .chain(main.parameters.iter().map(no_strings));
        let call = self.direct_call(id, arguments.collect(), span);
        if !call.ty.is(ClassId::UNIT) && !call.ty.is_error() {
            self.warn_of_main_result(&main, &call.ty);
        }
        if !main.modifiers.has(Modifier::Suspend) {
            return call;
        }
        let ty =
            FunctionType { is_suspend: true, has_receiver: false, inputs: Vec::new(), result: Type::of(ClassId::UNIT) };
        let body =
            Body { label: self.fresh_label(), parameters: Vec::new(), defaults: Vec::new(), value: call.discarded() };
        let block = self.lambda(&ty, None, false, body, span);
        self.library_call("coroscope.internal.runSuspend", vec![block], span)
    }

    fn warn_of_main_result(&mut self, main: &Function, result: &Type) {
        let mut warning = Diagnostic::warning(
            main.span,
            format!("'main' returns '{}' instead of 'Unit'", self.show(result)),
        )
        .with_hint(
            "The JVM would not accept it as a main function, and would run nothing. Coroscope runs it all the same.",
        );
        if let Source::Written(syntax) = &main.source
            && let (None, Some(ast::Body::Expression(value))) = (&syntax.result, &syntax.body)
            && let Some(end) = self.source[..value.span.start as usize].rfind(')')
        {
            warning = warning.with_fix("Declare ': Unit'", vec![TextEdit::insert(end as u32 + 1, ": Unit")]);
        }
        self.report(warning);
    }
}

/// From the first bare statement to the last, with the properties that stand right before and after them.
fn script_span(statements: &[ast::Stmt]) -> Option<Span> {
    let is_declaration = |it: &ast::Stmt| matches!(it.kind, StmtKind::Declaration(_));
    let is_property = |it: &ast::Stmt| matches!(it.kind, StmtKind::Declaration(ast::Declaration::Property(_)));
    let runs = statements.split(|it| is_declaration(it) && !is_property(it));
    runs.filter(|run| !run.iter().all(is_declaration)).flatten().map(|it| it.span).reduce(Span::to)
}

/// Turns a bare `val (a, b) = pair` into a property for the pair and one for each part, which functions can see.
fn as_properties(statement: ast::Stmt) -> Vec<ast::Stmt> {
    let span = statement.span;
    let StmtKind::Destructure(destructure) = statement.kind else { return vec![statement] };
    let ast::Destructure { mutability, variables, value } = *destructure;
    let property = |mutability, ast::Variable { name, ty }, value| {
        let (modifiers, type_parameters, initializer) = (ast::Modifiers::default(), Vec::new(), Some(value));
        let (receiver, delegate, getter, setter) = (None, None, None, None);
        let property = ast::Property {
            span,
            modifiers,
            mutability,
            type_parameters,
            receiver,
            name,
            ty,
            initializer,
            delegate,
            getter,
            setter,
        };
        ast::Stmt { span, kind: StmtKind::Declaration(ast::Declaration::Property(property.into())) }
    };
    let whole = ast::Ident { name: format!("<destructured {}>", span.start).into(), span: value.span };
    let parts = (1..).zip(variables).filter(|(_, it)| it.name.name != "_").map(|(number, variable)| {
        let span = variable.name.span;
        let receiver = Box::new(ast::Expr { span, kind: ast::ExprKind::Name(whole.clone()) });
        let name = ast::Ident { name: format!("component{number}").into(), span };
        let callee = ast::Expr { span, kind: ast::ExprKind::Member { receiver, safe: false, name } };
        let call =
            ast::Call { callee, type_arguments: Vec::new(), arguments: Vec::new(), parentheses: None, lambda: None };
        property(mutability, variable, ast::Expr { span, kind: ast::ExprKind::Call(Box::new(call)) })
    });
    let holder = property(ast::Mutability::Val, ast::Variable { name: whole.clone(), ty: None }, value);
    [holder].into_iter().chain(parts).collect()
}
