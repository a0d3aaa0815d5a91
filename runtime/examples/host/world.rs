//! A host's own world: a list of beings on an open plain.

use spellwright_runtime::{Change, Gauge, MobileId, MobileView, Point, Supply, World, WoundView};
use spellwright_schema::{BookKind, Element, Number, Skill, Stat};

pub(crate) struct Being {
    pub(crate) view: MobileView,
    /// Its points in every skill.
    pub(crate) skill: Number,
    /// One pouch serves for every reagent.
    pub(crate) reagents: u32,
    /// The element that does it half damage.
    pub(crate) resists: Option<Element>,
}

#[derive(Default)]
pub(crate) struct Plain {
    pub(crate) beings: Vec<Being>,
    last_id: u32,
}

impl Plain {
    pub(crate) fn add_player(&mut self, at: Point, skill: i32, gauges: i32) -> MobileId {
        let mut view = MobileView::default();
        (view.position, view.player, view.human) = (at, true, true);
        [view.hits, view.mana, view.stamina] = [Gauge::full(gauges); 3];
        [view.strength, view.dexterity, view.intelligence] = [100; 3];
        self.beings.push(Being { view, skill: skill.into(), reagents: u32::MAX, resists: None });
        MobileId(self.beings.len() as u32 - 1)
    }

    fn being(&self, mobile: MobileId) -> Option<&Being> {
        self.beings.get(mobile.0 as usize)
    }

    fn change(&mut self, mobile: MobileId, change: impl FnOnce(&mut Being)) {
        self.beings.get_mut(mobile.0 as usize).map(change);
    }
}

impl World for Plain {
    fn mobile(&self, mobile: MobileId) -> Option<MobileView> {
        self.being(mobile).map(|being| being.view)
    }

    fn skill(&self, mobile: MobileId, _: Skill) -> Number {
        self.being(mobile).map(|being| being.skill).unwrap_or_default()
    }

    fn mobiles_near(&self, centre: Point, radius: u32, found: &mut Vec<MobileId>) {
        let near =
            (0..).zip(&self.beings).filter(|(_, it)| it.view.position.distance(centre) <= radius);
        found.extend(near.map(|(id, _)| MobileId(id)));
    }

    fn carried(&self, mobile: MobileId, _: &Supply) -> u32 {
        self.being(mobile).map_or(0, |being| being.reagents)
    }

    fn spells_known(&self, _: MobileId, _: BookKind) -> u64 {
        u64::MAX
    }

    fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        u32::MAX - self.last_id
    }

    fn mitigate(&self, wound: &WoundView<'_>) -> i32 {
        let resists = self.being(wound.victim).and_then(|being| being.resists);
        if resists.is_some() && resists == wound.element { wound.amount / 2 } else { wound.amount }
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::SetPool { mobile, pool, value } => {
                self.change(mobile, |it| it.view.gauge_mut(pool).now = value)
            }
            Change::Modify { mobile, stat, by } => self.change(mobile, |it| match stat {
                Stat::Strength => it.view.strength += by,
                Stat::Dexterity => it.view.dexterity += by,
                Stat::Intelligence => it.view.intelligence += by,
                _ => {}
            }),
            Change::Take { from, amount, .. } => self.change(from, |it| it.reagents -= amount),
            Change::Move { mobile, to } => self.change(mobile, |it| it.view.position = to),
            Change::Die { mobile, .. } => self.change(mobile, |it| it.view.dead = true),
            // This world has no items, summons or law. A host takes on what its spells need.
            _ => {}
        }
    }
}
