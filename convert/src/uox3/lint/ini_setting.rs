use std::collections::BTreeSet;

use spellwright_schema::{Rule, Severity, Span};

use super::{Found, excerpt};
use crate::uox3::kinds::spawn;
use crate::uox3::server::{ERAS, Integer, LANGUAGES, Library, setting};
use crate::uox3::syntax::span_in;

const RAT: (&str, &str) = (super::example::NPCS, "[rat]\n{\nNAME=a rat\n}\n");

pub(super) static RULE: Rule = Rule::new(
    "ini-setting",
    Severity::Warning,
    "A setting of `uox.ini` defeats the shard's data.",
)
.explain(
    "`CORESHARDERA` picks the GETs that run, and `SERVERLANGUAGE` the dictionary. A world's \
     spawns run only if its bit is set in `SPAWNREGIONSFACETS`, which is 0 in a new installation.",
)
.bad(&[RAT, ("uox.ini", "CORESHARDERA=renaissance\n")])
.good(&[RAT, ("uox.ini", "CORESHARDERA=uor\n")]);

pub(super) fn check(library: &Library<'_>, found: &mut Found) {
    let Some(ini) = &library.sources.ini else { return };
    let number = |text| Integer::read(text, true).map(|number| number.value);
    let mut report = |value: &str, message: String, help: String| {
        found.push(RULE.at(Span::new(ini, span_in(&ini.text, value)), message).help(help));
    };
    let is_era = |name: &&str| ERAS.iter().any(|row| row.1.eq_ignore_ascii_case(name));
    if let Some(name) = setting(&ini.text, "CORESHARDERA").filter(|name| !is_era(name)) {
        let help = format!("use one of {}", ERAS.map(|row| row.1).join(", "));
        report(name, format!("there is no era `{}`", excerpt(name)), help);
    }
    let is_language =
        |text| number(text).is_some_and(|it| (0..LANGUAGES.len() as i64).contains(&it));
    if let Some(text) = setting(&ini.text, "SERVERLANGUAGE").filter(|text| !is_language(text)) {
        let help = format!("use a number from 0, for {}", LANGUAGES.map(|it| it[0]).join(", "));
        report(text, format!("there is no language `{}`", excerpt(text)), help);
    }
    if let Some(text) = setting(&ini.text, "SPAWNREGIONSFACETS") {
        let lines = library.blocks_of(spawn::KIND.category).flat_map(|it| &it.block.entries);
        let worlds = lines.filter(|it| it.is(spawn::WORLD)).filter_map(|it| number(it.value()));
        // A higher number is no world of the client, and has its own finding.
        let worlds: BTreeSet<_> = worlds.filter(|world| (0..6).contains(world)).collect();
        let enabled = number(text).unwrap_or(0);
        let wanted = worlds.iter().fold(enabled, |bits, world| bits | 1 << world);
        if wanted != enabled {
            let message =
                "`SPAWNREGIONSFACETS` leaves out worlds that have spawns, so those never run";
            report(text, message.into(), format!("write {wanted} to run them all"));
        }
    }
}
