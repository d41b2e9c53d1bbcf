//! The conditions of steps, workflows and triggers, whose subject 2.0 names in each assertion.

use std::cell::Cell;

use toscope_base::limits;
use toscope_syntax::grammar::{clause, constraints_of_1_3};
use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_yaml::Node;
use toscope_yaml::patch::reshape::Form;

use crate::upgrade::pass::{Pass, key_of};
use crate::upgrade::sites::Site;

/// Gives the new form of the value that holds the conditions of a site.
type Reader = fn(&Conditions, &Site, &Node) -> Option<Form>;

pub(super) fn run(pass: &Pass) {
    let topology = pass.sites_of(Kind::Topology).next();
    let conditions = Conditions {
        pass,
        topology: topology.map(|it| it.node),
        left: limits::UPGRADE_ASSERTIONS.into(),
        has_met_group: false.into(),
    };
    for site in &pass.sites {
        let (keyname, read): (_, Reader) = match site.kind {
            Kind::Step => {
                ("filter", |it, site, value| Some(Form::List(it.of_target(site.node, value)?)))
            }
            Kind::Workflow => ("preconditions", |it, _, value| it.preconditions(value)),
            Kind::Trigger => ("condition", |it, site, value| it.of_trigger(site, value)),
            _ => continue,
        };
        let Some(entry) = site.entry(keyname) else { continue };
        match read(&conditions, site, &entry.value) {
            Some(condition) => {
let write = || pass.claim_change(&entry.value, pass.shape.replace(&entry.value, &condition));
// The condition on a group is now one on each of its members.
if conditions.has_met_group.take() { pass.restating(write) } else { write() }
},
            None => pass.note(
                entry.key.span(),
                format!("`{keyname}` has a part that no condition of {} can say", pass.target.title),
                "write one such as `{ $equal: [{ $get_attribute: [db, state] }, started] }`; a period or a method is left to the event",
            ),
        }
    }
}

struct Conditions<'a> {
    pass: &'a Pass<'a>,
    topology: Option<&'a Node>,
    /// How many more assertions may be written. A group multiplies them.
    left: Cell<usize>,
    has_met_group: Cell<bool>,
}

impl Conditions<'_> {
    fn preconditions(&self, list: &Node) -> Option<Form> {
        let each = list
            .items()?
            .iter()
            .map(|it| it.get("condition").map_or(Some(Vec::new()), |own| self.of_target(it, own)));
        clause::joined("and", each.collect::<Option<Vec<_>>>()?.concat())
    }

    /// For a step or a precondition. That of a group holds for all its members.
    fn of_target(&self, owner: &Node, condition: &Node) -> Option<Vec<Form>> {
        let target = owner.get("target")?;
        let members = self
            .topology
            .and_then(|it| it.get("groups")?.get(target.text()?)?.get("members")?.items());
        self.has_met_group.set(self.has_met_group.get() || members.is_some());
        let of_node = |node: &Node| {
            let mut path = vec![Form::text(node.text()?)];
            if let Some(requirement) = owner.get("target_relationship").and_then(Node::text) {
                path.extend(["RELATIONSHIP", requirement].map(Form::text));
            }
            self.all(&path, condition)
        };
        let each = members.unwrap_or(std::slice::from_ref(target)).iter().map(of_node);
        Some(each.collect::<Option<Vec<_>>>()?.concat())
    }

    fn of_trigger(&self, trigger: &Site, condition: &Node) -> Option<Form> {
        if ["constraint", "period", "evaluations", "method"]
            .iter()
            .any(|it| condition.get(it).is_some())
        {
            return None;
        }
        let filter = |keyname| trigger.node.get("target_filter")?.get(keyname)?.text();
        let only_target = || match self.pass.parent(trigger)?.node.get("targets")?.items()? {
            [only] => only.text(),
            _ => None,
        };
        let is_node = |name: &&str| {
            self.topology.and_then(|it| it.get("node_templates")?.get(name)).is_some()
        };
        let mut path = vec![filter("node").or_else(only_target).filter(is_node).unwrap_or("SELF")];
        match (filter("requirement"), filter("capability")) {
            (Some(requirement), Some(capability)) => {
                path.extend(["RELATIONSHIP", requirement, "TARGET", "CAPABILITY", capability])
            }
            (Some(requirement), None) => path.extend(["RELATIONSHIP", requirement, "TARGET"]),
            (None, Some(capability)) => path.extend(["CAPABILITY", capability]),
            (None, None) => {}
        }
        clause::joined(
            "and",
            self.all(&path.into_iter().map(Form::text).collect::<Vec<_>>(), condition)?,
        )
    }

    /// What one clause or a list of them asks of the attributes at `path` (1.3, 3.6.25).
    fn all(&self, path: &[Form], clauses: &Node) -> Option<Vec<Form>> {
        let mut all = Vec::new();
        for node in clauses.items().unwrap_or(std::slice::from_ref(clauses)) {
            for entry in node.entries()? {
                match key_of(entry) {
                    "and" | "assert" => all.extend(self.all(path, &entry.value)?),
                    "not" => all.push(clause::joined("not", self.all(path, &entry.value)?)?),
                    "or" => {
                        let alternatives =
                            entry.value.items().unwrap_or(std::slice::from_ref(&entry.value));
                        let each = alternatives
                            .iter()
                            .map(|it| clause::joined("and", self.all(path, it)?));
                        all.push(clause::joined("or", each.collect::<Option<_>>()?)?);
                    }
                    attribute => {
                        self.left.set(self.left.get().checked_sub(entry.value.weight())?);
                        let subject = clause::call(
                            "get_attribute",
                            [path, &[Form::text(attribute)]].concat(),
                        );
                        all.extend(clause::of_constraints(
                            &subject,
                            &constraints_of_1_3(self.pass.file, &entry.value)?,
                        )?);
                    }
                }
            }
        }
        Some(all)
    }
}
