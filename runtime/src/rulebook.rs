//! A pack made ready to cast from.

use crate::dice::Dice;
use std::cmp::Reverse;
use std::fmt;
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;
use foldhash::HashMap;
use spellwright_schema::internal::{CambridgeCharts, Declarations};
use spellwright_schema::{
    Action, Alternative, Chart, DeclaredName, Graphic, Id, Item, Limits, Location, Mobile, NpcList,
    ObjectMagic, Pack, Profile, Rules, Spell, Stored, Template, Templates, UoRules,
};

use crate::rules::borrowed;
use crate::rules::uo::{Figures, ScrollRecipe, ScrollRecipes};
use crate::script::Script;
use crate::{ItemView, Point, Supply};

/// A spell of one [`Rulebook`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpellId(pub(crate) u32);

/// A pack with its references followed. Make it once, and share it between engines and threads.
pub struct Rulebook {
    pack: Arc<Pack>,
    /// By system and key, so that ids do not depend on the order of the pack's records.
    entries: Vec<PreparedSpell>,
    /// The rules for what belongs to no spell: regeneration, meditation and creatures' choices.
    main_uo: Arc<Rules>,
    systems: HashMap<String, (Arc<Rules>, OnceLock<CambridgeCharts>)>,
    charts: HashMap<String, (usize, OnceLock<Chart>)>,
    control_slots: OnceLock<HashMap<String, u16>>,
    objects: OnceLock<HashMap<String, ObjectMagic>>,
    /// The position of each NPC list, by its id.
    npc_lists: OnceLock<HashMap<String, usize>>,
    fingerprint: OnceLock<u64>,
    /// Whether some race has a bonus to a skill. If none has, the host is not asked for one.
    pub(crate) has_skill_bonuses: bool,
    /// Whether stats add to the skills of some system.
    pub(crate) has_stat_weights: bool,
    pub(crate) declared: Declarations,
    pub(crate) limits: Limits,
}

/// A spell with its references resolved, so that a cast looks nothing up by name.
pub(crate) struct PreparedSpell {
    pub(crate) spell: Spell,
    pub(crate) rules: Arc<Rules>,
    /// Under another rule set, the ones that it borrows.
    pub(crate) uo_figures: Figures,
    pub(crate) reagents: Vec<(Supply, u32)>,
    /// What it costs of the declared pools.
    pub(crate) costs: Vec<(DeclaredName, u32)>,
    pub(crate) cooldown_status: Option<CompactString>,
    pub(crate) scroll: Option<Supply>,
    /// What its scroll is written on.
    pub(crate) blank: Supply,
    pub(crate) inscription: Inscription,
    /// Whether its caster picks from a list.
    pub(crate) has_options: bool,
    pub(crate) script: Option<Script>,
}

/// How a spell's scroll is written.
pub(crate) enum Inscription {
    /// By its circle, from its own reagents.
    Classic,
    Recipe(Box<ScrollRecipe>),
    /// The shard has recipes for scrolls, and none for this one.
    Impossible,
}

impl Rulebook {
    /// Prepares a pack. One with faults is taken too: a spell that cannot run says so when cast.
    pub fn new(pack: impl Into<Arc<Pack>>) -> Arc<Self> {
        Self::with_limits(pack, &Limits::default())
    }

