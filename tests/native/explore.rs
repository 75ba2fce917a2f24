//! Schedules, and the search for outcomes.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use coroscope::engine::{Ending, Engine, Fork, Options, Run, Schedule, Status, Step};
use coroscope::explore::{Reduction, Role, Search, mask};
use coroscope::trace::Stream;

pub static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::new);

/// Stops after so many runs.
pub fn search(source: &str, cores: u32, reduction: Reduction, most_schedules: u64) -> Search {
    let options = Options { cores, ..Options::default() };
    let (program, diagnostics) = ENGINE.compile_for_search(source, &options);
    let program = program.unwrap_or_else(|| panic!("{diagnostics:?} in {source}"));
    let mut search = Search::new(program, &options, Role::Leader(reduction));
    while !search.is_over() && search.schedules() < most_schedules {
        search.step();
    }
    search
}

fn replay(source: &str, cores: u32, schedule: &str, trace: bool) -> (String, Ending, Vec<Fork>) {
    let options = Options { cores, trace, schedule: Some(schedule.parse().unwrap()), ..Options::default() };
    let mut run = Run::simulated(ENGINE.compile(source, &options).0.unwrap(), &options);
    while run.step() != Step::Ended {}
    let stdout = run.take_output().into_iter().filter(|(stream, _)| *stream == Stream::Stdout);
    (stdout.map(|(_, text)| text).collect(), run.ending().unwrap(), run.take_forks())
}

/// Each outcome as its lines joined by spaces, with its status unless it finished.
fn set_of(search: &Search) -> BTreeSet<String> {
    let outcomes = search.outcomes().into_iter().map(|outcome| {
        let status = if outcome.status == Status::Finished { String::new() } else { format!("{:?}", outcome.status) };
        mask(&outcome.stdout).lines().chain([&status[..]]).collect::<Vec<_>>().join(" ").trim().to_owned()
    });
    outcomes.collect()
}

fn assert_replays(source: &str, cores: u32, search: &Search) {
    for (index, outcome) in search.outcomes().into_iter().enumerate().take(30) {
        let (stdout, ending, _) = replay(source, cores, &outcome.schedule.to_string(), index % 2 == 1);
        let expected = (outcome.stdout, outcome.status, outcome.reason);
        assert_eq!((stdout, ending.status, ending.reason), expected, "{} of {source}", outcome.schedule);
    }
}

fn all_outcomes_on(cores: u32, source: &str) -> Vec<String> {
    let search = search(source, cores, Reduction::PartialOrder, 20_000);
    assert_eq!(search.why_incomplete(), None, "{source}");
    assert_replays(source, cores, &search);
    set_of(&search).into_iter().collect()
}

fn all_outcomes(source: &str) -> Vec<String> {
    all_outcomes_on(4, source)
}

pub fn twice_on_default(setup: &str, body: &str, result: &str) -> String {
    format!(
        "fun main() = runBlocking {{
            {setup}
            coroutineScope {{ repeat(2) {{ launch(Dispatchers.Default) {{ {body} }} }} }}
            println({result})
        }}"
    )
}

#[test]
fn the_order_quizzes() {
    for (source, count) in [
        (include_str!("../cases/interception/order-quiz-event-loop.kt"), 12),
        (include_str!("../cases/interception/order-quiz-pool-of-1.kt"), 12),
        (include_str!("../cases/interception/order-quiz-pool-of-2.kt"), 24),
        (include_str!("../cases/interception/order-quiz-no-pools.kt"), 1),
    ] {
        let outcomes = all_outcomes(source);
        assert_eq!(outcomes.len(), count, "{source}");
        assert!(count == 24 || outcomes.iter().all(|order| order.find('4') < order.find('1')));
    }
}

