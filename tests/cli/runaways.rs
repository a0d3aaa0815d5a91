//! Spells that would run on for ever or fill the memory, and the limit that ends each.

use spellwright_runtime::Rulebook;
use spellwright_runtime::arena::{Arena, Venue};
use spellwright_schema::{Attachment, Limits, SourceFile};

use crate::arena::pack_with;
use crate::rules::classic;
use crate::support::{Folder, Run};

/// A twentieth of the usual limit, which keeps an unoptimised build quick.
const LESS_WORK: [&str; 2] = ["--max-work", "2000000"];

/// A pack whose spell `odd` has these effects, with a scenario that casts it and waits.
fn with_effects(effects: &str) -> Folder {
    let folder = pack_with(effects);
    let scenario = "[[scenario]]\nname = \"it ends\"\nact = [\"cast odd\", \"wait 60\"]\n";
    folder.write("p/tests/odd.toml", scenario);
    folder
}

/// The same, with a script whose `cast` is `body`.
fn with_script(body: &str) -> Folder {
    let folder = with_effects("");
    let script = format!("odd = {{}}\nfunction odd.cast(caster, target)\n  {body}\nend\n");
    folder.write("p/scripts/spells/odd.lua", script);
    folder
}

fn with_less_work(folder: &Folder, command: &[&str]) -> Run {
    folder.run(&[command, &LESS_WORK].concat())
}

#[track_caller]
fn stops(folder: &Folder, flag: &str) {
    with_less_work(folder, &["test", "p"]).exits(1).says(&format!("raise it with {flag}"));
}

const BUSY_TIMER: &str = "for i = 1, 100000 do end timer.start('cast', 0)";
const BIG_DICE: &str = r#"{ kind = "damage", amount = "1000000d2" }"#;

#[test]
fn a_script_is_charged_for_what_it_asks_of_the_engine() {
    let dice = with_script("for i = 1, 20000 do dice.roll('1000000d6') end");
    with_less_work(&dice, &["cast", "p", "odd"]).exits(1).says("odd.lua:3: ").says("--max-work");
    for body in [
        "for i = 1, 20000 do pcall(dice.roll, '1000000d6') end",
        "dice.roll(('1000000d6 + '):rep(300) .. '1')",
        "local sum = ('1 + '):rep(1000) .. '1' for i = 1, 20000 do dice.roll(sum) end",
        "local wrong = { kind = 'no', text = ('x'):rep(4000) } for i = 1, 5000 do pcall(spell.apply, wrong) end",
        "local a, b = { x = 0, y = 0 }, { x = 1000, y = 9 } for i = 1, 9000 do world.in_sight(a, b) end",
    ] {
        stops(&with_script(body), "--max-work");
    }
}

#[test]
fn a_script_that_restarts_itself_meets_a_limit() {
    let again = |body: &str| with_script(&format!("{body} timer.start('cast', 0)"));
    for body in [
        "for i = 1, 100000 do end",
        "for i = 1, 200 do world.set_prop('k', ('x'):rep(4000)) end",
        "for i = 1, 30 do local _ = ('x'):rep(100000) end",
        "string.find(('a'):rep(100), 'a*a*b')",
    ] {
        stops(&again(body), "--max-work");
    }
    let talker =
        again("local text = ('x'):rep(4000) for i = 1, 100 do mobile.message(caster, text) end");
    talker.run(&["test", "p", "--max-events", "5000"]).exits(1).says("--max-events");
    let hoarder = again(
        "local text = ('x'):rep(4000) for i = 1, 100 do world.set_prop(world.now_ms() .. ':' .. i, text) end",
    );
    hoarder.run(&["test", "p"]).exits(1).says("--max-property-bytes");
}

#[test]
fn long_strings_make_every_instruction_dearer() {
    let make = "local a, b = ('x'):rep(900000), ('x'):rep(900000)";
    let looping = |body: &str| with_script(&format!("{make} for i = 1, 20000 do {body} end"));
    stops(&looping("local _ = a == b"), "--max-work");
    stops(&looping("tonumber(a)"), "--max-instructions");
}

#[test]
fn nul_bytes_make_comparing_strings_dearer() {
    let comparing = |byte: &str| {
        with_script(&format!(
            "local a = ({byte}):rep(7000) local b = a .. 'x' for i = 1, 5000 do local _ = a < b end"
        ))
    };
    for nul in [r"'\0'", r"'\000'", r"'\x00'", r"'\u{00}'", "string.char(0)", "('%c'):format(0)"] {
        stops(&comparing(nul), "--max-work");
    }
    let named = comparing("info.name:sub(2)");
    named.edit("p/scripts/spells/odd.lua", "target)", "target, info)");
    named.edit("p/data/spells.toml", "circle", "name = \"x\\u0000\"\ncircle");
    stops(&named, "--max-work");
    with_less_work(&comparing(r"'\065'"), &["test", "p"]).exits(0);
}

#[test]
fn a_long_literal_counts_as_a_long_string() {
    let long = "x".repeat(400_000);
    let body = format!("local a, b = '{long}', '{long}y' for i = 1, 20000 do local _ = a < b end");
    stops(&with_script(&body), "--max-work");
}

