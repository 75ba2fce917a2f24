//! A few characters about a value, made without calling any of its code.

use super::{Field, Rt, Unpacked, Value, push_plain_text};

const MOST_UNITS: usize = 48;
const MOST_PARTS: usize = 4;
const DEPTH: u32 = 2;

impl Rt {
    pub fn sketch(self, value: Value) -> String {
        self.sketch_within(value, DEPTH)
    }

    fn sketch_within(self, value: Value, depth: u32) -> String {
        let mut plain = Vec::new();
        match value.unpack() {
            Unpacked::String(units) => {
                format!("\"{}\"", String::from_utf16_lossy(&units[..units.len().min(MOST_UNITS)]))
            }
            Unpacked::Float(number) => format!("{number:?}"),
            Unpacked::Double(number) => format!("{number:?}"),
            _ if push_plain_text(value, &mut plain) => String::from_utf16_lossy(&plain),
            _ => self.sketch_object(value, depth),
        }
    }

    fn sketch_object(self, value: Value, depth: u32) -> String {
        let name = self.simple_name(value);
        let (Some(object), Some(inner)) = (value.object(), depth.checked_sub(1)) else { return name.to_owned() };
        let class = self.class(object.class());
        let is = |jvm_name: &str| class.supertypes.iter().any(|&it| self.class(it).jvm_name == jvm_name);
        let list = |parts: &[Field<Value>]| {
            let shown = parts.iter().take(MOST_PARTS).map(|part| self.sketch_within(part.get(), inner));
            shown.chain((parts.len() > MOST_PARTS).then(|| "…".to_owned())).collect::<Vec<_>>().join(", ")
        };
        match object.words() {
            [entry, ..] if is("java.lang.Enum") => String::from_utf16_lossy(entry.get().text().unwrap_or_default()),
            [_changes, slots, start, count, ..] if is("java.util.StoredList") => {
                let slots = slots.get().object().map_or(&[][..], |array| array.words());
                let rest = slots.get(start.get().as_int() as usize..).unwrap_or_default();
                format!("[{}]", list(&rest[..rest.len().min(count.get().as_int() as usize)]))
            }
            [.., array] if is("java.util.Arrays$ArrayList") => self.sketch_object(array.get(), depth),
            [_changes, element @ ..] if is("java.util.Collections$SingletonList") || name == "EmptyList" => {
                format!("[{}]", list(element))
            }
            elements if class.jvm_name.starts_with('[') => format!("[{}]", list(elements)),
            parts if is("kotlin.Pair") || is("kotlin.Triple") => format!("({})", list(parts)),
            [index, element] if is("kotlin.collections.IndexedValue") => {
                format!("{}: {}", index.get().as_int(), self.sketch_within(element.get(), inner))
            }
            fields @ [_, ..] if class.in_snippet && class.simple_name.is_some() && !is("java.lang.Throwable") => {
                format!("{name}({})", list(fields))
            }
            _ => name.to_owned(),
        }
    }

    /// As `javaClass.simpleName`, but an anonymous class keeps its JVM name, less the package.
    pub fn simple_name(self, value: Value) -> &'static str {
        value.class().map(|class| self.class(class)).map_or("null", |class| {
            class.simple_name.as_deref().or(class.jvm_name.rsplit('.').next()).unwrap_or_default()
        })
    }
}
