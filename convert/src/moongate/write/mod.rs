//! A pack as the records of a Moongate root, and those as a fresh root.

mod context;
mod craft_menus;
mod crafts;
mod draft;
mod genders;
mod ids;
mod items;
mod lists;
mod losses;
mod mobiles;
mod paths;
mod places;
mod preset_maps;
pub(super) mod record;
mod regions;
mod resources;
mod scripts;
mod shadowed;
mod shops;
mod spells;
mod starting_items;
mod taming;
mod target;
mod target_ids;
mod templates;
mod weapons;

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;
use spellwright_schema::{InputError, Kind, Loot, OutputFile, Pack, Record, Spell, Value};

use super::layout::RootKind;
use crate::uox3::{settings, was_read_from_uox3};
use crate::{Export, presets};
use context::Context;
use draft::Draft;
pub(super) use draft::kept_value;
pub(super) use losses::{Lost, summarise};
use record::{Provenance, RootRecord};
pub(super) use scripts::BEHAVIOURS;
pub(super) use starting_items::GOLD;
pub(super) use target::Target;

/// The kinds that are written, or that live on in the records that use them.
#[rustfmt::skip]
const CARRIED: &[Kind] = &[
    Kind::System, Kind::Spell, Kind::Mobile, Kind::Item, Kind::Loot, Kind::NpcList, Kind::Shop,
    Kind::NameList, Kind::HueList, Kind::FoodList, Kind::Body, Kind::Spawn, Kind::Region,
    Kind::MusicList, Kind::Location, Kind::Recipe, Kind::Resource, Kind::CraftMenu,
    Kind::CraftLink, Kind::StartingItems,
];

const PLACEHOLDER: &str = "# This file keeps `mgctl init` from restoring the shipped one, whose vendors have other shops here.\n";

fn is_from_preset(record: &dyn Record) -> bool {
    record.origin().file.starts_with("presets/")
}

/// Whether a list only serves a pick of equipment or starting items, which Moongate writes in place.
fn is_item_list(list: &Loot) -> bool {
    let is_uox3s =
        was_read_from_uox3(list) && list.origin.section.to_uppercase().starts_with("ITEMLIST");
    is_uox3s || *list.origin.file == *RootKind::StartingSet.place()
}

type RecordTest = Arc<dyn Fn(&dyn Record) -> bool + Send + Sync>;

/// The records of a root, and what was lost on the way to them.
pub(super) struct Root {
    pub(super) records: Vec<RootRecord>,
    /// The losses that belong to none of the records.
    pub(super) lost: Vec<Lost>,
    is_as_supplied: RecordTest,
}

impl Root {
    /// A pack in Moongate's terms, with the ids and scripts of the root that it is to go onto.
    pub(super) fn of(pack: &Pack, target: Option<&Target>) -> Result<Self, InputError> {
        let (context, is_as_supplied) =
            rayon::join(|| Context::new(pack, target), presets::is_as_supplied);
        let (context, is_as_supplied) = (&context, Arc::new(is_as_supplied?) as RecordTest);
        let [mut root, mut world] = [is_as_supplied.clone(), is_as_supplied]
            .map(|is_as_supplied| Self { records: Vec::new(), lost: Vec::new(), is_as_supplied });
        let spells = spells::add(context, &mut root)?;
        lists::add_names(context, &mut root);
        rayon::join(|| items::add(context, &mut root), || world.add_world(&spells, context));
        root.records.reserve_exact(world.records.len());
        root.records.append(&mut world.records);
        root.lost.append(&mut world.lost);
        for &kind in Kind::ALL.iter().filter(|kind| !CARRIED.contains(kind)) {
            for record in pack.records(kind) {
                // A shard's settings have had their effect on the other records.
                if kind != Kind::Section || record.address().id != settings::ID {
                    root.leave_out(record, "Moongate has no such record");
                }
            }
        }

        // No record names the pieces of a field, but the spells' scripts do. A root's own spells
        // come with whatever their root has.
        let is_a_roots = |spell: &&Spell| *spell.origin.file == *RootKind::Spell.place();
        if !spells.is_empty() && (target.is_none() || !spells.iter().all(is_a_roots)) {
            let is_conjured =
                |it: &&mut RootRecord| it.kind == RootKind::Item && it.key.starts_with("magic_");
            root.records.iter_mut().filter(is_conjured).for_each(|piece| piece.is_optional = false);
        }
        let is_needed =
            reached(&root.records.iter().collect::<Vec<_>>(), |record| !record.is_optional);
        let mut is_needed = is_needed.into_iter();
        root.records.retain(|_| is_needed.next() == Some(true));
        Ok(root)
    }

    /// Adds all that follows the items.
    fn add_world(&mut self, spells: &[&Spell], context: &Context<'_>) {
        lists::add_loot(context, self);
        mobiles::add(context, self);
        let has_npc_list = lists::add_npc_lists(context, self);
        places::add_spawns(&has_npc_list, context, self);
        regions::add(context, self);
        crafts::add(spells, context, self);
        starting_items::add(context, self);
        shops::add(context, self);
        taming::add(context, self);
        places::add_locations(context, self);
    }

