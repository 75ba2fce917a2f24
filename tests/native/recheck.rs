//! A check after an edit says what a check of the same text from nothing does.

use coroscope::syntax::{Diagnostic, parse};
use coroscope::types::{Baseline, Module};

use crate::types::{LIBRARY, cases};

/// Checks each text in turn, and gives the last module.
fn after_edits(texts: &[&str]) -> Module {
    let mut baseline = Baseline::default();
    let compared = |text: &&str| {
        let (again, fresh) = (LIBRARY.recheck(text, &mut baseline), LIBRARY.check(text));
        assert_eq!(again.diagnostics, fresh.diagnostics, "{text}");
        if !parse(text).1.iter().any(Diagnostic::is_error) {
            assert_eq!(again.suspension_points, fresh.suspension_points, "{text}");
        }
        again
    };
    texts.iter().map(compared).reduce(|_, later| later).unwrap()
}

#[test]
fn an_edit_in_one_body_leaves_the_others_unchecked() {
    let text = |value: &str| {
        format!("suspend fun other() {{ fun own() {{}}; delay(1) }}\nfun main() = runBlocking {{ {value} }}")
    };
    let functions = |module: &Module| module.symbols.function_ids().count();
    let edited = text("println(2)");
    assert!(functions(&after_edits(&[&text("println(1)"), &edited])) < functions(&LIBRARY.check(&edited)));
}

#[test]
fn an_edit_that_shows_outside_its_body_is_followed_there() {
    let contract = "contract { returns() implies (value != null) }";
    let contracted = format!(
        "import kotlin.contracts.*\n@OptIn(ExperimentalContracts::class)\n\
         fun need(value: String?) {{ {contract}; value!! }}\nfun main() {{ val s = readlnOrNull(); need(s); s.length }}"
    );
    let rows = [
        ("fun f() = listOf(1).first()\nfun main() { f() * 2 }", "1", "\"1\""),
        ("fun main() = listOf(1).first()\nfun g() { main() * 2 }", "1", "\"1\""),
        ("fun f() { val a = 1 }\nfun main() { g() }\nfun g() {}", "fun g() {}", ""),
        ("fun f() { val a = 1 }\nfun main() { f() }", "val a = 1", "} fun f() {"),
        ("fun f() { 1 }\nfun main() { GlobalScope.launch {} }", "1", "@OptIn(DelicateCoroutinesApi::class) val a = 1"),
        ("fun f() { GlobalScope.launch {} }\nfun main() { GlobalScope.launch {} }", "GlobalScope.launch {}", "1"),
        ("var s: String? = \"\"\nfun f() { 1 }\nif (s != null) println(s.length)", "1", "s = null"),
        ("fun f(a: List<Int>) = 1\nfun f(a: List<Byte>) = 'c'\nfun main() { 2 }", "2", "3"),
        (&contracted, contract, "1"),
    ];
    for (text, old, new) in rows {
        after_edits(&[text, &text.replacen(old, new, 1), text]);
    }
}

#[test]
fn random_edits_of_the_cases_get_the_diagnostics_of_a_whole_check() {
    let mut random = fastrand::Rng::with_seed(7);
    for (_, source, _) in ["language", "flows"].into_iter().flat_map(cases).filter(|(_, source, _)| source.len() < 4000)
    {
        let mut texts = vec![source];
        for _ in 0..4 {
            let earlier = &texts[random.usize(..texts.len())];
            let mut parts: Vec<&str> = earlier.split_inclusive(if random.bool() { '\n' } else { ' ' }).collect();
            let (at, other) = (random.usize(..parts.len()), random.usize(..parts.len()));
            match random.u8(..3) {
                0 => _ = parts.remove(at),
                1 => parts.insert(at, parts[other]),
                _ => parts.insert(at, "\n"),
            }
            texts.push(parts.concat());
        }
        after_edits(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    }
}
