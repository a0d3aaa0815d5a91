//! An engine, and all that a host can tell it and ask of it.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use serde_json::json;
use spellwright_runtime::{Cast, Command, Engine, MobileId, Target, Timed};

use crate::status::{Outcome, c_string, give, given, guard, text};
use crate::world::Host;
use crate::{SW_NONE, SwEvent, SwRulebook, SwStatus, SwWorld};

/// A time that never comes, or a length of time that is not known.
pub const SW_NEVER: u64 = 0xFFFF_FFFF_FFFF_FFFF;

/// The magic of one world. Use it from one thread at a time.
pub struct SwEngine(RefCell<Session>);

struct Session {
    engine: Engine,
    book: SwRulebook,
    host: Host,
    /// The events last drained, and their C forms, which point into them.
    drained: Vec<Timed>,
    events: Vec<SwEvent>,
    /// The text last lent to the host.
    lent: CString,
    /// Stays set after a panic, which may have left a step half done.
    is_broken: bool,
}

impl Session {
    fn lend(&mut self, text: String) -> *const c_char {
        self.lent = c_string(text);
        self.lent.as_ptr()
    }
}

fn with(engine: Option<&SwEngine>, work: impl FnOnce(&mut Session) -> Outcome) -> SwStatus {
    guard(|| {
        let busy = |_| SwStatus::Busy.because("the engine was called from one of its callbacks");
        let session = &mut *given(engine, "engine")?.0.try_borrow_mut().map_err(busy)?;
        if std::mem::replace(&mut session.is_broken, true) {
            return Err(SwStatus::Panic.because("the engine failed earlier; restore a save"));
        }
        let outcome = work(session);
        session.is_broken = false;
        session.host.bad_answer.take().map_or(outcome, Err)
    })
}

/// Makes an engine: the one in `save`, or if that is null a new one at time 0 with `seed`. The
/// table of callbacks is copied.
///
/// # Safety
/// `save` is null or a NUL-terminated string. The callbacks keep their contracts, and their context
/// stays valid, until the engine is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_engine_new(
    book: Option<&SwRulebook>,
    world: Option<&SwWorld>,
    seed: u64,
    save: *const c_char,
    out: Option<&mut MaybeUninit<Box<SwEngine>>>,
) -> SwStatus {
    guard(|| {
        give(out, || {
            // SAFETY: the caller's promise.
            let (book, host) = (given(book, "book")?.clone(), unsafe { Host::new(world) }?);
            let engine = match save.is_null() {
                true => Engine::new(book.book.clone(), seed),
                // SAFETY: the caller's promise.
                false => Engine::restore(book.book.clone(), unsafe { text(save, "save") }?)?,
            };
            let (drained, events, lent) = Default::default();
            let session = Session { engine, book, host, drained, events, lent, is_broken: false };
            Ok(Box::new(SwEngine(RefCell::new(session))))
        })
    })
}

/// Frees an engine, or does nothing with null.
#[unsafe(no_mangle)]
pub extern "C" fn sw_engine_free(engine: Option<Box<SwEngine>>) {
    drop(engine);
}

/// Lends all the engine's state as JSON, until it next lends a text.
#[unsafe(no_mangle)]
pub extern "C" fn sw_engine_save(
    engine: Option<&SwEngine>,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> SwStatus {
    with(engine, |it| give(out, || Ok(it.lend(it.engine.save()))))
}

/// Goes on under another rulebook, and ends what its deleted spells left at work. Spells' numbers
/// must then be found again.
#[unsafe(no_mangle)]
pub extern "C" fn sw_engine_swap_rulebook(
    engine: Option<&SwEngine>,
    book: Option<&SwRulebook>,
) -> SwStatus {
    with(engine, |it| {
        let book = given(book, "book")?;
        it.engine.swap_rulebook(&mut it.host, book.book.clone())?;
        it.book = book.clone();
        Ok(())
    })
}

/// Begins a cast from a book, at a mobile or with `SW_NONE` at nothing yet. `spell` comes from
/// `sw_rulebook_find`. Any other cast is a command.
#[unsafe(no_mangle)]
pub extern "C" fn sw_engine_cast(
    engine: Option<&SwEngine>,
    now_ms: u64,
    caster: u32,
    spell: u32,
    target: u32,
) -> SwStatus {
    with(engine, |it| {
        let unknown = || SwStatus::BadArgument.because(format_args!("there is no spell {spell}"));
        let mut cast =
            Cast::new(MobileId(caster), *it.book.spells.get(spell as usize).ok_or_else(unknown)?);
        cast.target = (target != SW_NONE).then_some(Target::Mobile(MobileId(target)));
        Ok(it.engine.handle(&mut it.host, now_ms, cast)?)
    })
}

/// Tells the engine that the host has moved a mobile a step.
#[unsafe(no_mangle)]
pub extern "C" fn sw_engine_moved(engine: Option<&SwEngine>, now_ms: u64, mobile: u32) -> SwStatus {
    let command = Command::Moved { mobile: MobileId(mobile) };
    with(engine, |it| Ok(it.engine.handle(&mut it.host, now_ms, command)?))
}

/// Advances to `now_ms` and carries out any command.
///
/// # Safety
/// `json` is a NUL-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_engine_command(
    engine: Option<&SwEngine>,
    now_ms: u64,
    json: *const c_char,
) -> SwStatus {
    with(engine, |it| {
        // SAFETY: the caller's promise.
        let command = Command::from_json(&it.book.book, unsafe { text(json, "json") }?);
        let command = command.map_err(|error| SwStatus::BadArgument.because(error))?;
        Ok(it.engine.handle(&mut it.host, now_ms, command)?)
    })
}

