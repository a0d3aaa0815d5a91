//! What holds for any run of commands, under every rule set at once.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use spellwright_convert::{Preset, ReadOptions};
use spellwright_runtime::arena::{Arena, Entry, Venue};
use spellwright_runtime::{
    Cast, Change, Engine, Event, MobileId, MobileView, Point, Rulebook, Supply, World,
};
use spellwright_schema::{BookKind, Number, Skill};

use crate::support::repository;

static BOOK: LazyLock<Arc<Rulebook>> = LazyLock::new(|| {
    let mut options = ReadOptions::default();
    options.presets.push(Preset::Necromancy);
    Rulebook::new(spellwright_convert::read(&[repository("out").into()], &options).unwrap().pack)
});

const SCENE: [&str; 9] = [
    "set arena.regeneration=true caster.hits=400 caster.mana=600 caster.armed=true",
    "spawn rival caster at 1,1 criminal=true hits=300 mana=300 resisting_spells=40",
    "spawn lich at 5,3",
    "place rune rune in caster marked=6,6",
    "place chest container at 0,2",
    "place body corpse at 2,2 fame=3000",
    "place draught healing_draught in caster",
    "champion 0,0",
    "shrine 9,9",
];
const ACTORS: [&str; 5] = ["caster", "caster", "rival", "target", "lich"];
const AIMS: [&str; 12] = [
    "me", "caster", "target", "rival", "lich", "summon", "created", "rune", "chest", "body", "0,1",
    "3,3",
];
const ACTIONS: [&str; 24] = [
    "cast SPELL at AIM",
    "cast SPELL at AIM",
    "cast SPELL at AIM",
    "cast SPELL",
    "cast SPELL",
    "cast SPELL",
    "begin SPELL at AIM",
    "begin SPELL",
    "cast SPELL at AIM from scroll",
    "aim AIM",
    "cancel",
    "accept",
    "walk AIM",
    "hit AIM 9",
    "attack AIM",
    "wait 0.3",
    "wait 4",
    "wait 40",
    "meditate",
    "use AIM",
    "release AIM",
    "kill AIM",
    "remove AIM",
    "extend bark_cloak",
];

fn lines() -> impl Strategy<Value = Vec<String>> {
    let line = any::<[Index; 4]>().prop_map(|[actor, action, spell, aim]| {
        let spells: Vec<_> =
            BOOK.spells().map(|(_, it)| format!("{}:{}", it.system, it.key)).collect();
        let action = action
            .get(&ACTIONS)
            .replace("SPELL", spell.get::<String>(&spells))
            .replace("AIM", aim.get::<&str>(&AIMS));
        format!("{}: {action}", actor.get(&ACTORS))
    });
    prop::collection::vec(line, 10..50)
}

fn scene<'a>(venue: &'a Venue<'a>, seed: u64) -> Arena<'a> {
    let mut arena = Arena::new(venue, seed);
    SCENE.iter().for_each(|line| arena.perform(line).unwrap());
    arena.take_log();
    arena
}

fn perform(arena: &mut Arena<'_>, line: &str) -> (bool, Vec<Entry>) {
    (arena.perform(line).is_ok(), arena.take_log())
}

/// A world that refuses to give up what it does not have.
struct Strict {
    views: [MobileView; 2],
    reagents: u32,
}

impl World for Strict {
    fn mobile(&self, mobile: MobileId) -> Option<MobileView> {
        self.views.get(mobile.0 as usize).copied()
    }

    fn skill(&self, _: MobileId, _: Skill) -> Number {
        75.into()
    }

    fn mobiles_near(&self, _: Point, _: u32, found: &mut Vec<MobileId>) {
        found.extend([MobileId(0), MobileId(1)]);
    }

    fn carried(&self, _: MobileId, supply: &Supply) -> u32 {
        if supply.template == "mandrake_root" { self.reagents } else { u32::MAX }
    }

    fn spells_known(&self, _: MobileId, _: BookKind) -> u64 {
        u64::MAX
    }

    fn new_id(&mut self) -> u32 {
        7
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::SetPool { mobile, pool, value } => {
                assert!(value >= 0);
                self.views[mobile.0 as usize].gauge_mut(pool).now = value;
            }
            Change::Take { supply, amount, .. } if supply.template == "mandrake_root" => {
                self.reagents =
                    self.reagents.checked_sub(amount).expect("more is taken than there is");
            }
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_run_that_is_restored_after_every_line_is_the_same_run(seed: u64, lines in lines()) {
        let venue = Venue::new(&BOOK);
        let (mut steady, mut restored) = (scene(&venue, seed), scene(&venue, seed));
        for line in &lines {
            restored = Arena::restore(&venue, &restored.save()).unwrap();
            let done = perform(&mut steady, line);
            prop_assert_eq!(&done, &perform(&mut restored, line), "{}", line);
        }
    }

    #[test]
    fn nothing_is_paid_that_is_not_there(seed: u64, casts: Vec<(bool, Index, u8)>) {
        let mut view = MobileView::default();
        (view.player, view.hits.now, view.hits.max, view.mana.now, view.mana.max) = (true, 9999, 9999, 90, 90);
        let (mut world, mut engine) = (Strict { views: [view; 2], reagents: 3 }, Engine::new(BOOK.clone(), seed));
        let spells: Vec<_> = BOOK.spells().filter(|(_, spell)| spell.system == "uo").map(|(id, _)| id).collect();
        let mut mana = [90; 2];
        for (second, spell, pause) in casts {
            let cast = Cast::new(MobileId(second.into()), *spell.get(&spells)).at(MobileId((!second).into()));
            let _ = engine.handle(&mut world, engine.now() + u64::from(pause) * 20, cast);
            for timed in engine.drain_events() {
                let (mobile, by) = match timed.event {
                    Event::Paid { mobile, amount, .. } | Event::Drained { target: mobile, amount, pool: spellwright_schema::Pool::Mana } => (mobile, -amount),
                    Event::Healed { target, amount, pool: spellwright_schema::Pool::Mana, .. } => (target, amount),
                    _ => continue,
                };
                mana[mobile.0 as usize] += by;
            }
            prop_assert_eq!(mana, world.views.map(|view| view.mana.now));
        }
    }

    #[test]
    fn a_damaged_save_is_refused_or_runs_on(lines in lines(), edits: [(Index, u8); 3]) {
        let venue = Venue::new(&BOOK);
        let mut arena = scene(&venue, 1);
        lines.iter().for_each(|line| drop(arena.perform(line)));
        let mut save = arena.save().into_bytes();
        for (at, digit) in edits {
            let digits: Vec<usize> = (0..save.len()).filter(|&at| save[at].is_ascii_digit()).collect();
            let at = *at.get(&digits);
            save.splice(at..=at, ["0", "7", "4294967295", "18446744073709551615", "-1"][usize::from(digit) % 5].bytes());
        }
        if let Ok(mut arena) = Arena::restore(&venue, &String::from_utf8(save).unwrap()) {
            let before = arena.now();
            lines.iter().for_each(|line| drop(arena.perform(line)));
            prop_assert!(arena.now() >= before);
        }
    }
}
