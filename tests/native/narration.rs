//! The scenes of real runs.

use std::path::Path;

use coroscope::engine::{Engine, Options, Run};
use coroscope::trace::*;
use fastrand::Rng;

use crate::playback::{assert_seeking_equals_playing, caption, coroutine_count, whole};

/// None for a snippet that is rejected.
fn trace_of(engine: &Engine, source: &str, seed: u64) -> Option<Trace> {
    let options = Options { seed, trace: true, ..Options::default() };
    let mut run = Run::simulated(engine.compile(source, &options).0?, &options);
    while run.ending().is_none() {
        run.step();
    }
    Some(run.take_trace())
}

fn playback_of(source: &str) -> Playback {
    whole(&trace_of(&Engine::new(), source, 0).expect("the snippet compiles"))
}

#[test]
fn every_case_plays() {
    let engine = Engine::new();
    let topics = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").read_dir().unwrap();
    let mut paths: Vec<_> =
        topics.flat_map(|topic| topic.unwrap().path().read_dir().unwrap()).map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "kt"));
    paths.sort();
    let mut played = 0;
    for path in paths {
        let (name, source) = (path.display().to_string(), std::fs::read_to_string(&path).unwrap());
        if !source.contains("coroutines") {
            continue;
        }
        let Some(trace) = trace_of(&engine, &source, 0) else { continue };
        let scenes = assert_seeking_equals_playing(&trace, &mut Rng::with_seed(0), &name);
        let created = trace.events.iter().filter(|event| matches!(event.what, What::Created { .. })).count();
        assert!(scenes.is_sorted_by_key(coroutine_count), "{name}: a coroutine vanished");
        assert_eq!(scenes.last().map(coroutine_count), Some(created as u32), "{name}");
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
