//! Completion and hover. In each source, `‸` marks the place.

use std::sync::LazyLock;

use coroscope::engine::Engine;

static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::new);

fn split(marked: &str) -> (String, u32) {
    (marked.replace('‸', ""), marked.find('‸').unwrap() as u32)
}

/// Those that start with what is typed, the likeliest first, each as `name(shape): Result`.
fn offered(marked: &str) -> Vec<String> {
    let (source, offset) = split(marked);
    let mut found = ENGINE.complete(&source, offset);
    found.items.retain(|item| item.name.starts_with(&found.typed));
    found.items.sort_by_key(|item| item.name.len() as i32 - i32::from(item.weight));
    let colon = |result: &str| if result.is_empty() { "" } else { ": " };
    found.items.iter().map(|it| format!("{}{}{}{}", it.name, it.shape, colon(&it.result), it.result)).collect()
}

fn hovered(marked: &str) -> String {
    let (source, offset) = split(marked);
    let Some((_, found)) = ENGINE.hover(&source, offset) else { return String::new() };
    [found.signature, found.doc, found.home].into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" | ")
}

#[test]
fn the_likeliest_completion_comes_first() {
    for (source, expected) in [
        ("la‸", "launch { }: Job"),
        ("pr‸", "println(message): Unit"),
        ("with‸", "withContext(context) { }: T"),
        ("Disp‸", "Dispatchers"),
        ("fun main() { ru‸ }", "runBlocking { }: T"),
        ("fun f() { val deleted = true; del‸ }", "deleted: Boolean"),
        ("async { \"a\" }.aw‸", "await(): String"),
        ("flowOf(1).map { \"$it\" }.col‸", "collect { }: Unit"),
        ("channelFlow<Int> { se‸ }", "send(element): Unit"),
        ("\"a\".upp‸", "uppercase(): String"),
        ("5.sec‸", "seconds: Duration"),
        ("1 un‸", "until(to): IntRange"),
        ("Thread.currentThread().na‸", "name: String"),
        ("enum class E { ONE }\nE.‸", "ONE: E"),
        ("kotlinx.coroutines.de‸", "delay(timeMillis): Unit"),
        ("val c: Cha‸", "Channel"),
        ("import k‸", "kotlinx"),
        ("import kotlinx.‸\nfun main() {}", "coroutines"),
        ("import kotlinx.coroutines.‸", "*"),
        ("package a\nimport kotlinx.coroutines.fl‸", "flow"),
        ("import kotlinx.coroutines.sync.withL‸", "withLock"),
        ("import java.util.concurrent.atomic.AtomicI‸", "AtomicInteger"),
        ("import kotlin.time.Duration.Companion.sec‸", "seconds"),
        ("launch(st‸) { }", "start =: CoroutineStart"),
        ("fun f(x: Any) { if (x is String) x.le‸ }", "length: Int"),
    ] {
        assert_eq!(offered(source).first().map(String::as_str), Some(expected), "{source}");
    }
}

#[test]
fn half_typed_code_is_completed() {
    for (source, expected) in [
        ("fun main() = runBlocking {\n  launch(Dispatchers.‸", "IO: CoroutineDispatcher"),
        ("val job = launch { }\njob.‸\nprintln(1)", "join(): Unit"),
        ("val count = 1\nlaunch { println(\"$cou‸\") }", "count: Int"),
        ("val 名 = 1\nprintln(\"😀 ${名.toL‸", "toLong(): Long"),
        ("withContext { val x = 1; x.toL‸ong() }", "toLong(): Long"),
    ] {
        assert_eq!(offered(source).first().map(String::as_str), Some(expected), "{source}");
    }
}

#[test]
fn what_does_not_apply_is_not_offered() {
    assert_eq!(offered("class A(private val secret: Int, val seen: Int)\nA(1, 2).se‸"), ["seen: Int"]);
    for source in [
        "fun f() { laun‸ }",
        "listOf(\"a\").aver‸",
        "Standalone‸",
        "run { val inner = 1 }\ninne‸",
        "earl‸\nval early = 1",
        "launch(start = CoroutineStart.LAZY, star‸) { }",
        "unknown.‸",
        "// la‸",
        "\"la‸\"",
        "val la‸",
        "import kotlinx.coroutines.sync.laun‸",
        "import kotlinx.coroutines.delay as de‸",
        "open class A { fun final() {} }\nclass B : A() { override fun fi‸ }",
        "class A { override fun toString() = \"\"\noverride fun toS‸ }",
    ] {
        assert_eq!(offered(source), [""; 0], "{source}");
    }
}

