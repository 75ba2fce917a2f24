//! The checker: the library's own code, and what is said about snippets.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use coroscope::library::sources;
use coroscope::syntax::{Diagnostic, LineIndex};
use coroscope::types::Library;

pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::new(sources(), []));

/// One `line: message` for each diagnostic, with a `?` before a warning.
fn said(source: &str) -> String {
    let lines = LineIndex::new(source);
    let show = |it: &Diagnostic| {
        format!("{}{}: {}", if it.is_error() { "" } else { "?" }, lines.line(it.span.start), it.message)
    };
    LIBRARY.check(source).diagnostics.iter().map(show).collect::<Vec<_>>().join("\n")
}

/// The name and the text of each recorded case of a topic, and the lines that kotlinc rejected.
pub fn cases(topic: &str) -> Vec<(String, String, BTreeSet<u32>)> {
    let entries = fs::read_dir(format!("{}/tests/cases/{topic}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let paths: BTreeSet<_> = entries.map(|entry| entry.unwrap().path().with_extension("kt")).collect();
    let case = |path: std::path::PathBuf| {
        let recording: serde_json::Value =
            serde_json::from_slice(&fs::read(path.with_extension("json")).ok()?).unwrap();
        let errors = recording["errors"].as_array().into_iter().flatten();
        let lines = errors.map(|error| error["line"].as_u64().unwrap() as u32).collect();
        Some((path.display().to_string(), fs::read_to_string(&path).unwrap(), lines))
    };
    paths.into_iter().filter_map(case).collect()
}

#[test]
fn every_library_body_checks() {
    let (sources, library) = (sources(), LIBRARY.whole());
    let mut module = library.check("");
    for function in module.symbols.function_ids() {
        module.body(function);
    }
    let faults = library.faults.iter().chain(&module.library_faults).map(|(path, fault)| {
        let text = sources.iter().find(|(own, _)| own == path).map_or("", |(_, text)| text);
        format!("{path}:{}: {}", LineIndex::new(text).line(fault.span.start), fault.message)
    });
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_member_of_a_string_is_constant_only_if_its_operands_are() {
    let constant =
        |value: &str| said(&format!("fun f() = \"a\"\nconst val A = \"a\"\nconst val B = {value}\nfun main() {{}}"));
    for value in ["A.length", "\"ab\".length + 1", "Int.MAX_VALUE.toLong()", "A[0]", "A.compareTo(A)"] {
        assert_eq!(constant(value), "", "{value}");
    }
    for value in ["f().length", "A[f().length]", "A.compareTo(f())"] {
        assert_eq!(constant(value), "3: the value of the 'const' property 'B' must be a constant", "{value}");
    }
}

#[test]
fn the_extensions_in_objects_are_known_from_the_start() {
    let names = |library: &Library| library.object_extensions().cloned().collect::<BTreeSet<_>>();
    assert_eq!(names(&LIBRARY), names(&LIBRARY.whole()));
}

#[test]
fn every_line_that_kotlinc_rejects_is_rejected_and_no_other() {
    for (name, source, expected) in cases("rejected").into_iter().filter(|(name, ..)| name.contains("many-mistakes")) {
        let (lines, module) = (LineIndex::new(&source), LIBRARY.check(&source));
        let errors = module.diagnostics.iter().filter(|it| it.is_error());
        let rejected: BTreeSet<u32> = errors.map(|error| lines.line(error.span.start)).collect();
        assert_eq!(rejected.symmetric_difference(&expected).collect::<Vec<_>>(), [&0; 0], "{name}");
    }
}

#[test]
fn the_mistakes_of_learners_are_named() {
    for (source, expected) in [
        (
            "fun f() = delay(1)",
            "1: the suspend function 'delay' can only be called from a coroutine or another suspend function",
        ),
        ("suspend fun f() = launch { }", "1: 'launch' needs a CoroutineScope, and there is none here"),
        ("val n: Int = async { 1 }", "1: type mismatch: 'Int' is expected, but this is 'Deferred<Int>'"),
        (
            "synchronized(this) { yield() }",
            "1: the suspend function 'yield' cannot be called inside a critical section",
        ),
        ("launch { log(\"started\") }", "1: unresolved reference 'log'"),
        ("val c = Channel(1)", "1: cannot infer a type for the type parameter 'E'"),
        ("val n = nothing\nprintln(listOf(n.a, n + 1).map { it.b })", "1: unresolved reference 'nothing'"),
    ] {
        assert_eq!(said(source), expected);
    }
}

#[test]
fn real_names_that_are_missing_are_not_the_users_fault() {
    assert_eq!(said("import java.io.File"), "1: not supported: java.io.File");
    assert_eq!(said("String::class.members"), "1: not supported: KClass.members");
    assert_eq!(said("intArrayOf(1, 2).reverse(0, 1)"), "1: not supported: this overload of reverse");
    assert_eq!(said("intArrayOf(1, 2).reverse(0)"), "1: too many arguments for 'reverse'");
    assert_eq!(said("java.time.Duration.ofSeconds(1, 2)"), "1: not supported: this overload of ofSeconds");
    assert_eq!(said("\"ab\".reduceRight { a, _ -> a }"), "1: not supported: String.reduceRight");
    assert_eq!(said("printn(1)"), "1: unresolved reference 'printn'");
}

#[test]
fn only_a_file_from_the_librarys_own_tree_may_import_its_test_packages() {
    let import = "import kotlinx.coroutines.fixtures.*";
    assert_eq!(said(&format!("package kotlinx.coroutines.sample\n{import}")), "");
    assert_eq!(said(import), "1: unresolved reference 'kotlinx.coroutines.fixtures'");
}

#[test]
fn each_fix_mends_what_it_is_offered_for() {
    for (source, is_slip) in [
        ("import kotlinx.coroutines.*\nval numbers = flowOf(1)", true),
        ("import kotlinx.coroutines.*\ndelay(5.seconds)", true),
        ("import kotlinx.coroutines.*\nval began = currentTimeMillis()", true),
        ("import kotlinx.coroutines.*\nsleep(100)", true),
        ("fun main() = runBlocking { launch { } }", true),
        ("GlobalScope.launch { }", true),
        ("fun load() { delay(1) }", false),
        ("val pause = 5\ndelay(pause * 2)", false),
        ("val n: Int = async { 1 }", false),
        ("fun f(job: Job?) = job.start()", false),
        ("fun CoroutineScope.f() { launch { return } }", false),
        ("fun main() {\n    launch { }\n}", false),
        ("suspend fun f() = launch { }", false),
        ("suspend fun f(): Int {\n    val n = async { 1 }\n    return n.await()\n}", false),
        ("launch { }.await()", false),
        ("async { \"a\" }.length", false),
        ("fun f(d: Deferred<String>?) = runBlocking { d?.uppercase() }", false),
        ("val a = async { 1 }\nval sum: Int = a + async { 2 }", false),
        ("val twice = async { 1 } * 2", false),
        ("listOf(async { 1 }).await()", false),
        ("class A : Runnable { override fun run() { delay(1) } }", false),
        ("class Model : ViewModel() { fun load() { launch { } } }", false),
        ("flow<Int> { send(1) }", false),
        ("channelFlow<Int> { emit(1) }", false),
        ("withContext(IO) { }", false),
        ("withContext(Dispatchers.io) { }", false),
        ("withContext(Dispatcher.IO) { }", false),
        ("lanuch { }", false),
        ("val counter = 1\nprintln(\"$conuter\")", false),
        ("val d: Defered<Int>? = null", false),
        ("launch { }.cancel", false),
        ("val n = 0\nn++", false),
        ("fun f() { val n = 0; n = 1 }", false),
        ("class A { fun toString() = \"a\" }", false),
    ] {
        let diagnostics = LIBRARY.check(source).diagnostics;
        let [only] = diagnostics.as_slice() else { panic!("{source}\n{}", said(source)) };
        assert_eq!(only.is_error(), !is_slip, "{source}");
        let mut mended = source.to_owned();
        for edit in only.fix.as_ref().expect(source).edits.iter().rev() {
            mended.replace_range(edit.span.start as usize..edit.span.end as usize, &edit.text);
        }
        assert_eq!(said(&mended), "", "{mended}");
    }
}

#[test]
fn bare_statements_share_their_properties_with_the_snippets_functions() {
    let source = "var job: Job? = null\nfun stop() = job?.cancel()\njob = launch { }\njob.join()\nval isActive = 1\nisActive + 1";
    assert_eq!(said(source), "");
    assert_eq!(LIBRARY.check(source).script.map(|span| span.slice(source).lines().count()), Some(4));
    assert_eq!(said("val (a, _, c) = Triple(1, 2, \"c\")\nfun sum(): Int = a + c.length\nprintln(sum())"), "");
    let source = "fun f() {}\nval job = launch { }\njob.join()";
    assert_eq!(LIBRARY.check(source).script.map(|span| span.slice(source)), source.split_once('\n').map(|it| it.1));
    assert_eq!(said("println(early)\nval early = 1"), "1: 'early' must be initialized before it is read");
    assert_eq!(said("fun main() {}\nprintln()"), "2: in a file with a 'main', a statement must be inside a function");
}

#[test]
fn types_that_grow_without_end_meet_a_limit() {
    let doubling = format!("val a = 1{}", ".let { it to it }".repeat(60));
    assert_eq!(said(&doubling), "1: not supported: types made of over 2000 parts");
    let chain: String = (0..2000).map(|n| format!("fun f{n}() = f{}()\n", n + 1)).collect();
    let checker = std::thread::Builder::new().stack_size(8 << 20).spawn(move || said(&chain));
    assert!(checker.unwrap().join().unwrap().contains("past the nesting limit"));
}

#[test]
fn what_is_read_and_written_is_not_doubled() {
    assert_eq!(said(&format!("title {}", "-".repeat(120))), "1: unresolved reference 'title'");
}

#[test]
fn code_may_be_nested_as_deep_as_the_limit_says() {
    let check = || {
        for open in
            ["run { ", "launch { ", "val a = async { ", "if (true) { ", "listOf(1).forEach { ", "try { 1 } finally { "]
        {
            assert_eq!(said(&format!("{}1{}", open.repeat(199), " }".repeat(199))), "", "{open}");
        }
        assert_eq!(said(&format!("{}1{}", "println(run { ".repeat(100), " })".repeat(100))), "");
    };
    std::thread::Builder::new().stack_size(8 << 20).spawn(check).unwrap().join().unwrap();
}

/// Swaps and drops words, which mostly leaves the syntax whole and the types in ruins.
#[test]
fn mangled_programs_give_errors_within_the_text() {
    let mut random = fastrand::Rng::with_seed(1);
    for (_, source, _) in cases("language") {
        let words: Vec<&str> = source.split_inclusive(|it: char| !it.is_alphanumeric()).collect();
        for _ in 0..4 {
            let mut mangled: Vec<String> = words.iter().map(|word| (*word).to_owned()).collect();
            for _ in 0..random.usize(1..12) {
                let other = words[random.usize(..words.len())].trim_end_matches(|it: char| !it.is_alphanumeric());
                let word = &mut mangled[random.usize(..words.len())];
                let letters = word.trim_end_matches(|it: char| !it.is_alphanumeric()).len();
                word.replace_range(..letters, if letters > 0 { other } else { "" });
            }
            let text = mangled.concat();
            for diagnostic in LIBRARY.check(&text).diagnostics {
                assert!(text.get(diagnostic.span.start as usize..diagnostic.span.end as usize).is_some(), "{text}");
            }
        }
    }
}
