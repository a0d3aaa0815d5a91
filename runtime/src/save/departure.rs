//! A mobile that leaves with what is at work on it, and enters the same engine or another.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use spellwright_schema::Channel;

use super::{FORMAT, Header, Names, RestoreError};
use crate::rules::{self, tabletop, uo};
use crate::state::{END_OF_TIME, Timer, TimerId};
use crate::status::{ActiveStatus, MEDITATION, POISON, StatusId};
use crate::step::{Done, Step, ensure};
use crate::{Ending, Engine, Millis, MobileId, Refusal, World, script};

/// All that an engine kept about a mobile. Times are on that engine's clock.
#[derive(Serialize, Deserialize)]
struct Departure {
    format: u32,
    mobile: MobileId,
    left_at: Millis,
    statuses: Vec<(StatusId, ActiveStatus)>,
    /// Those of its statuses, and the effects and wounds that are on their way to it.
    timers: Vec<(TimerId, Timer)>,
    uo: uo::CasterRecord,
    tabletop: tabletop::CasterRecord,
    properties: script::MobileProperties,
}

#[derive(Deserialize)]
struct Who {
    mobile: MobileId,
}

impl Engine {
    /// Takes a mobile out of the engine, as when its player logs out, and gives its record as JSON.
    /// Call it while the mobile is still in the world, then store the mobile as it is, buffs
    /// included, with the record. Its cast is cancelled and its summons go. A summon cannot leave.
    pub fn leave(
        &mut self,
        world: &mut dyn World,
        now: Millis,
        mobile: MobileId,
    ) -> Result<String, Refusal> {
        self.advance_to(world, now);
        let mut departure = None;
        let refused = self.step(world, |step| {
            let left = step.leave(mobile).map(|record| departure = Some(record));
            step.tell_refusal(mobile, left).map(drop)
        });
        departure.map(|record| self.to_json(&record)).ok_or(refused.unwrap_or(Refusal::Gone))
    }

    /// Puts back a mobile that left this engine or another. The host has already put it in its
    /// world as it was stored. What ran out during `away` is taken back; `None` measures that time
    /// on this engine's clock. A poison waits for its victim, so that leaving does not cure it.
    ///
    /// `mobile` may differ from the id that it left with. The other mobiles that its record names,
    /// such as its poisoner, then count as gone.
    pub fn enter(
        &mut self,
        world: &mut dyn World,
        now: Millis,
        mobile: MobileId,
        record: &str,
        away: Option<Millis>,
    ) -> Result<(), RestoreError> {
        Header::of(record)?;
        let Who { mobile: old_id } = serde_json::from_str(record)?;
        self.advance_to(world, now);
        world.mobile(mobile).ok_or(RestoreError::Absent(mobile))?;
        if self.statuses(mobile).next().is_some() {
            return Err(RestoreError::Present(mobile));
        }
        let mut names = Names::lenient(&self.book, &self.state.withdrawn);
        names.renumbered = (old_id != mobile).then_some((old_id, mobile));
        let (departure, withdrawn) = names.during(|| serde_json::from_str::<Departure>(record));
        let departure = departure?;
        if departure.statuses.iter().any(|(id, _)| id.bearer != mobile) {
            return Err(RestoreError::Damaged("it holds another mobile's status".into()));
        }
        self.state.withdrawn = withdrawn;
        let away = away.unwrap_or(self.now().saturating_sub(departure.left_at));
        self.step(world, |step| {
            step.enter(departure, away);
            Ok(())
        });
        self.advance_to(world, now);
        Ok(())
    }
}

impl Timer {
    /// The mobile that it will act on, if no status owns it.
    fn loose_target(&self) -> Option<MobileId> {
        match self {
            Self::Wound(wound) => Some(wound.victim),
            Self::Effects(frame, _) | Self::Repeat { frame, .. } => {
                frame.status.is_none().then_some(frame.target)
            }
            Self::Script(due) => Some(due.1.target),
            _ => None,
        }
    }
}

impl Step<'_> {
    fn leave(&mut self, mobile: MobileId) -> Done<Departure> {
        self.mobile(mobile)?;
        ensure(self.state.summons.get(mobile).is_none(), Refusal::SummonCannotLeave)?;
        rules::cancel_all(self, mobile);
        self.end_named(mobile, MEDITATION, Ending::Broken);
        self.end_named(mobile, Channel::STATUS, Ending::Broken);
        self.end_children_on_others(mobile);
        let tabletop = tabletop::take_caster(self, mobile)?;
        let statuses: Vec<_> =
            self.state.statuses_of(mobile).map(|(id, status)| (id, status.clone())).collect();
        let loose = self.state.timers.iter().filter(|(_, it)| it.loose_target() == Some(mobile));
        let owned = statuses.iter().flat_map(|(_, status)| status.timers());
        let mut timers: Vec<TimerId> = loose.map(|(&id, _)| id).chain(owned).collect();
        timers.sort_unstable();
        statuses.iter().for_each(|(id, _)| drop(self.state.statuses.remove(id)));
        let departure = Departure {
            format: FORMAT,
            mobile,
            left_at: self.now(),
            statuses,
            timers: timers.into_iter().filter_map(|id| Some((id, self.take_timer(id)?))).collect(),
            uo: self.state.uo.caster_record(mobile),
            tabletop,
            properties: self.state.scripts.take_mobile(mobile),
        };
        self.clear_mobile(mobile);
        rules::on_removed(self, mobile);
        Ok(departure)
    }

    fn enter(&mut self, departure: Departure, away: Millis) {
        let Departure { mobile, left_at, statuses, timers, .. } = departure;
        let (now, returned_at) = (self.now(), left_at.saturating_add(away));
        let on_this_clock = |time: Millis| now.saturating_add(time).saturating_sub(returned_at);
        let poisons = statuses.iter().filter(|(_, status)| status.name == POISON);
        let paused: Vec<TimerId> = poisons.flat_map(|(_, poison)| poison.timers()).collect();
        let mut new_ids = BTreeMap::new();
        for (id, timer) in timers {
            let after = match paused.contains(&id) {
                true => id.at.saturating_sub(left_at),
                false => id.at.saturating_sub(returned_at),
            };
            let after = if id.at > END_OF_TIME { Millis::MAX } else { after };
            new_ids.insert(id, self.put_timer(after, timer));
        }
        let names_withdrawn_spell = !self.state.withdrawn.is_empty();
        self.resume_statuses(statuses, &new_ids);
        uo::put_caster(self, mobile, departure.uo, on_this_clock);
        self.state.tabletop.put_caster(mobile, departure.tabletop, on_this_clock);
        self.state.scripts.put_mobile(mobile, departure.properties);
        if names_withdrawn_spell {
            self.end_withdrawn_spells();
        }
    }
}
