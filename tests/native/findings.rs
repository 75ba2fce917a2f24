//! The findings of every case. One that shows a mistake on purpose is listed in `findings.txt`.

use std::collections::BTreeSet;
use std::task::Waker;

use coroscope::engine::{Engine, Options, Run};
use coroscope::trace::Mistake;

use crate::narration::{cases, playback_of, trace_of};
use crate::playback::whole;

fn stories(source: &str) -> Vec<String> {
    let findings = playback_of(source).findings();
    findings.iter().map(|finding| finding.story.iter().map(ToString::to_string).collect()).collect()
}

#[test]
fn only_the_listed_cases_raise_findings() {
    let engine = Engine::new();
    let mut raised = BTreeSet::new();
    for (name, source) in cases().filter(|(_, source)| source.contains("coroutines") || source.contains("concurrent")) {
        for finding in trace_of(&engine, &source, 0).iter().flat_map(|trace| whole(trace).findings()) {
            let line = if name.starts_with("findings/") { format!(":{}", finding.line) } else { String::new() };
            raised.insert(format!("{name}{line} {:?}", finding.mistake));
        }
    }
    let listed: BTreeSet<String> = include_str!("findings.txt").lines().map(str::to_owned).collect();
    let (unlisted, missing): (Vec<_>, Vec<_>) =
        (raised.difference(&listed).collect(), listed.difference(&raised).collect());
    assert!(raised == listed, "raised but not in findings.txt: {unlisted:#?}\nlisted but not raised: {missing:#?}");
}

#[test]
fn no_schedule_finds_a_race_in_synchronized_code() {
    let engine = Engine::new();
    for source in [
        include_str!("../cases/findings/published-safely.kt"),
        include_str!("../cases/findings/volatile-flag.kt"),
        include_str!("../cases/findings/locked-counter.kt"),
    ] {
        for seed in 1..6 {
            assert_eq!(whole(&trace_of(&engine, source, seed).unwrap()).findings(), [], "seed {seed}");
        }
    }
}

