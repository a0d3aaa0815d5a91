//! The faults of a pack's scripts, and their definitions for editors.

use std::sync::Arc;

use mlua::{Table, Value};
use spellwright_schema::internal::did_you_mean;
use spellwright_schema::{Attachment, Diagnostic, Limits, OutputFile, Pack, Rule, Severity, Span};

use super::SPELLS;
use super::names::Shared;
use super::sandbox::{Sandbox, compile};

const MANIFEST: (&str, &str) = ("pack.toml", "format = 1\n");
const SYSTEM: (&str, &str) = ("data/systems/uo.toml", "rules = \"uo\"\n");
const SPELL: (&str, &str) = ("data/spells.toml", "[[spell]]\nkey = \"glow\"\nsystem = \"uo\"\n");
const SOUND: (&str, &str) = (
    "scripts/spells/glow.lua",
    "glow = {}\n\nfunction glow.cast(caster)\n  mobile.message(caster, \"You glow.\")\nend\n",
);

pub(crate) static RULES: [&Rule; 4] =
    [&SCRIPT_ERROR, &SCRIPT_WITHOUT_CAST, &SCRIPT_WITHOUT_SPELL, &UNKNOWN_LUA_NAME];

static SCRIPT_ERROR: Rule = Rule::new(
    "script-error",
    Severity::Error,
    "A script does not compile, or fails as it loads.",
)
.explain(
    "Every cast of its spell would end in this error. `check` compiles each script, and runs \
         the statements outside its functions in the sandbox.",
)
.bad(&[MANIFEST, SYSTEM, SPELL, (SOUND.0, "glow = {}\n\nfunction glow.cast(caster)\n")])
.good(&[MANIFEST, SYSTEM, SPELL, SOUND]);

static SCRIPT_WITHOUT_CAST: Rule = Rule::new("script-without-cast", Severity::Error, "A spell's script has no `cast` function.")
    .explain(
        "A script takes the place of its spell's effects, so it must define a table named after the \
         spell's key, with a function `cast`. To keep the effects, call `spell.run_effects()` in it.",
    )
    .bad(&[MANIFEST, SYSTEM, SPELL, (SOUND.0, "glow = {}\n\nfunction glow.on_cast(caster)\nend\n")])
    .good(&[MANIFEST, SYSTEM, SPELL, SOUND]);

static SCRIPT_WITHOUT_SPELL: Rule = Rule::new("script-without-spell", Severity::Warning, "A script is named after no spell.")
    .explain("It never runs. A spell's script is `scripts/spells/KEY.lua`, and shared code goes in `scripts/common/`.")
    .bad(&[MANIFEST, SYSTEM, SPELL, SOUND, ("scripts/spells/glwo.lua", SOUND.1)])
    .good(&[MANIFEST, SYSTEM, SPELL, SOUND]);

pub(super) static UNKNOWN_LUA_NAME: Rule = Rule::new("unknown-lua-name", Severity::Warning, "A script uses a name that does not exist.")
    .explain(
        "Lua finds a misspelt call only when a cast reaches it, and reads a misspelt variable as `nil`. \
         `check` looks up each global, each member of the API, of a required module or of the spell's \
         table, each timer's function and each status in `mobile.has`. It also reports a `check` or \
         `cast` function whose name is misspelt.",
    )
    .bad(&[MANIFEST, SYSTEM, SPELL, (SOUND.0, "glow = {}\n\nfunction glow.cast(caster)\n  mobile.mesage(caster, \"You glow.\")\nend\n")])
    .good(&[MANIFEST, SYSTEM, SPELL, SOUND]);

pub(crate) fn faults(pack: &Pack, limits: &Limits) -> Vec<Diagnostic> {
    if pack.scripts.is_empty() {
        return Vec::new();
    }
    let mut scripts = Pack::default();
    scripts.scripts.clone_from(&pack.scripts);
    let scripts = Arc::new(scripts);
    let (shared, mut found) = (Shared::of(pack), Vec::new());
    for script in &pack.scripts {
        match load(pack, &scripts, script, limits) {
            Ok((mut sandbox, spell)) => {
                found.extend(shared.unknown_names(script, &mut sandbox, spell.as_ref()));
            }
            Err(fault) => found.push(*fault),
        }
    }
    // A shared script's error comes back from every script that requires it.
    Diagnostic::sort(&mut found);
    found.dedup_by(|a, b| {
        a.message == b.message && a.span.as_ref().map(place) == b.span.as_ref().map(place)
    });
    found
}

fn place(span: &Span) -> (&std::path::Path, usize) {
    (&span.file().path, span.line())
}

/// Compiles a script. A spell's is run too, and gives its table.
fn load(
    pack: &Pack,
    scripts: &Arc<Pack>,
    script: &Attachment,
    limits: &Limits,
) -> Result<(Sandbox, Option<Table>), Box<Diagnostic>> {
    let whole = || Span::of_file(&script.file);
    let failed = |message: String| error_at(pack, script, &message);
    let mut sandbox = Sandbox::new(scripts, limits)
        .map_err(|error| SCRIPT_ERROR.at(whole(), error.to_string()))?;
    compile(sandbox.lua(), script).map_err(failed)?;
    let Some(key) = script.path.strip_prefix(SPELLS).and_then(|it| it.strip_suffix(".lua")) else {
        return Ok((sandbox, None));
    };
    if !pack.spells.iter().any(|spell| spell.key == key) {
        let near = did_you_mean(key, pack.spells.iter().map(|spell| spell.key.as_str()));
        let help =
            near.unwrap_or_else(|| "add the spell, or move the file to scripts/common/".into());
        let message = format!("no spell has the key `{key}`");
        return Err(SCRIPT_WITHOUT_SPELL.at(whole(), message).help(help).into());
    }
    let message = match sandbox.load(script, key, limits.max_work).map_err(failed)? {
        None => format!("the script defines no table `{key}`"),
        Some(table) if table.raw_get("cast").is_ok_and(|cast: Value| cast.is_function()) => {
            return Ok((sandbox, Some(table)));
        }
        Some(_) => format!("`{key}` has no function `cast`"),
    };
    let help =
        format!("write `{key} = {{}}`, then `function {key}.cast(caster, target, info) … end`");
    Err(SCRIPT_WITHOUT_CAST.at(whole(), message).help(help).into())
}

/// Points at the line that an error of the form `file:line: words` names.
fn error_at(pack: &Pack, script: &Attachment, message: &str) -> Diagnostic {
    let placed = message.split_once(".lua:").and_then(|(stem, rest)| {
        let (line, words) = rest.split_once(": ")?;
        let file = &pack.script(&format!("{stem}.lua")).unwrap_or(script).file;
        let last = file.text.lines().count().max(1);
        Some((Span::new(file, file.line_range(line.parse::<usize>().ok()?.clamp(1, last))), words))
    });
    let (span, words) = placed.unwrap_or_else(|| (Span::of_file(&script.file), message));
    SCRIPT_ERROR.at(span, words).help("mend the Lua on this line, or just before it")
}

/// Definitions for the Lua language server.
pub(crate) fn definitions() -> OutputFile {
    OutputFile::new("spellwright.d.lua", include_str!("lua/definitions.lua"))
}
