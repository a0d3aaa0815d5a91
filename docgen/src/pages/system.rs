//! A system's home page: its spells by rank, and its rules in numbers.

use std::collections::BTreeMap;

use spellwright_schema::{Rules, Spell, System};

use super::{Part, listed, rules, spell_facts};
use crate::Format;
use crate::book::{Book, spell_link, system_name, system_place};
use crate::page::{Block, Page, PageKind};
use crate::place::Link;
use crate::sigil::Sigil;
use crate::text::{Text, text};
use crate::words::{capitalised, counted};

/// "64 spells, cast by the rules of Ultima Online".
pub(super) fn summary(book: &Book<'_>, system: &System) -> String {
    let count = counted(listed(&book.spells, system.name.as_str()).len(), "spell");
    match system.rules {
        Rules::Uo(_) => format!("{count}, with mana, reagents and a skill check"),
        Rules::Cdlib(_) => format!("{count}, each a task of skills and stats"),
        Rules::Cambridge(_) => format!("{count}, whose power is the Excess of a roll"),
        Rules::Anarea(_) => format!("{count}, with spell points and a Throw"),
        Rules::None {} => count,
    }
}

pub(super) fn page(book: &Book<'_>, system: &System) -> Page {
    let spells = listed(&book.spells, system.name.as_str());
    let mut page = Page::new(PageKind::System, system_place(&system.name), system_name(system));
    page.kicker = "System of magic".into();
    page.sigil = Some(Sigil::of(&page.title, ""));
    let search = (book.format == Format::Html && !spells.is_empty()).then(|| {
        let link = Link::filtered(Part::Spells.place(), &[("system", &system.name)]);
        text![" ", Text::link("Search and filter them", link), "."]
    });
    let summary = Block::Paragraph(text![summary(book, system), ".", search]);
    page.section("", Block::prose(system.description.as_deref()).chain([summary]));
    rules::add(book, &system.rules, spells, &mut page);
    page.section("Spells", by_rank(spells));
    page.source = book.source(&system.origin);
    page
}

fn by_rank(spells: &[&Spell]) -> Vec<Block> {
    let mut groups: BTreeMap<_, Vec<&Spell>> = BTreeMap::new();
    for spell in spells {
        let rank = spell.circle.map(i32::from).or(spell.level);
        let heading = spell_facts::rank(spell).or_else(|| spell.school.as_deref().map(capitalised));
        groups.entry((heading.is_none(), rank.is_none(), rank, heading)).or_default().push(spell);
    }
    let is_alone = groups.len() == 1;
    let group = |((.., heading), mut spells): ((_, _, _, Option<String>), Vec<&Spell>)| {
        spells.sort_by_cached_key(|spell| spell.title().to_lowercase());
        let heading = heading.or((!is_alone).then(|| "Others".into()));
        [
            Block::Subheading(heading.into()),
            Block::Names(spells.into_iter().map(spell_link).collect()),
        ]
    };
    groups.into_iter().flat_map(group).collect()
}
