//! The constraints of a definition one by one, be they a list or the parts of a validation clause.

use toscope_base::Segment;
use toscope_model::types::{Primitive, Schema};
use toscope_syntax::grammar::{Constraint, Operator};
use toscope_yaml::Node;

use super::place::Definition;

/// Its ways start at the definition's [`constraints_keyname`](Definition::constraints_keyname).
pub struct WrittenConstraint {
    pub keys: Vec<Segment>,
    /// `None` for what says more than one operator would.
    pub operand: Option<(Operator, Vec<Segment>)>,
}

impl Definition<'_> {
    pub fn constraints_keyname(&self) -> &'static str {
        if self.dialect().has_expressions() { "validation" } else { "constraints" }
    }

    /// Those of its own text. `None` if that is no list of them.
    pub fn constraints(&self) -> Option<Vec<WrittenConstraint>> {
        let written = self.keyname(self.constraints_keyname()).node;
        let Some(written) = written.filter(|it| !it.is_null()) else { return Some(Vec::new()) };
        let is_clause = self.dialect().has_expressions();
        let (list, keys) = match written.get("$and") {
            _ if !is_clause => (&written, Vec::new()),
            Some(parts) => (parts, vec![Segment::Key("$and".into())]),
            None => return Some(vec![constraint(&written, Vec::new(), true)]),
        };
        let at = |index| [&keys[..], &[Segment::Index(index)]].concat();
        let items = list.items()?.iter().enumerate();
        Some(items.map(|(index, item)| constraint(item, at(index), is_clause)).collect())
    }
}

fn constraint(node: &Node, keys: Vec<Segment>, is_clause: bool) -> WrittenConstraint {
    let operand = node.only_entry().and_then(|entry| {
        let name = entry.key.text()?;
        let mut inside = [&keys[..], &[Segment::Key(name.into())]].concat();
        if !is_clause {
            return Some((Operator::named(name)?, inside));
        }
        inside.push(Segment::Index(1));
        match &Constraint::of_clause(node)[..] {
            [only] if name != "$and" => Some((only.plain()?.0, inside)),
            _ => None,
        }
    });
    WrittenConstraint { keys, operand }
}

/// What the operand of a constraint on values of `schema` must be like.
pub(crate) fn operand_schema(operator: Operator, schema: &Schema) -> Schema {
    // Its type alone: the operand need not meet the constraints itself.
    let value = Schema { ty: schema.ty, ..Schema::default() };
    match operator {
        Operator::ValidValues => Schema { entry: Some(value.into()), ..Primitive::List.schema() },
        Operator::InRange => Primitive::Range.schema(),
        Operator::Length | Operator::MinLength | Operator::MaxLength => Primitive::Integer.schema(),
        Operator::Pattern => Primitive::String.schema(),
        Operator::Schema | Operator::Clause => Schema::default(),
        _ => value,
    }
}