    /// The same, with limits other than the usual ones.
    pub fn with_limits(pack: impl Into<Arc<Pack>>, limits: &Limits) -> Arc<Self> {
        let pack = pack.into();
        let systems: HashMap<&str, Arc<Rules>> = pack
            .systems
            .iter()
            .rev()
            .map(|it| (&*it.name, Arc::new(rules_in_force(&pack, &it.rules))))
            .collect();
        let graphics = inherited(&pack.items, |item| item.item_id.first().copied());
        let recipes = ScrollRecipes::of(&pack, &graphics);
        let prepared = |spell: &Spell| {
            let rules = systems.get(&*spell.system).cloned().unwrap_or_default();
            let mut prepared = PreparedSpell::new(&pack, spell, rules, &graphics);
            let follows_shard = prepared.uo().is_some_and(|it| it.profile == Profile::Uox3);
            if let Some(recipes) = recipes.as_ref().filter(|_| follows_shard) {
                let recipe = recipes.for_spell(&prepared).map(Box::new);
                prepared.inscription = recipe.map_or(Inscription::Impossible, Inscription::Recipe);
            }
            prepared
        };
        let mut entries: Vec<PreparedSpell> = pack.spells.iter().map(prepared).collect();
        entries.sort_by(|a, b| a.address().cmp(&b.address()));
        entries.dedup_by(|a, b| a.address() == b.address());
        let main_uo = main_uo_system(&systems, &entries).unwrap_or_default();
        let tables = pack.tables.iter().enumerate().rev();
        let charts = tables.map(|(at, it)| (it.id.to_string(), (at, OnceLock::new()))).collect();
        let has_stat_weights = (systems.values().filter_map(|rules| uo_of(rules)))
            .any(|rules| !rules.stat_weights.is_empty());
        Arc::new(Self {
            entries,
            main_uo,
            systems: (systems.into_iter())
                .map(|(name, rules)| (name.to_owned(), (rules, OnceLock::new())))
                .collect(),
            charts,
            control_slots: OnceLock::new(),
            objects: OnceLock::new(),
            npc_lists: OnceLock::new(),
            fingerprint: OnceLock::new(),
            has_skill_bonuses: (pack.races.iter())
                .any(|race| race.all_skills_bonus.is_some() || !race.skill_bonuses.is_empty()),
            has_stat_weights,
            declared: Declarations::of(&pack),
            limits: *limits,
            pack,
        })
    }

    /// The pack that it was made from.
    pub fn pack(&self) -> &Arc<Pack> {
        &self.pack
    }

    /// Every spell, by system and key.
    pub fn spells(&self) -> impl Iterator<Item = (SpellId, &Spell)> {
        self.prepared_spells().map(|(id, prepared)| (id, &prepared.spell))
    }

    /// The spell that an id stands for.
    pub fn spell(&self, id: SpellId) -> Option<&Spell> {
        self.prepared(id).map(|prepared| &prepared.spell)
    }

    /// The spell called `system:key`, or `key` if only one system has it.
    pub fn find(&self, name: &str) -> Option<SpellId> {
        let qualified = name.split_once(':').and_then(|(system, key)| self.find_in(system, key));
        qualified.or_else(|| {
            let mut keyed = self.spells().filter(|(_, spell)| spell.key == name);
            keyed.next().filter(|_| keyed.next().is_none()).map(|(id, _)| id)
        })
    }

    /// The spell with a key in a system.
    pub fn find_in(&self, system: &str, key: &str) -> Option<SpellId> {
        let found =
            self.entries.binary_search_by(|prepared| prepared.address().cmp(&(system, key)));
        Some(SpellId(found.ok()?.try_into().ok()?))
    }

    /// The spell that an item is the scroll of.
    pub fn scroll_spell(&self, item: &ItemView) -> Option<SpellId> {
        self.prepared_spells().find(|(_, prepared)| prepared.is_on(item)).map(|(id, _)| id)
    }

    /// The spell that an item, such as a potion, releases when it is used.
    pub fn object_spell(&self, item: &ItemView) -> Option<SpellId> {
        self.object_magic(&item.template).map(|(spell, _)| spell)
    }

    /// The spell in an item of a template, and its power.
    pub(crate) fn object_magic(&self, template: &str) -> Option<(SpellId, u16)> {
        let magic = self.magic_of(template)?;
        Some((self.find(&magic.spell)?, magic.power.unwrap_or(ObjectMagic::USUAL_POWER)))
    }

    /// The charges of a new item of a template, if it has any.
    pub fn charges(&self, template: &str) -> Option<u16> {
        self.magic_of(template)?.charges
    }

