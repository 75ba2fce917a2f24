//! What a name may stand for, and how near each meaning is.

use super::{Receiver, Request};
use crate::order::Arrange;
use crate::syntax::ast::{Ident, Modifier};
use crate::types::imports::{Container, Found};
use crate::types::scope::Entry;
use crate::types::tree::{Expr, ExprKind};
use crate::types::*;
use crate::unicode;

#[derive(Clone)]
pub struct Candidate {
    pub function: FunctionId,
    pub rank: Rank,
    /// For the constructor of an inner class, the outer instance.
    pub dispatch: Option<Operand>,
    pub extension: Option<Operand>,
    /// The alias that a constructor is called by.
    pub alias: Option<AliasId>,
    /// What would have to be imported.
    pub missing_import: Option<Symbol>,
}

#[derive(Clone)]
pub enum Operand {
    /// The request's receiver.
    Explicit,
    Implicit(Expr),
}

/// Of the candidates that fit, only those of the lowest rank compete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// 2 for a low priority, plus 1 if it is not imported.
    penalty: u8,
    /// 0 for a local, then the depth in the scope of the implicit receiver or the class; top level last.
    place: u32,
    /// 0 for a member, then how far away an extension or a top-level declaration is.
    distance: u32,
}

const TOP_LEVEL: u32 = 1 << 30;
const OUTSIDE_LOCALS: u32 = 1 << 29;

impl Rank {
    /// A value of an extension function type, called on an explicit receiver.
    pub const EXTENSION_VALUE: Rank = Rank { penalty: 0, place: 0, distance: 1 };

    pub fn local(depth: usize) -> Rank {
        Rank { penalty: 0, place: 0, distance: depth as u32 }
    }

    pub fn is_imported(self) -> bool {
        self.penalty & 1 == 0
    }
}

impl Candidate {
    pub fn is_imported(&self) -> bool {
        self.missing_import.is_none()
    }
}

pub fn sort_by_rank(candidates: &mut [Candidate]) {
    candidates.arrange_by(|candidate| candidate.rank);
}

/// A `this`, or an object whose members are in scope.
pub struct Implicit {
    pub value: Expr,
    depth: u32,
    /// What `this@label` calls it; `None` if `this` cannot mean it.
    pub label: Option<Name>,
    /// The class that it is the `this` of.
    pub class: Option<ClassId>,
}

/// A declaration in scope, before it is paired with a receiver for its extension.
struct Sighting {
    symbol: Symbol,
    dispatch: Option<Expr>,
    /// If it is no extension.
    rank: Rank,
    /// If it is one.
    distance: u32,
}

impl Module {
    /// Innermost first.
    pub(crate) fn implicit_receivers(&mut self, span: Span) -> Vec<Implicit> {
        let mut all = Vec::new();
        // Inside an inner class, the outer `this` is a field of the inner one.
        let (mut through, mut latest): (Option<Expr>, Option<(ClassId, Expr)>) = (None, None);
        for (depth, entry) in self.cx.scope.clone().numbered().map(|(index, entry)| (index + 1, entry)) {
            match entry {
                Entry::Receiver(local, label, class) => {
                    let value = class.and_then(|_| through.take()).unwrap_or_else(|| self.local(*local, span));
                    latest = class.map(|class| (class, value.clone())).or(latest);
                    let value = self.smart_cast(Expr { ty: self.resolve(&value.ty).upper(), ..value });
                    all.push(Implicit { value, depth, label: Some(label.clone()), class: *class });
                }
                Entry::Inner(id) => {
                    let (class, inner) = (&self.symbols[*id], latest.take().filter(|(class, _)| class == id));
                    let inner = inner.map_or_else(|| self.local(class.this, span), |(_, value)| value);
                    let outer = |field| {
                        Expr::new(
                            ExprKind::Field(Some(Box::new(inner)), field),
                            self.symbols[field].field_type.clone(),
                            span,
                        )
                    };
                    through = class.outer_field.map(outer);
                }
                Entry::Statics(class) => {
                    let own = Some(*class).filter(|class| self.symbols[*class].kind == ClassKind::Object);
                    let own = own.filter(|_| all.last().is_none_or(|it| it.class != own));
                    let companions =
                        self.symbols.superclasses(*class).filter_map(|class| self.symbols[class].companion);
                    for object in own.into_iter().chain(companions) {
                        let label = Some(self.symbols[object].name.clone()).filter(|_| own == Some(object));
                        all.push(Implicit { value: Expr::object(object, span), depth, label, class: None });
                    }
                }
                _ => {}
            }
        }
        all
    }

