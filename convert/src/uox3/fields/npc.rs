//! The tags of an NPC.

use spellwright_schema::{
    Ai, Equipment, Hue, Id, Legacy, Mobile, Number, Range, Resistances, Skill, Stack,
};

use super::codec::{add, ends, in_parts, read_custom, write_all, write_custom};
use super::{Codec, Context, Given, IGNORED, Line, Tagged, lines, plain_fields};
use crate::uox3::dfn::{BlockKind, Tag, Width};

/// The ids that run the `monster` script whatever their `NPCAI`, as in Moongate.
#[rustfmt::skip]
pub(in crate::uox3) const MONSTERS: [&str; 12] = [
    "skeleton", "zombie", "ghoul", "headless", "wraith", "spectre", "lich", "airele_summon",
    "earthele_summon", "firele_summon", "waterele_summon", "daemon_summon",
];
const LAST_CIRCLE: i64 = 8;

plain_fields! { Mobile, Tag:
    NameList => name_list, Skin => skin_hue, SkinList => skin_hue_list, Race => race_id,
    Dir => direction, Str => strength, Dex => dexterity, Int => intelligence, HpMax => hits,
    StaminaMax => stamina, ManaMax => mana, Hp => starting_hits, Stamina => starting_stamina,
    Mana => starting_mana, Damage => damage, LoDamage => damage_min, HiDamage => damage_max,
    Def => armor, ResistFire => resistances.fire, ResistCold => resistances.cold,
    ResistLightning => resistances.energy, ResistPoison => resistances.poison,
    DamageIncrease => damage_increase, SwingSpeedIncrease => swing_speed_increase,
    HitChance => hit_chance, DefenseChance => defense_chance, Luck => luck,
    HealthRegen => hits_regeneration, StaminaRegen => stamina_regeneration,
    ManaRegen => mana_regeneration, Tithing => tithing, PoisonStrength => poison_strength,
    Flag => notoriety, SpDelay => spell_delay, FleeAt => flee_at, ReattackAt => reattack_at,
    Split => split_copies, SplitChance => split_chance, NpcWander => wander,
    Fx1 => wander_area.x1, Fy1 => wander_area.y1, Fz1 => wander_area.z1, Fx2 => wander_area.x2,
    Fy2 => wander_area.y2, Awake => awake, WalkingSpeed => walking_step,
    RunningSpeed => running_step, FleeingSpeed => fleeing_step,
    WalkingMounted => mounted_walking_step, RunningMounted => mounted_running_step,
    FleeingMounted => mounted_fleeing_step, ControlSlots => control_slots, Loyalty => loyalty,
    MaxLoyalty => max_loyalty, WillHunger => hungers, TamedHunger => tamed_hunger,
    TamedThirst => tamed_thirst, Food => food, NpcGuild => npc_guild, Priv => privileges,
    SayColor => speech_hue, EmoteColor => emote_hue, Carve => carve, Origin => era,
    SectionId => section_id,
}

#[rustfmt::skip]
const AFTER_SKILLS: [Tag; 25] = [
    Tag::ElementResist, Tag::DefBonus, Tag::ResistBonus, Tag::Karma, Tag::Fame, Tag::NpcAi,
    Tag::SpAttack, Tag::ToTame, Tag::ToProv, Tag::ToPeace, Tag::Runs, Tag::Hireling,
    Tag::NoHireling, Tag::NoTrain, Tag::Backpack, Tag::Gold, Tag::Loot, Tag::PackItem,
    Tag::EquipItem, Tag::Shopkeeper, Tag::ShopList, Tag::SellItem, Tag::BuyItem, Tag::ShopItem,
    Tag::Script,
];

/// In the order of `ELEMENTRESIST`.
fn elements(of: &mut Resistances) -> [&mut Option<Range>; 4] {
    [&mut of.fire, &mut of.cold, &mut of.energy, &mut of.poison]
}

fn tenths(value: i64) -> Number {
    Number::ratio(value, 10).unwrap_or_default()
}

impl Tagged for Mobile {
    type Tag = Tag;

    const KIND: BlockKind = BlockKind::Npc;

    fn tags() -> impl Iterator<Item = Tag> {
        let skills = Skill::ALL.iter().copied().map(Tag::Skill);
        let first = [Tag::Name, Tag::Title, Tag::Id].into_iter().chain(PLAIN.iter().copied());
        first.chain(skills).chain(AFTER_SKILLS).chain([Tag::CustomInt, Tag::CustomString])
    }

