//! A spell's page.

use spellwright_schema::{Action, AnareaSpell, CambridgeSpell, Element, Quantity, Spell};

use super::spell_list::{card_link, filter};
use super::{item, spell_facts, tables};
use crate::book::{Book, spell_place};
use crate::page::{Block, Bullet, Facts, Grid, Page, PageKind};
use crate::sentences::{self, shown};
use crate::sigil::Sigil;
use crate::text::{Text, text};
use crate::words::{capitalised, figure, name_of, spaced};
use crate::{Format, figures};

pub(super) fn page(book: &Book<'_>, spell: &Spell) -> Page {
    let mut page = Page::new(PageKind::Spell, spell_place(spell), spell.title());
    page.kicker = kicker(book, spell);
    page.motto.clone_from(&spell.mantra);
    page.sigil = Some(sigil(spell));
    page.tags = tags(book, spell);
    page.facts = spell_facts::all(book, spell);
    page.section("", Block::prose(spell.description.as_deref()));
    page.section("What it does", what_it_does(book, spell));
    page.section("It can be cast when", [Block::Bullets(sentences::requirements(spell))]);
    page.section("In figures", figures::block(book, spell));
    if let Some(own) = &spell.cambridge {
        cambridge(book, spell, own, &mut page);
    }
    if let Some(own) = &spell.anarea {
        anarea(own, &mut page);
    }
    page.section("Particulars", particulars(book, spell));
    page.section("The form", spell.text.clone().map(Block::Verbatim));
    item::add_casters_and_scroll(book, spell, &mut page);
    let card = (book.format == Format::Html).then(|| card_link(spell));
    page.source = Text::join([book.source(&spell.origin), card.into()], " · ");
    page
}

/// "Ultima Online · Magery · 3rd circle".
fn kicker(book: &Book<'_>, spell: &Spell) -> Text {
    let school = spell
        .school
        .as_ref()
        .map(|school| filter(book, spell, capitalised(school), "school", school));
    let (facet, value) = match spell.circle {
        Some(circle) => ("circle", i32::from(circle)),
        None => ("level", spell.level.unwrap_or_default()),
    };
    let rank =
        spell_facts::rank(spell).map(|rank| filter(book, spell, rank, facet, &value.to_string()));
    Text::join([Some(book.system(&spell.system)), school, rank], " · ")
}

pub(super) fn sigil(spell: &Spell) -> Sigil {
    let tint = spell.all_effects().into_iter().find_map(|(_, effect)| match &effect.action {
        Action::Damage(damage) => match damage.element? {
            Element::Fire => Some("fire"),
            Element::Cold | Element::Water => Some("cold"),
            Element::Poison | Element::Acid => Some("poison"),
            Element::Energy | Element::Air => Some("energy"),
            _ => None,
        },
        Action::Poison { .. } => Some("poison"),
        _ => None,
    });
    Sigil::of(&spell.key, tint.unwrap_or_default())
}

pub(super) fn tags(book: &Book<'_>, spell: &Spell) -> Vec<&'static str> {
    let all = [
        ("disabled", !spell.is_enabled()),
        ("scripted", book.is_scripted(spell)),
        ("harmful", spell.harmful),
        ("reflectable", spell.reflectable && spell.harmful),
        ("ritual", spell.ritual),
        ("concentration", spell.concentration),
        ("cantrip", spell.cdlib.as_ref().is_some_and(|own| own.cantrip)),
        ("counterspell", spell.anarea.as_ref().is_some_and(|own| own.counterspell)),
    ];
    all.into_iter().filter_map(|(tag, has)| has.then_some(tag)).collect()
}

fn what_it_does(book: &Book<'_>, spell: &Spell) -> [Block; 2] {
    let effects = sentences::effects(book, spell);
    let script = book.is_scripted(spell).then(|| {
        let also = if effects.is_empty() { "" } else { " It may use these effects:" };
        let path = book.shows_sources.then(|| text![": ", Text::code(crate::book::script_path(spell))]);
        text!["A script decides", path, ".", also]
    });
    [Block::Paragraph(script.into()), Block::Bullets(effects)]
}

/// What its source says that has no field of its own.
fn particulars(book: &Book<'_>, spell: &Spell) -> Vec<Block> {
    fn facts<'a>(fields: impl IntoIterator<Item = (&'a String, &'a String)>) -> Facts {
        let mut facts = Facts::default();
        fields
            .into_iter()
            .for_each(|(label, value)| facts.add(&capitalised(&spaced(label)), value));
        facts.0.sort_by_key(|fact| fact.long);
        facts
    }
    let mut own = facts(&spell.fields);
    own.add("Defined in", Text::join(spell.objects.iter().filter(|_| book.shows_sources).map(Text::code), ", "));
    let classes = spell.class_fields.iter().flat_map(|(class, fields)| {
        [Block::Subheading(capitalised(class).into()), Block::Facts(facts(fields))]
    });
    std::iter::once(Block::Facts(own)).chain(classes).collect()
}

fn cambridge(book: &Book<'_>, spell: &Spell, own: &CambridgeSpell, page: &mut Page) {
    let worked = |quantity: &Quantity| {
        let unit = quantity.unit.as_ref().map(|unit| format!(" {unit}"));
        let amount = shown(quantity.amount.as_ref()?);
        Some(Bullet::from(text![capitalised(&spaced(&quantity.name)), ": ", amount, unit, "."]))
    };
    let chart = own.chart.as_ref().and_then(|chart| book.hidden.get(chart));
    let mut blocks = vec![Block::Bullets(own.gives.iter().filter_map(worked).collect())];
    blocks.extend(chart.into_iter().flat_map(tables::blocks));
    page.section("By Excess", blocks);
    if let Some(backfire) = &own.backfire {
        let effect = backfire.spell.as_ref().map(|key| book.spell(&spell.system, key));
        let excess =
            backfire.excess.as_ref().map(|excess| text![", at an Excess of ", shown(excess)]);
        let lines = [
            backfire
                .damage
                .as_ref()
                .map(|damage| text!["The caster takes ", shown(damage), " damage."]),
            effect
                .or(backfire.name.as_ref().map(Text::from))
                .map(|effect| text![effect, " falls on the caster", excess, "."]),
        ];
        page.section(
            "On a backfire",
            [Block::Bullets(lines.into_iter().flatten().map(Bullet::from).collect())],
        );
    }
}

fn anarea(own: &AnareaSpell, page: &mut Page) {
    let ends = own.bands.iter().skip(1).map(|band| Some(band.from.saturating_sub(1))).chain([None]);
    let rows = own.bands.iter().zip(ends).map(|(band, end)| {
        let throws = match end {
            Some(end) => crate::words::dashed(spellwright_schema::Range::new(band.from, end)),
            None => format!("{} or more", band.from),
        };
        vec![
            throws.into(),
            capitalised(&name_of(&band.outcome)).into(),
            band.amount.as_ref().map(shown).into(),
        ]
    });
    page.section(
        "By Throw",
        [Grid::block("By Throw", &["Throw", "Outcome", "Amount"], rows.collect())],
    );
    let rows = own.parameters.iter().map(|(name, parameter)| {
        let measure = |value| Text::join([Some(figure(value)), parameter.unit.clone()], " ");
        vec![
            capitalised(&spaced(name)).into(),
            measure(parameter.default),
            parameter.step.map(measure).into(),
            shown(&parameter.minus),
        ]
    });
    let head = ["Parameter", "Unless chosen", "A step", "Minus to the Throw"];
    page.section("What the caster chooses", [Grid::block("Parameters", &head, rows.collect())]);
}
