//! What every page is written from: the records that are shown, and links to their pages.

use foldhash::HashMap;
use rayon::prelude::*;
use spellwright_runtime::arena::Venue;
use spellwright_schema::{
    Action, Id, Index, Item, Kind, Mobile, Number, Origin, Pack, Rules, Spell, System, Table,
    UoRules,
};

use crate::figures::Groups;
use crate::guide::creatures::{Bestiary, Creature, CreatureId};
use crate::guide::hidden::Hidden;
use crate::guide::names::Vocabulary;
use crate::guide::sources::{Inputs, Sources};
use crate::guide::world::{Atlas, visible_spawns};
use crate::guide::{items, repertoire, spells};
use crate::place::Place;
use crate::text::{Text, text};
use crate::words::title_case;
use crate::{Error, Format, Options};

/// A pack's records, with its templates resolved.
#[derive(Clone, Copy)]
pub(crate) struct Records<'a> {
    pub(crate) index: &'a Index<'a>,
    pub(crate) hidden: &'a Hidden<'a>,
    pub(crate) mobiles: &'a [Mobile],
    pub(crate) items: &'a [Item],
}

/// A spell's system and key.
type SpellKey<'a> = (&'a str, &'a str);

/// Pages name other records only through its methods, which leave out what is hidden.
pub(crate) struct Book<'a> {
    pub(crate) pack: &'a Pack,
    pub(crate) index: &'a Index<'a>,
    pub(crate) hidden: &'a Hidden<'a>,
    pub(crate) declared: spellwright_schema::internal::Declarations,
    pub(crate) title: &'a str,
    pub(crate) format: Format,
    pub(crate) shows_sources: bool,
    /// The classes that `docs --class` names.
    pub(crate) chosen_classes: &'a [String],
    pub(crate) flag_columns: crate::details::FlagColumns<'a>,
    pub(crate) venue: &'a Venue<'a>,
    /// The spells whose charts can come from the same casts.
    pub(crate) alike: Groups<'a>,
    /// The systems, spells and tables that have a page, in the pack's order.
    pub(crate) systems: Vec<&'a System>,
    pub(crate) shown_spells: Vec<&'a Spell>,
    pub(crate) tables: Vec<&'a Table>,
    /// The same spells by their system.
    pub(crate) spells: HashMap<&'a str, Vec<&'a Spell>>,
    pub(crate) bestiary: Bestiary<'a>,
    pub(crate) sources: Sources<'a>,
    pub(crate) atlas: Atlas<'a>,
    /// The spells that each creature casts, each with the circle that it shows the creature to have.
    pub(crate) repertoires: HashMap<CreatureId, Vec<(&'a Spell, u8)>>,
    /// Who casts each spell. Every spell that has a page has an entry.
    pub(crate) casters: HashMap<SpellKey<'a>, Vec<CreatureId>>,
    pub(crate) summoners: HashMap<CreatureId, Vec<&'a Spell>>,
    /// The spells that read each table. Every table that has a page has an entry.
    pub(crate) readers: HashMap<&'a str, Vec<&'a Spell>>,
    /// The most points that a player can have in a skill.
    pub(crate) skill_cap: Number,
    items: &'a [Item],
    vocabulary: Vocabulary,
}

impl<'a> Book<'a> {
    pub(crate) fn new(
        records: Records<'a>,
        venue: &'a Venue<'a>,
        title: &'a str,
        options: &'a Options,
    ) -> Result<Self, Error> {
        let Records { index, hidden, mobiles, items } = records;
        let pack = index.pack();
        let shown_spells = spells::shown(index, hidden, options)?;
        let vocabulary = Vocabulary::new(pack);
        let (bestiary, spawns) = rayon::join(
            || Bestiary::new(index, hidden, mobiles, &vocabulary),
            || visible_spawns(index, hidden),
        );
        let sources = Sources::new(&Inputs {
            index,
            hidden,
            items,
            spells: &shown_spells,
            bestiary: &bestiary,
            spawns: spawns.iter().map(|(spawn, _)| spawn).collect(),
            vocabulary: &vocabulary,
        });
        let mut book = Self {
            pack,
            index,
            hidden,
            declared: spellwright_schema::internal::Declarations::of(pack),
            title,
            format: options.format,
            shows_sources: options.shows_sources,
            chosen_classes: &options.query.spells.classes,
            flag_columns: crate::details::FlagColumns::of(&pack.spells),
            venue,
            alike: Groups::default(),
            systems: spells::systems_shown(pack, hidden, &shown_spells),
            tables: spells::tables_shown(pack, hidden, &shown_spells),
            spells: HashMap::default(),
            atlas: Atlas::new(index, hidden, &spawns, &bestiary, &sources),
            repertoires: HashMap::default(),
            casters: HashMap::default(),
            summoners: HashMap::default(),
            readers: HashMap::default(),
            skill_cap: skill_cap(pack),
            shown_spells,
            bestiary,
            sources,
            items,
            vocabulary,
        };
        let is_rolled = |spell: &&Spell| {
            !matches!(book.rules(spell), None | Some(Rules::Uo(_) | Rules::None {}))
                && !book.is_scripted(spell)
        };
        book.alike = Groups::of(book.shown_spells.iter().copied().filter(is_rolled));
        book.link_spells();
        book.link_casters();
        Ok(book)
    }

