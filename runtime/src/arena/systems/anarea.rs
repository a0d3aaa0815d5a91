//! Anarea magic-users: their sheets, and their days of study and rest.

use std::cell::Cell;

use serde_json::{Map, Value as Json};
use spellwright_schema::{Characteristic, Discipline, Number, Rules, Spell};

use super::{System, tabletop};
use crate::arena::casting::CastRequest;
use crate::arena::line::{duration, figure, whole};
use crate::arena::verbs::Verb;
use crate::arena::{Arena, ArenaError, Done, Entry, Line, spoken_time};
use crate::rules::tabletop::PLANES;
use crate::{Activity, Event, Millis, MobileId, SpellId, TabletopNote, TabletopOrder};

const WORD: &str = "anarea";
const LEVEL: i32 = 10;
const DAY: Millis = 86_400_000;
/// A spell that takes more days than these is learnt by asking again.
const LONGEST_STUDY: u32 = 3650;
const SETTABLE: [&str; 6] =
    ["level", "sp_roll", "meditation_training", "plane", "sees.", "place_learnt."];
const FIGURES: [&str; 13] = [
    "mul",
    "sp",
    "max_sp",
    "part_sp",
    "drain",
    "ist",
    "sll",
    "usl",
    "ult_modifier",
    "concentration",
    "max_concentration",
    "condition",
    "learnt.",
];
const ACTIVITIES: [(&str, Activity); 8] = [
    ("rest", Activity::Rest),
    ("light", Activity::Light),
    ("meditation", Activity::Meditation),
    ("sleep", Activity::Sleep),
    ("deep_sleep", Activity::DeepSleep),
    ("trance", Activity::Trance),
    ("prayer", Activity::Prayer),
    ("work", Activity::Work),
];

pub(super) struct Anarea;

/// Gives a mobile the characteristics that it lacks, and returns its system.
fn fill_in_sheet<'a>(arena: &mut Arena<'a>, who: MobileId) -> Done<&'a spellwright_schema::System> {
    let system = arena.system_for(&Anarea, WORD, who)?;
    arena.set_word(who, WORD, &system.name)?;
    Characteristic::ALL.iter().try_for_each(|one| arena.default_number(who, one.name(), 100))?;
    // The first sheet rolls the caster's spell points for good.
    tabletop::figures(arena, who, system).map(|_| system)
}

fn order(arena: &mut Arena<'_>, who: MobileId, order: TabletopOrder) -> Done<bool> {
    let system = fill_in_sheet(arena, who)?;
    Ok(tabletop::order(arena, who, system, order))
}

fn discipline(spell: &Spell) -> &'static str {
    spell.school.as_deref().and_then(Discipline::named).unwrap_or(Discipline::OtherMagic).name()
}

/// A spell of these rules, whose system becomes the mobile's. The arena's caster has its discipline.
fn select_spell(arena: &mut Arena<'_>, who: MobileId, name: &str) -> Done<SpellId> {
    let found = arena.venue.find_castable(name)?;
    if !Anarea.serves(found.rules) {
        return Err(ArenaError::new(format!("`{name}` is not an Anarea spell")));
    }
    arena.set_word(who, WORD, &found.spell.system)?;
    if arena.is_default_caster(who) {
        let level = arena.actor(who)?.traits.numbers.get("level").copied();
        arena.default_number(who, discipline(found.spell), level.unwrap_or(LEVEL.into()))?;
    }
    Ok(found.id)
}

fn plane(word: &str) -> Done<&'static str> {
    let found = PLANES.into_iter().find(|plane| plane.eq_ignore_ascii_case(word));
    found.ok_or_else(|| ArenaError::unknown("plane", word, PLANES))
}

impl System for Anarea {
    fn serves(&self, rules: &Rules) -> bool {
        matches!(rules, Rules::Anarea(_))
    }

    fn keys(&self, _: &Arena<'_>) -> Vec<String> {
        let (characteristics, disciplines) = (Characteristic::ALL.iter(), Discipline::ALL.iter());
        let named = characteristics.map(|it| it.name()).chain(disciplines.map(|it| it.name()));
        named.chain(SETTABLE).chain(FIGURES).map(Into::into).collect()
    }

