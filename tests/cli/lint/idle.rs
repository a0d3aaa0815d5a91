//! What is accepted and would do nothing is a finding.

use super::{findings, text};
use crate::support::{Folder, repository};

const RULES: [&str; 10] = [
    "foreign-field",
    "harms-caster",
    "ineffective-field",
    "misplaced-effect",
    "misplaced-requirement",
    "shared-book-slot",
    "unknown-lua-name",
    "unknown-status",
    "unpayable-cost",
    "unread-attribute",
];

const CONE: &str = "{ kind = 'area', radius = 1, shape = 'cone', effect = [{ kind = 'reveal' }] }";

/// These rules' findings, each as `rule: message: help`.
fn idle(folder: &Folder, arguments: &[&str]) -> Vec<String> {
    let all = findings(folder, arguments);
    let own = all.iter().filter(|it| RULES.contains(&text(it, "rule")));
    own.map(|it| ["rule", "message", "help"].map(|key| text(it, key)).join(": ")).collect()
}

fn pack(rules: &str, fields: &str) -> Folder {
    Folder::with(&[
        ("pack.toml", "format = 2"),
        ("data/systems/own.toml", &format!("rules = \"{rules}\"")),
        ("data/spells.toml", &format!("[[spell]]\nkey = \"odd\"\nsystem = \"own\"\n{fields}\n")),
    ])
}

/// Asserts that there is one finding, which has this text, or none if the text is empty.
#[track_caller]
fn assert_finds(folder: &Folder, wanted: &str, case: &str) {
    let found = idle(folder, &["."]);
    let is_right = found.len() == usize::from(!wanted.is_empty());
    assert!(is_right && found.iter().all(|it| it.contains(wanted)), "{case}: {found:?}");
}

