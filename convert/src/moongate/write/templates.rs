//! What items and mobiles share. Moongate has one base and no variants, so each template is
//! resolved, and then written as what it changes in its base.

use std::collections::BTreeMap;

use foldhash::HashMap;
use rayon::prelude::*;
use spellwright_schema::{Choice, Id, Loot, Mixin, Stack, TagValue, Template, Value, Visibility};

use super::{Context, Draft, Root, paths};
use crate::moongate::layout::RootKind;
use crate::moongate::limits::VISIBILITIES;

/// Moongate names a table once for each draw, so more than this would only bloat the file.
pub(super) const MOST_REPEATS: i32 = 100;

/// Each set of templates of which a template takes one at random.
pub(super) fn choices<T: Template>(template: &T) -> impl Iterator<Item = &[Choice<T>]> {
    let later = template.mixins().iter().filter_map(|mixin| match mixin {
        Mixin::OneOf(choices) => Some(choices.as_slice()),
        _ => None,
    });
    [template.variants()].into_iter().chain(later).filter(|choices| !choices.is_empty())
}

pub(super) fn note_choices<T: Template>(template: &T, to: &mut Draft) {
    for choices in choices(template).filter(|choices| choices.len() > 1) {
        to.lose("variants", format!("{}: always the first", Value::of(choices)));
    }
}

/// The template that one is best written as a change to.
fn base_of<T: Template>(template: &T) -> Option<&Id<T>> {
    let last_named = template.mixins().iter().rev().find_map(|mixin| match mixin {
        Mixin::Template(id) => Some(id),
        _ => None,
    });
    let first_choice = || choices(template).flatten().find_map(|choice| choice.0.as_ref());
    template.base_id().or(last_named).or_else(first_choice)
}

/// Adds the drafts of all the pack's templates of one type. A loss that a template inherits is its
/// base's to report. `file_name` gives a template's file below its kind's folder.
pub(super) fn add<'a, T: Template>(
    kind: RootKind,
    mut drafts: Vec<Draft>,
    file_name: impl Fn(&'a T) -> &'a str,
    context: &Context<'a>,
    root: &mut Root,
) {
    let templates = T::all(context.pack);
    let base = |template| context.position(base_of(template)?).filter(|&at| !drafts[at].is_empty());
    let bases: Vec<_> = templates.iter().map(base).collect();
    let own_losses = |(draft, base): (&Draft, &Option<usize>)| -> Vec<_> {
        let inherited = base.map_or(&[][..], |at| &drafts[at].losses);
        draft.losses.iter().filter(|loss| !inherited.contains(loss)).cloned().collect()
    };
    let losses: Vec<_> = drafts.par_iter().zip(&bases).map(own_losses).collect();
    let mut paths = HashMap::default();
    root.records.reserve_exact(drafts.len());
    for (at, (mut draft, losses)) in drafts.drain(..).zip(losses).enumerate() {
        draft.losses = losses;
        let (template, id) = (&templates[at], context.id_at(T::KIND, at));
        let path = paths.entry(file_name(template));
        let path = path.or_insert_with_key(|name| paths::named(kind, name)).clone();
        if let Some(record) = root.add(kind, id, path, template, draft) {
            record.base = bases[at].map(|base| context.id_at(T::KIND, base).into());
        }
    }
}

pub(super) fn visibility(to: &mut Draft, visibility: Option<Visibility>) {
    // What UOX3 hides, such as a spawner, only its staff can see.
    let name = visibility
        .map(|it| it.name().filter(|name| VISIBILITIES.contains(name)).unwrap_or("game_master"));
    to.put("visibility", name);
}

pub(super) fn loot(to: &mut Draft, stacks: Vec<Stack<Loot>>, context: &Context<'_>) {
    let mut draws = Vec::new();
    for Stack { id, amount, .. } in stacks {
        let amount = amount.map(|end| end.max(1));
        let count = amount.low.midpoint(amount.high).min(MOST_REPEATS);
        if amount.high != count {
            to.lose("loot", format!("{amount} draws from {id}: always {count}"));
        }
        draws.extend((0..count).filter_map(|_| context.reference(&id)));
    }
    to.list("loot", draws);
}

pub(super) fn tags(to: &mut Draft, tags: BTreeMap<String, TagValue>) {
    let mut table = Draft::default();
    tags.iter().for_each(|(name, value)| table.put(name, Some(value.to_string())));
    to.table("tags", table);
}
