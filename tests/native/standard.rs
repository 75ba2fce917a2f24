//! What stands in for parts of the standard library gives the same answers.

use coroscope::{real, unicode};

#[test]
fn characters_have_the_same_properties_and_cases() {
    // The planes beyond have no letters with case.
    for it in ('\0'..'\u{20000}').chain(['\u{20000}', '\u{e0041}', char::MAX]) {
        let ours = [unicode::is_alphabetic, unicode::is_alphanumeric, unicode::is_uppercase, unicode::is_lowercase];
        let theirs = [it.is_alphabetic(), it.is_alphanumeric(), it.is_uppercase(), it.is_lowercase()];
        assert_eq!(ours.map(|test| test(it)), theirs, "{it:?}");
        let text = format!("aΣ{it} aΣ{it}a {it}Σ");
        assert_eq!((unicode::uppercase(&text), unicode::lowercase(&text)), (text.to_uppercase(), text.to_lowercase()));
    }
    let codes = ['A' as u32, 'ǅ' as u32, '٣' as u32, '€' as u32, 0x2028, 0xD800, 0xE000, 0x10FFFF];
    assert_eq!(codes.map(unicode::category), ["Lu", "Lt", "Nd", "Sc", "Zl", "Cs", "Co", "Cn"]);
}

fn assert_read_alike(text: &str) {
    assert_eq!(real::double(text).map(f64::to_bits), text.parse().ok().map(f64::to_bits), "{text}");
    assert_eq!(real::float(text).map(f32::to_bits), text.parse().ok().map(f32::to_bits), "{text}");
}

#[test]
fn numbers_are_read_alike() {
    let edges = "0 -0 +0.0 . 1. .5 -.e1 1e 1e+ e1 --1 +-1 1e-+1 1.2.3 1_0 0e999999999999999999999 1e999999999999999999999 \
        1e-999999999999999999999 1.7976931348623158e308 1.7976931348623159e308 2.4703282292062327e-324 \
        2.4703282292062328e-324 1e-329 3.4028235677973366e38 3.4028235677973367e38 7.006492321624085e-46 \
        7.006492321624086e-46 9007199254740993 9007199254740995 16777217 9999999999999999999e27 1e-27 ";
    edges.split(' ').for_each(assert_read_alike);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let digits: String = (0..random.usize(1..24)).map(|_| random.digit(10)).collect();
        let (whole, fraction) = digits.split_at(random.usize(..=digits.len()));
        let reach = if random.bool() { 50 } else { 350 };
        assert_read_alike(&format!("{whole}.{fraction}e{}", random.i32(-reach..reach)));
    }
    for _ in 0..300 {
        let below = f32::from_bits(random.u32(..f32::MAX.to_bits()));
        let halfway = format!("{:.900}", f64::from(below).midpoint(below.next_up().into()));
        assert_read_alike(&halfway);
        assert_read_alike(&(halfway + "1"));
        let halfway = (random.u128(1 << 52..1 << 53) * 2 + 1) << random.u32(..70);
        [format!("{halfway}"), format!("{halfway}.{:0900}", 1)].iter().for_each(|text| assert_read_alike(text));
    }
}
