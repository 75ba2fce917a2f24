//! What `flow { }` checks at each emission: cancellation, the context, and exception transparency.

use crate::coroutines::continuation::{Block, release_intercepted};
use crate::coroutines::dispatched::DispatchedContinuation;
use crate::coroutines::jobs::{Job, ScopeCoroutine, ensure_active};
use crate::coroutines::{context, known, locked};
use crate::record;
use crate::vm::{BaseContinuation, NativeEntry, Outcome, Ref, Thrown, Value, Vm};

record! {
    /// It is also the continuation of the downstream `emit`, so it sees how that ends, and allocates nothing.
    /// Its `context` is the last one that passed the check.
    pub struct SafeCollector(known::SAFE_COLLECTOR): BaseContinuation {
        downstream: Value,
        collect_context: Value,
        /// What the latest `emit` threw.
        failure: Option<Thrown>,
        /// That of its `context`.
        job: Option<Ref<Job>>,
    }
}

impl SafeCollector {
    /// Notes how an `emit` has ended, and passes that on.
    #[inline]
    pub fn emitted(&self, outcome: Outcome) -> Outcome {
        outcome.inspect_err(|&failure| self.failure.set(Some(failure)))
    }

    fn adopt(&self, vm: Vm, context: Value) {
        self.context.set(context);
        self.job.set(context::job(vm, context));
    }

    async fn emit(&'static self, vm: Vm, value: Value, caller: Value) -> Outcome {
        let frame = vm.completion(caller)?;
        let context = frame.context.get();
        let is_new = context != self.context.get() || self.failure.get().is_some();
        let _calls = vm.unlocked_calls(move |log| {
            let log = log.enter("SafeCollector.emit", &[value]).enter("ensureActive", &[]).leave();
            if is_new { log.enter("checkContext", &[context]).leave() } else { log }
        });
        if is_new || self.job.get().is_some_and(|job| !job.is_active()) {
            ensure_active(vm, context)?;
        }
        if is_new {
            vm.frame(self.check(vm, context, value)).await?;
        }
        self.completion.set(caller);
        self.set_coroutine(frame.coroutine());
        vm.call(known::EMIT, [self.downstream.get(), value, self.into()]).await
    }

    async fn check(&'static self, vm: Vm, context: Value, value: Value) -> Outcome {
        if let Some(failure) = self.failure.get() {
            return Err(transparency_violation(vm, failure, value).await?);
        }
        let collect_context = self.collect_context.get();
        let elements = |context| context::elements(vm, context).filter(move |&element| element != context::empty(vm));
        let (mut unmatched, mut differs) = (elements(collect_context).count() as isize, false);
        for element in elements(context) {
            let key = vm.call(known::KEY, [element]).await?;
            let expected = vm.call(known::GET, [collect_context, key]).await?;
            if key == vm.singleton(known::JOB_KEY) {
                check_same_coroutine(vm, element, expected).await?;
            } else {
                differs |= element != expected;
            }
            unmatched -= isize::from(!expected.is_null());
        }
        if differs || unmatched != 0 {
            let (collected, emitted) = (vm.display(collect_context).await?, vm.display(context).await?);
            return Err(vm.illegal_state(&format!(
                "Flow invariant is violated:\n\t\tFlow was collected in {collected},\n\
                 \t\tbut emission happened in {emitted}.\n\
                 \t\tPlease refer to 'flow' documentation or use 'flowOn' instead"
            )));
        }
        self.adopt(vm, context);
        // What the dispatcher made of it must answer to the job that emits now.
        if let Some(dispatched) = self.intercepted.get().and_then(|it| vm.lock().cast::<DispatchedContinuation>(it)) {
            dispatched.set_context(vm, context);
            dispatched.drop_reusable();
        }
        Ok(Value::UNIT)
    }
}

/// Only scopes, such as `coroutineScope`, may lie between the emitting job and the collecting one.
async fn check_same_coroutine(vm: Vm, mut job: Value, collect_job: Value) -> Outcome<()> {
    while job != collect_job {
        let Some(scope) = vm.cast::<ScopeCoroutine>(job) else {
            let (found, expected) = (vm.display(job).await?, vm.display(collect_job).await?);
            return Err(vm.illegal_state(&format!(
                "Flow invariant is violated:\n\t\tEmission from another coroutine is detected.\n\
                 \t\tChild of {found}, expected child of {expected}.\n\
                 \t\tFlowCollector is not thread-safe and concurrent emissions are prohibited.\n\
                 \t\tTo mitigate this restriction please use 'channelFlow' builder instead of 'flow'"
            )));
        };
        job = scope.parent().into();
    }
    Ok(())
}

async fn transparency_violation(vm: Vm, failure: Thrown, value: Value) -> Outcome<Thrown> {
    let (failure, value) = (vm.display(failure.into()).await?, vm.display(value).await?);
    let message = format!(
        "            Flow exception transparency is violated:
                Previous 'emit' call has thrown exception {failure}, \
                but then emission attempt of value '{value}' has been detected.
                Emissions from 'catch' blocks are prohibited in order to avoid unspecified behaviour, \
                'Flow.catch' operator can be used instead.
                For a more detailed explanation, please refer to Flow documentation."
    );
    // The real message loses its margin only after it is filled in, so further lines in either part keep it wider.
    let indent = |line: &str| line.find(|c: char| !c.is_whitespace());
    let margin = message.lines().filter_map(indent).min().unwrap_or(0);
    let lines: Vec<&str> = message.lines().map(|line| line.get(margin..).unwrap_or_default()).collect();
    Ok(vm.illegal_state(&lines.join("\n")))
}

pub const NATIVES: &[NativeEntry] = &[
    ("safeCollector", |vm, args| {
        let collector: Ref<SafeCollector> = vm.create();
        collector.downstream.set(args.get(0));
        collector.collect_context.set(args.get(1));
        collector.adopt(vm, args.get(1));
        Ok(collector.into())
    }),
    ("SafeCollector.emit", |vm, args| {
        let [this, value, caller] = args.take();
        let this = vm.expect::<SafeCollector>(this)?;
        vm.frame(async move { this.emitted(this.emit(vm, value, caller).await) }).tail()
    }),
    ("SafeCollector.release", locked!(|rt, this| release_intercepted(rt, rt.expect::<SafeCollector>(this)?).await)),
    ("callInContext", |vm, args| {
        let [context, value, block, caller] = args.take();
        Block::new(block, value).call_in(vm, context, caller, vm.completion(caller)?.coroutine()).tail()
    }),
    ("plusWithCopies", |vm, args| vm.frame(context::plus_with_copies(vm, args.get(0), args.get(1), false)).tail()),
];
