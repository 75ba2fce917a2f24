//! What may be written at a place. A stand-in name is put there, so that half-typed code parses; then each name in
//! reach is resolved as if it stood in its place.

use super::imports::import_path;
use super::overrides::words_after_override;
use super::{Cursor, Description, Lookup};
use crate::syntax::ast::{Ident, Modifier};
use crate::types::calls::{Form, Offer, Receiver, Request};
use crate::types::imports::Container;
use crate::types::scope::Entry;
use crate::types::tree::ExprKind;
use crate::types::ty::Substitution;
use crate::types::type_refs::Classifier;
use crate::types::*;
use crate::unicode;

const STAND_IN: &str = "coroscopeCursor";
const KEYWORDS: &str = "val var fun if else when for while do try catch finally throw return break continue true false \
                        null this super object class interface data private override suspend import is in";
const INFIX_KEYWORDS: &str = "else catch finally in is as";

#[derive(Debug, Default, serde::Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Completions {
    /// The part of a name that stands before the place.
    pub typed: String,
    /// The text before `typed` that an item's `prefix` replaces.
    pub replaced: String,
    /// By name. All start with the first letter of `typed`, in either case; the editor filters them further.
    pub items: Vec<Completion>,
}

#[derive(Debug, serde::Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Completion {
    pub name: String,
    pub kind: CompletionKind,
    /// What is shown after the name: `(timeMillis)`, ` { }`.
    pub shape: String,
    /// Its type or its result; or empty.
    pub result: String,
    /// What is inserted before the name.
    pub prefix: String,
    /// What is inserted after the name, with `${}` where the caret goes.
    pub suffix: String,
    /// From -99 to 99: how likely it is to be meant.
    pub weight: i8,
    pub description: Description,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub enum CompletionKind {
    Variable,
    Function,
    Suspend,
    Class,
    Argument,
    Keyword,
    Package,
}

impl CompletionKind {
    pub(super) fn of(function: &Function) -> CompletionKind {
        match function.kind {
            FunctionKind::Getter(_) => CompletionKind::Variable,
            _ if function.modifiers.has(Modifier::Suspend) => CompletionKind::Suspend,
            _ => CompletionKind::Function,
        }
    }
}

impl Completion {
    pub(super) fn new(name: &str, kind: CompletionKind, weight: i8, description: Description) -> Completion {
        let (shape, result, prefix, suffix) = Default::default();
        Completion { name: name.into(), kind, shape, result, prefix, suffix, weight, description }
    }
}

impl Library {
    /// It is quickest on a `whole` library, since it looks at all of it.
    pub fn complete(&self, source: &str, offset: u32) -> Completions {
        let is_name_part = |it: char| it == '_' || unicode::is_alphanumeric(it);
        let (before, after) = source.split_at(source.floor_char_boundary(offset as usize));
        let (start, rest) = (before.trim_end_matches(is_name_part), after.trim_start_matches(is_name_part));
        let typed = &before[start.len()..];
        let first_letter = |name: &str| name.chars().next().map(|first| first.to_ascii_lowercase());
        let is_wanted = |name: &str| typed.is_empty() || first_letter(name) == first_letter(typed);
        let has_arguments = rest.trim_start_matches(' ').starts_with(['(', '{']) || rest.starts_with('<');
        let replaced = words_after_override(start);
        let items = match (import_path(start), replaced) {
            (Some(path), _) => {
                self.check_at("", Span::default()).map(|(mut it, _)| it.complete_import(&path, &is_wanted))
            }
            (_, Some(words)) => {
                let before = start[..start.len() - words.len()].to_owned() + "fun ";
                let checked = self.check_stand_in(&before, &[if has_arguments { "" } else { "() {}" }, rest].concat());
                checked.map(|(module, cursor)| module.complete_override(cursor.name.span, words))
            }
            _ => self.check_stand_in(start, rest).and_then(|(mut it, cursor)| it.complete_name(cursor, &is_wanted)),
        };
        let mut items = items.unwrap_or_default();
        items.retain(|item| is_wanted(&item.name));
        if has_arguments || start.ends_with("::") || start.ends_with('$') {
            items.iter_mut().for_each(|item| item.suffix.clear());
        }
        items
            .iter_mut()
            .filter(|item| rest.starts_with('.') && item.suffix == ".")
            .for_each(|item| item.suffix.clear());
        Completions { typed: typed.into(), replaced: replaced.unwrap_or_default().into(), items }
    }

    fn check_stand_in(&self, before: &str, after: &str) -> Option<(Module, Cursor)> {
        let span = Span::new(before.len() as u32, (before.len() + STAND_IN.len()) as u32);
        self.check_at(&[before, STAND_IN, after].concat(), span)
    }
}