    fn set(&self, arena: &mut Arena<'_>, who: MobileId, key: &str, value: &str) -> Done<bool> {
        match key.split_once('.').unwrap_or((key, "")) {
            ("sp", "") => drop(order(arena, who, TabletopOrder::SetSpellPoints(whole(value)?))?),
            ("ist", "") => drop(order(arena, who, TabletopOrder::SetInterspell(whole(value)?))?),
            ("learnt", name) => {
                let spell = select_spell(arena, who, name)?;
                order(arena, who, TabletopOrder::SetLearnt { spell, share: figure(value)? })?;
            }
            ("plane", "") => arena.set_word(who, key, plane(value)?)?,
            ("sees" | "place_learnt", name) => {
                plane(name).and(arena.set_number(who, key, figure(value)?))?
            }
            ("level" | "sp_roll" | "meditation_training", "") => {
                arena.set_number(who, key, figure(value)?)?
            }
            _ if Characteristic::named(key).is_some() || Discipline::named(key).is_some() => {
                arena.set_number(who, key, whole::<u16>(value)?.into())?;
                fill_in_sheet(arena, who)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn get(&self, arena: &Arena<'_>, who: MobileId, key: &str) -> Option<String> {
        let spell = key.strip_prefix("learnt.").map(|name| arena.venue.spell(name).ok());
        (FIGURES.contains(&key) || spell.flatten().is_some()).then_some(())?;
        let mut copy = arena.without_log();
        let system = fill_in_sheet(&mut copy, who).ok()?;
        let mut figures = tabletop::figures(&mut copy, who, system).ok()?;
        match spell.flatten() {
            Some(spell) => {
                figures.swap_remove(&format!("learnt.{}", spell.key)).or(Some("0".into()))
            }
            None => figures.swap_remove(key),
        }
    }

    fn sheet(&self, arena: &Arena<'_>, who: MobileId) -> Vec<String> {
        let lines = || {
            let (actor, mut copy) = (arena.ground.actor(who)?, arena.without_log());
            let system =
                actor.traits.words.get(WORD).and(arena.system_for(self, WORD, who).ok())?;
            let levels = Discipline::ALL
                .iter()
                .map(|it| it.name())
                .filter(|it| actor.number(it) > Number::ZERO);
            let named = levels.chain(Characteristic::ALL.iter().map(|it| it.name()));
            let first: Vec<String> =
                named.map(|name| format!("{name} {}", actor.number(name))).collect();
            Some(vec![
                first.join(", "),
                tabletop::line(&tabletop::figures(&mut copy, who, system).ok()?),
            ])
        };
        lines().unwrap_or_default()
    }

    fn cast_options(&self, spell: &Spell) -> Vec<String> {
        let parameters = spell.anarea.iter().flat_map(|own| own.parameters.keys().cloned());
        parameters.chain(["practice", "plane", "throw", "amount"].map(Into::into)).collect()
    }

    fn stage<'a>(
        &self,
        arena: &mut Arena<'a>,
        request: &mut CastRequest<'a>,
        given: &[&str],
    ) -> Done {
        self.prepare(arena, request)?;
        let level =
            Some(discipline(request.spell.spell)).filter(|_| !given.contains(&"caster.level"));
        arena.note_defaults(
            request.caster,
            level.into_iter().chain(Characteristic::ALL.iter().map(|it| it.name())),
            given,
        )
    }

    fn prepare<'a>(&self, arena: &mut Arena<'a>, request: &mut CastRequest<'a>) -> Done {
        let (caster, spell) = (request.caster, request.spell.spell);
        let id = select_spell(arena, caster, &format!("{}:{}", spell.system, spell.key))?;
        let system = fill_in_sheet(arena, caster)?;
        let has_begun = tabletop::figures(arena, caster, system)?
            .contains_key(&format!("learnt.{}", spell.key));
        if !has_begun && (arena.is_default_caster(caster) || arena.focus.is_some()) {
            arena.note(format!("{} has learnt {}", arena.name(caster), spell.title()));
            order(arena, caster, TabletopOrder::SetLearnt { spell: id, share: Number::ONE })?;
        }
        Ok(())
    }

    fn verbs(&self) -> &'static [Verb] {
        &[
            Verb {
                usage: "learn SPELL [for TIME]",
                about: "Study day by day, until it is learnt",
                run: learn,
            },
            Verb { usage: "sleep TIME", about: "Sleep, and regain spell points", run: sleep },
            Verb {
                usage: "rest TIME [as ACTIVITY]",
                about: "Pass time in meditation, prayer, a trance …",
                run: rest,
            },
            Verb {
                usage: "extend SPELL [by BRACKETS]",
                about: "Cast Extension on a running spell",
                run: extend,
            },
            Verb { usage: "join NAME", about: "Join another's cast", run: join },
            Verb { usage: "drop SPELL", about: "Let a running spell end", run: stop_spell },
        ]
    }

