//! `Any`, classes, the console and `System`.

use super::access::{copy, with_text, words};
use super::text::Decimal;
use crate::trace::Stream;
use crate::vm::footprint::Doubt;
use crate::vm::{Args, Halt, Limit, NativeEntry, Outcome, Unpacked, Value, Vm, known, push_plain_text};

fn print(vm: Vm, stream: Stream, text: &[u16]) -> Outcome {
    vm.trace_call(if text.last() == Some(&u16::from(b'\n')) { "println" } else { "print" });
    vm.print(stream, text)
}

pub const NATIVES: &[NativeEntry] = &[
    ("Any.equals", |vm, args| {
        let [a, b] = args.take();
        let has_same_text =
            || a.text().inspect(|text| vm.burn(text.len() / 64)).is_some_and(|own| b.text() == Some(own));
        Ok(a.plainly_equals(b).unwrap_or_else(|| a == b || has_same_text()).into())
    }),
    ("Any.hashCode", |vm, args| {
        Ok(plain_hash(vm, args.get(0)).unwrap_or_else(|| identity_hash(vm, args.get(0))).into())
    }),
    ("hashOf", |vm, args| match plain_hash(vm, args.get(0)) {
        Some(hash) => Ok(hash.into()),
        None => vm.call(known::HASH_CODE, [args.get(0)]).tail(),
    }),
    ("Any.toString", to_string),
    ("KClass.simpleName", |vm, args| Ok(name(vm, &vm.class(class_of(vm, args.get(0))?).simple_name))),
    ("KClass.qualifiedName", |vm, args| Ok(name(vm, &vm.class(class_of(vm, args.get(0))?).qualified_name))),
    ("KClass.isInstance", |vm, args| Ok(vm.is(args.get(1), class_of(vm, args.get(0))?).into())),
    ("javaClassOf", |vm, args| Ok(Value::java_class(class_of(vm, args.get(0))?))),
    ("Class.kotlinClass", |vm, args| Ok(Value::kotlin_class(class_of(vm, args.get(0))?))),
    ("Class.getName", |vm, args| Ok(vm.string_from(&vm.class(class_of(vm, args.get(0))?).jvm_name))),
    ("Class.getSuperclass", |vm, args| {
        Ok(vm.class(class_of(vm, args.get(0))?).superclass.map(Value::java_class).into())
    }),
    ("Class.isAssignableFrom", |vm, args| {
        Ok(vm.extends(class_of(vm, args.get(1))?, class_of(vm, args.get(0))?).into())
    }),
    ("asAlias", |vm, args| {
        let (value, alias) = (args.get(0), class_of(vm, args.get(1))?);
        if value.class() != vm.class(alias).superclass {
            return Ok(value);
        }
        let twin = vm.instantiate(alias);
        copy(vm, words(value), twin.words());
        Ok(twin.into())
    }),
    ("Class.toString", to_string),
    ("print", |vm, args| with_text(vm, args.get(0), move |text| print(vm, Stream::Stdout, text))),
    ("println", |vm, args| {
        let line = move |text: &[u16]| print(vm, Stream::Stdout, &[text, &[u16::from(b'\n')]].concat());
        if args.count() == 0 { line(&[]) } else { with_text(vm, args.get(0), line) }
    }),
    ("write", |vm, args| {
        print(vm, if args.get(0).as_bool() { Stream::Stderr } else { Stream::Stdout }, vm.text(args.get(1))?)
    }),
    ("exitProcess", |vm, args| Err(vm.halt(Halt::Exited(args.get(0).as_int())))),
    ("System.currentTimeMillis", |vm, _| Ok(vm.long((vm.read_clock() / 1_000_000) as i64))),
    ("System.nanoTime", |vm, _| {
        vm.read_clock();
        Ok(vm.long(NANO_TIME_ORIGIN + vm.now() as i64))
    }),
    ("System.identityHashCode", |vm, args| {
        Ok(args.get(1).non_null().map_or(0, |value| identity_hash(vm, value)).into())
    }),
    ("System.setDebugging", |vm, args| {
        vm.lock().set_debugging(args.get(1).as_bool());
        Ok(Value::UNIT)
    }),
    ("Runtime.availableProcessors", |vm, _| Ok(Value::int(vm.settings().cores as i32))),
    ("System.gc", |vm, _| {
        vm.collect_garbage();
        Ok(Value::UNIT)
    }),
    ("Runtime.maxMemory", |vm, _| Ok(vm.long(Limit::MEMORY_BYTES as i64))),
    ("Runtime.freeMemory", |vm, _| Ok(vm.long(vm.free_bytes() as i64))),
    ("randomInt", |vm, _| {
        vm.doubt(Doubt::RandomNumbers);
        Ok(Value::int(vm.lock().random() as i32))
    }),
];

