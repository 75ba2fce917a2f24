//! The typed tree: Kotlin with its sugar gone.
//!
//! Already desugared: operators, `when`, `for`, destructuring, compound assignment, safe calls, named arguments and
//! varargs, properties (to fields and accessor calls), `lateinit`, delegation, constructors (their bodies hold the
//! call to `super`, the initializers and the `init` blocks), inner classes (the outer instance is a field and a
//! leading constructor argument), enums, data members, callable references, SAM and suspend conversion, the entry
//! point, and `this` (a local like any other).
//!
//! Left to the code generator:
//! - **Captures.** A lambda, a local function, or a member or constructor of a local class may use locals of the
//!   bodies around it. It may also call a local function or construct a local class that does.
//! - **Inlining** of functions with the `inline` modifier, and of the lambdas passed to those of their parameters
//!   for which `Parameter::is_inlined` holds. Only inlined lambdas jump to a `Label` outside themselves.
//! - **Reified types.** The types of `Is`, `Cast`, `ClassLiteral`, `EnumValues` and `Call::type_arguments` may be
//!   reified parameters of the inline function around them, also inside its lambdas and anonymous objects.
//! - **Default arguments.** See `Body::defaults`.
//! - **Casts of generic results.** Where a callee's declared result (or an array's element, or a lambda's
//!   parameter) is a type parameter and the expression's type is a class, only an unchecked cast vouches for it.
//! - **Initialization** of objects (`Object`) and of static fields (`Property::static_initializer`).
//! - `tailrec`, `@Synchronized`, and all that concerns continuations.

use super::{ClassId, FunctionId, LocalId, PropertyId, Type};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct Body {
    /// What `Return` names to leave this body.
    pub label: Label,
    /// One for each of a call's arguments, receivers first. All members of a class share one local for `this`.
    /// A constructor's first is `this`, and hidden parameters may follow it. A lambda's do not include itself.
    pub parameters: Vec<LocalId>,
    /// On entry, in order, each of these parameters that is `Absent` takes its value. Only a function that lists a
    /// parameter here is ever passed `Absent` for it: calls of open and external functions go through a stub.
    pub defaults: Vec<(LocalId, Expr)>,
    /// What the body returns if it reaches its end.
    pub value: Expr,
}

/// A body or a loop, as the target of a jump. Unique in a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// After smart casts. A statement has type `Unit`; an expression of type `Nothing` never ends normally.
    pub ty: Type,
    /// In the file of the function around it. For a call this is the callee's name, which gives the JVM's line.
    pub span: Span,
}

