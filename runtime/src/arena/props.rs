//! The things that a spell needs to be aimed at: a rune, a chest, a corpse, a summon.

use std::sync::Arc;

use spellwright_schema::{Action, Condition, Effect, Id, Spell, Summon, TargetKind, Victims};

use super::casting::CastRequest;
use super::ground::{Remains, Thing, ThingKind, TrapKind};
use super::paths::place_text;
use super::spawn::TARGET_PLACE;
use super::staging::{requires, touches};
use super::{Arena, Done, Venue};
use crate::{Command, ItemId, MobileId, Point};

/// Where a staged item lies, where a staged rune leads, and where a summon's master stands.
const BESIDE: Point = Point::new(1, 1);
const FAR_AWAY: Point = Point::new(40, 40);
const ASIDE: Point = Point::new(20, 0);
/// The fame of a staged corpse, unless the spell needs more.
const FAME: i32 = 2000;

impl<'a> Venue<'a> {
    /// Every action of every spell.
    fn actions(&self) -> impl Iterator<Item = &'a Action> {
        self.pack.spells.iter().flat_map(Spell::all_effects).map(|(_, effect)| &effect.action)
    }
}

impl Arena<'_> {
    /// Makes the `target` a summoned creature, if a spell needs one and some spell calls it.
    pub(super) fn summon_target(
        &mut self,
        spell: &Spell,
        template: Option<&str>,
    ) -> Done<Option<MobileId>> {
        if !requires(spell, |it| matches!(it, Condition::Summoned {}))
            && !touches(spell, Victims::Summons)
        {
            return Ok(None);
        }
        let wanted = template.map(|name| self.venue.mobile_template(name)).transpose()?;
        let calls = |summon: &Summon| {
            let is_wanted =
                |id: &&Id<_>| wanted.is_none_or(|it| it.is_some_and(|it| it.id == **id));
            summon.creatures.iter().find(is_wanted).cloned()
        };
        let found = self.venue.actions().find_map(|action| match action {
            Action::Summon(summon) => Some((summon.clone(), calls(summon)?)),
            _ => None,
        });
        let Some((mut summon, creature)) = found else { return Ok(None) };
        (summon.lasts, summon.hunts, summon.effects) = (None, false, Arc::default());
        summon.creatures = vec![creature.clone()];
        let master = self.add_builtin("summoner", "player", ASIDE);
        self.conjure(master, TARGET_PLACE, Action::Summon(summon));
        let Some(id) = self.ground.summon else { return Ok(None) };
        self.ground.label(id, "target");
        self.note(format!("target is a {creature} that someone has summoned"));
        Ok(Some(MobileId(id)))
    }

    fn conjure(&mut self, caster: MobileId, at: Point, action: Action) {
        let effects = [Effect::from(action)].into();
        self.order(Command::Apply { caster, target: at.into(), spell: None, effects });
    }

    /// The item for a spell that is aimed at one.
    pub(super) fn stage_prop(
        &mut self,
        request: &CastRequest<'_>,
        target: MobileId,
    ) -> Done<Option<ItemId>> {
        use Condition as Needs;
        let (spell, caster) = (request.spell.spell, request.caster);
        if request.spell.target_kind() != TargetKind::Item {
            return Ok(None);
        }
        let needs = |wanted: Condition| requires(spell, |it| *it == wanted);
        let least_fame = spell.requires.iter().find_map(|it| match it.condition {
            Needs::FreshCorpse { fame } => Some(fame),
            _ => None,
        });
        if needs(Needs::Conjured {})
            && let Some(piece) = self.stage_field(caster)
        {
            return Ok(Some(piece));
        }
        let is_rune = needs(Needs::Rune {}) || needs(Needs::Marked {});
        let (name, kind, sort, what) = if is_rune {
            let mark = needs(Needs::Marked {}).then_some(FAR_AWAY);
            let marked = mark.map(|at| format!("a rune marked at {}", place_text(at)));
            ("rune", "rune", ThingKind::Rune { mark }, marked.unwrap_or("a blank rune".into()))
        } else if needs(Needs::Corpse {}) || least_fame.is_some() {
            let actor = self.actor(target)?;
            let own = actor.traits.template.as_ref().map(|_| actor.number("fame").floor());
            let fame = own.and_then(|fame| fame.try_into().ok());
            let fame = fame.unwrap_or(FAME.max(least_fame.unwrap_or(0)));
            let remains = Remains { fame, undead: actor.flags.undead, ..Remains::default() };
            ("corpse", "corpse", ThingKind::Corpse(remains), format!("a corpse of fame {fame}"))
        } else if needs(Needs::Usable {}) && !needs(Needs::Container {}) {
            ("door", "door", ThingKind::Door { open: false }, "a shut door".into())
        } else {
            let lock = needs(Needs::Locked {}).then_some(0);
            let trap = needs(Needs::Trapped {}).then_some(TrapKind::Magic { power: 1 });
            let states = [lock.map(|_| "locked "), trap.map(|_| "trapped ")];
            let states: String = states.into_iter().flatten().collect();
            (
                "chest",
                "container",
                ThingKind::Container { lock, trap, open: false },
                format!("a {states}chest"),
            )
        };
        let holder = (is_rune || needs(Needs::InPack {})).then_some(caster);
        self.note(match holder {
            Some(_) => format!("caster carries {what}"),
            None => format!("there is {what} at {}", place_text(BESIDE)),
        });
        Ok(Some(self.add_thing(name, Thing { holder, ..Thing::new(Id::new(kind), sort, BESIDE) })))
    }

    /// One harmless piece of the first field that the pack has.
    fn stage_field(&mut self, caster: MobileId) -> Option<ItemId> {
        let mut field = self.venue.actions().find_map(|action| match action {
            Action::Field(field) => Some(field.clone()),
            _ => None,
        })?;
        (field.pieces, field.every, field.effects) = (1, None, Arc::default());
        self.conjure(caster, BESIDE, Action::Field(field));
        let piece = self.ground.created?;
        self.note(format!("there is a {} at {}", self.ground.name_of(piece), place_text(BESIDE)));
        Some(ItemId(piece))
    }
}