/// Does all that is due up to `now_ms`.
#[unsafe(no_mangle)]
pub extern "C" fn sw_engine_advance(engine: Option<&SwEngine>, now_ms: u64) -> SwStatus {
    with(engine, |it| {
        it.engine.advance_to(&mut it.host, now_ms);
        Ok(())
    })
}

/// Gives when the engine next has something to do, or `SW_NEVER`.
#[unsafe(no_mangle)]
pub extern "C" fn sw_engine_next_deadline(
    engine: Option<&SwEngine>,
    out: Option<&mut MaybeUninit<u64>>,
) -> SwStatus {
    with(engine, |it| give(out, || Ok(it.engine.next_deadline().unwrap_or(SW_NEVER))))
}

/// Lets a creature think of casting at its prey. Gives true if it keeps its place, and false if it
/// should chase and swing.
#[unsafe(no_mangle)]
pub extern "C" fn sw_engine_think(
    engine: Option<&SwEngine>,
    now_ms: u64,
    creature: u32,
    prey: u32,
    out: Option<&mut MaybeUninit<bool>>,
) -> SwStatus {
    let (creature, prey) = (MobileId(creature), MobileId(prey));
    with(engine, |it| give(out, || Ok(it.engine.think(&mut it.host, now_ms, creature, prey))))
}

/// Gives whether a mobile may walk.
#[unsafe(no_mangle)]
pub extern "C" fn sw_engine_can_move(
    engine: Option<&SwEngine>,
    mobile: u32,
    out: Option<&mut MaybeUninit<bool>>,
) -> SwStatus {
    with(engine, |it| give(out, || Ok(it.engine.can_move(MobileId(mobile)))))
}

/// Gives whether a mobile may swing.
#[unsafe(no_mangle)]
pub extern "C" fn sw_engine_can_swing(
    engine: Option<&SwEngine>,
    mobile: u32,
    out: Option<&mut MaybeUninit<bool>>,
) -> SwStatus {
    with(engine, |it| give(out, || Ok(it.engine.can_swing(MobileId(mobile)))))
}

/// Takes a mobile out of the engine, while it is still in the world. Lends its record until the
/// engine next lends a text; store that with the mobile, buffs included.
#[unsafe(no_mangle)]
pub extern "C" fn sw_engine_leave(
    engine: Option<&SwEngine>,
    now_ms: u64,
    mobile: u32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> SwStatus {
    with(engine, |it| {
        give(out, || {
            let record = it.engine.leave(&mut it.host, now_ms, MobileId(mobile))?;
            Ok(it.lend(record))
        })
    })
}

/// Puts back a mobile that left this engine or another, once it is in the world again. What ran out
/// in `away_ms` is taken back; `SW_NEVER` measures that time on this engine's clock.
///
/// # Safety
/// `record` is a NUL-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_engine_enter(
    engine: Option<&SwEngine>,
    now_ms: u64,
    mobile: u32,
    record: *const c_char,
    away_ms: u64,
) -> SwStatus {
    with(engine, |it| {
        // SAFETY: the caller's promise.
        let record = unsafe { text(record, "record") }?;
        let away = (away_ms != SW_NEVER).then_some(away_ms);
        Ok(it.engine.enter(&mut it.host, now_ms, MobileId(mobile), record, away)?)
    })
}

/// Takes the events so far, oldest first, and lends them until the next drain.
#[unsafe(no_mangle)]
pub extern "C" fn sw_engine_drain_events(
    engine: Option<&SwEngine>,
    out: Option<&mut MaybeUninit<*const SwEvent>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> SwStatus {
    with(engine, |it| {
        let (out, count) = (given(out, "out")?, given(count, "count")?);
        it.drained.clear();
        it.drained.extend(it.engine.drain_events());
        it.events.clear();
        it.events.extend(it.drained.iter().map(SwEvent::from));
        out.write(it.events.as_ptr());
        count.write(it.events.len());
        Ok(())
    })
}

/// Lends one of the events last drained as JSON, until the engine next lends a text.
#[unsafe(no_mangle)]
pub extern "C" fn sw_engine_event_json(
    engine: Option<&SwEngine>,
    index: usize,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> SwStatus {
    with(engine, |it| {
        let missing = || SwStatus::BadArgument.because(format_args!("there is no event {index}"));
        let json = json!(it.drained.get(index).ok_or_else(missing)?).to_string();
        give(out, || Ok(it.lend(json)))
    })
}
