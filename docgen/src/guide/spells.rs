//! Which spells, systems and tables get a page.

use foldhash::HashSet;
use spellwright_schema::{Id, Index, Kind, Pack, Query, Spell, SpellFilter, System, Table};

use super::hidden::Hidden;
use crate::{Error, Options};

/// The spells that pass the filters and are not hidden, in the pack's order.
pub(crate) fn shown<'a>(
    index: &Index<'a>,
    hidden: &Hidden<'_>,
    options: &Options,
) -> Result<Vec<&'a Spell>, Error> {
    let (all, Query { filter, spells: wanted, .. }) = (&index.pack().spells, &options.query);
    // A query makes a view of every spell, which only a formula needs.
    let mut positions: Vec<usize> = if filter.is_some() {
        let selection = options.query.select(index, Kind::Spell);
        selection
            .map_err(|cause| Error(cause.to_string()))?
            .records
            .iter()
            .map(|it| it.position)
            .collect()
    } else {
        (0..all.len()).filter(|&at| wanted.admits(&all[at])).collect()
    };
    positions
        .retain(|&at| !hidden.has(Kind::Spell, at) && (options.all_spells || all[at].is_live()));
    let is_filtered = filter.is_some() || *wanted != SpellFilter::default();
    if positions.is_empty() && is_filtered && !all.is_empty() {
        return Err(Error("no spell passes the filters".into()));
    }
    Ok(positions.into_iter().map(|at| &all[at]).collect())
}

/// A system is left out along with the last of its spells.
pub(crate) fn systems_shown<'a>(
    pack: &'a Pack,
    hidden: &Hidden<'_>,
    shown: &[&Spell],
) -> Vec<&'a System> {
    let is_kept = has_a_shown_user(pack, shown, |spell| vec![spell.system.as_str()]);
    pack.systems.iter().filter(|it| !hidden.has_id(&it.name) && is_kept(&it.name)).collect()
}

/// A spell's own table is left out along with the spell.
pub(crate) fn tables_shown<'a>(
    pack: &'a Pack,
    hidden: &Hidden<'_>,
    shown: &[&Spell],
) -> Vec<&'a Table> {
    let is_kept = has_a_shown_user(pack, shown, |spell| tables_of(spell).map(Id::as_str).collect());
    pack.tables.iter().filter(|it| !hidden.has_id(&it.id) && is_kept(&it.id)).collect()
}

/// Tests whether a shown spell uses an id, or no spell does.
fn has_a_shown_user<'s>(
    pack: &'s Pack,
    shown: &[&'s Spell],
    ids_used: fn(&Spell) -> Vec<&str>,
) -> impl Fn(&str) -> bool + use<'s> {
    let used: HashSet<&str> = pack.spells.iter().flat_map(ids_used).collect();
    let kept: HashSet<&str> = shown.iter().copied().flat_map(ids_used).collect();
    move |id| kept.contains(id) || !used.contains(id)
}

pub(crate) fn tables_of(spell: &Spell) -> impl Iterator<Item = &Id<Table>> {
    spell.cambridge.iter().filter_map(|own| own.chart.as_ref()).chain(&spell.tables)
}
