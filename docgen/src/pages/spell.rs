//! A spell's page.

use spellwright_schema::{Action, AnareaSpell, CambridgeSpell, Element, Quantity, Spell};

use super::spell_list::{card_link, filter};
use super::{item, spell_facts, tables};
use crate::book::{Book, spell_place};
use crate::details::{self, Details};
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
    let Details { description, facts, passages } = Details::of(spell, &book.flag_columns);
    page.section("", description);
    page.section("At higher levels", Block::prose(spell.higher_levels.as_deref()));
    page.section("What it does", what_it_does(book, spell));
    let when =
        if spell.activation.is_some() { "It can be used when" } else { "It can be cast when" };
    page.section(when, [Block::Bullets(sentences::requirements(spell))]);
    page.section("In figures", figures::block(book, spell));
    by_roll(book, spell).into_iter().for_each(|(heading, blocks)| page.section(heading, blocks));
    passages.into_iter().for_each(|(heading, blocks)| page.section(&heading, blocks));
    page.section("Particulars", particulars(book, spell, facts));
    page.section("The form", form(book, spell));
    item::add_casters_and_scroll(book, spell, &mut page);
    let card = (book.format == Format::Html).then(|| card_link(spell));
    page.source = Text::join([book.source(&spell.origin), card.into()], " · ");
    page
}

/// A MUD spell's form. The paths of its objects are shown only with the other sources.
pub(super) fn form(book: &Book<'_>, spell: &Spell) -> Option<Block> {
    let form = details::form(spell)?;
    Some(Block::Verbatim(if book.shows_sources { form } else { details::without_paths(&form) }))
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
    let tint = spell.find_effect(|effect| match &effect.action {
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

pub(super) fn tags(book: &Book<'_>, spell: &Spell) -> Vec<String> {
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
    let own = all.into_iter().filter(|(_, has)| *has).map(|(tag, _)| tag.to_owned());
    let tags: indexmap::IndexSet<String> = own.chain(book.flag_columns.tags(spell)).collect();
    tags.into_iter().collect()
}

fn what_it_does(book: &Book<'_>, spell: &Spell) -> [Block; 2] {
    let effects = sentences::effects(book, spell);
    let script = book.is_scripted(spell).then(|| {
        let also = if effects.is_empty() { "" } else { " It may use these effects:" };
        let path =
            book.shows_sources.then(|| text![": ", Text::code(crate::book::script_path(spell))]);
        text!["A script decides", path, ".", also]
    });
    [Block::Paragraph(script.into()), Block::Bullets(effects)]
}

/// What its source says that has no field of its own.
fn particulars(book: &Book<'_>, spell: &Spell, mut own: Facts) -> Vec<Block> {
    own.add(
        "Defined in",
        Text::join(spell.objects.iter().filter(|_| book.shows_sources).map(Text::code), ", "),
    );
    let classes = spell.class_fields.iter().flat_map(|(class, fields)| {
        let Details { facts, passages, .. } = Details::of_class(fields);
        let passages = passages
            .into_iter()
            .flat_map(|(heading, blocks)| [Block::Note(heading.into())].into_iter().chain(blocks));
        [Block::Subheading(capitalised(class).into()), Block::Facts(facts)]
            .into_iter()
            .chain(passages)
    });
    std::iter::once(Block::Facts(own)).chain(classes).collect()
}

/// Blocks under a heading.
type Section = (&'static str, Vec<Block>);

/// What a tabletop spell does at each roll.
pub(super) fn by_roll(book: &Book<'_>, spell: &Spell) -> Vec<Section> {
    let cambridge = spell.cambridge.iter().flat_map(|own| cambridge(book, spell, own));
    cambridge.chain(spell.anarea.iter().flat_map(|own| anarea(book, own))).collect()
}

fn cambridge(book: &Book<'_>, spell: &Spell, own: &CambridgeSpell) -> Vec<Section> {
    let worked = |quantity: &Quantity| {
        let unit = quantity.unit.as_ref().map(|unit| format!(", in {unit}"));
        let amount = shown(book, quantity.amount.as_ref()?);
        Some(Bullet::from(text![capitalised(&spaced(&quantity.name)), unit, ": ", amount, "."]))
    };
    let chart = own.chart.as_ref().and_then(|chart| book.hidden.get(chart));
    let mut blocks = vec![Block::Bullets(own.gives.iter().filter_map(worked).collect())];
    blocks.extend(chart.into_iter().flat_map(tables::blocks));
    let mut sections = vec![("By Excess", blocks)];
    if let Some(backfire) = &own.backfire {
        let effect = backfire.spell.as_ref().map(|key| book.spell(&spell.system, key));
        let excess =
            backfire.excess.as_ref().map(|excess| text![", at an Excess of ", shown(book, excess)]);
        let lines = [
            backfire
                .damage
                .as_ref()
                .map(|damage| text!["The caster takes ", shown(book, damage), " damage."]),
            effect
                .or(backfire.name.as_ref().map(Text::from))
                .map(|effect| text![effect, " falls on the caster", excess, "."]),
        ];
        let lines = lines.into_iter().flatten().map(Bullet::from).collect();
        sections.push(("On a backfire", vec![Block::Bullets(lines)]));
    }
    sections
}

fn anarea(book: &Book<'_>, own: &AnareaSpell) -> [Section; 2] {
    let ends = own.bands.iter().skip(1).map(|band| Some(band.from.saturating_sub(1))).chain([None]);
    let rows = own.bands.iter().zip(ends).map(|(band, end)| {
        let throws = match end {
            Some(end) => crate::words::dashed(spellwright_schema::Range::new(band.from, end)),
            None => format!("{} or more", band.from),
        };
        vec![
            throws.into(),
            capitalised(&name_of(&band.outcome)).into(),
            band.amount.as_ref().map(|it| shown(book, it)).into(),
        ]
    });
    let throws = Grid::block("By Throw", &["Throw", "Outcome", "Amount"], rows.collect());
    let rows = own.parameters.iter().map(|(name, parameter)| {
        let measure = |value| Text::join([Some(figure(value)), parameter.unit.clone()], " ");
        vec![
            capitalised(&spaced(name)).into(),
            measure(parameter.default),
            parameter.step.map(measure).into(),
            shown(book, &parameter.minus),
        ]
    });
    let head = ["Parameter", "Unless chosen", "A step", "Minus to the Throw"];
    let parameters = Grid::block("Parameters", &head, rows.collect());
    [("By Throw", vec![throws]), ("What the caster chooses", vec![parameters])]
}