/// A JVM's `nanoTime` counts from when the machine started, so it is never near zero.
const NANO_TIME_ORIGIN: i64 = 5_000_000_000_000;

fn class_of(vm: Vm, value: Value) -> Outcome<crate::bytecode::ClassId> {
    let is_class = matches!(value.class(), Some(known::KOTLIN_CLASS | known::JAVA_CLASS)) && value.object().is_none();
    if is_class { Ok(value.as_class()) } else { Err(vm.bad_cast(value, known::JAVA_CLASS)) }
}

fn name(vm: Vm, name: &Option<String>) -> Value {
    name.as_ref().map(|name| vm.string_from(name)).into()
}

fn identity_hash(vm: Vm, value: Value) -> i32 {
    vm.lock().identity_hash(value)
}

/// `hashCode` of null, a primitive or a string.
#[inline(always)]
pub fn plain_hash(vm: Vm, value: Value) -> Option<i32> {
    if value.is_int() { Some(value.as_int()) } else { hash_unless_int(vm, value) }
}

fn hash_unless_int(vm: Vm, value: Value) -> Option<i32> {
    let fold = |bits: u64| (bits ^ bits >> 32) as i32;
    Some(match value.unpack() {
        Unpacked::Other => return None,
        Unpacked::Boolean(true) => 1231,
        Unpacked::Boolean(false) => 1237,
        Unpacked::Long(long) => fold(long as u64),
        Unpacked::Double(double) => fold(double.to_bits()),
        Unpacked::String(units) => {
            vm.burn(units.len() / 16);
            // Four units at a time, whose own sum need not wait for the hash so far.
            let shift_in = |hash: i32, &unit: &u16| hash.wrapping_mul(31).wrapping_add(unit.into());
            let sum = |[a, b, c, d]: &[u16; 4]| shift_in(shift_in(shift_in((*a).into(), b), c), d);
            let (fours, rest) = units.as_chunks();
            let hash = fours.iter().fold(0i32, |hash, four| hash.wrapping_mul(31i32.pow(4)).wrapping_add(sum(four)));
            rest.iter().fold(hash, shift_in)
        }
        _ => value.as_int(),
    })
}

fn to_string(vm: Vm, args: Args) -> Outcome {
    let value = args.get(0);
    let jvm_name = move |class| &vm.class(class).jvm_name;
    let text = match (value.unpack(), value.class()) {
        (Unpacked::String(_), _) => return Ok(value),
        (Unpacked::Double(double), _) => Decimal::of_double(double).to_string(),
        (Unpacked::Float(float), _) => Decimal::of_float(float).to_string(),
        (_, Some(known::JAVA_CLASS)) => {
            let class = class_of(vm, value)?;
            let is_interface = vm.class(class).superclass.is_none() && class != known::ANY;
            let is_primitive =
                vm.class(class).superclass.is_some_and(|it| (known::BOOLEAN..=known::DOUBLE).contains(&it));
            format!(
                "{}{}",
                if is_primitive {
                    ""
                } else if is_interface {
                    "interface "
                } else {
                    "class "
                },
                jvm_name(class)
            )
        }
        (_, Some(known::KOTLIN_CLASS)) => {
            format!("class {} (Kotlin reflection is not available)", jvm_name(class_of(vm, value)?))
        }
        (_, Some(class)) if let Some(signature) = &vm.class(class).signature => signature.clone(),
        (Unpacked::Other, Some(class)) => {
            let described = async move {
                let hash = vm.call(known::HASH_CODE, [value]).await?.as_int();
                Ok(vm.string_from(&format!("{}@{hash:x}", jvm_name(class))))
            };
            return vm.frame(described).tail();
        }
        _ => {
            let mut text = Vec::new();
            push_plain_text(value, &mut text);
            return Ok(vm.string(&text));
        }
    };
    Ok(vm.string_from(&text))
}
