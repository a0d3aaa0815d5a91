//! Giving each spell its system and its key.

use foldhash::HashSet;
use indexmap::IndexMap;
use spellwright_schema::internal::slug;
use spellwright_schema::{Id, MudSkill, Pack, Rules, Spell, System};

use super::tree::{Tree, is_source};

/// A pack of the spells, with a system for each domain unless `system` names one for all.
///
/// A key is the verb after the form's own folders, so a new form never renames an old one. Only
/// spells that would still share a key are told apart by their whole path.
pub(super) fn pack(mut spells: Vec<Spell>, tree: &Tree, system: Option<&str>) -> Pack {
    let mut systems: IndexMap<String, System> = IndexMap::new();
    let mut taken = HashSet::default();
    // The place that the man page names has the first claim, and then a spell that is in use.
    let mut order: Vec<&mut Spell> = spells.iter_mut().collect();
    order.sort_by_cached_key(|spell| {
        (!tree.all_folders(&spell.origin.file).starts_with("open/SPELLS"), spell.status)
    });
    for spell in order {
        let file = spell.origin.file.clone();
        let domain = tree.domain(&file);
        let name = system.map_or_else(|| slug(&domain), Into::into);
        let verb = spell.verb.as_deref().unwrap_or_default();
        let folders = if is_source(&file) { String::new() } else { tree.own_folders(&file) };
        let shared = if system.is_some() { domain.as_str() } else { "" };
        let key = |path: &str| {
            Some(slug(&format!("{path} {verb}").to_lowercase())).filter(|key| !key.is_empty())
        };
        let whole = key(&format!("{shared} {}", tree.all_folders(&file))).unwrap_or("spell".into());
        let numbered = format!("{whole}_{}", taken.len());
        let mut candidates = key(&folders).into_iter().chain([whole]);
        let free = candidates.find(|key| taken.insert((name.clone(), key.clone())));
        let key = free.unwrap_or(numbered);
        taken.insert((name.clone(), key.clone()));

        spell.key = Id::new(key);
        spell.guild.get_or_insert_with(|| domain.clone());
        spell.system = Id::new(&name);
        let form = spell.skills.iter().find(|skill| MudSkill::of(skill) == MudSkill::Form);
        spell.school = form.map(|form| MudSkill::short_name(form));
        spell.cdlib.take_if(|own| **own == Default::default());
        systems.entry(name).or_insert_with_key(|name| {
            let mut new = System::default();
            new.name = Id::new(name);
            new.title = system.is_none().then_some(domain).filter(|title| title != name);
            new.rules = Rules::Cdlib(Box::default());
            new
        });
    }
    let mut pack = Pack::default();
    systems.sort_keys();
    pack.systems = systems.into_values().collect();
    pack.spells = spells;
    pack
}
