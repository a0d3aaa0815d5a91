//! Checks that hold for every kind of record: syntax, keys, ids, references and ranges.

mod duplicate_id;
mod formula_limit;
pub(crate) mod invalid_value;
pub(crate) mod missing_key;
mod reversed_range;
pub(crate) mod toml_syntax;
mod unknown_id;
pub(crate) mod unknown_key;

use crate::parallel::*;

use super::{Check, Context, Found};
use crate::{Formula, Kind, Record, Value};
use unknown_id::Dangling;

pub(super) static CHECKS: &[Check] = &[
    Check::elsewhere(&toml_syntax::RULE),
    Check::elsewhere(&unknown_key::RULE),
    Check::elsewhere(&missing_key::RULE),
    Check::elsewhere(&invalid_value::RULE),
    Check::new(&duplicate_id::RULE, duplicate_id::check),
    Check::new(&unknown_id::RULE, check_leaves),
    Check::elsewhere(&reversed_range::RULE),
    Check::elsewhere(&formula_limit::RULE),
];

/// Visits each field of a record that is not a list, a table or the record's own id. A table that
/// a formula looks up is visited as a reference.
pub(super) fn for_each_field(
    record: &dyn Record,
    mut visit: impl FnMut(&str, &Value, Option<&Formula>),
) {
    record.to_value().for_each_leaf(|path, leaf| match leaf {
        Value::Id(..) if path == record.kind().id_field() => {}
        Value::Formula(text) => {
            let Ok(formula) = text.parse::<Formula>() else { return };
            visit(path, leaf, Some(&formula));
            formula
                .lookups()
                .iter()
                .for_each(|read| visit(path, &Value::Id(Kind::Table, (*read.table).into()), None));
        }
        _ => visit(path, leaf, None),
    });
}

/// One pass over every field serves the rules on references, ranges and formulas.
fn check_leaves(context: &Context<'_>, found: &mut Found) {
    let records = context.pack.all_records();
    let chunks = records.par_chunks(256).map(|chunk| {
        let (mut faults, mut dangling) = (Vec::new(), Vec::new());
        for &record in chunk {
            for_each_field(record, |path, leaf, formula| match (leaf, formula) {
                (Value::Id(kind, id), _)
                    if context.index.position(*kind, record.system(), id).is_none() =>
                {
                    dangling.push(Dangling {
                        from: record,
                        path: path.into(),
                        kind: *kind,
                        id: id.to_string(),
                    });
                }
                (Value::Range(ends), _) => faults.extend(reversed_range::check(record, path, ends)),
                (_, Some(formula)) => {
                    faults.extend(formula_limit::check(record, path, formula, context.limits))
                }
                _ => {}
            });
        }
        (faults, dangling)
    });
    let (faults, dangling): (Vec<_>, Vec<_>) = chunks.unzip();
    found.extend(faults.into_iter().flatten());
    unknown_id::report(context, dangling.into_iter().flatten().collect(), found);
}
