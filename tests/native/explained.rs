//! Lost updates and deadlocks as the trace explains them, and the steps of a run that follows a schedule.

use coroscope::engine::{Options, Run, Status, Step};
use coroscope::explore::Reduction;
use coroscope::trace::{Finding, Mistake, Phrase, Playback};

use crate::explore::{ENGINE, search, twice_on_default};
use crate::narration::playback_of;
use crate::playback::whole;

/// With the schedule of each way at each fork.
fn steered(source: &str, schedule: &str) -> (Playback, Vec<String>) {
    let options = Options { trace: true, schedule: Some(schedule.parse().unwrap()), ..Options::default() };
    let (program, diagnostics) = ENGINE.compile(source, &options);
    let mut run = Run::simulated(program.unwrap_or_else(|| panic!("{diagnostics:?}")), &options);
    while run.step() != Step::Ended {}
    let ways = run.take_forks().into_iter().flat_map(|fork| fork.ways).map(|way| way.schedule);
    (whole(&run.take_trace()), ways.collect())
}

fn sentence(words: &[Phrase]) -> String {
    words.iter().map(ToString::to_string).collect()
}

fn captions(playback: &mut Playback) -> Vec<String> {
    (1..=playback.outline().steps).map(|step| sentence(&playback.scene(step).caption)).collect()
}

fn parts(finding: &Finding) -> Vec<String> {
    let parts = finding.parts.iter().map(|part| {
        let names = [part.who.as_ref().map(|who| format!("#{}", who.id)), part.thread.clone()];
        let names: Vec<String> = names.into_iter().flatten().collect();
        format!("{}: {} {}", part.line, names.join(" on "), sentence(&part.deed))
    });
    parts.chain(finding.circular.then(|| "and round".to_owned())).collect()
}

fn found(playback: &Playback, mistake: Mistake) -> Option<Finding> {
    playback.findings().into_iter().find(|finding| finding.mistake == mistake)
}

/// Each outcome's output, with its run.
fn outcomes(source: &str) -> Vec<(String, Playback)> {
    let outcomes = search(source, 4, Reduction::PartialOrder, 5_000).outcomes().into_iter();
    outcomes.map(|it| (it.stdout.trim().to_owned(), steered(source, &it.schedule.to_string()).0)).collect()
}

#[test]
fn exactly_the_outcomes_that_lose_an_update_say_so() {
    let class = "class Box { var n = 0; @Volatile var v = 0 }; val box = Box()";
    for (setup, step, result) in [
        ("var n = 0", "n++", "n"),
        ("var n = 0", "n += 1", "n"),
        ("var n = 0", "val seen = n\n yield()\n n = seen + 1\n", "n"),
        (class, "box.n++", "box.n"),
        (class, "box.v++", "box.v"),
    ] {
        let outcomes = outcomes(&twice_on_default(setup, &format!("repeat(2) {{ {step} }}"), result));
        assert_eq!(outcomes.len(), 3, "{step}");
        for (printed, playback) in outcomes {
            assert_eq!(found(&playback, Mistake::LostUpdate).is_some(), printed != "4", "{step} gave {printed}");
        }
    }
}

#[test]
fn ordered_accesses_raise_nothing_in_any_schedule_nearby() {
    for source in [
        twice_on_default("var n = 0; val mutex = Mutex()", "repeat(2) { mutex.withLock { n++ } }", "n"),
        twice_on_default("var n = 0; val lock = Any()", "repeat(2) { synchronized(lock) { n++ } }", "n"),
        twice_on_default("var n = 0; val one = Dispatchers.IO.limitedParallelism(1)", "withContext(one) { n++ }", "n"),
        twice_on_default("class Own { var n = 0 }", "val own = Own(); own.n++; own.n++", "0"),
        "fun main() = runBlocking { var n = 0; println(n); launch(Dispatchers.IO) { n++ }.join(); n = 0 }".to_owned(),
        "fun main() { var n = 0; val before = n; thread { n++ }.join(); n = before }".to_owned(),
    ] {
        let mut schedules = steered(&source, "s1").1;
        schedules.sort();
        schedules.dedup();
        for schedule in schedules {
            assert_eq!(steered(&source, &schedule).0.findings(), [], "{schedule} of {source}");
        }
    }
}

