//! Meeting a spell's preconditions, and giving its effects something to work on.

use std::sync::Arc;

use spellwright_schema::{
    Action, Activator, Condition, Pool, Role, Rules, Spell, TargetKind, Victims,
};

use super::casting::CastRequest;
use super::paths::place_text;
use super::{Arena, Done};
use crate::{MobileId, Point, Target};

/// Where a spell that needs room is aimed, and where a staged shrine stands.
const OPEN_GROUND: Point = Point::new(0, 2);
const SHRINE: Point = Point::new(60, 0);

pub(super) fn requires(spell: &Spell, wanted: impl Fn(&Condition) -> bool) -> bool {
    spell.requires.iter().any(|requirement| wanted(&requirement.condition))
}

/// Whether a spell has an area or a field that touches these.
pub(super) fn touches(spell: &Spell, victims: Victims) -> bool {
    spell.does(|action| match action {
        Action::Area(area) => area.who == victims,
        Action::Chain(chain) => chain.who == victims,
        Action::Field(field) => field.who == victims,
        _ => false,
    })
}

/// Whom the first heal among a spell's own effects is for, or the first inside an area.
fn healed(spell: &Spell) -> Option<Role> {
    if spell.harmful || spell.does(|action| matches!(action, Action::React(_))) {
        return None;
    }
    spell.find_effect(|effect| match &effect.action {
        Action::Heal(heal) if heal.pool == Pool::Hits => Some(effect.on),
        _ => None,
    })
}

/// The arena, and the paths that the user has set and that staging must leave alone.
struct Scene<'s, 'a> {
    arena: &'s mut Arena<'a>,
    given: &'s [&'s str],
}

impl Scene<'_, '_> {
    /// Sets a key and says so, unless the user has set it or it has that value already.
    fn provide(&mut self, who: MobileId, key: &str, value: &str, says: &str) -> Done {
        let name = self.arena.name(who).to_owned();
        let is_given = self.given.contains(&format!("{name}.{key}").as_str());
        if !is_given && self.arena.get_mobile(who, key)? != value {
            self.arena.set_key(who.0, key, value)?;
            self.arena.note(format!("{name} {says}"));
        }
        Ok(())
    }

    fn wound(&mut self, who: MobileId) -> Done {
        let hits = self.arena.actor(who)?.gauge(Pool::Hits);
        let half = hits.max / 2;
        if hits.now < hits.max || half == 0 {
            return Ok(());
        }
        self.provide(
            who,
            "hits",
            &half.to_string(),
            &format!("is wounded, to {half} of {} hits", hits.max),
        )
    }

    /// Only a player leaves a ghost.
    fn ghost(&mut self, who: MobileId) -> Done {
        let is_player = self.arena.actor(who)?.flags.player;
        if is_player { self.provide(who, "dead", "true", "is a ghost") } else { Ok(()) }
    }

    fn meet(&mut self, condition: &Condition, caster: MobileId, subject: MobileId) -> Done {
        let here = self.arena.actor(caster)?.at;
        match condition {
            Condition::Wounded {} => self.wound(subject),
            Condition::Dead {} if subject != caster => self.ghost(subject),
            Condition::Armed {} => self.provide(caster, "armed", "true", "holds a weapon"),
            &Condition::Within { tiles }
                if here.distance(self.arena.actor(subject)?.at) > tiles.into() =>
            {
                let at = place_text(here.offset(tiles.into(), 0));
                self.provide(subject, "at", &at, &format!("is within reach, at {at}"))
            }
            &Condition::Skill { skill, at_least }
                if self.arena.actor(caster)?.skill(skill) < at_least =>
            {
                let says = format!("has {at_least} {}", skill.name().replace('_', " "));
                self.provide(caster, skill.name(), &at_least.to_string(), &says)
            }
            Condition::ChampionArea {} => {
                let land = Arc::make_mut(&mut self.arena.ground.land);
                land.altars.push(here);
                land.shrines.push(SHRINE);
                let (here, shrine) = (place_text(here), place_text(SHRINE));
                self.arena.note(format!(
                    "there is a champion's altar at {here} and a shrine at {shrine}"
                ));
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

impl<'a> Arena<'a> {
    /// Puts the two in the state that a spell calls for, and aims it.
    pub(super) fn stage_scene(
        &mut self,
        request: &mut CastRequest<'a>,
        target: MobileId,
        given: &[&str],
    ) -> Done {
        let (spell, caster, kind) =
            (request.spell.spell, request.caster, request.spell.target_kind());
        if self.ground.actor(target).and(self.ground.actor(caster)).is_none() {
            request.aim = request.aim.or(Some(target.into()));
            return Ok(());
        }
        let is_area = spell.does(|action| matches!(action, Action::Area(_)));
        let subject = if kind == TargetKind::Mobile || is_area { target } else { caster };
        let mut scene = Scene { arena: self, given };
        for requirement in &spell.requires {
            scene.meet(&requirement.condition, caster, subject)?;
        }
        if let (Rules::Uo(_), Some(tiles)) = (request.spell.rules, spell.range_in_tiles()) {
            scene.meet(&Condition::Within { tiles }, caster, target)?;
        }
        let is_fixture = spell.activation.is_some_and(|how| how.by == Activator::Fixture);
        if is_fixture && requires(spell, |it| matches!(it, Condition::Dead {})) {
            scene.ghost(caster)?;
        }
        if let Some(role) = healed(spell) {
            scene.wound(if role == Role::Caster { caster } else { subject })?;
        }
        let refreshes =
            |action: &Action| matches!(action, Action::Heal(it) if it.pool == Pool::Stamina);
        if spell.effects.iter().any(|effect| refreshes(&effect.action)) {
            scene.provide(subject, "stamina", "0", "is out of stamina")?;
        }
        if spell.does(|action| matches!(action, Action::Cure { .. })) {
            let weakest = scene.arena.poison_name(None);
            scene.provide(subject, "poison", &weakest, &format!("suffers a {weakest} poison"))?;
        }
        if subject != caster
            && spell.effects.iter().any(|it| matches!(it.action, Action::Resurrect { .. }))
        {
            scene.ghost(subject)?;
        }
        if touches(spell, Victims::Hidden) {
            scene.provide(target, "hidden", "true", "is hidden")?;
        }
        if touches(spell, Victims::Ghosts) {
            scene.ghost(target)?;
        }
        let spares_innocents =
            touches(spell, Victims::Foes) || touches(spell, Victims::FoesAndCaster);
        if spares_innocents && kind != TargetKind::Mobile && scene.arena.actor(target)?.flags.player
        {
            scene.provide(
                target,
                "criminal",
                "true",
                "is an enemy: a criminal, whom the spell does not spare",
            )?;
        }
        if let Some(first) = request.spell.choices().first().filter(|_| request.choice.is_none()) {
            request.choice = Some(first.name.as_str().into());
            self.note(format!("caster chooses {}, the first of the list", first.name));
        }
        request.aim = request.aim.or(self.staged_aim(request, target));
        Ok(())
    }

    fn staged_aim(&self, request: &CastRequest<'_>, target: MobileId) -> Option<Target> {
        let spell = request.spell.spell;
        let needs_room = requires(spell, |it| matches!(it, Condition::Unblocked {}))
            || spell.does(|action| matches!(action, Action::Field(field) if field.blocks));
        if needs_room && request.spell.target_kind() == TargetKind::Location {
            let from = self.ground.actor(request.caster)?.at;
            return Some(self.free_tile_near(from.offset(OPEN_GROUND.x, OPEN_GROUND.y)).into());
        }
        self.aim_at_mobile(request.spell, target)
    }
}
