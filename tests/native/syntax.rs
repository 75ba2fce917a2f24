//! The parser: how it groups, what it reports and where, and that no text can break it.

use coroscope::syntax::ast::{Expr, ExprKind, Stmt, StmtKind, StringPart};
use coroscope::syntax::{LineIndex, Span, parse, parse_library};

/// Writes an expression with parentheses around every operation.
fn grouped(expr: &Expr, text: &str) -> String {
    let show = |expr: &Expr| grouped(expr, text);
    match &expr.kind {
        ExprKind::Binary { op_span, left, right, .. } => {
            format!("({} {} {})", show(left), op_span.slice(text), show(right))
        }
        ExprKind::Infix { name, left, right } => format!("({} {} {})", show(left), name.name, show(right)),
        ExprKind::Prefix { op, operand } => format!("({op:?} {})", show(operand)),
        ExprKind::As { value, ty, .. } => format!("({} as {})", show(value), ty.span.slice(text)),
        ExprKind::Member { receiver, name, .. } => format!("({}.{})", show(receiver), name.name),
        ExprKind::Call(call) => {
            let arguments: Vec<_> = call.arguments.iter().map(|it| &it.value).chain(&call.lambda).map(show).collect();
            format!("{}{}[{}]", show(&call.callee), "<>".repeat(call.type_arguments.len()), arguments.join(", "))
        }
        ExprKind::Literal(literal) => format!("{literal:?}"),
        ExprKind::String(parts) => {
            let part = |part: &StringPart| match part {
                StringPart::Text(units) => format!("{:?}", String::from_utf16_lossy(units)),
                StringPart::Expr(expr) => show(expr),
            };
            parts.iter().map(part).collect::<Vec<_>>().join("~")
        }
        _ => expr.span.slice(text).into(),
    }
}

fn statements(text: &str) -> String {
    let (file, errors) = parse(text);
    assert_eq!(errors, [], "in {text}");
    let show = |statement: &Stmt| match &statement.kind {
        StmtKind::Expr(expr) => grouped(expr, text),
        _ => statement.span.slice(text).into(),
    };
    file.statements.iter().map(show).collect::<Vec<_>>().join(" | ")
}

fn errors(text: &str) -> String {
    let lines = LineIndex::new(text);
    let errors = parse(text).1.into_iter().map(|error| {
        let position = lines.position(text, error.span.start);
        format!("{}:{} {}", position.line, position.column, error.message.trim_start_matches("syntax error: "))
    });
    errors.collect::<Vec<_>>().join(" | ")
}

fn fixed(text: &str) -> String {
    let mut result = text.to_string();
    for edit in parse(text).1.iter().flat_map(|error| &error.fix).flat_map(|fix| &fix.edits).rev() {
        result.replace_range(edit.span.start as usize..edit.span.end as usize, &edit.text);
    }
    result
}

#[test]
fn operators_group_by_precedence() {
    assert_eq!(statements("a || b && c == d < e"), "(a || (b && (c == (d < e))))");
    assert_eq!(statements("a in b ?: c to d..e + f * g"), "(a in (b ?: (c to (d .. (e + (f * g))))))");
    assert_eq!(statements("a - b - -c.d as T"), "((a - b) - ((Minus (c.d)) as T))");
    assert_eq!(statements("!!a"), "(Not (Not a))");
}

#[test]
fn a_line_break_ends_an_expression_unless_the_next_line_continues_it() {
    assert_eq!(statements("a\n- b\n(c)"), "a | (Minus b) | (c)");
    assert_eq!(statements("a\n.b\n?: c\n&& d"), "(((a.b) ?: c) && d)");
    assert_eq!(statements("f(a\n- b)"), "f[(a - b)]");
    assert_eq!(statements("f()\n{ a }\n"), "f[{ a }]");
    assert_eq!(statements("f\n{ a }"), "f | { a }");
    assert_eq!(statements("return\na"), "return | a");
}

#[test]
fn angle_brackets_are_type_arguments_only_before_a_call() {
    assert_eq!(statements("f<List<A>, (B) -> C>(a)"), "f<><>[a]");
    assert_eq!(statements("f(a < b, c > d)"), "f[(a < b), (c > d)]");
    assert_eq!(statements("a < b && c > (d)"), "((a < b) && (c > (d)))");
    assert_eq!(statements("f<A> { }"), "f<>[{ }]");
}

#[test]
fn soft_keywords_are_names_too() {
    assert_eq!(statements("value(data)\nopen = 1\nimport"), "value[data] | open = 1 | import");
    assert_eq!(errors("fun f() = if (a) b else value\nfun g() {}"), "");
    assert_eq!(statements("val a = 1\nget(\"/\")\nset.add(a)"), "val a = 1 | get[\"/\"] | (set.add)[a]");
    assert_eq!(statements("var a = 1\n  private set\nb"), "var a = 1\n  private set | b");
}

