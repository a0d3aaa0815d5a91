//! Spellwright's language server, for UOX3 definitions and packs.
//!
//! Its findings are those of [`spellwright_check::check`], with the editor's buffers laid over the
//! disk. It writes no file: a fix or a rename is an edit for the editor to make.

mod documents;
mod findings;
mod pack;
mod positions;
mod requests;
mod server;
pub mod uri;
mod workspace;

use lsp_server::{Connection, ProtocolError};

pub use server::serve;

/// How a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor asked for a shutdown first.
    Orderly,
    /// It left without one.
    Abrupt,
}

/// Why a session could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The editor did not open the session as the protocol requires.
    #[error("no editor opened a session ({0}); `spellwright lsp` is for an editor to start")]
    Handshake(#[from] ProtocolError),
    /// A message could not be read or written.
    #[error("cannot talk to the editor: {0}")]
    Transport(#[from] std::io::Error),
}

/// Serves one editor on standard input and output, until it leaves.
pub fn serve_stdio() -> Result<Ending, ServeError> {
    let (connection, threads) = Connection::stdio();
    let ending = serve(connection)?;
    threads.join()?;
    Ok(ending)
}
