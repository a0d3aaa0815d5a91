//! The maximums that a creature really has on its server.

use super::resolve::resolve_templates;
use crate::{Mobile, Pack};

/// UOX3 keeps a maximum in 16 bits, and takes the stat in place of a roll that wraps below zero.
const MOST: i32 = i16::MAX as i32;

impl Pack {
    /// The mobiles with inheritance resolved, and without the maximums that their server drops.
    pub fn mobiles_in_force(&self) -> Vec<Mobile> {
        let mut mobiles = resolve_templates(self);
        if self.follows_uox3() {
            mobiles.iter_mut().for_each(drop_large_maximums);
        }
        mobiles
    }
}

fn drop_large_maximums(mobile: &mut Mobile) {
    let pools = [
        (&mut mobile.hits, mobile.strength),
        (&mut mobile.mana, mobile.intelligence),
        (&mut mobile.stamina, mobile.dexterity),
    ];
    for (pool, stat) in pools {
        let Some(mut rolls) = pool.filter(|rolls| rolls.high > MOST) else { continue };
        let may_be_kept = rolls.low <= MOST;
        (rolls.low, rolls.high) = (stat.map_or(rolls.low, |stat| stat.low.min(rolls.low)), MOST);
        *pool = if may_be_kept { Some(rolls) } else { stat };
    }
}
