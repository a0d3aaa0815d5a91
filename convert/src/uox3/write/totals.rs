//! A template that `replaces` a field gives its total, but in UOX3 such fields only ever add to
//! what a GET brought. This restates the totals as additions.

use std::borrow::Cow;

use foldhash::HashMap;
use spellwright_schema::{Gathered, Id, Item, Mixin, Mobile, Pack, Range, Template, Templates};

use crate::Export;
use crate::uox3::server::{Conventions, ERAS};
use crate::uox3::table::Tagged;

/// How many of a random GET's choices are looked at for what they bring.
const MOST_CHOICES: usize = 32;
/// How many blocks may be copied into one.
const MOST_COPIED: usize = 256;

/// The pack with no `replaces` left that the server cannot follow, or else a loss for it.
pub(in crate::uox3) fn as_additions<'a>(
    pack: &'a Pack,
    conventions: &Conventions,
    export: &mut Export,
) -> Cow<'a, Pack> {
    let mut additive = Cow::Borrowed(pack);
    restate::<Mobile>(pack, conventions, &mut additive, export);
    restate::<Item>(pack, conventions, &mut additive, export);
    additive
}

/// A template with fields that add up.
trait Totals: Template + Tagged + PartialEq {
    fn replaces(&self) -> &[Gathered];

    fn replaces_mut(&mut self) -> &mut Vec<Gathered>;

    /// Takes what `inherited` has of a field out of the total. `None` if the total lacks some of it.
    fn subtract(&mut self, inherited: &Self, field: Gathered) -> Option<()>;
}

fn restate<T: Totals>(
    pack: &Pack,
    conventions: &Conventions,
    additive: &mut Cow<'_, Pack>,
    export: &mut Export,
) {
    // Before 0.99.4w a later SCRIPT does replace an earlier one.
    let is_total =
        |field: &Gathered| *field != Gathered::Scripts || !conventions.predates_seconds();
    let records = T::all(pack);
    let with_totals =
        records.iter().enumerate().filter(|(_, it)| it.replaces().iter().any(is_total));
    let with_totals: Vec<_> = with_totals.collect();
    if with_totals.is_empty() {
        return;
    }
    let by_id: HashMap<&str, &T> = records.iter().map(|record| (record.id(), record)).collect();
    let templates = Templates::new(records);
    let mut copied = Vec::new();
    for (position, record) in with_totals {
        let remainder = |choice: usize| {
            let (mut own, inherited) = (record.clone(), inherited(record, &templates, choice));
            let mut fields = record.replaces().iter().copied().filter(is_total);
            fields.try_for_each(|field| own.subtract(&inherited, field)).map(|()| own)
        };
        let is_same_for_all =
            |own: &T| (1..MOST_CHOICES).all(|it| remainder(it).as_ref() == Some(own));
        let restated = remainder(0).filter(is_same_for_all).or_else(|| {
            let whole = without_bases(record, &by_id)?;
            copied.push(record.address().to_string());
            Some(whole)
        });
        match restated {
            Some(mut restated) => {
                restated.replaces_mut().clear();
                T::all_mut(additive.to_mut())[position] = restated;
            }
            None => export.lose(
                record,
                "replaces",
                "UOX3 can only add to what a random GET or the GET of an era brings",
            ),
        }
    }
    if !copied.is_empty() {
        export.remarks.push(format!(
            "UOX3 cannot take away what a GET brings, so these have their bases' lines in its place: {}.",
            copied.join(", ")
        ));
    }
}

/// Its steps of inheritance, in order.
fn steps<T: Template>(record: &T) -> impl Iterator<Item = Cow<'_, Mixin<T>>> {
    let base = record.base_id().cloned().map(Mixin::Template);
    let variants = Some(record.variants()).filter(|all| !all.is_empty());
    let first = base.into_iter().chain(variants.map(|all| Mixin::OneOf(all.into())));
    first.map(Cow::Owned).chain(record.mixins().iter().map(Cow::Borrowed))
}

