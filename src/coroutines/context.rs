//! `CoroutineContext`: a list of elements that is searched from the right, with the interceptor rightmost.

use super::dispatchers::Dispatcher;
use super::jobs::Job;
use super::{known, overrides};
use crate::bytecode::ClassId;
use crate::record;
use crate::vm::{self, NativeEntry, Object, Outcome, Ref, Reply, Rt, Value, Vm};

record! {
    /// Its fields never change.
    pub struct CombinedContext(known::COMBINED_CONTEXT): Object {
        left: Value as Link,
        element: Value as Link,
    }

    /// `AbstractCoroutineContextElement`.
    pub struct KeyedElement(known::KEYED_ELEMENT): Object {
        pub key: Value,
    }

    /// Numbers the coroutine in debug mode.
    pub struct CoroutineId(known::COROUTINE_ID): KeyedElement {
        pub id: i32,
    }

    /// Lets `yield` find out that a dispatcher of the snippet's leads to Unconfined. It is its own key.
    pub struct YieldContext(known::YIELD_CONTEXT): KeyedElement {
        pub was_unconfined: bool,
    }
}

fn combine(vm: Vm, left: Value, element: Value) -> Value {
    if left == empty(vm) {
        return element;
    }
    let context = vm.create::<CombinedContext>();
    context.left.set(left);
    context.element.set(element);
    context.into()
}

#[inline]
pub fn empty(vm: Vm) -> Value {
    vm.singleton(known::EMPTY_CONTEXT)
}

/// From the right. The empty context yields itself, which is of no element's class.
#[inline]
pub fn elements(vm: Vm, context: Value) -> impl Iterator<Item = Value> {
    let mut rest = Some(context);
    std::iter::from_fn(move || {
        let context = rest.take()?;
        Some(vm.cast_exact::<CombinedContext>(context).map_or(context, |combined| {
            rest = Some(combined.left.get());
            combined.element.get()
        }))
    })
}

/// The library's own lookups go by class, which needs no call of a `key`.
#[inline]
pub fn find(vm: Vm, context: Value, class: ClassId) -> Option<Value> {
    elements(vm, context).find(|&element| vm.is(element, class))
}

/// `context[Job]`; None for `NonCancellable` too, which acts as no job does.
#[inline]
pub fn job(vm: Vm, context: Value) -> Option<Ref<Job>> {
    elements(vm, context).find_map(|element| vm.cast(element))
}

/// `context[ContinuationInterceptor]`.
#[inline]
pub fn interceptor(vm: Vm, context: Value) -> Option<Value> {
    elements(vm, context).next().filter(|&element| vm.is(element, known::INTERCEPTOR))
}

#[inline]
pub fn dispatcher(vm: Vm, context: Value) -> Option<Ref<Dispatcher>> {
    vm.cast(elements(vm, context).next()?)
}

/// The string in `context[CoroutineName]`.
pub fn name(vm: Vm, context: Value) -> Option<Value> {
    let declared = find(vm, context, known::COROUTINE_NAME)?.object()?.words().last()?;
    Some(declared.get())
}

/// `coroutine#2`, in debug mode.
pub fn debug_name(vm: Vm, context: Value) -> Option<String> {
    let id = vm.cast::<CoroutineId>(find(vm, context, known::COROUTINE_ID)?)?.id.get();
    let name = name(vm, context).and_then(Value::text).map_or("coroutine".into(), String::from_utf16_lossy);
    Some(format!("{name}#{id}"))
}

/// The key of an element that has it without a call.
#[inline]
fn plain_key(vm: Vm, element: Value) -> Option<Value> {
    if vm.is(element, known::JOB_SUPPORT) {
        return Some(vm.singleton(known::JOB_KEY));
    }
    let keyed = vm.cast::<KeyedElement>(element).filter(|_| !overrides(vm, element, known::KEY))?;
    // The runtime makes its dispatchers without their constructors.
    Some(keyed.key.get().non_null().unwrap_or_else(|| vm.singleton(known::INTERCEPTOR_KEY)))
}

/// As far as can be told without a call.
pub fn share_key(vm: Vm, a: Value, b: Value) -> bool {
    let both = |class| vm.is(a, class) && vm.is(b, class);
    [known::JOB, known::INTERCEPTOR, known::EXCEPTION_HANDLER].into_iter().any(both)
        || plain_key(vm, a).map_or(a.class() == b.class(), |key| plain_key(vm, b) == Some(key))
}

