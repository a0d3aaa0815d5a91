//! Writing spells as a Fight Club compendium. Its reader is among the tabletop containers.

mod spell;

use std::io;

use indexmap::IndexMap;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use spellwright_schema::internal::{safe_file_name, slug};
use spellwright_schema::{InputError, Kind, OutputFile, Pack, Rules, Spell};

use crate::Export;
use spell::Element;

/// The format has no element for these fields, so each is a labelled line at the top of the text.
/// They are given as the field's key and its label.
pub(crate) const LABELLED_LINES: [(&str, &str); 2] =
    [("area", "Area: "), ("saving_throw", "Saving Throw: ")];

/// A compendium for each system, named so that it is read back as that system.
pub(crate) fn export(pack: &Pack) -> Result<Export, InputError> {
    let mut export = Export::default();
    let mut systems: IndexMap<&str, Vec<&Spell>> = IndexMap::new();
    for spell in &pack.spells {
        match spell.is_enabled() {
            true => systems.entry(&spell.system).or_default().push(spell),
            false => export.lose(spell, "enabled", "it is out of the game, and is left out"),
        }
    }
    if systems.is_empty() {
        let why = "a Fight Club compendium is written from spells, and the input has none";
        return Err(InputError::Unusable(why.into()));
    }
    for (system, spells) in systems {
        let spells: Vec<_> = spells.iter().map(|it| spell::elements(it, &mut export)).collect();
        let path = format!("{}.xml", file_stem(pack, system));
        let bytes = compendium(&spells).map_err(|cause| InputError::io(path.as_ref(), cause))?;
        export.files.push(OutputFile::new(path, bytes));
    }
    for system in pack.systems.iter().filter(|system| system.rules != Rules::default()) {
        export.lose(system, "rules", "left out");
    }
    for &kind in Kind::ALL.iter().filter(|kind| ![Kind::Spell, Kind::System].contains(kind)) {
        for record in pack.records(kind) {
            export.lose(record, "record", "left out: only spells are written");
        }
    }
    Ok(export)
}

/// A system's title, where that is a safe file name and gives its name back; else its name.
fn file_stem(pack: &Pack, name: &str) -> String {
    let is_safe = |title: &str| title.chars().all(|it| it.is_alphanumeric() || " _-".contains(it));
    let title =
        pack.systems.iter().find(|system| &*system.name == name).and_then(|it| it.title.clone());
    title
        .filter(|title| is_safe(title) && slug(&title.to_lowercase()) == name)
        .filter(|_| safe_file_name(name) == name)
        .unwrap_or_else(|| safe_file_name(name))
}

fn compendium(spells: &[Vec<Element>]) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let root = xml.create_element("compendium").with_attribute(("version", "5"));
    root.write_inner_content(|xml| spells.iter().try_for_each(|spell| write_spell(xml, spell)))?;
    let mut bytes = xml.into_inner();
    bytes.push(b'\n');
    Ok(bytes)
}

fn write_spell(xml: &mut Writer<Vec<u8>>, elements: &[Element]) -> io::Result<()> {
    xml.create_element("spell").write_inner_content(|xml| {
        for Element { name, attributes, text } in elements {
            let attributes = attributes.iter().map(|(name, value)| (*name, value.as_str()));
            let element = xml.create_element(*name).with_attributes(attributes);
            element.write_text_content(BytesText::new(text))?;
        }
        Ok(())
    })?;
    Ok(())
}