    fn name(tag: Tag) -> &'static str {
        tag.name()
    }

    fn width(tag: Tag) -> Width {
        tag.width()
    }

    fn gathers(tag: Tag) -> bool {
        tag.gathers()
    }

    fn read(&mut self, tag: Tag, given: &mut Given<'_>) -> Option<()> {
        match tag {
            Tag::Name => {
                (self.name, self.name_list) = (dictionary_text(given), None);
                self.legacy.remove(Tag::NameList.name());
            }
            Tag::Title if given.text == "#" => self.title = Some(given.text.into()),
            Tag::Title => self.title = dictionary_text(given),
            Tag::Id => self.body = Codec::read(given)?,
            Tag::Dex => self.dexterity = Some(given.range().filter(|roll| roll.low != 0)?),
            Tag::DefBonus => add(&mut self.armor_bonus, given.range()?),
            Tag::ElementResist | Tag::ResistBonus => read_elements(self, tag, given)?,
            Tag::Skill(skill) => {
                let [first, second] = given.pair();
                let roll = Range::new(first.min(second), first.max(second));
                self.skills.insert(skill, roll.map(tenths));
            }
            Tag::SkillByNumber => {
                let [number, value] = given.pair();
                let skill = Skill::ALL.get(usize::try_from(number).ok()?)?;
                self.skills.insert(*skill, Range::fixed(tenths(value)));
            }
            Tag::Karma => self.karma = Some(Range::fixed(Codec::read(given)?)),
            Tag::Fame => self.fame = Some(Range::fixed(Codec::read(given)?)),
            Tag::NpcAi => {
                let ai = Ai::read(given)?;
                self.script_id = ai.script_id().map(Into::into);
                // The script alone says it, unless several behaviours share that script.
                self.ai = Some(ai).filter(|_| ai.script_id().and_then(Ai::of_script) != Some(ai));
            }
            Tag::SpAttack => {
                let tier = given.number();
                given.lossy_if(!(0..=LAST_CIRCLE).contains(&tier));
                self.spell_circles = tier.clamp(0, LAST_CIRCLE).try_into().ok();
            }
            Tag::ToTame => self.skill_to_tame = Some(tenths(given.number())),
            Tag::ToProv => self.skill_to_provoke = Some(tenths(given.number())),
            Tag::ToPeace => {
                let [skill, gain] = given.pair();
                (self.skill_to_calm, self.calm_break_gain) =
                    (Some(tenths(skill)), gain.try_into().ok());
            }
            Tag::Runs => self.runs = Some(true),
            Tag::Hireling | Tag::NoHireling => self.hireling = Some(tag == Tag::Hireling),
            Tag::NoTrain => self.teaches = Some(false),
            Tag::Backpack => self.backpack = Some(true),
            Tag::Shopkeeper => self.shopkeeper = Some(true),
            Tag::Gold => add(&mut self.gold, given.range()?),
            Tag::Loot => self.loot.push(Stack::read(given)?),
            Tag::PackItem => self.pack_items.push(Stack::read(given)?),
            Tag::ShopList => self.shops.push(Id::read(given)?),
            Tag::SellItem => self.sells.push(Id::read(given)?),
            Tag::BuyItem => self.buys.push(Id::read(given)?),
            Tag::ShopItem => self.resells.push(Id::read(given)?),
            Tag::EquipItem => {
                let mut worn = Equipment::default();
                worn.items = Id::read(given)?.into();
                self.equipment.push(worn);
            }
            Tag::Color | Tag::ColorList | Tag::HairColor | Tag::MatchHair => dye(self, tag, given)?,
            Tag::Script => {
                if given.context.conventions.predates_seconds() {
                    self.scripts.clear();
                }
                self.scripts.insert(Codec::read(given)?);
            }
            Tag::CustomInt | Tag::CustomString => read_custom(&mut self.tags, tag, given)?,
            _ => read_plain(self, tag, given)?,
        }
        undo_earlier(self, tag);
        Some(())
    }

    fn write(&self, tag: Tag, context: Context<'_>) -> Vec<Line> {
        let bare = |is_set: bool| is_set.then(String::new);
        let in_tenths = |points: Option<Number>| Some(in_parts(points?, 10).to_string());
        let middle = |roll: Range| roll.low.midpoint(roll.high).to_string();
        let is_old = context.conventions.predates_seconds();
        let value = match tag {
            Tag::Name => self.name.clone(),
            Tag::Title => self.title.clone(),
            Tag::NameList | Tag::SkinList if is_outranked(self, tag) => None,
            Tag::Id => self.body.write(context),
            Tag::Skill(Skill::RemoveTrap) if is_old => {
                return lines("REMOVETRAPS", self.skills.get(&Skill::RemoveTrap).map(skill_text));
            }
            Tag::Skill(skill) => self.skills.get(&skill).map(skill_text),
            Tag::ResistFire | Tag::ResistCold | Tag::ResistLightning | Tag::ResistPoison
                if four_elements(&self.resistances, None).is_some() =>
            {
                None
            }
            Tag::ElementResist => four_elements(&self.resistances, None),
            Tag::ResistBonus if self.resistance_bonus == Resistances::default() => None,
            Tag::ResistBonus => four_elements(&self.resistance_bonus, Some(Range::fixed(0))),
            Tag::DefBonus => self.armor_bonus.and_then(|roll| roll.write(context)),
            Tag::Karma => self.karma.map(middle),
            Tag::Fame => self.fame.map(middle),
            Tag::NpcAi => behaviour(self).and_then(|ai| ai.write(context)),
            Tag::SpAttack => self.spell_circles.map(|circles| circles.to_string()),
            Tag::ToTame => in_tenths(self.skill_to_tame),
            Tag::ToProv => in_tenths(self.skill_to_provoke),
            Tag::ToPeace => in_tenths(self.skill_to_calm)
                .map(|skill| format!("{skill} {}", self.calm_break_gain.unwrap_or(0))),
            Tag::Runs => bare(self.runs == Some(true)),
            Tag::Hireling => bare(self.hireling == Some(true)),
            Tag::NoHireling => bare(self.hireling == Some(false)),
            Tag::NoTrain => bare(self.teaches == Some(false)),
            Tag::Backpack => bare(self.backpack == Some(true)),
            Tag::Shopkeeper => bare(self.shopkeeper == Some(true)),
            Tag::Gold => self.gold.and_then(|roll| roll.write(context)),
            Tag::Loot => return write_all(tag, &self.loot, context),
            Tag::PackItem => return write_all(tag, &self.pack_items, context),
            Tag::ShopList => return write_all(tag, &self.shops, context),
            Tag::SellItem => return write_all(tag, &self.sells, context),
            Tag::BuyItem => return write_all(tag, &self.buys, context),
            Tag::ShopItem => return write_all(tag, &self.resells, context),
            Tag::EquipItem => {
                return self.equipment.iter().flat_map(|worn| write_worn(worn, context)).collect();
            }
            Tag::Script => return lines(tag.name(), self.scripts.iter().map(u16::to_string)),
            Tag::CustomInt | Tag::CustomString => return write_custom(&self.tags, tag),
            _ => write_plain(self, tag, context),
        };
        lines(tag.name(), value)
    }

    fn legacy(&self) -> &Legacy {
        &self.legacy
    }

    fn legacy_mut(&mut self) -> &mut Legacy {
        &mut self.legacy
    }
}

