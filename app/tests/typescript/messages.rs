//! Declares Rust types in TypeScript, in the form that serde-wasm-bindgen gives their values.
//!
//! The shapes are traced from `Deserialize`, so the types need no annotation and the build no code.

use std::any::type_name;
use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;
use serde_reflection::{
    ContainerFormat, Format, Named, Registry, Tracer, TracerConfig, VariantFormat,
};

pub struct Messages {
    tracer: Tracer,
    roots: BTreeSet<String>,
    substitutes: BTreeMap<String, &'static str>,
}

impl Default for Messages {
    fn default() -> Self {
        let tracer = Tracer::new(TracerConfig::default().is_human_readable(true));
        Self { tracer, roots: BTreeSet::new(), substitutes: BTreeMap::new() }
    }
}

impl Messages {
    pub fn add<T: DeserializeOwned>(&mut self) {
        let name = self.trace::<T>();
        self.roots.insert(name);
    }

    /// Has `typescript` stand wherever `T` is used.
    pub fn add_as<T: DeserializeOwned>(&mut self, typescript: &'static str) {
        let name = self.trace::<T>();
        self.substitutes.insert(name, typescript);
    }

    pub fn declarations(self) -> String {
        let Self { tracer, roots, substitutes } = self;
        // The enums that were not added are not traced to their last variant.
        let registry = tracer.registry_unchecked();
        let mut writer =
            Writer { registry: &registry, roots: &roots, substitutes, used: Vec::new() };
        writer.used.extend(roots.iter().cloned());
        let mut declared = BTreeMap::new();
        while let Some(name) = writer.used.pop() {
            declared.entry(name).or_insert_with_key(|name| writer.declaration(name));
        }
        declared.into_values().collect()
    }

    fn trace<T: DeserializeOwned>(&mut self) -> String {
        match self.tracer.trace_simple_type::<T>() {
            Ok((Format::TypeName(name), _)) => name,
            other => panic!("`{}` cannot be traced: {:?}", type_name::<T>(), other.map(|it| it.0)),
        }
    }
}

struct Writer<'a> {
    registry: &'a Registry,
    roots: &'a BTreeSet<String>,
    substitutes: BTreeMap<String, &'static str>,
    /// The names that have been written, and so need a declaration.
    used: Vec<String>,
}

impl Writer<'_> {
    fn declaration(&mut self, name: &str) -> String {
        match &self.registry[name] {
            ContainerFormat::Struct(fields) => {
                let fields: String = fields.iter().map(|it| self.field(it)).collect();
                format!("\nexport interface {name} {{\n{fields}}}\n")
            }
            ContainerFormat::Enum(variants) => {
                let variants = variants.values().map(|Named { name: variant, value }| {
                    assert_eq!(*value, VariantFormat::Unit, "`{name}::{variant}` holds data");
                    format!("\n  | {variant:?}")
                });
                format!("\nexport type {name} ={};\n", variants.collect::<String>())
            }
            other => panic!("`{name}` has no TypeScript form: {other:?}"),
        }
    }

    fn field(&mut self, Named { name, value }: &Named<Format>) -> String {
        match value {
            Format::Option(inner) => format!("  {name}?: {};\n", self.type_of(inner)),
            _ => format!("  {name}: {};\n", self.type_of(value)),
        }
    }

    fn type_of(&mut self, format: &Format) -> String {
        match format {
            Format::Bool => "boolean".into(),
            Format::Str => "string".into(),
            Format::U8 | Format::U16 | Format::U32 | Format::U64 | Format::F64 => "number".into(),
            Format::Seq(item) => format!("{}[]", self.type_of(item)),
            Format::Tuple(items) => {
                let items: Vec<_> = items.iter().map(|it| self.type_of(it)).collect();
                format!("[{}]", items.join(", "))
            }
            Format::TupleArray { content, size } => {
                format!("[{}]", vec![self.type_of(content); *size].join(", "))
            }
            Format::TypeName(name) => self.reference(name),
            other => panic!("{other:?} has no TypeScript form"),
        }
    }

    fn reference(&mut self, name: &str) -> String {
        if let Some(substitute) = self.substitutes.get(name) {
            return (*substitute).into();
        }
        if matches!(self.registry[name], ContainerFormat::Enum(_)) && !self.roots.contains(name) {
            return "unknown".into();
        }
        self.used.push(name.into());
        name.into()
    }
}
