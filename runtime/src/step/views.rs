//! The mobiles that a step has read, as its changes have left them.

use foldhash::HashMap;
use spellwright_schema::DeclaredName;

use super::skills::KnownSkills;
use crate::reuse::clone_by_field;
use crate::{MobileId, MobileView, World};

/// Most steps touch one or two mobiles, and a search of so few beats hashing.
const FEW: usize = 4;

pub(crate) type ChangedPools = HashMap<(MobileId, DeclaredName), i64>;

#[derive(Debug, Default)]
pub(super) struct Views {
    first: Vec<(MobileId, Option<MobileView>)>,
    others: HashMap<MobileId, Option<MobileView>>,
    pub(super) skills: KnownSkills,
    pub(super) changed_pools: ChangedPools,
}

clone_by_field!(Views { first, others, skills, changed_pools });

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
        if self.first.len() == FEW {
            return self.among_others(mobile, world);
        }
        let (_, slot) = self.first.push_mut((mobile, None));
        *slot = world.mobile(mobile);
        slot
    }

    #[inline(never)]
    fn among_others(&mut self, mobile: MobileId, world: &dyn World) -> &mut Option<MobileView> {
        self.others.entry(mobile).or_insert_with(|| world.mobile(mobile))
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.first.clear();
        self.skills.clear();
        if !(self.others.is_empty() && self.changed_pools.is_empty()) {
            self.clear_maps();
        }
    }

    #[cold]
    fn clear_maps(&mut self) {
        self.others.clear();
        self.changed_pools.clear();
    }
}