/// A literal, or what a number stands for. Without a dictionary, and for `#`, whose text depends
/// on the body that the NPC ends up with, the line's comment stands in.
fn dictionary_text(given: &mut Given<'_>) -> Option<String> {
    if given.text != "#" && !given.text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(given.name().into());
    }
    let text = match (given.context.dictionary, given.text.parse()) {
        (Some(dictionary), Ok(number)) => dictionary.get(&number).copied(),
        _ => Some(given.comment).filter(|comment| !comment.is_empty()),
    };
    given.stands_for(text);
    text.map(Into::into)
}

/// Clears what a tag displaces in the same block.
fn undo_earlier(npc: &mut Mobile, tag: Tag) {
    match tag {
        Tag::NameList => {
            npc.name = None;
            npc.legacy.remove(Tag::Name.name());
        }
        Tag::Skin => npc.skin_hue_list = None,
        Tag::SkinList => npc.skin_hue = None,
        Tag::Str | Tag::HpMax => npc.starting_hits = None,
        Tag::Dex | Tag::StaminaMax => npc.starting_stamina = None,
        Tag::Int | Tag::ManaMax => npc.starting_mana = None,
        Tag::Def => npc.armor_bonus = None,
        Tag::ResistFire => npc.resistance_bonus.fire = None,
        Tag::ResistCold => npc.resistance_bonus.cold = None,
        Tag::ResistLightning => npc.resistance_bonus.energy = None,
        Tag::ResistPoison => npc.resistance_bonus.poison = None,
        Tag::Damage => (npc.damage_min, npc.damage_max) = (None, None),
        Tag::LoDamage | Tag::HiDamage => {
            let low = npc.damage_min.or(npc.damage.map(|roll| roll.low));
            let high = npc.damage_max.or(npc.damage.map(|roll| roll.high));
            if let Some((low, high)) = low.zip(high).filter(|(low, high)| (0..=*high).contains(low))
            {
                (npc.damage, npc.damage_min, npc.damage_max) =
                    (Some(Range::new(low, high)), None, None);
            }
        }
        _ => {}
    }
}

