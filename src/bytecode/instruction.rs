//! The instruction set.
//!
//! Every register holds one tagged word, whatever its Kotlin type, so nothing is ever boxed or bridged.
//! Instructions are typed all the same: `AddInt` does not look at tags. `Char`, `Byte`, `Short` and `Boolean`
//! may be read as `Int`; any other mix of types needs a `Convert` first.

use super::{ClassId, FunctionId, GlobalId, InitializerId, NativeId, Selector};
pub use crate::types::tree::{MathOp, Numeric};

pub type Reg = u16;
/// An index into a function's code. In finished code, a jump's is counted from the instruction that would come next.
pub type Pc = u32;

/// Arguments that a call fetches itself, before all else. One that is in place already names its own register.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moves {
    pub count: u8,
    pub from: [u8; Moves::MOST],
}

impl Moves {
    pub const MOST: usize = 5;
}

/// Calls take their arguments in consecutive registers from `args` on: dispatch receiver, extension receiver,
/// parameters, and last a suspend function's continuation. Those become the callee's first registers, so a call
/// clobbers every register from `args` up. `dst` may be any register.
#[derive(Clone, Copy, Debug, PartialEq)]
#[rustfmt::skip]
pub enum Instruction {
    Move { dst: Reg, src: Reg },
    LoadInt { dst: Reg, value: i32 },
    /// `index` is into `Program::constants`.
    LoadConstant { dst: Reg, index: u32 },

    AddInt { dst: Reg, a: Reg, b: Reg },
    SubInt { dst: Reg, a: Reg, b: Reg },
    MulInt { dst: Reg, a: Reg, b: Reg },
    DivInt { dst: Reg, a: Reg, b: Reg },
    RemInt { dst: Reg, a: Reg, b: Reg },
    AddIntLiteral { dst: Reg, a: Reg, value: i32 },
    MulIntLiteral { dst: Reg, a: Reg, value: i32 },
    /// For these two, `value` is positive.
    DivIntLiteral { dst: Reg, a: Reg, value: i32 },
    RemIntLiteral { dst: Reg, a: Reg, value: i32 },
    AndInt { dst: Reg, a: Reg, b: Reg },
    XorInt { dst: Reg, a: Reg, b: Reg },
    LessInt { dst: Reg, a: Reg, b: Reg },
    MulLong { dst: Reg, a: Reg, b: Reg },
    LessDouble { dst: Reg, a: Reg, b: Reg },
    AddLong { dst: Reg, a: Reg, b: Reg },
    AddDouble { dst: Reg, a: Reg, b: Reg },
    SubDouble { dst: Reg, a: Reg, b: Reg },
    MulDouble { dst: Reg, a: Reg, b: Reg },
    DivDouble { dst: Reg, a: Reg, b: Reg },
    /// Any operator on `Int`, `Long`, `Float` or `Double`; the instructions above are its hot cases.
    Math { op: MathOp, on: Numeric, dst: Reg, a: Reg, b: Reg },
    /// From any numeric type.
    Convert { to: Numeric, dst: Reg, src: Reg },
    Not { dst: Reg, src: Reg },
    /// Kotlin's `==` on any two values; calls `equals` where it must.
    Equals { dst: Reg, a: Reg, b: Reg },
    /// Kotlin's `===`.
    Same { dst: Reg, a: Reg, b: Reg },

    /// Forward only, like every conditional jump.
    Jump { to: Pc },
    /// The jump back in a loop, where the thread may be preempted.
    Loop { to: Pc },
    /// Ends a counted loop: if `counter < limit` (as `Int`), adds one to `counter` and acts as `Loop`.
    LoopUpTo { counter: Reg, limit: Reg, to: Pc },
    JumpIfTrue { src: Reg, to: Pc },
    JumpIfFalse { src: Reg, to: Pc },
    JumpIfNull { src: Reg, to: Pc },
    JumpIfNotNull { src: Reg, to: Pc },
    /// Jumps unless `src` is `Constant::Absent`, which stands for an omitted argument.
    JumpIfPresent { src: Reg, to: Pc },
    JumpIfAbsent { src: Reg, to: Pc },
    JumpIfLessInt { a: Reg, b: Reg, to: Pc },
    JumpIfLessOrEqualInt { a: Reg, b: Reg, to: Pc },
    JumpIfLessIntLiteral { a: Reg, value: i16, to: Pc },
    JumpIfGreaterIntLiteral { a: Reg, value: i16, to: Pc },
    /// By `===`, which is also `==` for two values of one of `Int`, `Char`, `Byte`, `Short`, `Boolean` or an enum.
    JumpIfSame { a: Reg, b: Reg, to: Pc },
    JumpIfNotSame { a: Reg, b: Reg, to: Pc },

