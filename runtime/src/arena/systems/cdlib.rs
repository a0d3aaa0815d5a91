//! MUD livings: their skills, guilds, rooms and resistances.

use serde_json::{Map, Value as Json};
use spellwright_schema::{MagicResistance, MudSkill, Number, Pool, Protection, Rules, Spell};

use super::{System, terms_text};
use crate::arena::casting::CastRequest;
use crate::arena::ground::Host;
use crate::arena::line::{figure, whole};
use crate::arena::verbs::Verb;
use crate::arena::{Arena, ArenaError, Done, Line, spoken_time};
use crate::rules::cdlib::skills_of;
use crate::{CdlibNote, CdlibOrder, Command, Event, MobileId, Target};

const WORD: &str = "cdlib";
const STATS: [&str; 6] = ["str", "dex", "con", "int", "wis", "dis"];
const OTHERS: [&str; 8] = [
    "spellcraft",
    "herbalism",
    "level",
    "stunned",
    "gagged",
    "in_darkness",
    "no_magic",
    "no_attack",
];

pub(super) struct Cdlib;

/// The mudlib's own skills, and any that a spell of the pack names.
fn skills(arena: &Arena<'_>) -> Vec<String> {
    let magical = MudSkill::ELEMENTS.iter().chain(&MudSkill::FORMS).map(|name| name.to_lowercase());
    let mut all: Vec<String> = magical.chain(["spellcraft".to_owned()]).collect();
    all.extend(arena.venue.pack.spells.iter().flat_map(skills_of));
    all.sort_unstable();
    all.dedup();
    all
}

fn resistance(name: &str) -> Done<MagicResistance> {
    let all: Vec<String> = MagicResistance::ALL.iter().map(ToString::to_string).collect();
    MagicResistance::named(name)
        .ok_or_else(|| ArenaError::unknown("resistance", name, all.iter().map(String::as_str)))
}

/// Makes a mobile a living of the MUD, with stats at 100; the arena's caster has every skill too.
fn fill_in_sheet(
    arena: &mut Arena<'_>,
    who: MobileId,
    system: &spellwright_schema::System,
) -> Done {
    if arena.actor(who)?.traits.words.get(WORD).is_some_and(|name| system.name == name.as_str()) {
        return Ok(());
    }
    arena.set_word(who, WORD, &system.name)?;
    STATS.iter().try_for_each(|stat| arena.default_number(who, stat, 100))?;
    if arena.is_default_caster(who) {
        skills(arena).iter().try_for_each(|skill| arena.default_number(who, skill, 100))?;
        arena.default_number(who, "level", 10)?;
    }
    Ok(())
}

/// The arena's caster is in whichever guild a spell needs, until the user says which.
fn guild_for(spell: &Spell, rules: &Rules) -> Option<String> {
    let (Rules::Cdlib(rules), own) = (rules, spell.cdlib.as_ref()?) else { return None };
    let best =
        rules.guilds.iter().max_by_key(|(_, kind)| kind.highest_tier(10)).map(|(name, _)| name);
    own.guild.as_ref().or(best.filter(|_| own.tier.is_some())).map(|name| name.to_lowercase())
}

impl System for Cdlib {
    fn serves(&self, rules: &Rules) -> bool {
        matches!(rules, Rules::Cdlib(_))
    }

    fn keys(&self, arena: &Arena<'_>) -> Vec<String> {
        let own = ["guild", "protection.", "additive.", "innate.", "resistance.", "knows."];
        STATS.into_iter().chain(OTHERS).chain(own).map(Into::into).chain(skills(arena)).collect()
    }

