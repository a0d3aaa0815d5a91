//! The rule sets: what a cast costs, how long it takes and whether it works.

pub(crate) mod activation;
pub(crate) mod borrowed;
pub(crate) mod cdlib;
pub(crate) mod cooldown;
mod mechanics;
mod sum;
pub(crate) mod tabletop;
pub(crate) mod uo;

pub(crate) use mechanics::Mechanics;
pub use sum::Term;

use spellwright_schema::{Channel, ObjectMagic, Pool, Rules};

use crate::effects::WoundKind;
use crate::rulebook::PreparedSpell;
use crate::state::State;
use crate::step::{Done, Frame, Step, ensure};
use crate::{
    Cast, Change, Ending, Event, ItemId, ItemView, MobileId, Outcome, Refusal, Source, SpellId,
};

/// The casting sequence of a rule set. Its state is a field of [`State`], kept in ledgers.
pub(crate) trait RuleSet {
    /// Begins a cast from a book or a scroll. It runs inside [`Step::stage`], so it may refuse
    /// with `?`; so should every later stage.
    fn begin(&self, step: &mut Step<'_>, cast: Cast, prepared: &PreparedSpell) -> Done;

    /// The spell that a mobile is casting.
    fn casting(&self, state: &State, mobile: MobileId) -> Option<SpellId>;

    /// Every mobile that is casting.
    fn casters(&self, state: &State) -> Vec<MobileId>;

    /// Drops a mobile's cast and its timers, with no event and no cost.
    fn abandon(&self, step: &mut Step<'_>, caster: MobileId);

    /// The caster gives its cast up.
    fn cancel(&self, step: &mut Step<'_>, caster: MobileId, spell: SpellId) -> Done {
        self.abandon(step, caster);
        step.end_cast(caster, spell, crate::Target::None, Outcome::Cancelled);
        Ok(())
    }

    /// A mobile that is casting has taken a wound or, with `None`, a `disturb` or `paralyze` effect.
    fn disturb(&self, _step: &mut Step<'_>, _caster: MobileId, _wound: Option<WoundKind>) -> Done {
        Ok(())
    }

    /// Any mobile has taken a step.
    fn on_moved(&self, _step: &mut Step<'_>, _mobile: MobileId) {}

    /// A pool of any mobile may have dropped below its maximum.
    fn on_pool_lowered(&self, _step: &mut Step<'_>, _mobile: MobileId, _pool: Pool) {}

    /// Any mobile has left the world, so what is remembered about it can go.
    fn on_removed(&self, _step: &mut Step<'_>, _mobile: MobileId) {}

    /// Whether a cast from this object goes through [`Self::begin`], and is not object magic.
    fn is_wand(&self, _step: &Step<'_>, _prepared: &PreparedSpell, _item: ItemId) -> bool {
        false
    }

    /// Whether a spell with no effects is refused, not left to the host or the game master.
    fn needs_effects(&self) -> bool {
        false
    }

    /// Aims a cast that has no delay, and checks what the spell requires.
    fn aim(&self, step: &mut Step<'_>, cast: &Cast, _prepared: &PreparedSpell) -> Done<Frame> {
        let frame = step.frame(Some(cast.spell), cast.caster, cast.target.unwrap_or_default())?;
        step.check_spell(&frame).map(|()| frame)
    }

    /// A spell that has worked reaches its target.
    fn land(&self, step: &mut Step<'_>, frame: &mut Frame) -> Done {
        step.run_spell(frame)
    }
}

const ALL: [&dyn RuleSet; 3] = [&uo::Uo, &cdlib::Cdlib, &tabletop::Tabletop];

fn of(prepared: &PreparedSpell) -> Option<&'static dyn RuleSet> {
    match *prepared.rules {
        Rules::Uo(_) => Some(&uo::Uo),
        Rules::Cdlib(_) => Some(&cdlib::Cdlib),
        Rules::Cambridge(_) | Rules::Anarea(_) => Some(&tabletop::Tabletop),
        Rules::None {} => None,
    }
}

fn active_cast(state: &State, mobile: MobileId) -> Option<(&'static dyn RuleSet, SpellId)> {
    ALL.into_iter().find_map(|rules| Some((rules, rules.casting(state, mobile)?)))
}

pub(crate) fn casting(state: &State, mobile: MobileId) -> Option<SpellId> {
    active_cast(state, mobile).map(|(_, spell)| spell)
}

pub(crate) fn begin(step: &mut Step<'_>, cast: Cast) -> Done {
    step.stage(cast.caster, cast.spell, |step| {
        let prepared = step.book.prepared(cast.spell).ok_or(Refusal::UnknownSpell)?;
        let rules = of(prepared).ok_or(Refusal::NoRules)?;
        let channel = step.state.channel_of(cast.caster);
        cooldown::check(step.state, cast.caster, cast.spell, prepared)?;
        match cast.source {
            _ if let Some(how) = prepared.spell.activation => {
                activation::begin(step, rules, &cast, prepared, how)
            }
            Source::Object(item) if rules.is_wand(step, prepared, item) => {
                rules.begin(step, cast, prepared)
            }
            Source::Object(item) => cast_instantly(step, rules, &cast, prepared, Some(item)),
            Source::Free => cast_instantly(step, rules, &cast, prepared, None),
            Source::Book | Source::Scroll(_) => rules.begin(step, cast, prepared),
        }?;
        // A cast that is refused leaves the channel alone.
        if let Some(channel) = channel {
            step.end_status(channel, Ending::Broken);
        }
        Ok(())
    })
}

/// Object magic: no delay, no mana and no roll.
#[inline(never)]
fn cast_instantly(
    step: &mut Step<'_>,
    rules: &dyn RuleSet,
    cast: &Cast,
    prepared: &PreparedSpell,
    object: Option<ItemId>,
) -> Done {
    let held = object.map(|item| carried(step, cast.caster, item)).transpose()?;
    let magic = held.as_ref().and_then(|view| step.book.object_magic(&view.template));
    ensure(magic.is_none_or(|(spell, _)| spell == cast.spell), Refusal::WrongScroll)?;
    step.actor(cast.caster)?;
    ensure(prepared.spell.is_enabled(), Refusal::Disabled)?;
    ensure(prepared.has_effect() || !rules.needs_effects(), Refusal::NoEffect)?;
    let mut frame = rules.aim(step, cast, prepared)?;
    frame.power = object.map(|_| magic.map_or(ObjectMagic::USUAL_POWER, |(_, power)| power));
    if !step.resolve_choice(cast, &mut frame)? {
        return Ok(());
    }
    if let Some((item, view)) = object.zip(held) {
        use_up(step, cast.caster, item, view);
    }
    step.end_cast(cast.caster, cast.spell, frame.aim, Outcome::Success);
    rules.land(step, &mut frame)
}

/// An item that must be in a mobile's pack, and not be out of charges.
pub(crate) fn carried(step: &Step<'_>, mobile: MobileId, item: ItemId) -> Done<ItemView> {
    let view = step.world.item(item).ok_or(Refusal::Gone)?;
    ensure(view.carrier == Some(mobile), Refusal::NotCarried)?;
    with_charges(step, view)
}

/// An item with the charges of its template, if the host keeps none. An empty one is refused.
fn with_charges(step: &Step<'_>, mut view: ItemView) -> Done<ItemView> {
    view.charges = view.charges.or_else(|| step.book.charges(&view.template));
    ensure(view.charges != Some(0), Refusal::NoCharges).map(|()| view)
}

/// Uses up some of a supply that a mobile is known to have.
pub(crate) fn take(step: &mut Step<'_>, mobile: MobileId, supply: &crate::Supply, amount: u32) {
    step.change(Change::Take { from: mobile, supply: supply.clone(), amount });
    step.emit(Event::Spent { mobile, item: supply.template.clone(), amount });
}

/// Uses up one of an item's charges or, if it has none, one of its stack.
pub(crate) fn use_up(step: &mut Step<'_>, mobile: MobileId, item: ItemId, view: ItemView) {
    if let Some(charges) = view.charges.map(|charges| charges.saturating_sub(1)) {
        step.change(Change::SetCharges { item, charges });
        return step.emit(Event::ChargeSpent { mobile, item, charges });
    }
    step.change(Change::Consume { item });
    step.emit(Event::Spent { mobile, item: view.template, amount: 1 });
}

pub(crate) fn cancel(step: &mut Step<'_>, caster: MobileId) -> Done {
    if let Some(channel) = step.state.channel_of(caster) {
        step.end_status(channel, Ending::Broken);
        return Ok(());
    }
    let (rules, spell) = active_cast(step.state, caster).ok_or(Refusal::NotCasting)?;
    rules.cancel(step, caster, spell)
}

pub(crate) fn disturb(step: &mut Step<'_>, mobile: MobileId, wound: Option<WoundKind>) -> Done {
    if wound.is_none() {
        step.end_named(mobile, Channel::STATUS, Ending::Broken);
    }
    active_cast(step.state, mobile).map_or(Ok(()), |(rules, _)| rules.disturb(step, mobile, wound))
}

pub(crate) fn on_moved(step: &mut Step<'_>, mobile: MobileId) {
    ALL.into_iter().for_each(|rules| rules.on_moved(step, mobile));
}

#[inline]
pub(crate) fn on_pool_lowered(step: &mut Step<'_>, mobile: MobileId, pool: Pool) {
    ALL.into_iter().for_each(|rules| rules.on_pool_lowered(step, mobile, pool));
}

pub(crate) fn on_removed(step: &mut Step<'_>, mobile: MobileId) {
    ALL.into_iter().for_each(|rules| rules.on_removed(step, mobile));
}

/// Drops the cast of a spell that has failed, and leaves any other alone.
pub(crate) fn abandon(step: &mut Step<'_>, caster: MobileId, spell: SpellId) {
    let Some(rules) = step.book.prepared(spell).and_then(of) else { return };
    if rules.casting(step.state, caster) == Some(spell) {
        rules.abandon(step, caster);
    }
}

/// Ends every cast of a mobile that has died or left.
pub(crate) fn cancel_all(step: &mut Step<'_>, mobile: MobileId) {
    for rules in ALL {
        if let Some(spell) = rules.casting(step.state, mobile) {
            rules.abandon(step, mobile);
            step.end_cast(mobile, spell, crate::Target::None, Outcome::Cancelled);
        }
    }
}

/// Ends the casts of spells that the rulebook has lost, or has given to another rule set.
pub(crate) fn cancel_orphaned_casts(step: &mut Step<'_>) {
    for rules in ALL {
        for caster in rules.casters(step.state) {
            let spell = rules.casting(step.state, caster);
            let owner = spell.and_then(|spell| of(step.book.prepared(spell)?));
            if owner.is_none_or(|owner| owner.casting(step.state, caster) != spell) {
                cancel_all(step, caster);
            }
        }
    }
}
