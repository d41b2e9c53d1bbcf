//! That a connection point is bound, and that its protocols are those of its link.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::{Diagnostic, Rule, Severity, list_names};
use toscope_model::nfv::{ConnectionPoint, ConnectionPointKind, Field, Link};

use super::check::{FlavourCheck, Spot, Word};

/// The values that ETSI's types allow for a layer protocol.
#[derive(Clone, Copy, PartialEq)]
enum Protocol {
    Ethernet,
    Mpls,
    Odu2,
    Ipv4,
    Ipv6,
    PseudoWire,
}

/// A list of layer protocols of which all is known.
struct Stack<'c> {
    spot: Spot<'c>,
    /// Each once.
    all: Vec<(Protocol, Word<'c>)>,
}

/// A protocol that is used where a stack does not have it.
struct Misfit<'c> {
    word: Word<'c>,
    /// Who uses it, as a clause without its object.
    user: String,
    severity: Severity,
}

impl<'c> FlavourCheck<'c, '_> {
    pub(super) fn connection_points(&mut self) {
        let flavour = self.flavour;
        let mut users = FxHashMap::<usize, Vec<&ConnectionPoint>>::default();
        for point in &flavour.connection_points {
            self.binding(point);
            if let Some(link) = point.link {
                users.entry(link.node).or_default().push(point);
            }
        }
        let mut reported = FxHashSet::default();
        for link in &flavour.links {
            let points = users.get(&link.node).map_or(&[][..], Vec::as_slice);
            self.link_protocols(link, points, &mut reported);
        }
        for point in flavour.connection_points.iter().filter(|it| !reported.contains(&it.node)) {
            let Some(stack) = self.stack(&point.protocols) else { continue };
            for misfit in self.configured(point.node, &point.configured_protocols, &stack) {
                self.report_misfit(&misfit, "it has only", &stack);
            }
        }
    }

    fn binding(&mut self, point: &ConnectionPoint) {
        let (topology, types) = (self.topology, self.context.types);
        let node = &topology.nodes[point.node];
        let (requirement, what) = match point.kind {
            ConnectionPointKind::Vdu => ("virtual_binding", "is bound to no VDU"),
            ConnectionPointKind::Subport => ("trunk_binding", "lies in no trunk"),
            ConnectionPointKind::Vip | ConnectionPointKind::Virtual => {
                ("target", "stands for nothing")
            }
            ConnectionPointKind::External => ("internal_virtual_link", "is on no internal link"),
            ConnectionPointKind::Port => return,
        };
        // A requirement that the type lacks has its own message, and may be meant as this one.
        let mut assigned = topology.relationships_of(point.node).iter();
        let may_be_bound =
            assigned.any(|it| it.definition.as_ref().is_none_or(|it| *it.name == *requirement));
        let is_left_open = node.template.has_errors || node.template.is_abstract();
        let is_mapped =
            !point.external_names.is_empty() && topology.is_mapped(point.node, requirement);
        if may_be_bound
            || is_left_open
            || is_mapped
            || types[node.ty].requirements.get(requirement).is_none()
        {
            return;
        }
        let message = format!("the connection point `{}` {what}", node.name());
        let hint = match (point.kind, &self.flavour.vdus[..]) {
            (ConnectionPointKind::Vdu, [only]) => {
                format!("add the requirement `{requirement}: {}`", self.node_name(only.node))
            }
            _ => format!("add the requirement `{requirement}`"),
        };
        let mut problem =
            Diagnostic::error(Rule::UnboundConnectionPoint, node.name().span(), message);
        problem.subject = Some(node.path());
        self.context.report.push(problem.hint(hint));
    }

    /// Where several use a link and all contradict it, the link is taken for the mistake.
    fn link_protocols(
        &mut self,
        link: &'c Link,
        points: &[&'c ConnectionPoint],
        reported: &mut FxHashSet<usize>,
    ) {
        let Some(stack) = self.stack(&link.protocols) else { return };
        let mut misfits = self.configured(link.node, &link.configured_protocols, &stack);
        for point in points {
            let Some(own) = self.stack(&point.protocols) else { continue };
            let Some((word, severity)) = stack.misfit_of(&own) else { continue };
            let user = format!("`{}` uses", self.node_name(point.node));
            misfits.push(Misfit { word: word.clone(), user, severity });
            reported.insert(point.node);
        }
        let name = self.node_name(link.node);
        let are_all = misfits.len() == link.configured_protocols.len() + points.len();
        let worst =
            misfits.iter().min_by_key(|it| it.severity).filter(|_| are_all && misfits.len() > 1);
        let Some(Misfit { word, user, severity }) = worst else {
            let verb = format!("the link `{name}` has only");
            return misfits.iter().for_each(|it| self.report_misfit(it, &verb, &stack));
        };
        let message =
            format!("the link `{name}` has only {}, but {user} `{}`", stack.names(), word.name);
        let problem = Diagnostic::new(Rule::ProtocolMismatch, *severity, stack.spot.span, message);
        let problem = problem.hint_at(word.spot.span, "nothing that uses the link agrees with it");
        self.report(problem, stack.spot, &[word.spot]);
    }

    /// An `associated_layer_protocol` has to be one of its owner's layer protocols.
    fn configured(&self, node: usize, all: &'c [Field<String>], stack: &Stack) -> Vec<Misfit<'c>> {
        let misfit = |field| {
            let word = self.word(field)?;
            let severity = stack.lacks(Protocol::named(&word.name)?)?;
            Some(Misfit {
                word,
                user: format!("`{}` has settings for", self.node_name(node)),
                severity,
            })
        };
        all.iter().filter_map(misfit).collect()
    }

    fn report_misfit(
        &mut self,
        Misfit { word, user, severity }: &Misfit,
        verb: &str,
        stack: &Stack,
    ) {
        let message = format!("{user} `{}`, but {verb} {}", word.name, stack.names());
        let problem = Diagnostic::new(Rule::ProtocolMismatch, *severity, word.spot.span, message);
        let problem = problem.hint_at(stack.spot.span, "those protocols are listed here");
        let others: Vec<_> = stack.all.iter().map(|it| it.1.spot).collect();
        self.report(problem, word.spot, &others);
    }

    fn stack(&self, field: &'c Field<Vec<Field<String>>>) -> Option<Stack<'c>> {
        let mut all = Vec::<(Protocol, Word)>::new();
        for item in field.value.as_ref()? {
            let word = self.word(item)?;
            let protocol = Protocol::named(&word.name)?;
            if all.iter().all(|it| it.0 != protocol) {
                all.push((protocol, word));
            }
        }
        Some(Stack { spot: self.spot(field).filter(|_| !all.is_empty())?, all })
    }
}

impl<'c> Stack<'c> {
    fn has(&self, wanted: impl Fn(Protocol) -> bool) -> bool {
        self.all.iter().any(|it| wanted(it.0))
    }

    /// How bad it is to use `protocol` here, if it is. A link has to name only its top layer, so
    /// Ethernet may lie below any other; and IP may well be run over a link that names no IP.
    fn lacks(&self, protocol: Protocol) -> Option<Severity> {
        let has_ip = self.has(Protocol::is_ip);
        if self.has(|it| it == protocol) || protocol == Protocol::Ethernet && has_ip {
            return None;
        }
        Some(if protocol.is_ip() && !has_ip { Severity::Warning } else { Severity::Error })
    }

    /// The worst of the protocols of `user`. One that has another of the same layer still works.
    fn misfit_of<'u>(&self, user: &'u Stack<'c>) -> Option<(&'u Word<'c>, Severity)> {
        let judged = |(protocol, word): &'u (Protocol, Word<'c>)| {
            let is_usable =
                |it: Protocol| self.has(|own| own == it) && (it.is_ip() || !protocol.is_ip());
            let severity = self.lacks(*protocol)?;
            Some((word, if user.has(is_usable) { Severity::Warning } else { severity }))
        };
        user.all.iter().filter_map(judged).min_by_key(|it| it.1)
    }

    fn names(&self) -> String {
        list_names(self.all.iter().map(|it| it.1.name.as_str()), "and")
    }
}

impl Protocol {
    /// The older profiles leave the case open.
    fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "ethernet" => Self::Ethernet,
            "mpls" => Self::Mpls,
            "odu2" => Self::Odu2,
            "ipv4" => Self::Ipv4,
            "ipv6" => Self::Ipv6,
            "pseudo-wire" | "pseudo_wire" => Self::PseudoWire,
            _ => return None,
        })
    }

    fn is_ip(self) -> bool {
        matches!(self, Self::Ipv4 | Self::Ipv6)
    }
}