    fn magic_of(&self, template: &str) -> Option<&ObjectMagic> {
        let of_all = || inherited(&self.pack.items, |item| item.magic.as_deref().cloned());
        self.objects.get_or_init(of_all).get(template)
    }

    /// The spell that another names: one of its own system before any other.
    pub(crate) fn find_from(&self, from: Option<SpellId>, name: &str) -> Option<SpellId> {
        let own = from.and_then(|from| self.find_in(&self.spell(from)?.system, name));
        own.or_else(|| self.find(name))
    }

    /// One mobile of a list. A blank, or lists nested too deep, give none.
    pub(crate) fn draw_mobile(&self, list: &Id<NpcList>, dice: &mut Dice) -> Option<&Id<Mobile>> {
        let positions = self.npc_lists.get_or_init(|| {
            let lists = self.pack.npc_lists.iter().enumerate().rev();
            lists.map(|(at, list)| (list.id.to_string(), at)).collect()
        });
        let find = |id: &str| self.pack.npc_lists.get(*positions.get(id)?);
        crate::draw::mobile(list, self.pack.follows_uox3(), find, dice)
    }

    pub(crate) fn location(&self, id: &Id<Location>) -> Option<Point> {
        let found = self.pack.locations.iter().find(|it| it.id == *id)?;
        let at = found.location;
        Some(Point { map: found.world.0, x: at.x, y: at.y, z: at.z })
    }

    pub(crate) fn names(&self, list: &str) -> &[String] {
        let found = self.pack.name_lists.iter().find(|it| it.id == list);
        found.map_or(&[], |list| &list.names)
    }

    pub(crate) fn prepared_spells(&self) -> impl Iterator<Item = (SpellId, &PreparedSpell)> {
        (0..).map(SpellId).zip(&self.entries)
    }

    #[inline]
    pub(crate) fn prepared(&self, id: SpellId) -> Option<&PreparedSpell> {
        self.entries.get(id.0 as usize)
    }

    /// The rules of a spell's own system. With no spell, those of the pack's main UO system.
    #[inline]
    pub(crate) fn rules_for(&self, spell: Option<SpellId>) -> &Rules {
        spell
            .and_then(|spell| self.prepared(spell))
            .map_or(&self.main_uo, |prepared| &prepared.rules)
    }

    /// The UO numbers of [`Self::rules_for`]. Another rule set gets the ones that it borrows.
    #[inline(never)]
    pub(crate) fn uo(&self, spell: Option<SpellId>) -> &UoRules {
        uo_of(self.rules_for(spell)).unwrap_or_else(|| borrowed::numbers())
    }

    /// The rules of a system as they are cast by, with what they take from other records.
    pub fn rules_of(&self, system: &str) -> Option<&Rules> {
        self.systems.get(system).map(|(rules, _)| &**rules)
    }

    pub(crate) fn cambridge_charts(&self, system: &str) -> Option<&CambridgeCharts> {
        let (rules, charts) = self.systems.get(system)?;
        let Rules::Cambridge(rules) = &**rules else { return None };
        let table = |id: &Id<_>| self.pack.tables.get(self.charts.get(id.as_str())?.0);
        Some(charts.get_or_init(|| CambridgeCharts::read(rules, table)))
    }

    pub(crate) fn chart(&self, table: &str) -> Option<&Chart> {
        let (position, chart) = self.charts.get(table)?;
        let table = self.pack.tables.get(*position)?;
        Some(chart.get_or_init(|| table.chart()))
    }

    pub(crate) fn control_slots(&self, creature: &str) -> u8 {
        let of_all = || inherited(&self.pack.mobiles, |mobile| mobile.control_slots);
        let slots = self.control_slots.get_or_init(of_all).get(creature);
        slots.map_or(1, |&slots| slots.try_into().unwrap_or(u8::MAX))
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| self.pack.fingerprint())
    }
}

impl fmt::Debug for Rulebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rulebook of {} spells", self.entries.len())
    }
}