    fn sentence(&self, arena: &Arena<'_>, event: &Event) -> Option<String> {
        tabletop::sentence(arena, event)
    }

    fn summarise(&self, event: &Event, summary: &mut Map<String, Json>) {
        tabletop::summarise(event, summary);
    }
}

fn learn(arena: &mut Arena<'_>, who: MobileId, line: &Line) -> Done {
    line.word(0, "a spell")?;
    let (name, [time]) = line.clauses(["for"]);
    let spell = select_spell(arena, who, &name)?;
    let mut left =
        time.map_or(Ok(Millis::MAX), |time| duration(&time).map(|time| time.millis()))?;
    for _ in 0..LONGEST_STUDY {
        let (began, unread, percent) = (arena.now(), Cell::new(arena.log.len()), Cell::new(None));
        let hours = Number::ratio(left.min(DAY) as i64, 3_600_000);
        if !order(arena, who, TabletopOrder::Study { spell, hours })? {
            break;
        }
        // This is asked at every step of the day, so it looks at each entry of the log only once.
        let learnt = |arena: &Arena<'_>| {
            let new = &arena.log[unread.replace(arena.log.len())..];
            let told = new.iter().filter_map(Entry::event).find_map(|event| match event {
                Event::Tabletop(TabletopNote::Studied { caster, percent, .. })
                    if *caster == who =>
                {
                    Some(*percent)
                }
                _ => None,
            });
            percent.set(percent.get().or(told));
            percent.get()
        };
        arena.run_while(began.saturating_add(DAY), |arena| learnt(arena).is_none())?;
        left = left.saturating_sub(arena.now() - began);
        if left == 0 || learnt(arena).is_none_or(|percent| percent == 100) {
            break;
        }
        arena.wait((began / DAY + 1).saturating_mul(DAY).saturating_sub(arena.now()))?;
    }
    Ok(())
}

fn pass(
    arena: &mut Arena<'_>,
    who: MobileId,
    time: &str,
    (name, activity): (&str, Activity),
) -> Done {
    let millis = duration(time)?.millis();
    if order(arena, who, TabletopOrder::Begin(activity))? {
        arena.tell(format!(
            "{} begins {} of {}",
            arena.name(who),
            spoken_time(millis),
            name.replace('_', " ")
        ));
        arena.wait(millis)?;
        order(arena, who, TabletopOrder::Begin(Activity::Light))?;
        arena.tell(format!("{} has {} SP", arena.name(who), arena.get_mobile(who, "sp")?));
    }
    Ok(())
}

fn sleep(arena: &mut Arena<'_>, who: MobileId, line: &Line) -> Done {
    line.word(0, "a time")?;
    pass(arena, who, &line.words.join(" "), ("sleep", Activity::Sleep))
}

fn rest(arena: &mut Arena<'_>, who: MobileId, line: &Line) -> Done {
    line.word(0, "a time")?;
    let (time, [word]) = line.clauses(["as"]);
    let word = spellwright_schema::internal::slug(word.as_deref().unwrap_or("rest"));
    let found = ACTIVITIES.into_iter().find(|(name, _)| *name == word);
    pass(
        arena,
        who,
        &time,
        found.ok_or_else(|| ArenaError::unknown("activity", &word, ACTIVITIES.map(|it| it.0)))?,
    )
}

fn extend(arena: &mut Arena<'_>, who: MobileId, line: &Line) -> Done {
    line.word(0, "a spell")?;
    let (name, [brackets]) = line.clauses(["by"]);
    let (spell, brackets) =
        (select_spell(arena, who, &name)?, brackets.map_or(Ok(1), |it| whole(&it))?);
    order(arena, who, TabletopOrder::Extend { spell, brackets })?;
    arena.finish_cast(who)
}

fn join(arena: &mut Arena<'_>, who: MobileId, line: &Line) -> Done {
    line.at_most(1)?;
    let leader = arena.mobile(line.word(0, "a caster")?)?;
    order(arena, who, TabletopOrder::Join { leader }).map(drop)
}

fn stop_spell(arena: &mut Arena<'_>, who: MobileId, line: &Line) -> Done {
    line.word(0, "a spell")?;
    let spell = select_spell(arena, who, &line.words.join(" "))?;
    order(arena, who, TabletopOrder::LetGo { spell }).map(drop)
}
