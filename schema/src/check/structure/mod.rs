//! Checks that hold for every kind of record: syntax, keys, ids, references and ranges.

mod duplicate_id;
mod formula_limit;
pub(crate) mod invalid_value;
pub(crate) mod missing_key;
mod reversed_range;
pub(crate) mod text_encoding;
pub(crate) mod toml_syntax;
mod unknown_id;
pub(crate) mod unknown_key;
mod unknown_number;

use crate::parallel::*;

use super::{Check, Context, Found};
use crate::Value;
use crate::references::{Part, for_each_part};
use unknown_id::Dangling;

pub(super) static CHECKS: &[Check] = &[
    Check::elsewhere(&text_encoding::RULE),
    Check::elsewhere(&toml_syntax::RULE),
    Check::elsewhere(&unknown_key::RULE),
    Check::elsewhere(&missing_key::RULE),
    Check::elsewhere(&invalid_value::RULE),
    Check::new(&duplicate_id::RULE, duplicate_id::check),
    Check::new(&unknown_id::RULE, check_leaves),
    Check::elsewhere(&unknown_number::RULE),
    Check::elsewhere(&reversed_range::RULE),
    Check::elsewhere(&formula_limit::RULE),
];

/// One pass over every field serves the rules on references, ranges and formulas.
fn check_leaves(context: &Context<'_>, found: &mut Found) {
    let mut records = context.pack.all_records();
    records.retain(|&record| !(context.is_known_sound)(record));
    let chunks = records.par_chunks(256).map(|chunk| {
        let (mut faults, mut dangling) = (Vec::new(), Vec::new());
        for &record in chunk {
            for_each_part(record, |path, part| match part {
                Part::Reference(reference)
                    if context.index.target(record, &reference).is_none() =>
                {
                    dangling.push(Dangling { from: record, reference });
                }
                Part::Other(Value::Range(ends)) => {
                    faults.extend(reversed_range::check(record, path, ends));
                }
                Part::Formula(formula) => {
                    faults.extend(formula_limit::check(record, path, formula, context.limits));
                }
                _ => {}
            });
        }
        (faults, dangling)
    });
    let (faults, dangling): (Vec<_>, Vec<_>) = chunks.unzip();
    found.extend(faults.into_iter().flatten());
    let (optional, required) =
        dangling.into_iter().flatten().partition(|it| it.reference.is_optional);
    unknown_id::report(context, required, found);
    unknown_number::report(context, optional, found);
}
