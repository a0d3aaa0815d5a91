//! What items and mobiles share. Moongate has one base and no variants, so each template is
//! resolved, and then written as what it changes in its base.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rayon::prelude::*;
use spellwright_schema::{Choice, Id, Loot, Mixin, Stack, TagValue, Template, Value, Visibility};

use super::{Context, Draft, Root};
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

/// The templates with every random choice fixed on the one at `position`, or on the last.
pub(super) fn with_choice<T: Template>(templates: &[T], position: usize) -> Cow<'_, [T]> {
    let chosen = |choices: &[Choice<T>]| {
        let named = choices.iter().filter_map(|choice| choice.0.clone());
        named.take(position + 1).last().map(Mixin::Template)
    };
    let mut fixed = Cow::Borrowed(templates);
    for at in (0..templates.len()).filter(|&at| choices(&templates[at]).next().is_some()) {
        let (_, variants, mixins) = fixed.to_mut()[at].bases_mut();
        let steps = [Mixin::OneOf(variants.take())].into_iter().chain(mixins.take());
        mixins.extend(steps.filter_map(|step| match step {
            Mixin::OneOf(choices) => chosen(&choices),
            step => Some(step),
        }));
    }
    fixed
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
/// base's to report.
pub(super) fn add<T: Template>(
    kind: RootKind,
    mut drafts: Vec<Draft>,
    path: impl Fn(&T) -> String + Sync,
    context: &Context<'_>,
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
    let paths: Vec<_> = templates.par_iter().map(&path).collect();
    root.records.reserve(drafts.len());
    for (at, ((mut draft, losses), path)) in drafts.drain(..).zip(losses).zip(paths).enumerate() {
        draft.losses = losses;
        let (template, id) = (&templates[at], context.id_at(T::KIND, at));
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
