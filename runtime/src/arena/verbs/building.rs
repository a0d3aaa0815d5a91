//! Setting the scene.

use std::sync::Arc;

use spellwright_schema::Travel;

use super::Verb;
use crate::arena::ground::{Land, Rectangle, Region, Thing};
use crate::arena::paths::{place_text, point};
use crate::arena::{Arena, ArenaError, Done, Line};
use crate::{Command, ItemId, MobileId, Point};

pub(super) const VERBS: &[Verb] = &[
    Verb { usage: "set PATH=VALUE…", about: "Change values, such as caster.magery=65", run: set },
    Verb {
        usage: "spawn NAME [TEMPLATE] [at X,Y] [KEY=VALUE…]",
        about: "Add a mobile of a template, or a caster, player or creature",
        run: spawn,
    },
    Verb {
        usage: "place NAME [KIND] [at X,Y|in NAME] [KEY=VALUE…]",
        about: "Add a container, door, boulder, rune, moongate, scroll, book, corpse or template",
        run: place,
    },
    Verb { usage: "as NAME", about: "Act as this mobile from now on", run: act_as },
    Verb { usage: "kill NAME", about: "Kill a mobile", run: kill },
    Verb { usage: "remove NAME", about: "Take a mobile or an item out of the world", run: remove },
    Verb { usage: "logout NAME", about: "Take a mobile away, with its statuses", run: log_out },
    Verb { usage: "login NAME", about: "Bring it back", run: log_in },
    Verb { usage: "wall X,Y [X,Y]", about: "Fill a tile or a rectangle with wall", run: wall },
    Verb {
        usage: "region X,Y X,Y RULE…",
        about: "Make a rectangle guarded, no_mark, or no_{teleport,recall,gate}_{in,out}",
        run: region,
    },
    Verb { usage: "shrine X,Y", about: "Add a shrine", run: shrine },
    Verb { usage: "champion X,Y", about: "Add an altar, with its area around it", run: champion },
    Verb { usage: "restart", about: "Save everything and restore it", run: restart },
];

/// The rules of a region: the travel that each forbids, and whether into the region.
const BANS: [(&str, Travel, bool); 7] = [
    ("no_teleport_in", Travel::Teleport, true),
    ("no_teleport_out", Travel::Teleport, false),
    ("no_recall_in", Travel::Recall, true),
    ("no_recall_out", Travel::Recall, false),
    ("no_gate_in", Travel::Gate, true),
    ("no_gate_out", Travel::Gate, false),
    ("no_mark", Travel::Mark, false),
];

/// Sets every value, or none if one of them is refused.
fn set(arena: &mut Arena<'_>, actor: MobileId, line: &Line) -> Done {
    if line.options.is_empty() || !line.words.is_empty() {
        return Err(ArenaError::new("`set` takes PATH=VALUE, as in `set caster.magery=65`"));
    }
    let (told, before) = (arena.log.len(), (line.options.len() > 1).then(|| arena.without_log()));
    let done = line.options.iter().try_for_each(|(path, value)| match path.contains('.') {
        true => arena.set(path, value),
        false => arena.set_key(actor.0, path, value),
    });
    if let Some(before) = before.filter(|_| done.is_err()) {
        (arena.engine, arena.ground) = (before.engine, before.ground);
        arena.log.truncate(told);
    }
    done
}

/// Adds a mobile or an item, and sets the line's options on it. If one is refused it is taken out
/// again, with what was made after it, such as its books.
fn add_with_options<'a>(
    arena: &mut Arena<'a>,
    line: &Line,
    add: impl FnOnce(&mut Arena<'a>) -> Done<u32>,
) -> Done {
    let (told, dice) = (arena.log.len(), arena.ground.dice.clone());
    let id = add(arena)?;
    let done = line.options.iter().try_for_each(|(key, value)| arena.set_key(id, key, value));
    if done.is_err() {
        for made in arena.ground.unlabel_from(id) {
            take_out(arena, made);
        }
        arena.ground.dice = dice;
        arena.log.truncate(told);
    }
    done
}

/// Takes a mobile or an item out of the world.
fn take_out(arena: &mut Arena<'_>, id: u32) {
    let mobile = MobileId(id);
    if arena.ground.take_thing(ItemId(id)).is_none() && arena.ground.remove_actor(mobile).is_some()
    {
        arena.order(Command::Gone { mobile });
    }
}

fn here(arena: &Arena<'_>, actor: MobileId) -> Point {
    arena.ground.actor(actor).map(|actor| actor.at).unwrap_or_default()
}

/// `NAME KIND`, or a kind alone, which is then the name too.
fn name_and_kind(head: &str) -> (&str, &str) {
    head.split_once(' ').unwrap_or((head, head))
}

