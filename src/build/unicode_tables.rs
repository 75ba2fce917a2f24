//! Writes the tables of `src/unicode.rs`, from those of the standard library and of `unicode-properties`.

use std::collections::HashMap;
use std::hash::Hash;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

const BLOCK: usize = 256;

pub fn source() -> String {
    let characters = || (0..=char::MAX.into()).map(char::from_u32);
    let properties = table("PROPERTIES", "Properties", characters().map(properties), |(category, flags)| {
        let [alphabetic, numeric, uppercase, lowercase, case_ignorable] = flags;
        format!(
            "Properties {{ category: {category}, is_alphabetic: {alphabetic}, is_numeric: {numeric}, \
             is_uppercase: {uppercase}, is_lowercase: {lowercase}, is_case_ignorable: {case_ignorable} }}"
        )
    });
    let cases = table("CASES", "Case", characters().map(|it| it.map_or((0, 0), offsets)), |(upper, lower)| {
        format!("Case {{ upper: {upper}, lower: {lower} }}")
    });
    let long_capitals = characters().flatten().filter(|it| it.to_uppercase().len() > 1);
    let long_capitals: String = long_capitals.map(|it| format!("{it}{} ", it.to_uppercase())).collect();
    format!("const BLOCK: usize = {BLOCK};\n{properties}{cases}const LONG_CAPITALS: &str = {long_capitals:?};\n")
}

fn properties(character: Option<char>) -> (u8, [bool; 5]) {
    let Some(it) = character else { return (GeneralCategory::Surrogate as u8, [false; 5]) };
    let category = it.general_category();
    let is_assigned = !matches!(category, GeneralCategory::Unassigned | GeneralCategory::PrivateUse);
    let is_case_ignorable = is_assigned && is_case_ignorable(it);
    (category as u8, [it.is_alphabetic(), it.is_numeric(), it.is_uppercase(), it.is_lowercase(), is_case_ignorable])
}

/// The standard library shows this only in the form that it gives a sigma: it looks past such a character.
fn is_case_ignorable(character: char) -> bool {
    let is_final_before = |rest: &str| format!("aΣ{character}{rest}").to_lowercase().starts_with("aς");
    is_final_before("") && !is_final_before("a")
}

/// How far away its capital is, if that is one character, and the first character of its small form.
fn offsets(character: char) -> (i32, i32) {
    let offset = |other: Option<char>| other.map_or(0, |other| other as i32 - character as i32);
    let mut capital = character.to_uppercase();
    (if capital.len() == 1 { offset(capital.next()) } else { 0 }, offset(character.to_lowercase().next()))
}

fn table<T: Clone + Eq + Hash>(
    name: &str,
    kind: &str,
    values: impl Iterator<Item = T>,
    written: impl Fn(T) -> String,
) -> String {
    let (values, places) = distinct(values);
    let (blocks, block_of) = distinct(places.chunks(BLOCK));
    let values = values.into_iter().map(written).collect::<Vec<_>>().join(", ");
    format!(
        "static {name}: Table<{kind}> = Table {{ block_of: &{block_of:?}, blocks: &{blocks:?}, values: &[{values}] }};\n"
    )
}

/// Gives each item once, and for each of all the items its place among those.
fn distinct<T: Clone + Eq + Hash>(items: impl Iterator<Item = T>) -> (Vec<T>, Vec<u8>) {
    let (mut distinct, mut known, mut places) = (Vec::new(), HashMap::new(), Vec::<u8>::new());
    for item in items {
        // Most are like the one before, and this script runs unoptimised.
        let repeated = places.last().copied().filter(|last| distinct[usize::from(*last)] == item);
        places.push(repeated.unwrap_or_else(|| {
            *known.entry(item.clone()).or_insert_with(|| {
                distinct.push(item);
                u8::try_from(distinct.len() - 1).expect("a place fits a byte")
            })
        }));
    }
    (distinct, places)
}
