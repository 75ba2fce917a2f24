//! The library's Kotlin files.
//!
//! Kotlin repeats one API for iterables, sequences, nine kinds of array and several kinds of number. Here such an API
//! is written once, in a file whose first line is `// For each of: Iterable Array Int`, and copied for each of those
//! receivers with these words replaced:
//!
//! | word | for `Iterable` | for `IntArray` | for `Int` |
//! | --- | --- | --- | --- |
//! | `Self`, also inside a name | `Iterable<T>` | `IntArray` | `Int` |
//! | `T`; `Elem` inside a name | stays | `Int`, and `T` is no longer a type parameter | `Int` |
//! | `Home` | `kotlin.collections` | `kotlin.collections` | `kotlin` |
//! | `Noun`, for messages | `Collection` | `Array` | |
//! | `Size` | `size` | `size` | |

#[cfg(embeds_library)]
include!(concat!(env!("OUT_DIR"), "/dictionary.rs"));

const TEMPLATE_MARK: &str = "// For each of:";
const PRIMITIVE_ARRAYS: &str = "IntArray LongArray DoubleArray FloatArray ShortArray ByteArray CharArray BooleanArray";

/// The path and text of each file, in a fixed order.
pub fn sources() -> Vec<(String, String)> {
    files_of(&bundle())
}

/// A wasm build has an empty comment in the place of each KDoc. This takes them from the build script's `kdoc.txt`.
pub fn sources_with(kdoc: &str) -> Vec<(String, String)> {
    let (mut comments, mut documented) = (kdoc.split_inclusive("*/"), String::new());
    for code in bundle().split("/**/") {
        documented.extend([code, comments.next().unwrap_or_default()]);
    }
    files_of(&documented)
}

fn files_of(bundle: &str) -> Vec<(String, String)> {
    let (mut parts, mut sources) = (bundle.split('\0'), Vec::new());
    while let (Some(path), Some(text)) = (parts.next(), parts.next()) {
        match text.lines().next().and_then(|line| line.strip_prefix(TEMPLATE_MARK)) {
            Some(names) => {
                for name in names.replace("primitive-arrays", PRIMITIVE_ARRAYS).split_whitespace() {
                    sources.push((format!("{path}#{name}"), Receiver::named(name).instantiate(text)));
                }
            }
            None => sources.push((path.into(), text.into())),
        }
    }
    sources
}

/// From the checkout, so that editing a file needs no rebuild.
#[cfg(not(embeds_library))]
fn bundle() -> String {
    super::bundle::read().expect("a debug build runs beside its checkout")
}

/// From what `src/build/words.rs` made of it.
#[cfg(embeds_library)]
fn bundle() -> String {
    let words: Vec<&str> = WORDS.split('\0').collect();
    let mut coded = include_bytes!(concat!(env!("OUT_DIR"), "/library.bin")).iter().copied();
    let mut text = Vec::with_capacity(coded.len() * 2);
    while let Some(byte) = coded.next() {
        let place = match usize::from(byte).checked_sub(128) {
            None => {
                text.push(byte);
                continue;
            }
            Some(short @ ..SHORT_CODES) => short,
            Some(long) => SHORT_CODES + (long - SHORT_CODES) * 128 + coded.next().map_or(0, usize::from) % 128,
        };
        text.extend_from_slice(words[place].as_bytes());
    }
    String::from_utf8(text).expect("the words are whole characters")
}

struct Receiver<'a> {
    written: &'a str,
    element: &'a str,
    home: &'a str,
    noun: &'a str,
}

impl<'a> Receiver<'a> {
    fn named(name: &'a str) -> Self {
        const COLLECTIONS: &str = "kotlin.collections";
        let (written, element, home, noun) = match (name, name.strip_suffix("Array")) {
            ("Iterable", _) => ("Iterable<T>", "T", COLLECTIONS, "Collection"),
            ("Collection", _) => ("Collection<T>", "T", COLLECTIONS, "Collection"),
            ("List", _) => ("List<T>", "T", COLLECTIONS, "List"),
            ("Sequence", _) => ("Sequence<T>", "T", "kotlin.sequences", "Sequence"),
            ("CharSequence", _) => (name, "Char", "kotlin.text", "Char sequence"),
            ("Array", _) => ("Array<out T>", "T", COLLECTIONS, "Array"),
            (_, Some(element)) => (name, element, COLLECTIONS, "Array"),
            _ => (name, name, "kotlin", name),
        };
        Self { written, element, home, noun }
    }

    fn instantiate(&self, template: &str) -> String {
        let mut text = String::with_capacity(template.len() * 5 / 4);
        let mut rest = template;
        // Every placeholder starts with a capital letter, and a list of type parameters with " <T".
        while let Some(at) = rest.bytes().position(|byte| byte.is_ascii_uppercase()) {
            text.push_str(&rest[..at]);
            rest = &rest[at..];
            if self.element != "T"
                && text.ends_with(" <")
                && let Some(after) = ["T> ", "T : Comparable<T>> ", "T, "].iter().find_map(|own| rest.strip_prefix(own))
            {
                if rest.as_bytes()[1] != b',' {
                    text.pop();
                }
                rest = after;
                continue;
            }
            let length = 1 + rest[1..].bytes().take_while(u8::is_ascii_lowercase).count();
            let (word, after) = rest.split_at(length);
            let is_name_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
            let stands_alone = !text.ends_with(is_name_part) && !after.starts_with(is_name_part);
            text.push_str(match word {
                "Self" => self.written,
                "Elem" => self.element,
                "T" if stands_alone => self.element,
                "Home" if stands_alone => self.home,
                "Noun" if stands_alone => self.noun,
                "Size" if stands_alone && self.written == "CharSequence" => "length",
                "Size" if stands_alone => "size",
                _ => word,
            });
            rest = after;
        }
        text + rest
    }
}
