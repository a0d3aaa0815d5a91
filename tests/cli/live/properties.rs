//! Whatever happens to the pack, the server and the players, no spell outlasts its time.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use spellwright_convert::ReadOptions;
use spellwright_runtime::Rulebook;
use spellwright_runtime::arena::{Arena, Venue};
use spellwright_schema::{Action, Pack, Spell};

use super::CLASSIC;
use crate::support::repository;

const PLAYERS: [&str; 3] = ["caster", "rival", "target"];
const LASTING: [&str; 30] = [
    "strength",
    "agility",
    "bless",
    "curse",
    "weaken",
    "feeblemind",
    "protection",
    "night_sight",
    "reactive_armor",
    "poison",
    "paralyze",
    "invisibility",
    "incognito",
    "polymorph choose 1",
    "wall_of_stone",
    "fire_field",
    "energy_field",
    "summon_creature",
    "blade_spirits",
    "explosion",
    "attune",
    "expose",
    "roar",
    "holy_ward",
    "mend",
    "blizzard",
    "slow_siphon",
    "arc",
    "shove",
    "fury",
];
const BASE: [(&str, &str); 10] = [
    ("druidism", "60"),
    ("has.channeling", "false"),
    ("strength", "100"),
    ("dexterity", "100"),
    ("intelligence", "100"),
    ("armor", "0"),
    ("light", "0"),
    ("disguised", "false"),
    ("hidden", "false"),
    ("frozen", "false"),
];

/// The lasting spells alone, since a pack is copied and fingerprinted for every patch.
static PACK: LazyLock<Pack> = LazyLock::new(|| {
    let mut pack = CLASSIC.clone();
    let own = [repository("tests/scenarios/authoring").into()];
    let mut own = spellwright_convert::read(&own, &ReadOptions::default()).unwrap().pack;
    // Without an end, the ward would rightly outlast every timer.
    for spell in &mut own.spells {
        spell.for_each_effect_mut(|effect| {
            if let Action::Status(status) = &mut effect.action {
                status.lasts = "90".parse().ok();
            }
        });
    }
    pack.spells.extend(own.spells);
    pack.systems.extend(own.systems);
    let is_lasting = |key: &str| LASTING.iter().any(|it| it.split(' ').next() == Some(key));
    pack.spells.retain(|spell| is_lasting(&spell.key));
    pack.items.retain(|item| !item.id.contains("scroll"));
    pack
});

/// What a patch does to one spell.
#[derive(Clone, Copy, Debug)]
enum Edit {
    Keep,
    Delete,
    Rename,
    Reword,
    TakeEffectsOf(Index),
    MoveToNoSystem,
}

fn patch() -> impl Strategy<Value = Vec<Edit>> {
    let edit = prop_oneof![
        6 => Just(Edit::Keep),
        3 => select(&[Edit::Delete, Edit::Rename, Edit::Reword, Edit::MoveToNoSystem][..]),
        1 => any::<Index>().prop_map(Edit::TakeEffectsOf),
    ];
    prop::collection::vec(edit, LASTING.len())
}

fn patched(edits: &[Edit]) -> Arc<Rulebook> {
    let edit = |(spell, edit): (&Spell, &Edit)| {
        let mut spell = spell.clone();
        match edit {
            Edit::Keep => {}
            Edit::Delete => return None,
            Edit::Rename => spell.key = format!("a_{}", spell.key).as_str().into(),
            Edit::Reword => spell.name.push('!'),
            Edit::TakeEffectsOf(other) => spell.effects = other.get(&PACK.spells).effects.clone(),
            Edit::MoveToNoSystem => spell.system = "list".into(),
        }
        Some(spell)
    };
    let mut pack = PACK.clone();
    pack.spells = PACK.spells.iter().zip(edits).filter_map(edit).collect();
    // A patch that deletes the first spell also takes the declarations away.
    if matches!(edits[0], Edit::Delete) {
        for system in &mut pack.systems {
            (system.skills, system.elements, system.pools) = Default::default();
        }
    }
    Rulebook::new(pack)
}

fn line() -> impl Strategy<Value = String> {
    let who = || select(&PLAYERS[..]);
    let cast = (
        select(&PLAYERS[..2]),
        select(&["cast", "cast", "begin"][..]),
        select(&LASTING[..]),
        who(),
    );
    prop_oneof![
        8 => cast.prop_map(|(actor, verb, spell, aim)| format!("{actor}: {verb} {spell} at {aim}")),
        2 => select(&["wait 0.5", "wait 9", "wait 100", "restart"][..]).prop_map(String::from),
        1 => who().prop_map(|name| format!("logout {name}")),
        1 => who().prop_map(|name| format!("{name}: walk north")),
        2 => who().prop_map(|name| format!("login {name}")),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Config::default() })]

    #[test]
    fn once_all_timers_have_run_nothing_of_any_spell_is_left(
        seed: u64,
        releases in prop::collection::vec((patch(), prop::collection::vec(line(), 8..24)), 2..5),
    ) {
        let book = patched(&[Edit::Keep; LASTING.len()]);
        let venue = Venue::new(&book);
        let mut arena = Arena::new(&venue, seed);
        arena.perform("spawn rival caster at 1,2").unwrap();
        arena.perform("set arena.fights=false").unwrap();
        for name in PLAYERS {
            arena.perform(&format!("set {name}.hits=9999 {name}.mana=9999 {name}.druidism=60")).unwrap();
        }
        // Every run has something to lose.
        arena.perform("cast bless at target").unwrap();
        prop_assert_eq!(arena.get("target.strength").unwrap(), "111");
        arena.perform("cast attune at target").unwrap();
        prop_assert_eq!(arena.get("target.druidism").unwrap(), "90");
        let mut save = arena.save();
        for (edits, lines) in &releases {
            let book = patched(edits);
            let venue = Venue::new(&book);
            let mut arena = Arena::restore(&venue, &save).unwrap();
            lines.iter().for_each(|line| drop(arena.perform(line)));
            save = arena.save();
        }

        let mut arena = Arena::restore(&venue, &save).unwrap();
        PLAYERS.iter().for_each(|name| drop(arena.perform(&format!("login {name}"))));
        arena.wait(7 * 86_400_000).unwrap();
        prop_assert_eq!(arena.engine().next_deadline(), None);
        for name in PLAYERS {
            prop_assert_eq!(arena.engine().statuses(arena.mobile(name).unwrap()).count(), 0);
            for (key, base) in BASE {
                prop_assert_eq!(arena.get(&format!("{name}.{key}")).unwrap(), base, "{}.{}", name, key);
            }
        }
        let world: serde_json::Value = serde_json::from_str(&arena.save()).unwrap();
        prop_assert_eq!(world["arena"]["actors"].as_object().unwrap().len(), PLAYERS.len());
        prop_assert!(!world["arena"]["things"].to_string().contains("conjured"));
    }
}