async fn key_of(vm: Vm, element: Value) -> Outcome {
    match plain_key(vm, element) {
        Some(key) => Ok(key),
        None => vm.call(known::KEY, [element]).await,
    }
}

/// An interceptor is found under the interceptor's key, even if it names another as its own.
fn answers_to(vm: Vm, element: Value) -> Option<Value> {
    if vm.is(element, known::INTERCEPTOR) { Some(vm.singleton(known::INTERCEPTOR_KEY)) } else { plain_key(vm, element) }
}

/// `element[key]`, where that runs no code of the snippet's.
#[inline]
fn plain_match(vm: Vm, element: Value, key: Value) -> Option<Value> {
    if element == empty(vm) {
        return Some(Value::NULL);
    }
    let own = answers_to(vm, element).filter(|_| !overrides(vm, element, known::GET))?;
    if own == key {
        return Some(element);
    }
    (!overrides(vm, own, vm::known::EQUALS) && !vm.is(key, known::POLYMORPHIC_KEY)).then_some(Value::NULL)
}

/// `Element.get` as the interface implements it.
async fn default_get(vm: Vm, element: Value, key: Value) -> Outcome {
    if vm.is(key, known::POLYMORPHIC_KEY) && vm.is(element, known::INTERCEPTOR) {
        return vm.call(known::POLYMORPHIC_MATCH, [key, element]).await;
    }
    let own = match answers_to(vm, element) {
        Some(own) => own,
        None => key_of(vm, element).await?,
    };
    Ok(if own == key || vm.equals(own, key).await? { element } else { Value::NULL })
}

/// The element for the key, and how many others lie to its right.
async fn locate(vm: Vm, context: Value, key: Value) -> Outcome<Option<(Value, usize)>> {
    for (depth, element) in elements(vm, context).enumerate() {
        let found = match plain_match(vm, element, key) {
            Some(found) => found,
            None => vm.call(known::GET, [element, key]).await?,
        };
        if !found.is_null() {
            return Ok(Some((found, depth)));
        }
    }
    Ok(None)
}

/// The context without the element that has `depth` others to its right.
fn without(vm: Vm, context: Value, depth: usize) -> Value {
    let mut rest = context;
    for _ in 0..=depth {
        rest = vm.cast_exact::<CombinedContext>(rest).map_or_else(|| empty(vm), |combined| combined.left.get());
    }
    vm.burn(depth * depth / 8);
    (0..depth)
        .rev()
        .filter_map(|index| elements(vm, context).nth(index))
        .fold(rest, |left, element| combine(vm, left, element))
}

async fn minus_key(vm: Vm, context: Value, key: Value) -> Outcome {
    Ok(locate(vm, context, key).await?.map_or(context, |(_, depth)| without(vm, context, depth)))
}

/// `context + element`.
pub fn plus_element(vm: Vm, context: Value, element: Value) -> Reply {
    let append = move |rest| match interceptor(vm, rest) {
        Some(interceptor) => combine(vm, combine(vm, without(vm, rest, 0), element), interceptor),
        None => combine(vm, rest, element),
    };
    match plain_key(vm, element).and_then(|key| plain_minus_key(vm, context, key)) {
        Some(rest) => vm.answer(Ok(append(rest))),
        None => vm.frame(async move { Ok(append(minus_key(vm, context, key_of(vm, element).await?).await?)) }),
    }
}

/// `minus_key`, where that runs no code of the snippet's.
fn plain_minus_key(vm: Vm, context: Value, key: Value) -> Option<Value> {
    for (depth, element) in elements(vm, context).enumerate() {
        if !plain_match(vm, element, key)?.is_null() {
            return Some(without(vm, context, depth));
        }
    }
    Some(context)
}

/// `context + added`.
pub fn plus(vm: Vm, context: Value, added: Value) -> Reply {
    vm.frame(async move {
        let mut sum = context;
        for index in (0..elements(vm, added).count()).rev() {
            let Some(mut element) = elements(vm, added).nth(index).filter(|&element| element != empty(vm)) else {
                continue;
            };
            // An element that delegates to another adds that other one, as its `fold` hands that over.
            if overrides(vm, element, known::FOLD) {
                element =
                    vm.call(known::GET, [element, key_of(vm, element).await?]).await?.non_null().unwrap_or(element);
            }
            sum = plus_element(vm, sum, element).await?;
        }
        Ok(sum)
    })
}

