//! Where exceptions go that no coroutine catches, and the copies that debug mode makes of the others.

use super::dispatchers::Scheduler;
use super::{context, known};
use crate::bytecode::Selector;
use crate::record;
use crate::vm::{self, Completion, NativeEntry, Outcome, Record, Reply, Rt, Throwable, Thrown, Value, Vm};

record! {
    /// `JobCancellationException` with its job, or `TimeoutCancellationException` with its `withTimeout`.
    pub struct OwnedCancellation(known::JOB_CANCELLATION_EXCEPTION): Throwable {
        pub owner: Value,
    }

    /// `DiagnosticCoroutineContextException`.
    pub struct ContextException(known::CONTEXT_EXCEPTION): Throwable {
        context: Value,
    }

    pub struct TimeoutCancellation(known::TIMEOUT_EXCEPTION): OwnedCancellation {}
}

pub fn is_cancellation(vm: Vm, exception: Thrown) -> bool {
    vm.is(exception.into(), known::CANCELLATION_EXCEPTION)
}

fn caused_by(exception: Thrown, cause: Thrown) -> Thrown {
    exception.cause.set(cause.into());
    exception
}

/// A `CompletionHandlerException`.
pub async fn handler_failure(vm: Vm, handler: &str, owner: Value, failure: Thrown) -> Outcome<Thrown> {
    let message = format!("Exception in {handler} for {}", vm.display(owner).await?);
    Ok(caused_by(vm.exception(known::HANDLER_EXCEPTION, &message), failure))
}

/// `safeDispatch` and `safeIsDispatchNeeded`: calls a dispatcher's own method, and wraps what that throws.
pub fn call_dispatcher<const N: usize>(rt: Rt, method: Selector, args: [Value; N]) -> Reply {
    rt.frame(async move {
        let failure = match rt.call(method, args).await {
            Err(failure) => failure,
            value => return value,
        };
        let (dispatcher, context) = (rt.display(args[0]).await?, rt.display(args[1]).await?);
        let message = format!("Coroutine dispatcher {dispatcher} threw an exception, context = {context}");
        Err(caused_by(rt.exception(known::DISPATCH_EXCEPTION, &message), failure))
    })
}

/// What the dispatcher threw, if this is the `DispatchException` around it.
pub fn dispatcher_failure(vm: Vm, exception: Thrown) -> Option<Thrown> {
    vm.as_thrown(exception.cause.get()).filter(|_| exception.class() == known::DISPATCH_EXCEPTION)
}

pub fn without_dispatch_exception(vm: Vm, outcome: Outcome) -> Outcome {
    outcome.map_err(|exception| dispatcher_failure(vm, exception).unwrap_or(exception))
}

/// `handleFatalException`: something that must not throw has.
pub fn handle_fatal(rt: Rt, task: &'static Completion, failure: Thrown) -> Reply {
    rt.frame(async move {
        let message = format!(
            "Fatal exception in coroutines machinery for {}. \
             Please read KDoc to 'handleFatalException' method and report this incident to maintainers",
            rt.display(task.into()).await?
        );
        let error = caused_by(rt.exception(known::INTERNAL_ERROR, &message), failure);
        handle_coroutine_exception(rt, task.context.get(), error).tail()
    })
}

/// To the context's `CoroutineExceptionHandler`, or else to the thread's handler.
pub fn handle_coroutine_exception(rt: Rt, context: Value, exception: Thrown) -> Reply {
    let mut exception = dispatcher_failure(*rt, exception).unwrap_or(exception);
    rt.frame(async move {
        let _calls = rt.calls(move |log| log.enter("handleCoroutineException", &[exception.into()]));
        if let Some(handler) = context::find(*rt, context, known::EXCEPTION_HANDLER) {
            let _calls = rt.calls(|log| log.enter("CoroutineExceptionHandler.handleException", &[]));
            match rt.call(known::HANDLE_EXCEPTION, [handler, context, exception.into()]).await {
                Ok(_) => return Ok(Value::UNIT),
                Err(failure) if failure.is(&exception) => {}
                Err(failure) => {
                    let both =
                        rt.exception(known::RUNTIME_EXCEPTION, "Exception while trying to handle coroutine exception");
                    rt.add_suppressed(both, exception);
                    exception = caused_by(both, failure);
                }
            }
        }
        if let Some(collector) = rt.the::<Scheduler>().uncaught_collector.get()
            && matches!(rt.invoke([collector, exception.into()]).await, Ok(Value::TRUE))
        {
            return Ok(Value::UNIT);
        }
        let _calls = rt.calls(|log| log.enter("handleUncaughtCoroutineException", &[]));
        let diagnostic = rt.create::<ContextException>();
        diagnostic.context.set(context);
        rt.add_suppressed(exception, diagnostic.thrown());
        rt.report_uncaught(exception).await;
        Ok(Value::UNIT)
    })
}