#[test]
fn updates_are_lost_only_without_a_lock() {
    assert_eq!(all_outcomes(&twice_on_default("var n = 0", "n++; n++", "n")), ["2", "3", "4"]);
    for (setup, step, result) in [
        ("var n = 0; val mutex = Mutex()", "mutex.withLock { n++ }", "n"),
        ("var n = 0; val lock = Any()", "synchronized(lock) { n++ }", "n"),
        ("var n = 0; val one = Dispatchers.Default.limitedParallelism(1)", "withContext(one) { n++ }", "n"),
        ("val n = AtomicInteger()", "n.incrementAndGet()", "n.get()"),
        ("val n = MutableStateFlow(0)", "n.update { it + 1 }", "n.value"),
    ] {
        assert_eq!(all_outcomes(&twice_on_default(setup, &format!("{step}; {step}"), result)), ["4"], "{step}");
    }
    assert_eq!(all_outcomes(&twice_on_default("val n = MutableStateFlow(0)", "n.value++", "n.value")), ["1", "2"]);
    assert_eq!(all_outcomes(&twice_on_default("val all = ArrayList<Int>()", "all.add(0)", "all.size")), ["1", "2"]);
}

#[test]
fn locks_in_opposite_orders_can_deadlock() {
    let threads = r#"fun main() {
        val (a, b) = Any() to Any()
        val other = thread { synchronized(a) { synchronized(b) { } } }
        synchronized(b) { synchronized(a) { } }
        other.join()
        println("done")
    }"#;
    let coroutines = r#"fun main() = runBlocking {
        val (a, b) = Mutex() to Mutex()
        val other = launch(Dispatchers.Default) { a.withLock { b.withLock { } } }
        b.withLock { a.withLock { } }
        other.join()
        println("done")
    }"#;
    assert_eq!(all_outcomes(threads), ["Deadlock", "done"]);
    assert_eq!(all_outcomes(coroutines), ["Deadlock", "done"]);
}

#[test]
fn a_daemon_can_be_cut_off() {
    let source = "fun main() { GlobalScope.launch { println(1); println(2) }; println(0) }";
    assert_eq!(all_outcomes(source), ["0", "0 1", "0 1 2", "1 0", "1 0 2", "1 2 0"]);
}

#[test]
fn timers_race_only_when_due_together() {
    let of = |first: &str, second: &str| {
        all_outcomes(&format!("runBlocking {{ launch {{ {first}; println(1) }}; launch {{ {second}; println(2) }} }}"))
    };
    assert_eq!(of("delay(100)", "delay(100)"), ["1 2"]);
    assert_eq!(of("delay(101)", "withContext(Dispatchers.IO) { Thread.sleep(100) }"), ["2 1"]);
    assert_eq!(of("delay(100)", "withContext(Dispatchers.IO) { Thread.sleep(100) }"), ["1 2", "2 1"]);
    assert_eq!(of("delay(200)", "delay(100); delay(100)"), ["1 2"]);
    assert_eq!(of("delay(100); delay(100)", "delay(200)"), ["1 2", "2 1"]);
}

#[test]
fn default_runs_no_more_tasks_than_cores() {
    let source = "runBlocking {
        val start = System.currentTimeMillis()
        repeat(3) { launch(Dispatchers.Default) {
            Thread.sleep(100)
            if (System.currentTimeMillis() - start > 150) println(it)
        } }
    }";
    assert_eq!(all_outcomes_on(2, source), ["0", "1", "2"]);
    assert_eq!(all_outcomes_on(3, source), [""]);
}

#[test]
fn independent_work_takes_few_runs() {
    for (source, outcome) in [
        ("println(List(8) { async(Dispatchers.Default) { delay(1); it } }.awaitAll().sum())", "28"),
        (
            "println(List(2) { async(Dispatchers.Default) { (1..50_000).count { it % 2 == 0 } } }.awaitAll())",
            "[25000, 25000]",
        ),
        ("coroutineScope { repeat(9) { launch(Dispatchers.IO) { print(0) } } }", "000000000"),
    ] {
        let search = search(source, 4, Reduction::PartialOrder, 500);
        assert_eq!((search.why_incomplete(), Vec::from_iter(set_of(&search))), (None, vec![outcome.to_owned()]));
    }
}

