//! Following every reference of a root. One that leads nowhere moves to `legacy`.

use foldhash::HashMap;
use spellwright_schema::{
    Diagnostic, Id, InputError, Item, Kind, Legacy, Origin, Pack, Stack, Stored, did_you_mean,
};

use super::ids::ItemIds;
use crate::moongate::rules::reference;
use crate::presets;

/// Each suggestion compares with every id of its kind, so a root of nothing but faults gets few.
const MOST_SUGGESTIONS: usize = 200;

struct Resolver {
    items: ItemIds,
    classic: ItemIds,
    /// Each kind's ids, by how a reference may write them.
    ids: HashMap<Kind, HashMap<String, String>>,
    faults: Vec<Diagnostic>,
}

/// Only the ids of name lists are blind to letter case.
fn as_compared(kind: Kind, id: &str) -> String {
    if kind == Kind::NameList { id.to_lowercase() } else { id.to_owned() }
}

impl Resolver {
    /// The record that `id` names; if there is none, that is reported at the field `path`.
    fn follow<T: Stored>(&mut self, id: &Id<T>, origin: &Origin, path: &str) -> Option<Id<T>> {
        let known = self.ids.entry(T::KIND).or_default();
        let found = match T::KIND {
            Kind::Item => self.items.find(id).map(Id::as_str),
            kind => known.get(&as_compared(kind, id)).map(String::as_str),
        };
        if found.is_none() {
            let hint = (self.faults.len() < MOST_SUGGESTIONS)
                .then(|| did_you_mean(id, known.values().map(String::as_str)));
            let kind = T::KIND;
            let message =
                format!("`{}` names the {kind} `{id}`, which the root lacks", origin.section);
            let help =
                hint.flatten().unwrap_or(format!("add that {kind}, or remove the reference"));
            self.faults.push(reference::RULE.at(origin.span_of(path), message).help(help));
        }
        found.map(Id::from)
    }

    /// Mends one reference in place, and returns it if it dangles.
    fn take<T: Stored>(
        &mut self,
        field: &mut Option<Id<T>>,
        origin: &Origin,
        path: &str,
    ) -> Option<String> {
        let written = field.take()?;
        *field = self.follow(&written, origin, path);
        field.is_none().then(|| written.to_string())
    }

    fn field<T: Stored>(&mut self, field: &mut Option<Id<T>>, owner: &mut Owner<'_>, path: &str) {
        if let Some(dangling) = self.take(field, owner.0, path) {
            owner.1.push(path, dangling);
        }
    }

    /// Mends one reference of a list, and says whether it stays there.
    fn stays<T: Stored>(&mut self, id: &mut Id<T>, owner: &mut Owner<'_>, path: &str) -> bool {
        let mut field = Some(id.clone());
        self.field(&mut field, owner, path);
        field.map(|found| *id = found).is_some()
    }

    fn loot<T: Stored>(&mut self, loot: &mut Vec<Stack<T>>, owner: &mut Owner<'_>) {
        loot.retain_mut(|stack| self.stays(&mut stack.id, owner, "loot"));
    }

    /// As `stays`, for a reagent or scroll, which the presets can supply.
    fn supplied(&mut self, id: &mut Id<Item>, owner: &mut Owner<'_>, path: &str) -> bool {
        let Some(classic) = self.classic.find(id).cloned() else {
            return self.stays(id, owner, path);
        };
        *id = self.follow(id, owner.0, path).unwrap_or(classic);
        true
    }
}

type Owner<'a> = (&'a Origin, &'a mut Legacy);

/// Makes every reference name a record of the pack or of a preset. Returns the faults.
pub(super) fn resolve(pack: &mut Pack) -> Result<Vec<Diagnostic>, InputError> {
    let classic = ItemIds::classic(&presets::classic_items()?);
    let items = ItemIds::shorten(pack, &classic);
    let of_kind = |&kind: &Kind| {
        let ids = pack.records(kind).into_iter().map(|record| record.origin().section.to_string());
        (kind, ids.map(|id| (as_compared(kind, &id), id)).collect())
    };
    let ids = Kind::ALL.iter().map(of_kind).collect();
    let mut resolver = Resolver { items, classic, ids, faults: Vec::new() };

    for spell in &mut pack.spells {
        let (owner, mut at) = (&mut (&spell.origin, &mut spell.legacy), 0..);
        spell.reagents.retain_mut(|reagent| {
            let path = format!("reagents.{}.template", at.next().unwrap_or_default());
            resolver.supplied(&mut reagent.template, owner, &path)
        });
        spell.scroll.take_if(|scroll| !resolver.supplied(scroll, owner, "scroll"));
    }
    for mobile in &mut pack.mobiles {
        let owner = &mut (&mobile.origin, &mut mobile.legacy);
        resolver.field(&mut mobile.base_id, owner, "base_id");
        resolver.field(&mut mobile.name_list, owner, "name_list");
        resolver.loot(&mut mobile.loot, owner);
        for (at, worn) in mobile.equipment.iter_mut().enumerate() {
            worn.items
                .0
                .retain_mut(|id| resolver.stays(id, owner, &format!("equipment.{at}.items")));
        }
        mobile.equipment.retain(|worn| !worn.items.is_empty());
    }
    for item in &mut pack.items {
        let owner = &mut (&item.origin, &mut item.legacy);
        resolver.field(&mut item.base_id, owner, "base_id");
        resolver.loot(&mut item.loot, owner);
    }
    for loot in &mut pack.loots {
        for (at, entry) in loot.entries.iter_mut().enumerate() {
            let path = |field| format!("entries.{at}.{field}");
            let item = resolver.take(&mut entry.item_id, &loot.origin, &path("item_id"));
            let table =
                resolver.take(&mut entry.loot_template_id, &loot.origin, &path("loot_template_id"));
            entry.legacy = item.or(table);
        }
    }
    for list in &mut pack.npc_lists {
        for (at, entry) in list.entries.iter_mut().enumerate() {
            let path = |field| format!("entries.{at}.{field}");
            let mobile = resolver.take(&mut entry.mobile_id, &list.origin, &path("mobile_id"));
            let inner = resolver.take(&mut entry.npc_list_id, &list.origin, &path("npc_list_id"));
            entry.legacy = mobile.or(inner);
        }
    }
    Ok(resolver.faults)
}
