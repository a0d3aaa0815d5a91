//! Books, scrolls and meditation.

use spellwright_schema::{Rules, UoRules};

use super::System;
use crate::arena::ground::ThingKind;
use crate::arena::line::{flag, parsed, whole};
use crate::arena::verbs::Verb;
use crate::arena::{Arena, ArenaError, Done, Line};
use crate::{ByElement, Command, Millis, MobileId};

type Resistance = fn(&mut ByElement<i32>) -> &mut i32;

/// Setting one sets the mobile's own resistance, and that of what it wears on every hit location.
const RESISTANCES: [(&str, Resistance); 4] = [
    ("fire_resistance", |it| &mut it.fire),
    ("cold_resistance", |it| &mut it.cold),
    ("poison_resistance", |it| &mut it.poison),
    ("energy_resistance", |it| &mut it.energy),
];

fn resistance(key: &str) -> Option<Resistance> {
    RESISTANCES.into_iter().find_map(|(name, of)| (name == key).then_some(of))
}

pub(super) struct Uo;

impl System for Uo {
    fn serves(&self, rules: &Rules) -> bool {
        matches!(rules, Rules::Uo(_))
    }

    fn keys(&self, _: &Arena<'_>) -> Vec<String> {
        let resistances = RESISTANCES.map(|(name, _)| name);
        ["knows."]
            .iter()
            .chain(&resistances)
            .chain(UoRules::ATTRIBUTES)
            .map(|&key| key.into())
            .collect()
    }

    fn set(&self, arena: &mut Arena<'_>, who: MobileId, key: &str, value: &str) -> Done<bool> {
        if UoRules::ATTRIBUTES.contains(&key) {
            return arena.set_number(who, key, parsed(value, "a number")?).map(|()| true);
        }
        if let Some(of) = resistance(key) {
            let (points, traits) = (whole(value)?, arena.actor_mut(who)?.traits_mut());
            let defenses = traits.defenses.get_or_insert_default();
            defenses.worn.iter_mut().chain([&mut defenses.own]).for_each(|it| *of(it) = points);
            return Ok(true);
        }
        let Some(name) = key.strip_prefix("knows.") else { return Ok(false) };
        let Some((kind, bit)) = arena.venue.book_slot(arena.venue.spell(name)?) else {
            return Ok(false);
        };
        let knows = flag(value)?;
        if arena.ground.books(who, kind).next().is_none() {
            arena.give_book(who, kind, 0);
        }
        for (book, spells) in arena.ground.books(who, kind).collect::<Vec<_>>() {
            let spells = if knows { spells | bit } else { spells & !bit };
            arena.ground.alter_thing(book, |book| book.sort = ThingKind::Book { spells });
        }
        Ok(true)
    }

    fn get(&self, arena: &Arena<'_>, who: MobileId, key: &str) -> Option<String> {
        let actor = arena.ground.actor(who)?;
        if UoRules::ATTRIBUTES.contains(&key) {
            return Some(actor.number(key).to_string());
        }
        if let Some(of) = resistance(key) {
            return Some(of(&mut actor.traits.defenses.unwrap_or_default().own).to_string());
        }
        let spell = arena.venue.spell(key.strip_prefix("knows.")?).ok()?;
        let (kind, bit) = arena.venue.book_slot(spell)?;
        Some(arena.ground.books(who, kind).any(|(_, spells)| spells & bit != 0).to_string())
    }

    fn ready_at(&self, arena: &Arena<'_>, who: MobileId) -> Millis {
        arena.engine.state.uo.recovers_at(who).unwrap_or(0)
    }

    fn verbs(&self) -> &'static [Verb] {
        &[
            Verb { usage: "meditate", about: "Try to enter a trance", run: meditate },
            Verb { usage: "scribe SPELL", about: "Write a scroll on a blank one", run: scribe },
            Verb {
                usage: "copy SPELL [into BOOK]",
                about: "Drop a scroll on a spellbook",
                run: copy,
            },
        ]
    }
}

fn meditate(arena: &mut Arena<'_>, mobile: MobileId, line: &Line) -> Done {
    line.at_most(0)?;
    arena.order(Command::Meditate { mobile });
    Ok(())
}

fn scribe(arena: &mut Arena<'_>, scribe: MobileId, line: &Line) -> Done {
    line.word(0, "a spell")?;
    let spell = arena.venue.find_castable(&line.words.join(" "))?.id;
    arena.order(Command::Inscribe { scribe, spell });
    Ok(())
}

fn copy(arena: &mut Arena<'_>, mobile: MobileId, line: &Line) -> Done {
    line.word(0, "a spell")?;
    let (name, [book]) = line.clauses(["into"]);
    let spell = arena.venue.spell(&name)?;
    let own = || {
        let (kind, _) = arena.venue.book_slot(spell)?;
        arena.ground.books(mobile, kind).next().map(|(book, _)| book)
    };
    let none = || ArenaError::new(format!("{} has no book for that spell", arena.name(mobile)));
    let book = book.map_or_else(|| own().ok_or_else(none), |name| arena.item(&name))?;
    let scroll = arena.hand_scroll(mobile, spell)?;
    arena.order(Command::AddScroll { mobile, book, scroll });
    Ok(())
}