const COUNTER: &str = "var counter = 0
    fun main() = runBlocking {
        val a = launch(Dispatchers.Default) { counter++ }
        val b = launch(Dispatchers.Default) { counter += 10 }
        joinAll(a, b)
        println(counter)
    }";

#[test]
fn a_lost_update_shows_each_access_with_its_value() {
    let (_, mut playback) = outcomes(COUNTER).into_iter().find(|(printed, _)| printed == "1").unwrap();
    let [finding] = &playback.findings()[..] else { panic!("the race is no second finding") };
    assert_eq!(
        parts(finding),
        [
            "3: #2 on worker-2 reads `counter`: `0`",
            "4: #3 on worker-1 reads `counter`: `0`",
            "4: #3 on worker-1 writes `10` to `counter`",
            "3: #2 on worker-2 writes `1` to `counter`",
        ]
    );
    let captions = captions(&mut playback);
    assert_eq!(captions[finding.parts[0].step as usize - 1], "#2 a reads `counter`: `0`.");
    assert_eq!(
        captions[finding.step as usize - 1],
        "#2 a writes `1` to `counter`, but it read that before #3 b wrote, so the update by #3 b is lost."
    );
}

#[test]
fn a_race_in_a_seeded_run_shows_the_line_that_wrote_the_value() {
    let source = "var n = 0
        fun main() {
            thread { n = 1
                n = 2
                repeat(100_000) { } }
            while (System.nanoTime() % 1_000_000 < 600_000) { }
            println(n)
        }";
    let race = found(&playback_of(source), Mistake::Race).unwrap();
    assert_eq!(parts(&race), ["4: Thread-0 writes `2` to `n`", "7: main reads `n`: `2`"]);
}

#[test]
fn two_runs_part_at_their_first_different_step() {
    let mut runs = outcomes(COUNTER);
    let [(_, one), (_, other), ..] = &mut runs[..] else { panic!("there are several outcomes") };
    let (step, one, other) = (one.parting_from(other), captions(one), captions(other));
    assert_eq!(one[..step - 1], other[..step - 1]);
    assert_ne!(one[step - 1], other[step - 1]);
}

#[test]
fn a_cancellation_by_the_schedule_is_the_users() {
    let source = "fun main() = runBlocking { val job = launch { repeat(20) { yield() } }; job.join() }";
    assert!(captions(&mut steered(source, "s1-20c2").0).iter().any(|it| it.starts_with("You cancel #2 job")));
}

#[test]
fn only_the_locks_that_the_snippet_takes_are_steps() {
    let source = "fun main() = runBlocking<Unit> {
        val forks = List(2) { Mutex() }; val left = 1; val lock = ReentrantLock()
        val size = Collections.synchronizedList(listOf(1)).size
        val got = lock.tryLock()
        forks[left].withLock { synchronized(Any()) { } }
    }";
    let captions = captions(&mut steered(source, "s1").0);
    let takings: Vec<_> = captions.iter().filter(|it| it.starts_with("#1 takes")).collect();
    assert_eq!(takings, ["#1 takes `lock`.", "#1 takes `forks[left]`.", "#1 takes a lock."]);
}

fn deadlock(source: &str) -> Vec<String> {
    let outcomes = search(source, 4, Reduction::PartialOrder, 5_000).outcomes();
    let stuck = outcomes.iter().find(|outcome| outcome.status == Status::Deadlock).expect(source);
    let mut playback = steered(source, &stuck.schedule.to_string()).0;
    assert!(captions(&mut playback).last().unwrap().starts_with("Deadlock: "));
    parts(&found(&playback, Mistake::Deadlock).unwrap())
}