/// Operands are evaluated in the order in which they are listed.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Constant(Constant),
    Local(LocalId),
    /// Makes a fresh variable each time it runs. Without a value, an `Assign` comes before any read, even for a `val`.
    Declare(LocalId, Option<Box<Expr>>),
    Assign(LocalId, Box<Expr>),
    /// Reads a backing field. A static field has no receiver.
    Field(Option<Box<Expr>>, PropertyId),
    SetField(Option<Box<Expr>>, PropertyId, Box<Expr>),
    /// The instance of an `object`. The first use allocates it, publishes it, and then runs its only constructor.
    Object(ClassId),
    Call(Box<Call>),
    /// Allocates the constructor's class, and calls the constructor with the instance before these arguments.
    New(FunctionId, Vec<Expr>),
    Primitive(Primitive, Vec<Expr>),
    Lambda(Box<Lambda>),
    /// Where a local function is declared. Calls of it are ordinary `Call`s.
    LocalFunction(FunctionId),
    /// Where a local class is declared; for an object expression, just before its `New`.
    LocalClass(ClassId),
    /// Has the value of its last expression, or `Unit` if there is none. Its `Declare`s end with it.
    Block(Vec<Expr>),
    /// Condition, then, else. `a && b` is `If(a, b, false)`, and `a || b` is `If(a, true, b)`.
    If(Box<[Expr; 3]>),
    /// Value, then, else: declares the local with the value, and branches on it. `?.`, `?:` and `!!` become this.
    IfNotNull(LocalId, Box<[Expr; 3]>),
    /// The conditions and results of a `when`, tried in order, and the result if none holds.
    When(Vec<(Expr, Expr)>, Box<Expr>),
    Loop(Box<Loop>),
    CountedLoop(Box<CountedLoop>),
    Break(Label),
    Continue(Label),
    Return(Label, Box<Expr>),
    Throw(Box<Expr>),
    Try(Box<Try>),
    /// True for null if the type is nullable. Type arguments are not tested.
    Is(Box<Expr>, Type),
    /// Throws `ClassCastException`, or `NullPointerException` for null unless the type admits it. A cast to a type
    /// parameter that is not reified tests nothing.
    Cast(Box<Expr>, Type),
    /// `T::class`
    ClassLiteral(Type),
    /// Calls `Class::enum_values` of an enum type.
    EnumValues(Type),
    /// Stands for a lambda or a reference while its body is being inferred, or for code with an error.
    /// No body of a snippet without errors holds one.
    Hole(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Null,
    Unit,
    /// An omitted argument, which the callee replaces with its default.
    Absent,
    Boolean(bool),
    Byte(i8),
    Short(i16),
    Char(u16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(Vec<u16>),
}

#[derive(Clone, Debug)]
pub struct Call {
    /// A constructor here is a delegation to `this(…)` or `super(…)`, with the instance as the first argument.
    pub function: FunctionId,
    /// Dispatch receiver, extension receiver, then one for each parameter (an array for a `vararg`).
    pub arguments: Vec<Expr>,
    /// One for each of the function's own type parameters.
    pub type_arguments: Vec<Type>,
    /// Dispatches on the first argument: see `Module::selectors` and `Module::implementation`.
    pub is_virtual: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    /// Operands have that type already, except that `Byte`, `Short`, `Char` and `Boolean` may be read as `Int`.
    Math(MathOp, Numeric),
    /// As `Math`, with the two operands changing places once evaluated: `a > b` is `b < a`.
    SwappedMath(MathOp, Numeric),
    Convert(Numeric),
    Not,
    /// `==`, by `equals`.
    Equals,
    /// `===`; also `==` on `Int`s, `Char`s, `Boolean`s, enums and the like.
    Same,
    IsNull,
    /// Joins the text of any values, calling `toString` on each as soon as it is evaluated.
    Concat,
    /// An array of that class, with the operands as elements.
    NewArray(ClassId),
    GetElement,
    SetElement,
    ArraySize,
    /// `value::class`
    ClassOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Numeric {
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MathOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    /// Shifts take an `Int` as `b`.
    Shl,
    Shr,
    Ushr,
    /// Unary operators ignore `b`.
    Neg,
    Inv,
    /// `compareTo`: a total order, with NaN last.
    Compare,
    /// These three give a `Boolean`, by IEEE 754 for floating point.
    Less,
    LessOrEqual,
    Equal,
}

/// An instance of a nameless class that implements one method.
#[derive(Clone, Debug)]
pub struct Lambda {
    /// A `FunctionN`, a `SuspendFunctionN` or a `fun interface`.
    pub interface: ClassId,
    /// The interface's abstract method. The body may suspend if this is `suspend`.
    pub method: FunctionId,
    /// A literal of a suspend function type, which is a `SuspendLambda`. Other suspending bodies (references,
    /// conversions, a `fun interface`) are ordinary suspend functions.
    pub is_suspend_lambda: bool,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub label: Label,
    /// If false, the body runs first, and the condition may read what the body's `Block` declares.
    pub tests_first: bool,
    pub condition: Expr,
    pub body: Expr,
}

/// Counts an `Int` up by one. The bounds are evaluated once, and each turn has a fresh `variable`.
#[derive(Clone, Debug)]
pub struct CountedLoop {
    pub label: Label,
    pub variable: LocalId,
    pub first: Expr,
    pub limit: Expr,
    pub includes_limit: bool,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Try {
    pub body: Expr,
    /// Each catches what is an instance of its local's type.
    pub catches: Vec<(LocalId, Expr)>,
    pub finally: Option<Expr>,
}

/// Generates the visitor of an expression's direct children once for `&` and once for `&mut`.
macro_rules! for_each_child {
    ($name:ident, $iter:ident $(, $mutable:tt)?) => {
        /// Visits the direct children in the order of evaluation, a lambda's body included.
        pub fn $name<'a>(&'a $($mutable)? self, visit: &mut impl FnMut(&'a $($mutable)? Expr)) {
            use ExprKind::*;
            match & $($mutable)? self.kind {
                Constant(_) | Local(_) | Object(_) | LocalFunction(_) | LocalClass(_) | Break(_) | Continue(_) => {}
                ClassLiteral(_) | EnumValues(_) | Hole(_) => {}
                Declare(_, value) | Field(value, _) => value.$iter().for_each(|value| visit(value)),
                Assign(_, value) | Return(_, value) | Throw(value) | Is(value, _) | Cast(value, _) => visit(value),
                SetField(receiver, _, value) => {
                    receiver.$iter().for_each(|receiver| visit(receiver));
                    visit(value);
                }
                Call(call) => call.arguments.$iter().for_each(visit),
                New(_, children) | Primitive(_, children) | Block(children) => children.$iter().for_each(visit),
                If(children) | IfNotNull(_, children) => children.$iter().for_each(visit),
                Lambda(lambda) => visit(& $($mutable)? lambda.body.value),
                When(branches, otherwise) => {
                    for (condition, result) in branches {
                        visit(condition);
                        visit(result);
                    }
                    visit(otherwise);
                }
                Loop(it) => {
                    let mut children = [& $($mutable)? it.condition, & $($mutable)? it.body];
                    children.rotate_left(usize::from(!it.tests_first));
                    children.into_iter().for_each(visit);
                }
                CountedLoop(it) => {
                    [& $($mutable)? it.first, & $($mutable)? it.limit, & $($mutable)? it.body].into_iter().for_each(visit)
                }
                Try(it) => {
                    visit(& $($mutable)? it.body);
                    it.catches.$iter().for_each(|(_, handler)| visit(handler));
                    it.finally.$iter().for_each(visit);
                }
            }
        }
    };
}

impl Expr {
    for_each_child!(for_each_child, iter);
    for_each_child!(for_each_child_mut, iter_mut, mut);

    /// Whether the test holds for this node or for any below it.
    pub fn contains(&self, test: &dyn Fn(&ExprKind) -> bool) -> bool {
        let mut found = test(&self.kind);
        self.for_each_child(&mut |child| found = found || child.contains(test));
        found
    }
}
