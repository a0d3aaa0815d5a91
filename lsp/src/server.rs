//! The session: its handshake, its loop, and what each message does to its state.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification as _, PublishDiagnostics, ShowMessage,
};
use lsp_types::request::{RegisterCapability, Request as _, Shutdown};
use lsp_types::{MessageType, PositionEncodingKind, ShowMessageParams, Uri};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use spellwright_schema::Files;

use crate::documents::Documents;
use crate::findings::Published;
use crate::positions::Columns;
use crate::requests::{self, Context, Needs};
use crate::workspace::Workspace;
use crate::{Ending, ServeError};

/// A check starts once no message has come for this long, so that a burst of edits costs one
/// check, and the completion that follows a keystroke does not wait for it.
const QUIET: Duration = Duration::from_millis(1);

const WATCHED: &str = "**/*.{dfn,DFN,toml,lua,scp,ini,nfo,json,ZRO,ENG}";

const INTERNAL_FAULT: &str = "Spellwright met a fault of its own, and will read the files again";

/// Serves the editor at the other end of a connection, until it leaves.
pub fn serve(connection: Connection) -> Result<Ending, ServeError> {
    let mut server = Server::start(connection)?;
    let mut ending = Ending::Abrupt;
    loop {
        let receiver = &server.connection.receiver;
        let message = match server.has_news {
            true => receiver.recv_timeout(QUIET).ok(),
            false => match receiver.recv() {
                Ok(message) => Some(message),
                Err(_) => return Ok(ending),
            },
        };
        match message {
            None => drop(server.guarded(Server::publish)),
            Some(Message::Notification(it)) if it.method == Exit::METHOD => return Ok(ending),
            Some(Message::Notification(it)) => drop(server.guarded(|server| server.take_note(it))),
            Some(Message::Request(it)) if ending == Ending::Orderly => {
                let code = ErrorCode::InvalidRequest as i32;
                server.send(Response::new_err(it.id, code, "the server has shut down".into()));
            }
            Some(Message::Request(it)) if it.method == Shutdown::METHOD => {
                (ending, server.has_news) = (Ending::Orderly, false);
                server.send(Response::new_ok(it.id, ()));
            }
            Some(Message::Request(it)) => server.answer(it),
            Some(Message::Response(_)) => {}
        }
    }
}

pub(crate) struct Server {
    connection: Connection,
    columns: Columns,
    documents: Documents,
    /// By their inputs. Each is loaded when it is first needed.
    workspaces: BTreeMap<PathBuf, Workspace>,
    published: Published,
    /// Whether the disk may differ from what was read of it.
    is_disk_outdated: bool,
    /// Whether the findings may differ from those published.
    has_news: bool,
}

impl Server {
    fn start(connection: Connection) -> Result<Self, ServeError> {
        let (id, params) = connection.initialize_start()?;
        let client = &params["capabilities"];
        let offered =
            Vec::<PositionEncodingKind>::deserialize(&client["general"]["positionEncodings"]);
        let columns = Columns::chosen_from(&offered.unwrap_or_default());
        let about = json!({ "name": "spellwright", "version": env!("CARGO_PKG_VERSION") });
        let capabilities = requests::capabilities(columns);
        connection
            .initialize_finish(id, json!({ "capabilities": capabilities, "serverInfo": about }))?;
        let server = Self {
            connection,
            columns,
            documents: Documents::default(),
            workspaces: BTreeMap::new(),
            published: Published::default(),
            is_disk_outdated: false,
            has_news: false,
        };
        if client["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
            let options = json!({ "watchers": [{ "globPattern": WATCHED }] });
            let watch = json!({ "id": "watch", "method": DidChangeWatchedFiles::METHOD, "registerOptions": options });
            let params = json!({ "registrations": [watch] });
            server.send(Request::new(0.into(), RegisterCapability::METHOD.into(), params));
        }
        Ok(server)
    }

    /// If the editor has gone, the loop learns that from its next read.
    fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }

    /// Keeps a bug that one text runs into from ending the session.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let result = catch_unwind(AssertUnwindSafe(|| work(self))).ok();
        if result.is_none() {
            self.is_disk_outdated = true;
            let params =
                ShowMessageParams { typ: MessageType::ERROR, message: INTERNAL_FAULT.into() };
            self.send(Notification::new(ShowMessage::METHOD.into(), params));
        }
        result
    }

    /// A notification has no reply, so one that is unknown or malformed is passed over.
    fn take_note(&mut self, Notification { method, params }: Notification) -> Option<()> {
        fn read<N: lsp_types::notification::Notification>(params: Json) -> Option<N::Params> {
            serde_json::from_value(params).ok()
        }
        match method.as_str() {
            DidChangeTextDocument::METHOD => {
                let document =
                    self.documents.change(read::<DidChangeTextDocument>(params)?, self.columns)?;
                for workspace in self.workspaces.values_mut() {
                    workspace.is_outdated |= document.input.as_ref() == Some(&workspace.input)
                        || workspace.has_read(document.path());
                }
                self.has_news = true;
                return Some(());
            }
            DidOpenTextDocument::METHOD => {
                self.documents.open(read::<DidOpenTextDocument>(params)?.text_document)?;
            }
            DidCloseTextDocument::METHOD => {
                self.documents.close(&read::<DidCloseTextDocument>(params)?.text_document.uri);
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {}
            _ => return None,
        }
        // Not every editor watches files, so each of these is a moment to look at the disk again.
        self.distrust_disk();
        Some(())
    }

    fn distrust_disk(&mut self) {
        (self.is_disk_outdated, self.has_news) = (true, true);
    }

    fn reread_disk_if_outdated(&mut self) {
        if std::mem::take(&mut self.is_disk_outdated) {
            self.workspaces.clear();
            self.documents.reread_disk();
        }
    }

    fn publish(&mut self) {
        self.has_news = false;
        self.reread_disk_if_outdated();
        let files = self.documents.files();
        for input in self.documents.iter().filter_map(|document| document.input.as_ref()) {
            loaded(&mut self.workspaces, input, &files).update(&files);
        }
        for params in
            self.published.update(self.workspaces.values(), &mut self.documents, self.columns)
        {
            self.send(Notification::new(PublishDiagnostics::METHOD.into(), params));
        }
        self.workspaces.values_mut().for_each(|workspace| workspace.earlier = None);
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        let result = self.guarded(|server| requests::answer(server, &method, params));
        self.send(match result.unwrap_or(Err((ErrorCode::InternalError, INTERNAL_FAULT.into()))) {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        });
    }

    /// What a request about an open document works from, as up to date as it `needs`.
    pub(crate) fn context(&mut self, uri: &Uri, needs: Needs) -> Option<Context<'_>> {
        if needs == Needs::Disk {
            self.distrust_disk();
        }
        self.reread_disk_if_outdated();
        let (document, files) = (self.documents.get(uri)?, self.documents.files());
        let workspace = loaded(&mut self.workspaces, document.input.as_ref()?, &files);
        if needs >= Needs::Findings {
            workspace.update(&files);
        }
        Some(Context {
            document,
            documents: &self.documents,
            workspace,
            files,
            columns: self.columns,
        })
    }
}

fn loaded<'a>(
    workspaces: &'a mut BTreeMap<PathBuf, Workspace>,
    input: &Path,
    files: &Files,
) -> &'a mut Workspace {
    workspaces.entry(input.to_owned()).or_insert_with(|| Workspace::load(input.to_owned(), files))
}