#[test]
fn testing_stops_after_two_runaways() {
    let folder = with_script("for i = 1, 3 do dice.roll('1000000d2') end");
    let scenario = |act: &str| format!("[[scenario]]\nname = \"{act}\"\nact = \"{act}\"\n");
    let acts = ["cast odd", "wait 1", "cast odd at target", "wait 2", "cast odd at caster"];
    folder.write("p/tests/odd.toml", acts.map(scenario).concat());
    let results = with_less_work(&folder, &["test", "p", "--json"]).exits(1).json();
    let message = |at: usize| results[at]["failure"]["message"].as_str().unwrap_or_default();
    assert!(message(0).contains("--max-work") && message(2).contains("--max-work"), "{results}");
    assert_eq!(results[1]["passed"], true);
    assert!(message(3).starts_with("not run") && message(4).starts_with("not run"), "{results}");
}

#[test]
fn a_runaway_during_study_meets_a_limit() {
    let folder = with_effects(
        r#"{ kind = "repeat", every = 0.001, effect = [{ kind = "message", text = "tick" }] }"#,
    );
    // The default caster is so gifted that it learns at once.
    let ordinary = "set caster.wp=16 caster.in=16 caster.dxm=17 caster.mr=15";
    folder.edit("p/tests/odd.toml", "wait 60", &format!("{ordinary}\", \"learn cause_wounds"));
    let test = ["test", "p", "--preset", "anarea", "--max-events", "60000"];
    folder.run(&test).exits(1).says("`learn cause_wounds`").says("--max-events");
}

#[test]
fn a_data_spell_meets_a_limit_too() {
    let often =
        |effect: &str| format!(r#"{{ kind = "repeat", every = 0.001, effect = [{effect}] }}"#);
    let at_once =
        |effect: &str| format!(r#"{{ kind = "repeat", every = 0, effect = [{effect}] }}"#);
    let idle = r#"{ kind = "let", name = "x", value = 1 }"#;
    let later = format!(r#"{{ kind = "delay", after = 999, effect = [{idle}] }}"#);
    let recast = r#"{ kind = "cast", spell = "odd" }"#;
    for effects in [
        often(r#"{ kind = "let", name = "x", value = "1000000d2" }"#),
        often(&often(idle)),
        at_once(r#"{ kind = "status", name = "mark", stacking = "add" }"#),
        format!(r#"{{ kind = "status", name = "mark", effect = [{}] }}"#, at_once(&later)),
        // Each expiry casts the spell five times more, and the clock never moves.
        format!(
            r#"{{ kind = "status", name = "mark", stacking = "add", lasts = 0, effect = [{{ kind = "react", to = "expiry", effect = [{}] }}] }}"#,
            [recast; 5].join(", ")
        ),
    ] {
        stops(&with_effects(&effects), "--max-work");
    }
    let message = format!(r#"{{ kind = "message", text = "{}" }}"#, "x".repeat(100_000));
    for effects in [often(&message), at_once(&message)] {
        with_effects(&effects).run(&["test", "p"]).exits(1).says("--max-events");
    }
    let timers = with_effects(&at_once(&later));
    timers.run(&["test", "p", "--max-timers", "1000"]).exits(1).says("--max-timers");
}

#[test]
fn every_command_that_casts_is_bounded() {
    let folder = with_script(BUSY_TIMER);
    for command in
        [&["cast", "p", "odd"][..], &["simulate", "p", "odd"], &["simulate", "p", "odd", "--duel"]]
    {
        with_less_work(&folder, command).exits(2).says("--max-work");
    }
    let play = [&["play", "p"][..], &LESS_WORK].concat();
    let played = folder.run_with_input(&play, "cast odd\nwait 60\nget target.hits\n");
    played.exits(1).says("--max-work").says("hits = 100");
}

#[test]
fn trials_share_one_limit_beyond_their_own_allowance() {
    for folder in [with_effects(BIG_DICE), with_script("while true do end")] {
        with_less_work(&folder, &["simulate", "p", "odd"]).exits(2).says("--max-work");
    }
    let folder = with_effects(BIG_DICE);
    with_less_work(&folder, &["docs", "p", "-o", "site"]).exits(0);
    assert!(folder.read("site/spells/uo/odd.html").contains("--max-work"));
    let small = with_effects(r#"{ kind = "damage", amount = "2d6" }"#);
    small.run(&["simulate", "p", "odd", "-n", "2000", "--max-work", "20000"]).exits(0);
    small.write(
        "p/tests/odd.toml",
        "[[scenario]]\nname = \"n\"\ntrials = 4000000000\nact = [\"look\"]\n",
    );
    stops(&small, "--max-work");
}

#[test]
fn a_flag_raises_the_limit_on_work() {
    let folder = with_script("for i = 1, 3 do dice.roll('1000000d2') end");
    stops(&folder, "--max-work");
    folder.run(&["test", "p", "--max-work", "4000000"]).exits(0);
}

#[test]
fn a_long_life_meets_no_limit() {
    let mut pack = classic();
    let path = "scripts/spells/fireball.lua";
    let source = "fireball = {}\nfunction fireball.cast(caster)\n  \
                  world.set_prop('last', ('x'):rep(100) .. world.now())\n  \
                  mobile.message(caster, 'tick')\n  timer.start('cast', 1)\nend";
    pack.scripts.push(Attachment::new(path, SourceFile::from_text(path, source)));
    let mut limits = Limits::default();
    (limits.max_work, limits.max_events, limits.max_property_bytes) = (50_000, 50, 1000);
    let book = Rulebook::with_limits(pack, &limits);
    let venue = Venue::new(&book);
    let mut arena = Arena::new(&venue, 1);
    arena.perform("cast fireball at target").unwrap();
    for _ in 0..500 {
        arena.take_log();
        arena.wait(5000).unwrap();
        assert_eq!(arena.log().len(), 5);
    }
}
