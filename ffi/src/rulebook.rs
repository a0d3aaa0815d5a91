//! Loading a pack.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Arc;

use rayon::{ThreadBuilder, ThreadPoolBuilder};
use spellwright_runtime::{Engine, Rulebook, SpellId};
use spellwright_schema::{FileOptions, Limits, Pack};

use crate::SwStatus;
use crate::status::{Outcome, give, given, guard, text};

/// A pack that is ready to cast from. Any number of engines and threads may share one.
#[derive(Clone)]
pub struct SwRulebook {
    pub(crate) book: Arc<Rulebook>,
    /// In order. C knows a spell by its position here.
    pub(crate) spells: Arc<[SpellId]>,
}

/// A pack with errors is refused, since a swap to it would end the spells that failed to load.
fn load(path: &str) -> Outcome<SwRulebook> {
    let loaded = Pack::load(path.as_ref(), &FileOptions::default());
    let (pack, mut findings) = loaded.map_err(|error| SwStatus::BadPack.because(error))?;
    findings.extend(pack.check(&Limits::default()));
    if let Some(error) = findings.iter().find(|finding| finding.is_error()) {
        return Err(SwStatus::BadPack.because(format_args!(
            "{path} has errors, which `spellwright check` lists; the first: {}",
            error.message
        )));
    }
    let book = Rulebook::new(pack);
    // The first save fingerprints the pack, which would otherwise start threads during a tick.
    Engine::new(book.clone(), 0).save();
    Ok(SwRulebook { spells: book.spells().map(|(id, _)| id).collect(), book })
}

/// Loads on threads of its own, which end before it returns, so that the host is left with none.
fn load_in_parallel(path: &str) -> Outcome<SwRulebook> {
    let mut threads = Vec::new();
    let spawn = |worker: ThreadBuilder| {
        threads.push(std::thread::Builder::new().spawn(|| worker.run())?);
        Ok(())
    };
    let pool = ThreadPoolBuilder::new().spawn_handler(spawn).build();
    let loaded = pool.map(|pool| pool.install(|| load(path)));
    // A scope would wait only for the threads' work, and not for them to exit.
    threads.into_iter().for_each(|thread| drop(thread.join()));
    loaded.map_err(|error| SwStatus::BadPack.because(error))?
}

/// Loads the pack in a folder. One with errors is refused.
///
/// # Safety
/// `path` is a NUL-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_rulebook_load(
    path: *const c_char,
    out: Option<&mut MaybeUninit<Box<SwRulebook>>>,
) -> SwStatus {
    // SAFETY: the caller's promise.
    guard(|| give(out, || load_in_parallel(unsafe { text(path, "path") }?).map(Box::new)))
}

/// Frees a rulebook, or does nothing with null. The engines that run it keep their own share.
#[unsafe(no_mangle)]
pub extern "C" fn sw_rulebook_free(book: Option<Box<SwRulebook>>) {
    drop(book);
}

/// Gives this rulebook's number for the spell `system:key`, or `key` if only one system has it.
///
/// # Safety
/// `name` is a NUL-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_rulebook_find(
    book: Option<&SwRulebook>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<u32>>,
) -> SwStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let (book, name) = (given(book, "book")?, unsafe { text(name, "name") }?);
        let position = book.book.find(name).and_then(|id| book.spells.binary_search(&id).ok());
        let unknown =
            || SwStatus::BadArgument.because(format_args!("`{name}` is not one spell of the pack"));
        give(out, || position.map(|position| position as u32).ok_or_else(unknown))
    })
}
