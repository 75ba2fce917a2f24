//! Regular expressions in the syntax of `java.util.regex`.
//!
//! The engine is our own because it must match UTF-16, take Java's syntax and messages, and pause: a pattern that
//! backtracks for ever has to give way to Stop like any other loop.

mod classes;
mod matcher;
mod parser;
mod program;

use super::access::index;
use super::known::PATTERN_SYNTAX_EXCEPTION;
use crate::vm::{Args, NativeEntry, Outcome, Value, Vm};
use matcher::{Matcher, Progress};
use program::Program;
use std::cell::RefCell;
use std::sync::Arc;

pub const NATIVES: &[NativeEntry] = &[
    ("Regex.compile", |vm, args| {
        let names = &compiled(vm, args)?.group_names;
        Ok(vm
            .array_of(
                &names.iter().map(|name| name.as_ref().map(|name| vm.string_from(name)).into()).collect::<Vec<_>>(),
            )
            .into())
    }),
    ("Regex.search", search),
];

const CACHED_PROGRAMS: usize = 32;
const STEPS_AT_A_TIME: usize = 10_000;
/// Of a pattern, once it is parsed and compiled.
const BYTES_PER_UNIT: usize = 192;
/// A longer pattern empties the cache.
const LONG_PATTERN: usize = 20_000;
/// A step may look through a class that is as long as the pattern.
const UNITS_PER_TICK: usize = 256;

/// The program for the pattern and flags that follow the receiver. The heap holds only words, so programs are kept
/// beside it, and made again when they have been dropped.
fn compiled(vm: Vm, args: Args) -> Outcome<Arc<Program>> {
    type Entry = (Vec<u16>, Vec<u16>, Arc<Program>);
    thread_local!(static RECENT: RefCell<Vec<Entry>> = const { RefCell::new(Vec::new()) });
    let (pattern, flags) = (vm.text(args.get(1))?, vm.text(args.get(2))?);
    RECENT.with_borrow_mut(|recent| {
        if let Some((.., program)) = recent.iter().find(|entry| entry.0 == pattern && entry.1 == flags) {
            return Ok(Arc::clone(program));
        }
        vm.reserve(pattern.len(), BYTES_PER_UNIT)?;
        let parsed =
            parser::parse(pattern, flags).map_err(|message| vm.exception(PATTERN_SYNTAX_EXCEPTION, &message))?;
        let program = Arc::new(Program::new(parsed));
        recent.truncate(if pattern.len() > LONG_PATTERN { 0 } else { CACHED_PROGRAMS - 1 });
        recent.insert(0, (pattern.to_vec(), flags.to_vec(), Arc::clone(&program)));
        Ok(program)
    })
}

fn search(vm: Vm, args: Args) -> Outcome {
    let [_, _, _, text, from, only_there, to_the_end] = args.take();
    let mut matcher = Matcher::new(compiled(vm, args)?, index(from), only_there.as_bool(), to_the_end.as_bool());
    let ticks_per_step = 1 + vm.text(args.get(1))?.len() / UNITS_PER_TICK;
    // None where it has paused.
    let mut advance = move || {
        let steps = STEPS_AT_A_TIME.div_ceil(ticks_per_step);
        matcher.steps_left = steps;
        let progress = matcher.run(vm.text(text)?);
        vm.burn((steps - matcher.steps_left) * ticks_per_step);
        match progress {
            Progress::Failed => Ok(Some(Value::NULL)),
            Progress::Matched => Ok(Some(vm.array_of(&matcher.bounds().map(Value::int).collect::<Vec<_>>()).into())),
            Progress::Paused => vm.reserve(matcher.bytes(), 2).map(|()| None),
        }
    };
    if let Some(found) = advance()? {
        return Ok(found);
    }
    let matching = async move {
        loop {
            vm.breathe().await;
            if let Some(found) = advance()? {
                return Ok(found);
            }
        }
    };
    vm.frame(matching).tail()
}
