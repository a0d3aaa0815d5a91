//! The rule sets: what a cast costs, how long it takes and whether it works.

pub(crate) mod cdlib;
mod sum;
pub(crate) mod tabletop;
pub(crate) mod uo;

pub use sum::Term;

use spellwright_schema::{ObjectMagic, Rules};

use crate::rulebook::Entry;
use crate::state::State;
use crate::step::{Done, Frame, Step, ensure};
use crate::{Cast, Change, Event, ItemId, ItemView, MobileId, Outcome, Refusal, Source, SpellId};

/// What the engine asks of a rule set. Its state is a field of [`State`], kept in ledgers.
pub(crate) trait RuleSet {
    /// Begins a cast from a book or a scroll. It runs inside [`Step::stage`], so it may refuse
    /// with `?`; so should every later stage.
    fn begin(&self, step: &mut Step<'_>, cast: Cast, entry: &Entry) -> Done;

    /// The spell that a mobile is casting.
    fn casting(&self, state: &State, mobile: MobileId) -> Option<SpellId>;

    /// Drops a mobile's cast and its timers, with no event and no cost.
    fn abandon(&self, step: &mut Step<'_>, caster: MobileId);

    /// The caster gives its cast up.
    fn cancel(&self, step: &mut Step<'_>, caster: MobileId, spell: SpellId) -> Done {
        self.abandon(step, caster);
        step.end_cast(caster, spell, crate::Target::None, Outcome::Cancelled);
        Ok(())
    }

    /// A mobile that is casting has been wounded, or jolted by a curse.
    fn disturb(&self, _step: &mut Step<'_>, _caster: MobileId) -> Done {
        Ok(())
    }

    /// Whether a spell with no effects is refused, not left to the host or the game master.
    fn needs_effects(&self) -> bool {
        false
    }

    /// Aims a cast that has no delay, and checks what the spell requires.
    fn aim(&self, step: &mut Step<'_>, cast: &Cast, _entry: &Entry) -> Done<Frame> {
        let frame = step.frame(Some(cast.spell), cast.caster, cast.target.unwrap_or_default())?;
        step.check_spell(&frame).map(|()| frame)
    }

    /// A spell that has worked reaches its target.
    fn land(&self, step: &mut Step<'_>, frame: &mut Frame) -> Done {
        step.run_spell(frame)
    }
}

const ALL: [&dyn RuleSet; 3] = [&uo::Uo, &cdlib::Cdlib, &tabletop::Tabletop];

fn of(entry: &Entry) -> Option<&'static dyn RuleSet> {
    match *entry.rules {
        Rules::Uo(_) => Some(&uo::Uo),
        Rules::Cdlib(_) => Some(&cdlib::Cdlib),
        Rules::Cambridge(_) | Rules::Anarea(_) => Some(&tabletop::Tabletop),
        _ => None,
    }
}

fn at_work(state: &State, mobile: MobileId) -> Option<(&'static dyn RuleSet, SpellId)> {
    ALL.into_iter().find_map(|rules| Some((rules, rules.casting(state, mobile)?)))
}

pub(crate) fn casting(state: &State, mobile: MobileId) -> Option<SpellId> {
    at_work(state, mobile).map(|(_, spell)| spell)
}

pub(crate) fn begin(step: &mut Step<'_>, cast: Cast) -> Done {
    step.stage(cast.caster, cast.spell, |step| {
        let entry = step.book.entry(cast.spell).ok_or(Refusal::UnknownSpell)?;
        let rules = of(entry).ok_or(Refusal::NoRules)?;
        match cast.source {
            Source::Object(item) => at_once(step, rules, &cast, entry, Some(item)),
            Source::Free => at_once(step, rules, &cast, entry, None),
            Source::Book | Source::Scroll(_) => rules.begin(step, cast, entry),
        }
    })
}

/// Object magic: no delay, no mana and no roll.
fn at_once(
    step: &mut Step<'_>,
    rules: &dyn RuleSet,
    cast: &Cast,
    entry: &Entry,
    object: Option<ItemId>,
) -> Done {
    let held = object.map(|item| carried(step, cast.caster, item)).transpose()?;
    let magic = held.as_ref().and_then(|view| step.book.object_magic(&view.template));
    ensure(magic.is_none_or(|(spell, _)| spell == cast.spell), Refusal::WrongScroll)?;
    step.actor(cast.caster)?;
    ensure(entry.spell.is_enabled(), Refusal::Disabled)?;
    ensure(entry.has_effect() || !rules.needs_effects(), Refusal::NoEffect)?;
    let mut frame = rules.aim(step, cast, entry)?;
    frame.power = object.map(|_| magic.map_or(ObjectMagic::USUAL_POWER, |(_, power)| power));
    if !step.settle_choice(cast, &mut frame)? {
        return Ok(());
    }
    if let Some((item, view)) = object.zip(held) {
        use_up(step, cast.caster, item, view);
    }
    step.end_cast(cast.caster, cast.spell, frame.aim, Outcome::Success);
    rules.land(step, &mut frame)
}

/// An item that must be in a mobile's pack.
pub(crate) fn carried(step: &Step<'_>, mobile: MobileId, item: ItemId) -> Done<ItemView> {
    let view = step.world.item(item).ok_or(Refusal::Gone)?;
    ensure(view.carrier == Some(mobile), Refusal::NotCarried).map(|()| view)
}

/// Uses up some of a supply that a mobile is known to have.
pub(crate) fn take(step: &mut Step<'_>, mobile: MobileId, supply: &crate::Supply, amount: u32) {
    step.change(Change::Take { from: mobile, supply: supply.clone(), amount });
    step.emit(Event::Spent { mobile, item: supply.template.clone(), amount });
}

/// Uses up one of a stack.
pub(crate) fn use_up(step: &mut Step<'_>, mobile: MobileId, item: ItemId, view: ItemView) {
    step.change(Change::Consume { item });
    step.emit(Event::Spent { mobile, item: view.template, amount: 1 });
}

pub(crate) fn cancel(step: &mut Step<'_>, caster: MobileId) -> Done {
    let (rules, spell) = at_work(step.state, caster).ok_or(Refusal::NotCasting)?;
    rules.cancel(step, caster, spell)
}

pub(crate) fn disturb(step: &mut Step<'_>, mobile: MobileId) -> Done {
    at_work(step.state, mobile).map_or(Ok(()), |(rules, _)| rules.disturb(step, mobile))
}

/// Drops the cast of a spell that has failed, and leaves any other alone.
pub(crate) fn abandon(step: &mut Step<'_>, caster: MobileId, spell: SpellId) {
    let Some(rules) = step.book.entry(spell).and_then(of) else { return };
    if rules.casting(step.state, caster) == Some(spell) {
        rules.abandon(step, caster);
    }
}

/// Ends every cast of a mobile that has died or left.
pub(crate) fn forget(step: &mut Step<'_>, mobile: MobileId) {
    for rules in ALL {
        if let Some(spell) = rules.casting(step.state, mobile) {
            rules.abandon(step, mobile);
            step.end_cast(mobile, spell, crate::Target::None, Outcome::Cancelled);
        }
    }
}
