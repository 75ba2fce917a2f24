//! The heap, the hosts and the limits, through whole programs.

use coroscope::engine::{Ending, Engine, Options, Run, Status, Step, ThreadDoorbell};
use std::path::Path;
use std::sync::LazyLock;

static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::new);

fn start(source: &str, seed: u64, live: Option<&ThreadDoorbell>) -> Run {
    let options = Options { seed, debug: source.starts_with("// debug"), ..Options::default() };
    let (program, diagnostics) = ENGINE.compile(source, &options);
    let program = program.unwrap_or_else(|| panic!("{diagnostics:?}"));
    match live {
        Some(doorbell) => Run::live(program, &options, doorbell.waker()),
        None => Run::simulated(program, &options),
    }
}

/// None where it takes more than so many steps.
fn finish(mut run: Run, doorbell: &ThreadDoorbell, most_steps: usize) -> Option<(String, Ending)> {
    for _ in 0..most_steps {
        match run.step() {
            Step::Ran => {}
            Step::Parked(timer) => doorbell.wait(timer),
            Step::Ended => return Some((run.take_output().into_iter().map(|(_, text)| text).collect(), run.ending()?)),
        }
    }
    None
}

fn simulated(source: &str, seed: u64) -> (String, Ending) {
    finish(start(source, seed, None), &ThreadDoorbell::default(), usize::MAX).unwrap()
}

fn live(source: &str, collection_interval: u32) -> (String, Ending) {
    let doorbell = ThreadDoorbell::default();
    let run = start(source, 0, Some(&doorbell));
    run.collect_every(collection_interval);
    finish(run, &doorbell, usize::MAX).unwrap()
}

#[test]
fn collections_change_no_run() {
    const INTERVAL: u32 = 23;
    const MOST_COLLECTIONS: usize = 400;
    let doorbell = ThreadDoorbell::default();
    let mut compared = 0;
    for topic in ["interception", "dispatchers", "jobs", "channels", "flows"] {
        for entry in Path::new("tests/cases").join(topic).read_dir().unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "kt") {
                let source = std::fs::read_to_string(&path).unwrap();
                let run = start(&source, 1, None);
                run.collect_every(INTERVAL);
                let Some((output, ending)) = finish(run, &doorbell, MOST_COLLECTIONS) else { continue };
                let (expected, expected_ending) = simulated(&source, 1);
                assert_eq!((output, ending.reason), (expected, expected_ending.reason), "{}", path.display());
                compared += 1;
            }
        }
    }
    assert!(compared >= 60, "only {compared} cases were short enough");
}

#[test]
fn races_on_collections_leave_the_engine_whole() {
    let source = format!("const val ROUNDS = 3_000\n{}", include_str!("../harness/races.kt"));
    let (output, ending) = live(&source, 5_000);
    assert_eq!((output.as_str(), ending.status), ("forged: 0\n", Status::Finished));
}

#[test]
fn an_unchecked_cast_reaches_no_field_of_another_class() {
    let declarations = "class V { var a = 1 }; class Box<T>(val v: T); fun <T> cast(x: Any) = x as T
        fun <T : V> write(x: T) { x.a = 9 }; fun <T : V> writeCast(x: Any) { cast<T>(x).a = 9 }
        open class G<T> { open fun get(x: T) {} }; class H : G<V>() { override fun get(x: V) { x.a = 9 } }";
    for attempt in [
        "cast<Box<V>>(Box(Job())).v.a = 9",
        "cast<Box<IntArray>>(Box(Job())).v[0] = 9",
        "write(cast<V>(Job()))",
        "writeCast<V>(Job())",
        "cast<G<Any>>(H()).get(Job())",
    ] {
        let main = format!("fun main() = try {{ {attempt} }} catch (e: ClassCastException) {{ print(\"refused\") }}");
        assert_eq!(simulated(&format!("{declarations}\n{main}"), 0).0, "refused", "{attempt}");
    }
}

#[test]
fn a_seed_fixes_the_schedule_and_others_vary_it() {
    let source = r#"
        fun main() = runBlocking {
            var counter = 0
            coroutineScope { repeat(2) { launch(Dispatchers.Default) { repeat(20_000) { counter++ } } } }
            println(counter)
        }"#;
    let counts: Vec<String> = (0..8).map(|seed| simulated(source, seed).0).collect();
    assert_eq!(counts[5], simulated(source, 5).0);
    assert!(counts.iter().any(|count| count != "40000\n"), "no update was lost: {counts:?}");
    assert!(counts.iter().any(|count| *count != counts[0]), "{counts:?}");
}

#[test]
fn a_yield_takes_a_microsecond_of_virtual_time() {
    let source =
        "fun main() = runBlocking { var n = 0; withTimeoutOrNull(30) { while (true) { n++; yield() } }; print(n) }";
    let turns: u32 = simulated(source, 0).0.parse().unwrap();
    assert!((20_000..=31_000).contains(&turns), "{turns}");
}

#[test]
fn each_limit_is_named_and_the_output_so_far_is_kept() {
    let excesses = [
        ("IntArray(Int.MAX_VALUE)", "512 MB of memory"),
        ("val kept = ArrayList<Any>(); while (true) kept.add(arrayOfNulls<Any>(1_000_000))", "512 MB of memory"),
        (r#"val line = "x".repeat(1_000_000); while (true) println(line)"#, "20 MB of output"),
        ("while (true) thread { Thread.sleep(Long.MAX_VALUE) }", "10,000 threads"),
    ];
    for (excess, limit) in excesses {
        let (output, ending) = simulated(&format!("fun main() {{ println(\"before\"); {excess} }}"), 0);
        assert_eq!((ending.status, ending.reason), (Status::Limit, format!("The run reached its limit of {limit}.")));
        assert!(output.starts_with("before\n"), "{excess}");
    }
}

#[test]
fn what_an_engine_has_learnt_changes_no_result() {
    let mut learning = Engine::new();
    for (name, source) in crate::narration::cases() {
        let result = |engine: &Engine| {
            let options = Options { trace: true, ..Options::default() };
            let (program, diagnostics) = engine.compile(&source, &options);
            let run = program.map(|program| {
                let mut run = Run::simulated(program, &options);
                _ = (0..20).any(|_| run.step() == Step::Ended);
                (run.take_output(), run.take_trace())
            });
            (diagnostics, run)
        };
        // Before it has learnt from this snippet, and for some also after.
        let fresh = result(&ENGINE);
        assert!(result(&learning) == fresh, "{name}");
        learning.learn();
        assert!(source.len() % 4 != 0 || result(&learning) == fresh, "{name}, the second time");
    }
}
