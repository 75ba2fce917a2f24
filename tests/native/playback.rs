//! Folding traces into scenes: what holds at every step, whatever the events are.

use std::collections::HashSet;

use coroscope::trace::*;
use fastrand::Rng;

/// Appends the trace in parts of random length, each with all the texts that are new.
fn in_parts(trace: &Trace, rng: &mut Rng) -> Playback {
    let mut playback = Playback::default();
    let (mut events, mut first) = (&trace.events[..], trace.clone());
    while !events.is_empty() {
        let (part, rest) = events.split_at(rng.usize(1..=events.len()));
        playback.append(Trace { events: part.to_vec(), ..std::mem::take(&mut first) });
        playback.scene(rng.usize(..=trace.events.len()));
        events = rest;
    }
    playback
}

pub fn whole(trace: &Trace) -> Playback {
    let mut playback = Playback::default();
    playback.append(trace.clone());
    playback
}

pub fn caption(scene: &Scene) -> String {
    scene.caption.iter().map(ToString::to_string).collect()
}

pub fn coroutine_count(scene: &Scene) -> u32 {
    scene.spots.iter().map(|spot| spot.total).sum()
}

/// Plays every step of a short trace, and a spread of those of a long one. Gives the scenes that it played.
pub fn assert_seeking_equals_playing(trace: &Trace, rng: &mut Rng, name: &str) -> Vec<Scene> {
    let (mut player, mut seeker) = (whole(trace), in_parts(trace, rng));
    let steps = player.outline().steps;
    assert_eq!(seeker.outline().cast, player.outline().cast, "{name}");
    let stride = steps / 300 + 1;
    let played: Vec<Scene> = (0..steps).step_by(stride).chain([steps]).map(|step| player.scene(step)).collect();
    for scene in &played {
        let ids: Vec<_> = scene.spots.iter().flat_map(|spot| &spot.tokens).map(|token| token.who.id).collect();
        assert_eq!(ids.iter().collect::<HashSet<_>>().len(), ids.len(), "{name}: two places at step {}", scene.step);
        assert!(caption(scene).ends_with('.'), "{name}: no sentence at step {}", scene.step);
    }
    for _ in 0..40 {
        let scene = &played[rng.usize(..played.len())];
        assert_eq!(&seeker.scene(scene.step), scene, "{name}");
    }
    played
}

fn any_event(rng: &mut Rng, time: Nanos) -> Event {
    let mut id = |most: u32| if rng.u8(..) == 0 { rng.u32(..) } else { rng.u32(..most) };
    let (thread, coroutine, dispatcher, text, line) = (id(20), id(40), id(14), id(5), id(4));
    let (other, flag) = (Some(id(40)).filter(|other| other % 3 != 0), id(2) == 0);
    let until = rng.u64(..);
    let kinds = [
        DispatcherKind::Main,
        DispatcherKind::MainImmediate,
        DispatcherKind::EventLoop,
        DispatcherKind::Unconfined,
        DispatcherKind::Io,
        DispatcherKind::Limited,
        DispatcherKind::Executor,
        DispatcherKind::Interceptor,
    ];
    let waits = [Wait::Timer { millis: until, until, keeper: other }, Wait::Job { coroutine: other }, Wait::Children];
    let start = if flag { Start::Lazy } else { Start::Undispatched };
    let change = [Change::Buffered, Change::Received, Change::Closed, Change::Settled][rng.usize(..4)];
    let slips = [
        Slip::Raced {
            variable: text,
            writes: flag,
            other: coroutine,
            other_line: line,
            other_wrote: flag,
            value: text,
            other_value: text,
        },
        Slip::Awaits { waiter: Party::Coroutine(coroutine), target: Target::Lock { lock: line, name: other } },
        Slip::Awaits { waiter: Party::Thread(thread), target: Target::Thread(coroutine) },
        Slip::Holds { lock: line, holder: other.map(Party::Thread) },
        Slip::Stalled { is_deadlock: flag },
        Slip::Caught { coroutine, by_name: flag },
        Slip::Rethrown { coroutine },
        Slip::Unheard { coroutine },
        Slip::CancelledAtWork { coroutine },
        Slip::RanToEnd { coroutine },
        Slip::RunEnded { cut_off: flag },
    ];
    let traffic = [
        Traffic::Opened { conduit: dispatcher, kind: ConduitKind::Channel, name: text, capacity: line, hidden: flag },
        Traffic::Changed { conduit: dispatcher, change, value: other, held: line, subscribers: line },
        Traffic::Applied { operator: dispatcher, name: text },
        Traffic::Emitted { operator: dispatcher, value: text, coroutine: other },
    ];
    let choices = [
        What::Slip(slips[rng.usize(..slips.len())]),
        What::Traffic(traffic[rng.usize(..traffic.len())]),
        What::ThreadStarted { thread: coroutine, name: text, daemon: flag, owner: other },
        What::Accessed { variable: text, cell: line, site: text, writes: flag, value: text },
        What::ThreadEnded,
        What::Blocked { call: text, until: flag.then_some(until) },
        What::Idle { in_run_blocking: flag },
        What::Unparked,
        What::DispatcherUsed { dispatcher, kind: kinds[rng.usize(..kinds.len())], name: text, thread: other },
        What::Created { coroutine, parent: other, builder: text, name: other, start, dispatcher: other },
        What::Gate { coroutine, dispatcher, needed: flag },
        What::Intercepted { coroutine, dispatcher },
        What::Queued { coroutine, dispatcher, queue: if flag { Queue::Dispatcher } else { Queue::Unconfined } },
        What::Filed { coroutine, local: flag },
        What::Running { coroutine },
        What::Suspended { coroutine, wait: waits[rng.usize(..waits.len())] },
        What::Woken { coroutine, by: other, cancelled: flag },
        What::Cancelling { coroutine, by: other, cause: text },
        What::Completed { coroutine, ending: if flag { Ending::Normal } else { Ending::Failed { exception: text } } },
        What::Output { stream: if flag { Stream::Stdout } else { Stream::Stderr }, text, coroutine: other },
    ];
    Event { time: if rng.u8(..) == 0 { until } else { time }, thread, line, what: choices[rng.usize(..choices.len())] }
}

