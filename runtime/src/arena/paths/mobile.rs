//! The keys of a mobile, such as `caster.magery`.

use spellwright_schema::internal::DeclaredFigure;
use spellwright_schema::{Action, Effect, Number, Pool, Skill, Stat};

use super::{or_none, place_text, point, read_only, unless_none};
use crate::arena::ground::{Flags, Stack};
use crate::arena::line::{flag, parsed, whole};
use crate::arena::{Arena, ArenaError, Done};
use crate::status::{PARALYSIS, POISON};
use crate::{Command, Millis, MobileId};

const STATS: [(&str, Stat); 5] = [
    ("strength", Stat::Strength),
    ("dexterity", Stat::Dexterity),
    ("intelligence", Stat::Intelligence),
    ("armor", Stat::Armor),
    ("light", Stat::Light),
];

const POOLS: [(&str, Pool); 3] =
    [("hits", Pool::Hits), ("mana", Pool::Mana), ("stamina", Pool::Stamina)];

const SETTABLE: [&str; 21] = [
    "max_hits",
    "max_mana",
    "max_stamina",
    "at",
    "map",
    "body",
    "hue",
    "damage",
    "weapon",
    "race",
    "karma",
    "fame",
    "criminal",
    "poison",
    "party",
    "master",
    "pets",
    "spell_circles",
    "carried",
    "items.",
    "custom.",
];

const READ_ONLY: [&str; 11] = [
    "name",
    "template",
    "region",
    "disguised",
    "followers",
    "enemy",
    "distance",
    "spent",
    "casting",
    "exists",
    "has.",
];

fn find<T: Copy>(table: &[(&str, T)], key: &str) -> Option<T> {
    table.iter().find(|(name, _)| *name == key).map(|&(_, value)| value)
}

/// Expands `str`, `dex` and `int`. It is called only for a key that no rule set has claimed.
fn expand_alias(key: &str) -> &str {
    match key {
        "str" => "strength",
        "dex" => "dexterity",
        "int" => "intelligence",
        _ => key.strip_prefix("skills.").unwrap_or(key),
    }
}

fn is_number(key: &str) -> bool {
    matches!(key, "karma" | "fame") || key.starts_with("custom.")
}

/// Parses a count, which cannot be negative.
fn amount(text: &str) -> Done<i32> {
    let value: i32 = whole(text)?;
    if value < 0 { Err(ArenaError::new(format!("{text} is below zero"))) } else { Ok(value) }
}

