//! Cones, lines and chains. The geometry is in whole numbers, so it is the same on every machine.

use std::collections::BTreeSet;

use spellwright_schema::{Area, AreaShape, Chain};

use crate::step::{Done, Frame, Step};
use crate::{MobileId, Point};

/// Tiles east and south from one place to another.
fn offset(from: Point, to: Point) -> (i128, i128) {
    (i128::from(to.x) - i128::from(from.x), i128::from(to.y) - i128::from(from.y))
}

/// A cone or a line that starts at `origin` and points at `aim`.
struct Beam {
    shape: AreaShape,
    origin: Point,
    aim: Point,
    length: i128,
    width: i128,
}

impl Beam {
    /// Whether the middle of a tile lies between its two sides.
    fn covers(&self, tile: Point) -> bool {
        let ((east, south), (x, y)) = (offset(self.origin, self.aim), offset(self.origin, tile));
        // The tile's distances along the axis and from it, each times the distance to the aim.
        let (along, across) = (x * east + y * south, (x * south - y * east).abs());
        along > 0
            && match self.shape {
                AreaShape::Cone => 2 * self.length * across <= self.width * along,
                AreaShape::Line | AreaShape::Circle => {
                    let edge = self.width.pow(2).saturating_mul(east * east + south * south);
                    (2 * across).saturating_pow(2) <= edge
                }
            }
    }
}

impl Step<'_> {
    /// Keeps those of the mobiles near a cone's or a line's origin that it covers, and that are in sight.
    pub(super) fn keep_covered(
        &mut self,
        area: &Area,
        (origin, radius): (Point, u32),
        frame: &Frame,
        found: &mut Vec<MobileId>,
    ) -> Done {
        // It follows a mobile that has moved since the cast.
        let followed = Some(frame.target).filter(|&target| target != frame.caster);
        let aim = followed.and_then(|it| self.position_of(it.into()).ok()).unwrap_or(frame.place);
        let (shape, length) = (area.shape, i128::from(radius));
        let width = match &area.width {
            Some(width) => self.whole(width, frame)?.max(0).into(),
            None if shape == AreaShape::Cone => 2 * length,
            None => 1,
        };
        let beam = Beam { shape, origin, aim, length, width };
        found.retain(|&mobile| {
            let at = self.position_of(mobile.into());
            at.is_ok_and(|at| beam.covers(at) && self.world.in_sight(origin, at))
        });
        Ok(())
    }

    pub(super) fn chain(&mut self, chain: &Chain, frame: &Frame) -> Done {
        let jumps = self.whole(&chain.jumps, frame)?.max(0);
        let radius = self.whole(&chain.radius, frame)?.max(0).unsigned_abs();
        let Ok(mut from) = self.position_of(frame.caster.into()) else { return Ok(()) };
        let (mut victim, mut touched) = (frame.target, BTreeSet::from([frame.caster]));
        touched.extend(frame.reflector);
        for jump in 0..=jumps {
            self.check_limits(frame)?;
            // Before the effects, which may move the victim or take it out of the world.
            let Ok(at) = self.position_of(victim.into()) else { break };
            let mut inside = Frame { centre: Some(from), ..frame.on(victim) }.with("jump", jump);
            self.run_on_victim(&chain.effects, &mut inside)?;
            touched.insert(victim);
            let next = (jump < jumps).then(|| self.next_link(chain, (at, radius), frame, &touched));
            let Some(next) = next.flatten() else { break };
            (victim, from) = (next, at);
        }
        Ok(())
    }

    /// The nearest as the crow flies, and of those as near the one with the lowest id.
    fn next_link(
        &mut self,
        chain: &Chain,
        (from, radius): (Point, u32),
        frame: &Frame,
        touched: &BTreeSet<MobileId>,
    ) -> Option<MobileId> {
        let untouched = self.near(from, radius).into_iter().filter(|it| !touched.contains(it));
        let reachable = untouched.filter_map(|mobile| {
            let at = self.position_of(mobile.into()).ok()?;
            let (east, south) = offset(from, at);
            (self.touches(chain.who, frame, mobile) && self.world.in_sight(from, at))
                .then_some((east * east + south * south, mobile))
        });
        reachable.min().map(|(_, mobile)| mobile)
    }
}