#[test]
fn events_in_any_order_fold_without_a_panic() {
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        // Some are long enough to have checkpoints.
        let length = if seed % 8 == 0 { 10_000 } else { rng.u64(1..200) };
        let events = (0..length).map(|time| any_event(&mut rng, time)).collect();
        let texts = ["runBlocking", "a.b.Ça: 𝄞.\n`{}`", "", "launch"].map(str::to_owned).to_vec();
        let trace = Trace { events, texts, ..Trace::default() };
        assert_seeking_equals_playing(&trace, &mut rng, &format!("seed {seed}"));

        let mut playback = whole(&trace);
        let steps = playback.outline().steps;
        playback.show_local_queues(true);
        assert!((0..=steps.min(200)).all(|step| !playback.scene(step).caption.is_empty()));
        for by_thread in [false, true] {
            assert_eq!(playback.timeline(steps, usize::MAX, by_thread).steps.len(), 1);
            assert_eq!(playback.timeline(0, 50, by_thread).steps.len(), steps.min(50) + 1);
        }
        assert!(playback.findings().iter().all(|finding| finding.step as usize <= steps));
        let marbles = playback.marbles(steps);
        assert!(marbles.strands.iter().flat_map(|it| &it.marbles).all(|it| (it.column as usize) < marbles.times.len()));
        assert!(playback.perfetto().iter().all(|record| record.dur >= 0.0));
        assert!(playback.printed(Stream::Stdout, 0, u32::MAX).is_sorted_by_key(|piece| piece.step));
    }
}

#[test]
fn an_empty_trace_has_a_first_scene() {
    assert_eq!(caption(&Playback::default().scene(7)), "The program is about to start on `main`.");
}

#[test]
fn events_come_out_of_a_packed_trace_as_they_went_in() {
    use coroscope::trace::{Event, PackedTrace, Party, Queue, Slip, Target, What};
    let mut random = fastrand::Rng::with_seed(1);
    // Of every width, so that each field both fits and overflows.
    let mut number = || random.u32(..) >> random.u32(..32);
    let (mut packed, mut events, mut time) = (PackedTrace::default(), Vec::new(), 0);
    for _ in 0..20_000 {
        let [coroutine, other, text, thread, line, pause, kind] = [(); 7].map(|()| number());
        let target = Target::Lock { lock: other, name: Some(text) };
        let kinds = [
            What::Running { coroutine },
            What::Gate { coroutine, dispatcher: other, needed: text % 2 == 0 },
            What::Woken { coroutine, by: other.checked_sub(1), cancelled: text % 2 == 0 },
            What::Cancelling { coroutine, by: Some(other), cause: text },
            What::Slip(Slip::Awaits { waiter: Party::Coroutine(coroutine), target }),
            What::ThreadEnded,
        ];
        time += u64::from(pause);
        events.push(Event { time, thread: thread >> 8, line: line >> 4, what: kinds[kind as usize % kinds.len()] });
        let event = events[events.len() - 1];
        packed.push(&event);
        if let What::Gate { coroutine, dispatcher, needed: true } = event.what {
            events.push(Event { what: What::Queued { coroutine, dispatcher, queue: Queue::Dispatcher }, ..event });
            if !packed.push_queued() {
                packed.push(&events[events.len() - 1]);
            }
        }
    }
    assert_eq!(packed.events(), events.len());
    let sent: PackedTrace = postcard::from_bytes(&postcard::to_allocvec(&packed).unwrap()).unwrap();
    assert_eq!(Trace::from(sent).events, events);
}
