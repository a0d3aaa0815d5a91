//! Writing the SPELLS forms that a mudlib lacks.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use spellwright_schema::{
    CdlibSpell, Components, Files, InputError, OutputFile, Pack, Rules, Spell, SpellFact, System,
};

use super::form::{BLANK, COMPUTED, verb_of_file};
use super::prose::one_line;
use super::tree::last_part;
use crate::{Export, Loss, Onto};

/// The column at which the man page's values begin.
const VALUE_COLUMN: usize = 16;

/// A form for each live MUD spell that was not read from one, at the man page's place for it.
pub(crate) fn export(pack: &Pack) -> Export {
    let mut export = Export::default();
    let is_mud = |system: &&System| matches!(system.rules, Rules::Cdlib(_));
    let mut taken = HashSet::default();
    for system in pack.systems.iter().filter(is_mud) {
        let spells = || pack.spells.iter().filter(|spell| spell.system == system.name);
        // Such a form may be that of any object of its verb.
        let vague = spells().filter(|spell| spell.text.is_some() && spell.objects.is_empty());
        let vague: HashSet<_> = vague.map(|spell| &spell.verb).collect();
        taken.extend(spells().filter_map(|spell| place_of_form(spell, system)));
        for spell in
            spells().filter(|it| it.text.is_none() && it.is_live() && !vague.contains(&it.verb))
        {
            let verb = spell.verb.as_deref().unwrap_or(&spell.key);
            let folder = format!("d/{}/open/SPELLS", domain(spell, system));
            // A second spell of one verb goes in a folder, since only the file's name gives the verb.
            let folders = [None, spell.guild(), Some(spell.key.as_str())];
            let place = |below: Option<&str>| match below {
                Some(below) => is_file_name(below).then(|| format!("{folder}/{below}/{verb}")),
                None => Some(format!("{folder}/{verb}")),
            };
            let mut places = folders.into_iter().filter_map(place).filter(|_| is_file_name(verb));
            match places.find(|path| taken.insert(path.to_lowercase())) {
                Some(path) => export.files.push(OutputFile::new(path, form(spell, verb))),
                None => export.lose(spell, "verb", format!("`{verb}` cannot be a file's name")),
            }
        }
    }
    export
}

/// The forms whose places in a folder are free. The folder is a mudlib's root, its `d` or one of
/// its domains. No file is ever replaced.
pub(crate) fn export_onto(pack: &Pack, onto: &Onto) -> Result<Export, InputError> {
    if onto.prune {
        return Err(InputError::Unusable(
            "no form is ever removed, so --prune does not apply".into(),
        ));
    }
    let (mut export, files) = (export(pack), &onto.read_options.files);
    let real = files.canonicalize(&onto.folder)?;
    let mut verbs: HashMap<PathBuf, HashSet<String>> = HashMap::default();
    for mut file in std::mem::take(&mut export.files) {
        let ends = file.path.match_indices('/').take(2).map(|(end, _)| end);
        let shared = ends.filter(|end| real.ends_with(&file.path[..*end])).last();
        file.path.drain(..shared.map_or(0, |end| end + 1));
        let path = onto.folder.join(&file.path);
        let folder = path.parent().unwrap_or(&onto.folder);
        let taken = verbs.entry(folder.into()).or_insert_with(|| verbs_in(folder, files));
        let verb = last_part(&file.path);
        let obstacle = match folder.ancestors().find(|above| files.is_file(above)) {
            Some(plain) => format!("{} is a file, where a folder is needed", plain.display()),
            None if taken.contains(&verb.to_lowercase()) => {
                format!("{} has a file of this verb, which is left as it is", folder.display())
            }
            None => {
                export.files.push(file);
                continue;
            }
        };
        export.losses.push(Loss {
            record: format!("spell `{verb}`"),
            field: "form".into(),
            detail: obstacle,
        });
    }
    if !export.files.is_empty() {
        export.remarks.push(format!("In each new form, fill in what is marked `{BLANK} …>`."));
    }
    Ok(export)
}

/// The verbs that the entries of a folder stand for, whatever those hold.
fn verbs_in(folder: &Path, files: &Files) -> HashSet<String> {
    let entries = files.walk(folder).max_depth(1).filter(|entry| entry.depth > 0);
    entries.map(|entry| verb_of_file(&entry.name)).collect()
}

/// The place that a spell's own form takes up, whatever its letter case and extension.
fn place_of_form(spell: &Spell, system: &System) -> Option<String> {
    let verb = spell.text.as_ref().and(spell.verb.as_ref())?;
    Some(format!("d/{}/open/SPELLS/{verb}", domain(spell, system)).to_lowercase())
}

