//! Spellbooks, and writing scrolls.

use spellwright_schema::{Number, Pool, Skill};

use super::recipe;
use super::sequence::{has_reagents, knows};
use crate::rulebook::{Inscription, PreparedSpell};
use crate::rules::{self, take};
use crate::step::{Done, Step, Stop, ensure};
use crate::{Change, Event, ItemId, ItemKind, ItemView, MobileId, Refusal, SpellId};

/// The client's text for a scribe whose book lacks the spell.
const NO_SPELL_TO_COPY: u32 = 1_042_404;

/// A book that a mobile has in hand or at the top of its pack, with its spells.
fn book_at_hand(step: &mut Step<'_>, mobile: MobileId, book: ItemId) -> Done<(ItemView, u64)> {
    step.actor(mobile)?;
    let view = step.world.item(book).ok_or(Refusal::Gone)?;
    let ItemKind::Book { spells } = view.kind else { return Err(Refusal::NotBook.into()) };
    ensure(view.carrier == Some(mobile) && !view.in_bag, Refusal::BookNotCarried)?;
    Ok((view, spells))
}

pub(crate) fn open_book(step: &mut Step<'_>, mobile: MobileId, book: ItemId) -> Done {
    let (_, spells) = book_at_hand(step, mobile, book)?;
    step.emit(Event::BookOpened { mobile, book, spells });
    Ok(())
}

pub(crate) fn add_scroll(
    step: &mut Step<'_>,
    mobile: MobileId,
    book: ItemId,
    scroll: ItemId,
) -> Done {
    let (cover, spells) = book_at_hand(step, mobile, book)?;
    let sheet = rules::carried(step, mobile, scroll)?;
    let mut written = step.book.prepared_spells().filter(|(_, prepared)| prepared.is_on(&sheet));
    let fitting = written.find_map(|(_, prepared)| {
        let (kind, bit) = prepared.uo()?.book_slot(&prepared.spell)?;
        cover.graphic.is_none_or(|it| it == kind.graphic).then(|| (prepared.spell.key.clone(), bit))
    });
    let (spell, bit) = fitting.ok_or(Refusal::WrongBook)?;
    ensure(spells & bit == 0, Refusal::AlreadyInBook)?;
    rules::use_up(step, mobile, scroll, sheet);
    step.change(Change::Write { book, spells: spells | bit });
    step.emit(Event::SpellAdded { mobile, book, spell });
    Ok(())
}

pub(crate) fn inscribe(step: &mut Step<'_>, scribe: MobileId, spell: SpellId) -> Done {
    step.actor(scribe)?;
    let prepared = step.book.prepared(spell).ok_or(Refusal::UnknownSpell)?;
    let written = match &prepared.inscription {
        Inscription::Classic => inscribe_by_circle(step, scribe, spell, prepared)?,
        Inscription::Recipe(recipe) => recipe::follow(step, scribe, spell, prepared, recipe)?,
        Inscription::Impossible => return Err(Refusal::NotInscribable.into()),
    };
    step.emit(Event::Inscribed { mobile: scribe, spell: prepared.spell.key.clone(), written });
    Ok(())
}

pub(super) fn has_spell_to_copy(
    step: &Step<'_>,
    scribe: MobileId,
    prepared: &PreparedSpell,
) -> Done {
    ensure(knows(step, scribe, prepared), Refusal::NotInBook)
        .map_err(|stop| stop.worded(Some(NO_SPELL_TO_COPY), None))
}

/// Gives whether the scroll was written.
fn inscribe_by_circle(
    step: &mut Step<'_>,
    scribe: MobileId,
    spell: SpellId,
    prepared: &PreparedSpell,
) -> Done<bool> {
    let rules = prepared.uo().ok_or(Refusal::NotInscribable)?;
    let (circle, scroll) = rules
        .circle(&prepared.spell)
        .zip(prepared.scroll.as_ref())
        .ok_or(Refusal::NotInscribable)?;
    let (window, mana) = (circle.inscription_window, rules.mana(&prepared.spell));
    let (skill, value) = (Skill::Inscription, step.skill(Some(spell), scribe, Skill::Inscription));
    has_spell_to_copy(step, scribe, prepared)?;
    ensure(value >= window.low, Refusal::Unskilled)?;
    let has_blank = step.world.carried(scribe, &prepared.blank) > 0;
    ensure(has_blank && has_reagents(step, scribe, prepared), Refusal::NoMaterials)?;
    ensure(step.mobile(scribe)?.mana.now >= mana, Refusal::NoMana)?;
    let least = rules.inscription.least_chance;
    let chance =
        || Number::ONE.checked_sub(least)?.checked_mul(window.chance(value))?.checked_add(least);
    let written = step.state.dice.chance(chance().ok_or_else(Stop::overflow)?);
    step.reveal_and_end_meditation(scribe);
    step.emit(Event::SkillTried { mobile: scribe, skill, value, window, passed: written });
    for (supply, amount) in &prepared.reagents {
        take(step, scribe, supply, if written { *amount } else { 1 });
    }
    take(step, scribe, &prepared.blank, 1);
    if written {
        step.pay(scribe, Pool::Mana, mana);
        step.change(Change::Give { to: scribe, template: scroll.template.clone(), amount: 1 });
    }
    Ok(written)
}
