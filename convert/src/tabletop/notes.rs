//! The Markdown notes of an input and their headings, to which a `[[link]]` may lead.

use foldhash::HashSet;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use spellwright_schema::internal::slug;
use spellwright_schema::{Diagnostic, SourceFile};

/// What a `[[link]]` may name besides a table.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// A note and a heading in it. Either may be empty, as it may in a link.
    targets: HashSet<(String, String)>,
}

/// A note's or a heading's name, without its folders, extension, letter case and punctuation.
fn key(name: &str) -> String {
    let name = name.rsplit('/').next().unwrap_or(name).trim().to_lowercase();
    slug(name.strip_suffix(".md").unwrap_or(&name))
}

impl Notes {
    /// Adds a file, if it is a note.
    pub(super) fn add(&mut self, file: &SourceFile) {
        if !file.name.to_lowercase().ends_with(".md") {
            return;
        }
        let (note, mut heading) = (key(&file.name), None::<String>);
        for event in Parser::new_ext(&file.text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS) {
            match event {
                Event::Start(Tag::Heading { .. }) => heading = Some(String::new()),
                Event::Text(words) | Event::Code(words) => {
                    heading.iter_mut().for_each(|heading| heading.push_str(&words));
                }
                Event::End(TagEnd::Heading(_)) => {
                    let heading = key(&heading.take().unwrap_or_default());
                    self.targets.insert((note.clone(), heading.clone()));
                    self.targets.insert((String::new(), heading));
                }
                _ => {}
            }
        }
        self.targets.insert((note, String::new()));
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.targets.extend(other.targets);
    }

    /// Whether a link's target, such as `Inn` or `Town#Inn`, is a note or a heading.
    pub fn has(&self, target: &str) -> bool {
        let target = target.split('^').next().unwrap_or(target);
        let mut parts = target.split('#').map(key);
        let (note, heading) = (parts.next().unwrap_or_default(), parts.next_back());
        let is_heading = heading.is_none() && self.targets.contains(&(String::new(), note.clone()));
        is_heading || self.targets.contains(&(note, heading.unwrap_or_default()))
    }

    /// Whether a finding is about a link to a note. A pack's checks see no notes, only tables.
    pub(crate) fn explain(&self, found: &Diagnostic) -> bool {
        found.rule.name == "unknown-table-reference"
            && found
                .message
                .rsplit_once("]]` leads nowhere: there is no table `")
                .is_some_and(|(_, name)| self.has(name.trim_end_matches('`')))
    }
}