#[test]
fn an_idle_effect_is_found_with_a_suggestion() {
    let inside = |effect| format!(r#"{{ kind = "status", name = "ward", effect = [{effect}] }}"#);
    let channel = |every: u8| {
        format!(
            "{{ kind = 'channel', lasts = 5, every = {every}, effect = [{{ kind = 'reveal' }}] }}"
        )
    };
    let cases = [
        (r#"{ kind = "adjust", attribute = "krama", by = 1 }"#.into(), "did you mean `karma`?"),
        (r#"{ kind = "adjust", attribute = "mana", by = 1 }"#.into(), "use a `heal`"),
        (r#"{ kind = "adjust", attribute = "virtue", by = 1 }"#.into(), "`custom.virtue`"),
        (r#"{ kind = "adjust", attribute = "custom.virtue", by = 1 }"#.into(), ""),
        (r#"{ kind = "reveal", when = "target.has.posion" }"#.into(), "did you mean `poison`?"),
        (r#"{ kind = "reveal", when = "target.has.custom.drunk" }"#.into(), ""),
        (inside(r#"{ kind = "end", status = "wrad" }"#), "did you mean `ward`?"),
        (inside(r#"{ kind = "end", status = "ward" }"#), ""),
        (inside(r#"{ kind = "react", to = "mana_cost", becomes = 0, once = true }"#), "0.once`"),
        (inside(r#"{ kind = "react", to = "poisoned" }"#), "give the reaction"),
        (r#"{ kind = "status", name = "ward", linked = true }"#.into(), "a `linked` status"),
        (r#"{ kind = "let", name = "distance", value = 1 }"#.into(), "choose another"),
        (r#"{ kind = "adjust", attribute = "tithing", by = 1 }"#.into(), ""),
        (r#"{ kind = "adjust", attribute = "magery", by = 1 }"#.into(), "use a `modify`"),
        (
            r#"{ kind = "reveal", when = "target.has.magery_buff or target.has.channeling" }"#
                .into(),
            "",
        ),
        (r#"{ kind = "modify", by = 1, lasts = 1 }"#.into(), "list `stats`"),
        (inside(r#"{ kind = "react", to = "damage_taken", element = "fire" }"#), "0.element`"),
        (
            r#"{ kind = "area", radius = 1, width = 1, effect = [{ kind = "reveal" }] }"#.into(),
            "0.width`",
        ),
        (r#"{ kind = "area", radius = 1, effect = [] }"#.into(), "put something in the list"),
        (CONE.into(), "point it at"),
        (inside(CONE), "point it at"),
        (r#"{ kind = "push", tiles = 2 }"#.into(), "a `push`"),
        (r#"{ kind = "heal", amount = -5 }"#.into(), "above zero"),
        (r#"{ kind = "heal", amount = "0..5" }"#.into(), ""),
        (r#"{ kind = "modify", skills = ["magery"], by = 0.5, lasts = 9 }"#.into(), "down to 0"),
        (r#"{ kind = "modify", skills = ["magery"], by = 5, lasts = 0 }"#.into(), "ends at once"),
        (channel(6), "after the end"),
        (channel(5), ""),
        (channel(0), "no time passes"),
        (r#"{ kind = "resist" }"#.into(), "`resistable`"),
        (r#"{ kind = "resist", chance = 25 }"#.into(), ""),
        (r#"{ kind = "summon", lasts = 5 }"#.into(), "name `creatures`"),
        (
            r#"{ kind = "damage", amount = 1, direct = true, resisted_share = 0.5 }"#.into(),
            "resisted",
        ),
    ];
    for (effect, wanted) in cases {
        assert_finds(&pack("uo", &format!("effect = [{effect}]")), wanted, &effect);
    }
}

#[test]
fn an_idle_field_of_a_spell_is_found_with_a_suggestion() {
    let cases = [
        ("uo", "level = 3", "use `circle`"),
        ("uo", "cdlib = { difficulty = 200 }", "`rules = \"cdlib\"`"),
        ("cdlib", "skill_window = \"0..50\"", "`cdlib.difficulty`"),
        ("uo", "reflectable = true", "only a `harmful` spell"),
        ("uo", "circle = 9", "`circles` lack it"),
        ("uo", r#"effect = [{ kind = "teleport" }]"#, "needs a place"),
        ("anarea", "mana = 5", "use `anarea.sp`"),
        ("cambridge", "tithing = 5", "`tithing`"),
        ("uo", "cooldown_group = \"shout\"", "has a `cooldown`"),
        ("uo", "cooldown = 5\neffect = [{ kind = \"end\", status = \"odd_cooldown\" }]", ""),
        ("none", "mana = 5\nlevel = 3", ""),
        ("uo", "mana = 5\nactivation = { by = \"item\" }", "only a cast reads"),
        ("uo", r#"requires = [{ kind = "without", status = "paralyis" }]"#, "`paralysis`"),
        ("uo", r#"requires = [{ kind = "not_self" }]"#, "target = \"mobile\""),
        ("cdlib", r#"requires = [{ kind = "not_self" }]"#, ""),
    ];
    for (rules, fields, wanted) in cases {
        assert_finds(&pack(rules, fields), wanted, fields);
    }
}

#[test]
fn a_figure_that_no_cast_reads_is_found() {
    let heal = |amount: &str| format!("effect = [{{ kind = 'heal', amount = '{amount}' }}]");
    let cases = [
        ("base_damage = 20", heal("5"), "`base_damage` of `odd`"),
        ("base_damage = 20", heal("base_damage / 2"), ""),
        ("damage_delay = 2", heal("5"), "`damage_delay` of `odd`"),
        ("damage_delay = 2", "effect = [{ kind = 'damage', amount = 1 }]".into(), ""),
        ("scroll_window = '10..40'", heal("5"), "give the spell a `scroll`"),
        ("range = 5", heal("5"), "give the spell a `target`"),
        ("range = 5\ntarget = 'mobile'", heal("5"), ""),
        ("tithing = -5", heal("5"), "below zero"),
    ];
    for (fields, effects, wanted) in cases {
        assert_finds(&pack("uo", &format!("{fields}\n{effects}")), wanted, fields);
    }
}

#[test]
fn an_attack_that_falls_on_its_caster_is_found() {
    let wound = "{ kind = 'damage', amount = 5 }";
    let around = |head: &str| format!("{{ {head}, effect = [{wound}] }}");
    let cases = [
        ("none", wound.into(), "wounds its own caster"),
        ("location", around("kind = 'delay', after = 1"), "wounds its own caster"),
        ("location", around("kind = 'area', radius = 1"), ""),
        ("location", around("kind = 'group', on = 'caster'"), ""),
        ("mobile", wound.into(), ""),
    ];
    for (target, effect, wanted) in cases {
        let fields = format!("harmful = true\ntarget = '{target}'\neffect = [{effect}]");
        assert_finds(&pack("uo", &fields), wanted, &fields);
    }
}

#[test]
fn an_effect_that_did_not_load_is_not_also_reported_as_missing() {
    let folder = pack("uo", "effect = [{ kind = 'modify', stats = ['strength'], by = 5 }]");
    let found = findings(&folder, &["."]);
    assert_eq!(found.iter().map(|it| text(it, "rule")).collect::<Vec<_>>(), ["missing-key"]);
}

fn scripted(body: &str, rest: &str) -> Folder {
    let folder = pack("uo", "");
    let script = format!("odd = {{}}\nfunction odd.cast(caster, target)\n{body}\nend\n{rest}\n");
    folder.write("scripts/spells/odd.lua", script);
    folder.write(
        "scripts/common/aid.lua",
        "local M = {}\nfunction M.mend() end\nSHARED = 1\nreturn M\n",
    );
    folder
}

#[test]
fn a_misspelt_name_in_lua_is_found_without_running_it() {
    let cases = [
        ("spell.aply({})", "", "did you mean `apply`?"),
        ("moblie.message(caster, 'x')", "", "did you mean `mobile`?"),
        ("mobile.message(castr, 'x')", "", "did you mean `caster`?"),
        ("return math.flor(1)", "", "did you mean `floor`?"),
        ("print('x')", "", "`print` is not defined"),
        ("odd.brust()", "function odd.burst() end", "did you mean `burst`?"),
        ("timer.start('brust', 1)", "function odd.burst() end", "did you mean `burst`?"),
        ("return mobile.has(target, 'posion')", "", "did you mean `poison`?"),
        ("local help = require('common.aid') help.mnd()", "", "did you mean `mend`?"),
        ("local cooldown = require('common.cooldown') cooldown.strat()", "", "`start`"),
        ("", "function odd.chek() end", "did you mean `check`?"),
    ];
    for (body, rest, wanted) in cases {
        assert_finds(&scripted(body, rest), wanted, body);
    }
}

#[test]
fn sound_lua_has_no_findings() {
    let body = r#"
        local a <const>, b <const> = 1, 0x1F -- nosuch.call()
        --[==[ nosuch.call() ]] ]==]
        local text = "nosuch.call() \" naïve" .. [[ nosuch ]] .. 'x' .. a .. 1e3
        for index, item in ipairs({ key = 1, [a] = 2 }) do item.anything(index, b) end
        local function helper(first, ...) return first, text:upper(), SHARED end
        local later, unset
        counter, odd.total = 1, 2
        odd["made"] = function(x) return x < a or a > x end
        spell.apply({ kind = "status", name = "marked" })
        if mobile.has(target, "marked") then goto done end
        timer.start("made", helper(counter, odd.total, later, unset, odd.made))
        ::done::"#;
    assert_finds(&scripted(body, "function odd:method(y) return self, y end"), "", body);
}

#[test]
fn the_presets_the_sample_world_and_the_scenario_packs_have_none() {
    let presets = ["--preset", "magery,necromancy,everyday,cambridge,anarea"];
    let inputs = [
        "fixtures",
        "tests/scenarios/authoring",
        "tests/scenarios/cdlib",
        "tests/scenarios/tabletop",
    ];
    for input in inputs {
        let found = idle(&Folder::new(), &[&[repository(input).as_str()], &presets[..]].concat());
        assert_eq!(found, [""; 0], "{input}");
    }
}
