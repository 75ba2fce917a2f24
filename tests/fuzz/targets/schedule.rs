//! Any text is refused, or is a schedule that is written back as it was read, and that a run can be given.

#![no_main]

use coroscope::engine::{Engine, Options, Program, Run, Schedule, Status, Step};
use std::sync::LazyLock;

/// It has threads, a pool's tasks, picks, random numbers and coroutines to cancel.
const SOURCE: &str = r#"
fun main() = runBlocking<Unit> {
    var count = 0
    val (channel, lock) = Channel<Int>() to Mutex()
    val other = thread { count++ }
    repeat(2) { launch(Dispatchers.Default) { lock.withLock { count += Random.nextInt(3) }; channel.send(it) } }
    val late = async(Dispatchers.IO) { delay(1); count }
    withTimeoutOrNull(5) { repeat(3) { selectUnbiased { channel.onReceive { println(it) }; late.onAwait { println(it) } } } }
    coroutineContext.cancelChildren()
    other.join()
}"#;

fn options(schedule: Schedule) -> Options {
    Options { schedule: Some(schedule), trace: true, ..Options::default() }
}

static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
    let (program, diagnostics) = Engine::new().compile(SOURCE, &options(Schedule::default()));
    program.unwrap_or_else(|| panic!("{diagnostics:?}"))
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(schedule) = text.parse::<Schedule>() else { return };
    let written = schedule.to_string();
    let read: Schedule = written.parse().unwrap();
    assert_eq!((&read.turns, read.seed, read.to_string()), (&schedule.turns, schedule.seed, written));

    let mut run = Run::simulated(PROGRAM.clone(), &options(schedule));
    run.collect_every(40);
    while run.step() != Step::Ended {}
    let ending = run.ending().unwrap();
    assert!(matches!(ending.status, Status::Finished | Status::Crashed), "{}", ending.reason);
});
