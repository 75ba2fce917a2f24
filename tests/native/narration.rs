//! The scenes of real runs.

use std::path::Path;

use coroscope::engine::{Engine, Options, Run};
use coroscope::trace::*;
use fastrand::Rng;

use crate::playback::{assert_seeking_equals_playing, caption, coroutine_count, whole};

/// None for a snippet that is rejected.
pub fn trace_of(engine: &Engine, source: &str, seed: u64) -> Option<Trace> {
    let options = Options { seed, trace: true, ..Options::default() };
    let mut run = Run::simulated(engine.compile(source, &options).0?, &options);
    while run.ending().is_none() {
        run.step();
    }
    Some(run.take_trace())
}

pub fn playback_of(source: &str) -> Playback {
    whole(&trace_of(&Engine::new(), source, 0).expect("the snippet compiles"))
}

/// Each case's `topic/name.kt` and its text, in order.
pub fn cases() -> impl Iterator<Item = (String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let topics = root.read_dir().unwrap();
    let mut paths: Vec<_> =
        topics.flat_map(|topic| topic.unwrap().path().read_dir().unwrap()).map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "kt"));
    paths.sort();
    paths.into_iter().map(move |path| {
        (path.strip_prefix(&root).unwrap().display().to_string(), std::fs::read_to_string(&path).unwrap())
    })
}

/// Perfetto drops a slice that overlaps another of its thread without lying inside it.
fn assert_slices_nest(playback: &Playback, name: &str) {
    let nanos = |micros: f64| (micros * 1e3).round() as i64;
    let slices = playback.perfetto().into_iter().filter(|record| record.ph == 'X');
    let mut slices: Vec<_> = slices.map(|it| (it.tid, nanos(it.ts), nanos(it.ts) + nanos(it.dur))).collect();
    slices.sort_by_key(|&(thread, start, end)| (thread, start, -end));
    let mut open = Vec::new();
    for (thread, start, end) in slices {
        open.retain(|&(other, until)| other == thread && until > start);
        assert!(open.iter().all(|&(_, until)| end <= until), "{name}: slices cross at {start} ns");
        open.push((thread, end));
    }
}

#[test]
fn every_case_plays() {
    let engine = Engine::new();
    let mut played = 0;
    for (name, source) in cases() {
        let Some(trace) = trace_of(&engine, &source, 0) else { continue };
        let scenes = assert_seeking_equals_playing(&trace, &mut Rng::with_seed(0), &name);
        let created = trace.events.iter().filter(|event| matches!(event.what, What::Created { .. })).count();
        assert!(scenes.is_sorted_by_key(coroutine_count), "{name}: a coroutine vanished");
        assert_eq!(scenes.last().map(coroutine_count), Some(created as u32), "{name}");
        assert_slices_nest(&whole(&trace), &name);
        played += 1;
    }
    assert!(played >= 20, "only {played} cases ran");
}

#[test]
fn a_crowd_is_one_token_in_each_place() {
    let mut playback = playback_of("fun main() = runBlocking { repeat(3000) { launch { delay(1000) } } }");
    let half_suspended = playback.step_about(1501, usize::MAX, false).unwrap();
    let scene = playback.scene(half_suspended);
    assert_eq!(coroutine_count(&scene), 3001);
    assert!(scene.spots.iter().all(|spot| spot.tokens.len() <= 2));
    assert_eq!(caption(&scene), "#1501 completes and leaves `main` free.");
}

/// Each step's line and caption.
fn assert_story(source: &str, expected: &[&str]) {
    let mut playback = playback_of(source);
    let scenes = (1..=playback.outline().steps).map(|step| playback.scene(step));
    assert_eq!(scenes.map(|scene| format!("{} {}", scene.line, caption(&scene))).collect::<Vec<_>>(), expected);
}