impl Module {
    fn complete_name(&mut self, cursor: Cursor, is_wanted: &dyn Fn(&str) -> bool) -> Option<Vec<Completion>> {
        let (lookup, scope) = cursor.lookup?;
        self.cx.scope = scope;
        let mut items = match &lookup {
            Lookup::Value(request) => self.complete_value(request, is_wanted),
            Lookup::Type(path) => self.complete_type(path, cursor.name.span, is_wanted),
        };
        items.extend(cursor.call.iter().flat_map(|call| self.complete_argument_name(call)));
        Some(items)
    }

    fn complete_value(&mut self, request: &Request, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Completion> {
        let mut request = Request { form: request.form, ..Request::variable(request.receiver.clone(), &request.name) };
        if let Receiver::Value(value) = &mut request.receiver {
            *value = tree::Expr::error(value.span).with_type(self.best_guess(&value.ty));
            if value.ty.is_error() {
                return Vec::new();
            }
        }
        let keywords = match (request.form, &request.receiver) {
            (Form::Infix, _) => INFIX_KEYWORDS,
            (_, Receiver::None) => KEYWORDS,
            _ => "",
        };
        let keyword = |word| Completion::new(word, CompletionKind::Keyword, 40, Description::default());
        let mut items: Vec<Completion> = keywords.split_whitespace().map(keyword).collect();
        for name in self.names_in_reach(&request.receiver, is_wanted) {
            request.name.name = name;
            items.extend(self.meanings(&request));
        }
        items
    }

    /// At most one value, one class, one function that is called with parentheses and one that takes only a lambda.
    pub(super) fn meanings(&mut self, request: &Request) -> Vec<Completion> {
        let (name, mut items) = (&request.name, Vec::new());
        match &request.receiver {
            Receiver::None => {
                items.extend(self.local_completion(name));
                items.extend(self.class_completion(None, name));
            }
            Receiver::Static(container, _) => items.extend(self.class_completion(Some(container), name)),
            _ => {}
        }
        for is_variable in [true, false] {
            self.for_each_offer(&Request { is_variable, ..request.clone() }, &mut |this, offer| {
                let Some(item) = this.offer_completion(request, is_variable, offer) else { return };
                let is_like = |other: &&mut Completion| match is_variable {
                    true => other.kind == CompletionKind::Variable,
                    false => !other.shape.is_empty() && other.shape.starts_with('(') == item.shape.starts_with('('),
                };
                match items.iter_mut().find(is_like) {
                    Some(other) if other.weight < item.weight && other.description.home == item.description.home => {
                        *other = item
                    }
                    Some(_) => {}
                    None => items.push(item),
                }
            });
        }
        items
    }

    fn local_completion(&self, name: &Ident) -> Option<Completion> {
        let (local, depth) = self.find_local(name)?;
        let ExprKind::Local(id) = local.kind else { return None };
        let description = self.describe_local(id, &local.ty);
        let result = description.signature.split_once(": ").map_or("", |(_, ty)| ty).to_owned();
        let weight = 99 - depth.min(15) as i8;
        Some(Completion { result, ..Completion::new(&name.name, CompletionKind::Variable, weight, description) })
    }

    pub(super) fn class_completion(&mut self, container: Option<&Container>, name: &Ident) -> Option<Completion> {
        let symbol = match container {
            Some(container) => {
                let mut inside = self.inside(container, &name.name).into_iter().map(|found| found.symbol);
                inside.find(|symbol| self.function_of(*symbol).is_none())?
            }
            None => match self.find_classifier(name)? {
                Classifier::Symbol(symbol) => symbol,
                Classifier::Parameter(_) => {
                    return Some(Completion::new(&name.name, CompletionKind::Class, 80, Description::default()));
                }
            },
        };
        let class = self.class_behind(symbol)?;
        let class = self.symbols[class].clone();
        let description = self.describe_classifier(symbol);
        let weight = self.weight(self.symbols.header(symbol).0, &class.annotations, &description)?;
        let weight =
            weight - if class.modifiers.has_any(&[Modifier::Annotation, Modifier::Companion]) { 40 } else { 0 };
        Some(Completion::new(&name.name, CompletionKind::Class, weight, description))
    }

    fn offer_completion(&self, request: &Request, is_variable: bool, offer: Offer) -> Option<Completion> {
        let function = &self.symbols[offer.function];
        let is_unreached = function.owner == Owner::File
            && function.file == self.cx.file
            && is_variable
            && function.span.start > request.name.span.start
            && self.cx.scope.entries().any(|entry| matches!(entry, Entry::ScriptProperties));
        let is_infix = request.form == Form::Infix;
        if function.kind == FunctionKind::Constructor
            || self.converts_to(offer.function).is_some()
            || is_unreached
            || is_infix && !function.modifiers.has(Modifier::Infix)
        {
            return None;
        }
        let kind = if is_variable { CompletionKind::Variable } else { CompletionKind::of(function) };
        let description = self.describe_function(offer.function, offer.known);
        let is_explicit = !matches!(request.receiver, Receiver::None);
        let closeness = match (&function.receiver, function.class()) {
            (Some(receiver), _) if receiver.class().is_none_or(|class| class == ClassId::ANY) => -30,
            (None, Some(ClassId::ANY)) => -25,
            _ if function.modifiers.has(Modifier::Operator) && function.name.starts_with("component") => -70,
            _ if function.modifiers.has(Modifier::Operator) && is_explicit => -15,
            (None, Some(_)) if is_explicit => 15,
            _ if function.name == "println" && !function.parameters.is_empty() => 15,
            _ => 0,
        };
        // Of several overloads, the one with the KDoc is the main one.
        let is_main = self.doc_of_function(offer.function).is_some();
        let weight = self.weight(function.file, &function.annotations, &description)? + closeness + i8::from(is_main);
        let (shape, suffix) = match () {
            _ if is_variable => Default::default(),
            _ if is_infix => (self.call_shape(function).0, " ".into()),
            _ => self.call_shape(function),
        };
        let result =
            if function.is_result_pending { String::new() } else { self.show_with(&function.result, offer.known) };
        Some(Completion { shape, suffix, result, ..Completion::new(&request.name.name, kind, weight, description) })
    }

    /// How a call looks with only the arguments that it needs, and the text that begins such a call.
    fn call_shape(&self, function: &Function) -> (String, String) {
        let is_function = |ty: &Type| ty.as_function().is_some() || self.sam_function(ty).is_some();
        let (leading, has_lambda) = match function.parameters.split_last() {
            Some((last, leading)) if is_function(&last.ty) && !last.has_default && !last.is_vararg() => (leading, true),
            _ => (function.parameters.as_slice(), false),
        };
        let needed: Vec<&str> = leading.iter().filter(|it| !it.has_default).map(|it| it.name.as_str()).collect();
        match (needed.join(", "), has_lambda) {
            (needed, true) if needed.is_empty() => (" { }".into(), " { ${} }".into()),
            (needed, true) => (format!("({needed}) {{ }}"), "(${}) { ${} }".into()),
            (needed, false) if needed.is_empty() => (if leading.is_empty() { "()" } else { "(…)" }.into(), "()".into()),
            (needed, false) => (format!("({needed})"), "(${})".into()),
        }
    }

    /// `None` for what should not be offered at all. What the library troubles to document is what people use.
    pub(super) fn weight(&self, file: FileId, annotations: &Annotations, description: &Description) -> Option<i8> {
        let file = &self.symbols[file];
        let is_plumbing = file.package.contains("internal") || annotations.has("InternalCoroutinesApi");
        let base = match annotations.deprecation {
            _ if file.is_snippet => return Some(70),
            Some((Deprecation::Error | Deprecation::Hidden, _)) => return None,
            _ if is_plumbing || annotations.deprecation.is_some() => return Some(-25),
            _ if file.package == "kotlinx.coroutines" => 45,
            _ if file.package.starts_with("kotlinx.coroutines") => 35,
            _ if file.imports.is_imported_by_default() => 30,
            _ => 10,
        };
        let is_experimental = annotations.names.iter().any(|name| name.ends_with("Api"));
        Some(base + if description.doc.is_empty() || is_experimental { 0 } else { 12 })
    }

    fn complete_type(&mut self, path: &[Ident], span: Span, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Completion> {
        let mut receiver = Receiver::None;
        for name in path {
            let Some(container) = self.qualifier(&receiver, name, true) else { return Vec::new() };
            receiver = Receiver::Static(container, span);
        }
        let container = if let Receiver::Static(container, _) = &receiver { Some(container) } else { None };
        let names = self.names_in_reach(&receiver, is_wanted).into_iter();
        names.filter_map(|name| self.class_completion(container, &Ident { name, span })).collect()
    }

    /// The parameters of a call's overloads that it has not named or passed before the cursor.
    fn complete_argument_name(&mut self, call: &Request) -> Vec<Completion> {
        let passed = call.arguments.iter().filter(|it| it.name.is_none() && !it.is_last).count().saturating_sub(1);
        let has_lambda = call.arguments.iter().any(|argument| argument.is_last);
        let is_named = |name: &Name| call.arguments.iter().flat_map(|it| &it.name).any(|it| it.name == *name);
        let mut items: Vec<Completion> = Vec::new();
        self.for_each_offer(call, &mut |this, Offer { function, known }| {
            let function = &this.symbols[function];
            let open = function.parameters.iter().rev().skip(has_lambda.into()).rev().skip(passed);
            for parameter in
                open.filter(|it| !is_named(&it.name) && !this.symbols[function.file].package.starts_with("java"))
            {
                if items.iter().all(|item| item.name != parameter.name) {
                    items.push(this.argument_completion(parameter, known));
                }
            }
        });
        items
    }

    fn argument_completion(&self, parameter: &Parameter, known: &Substitution) -> Completion {
        let weight = if parameter.has_default { 75 } else { 35 };
        let item = Completion::new(&parameter.name, CompletionKind::Argument, weight, Description::default());
        Completion { shape: " =".into(), suffix: " = ".into(), result: self.show_with(&parameter.ty, known), ..item }
    }
}
