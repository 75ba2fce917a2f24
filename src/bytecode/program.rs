//! A linked program: the snippet, and as much of the library as it can reach.

use super::{Instruction, Pc, Reg};
pub use crate::types::tree::Constant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ClassId(pub u32);
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(pub u32);
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NativeId(pub u32);
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlobalId(pub u32);
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InitializerId(pub u32);
/// A method that overrides nothing, standing for all that override it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Selector(pub u32);

pub const SUSPEND_LAMBDA: &str = "kotlin.coroutines.jvm.internal.SuspendLambda";

/// The JVM name of the class whose one field holds a captured `var`.
pub const VARIABLE_BOX: &str = "kotlin.jvm.internal.Ref$ObjectRef";

/// What the runtime needs from the linker, and gives to it.
pub struct Externs<'a> {
    /// These get `ClassId(0)` and up, in order, and count as instantiated.
    pub classes: &'a [KnownClass],
    /// These get `Selector(0)` and up, in order, and count as called. Each is a qualified name such as
    /// `kotlin.Any.toString` (a getter for a property), with `/N` after it to pick the overload with N parameters.
    pub selectors: &'a [&'static str],
    /// Finds an `external` function by its key: `name`, `Owner.name` or `Receiver.name` with simple class names,
    /// `=` after it for a setter; or whatever its `@Native("key")` says. Overloads may share a key.
    pub native: &'a dyn Fn(&str) -> Option<NativeId>,
    /// Whether the run will be traced, and so wants to hear of accesses to variables and of caught exceptions.
    pub traces: bool,
    pub guidance: Guidance,
}

/// Who decides when threads are switched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guidance {
    /// Clocks do.
    None,
    /// A schedule does, at points in the code.
    Steered,
    /// As `Steered`, for a search, which must also hear of each access to memory.
    Searched,
}

#[derive(Clone, Copy, Debug)]
pub struct KnownClass {
    /// Qualified with dots, as declared in the library: `kotlinx.coroutines.Job.Key`.
    pub name: &'static str,
    /// How many leading fields, those of its superclasses included, belong to the Rust code. They start as null,
    /// and the declared fields follow them.
    pub native_fields: u16,
    pub packing: Packing,
}

/// Where the Rust code's fields are narrower than a word.
#[derive(Clone, Copy, Debug, Default)]
pub struct Packing {
    /// A bit for each word that is no value.
    pub words: u32,
    /// A bit for each `usize` in those that is an address or zero.
    pub links: u32,
}

impl Packing {
    pub const NONE: Packing = Packing { words: 0, links: 0 };

    /// With a part that starts so many bytes in.
    pub const fn with(self, part: Packing, offset: usize) -> Packing {
        Packing {
            words: self.words | part.words << (offset / size_of::<u64>()),
            links: self.links | part.links << (offset / size_of::<usize>()),
        }
    }
}

/// An entry of the constant pool.
#[derive(Clone, Debug, PartialEq)]
pub enum Pooled {
    Constant(Constant),
    Class(ClassId),
    /// The one instance of a class that has no fields.
    Instance(ClassId),
}

#[derive(Debug)]
pub struct Program {
    /// The name that stack traces give the snippet: `Main.kt`.
    pub file_name: String,
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    /// How many there are.
    pub selectors: u32,
    pub constants: Vec<Pooled>,
    /// The value that each global starts with.
    pub globals: Vec<Constant>,
    /// Functions of no parameters, for `Instruction::Initialize`.
    pub initializers: Vec<FunctionId>,
    /// The names of those that `Instruction::Watch` refers to.
    pub variables: Vec<String>,
    /// Takes no parameters; initializes the snippet's properties and runs its `main` or its statements.
    pub entry: FunctionId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Function(FunctionId),
    Native(NativeId),
}

