//! Walking, blows and the chase: the least combat that lets spells be tried in a fight.

use spellwright_schema::Stat;

use super::casting::CastRequest;
use super::ground::{Fight, Host};
use super::{Arena, Done};
use crate::{Command, Millis, MobileId, Point, Target};

/// A fighter takes a turn, in which it can step, this often.
pub(super) const TURN_LENGTH: Millis = 500;
const SWING_DELAY: Millis = 2500;
/// How long one that was refused its spell fights by hand before it tries again.
const RETRY_DELAY: Millis = 5000;
/// A chase is given up beyond this many tiles, or after this many turns that gain no ground.
const CHASE_RANGE: u32 = 32;
const MOST_BLOCKED_TURNS: u8 = 40;
/// The most, in per cent, that armor takes off a blow.
const BEST_ARMOR: i32 = 70;

impl Arena<'_> {
    pub(super) fn next_thought(&self) -> Option<Millis> {
        let all = self.ground.fighters.values().filter(|_| self.ground.fights);
        all.map(|fight| fight.next_thought).min()
    }

    /// Gives each fighter whose time has come its turn.
    pub(super) fn think(&mut self) {
        if !self.ground.fights {
            return;
        }
        let now = self.now();
        let due = self.ground.fighters.iter().filter(|(_, fight)| fight.next_thought <= now);
        let mut due: Vec<u32> = due.map(|(&id, _)| id).collect();
        // Who goes first is drawn, so that neither side of a duel always strikes before the other.
        let first = self.ground.dice.between(0, due.len() as i64 - 1);
        due.rotate_left(first as usize);
        for id in due {
            if self.check_limits().is_err() {
                return;
            }
            let Some(mut fight) = self.ground.fighters.get(&id).cloned() else { continue };
            fight.next_thought = now.saturating_add(TURN_LENGTH);
            if !self.take_turn(MobileId(id), &mut fight) {
                self.ground.fighters.remove(&id);
            } else if let Some(kept) = self.ground.fighters.get_mut(&id) {
                *kept = fight;
            }
        }
    }

    /// Casts, strikes or steps. False means that the fight is over.
    fn take_turn(&mut self, me: MobileId, fight: &mut Fight) -> bool {
        let (Some(mine), Some(theirs)) = (self.ground.view(me), self.ground.view(fight.enemy))
        else {
            return false;
        };
        let distance = mine.position.distance(theirs.position);
        if mine.dead || theirs.dead || theirs.hidden || distance > CHASE_RANGE {
            return false;
        }
        let stays = self.think_of_casting(me, fight);
        if !self.can_act(me) || stays && distance > 1 {
            return true;
        }
        if distance > 1 {
            let nearer = self.step_towards(me, theirs.position);
            fight.thwarted = if nearer { 0 } else { fight.thwarted.saturating_add(1) };
        } else if fight.next_blow <= self.now() && self.engine.can_swing(me) {
            fight.next_blow = self.now().saturating_add(SWING_DELAY);
            self.strike(me, fight.enemy, None);
        }
        fight.thwarted < MOST_BLOCKED_TURNS && !theirs.invulnerable
    }

    /// Starts a cast if it can, and returns whether the fighter should stand still for it.
    fn think_of_casting(&mut self, me: MobileId, fight: &mut Fight) -> bool {
        let now = self.now();
        let Some(spell) = fight.spell.as_ref().and_then(|it| self.venue.find_castable(it).ok())
        else {
            // A UOX3 creature thinks of a spell only when its swing is due.
            if self.venue.follows_uox3 && now < fight.next_blow {
                return self.engine.casting(me).is_some();
            }
            let mut host = Host { venue: self.venue, ground: &mut self.ground };
            let stays = self.engine.think(&mut host, now, me, fight.enemy);
            self.collect_events();
            return stays;
        };
        let is_channelling = self.engine.state.channel_of(me).is_some();
        if is_channelling
            || self.engine.casting(me).is_some()
            || spell.system.ready_at(self, me) > now
        {
            return true;
        }
        if now < fight.next_cast {
            return false;
        }
        let mut request = CastRequest::new(spell, me);
        request.aim = Some(self.aim_at_mobile(spell, fight.enemy).unwrap_or(Target::None));
        request.choice = spell.choices().first().map(|first| first.name.as_str().into());
        let began = self.begin(request).unwrap_or(false);
        fight.next_cast = if began { now } else { now.saturating_add(RETRY_DELAY) };
        began
    }

    /// Whether a mobile can step or swing.
    pub(super) fn can_act(&self, mobile: MobileId) -> bool {
        self.engine.can_move(mobile) && self.ground.actor(mobile).is_some_and(|it| !it.flags.frozen)
    }

    /// Takes the open step that leads most nearly to a place, if one leads nearer at all.
    pub(super) fn step_towards(&mut self, mobile: MobileId, goal: Point) -> bool {
        let Some(from) = self.ground.actor(mobile).map(|actor| actor.at) else { return false };
        let gap = |at: Point| {
            let (east, south) = (at.x.abs_diff(goal.x), at.y.abs_diff(goal.y));
            (east.max(south), east.min(south))
        };
        let around = (-1..=1).flat_map(|south| (-1..=1).map(move |east| from.offset(east, south)));
        let open = around.filter(|&at| gap(at) < gap(from) && self.ground.is_passable(at));
        let best = open.min_by_key(|&at| gap(at));
        let Some(to) = best.filter(|_| from.map == goal.map && self.can_act(mobile)) else {
            return false;
        };
        self.ground.alter_actor(mobile, |actor| actor.at = to);
        self.order(Command::Moved { mobile });
        self.use_fixtures_underfoot(mobile);
        self.greet_ghosts();
        true
    }

    /// A blow that lands, for this much or else for a roll less armor.
    pub(super) fn strike(&mut self, attacker: MobileId, victim: MobileId, damage: Option<i32>) {
        let (Some(mine), Some(theirs)) = (self.ground.actor(attacker), self.ground.actor(victim))
        else {
            return;
        };
        let (ranged, (least, most)) = (mine.at.distance(theirs.at) > 1, mine.traits.damage);
        let kept = i64::from(100 - theirs.stat(Stat::Armor).min(BEST_ARMOR));
        let damage = damage.unwrap_or_else(|| {
            (self.ground.dice.between(least.into(), most.into()) * kept / 100).max(1) as i32
        });
        let verb = if ranged { "shoots" } else { "strikes" };
        self.tell(format!("{} {verb} {}", self.name(attacker), self.name(victim)));
        self.order(Command::Strike { attacker, victim, damage, ranged });
    }

    /// Makes a mobile attack another with `spell`, or else with blows and its own choice of spells.
    pub(crate) fn attack(&mut self, me: MobileId, enemy: MobileId, spell: Option<&str>) -> Done {
        let spell = spell.map(|name| self.venue.find_castable(name)).transpose()?;
        let spell = spell.map(|it| format!("{}:{}", it.spell.system, it.spell.key).into());
        self.ground.fighters.insert(me.0, Fight { spell, ..Fight::with(enemy, self.now()) });
        Ok(())
    }

    /// Whether a mobile is in the arena and alive.
    pub(crate) fn is_alive(&self, mobile: MobileId) -> bool {
        self.ground.actor(mobile).is_some_and(|actor| !actor.flags.dead)
    }
}
