//! `CoroutineDispatcher`: its two questions, put to whichever kind it is.

use super::{EventLoop, HandlerContext, IoScheduler, LimitedDispatcher, Scheduler};
use crate::coroutines::context::{self, KeyedElement, YieldContext};
use crate::coroutines::failures::call_dispatcher;
use crate::coroutines::{known, locked, overrides};
use crate::record;
use crate::threads::Cost;
use crate::trace::{Topic, What};
use crate::vm::{Completion, NativeEntry, Outcome, Ref, Reply, Rt, Value};

record! {
    pub struct Dispatcher(known::DISPATCHER): KeyedElement {
        /// One more than its `DispatcherId`; 0 until the trace has it.
        pub traced_as: u32,
        /// Its name in the trace, where the snippet has given it one.
        pub label: Value,
        pub(super) used: bool,
    }
}

/// A task that must go on to a dispatcher which Kotlin code implements.
pub(super) struct Handover {
    pub dispatcher: Ref<Dispatcher>,
    pub context: Value,
    pub task: Value,
}

impl Dispatcher {
    #[inline(always)]
    pub(super) fn is_dispatch_needed(&self, rt: Rt, context: Value) -> Reply {
        match self.class() {
            known::BLOCKING_EVENT_LOOP | known::DEFAULT_SCHEDULER => rt.answer(Ok(Value::TRUE)),
            _ if overrides(*rt, self.into(), known::IS_DISPATCH_NEEDED) => {
                call_dispatcher(rt, known::IS_DISPATCH_NEEDED, [self.into(), context])
            }
            _ => rt.answer(Ok(self.natively_needs_dispatch(rt).into())),
        }
    }

    fn natively_needs_dispatch(&self, rt: Rt) -> bool {
        let main = rt.cast::<HandlerContext>(self.into());
        self.class() != known::UNCONFINED && main.is_none_or(|main| main.needs_dispatch(rt))
    }

    /// `isDispatchNeeded`, asked for a coroutine that is about to resume.
    #[inline(always)]
    pub fn gate(&'static self, rt: Rt, task: Ref<Completion>) -> Reply {
        if !self.used.get() {
            return self.first_gate(rt, task);
        }
        let needed = self.is_dispatch_needed(rt, task.context.get());
        if rt.tracing() { self.trace_gate(rt, task, needed) } else { needed }
    }

    #[cold]
    fn first_gate(&'static self, rt: Rt, task: Ref<Completion>) -> Reply {
        self.used.set(true);
        if matches!(self.class(), known::DEFAULT_SCHEDULER | known::IO_SCHEDULER | known::UNCONFINED) {
            rt.spend(Cost::FirstUse);
        }
        rt.pause().then(move |_| self.gate(rt, task).tail())
    }

    fn trace_gate(&'static self, rt: Rt, task: Ref<Completion>, answer: Reply) -> Reply {
        answer.then(move |answer| {
            let needed = answer.as_bool();
            rt.log(move |log| log.answer("isDispatchNeeded", &[], answer));
            rt.trace_of(task, |coroutine| What::Gate { coroutine, dispatcher: rt.dispatcher_id(self.into()), needed });
            Ok(answer)
        })
    }

    /// `gate` and `dispatch` in one, where neither has more to do than queue the task; otherwise None.
    #[inline(always)]
    pub fn queue_at_once(&'static self, rt: Rt, task: &Completion, yields: bool) -> Option<Outcome<()>> {
        let is_plain = matches!(self.class(), known::BLOCKING_EVENT_LOOP | known::DEFAULT_SCHEDULER);
        if !is_plain || !self.used.get() || rt.details(Topic::Calls) {
            return None;
        }
        if rt.tracing() {
            rt.trace_dispatched(task, self);
        }
        match rt.cast_exact_as::<EventLoop>(self.into(), known::BLOCKING_EVENT_LOOP) {
            Some(event_loop) => Some(event_loop.enqueue(rt, task.into())),
            None => Some(rt.cast_exact::<Scheduler>(self.into())?.submit(rt, task.into(), false, yields)),
        }
    }

