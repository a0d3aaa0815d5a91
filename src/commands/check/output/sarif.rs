//! SARIF 2.1.0.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use spellwright_check::fingerprints;
use spellwright_schema::{Diagnostic, Rule, Span};

use super::repository::RepositoryPaths;
use super::{file_of, message_and_help};
use crate::commands::explain;

pub(super) fn log(findings: &[Diagnostic]) -> Value {
    let rules: BTreeMap<_, _> =
        findings.iter().map(|found| (found.rule.name, found.rule)).collect();
    let names: Vec<_> = rules.keys().collect();
    let mut paths = RepositoryPaths::default();
    let result = |(found, fingerprint): (&Diagnostic, String)| {
        let locations: Vec<_> = found.span.iter().map(|span| location(span, &mut paths)).collect();
        json!({
            "ruleId": found.rule.name,
            "ruleIndex": names.partition_point(|&&name| name < found.rule.name),
            "level": found.severity,
            // Braces in a message are placeholders unless doubled.
            "message": { "text": message_and_help(found).replace('{', "{{").replace('}', "}}") },
            "locations": locations,
            "partialFingerprints": { "spellwright/v1": fingerprint },
        })
    };
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "spellwright",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules.values().map(|rule| descriptor(rule)).collect::<Vec<_>>(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": findings.iter().zip(fingerprints(findings)).map(result).collect::<Vec<_>>(),
        }],
    })
}

fn descriptor(rule: &Rule) -> Value {
    json!({
        "id": rule.name,
        "shortDescription": { "text": rule.summary },
        "fullDescription": { "text": rule.explanation },
        "help": { "text": rule.explanation, "markdown": explain::markdown(rule) },
        "defaultConfiguration": { "level": rule.severity },
    })
}

fn location(span: &Span, paths: &mut RepositoryPaths) -> Value {
    let path = &span.file().path;
    let artifact = match paths.of(path) {
        Some(below_root) => json!({ "uri": uri(below_root, false), "uriBaseId": "%SRCROOT%" }),
        None => json!({ "uri": uri(&file_of(span), path.is_absolute()) }),
    };
    // The end is exclusive. A cell, or a whole file, has no text and is one column wide.
    let end = span.bytes().map(|bytes| Span::new(span.file(), bytes.end..bytes.end));
    let (end_line, end_column) =
        end.map_or((span.line(), span.column() + 1), |end| (end.line(), end.column()));
    json!({ "physicalLocation": {
        "artifactLocation": artifact,
        "region": {
            "startLine": span.line(),
            "startColumn": span.column(),
            "endLine": end_line,
            "endColumn": end_column,
        },
    }})
}

fn uri(path: &str, is_absolute: bool) -> String {
    let encode = |byte: u8| match byte {
        b'/' | b'-' | b'.' | b'_' | b'~' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() || (byte == b':' && is_absolute) => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    let path: String = path.bytes().map(encode).collect();
    if is_absolute { format!("file:///{}", path.trim_start_matches('/')) } else { path }
}
