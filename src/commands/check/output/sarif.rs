//! SARIF 2.1.0.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use spellwright_schema::{Diagnostic, Rule, Span};

use super::{file_of, message_and_help};
use crate::commands::explain;

pub(super) fn log(findings: &[Diagnostic]) -> Value {
    let rules: BTreeMap<_, _> =
        findings.iter().map(|found| (found.rule.name, found.rule)).collect();
    let names: Vec<_> = rules.keys().collect();
    let result = |found: &Diagnostic| {
        json!({
            "ruleId": found.rule.name,
            "ruleIndex": names.partition_point(|&&name| name < found.rule.name),
            "level": found.severity,
            // Braces in a message are placeholders unless doubled.
            "message": { "text": message_and_help(found).replace('{', "{{").replace('}', "}}") },
            "locations": found.span.iter().map(location).collect::<Vec<_>>(),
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
            "results": findings.iter().map(result).collect::<Vec<_>>(),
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

fn location(span: &Span) -> Value {
    json!({ "physicalLocation": {
        "artifactLocation": { "uri": uri(&file_of(span), span.file().path.is_absolute()) },
        "region": { "startLine": span.line(), "startColumn": span.column() },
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
