//! What a mobile does.

use super::Verb;
use crate::arena::casting::CastRequest;
use crate::arena::ground::ThingKind;
use crate::arena::line::{duration, whole};
use crate::arena::paths::place_text;
use crate::arena::{Arena, ArenaError, Done, Line};
use crate::{Cast, Command, MobileId, Point, Source, Target};

/// The most steps of one walk.
const LONGEST_WALK: usize = 1000;

const DIRECTIONS: [(&str, i32, i32); 4] =
    [("north", 0, -1), ("south", 0, 1), ("east", 1, 0), ("west", -1, 0)];

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "cast SPELL [at AIM] [from scroll|ITEM] [choose NAME] [OPTION=N]",
        about: "Recover from the last cast, cast, and wait until the spell lands",
        run: cast,
    },
    Verb {
        usage: "begin SPELL [at AIM] [from scroll|ITEM] [choose NAME] [OPTION=N]",
        about: "Start a cast, and let no time pass",
        run: begin,
    },
    Verb { usage: "aim AIM", about: "Pick the target that a cast waits for", run: aim },
    Verb { usage: "cancel", about: "Give a cast up", run: cancel },
    Verb { usage: "choose NAME", about: "Pick from a spell's list", run: choose },
    Verb { usage: "accept", about: "Take what is offered, such as a new life", run: accept },
    Verb { usage: "roll TOTAL[,TOTAL…]", about: "Give the totals of the next dice", run: roll },
    Verb { usage: "wait TIME", about: "Let time pass: 2.5, 90s, 10m, 8h, 2d", run: wait },
    Verb { usage: "walk AIM|DIRECTION [STEPS]", about: "Walk, in no time", run: walk },
    Verb { usage: "hit NAME [DAMAGE]", about: "Land a blow, or from afar an arrow", run: hit },
    Verb {
        usage: "attack NAME [with SPELL]",
        about: "Chase and fight as time passes",
        run: attack,
    },
    Verb { usage: "stop", about: "Stop fighting", run: stop },
    Verb {
        usage: "use ITEM [at AIM]",
        about: "Double-click a door, chest, gate, book, potion, wand or ankh",
        run: operate,
    },
    Verb { usage: "release NAME", about: "Send a summoned creature away", run: release },
];

fn request<'a>(arena: &mut Arena<'a>, caster: MobileId, line: &Line) -> Done<CastRequest<'a>> {
    line.word(0, "a spell")?;
    let (name, [at, on, from, choice, others]) =
        line.clauses(["at", "on", "from", "choose", "and"]);
    // A spell's name may hold one of those words, as Protection from Evil does.
    let whole_line = line.words.join(" ");
    if let Some(spell) =
        (name != whole_line).then(|| arena.venue.find_castable(&whole_line).ok()).flatten()
    {
        return with_options(arena, CastRequest::new(spell, caster), line);
    }
    let mut request = CastRequest::new(arena.venue.find_castable(&name)?, caster);
    request.aim = at.or(on).map(|word| arena.target_named(caster, &word)).transpose()?;
    request.others = others
        .iter()
        .flat_map(|names| names.split(','))
        .map(|name| arena.mobile(name))
        .collect::<Done<_>>()?;
    choice.map_or(Ok(()), |word| request.choose(&word))?;
    request.source = match from.map(|word| word.to_lowercase()).as_deref() {
        None => Source::Book,
        Some("scroll") => Source::Scroll(arena.hand_scroll(caster, request.spell.spell)?),
        Some(name) => {
            let item = arena.item(name)?;
            match arena.thing(item)?.sort {
                ThingKind::Scroll => Source::Scroll(item),
                ThingKind::Book { .. } => Source::Book,
                _ => Source::Object(item),
            }
        }
    };
    with_options(arena, request, line)
}

fn with_options<'a>(
    arena: &mut Arena<'a>,
    mut request: CastRequest<'a>,
    line: &Line,
) -> Done<CastRequest<'a>> {
    let mut totals = None;
    for (key, value) in &line.options {
        match key.as_str() {
            "roll" => totals = Some(value),
            _ => request.option(key.strip_prefix("cast.").unwrap_or(key), value)?,
        }
    }
    // A mobile that is casting already is refused, and its first cast must not get these totals.
    if let Some(totals) = totals.filter(|_| arena.engine.casting(request.caster).is_none()) {
        force(arena, totals)?;
        arena.ground.rolls_for = Some(request.caster);
    }
    Ok(request)
}

fn cast(arena: &mut Arena<'_>, caster: MobileId, line: &Line) -> Done {
    let mut request = request(arena, caster, line)?;
    request.aim =
        request.aim.or_else(|| arena.aim_at_mobile(request.spell, arena.usual_target(caster)));
    arena.cast(request)
}

fn begin(arena: &mut Arena<'_>, caster: MobileId, line: &Line) -> Done {
    let request = request(arena, caster, line)?;
    arena.begin(request).map(drop)
}

fn aim(arena: &mut Arena<'_>, caster: MobileId, line: &Line) -> Done {
    line.at_most(1)?;
    let target = arena.target_named(caster, line.word(0, "a name or a place")?)?;
    arena.order(Command::Target { caster, target });
    arena.finish_cast(caster)
}