/// `context + added`, with the copies and merges that `CopyableThreadContextElement`s ask for.
pub async fn plus_with_copies(vm: Vm, context: Value, added: Value, for_new_coroutine: bool) -> Outcome {
    let inherited = || for_new_coroutine.then(|| find(vm, context, known::COPYABLE_ELEMENT)).flatten();
    match find(vm, added, known::COPYABLE_ELEMENT).or_else(inherited) {
        Some(any) => vm.call(known::FOLD_COPIES, [any, context, added, for_new_coroutine.into()]).await,
        None if added == empty(vm) => Ok(context),
        None => plus(vm, context, added).await,
    }
}

/// `newCoroutineContext`.
pub async fn for_new_coroutine(rt: Rt, scope_context: Value, added: Value) -> Outcome {
    let mut context = plus_with_copies(*rt, scope_context, added, true).await?;
    if rt.is_debugging() {
        let id = rt.create::<CoroutineId>();
        id.key.set(rt.singleton(known::COROUTINE_ID_KEY));
        id.id.set(rt.the::<super::dispatchers::Scheduler>().next_debug_id());
        context = plus(*rt, context, id.into()).await?;
    }
    if interceptor(*rt, context).is_none() {
        context = combine(*rt, context, rt.singleton(known::DEFAULT_SCHEDULER));
    }
    rt.trace_sum(scope_context, added, context);
    rt.log(move |log| log.answer("newCoroutineContext", &[added], context));
    Ok(context)
}

pub const NATIVES: &[NativeEntry] = &[
    ("AbstractCoroutineContextElement.<init>", |vm, args| {
        vm.expect::<KeyedElement>(args.get(0))?.key.set(args.get(1));
        Ok(Value::UNIT)
    }),
    ("Element.key", |vm, args| {
        let stored = || vm.cast::<KeyedElement>(args.get(0)).map(|element| element.key.get());
        Ok(plain_key(vm, args.get(0)).or_else(stored).into())
    }),
    ("Element.get", |vm, args| match plain_match(vm, args.get(0), args.get(1)) {
        Some(found) => Ok(found),
        None => vm.frame(default_get(vm, args.get(0), args.get(1))).tail(),
    }),
    ("CombinedContext.get", |vm, args| {
        let [context, key] = args.take();
        vm.frame(async move { Ok(locate(vm, context, key).await?.map(|(found, _)| found).into()) }).tail()
    }),
    ("CoroutineContext.minusKey", |vm, args| vm.frame(minus_key(vm, args.get(0), args.get(1))).tail()),
    ("CoroutineContext.plus", |vm, args| plus(vm, args.get(0), args.get(1)).tail()),
    ("CoroutineContext.fold", |vm, args| {
        let [context, mut accumulator, operation] = args.take();
        vm.frame(async move {
            for index in (0..elements(vm, context).count()).rev() {
                if let Some(element) = elements(vm, context).nth(index).filter(|&element| element != empty(vm)) {
                    accumulator = vm.invoke([operation, accumulator, element]).await?;
                }
            }
            Ok(accumulator)
        })
        .tail()
    }),
    ("CombinedContext.left", |vm, args| Ok(vm.expect::<CombinedContext>(args.get(0))?.left.get())),
    ("CombinedContext.element", |vm, args| Ok(vm.expect::<CombinedContext>(args.get(0))?.element.get())),
    ("CoroutineId.id", |vm, args| Ok(vm.expect::<CoroutineId>(args.get(0))?.id.get().into())),
    ("newCoroutineContext", super::locked!(|rt, context, added| for_new_coroutine(rt, context, added).await)),
    ("CoroutineContext.isActive", |vm, args| {
        Ok(job(vm, args.get(0)).is_none_or(|job| job.asked(vm).is_active()).into())
    }),
    ("CoroutineContext.ensureActive", |vm, args| {
        let checked = super::jobs::ensure_active(vm, args.get(0));
        checked.map(Value::from).inspect_err(|&cancellation| super::jobs::note_thrown(vm, cancellation.into()))
    }),
];
