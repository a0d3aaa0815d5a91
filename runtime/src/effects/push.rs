//! Knocking back and pulling.

use spellwright_schema::Formula;

use crate::step::work::cost;
use crate::step::{Done, Frame, Step};
use crate::{Change, Event, Point};

impl Step<'_> {
    /// Mobiles do not stop a push, so the order of an area's victims does not matter.
    pub(super) fn push(&mut self, tiles: &Formula, frame: &Frame) -> Done {
        let (tiles, mobile) = (self.whole(tiles, frame)?, frame.target);
        // With `on`, it is pushed away from the mobile that would have been the target.
        let source = match (frame.named_target, frame.centre) {
            (None, Some(centre)) => Ok(centre),
            (other, _) => self.position_of(other.unwrap_or(frame.caster).into()),
        };
        let (Ok(source), Ok(from)) = (source, self.position_of(mobile.into())) else {
            return Ok(());
        };
        let gap = source.distance(from);
        if gap == 0 || source.map != from.map || !self.can_be_hurt(mobile) {
            return Ok(());
        }
        // A pull stops beside its source.
        let steps = tiles.unsigned_abs().min(if tiles < 0 { gap - 1 } else { u32::MAX });
        let mut to = from;
        for step in 1..=i64::from(steps) {
            self.charge(cost::LOOKUP);
            self.check_work()?;
            let next = along_line(source, from, step * i64::from(tiles.signum()));
            let next = next.and_then(|next| self.grounded(Point { z: to.z, ..next }));
            let Some(next) = next.filter(|&next| self.world.in_sight(to, next)) else { break };
            to = next;
        }
        let Some(view) = self.view_mut(mobile).filter(|_| to != from) else { return Ok(()) };
        view.position = to;
        self.change(Change::Move { mobile, to });
        self.emit(Event::Pushed { mobile, from, to });
        self.on_moved(mobile)
    }
}

/// The tile so many steps past `through`, on the line from `from`. Halves round away from `through`,
/// so that mirrored pushes end on mirrored tiles.
fn along_line(from: Point, through: Point, steps: i64) -> Option<Point> {
    let length = i128::from(from.distance(through));
    let coordinate = |from: i32, through: i32| {
        let scaled = (i128::from(through) - i128::from(from)) * i128::from(steps);
        let offset = (2 * scaled + scaled.signum() * length).checked_div(2 * length)?;
        i32::try_from(i128::from(through) + offset).ok()
    };
    Some(Point { x: coordinate(from.x, through.x)?, y: coordinate(from.y, through.y)?, ..through })
}
