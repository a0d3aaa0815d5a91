//! Which mobiles are creatures that a player can meet, and what each is called.

use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};
use spellwright_schema::internal::slug;
use spellwright_schema::{Action, Id, Index, Item, Kind, Mixin, Mobile, NpcList};

use super::hidden::Hidden;
use super::loot::tally;
use super::names::{ERA_SUFFIXES, Namesake, Vocabulary, written_name};
use crate::place::Place;
use crate::text::Text;
use crate::words::{capitalised, dashed};

/// A creature's position in [`Bestiary::all`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CreatureId(usize);

/// One page's subject. Templates that a player could not tell apart are one creature.
pub(crate) struct Creature<'a> {
    pub(crate) id: CreatureId,
    /// With its inheritance resolved.
    pub(crate) mobile: &'a Mobile,
    /// What any of its templates may wear.
    pub(crate) equipment: IndexSet<&'a Id<Item>>,
    pub(crate) name: String,
    pub(crate) place: Place,
}

impl Creature<'_> {
    pub(crate) fn link(&self) -> Text {
        Text::link(&self.name, self.place.clone())
    }
}

/// Something that a creature can be drawn from, by its position in the pack.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Pool {
    Mobile(usize),
    List(usize),
}

pub(crate) struct Bestiary<'a> {
    index: &'a Index<'a>,
    hidden: &'a Hidden<'a>,
    /// Every mobile of the pack, resolved.
    mobiles: &'a [Mobile],
    pub(crate) all: Vec<Creature<'a>>,
    /// For each mobile, the creature that it is.
    creature_at: Vec<Option<CreatureId>>,
}

impl<'a> std::ops::Index<CreatureId> for Bestiary<'a> {
    type Output = Creature<'a>;

    fn index(&self, id: CreatureId) -> &Self::Output {
        &self.all[id.0]
    }
}

impl<'a> Bestiary<'a> {
    pub(crate) fn new(
        index: &'a Index<'a>,
        hidden: &'a Hidden<'a>,
        mobiles: &'a [Mobile],
        vocabulary: &Vocabulary,
    ) -> Self {
        let roles = Roles::new(index);
        let name_at = |at: usize| name_of(&mobiles[at], vocabulary);
        let secret_names: HashSet<String> = hidden.of_kind(Kind::Mobile).map(name_at).collect();
        let mut groups: IndexMap<(String, String), Vec<usize>> = IndexMap::new();
        for (at, mobile) in mobiles.iter().enumerate() {
            if hidden.has(Kind::Mobile, at) || is_only_a_pick(mobile) || roles.is_template(mobile) {
                continue;
            }
            let name = name_at(at);
            // A hidden creature's base or copy would show its name.
            if roles.placed.contains(mobile.id.as_str()) || !secret_names.contains(&name) {
                groups.entry((name, figures(mobile))).or_default().push(at);
            }
        }
        let mut creature_at = vec![None; mobiles.len()];
        for (group, members) in groups.values().enumerate() {
            members.iter().for_each(|&at| creature_at[at] = Some(CreatureId(group)));
        }
        let mut bestiary = Self { index, hidden, mobiles, all: Vec::new(), creature_at };

        // A pick among the templates of one creature is that creature, and may have the plainest id.
        let mut ids: Vec<Vec<&str>> = (groups.values())
            .map(|members| members.iter().map(|&at| mobiles[at].id.as_str()).collect())
            .collect();
        for mobile in mobiles.iter().filter(|it| is_only_a_pick(it) && !hidden.has_id(&it.id)) {
            let variant = |id: Option<&Id<Mobile>>| bestiary.creature_at[hidden.position(id?)?];
            let mut variants = mobile.variants.iter().map(|choice| variant(choice.0.as_ref()));
            if let Some(Some(first)) = variants.next()
                && variants.all(|other| other == Some(first))
            {
                ids[first.0].push(&mobile.id);
            }
        }
        let shortest = ids.into_iter().filter_map(|ids| ids.into_iter().min_by_key(|id| id.len()));
        let ids: Vec<String> = shortest.map(|id| hidden.masked(id)).collect();
        for (((name, _), members), id) in groups.into_iter().zip(&ids) {
            let (mobile, place) = (&mobiles[members[0]], Place::of("bestiary", &[id.as_str()]));
            let pieces = members.iter().flat_map(|&at| &mobiles[at].equipment);
            let equipment = pieces.flat_map(|piece| piece.items.iter()).collect();
            let id = CreatureId(bestiary.all.len());
            bestiary.all.push(Creature { id, mobile, equipment, name, place });
        }
        vocabulary.tell_apart(bestiary.all.iter_mut().zip(ids).map(|(it, id)| {
            let hits = it.mobile.hits.map(|hits| format!("{} hits", dashed(hits)));
            Namesake { name: &mut it.name, id, traits: vec![hits] }
        }));
        bestiary
    }

