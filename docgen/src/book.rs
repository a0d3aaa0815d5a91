//! A pack with its cross-references worked out: who casts, drops, sells and summons what.

use std::collections::BTreeMap;

use foldhash::HashMap;
use rayon::prelude::*;
use spellwright_runtime::arena::Venue;
use spellwright_schema::internal::{Property, Variable};
use spellwright_schema::{
    Action, Id, Index, Item, Kind, Loot, Mobile, Number, Pack, Role, Rules, Skill, Spell, System,
    Table, TablePick, Templates,
};

use crate::Format;
use crate::loot::{Odds, likeliest};
use crate::place::Place;
use crate::text::Text;
use crate::words::{capitalised, spaced, title_case};

pub(crate) struct Book<'a> {
    pub(crate) pack: &'a Pack,
    pub(crate) index: &'a Index<'a>,
    pub(crate) title: &'a str,
    pub(crate) format: Format,
    /// The classes that `docs --class` names.
    pub(crate) chosen_classes: &'a [String],
    pub(crate) flag_columns: crate::details::FlagColumns<'a>,
    pub(crate) odds: Odds<'a>,
    pub(crate) venue: &'a Venue<'a>,
    /// Every mobile that has a page, by its id.
    pub(crate) creatures: BTreeMap<&'a str, Creature<'a>>,
    /// The spells of each system.
    pub(crate) spells: HashMap<&'a str, Vec<&'a Spell>>,
    /// The spells that use each reagent, by its id.
    pub(crate) reagents: BTreeMap<&'a str, Vec<&'a Spell>>,
    /// The spell on each scroll, by its id.
    scrolls: HashMap<&'a str, &'a Spell>,
    /// Each item's inherited name and price, in the pack's order.
    items: Vec<(Option<&'a str>, Option<u32>)>,
    pub(crate) related: Related<'a>,
    /// The first few things that each loot table gives, in words.
    pub(crate) likeliest: HashMap<&'a str, String>,
}

pub(crate) struct Creature<'a> {
    /// With its inheritance resolved.
    pub(crate) mobile: Mobile,
    pub(crate) name: String,
    /// The highest circle that it casts from.
    pub(crate) circle: Option<u8>,
    pub(crate) spells: Vec<&'a Spell>,
    /// Reagents and scrolls, each with the chance that it carries one.
    pub(crate) drops: Vec<(&'a str, f64)>,
    /// Reagents and scrolls that it sells, each with its price.
    pub(crate) wares: Vec<(&'a str, Option<u32>)>,
}

/// The same links the other way round. Creatures and items are named by their ids.
#[derive(Default)]
pub(crate) struct Related<'a> {
    /// By a spell's system and key.
    pub(crate) casters: HashMap<(&'a str, &'a str), Vec<&'a str>>,
    pub(crate) droppers: HashMap<&'a str, Vec<(&'a str, f64)>>,
    pub(crate) sellers: HashMap<&'a str, Vec<(&'a str, Option<u32>)>>,
    pub(crate) summoners: HashMap<&'a str, Vec<&'a Spell>>,
    /// The creatures that draw from each loot list.
    pub(crate) carriers: HashMap<String, Vec<&'a str>>,
    /// The creatures that each is a variant of.
    pub(crate) parents: HashMap<String, Vec<&'a str>>,
    /// The spells that read each table.
    pub(crate) readers: HashMap<&'a str, Vec<&'a Spell>>,
}

impl<'a> Book<'a> {
    pub(crate) fn new(
        index: &'a Index<'a>,
        venue: &'a Venue<'a>,
        title: &'a str,
        format: Format,
    ) -> Self {
        let pack = index.pack();
        let templates = Templates::new(&pack.items);
        let names = templates.written(|item| item.name.as_deref());
        let prices = templates.written(|item| item.buy_price);
        let items = names.into_iter().zip(prices);
        let watched = pack.spells.iter().flat_map(|spell| {
            spell.reagents.iter().map(|reagent| &reagent.template).chain(&spell.scroll)
        });
        let mut book = Self {
            pack,
            index,
            title,
            format,
            chosen_classes: &[],
            flag_columns: crate::details::FlagColumns::of(&pack.spells),
            odds: Odds::new(index, watched),
            venue,
            creatures: BTreeMap::new(),
            spells: HashMap::default(),
            reagents: BTreeMap::new(),
            scrolls: HashMap::default(),
            items: items.map(|(name, price)| (name.map(|it| it.0), price.map(|it| it.0))).collect(),
            related: Related::default(),
            likeliest: HashMap::default(),
        };
        pack.spells.iter().for_each(|spell| book.note_spell(spell));
        book.creatures = book.creatures();
        book.note_creatures();
        let likeliest = |loot: &'a Loot| (loot.id.as_str(), likeliest(&book, loot));
        book.likeliest = pack.loots.par_iter().map(likeliest).collect();
        book
    }