#[test]
fn what_cannot_be_searched_is_sampled_and_said() {
    for (source, why, least) in [
        ("println(Random.nextInt(3))", "random numbers", 3),
        (&twice_on_default("var n = 0", "repeat(200) { n++ }", "n")[..], "before it had tried", 5),
        (
            "runBlocking { val job = launch(Dispatchers.Default) { while (isActive) { } }; delay(2); job.cancel() }",
            "works or spins",
            1,
        ),
        (
            "suspend fun who() = withContext(Dispatchers.IO) { Thread.currentThread() }
            runBlocking { println(who() == who()) }",
            "which worker",
            2,
        ),
    ] {
        let search = search(source, 4, Reduction::PartialOrder, 300);
        assert!(search.why_incomplete().is_some_and(|it| it.contains(why)), "{source}: {:?}", search.why_incomplete());
        assert!(search.outcome_count() >= least, "{source}: {:?}", set_of(&search));
        assert_replays(source, 4, &search);
    }
}

/// Links store schedules, so each of these must keep its meaning.
#[test]
fn stored_schedules_keep_their_outcomes() {
    let quiz = include_str!("../cases/interception/order-quiz-event-loop.kt");
    let pool = include_str!("../cases/interception/order-quiz-pool-of-2.kt");
    let race = "var counter = 0
        fun main() = runBlocking {
            coroutineScope { repeat(2) { launch(Dispatchers.Default) { counter++; counter++ } } }
            println(counter)
        }";
    for (source, schedule, stdout) in [
        (quiz, "s1", "4 1 2 3"),
        (quiz, "s1-12q0-2t0-4q1-3t0", "2 4 3 1"),
        (quiz, "s1-13q1w1-3q0w1", "4 3 2 1"),
        (pool, "s1-15t2-4q0-2q1", "1 2 3 4"),
        (race, "s1-17q1", "2"),
        (race, "s1-17q1-4t2", "3"),
    ] {
        let (printed, ending, _) = replay(source, 4, schedule, false);
        assert_eq!((printed.trim().replace('\n', " "), ending.is_plain), (stdout.to_owned(), true), "{schedule}");
    }
}

#[test]
fn a_schedule_for_another_snippet_says_so() {
    let (stdout, ending, _) = replay("println(1)", 4, "s1-12q0-2t0", false);
    assert_eq!(stdout, "1\n");
    assert!(ending.reason.contains("could not be kept to"), "{}", ending.reason);
}

#[test]
fn schedules_survive_as_text() {
    for text in ["s1", "s1-0t1", "s1-3q2w1-0c4-18446744073709551612t0-v10z-r7"] {
        assert_eq!(text.parse::<Schedule>().unwrap().to_string(), text);
    }
    for damaged in ["", "s2", "s1-", "s1-3", "s1-t3", "s1-3t", "s1-3x1", "s1-vé", "s1-1t0-18446744073709551615t0"] {
        assert!(damaged.parse::<Schedule>().is_err(), "{damaged}");
    }
}

#[test]
fn forks_lead_where_they_say() {
    let source = "fun main() = runBlocking {
        val job = launch(Dispatchers.Default) { println(1); yield(); println(2) }
        println(0)
        job.join()
        println(job.isCancelled)
    }";
    let (mut by_turns, mut by_cancelling) = (BTreeSet::new(), BTreeSet::new());
    let joined = |schedule: &str| replay(source, 4, schedule, true).0.trim().replace('\n', " ");
    for fork in replay(source, 4, "s1", true).2 {
        assert!(fork.ways[0].taken && fork.ways[0].schedule == "s1");
        by_turns.extend(fork.ways.iter().map(|way| joined(&way.schedule)));
        by_cancelling.insert(joined(&format!("{}2", fork.cancel)));
    }
    assert_eq!(Vec::from_iter(by_turns), ["0 1 2 false", "1 0 2 false"]);
    assert_eq!(Vec::from_iter(by_cancelling), ["0 1 2 false", "0 1 2 true", "0 1 true", "0 true"]);
}

