//! Just enough WebDriver to use a site in headless Chromium.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";
const PATIENCE: Duration = Duration::from_secs(120);

pub(super) const ENTER: &str = "\u{E007}";
pub(super) const LEFT: &str = "\u{E012}";

pub(super) struct Browser {
    driver: Child,
    port: u16,
    session: String,
    profile: tempfile::TempDir,
}

fn flags(profile: &Path) -> Vec<String> {
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
                 --disable-background-networking --disable-component-update \
                 --disable-dev-shm-usage --window-size=1280,900";
    let mut flags: Vec<String> = flags.split_whitespace().map(Into::into).collect();
    flags.push(format!("--user-data-dir={}", profile.display()));
    flags.extend(is_root(profile).then(|| "--no-sandbox".into()));
    flags
}

/// Prints a page on Chromium's usual paper, which is US Letter.
pub(super) fn print_to_pdf(page: &Path, pdf: &Path) {
    let profile = tempfile::tempdir().unwrap();
    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args(flags(profile.path())).arg("--no-pdf-header-footer");
    chromium.arg(format!("--print-to-pdf={}", pdf.display())).arg(page);
    assert!(chromium.output().expect("install Chromium, or set CHROMIUM").status.success());
}

#[cfg(unix)]
fn is_root(own: &Path) -> bool {
    std::os::unix::fs::MetadataExt::uid(&own.metadata().unwrap()) == 0
}

#[cfg(not(unix))]
fn is_root(_: &Path) -> bool {
    false
}

/// Tries for half a minute.
fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        holds()
    })
}

impl Browser {
    /// `chromedriver` is found on `PATH` or in `CHROMEDRIVER`, and finds Chromium itself unless
    /// `CHROMIUM` names one.
    pub(super) fn start() -> Self {
        let program = std::env::var_os("CHROMEDRIVER").unwrap_or("chromedriver".into());
        let driver = Command::new(program).arg("--port=0").stdout(Stdio::piped()).spawn();
        let driver = driver.expect("install Chromium and chromedriver, or set CHROMEDRIVER");
        let profile = tempfile::tempdir().unwrap();
        let mut browser = Self { driver, port: 0, session: String::new(), profile };
        let mut lines =
            BufReader::new(browser.driver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let port = |line: String| {
            line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok()
        };
        browser.port = lines.find_map(port).expect("chromedriver did not start");
        std::thread::spawn(move || lines.count());

        let mut options = json!({ "args": flags(browser.profile.path()) });
        if let Ok(binary) = std::env::var("CHROMIUM") {
            options["binary"] = binary.into();
        }
        let wanted = json!({
            "goog:chromeOptions": options,
            "goog:loggingPrefs": { "browser": "ALL" },
            "timeouts": { "implicit": 30_000 },
        });
        let started = browser.post("", json!({ "capabilities": { "alwaysMatch": wanted } }));
        browser.session = format!("/{}", started["sessionId"].as_str().unwrap());
        browser
    }

    fn request(&self, method: &str, path: &str, body: &str) -> std::io::Result<Value> {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port))?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let (port, session, length) = (self.port, &self.session, body.len());
        let head = format!("{method} /session{session}{path} HTTP/1.1\r\nHost: 127.0.0.1:{port}");
        stream.write_all(format!("{head}\r\nContent-Length: {length}\r\n\r\n{body}").as_bytes())?;
        let mut reply = BufReader::new(stream);
        let mut length = 0;
        for line in reply.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty())
        {
            if let Some(value) = line.to_lowercase().strip_prefix("content-length:") {
                length = value.trim().parse().unwrap_or(0);
            }
        }
        Ok(serde_json::from_reader::<_, Value>(reply.take(length))?["value"].take())
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let value = self.request("POST", path, &body.to_string()).unwrap();
        assert!(value.get("error").is_none(), "{path} {body}: {}", value["message"]);
        value
    }

    pub(super) fn open(&self, file: &Path, query: &str) {
        let path = file.to_str().unwrap().replace('\\', "/");
        let url = format!("file:///{}{query}", path.trim_start_matches('/'));
        self.post("/url", json!({ "url": url }));
    }

    /// Waits for it to appear.
    #[track_caller]
    fn element(&self, selector: &str) -> String {
        let found = self.post("/element", json!({ "using": "css selector", "value": selector }));
        format!("/element/{}", found[ELEMENT].as_str().unwrap())
    }

    #[track_caller]
    pub(super) fn click(&self, selector: &str) {
        self.post(&(self.element(selector) + "/click"), json!({}));
    }

    #[track_caller]
    pub(super) fn press(&self, selector: &str, keys: &str) {
        self.post(&(self.element(selector) + "/value"), json!({ "text": keys }));
    }

    /// The text of all that match, once one does.
    #[track_caller]
    pub(super) fn texts(&self, selector: &str) -> Vec<String> {
        self.element(selector);
        let script =
            "return [...document.querySelectorAll(arguments[0])].map(it => it.textContent)";
        let texts = self.post("/execute/sync", json!({ "script": script, "args": [selector] }));
        serde_json::from_value(texts).unwrap()
    }

    /// Waits until the first element that matches has this text.
    #[track_caller]
    pub(super) fn shows(&self, selector: &str, text: &str) {
        let has_come = eventually(|| self.texts(selector)[0] == text);
        assert!(has_come, "{selector} has {:?}, not {text:?}", self.texts(selector));
    }

    #[track_caller]
    pub(super) fn evaluate(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// A script must not do this: the driver runs it again if its page goes away meanwhile.
    pub(super) fn back(&self) {
        self.post("/back", json!({}));
    }

    pub(super) fn reload(&self) {
        self.post("/refresh", json!({}));
    }

    /// Waits until the URL ends so.
    #[track_caller]
    pub(super) fn reaches(&self, end: &str) {
        let url = || self.request("GET", "/url", "").unwrap();
        let has_come = eventually(|| url().as_str().is_some_and(|url| url.ends_with(end)));
        assert!(has_come, "the URL is {}, not …{end}", url());
    }

    /// What the pages have written to the console since this was last asked.
    pub(super) fn console(&self) -> Vec<Value> {
        serde_json::from_value(self.post("/se/log", json!({ "type": "browser" }))).unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.request("DELETE", "", "");
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
