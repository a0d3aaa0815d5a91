//! The spells and systems that Spellwright brings itself.

use spellwright_schema::{InputError, Rule};

use crate::{ReadOptions, Reading};

pub(crate) static RULES: &[&Rule] = &[];

/// Gives the UO spells of a source the effects of the classic rules, by their ids, and adds the
/// `uo` system and any template that they need and the source lacks. A reader calls it last.
pub(crate) fn join_magery(
    _reading: &mut Reading,
    _options: &ReadOptions,
) -> Result<(), InputError> {
    Ok(())
}

/// Adds the presets that `options` name. What the sources have already wins.
pub(crate) fn add(_reading: &mut Reading, _options: &ReadOptions) -> Result<(), InputError> {
    Ok(())
}