#[test]
fn captions_tell_blocked_from_suspended_and_queued() {
    let source = r#"fun main() = runBlocking<Unit> {
        val eager = launch(Dispatchers.Unconfined) {
            delay(100)
        }
        val late = launch { println("late") }
        Thread.sleep(200)
    }"#;
    assert_story(
        source,
        &[
            "1 `runBlocking` creates #1, which waits in BlockingEventLoop’s queue for `main` to take it.",
            "1 `main` takes #1 from BlockingEventLoop’s queue and starts it.",
            "2 #1 launches #2 eager, which runs at once on `main` on top of #1, because Unconfined stays on whichever thread calls it.",
            "3 #2 eager suspends in `delay(100)`, and gives `main` back to #1.",
            "5 #1 launches #3 late, which waits in BlockingEventLoop’s queue, because `main` is still running #1.",
            "6 #1 blocks `main` in `Thread.sleep` for 200 ms: the thread can run nothing else.",
            "3 The timer fires for #2 eager, which runs at once on `DefaultExecutor`, because Unconfined stays on whichever thread calls it.",
            "4 #2 eager completes and leaves `DefaultExecutor` free.",
            "6 `main` comes out of `Thread.sleep` after 200 ms, and #1 goes on.",
            "7 #1 reaches the end of a block, waits for the children started in it, and leaves `main` free.",
            "5 `main` takes #3 late from BlockingEventLoop’s queue and starts it.",
            "5 #3 late prints `late` on `main`.",
            "5 #3 late completes and leaves `main` free.",
            "7 #1 completes, now that its last child is done.",
        ],
    );
}

#[test]
fn a_failure_is_told_at_its_line_and_as_the_cause_of_what_follows() {
    let mut playback = playback_of(
        r#"fun main() = runBlocking<Unit> {
        val slow = launch { delay(1000) }
        val broken = launch {
            error("no network")
        }
    }"#,
    );
    let thrown = playback.step_at(4, Action::Cancelled).unwrap();
    assert_eq!(
        [0, 1, 2].map(|later| caption(&playback.scene(thrown + later))),
        [
            "#3 broken throws `IllegalStateException: no network`, which cancels its job.",
            "#1 is cancelled, because #3 broken failed with `IllegalStateException: no network`.",
            "#2 slow is cancelled along with its parent, #1.",
        ]
    );
}

#[test]
fn local_queues_and_stealing_show_on_request() {
    let mut playback = playback_of(
        "fun main() = runBlocking(Dispatchers.Default) { launch { }; Thread.sleep(10); launch { }.join() }",
    );
    let about_second = |playback: &mut Playback| {
        let queued = playback.step_about(2, 0, true).unwrap();
        let scenes = [queued, playback.step_about(2, queued, true).unwrap()].map(|step| playback.scene(step));
        (scenes[1].route.as_ref().unwrap().from, scenes.each_ref().map(caption))
    };
    assert_eq!(about_second(&mut playback).0, Place::Queue { row: 0 });
    playback.show_local_queues(true);
    let (from, captions) = about_second(&mut playback);
    assert_eq!(from, Place::LocalQueue { thread: 1 });
    assert_eq!(
        captions,
        [
            "#1 launches #2, which waits in `worker-1`’s local queue, from which an idle worker may steal it.",
            "`worker-2` steals #2 from `worker-1`’s local queue and starts it."
        ]
    );
}

#[test]
fn captions_name_a_timeout_and_a_body_that_never_runs() {
    let source = "fun main() = runBlocking<Unit> { launch { }.cancel(); withTimeoutOrNull(5) { delay(10) } }";
    let mut playback = playback_of(source);
    let captions: Vec<_> = (1..=playback.outline().steps).map(|step| caption(&playback.scene(step))).collect();
    for expected in [
        "`main` takes #2 from BlockingEventLoop’s queue, but it is cancelled already, so its body never runs.",
        "The timeout cancels the wait of #1, which waits in BlockingEventLoop’s queue for `main` to take it.",
    ] {
        assert!(captions.iter().any(|caption| caption == expected), "{captions:#?}");
    }
}
