use spellwright_schema::{Diagnostic, Rule, Severity};

use super::lines;
use crate::uox3::kinds::npc;
use crate::uox3::server::Library;

const NPCS: (&str, &str) = ("dfndata/npc/rats.dfn", "[rat]\n{\nNAME=#\nID=0x00ee\n}\n");

pub(super) static RULE: Rule = Rule::new(
    "missing-dictionary",
    Severity::Note,
    "Names refer to a dictionary that is not there.",
)
.explain(
    "`NAME=#` and a name or title that is a number stand for an entry of \
             a file in `dictionaries`, which is looked for beside `dfndata`: that of \
             `SERVERLANGUAGE` in `uox.ini`, else `dictionary.ZRO`, else any. Without one, the \
             line's `//` comment stands in, and that may be stale or missing.",
)
.bad(&[NPCS])
.good(&[NPCS, ("dictionaries/dictionary.ENG", "[DICTIONARY CLIENTMSG]\n{\n3238=a rat\n}\n")]);

pub(super) fn check(library: &Library<'_>) -> Option<Diagnostic> {
    if library.dictionary.is_some() {
        return None;
    }
    let (file, entry) = lines(library, &npc::KIND).find(|(_, entry)| {
        let is_reference = entry.value() == "#" || entry.value().parse::<u32>().is_ok();
        matches!(entry.name(), Some(npc::NAME | npc::TITLE)) && is_reference
    })?;
    let message = "no dictionary was found, so names such as this one come from their comments";
    Some(RULE.at(file.span(entry.line), message).help("put `dictionaries/` beside `dfndata/`"))
}