    pub(crate) fn mobile_pool(&self, id: &Id<Mobile>) -> Option<Pool> {
        self.hidden.position(id).map(Pool::Mobile)
    }

    pub(crate) fn list_pool(&self, id: &Id<NpcList>) -> Option<Pool> {
        self.hidden.position(id).map(Pool::List)
    }

    /// Every creature that a draw can give, through variants and nested lists, in written order.
    pub(crate) fn drawn_from(&self, pool: Pool) -> Vec<CreatureId> {
        let (mut found, mut seen, mut waiting) = (IndexSet::new(), HashSet::default(), vec![pool]);
        while let Some(pool) = waiting.pop() {
            if !seen.insert(pool) {
                continue;
            }
            match pool {
                Pool::Mobile(at) => {
                    let mobile = &self.mobiles[at];
                    found.extend(self.creature_at[at]);
                    let variants = mobile.variants.iter().rev().filter_map(|it| it.0.as_ref());
                    waiting.extend(variants.filter_map(|id| self.mobile_pool(id)));
                    waiting.extend(mobile.draw_from.as_ref().and_then(|id| self.list_pool(id)));
                }
                Pool::List(at) => {
                    let entries = self.index.pack().npc_lists[at].entries.iter().rev();
                    for entry in entries.filter(|entry| entry.weight != Some(0)) {
                        waiting
                            .extend(entry.mobile_id.as_ref().and_then(|id| self.mobile_pool(id)));
                        waiting
                            .extend(entry.npc_list_id.as_ref().and_then(|id| self.list_pool(id)));
                    }
                }
            }
        }
        found.into_iter().collect()
    }

    /// The creatures that a mobile's id stands for.
    pub(crate) fn named(&self, id: &Id<Mobile>) -> Vec<CreatureId> {
        self.mobile_pool(id).map(|pool| self.drawn_from(pool)).unwrap_or_default()
    }
}

/// What the rest of the pack does with each mobile, by its id.
struct Roles<'a> {
    index: &'a Index<'a>,
    /// A spawn, a list, a pick or a spell puts it in the world.
    placed: HashSet<&'a str>,
    inherited: HashSet<&'a str>,
    /// One of UOX3's `GET<era>` tags names it.
    of_an_era: HashSet<String>,
}

