//! Everything that the threads of one run share.

use super::fiber::Fiber;
use super::heap::{Allocator, Heap, Marker, Shape};
use super::{Field, Image, JavaThread, Native, Ref, Steering, Value, known};
use crate::bytecode::{ClassId, Constant, Pooled};
use crate::threads::{RawLock, Threads};
use crate::trace::{Nanos, Recorder, Stream};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use web_time::Instant;

#[derive(Clone, Copy)]
pub enum Clock {
    /// Each thread's time advances with its work.
    Virtual,
    /// The host moves one clock for all threads.
    Steered,
    /// The run began at `start`, which is `since_1970` on the wall clock.
    Real { start: Instant, since_1970: Nanos },
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub clock: Clock,
    /// What `availableProcessors` reports.
    pub cores: u32,
    /// Seeds whatever the JVM leaves to chance.
    pub seed: u64,
    /// `-Dkotlinx.coroutines.debug`.
    pub debug: bool,
    pub trace: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Memory,
    Output,
    Threads,
    /// Work that cannot be interrupted.
    Operation,
}

impl Limit {
    pub const MEMORY_BYTES: usize = 512 << 20;
    pub const OUTPUT_BYTES: usize = 20 << 20;
    pub const THREADS: usize = 10_000;
    pub const OPERATION_TICKS: i32 = 200_000_000;
}

/// Why a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// No thread will matter again; `Threads::standstill` says why.
    Standstill,
    Stopped,
    Exited(i32),
    Limit(Limit),
}

/// What was printed, in order, with neighbours on one stream joined.
pub type Output = Vec<(Stream, String)>;

/// What the runtime lock guards.
#[derive(Default)]
pub(super) struct Shared {
    pub threads: Threads,
    /// By thread; None once it has ended. Boxed because running code points to it.
    pub fibers: Vec<Option<Box<Fiber>>>,
    pub recorder: Recorder,
    /// By variable.
    pub watched: Vec<super::races::Watched>,
    pub output: Output,
    pub output_bytes: usize,
    pub identity_hashes: FxHashMap<Value, i32>,
    pub random_state: u64,
    pub coroutines_created: u32,
    pub coroutines_alive: usize,
    pub main_crashed: bool,
    pub steering: Steering,
    /// Threads to start when the last one that is no daemon ends.
    pub shutdown_hooks: Vec<Ref<JavaThread>>,
}

impl Shared {
    /// What the snippet's doings take up beside the heap.
    fn bytes(&self) -> usize {
        /// In the tables of the VM and of a host, which keep a place for threads that have ended.
        const THREAD_BYTES: usize = 64;
        let stacks: usize = self.fibers.iter().flatten().map(|fiber| fiber.counted_bytes.get()).sum();
        stacks + self.fibers.len() * THREAD_BYTES + self.identity_hashes.capacity() * size_of::<(Value, i32)>()
    }
}

pub struct Machine {
    /// First, so that the futures in it are dropped while the heap and the program still stand.
    pub(super) shared: RefCell<Shared>,
    pub(super) lock: RawLock,
    pub(super) image: Arc<Image>,
    /// The image's, one load nearer.
    pub(super) natives: &'static [Native],
    pub(super) constants: Box<[Value]>,
    pub(super) globals: Box<[Field<Value>]>,
    /// By class: the instance of an `external object`, or null.
    pub(super) singletons: Box<[Value]>,
    pub(super) initializers: Box<[AtomicU32]>,
    pub(super) heap: Heap,
    /// In ticks; 0 to collect only when the heap has grown.
    pub(super) collection_interval: AtomicU32,
    pub(super) live_bytes: AtomicUsize,
    /// How many stints are open, or `COLLECTING`.
    pub(super) stints: AtomicU32,
    pub(super) settings: Settings,
    /// When the run began, since 1970.
    pub(super) origin: Nanos,
    /// The time of a steered run.
    pub(super) instant: AtomicU64,
    pub(super) tracing: AtomicBool,
    /// By `Topic`: whether the trace takes more details of it.
    pub(super) detailing: [AtomicBool; 2],
    pub(super) debugging: AtomicBool,
    halt: OnceLock<Halt>,
    halt_claimed: AtomicBool,
}

// SAFETY: `shared` is touched only under `lock` or by the collector, and a fiber only by the holder of its `Runnable`.
unsafe impl Sync for Machine {}
// SAFETY: nothing in it belongs to an OS thread.
unsafe impl Send for Machine {}

/// Virtual time starts at noon UTC on 1 January 2026, so that a seed fixes every clock.
const VIRTUAL_ORIGIN: Nanos = 1_767_268_800_000_000_000;

