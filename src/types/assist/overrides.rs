//! Completion of the member that follows `override`.

use super::{Completion, CompletionKind};
use crate::syntax::ast::Modifier;
use crate::types::*;
use crate::unicode;

/// The words between an `override` and the end of `before`, if those are all that a member's name could follow.
pub(super) fn words_after_override(before: &str) -> Option<&str> {
    let line = before.rsplit('\n').next()?;
    let (earlier, words) = line.rsplit_once("override ")?;
    let is_own_word = !earlier.ends_with(|last: char| unicode::is_alphanumeric(last) || last == '_');
    let fits = words.split_whitespace().all(|word| ["suspend", "fun", "val", "var"].contains(&word));
    (is_own_word && fits).then_some(words)
}

impl Module {
    /// For the class that declares a function at `span`. `words` are those that have been written after `override`.
    pub(super) fn complete_override(&self, span: Span, words: &str) -> Vec<Completion> {
        let is_it = |function: &&Function| function.span == span && self.symbols[function.file].is_snippet;
        let declared = self.symbols.function_ids().map(|id| &*self.symbols[id]).find(is_it);
        let Some(class) = declared.and_then(Function::class) else { return Vec::new() };
        let inherited = self.all_members(self.symbols[class].ty()).into_iter().filter_map(|it| self.function_of(it));
        let items = inherited.filter_map(|member| self.override_completion(class, member));
        // `var` may override `val`, and `suspend` may still be missing.
        let fits = |item: &Completion| {
            words.split_whitespace().all(|word| item.prefix.contains(if word == "var" { "va" } else { word }))
        };
        let keep_var = |item: Completion| match words.contains("var") {
            true => Completion { prefix: item.prefix.replacen("val ", "var ", 1), ..item },
            false => item,
        };
        items.filter(fits).map(keep_var).collect()
    }

    fn override_completion(&self, class: ClassId, member: FunctionId) -> Option<Completion> {
        let function = &self.symbols[member];
        let owner = function.class().filter(|&owner| owner != class && function.modifiers.is_overridable())?;
        let known = self.substitution_as(self.symbols[class].ty(), owner);
        let description = self.describe_function(member, &known);
        self.weight(function.file, &function.annotations, &description)?;
        let signature = self.signature_with(member, &|ty| self.show_with(ty, &known), usize::MAX).replace(" = …", "");
        let is_function = function.kind == FunctionKind::Function;
        let name_end = signature.find(&format!("{}{}", function.name, if is_function { '(' } else { ':' }))?;
        let (prefix, rest) = (&signature[..name_end], &signature[name_end + function.name.len()..]);
        let shape = rest.strip_suffix(": Unit").filter(|_| is_function).unwrap_or(rest);
        let weight = match owner {
            _ if function.modifiers.has(Modifier::Abstract) => 90,
            ClassId::ANY => 20,
            _ => 50,
        };
        Some(Completion {
            prefix: prefix.into(),
            shape: shape.into(),
            suffix: format!("{shape}{}", if is_function { " {\n\t${}\n}" } else { " = ${}" }),
            ..Completion::new(&function.name, CompletionKind::of(function), weight, description)
        })
    }
}
