//! Magic that nobody casts: potions, fixtures such as ankhs, skills, and a healer's offer.

use spellwright_schema::{Activation, Activator, ObjectMagic, TargetKind};

use super::RuleSet;
use crate::rulebook::PreparedSpell;
use crate::step::{Done, Frame, Step, Stop, ensure};
use crate::{Cast, ItemId, ItemView, Outcome, Point, Refusal, Source, Target};

/// Sets a spell off at once. [`Source::Free`] stands in for whatever has the magic.
#[inline(never)]
pub(super) fn begin(
    step: &mut Step<'_>,
    rules: &dyn RuleSet,
    cast: &Cast,
    prepared: &PreparedSpell,
    how: Activation,
) -> Done {
    let user = step.mobile(cast.caster)?;
    ensure(!user.dead || how.by == Activator::Fixture, Refusal::Dead)?;
    ensure(prepared.spell.is_enabled(), Refusal::Disabled)?;
    ensure(prepared.has_effect() || !rules.needs_effects(), Refusal::NoEffect)?;
    let object = match (how.by, cast.source) {
        (by, Source::Object(item)) if by.is_object() => Some(object(step, cast, item)?),
        (_, Source::Free) | (Activator::Skill, Source::Book) => None,
        (Activator::Creature, Source::Book) if !user.player => None,
        _ => return Err(Refusal::NotCastable.into()),
    };
    let given = cast.target.unwrap_or_default();
    if let (Some(TargetKind::Item), Target::Mobile(_))
    | (Some(TargetKind::Mobile), Target::Item(_)) = (prepared.spell.target, given)
    {
        return Err(Stop::from(Refusal::WrongTarget).worded(how.wrong_target_cliloc, None));
    }
    let reached = match &object {
        Some(object) => object.id.into(),
        None if how.by.is_object() || given == Target::None => cast.caster.into(),
        None => given,
    };
    let there = step.position_of(reached)?;
    ensure(user.position.distance(there) <= how.reach.into(), Refusal::TooFar)?;
    let mut frame = rules.aim(step, cast, prepared)?;
    let is_peaceful = |at| step.world.tile(at).no_harm;
    let is_banned =
        prepared.spell.harmful && [user.position, frame.place].into_iter().any(is_peaceful);
    ensure(!is_banned, Refusal::InTown)?;
    frame.power = object.as_ref().map(|object| object.power);
    if how.by == Activator::Fixture && frame.aim == Target::None {
        frame.place = there;
    }
    if !step.resolve_choice(cast, &mut frame)? {
        return Ok(());
    }
    match (how.by, object) {
        (by, Some(object)) if by == Activator::Item || object.view.charges.is_some() => {
            super::use_up(step, cast.caster, object.id, object.view);
        }
        (Activator::Skill, _) => step.reveal_and_end_meditation(cast.caster),
        _ => {}
    }
    step.end_cast(cast.caster, cast.spell, frame.aim, Outcome::Success);
    rules.land(step, &mut frame)
}

/// The item that holds the magic.
struct Object {
    id: ItemId,
    view: ItemView,
    power: u16,
}

fn object(step: &mut Step<'_>, cast: &Cast, id: ItemId) -> Done<Object> {
    let view = step.world.item(id).ok_or(Refusal::Gone)?;
    step.check_carrier(cast.caster, id.into())?;
    // A host may have items whose templates the pack does not know.
    let (spell, power) =
        step.book.object_magic(&view.template).unwrap_or((cast.spell, ObjectMagic::USUAL_POWER));
    ensure(spell == cast.spell, Refusal::WrongScroll)?;
    Ok(Object { id, view: super::with_charges(step, view)?, power })
}

/// Refuses a ghost that has gone too far from the fixture or the creature that offered it life.
pub(crate) fn check_offer(step: &mut Step<'_>, offer: &Frame, ghost: Point) -> Done {
    let how = offer.spell.and_then(|spell| step.book.spell(spell)?.activation);
    let Some(Activation { by, accept_within: Some(tiles), .. }) = how else { return Ok(()) };
    let from = if by.is_object() { offer.place } else { step.position_of(offer.caster.into())? };
    ensure(ghost.distance(from) <= tiles.into(), Refusal::TooFar)
}
