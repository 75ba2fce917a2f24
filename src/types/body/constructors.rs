//! Constructors: the call of another one, the initializers of properties, and `init` blocks.

use super::Usage;
use super::flow::Slot;
use crate::syntax::ast::{self, Declaration, Ident, Member, Modifier};
use crate::types::calls::{Argument, Receiver, Request};
use crate::types::declare::Source;
use crate::types::scope::{Frame, FrameKind, Scope};
use crate::types::tree::{Call, Expr, ExprKind};
use crate::types::*;

impl Module {
    /// What a class's constructors take before their written parameters.
    pub(super) fn hidden_parameters(&self, id: ClassId) -> Vec<Type> {
        let class = &self.symbols[id];
        match class.outer_field {
            Some(field) => vec![self.symbols[field].field_type.clone()],
            None if id != ClassId::ENUM && class.inherits(ClassId::ENUM) => {
                [ClassId::STRING, ClassId::INT].map(Type::of).into()
            }
            None => Vec::new(),
        }
    }

    /// What the initializers of a class's properties see. A `val` or `var` parameter's name means the property there.
    pub(super) fn initializer_scope(&mut self, id: ClassId) -> Scope {
        let class = self.symbols[id].clone();
        let frame = self.frame(FrameKind::Initializer, class.syntax.as_ref().map_or(class.span, |syntax| syntax.span));
        let primary =
            class.constructors.first().filter(|it| matches!(self.symbols[**it].source, Source::PrimaryConstructor(_)));
        let primary = primary.copied();
        self.scoped(|this| {
            this.cx.scope = class.member_scope.clone();
            this.enter_frame(&frame);
            if let Some(primary) = primary {
                let function = this.symbols[primary].clone();
                let parameters = function.source.parameters().iter().zip(this.value_parameters(primary));
                parameters.filter(|(written, _)| written.property.is_none()).for_each(|(_, local)| this.reveal(local));
            }
            this.cx.scope.clone()
        })
    }

    pub(super) fn constructor_body(&mut self, id: FunctionId, frame: &Frame) -> Expr {
        let constructor = self.symbols[id].clone();
        let (owner, span) = (constructor.class().unwrap_or_default(), constructor.span);
        let class = self.symbols[owner].clone();
        let secondary =
            if let Source::SecondaryConstructor(syntax) = &constructor.source { Some(syntax) } else { None };
        let delegation = secondary.and_then(|syntax| syntax.delegation.as_ref());
        let locals: Vec<Expr> = self.parameter_locals(id).into_iter().map(|local| self.local(local, span)).collect();
        let leading = locals[..locals.len() - constructor.parameters.len()].to_vec();

        let mut statements = Vec::new();
        if let (Some(field), Some(outer)) = (class.outer_field, leading.get(1)) {
            statements.push(self.initialize_field(field, outer.clone()));
        }
        let is_to_this = delegation.is_some_and(|delegation| !delegation.to_super);
        let has_primary = matches!(self.symbols[class.constructors[0]].source, Source::PrimaryConstructor(_));
        if secondary.is_some() && has_primary && !is_to_this {
            self.error(span, "a secondary constructor must call the primary one: add ': this(…)'");
        }
        self.scoped(|this| {
            this.enter_function(id, &Frame { kind: FrameKind::Initializer, ..frame.clone() });
            match delegation {
                Some(call) if is_to_this => {
                    let delegated = this.delegate_to(class.ty(), &call.arguments, leading, call.span);
                    if matches!(&delegated.kind, ExprKind::Call(target) if target.function == id) {
                        this.error(call.span, "this constructor delegates to itself");
                    }
                    statements.push(delegated);
                }
                _ => statements.extend(this.call_super(owner, delegation, leading, span)),
            }
            if !is_to_this {
                this.initialize_from_header(owner, id, &mut statements);
            }
        });
        if !is_to_this {
            self.cx.scope = self.initializer_scope(owner);
            self.initialize_members(owner, &mut statements);
        }
        if let Some(block) = secondary.and_then(|syntax| syntax.body.as_ref()) {
            self.cx.scope = class.member_scope.clone();
            self.enter_function(id, frame);
            statements.push(self.block(block, Usage::Statement, None));
        }
        for field in class.fields.iter().filter(|field| self.cx.flow.lacks(Slot::Field(**field))).collect::<Vec<_>>() {
            let field = &self.symbols[*field];
            self.error(field.span, format!("the property '{}' must be initialized, or be abstract", field.name));
        }
        Expr::unit(span).after(statements)
    }

    pub(super) fn initialize_field(&mut self, id: PropertyId, value: Expr) -> Expr {
        self.cx.flow.assign(Slot::Field(id));
        let span = self.symbols[id].span;
        let receiver = if let ExprKind::Field(receiver, _) = self.field(id, span).kind { receiver } else { None };
        Expr::statement(ExprKind::SetField(receiver, id, Box::new(value)), span)
    }