/// The original of a copy that `recover` made. A copy shares its stack trace.
pub fn original(vm: Vm, exception: Thrown) -> Thrown {
    let shares_trace =
        |cause: &Thrown| cause.stack_trace.get().zip(exception.stack_trace.get()).is_some_and(|(a, b)| a.is(b));
    vm.as_thrown(exception.cause.get()).filter(shares_trace).unwrap_or(exception)
}

/// The outcome, with any failure passed through `recover`.
pub async fn recovered(rt: Rt, outcome: Outcome) -> Outcome {
    match outcome {
        Err(failure) => Err(recover(rt, failure).await),
        value => value,
    }
}

/// `recoverStackTrace`: in debug mode, an exception that crosses a suspension is copied where its class allows.
pub async fn recover(rt: Rt, exception: Thrown) -> Thrown {
    debug_copy(rt, original(*rt, exception)).await.unwrap_or(exception)
}

async fn debug_copy(rt: Rt, source: Thrown) -> Option<Thrown> {
    if !rt.is_debugging() {
        return None;
    }
    let copy = if rt.is(source.into(), known::COPYABLE_THROWABLE) {
        rt.call(known::CREATE_COPY, [source.into()]).await.ok().and_then(|copy| rt.as_thrown(copy))
    } else if source.words().len() > usize::from(Throwable::FIELDS) {
        None
    } else if rt.class(source.class()).in_snippet {
        rt.frame(construct_copy(rt, source)).await.ok().and_then(|copy| rt.as_thrown(copy))
    } else {
        Some(copy_of(*rt, source))
    };
    copy.inspect(|copy| copy.stack_trace.set(source.stack_trace.get()))
}

/// Null where the class has no fitting constructor, or that changes the message.
async fn construct_copy(rt: Rt, source: Thrown) -> Outcome {
    let Some(constructor) = rt.class(source.class()).copy_constructor else { return Ok(Value::NULL) };
    let copy = rt.create_as::<Throwable>(source.class());
    let args =
        [copy.into(), if constructor.takes_message { source.message.get() } else { source.into() }, source.into()];
    let count = 1 + usize::from(constructor.takes_message) + usize::from(constructor.takes_cause);
    rt.call_function(constructor.function, &args[..count]).await?;
    if !constructor.takes_cause && !copy.cause.replace(source.into()).is_null() {
        return Ok(Value::NULL);
    }
    let message = copy.message.get();
    let is_faithful = rt.equals(message, source.message.get()).await?
        || rt.equals(message, rt.call(vm::known::TO_STRING, [source.into()]).await?).await?;
    Ok(is_faithful.then_some(copy).into())
}

fn copy_of(vm: Vm, source: Thrown) -> Thrown {
    let copy = vm.create_as::<Throwable>(source.class());
    copy.words().iter().zip(source.words()).for_each(|(field, original)| field.set(original.get()));
    copy.suppressed.set(None);
    caused_by(copy.thrown(), source)
}

pub const NATIVES: &[NativeEntry] = &[
    ("handleCoroutineException", |vm, args| {
        handle_coroutine_exception(vm.lock(), args.get(0), vm.expect_thrown(args.get(1))?).tail()
    }),
    ("recoverStackTrace", super::locked!(|rt, exception| Ok(recover(rt, rt.expect_thrown(exception)?).await.into()))),
    ("debugCopy", super::locked!(|rt, exception| Ok(debug_copy(rt, rt.expect_thrown(exception)?).await.into()))),
    ("unwrap", |vm, args| Ok(original(vm, vm.expect_thrown(args.get(0))?).into())),
    ("collectUncaught", |vm, args| {
        vm.lock().the::<Scheduler>().uncaught_collector.set(args.get(0).non_null());
        Ok(Value::UNIT)
    }),
    ("Throwable.copy", |vm, args| Ok(copy_of(vm, vm.expect_thrown(args.get(0))?).into())),
    ("JobCancellationException.job", |vm, args| Ok(vm.expect::<OwnedCancellation>(args.get(0))?.owner.get())),
    ("TimeoutCancellationException.owner", |vm, args| Ok(vm.expect::<TimeoutCancellation>(args.get(0))?.owner.get())),
    ("DiagnosticCoroutineContextException.context", |vm, args| {
        Ok(vm.expect::<ContextException>(args.get(0))?.context.get())
    }),
];
