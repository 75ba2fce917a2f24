//! What the panels that look closer are given: calls, contexts, frames, jobs and state machines.

use std::path::Path;

use coroscope::engine::{Engine, Options, Run};
use coroscope::trace::*;

use crate::narration::{playback_of, trace_of};
use crate::playback::{caption, whole};

/// Indented from the outermost.
fn calls(playback: &Playback, step: usize) -> String {
    let calls = playback.hood(step).calls;
    let outermost = calls.iter().map(|call| call.depth).min().unwrap_or(0);
    let line = |Call { depth, name, arguments, result }: &Call| {
        let result = if result.is_empty() { String::new() } else { format!(" -> {result}") };
        format!("\n{}{name}({arguments}){result}", " ".repeat((depth - outermost) as usize))
    };
    calls.iter().map(line).collect()
}

fn inspection(playback: &Playback, step: usize, coroutine: CoroutineId) -> String {
    let Inspection { context, chain, .. } = playback.inspect(step, coroutine);
    let mut text = String::new();
    for element in context {
        let origin: String = element.origin.iter().map(ToString::to_string).collect();
        text += &format!("\n{}: {origin}", format!("{} {}", element.name, element.value).trim());
    }
    for link in chain {
        let Frame { title, label, line, saved, intercepted, .. } = link.frame;
        let facts = label.map(|label| format!("label {label} at line {line}")).into_iter().chain(link.state);
        let facts = facts.chain(saved.iter().map(|local| format!("{} = {}", local.variable.name, local.value)));
        text += &format!("\n> {title}: {}", facts.chain(intercepted).collect::<Vec<_>>().join(", "));
    }
    text
}

fn tree(family: &Family, depth: usize) -> String {
    let mut text = String::new();
    for row in &family.rows {
        let name = row.who.as_ref().filter(|_| !row.scope).map_or(row.title.clone(), |who| format!("#{}", who.id));
        let marks = row.signal.iter().map(|it| format!(" {it:?}")).chain(row.fate.iter().map(|it| format!(" {it:?}")));
        text += &format!("\n{}{name} {}{}", " ".repeat(depth), row.state, marks.collect::<String>());
        text += &tree(&row.children, depth + 1);
    }
    family.others.iter().fold(text, |text, it| format!("{text}\n{}{} more {}", " ".repeat(depth), it.count, it.state))
}

fn listings(playback: &Playback) -> String {
    let mut machines = playback.machines();
    machines.sort_by_key(|machine| (machine.line, machine.id));
    let mut text = String::new();
    for Machine { title, class, branches, .. } in machines {
        text += &format!("\n{title} {class}");
        for (label, Branch { saved, code, call }) in branches.iter().enumerate() {
            let saved: Vec<_> = saved.iter().map(|it| &it.name).collect();
            text += &format!("\n{label} {saved:?}");
            code.iter().for_each(|line| text += &format!("\n  {line}"));
            text.extend((!call.is_empty()).then(|| format!("\n  suspend {call}")));
        }
    }
    text
}

/// The first step whose caption starts so.
fn step(playback: &mut Playback, start: &str) -> usize {
    (1..=playback.outline().steps).find(|&step| caption(&playback.scene(step)).starts_with(start)).expect(start)
}

fn calls_when(source: &str, start: &str) -> String {
    let mut playback = playback_of(source);
    let step = step(&mut playback, start);
    calls(&playback, step)
}

fn last_tree(source: &str) -> String {
    let playback = playback_of(source);
    tree(&playback.job_tree(playback.outline().steps).roots, 0)
}

