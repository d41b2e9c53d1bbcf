//! Declares the `extern "C"` blocks of the app in TypeScript. wasm-bindgen only declares exports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::Visit;
use syn::{FnArg, ForeignItemFn, GenericArgument, Ident, PathArguments, ReturnType, Token, Type};

/// An interface for each type that has methods, from all the files in `folder`.
pub fn interfaces(folder: &Path) -> String {
    let mut members = Members::default();
    members.read(folder);
    let interfaces = members.0.into_iter().map(|(name, members)| {
        format!("\nexport interface {name} {{\n{}}}\n", String::from_iter(members))
    });
    interfaces.collect()
}

/// By the name of their type.
#[derive(Default)]
struct Members(BTreeMap<String, BTreeSet<String>>);

impl Members {
    fn read(&mut self, path: &Path) {
        if path.is_dir() {
            fs::read_dir(path).unwrap().for_each(|entry| self.read(&entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "rs") {
            self.visit_file(&syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap());
        }
    }
}

impl Visit<'_> for Members {
    fn visit_foreign_item_fn(&mut self, function: &ForeignItemFn) {
        let (options, signature) = (options_of(function), &function.sig);
        let own_name = signature.ident.to_string();
        assert!(options.contains_key("method"), "`{own_name}` is no method");
        let mut types = signature.inputs.iter().map(|input| match input {
            FnArg::Typed(input) => typescript(&input.ty),
            FnArg::Receiver(_) => panic!("`{own_name}` takes `self`"),
        });
        let this = types.next().unwrap();
        let result = match &signature.output {
            ReturnType::Type(_, result) => typescript(result),
            ReturnType::Default => "void".into(),
        };
        let named = ["js_name", "getter", "setter"].iter().find_map(|it| options.get(*it)?.clone());
        let member = if options.contains_key("getter") {
            format!("  {}: {result};\n", named.as_ref().unwrap_or(&own_name))
        } else if options.contains_key("setter") {
            let name = named.as_deref().unwrap_or(own_name.trim_start_matches("set_"));
            format!("  {name}: {};\n", types.next().unwrap())
        } else {
            let parameters: Vec<_> =
                types.zip('a'..).map(|(it, name)| format!("{name}: {it}")).collect();
            let name = named.as_ref().unwrap_or(&own_name);
            format!("  {name}({}): {result};\n", parameters.join(", "))
        };
        self.0.entry(this).or_default().insert(member);
    }
}

/// Those of `#[wasm_bindgen(method, js_name = name)]`, each with its value.
fn options_of(function: &ForeignItemFn) -> BTreeMap<String, Option<String>> {
    let mut options = BTreeMap::new();
    for attribute in function.attrs.iter().filter(|it| it.path().is_ident("wasm_bindgen")) {
        let parsed = attribute.parse_nested_meta(|option| {
            let has_value = option.input.peek(Token![=]);
            let value = if has_value { Some(option.value()?.parse::<Ident>()?) } else { None };
            options
                .insert(option.path.require_ident()?.to_string(), value.map(|it| it.to_string()));
            Ok(())
        });
        parsed.unwrap();
    }
    options
}

fn typescript(rust: &Type) -> String {
    let last = match rust {
        Type::Reference(reference) => return typescript(&reference.elem),
        Type::Path(path) => path.path.segments.last().unwrap(),
        _ => panic!("an import has a type with no TypeScript form"),
    };
    let argument = || match &last.arguments {
        PathArguments::AngleBracketed(list) => match &list.args[0] {
            GenericArgument::Type(argument) => typescript(argument),
            _ => panic!("`{}` takes no type", last.ident),
        },
        _ => panic!("`{}` takes no type", last.ident),
    };
    match last.ident.to_string().as_str() {
        "str" | "String" => "string".into(),
        "bool" => "boolean".into(),
        "u32" => "number".into(),
        "JsValue" | "Object" | "Function" => "unknown".into(),
        "Promise" => "Promise<unknown>".into(),
        "Option" => format!("{} | undefined", argument()),
        "Vec" if argument() == "u8" => "Uint8Array".into(),
        name => name.replace("Html", "HTML"),
    }
}
