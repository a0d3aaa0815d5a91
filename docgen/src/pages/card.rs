//! What a spell's cards say: all that its page does, but for the charts and the links.

use indexmap::IndexMap;
use spellwright_schema::Spell;

use super::spell::{by_roll, form, sigil, tags};
use super::spell_facts;
use crate::book::{Book, spell_link};
use crate::cards::{Card, Heading, bold};
use crate::details::Details;
use crate::page::Block;
use crate::sentences;
use crate::text::{Style, Text};
use crate::words::{capitalised, dashed};

/// Other columns that a caster needs before the description, by a word of their headings.
const ESSENTIAL: [&str; 5] = ["target", "effect", "resist", "sav", "area"];
/// Other columns that add nothing to a description on paper, and often cost a further card.
const REDUNDANT: [&str; 4] = ["id", "short description", "short desc", "summary"];

pub(super) fn id(spell: &Spell) -> String {
    format!("{}:{}", spell.system, spell.key)
}

pub(super) fn card(book: &Book<'_>, spell: &Spell) -> Card {
    let is_chosen = |class: &String| {
        book.chosen_classes.iter().any(|chosen| chosen.trim().to_lowercase() == *class)
    };
    let any_is_chosen = spell.classes.iter().any(is_chosen);
    let is_wanted = |class: &&String| !any_is_chosen || is_chosen(class);

    let Details { description, facts: mut others, mut passages } =
        Details::of(spell, &book.flag_columns);
    if !description.is_empty() {
        let is_needed = |label: &str| !REDUNDANT.iter().any(|it| label.eq_ignore_ascii_case(it));
        others.0.retain(|fact| is_needed(&fact.label));
        passages.retain(|(label, _)| is_needed(label));
    }
    let is_essential = |label: &str| ESSENTIAL.iter().any(|it| label.to_lowercase().contains(it));
    let (essential, others): (Vec<_>, Vec<_>) =
        others.0.into_iter().partition(|it| is_essential(&it.label));
    let mut facts = spell_facts::all(book, spell);
    facts.0.extend(essential);
    let wanted = spell.class_fields.iter().filter(|(class, _)| is_wanted(class));
    let mut by_class: Vec<_> = wanted.map(|(class, own)| (class, Details::of_class(own))).collect();
    // A card for one class has that class's figures in place of the usual ones.
    if let ([(_, own)], 1) = (&mut by_class[..], spell.classes.iter().filter(is_wanted).count()) {
        for fact in &mut facts.0 {
            if let Some(at) =
                own.facts.0.iter().position(|it| it.label.eq_ignore_ascii_case(&fact.label))
            {
                *fact = own.facts.0.remove(at);
            }
        }
    }
    facts.0.sort_by_key(|fact| fact.long);
    facts.add("Traits", tags(book, spell).join(", "));

    let italic = Style { is_italic: true, ..Style::default() };
    let motto = spell.mantra.clone().map(|words| Text::styled(words, italic));
    let mut blocks = vec![Block::Paragraph(motto.into()), Block::Facts(facts)];
    match description.is_empty() {
        true => blocks.extend(form(book, spell)),
        false => blocks.extend(description),
    }
    blocks
        .extend(headed("At higher levels", Block::prose(spell.higher_levels.as_deref()).collect()));
    if !book.is_scripted(spell) {
        blocks.push(Block::Bullets(sentences::effects(book, spell)));
    }
    let conditions = sentences::requirements(spell).into_iter().map(|it| it.text);
    let conditions = Some(Text::join(conditions, " ")).filter(|it| !it.is_empty());
    blocks.extend(headed("Needs", conditions.map(Block::Paragraph).into_iter().collect()));
    for (heading, section) in
        by_roll(book, spell).into_iter().filter(|it| it.1.iter().any(|it| !it.is_empty()))
    {
        blocks.extend(headed(heading, section));
    }
    for (class, own) in
        by_class.into_iter().filter(|(_, it)| it.facts.0.len() + it.passages.len() > 0)
    {
        blocks.extend([Block::Subheading(capitalised(class).into()), Block::Facts(own.facts)]);
        blocks.extend(own.passages.into_iter().flat_map(|(label, text)| headed(&label, text)));
    }
    blocks.extend(passages.into_iter().flat_map(|(label, text)| headed(&label, text)));
    // These matter least, so they run on and take the fewest lines.
    let others = others.into_iter().map(|fact| bold(&fact.label) + " " + fact.value);
    blocks.push(Block::Paragraph(Text::join(others, " · ")));

    let level = |class: &'_ String| {
        Some((class.clone(), *spell.levels.get(class).or(spell.level.as_ref())?))
    };
    let levels = spell.classes.iter().filter(is_wanted).filter_map(level).collect();
    Card::new(id(spell), heading(spell, &levels), blocks)
}

/// `levels` are those of the classes that the cards are for.
fn heading(spell: &Spell, levels: &IndexMap<String, i32>) -> Heading {
    let span = levels.values().min().zip(levels.values().max()).filter(|_| spell.circle.is_none());
    let span = span.map(|(&low, &high)| spellwright_schema::Range::new(low, high));
    let rank = span.map(|span| format!("Level {}", dashed(span)));
    Heading {
        title: spell.title().into(),
        link: spell_link(spell),
        school: spell.school.as_deref().map(capitalised).unwrap_or_default(),
        rank: rank.or_else(|| spell_facts::rank(spell)).unwrap_or_default(),
        levels: span.filter(|it| it.low < it.high).and_then(|_| serde_json::to_string(levels).ok()),
        sigil: sigil(spell),
    }
}

/// Blocks under a heading, which runs into the first if that is a paragraph.
fn headed(heading: &str, mut blocks: Vec<Block>) -> Vec<Block> {
    if let [Block::Bullets(items)] = &blocks[..]
        && let [only] = &items[..]
        && only.below.is_empty()
    {
        blocks = vec![Block::Paragraph(only.text.clone())];
    }
    match blocks.first_mut() {
        Some(Block::Paragraph(text)) => {
            *text = bold(&format!("{heading}.")) + " " + std::mem::take(text)
        }
        Some(_) => blocks.insert(0, Block::Subheading(heading.into())),
        None => {}
    }
    blocks
}
