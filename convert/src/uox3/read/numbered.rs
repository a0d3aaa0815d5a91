//! Spells and bodies, whose blocks are found by number and apply one over the other.

use std::collections::BTreeMap;

use foldhash::HashSet;
use spellwright_schema::{Body, Graphic, Id, Item, Number, Pack, Seconds, Spell, Window, slug};

use super::{Reader, Tally};
use crate::presets::{UO, classic_spell};
use crate::uox3::dfn::{
    BlockKind, BodyTag, Entry, Integer, Library, SpellTag, Width, is_structure,
};
use crate::uox3::fields::{Codec, Context, Fate, Given, REAGENTS, Tagged};
use crate::uox3::ids::ShortIds;

const FIRST_SPELL_NAME: u32 = 592;

/// The fields at which the rules of a pack point.
const MARKED: [(SpellTag, &str); 4] = [
    (SpellTag::Circle, "circle"),
    (SpellTag::HiSkill, "skill_window"),
    (SpellTag::ScrollHi, "scroll_window"),
    (SpellTag::Flags, "harmful"),
];

/// The item of a fixed id, or else the shard's first single item of that graphic.
fn supply(items: &[Item], graphic: Graphic, short: &ShortIds) -> Option<Id<Item>> {
    let id = short.get(graphic)?;
    let is_single = |item: &&Item| item.amount.is_none_or(|amount| amount.high == 1);
    let drawn = items.iter().filter(|item| *item.item_id == [graphic]).filter(is_single);
    let best = drawn.min_by_key(|item| item.id != *id);
    let is_taken = || items.iter().any(|item| item.id == *id);
    Some(best.filter(|item| item.id == *id || !is_taken()).map_or(id, |item| &item.id).clone())
}

pub(super) fn reagents(items: &[Item], short: &ShortIds) -> Vec<(SpellTag, Id<Item>)> {
    REAGENTS
        .iter()
        .filter_map(|&(tag, graphic)| Some((tag, supply(items, graphic, short)?)))
        .collect()
}

pub(super) fn read(
    library: &Library<'_>,
    context: Context<'_>,
    short: &ShortIds,
    pack: &mut Pack,
    tally: &mut Tally,
) {
    let (mut spells, mut bodies) = (BTreeMap::new(), BTreeMap::new());
    for file in library.files.iter().filter(|file| file.is_asked) {
        for block in file.blocks.iter().filter(|block| !block.is_replaced) {
            let number = || Integer::read(block.name(), context.conventions.reads_octal());
            let mut reader = Reader { file, block, context, tally };
            match (
                block.kind,
                matches!(block.kind, BlockKind::Spell | BlockKind::Creature).then(number),
            ) {
                (_, None) => {}
                (_, Some(None)) => tally.pass_over(block),
                (BlockKind::Spell, Some(Some(number))) => {
                    let id = u16::from(number.value.to_le_bytes()[0]);
                    reader.spell(spells.entry(id).or_insert_with(|| unset_spell(id)));
                }
                (_, Some(Some(number))) => {
                    let graphic = u16::try_from(Width::U16.wrap(number.value)).unwrap_or_default();
                    reader.body(Graphic(graphic), bodies.entry(graphic).or_default());
                }
            }
        }
    }
    pack.bodies.extend(bodies.into_values());

    let scrolls: Vec<&Item> = pack
        .items
        .iter()
        .filter(|item| item.script_id.as_deref() == Some("spell_scroll"))
        .collect();
    let mut keys = HashSet::default();
    for (id, mut spell) in spells {
        let classic = classic_spell(&spell).ok().flatten().filter(|_| id <= 64);
        if spell.name.is_empty() {
            let named =
                context.dictionary.and_then(|all| all.get(&(FIRST_SPELL_NAME + u32::from(id))));
            let name =
                named.copied().filter(|_| classic.is_some()).or(classic.map(|it| it.name.as_str()));
            spell.name = name.unwrap_or_default().into();
        }
        let key = key_of(&spell.name).unwrap_or_else(|| format!("spell_{id}"));
        spell.key = Id::new(if keys.insert(key.clone()) { key } else { format!("{key}_{id}") });
        let order = |item: &Id<Item>| {
            context.catalog.reagents.iter().find(|it| it.1 == *item).map(|it| it.0 as u8)
        };
        spell.reagents.sort_by_key(|reagent| order(&reagent.template));
        spell.scroll = classic.and_then(|classic| classic.scroll.as_ref()).map(|usual| {
            let is_it = |item: &&&Item| item.item_id.iter().any(|it| short.get(*it) == Some(usual));
            let own = scrolls.iter().filter(is_it).min_by_key(|item| item.id != *usual);
            own.map_or(usual, |item| &item.id).clone()
        });
        pack.spells.push(spell);
    }
}