/// In a pack a fixed name or hue wins over its list; in UOX3 the later line would.
fn is_outranked(npc: &Mobile, list: Tag) -> bool {
    if list == Tag::NameList { npc.name.is_some() } else { npc.skin_hue.is_some() }
}

fn read_elements(npc: &mut Mobile, tag: Tag, given: &mut Given<'_>) -> Option<()> {
    let values = given.words().filter(|values| values.len() >= 4)?;
    let both = elements(&mut npc.resistances).into_iter().zip(elements(&mut npc.resistance_bonus));
    for ((resistance, bonus), value) in both.zip(values) {
        let value = Range::fixed(value.try_into().ok()?);
        if tag == Tag::ResistBonus {
            add(bonus, value);
        } else {
            (*resistance, *bonus) = (Some(value), None);
        }
    }
    Some(())
}

fn four_elements(of: &Resistances, unset: Option<Range>) -> Option<String> {
    let fixed = |roll: Option<Range>| {
        roll.or(unset).filter(|roll| roll.low == roll.high).map(|roll| roll.low.to_string())
    };
    let words: Option<Vec<_>> =
        [of.fire, of.cold, of.energy, of.poison].map(fixed).into_iter().collect();
    Some(words?.join(" "))
}

fn skill_text(points: &Range<Number>) -> String {
    ends(in_parts(points.low, 10), in_parts(points.high, 10))
}

/// The `NPCAI` of its own fields. An edited script wins over the behaviour that was read with it.
fn behaviour(npc: &Mobile) -> Option<Ai> {
    let Some(script) = npc.script_id.as_deref() else { return npc.ai };
    if script == "monster" && MONSTERS.contains(&npc.id.as_str()) {
        return npc.ai;
    }
    npc.ai.filter(|ai| ai.script_id() == Some(script)).or_else(|| Ai::of_script(script))
}

/// Dyes the item that was worn last. A list that is missing gives hue 0.
fn dye(npc: &mut Mobile, tag: Tag, given: &mut Given<'_>) -> Option<()> {
    let worn = npc.equipment.last_mut()?;
    (worn.hue, worn.hue_list) = (None, None);
    match (tag, given.reference(BlockKind::Hues)) {
        (Tag::Color, _) => worn.hue = Codec::read(given),
        (Tag::MatchHair, _) => worn.matches_hair = true,
        (Tag::ColorList, Some(list)) => worn.hue_list = Some(list),
        (_, Some(list)) => (worn.hair_hue_list, worn.matches_hair) = (Some(list), false),
        (_, None) => {
            worn.hue = Some(Range::fixed(Hue(0)));
            npc.legacy.push(IGNORED, format!("{}={}", tag.name(), given.text));
        }
    }
    Some(())
}

fn write_worn(worn: &Equipment, context: Context<'_>) -> Vec<Line> {
    let Some(item) = worn.items.first().and_then(|item| item.write(context)) else {
        return Vec::new();
    };
    let values = [
        (Tag::EquipItem, Some(item)),
        (Tag::HairColor, worn.hair_hue_list.as_ref().and_then(|list| list.write(context))),
        (Tag::MatchHair, worn.matches_hair.then(String::new)),
        (Tag::ColorList, worn.hue_list.as_ref().and_then(|list| list.write(context))),
        (Tag::Color, worn.hue.and_then(|hue| hue.write(context))),
    ];
    values.into_iter().filter_map(|(tag, value)| Some((tag.name(), value?))).collect()
}