    fn set(&self, arena: &mut Arena<'_>, who: MobileId, key: &str, value: &str) -> Done<bool> {
        let is_own_spell =
            |name| arena.venue.find_castable(name).is_ok_and(|it| self.serves(it.rules));
        let short = MudSkill::short_name(&key.to_uppercase());
        match key.split_once('.') {
            Some((kind @ ("protection" | "additive"), name)) => {
                let (against, additive) = (resistance(name)?, kind == "additive");
                let each = |percent: &str| Ok(Protection::new(against, whole(percent)?, additive));
                let new: Vec<Protection> = value.split(',').map(each).collect::<Done<_>>()?;
                let all = &mut arena.actor_mut(who)?.traits_mut().protections;
                all.retain(|old| (old.against, old.additive) != (against, additive));
                all.extend(new);
            }
            Some(("innate", name)) => {
                arena.set_number(who, &format!("innate.{}", resistance(name)?), figure(value)?)?
            }
            Some(("knows", name)) if is_own_spell(name) => {
                arena.set_number(
                    who,
                    &format!("knows.{}", arena.venue.spell(name)?.key),
                    figure(value)?,
                )?;
            }
            None if key == "guild" => {
                arena.set_word(who, key, &value.to_lowercase())?;
                arena.set_word(who, "own_guild", value)?;
                fill_in_sheet(arena, who, arena.system_for(self, WORD, who)?)?;
            }
            None if STATS.contains(&&*short)
                || OTHERS.contains(&&*short)
                || skills(arena).contains(&short) =>
            {
                arena.set_number(who, &short, figure(value)?)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn get(&self, arena: &Arena<'_>, who: MobileId, key: &str) -> Option<String> {
        let against = MagicResistance::named(key.strip_prefix("resistance.")?)?;
        let host = Host { venue: arena.venue, ground: &mut arena.ground.clone() };
        Some(
            arena
                .engine
                .resistance(&host, &arena.system_for(self, WORD, who).ok()?.name, who, against)
                .to_string(),
        )
    }

    fn sheet(&self, arena: &Arena<'_>, who: MobileId) -> Vec<String> {
        let Some(actor) = arena.ground.actor(who).filter(|it| it.traits.words.contains_key(WORD))
        else {
            return Vec::new();
        };
        let guild = actor.traits.words.get("guild").map_or("no guild", |guild| guild.as_str());
        let stats = STATS.map(|stat| format!("{stat} {}", actor.number(stat)));
        vec![format!("{guild}, level {}; {}", actor.number("level"), stats.join(", "))]
    }

    fn cast_options(&self, spell: &Spell) -> Vec<String> {
        let effects = serde_json::to_string(&(&spell.effects, &spell.requires, &spell.cdlib))
            .unwrap_or_default();
        let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
        let read = effects
            .split("cast.")
            .skip(1)
            .filter_map(|rest| rest.split(|letter| !is_name(letter)).next());
        read.chain(["mana"]).map(Into::into).collect()
    }

    fn stage<'a>(
        &self,
        arena: &mut Arena<'a>,
        request: &mut CastRequest<'a>,
        given: &[&str],
    ) -> Done {
        self.prepare(arena, request)?;
        let (caster, spell) = (request.caster, request.spell.spell);
        arena.note_defaults(caster, skills_of(spell), given)?;
        let actor = arena.actor(caster)?;
        let guild = actor.traits.words.get("guild").filter(|_| !given.contains(&"caster.guild"));
        if let Some(guild) = guild {
            arena.note(format!(
                "caster is of the guild {guild}, at level {}",
                actor.number("level")
            ));
        }
        if !given.iter().any(|path| matches!(*path, "caster.mana" | "caster.max_mana")) {
            arena.note(format!(
                "caster has {} mana, by its int",
                arena.actor(caster)?.gauge(Pool::Mana).now
            ));
        }
        Ok(())
    }

    fn prepare<'a>(&self, arena: &mut Arena<'a>, request: &mut CastRequest<'a>) -> Done {
        let (caster, spell) = (request.caster, request.spell.spell);
        let Some(system) = arena.venue.index.get(&spell.system) else { return Ok(()) };
        fill_in_sheet(arena, caster, system)?;
        if let Some(Target::Mobile(target)) = request.aim.filter(|&aim| aim != caster.into())
            && arena.ground.actor(target).is_some()
        {
            STATS.iter().try_for_each(|stat| arena.default_number(target, stat, 100))?;
        }
        let has_chosen = arena.actor(caster)?.traits.words.contains_key("own_guild");
        if let Some(guild) = guild_for(spell, &system.rules)
            .filter(|_| arena.is_default_caster(caster) && !has_chosen)
        {
            arena.set_word(caster, "guild", &guild)?;
        }
        let (actor, mana) = (arena.actor_mut(caster)?, Pool::Mana as usize);
        if let (Rules::Cdlib(rules), true) = (&system.rules, actor.limits[mana].is_none()) {
            let intelligence =
                actor.number("int").clamp(Number::ZERO, i32::MAX.into()).floor() as i32;
            actor.keeping_full(|actor| {
                actor.limits[mana] = Some(rules.formulas.mana_pool(intelligence))
            });
        }
        Ok(())
    }

    fn verbs(&self) -> &'static [Verb] {
        &[
            Verb {
                usage: "spells",
                about: "As a MUD's living, list the spells that are open to it",
                run: list,
            },
            Verb { usage: "break", about: "Have a MUD cast broken from outside", run: break_spell },
        ]
    }

    fn sentence(&self, arena: &Arena<'_>, event: &Event) -> Option<String> {
        let Event::Cdlib(note) = event else { return None };
        Some(match note {
            CdlibNote::Assumed { what, value } => format!("assumed {what}: {value}"),
            CdlibNote::Readied { caster, at_round_ms } => {
                format!(
                    "{} is ready, and waits for the combat round at {}",
                    arena.name(*caster),
                    spoken_time(*at_round_ms)
                )
            }
            CdlibNote::Task { terms, difficulty, result, .. } => {
                format!("task result {result} against {difficulty}: {}", terms_text(terms))
            }
            CdlibNote::Resistance { total: 0, .. } => String::new(),
            CdlibNote::Resistance { target, save, gear, total } => {
                format!(
                    "{} resists {total}%: {gear} by gear and {save} by its save",
                    arena.name(*target)
                )
            }
            CdlibNote::Spells { mobile, spells } => {
                let keys: Vec<&str> = spells.iter().map(|key| key.as_str()).collect();
                format!(
                    "{} can cast: {}",
                    arena.name(*mobile),
                    if keys.is_empty() { "nothing".into() } else { keys.join(", ") }
                )
            }
        })
    }

    fn summarise(&self, event: &Event, summary: &mut Map<String, Json>) {
        match event {
            Event::Cdlib(CdlibNote::Task { result, .. }) => {
                drop(summary.insert("result".into(), (*result).into()))
            }
            Event::Cdlib(CdlibNote::Assumed { what, value }) => {
                summary.entry("assumed").or_insert(Map::new().into())[what.as_str()] =
                    value.as_str().into();
            }
            _ => {}
        }
    }
}

fn list(arena: &mut Arena<'_>, actor: MobileId, line: &Line) -> Done {
    line.at_most(0)?;
    fill_in_sheet(arena, actor, arena.system_for(&Cdlib, WORD, actor)?)?;
    arena.order(Command::Cdlib { actor, order: CdlibOrder::ListSpells });
    Ok(())
}

fn break_spell(arena: &mut Arena<'_>, actor: MobileId, line: &Line) -> Done {
    line.at_most(0)?;
    arena.order(Command::Cdlib { actor, order: CdlibOrder::Break });
    Ok(())
}
