//! The mobiles that a step has read, as its changes have left them.

use foldhash::HashMap;

use crate::{MobileId, MobileView, World};

/// Most steps touch one or two mobiles, and a search of so few beats hashing.
const FEW: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Views {
    first: Vec<(MobileId, Option<MobileView>)>,
    others: HashMap<MobileId, Option<MobileView>>,
}

impl Views {
    #[inline]
    pub(super) fn slot(&mut self, mobile: MobileId, world: &dyn World) -> &mut Option<MobileView> {
        let position = match self.first.iter().position(|(known, _)| *known == mobile) {
            Some(position) => position,
            None if self.first.len() < FEW => {
                self.first.push((mobile, world.mobile(mobile)));
                self.first.len() - 1
            }
            None => return self.others.entry(mobile).or_insert_with(|| world.mobile(mobile)),
        };
        &mut self.first[position].1
    }

    pub(super) fn clear(&mut self) {
        self.first.clear();
        self.others.clear();
    }
}