    /// Adds a record made from `source`. If the draft is empty, only its losses are noted.
    fn add(
        &mut self,
        kind: RootKind,
        key: &str,
        path: String,
        source: &dyn Record,
        draft: Draft,
    ) -> Option<&mut RootRecord> {
        if draft.is_empty() {
            self.take_losses(source, draft);
            return None;
        }
        let provenance = match was_read_from_uox3(source) {
            true => Provenance::Uox3,
            false if (self.is_as_supplied)(source) => Provenance::Supplied,
            false => Provenance::Toml,
        };
        self.records.push(RootRecord {
            kind,
            key: key.into(),
            path,
            fields: draft.fields,
            base: None,
            address: source.address(),
            source: source.origin().span.clone(),
            provenance,
            is_optional: provenance == Provenance::Supplied,
            losses: draft.losses,
        });
        self.records.last_mut()
    }

    /// Notes a draft's losses as those of `source`, and gives its fields.
    fn take_losses(&mut self, source: &dyn Record, draft: Draft) -> Value {
        let lost = |(field, detail)| Lost { record: source.address(), field, detail };
        self.lost.extend(draft.losses.into_iter().map(lost));
        Value::Table(draft.fields)
    }

    fn leave_out(&mut self, source: &dyn Record, why: &str) {
        self.take_losses(source, Draft::left_out(why));
    }

    /// Takes every loss, but for those of what Spellwright supplied itself.
    pub(super) fn take_all_losses(&mut self) -> Vec<Lost> {
        let mut all = std::mem::take(&mut self.lost);
        for record in self.records.iter_mut().filter(|it| it.provenance != Provenance::Supplied) {
            let lost = |(field, detail)| Lost { record: record.address.clone(), field, detail };
            all.extend(std::mem::take(&mut record.losses).into_iter().map(lost));
        }
        all
    }
}

/// For each record, whether it passes `is_start` or is named by one that does, at any remove.
pub(super) fn reached(
    records: &[&RootRecord],
    is_start: impl Fn(&RootRecord) -> bool,
) -> Vec<bool> {
    let mut is_reached: Vec<bool> = records.iter().map(|record| is_start(record)).collect();
    let others = records.iter().enumerate().filter(|(at, _)| !is_reached[*at]);
    let mut others: HashMap<_, _> =
        others.filter_map(|(at, record)| Some((record.name()?, at))).collect();
    let mut waiting: Vec<usize> = (0..records.len()).filter(|&at| is_reached[at]).collect();
    while !waiting.is_empty() && !others.is_empty() {
        let named = waiting.par_iter().flat_map_iter(|&at| records[at].references());
        let named: Vec<_> = named.filter(|name| others.contains_key(name)).collect();
        waiting = named.iter().filter_map(|name| others.remove(name)).collect();
        waiting.iter().for_each(|&at| is_reached[at] = true);
    }
    is_reached
}

/// Says that a root lacks the items which Moongate's settings name, and so cannot start alone.
fn remark_if_partial(records: &[RootRecord]) -> Option<String> {
    let is_missing =
        |id: &&str| !records.iter().any(|it| it.kind == RootKind::Item && it.key == *id);
    let missing: Vec<&str> =
        ["0x0e75_backpack", "0x0eed_gold_coin"].into_iter().filter(is_missing).collect();
    (!missing.is_empty()).then(|| {
        format!(
            "This is only part of a root: Moongate's settings need {}, and its shipped files name \
             much else that these files would keep `mgctl init` from restoring. Run `mgctl init` \
             on an empty folder, then export with --onto.",
            missing.join(" and ")
        )
    })
}

pub(crate) fn export(pack: &Pack) -> Result<Export, InputError> {
    let mut root = Root::of(pack, None)?;
    let (lost, records) = (root.take_all_losses(), &root.records);
    let (mut export, files) = rayon::join(|| summarise(lost), || files_of(records));
    export.remarks.extend(remark_if_partial(records));
    Ok(Export { files, ..export })
}

/// The files of a fresh root, in path order.
fn files_of(records: &[RootRecord]) -> Vec<OutputFile> {
    let by_key: HashMap<_, _> = records.iter().map(|it| ((it.kind, it.key.as_str()), it)).collect();
    // Paths that differ only in letter case are one file on some systems.
    let mut files: BTreeMap<String, (String, Vec<&RootRecord>)> = BTreeMap::new();
    for run in records.chunk_by(|a, b| a.path == b.path) {
        let path = &run[0].path;
        files
            .entry(path.to_lowercase())
            .or_insert_with(|| (path.clone(), Vec::new()))
            .1
            .extend(run);
    }
    // A vendor in two shops stops the server.
    if records.iter().any(|record| record.kind == RootKind::Shop) {
        for path in shops::SHIPPED_FILES.map(|name| RootKind::Shop.path(name)) {
            files.entry(path.clone()).or_insert((path, Vec::new()));
        }
    }
    let file = |(_, (path, records)): (String, (String, Vec<&RootRecord>))| {
        let mut text = String::from(if records.is_empty() { PLACEHOLDER } else { "" });
        for record in records {
            let base = record.base.as_ref().and_then(|id| by_key.get(&(record.kind, id.as_str())));
            record::write(record.kind, &record.own_fields(base.map(|it| &*it.fields)), &mut text);
        }
        OutputFile::new(path, text)
    };
    files.into_par_iter().map(file).collect()
}