/// What a record has before its own fields, when each random GET takes its `choice`th target.
fn inherited<T: Template>(record: &T, templates: &Templates<'_, T>, choice: usize) -> T {
    let rolled = |id: &Id<T>| templates.roll(id, |count| choice % count);
    let mut inherited = T::default();
    for step in steps(record) {
        let layer = match &*step {
            Mixin::Template(id) => rolled(id),
            Mixin::OneOf(all) => {
                all.get(choice % all.len().max(1)).and_then(|it| rolled(it.0.as_ref()?))
            }
            Mixin::Fields(fields) => Some((**fields).clone()),
        };
        layer.iter().for_each(|layer| inherited.lay(layer));
    }
    inherited
}

/// The record with all that it inherits as its own fields, unless that depends on chance or the era.
fn without_bases<T: Totals>(record: &T, by_id: &HashMap<&str, &T>) -> Option<T> {
    let mut whole = stacked(record, by_id, &mut { MOST_COPIED })?;
    whole.identify(record);
    *whole.bases_mut().0 = None;
    whole.origin_mut().clone_from(record.origin());
    Some(whole)
}

fn stacked<T: Totals>(record: &T, by_id: &HashMap<&str, &T>, budget: &mut usize) -> Option<T> {
    *budget = budget.checked_sub(1)?;
    if ERAS.iter().any(|(.., get)| !record.legacy().get(get).is_empty()) {
        return None;
    }
    let mut whole = T::default();
    for step in steps(record) {
        match &*step {
            Mixin::Template(id) => whole.lay(&stacked(*by_id.get(id.as_str())?, by_id, budget)?),
            Mixin::OneOf(_) => return None,
            Mixin::Fields(fields) => whole.lay(fields),
        }
    }
    whole.lay(record);
    Some(whole)
}

fn subtract_roll(total: &mut Option<Range>, inherited: Option<Range>) -> Option<()> {
    let Some(inherited) = inherited else { return Some(()) };
    let Range { low, high } = total.unwrap_or_default();
    let (low, high) = (low.checked_sub(inherited.low)?, high.checked_sub(inherited.high)?);
    (0..=high).contains(&low).then(|| *total = (high > 0).then(|| Range::new(low, high)))
}

fn subtract_list<V: PartialEq>(total: &mut Vec<V>, inherited: &[V]) -> Option<()> {
    total.starts_with(inherited).then(|| drop(total.drain(..inherited.len())))
}

/// Implements [`Totals`] from the lists that a template has, besides those that both have.
macro_rules! totals {
    ($template:ty: $($field:ident $list:ident),*) => {
        impl Totals for $template {
            fn replaces(&self) -> &[Gathered] {
                &self.replaces
            }

            fn replaces_mut(&mut self) -> &mut Vec<Gathered> {
                &mut self.replaces
            }

            fn subtract(&mut self, inherited: &Self, field: Gathered) -> Option<()> {
                match field {
                    Gathered::Gold => subtract_roll(&mut self.gold, inherited.gold),
                    Gathered::ArmorBonus => {
                        subtract_roll(&mut self.armor_bonus, inherited.armor_bonus)
                    }
                    Gathered::Scripts => inherited.scripts.is_subset(&self.scripts).then(|| {
                        self.scripts.retain(|script| !inherited.scripts.contains(script));
                    }),
                    Gathered::Tags => {
                        inherited.tags.keys().all(|key| self.tags.contains_key(key)).then_some(())
                    }
                    $(Gathered::$field => subtract_list(&mut self.$list, &inherited.$list),)*
                    _ => Some(()),
                }
            }
        }
    };
}

totals!(Item: Loot loot, PackItems pack_items, Protections protections);
totals!(Mobile: Loot loot, PackItems pack_items, Equipment equipment, Shops shops, Sells sells, Buys buys, Resells resells);
