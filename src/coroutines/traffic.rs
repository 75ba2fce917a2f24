//! Records the values that go through channels and flows.

use super::known;
use crate::record;
use crate::trace::{Change, ConduitKind, MAX_CARRIERS, MAX_PASSAGES, TextId, Traffic, What};
use crate::vm::{NativeEntry, Object, Rt, Value, Vm};

/// The library functions that make a conduit for the snippet. Any other keeps its own out of sight.
const MAKERS: [&str; 9] = [
    "Channel",
    "produce",
    "actor",
    "ticker",
    "produceIn",
    "MutableSharedFlow",
    "MutableStateFlow",
    "shareIn",
    "stateIn",
];

record! {
    /// A collector that records each value on its way to another.
    pub struct Tap(known::TAP): Object {
        downstream: Value,
        operator: u32,
    }
}

/// Introduces a new conduit. Gives one more than its id, or 0 if it goes unrecorded.
pub(super) fn open(vm: Vm, kind: ConduitKind, capacity: u32) -> u32 {
    if !vm.tracing() {
        return 0;
    }
    let rt = vm.lock();
    let conduit = rt.recorder().conduits.len();
    let operator = rt.recorder().next_origins.get(&rt.thread_id()).copied();
    let (name, line, hidden) = match (vm.library_call().filter(|call| MAKERS.contains(call)), operator) {
        _ if conduit == MAX_CARRIERS => return 0,
        (Some(call), _) => (rt.text_id(vm.result_name().unwrap_or(call)), vm.line(), false),
        (None, Some((operator, line))) => (operator, line, true),
        (None, None) => return 0,
    };
    rt.recorder().conduits.push(0);
    rt.record(line, What::Traffic(Traffic::Opened { conduit: conduit as u32, kind, name, capacity, hidden }));
    conduit as u32 + 1
}

/// `traced_as` is what `open` gave, and not 0.
#[cold]
pub(super) fn change(vm: Vm, traced_as: u32, change: Change, value: Option<Value>, held: usize, subscribers: i32) {
    let (rt, conduit) = (vm.lock(), traced_as - 1);
    if rt.tracing() && take_turn(&mut rt.recorder().conduits[conduit as usize]) {
        let (value, held, subscribers) = (value.map(|value| text_of(rt, value)), held as u32, subscribers as u32);
        rt.trace(|| What::Traffic(Traffic::Changed { conduit, change, value, held, subscribers }));
    }
}

fn take_turn(passages: &mut u32) -> bool {
    let has_room = *passages < MAX_PASSAGES;
    *passages += u32::from(has_room);
    has_room
}

fn text_of(rt: Rt, value: Value) -> TextId {
    rt.text_id(&rt.sketch(value))
}

/// For a flow that is being built: one more than its operator's id, or 0 if it goes unrecorded.
fn apply_operator(vm: Vm) -> Option<usize> {
    // A subclass's constructor is no operator, and `collectLatest` passes nothing on.
    let call = vm.library_call().filter(|&call| call != "<init>" && call != "collectLatest")?;
    let (rt, site) = (vm.lock(), vm.call_site()?);
    let known = rt.recorder().operators.iter().position(|&(other, _)| other == site);
    let operator = known.unwrap_or_else(|| rt.recorder().operators.len());
    if known.is_none() {
        if operator == MAX_CARRIERS {
            return None;
        }
        rt.recorder().operators.push((site, 0));
        let name = vm.result_name().filter(|_| MAKERS.contains(&call)).unwrap_or(call);
        rt.trace(|| What::Traffic(Traffic::Applied { operator: operator as u32, name: rt.text_id(name) }));
    }
    Some(operator + 1)
}

pub const NATIVES: &[NativeEntry] = &[
    ("currentOperator", |vm, _| Ok(Value::int(vm.tracing().then(|| apply_operator(vm)).flatten().unwrap_or(0) as i32))),
    ("FlowCollector.tapped", |vm, args| {
        let Some(operator) = (args.get(1).as_int() as u32).checked_sub(1) else { return Ok(args.get(0)) };
        let tap = vm.create::<Tap>();
        tap.downstream.set(args.get(0));
        tap.operator.set(operator);
        Ok(tap.into())
    }),
    ("Tap.emit", |vm, args| {
        let [tap, value, caller] = args.take();
        let (tap, rt) = (vm.expect::<Tap>(tap)?, vm.lock());
        let (operator, calls) = (tap.operator.get(), rt.calls(move |log| log.enter("FlowCollector.emit", &[value])));
        if rt.tracing() && take_turn(&mut rt.recorder().operators[operator as usize].1) {
            let (value, coroutine) = (text_of(rt, value), rt.running_coroutine());
            rt.trace(|| What::Traffic(Traffic::Emitted { operator, value, coroutine }));
        }
        calls.until(vm.call(known::EMIT, [tap.downstream.get(), value, caller])).tail()
    }),
];
