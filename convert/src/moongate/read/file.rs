//! One file of a root as records.

use std::path::Path;
use std::sync::Arc;

use spellwright_schema::{Diagnostic, Facet, Mobile, Origin, SourceFile, Span, Stored};
use toml::de::{DeTable, DeValue};

use super::fields::{Dangling, Fields, Node, Notes};
use super::ids::RootIds;
use super::shops::Vendor;
use super::{crafts, lists, places, regions, shops, spells, starting_items, taming, templates};
use crate::Reading;
use crate::moongate::layout::RootKind;
use crate::moongate::limits::MAPS;
use crate::moongate::names::UniqueNames;
use crate::moongate::rules::{unknown_key, value};
use crate::report::Importance;

/// What files hold, and what is to be settled once all are read.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) reading: Reading,
    /// Each reference that leads nowhere, with the id of the record that makes it.
    pub(super) dangling: Vec<(String, Dangling)>,
    pub(super) vendors: Vec<Vendor>,
    pub(super) tamed: Vec<Mobile>,
}

impl Contents {
    pub(super) fn append(&mut self, other: Self) {
        self.reading.pack.append(other.reading.pack);
        self.reading.diagnostics.extend(other.reading.diagnostics);
        self.reading.report.append(other.reading.report);
        self.dangling.extend(other.dangling);
        self.vendors.extend(other.vendors);
        self.tamed.extend(other.tamed);
    }
}

pub(super) struct FileReader<'i> {
    file: &'i Arc<SourceFile>,
    ids: &'i RootIds,
    /// The kind that the file's path calls for, unless it is a lone file.
    kind: Option<RootKind>,
    group: Arc<str>,
    errors: usize,
    contents: Contents,
}

pub(super) fn read<'i>(
    file: &'i Arc<SourceFile>,
    document: DeTable<'i>,
    ids: &'i RootIds,
) -> Contents {
    let place = RootKind::of_path(&file.name);
    let stem = Path::new(&file.name).file_stem().unwrap_or_default().to_string_lossy();
    let (kind, group) =
        (place.map(|(kind, _)| kind), place.map_or(&*stem, |(_, group)| group).into());
    let mut reader =
        FileReader { file, ids, kind, group, errors: 0, contents: Contents::default() };
    if kind == Some(RootKind::Craft) || (kind.is_none() && document.contains_key("group")) {
        crafts::craft(&mut reader, Node::new(0..0, DeValue::Table(document)));
        return reader.contents;
    }
    for (key, list) in document {
        let named =
            RootKind::of_table(key.get_ref()).filter(|it| kind.is_none_or(|kind| kind == *it));
        if let (Some(named), DeValue::Array(nodes)) = (named, list.into_inner()) {
            reader.read_all(named, nodes.into_iter().collect());
            continue;
        }
        let expected = kind.and_then(RootKind::table).unwrap_or("mobile");
        let rule = if named.is_some() { &value::RULE } else { &unknown_key::RULE };
        let message = format!("`{}` is not a list that this file holds", key.get_ref());
        let fault = rule.at(Span::new(file, key.span()), message);
        reader.report(fault.help(format!("start each record with `[[{expected}]]`")));
    }
    reader.contents
}

impl<'i> FileReader<'i> {
    fn report(&mut self, fault: Diagnostic) {
        self.errors += usize::from(fault.is_error());
        self.contents.reading.diagnostics.push(fault);
    }

    /// How many errors the file has had so far.
    pub(super) fn errors(&self) -> usize {
        self.errors
    }

