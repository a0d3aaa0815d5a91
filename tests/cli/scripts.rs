//! Spells in Lua, and the sandbox that they run in.

use serde_json::Value as Json;
use spellwright_runtime::Rulebook;
use spellwright_runtime::arena::{Setup, Venue};
use spellwright_schema::{Attachment, SourceFile};

use crate::rules::classic;
use crate::support::{Folder, repository};

const SCRIPT: &str = "p/scripts/spells/odd.lua";

/// A pack whose spell first wounds its target, and then runs `body` on line 4 of its script.
fn casting(body: &str) -> Folder {
    let spell = "[[spell]]\nkey = \"odd\"\nsystem = \"uo\"\ncircle = 1\ntarget = \"mobile\"\n";
    let script = format!(
        "odd = {{}}\nfunction odd.cast(caster, target, info)\n  spell.apply({{ kind = 'damage', amount = 5, direct = true }})\n  {body}\nend\n"
    );
    Folder::with(&[
        ("p/pack.toml", "format = 1"),
        ("p/data/systems/uo.toml", "rules = \"uo\""),
        ("p/data/spells.toml", spell),
        (SCRIPT, &script),
    ])
}

fn field(cast: &Json, event: &str, field: &str) -> Vec<String> {
    let events = cast["events"].as_array().unwrap().iter().filter(|it| it["event"] == event);
    events.map(|it| it[field].as_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn fails(body: &str, problem: &str) {
    let cast = casting(body).run(&["cast", "p", "odd", "--json"]).exits(1).json();
    let message = &field(&cast, "error", "message")[0];
    assert!(
        message.starts_with("scripts/spells/odd.lua:4: ") && message.contains(problem),
        "{body}: {message}"
    );
    assert_eq!([&cast["target"]["hits"], &cast["caster"]["mana"]], [100, 100], "{body}");
}

#[track_caller]
fn holds(body: &str) {
    casting(body).run(&["cast", "p", "odd", "--seed", "1"]).exits(0).says("Outcome: success");
}

#[test]
fn a_lua_fireball_gives_the_events_of_the_data_one() {
    let (data, mut scripted) = (classic(), classic());
    let source = "fireball = {}\nfunction fireball.cast(caster, target)\n  \
                  spell.apply({ kind = 'damage', amount = math.random(10, 16), element = 'fire', after = 0.5 })\nend";
    let path = "scripts/spells/fireball.lua";
    scripted.scripts.push(Attachment::new(path, SourceFile::from_text(path, source)));
    scripted.spells.iter_mut().for_each(|spell| spell.effects.clear());
    let books = [data, scripted].map(Rulebook::new);
    let venues = books.each_ref().map(Venue::new);
    let mut setup = Setup::default();
    setup.settings.extend([
        ("caster.magery".into(), "50".into()),
        ("target.resisting_spells".into(), "90".into()),
    ]);
    for seed in 0..1000 {
        let [data, scripted] = venues.each_ref().map(|venue| {
            let mut staged = setup.stage(venue, "fireball", seed).unwrap();
            staged.cast(None).unwrap();
            staged.arena_mut().take_log()
        });
        assert_eq!(data, scripted);
    }
}

#[test]
fn no_loop_outlasts_the_budget() {
    for body in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "pcall(pcall, function() while true do end end)",
        "string.rep('', 1e15)",
        "string.find(('a'):rep(40), ('a*'):rep(30) .. 'b')",
        "string.match(('a'):rep(40), ('a?'):rep(40) .. 'b')",
        "table.move({}, 1, 1e15, 2)",
        "table.insert(setmetatable({}, { __len = function() return 1e15 end }), 1, 1)",
        "table.concat({}, '', 1, 1e15)",
        "local guard <close> = setmetatable({}, { __close = function() while true do end end })",
    ] {
        fails(body, "150000 instructions");
    }
    fails("setmetatable({}, { __gc = function() while true do end end })", "__gc");
}

#[test]
fn no_allocation_or_recursion_outlasts_it_either() {
    for body in [
        "local text = 'x' while true do text = text .. text end",
        "pcall(function() local text = 'x' while true do text = text .. text end end)",
        "local all, big = {}, ('x'):rep(100000) while true do all[#all + 1] = big .. #all end",
        "pcall(string.rep, ('x'):rep(100000), 100000)",
        "local function down() return 1 + down() end down()",
    ] {
        fails(body, "over its budget");
    }
    fails("local function down() string.gsub('a', 'a', down) end down()", "overflow");
    fails(
        "local effect = { kind = 'group' } effect.effect = { effect } spell.apply(effect)",
        "holds itself",
    );
    fails("spell.apply({ kind = 'cast', spell = 'odd' })", "16 deep");
}

#[test]
fn nothing_outside_can_be_reached() {
    for name in [
        "io",
        "os",
        "dofile",
        "loadfile",
        "load",
        "print",
        "debug",
        "package",
        "coroutine",
        "collectgarbage",
    ] {
        fails(&format!("local _ = {name}"), "not in the sandbox");
    }
    for module in ["io", "../../pack", "common.../spells/odd", "spells.odd"] {
        fails(&format!("require('{module}')"), "no module");
    }
}

#[test]
fn errors_name_their_line() {
    fails("error('boom')", "boom");
    fails("local _ = target.nothing.here", "nil value");
    fails("spell.apply({ kind = 'damgae' })", "damgae");
    fails("pcall(spell.eval, '1 / (caster.magery - 100)')", "division by zero");
    fails("mobile.get(nil, 'hits')", "serial");
    fails("timer.start('later', 1)", "no function `later`");
}

#[test]
fn nothing_depends_on_the_run() {
    holds(
        "local keys = '' for key in pairs({ z = 1, a = 1, m = 1, 7, 8 }) do keys = keys .. key end assert(keys == '12amz')",
    );
    holds(
        "assert(tostring({}) == 'table' and ('%s'):format(next) == 'function' and next({}) == nil and next({ b = 1, a = 1 }) == 'a')",
    );
    holds(
        "local list = { 5, 2, 9, 1, 7 } table.sort(list) table.insert(list, 1, 0) table.remove(list) assert(table.concat(list, ',') == '0,1,2,5,7')",
    );
    holds(
        "assert(spell.eval('ceil(0.28 * 100)') == 28 and ('a.b'):find('.', 1, true) == 2 and ('ab 12'):match('%d+') == '12')",
    );
    let told = |seed| {
        field(
            &casting("mobile.message(caster, tostring(math.random()))")
                .run(&["cast", "p", "odd", "--seed", seed, "--json"])
                .json(),
            "message",
            "text",
        )
    };
    assert!(told("1") == told("1") && told("1") != told("2"));
}

#[test]
fn cooldown_behaves_as_documented() {
    holds(
        "local cooldown = require('common.cooldown') local store = cooldown.memory()
         assert(cooldown.ready(store, 1, 'k', 0) and cooldown.start(store, 1, 'k', 11, 100))
         assert(cooldown.remaining(store, 1, 'k', 104) == 7 and not cooldown.ready(store, 1, 'k', 110.5))
         assert(cooldown.ready(store, 1, 'k', 111) and cooldown.remaining(store, 1, 'k', 200) == 0)
         assert(cooldown.ready(cooldown.memory(), 1, 'k', 100) and cooldown.clear(store, 1, 'k') and cooldown.ready(store, 1, 'k', 0))
         assert(cooldown.start(mobile, caster, 'k', 0) and cooldown.ready(mobile, caster, 'k'))
         assert(cooldown.ready(mobile, 999, 'k') and not cooldown.start(mobile, 999, 'k', 5))
         for _, saved in ipairs({ 'soon', 1 / 0, 0 / 0 }) do mobile.set_prop(caster, 'k', saved) assert(cooldown.ready(npc, caster, 'k')) end
         for _, bad in ipairs({ { 0, 'k', 1 }, { 1.5, 'k', 1 }, { 1 << 32, 'k', 1 }, { 1, ' ', 1 }, { 1, 'k', -1 }, { 1, 'k', 1 / 0 }, { 1, 'k', 1, 0 / 0 } }) do
           assert(not pcall(cooldown.start, store, table.unpack(bad)))
         end",
    );
    fails("require('common.cooldown').start(mobile, caster, '', 1)", "blank");
}

#[test]
fn random_behaves_as_documented() {
    holds(
        "local random = require('common.random') local function never() error('drawn') end
         local function always(n) return function() return n end end
         assert(random.choice({ 'red', 'blue' }, function(count) return count end) == 'blue' and random.choice({}, never) == nil)
         assert(random.chance(1, never) and not random.chance(0, never))
         assert(random.chance(0.25, always(0.249)) and not random.chance(0.25, always(0.25)))
         local entries = { { value = 'a', weight = 0 }, { value = false, weight = 60 }, { value = 'c', weight = 40 } }
         assert(random.weighted(entries, always(60)) == false and random.weighted(entries, always(61)) == 'c')
         assert(random.weighted({ { value = 1, weight = 0 } }, never) == nil)
         for _, bad in ipairs({
           { random.choice, { [2] = 1 } }, { random.choice, { 1, x = 2 } }, { random.choice, { 1 }, always(2) },
           { random.chance, 1.5 }, { random.chance, 0.5, always(1) }, { random.weighted, { { weight = 1 } } },
           { random.weighted, { { value = 1, weight = 0.5 } } },
           { random.weighted, { { value = 1, weight = 2147483647 }, { value = 2, weight = 1 } } },
         }) do assert(not pcall(table.unpack(bad))) end",
    );
}

#[test]
fn check_refuses_before_anything_is_spent_and_may_only_read() {
    let with_check = |body: &str| casting(&format!("end function odd.check(caster) {body}"));
    with_check("return cliloc.TOO_FAR")
        .run(&["cast", "p", "odd"])
        .exits(0)
        .says("cliloc 500446")
        .says("mana 100/100\n  target  player at 2,0, hits 100");
    with_check("return 'Not today.'")
        .run(&["cast", "p", "odd"])
        .exits(0)
        .says("refused: Not today.");
    with_check("mobile.set_prop(caster, 'k', 1)")
        .run(&["cast", "p", "odd"])
        .exits(1)
        .says("may only read");
}

#[test]
fn a_timer_and_a_property_survive_a_save_and_the_engine_outlives_a_failure() {
    let folder = casting(
        "mobile.set_prop(target, 'due', 7) timer.start('burst', 10) end
         function odd.burst(caster, target) spell.apply({ kind = 'damage', amount = mobile.get_prop(target, 'due'), direct = true })",
    );
    let play =
        |lines: &str| folder.run_with_input(&["play", "p", "--state", "save.json"], lines).exits(0);
    play("cast odd\nwait 4\n");
    play("wait 5.999\nget target.hits\nwait 0.001\nget target.hits\n")
        .says("hits = 95")
        .says("hits = 88");
    let fickle = casting("assert(mobile.get(caster, 'karma') > 0)");
    let lines = "cast odd\nset caster.karma=1\ncast odd\nget target.hits\n";
    fickle.run_with_input(&["play", "p"], lines).exits(0).says("odd.lua:4").says("hits = 95");
}

#[test]
fn a_script_runs_under_every_rule_set_and_can_require_the_packs_own() {
    let folder = Folder::new();
    folder.copy_in(&repository("out"), "p");
    folder.write(
        "p/scripts/common/greet.lua",
        "return function(who, info) mobile.message(who, 'from ' .. info.system) end",
    );
    for (key, system, roll) in [
        ("harm", "uo", "9"),
        ("cinder", "ashvale", "900"),
        ("lantern_darts", "college", "20"),
        ("thorn_lash", "greenway", "18"),
    ] {
        let script = format!(
            "{key} = {{ cast = function(caster, _, info) spell.run_effects() require('common.greet')(caster, info) end }}"
        );
        folder.write(&format!("p/scripts/spells/{key}.lua"), script);
        folder.run(&["cast", "p", key, "--roll", roll]).exits(0).says(&format!("from {system}"));
    }
}

#[test]
fn check_points_at_a_syntax_error_and_schema_writes_definitions() {
    let folder = casting("local = 1");
    let found = folder.run(&["check", "p", "--format", "json"]).exits(1).json();
    assert_eq!(
        (found[0]["rule"].as_str(), found[0]["line"].as_u64()),
        (Some("script-error"), Some(4))
    );
    folder.write(SCRIPT, "while true do end");
    folder.run(&["check", "p"]).exits(1).says("instructions");
    folder.run(&["schema", "lua"]).exits(0).says("---@meta").says("function spell.apply");
}
