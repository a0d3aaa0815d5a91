use super::example::{GOOD_SPAWN, RAT, SPAWNS};
use crate::check::Found;
use crate::check::example::MANIFEST;
use crate::{Facet, Record, Rule, Severity, Spawn};

pub(super) static RULE: Rule = Rule::new(
    "wrong-world",
    Severity::Warning,
    "A spawn is in another world than the one that its file is named for.",
)
.explain(
    "Its creatures are missing from the one world and doubled in the other. This happens when a \
     Trammel spawn is copied from Felucca's, or inherits from it, and does not set its own world. \
     A file whose path names no world, or several, is not checked.",
)
.bad(&[
    MANIFEST,
    RAT,
    (
        SPAWNS,
        r#"[[spawn]]
id = "sewer_rats"
world = 0
area = [6030, 1430, 6080, 1480]
mobiles = ["rat"]
max_npcs = 6
"#,
    ),
])
.good(GOOD_SPAWN);

pub(super) fn check(spawns: &[&Spawn], found: &mut Found) {
    for same_file in spawns.chunk_by(|a, b| a.origin.file == b.origin.file) {
        let Some(expected) = world_named_in(&same_file[0].origin.file) else { continue };
        for &spawn in same_file {
            let world = spawn.world.unwrap_or_default();
            if world == expected {
                continue;
            }
            let message = format!(
                "{} is in world {world}, but its file is for world {expected}",
                spawn.address()
            );
            let help = format!("set its world to {}, or move it to another file", expected.0);
            found.push(RULE.on(spawn, "world", message).help(help));
        }
    }
}

/// The one world that the words of a path name.
fn world_named_in(path: &str) -> Option<Facet> {
    let mut worlds = path.split(|letter: char| !letter.is_alphabetic()).filter_map(Facet::named);
    let first = worlds.next()?;
    worlds.all(|world| world == first).then_some(first)
}