    /// `leading` are the instance and the hidden parameters.
    fn call_super(
        &mut self,
        id: ClassId,
        delegation: Option<&ast::ConstructorDelegation>,
        mut leading: Vec<Expr>,
        span: Span,
    ) -> Option<Expr> {
        let class = self.symbols[id].clone();
        let superclass = class.superclass.filter(|superclass| *superclass != ClassId::ANY)?;
        let (ty, place) = class.supertypes.iter().find(|(ty, _)| ty.class() == Some(superclass))?;
        let written = class.syntax.as_ref().zip(*place).map(|(syntax, place)| &syntax.supertypes[place]);
        let (arguments, span) = match (delegation, &class.entry, written) {
            (Some(call), ..) => (call.arguments.as_slice(), call.span),
            (_, Some(entry), _) => (entry.arguments.as_slice(), entry.span),
            (_, _, Some(written)) => (written.arguments.as_deref().unwrap_or_default(), written.span),
            _ => (&[][..], span),
        };
        if superclass == ClassId::ENUM {
            return Some(self.direct_call(self.symbols[superclass].constructors[0], leading, span));
        }
        if class.entry.is_none() {
            leading.truncate(1);
        }
        if let (Some(_), Owner::Class(outer)) = (self.symbols[superclass].outer_field, self.symbols[superclass].owner) {
            let mut receivers = self.implicit_receivers(span).into_iter().map(|receiver| receiver.value);
            let instance = receivers.find(|value| self.ancestor(&value.ty, outer).is_some());
            leading.push(
                instance
                    .unwrap_or_else(|| self.fail(span, "an inner class can be extended only inside its outer class")),
            );
        }
        Some(self.delegate_to(ty, arguments, leading, span))
    }

    fn delegate_to(&mut self, ty: &Type, written: &[ast::Argument], leading: Vec<Expr>, span: Span) -> Expr {
        self.construct(ty, written, span, |function, arguments| {
            let arguments = leading.into_iter().chain(arguments).collect();
            let call = Call { function, arguments, type_arguments: Vec::new(), is_virtual: false };
            Expr::statement(ExprKind::Call(Box::new(call)), span)
        })
    }

    /// A class among the arguments may be one of the real libraries' that is missing here, and does no harm.
    pub(super) fn check_annotation_arguments(&mut self) {
        for (span, written, class, scope) in std::mem::take(&mut self.written_annotations) {
            let is_unchecked = |it: &ast::Argument| {
                matches!(it.value.kind, ast::ExprKind::Collection(_) | ast::ExprKind::ClassLiteral(_))
            };
            if class.class().is_none() || !class.arguments().is_empty() || written.iter().any(is_unchecked) {
                continue;
            }
            self.elsewhere(self.cx.file, &scope, |this| {
                let frame = this.frame(FrameKind::Initializer, span);
                this.enter_frame(&frame);
                let mut given = Vec::new();
                this.construct(&class, &written, span, |_, arguments| {
                    given = arguments;
                    Expr::unit(span)
                });
                let is_plain = |ty: &Type| ty.is_primitive() || ty.is(ClassId::STRING);
                if let Some(value) = given.iter().find(|it| is_plain(&this.shallow(&it.ty)) && !this.is_constant(it)) {
                    this.error(value.span, "an annotation's argument must be a constant");
                }
            });
        }
    }

    /// Chooses a constructor of exactly this type, and lets `make` use it with its written arguments.
    pub(super) fn construct(
        &mut self,
        ty: &Type,
        written: &[ast::Argument],
        span: Span,
        make: impl FnOnce(FunctionId, Vec<Expr>) -> Expr,
    ) -> Expr {
        let (mark, class) = (self.mark(), self.symbols[ty.class().unwrap_or_default()].clone());
        let arguments: Vec<Argument> = self.arguments(written);
        let request = Request::function(Receiver::None, &Ident { name: class.name.clone(), span }, arguments);
        let type_arguments = ty.arguments().iter().take(class.arity).cloned().map(Some).collect();
        let request = Request { type_arguments, constructors_of: ty.class(), ..request };
        let resolution = self.resolve_request(&request);
        let new = self.conclude_request(request, resolution, mark, None);
        let mut statements = match self.conclude(new, mark) {
            Expr { kind: ExprKind::Block(statements), .. } => statements,
            other => vec![other],
        };
        match statements.pop() {
            Some(Expr { kind: ExprKind::New(constructor, arguments), .. }) => {
                make(constructor, arguments).after(statements)
            }
            _ => Expr::error(span),
        }
    }

    /// Stores the constructor's properties, and the delegates of interfaces.
    fn initialize_from_header(&mut self, id: ClassId, constructor: FunctionId, statements: &mut Vec<Expr>) {
        let (class, function) = (self.symbols[id].clone(), self.symbols[constructor].clone());
        let parameters = function.source.parameters().iter().zip(self.value_parameters(constructor));
        let stored = parameters.filter(|(written, _)| written.property.is_some());
        for (field, (written, local)) in self.constructor_properties(id).into_iter().zip(stored) {
            statements.push(self.initialize_field(field, self.local(local, written.span)));
        }
        for (field, place) in &class.delegates {
            let Some(delegate) = class.syntax.as_ref().and_then(|it| it.supertypes[*place].delegate.as_ref()) else {
                continue;
            };
            let value = self.check(delegate, &self.symbols[*field].field_type.clone());
            statements.push(self.initialize_field(*field, value));
        }
    }

    fn initialize_members(&mut self, id: ClassId, statements: &mut Vec<Expr>) {
        let class = self.symbols[id].clone();
        let written = |field: &PropertyId| self.symbols[*field].syntax.clone().map(|syntax| (*field, syntax));
        let fields: Vec<_> = class.fields.iter().filter_map(written).collect();
        for (field, _) in fields.iter().filter(|(_, syntax)| !syntax.modifiers.has(Modifier::Lateinit)) {
            self.cx.flow.declare(Slot::Field(*field));
        }
        let mut fields = fields.into_iter().peekable();
        for member in class.syntax.iter().flat_map(|syntax| &syntax.members) {
            match member {
                Member::Init(block) => statements.push(self.block(block, Usage::Statement, None)),
                Member::Declaration(Declaration::Property(property)) => {
                    let field = fields.next_if(|(_, syntax)| std::sync::Arc::ptr_eq(syntax, property));
                    statements.extend(field.and_then(|(field, _)| self.initialize_property(field)));
                }
                _ => {}
            }
        }
    }
}