    /// Allocates with `Class::fields` as the values; a constructor is then an ordinary call.
    New { dst: Reg, class: ClassId },
    /// Allocates with `count` registers as the fields: closures, and boxes of captured `var`s.
    NewWith { dst: Reg, args: Reg, count: u16, class: ClassId },
    /// An array of `count` registers, for varargs.
    NewArray { dst: Reg, args: Reg, count: u16, class: ClassId },
    /// Reads a field that is written once: a `val` or a capture.
    GetField { dst: Reg, object: Reg, field: u16 },
    InitField { object: Reg, field: u16, src: Reg },
    /// Reads a `var`. This and the five below are visible to other threads, so a schedule may switch at them.
    GetVar { dst: Reg, object: Reg, field: u16 },
    SetVar { object: Reg, field: u16, src: Reg },
    GetGlobal { dst: Reg, global: GlobalId },
    SetGlobal { global: GlobalId, src: Reg },
    /// For every kind of array.
    GetElement { dst: Reg, array: Reg, index: Reg },
    SetElement { array: Reg, index: Reg, src: Reg },
    ArraySize { dst: Reg, array: Reg },
    /// For a trace only, and takes no time: an access of one of `Program::variables` follows. A global's `object` is null.
    Watch { object: Reg, variable: u16, is_volatile: bool },
    /// For a trace only, and takes no time: a volatile write follows.
    Release,
    /// In a steered run, where threads can be switched; with `only_for_snippet`, if the snippet made this very call.
    Point { only_for_snippet: bool },
    /// For a search of schedules: the next instruction's access goes into the footprint.
    Touch,
    /// Runs an initializer unless it has run or this thread is inside it. Clobbers no register.
    Initialize { initializer: InitializerId },

    /// False for null.
    IsInstance { dst: Reg, src: Reg, class: ClassId },
    /// Throws `ClassCastException`; lets null through.
    CheckCast { src: Reg, class: ClassId },
    /// As `CheckCast`, but converts a number of another class, and for null throws with the message `if_null`, a constant.
    CheckValue { src: Reg, class: ClassId, if_null: u32 },
    /// `src::class`. `Pooled::Class` is `T::class`.
    ClassOf { dst: Reg, src: Reg },
    /// Readies any value for `Concat`, calling `toString` where it must. Clobbers no other register.
    Stringify { dst: Reg, src: Reg },
    /// Joins strings, nulls, `Int`s, `Long`s, `Char`s and `Boolean`s, or what `Stringify` gave.
    Concat { dst: Reg, args: Reg, count: u16 },

    Call { dst: Reg, args: Reg, moves: Moves, function: FunctionId },
    /// `count` is what a native is told, and none takes as many as 255 arguments.
    CallNative { dst: Reg, args: Reg, moves: Moves, count: u8, native: NativeId },
    /// Dispatches on the class of the first argument.
    CallMethod { dst: Reg, args: Reg, moves: Moves, count: u8, selector: Selector },
    Return { src: Reg },
    Throw { src: Reg },

    /// The first instruction of a function whose `StateMachine` can suspend: allocates its continuation, with the caller's
    /// as the completion, and puts it in the register that held the caller's.
    EnterStateMachine,
    /// Sets the continuation's `label` and saves that label's live registers. The suspending call follows, and
    /// then `ReturnIfSuspended`, which also follows the tail calls of a function without a state machine.
    Suspend { label: u16 },
    ReturnIfSuspended { src: Reg },
    /// The context of a suspend function's continuation.
    ContextOf { dst: Reg, src: Reg },

    /// Only `fusion` makes these. Each does the work of the next one too, and skips it.
    MoveTwo { dst: Reg, src: Reg, next_dst: Reg, next_src: Reg },
    /// A `GetField`, and then a `GetVar` or `SetVar`, as at each use of a captured `var`.
    GetFieldAndGet { dst: Reg, object: Reg, field: u16 },
    GetFieldAndSet { dst: Reg, object: Reg, field: u16 },
    /// A `GetField`, and then a `CallMethod`.
    GetFieldAndCall { dst: Reg, object: Reg, field: u16 },
    /// A `JumpIfAbsent`, and a check of the value's class, which is skipped only where it passes.
    JumpIfAbsentOrCheck { src: Reg, class: ClassId, to: Pc },
    /// An `IsInstance`, and a `JumpIfFalse` on its result.
    JumpIfNoInstance { dst: Reg, src: Reg, class: ClassId },
    ReturnConstant { index: u32 },
    /// These load `value` into `dst` first.
    JumpIfIsInt { a: Reg, dst: Reg, value: i16, to: Pc },
    JumpIfIsNotInt { a: Reg, dst: Reg, value: i16, to: Pc },
    /// Stands for a `Suspend` alone, at a label that saves few registers.
    SuspendFew { label: u16, continuation: Reg, count: u8, saved: [u8; 10] },
    /// The same, and then a `CallMethod`.
    SuspendAndCall { label: u16, continuation: Reg, count: u8, saved: [u8; 10] },
    /// Stands for a `CallMethod` alone, of the kind that opens a loop over an iterator. A list or a string needs no call.
    Step { dst: Reg, args: Reg, moves: Moves, count: u8, selector: Selector },
}

const _: () = assert!(size_of::<Instruction>() == 16);
