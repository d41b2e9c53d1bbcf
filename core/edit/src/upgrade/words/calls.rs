//! Gives each call its `$`, and names the functions that 2.0 lacks.

use toscope_base::TypeKind;
use toscope_model::topology::{Entity, Lookup, PathEnd};
use toscope_model::types::{Primitive, Schema};
use toscope_syntax::grammar::{Call, Function, escape};
use toscope_yaml::patch::reshape::Form;
use toscope_yaml::{Name, Node};

use super::paths::path;
use super::values::{This, Values};

impl<'a> Values<'a> {
    /// The name that `call` reads as `tosca_name`, which the Simple Profile for 2.0 lacks.
    pub fn template_name(&self, this: This<'a>, call: Call<'a>) -> Option<&'a str> {
        let (arguments, topology) = (call.arguments(), self.model.topology?);
        let is_read = call.function == Function::GetAttribute
            && arguments.last()?.text() == Some("tosca_name");
        let found = is_read.then(|| {
            self.scope(this).follow(&self.model.context.budget, arguments, PathEnd::Attribute)
        })??;
        let Lookup::Found { property, holder: Entity::Node(node), .. } = found else { return None };
        // In a copy, `SELF` is another node.
        let is_fixed = !self.has_copies || topology.node_named(arguments[0].text()?) == Some(node);
        (is_fixed && self.model.is_normative(property.owner?))
            .then(|| topology.nodes[node].name().as_str())
    }

    /// What `call` gives, if it is a `get_nodes_of_type` in the place of a list of strings. There
    /// only the names of the templates can be meant.
    pub fn node_names(
        &self,
        this: This<'a>,
        call: Call<'a>,
        schema: Option<&Schema>,
    ) -> Option<Form> {
        let (pass, types) = (self.pass, self.model.types);
        let (Function::GetNodesOfType, [name]) = (call.function, call.arguments()) else {
            return None;
        };
        let entries = types.entry_schema(schema?).and_then(|it| types.primitive(it));
        let topology = self.scope(this).topology.filter(|_| entries == Some(Primitive::String))?;
        let wanted = types.lookup(TypeKind::Node, &Name::of(name)?)?;
        self.model.context.budget.spend(topology.nodes.len()).then_some(())?;
        let nodes = || topology.nodes.iter().filter(|it| types.derives(it.ty, wanted));
        let is_known = topology.nodes.iter().all(|it| types[it.ty].complete);
        (is_known && nodes().all(|it| it.template.count.is_none())).then_some(())?;
        let problem = format!(
            "{} has no function `get_nodes_of_type`, so the names of those nodes are now written out",
            pass.target.title
        );
        pass.note(call.key.span(), problem, "keep the list in step with the nodes of that type");
        Some(Form::Row(nodes().map(|it| Form::text(&escape(it.name(), pass.target))).collect()))
    }

    pub fn call(&self, this: This<'a>, call: Call<'a>) {
        let (pass, arguments, mut name) = (self.pass, call.arguments(), call.name());
        let lacks = |advice: &str| {
            pass.note(
                call.key.span(),
                format!("{} has no function `{}`", pass.target.title, call.name()),
                advice,
            )
        };
        match call.function {
            Function::GetProperty => {
                // Alien4Cloud reads attributes with it too.
                let end = path(self, this, call.has_list().then_some(arguments), PathEnd::Property);
                if end == PathEnd::Attribute {
                    name = "get_attribute";
                }
            }
            Function::GetAttribute => {
                _ = path(self, this, call.has_list().then_some(arguments), PathEnd::Attribute)
            }
            Function::GetArtifact => {
                path(self, this, arguments.get(..2), PathEnd::Artifact);
                if let Some(location) = arguments.get(2) {
                    let problem =
                        format!("`get_artifact` takes no location in {}", pass.target.title);
                    pass.note(
                        location.span(),
                        problem,
                        "remove it, and let the operation copy the file",
                    );
                }
            }
            Function::GetOperationOutput => lacks(
                "map the output to an attribute under the operation's `outputs`, and read that with `$get_attribute`",
            ),
            Function::GetNodesOfType | Function::Extra => lacks(
                "it is now the call of a function that your orchestrator has to provide; declare it under `functions`",
            ),
            _ => {}
        }
        pass.respell(call.key, &format!("${name}"));
        let text = Primitive::String.schema();
        let as_text = |part: &'a Node| match part.scalar() {
            Some(_) => pass.restating(|| self.value(this, part, Some(&text))),
            None => self.value(this, part, None),
        };
        for (index, argument) in arguments.iter().enumerate() {
            match call.function {
                _ if call.function.takes_names()
                    && argument.text().is_some_and(|it| {
                        index > 0 && pass.dialect.index_keywords.contains(&it)
                    }) =>
                {
                    pass.respell(argument, "$node_index")
                }
                _ if call.function.takes_names() && argument.scalar().is_some() => {}
                // 1.x joins numbers as text.
                Function::Concat if argument.scalar().is_some() => as_text(argument),
                Function::Join if index == 0 && argument.items().is_some() => {
                    argument.items().into_iter().flatten().for_each(as_text)
                }
                _ => self.value(this, argument, None),
            }
        }
    }
}