    /// Reads one record, and reports its faults.
    pub(super) fn read<T: Stored>(
        &mut self,
        node: Node<'i>,
        read: impl FnOnce(&mut Fields<'_, 'i>) -> T,
    ) -> T {
        let origin = Origin::new(Span::new(self.file, node.span()), "", self.group.clone());
        let mut notes = Notes::new(self.file, self.ids, origin);
        let mut record = read(&mut Fields::new(node, &mut notes));
        if notes.origin.section.is_empty() {
            notes.origin.section = record.id().into();
        }
        let owner = &notes.origin.section;
        self.contents.dangling.extend(notes.dangling.into_iter().map(|it| (owner.to_string(), it)));
        for mut fault in notes.faults {
            fault.record = Some(record.address());
            self.report(fault);
        }
        if !notes.uneven.is_empty() {
            self.contents.reading.report.table(
                Importance::Decision,
                "Dice that became ranges",
                "A pack rolls these evenly between their ends. The dice stay under `legacy`, and an \
                 export to Moongate writes them again.",
                ["Record", "Field", "Dice"],
                notes.uneven.into_iter().map(|(field, dice)| [record.address().to_string(), field, dice]),
            );
        }
        *record.origin_mut() = notes.origin;
        record
    }

    pub(super) fn add<T: Stored>(&mut self, record: T) {
        if !record.id().is_empty() {
            T::all_mut(&mut self.contents.reading.pack).push(record);
        }
    }

    fn add_each<T: Stored>(
        &mut self,
        nodes: Vec<Node<'i>>,
        mut read: impl FnMut(&mut Fields<'_, 'i>) -> T,
    ) {
        for node in nodes {
            let record = self.read(node, &mut read);
            self.add(record);
        }
    }

    /// The map that a spawn's top folder or a region's file is named after.
    fn map(&mut self, what: &str) -> Option<Facet> {
        let name = match self.kind? {
            RootKind::Spawn => self.group.split_once('/').map_or("", |(folder, _)| folder),
            _ => &self.group,
        };
        let map = Facet::named(name).filter(|_| MAPS.contains(&name));
        if map.is_none() {
            let fault = value::RULE
                .at(Span::of_file(self.file), format!("{what} is not named after a map"));
            self.report(fault.help(format!("use one of {}", MAPS.join(", "))));
        }
        map
    }

    fn read_all(&mut self, kind: RootKind, nodes: Vec<Node<'i>>) {
        let mut ids = UniqueNames::default();
        match kind {
            RootKind::Spell => self.add_each(nodes, spells::spell),
            RootKind::Names => self.add_each(nodes, lists::names),
            RootKind::Item => self.add_each(nodes, templates::item),
            RootKind::Loot => self.add_each(nodes, lists::loot),
            RootKind::Mobile => self.add_each(nodes, templates::mobile),
            RootKind::NpcList => self.add_each(nodes, lists::npc_list),
            RootKind::Resource => self.add_each(nodes, crafts::resource),
            RootKind::PetFood => self.add_each(nodes, taming::food),
            RootKind::Location => self.add_each(nodes, |from| places::location(from, &mut ids)),
            RootKind::Craft => nodes.into_iter().for_each(|node| crafts::craft(self, node)),
            RootKind::Spawn => {
                let map = self.map("this file's folder in `templates/spawns`");
                self.add_each(nodes, |from| places::spawn(from, map));
            }
            RootKind::Region => {
                let (map, mut overlaps) = (self.map("this file").unwrap_or_default(), Vec::new());
                self.add_each(nodes, |from| {
                    let (region, overlap) = regions::region(from, map, &mut ids);
                    overlaps.push(overlap);
                    region
                });
                let Reading { pack, diagnostics, .. } = &mut self.contents.reading;
                diagnostics.extend(regions::settle(&mut pack.regions, &overlaps));
            }
            RootKind::StartingSet => {
                for node in nodes {
                    let mut lists = Vec::new();
                    let set =
                        self.read(node, |from| starting_items::set(from, &mut ids, &mut lists));
                    for mut list in lists {
                        list.origin = set.origin.clone();
                        self.add(list);
                    }
                    self.add(set);
                }
            }
            RootKind::Shop => {
                let mut vendors = Vec::new();
                self.add_each(nodes, |from| shops::shop(from, &mut vendors));
                self.contents.vendors = vendors;
            }
            RootKind::Taming => {
                let creatures =
                    nodes.into_iter().map(|node| self.read(node, taming::creature)).collect();
                self.contents.tamed = creatures;
            }
        }
    }
}
