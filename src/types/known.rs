//! The classes that the language's rules name. They have fixed ids.

use super::tree::Numeric;
use super::{ClassId, Type};

/// The most inputs that a function type may have.
pub const MAX_ARITY: usize = 12;
/// The most inputs that a function reference may have and still know its name.
pub const MAX_REFERENCE_ARITY: usize = 4;

macro_rules! known_classes {
    ($($constant:ident $name:literal)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Order { $($constant),* }

        const NAMES: &[&str] = &[$($name),*];

        impl ClassId {
            $(pub const $constant: ClassId = ClassId(Order::$constant as u32);)*
        }
    };
}

known_classes! {
    ANY "Any" NOTHING "Nothing" UNIT "Unit" STRING "String" ENUM "Enum" ANNOTATION "Annotation" FUNCTION "Function"
    COMPARABLE "Comparable" KCLASS "KClass" ARRAY "Array"
    BOOLEAN "Boolean" CHAR "Char" BYTE "Byte" SHORT "Short" INT "Int" LONG "Long" FLOAT "Float" DOUBLE "Double"
    BOOLEAN_ARRAY "BooleanArray" CHAR_ARRAY "CharArray" BYTE_ARRAY "ByteArray" SHORT_ARRAY "ShortArray"
    INT_ARRAY "IntArray" LONG_ARRAY "LongArray" FLOAT_ARRAY "FloatArray" DOUBLE_ARRAY "DoubleArray"
}

const FIRST_FUNCTION: usize = NAMES.len();
pub const KNOWN_CLASSES: usize = FIRST_FUNCTION + 2 * (MAX_ARITY + 1);
/// From a primitive class to its array class.
const ARRAY_OFFSET: u32 = ClassId::BOOLEAN_ARRAY.0 - ClassId::BOOLEAN.0;

impl ClassId {
    /// The id that is kept for a top-level class of the builtins.
    pub(crate) fn reserved_for(name: &str) -> Option<ClassId> {
        let function = |prefix, is_suspend| ClassId::function(name.strip_prefix(prefix)?.parse().ok()?, is_suspend);
        let named = NAMES.iter().position(|known| *known == name).map(|index| ClassId(index as u32));
        named.or_else(|| function("Function", false)).or_else(|| function("SuspendFunction", true))
    }

    pub fn function(arity: usize, is_suspend: bool) -> Option<ClassId> {
        (arity <= MAX_ARITY).then(|| ClassId((FIRST_FUNCTION + 2 * arity + usize::from(is_suspend)) as u32))
    }

    /// For a function class, whether it is a suspending one.
    pub fn function_kind(self) -> Option<bool> {
        let index = self.0 as usize;
        (FIRST_FUNCTION..KNOWN_CLASSES).contains(&index).then(|| (index - FIRST_FUNCTION) % 2 == 1)
    }

    /// `Boolean`, `Char` or a number class.
    pub fn is_primitive(self) -> bool {
        (ClassId::BOOLEAN..=ClassId::DOUBLE).contains(&self)
    }

    pub fn is_array(self) -> bool {
        self == ClassId::ARRAY || self.primitive_element().is_some()
    }

    pub(crate) fn is_integer(self) -> bool {
        (ClassId::BYTE..=ClassId::LONG).contains(&self)
    }

    pub(crate) fn primitive_element(self) -> Option<ClassId> {
        (ClassId::BOOLEAN_ARRAY..=ClassId::DOUBLE_ARRAY).contains(&self).then(|| ClassId(self.0 - ARRAY_OFFSET))
    }

    pub fn numeric(self) -> Option<Numeric> {
        Some(match self {
            ClassId::CHAR => Numeric::Char,
            ClassId::BYTE => Numeric::Byte,
            ClassId::SHORT => Numeric::Short,
            ClassId::INT => Numeric::Int,
            ClassId::LONG => Numeric::Long,
            ClassId::FLOAT => Numeric::Float,
            ClassId::DOUBLE => Numeric::Double,
            _ => return None,
        })
    }
}

impl Type {
    /// The array that a `vararg` parameter of this type is.
    pub(crate) fn vararg_array(&self) -> Type {
        match self.class() {
            Some(class) if class.is_primitive() && !self.is_marked_nullable() => {
                Type::of(ClassId(class.0 + ARRAY_OFFSET))
            }
            _ => Type::generic(ClassId::ARRAY, [Type::at_most(self.clone())]),
        }
    }

    pub(crate) fn array_element(&self) -> Option<Type> {
        let class = self.class().filter(|class| class.is_array() && !self.is_marked_nullable())?;
        class.primitive_element().map(Type::of).or_else(|| self.arguments().first().map(Type::upper))
    }
}

/// The simple names of the classes with fixed ids.
pub fn names() -> impl Iterator<Item = String> {
    let functions = (0..=MAX_ARITY).flat_map(|arity| [format!("Function{arity}"), format!("SuspendFunction{arity}")]);
    NAMES.iter().map(|name| (*name).to_owned()).chain(functions)
}

/// The paths and texts of the library files that declare a class for each number of inputs.
pub fn function_classes() -> [(String, String); 3] {
    let mut plain = String::from("package kotlin\n");
    let mut suspending = String::from("package kotlin.coroutines\n");
    let mut references = String::from("package kotlin.reflect\n");
    for arity in 0..=MAX_ARITY {
        let list = |item: fn(usize) -> String| (1..=arity).map(item).collect::<String>();
        let (variables, arguments) = (list(|n| format!("in P{n}, ")), list(|n| format!("P{n}, ")));
        let parameters = list(|n| format!("p{n}: P{n}, "));
        for (text, prefix, modifier) in [(&mut plain, "", ""), (&mut suspending, "Suspend", "suspend")] {
            let name = format!("{prefix}Function{arity}");
            *text += &format!(
                "interface {name}<{variables}out R> : Function<R> {{ {modifier} operator fun invoke({parameters}): R }}\n"
            );
            if arity <= MAX_REFERENCE_ARITY {
                references += &format!(
                    "class K{name}<{variables}out R> internal constructor(name: String, \
                     function: {name}<{arguments}R>, target: Int, receiver: Any?) : \
                     FunctionReference<R>(name, target, receiver), {name}<{arguments}R> by function\n"
                );
            }
        }
    }
    [("Functions", plain), ("SuspendFunctions", suspending), ("FunctionReferences", references)]
        .map(|(name, text)| (format!("builtins/{name}.kt"), text))
}