#[test]
fn tracing_leaves_the_schedule_alone() {
    let source = "var total = 0
        fun main() = runBlocking {
            List(3) { launch(Dispatchers.Default) {
                (1..3000).asFlow().map { it }.collect { try { total++; error(it) } catch (e: Exception) {} }
            } }.joinAll()
            println(\"$total at ${System.nanoTime()}\")
        }";
    let engine = Engine::new();
    for seed in 0..3 {
        let [untraced, traced] = [false, true].map(|trace| {
            let options = Options { seed, trace, ..Options::default() };
            let mut run = Run::simulated(engine.compile(source, &options).0.unwrap(), &options);
            while run.ending().is_none() {
                run.step();
            }
            run.take_output()
        });
        assert_eq!(traced, untraced);
    }
}

#[test]
fn a_finding_names_what_took_part() {
    assert_eq!(
        stories(include_str!("../cases/findings/blocked-event-loop.kt")),
        ["#2 held `main` in `Thread.sleep` for 200 ms, while #1 was ready to run there."]
    );
    assert_eq!(
        stories(include_str!("../cases/findings/lost-failure.kt")),
        ["#2 price failed with `IllegalStateException: no price`, and nothing awaited it, so nobody was told."]
    );
    assert_eq!(
        stories(include_str!("../cases/findings/raced-flag.kt"))[0],
        "`main` writes `ready`, which `Thread-0` has just read at line 11, and nothing orders the two."
    );
}

#[test]
fn a_deadlock_shows_the_call_that_holds_the_event_loop() {
    let source =
        "fun main() = runBlocking { val latch = CountDownLatch(1); launch { latch.countDown() }; latch.await() }";
    assert_eq!(
        stories(source),
        [
            "#1 held `main` in `CountDownLatch.await` until the run ended, while #2 was ready to run there.",
            "`main` is blocked in `CountDownLatch.await`, and #2, which might end the wait, cannot run."
        ]
    );
}

#[test]
fn run_blocking_on_main_blocks_it() {
    assert_eq!(
        stories("runBlocking { delay(300) }"),
        ["#1 held `main` in `runBlocking` for 300 ms, while an app could not draw or answer."]
    );
}

#[test]
fn only_a_plain_collection_is_raced_on() {
    let races = |collection: &str| {
        let source = format!(
            "val all: MutableCollection<Int> = {collection}
            fun main() = List(2) {{ part -> thread {{ repeat(20_000) {{ all += 2 * it + part }} }} }}.forEach {{ it.join() }}"
        );
        stories(&source)
    };
    for plain in ["mutableListOf()", "mutableSetOf()"] {
        let [race] = &races(plain)[..] else { panic!("{plain} raises one finding") };
        assert!(race.contains("adds to a collection that"), "{race}");
    }
    for safe in
        ["Collections.synchronizedList(ArrayList())", "ConcurrentHashMap.newKeySet()", "ConcurrentLinkedQueue()"]
    {
        assert_eq!(races(safe), [""; 0], "{safe}");
    }
}

#[test]
fn real_threads_race_only_in_unsynchronized_code() {
    let (engine, options) = (Engine::new(), Options { trace: true, ..Options::default() });
    let races = |source: &str| {
        let mut run = Run::live(engine.compile(source, &options).0.unwrap(), &options, Waker::noop().clone());
        while run.ending().is_none() {
            run.step();
            std::thread::yield_now();
        }
        whole(&run.take_trace()).findings().iter().filter(|finding| finding.mistake == Mistake::Race).count()
    };
    assert_eq!(races(include_str!("../cases/findings/published-safely.kt")), 0);
    assert_eq!(races(include_str!("../cases/findings/volatile-flag.kt")), 0);
    let handshake = "var a = false; var b = false
        fun main() { thread { b = true; while (!a) continue }; a = true; while (!b) continue }";
    assert!(races(handshake) > 0);
}

#[test]
fn a_cancellation_is_swallowed_unless_this_run_throws_it_on() {
    let lines = |body: &str| {
        let source = format!(
            "fun Throwable.passOn() {{ if (this is CancellationException) throw this }}
            suspend fun attempt() = runCatching {{ delay(100) }}
            fun main() = runBlocking {{ val job = launch {{ {body} }}; yield(); job.cancelAndJoin() }}"
        );
        playback_of(&source).findings().iter().map(|finding| finding.line).collect::<Vec<_>>()
    };
    for body in [
        "try { delay(100) } catch (e: Exception) { e.passOn() }",
        "try { delay(100) } catch (e: Exception) { withContext(NonCancellable) { delay(5) }; throw e }",
        "try { delay(100) } catch (e: Exception) { coroutineContext.job.ensureActive() }",
        "attempt().onFailure { it.passOn() }",
        "attempt().getOrThrow()",
        "attempt(); ensureActive()",
        "AutoCloseable { }.use { delay(100) }",
    ] {
        assert_eq!(lines(body), [0; 0], "{body}");
    }
    for (body, line) in [
        ("try { delay(100) } catch (e: Exception) { if (e is ArithmeticException) throw e }", 3),
        ("ensureActive(); try { delay(100) } catch (e: Exception) { println(isActive) }; delay(1)", 3),
        ("try { try { delay(100) } catch (e: Exception) { throw e } } catch (e: Throwable) { }", 3),
        ("attempt()", 2),
    ] {
        assert_eq!(lines(body), [line], "{body}");
    }
}

#[test]
fn a_busy_loop_on_main_blocks_it_unless_it_yields_or_moves() {
    let spin =
        |turn: &str| format!("val end = System.nanoTime() + 200_000_000; while (System.nanoTime() < end) {{ {turn} }}");
    assert_eq!(
        stories(&spin("")),
        ["#1 kept `main` busy for 200 ms and never suspended, while an app could not draw or answer."]
    );
    assert_eq!(stories(&spin("repeat(1000) { System.nanoTime() }; yield()")), [""; 0]);
    assert_eq!(stories(&format!("withContext(Dispatchers.Default) {{ {} }}", spin(""))), [""; 0]);
    assert_eq!(stories(&format!("fun main() = runBlocking {{ {} }}", spin(""))), [""; 0]);
}