/// The domain of a spell's source file or object, or else its system.
fn domain<'a>(spell: &'a Spell, system: &'a System) -> &'a str {
    let paths = [&*spell.origin.file].into_iter().chain(spell.objects.iter().map(String::as_str));
    let in_path =
        paths.filter_map(|it| it.trim_start_matches('/').strip_prefix("d/")?.split('/').next());
    let mut names = in_path.chain(system.title.as_deref()).chain([system.name.as_str()]);
    names.find(|name| is_file_name(name)).unwrap_or("mud")
}

/// Whether a name is safe as one part of a path, on any system.
fn is_file_name(name: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || " _-'!+".contains(letter);
    !name.is_empty() && name.len() <= 128 && name.trim() == name && name.chars().all(is_plain)
}

fn blank(what: &str) -> String {
    format!("{BLANK} {what}>")
}

fn form(spell: &Spell, verb: &str) -> String {
    let own = spell.cdlib.as_deref().cloned().unwrap_or_default();
    let or_blank =
        |lines: Vec<String>, what| if lines.is_empty() { vec![blank(what)] } else { lines };
    let skill = |name: &String| match own.minimums.get(name) {
        Some(least) => format!("{name} {least}"),
        None => name.clone(),
    };
    let skills: Vec<String> = spell.skills.iter().map(skill).collect();
    let description = spell.description.iter().flat_map(|text| text.lines()).map(Into::into);
    let fields = [
        ("Name", vec![if spell.name.is_empty() { verb.into() } else { spell.name.clone() }]),
        ("Object", or_blank(spell.objects.clone(), "the path of the object")),
        ("Cost", vec![mana(spell, &own), components(spell)]),
        ("Casting time", casting_time(spell, &own).into_iter().collect()),
        ("Difficulty", own.difficulty.iter().map(u16::to_string).collect()),
        (
            "Skills",
            or_blank(
                skills.chunks(2).map(|it| it.join(", ")).collect(),
                "the form and the element",
            ),
        ),
        ("Description", or_blank(description.collect(), "all the effects of casting it")),
        ("Requirements", vec![blank("the stats, guild and rank that a caster needs")]),
    ];
    let mut text = String::new();
    for (label, lines) in fields.iter().filter(|(_, lines)| !lines.is_empty()) {
        let mut lead = format!("{label}:");
        text.push_str(if text.is_empty() { "" } else { "\n" });
        for line in lines {
            let line = format!("{:VALUE_COLUMN$}{}", std::mem::take(&mut lead), one_line(line));
            let _ = writeln!(text, "{}", line.trim_end());
        }
    }
    text
}

fn mana(spell: &Spell, own: &CdlibSpell) -> String {
    match (spell.mana, own.mana_cases, own.mana_range) {
        (Some(mana), ..) => format!("{mana} mana"),
        (_, Some(it), _) => format!("{} mana on self, {} mana on others", it.on_self, it.on_other),
        (.., Some(range)) => format!("{} to {} mana", range.low, range.high),
        _ if spell.is_computed(SpellFact::Mana) => COMPUTED.into(),
        _ => blank("the mana"),
    }
}

/// Names stand in quotes, so that each is read back as it is and not as prose.
fn components(spell: &Spell) -> String {
    match &spell.components {
        Some(Components::List(names)) if names.is_empty() => "No components".into(),
        Some(Components::List(names)) => {
            let quoted: Vec<_> =
                names.iter().map(|it| format!("\"{}\"", it.replace('"', "'"))).collect();
            format!("Components: {}", quoted.join(", "))
        }
        Some(Components::Text(words)) => format!("Components: {words}"),
        None if spell.is_computed(SpellFact::Components) => {
            blank("the components, which depend on the caster")
        }
        None => blank("the components"),
    }
}

fn casting_time(spell: &Spell, own: &CdlibSpell) -> Option<String> {
    match (spell.cast_delay, own.cast_delay_range) {
        (Some(time), _) => {
            Some(format!("{time} second{}", if time.millis() == 1000 { "" } else { "s" }))
        }
        (_, Some(range)) => Some(format!("{} to {} seconds", range.low, range.high)),
        _ if spell.is_computed(SpellFact::CastDelay) => Some(COMPUTED.into()),
        _ => spell.is_unread(SpellFact::CastDelay).then(|| blank("the seconds")),
    }
}
