//! Statements and expressions.

use std::sync::Arc;

use super::{Annotation, Class, Declaration, Function, Ident, Mutability, TypeArgument, TypeRef};
use crate::syntax::Span;

/// Statements in braces; or the one statement, or none, of a control structure written without braces.
#[derive(Debug, Default)]
pub struct Block {
    pub span: Span,
    pub statements: Vec<Stmt>,
}

impl Block {
    /// From its first statement to its last.
    pub fn inside(&self) -> Span {
        let ends = self.statements.first().zip(self.statements.last());
        ends.map_or(Span::empty(self.span.start), |(first, last)| first.span.to(last.span))
    }
}

#[derive(Debug)]
pub struct Stmt {
    pub span: Span,
    pub kind: StmtKind,
}

#[derive(Debug)]
pub enum StmtKind {
    Declaration(Declaration),
    /// `val (a, b) = pair`
    Destructure(Box<Destructure>),
    /// `a = b`, `a += b`
    Assign(Box<Assignment>),
    For(Box<For>),
    While(Box<While>),
    DoWhile(Box<While>),
    Expr(Expr),
}

#[derive(Debug)]
pub struct Destructure {
    pub mutability: Mutability,
    pub variables: Vec<Variable>,
    pub value: Expr,
}

#[derive(Debug)]
pub struct Assignment {
    pub target: Expr,
    /// `Add` for `+=`, and so on.
    pub op: Option<BinaryOp>,
    pub op_span: Span,
    pub value: Expr,
}

#[derive(Debug)]
pub struct For {
    pub label: Option<Ident>,
    pub pattern: Pattern,
    pub iterable: Expr,
    pub body: Block,
}

#[derive(Debug)]
pub struct While {
    pub label: Option<Ident>,
    pub condition: Expr,
    pub body: Block,
}

/// `name` or `name: Type`. The name may be `_`.
#[derive(Debug)]
pub struct Variable {
    pub name: Ident,
    pub ty: Option<TypeRef>,
}

/// A loop variable or a lambda's parameter.
#[derive(Debug)]
pub enum Pattern {
    Variable(Variable),
    /// `(a, b)` or `(a, b): Pair<A, B>`
    Components {
        span: Span,
        variables: Vec<Variable>,
        ty: Option<TypeRef>,
    },
}

