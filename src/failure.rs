//! How a command ends.

use std::path::Path;
use std::{fmt, io};

use spellwright_schema::{FindError, InputError, QueryError};

/// How a command that ran to its end went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    /// Exit 0: done, perhaps with warnings.
    Done,
    /// Exit 1: errors in the content, or a failed check.
    Failed,
}

impl Status {
    pub(crate) fn failed_if(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Done }
    }
}

/// Exit 2: bad usage or I/O, as one sentence.
#[derive(Debug)]
pub(crate) struct Failure(String);

pub(crate) type Outcome = Result<Status, Failure>;

impl Failure {
    pub(crate) fn new(sentence: impl fmt::Display) -> Self {
        Self(sentence.to_string())
    }

    /// Makes "cannot `verb` `path`: …" of an I/O error.
    pub(crate) fn cannot<'a>(verb: &'a str, path: &'a Path) -> impl Fn(io::Error) -> Self + 'a {
        move |cause| Self(format!("cannot {verb} {}: {cause}", path.display()))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A bare I/O error is one on standard output; an error on a file is given its path where it happens.
impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self(format!("cannot write the result: {cause}"))
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::new(error)
    }
}

impl From<FindError> for Failure {
    fn from(error: FindError) -> Self {
        Self::new(error)
    }
}

impl From<QueryError> for Failure {
    fn from(error: QueryError) -> Self {
        Self::new(error)
    }
}