impl Arena<'_> {
    pub(super) fn mobile_keys(&self) -> Vec<String> {
        let tables = STATS.map(|(name, _)| name).into_iter().chain(POOLS.map(|(name, _)| name));
        let skills = Skill::ALL.iter().map(|skill| skill.name());
        let own = tables.chain(SETTABLE).chain(READ_ONLY).chain(Flags::NAMES.iter().copied());
        let of_systems = self.systems().flat_map(|system| system.keys(self));
        own.chain(skills)
            .chain(self.venue.book.declared.figures())
            .map(str::to_owned)
            .chain(of_systems)
            .collect()
    }

    pub(in crate::arena) fn get_mobile(&self, who: MobileId, key: &str) -> Done<String> {
        let actor = self.actor(who)?;
        if let Some(value) = self.systems().find_map(|system| system.get(self, who, key)) {
            return Ok(value);
        }
        if let Some(number) = actor.traits.numbers.get(key) {
            return Ok(number.to_string());
        }
        let (key, look) = (expand_alias(key), actor.disguise.as_ref());
        let declared = &self.venue.book.declared;
        let status = |name: &str| self.engine.statuses(who).find(|status| status.name == name);
        Ok(match key {
            "at" => place_text(actor.at),
            "map" => actor.at.map.to_string(),
            "body" => actor.body().to_string(),
            "hue" => look.and_then(|look| look.hue).unwrap_or(actor.traits.hue).to_string(),
            "name" => look.and_then(|look| look.name.as_deref()).unwrap_or(self.name(who)).into(),
            "damage" => format!("{}..{}", actor.traits.damage.0, actor.traits.damage.1),
            "weapon" => or_none(actor.traits.weapon.as_ref()),
            "race" if !actor.traits.words.contains_key(key) => or_none(actor.traits.race.as_ref()),
            "region" => or_none(self.region_at(actor.at).map(|region| &region.id)),
            "template" => or_none(actor.traits.template.as_ref()),
            "disguised" => look.is_some().to_string(),
            "criminal" => (self.now() < actor.criminal_until).to_string(),
            "frozen" => (actor.flags.frozen || status(PARALYSIS).is_some()).to_string(),
            "poison" => or_none(status(POISON).map(|it| self.poison_name(it.value))),
            "party" => {
                or_none(actor.party.and_then(|at| self.ground.land.parties.get(at as usize)))
            }
            "master" => or_none(actor.master.map(|master| self.name(master))),
            "enemy" => or_none(self.ground.enemy_of(who).map(|enemy| self.name(enemy))),
            "distance" => or_none(
                self.ground
                    .usual_actor
                    .and_then(|other| Some(self.ground.actor(other)?.at.distance(actor.at))),
            ),
            "pets" => actor.pets.to_string(),
            "followers" => {
                let slots = self.engine.summons(who).map(|summon| u64::from(summon.slots));
                (slots.sum::<u64>() + u64::from(actor.pets)).to_string()
            }
            "spell_circles" => actor.spell_circles.to_string(),
            "carried" => actor.pack.iter().map(|it| u64::from(it.amount)).sum::<u64>().to_string(),
            "spent" => actor.spent.to_string(),
            "casting" => or_none(
                self.engine.casting(who).and_then(|id| Some(&self.venue.book.spell(id)?.key)),
            ),
            _ if is_number(key) => actor.number(key).to_string(),
            _ if let Some(name) = key.strip_prefix("has.") => status(name).is_some().to_string(),
            _ if let Some(name) = key.strip_prefix("items.") => {
                let template = self.venue.item_id(name)?;
                let held = self.ground.held(who).filter(|(_, thing)| thing.template == template);
                held.fold(actor.count(&template), |sum, (_, it)| sum.saturating_add(it.amount))
                    .to_string()
            }
            _ if let Some(stat) = find(&STATS, key) => actor.stat(stat).to_string(),
            _ if let Some(pool) = find(&POOLS, key) => actor.gauge(pool).now.to_string(),
            _ if let Some(pool) = key.strip_prefix("max_").and_then(|key| find(&POOLS, key)) => {
                actor.gauge(pool).max.to_string()
            }
            _ if let Some(skill) = declared.skill(key) => {
                self.engine.modified_skill(who, skill, actor.skill(skill)).to_string()
            }
            _ if declared.pool(key).is_some() => actor.number(key).to_string(),
            _ if let Some(DeclaredFigure::Maximum(most)) = declared.figure(key) => most.to_string(),
            _ if let Some(word) = actor.traits.words.get(key) => word.to_string(),
            _ => {
                let mut flags = actor.flags;
                flags.named(key).ok_or_else(|| self.unknown_key(who.0, key))?.to_string()
            }
        })
    }

    pub(super) fn set_mobile(&mut self, who: MobileId, key: &str, value: &str) -> Done {
        self.actor(who)?;
        let mut claimed = false;
        for system in self.systems() {
            claimed |= system.set(self, who, key, value)?;
        }
        // A rule set's own race, such as Cambridge's Wiri, need not be one of the pack's.
        if claimed && key == "race" && self.venue.find_race(value).is_err() {
            return self.set_race(who, "none");
        }
        let key = if claimed { key } else { expand_alias(key) };
        let known = self.set_condition(who, key, value)? || self.set_figure(who, key, value)?;
        self.resume_regeneration(who);
        match known || claimed {
            true => Ok(()),
            false if READ_ONLY.contains(&key) || key.starts_with("has.") => Err(read_only(key)),
            false => Err(self.unknown_key(who.0, key)),
        }
    }

    /// Sets what concerns the engine or another part of the arena too.
    fn set_condition(&mut self, who: MobileId, key: &str, value: &str) -> Done<bool> {
        let here = self.actor(who)?.at;
        match key {
            "at" => {
                let to = point(value, here.map)?;
                self.ground.alter_actor(who, |actor| actor.at = to);
            }
            "map" => {
                let map = whole(value)?;
                self.ground.alter_actor(who, |actor| actor.at.map = map);
            }
            "master" => {
                let master = unless_none(value, |name| self.mobile(name))?;
                self.ground.alter_actor(who, |actor| actor.master = master);
            }
            "party" => {
                let party = unless_none(value, |name| Ok(self.ground.party_named(name)))?;
                self.actor_mut(who)?.party = party;
            }
            "dead" if flag(value)? => self.kill(who),
            "dead" if self.is_alive(who) => {}
            "dead" => {
                self.ground.raise(who);
                self.collect_events();
            }
            "hits" if amount(value)? == 0 => self.kill(who),
            "poison" => self.poison(who, value)?,
            "race" => self.set_race(who, value)?,
            "weapon" => self.wield(who, value)?,
            _ if let Some(name) = key.strip_prefix("items.") => {
                let template = self.venue.item_id(name)?;
                let (graphic, amount) = (self.venue.graphic(&template), whole(value)?);
                self.actor_mut(who)?.stock(Stack { template, graphic, amount });
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn set_figure(&mut self, who: MobileId, key: &str, value: &str) -> Done<bool> {
        let declared = &self.venue.book.declared;
        let actor = self.actor_mut(who)?;
        match key {
            "body" => {
                let traits = actor.traits_mut();
                (traits.body, traits.human) = (Some(whole(value)?), None);
            }
            "hue" => actor.traits_mut().hue = whole(value)?,
            "damage" => {
                let range: spellwright_schema::Range = parsed(value, "a range such as 5..10")?;
                actor.traits_mut().damage = (range.low, range.high);
            }
            "criminal" => actor.criminal_until = if flag(value)? { Millis::MAX } else { 0 },
            "pets" => actor.pets = whole(value)?,
            "spell_circles" => actor.spell_circles = whole(value)?,
            "carried" if amount(value)? == 0 => actor.pack.clear(),
            "carried" => return Err(ArenaError::new("`carried` can only be set to 0")),
            _ if is_number(key) => self.set_number(who, key, parsed(value, "a number")?)?,
            _ if let Some(stat) = find(&STATS, key) => {
                let points = amount(value)?;
                actor.keeping_full(|actor| actor.stats[stat as usize] = points);
            }
            _ if let Some(pool) = find(&POOLS, key) => {
                let points = amount(value)?;
                if points > actor.gauge(pool).max {
                    actor.limits[pool as usize] = Some(points);
                }
                actor.pools[pool as usize] = points;
            }
            _ if let Some(pool) = key.strip_prefix("max_").and_then(|key| find(&POOLS, key)) => {
                let most = amount(value)?.max((pool == Pool::Hits).into());
                actor.keeping_full(|actor| actor.limits[pool as usize] = Some(most));
            }
            _ if declared.pool(key).is_some() => {
                self.set_number(who, key, amount(value)?.into())?
            }
            _ if let Some(skill) = declared.skill(key) => {
                actor.traits_mut().skills.insert(skill, parsed(value, "a number of points")?);
            }
            _ if let Some(field) = actor.flags.named(key) => *field = flag(value)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Gives a mobile a named attribute that formulas can read.
    pub(in crate::arena) fn set_number(
        &mut self,
        who: MobileId,
        name: &str,
        value: Number,
    ) -> Done {
        self.actor_mut(who)?.traits_mut().numbers.insert(name.into(), value);
        Ok(())
    }

    /// Gives a mobile a named attribute that is a word.
    pub(in crate::arena) fn set_word(&mut self, who: MobileId, name: &str, word: &str) -> Done {
        self.actor_mut(who)?.traits_mut().words.insert(name.into(), word.into());
        Ok(())
    }

    pub(in crate::arena) fn kill(&mut self, mobile: MobileId) {
        if self.is_alive(mobile) {
            self.ground.kill(mobile);
            self.tell(format!("{} dies", self.name(mobile)));
            self.order(Command::Gone { mobile });
        }
    }

    /// Replaces a mobile's poison with one of a level, given by name or number.
    fn poison(&mut self, mobile: MobileId, level: &str) -> Done {
        let names = self.venue.uo_rules().poison.levels.iter().map(|level| level.name.as_str());
        let level = unless_none(level, |word| {
            let named = names.clone().position(|name| name.eq_ignore_ascii_case(word));
            let level = named.or_else(|| word.parse().ok().filter(|&level| level < names.len()));
            let level = level.ok_or_else(|| ArenaError::unknown("poison", word, names.clone()))?;
            parsed(&level.to_string(), "a level")
        })?;
        self.order(Command::EndStatus { mobile, status: POISON.into() });
        if let Some(level) = level {
            let effects = [Effect::from(Action::Poison { level })].into();
            self.order(Command::Apply {
                caster: mobile,
                target: mobile.into(),
                spell: None,
                effects,
            });
        }
        Ok(())
    }

    pub(in crate::arena) fn poison_name(&self, level: Option<Number>) -> String {
        let (level, levels) = (level.unwrap_or_default(), &self.venue.uo_rules().poison.levels);
        let named = usize::try_from(level.floor()).ok().and_then(|level| levels.get(level));
        named.map_or_else(|| level.to_string(), |level| level.name.clone())
    }
}