    fn note_spell(&mut self, spell: &'a Spell) {
        let add = |spells: &mut Vec<&'a Spell>| {
            if !spells.last().is_some_and(|&last| std::ptr::eq(last, spell)) {
                spells.push(spell);
            }
        };
        add(self.spells.entry(&spell.system).or_default());
        for reagent in &spell.reagents {
            add(self.reagents.entry(&reagent.template).or_default());
        }
        if let Some(scroll) = &spell.scroll {
            self.scrolls.entry(scroll).or_insert(spell);
        }
        if let Some(chart) = spell.cambridge.as_ref().and_then(|own| own.chart.as_ref()) {
            add(self.related.readers.entry(chart).or_default());
        }
        for (_, effect) in spell.all_effects() {
            if let Action::Summon(summon) = &effect.action {
                summon
                    .creatures
                    .iter()
                    .for_each(|id| add(self.related.summoners.entry(id).or_default()));
            }
        }
    }

    /// A template that only exists to be inherited from is no creature.
    fn creatures(&self) -> BTreeMap<&'a str, Creature<'a>> {
        let repertoire: Vec<&'a Spell> = self
            .pack
            .spells
            .iter()
            .filter(|spell| spell.tactic.is_some() && spell.is_enabled())
            .collect();
        let resolved = self.pack.mobiles_in_force();
        let all = resolved.into_par_iter().zip(&self.pack.mobiles);
        let shown = all.filter(|(mobile, _)| {
            let has_form =
                !mobile.body.is_empty() || mobile.race.is_some() || mobile.name.is_some();
            has_form || !mobile.variants.is_empty() || mobile.draw_from.is_some()
        });
        shown.map(|(mobile, record)| (&*record.id, self.creature_of(mobile, &repertoire))).collect()
    }

    fn creature_of(&self, mobile: Mobile, repertoire: &[&'a Spell]) -> Creature<'a> {
        let id = |at: usize| self.pack.items[at].id.as_str();
        let drops = self.odds.carried_by(&mobile).into_iter().map(|(at, chance)| (id(at), chance));
        let shops = mobile.shops.iter().filter_map(|shop| self.index.get(shop));
        let offers = shops.flat_map(|shop| &shop.sells).map(|offer| (&offer.id, offer.price));
        let ware = |(item, price): (&Id<Item>, Option<u32>)| {
            Some((self.odds.counts_as(item)?, price.or_else(|| self.price(item))))
        };
        let wares: BTreeMap<_, _> =
            offers.chain(mobile.sells.iter().map(|item| (item, None))).filter_map(ware).collect();
        let casts: Vec<(&Spell, u8)> = repertoire
            .iter()
            .filter_map(|&spell| Some((spell, self.casts(&mobile, spell)?)))
            .collect();
        Creature {
            name: creature_name(&mobile),
            circle: casts.iter().map(|cast| cast.1).max(),
            spells: casts.into_iter().map(|cast| cast.0).collect(),
            drops: drops.collect(),
            wares: wares.into_iter().map(|(at, price)| (id(at), price)).collect(),
            mobile,
        }
    }

    /// The creature's highest circle, if the best of its kind would ever pick this spell.
    fn casts(&self, mobile: &Mobile, spell: &Spell) -> Option<u8> {
        let allowed = mobile.spell_circles.filter(|&circles| circles > 0)?;
        let Rules::Uo(rules) = self.rules(spell)? else { return None };
        let skill = |skill| mobile.skills.get(&skill).map_or(Number::ZERO, |range| range.high);
        let own = |name: &str| match Variable::named(name) {
            Variable::Mobile(Role::Caster, Property::Skill(which)) => Some(skill(which)),
            _ => None,
        };
        let reach = rules.creatures.highest_circle.bounds(own).map(|bounds| bounds.high.floor());
        let circles =
            reach.and_then(|reach| u8::try_from(reach).ok()).unwrap_or(allowed).min(allowed);
        let known = |name: &str| {
            if name == "circles" { Some(i64::from(circles).into()) } else { own(name) }
        };
        if let Some(table) = &rules.creatures.table {
            let tiers = table.tier.bounds(known)?;
            let can_pick = |pick: &TablePick| {
                let chance = pick.chance.as_ref().and_then(|chance| chance.bounds(known));
                Number::from(pick.tiers.low) <= tiers.high
                    && chance.is_none_or(|it| it.high > Number::ZERO)
            };
            let is_able = mobile.mana?.high > rules.mana(spell);
            return (is_able && spell.tactic.as_ref()?.picks.iter().any(can_pick))
                .then(|| spell.circle.unwrap_or(circles));
        }
        let weight = spell.tactic.as_ref()?.weight.as_ref().and_then(|weight| weight.bounds(known));
        let is_able = skill(Skill::Magery) > Number::ZERO
            && mobile.mana?.high >= rules.mana(spell)
            && spell.circle.is_none_or(|circle| circle <= circles);
        (is_able && weight.is_none_or(|weight| weight.high > Number::ZERO)).then_some(circles)
    }

    fn note_creatures(&mut self) {
        let related = &mut self.related;
        for (&id, creature) in &self.creatures {
            for spell in &creature.spells {
                related.casters.entry((&spell.system, &spell.key)).or_default().push(id);
            }
            for &(item, chance) in &creature.drops {
                related.droppers.entry(item).or_default().push((id, chance));
            }
            for &(item, price) in &creature.wares {
                related.sellers.entry(item).or_default().push((id, price));
            }
            for draw in &creature.mobile.loot {
                related.carriers.entry(draw.id.to_string()).or_default().push(id);
            }
            for variant in creature.mobile.variants.iter().filter_map(|choice| choice.0.as_ref()) {
                related.parents.entry(variant.to_string()).or_default().push(id);
            }
        }
    }

    pub(crate) fn rules(&self, spell: &Spell) -> Option<&'a Rules> {
        self.index.get(&spell.system).map(|system| &system.rules)
    }

    pub(crate) fn is_scripted(&self, spell: &Spell) -> bool {
        self.pack.script(&script_path(spell)).is_some()
    }

    pub(crate) fn price(&self, item: &str) -> Option<u32> {
        self.items[self.index.position(Kind::Item, None, item)?].1
    }

    pub(crate) fn item_name(&self, id: &str) -> String {
        let position = self.index.position(Kind::Item, None, id);
        // `#` stands for the name that the client has for the graphic.
        let name = position
            .and_then(|at| self.items[at].0)
            .filter(|name| !matches!(name.trim(), "" | "#"));
        name.map_or_else(|| spaced(id), |name| without_article(name).into())
    }

    /// The reagent or scroll that an item counts as, or else the item itself.
    pub(crate) fn watched<'s>(&'s self, id: &'s str) -> &'s str {
        self.odds.counts_as(id).map_or(id, |at| &self.pack.items[at].id)
    }

    /// An item's name, linked if it is a reagent or a spell's scroll.
    pub(crate) fn item(&self, id: &str) -> Text {
        let watched = self.watched(id);
        if self.reagents.contains_key(watched) {
            return Text::link(self.item_name(id), reagent_place(watched));
        }
        match self.scrolls.get(watched) {
            Some(spell) => Text::link(format!("{} scroll", spell.title()), spell_place(spell)),
            None => self.item_name(id).into(),
        }
    }

    pub(crate) fn creature(&self, id: &str) -> Text {
        match self.creatures.get(id) {
            Some(creature) => Text::link(&creature.name, creature_place(id)),
            None => title_case(id).into(),
        }
    }

    /// A reference made within `system`.
    pub(crate) fn spell(&self, system: &str, key: &str) -> Text {
        self.index.spell(system, key).map_or_else(|| title_case(key).into(), spell_link)
    }

    pub(crate) fn table(&self, id: &Id<Table>) -> Text {
        let link = |table: &Table| Text::link(table.title(), table_place(id));
        self.index.get(id).map_or_else(|| title_case(id).into(), link)
    }

    pub(crate) fn loot(&self, id: &Id<Loot>) -> Text {
        let link = |_| Text::link(loot_name(id), loot_place(id));
        self.index.get(id).map_or_else(|| loot_name(id).into(), link)
    }

    pub(crate) fn system(&self, id: &Id<System>) -> Text {
        let link = |system| Text::link(system_name(system), system_place(id));
        self.index.get(id).map_or_else(|| id.as_str().into(), link)
    }
}

fn without_article(name: &str) -> &str {
    let mut bare = ["a ", "an ", "the ", "A ", "An "].iter().filter_map(|it| name.strip_prefix(it));
    bare.find(|rest| !rest.trim().is_empty()).unwrap_or(name).trim()
}

fn creature_name(mobile: &Mobile) -> String {
    let mut names = [&mobile.name, &mobile.title].into_iter().flatten();
    let name = names.find(|name| !matches!(name.trim(), "" | "#"));
    capitalised(&name.map_or_else(|| spaced(&mobile.id), |name| without_article(name).into()))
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

pub(crate) fn loot_name(id: &str) -> String {
    capitalised(&spaced(id))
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

pub(crate) fn reagent_place(id: &str) -> Place {
    Place::of("reagents", &[id])
}

pub(crate) fn creature_place(id: &str) -> Place {
    Place::of("bestiary", &[id])
}

pub(crate) fn loot_place(id: &str) -> Place {
    Place::of("loot", &[id])
}

pub(crate) fn table_place(id: &str) -> Place {
    Place::of("tables", &[id])
}
