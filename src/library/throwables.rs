//! `Throwable`, and stack traces as the JVM prints them.

use super::access::{fields, words};
use super::known::{CAUSE, FILL_IN_STACK_TRACE, LOCALIZED_MESSAGE, STACK_TRACE_ELEMENT};
use crate::vm::{Args, NativeEntry, Outcome, Reply, Thrown, Value, Vm};
use std::sync::{Arc, Mutex};

pub const NATIVES: &[NativeEntry] = &[
    ("Throwable.<init>", |vm, args| {
        let exception = this(vm, args)?;
        exception.message.set(args.get(1));
        exception.cause.set(args.get(2));
        vm.call(FILL_IN_STACK_TRACE, [exception.into()]).tail()
    }),
    ("Throwable.message", |vm, args| Ok(this(vm, args)?.message.get())),
    ("Throwable.cause", |vm, args| Ok(this(vm, args)?.cause.get())),
    ("Throwable.initCause", |vm, args| init_cause(vm, this(vm, args)?, args.get(1))),
    ("Throwable.suppressed", |vm, args| {
        let all: Vec<Value> = words(this(vm, args)?.suppressed.load().into()).iter().map(|field| field.get()).collect();
        Ok(vm.array_of(&all).into())
    }),
    ("Throwable.addSuppressed", |vm, args| {
        vm.add_suppressed(this(vm, args)?, vm.expect_thrown(args.get(1))?);
        Ok(Value::UNIT)
    }),
    ("Throwable.fillInStackTrace", |vm, args| {
        vm.fill_in_stack_trace(this(vm, args)?);
        Ok(args.get(0))
    }),
    ("Throwable.stackTrace", |vm, args| Ok(vm.array_of(&elements(vm, this(vm, args)?)).into())),
    ("Throwable.stackTrace=", |vm, args| {
        let pairs: Vec<Value> = words(args.get(1)).iter().flat_map(|element| [GIVEN_FRAME, element.get()]).collect();
        this(vm, args)?.stack_trace.set(Some(vm.array_of(&pairs)));
        Ok(Value::UNIT)
    }),
    ("Throwable.toString", |vm, args| {
        let exception = this(vm, args)?;
        let described = async move {
            let mut text: Vec<u16> = vm.class(exception.class()).jvm_name.encode_utf16().collect();
            if let Some(message) = vm.call(LOCALIZED_MESSAGE, [exception.into()]).await?.text() {
                text.extend(": ".encode_utf16().chain(message.iter().copied()));
            }
            Ok(vm.string(&text))
        };
        vm.frame(described).tail()
    }),
    ("Throwable.stackTraceToString", |vm, args| {
        let exception = this(vm, args)?;
        let printed = async move {
            let report = Arc::default();
            print(vm, exception, Place::default(), Arc::clone(&report)).await?;
            Ok(with(&report, |report| vm.string_from(&report.text)))
        };
        vm.frame(printed).tail()
    }),
    ("StackTraceElement.toString", |vm, args| Ok(vm.string_from(&element_text(vm, args.get(0))?))),
];

/// In place of a function in `Throwable::stack_trace`: the word after it is a `StackTraceElement`.
const GIVEN_FRAME: Value = Value::int(-1);

fn this(vm: Vm, args: Args) -> Outcome<Thrown> {
    vm.expect_thrown(args.get(0))
}

fn init_cause(vm: Vm, exception: Thrown, cause: Value) -> Outcome {
    if exception.cause.get().is_null() && cause != exception.into() {
        exception.cause.set(cause);
        return Ok(exception.into());
    }
    let refusal = async move {
        let refusal = if exception.cause.get().is_null() {
            vm.illegal_argument("Self-causation not permitted")
        } else {
            let new = if cause.is_null() { "a null".to_owned() } else { vm.display(cause).await? };
            vm.illegal_state(&format!("Can't overwrite cause with {new}"))
        };
        refusal.cause.set(exception.into());
        Err(refusal)
    };
    vm.frame(refusal).tail()
}

fn elements(vm: Vm, exception: Thrown) -> Vec<Value> {
    let recorded = vm.stack_trace(exception).map(|frame| {
        let element = vm.instantiate(STACK_TRACE_ELEMENT);
        let texts = [&frame.function.owner, &frame.function.name, &vm.program().file_name];
        let values = texts.into_iter().map(|text| vm.string_from(text)).chain([Value::int(frame.line as i32)]);
        element.words().iter().zip(values).for_each(|(field, value)| field.set(value));
        element.value()
    });
    let pairs = words(exception.stack_trace.get().into()).chunks_exact(2);
    recorded.chain(pairs.filter(|pair| pair[0].get() == GIVEN_FRAME).map(|pair| pair[1].get())).collect()
}

fn element_text(vm: Vm, element: Value) -> Outcome<String> {
    let [class, method, file, line] = fields(vm, element)?.each_ref().map(|field| field.get());
    let text = |value: Value| value.text().map(String::from_utf16_lossy);
    let place = match (text(file), line.as_int()) {
        (_, -2) => "Native Method".to_owned(),
        (None, _) => "Unknown Source".to_owned(),
        (Some(file), ..0) => file,
        (Some(file), line) => format!("{file}:{line}"),
    };
    Ok(format!("{}.{}({place})", text(class).unwrap_or_default(), text(method).unwrap_or_default()))
}

#[derive(Default)]
struct Report {
    text: String,
    /// Only compared, never read through.
    seen: rustc_hash::FxHashSet<Value>,
}

/// The frames that print one trace take turns, so the lock is never contended.
fn with<T>(report: &Mutex<Report>, action: impl FnOnce(&mut Report) -> T) -> T {
    action(&mut report.lock().unwrap_or_else(std::sync::PoisonError::into_inner))
}

/// Where an exception stands among the causes and suppressed exceptions of another.
#[derive(Default)]
struct Place {
    indent: usize,
    caption: &'static str,
    enclosing_frames: Vec<String>,
}

fn print(vm: Vm, exception: Thrown, place: Place, report: Arc<Mutex<Report>>) -> Reply {
    vm.frame(async move {
        let Place { indent, caption, enclosing_frames } = place;
        let line = |text: String| with(&report, |report| report.text += &format!("{}{text}\n", "\t".repeat(indent)));
        let title = vm.display(exception.into()).await?;
        if !with(&report, |report| report.seen.insert(exception.into())) {
            line(format!("{caption}[CIRCULAR REFERENCE: {title}]"));
            return Ok(Value::UNIT);
        }
        line(format!("{caption}{title}"));
        let frames = elements(vm, exception).into_iter().map(|element| element_text(vm, element));
        let frames = frames.collect::<Outcome<Vec<_>>>()?;
        let shared = frames.iter().rev().zip(enclosing_frames.iter().rev()).take_while(|(a, b)| a == b).count();
        frames[..frames.len() - shared].iter().for_each(|frame| line(format!("\tat {frame}")));
        if shared > 0 {
            line(format!("\t... {shared} more"));
        }
        let inner = |indent, caption| Place { indent, caption, enclosing_frames: frames.clone() };
        let suppressed = exception.suppressed.load().into();
        for at in 0..words(suppressed).len() {
            let exception = vm.expect_thrown(words(suppressed)[at].get())?;
            print(vm, exception, inner(indent + 1, "Suppressed: "), Arc::clone(&report)).await?;
        }
        match vm.as_thrown(vm.call(CAUSE, [exception.into()]).await?) {
            Some(cause) => print(vm, cause, inner(indent, "Caused by: "), Arc::clone(&report)).tail(),
            None => Ok(Value::UNIT),
        }
    })
}
