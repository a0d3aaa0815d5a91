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
        match self.first.iter().position(|(known, _)| *known == mobile) {
            Some(position) => &mut self.first[position].1,
            None => self.fetch(mobile, world),
        }
    }

    #[inline(never)]
    fn fetch(&mut self, mobile: MobileId, world: &dyn World) -> &mut Option<MobileView> {
        let position = self.first.len();
        if position == FEW {
            return self.others.entry(mobile).or_insert_with(|| world.mobile(mobile));
        }
        self.first.push((mobile, world.mobile(mobile)));
        &mut self.first[position].1
    }

    pub(super) fn clear(&mut self) {
        self.first.clear();
        if !self.others.is_empty() {
            self.others.clear();
        }
    }
}
