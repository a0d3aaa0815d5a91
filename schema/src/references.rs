//! References between records, found from the types of their fields.

use compact_str::{CompactString, ToCompactString, format_compact};
use foldhash::HashMap;

use crate::parallel::*;
use crate::{Formula, Index, Kind, Layout, Record, ReferenceTarget, TableNames, Value};

/// A field that names another record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// The field's dotted path, such as `loot.0.id`. [`Origin::span_of`](crate::Origin::span_of)
    /// gives its place.
    pub path: CompactString,
    /// The kind of record that it names.
    pub kind: Kind,
    /// That record's id. [`Index::target`] finds the record.
    pub id: CompactString,
    /// Whether it is a server's own number, such as a mobile's `race_id`, which is valid even if
    /// the pack has no record for it.
    pub is_optional: bool,
}

impl Reference {
    /// Whether its record inherits from the one that it names, always or by a random pick.
    pub fn is_base(&self) -> bool {
        let mut keys = self.path.split('.');
        matches!(keys.next(), Some("base_id" | "variants" | "mixins"))
            && keys.all(|key| key.parse::<usize>().is_ok())
    }
}

/// Something in a record that a check or a tool looks at.
pub(crate) enum Part<'a> {
    Reference(Reference),
    Formula(&'a Formula),
    Other(&'a Value),
}

/// Visits every leaf of a record but its own id, with its dotted path. A table that a formula
/// looks up is visited as a reference.
pub(crate) fn for_each_part(
    record: &(impl Record + ?Sized),
    mut visit: impl FnMut(&str, Part<'_>),
) {
    let own_id = record.kind().id_field();
    record.to_value().for_each_leaf(|path, leaf| {
        let reference = |kind, id, is_optional| {
            Part::Reference(Reference { path: path.into(), kind, id, is_optional })
        };
        match leaf {
            Value::Id(..) if path == own_id => {}
            Value::Id(kind, id) => visit(path, reference(*kind, id.clone(), false)),
            Value::Numbered(kind, number) => {
                visit(path, reference(*kind, number.to_compact_string(), true));
            }
            Value::Formula(text) => {
                let Ok(formula) = text.parse::<Formula>() else { return };
                visit(path, Part::Formula(&formula));
                for lookup in formula.lookups().iter() {
                    visit(path, reference(Kind::Table, (*lookup.table).into(), false));
                }
            }
            other => visit(path, Part::Other(other)),
        }
    });
}

/// Visits every formula of a record, with its dotted path.
pub(crate) fn for_each_formula(record: &dyn Record, mut visit: impl FnMut(&str, &Formula)) {
    for_each_part(record, |path, part| {
        if let Part::Formula(formula) = part {
            visit(path, formula);
        }
    });
}

/// One record's reference to another.
#[derive(Clone)]
#[non_exhaustive]
pub struct Use<'a> {
    /// The record that holds the reference.
    pub user: &'a dyn Record,
    /// That record's position among those of its kind.
    pub position: usize,
    /// The reference.
    pub reference: Reference,
}

/// Every reference in a pack, by the record that it names.
pub struct Uses<'a>(HashMap<(Kind, usize), Vec<Use<'a>>>);

impl<'a> Uses<'a> {
    /// Follows every reference of the indexed pack. Those that name nothing are left out.
    pub fn new(index: &Index<'a>) -> Self {
        let mut by_target: HashMap<_, Vec<_>> = HashMap::default();
        for &kind in Kind::ALL {
            let records = index.pack().records(kind);
            let references: Vec<_> = records.par_iter().map(|user| user.references()).collect();
            for (position, (user, references)) in records.into_iter().zip(references).enumerate() {
                for reference in references {
                    let Some(target) = index.target(user, &reference) else { continue };
                    let uses = by_target.entry((reference.kind, target)).or_default();
                    uses.push(Use { user, position, reference });
                }
            }
        }
        Self(by_target)
    }

    /// All that uses the records of a kind. For tables, that includes the results of others that
    /// roll on them.
    pub fn of_kind(index: &Index<'a>, kind: Kind) -> Self {
        let (mut uses, tables) = (Self::new(index), &index.pack().tables);
        if kind != Kind::Table {
            return uses;
        }
        let names = TableNames::new(index.pack());
        for (position, user) in tables.iter().enumerate() {
            user.for_each_list(|list, _| {
                let layout = Some(Layout::of(list)).filter(|layout| layout.dice.is_some());
                for (line, found) in layout.iter().flat_map(|it| it.references(position, &names)) {
                    let ReferenceTarget::Table(target) = found.target else { continue };
                    let path = format_compact!("grid.{}", line.row);
                    let id = tables[target].id.as_str().into();
                    let reference = Reference { path, kind, id, is_optional: false };
                    let uses = uses.0.entry((kind, target)).or_default();
                    uses.push(Use { user, position, reference });
                }
            });
        }
        uses
    }

    /// The references to the record at `position` among those of `kind`, in the pack's order.
    pub fn of(&self, kind: Kind, position: usize) -> &[Use<'a>] {
        self.0.get(&(kind, position)).map_or(&[], Vec::as_slice)
    }
}