#[test]
fn a_launch_on_io_goes_through_the_limited_dispatcher() {
    let source = r#"launch(Dispatchers.IO) { println("hello") }"#;
    assert_eq!(
        calls_when(source, "#1 launches #2"),
        "
launch(IO)
 newCoroutineContext(IO) -> [StandaloneCoroutine #1, IO]
 StandaloneCoroutine()
  initParentJob(StandaloneCoroutine #1)
 AbstractCoroutine.start()
  CoroutineStart.invoke(DEFAULT)
   startCoroutineCancellable()
    createCoroutineUnintercepted()
     create(StandaloneCoroutine #2) -> MainKt$main$1$1
    intercepted()
     context[ContinuationInterceptor]() -> IO
     interceptContinuation(MainKt$main$1$1)
      DispatchedContinuation(IO, MainKt$main$1$1)
    resumeCancellableWithInternal(Success(Unit))
     isDispatchNeeded() -> true
     DefaultIoScheduler.dispatch(DispatchedContinuation[IO])
      LimitedDispatcher.dispatch()
       UnlimitedIoScheduler.dispatch(Worker)
        CoroutineScheduler.dispatch()
         TaskImpl(Worker)
         addToGlobalQueue()"
    );
    assert_eq!(
        calls_when(source, "`worker-1` takes #2"),
        "
CoroutineScheduler.Worker.executeTask()
 TaskImpl.run()
  LimitedDispatcher.Worker.run()
   DispatchedContinuation.run()
    BaseContinuationImpl.resumeWith(Success(Unit))
     invokeSuspend(launch { }, label 0)"
    );
}

#[test]
fn each_start_mode_takes_its_own_path() {
    let path = |mode: &str| {
        let playback = playback_of(&format!("fun main() {{ GlobalScope.launch(start = CoroutineStart.{mode}) {{}} }}"));
        let names = playback.hood(1).calls.into_iter().filter(|call| call.depth <= 4).map(|call| call.name);
        format!("\n{mode}: {}", names.skip(4).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(["DEFAULT", "LAZY", "ATOMIC", "UNDISPATCHED"].map(path).concat(), "
DEFAULT: AbstractCoroutine.start CoroutineStart.invoke startCoroutineCancellable createCoroutineUnintercepted intercepted resumeCancellableWithInternal
LAZY: createCoroutineUnintercepted create AbstractCoroutine.start CoroutineStart.invoke
ATOMIC: AbstractCoroutine.start CoroutineStart.invoke startCoroutine createCoroutineUnintercepted intercepted DispatchedContinuation.resumeWith
UNDISPATCHED: AbstractCoroutine.start CoroutineStart.invoke startCoroutineUndispatched startCoroutineUninterceptedOrReturn");
}

#[test]
fn a_cancellation_and_a_completion_show_their_paths() {
    let source = "fun main() = runBlocking { val job = launch { delay(100) }; yield(); job.cancelAndJoin() }";
    assert_eq!(
        calls_when(source, "#1 cancels"),
        "
cancel(StandaloneCoroutine #2)
 cancelImpl(StandaloneCoroutine #2)
  notifyCancelling(JobCancellationException)"
    );
    assert_eq!(
        calls_when(source, "Cancellation wakes"),
        "
ChildContinuation.invoke()
 CancellableContinuationImpl.cancel(JobCancellationException)
  dispatchResume()
   isDispatchNeeded() -> true
   BlockingEventLoop.dispatch(CancellableContinuationImpl)
    enqueue()
cancelParent()
 childCancelled(BlockingCoroutine #1)"
    );
    assert_eq!(
        calls_when(source, "#2 job ends"),
        "
StandaloneCoroutine.resumeWith(Failure(JobCancellationException))
 makeCompletingOnce()
  finalizeFinishingState()
   cancelParent()
    childCancelled(BlockingCoroutine #1)
   completeStateFinalization()"
    );
}

#[test]
fn the_inspector_follows_a_coroutine_into_with_context_and_out() {
    let mut playback = playback_of(
        r#"fun main() = runBlocking(CoroutineName("app")) { launch { greet("Ada") }.join() }
        suspend fun greet(name: String) {
            var count = 1.0
            withContext(Dispatchers.IO + NonCancellable) { count++; delay(5) }
            println("$name $count")
        }"#,
    );
    let (inside, outside) = (step(&mut playback, "#2 suspends"), step(&mut playback, "#2 prints"));
    assert_eq!(
        inspection(&playback, inside, 2),
        r#"
CoroutineName app: kept from the context outside
Job Active: made by `withContext`, replaced the NonCancellable that was passed
IO: passed at line 4, replaced BlockingEventLoop
> withContext { }: label 1 at line 4, DispatchedContinuation[IO]
> DispatchedCoroutine: Active
> greet: label 1 at line 4, name = "Ada", count = 2.0
> launch { }: label 1 at line 1, DispatchedContinuation[BlockingEventLoop]
> StandaloneCoroutine: Active"#
    );
    assert_eq!(
        inspection(&playback, outside, 2),
        r#"
CoroutineName app: inherited from #1 app
Job Active: made by `launch`, replaced #1’s job
BlockingEventLoop: inherited from #1 app
> greet: label 1 at line 4, name = "Ada", count = 2.0, DispatchedContinuation[BlockingEventLoop]
> launch { }: label 1 at line 1, DispatchedContinuation[BlockingEventLoop]
> StandaloneCoroutine: Active"#
    );
    assert!(!playback.inspect(1, 2).born);
}

#[test]
fn a_failure_goes_up_and_cancellation_down_until_something_stops_it() {
    let source = r#"fun main() = runBlocking<Unit> {
        val handler = CoroutineExceptionHandler { _, _ -> }
        supervisorScope {
            launch(handler) {
                launch { delay(100) }
                launch { error("boom") }
            }
            async { error("kept") }
            launch { delay(5) }
        }
        runCatching { coroutineScope { launch { error("thrown") } } }
        val apart = Job()
        launch(apart) { error("uncaught") }.join()
    }"#;
    assert_eq!(
        last_tree(source),
        "
#1 Completed
 supervisorScope Completed
  #2 Cancelled Stopped Handler
   #5 Cancelled Down
   #6 Cancelled Up
  #3 Cancelled Stopped Kept
  #4 Completed
 coroutineScope Cancelled Rethrown
  #7 Cancelled Up
apart: Job() Cancelled
 #8 Cancelled Up Uncaught"
    );
}

#[test]
fn a_body_ends_at_its_closing_brace() {
    let mut playback = playback_of("fun main() = runBlocking<Unit> {\n    launch {\n        delay(1)\n    }\n}");
    let ends = ["#1 reaches the end", "#2 completes", "#1 completes"].map(|start| step(&mut playback, start));
    assert_eq!(ends.map(|step| playback.scene(step).line), [5, 4, 5]);
}

#[test]
fn a_crowd_of_jobs_is_counted() {
    assert_eq!(
        last_tree("fun main() = runBlocking { repeat(50) { launch {} } }"),
        "
#1 Completed
 50 more Completed"
    );
}

#[test]
fn a_function_is_cut_at_its_suspending_calls() {
    let playback = playback_of(
        r#"suspend fun twice(x: Int): Int { delay(1); return 2 * x }
suspend fun tail() = delay(1)
val job = launch {
    // The sum is saved.
    var sum = 0
    for (i in 1..2) {
        sum += twice(twice(i))
    }
    Mutex().withLock { tail() }
    println("é ${twice(sum)}")
}
job.join()"#,
    );
    assert_eq!(
        listings(&playback),
        r#"
twice MainKt$twice$1
0 ["x"]
  suspend delay(1)
1 ["x"]
  return 2 * x
script MainKt$main$1
0 ["this"]
  val job = launch { … }
  suspend job.join()
1 []
launch { } MainKt$main$1$job$1
0 []
  var sum = 0
  for (i in 1..2) {
  suspend   twice(i)
1 ["sum", "i"]
  suspend   twice(result1)
2 ["sum", "i"]
    sum += result2
  }
  suspend lock(…)
3 ["sum"]
  Mutex().withLock {
  suspend tail()
4 ["sum"]
  }
  suspend twice(sum)
5 []
  println("é ${result5}")"#
    );
}

#[test]
fn each_call_belongs_to_one_step_and_jobs_end_with_their_coroutines() {
    let engine = Engine::new();
    for lesson in Path::new(env!("CARGO_MANIFEST_DIR")).join("www/lessons").read_dir().unwrap() {
        let path = lesson.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "kt") {
            continue;
        }
        let trace = trace_of(&engine, &std::fs::read_to_string(&path).unwrap(), 0).unwrap();
        let playback = whole(&trace);
        let steps = playback.outline().steps;
        if !playback.hood(steps).recorded {
            continue;
        }
        let shown = (1..=steps).map(|step| playback.hood(step)).map(|hood| hood.calls.len() + hood.omitted);
        let recorded = trace.details.iter().filter(|detail| matches!(detail.fact, Fact::Call(_)));
        assert_eq!(shown.sum::<usize>(), recorded.count(), "{path:?}");
        for event in &trace.events {
            let What::Completed { coroutine, ending } = event.what else { continue };
            let state = playback.inspect(steps, coroutine).chain.pop().and_then(|link| link.state);
            let expected = if ending == Ending::Normal { "Completed" } else { "Cancelled" };
            assert_eq!(state.as_deref(), Some(expected), "{path:?}: #{coroutine}");
        }
    }
}

#[test]
fn detail_stops_at_its_budget_and_says_so() {
    let source = "fun main() = runBlocking { repeat(5000) { launch { delay(1) } } }";
    let trace = trace_of(&Engine::new(), source, 0).unwrap();
    assert!(trace.details.len() <= 40_000);
    let playback = whole(&trace);
    let recorded =
        |step| [playback.hood(step).recorded, playback.job_tree(step).recorded, playback.inspect(step, 1).recorded];
    assert_eq!((recorded(100), recorded(playback.outline().steps)), ([true; 3], [false; 3]));
}

#[test]
fn recording_changes_no_schedule() {
    let source = "fun main() = runBlocking {
        var count = 0
        List(8) { launch(Dispatchers.Default) { repeat(40) { count++; yield(); withContext(Dispatchers.IO) { count++ } } } }.joinAll()
        withTimeoutOrNull(1) { launch(Dispatchers.Unconfined) { delay(5) } }
        println(listOf(count, System.nanoTime()))
    }";
    let engine = Engine::new();
    for seed in 0..4 {
        let output = |trace| {
            let options = Options { seed, trace, ..Options::default() };
            let mut run = Run::simulated(engine.compile(source, &options).0.unwrap(), &options);
            while run.ending().is_none() {
                run.step();
            }
            run.take_output()
        };
        assert_eq!(output(true), output(false));
    }
}

/// The fields are those of kotlinc 2.3, as `javap` shows them in each class's `DebugMetadata`.
#[test]
fn variables_are_saved_in_the_fields_that_kotlinc_gives_them() {
    let playback = playback_of(
        r#"suspend fun a(name: String, n: Int, flag: Boolean) { val big = 1L; val dead = "x" + n; val deadInt = n + 1; val local = n > 2; val c = 'c' + n; val d = 1.0 * n; delay(1); println("$name $big $flag $local $c $d"); val later = listOf(n); delay(2); println(later) }
        class K { suspend fun b(x: String, y: Int?) { delay(1); println(x + y + this) } }
        suspend fun loop(n: Int, items: List<String>) { var sum = 0; for (i in 1..n) { delay(1); sum += i }; for (s in items) { delay(1); println(s) }; println(sum) }
        suspend fun rep(m: Mutex) { repeat(3) { i -> val v = i * 2; delay(1); println(v) }; m.withLock { val s = "a" + m; delay(1); println(s) } }
        fun main() = runBlocking { a("", 1, true); K().b("", 1); loop(1, listOf("")); rep(Mutex()); launch { val t = "t" + hashCode(); delay(1); println(t) }
            launch { var k = 0; val u = "u$k"; delay(1); println(u + k) }.join() }"#,
    );
    let mut machines = playback.machines();
    machines.retain(|machine| machine.title != "runBlocking { }");
    machines.sort_by_key(|machine| machine.line);
    let fields =
        |branch: &Branch| branch.saved.iter().map(|it| format!(" {}={}", it.field, it.name)).collect::<String>();
    let lines = machines
        .iter()
        .flat_map(|it| it.branches[1..].iter().map(|branch| format!("\n{}{}", it.title, fields(branch))));
    assert_eq!(
        lines.collect::<String>(),
        "
a L$0=name I$0=n Z$0=flag J$0=big I$2=local I$3=c D$0=d
a L$2=later
b this$0=this L$0=x L$1=y
loop L$0=items I$1=sum I$2=i
loop I$1=sum L$2=s
rep L$0=m I$2=i I$4=v
rep L$0=m
rep L$0=m L$2=s
launch { } L$1=t
launch { } I$0=k L$0=u"
    );
}

#[test]
fn channels_locks_selects_and_flows_show_their_paths() {
    let path = |source: &str, caption: &str| {
        let calls = calls_when(&format!("fun main() = runBlocking<Unit> {{ {source} }}"), caption);
        calls.lines().map(|line| line.split('(').next().unwrap_or("")).collect::<Vec<_>>().join("\n")
    };
    let channel = "val c = Channel<Int>(); launch { c.send(1) }; c.receive()";
    let mutex = "val m = Mutex(true); launch { m.unlock() }; m.lock()";
    let select = "val c = Channel<Int>(); launch { c.send(1) }; select { c.onReceive { } }";
    let state = "val s = MutableStateFlow(0); launch { s.value = 1 }; s.first { it == 1 }";
    let shared = "val s = MutableSharedFlow<Int>(); launch { s.emit(1) }; s.first()";
    let paths = [
        path(channel, "#1 suspends"),
        path(channel, "Through the channel"),
        path(mutex, "#1 suspends"),
        path(mutex, "#2 hands the mutex"),
        path(select, "#1 suspends"),
        path("flow { emit(1) }.collect { }", "`flow` emits"),
        path(state, "Through the flow"),
        path(shared, "#1 suspends"),
    ];
    assert_eq!(
        paths.join("\n"),
        "
BufferedChannel.receive
 receiveOnNoWaiterSuspend
  suspendCancellableCoroutineReusable
   getResult

CancellableContinuationImpl.completeResume
 dispatchResume
  isDispatchNeeded
  BlockingEventLoop.dispatch
   enqueue

MutexImpl.lock
 tryLock
 lockSuspend
  suspendCancellableCoroutineReusable
   getResult

MutexImpl.unlock
 release
  tryResumeNextFromQueue
   tryResumeAcquire
    tryResume
  CancellableContinuationImpl.completeResume
   dispatchResume
    isDispatchNeeded
    BlockingEventLoop.dispatch
     enqueue

SelectImplementation.register
 registerSelectForReceive
SelectImplementation.doSelect
 doSelectSuspend
  waitUntilSelected
   intercepted
    context[ContinuationInterceptor]
    interceptContinuation
     DispatchedContinuation
   CancellableContinuationImpl
   getResult

FlowCollector.emit
 SafeCollector.emit
  ensureActive

StateFlowSlot.makePending
 CancellableContinuationImpl.resumeWith
  dispatchResume
   isDispatchNeeded
   BlockingEventLoop.dispatch
    enqueue

SharedFlowImpl.awaitValue
 intercepted
  context[ContinuationInterceptor]
  interceptContinuation
   DispatchedContinuation
 CancellableContinuationImpl
 getResult"
    );
}

#[test]
fn an_object_expression_is_named_after_its_variable() {
    let object = "object : CoroutineDispatcher() { override fun dispatch(context: CoroutineContext, block: Runnable) = block.run() }";
    let playback = playback_of(&format!(
        "val spy = {object}\nfun main() = runBlocking<Unit> {{ launch(spy) {{}}; launch({object}) {{}} }}"
    ));
    let rows = playback.outline().cast.bands.into_iter().flat_map(|band| band.rows).map(|row| row.name);
    assert_eq!(rows.collect::<Vec<_>>(), ["BlockingEventLoop", "spy", "anonymous dispatcher"]);
}
