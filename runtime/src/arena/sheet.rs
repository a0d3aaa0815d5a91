//! A mobile, described for people.

use spellwright_schema::{Number, Pool, Skill, Stat};

use super::ground::Flags;
use super::paths::place_text;
use super::{Arena, Done, spoken_time};
use crate::MobileId;

/// Flags that nearly everyone has, or that only the arena cares for.
const UNREMARKABLE: [&str; 3] = ["player", "innocent", "passive"];

impl Arena<'_> {
    /// What a mobile is, where, and how it fares, in one line.
    pub fn describe(&self, mobile: MobileId) -> String {
        let Some(actor) = self.ground.actor(mobile) else { return "gone".to_owned() };
        let kind = match &actor.traits.template {
            Some(template) => template.as_str(),
            None if actor.flags.player => "player",
            None => "creature",
        };
        let (hits, mana) = (actor.gauge(Pool::Hits), actor.gauge(Pool::Mana));
        let mut parts = vec![
            format!("{kind} at {}", place_text(actor.at)),
            format!("hits {}/{}", hits.now, hits.max),
            format!("mana {}/{}", mana.now, mana.max),
        ];
        let mut flags = actor.flags;
        let raised =
            Flags::NAMES.iter().chain(&["criminal"]).filter(|name| match flags.named(name) {
                Some(flag) => *flag && !UNREMARKABLE.contains(name),
                None => self.now() < actor.criminal_until,
            });
        parts.extend(raised.map(|name| name.replace('_', " ")));
        parts.extend(self.engine.statuses(mobile).map(|status| {
            let left = status.ends_at.map(|end| spoken_time(end.saturating_sub(self.now())));
            let left = left.map(|left| format!(" for {left}")).unwrap_or_default();
            format!("{}{left}", status.name.replace('_', " "))
        }));
        parts.extend(self.ground.enemy_of(mobile).map(|it| format!("fighting {}", self.name(it))));
        parts.join(", ")
    }

    /// All that `look NAME` shows.
    pub(super) fn sheet(&self, mobile: MobileId) -> Done<Vec<String>> {
        let actor = self.actor(mobile)?;
        let [strength, dexterity, intelligence, armor] =
            [Stat::Strength, Stat::Dexterity, Stat::Intelligence, Stat::Armor]
                .map(|it| actor.stat(it));
        let mut facts = vec![format!(
            "strength {strength}, dexterity {dexterity}, intelligence {intelligence}, armor {armor}"
        )];
        let listed = actor.traits.skills.iter().map(|(skill, points)| format!("{skill} {points}"));
        let others = (actor.traits.skills.len() < Skill::ALL.len())
            .then(|| format!("any other {}", actor.traits.other_skills));
        facts.push(format!("skills: {}", listed.chain(others).collect::<Vec<_>>().join(", ")));
        let pools = self.venue.book.declared.pools().map(|(pool, _)| pool.as_str());
        let filled = pools.filter(|&pool| actor.number(pool) != Number::ZERO);
        let pools: Vec<String> = filled.map(|it| format!("{it} {}", actor.number(it))).collect();
        facts.extend((!pools.is_empty()).then(|| format!("pools: {}", pools.join(", "))));
        let stacks = actor.pack.iter().filter(|stack| stack.amount > 0);
        let stacks = stacks.map(|stack| format!("{} {}", stack.amount, stack.template));
        let held = self.ground.held(mobile).map(|(item, _)| self.ground.name_of(item.0).to_owned());
        let pack: Vec<String> = held.chain(stacks).collect();
        facts.extend((!pack.is_empty()).then(|| format!("pack: {}", pack.join(", "))));
        facts.extend(self.systems().flat_map(|system| system.sheet(self, mobile)));
        let first = format!("{}: {}", self.name(mobile), self.describe(mobile));
        Ok(std::iter::once(first).chain(facts.iter().map(|fact| format!("  {fact}"))).collect())
    }
}
