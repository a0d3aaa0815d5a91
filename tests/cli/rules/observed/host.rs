//! A host that sets up what a row of observations describes.

use std::sync::Arc;

use spellwright_runtime::{
    ByElement, Change, Command, Defenses, Engine, Gauge, ItemId, ItemView, MobileId, MobileView,
    Point, Rulebook, SpellId, Supply, World,
};
use spellwright_schema::{Action, BookKind, Effect, Number, Skill, Stat};

use super::Row;

pub(super) const CASTER: MobileId = MobileId(0);
pub(super) const TARGET: MobileId = MobileId(1);
/// The scroll or wand that the caster carries.
pub(super) const ITEM: ItemId = ItemId(100);
/// The rating of each piece of the stock shard's plate armor.
const PLATE: i32 = 40;

#[derive(Clone)]
pub(super) struct Being {
    pub(super) view: MobileView,
    skills: Vec<(Skill, i32)>,
    /// In tenths, as the others.
    other_skills: i32,
    defenses: Defenses,
    hits_follow_strength: bool,
}

#[derive(Clone, Default)]
pub(super) struct Field {
    pub(super) beings: Vec<Being>,
    pub(super) reagents_taken: u32,
    /// Whether the last summoned creature takes orders.
    pub(super) summon_obeys: bool,
    item: ItemView,
    last_id: u32,
}

pub(super) fn spell(book: &Rulebook, id: i32) -> SpellId {
    book.spells().find(|(_, spell)| spell.id.map(i32::from) == Some(id)).unwrap().0
}

impl Being {
    /// The `caster` or `target` of a row.
    fn of(row: Row, role: &str, mana: i32) -> Self {
        let get = |name: &str| row.get(&format!("{role}_{name}"));
        let kind = if role == "caster" && row.get("spattack").is_some() {
            "monster_npc"
        } else {
            row.word(role)
        };
        let (mut view, stat) = (MobileView::default(), row.get("str_dex_int").unwrap_or(100));
        (view.player, view.human) = (matches!(kind, "" | "player"), kind != "monster_npc");
        [view.strength, view.dexterity, view.intelligence] =
            [stat, stat, get("int").unwrap_or(stat)];
        let fixed_max = get("fixed_max_hits").unwrap_or(1000);
        view.hits = Gauge {
            now: get("hits").unwrap_or(500),
            max: if fixed_max == 0 { view.strength } else { fixed_max },
        };
        view.mana = Gauge { now: get("mana").unwrap_or(mana), max: view.intelligence };
        view.stamina = Gauge::full(view.dexterity);
        view.spell_circles = row.number("spattack").try_into().unwrap();

        let mut defenses = Defenses::default();
        defenses.own = ByElement::all(get("own_resistance").unwrap_or(0));
        let pieces = if get("torso_piece_only").is_some() { 1 } else { 6 };
        defenses.worn[..pieces].fill(ByElement::all(get("worn_resistance").unwrap_or(0)));
        defenses.natural_armor = get("def").unwrap_or(0);
        defenses.hindering_armor = [PLATE * row.number("stock_plate"); 6];
        let skills = [
            (Skill::Magery, "magery"),
            (Skill::EvaluatingIntelligence, "eval_int"),
            (Skill::ResistingSpells, "resist"),
            (Skill::Poisoning, "poisoning"),
            (Skill::Meditation, "meditation"),
        ];
        let skills =
            skills.into_iter().filter_map(|(skill, name)| Some((skill, get(name)?))).collect();
        Self {
            view,
            skills,
            other_skills: row.number("base"),
            defenses,
            hits_follow_strength: fixed_max == 0,
        }
    }
}

impl Field {
    /// An engine and a world that are ready for a row's cast.
    pub(super) fn staged(book: &Arc<Rulebook>, row: Row) -> (Engine, Self) {
        let mut target = Being::of(row, "target", 100);
        target.view.position = Point::new(row.get("dx").unwrap_or(2), row.number("dy"));
        let mut field =
            Self { beings: vec![Being::of(row, "caster", 60)], last_id: ITEM.0, ..Self::default() };
        field.beings.extend(vec![target; 1 + row.number("bystanders") as usize]);
        field.item.carrier = Some(CASTER);
        if row.word("source") == "scroll" {
            field.item.template =
                book.spell(spell(book, row.number("spell"))).unwrap().scroll.clone().unwrap();
        }
        let mut engine = Engine::new(book.clone(), 0);
        let poison = |key| {
            row.get(key).map(|level| Action::Poison { level: Number::from(level - 1).into() })
        };
        let before = [
            (CASTER, poison("caster_poison_level")),
            (TARGET, poison("target_poison_level")),
            (TARGET, row.get("target_reflecting").map(|_| Action::Reflect { lasts: None })),
        ];
        for (caster, action) in before.into_iter().filter_map(|(who, it)| Some((who, it?))) {
            let (hits, effects) =
                (field.beings[caster.0 as usize].view.hits, [Effect::from(action)].into());
            engine
                .handle(
                    &mut field,
                    0,
                    Command::Apply { caster, target: caster.into(), spell: None, effects },
                )
                .unwrap();
            // The observer set the poison, and did not let it tick.
            field.beings[caster.0 as usize].view.hits = hits;
        }
        engine.drain_events().for_each(drop);
        (engine, field)
    }

    fn being(&self, mobile: MobileId) -> Option<&Being> {
        self.beings.get(mobile.0 as usize)
    }
}

impl World for Field {
    fn mobile(&self, mobile: MobileId) -> Option<MobileView> {
        self.being(mobile).map(|being| being.view)
    }

    fn skill(&self, mobile: MobileId, skill: Skill) -> Number {
        let being = self.being(mobile).unwrap();
        let own = being.skills.iter().find(|(known, _)| *known == skill);
        Number::ratio(own.map_or(being.other_skills, |own| own.1).into(), 10).unwrap()
    }

    fn mobiles_near(&self, _: Point, _: u32, found: &mut Vec<MobileId>) {
        found.extend((0..self.beings.len() as u32).map(MobileId));
    }

    fn carried(&self, _: MobileId, _: &Supply) -> u32 {
        100
    }

    fn spells_known(&self, _: MobileId, _: BookKind) -> u64 {
        u64::MAX
    }

    fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    fn item(&self, item: ItemId) -> Option<ItemView> {
        (item == ITEM).then(|| self.item.clone())
    }

    fn defenses(&self, mobile: MobileId) -> Defenses {
        self.being(mobile).unwrap().defenses
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::SetPool { mobile, pool, value } => {
                self.beings[mobile.0 as usize].view.gauge_mut(pool).now = value
            }
            Change::Modify { mobile, stat, by } => {
                let Being { view, hits_follow_strength, .. } = &mut self.beings[mobile.0 as usize];
                let (value, most) = match stat {
                    Stat::Strength => {
                        (&mut view.strength, hits_follow_strength.then_some(&mut view.hits.max))
                    }
                    Stat::Dexterity => (&mut view.dexterity, Some(&mut view.stamina.max)),
                    Stat::Intelligence => (&mut view.intelligence, Some(&mut view.mana.max)),
                    _ => return,
                };
                most.into_iter().chain([value]).for_each(|it| *it += by);
            }
            Change::Take { amount, .. } => self.reagents_taken += amount,
            Change::Spawn { obeys, .. } => self.summon_obeys = obeys,
            _ => {}
        }
    }
}