    /// The `getX` or `isX` of a Java class that Kotlin shows as a property.
    fn java_getter(&self, ty: &Type, name: &str) -> Option<FunctionId> {
        let is_java = |class: ClassId| self.symbols.is_java(class);
        let inherits_java = |class: ClassId| self.symbols[class].ancestors.iter().filter_map(Type::class).any(is_java);
        name.chars().next().filter(|&first| !unicode::is_uppercase(first))?;
        self.class_bounds(ty).iter().filter_map(Type::class).find(|class| inherits_java(*class))?;

        let is_flag = name.strip_prefix("is").is_some_and(|rest| rest.starts_with(unicode::is_uppercase));
        let members = self.members(ty, &if is_flag { name.into() } else { format!("get{}", capitalized(name)) });
        members.into_iter().filter_map(|member| self.function_of(member)).find(|id| {
            // A static method gives no property.
            let has_instances = |class: ClassId| is_java(class) && self.symbols[class].kind != ClassKind::Object;
            let is_from_java =
                self.selectors(*id).iter().any(|root| self.symbols[*root].class().is_some_and(has_instances));
            is_from_java && self.symbols[*id].parameters.is_empty()
        })
    }

    /// The functions behind a symbol that a request can mean.
    fn callables(&mut self, symbol: Symbol, is_variable: bool) -> Vec<FunctionId> {
        match symbol {
            Symbol::Property(id) if is_variable => vec![self.symbols[id].getter],
            Symbol::Function(id) if !is_variable => vec![id],
            Symbol::Class(_) | Symbol::Alias(_) if !is_variable => match self.class_behind(symbol) {
                Some(class) if self.symbols[class].modifiers.has(Modifier::Fun) => vec![self.sam_constructor(class)],
                Some(class) if self.symbols[class].kind == ClassKind::Class => self.visible_constructors(class),
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    fn visible_constructors(&self, class: ClassId) -> Vec<FunctionId> {
        let all = self.symbols[class].constructors.iter().copied();
        all.filter(|id| !self.is_hidden_from_snippet(Symbol::Function(*id))).collect()
    }

    fn candidate(&self, function: FunctionId, symbol: Symbol, rank: Rank) -> Option<Candidate> {
        let annotations = &self.symbols[function].annotations;
        let low_priority = 2 * u8::from(annotations.has("LowPriorityInOverloadResolution"));
        (!matches!(annotations.deprecation, Some((Deprecation::Hidden, _)))).then(|| Candidate {
            function,
            rank: Rank { penalty: rank.penalty + low_priority, ..rank },
            dispatch: None,
            extension: None,
            alias: if let Symbol::Alias(alias) = symbol { Some(alias) } else { None },
            missing_import: (!rank.is_imported()).then_some(symbol),
        })
    }

    /// The members of a receiver that are no extensions.
    fn add_members(&mut self, request: &Request, ty: &Type, operand: &Operand, place: u32, all: &mut Vec<Candidate>) {
        let mut found = Vec::new();
        for symbol in self.members(ty, &request.name.name) {
            found.extend(self.callables(symbol, request.is_variable));
        }
        if found.is_empty() && request.is_variable {
            found.extend(self.java_getter(ty, &request.name.name));
        }
        for function in found.into_iter().filter(|function| self.symbols[*function].receiver.is_none()) {
            let member = self.candidate(function, Symbol::Function(function), Rank { penalty: 0, place, distance: 0 });
            all.extend(member.map(|member| Candidate { dispatch: Some(operand.clone()), ..member }));
        }
    }

    /// The members of an explicit receiver. They are tried before anything else is even looked for.
    pub(super) fn member_candidates(&mut self, request: &Request) -> Vec<Candidate> {
        let mut all = Vec::new();
        if let Some(class) = request.constructors_of {
            let constructors = self.visible_constructors(class).into_iter();
            all.extend(constructors.filter_map(|id| self.candidate(id, Symbol::Class(class), Rank::local(0))));
        }
        match &request.receiver {
            Receiver::None => {}
            Receiver::Value(value) | Receiver::Super(value) => {
                self.add_members(request, &value.ty, &Operand::Explicit, 0, &mut all)
            }
            Receiver::Static(container, span) => {
                let statics =
                    self.inside(container, &request.name.name).into_iter().filter(|found| found.object.is_none());
                let sightings: Vec<_> =
                    statics.map(|found| Sighting { rank: Rank::local(0), ..sighting(found, *span) }).collect();
                self.add_sightings(request, &sightings, None, &mut all);
                if let Some(object) = self.static_object(&request.receiver) {
                    self.add_members(request, &object.ty.clone(), &Operand::Implicit(object), 0, &mut all);
                }
            }
        }
        all
    }

    fn static_object(&self, receiver: &Receiver) -> Option<Expr> {
        let Receiver::Static(Container::Class(class), span) = receiver else { return None };
        self.object_of(*class).map(|object| Expr::object(object, *span))
    }

    /// All that `member_candidates` leaves out.
    pub(super) fn scope_candidates(&mut self, request: &Request) -> Vec<Candidate> {
        let mut all = Vec::new();
        if request.constructors_of.is_some() || matches!(request.receiver, Receiver::Super(_)) {
            return all;
        }
        let implicits = self.implicit_receivers(request.name.span);
        let sightings = self.sightings(&request.name, &implicits);
        match (&request.receiver, self.static_object(&request.receiver)) {
            (Receiver::Value(value), _) => {
                self.add_sightings(request, &sightings, Some((&value.ty, &Operand::Explicit, 0)), &mut all)
            }
            (_, Some(object)) => self.add_sightings(
                request,
                &sightings,
                Some((&object.ty.clone(), &Operand::Implicit(object), 0)),
                &mut all,
            ),
            (Receiver::None, _) => {
                self.add_sightings(request, &sightings, None, &mut all);
                for Implicit { value, depth, .. } in implicits {
                    let (ty, operand) = (value.ty.clone(), Operand::Implicit(value));
                    self.add_members(request, &ty, &operand, depth, &mut all);
                    self.add_sightings(request, &sightings, Some((&ty, &operand, depth)), &mut all);
                }
            }
            _ => {}
        }
        all
    }

    fn sightings(&mut self, name: &Ident, implicits: &[Implicit]) -> Vec<Sighting> {
        let mut all = Vec::new();
        let mut add = |symbol, dispatch, place, distance| {
            all.push(Sighting {
                symbol,
                dispatch,
                rank: Rank { penalty: 0, place, distance: if place == 0 { distance } else { 0 } },
                distance: distance + 2,
            });
        };
        for (depth, entry) in self.cx.scope.numbered() {
            match entry {
                Entry::Symbol(own, symbol) if *own == name.name => add(*symbol, None, 0, depth),
                Entry::Statics(class) => {
                    let statics = self.static_owners(*class).flat_map(|owner| self.statics(owner, &name.name));
                    statics.for_each(|symbol| add(symbol, None, depth + 1, OUTSIDE_LOCALS + depth));
                }
                Entry::ScriptProperties => {
                    let properties =
                        self.index.named(&name.name).iter().filter(|symbol| matches!(symbol, Symbol::Property(_)));
                    properties.for_each(|symbol| add(*symbol, None, depth + 1, TOP_LEVEL));
                }
                _ => {}
            }
        }
        for implicit in implicits {
            for symbol in self.members(&implicit.value.ty, &name.name) {
                if self.function_of(symbol).is_some_and(|id| self.symbols[id].receiver.is_some()) {
                    add(symbol, Some(implicit.value.clone()), implicit.depth, OUTSIDE_LOCALS + implicit.depth);
                }
            }
        }
        all.extend(self.in_file(&name.name).into_iter().map(|found| sighting(found, name.span)));
        all
    }

    /// With a receiver (its type, itself and its place) the extensions among them; without one, the others.
    fn add_sightings(
        &mut self,
        request: &Request,
        sightings: &[Sighting],
        receiver: Option<(&Type, &Operand, u32)>,
        all: &mut Vec<Candidate>,
    ) {
        for sighting in sightings {
            for id in self.callables(sighting.symbol, request.is_variable) {
                let function = &self.symbols[id];
                let is_inner = function.kind == FunctionKind::Constructor
                    && function.class().is_some_and(|it| self.symbols[it].outer_field.is_some());
                let (rank, extension) = match (receiver, &function.receiver) {
                    (None, None) if !is_inner => (sighting.rank, None),
                    (Some((ty, operand, place)), Some(declared)) if self.may_extend(ty, declared) => {
                        (Rank { place, distance: sighting.distance, ..sighting.rank }, Some(operand.clone()))
                    }
                    _ => continue,
                };
                let dispatch =
                    sighting.dispatch.clone().filter(|_| function.has_dispatch_receiver).map(Operand::Implicit);
                all.extend(self.candidate(id, sighting.symbol, rank).map(|candidate| Candidate {
                    dispatch,
                    extension,
                    ..candidate
                }));
            }
        }
    }

    /// A quick test that spares most extensions of a common name a real one.
    fn may_extend(&self, receiver: &Type, declared: &Type) -> bool {
        match (receiver.class(), declared.class()) {
            (Some(class), Some(expected)) => class == ClassId::NOTHING || self.symbols[class].inherits(expected),
            _ => true,
        }
    }

    pub(super) fn has_imported_candidate(&mut self, request: &Request) -> bool {
        let is_plain = |it: &Candidate| it.is_imported() && it.extension.is_none();
        self.member_candidates(request).iter().any(is_plain) || self.scope_candidates(request).iter().any(is_plain)
    }

    /// The parameter types of each function that a reference without an expected type may mean.
    pub(crate) fn overload_parameters(&mut self, request: &Request) -> Vec<Vec<Type>> {
        let mut all = self.member_candidates(request);
        all.extend(self.scope_candidates(request));
        let nearest = all.iter().map(|candidate| candidate.rank).min();
        let parameters = all.iter().filter(|candidate| Some(candidate.rank) == nearest).map(|candidate| {
            let substitution = self.owner_substitution(request, candidate);
            self.symbols[candidate.function].parameters.iter().map(|it| substitution.apply(&it.value_type())).collect()
        });
        parameters.collect()
    }
}

fn sighting(found: Found, span: Span) -> Sighting {
    let rank = Rank { penalty: u8::from(!found.is_imported()), place: TOP_LEVEL, distance: found.distance };
    let dispatch = found.object.map(|object| Expr::object(object, span));
    Sighting { symbol: found.symbol, dispatch, rank, distance: TOP_LEVEL + found.distance }
}
