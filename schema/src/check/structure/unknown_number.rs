use super::unknown_id::Dangling;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Kind, Reference, Rule, Severity};

const RACES: (&str, &str) = ("data/races.toml", "[[race]]\nid = \"0\"\nname = \"Human\"\n");
const FILE: &str = "templates/mobiles/town.toml";

pub(super) static RULE: Rule = Rule::new(
    "unknown-number",
    Severity::Warning,
    "A record gives the number of a race or a server script that the shard does not have.",
)
.explain(
    "The server ignores a script that is not registered, and treats an unknown race as having no \
     bonuses, allies or enemies. Correct the number, or add the race or script. A pack with no \
     races, or no server scripts, is not checked for them.",
)
.bad(&[MANIFEST, RACES, (FILE, "[[mobile]]\nid = \"baker\"\nbody = 0x190\nrace_id = 40\n")])
.good(&[MANIFEST, RACES, (FILE, "[[mobile]]\nid = \"baker\"\nbody = 0x190\nrace_id = 0\n")]);

pub(super) fn report(context: &Context<'_>, dangling: Vec<Dangling<'_>>, found: &mut Found) {
    for Dangling { from, reference: Reference { path, kind, id, .. } } in dangling {
        // In a UOX3 file, `dangling-reference` reports the same.
        if from.origin().span_of(&path).is_some_and(|it| it.file().has_extension("dfn")) {
            continue;
        }
        // UOX3 writes script 0 for "no script".
        if context.pack.count(kind) > 0 && (kind, id.as_str()) != (Kind::ServerScript, "0") {
            let message = format!("{} names the {kind} {id}, which does not exist", from.address());
            let help = format!("correct the number, or add that {kind}");
            found.push(RULE.on(from, &path, message).help(help));
        }
    }
}