#[test]
fn locks_in_opposite_orders_make_a_circle() {
    for (make, hold) in [("Any()", "synchronized(@)"), ("ReentrantLock()", "@.withLock")] {
        let [a, b] = ["a", "pair.b"].map(|lock| hold.replace('@', lock));
        let source = format!(
            "class Two {{ val b = {make} }}; val a = {make}
            fun main() {{ val pair = Two()
                thread(name = \"other\") {{ {a} {{
                    {b} {{ }} }} }}
                {b} {{
                    {a} {{ }} }}
            }}"
        );
        assert_eq!(
            deadlock(&source),
            [
                "6: main waits for `a`, which `other` took at line 3",
                "4: other waits for `pair.b`, which `main` took at line 5",
                "and round"
            ]
        );
    }
    let mutexes = "val a = Mutex(); val b = Mutex()
        fun main() = runBlocking<Unit> {
            launch { a.withLock { yield()
                b.lock() } }
            launch { b.withLock { yield()
                a.lock() } }
            launch { a.lock() }
        }";
    let circle = ["4: #2 waits for `b`, which #3 took at line 5", "6: #3 waits for `a`, which #2 took at line 3"];
    assert_eq!(deadlock(mutexes), [circle[0], circle[1], "and round"]);
}

#[test]
fn every_kind_of_wait_is_followed() {
    let root = "1: main is held in `runBlocking` until #1 is done";
    for (body, expected) in [
        (
            "val m = Mutex(); m.withLock { m.withLock { } }",
            &["1: #1 waits for `m`, which it took at line 1", "and round"][..],
        ),
        (
            "val m = Mutex(); m.lock(); launch { m.lock() }; launch { m.lock() }; yield(); m.unlock()",
            &[
                root,
                "1: #1 waits for its child #3",
                "1: #3 waits for `m`, which #2 took at line 1",
                "1: #2 has finished its work without letting go",
            ],
        ),
        (
            "val orders = Channel<Int>(); async { orders.receive() }.await()",
            &[
                root,
                "1: #1 waits for #2 to end",
                "1: #2 waits to receive from `orders`, and nothing is left to send or close",
            ],
        ),
        (
            "val me = coroutineContext.job; launch { me.join() }",
            &["1: #1 waits for its child #2", "1: #2 waits for #1 to end", "and round"],
        ),
        (
            "launch(start = CoroutineStart.LAZY) { }",
            &[root, "1: #1 waits for its child #2", "1: #2 is lazy, and nothing is left to start it"],
        ),
        (
            "val latch = CountDownLatch(1); launch { latch.countDown() }; latch.await()",
            &[
                "1: #1 on main is blocked in `CountDownLatch.await`, and #2, which might end the wait, cannot run",
                "1: #2 needs `main` to go on",
                "and round",
            ],
        ),
        (
            "val one = newSingleThreadContext(\"one\"); withContext(one) { runBlocking(one) { } }",
            &["1: #1 on one is held in `runBlocking` until #2 is done", "1: #2 needs `one` to go on", "and round"],
        ),
        (
            "val me = Thread.currentThread(); thread(name = \"t\") { me.join() }.join()",
            &["1: #1 on main waits for `t` to end", "1: t waits for `main` to end", "and round"],
        ),
        ("CompletableDeferred<Int>().await()", &[root, "1: #1 waits for a job, and nothing is left to end the wait"]),
    ] {
        assert_eq!(deadlock(&format!("fun main() = runBlocking<Unit> {{ {body} }}")), expected, "{body}");
    }
    assert_eq!(
        deadlock("suspend fun main() { Channel<Int>().send(1) }"),
        ["1: #1 waits to send to `Channel`, and nothing is left to receive"]
    );
}

#[test]
fn a_notified_thread_waits_for_the_monitor() {
    let source = "val lock = Object()
        fun main() { synchronized(lock) {
            thread(name = \"t\") { synchronized(lock) { lock.notify(); CountDownLatch(1).await() } }
            lock.wait()
        } }";
    assert_eq!(deadlock(source)[0], "4: main waits for a lock, which `t` took at line 3");
}

#[test]
fn on_an_idle_looper_only_a_circle_is_a_deadlock() {
    let circle = found(&playback_of("val m = Mutex(); m.lock(); m.lock()"), Mistake::Deadlock).unwrap();
    assert_eq!(sentence(&circle.story), "#1 waits for itself.");
    assert_eq!(playback_of("launch { MutableSharedFlow<Int>().collect { } }").findings(), []);
}