impl Machine {
    /// It comes in an `Arc` because its fibers point back to it.
    pub fn new(image: Arc<Image>, settings: Settings) -> Arc<Machine> {
        // SAFETY: the machine keeps the image, and drops it after the fibers that use it.
        let Image { program, classes, natives, .. } = unsafe { &*Arc::as_ptr(&image) };
        let (heap, allocator) = (Heap::new(), Allocator::default());
        let load = |constant: &Constant| load_constant(constant, &heap, &allocator);
        let globals: Box<[_]> = program.globals.iter().map(|constant| Field::new(load(constant))).collect();
        let singletons = (0..).zip(&program.classes).zip(classes).map(|((id, class), loaded)| {
            let Some(global) = class.preallocated else { return Value::NULL };
            let object = allocator.allocate(&heap, ClassId(id), Shape::Words, loaded.fields);
            loaded.defaults.iter().for_each(|&(field, value)| object.words()[field].set(value));
            globals[global.0 as usize].set(object.into());
            object.into()
        });
        let singletons = singletons.collect();
        Arc::new(Machine {
            shared: RefCell::new(Shared { random_state: settings.seed, ..Shared::default() }),
            lock: RawLock::default(),
            constants: program.constants.iter().map(|entry| load_pooled(entry, &heap, &allocator)).collect(),
            initializers: program.initializers.iter().map(|_| AtomicU32::new(0)).collect(),
            image,
            natives,
            globals,
            singletons,
            heap,
            collection_interval: 0.into(),
            live_bytes: 0.into(),
            stints: 0.into(),
            settings,
            origin: match settings.clock {
                Clock::Virtual | Clock::Steered => VIRTUAL_ORIGIN,
                Clock::Real { since_1970, .. } => since_1970,
            },
            instant: 0.into(),
            tracing: settings.trace.into(),
            detailing: [settings.trace.into(), settings.trace.into()],
            debugging: settings.debug.into(),
            halt: OnceLock::new(),
            halt_claimed: false.into(),
        })
    }

    /// Ends the run at each thread's next slice. The first reason stands.
    pub fn halt(&self, reason: Halt) {
        // A second `set` would wait for the first, and the page's thread may not wait.
        if !self.halt_claimed.swap(true, Ordering::SeqCst) {
            self.halt.get_or_init(|| reason);
        }
    }

    /// Collects after every so many ticks, which brings out any value that a native has failed to keep alive.
    pub fn collect_every(&self, ticks: u32) {
        self.collection_interval.store(ticks, Ordering::Relaxed);
    }

    pub fn seed(&self) -> u64 {
        self.settings.seed
    }

    pub fn halted(&self) -> Option<Halt> {
        self.halt.get().copied()
    }

    pub(super) fn real_time_passes(&self) -> bool {
        matches!(self.settings.clock, Clock::Real { .. })
    }

    /// The real time since the run began; None in virtual time.
    pub fn real_time(&self) -> Option<Nanos> {
        match self.settings.clock {
            Clock::Virtual | Clock::Steered => None,
            Clock::Real { start, .. } => Some(start.elapsed().as_nanos() as Nanos),
        }
    }

    /// # Safety
    /// No stint is open.
    pub(super) unsafe fn collect(&self) {
        let mut shared = self.shared.borrow_mut();
        let outside = shared.bytes();
        let mark_roots = |marker: &mut Marker| {
            self.constants.iter().for_each(|&value| marker.mark(value));
            self.globals.iter().for_each(|global| marker.mark(global.get()));
            shared.fibers.iter_mut().flatten().for_each(|fiber| fiber.mark_roots(marker));
            shared.shutdown_hooks.iter().for_each(|&hook| marker.mark(hook.into()));
            shared.watched.iter().flat_map(|watched| &watched.cells).for_each(|&cell| marker.mark(cell));
            marker.finish();
            shared.identity_hashes.retain(|&object, _| marker.survives(object));
        };
        // SAFETY: the caller's promise; singletons are globals, and nothing else holds values.
        let live = unsafe { self.heap.collect(Limit::MEMORY_BYTES, outside, &self.image.packings, mark_roots) };
        self.live_bytes.store(live, Ordering::Relaxed);
        if live > Limit::MEMORY_BYTES {
            self.halt(Halt::Limit(Limit::Memory));
        }
    }
}

fn load_pooled(entry: &Pooled, heap: &Heap, allocator: &Allocator) -> Value {
    match *entry {
        Pooled::Constant(ref constant) => load_constant(constant, heap, allocator),
        Pooled::Class(class) => Value::kotlin_class(class),
        Pooled::Instance(class) => allocator.allocate(heap, class, Shape::Words, 0).into(),
    }
}

fn load_constant(constant: &Constant, heap: &Heap, allocator: &Allocator) -> Value {
    match (Value::immediate(constant), constant) {
        (None, &Constant::Long(value)) => {
            let object = allocator.allocate(heap, known::LONG, Shape::Long, 1);
            // SAFETY: just allocated.
            unsafe { object.write_long(value) };
            object.into()
        }
        (None, Constant::String(units)) => {
            let object = allocator.allocate(heap, known::STRING, Shape::Text, units.len());
            // SAFETY: just allocated.
            unsafe { object.unwritten_text() }.copy_from_slice(units);
            object.into()
        }
        (immediate, _) => immediate.unwrap_or_default(),
    }
}