#[test]
fn a_call_is_begun_unless_it_is_there() {
    let suffix = |marked: &str| {
        let (source, offset) = split(marked);
        ENGINE.complete(&source, offset).items.into_iter().find(|it| it.name == "withContext").unwrap().suffix
    };
    assert_eq!(suffix("withC‸"), "(${}) { ${} }");
    assert_eq!(suffix("withC‸(Dispatchers.IO) { }"), "");
}

#[test]
fn an_override_is_written_out() {
    for (marked, expected) in [
        (
            "val d = object : CoroutineDispatcher() {\n override fun d‸\n}",
            "fun dispatch(context: CoroutineContext, block: Runnable) {\n\t${}\n}",
        ),
        ("class C : FlowCollector<Int> { override fun e‸ }", "suspend fun emit(value: Int) {\n\t${}\n}"),
        ("class S : CoroutineScope { override ‸ }", "val coroutineContext: CoroutineContext = ${}"),
        ("interface I { val n: Int }\nclass C : I { override var ‸", "var n: Int = ${}"),
        ("class C { override fun toS‸() = \"\" }", "fun toString"),
    ] {
        let (source, offset) = split(marked);
        let item = ENGINE.complete(&source, offset).items.into_iter().max_by_key(|item| item.weight).expect(marked);
        assert_eq!([item.prefix, item.name, item.suffix].concat(), expected);
    }
}

#[test]
fn hover_shows_types_as_they_are_at_that_place() {
    for (source, expected) in [
        ("val ‸d = async { 1 }", "val d: Deferred<Int>"),
        ("listOf(1).map { \"$i‸t\" }", "val it: Int"),
        ("fun f(x: Any) { if (x is String) ‸x.length }", "val x: String"),
        ("fun f() { var n = 1L; ‸n = 2 }", "var n: Long"),
        ("launch { thi‸s }", "this: CoroutineScope"),
        ("launch(sta‸rt = CoroutineStart.LAZY) { }", "start: CoroutineStart"),
        ("flow { em‸it(1) }", "suspend fun emit(value: Int): Unit"),
        ("listOf(1).ma‸p { \"$it\" }", "fun Iterable<Int>.map(\n    transform: (Int) -> String\n): List<String>"),
        ("val c: Cha‸nnel<Int>? = null", "interface Channel<E> : SendChannel<E>, ReceiveChannel<E>"),
        ("val ‸x = unknown", ""),
        ("// la‸unch", ""),
    ] {
        assert_eq!(hovered(source).split(" | ").next(), Some(expected), "{source}");
    }
}

#[test]
fn hover_shows_the_first_paragraph_of_the_kdoc() {
    assert_eq!(
        hovered("del‸ay(1.seconds)"),
        "suspend fun delay(duration: Duration): Unit | Suspends for this long, leaving the thread free. | kotlinx.coroutines"
    );
    assert_eq!(
        hovered("/**\n * Adds [a]\n * to `b[0]`.\n *\n * More.\n */\nfun f(a: Int) = a\n‸f(1)"),
        "fun f(a: Int): Int | Adds `a` to `b[0]`."
    );
}

#[test]
fn any_place_in_a_program_that_is_cut_short_can_be_asked_about() {
    let mut random = fastrand::Rng::with_seed(1);
    for (_, source, _) in crate::types::cases("language") {
        let source = &source[..source.floor_char_boundary(random.usize(..=source.len()))];
        let offset = random.u32(..source.len() as u32 + 2);
        let typed = ENGINE.complete(source, offset).typed;
        assert!(source[..source.floor_char_boundary(offset as usize)].ends_with(&typed), "{source}");
        assert!(ENGINE.hover(source, offset).is_none_or(|(span, _)| span.contains(offset)), "{source}");
    }
}

#[test]
fn a_snippet_past_the_work_limit_is_answered_and_spoils_no_later_one() {
    let deepening: String = (0..3000).map(|n| format!("val a{} = listOf(a{n})\n", n + 1)).collect();
    let marked = format!("val a0 = 1\n{deepening}a3000.si‸ze");
    assert_eq!((offered(&marked), hovered(&marked)), (Vec::new(), String::new()));
    assert_eq!(offered("listOf(1).siz‸"), ["size: Int"]);
}