/// What the threads of a generated program do. `$` is the number of whoever does it.
const FAMILIES: [&[&str]; 9] = [
    &["println($)", "x++", "y = $", "println(x)", "x = y", "if (x == 0) y = 7"],
    &["mutex.lock()", "mutex.withLock { x = $ }", "println(mutex.tryLock())", "mutex.unlock()", "println($)"],
    &[
        "channel.send($)",
        "x = channel.receive()",
        "channel.trySend($)",
        "channel.close()",
        "println(channel.tryReceive())",
    ],
    &["first.cancel()", "first.join()", "println(first.isActive)", "yield()", "println($)", "error(0)", "delay(1)"],
    &[
        "answer.complete($)",
        "x = answer.await()",
        "answer.cancel()",
        "answer.invokeOnCompletion { println($) }",
        "println(awaitAll(answer, async(other) { x++ }))",
    ],
    &["synchronized(mutex) { x++ }", "atomic.incrementAndGet()", "y = atomic.get()", "list.add($)", "Thread.sleep(1)"],
    &["state.value = $", "x = state.first { it > 0 }", "println(state.value)", "state.compareAndSet(0, $)"],
    &["launch { println($) }", "withContext(other) { x = $ }", "withTimeoutOrNull(1) { delay(1); y = $ }", "cancel()"],
    &["latch.countDown()", "latch.await()", "queue.put($)", "x = queue.take()", "println($)"],
];
const DISPATCHERS: [&str; 6] = ["default", "default", "io", "loop", "unconfined", "serial"];

/// The body of a `runBlocking` races with one or two children.
fn generate(random: &mut fastrand::Rng) -> String {
    let (family, children) = (FAMILIES[random.usize(..FAMILIES.len())], if random.u8(..4) == 0 { 2 } else { 1 });
    let mut part = |number: usize| {
        let steps = (0..random.usize(1..=3 - children)).map(|_| family[random.usize(..family.len())]);
        let body = steps.collect::<Vec<_>>().join("; ").replace('$', &number.to_string());
        (DISPATCHERS[random.usize(..DISPATCHERS.len())], body)
    };
    let launches = (1..=children).map(&mut part).map(|(dispatcher, body)| format!("launch({dispatcher}) {{ {body} }}"));
    let (launches, (other, own)) = (launches.collect::<Vec<_>>().join("\n"), part(3));
    format!(
        "fun main() {{
            var x = 0; var y = 0; var first: Job = Job()
            val default = Dispatchers.Default; val io = Dispatchers.IO; val unconfined = Dispatchers.Unconfined
            val serial = default.limitedParallelism(1)
            val mutex = Mutex(); val channel = Channel<Int>({}); val answer = CompletableDeferred<Int>()
            val atomic = AtomicInteger(); val list = ArrayList<Int>(); val state = MutableStateFlow(0)
            val latch = CountDownLatch(1); val queue = ArrayBlockingQueue<Int>(1)
            val end = runCatching {{ runBlocking {{
                val loop = coroutineContext.minusKey(Job); val other = {other}
                first = {launches}
                {own}
            }} }}
            println(\"$x $y $list ${{end.isSuccess}}\")
        }}",
        random.u8(..2),
    )
}

/// `EXPLORE_EFFORT=20` goes through twenty times as many programs, and larger ones.
#[test]
fn the_reduction_loses_no_outcome() {
    let effort = std::env::var("EXPLORE_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let (programs, mut compared, mut racy) = (80 * effort, 0, 0);
    for seed in 0..programs {
        let source = generate(&mut fastrand::Rng::with_seed(seed));
        let plain = search(&source, 2, Reduction::None, 1_000 * effort);
        let reduced = search(&source, 2, Reduction::PartialOrder, 5_000);
        assert_eq!(reduced.why_incomplete(), None, "seed {seed}: {source}");
        assert!(set_of(&plain).is_subset(&set_of(&reduced)), "seed {seed}: {source}\n{:?}", plain.outcomes());
        if plain.is_complete() {
            assert_eq!(set_of(&reduced), set_of(&plain), "seed {seed}: {source}");
            compared += 1;
            racy += u64::from(plain.outcome_count() > 1);
        }
    }
    println!("{compared} of {programs} programs were enumerated whole, and {racy} of those have several outcomes");
    assert!(compared >= programs / 2 && racy >= programs / 8, "{compared} were enumerated, {racy} of them racy");
}
