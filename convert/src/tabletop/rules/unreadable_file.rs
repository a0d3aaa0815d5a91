use std::sync::Arc;

use spellwright_schema::{Diagnostic, InputError, Rule, Severity, SourceFile, Span};

pub(super) static RULE: Rule = Rule::new(
    "unreadable-file",
    Severity::Error,
    "A file in a folder of tables is corrupt, or past a limit.",
)
.explain(
    "Nothing in it is read, and the rest of the folder is. Given alone, such a file ends the \
     command with exit 2.",
)
.bad(&[("spells.xml", "<compendium><spell><name>Spark</spell>\n")])
.good(&[("spells.xml", "<compendium><spell><name>Spark</name></spell></compendium>\n")]);

pub(in crate::tabletop) fn report(file: Arc<SourceFile>, cause: &InputError) -> Diagnostic {
    // The message goes into the report, which names files by their paths below the input.
    let message = cause.to_string().replace(&file.path.display().to_string(), &file.name);
    RULE.at(Span::of_file(&file), message).help("mend the file, or move it out of the folder")
}