    fn link_spells(&mut self) {
        self.readers = self.tables.iter().map(|table| (table.id.as_str(), Vec::new())).collect();
        for &spell in &self.shown_spells {
            let add = |spells: &mut Vec<&'a Spell>| {
                if !spells.last().is_some_and(|&last| std::ptr::eq(last, spell)) {
                    spells.push(spell);
                }
            };
            add(self.spells.entry(&spell.system).or_default());
            self.casters.insert((&spell.system, &spell.key), Vec::new());
            for table in spells::tables_of(spell) {
                self.readers.get_mut(table.as_str()).map(add);
            }
            for (_, effect) in spell.all_effects() {
                let Action::Summon(summon) = &effect.action else { continue };
                let mobiles =
                    summon.creatures.iter().filter_map(|id| self.bestiary.mobile_pool(id));
                let pools =
                    mobiles.chain(summon.list.as_ref().and_then(|id| self.bestiary.list_pool(id)));
                for creature in pools.flat_map(|pool| self.bestiary.drawn_from(pool)) {
                    add(self.summoners.entry(creature).or_default());
                }
            }
        }
    }

    fn link_casters(&mut self) {
        let with_rules = |&spell: &&'a Spell| match self.rules(spell)? {
            Rules::Uo(rules) if spell.tactic.is_some() => Some((spell, &**rules)),
            _ => None,
        };
        let spells: Vec<(&Spell, &UoRules)> =
            self.shown_spells.iter().filter_map(with_rules).collect();
        let repertoire = |creature: &Creature<'_>| {
            let cast =
                |&(spell, rules)| Some((spell, repertoire::casts(creature.mobile, spell, rules)?));
            (creature.id, spells.iter().filter_map(cast).collect::<Vec<_>>())
        };
        let all: Vec<_> = self.bestiary.all.par_iter().map(repertoire).collect();
        for (creature, spells) in all {
            for (spell, _) in &spells {
                self.casters.entry((&spell.system, &spell.key)).or_default().push(creature);
            }
            self.repertoires.insert(creature, spells);
        }
    }

    pub(crate) fn rules(&self, spell: &Spell) -> Option<&'a Rules> {
        self.index.get(&spell.system).map(|system| &system.rules)
    }

    pub(crate) fn is_scripted(&self, spell: &Spell) -> bool {
        self.pack.script(&script_path(spell)).is_some()
    }

    pub(crate) fn item_name(&self, id: &str) -> String {
        self.item(id).to_string()
    }

    /// An item's name, linked if it has a page.
    pub(crate) fn item(&self, id: &str) -> Text {
        let id = Id::<Item>::new(id);
        let Some(at) = self.hidden.position(&id) else { return "a secret item".into() };
        match self.sources.named(&id).as_slice() {
            [] => items::name_of(&self.items[at], &self.pack.items[at], &self.vocabulary).into(),
            pages => Text::series(pages.iter().map(|&it| self.sources.items[it].mention()), "or"),
        }
    }

    /// A link to the creature that a mobile is, or to each that it may be.
    pub(crate) fn creature(&self, id: &str) -> Text {
        match self.bestiary.named(&Id::new(id)).as_slice() {
            [] => "a secret creature".into(),
            pages => Text::series(pages.iter().map(|&it| self.bestiary[it].link()), "or"),
        }
    }

    /// A reference made within `system`.
    pub(crate) fn spell(&self, system: &str, key: &str) -> Text {
        let position = self.index.position(Kind::Spell, Some(system), key);
        let Some(at) = position else { return title_case(key).into() };
        let spell = &self.pack.spells[at];
        if self.hidden.has(Kind::Spell, at) {
            "a secret spell".into()
        } else if self.casters.contains_key(&(spell.system.as_str(), spell.key.as_str())) {
            spell_link(spell)
        } else {
            spell.title().into()
        }
    }

    pub(crate) fn table(&self, id: &Id<Table>) -> Text {
        let table = self.index.get(id).filter(|_| self.readers.contains_key(id.as_str()));
        table.map_or_else(|| "a secret table".into(), |it| Text::link(it.title(), table_place(id)))
    }

    pub(crate) fn system(&self, id: &Id<System>) -> Text {
        let link = |system| Text::link(system_name(system), system_place(id));
        self.index.get(id).map_or_else(|| id.as_str().into(), link)
    }

    /// An id as words.
    pub(crate) fn name_from_id(&self, id: &str) -> String {
        self.vocabulary.name_from_id(id)
    }

    /// Where a record came from, if that was asked for.
    pub(crate) fn source(&self, origin: &Origin) -> Text {
        match (&*origin.file, origin.section.as_str()) {
            _ if !self.shows_sources => Text::default(),
            ("", _) => Text::default(),
            (file, "") => text!["From ", Text::code(file)],
            (file, section) => text!["From ", Text::code(section), " in ", Text::code(file)],
        }
    }
}

fn skill_cap(pack: &Pack) -> Number {
    let caps = pack.systems.iter().filter_map(|system| match &system.rules {
        Rules::Uo(rules) => Some(rules.skill_cap),
        _ => None,
    });
    caps.max().unwrap_or(UoRules::classic().skill_cap)
}

pub(crate) fn system_name(system: &System) -> String {
    system.title.clone().unwrap_or_else(|| match system.name.as_str() {
        "uo" => "Ultima Online".into(),
        name => title_case(name),
    })
}

pub(crate) fn script_path(spell: &Spell) -> String {
    format!("scripts/spells/{}.lua", spell.key)
}

pub(crate) fn spell_link(spell: &Spell) -> Text {
    Text::link(spell.title(), spell_place(spell))
}

pub(crate) fn spell_place(spell: &Spell) -> Place {
    Place::of("spells", &[&spell.system, &spell.key])
}

pub(crate) fn system_place(id: &str) -> Place {
    Place::of("systems", &[id])
}

pub(crate) fn table_place(id: &str) -> Place {
    Place::of("tables", &[id])
}