#[test]
fn literals_have_their_values() {
    assert_eq!(statements("0xFFL"), "Integer { value: 255, long: true, unsigned: false }");
    assert_eq!(statements("0b1_0u"), "Integer { value: 2, long: false, unsigned: true }");
    assert_eq!(statements("1e-3; .5f; '\\u0041'"), "Double(0.001) | Float(0.5) | Char(65)");
    assert_eq!(statements(r#""a\t$b.c${d + e}\$$ 1""#), r#""a\t"~b~".c"~(d + e)~"$$ 1""#);
    assert_eq!(statements("\"\"\"\\n\r\n\"$a\"\"\"\""), r#""\\n\n\""~a~"\"""#);
    assert_eq!(statements(r#"$$"$a $$b $$$c""#), r#""$a "~b~" $"~c"#);
}

#[test]
fn each_slip_is_one_error_at_its_place() {
    assert_eq!(errors("fun f() {\n  g(1, 2\n}\nfun h() {\n  val = 1\n}"), "2:9 expecting ')' | 5:6 expecting a name");
    assert_eq!(errors("fun f() {\r\n  g()\r\n\r\n"), "2:6 expecting '}'");
    assert_eq!(errors("val 名前 = \"😀\" 1"), "1:15 unexpected '1'");
    assert_eq!(errors("f(\"a\n)"), "1:5 expecting '\"' to end the string");
    assert_eq!(errors("f()\n}\ng(9223372036854775808)"), "2:1 this '}' closes nothing | 3:3 the value is out of range");
    assert_eq!(errors("class A(\n  val a: Int\n  val b: Int\n)"), "2:13 expecting ',' or ')'");
    assert_eq!(errors("val a = 1 | 2"), "1:11 unexpected character | (U+007C)");
    assert_eq!(errors("class A { f() }"), "1:11 expecting a member declaration");
}

#[test]
fn only_the_library_writes_platform_types() {
    assert_eq!(parse_library("val a: List<String!>! = b", Span::new(0, 25)).1, []);
    assert_ne!(errors("val a: String! = b"), "");
}

#[test]
fn pasted_markup_is_one_error_with_one_fix() {
    for (pasted, error, meant) in [
        ("```kotlin\nf()\n```\n", "1:1 this is a Markdown fence, not Kotlin", "f()\n"),
        (
            "f { a -&gt;\n a &amp;&amp; g&lt;A&gt;(&quot;b&quot;) }",
            "1:8 this is an HTML escape, not Kotlin",
            "f { a ->\n a && g<A>(\"b\") }",
        ),
        ("f { ... }", "1:5 '...' stands for code that was left out", "f {  }"),
        ("f(…)", "1:3 '…' stands for code that was left out", "f()"),
    ] {
        assert_eq!((errors(pasted).as_str(), fixed(pasted).as_str()), (error, meant));
    }
    assert_eq!(errors("val range = 0.0...5; val text = \"&lt; ... ```\""), "");
}

#[test]
fn pasted_spaces_are_spaces_and_pasted_punctuation_has_a_fix() {
    assert_eq!(statements("\u{feff}a\u{a0}+\u{3000}b\u{200b}"), "(a + b)");
    assert_eq!(errors("f(“a b”)"), "1:3 the curly quote “ (U+201C) is not Kotlin's \"");
    assert_eq!(errors("f(a，b)"), "1:4 the full-width character ， (U+FF0C) is not Kotlin's ,");
    assert_eq!(fixed("f（“a”，‘b’）；g(\"“c”\")"), "f(\"a\",'b');g(\"“c”\")");
    assert_eq!(fixed("val a = \"b”"), "val a = \"b\"");
}

#[test]
fn a_shebang_may_follow_a_byte_order_mark() {
    assert_eq!(statements("#!/usr/bin/env kotlin\na + b"), "(a + b)");
    assert_eq!(statements("\u{feff}#!/usr/bin/env kotlin\r\na + b"), "(a + b)");
}

#[test]
fn limits_are_named() {
    // An unoptimized parser needs a main thread's stack, where a test's thread has a quarter of that.
    std::thread::Builder::new().stack_size(8 << 20).spawn(exceed_limits).unwrap().join().unwrap();
}

fn exceed_limits() {
    let nested = |depth: usize| format!("{}1{}", "run { ".repeat(depth), " }".repeat(depth));
    assert_eq!(errors(&nested(200)), "");
    let chains = ["1 + ", "a.", "-", "if (a) b else ", "fun() = ", "while (a) ", "throw ", "a as () -> "];
    for text in chains.map(|link| link.repeat(20_000) + "-z").into_iter().chain([nested(201)]) {
        assert!(errors(&text).contains("nesting limit of 200"), "{}", &text[..20]);
    }
    assert_eq!(errors(&" ".repeat((1 << 20) + 1)), "1:1 the source is larger than the size limit of 1 MB");
}

#[test]
fn mangled_text_gives_errors_within_the_text() {
    let scraps: Vec<&str> =
        "( ) { } [ ] < > \" ' ` $ ${ \\ @ . ?. :: -> , ; \n /* */ “ ’ é 😀 0x 1e fun val else".split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for (_, source) in coroscope::library::sources() {
        for _ in 0..50 {
            let start = source.floor_char_boundary(random.usize(..source.len()));
            let mut text = source[start..source.floor_char_boundary(start + 600)].to_string();
            for _ in 0..random.usize(1..8) {
                let at = text.floor_char_boundary(random.usize(..=text.len()));
                let end = text.floor_char_boundary(at + random.usize(..4));
                text.replace_range(at..end, scraps[random.usize(..scraps.len())]);
            }
            for error in parse(&text).1 {
                assert!(text.get(error.span.start as usize..error.span.end as usize).is_some(), "in {text}");
            }
        }
    }
}