#[derive(Debug, Default)]
pub struct Class {
    /// As `javaClass.name` gives it: `java.lang.Integer`, `Train$Coach`, `MainKt$main$1`.
    pub jvm_name: String,
    /// As `::class.qualifiedName` gives it.
    pub qualified_name: Option<String>,
    pub simple_name: Option<String>,
    /// What a suspend lambda prints as: the function type that it has on the JVM.
    pub signature: Option<String>,
    /// Whether the snippet declares it.
    pub in_snippet: bool,
    pub superclass: Option<ClassId>,
    /// Every class and interface that this is a subtype of, itself included.
    pub supertypes: Vec<ClassId>,
    /// The value that each field starts with, inherited fields first.
    pub fields: Vec<Constant>,
    /// That of a known class; the classes that extend it do not repeat it.
    pub packing: Packing,
    /// Inherited ones included. Empty for a class that is never instantiated.
    pub methods: Vec<(Selector, Callee)>,
    /// For an `external object`: the global that the VM fills at the start, running no constructor.
    pub preallocated: Option<GlobalId>,
    /// For a suspend lambda's function value, and for any state machine's continuation: the function with that
    /// `StateMachine`.
    pub state_machine: Option<FunctionId>,
    /// For an exception class of the snippet's: how debug mode copies one, if it can.
    pub copy_constructor: Option<CopyConstructor>,
}

/// A public constructor that takes a message, a cause, both in that order, or nothing.
#[derive(Clone, Copy, Debug)]
pub struct CopyConstructor {
    pub function: FunctionId,
    pub takes_message: bool,
    pub takes_cause: bool,
}

#[derive(Debug, Default)]
pub struct Function {
    /// The JVM name of its class, for stack traces: `MainKt`, `MainKt$main$1`.
    pub owner: String,
    /// `main`, `invokeSuspend`, `<init>`.
    pub name: String,
    /// Receivers and the continuation count. A lambda's first is its function value, which holds the captures.
    pub parameters: u16,
    pub registers: u16,
    pub code: Vec<Instruction>,
    /// The snippet line of each instruction; inlined library code has its call's line. Empty in the library.
    pub lines: Vec<u32>,
    /// In order, and none overlap.
    pub handlers: Vec<Handler>,
    /// Calls in the snippet whose result initializes or is assigned to a variable, with its name, in `Pc` order.
    pub named_results: Vec<(Pc, String)>,
    /// Likewise, for a trace: the calls that take a lock, with its name, which may be empty.
    pub named_locks: Vec<(Pc, String)>,
    /// Every suspend lambda has one, as does a suspend function that suspends other than in tail calls.
    pub state_machine: Option<StateMachine>,
}

/// Catches whatever `start..end` throws; the code at `target` tests the class and rethrows.
#[derive(Clone, Copy, Debug)]
pub struct Handler {
    pub start: Pc,
    pub end: Pc,
    pub target: Pc,
    pub exception: Reg,
}

/// The function's continuation stays in the register of its last parameter throughout.
#[derive(Debug)]
pub struct StateMachine {
    /// A subclass of `SuspendLambda` or `ContinuationImpl`, with a field for each register of the largest label.
    pub continuation: ClassId,
    /// Label 0 is the start: it resumes after any `EnterStateMachine`. A lambda's saves the parameters that it uses.
    pub labels: Vec<Label>,
    /// For the trace.
    pub parameters: Vec<SavedVariable>,
    pub is_lambda: bool,
    /// Where the function begins; 0 in the library.
    pub line: u32,
    /// None in the library.
    pub listing: Option<Listing>,
}

/// The text of a state machine's function, cut at its suspending calls.
#[derive(Debug)]
pub struct Listing {
    /// `greet`, `launch { }`.
    pub title: String,
    pub line: u32,
    /// That of its closing brace.
    pub last_line: u32,
    /// For each label: the lines that follow it, and the call that ends them. The result of call 1 reads `result1`.
    pub branches: Vec<(Vec<String>, String)>,
}

#[derive(Debug)]
pub struct Label {
    /// The instruction after `ReturnIfSuspended`. A resume with a failure throws as if from the one before it.
    pub resume: Pc,
    /// Gets the value of a resume; label 0 has none.
    pub result: Option<Reg>,
    /// The registers that are live there or in its handlers, less `result` and the continuation.
    pub saved: Vec<SavedRegister>,
}

#[derive(Debug)]
pub struct SavedRegister {
    pub register: Reg,
    /// The snippet's variable, where it is one.
    pub variable: Option<SavedVariable>,
}

#[derive(Debug)]
pub struct SavedVariable {
    pub name: String,
    /// The one that kotlinc keeps it in at this label: `L$0`, `I$1`.
    pub field: String,
}
