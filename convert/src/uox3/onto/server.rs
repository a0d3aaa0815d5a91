//! The server that an export is made onto: its files, and the conventions that it reads them by.

use std::path::Path;

use foldhash::HashMap;
use spellwright_schema::{InputError, Pack};

use crate::uox3::kinds::KINDS;
use crate::uox3::server::{Conventions, Library, Sources};
use crate::uox3::settings;
use crate::uox3::table::was_read_from_uox3;
use crate::uox3::write::losses::read_back;
use crate::{Format, Onto, ReadOptions};

/// A server's files, read as the pack that goes onto them was.
pub(super) struct Server {
    pub(super) sources: Sources,
    /// With nothing left to infer, so that an edit cannot change how the files are read.
    pub(super) options: ReadOptions,
    pub(super) pack: Pack,
}

impl Server {
    pub(super) fn read(onto: &Onto, pack: &Pack) -> Result<Self, InputError> {
        let mut given = onto.read_options.clone();
        given.files.conventions = Format::Uox3.conventions();
        let sources = Sources::load(&onto.folder, &KINDS, &given.files)?;
        refuse_a_part(&sources, &onto.folder)?;

        // The pack's inheritance is that of its own era, whichever the server runs in.
        let is_from_uox3 = pack.all_records().into_iter().any(was_read_from_uox3);
        let of_pack = if is_from_uox3 { settings::options(pack) } else { Default::default() };
        given.era = of_pack.era.or(given.era);
        let conventions = |options| Library::new(&sources, &KINDS, options).conventions;
        let inferred = conventions(&given);
        let mut options = pinned(&given, &inferred);
        let mut read = read_back(&sources, None, &options)?;

        // The pack may have been converted with a release or a unit that the files do not show.
        let was_told = given.uox3_version.is_some() || given.delay_unit.is_some();
        if !was_told && of_pack.delay_unit.is_some_and(|unit| unit != inferred.delay_unit) {
            let other = pinned(&given, &Conventions::of_options(&of_pack));
            let other_read = read_back(&sources, None, &other)?;
            let agreed = |server| same_delays(pack, server);
            if agreed(&other_read) + usize::from(inferred.delay_is_guessed) > agreed(&read) {
                (options, read) = (other, other_read);
            }
        }
        Ok(Self { sources, options, pack: read })
    }
}

fn pinned(options: &ReadOptions, conventions: &Conventions) -> ReadOptions {
    ReadOptions {
        era: Some(conventions.era),
        uox3_version: Some(conventions.release.clone()),
        delay_unit: Some(conventions.delay_unit),
        ..options.clone()
    }
}

/// How many spells take as long to cast in one pack as in the other.
fn same_delays(pack: &Pack, server: &Pack) -> usize {
    let delays: HashMap<_, _> = server.spells.iter().map(|it| (it.id, it.cast_delay)).collect();
    pack.spells.iter().filter(|it| delays.get(&it.id) == Some(&it.cast_delay)).count()
}

fn refuse_a_part(sources: &Sources, folder: &Path) -> Result<(), InputError> {
    let fault = match sources.definitions.iter().all(|source| source.is_input) {
        _ if sources.definitions.is_empty() => "holds no UOX3 definitions",
        false => "is only a part of a shard",
        true => return Ok(()),
    };
    Err(InputError::Unusable(format!(
        "{} {fault}; --onto takes a server's folder or its `dfndata`, and -o writes a new one",
        folder.display()
    )))
}
