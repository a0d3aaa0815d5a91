//! Area effects: finding the mobiles near a place, and choosing the victims among them.

use spellwright_schema::{Area, AreaShape, Effect, Victims};

use crate::step::work::cost;
use crate::step::{Done, Frame, Step};
use crate::{Landmark, MobileId, MobileView, Point, Target};

/// How far above an area's centre [`Victims::InSight`] reaches.
const SIGHT_HEIGHTS: std::ops::RangeInclusive<i32> = 0..=3;

impl Step<'_> {
    pub(super) fn area(&mut self, area: &Area, frame: &Frame) -> Done {
        let Some((centre, victims)) = self.victims(area, frame)? else { return Ok(()) };
        let count = i64::try_from(victims.len()).unwrap_or(i64::MAX);
        let mut inside =
            Frame { centre: Some(centre), ..frame.on(frame.target) }.with("victims", count);
        for victim in victims {
            if area.who == Victims::InSight && self.is_spared_by_creature(frame.caster, victim) {
                continue;
            }
            inside.target = victim;
            self.run_on_victim(&area.effects, &mut inside)?;
        }
        Ok(())
    }

    /// Runs effects on one of several victims, which is an attack on it if the spell is harmful.
    pub(super) fn run_on_victim(&mut self, effects: &[Effect], frame: &mut Frame) -> Done {
        if frame.spell.and_then(|it| self.book.spell(it)).is_some_and(|it| it.harmful) {
            self.record_aggression(frame.caster, frame.target);
        }
        self.run_inside(effects, frame)
    }

    /// An area's centre and all whom it touches; `None` if it has no centre.
    pub(super) fn victims(
        &mut self,
        area: &Area,
        frame: &Frame,
    ) -> Done<Option<(Point, Vec<MobileId>)>> {
        let is_beam = area.shape != AreaShape::Circle;
        // A channel that is aimed at a place stays there. Other statuses go with their bearer.
        let stays = matches!(frame.aim, Target::Location(_)) && self.state.is_channelled(frame);
        let centre = match area.around_altar {
            true => self.altar_of(frame.caster),
            false if is_beam => self.position_of(frame.caster.into()).ok(),
            false if frame.centre.is_some() || frame.status.is_some() && !stays => {
                self.position_of(frame.target.into()).ok()
            }
            false => Some(frame.place),
        };
        let (Some(centre), Ok(radius)) = (centre, self.whole(&area.radius, frame)?.try_into())
        else {
            return Ok(None);
        };
        let mut found = self.near(centre, radius);
        found.retain(|&mobile| self.touches(area.who, frame, mobile));
        if is_beam {
            self.keep_covered(area, (centre, radius), frame, &mut found)?;
        }
        if area.who == Victims::InSight {
            found.retain(|&mobile| {
                let Ok(at) = self.position_of(mobile.into()) else { return false };
                SIGHT_HEIGHTS.contains(&at.z.saturating_sub(centre.z))
                    && self.world.in_sight(centre, at)
            });
        }
        Ok(Some((centre, found)))
    }

    /// Whether the caster is a creature, and the other is itself or a creature of its notoriety.
    fn is_spared_by_creature(&mut self, caster: MobileId, other: MobileId) -> bool {
        let (Ok(own), Ok(theirs)) = (self.mobile(caster), self.mobile(other)) else { return false };
        let is_alike = own.innocent && theirs.innocent || own.murderer && theirs.murderer;
        !own.player && !theirs.player && (caster == other || is_alike)
    }

    pub(super) fn altar_of(&mut self, mobile: MobileId) -> Option<Point> {
        let here = self.position_of(mobile.into()).ok()?;
        self.world.landmark(Landmark::Altar, here)
    }

    /// The mobiles within a radius, by id, so that the host's order does not matter.
    pub(crate) fn near(&mut self, centre: Point, radius: u32) -> Vec<MobileId> {
        let mut found = Vec::new();
        self.world.mobiles_near(centre, radius, &mut found);
        self.charge(cost::MOBILE_IN_AREA * found.len() as u64);
        found.sort_unstable();
        found.dedup();
        found.retain(|&it| {
            self.view(it).is_some_and(|view| view.position.distance(centre) <= radius)
        });
        found
    }

    pub(crate) fn touches(&mut self, who: Victims, frame: &Frame, mobile: MobileId) -> bool {
        let Some(&view) = self.view(mobile) else { return false };
        let caster = self.view(frame.caster).copied();
        let can_be_hurt = !view.dead && !view.invulnerable;
        let is_caster = mobile == frame.caster;
        match who {
            Victims::Ghosts => view.dead && view.player,
            Victims::Hidden => !view.dead && view.hidden && !view.staff,
            Victims::Summons => {
                self.state.summons.get(mobile).is_some() && !self.in_party(caster, &view)
            }
            Victims::AllButParty => can_be_hurt && (is_caster || !self.in_party(caster, &view)),
            Victims::Foes if frame.aim == Target::Mobile(mobile) => can_be_hurt,
            Victims::Foes | Victims::FoesAndCaster if is_caster => {
                can_be_hurt && who != Victims::Foes
            }
            Victims::Foes | Victims::FoesAndCaster => {
                let Some(own) = caster else { return false };
                let is_kin = view.owner == Some(frame.caster) || own.owner == Some(mobile);
                let owner = view.owner.and_then(|owner| self.view(owner));
                let is_a_players = view.player || owner.is_some_and(|owner| owner.player);
                let is_spared = view.innocent && is_a_players && own.player && !own.murderer;
                can_be_hurt && !view.staff && !is_kin && !is_spared && !self.in_party(caster, &view)
            }
            Victims::Living | Victims::InSight => !view.dead,
        }
    }

    /// Whether a mobile, or its master, is in the caster's party.
    fn in_party(&mut self, caster: Option<MobileView>, other: &MobileView) -> bool {
        let Some(party) = caster.and_then(|caster| caster.party) else { return false };
        let masters = other.owner.and_then(|owner| self.view(owner)?.party);
        other.party == Some(party) || masters == Some(party)
    }

    /// A place at the height of its ground, if it has any.
    pub(super) fn grounded(&self, at: Point) -> Option<Point> {
        Some(Point { z: self.world.tile(at).floor?, ..at })
    }

    /// The same, if no one alive stands there.
    pub(super) fn vacant(&mut self, at: Point) -> Option<Point> {
        let ground = self.grounded(at)?;
        (!self.near(at, 0).into_iter().any(|mobile| self.is_alive(mobile))).then_some(ground)
    }

    /// The first vacant place beside another, clockwise from the north.
    pub(super) fn vacant_beside(&mut self, at: Point) -> Option<Point> {
        const AROUND: [(i32, i32); 8] =
            [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        AROUND.into_iter().find_map(|(east, south)| self.vacant(at.offset(east, south)))
    }
}
