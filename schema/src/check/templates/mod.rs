//! Checks of mobiles, items and their lists.

mod inheritance_cycle;
mod inheritance_limit;
mod list_cycle;
mod missing_body;
mod template_value;

use super::{Check, Context, Found};
use crate::{Flaw, Limits, SingleBase, Template, Templates, cycles};

pub(super) static CHECKS: &[Check] = &[
    Check::new(&inheritance_cycle::RULE, check_inheritance),
    Check::elsewhere(&inheritance_limit::RULE),
    Check::new(&list_cycle::RULE, list_cycle::check),
    Check::new(&missing_body::RULE, missing_body::check),
    Check::new(&template_value::RULE, template_value::check),
];

fn check_inheritance(context: &Context<'_>, found: &mut Found) {
    let mobiles = &context.pack.mobiles;
    check_kind(mobiles, &Templates::new(mobiles), context.limits, found);
    check_kind(&context.pack.items, &context.items, context.limits, found);
    check_base_chains(&context.pack.spawns, found);
    check_base_chains(&context.pack.races, found);
}

fn check_base_chains<T: SingleBase>(records: &[T], found: &mut Found) {
    found.extend(
        cycles(records).map(|(heir, base)| inheritance_cycle::report(heir, "base_id", base)),
    );
}

fn check_kind<T: Template>(
    records: &[T],
    templates: &Templates<'_, T>,
    limits: &Limits,
    found: &mut Found,
) {
    for (at, flaw) in templates.flaws(limits.max_inheritance) {
        let record = &records[at];
        found.push(match flaw {
            Flaw::Cycle(base) => {
                inheritance_cycle::report(record, inheriting_field(record), &records[base])
            }
            Flaw::TooDeep => inheritance_limit::too_deep(record, limits),
            Flaw::TooLarge => inheritance_limit::too_large(record),
        });
    }
}

/// The field by which a record inherits, for a finding to point at.
fn inheriting_field<T: Template>(record: &T) -> &'static str {
    match (record.base_id(), record.variants()) {
        (Some(_), _) => "base_id",
        (None, [_, ..]) => "variants",
        (None, []) => "mixins",
    }
}
