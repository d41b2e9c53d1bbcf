//! Gives each type its parent and all that it inherits.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, describe_cycle};
use toscope_base::sort::LeanSort;
use toscope_syntax::grammar::{Restriction, TypeDefinition, valid_kinds};

use super::{Primitive, Scale, Schema, Type, TypeId, Types};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    Reached,
}

impl Types {
    /// Of the types that it does not share, which have no more than their names so far.
    pub(super) fn derive_own(&mut self, report: &mut Report) {
        let first = self.own.first;
        let mut order: Vec<_> = (first..self.count()).map(|it| TypeId(it as u32)).collect();
        let parents: Vec<_> = order.iter().map(|&id| self.written_parent(id)).collect();
        order.lean_sort_by_key(|&id| self[id].kind());
        self.own.all.iter_mut().zip(parents).for_each(|(ty, parent)| ty.parent = parent);

        let mut states = vec![State::Waiting; order.len()];
        let own = |id: TypeId| (id.0 as usize).checked_sub(first);
        for id in order {
            // Up to the nearest finished ancestor, then down again: no recursion, however long the chain.
            let mut path = Vec::new();
            let mut next = Some(id);
            while let Some((id, at)) = next.zip(next.and_then(own))
                && states[at] == State::Waiting
            {
                states[at] = State::Reached;
                path.push(id);
                next = self[id].parent;
            }
            if let Some(start) = path.iter().position(|&id| Some(id) == next) {
                self.break_cycle(&path[start..], report);
            }
            for id in path.into_iter().rev() {
                if let Some(definition) = self[id].definition.clone() {
                    self.own.all[id.0 as usize - first] = self.derive(id, &definition);
                }
            }
        }
    }

    fn written_parent(&self, id: TypeId) -> Option<TypeId> {
        let definition = self[id].definition.as_ref()?;
        let name = definition.derived_from.as_ref()?;
        let root = || {
            let is_root = self.graph().dialect_at(name.node()).takes_for_root(name);
            self.built_in(definition.kind, "Root").filter(|_| is_root)
        };
        let parent = self.lookup(definition.kind, name).or_else(root).unwrap_or(TypeId::UNKNOWN);
        // A type called `Database` that derives from `Database` means the built-in one.
        let hidden = self[id].original.or_else(|| self.built_in(definition.kind, name));
        Some(if parent == id { hidden.unwrap_or(id) } else { parent })
    }

    /// Some profiles of 1.x declare the primitives as data types with nothing in them.
    fn declared_primitive(&self, definition: &TypeDefinition) -> Option<super::Primitive> {
        let is_bare = definition.kind == TypeKind::Data
            && definition.derived_from.is_none()
            && definition.properties.is_empty();
        let is_lenient = !self.graph().dialect_at(definition.name.node()).has_exact_types();
        self[self.built_in(TypeKind::Data, &definition.name).filter(|_| is_bare && is_lenient)?]
            .primitive
    }

    fn break_cycle(&mut self, cycle: &[TypeId], report: &mut Report) {
        let last = cycle.len() - 1;
        let culprit = cycle.iter().rposition(|&id| !self[id].built_in).unwrap_or(last);
        let names: Vec<_> =
            cycle[culprit..].iter().chain(&cycle[..culprit]).map(|&id| self[id].name()).collect();
        if let Some(place) =
            self[cycle[culprit]].definition.as_ref().and_then(|it| it.derived_from.as_ref())
        {
            let message = format!("`{}` derives from itself", names[0]);
            let error = Diagnostic::error(Rule::DerivationCycle, place.span(), message);
            if self.graph().unit(place.span().file).is_some_and(|unit| unit.checked) {
                report.push(if last == 0 { error } else { error.hint(describe_cycle(&names)) });
            }
        }
        self.own.all[cycle[last].0 as usize - self.own.first].parent = Some(TypeId::UNKNOWN);
    }

    fn derive(&self, id: TypeId, definition: &Arc<TypeDefinition>) -> Type {
        let Type { parent, original, built_in, .. } = self[id];
        let root = Type::root();
        let base = parent.map_or(&root, |parent| &self[parent]);
        let inherited_schemas = Schema {
            key: base.schema.key.clone(),
            entry: base.schema.entry.clone(),
            ..Schema::default()
        };
        let (inputs, operations) = match &definition.interface {
            Some(body) => self.interface_members(&base.inputs, &base.operations, body),
            None => Default::default(),
        };
        let artifacts = definition.artifacts.iter().map(|it| (it.name.clone(), it.clone()));
        let dialect = self.graph().dialect_at(definition.name.node());
        let restriction = |it: Restriction| {
            let own = self.type_list(&[it.kind()], definition.restrictions[it as usize].as_deref());
            own.or_else(|| base.restrictions[it as usize].clone())
        };
        let scalar =
            definition.scalar.as_ref().filter(|_| base.primitive == Some(Primitive::Scalar));
        let scale = scalar.map(|own| {
            let written = own.data_type.as_ref().map(|name| self.resolve(TypeKind::Data, name));
            let number = written.unwrap_or(Primitive::Float.id());
            Arc::new(Scale::derive(base.scale.as_deref(), own, number))
        });
        Type {
            restrictions: Restriction::ALL.map(restriction),
            scale: scale.or_else(|| base.scale.clone()),
            definition: Some(definition.clone()),
            parent,
            original,
            built_in,
            complete: base.complete && !definition.has_errors,
            primitive: base.primitive.or_else(|| self.declared_primitive(definition)),
            schema: self.schema(Some(&inherited_schemas), &definition.schema),
            properties: self.properties(&base.properties, &definition.properties, Some(id)),
            attributes: self.properties(&base.attributes, &definition.attributes, Some(id)),
            capabilities: self.capabilities(&base.capabilities, &definition.capabilities, id),
            requirements: self.requirements(&base.requirements, &definition.requirements),
            interfaces: self.interfaces(&base.interfaces, &definition.interfaces),
            artifacts: base.artifacts.with(artifacts),
            inputs,
            operations,
            valid_types: self
                .type_list(valid_kinds(definition.kind, dialect), definition.valid_types.as_deref())
                .or_else(|| base.valid_types.clone()),
        }
    }

    pub(super) fn type_list(
        &self,
        kinds: &[TypeKind],
        names: Option<&[toscope_yaml::Name]>,
    ) -> Option<Arc<[TypeId]>> {
        Some(
            names?
                .iter()
                .map(|name| self.lookup_among(kinds, name).unwrap_or(TypeId::UNKNOWN))
                .collect(),
        )
    }
}
