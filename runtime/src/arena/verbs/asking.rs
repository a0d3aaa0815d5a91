//! Questions, which change nothing.

use std::fmt::Write;

use super::{GROUPS, Verb, canonical_verb, unknown};
use crate::arena::{Arena, Done, Line, spoken_time};
use crate::{ItemId, MobileId};

pub(super) const VERBS: &[Verb] = &[
    Verb { usage: "look [NAME]", about: "Describe everyone, or one mobile or item", run: look },
    Verb { usage: "map", about: "Draw the surroundings", run: map },
    Verb { usage: "get PATH…", about: "Print values, such as target.hits", run: get },
    Verb { usage: "spells [TEXT]", about: "List the spells that can be cast", run: spells },
    Verb { usage: "help [ACTION]", about: "List the actions, or explain one", run: help },
];

const USAGE_WIDTH: usize = 28;
const LINE_WIDTH: usize = 96;

fn look(arena: &mut Arena<'_>, actor: MobileId, line: &Line) -> Done {
    line.at_most(1)?;
    let own = line.actor.as_ref().map(|_| arena.name(actor));
    let lines = match line.words.first().map(String::as_str).or(own) {
        Some(name) => match arena.item(name) {
            Ok(item) => vec![item_line(arena, item)],
            Err(_) => arena.sheet(arena.mobile(name)?)?,
        },
        None => {
            let time = format!("The time is {}.", spoken_time(arena.now()));
            let mobiles = arena
                .ground
                .actors()
                .map(|(mobile, _)| format!("{}: {}", arena.name(mobile), arena.describe(mobile)));
            let lying = arena.ground.things().filter(|(_, thing)| thing.holder.is_none());
            let items = lying.map(|(item, _)| item_line(arena, item));
            std::iter::once(time).chain(mobiles).chain(items).collect()
        }
    };
    arena.print(lines.join("\n"));
    Ok(())
}

fn item_line(arena: &Arena<'_>, item: ItemId) -> String {
    let facts = arena.keys_of(item.0).into_iter().filter_map(|key| {
        match (key.as_str(), arena.get_item(item, &key).ok()?.as_str()) {
            (_, "none" | "false") | ("amount", "1") => None,
            (_, "true") => Some(key),
            (_, value) => Some(format!("{key} {value}")),
        }
    });
    format!("{}: {}", arena.ground.name_of(item.0), facts.collect::<Vec<_>>().join(", "))
}

fn map(arena: &mut Arena<'_>, actor: MobileId, line: &Line) -> Done {
    line.at_most(0)?;
    arena.print(arena.map(arena.actor(actor)?.at));
    Ok(())
}

fn get(arena: &mut Arena<'_>, actor: MobileId, line: &Line) -> Done {
    line.word(0, "a path")?;
    for path in &line.words {
        let own = |error| arena.get_mobile(actor, &path.to_lowercase()).map_err(|_| error);
        arena.print(format!("{path} = {}", arena.get(path).or_else(own)?));
    }
    Ok(())
}

fn spells(arena: &mut Arena<'_>, _: MobileId, line: &Line) -> Done {
    let (venue, wanted) = (arena.venue, spellwright_schema::internal::slug(&line.words.join(" ")));
    let mut text = String::new();
    for system in &venue.pack.systems {
        let own =
            venue.pack.spells.iter().filter(|it| it.system == system.name && venue.can_cast(it));
        let mut width = None;
        for key in
            own.map(|spell| &spell.key).filter(|key| line.words.is_empty() || key.contains(&wanted))
        {
            let start = match width {
                None => format!("\n{}:", system.name),
                Some(width) if width + key.len() >= LINE_WIDTH => "\n ".to_owned(),
                Some(_) => String::new(),
            };
            let before = if start.is_empty() { width.unwrap_or(0) } else { start.len() };
            width = Some(before + key.len() + 1);
            let _ = write!(text, "{start} {key}");
        }
    }
    arena.print(text.strip_prefix('\n').unwrap_or("No such spell can be cast from this pack."));
    Ok(())
}

fn entry(verb: &Verb) -> String {
    match verb.usage.chars().count() {
        0..USAGE_WIDTH => format!("  {:USAGE_WIDTH$}{}", verb.usage, verb.about),
        _ => format!("  {}\n  {:USAGE_WIDTH$}{}", verb.usage, "", verb.about),
    }
}

fn help(arena: &mut Arena<'_>, _: MobileId, line: &Line) -> Done {
    line.at_most(1)?;
    if let Some(word) = line.words.first().map(|word| word.to_lowercase()) {
        let entries: Vec<String> =
            arena.verbs().filter(|verb| verb.name() == canonical_verb(&word)).map(entry).collect();
        if entries.is_empty() {
            return Err(unknown(&word, arena.verbs()));
        }
        arena.print(entries.join("\n"));
        return Ok(());
    }
    let of_systems = arena.systems().flat_map(|system| system.verbs()).map(entry).collect();
    let groups = GROUPS.map(|(title, verbs)| (title, verbs.iter().map(entry).collect::<Vec<_>>()));
    for (title, entries) in groups.into_iter().chain([("By this pack's rules", of_systems)]) {
        if !entries.is_empty() {
            arena.print(format!("{title}:\n{}", entries.join("\n")));
        }
    }
    arena.print(
        "An AIM is a name, `me` or a place such as 3,-2. Start a line with `NAME:` to have \
         another mobile act.",
    );
    Ok(())
}