impl<'a> Roles<'a> {
    fn new(index: &'a Index<'a>) -> Self {
        let pack = index.pack();
        let mut placed: Vec<&Id<Mobile>> = pack.spawns.iter().flat_map(|it| &it.mobiles).collect();
        let entries = pack.npc_lists.iter().flat_map(|list| &list.entries);
        placed.extend(entries.filter_map(|entry| entry.mobile_id.as_ref()));
        for (_, effect) in pack.spells.iter().flat_map(|spell| spell.all_effects()) {
            if let Action::Summon(summon) = &effect.action {
                placed.extend(&summon.creatures);
            }
        }
        let (mut inherited, mut of_an_era) = (HashSet::default(), HashSet::default());
        let headers: HashMap<String, &str> = pack
            .mobiles
            .iter()
            .map(|it| (it.origin.section.to_lowercase().into(), &*it.id))
            .collect();
        for mobile in &pack.mobiles {
            placed.extend(mobile.variants.iter().filter_map(|choice| choice.0.as_ref()));
            inherited.extend(mobile.base_id.as_deref());
            for mixin in &mobile.mixins {
                match mixin {
                    Mixin::Template(id) => inherited.extend([id.as_str()]),
                    Mixin::OneOf(choices) => {
                        inherited.extend(choices.iter().filter_map(|it| it.0.as_deref()))
                    }
                    _ => {}
                }
            }
            let is_era = |era: &str| ERA_SUFFIXES.iter().any(|it| it.eq_ignore_ascii_case(era));
            let gets =
                mobile.legacy.iter().filter(|(tag, _)| tag.strip_prefix("GET").is_some_and(is_era));
            for header in gets.flat_map(|(_, headers)| headers.split_whitespace()) {
                let id = headers.get(&header.to_lowercase());
                of_an_era.insert(id.map_or_else(|| slug(header), |&id| id.into()));
            }
        }
        Self { index, placed: placed.into_iter().map(Id::as_str).collect(), inherited, of_an_era }
    }

    /// Whether it exists only for others to inherit from, in this era or another.
    fn is_template(&self, mobile: &Mobile) -> bool {
        let id = mobile.id.as_str();
        if self.placed.contains(id) {
            return false;
        }
        let has_name =
            mobile.name.is_some() || mobile.title.is_some() || mobile.name_list.is_some();
        let has_body = !mobile.body.is_empty() || mobile.race.is_some();
        let has_era_suffix = id.rsplit_once('_').is_some_and(|(stem, era)| {
            ERA_SUFFIXES.contains(&era) && self.index.position(Kind::Mobile, None, stem).is_some()
        });
        let is_unfinished = id.starts_with("base") || !has_name || mobile.hits.is_none();
        !(has_name || has_body)
            || has_era_suffix
            || self.of_an_era.contains(id)
            || id.split('_').any(|word| matches!(word, "base" | "template"))
            || (self.inherited.contains(id) && is_unfinished)
    }
}

/// Whether it only chooses among other mobiles, and adds nothing that a page would show.
fn is_only_a_pick(mobile: &Mobile) -> bool {
    let has_own = mobile.name.is_some()
        || mobile.title.is_some()
        || mobile.hits.is_some()
        || mobile.carries()
        || mobile.trades();
    mobile.draw_from.is_some() || (!mobile.variants.is_empty() && !has_own)
}

fn name_of(mobile: &Mobile, vocabulary: &Vocabulary) -> String {
    let written = written_name(mobile.name.as_deref()).or(written_name(mobile.title.as_deref()));
    let from_id = || {
        let own = vocabulary.name_from_id(&mobile.id);
        // `ethwarrior` abbreviates the list that it draws its name from, `ethereal_warrior`.
        let abbreviates = |full: &String| {
            own.split(' ').count() == full.split(' ').count()
                && own.split(' ').zip(full.split(' ')).all(|(short, word)| word.starts_with(short))
                && own.split(' ').next_back() == full.split(' ').next_back()
        };
        let list = mobile.name_list.as_ref().map(|list| vocabulary.name_from_id(list));
        list.filter(abbreviates).unwrap_or(own)
    };
    capitalised(&written.map_or_else(from_id, Into::into))
}

/// Everything that a creature's page shows, as a key.
fn figures(it: &Mobile) -> String {
    let stats = [it.hits, it.mana, it.strength, it.dexterity, it.intelligence, it.damage, it.armor];
    let traits = (it.skill_to_tame, it.control_slots, it.poison_strength, it.spell_circles);
    let loot = tally(it.loot.iter().map(|draw| (&draw.id, draw.amount)));
    let sure = tally(it.pack_items.iter().map(|stack| &stack.id));
    let goods = (it.gold, loot, sure, &it.carve, &it.shops, &it.sells, &it.buys, &it.resells);
    format!(
        "{:?}",
        (stats, it.fame, it.karma, &it.resistances, &it.skills, traits, goods, &it.variants)
    )
}