#[derive(Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Debug)]
pub enum ExprKind {
    Literal(Literal),
    /// Any string literal. Adjacent text is merged, and `""` has no parts.
    String(Vec<StringPart>),
    Name(Ident),
    /// `this`, `this@label`
    This(Option<Ident>),
    /// `super`, `super<Base>@label`
    Super {
        ty: Option<Box<TypeRef>>,
        label: Option<Ident>,
    },
    Parenthesized(Box<Expr>),
    /// `a.b`, `a?.b`
    Member {
        receiver: Box<Expr>,
        safe: bool,
        name: Ident,
    },
    Call(Box<Call>),
    /// `a[i, j]`
    Index {
        receiver: Box<Expr>,
        indices: Vec<Expr>,
    },
    /// `::f`, `a::f`, `List<T>::size`
    Reference {
        receiver: Option<Box<Expr>>,
        name: Ident,
    },
    /// `a::class`, `A::class`
    ClassLiteral(Box<Expr>),
    /// What stands before `::` when it can only be a type: `List<Int>`, `String?`.
    Type(Box<TypeRef>),
    Prefix {
        op: PrefixOp,
        operand: Box<Expr>,
    },
    Postfix {
        op: PostfixOp,
        operand: Box<Expr>,
    },
    Binary {
        op: BinaryOp,
        op_span: Span,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `a to b`
    Infix {
        name: Ident,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `a is T`, `a !is T`
    Is {
        value: Box<Expr>,
        negated: bool,
        ty: Box<TypeRef>,
    },
    /// `a as T`, `a as? T`
    As {
        value: Box<Expr>,
        safe: bool,
        ty: Box<TypeRef>,
    },
    Lambda(Arc<Lambda>),
    /// `fun(x: Int) = x`
    AnonymousFunction(Arc<Function>),
    /// `object : Base() { … }`
    Object(Arc<Class>),
    If(Box<If>),
    When(Box<When>),
    Try(Box<Try>),
    Throw(Box<Expr>),
    Return {
        label: Option<Ident>,
        value: Option<Box<Expr>>,
    },
    Break(Option<Ident>),
    Continue(Option<Ident>),
    /// `[a, b]`, which only an annotation's argument may be.
    Collection(Vec<Expr>),
    /// `@OptIn(A::class) value`. A lambda keeps its own annotations, and a loop's are dropped.
    Annotated(Vec<Annotation>, Box<Expr>),
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    Null,
    Boolean(bool),
    /// The minus of `-1` is a `Prefix`. A signed literal is at most `i64::MAX`.
    Integer {
        value: u64,
        long: bool,
        unsigned: bool,
    },
    Float(f32),
    Double(f64),
    Char(u16),
}

#[derive(Debug)]
pub enum StringPart {
    /// UTF-16, with escapes decoded.
    Text(Vec<u16>),
    Expr(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrefixOp {
    Minus,
    Plus,
    Not,
    Increment,
    Decrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PostfixOp {
    Increment,
    Decrement,
    /// `!!`
    NotNull,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    /// `..`
    Range,
    /// `..<`
    RangeUntil,
    Elvis,
    In,
    NotIn,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    /// `===`
    Same,
    NotSame,
    And,
    Or,
}

/// `f<T>(a, name = b) { … }`. For `a.f()` the callee is a `Member`.
#[derive(Debug)]
pub struct Call {
    pub callee: Expr,
    pub type_arguments: Vec<TypeArgument>,
    /// Those in parentheses.
    pub arguments: Vec<Argument>,
    /// The parentheses and what is between them, where they are written.
    pub parentheses: Option<Span>,
    /// The trailing lambda: always an `ExprKind::Lambda`.
    pub lambda: Option<Expr>,
}

#[derive(Debug)]
pub struct Argument {
    pub name: Option<Ident>,
    /// `*array`
    pub spread: bool,
    pub value: Expr,
}

/// `label@{ a, (b, c) -> … }`. `suspend { … }` is a call of the library's function `suspend`.
#[derive(Debug)]
pub struct Lambda {
    pub label: Option<Ident>,
    pub annotations: Vec<Annotation>,
    /// `None` without an arrow, when `it` may be used.
    pub parameters: Option<Vec<Pattern>>,
    /// Its span is the braces.
    pub body: Block,
}

/// `else if` is an `otherwise` block of one statement.
#[derive(Debug)]
pub struct If {
    pub condition: Expr,
    pub then: Block,
    pub otherwise: Option<Block>,
}

#[derive(Debug)]
pub struct When {
    pub subject: Option<Expr>,
    /// `when (val name = subject)`
    pub variable: Option<Variable>,
    pub branches: Vec<WhenBranch>,
}

#[derive(Debug)]
pub struct WhenBranch {
    pub span: Span,
    /// Empty for `else`.
    pub conditions: Vec<WhenCondition>,
    /// `is Cat if cat.hungry ->`, `else if ready ->`
    pub guard: Option<Expr>,
    pub body: Block,
}

#[derive(Debug)]
pub enum WhenCondition {
    Value(Expr),
    In { span: Span, negated: bool, range: Expr },
    Is { span: Span, negated: bool, ty: TypeRef },
}

#[derive(Debug)]
pub struct Try {
    pub body: Block,
    pub catches: Vec<Catch>,
    pub finally: Option<Block>,
}

#[derive(Debug)]
pub struct Catch {
    pub name: Ident,
    pub ty: TypeRef,
    pub body: Block,
}
