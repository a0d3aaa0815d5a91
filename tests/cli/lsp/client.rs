//! The editor's side of the protocol, over the real binary's standard input and output.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value as Json, json};
use spellwright_lsp::uri::PathStyle;

const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) fn uri(path: &Path) -> String {
    let style = if cfg!(windows) { PathStyle::Windows } else { PathStyle::Unix };
    style.uri_of(path.to_str().unwrap())
}

pub(crate) struct Client {
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    /// The last number used, for a request or for a version.
    count: i32,
    /// The document that was opened last, which edits and questions are about.
    document: String,
    pub(crate) capabilities: Json,
    /// The diagnostics being shown, by URI.
    pub(crate) shown: BTreeMap<String, Vec<Json>>,
}

impl Client {
    pub(crate) fn start(capabilities: Json) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spellwright"));
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, mut pipe) =
            (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut pipe).ok()?)
                .try_for_each(|it| sender.send(it).ok())
        });
        let (document, shown) = Default::default();
        let mut client =
            Self { server, input, output, count: 0, document, capabilities: Json::Null, shown };
        let mut answer =
            client.request("initialize", json!({ "capabilities": capabilities })).unwrap();
        client.capabilities = answer["capabilities"].take();
        client.notify("initialized", json!({}));
        client
    }

    pub(crate) fn notify(&mut self, method: &str, params: Json) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    /// The result, or the message of the error.
    pub(crate) fn request(&mut self, method: &str, params: Json) -> Result<Json, String> {
        self.count += 1;
        Message::from(Request::new(self.count.into(), method.into(), params))
            .write(&mut self.input)
            .unwrap();
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result.map_err(|error| error.message);
            }
        }
    }

    fn receive(&mut self) -> Message {
        let message = self.output.recv_timeout(PATIENCE).unwrap();
        if let Message::Notification(Notification { method, params }) = &message {
            assert_eq!(method, "textDocument/publishDiagnostics", "{params}");
            let diagnostics = params["diagnostics"].as_array().unwrap().clone();
            self.shown.insert(params["uri"].as_str().unwrap().into(), diagnostics);
        }
        message
    }

    pub(crate) fn open(&mut self, path: &Path, text: &str) {
        self.document = uri(path);
        let item =
            json!({ "uri": self.document, "languageId": "", "version": self.count, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
    }

    /// Sends a notification that has only the document for its parameter.
    pub(crate) fn tell(&mut self, method: &str) {
        self.notify(
            &format!("textDocument/{method}"),
            json!({ "textDocument": { "uri": self.document } }),
        );
    }

    pub(crate) fn change(&mut self, changes: Json) {
        self.count += 1;
        let document = json!({ "uri": self.document, "version": self.count });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    /// Replaces the columns `from..to` of a line.
    pub(crate) fn type_in(&mut self, line: usize, [from, to]: [usize; 2], text: &str) {
        let range = json!({ "start": { "line": line, "character": from }, "end": { "line": line, "character": to } });
        self.change(json!([{ "range": range, "text": text }]));
    }

    /// Waits for the findings of the last change, and returns the document's.
    pub(crate) fn findings(&mut self) -> &[Json] {
        loop {
            if let Message::Notification(Notification { params, .. }) = self.receive()
                && params["version"] == self.count
                && params["uri"] == *self.document
            {
                return &self.shown[&self.document];
            }
        }
    }

    /// The same after any message.
    pub(crate) fn settle(&mut self) -> &[Json] {
        self.change(json!([]));
        self.findings()
    }

    /// A request about a place in the document. `more` has its other parameters.
    pub(crate) fn ask_with(
        &mut self,
        method: &str,
        [line, column]: [usize; 2],
        mut more: Json,
    ) -> Result<Json, String> {
        let position = json!({ "line": line, "character": column });
        more["textDocument"] = json!({ "uri": self.document });
        more["range"] = json!({ "start": position, "end": position });
        more["position"] = position;
        self.request(&format!("textDocument/{method}"), more)
    }

    pub(crate) fn ask(&mut self, method: &str, place: [usize; 2]) -> Json {
        let context = json!({ "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 });
        self.ask_with(method, place, json!({ "context": context })).unwrap()
    }

    pub(crate) fn rename(&mut self, place: [usize; 2], name: &str) -> Result<Json, String> {
        self.ask_with("rename", place, json!({ "newName": name }))
    }

    pub(crate) fn exit(mut self) -> Option<i32> {
        self.notify("exit", Json::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