    /// `dispatch`, or with `yields`, `dispatchYield`.
    #[inline(always)]
    pub fn dispatch(&'static self, rt: Rt, context: Value, task: Value, yields: bool) -> Reply {
        match self.enqueue(rt, context, task, yields) {
            Ok(Some(handover)) => handover.call(rt, yields),
            queued => rt.answer(queued.and(Ok(Value::UNIT))),
        }
    }

    pub(super) fn enqueue(
        &'static self,
        rt: Rt,
        context: Value,
        task: Value,
        yields: bool,
    ) -> Outcome<Option<Handover>> {
        let this = self.into();
        let _calls = rt.calls(move |log| log.enqueue(self, task, yields));
        match self.class() {
            known::BLOCKING_EVENT_LOOP | known::DEFAULT_EXECUTOR => rt.expect::<EventLoop>(this)?.enqueue(rt, task)?,
            known::DEFAULT_SCHEDULER => rt.the::<Scheduler>().submit(rt, task, false, yields)?,
            known::UNLIMITED_IO_SCHEDULER => rt.the::<Scheduler>().submit(rt, task, true, yields)?,
            known::IO_SCHEDULER => return rt.the::<IoScheduler>().limited.get().admit(rt, task, yields),
            known::LIMITED_DISPATCHER => return rt.expect::<LimitedDispatcher>(this)?.admit(rt, task, yields),
            known::UNCONFINED => refuse_unless_yielding(rt, context)?,
            _ => match rt.cast::<HandlerContext>(this) {
                Some(main) => main.queue.get().enqueue(rt, task)?,
                None => return Ok(Some(Handover { dispatcher: self, context, task })),
            },
        }
        Ok(None)
    }
}

impl Handover {
    fn call(self, rt: Rt, yields: bool) -> Reply {
        let Handover { dispatcher, context, task } = self;
        rt.frame(async move {
            let own_yield = yields && overrides(*rt, dispatcher.into(), known::DISPATCH_YIELD);
            let method = if own_yield { known::DISPATCH_YIELD } else { known::DISPATCH };
            let _calls = rt.calls(move |log| log.dispatch(dispatcher.into(), task, own_yield));
            let outer = rt.thread().dispatching_to.replace(dispatcher.traced_as.get());
            let outcome = call_dispatcher(rt, method, [dispatcher.into(), context, task]).await;
            rt.thread().dispatching_to.set(outer);
            outcome
        })
    }
}

fn refuse_unless_yielding(rt: Rt, context: Value) -> Outcome<()> {
    let probe = context::find(*rt, context, known::YIELD_CONTEXT).and_then(|probe| rt.cast::<YieldContext>(probe));
    probe.map(|probe| probe.was_unconfined.set(true)).ok_or_else(|| {
        let message = "Dispatchers.Unconfined.dispatch function can only be used by the yield function. If you wrap \
                       Unconfined dispatcher in your code, make sure you properly delegate isDispatchNeeded and \
                       dispatch calls.";
        rt.exception(known::UNSUPPORTED_OPERATION_EXCEPTION, message)
    })
}

pub const NATIVES: &[NativeEntry] = &[
    ("CoroutineDispatcher.isDispatchNeeded", |vm, args| {
        Ok(vm.expect::<Dispatcher>(args.get(0))?.natively_needs_dispatch(vm.lock()).into())
    }),
    ("CoroutineDispatcher.dispatch", |vm, args| {
        vm.expect::<Dispatcher>(args.get(0))?.dispatch(vm.lock(), args.get(1), args.get(2), false).tail()
    }),
    (
        "CoroutineDispatcher.dispatchYield",
        locked!(|rt, this, context, task| {
            match rt.expect::<Dispatcher>(this)?.enqueue(rt, context, task, true)? {
                // Its own override may be what called this.
                Some(handover) => {
                    let is_another = Value::from(handover.dispatcher) != this;
                    handover.call(rt, is_another).tail()
                }
                None => Ok(Value::UNIT),
            }
        }),
    ),
    ("CoroutineDispatcher.labelAs", |vm, args| {
        let label = vm.result_name().map_or(args.get(1), |variable| vm.string_from(variable));
        vm.expect::<Dispatcher>(args.get(0))?.label.set(label);
        Ok(Value::UNIT)
    }),
];
