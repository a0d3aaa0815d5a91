//! LPC SPELLS forms and spell objects.

use std::path::Path;

use spellwright_schema::{InputError, Rule};

use crate::{ReadOptions, Reading};

pub(crate) static RULES: &[&Rule] = &[];

/// Whether the file or folder at `path` is in this format. It is asked of every input, so it is cheap.
pub(crate) fn recognise(_path: &Path, _options: &ReadOptions) -> bool {
    false
}

pub(crate) fn read(_path: &Path, _options: &ReadOptions) -> Result<Reading, InputError> {
    Err(InputError::Unusable("this reader is not built yet".into()))
}