fn spawn(arena: &mut Arena<'_>, actor: MobileId, line: &Line) -> Done {
    line.word(0, "a name")?;
    let ((head, [at]), near) = (line.clauses(["at"]), here(arena, actor));
    let (name, kind) = name_and_kind(&head);
    let name = arena.fresh_name(name)?;
    let beside = || Ok(arena.free_tile_near(near.offset(0, 3)));
    let at = at.map_or_else(beside, |at| point(&at, near.map))?;
    add_with_options(arena, line, |arena| {
        let mobile = arena.spawn(&name, kind, at)?;
        arena.tell(format!("{name} appears at {}", place_text(at)));
        Ok(mobile.0)
    })
}

fn place(arena: &mut Arena<'_>, actor: MobileId, line: &Line) -> Done {
    line.word(0, "a name")?;
    let ((head, [at, holder]), near) = (line.clauses(["at", "in"]), here(arena, actor));
    let (name, kind) = name_and_kind(&head);
    let name = arena.fresh_name(name)?;
    let at = at.map_or(Ok(near.offset(0, 1)), |at| point(&at, near.map))?;
    let holder = holder.map(|name| arena.mobile(&name)).transpose()?;
    let thing = Thing { holder, ..arena.make_thing(kind, at)? };
    add_with_options(arena, line, |arena| {
        let item = arena.add_thing(&name, thing);
        arena.tell(match holder {
            Some(holder) => format!("{name} appears in the pack of {}", arena.name(holder)),
            None => format!("{name} appears at {}", place_text(at)),
        });
        Ok(item.0)
    })
}

fn only_word<'l>(line: &'l Line, what: &str) -> Done<&'l str> {
    line.at_most(1).and_then(|()| line.word(0, what))
}

fn act_as(arena: &mut Arena<'_>, _: MobileId, line: &Line) -> Done {
    arena.ground.usual_actor = Some(arena.mobile(only_word(line, "a mobile")?)?);
    Ok(())
}

fn kill(arena: &mut Arena<'_>, _: MobileId, line: &Line) -> Done {
    arena.kill(arena.mobile(only_word(line, "a mobile")?)?);
    Ok(())
}

fn remove(arena: &mut Arena<'_>, _: MobileId, line: &Line) -> Done {
    let name = only_word(line, "a mobile or an item")?;
    let id = arena.named(name)?;
    if !arena.ground.exists(id) {
        return Err(arena.ground.missing(id, "a mobile or an item"));
    }
    take_out(arena, id);
    Ok(())
}

fn log_out(arena: &mut Arena<'_>, _: MobileId, line: &Line) -> Done {
    arena.log_out(arena.mobile(only_word(line, "a mobile")?)?)
}

fn log_in(arena: &mut Arena<'_>, _: MobileId, line: &Line) -> Done {
    arena.log_in(only_word(line, "a mobile")?)
}

fn corner(arena: &Arena<'_>, actor: MobileId, line: &Line, position: usize) -> Done<Point> {
    point(line.word(position, "a place")?, here(arena, actor).map)
}

fn land<'l>(arena: &'l mut Arena<'_>) -> &'l mut Land {
    Arc::make_mut(&mut arena.ground.land)
}

fn wall(arena: &mut Arena<'_>, actor: MobileId, line: &Line) -> Done {
    line.at_most(2)?;
    let last = line.words.len().saturating_sub(1);
    let patch = Rectangle(corner(arena, actor, line, 0)?, corner(arena, actor, line, last)?);
    land(arena).walls.push(patch);
    Ok(())
}

fn region(arena: &mut Arena<'_>, actor: MobileId, line: &Line) -> Done {
    let patch = Rectangle(corner(arena, actor, line, 0)?, corner(arena, actor, line, 1)?);
    line.word(2, "a rule, such as `guarded`")?;
    let mut region = Region { patch, guarded: false, no_leaving: vec![], no_arriving: vec![] };
    for rule in line.words[2..].iter().map(|word| word.to_lowercase()) {
        match BANS.iter().find(|(name, ..)| *name == rule) {
            Some(&(_, travel, true)) => region.no_arriving.push(travel),
            Some(&(_, travel, false)) => region.no_leaving.push(travel),
            None if rule == "guarded" => region.guarded = true,
            None => {
                let known = BANS.iter().map(|(name, ..)| *name).chain(["guarded"]);
                return Err(ArenaError::unknown("rule", &rule, known));
            }
        }
    }
    land(arena).regions.push(region);
    Ok(())
}

fn shrine(arena: &mut Arena<'_>, actor: MobileId, line: &Line) -> Done {
    let at = line.at_most(1).and_then(|()| corner(arena, actor, line, 0))?;
    land(arena).shrines.push(at);
    Ok(())
}

fn champion(arena: &mut Arena<'_>, actor: MobileId, line: &Line) -> Done {
    let at = line.at_most(1).and_then(|()| corner(arena, actor, line, 0))?;
    land(arena).altars.push(at);
    Ok(())
}

fn restart(arena: &mut Arena<'_>, _: MobileId, line: &Line) -> Done {
    line.at_most(0)?;
    let restored = Arena::restore(arena.venue, &arena.save())?;
    (arena.engine, arena.ground) = (restored.engine, restored.ground);
    Ok(())
}