fn cancel(arena: &mut Arena<'_>, caster: MobileId, line: &Line) -> Done {
    line.at_most(0)?;
    arena.order(Command::Cancel { caster });
    Ok(())
}

fn choose(arena: &mut Arena<'_>, mobile: MobileId, line: &Line) -> Done {
    line.word(0, "a choice")?;
    arena.answer(mobile, Some(&line.words.join(" ")))
}

fn accept(arena: &mut Arena<'_>, mobile: MobileId, line: &Line) -> Done {
    line.at_most(0)?;
    arena.answer(mobile, None)
}

fn roll(arena: &mut Arena<'_>, _: MobileId, line: &Line) -> Done {
    line.word(0, "a total")?;
    force(arena, &line.words.join(","))
}

fn force(arena: &mut Arena<'_>, totals: &str) -> Done {
    let totals: Vec<i64> = totals.split(',').map(whole).collect::<Done<_>>()?;
    arena.force_rolls(totals);
    Ok(())
}

fn wait(arena: &mut Arena<'_>, _: MobileId, line: &Line) -> Done {
    line.word(0, "a time")?;
    arena.wait(duration(&line.words.join(" "))?.millis())
}

fn walk(arena: &mut Arena<'_>, mobile: MobileId, line: &Line) -> Done {
    let (word, start) = (line.word(0, "a place or a direction")?, arena.actor(mobile)?.at);
    let direction = DIRECTIONS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(word));
    line.at_most(1 + usize::from(direction.is_some()))?;
    let (goal, gap): (Point, u32) = match direction {
        Some((_, east, south)) => {
            let steps = i32::from(line.words.get(1).map_or(Ok(1), |steps| whole::<u16>(steps))?);
            (start.offset(east * steps, south * steps), 0)
        }
        None => match arena.target_named(mobile, word)? {
            Target::Mobile(other) => (arena.actor(other)?.at, 1),
            Target::Item(item) => (arena.thing(item)?.at, 0),
            Target::Location(place) => (place, 0),
            Target::None => (start, 0),
        },
    };
    let told = arena.log.len();
    let mut at = start;
    for _ in 0..LONGEST_WALK {
        if at.distance(goal) <= gap || !arena.step_towards(mobile, goal) {
            break;
        }
        at = arena.ground.actor(mobile).map_or(goal, |actor| actor.at);
    }
    let did = match at.distance(goal) <= gap {
        true => "walks to",
        false if at == start => "cannot move from",
        false => "gets no further than",
    };
    arena.tell(format!("{} {did} {}", arena.name(mobile), place_text(at)));
    // The walk is told before what it set off.
    arena.log[told..].rotate_right(1);
    Ok(())
}

fn living(arena: &Arena<'_>, mobile: MobileId) -> Done<MobileId> {
    let dead = || ArenaError::new(format!("{} is dead", arena.name(mobile)));
    (!arena.actor(mobile)?.flags.dead).then_some(mobile).ok_or_else(dead)
}

fn hit(arena: &mut Arena<'_>, attacker: MobileId, line: &Line) -> Done {
    line.at_most(2)?;
    let victim = arena.mobile(line.word(0, "a victim")?)?;
    let damage = line.words.get(1).map(|word| whole::<u16>(word)).transpose()?;
    arena.strike(attacker, victim, damage.map(i32::from));
    Ok(())
}

fn attack(arena: &mut Arena<'_>, attacker: MobileId, line: &Line) -> Done {
    line.word(0, "an enemy")?;
    let (name, [spell]) = line.clauses(["with"]);
    let enemy = living(arena, arena.mobile(&name)?)?;
    if enemy == living(arena, attacker)? {
        return Err(ArenaError::new("nobody fights itself"));
    }
    arena.attack(attacker, enemy, spell.as_deref())?;
    arena.tell(format!("{} goes for {}", arena.name(attacker), arena.name(enemy)));
    Ok(())
}

fn stop(arena: &mut Arena<'_>, mobile: MobileId, line: &Line) -> Done {
    line.at_most(0)?;
    arena.ground.fighters.remove(&mobile.0);
    Ok(())
}

fn operate(arena: &mut Arena<'_>, user: MobileId, line: &Line) -> Done {
    line.word(0, "an item")?;
    let (name, [aim]) = line.clauses(["at"]);
    let item = arena.item(&name)?;
    if arena.fixture(item).is_none() {
        living(arena, user)?;
    }
    let Some(aim) = aim else {
        arena.operate(user, item);
        return Ok(());
    };
    let no_magic = || ArenaError::new(format!("`{name}` holds no spell to aim"));
    let cast = Cast::new(user, arena.spell_in(item).ok_or_else(no_magic)?);
    let target = arena.target_named(user, &aim)?;
    arena.order(cast.at(target).using(Source::Object(item)));
    Ok(())
}

fn release(arena: &mut Arena<'_>, _: MobileId, line: &Line) -> Done {
    line.at_most(1)?;
    let creature = arena.mobile(line.word(0, "a creature")?)?;
    arena.order(Command::Release { creature });
    Ok(())
}
