use spellwright_schema::{Diagnostic, Rule, Severity, Span};

const PROJECT: (&str, &str) = ("spellwright.toml", "[check]\nbaseline = \"known.json\"\n");
const NPCS: (&str, &str) = ("dfndata/npc/rats.dfn", "[rat]\n{\nNAME=a rat\nFAME=150\n}\n");

pub(super) static RULE: Rule = Rule::new(
    "stale-baseline",
    Severity::Note,
    "The baseline lists a finding that is gone.",
)
.explain(
    "The fault was mended, or its line was rewritten. Left in the baseline, the entry would hide \
     the same fault if it came back. Run `check` with `--update-baseline`, or delete the entry.",
)
.bad(&[
    PROJECT,
    NPCS,
    (
        "known.json",
        r#"{"format": 1, "findings": [
  {"file": "npc/rats.dfn", "rule": "unknown-tag", "text": "FAMAE=150", "message": "`FAMAE` is not a tag"}
]}
"#,
    ),
])
.good(&[PROJECT, NPCS, ("known.json", "{\"format\": 1, \"findings\": []}\n")]);

pub(crate) fn report(entry: Span, rule: &str, file: &str, message: &str) -> Diagnostic {
    RULE.at(entry, format!("this entry is stale: {file} no longer has {rule} ({message})"))
        .help("drop it with --update-baseline")
}
