use crate::{Rule, Severity};

const SPELLS: (&str, &str) = ("spells.csv", "Name,Level,School\nFête of Sparks,1,Evocation\n");

pub(crate) static RULE: Rule = Rule::new(
    "text-encoding",
    Severity::Warning,
    "A file's encoding had to be guessed, or its bytes do not fit the one that was named.",
)
.explain(
    "A file that is not UTF-8 does not say what it is, and a few accented letters cannot settle \
     that. Where the guess decides a value, this is a note that shows the value as it was read. It \
     is a warning when the rest of the file is UTF-8, since one stray byte then garbles every \
     accent. Bytes that are invalid under `--encoding`, or a source's `encoding`, are an error.\n\n\
     Save the file as UTF-8 if its server reads that, or name its encoding.",
)
.bad(&[
    SPELLS,
    ("spellwright.toml", "[[source]]\npath = \"spells.csv\"\nencoding = \"windows-1253\"\n"),
])
.good(&[SPELLS, ("spellwright.toml", "[[source]]\npath = \"spells.csv\"\nencoding = \"utf-8\"\n")]);
