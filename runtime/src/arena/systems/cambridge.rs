//! Cambridge magic-users and clerics.

use serde_json::{Map, Value as Json};
use spellwright_schema::{CambridgeStat, Rules, Spell};

use super::{System, tabletop};
use crate::arena::casting::CastRequest;
use crate::arena::line::{flag, parsed, whole};
use crate::arena::{Arena, ArenaError, Done};
use crate::{Event, MobileId, TabletopOrder};

const WORD: &str = "cambridge";
const LEVEL: i32 = 10;
const KEYS: [&str; 11] = [
    "level",
    "speciality",
    "race",
    "levels_cast",
    "piety",
    "insane",
    "fatigue",
    "max_level",
    "banned_days",
    "condition",
    "bonus.",
];

pub(super) struct Cambridge;

/// Gives a mobile the figures that it lacks, and returns its system.
fn fill_in_sheet<'a>(arena: &mut Arena<'a>, who: MobileId) -> Done<&'a spellwright_schema::System> {
    let system = arena.system_for(&Cambridge, WORD, who)?;
    arena.set_word(who, WORD, &system.name)?;
    CambridgeStat::ALL.iter().try_for_each(|stat| arena.default_number(who, stat.name(), 100))?;
    arena.default_number(who, "level", LEVEL).map(|()| system)
}

fn one_of<'k>(
    what: &str,
    value: &str,
    known: impl Iterator<Item = &'k str> + Clone,
) -> Done<String> {
    let found = known.clone().find(|name| name.eq_ignore_ascii_case(value));
    found.map(Into::into).ok_or_else(|| ArenaError::unknown(what, value, known))
}

impl System for Cambridge {
    fn serves(&self, rules: &Rules) -> bool {
        matches!(rules, Rules::Cambridge(_))
    }

    fn keys(&self, _: &Arena<'_>) -> Vec<String> {
        CambridgeStat::ALL.iter().map(|stat| stat.name()).chain(KEYS).map(Into::into).collect()
    }

    fn set(&self, arena: &mut Arena<'_>, who: MobileId, key: &str, value: &str) -> Done<bool> {
        let order = match key {
            "levels_cast" => TabletopOrder::SetLevelsCast(whole(value)?),
            "piety" => TabletopOrder::SetPiety(whole(value)?),
            "insane" if !flag(value)? => TabletopOrder::Restore,
            "insane" => {
                return Err(ArenaError::new("only a cast brings insanity; `insane=false` ends it"));
            }
            "speciality" | "specialty" | "specialisation" | "specialization" => {
                let Rules::Cambridge(rules) = &fill_in_sheet(arena, who)?.rules else {
                    return Ok(false);
                };
                let known = rules.schools.keys().map(String::as_str).chain(["generalist", "none"]);
                return arena
                    .set_word(who, "speciality", &one_of("speciality", value, known)?)
                    .map(|()| true);
            }
            "race" => return arena.set_word(who, key, &value.to_lowercase()).map(|()| true),
            _ if key == "level" || CambridgeStat::named(key).is_some() => {
                let number: i32 = parsed(value, "a whole number")?;
                return arena.set_number(who, key, number.into()).map(|()| true);
            }
            _ => return Ok(false),
        };
        let system = fill_in_sheet(arena, who)?;
        tabletop::order(arena, who, system, order);
        Ok(true)
    }

    fn get(&self, arena: &Arena<'_>, who: MobileId, key: &str) -> Option<String> {
        let is_other =
            key == "condition" && !arena.ground.actor(who)?.traits.words.contains_key(WORD);
        (!is_other && (KEYS[3..].contains(&key) || key.starts_with("bonus."))).then_some(())?;
        let mut copy = arena.without_log();
        let system = fill_in_sheet(&mut copy, who).ok()?;
        let mut figures = tabletop::figures(&mut copy, who, system).ok()?;
        match key {
            "insane" => Some((figures.get("condition")? != "none").to_string()),
            _ => figures.swap_remove(key),
        }
    }

    fn sheet(&self, arena: &Arena<'_>, who: MobileId) -> Vec<String> {
        let lines = || {
            let (actor, mut copy) = (arena.ground.actor(who)?, arena.without_log());
            let system =
                actor.traits.words.get(WORD).and(arena.system_for(self, WORD, who).ok())?;
            let speciality =
                actor.traits.words.get("speciality").map_or("generalist", |it| it.as_str());
            let stats = CambridgeStat::ALL
                .iter()
                .map(|stat| format!("{} {}", stat.name(), actor.number(stat.name())));
            let first = format!(
                "level {} {speciality}: {}",
                actor.number("level"),
                stats.collect::<Vec<_>>().join(", ")
            );
            Some(vec![first, tabletop::line(&tabletop::figures(&mut copy, who, system).ok()?)])
        };
        lines().unwrap_or_default()
    }

    fn cast_options(&self, _: &Spell) -> Vec<String> {
        ["time", "points", "excess"].map(Into::into).into()
    }

    fn stage<'a>(
        &self,
        arena: &mut Arena<'a>,
        request: &mut CastRequest<'a>,
        given: &[&str],
    ) -> Done {
        self.prepare(arena, request)?;
        let Rules::Cambridge(rules) = request.spell.rules else { return Ok(()) };
        let school = request.spell.spell.school.as_ref().unwrap_or(&rules.general_school);
        let stats = rules.schools.get(school).map_or(&[CambridgeStat::Faith][..], Vec::as_slice);
        arena.note_defaults(
            request.caster,
            ["level"].into_iter().chain(stats.iter().map(|it| it.name())),
            given,
        )
    }

    fn prepare<'a>(&self, arena: &mut Arena<'a>, request: &mut CastRequest<'a>) -> Done {
        arena.set_word(request.caster, WORD, &request.spell.spell.system)?;
        fill_in_sheet(arena, request.caster).map(drop)
    }

    fn sentence(&self, arena: &Arena<'_>, event: &Event) -> Option<String> {
        tabletop::sentence(arena, event)
    }

    fn summarise(&self, event: &Event, summary: &mut Map<String, Json>) {
        tabletop::summarise(event, summary);
    }
}