/// A field of every template that has it or inherits it, by id.
fn inherited<T: Stored + Template, V: Clone>(
    records: &[T],
    field: impl Fn(&T) -> Option<V>,
) -> HashMap<String, V> {
    let values = records.iter().zip(Templates::new(records).written(field)).rev();
    values.filter_map(|(record, value)| Some((record.id().to_owned(), value?.0))).collect()
}

/// The UO system with the most spells to cast, and the first by name among equals. One without spells
/// counts only if the whole pack has none, so that an unused file changes nothing.
fn main_uo_system(
    systems: &HashMap<&str, Arc<Rules>>,
    spells: &[PreparedSpell],
) -> Option<Arc<Rules>> {
    let by_system = spells.chunk_by(|a, b| a.spell.system == b.spell.system);
    let cast =
        |all: &[PreparedSpell]| all.iter().filter(|it| it.spell.activation.is_none()).count();
    let used = by_system.filter_map(|all| Some((cast(all), all.first()?.spell.system.as_str())));
    let unused = systems.keys().filter(|_| spells.is_empty()).map(|&name| (0, name));
    let uo = used.chain(unused).filter_map(|(count, name)| {
        let rules = systems.get(name).filter(|rules| uo_of(rules).is_some())?;
        Some(((Reverse(count), name), rules))
    });
    uo.min_by_key(|(rank, _)| *rank).map(|(_, rules)| rules.clone())
}

fn rules_in_force(pack: &Pack, rules: &Rules) -> Rules {
    let mut rules = rules.clone();
    if let Rules::Uo(rules) = &mut rules {
        rules.take_stat_weights(pack);
    }
    rules
}

fn uo_of(rules: &Rules) -> Option<&UoRules> {
    match rules {
        Rules::Uo(rules) => Some(rules),
        _ => None,
    }
}

impl PreparedSpell {
    fn new(
        pack: &Pack,
        spell: &Spell,
        rules: Arc<Rules>,
        graphics: &HashMap<String, Graphic>,
    ) -> Self {
        let supply = |template: &Id<Item>| Supply {
            template: template.clone(),
            graphic: graphics.get(template.as_str()).copied(),
        };
        // Two lines for one reagent are counted together, or each could pass on the same stock.
        let mut reagents: Vec<(Supply, u32)> = Vec::new();
        for reagent in spell.reagents.iter().filter(|reagent| reagent.amount > 0) {
            let new = supply(&reagent.template);
            match reagents.iter_mut().find(|(old, _)| old.matches(&new.template, new.graphic)) {
                Some((_, amount)) => *amount = amount.saturating_add(reagent.amount),
                None => reagents.push((new, reagent.amount)),
            }
        }
        let uo = uo_of(&rules).unwrap_or(borrowed::numbers());
        Self {
            spell: spell.clone(),
            uo_figures: Figures::of(spell, uo),
            reagents,
            costs: spell.declared_costs(),
            cooldown_status: spell.cooldown_status(),
            scroll: spell.scroll.as_ref().map(supply),
            blank: supply(&uo.inscription.blank),
            inscription: Inscription::Classic,
            has_options: spell.effects.iter().any(|it| matches!(it.action, Action::Choose { .. })),
            script: Script::of(pack, spell),
            rules,
        }
    }

    fn address(&self) -> (&str, &str) {
        (&self.spell.system, &self.spell.key)
    }

    #[inline]
    pub(crate) fn uo(&self) -> Option<&UoRules> {
        uo_of(&self.rules)
    }

    pub(crate) fn has_effect(&self) -> bool {
        self.script.is_some() || !self.spell.effects.is_empty()
    }

    /// Whether an item is this spell's scroll.
    pub(crate) fn is_on(&self, item: &ItemView) -> bool {
        self.scroll.as_ref().is_some_and(|scroll| scroll.matches(&item.template, item.graphic))
    }

    /// The list that its caster picks from.
    pub(crate) fn options(&self) -> Option<&[Alternative]> {
        self.spell.effects.iter().find_map(|effect| match &effect.action {
            Action::Choose { options } => Some(options.as_slice()),
            _ => None,
        })
    }
}
