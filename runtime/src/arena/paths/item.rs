//! The keys of an item, such as `chest.locked`.

use super::{or_none, place_text, point, read_only, unless_none};
use crate::ItemId;
use crate::arena::ground::{Remains, ThingKind, TrapKind};
use crate::arena::line::{flag, whole};
use crate::arena::{Arena, ArenaError, Done};

const TRAPS: [(&str, TrapKind); 3] = [
    ("magic", TrapKind::Magic { power: 1 }),
    ("dart", TrapKind::Dart),
    ("explosion", TrapKind::Explosion),
];

pub(super) fn keys(sort: ThingKind) -> impl Iterator<Item = &'static str> {
    let own: &[&str] = match sort {
        ThingKind::Door { .. } => &["open"],
        ThingKind::Rune { .. } => &["marked"],
        ThingKind::Book { .. } => &["spells"],
        ThingKind::Scroll => &["spell"],
        ThingKind::Container { .. } => &["open", "locked", "lock", "trap", "trap_power"],
        ThingKind::Corpse(_) => &["fame", "player", "summoned", "undead", "spent"],
        _ => &[],
    };
    own.iter().copied().chain(["at", "holder", "in_bag", "amount", "charges", "template", "exists"])
}

fn flag_of<'s>(sort: &'s mut ThingKind, key: &str) -> Option<&'s mut bool> {
    match (sort, key) {
        (ThingKind::Door { open } | ThingKind::Container { open, .. }, "open") => Some(open),
        (ThingKind::Corpse(Remains { player, .. }), "player") => Some(player),
        (ThingKind::Corpse(Remains { summoned, .. }), "summoned") => Some(summoned),
        (ThingKind::Corpse(Remains { undead, .. }), "undead") => Some(undead),
        (ThingKind::Corpse(Remains { spent, .. }), "spent") => Some(spent),
        _ => None,
    }
}

fn trap_named(word: &str) -> Done<TrapKind> {
    let found = TRAPS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    let unknown = || ArenaError::unknown("trap", word, TRAPS.map(|(name, _)| name));
    found.map(|&(_, trap)| trap).ok_or_else(unknown)
}

fn trap_name(trap: TrapKind) -> Option<&'static str> {
    let same = |other: &TrapKind| std::mem::discriminant(other) == std::mem::discriminant(&trap);
    TRAPS.iter().find(|(_, other)| same(other)).map(|&(name, _)| name)
}

impl Arena<'_> {
    pub(in crate::arena) fn get_item(&self, item: ItemId, key: &str) -> Done<String> {
        let thing = self.thing(item)?;
        Ok(match (key, thing.sort) {
            ("at", _) => or_none(thing.holder.is_none().then(|| place_text(thing.at))),
            ("holder", _) => or_none(thing.holder.map(|holder| self.name(holder))),
            ("in_bag", _) => thing.in_bag.to_string(),
            ("amount", _) => thing.amount.to_string(),
            ("charges", _) => {
                or_none(thing.charges.or_else(|| self.venue.book.charges(&thing.template)))
            }
            ("template", _) => thing.template.to_string(),
            ("marked", ThingKind::Rune { mark }) => or_none(mark.map(place_text)),
            ("spells", ThingKind::Book { spells }) => spells.count_ones().to_string(),
            ("spell", ThingKind::Scroll) => {
                let book = self.venue.book;
                or_none(book.scroll_spell(&thing.view()).and_then(|id| Some(&book.spell(id)?.key)))
            }
            ("locked", ThingKind::Container { lock, .. }) => lock.is_some().to_string(),
            ("lock", ThingKind::Container { lock, .. }) => or_none(lock),
            ("trap", ThingKind::Container { trap, .. }) => or_none(trap.and_then(trap_name)),
            ("trap_power", ThingKind::Container { trap, .. }) => or_none(trap.map(TrapKind::power)),
            ("fame", ThingKind::Corpse(remains)) => remains.fame.to_string(),
            (_, mut sort) => {
                flag_of(&mut sort, key).ok_or_else(|| self.unknown_key(item.0, key))?.to_string()
            }
        })
    }

    pub(super) fn set_item(&mut self, item: ItemId, key: &str, value: &str) -> Done {
        let mut thing = self.thing(item)?.clone();
        match (key, &mut thing.sort) {
            ("at", _) => (thing.at, thing.holder) = (point(value, thing.at.map)?, None),
            ("holder", _) => thing.holder = unless_none(value, |name| self.mobile(name))?,
            ("in_bag", _) => thing.in_bag = flag(value)?,
            ("amount", _) => thing.amount = whole::<u32>(value)?.max(1),
            ("charges", _) => thing.charges = unless_none(value, whole)?,
            ("template" | "exists" | "spells", _) => return Err(read_only(key)),
            ("marked", ThingKind::Rune { mark }) => *mark = unless_none(value, |at| point(at, 0))?,
            ("spell", ThingKind::Scroll) => {
                let scroll = self.scroll_of(self.venue.spell(value)?)?;
                (thing.template, thing.graphic) = (scroll.template, scroll.graphic);
            }
            ("locked", ThingKind::Container { lock, .. }) => *lock = flag(value)?.then_some(0),
            ("lock", ThingKind::Container { lock, .. }) => *lock = unless_none(value, whole)?,
            ("trap", ThingKind::Container { trap, .. }) => *trap = unless_none(value, trap_named)?,
            ("trap_power", ThingKind::Container { trap, .. }) => match trap {
                Some(TrapKind::Magic { power }) => *power = whole::<u16>(value)?.into(),
                _ => return Err(ArenaError::new("only a magic trap's power can be set")),
            },
            ("fame", ThingKind::Corpse(remains)) => remains.fame = whole(value)?,
            (_, sort) => {
                let field = flag_of(sort, key).ok_or_else(|| self.unknown_key(item.0, key))?;
                *field = flag(value)?;
            }
        }
        self.ground.alter_thing(item, |old| *old = thing);
        Ok(())
    }
}
