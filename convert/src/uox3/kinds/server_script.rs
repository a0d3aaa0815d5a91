//! The three `jse_*associations.scp` files: the scripts that a server loads, and the graphics and
//! item types that they run on.

use std::collections::{BTreeMap, btree_map};
use std::sync::Arc;

use spellwright_schema::{Graphic, Id, Origin, Pack, ScriptRole, ServerScript, SourceFile, Span};

use crate::uox3::server::{Conventions, Integer, SCRIPT_FILES, Sources};
use crate::uox3::syntax::{Line, Role, Tree};
use crate::uox3::table::{BlockText, comment_text};

/// The blocks of `jse_fileassociations.scp`, in the order that the server searches them.
const ROLES: [(&str, Option<ScriptRole>); 6] = [
    ("SCRIPT_LIST", None),
    ("COMMAND_SCRIPTS", Some(ScriptRole::Command)),
    ("MAGIC_SCRIPTS", Some(ScriptRole::Magic)),
    ("SKILLUSE_SCRIPTS", Some(ScriptRole::Skill)),
    ("PACKET_SCRIPTS", Some(ScriptRole::Packet)),
    ("CONSOLE_SCRIPTS", Some(ScriptRole::Console)),
];

/// The one block of each of the other two files.
const ON_USE: &str = "ENVOKE";

/// A `number=value` line.
struct Association<'a> {
    key: u16,
    value: &'a str,
    line: &'a Line<'a>,
    /// The lines between it and the code above it.
    above: &'a [Line<'a>],
}

impl Association<'_> {
    fn comments(&self) -> impl Iterator<Item = &str> {
        self.above.iter().chain([self.line]).filter_map(comment_text)
    }
}

/// The number before an `=`, or a script's after it.
pub(in crate::uox3) fn number(text: &str, conventions: &Conventions) -> Option<u16> {
    Integer::read(text, conventions.reads_octal())?.value.try_into().ok()
}

/// The lines of the last block with a header.
fn associations<'a>(
    tree: &'a Tree<'a>,
    header: &str,
    conventions: &'a Conventions,
) -> impl Iterator<Item = Association<'a>> + use<'a> {
    let block = tree.blocks().iter().rfind(|block| tree.header(block).eq_ignore_ascii_case(header));
    block.into_iter().flat_map(|block| tree.entries(block)).filter_map(|(position, line)| {
        let (before, (key, value)) = (&tree.lines()[..position], line.tag_and_value());
        let start = before.iter().rposition(|it| it.role() != Role::Blank).map_or(0, |at| at + 1);
        Some(Association { key: number(key, conventions)?, value, line, above: &before[start..] })
    })
}

/// The scripts in the order of their numbers. A line that the server skips is left out.
pub(in crate::uox3) fn read(sources: &Sources, conventions: &Conventions) -> Vec<ServerScript> {
    let Some(file) = &sources.scripts else { return Vec::new() };
    let mut scripts = registered(file, conventions);
    attach(&sources.graphic_scripts, &mut scripts, conventions, |script, graphic| {
        script.graphics.push(Graphic(graphic));
        "graphics"
    });
    attach(&sources.type_scripts, &mut scripts, conventions, |script, item_type| {
        script.item_types.push(item_type);
        "item_types"
    });
    scripts.into_values().collect()
}

/// Within a block the last line for a number wins, and among blocks the first.
fn registered(file: &Arc<SourceFile>, conventions: &Conventions) -> BTreeMap<u16, ServerScript> {
    let (tree, mut scripts) = (Tree::parse(&file.text), BTreeMap::new());
    for (header, role) in ROLES {
        let lines: Vec<_> = associations(&tree, header, conventions).collect();
        for entry in lines.iter().rev() {
            let btree_map::Entry::Vacant(free) = scripts.entry(entry.key) else { continue };
            let script = free.insert(ServerScript::default());
            (script.id, script.role) = (Id::new(entry.key.to_string()), role);
            script.path = (!entry.value.is_empty()).then(|| entry.value.into());
            script.origin = Origin::new(Span::new(file, tree.span(entry.line.code())), header, "");
            entry.comments().for_each(|text| script.origin.comments.add("", text));
        }
    }
    scripts
}

/// Gives each key of an `[ENVOKE]` block to the last registered script that it is listed with.
/// `add` returns the name of the field that it adds to.
fn attach(
    file: &Option<Arc<SourceFile>>,
    scripts: &mut BTreeMap<u16, ServerScript>,
    conventions: &Conventions,
    add: fn(&mut ServerScript, u16) -> &'static str,
) {
    let Some(file) = file else { return };
    let tree = Tree::parse(&file.text);
    let by_key: BTreeMap<_, _> = associations(&tree, ON_USE, conventions)
        .filter_map(|entry| Some((entry.key, (number(entry.value, conventions)?, entry))))
        .filter(|(_, (script, _))| scripts.contains_key(script))
        .collect();
    for (key, (script, entry)) in by_key {
        let Some(script) = scripts.get_mut(&script) else { continue };
        let field = add(script, key);
        entry.comments().for_each(|text| script.origin.comments.add(field, text));
    }
}

/// The three files, each with its path from the server's folder; none for a pack without scripts.
pub(in crate::uox3) fn write(pack: &Pack) -> Vec<(String, String)> {
    let scripts = || pack.server_scripts.iter().filter(|script| script.id.parse::<u16>().is_ok());
    if scripts().next().is_none() {
        return Vec::new();
    }
    let block = |header: &str, field: &str, lines: &dyn Fn(&ServerScript) -> Vec<String>| {
        let mut text = BlockText::default();
        for (script, lines) in scripts().map(|it| (it, lines(it))).filter(|it| !it.1.is_empty()) {
            let comments = script.origin.comments.on(field).flat_map(str::lines);
            comments.for_each(|comment| text.line(&format!("// {comment}")));
            lines.iter().for_each(|line| text.line(line));
        }
        format!("[{header}]\n{{\n{}}}\n\n", text.0)
    };
    let files = ROLES.map(|(header, role)| {
        block(header, "", &|script| {
            let line = || format!("{}={}", script.id, script.path.as_deref().unwrap_or_default());
            (script.role == role).then(line).into_iter().collect()
        })
    });
    let graphics = block(ON_USE, "graphics", &|script| {
        script.graphics.iter().map(|graphic| format!("0x{:04x}={}", graphic.0, script.id)).collect()
    });
    let types = block(ON_USE, "item_types", &|script| {
        script.item_types.iter().map(|item_type| format!("{item_type}={}", script.id)).collect()
    });
    let texts = SCRIPT_FILES.into_iter().zip([files.concat(), graphics, types]);
    texts.map(|(name, text)| (format!("js/{name}"), text + "EOF\n")).collect()
}
