//! Values in channels and flows, as the views get them.

use crate::narration::playback_of;
use crate::playback::caption;
use coroscope::trace::Action;

/// Each step that passes a value, with what the first conduit then holds.
fn passages(source: &str) -> Vec<String> {
    let mut playback = playback_of(source);
    let scenes = (0..=playback.outline().steps).map(|step| playback.scene(step));
    let passages = scenes.filter(|scene| scene.action == Some(Action::Passes)).map(|scene| {
        let held: Vec<&str> = scene.conduits[0].values.iter().map(|parcel| parcel.text.as_str()).collect();
        format!("[{}] {}", held.join(" "), caption(&scene))
    });
    passages.collect()
}

/// A line for each operator, of `value#coroutine@column`.
fn marbles(source: &str) -> Vec<String> {
    let strands = playback_of(source).marbles(0).strands;
    let lines = strands.iter().map(|strand| {
        let marbles =
            strand.marbles.iter().map(|it| format!(" {}#{}@{}", it.value, it.who.as_ref().unwrap().id, it.column));
        format!("{}:{}", strand.name, marbles.collect::<String>())
    });
    lines.collect()
}

#[test]
fn a_channel_holds_what_is_sent_until_it_is_received() {
    let source = "fun main() = runBlocking {
        val jobs = Channel<Int>(2)
        launch { for (job in 1..4) jobs.send(job); jobs.close() }
        for (job in jobs) delay(10)
    }";
    assert_eq!(
        passages(source),
        [
            "[] #2 sends `1` through `jobs`, straight to a receiver that waits.",
            "[2] #2 sends `2` into the buffer of `jobs`, and goes on.",
            "[2 3] #2 sends `3` into the buffer of `jobs`, and goes on.",
            "[3 4] #1 receives `2` from the buffer of `jobs`.",
            "[3 4] #2 closes `jobs`: what it holds can still be received.",
            "[4] #1 receives `3` from the buffer of `jobs`.",
            "[] #1 receives `4` from the buffer of `jobs`.",
        ]
    );
}

#[test]
fn a_state_is_described_without_its_to_string() {
    let source = r#"enum class Level { LOW }
        data class Screen(val level: Level, val rows: List<Double>) { override fun toString(): String = error("called") }
        val screen = MutableStateFlow<Any?>(null)
        fun main() { repeat(2) { screen.value = Screen(Level.LOW, listOf(0.5, 2.0)) }; screen.value = "a" to 'b' }"#;
    assert_eq!(
        passages(source),
        [
            "[Screen(LOW, [0.5, 2.0])] `main` makes `Screen(LOW, [0.5, 2.0])` the value of `screen`.",
            "[Screen(LOW, [0.5, 2.0])] `main` writes `Screen(LOW, [0.5, 2.0])` to `screen`, which holds an equal value, so nothing happens.",
            "[(\"a\", b)] `main` makes `(\"a\", b)` the value of `screen`.",
        ]
    );
}

#[test]
fn a_shared_flow_keeps_only_its_replay_for_nobody() {
    let source = "fun main() { val news = MutableSharedFlow<Int>(replay = 2); for (item in 1..3) news.tryEmit(item) }";
    assert_eq!(passages(source)[2], "[2 3] `main` emits `3` into the buffer of `news`, and goes on.");
}

#[test]
fn each_operator_has_a_line_of_marbles() {
    let source = "fun main() = runBlocking {
        flowOf(1, 2, 3).mapNotNull { it.takeIf { it != 2 } }.buffer().map { it * 10 }.collect {}
    }";
    assert_eq!(
        marbles(source),
        ["flowOf: 1#2@0 2#2@1 3#2@2", "mapNotNull: 1#2@0 3#2@2", "buffer: 1#1@3 3#1@4", "map: 10#1@3 30#1@4"]
    );
}

#[test]
fn a_long_flow_is_paged_and_cut() {
    let playback = playback_of("fun main() = runBlocking { (1..5000).asFlow().collect {} }");
    let second = playback.marbles(playback.marbles(0).later.unwrap() as usize);
    assert_eq!(second.strands[0].marbles[0].value, "41");
    let last = playback.marbles(usize::MAX);
    assert!(last.strands[0].cut);
    assert_eq!(last.strands[0].marbles.last().unwrap().value, "1000");
}
