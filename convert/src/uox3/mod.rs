//! UOX3 definition files, in and out.

pub(crate) mod lint;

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

pub(crate) fn export(_pack: &spellwright_schema::Pack) -> crate::Export {
    crate::Export::default()
}

/// A release of UOX3, such as `0.99.4w`. The command line and projects read it from text.
#[derive(Clone, Debug, serde::Deserialize, schemars::JsonSchema)]
pub struct Release(String);
