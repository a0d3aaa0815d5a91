//! JUnit XML: a suite for each file and a case for each finding. Errors and warnings are failures.

use std::collections::HashMap;
use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use spellwright_schema::{Diagnostic, Severity};

use super::{file_of, message_and_help};
use crate::terminal::{Out, plain};

const NAME: &str = "spellwright";

type Xml = Writer<Vec<u8>>;

pub(super) fn write(findings: &[Diagnostic], checked: &str, out: Out<'_>) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    group(&mut xml, "testsuites", NAME, findings, |xml| {
        if findings.is_empty() {
            // Some servers take a report with no case for a broken build.
            return group(xml, "testsuite", NAME, findings, |xml| {
                let name = legal(&format!("checked {checked}"));
                let case = xml.create_element("testcase");
                case.with_attributes([("name", &*name), ("classname", NAME)])
                    .write_empty()
                    .map(drop)
            });
        }
        let mut names = CaseNames::default();
        findings.chunk_by(|a, b| file(a) == file(b)).try_for_each(|of_file| {
            group(xml, "testsuite", &file(&of_file[0]), of_file, |xml| {
                of_file.iter().try_for_each(|found| case(xml, found, &mut names))
            })
        })
    })?;
    out.write_all(&xml.into_inner())?;
    writeln!(out)
}

fn group(
    xml: &mut Xml,
    element: &str,
    name: &str,
    findings: &[Diagnostic],
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let tests = findings.len().max(1).to_string();
    let failures = findings.iter().filter(|found| is_failure(found)).count().to_string();
    let attributes = [("name", name), ("tests", &tests), ("failures", &failures), ("errors", "0")];
    xml.create_element(element).with_attributes(attributes).write_inner_content(content).map(drop)
}

/// Test servers merge cases that share a name, some of them across suites.
#[derive(Default)]
struct CaseNames(HashMap<String, usize>);

impl CaseNames {
    /// The name, with a number after it if it has been used before.
    fn unique(&mut self, name: String) -> String {
        let uses = self.0.entry(name.clone()).or_default();
        *uses += 1;
        if *uses == 1 { name } else { format!("{name} ({uses})") }
    }
}

fn case(xml: &mut Xml, found: &Diagnostic, names: &mut CaseNames) -> io::Result<()> {
    let (line, column) = found.span.as_ref().map_or((1, 1), |span| (span.line(), span.column()));
    let file = file(found);
    let name = names.unique(format!("{} at {file}:{line}:{column}", found.rule.name));
    let detail = legal(&format!("{file}:{line}:{column}: {}", message_and_help(found)));
    let (line, severity) = (line.to_string(), found.severity.to_string());
    let attributes = [("name", &*name), ("classname", &file), ("file", &file), ("line", &line)];
    let case = xml.create_element("testcase").with_attributes(attributes);
    case.write_inner_content(|xml| {
        let inner = if is_failure(found) {
            let message = legal(&found.message);
            xml.create_element("failure")
                .with_attributes([("type", &*severity), ("message", &message)])
        } else {
            xml.create_element("system-out")
        };
        inner.write_text_content(BytesText::new(&detail)).map(drop)
    })
    .map(drop)
}

fn is_failure(found: &Diagnostic) -> bool {
    found.severity >= Severity::Warning
}

fn file(found: &Diagnostic) -> String {
    found.span.as_ref().map_or(NAME.into(), |span| legal(&file_of(span)))
}

/// XML has no way to write most control characters, even escaped.
fn legal(text: &str) -> String {
    plain(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