fn key_of(name: &str) -> Option<String> {
    match slug(name).as_str() {
        "" => None,
        "reactive_armour" => Some("reactive_armor".into()),
        "flamestrike" => Some("flame_strike".into()),
        key => Some(key.into()),
    }
}

/// The server's defaults, spelt out, since a pack's spell would take its circle's.
fn unset_spell(id: u16) -> Spell {
    let mut spell = Spell::default();
    let never = Some(Window { low: Number::ZERO, high: Number::ZERO });
    (spell.id, spell.system, spell.circle, spell.mana) = (Some(id), UO.into(), Some(1), Some(0));
    (spell.cast_delay, spell.recovery_delay) =
        (Some(Seconds::ZERO), Some(Seconds::from_millis(1000)));
    (spell.skill_window, spell.scroll_window) = (never, never);
    spell
}

impl Reader<'_> {
    fn spell(&mut self, spell: &mut Spell) {
        (spell.origin, spell.enabled) = (self.origin(), Some(false));
        for entry in &self.block.entries {
            let tag = SpellTag::named(entry.key);
            let fate = match tag {
                Some(tag @ (SpellTag::BaseDamage | SpellTag::DamageDelay)) => {
                    self.pending(spell, tag, entry)
                }
                _ => self.line(spell, tag, entry),
            };
            if let Some((_, path)) = MARKED.iter().find(|(marked, _)| tag == Some(*marked)) {
                spell.origin.mark(*path, self.file.span(entry.line));
            }
            self.tally.count(BlockKind::Spell, tag.map(SpellTag::name), fate);
        }
    }

    /// Leaves a value in `legacy`, in plain form, for the spell's effects to take.
    fn pending(&self, spell: &mut Spell, tag: SpellTag, entry: &Entry<'_>) -> Fate {
        let mut given = Given::new(entry, BlockKind::Spell, Width::I16, self.context);
        let value = match tag {
            SpellTag::BaseDamage => Some(given.number().to_string()),
            _ => Seconds::read(&mut given).and_then(|delay| delay.write(self.context)),
        };
        spell.legacy.remove(tag.name());
        spell.legacy.push(tag.name(), value.unwrap_or_else(|| entry.value.into()));
        Fate::Mapped
    }

    fn body(&mut self, graphic: Graphic, body: &mut Body) {
        (body.id, body.body) = (Id::new(format!("body_0x{:04x}", graphic.0)), graphic);
        (body.origin, body.comment) = (self.origin(), self.comment());
        for entry in &self.block.entries {
            let tag = BodyTag::named(entry.key);
            let fate = self.line(body, tag, entry);
            self.tally.count(BlockKind::Creature, tag.map(BodyTag::name), fate);
        }
    }

    fn line<T: Tagged>(&self, record: &mut T, tag: Option<T::Tag>, entry: &Entry<'_>) -> Fate {
        match tag {
            Some(tag) => record.take(tag, entry, self.context),
            None if is_structure(entry.line) => Fate::Reported,
            None => record.keep(entry),
        }
    }
}
