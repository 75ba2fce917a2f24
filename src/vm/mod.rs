//! Values, the heap, and the interpreter. It knows no host, and of the library only the classes in `known`.
//!
//! # Writing a native
//!
//! A native is a `fn(Vm, Args) -> Outcome`, listed under its key in a table of `NativeEntry`:
//!
//! ```text
//! ("String.length", |vm, args| Ok(Value::int(vm.text(args.get(0))?.len() as i32))),
//! ```
//!
//! It never calls snippet code on the Rust stack. It asks the driver to, and gets a `Reply`, which it either hands
//! on as its own result or awaits inside a frame of its own:
//!
//! ```text
//! ("Any.describe", |vm, args| vm.call(known::TO_STRING, [args.get(0)]).tail()),
//! ("Pair.hashCode", |vm, args| {
//!     let pair = vm.expect::<Pair>(args.get(0))?;
//!     vm.frame(async move {
//!         let first = vm.call(known::HASH_CODE, [pair.first.get()]).await?;
//!         Ok(Value::int(first.as_int() * 31))
//!     })
//!     .tail()
//! }),
//! ```
//!
//! - Each `await` of a `Reply` may switch threads or collect garbage. `Value`s and `Ref`s in the future's own
//!   variables stay alive; those in a `Vec` or `Box` do not, so keep many in an `Array` (heap rule 3).
//! - `async fn`s may await each other, but recursion must pass through `frame`, so that polls never nest deeply.
//! - A hot path that seldom calls back is quicker as plain code, joined with `Reply::then`.
//! - Long loops call `burn`, and in a frame `breathe().await`, so that Stop and the page get their turn.
//!   Work that cannot pause, and grows faster than its input, calls `toil`.
//! - `record!` gives Rust a typed view of an object's fields; `known_classes!` and `known_selectors!` name the
//!   classes and methods that it refers to.
//! - Natives run in parallel. Where snippet threads can race, use `Field::load` and `store`, and check bounds.
//!   Thread and coroutine bookkeeping instead takes the runtime lock, through `Vm::lock`.
//! - State that threads share is reported to `footprint`, for the search of schedules.

mod arithmetic;
mod calls;
mod classes;
mod dispatch;
mod driver;
mod exceptions;
mod fiber;
pub mod footprint;
mod heap;
mod image;
mod initializers;
mod interpreter;
pub mod known;
mod machine;
mod objects;
mod probes;
mod races;
mod record;
mod runtime;
mod sketch;
mod slot;
mod stack;
mod state_machine;
mod steering;
mod stepping;
mod stint;
mod value;

pub use calls::{Args, Native, NativeEntry, Outcome, Reply};
pub use dispatch::Method;
pub use exceptions::{StackFrame, Throwable, Thrown};
pub use fiber::Vm;
pub use heap::{Horizon, Object};
pub use image::Image;
pub use machine::{Clock, Halt, Limit, Machine, Output, Settings};
pub use objects::{Array, push_ascii, push_plain_text};
pub use record::{Field, Record, Ref, Word};
pub use runtime::{JavaThread, Rt};
pub use slot::{Bits8, Bits16, Bits32, Link, Slot, Wide};
pub use state_machine::{BaseContinuation, Completion};
pub use steering::{Errand, Pick, Steering};
pub use stepping::{next_in_list, next_in_string};
pub use stint::{Carrier, Runnable, Stint, Stretch};
pub use value::{Unpacked, Value};
