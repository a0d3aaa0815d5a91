//! The static reader on the variations of each idiom. A figure is right, or it is not given.

use serde_json::{Value, json};

use super::{findings, spells};
use crate::support::Folder;

const NEWMAGIC: &str = "inherit \"/d/Genesis/newmagic/spell\";\n";

/// A spell's mana in few words: a figure, its cases, its range, "computed" or "unread".
fn mana(spell: &Value) -> Value {
    let own = &spell["cdlib"];
    let listed = |list: &str| own[list].as_array()?.contains(&"mana".into()).then(|| list.into());
    let stated = [&spell["mana"], &own["mana_cases"], &own["mana_range"]]
        .into_iter()
        .find(|it| !it.is_null());
    stated.cloned().or(listed("computed")).or(listed("unread")).unwrap()
}

/// Reads each source as a file of its own, with `VERB` replaced, and compares the mana.
fn assert_mana(folder: &Folder, cases: &[(String, Value)]) {
    for (number, (source, _)) in cases.iter().enumerate() {
        folder.write(
            &format!("d/Moor/spells/s{number}.c"),
            source.replace("VERB", &format!("v{number}")),
        );
    }
    let read = spells(folder, ".");
    let wrong = cases.iter().enumerate().filter_map(|(number, (source, wanted))| {
        let found = read.iter().find(|spell| spell["verb"] == format!("v{number}")).map(mana);
        (found.as_ref() != Some(wanted)).then(|| format!("{found:?}, not {wanted}:\n{source}\n"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn configured(top: &str, body: &str, mana: Value) -> (String, Value) {
    let head = "int config_spell(object who, object *all, string arg)";
    (format!("{NEWMAGIC}{top}\n{head} {{ set_spell_name(\"VERB\"); {body} }}"), mana)
}

fn hand_written(top: &str, body: &str, mana: Value) -> (String, Value) {
    let book = "inherit \"/std/spells\";\n#define TP this_player()\n\
        create_spells() { add_spell(\"VERB\", \"act\", \"A spell\"); }";
    (format!("{book}\n{top}\nmixed act(string arg) {{ {body} }}"), mana)
}

#[test]
fn the_preprocessor_follows_headers_conditionals_and_macros() {
    let folder = Folder::with(&[
        ("sys/cost.h", "#define COST 11\n"),
        ("sys/ss_types.h", "#define SS_INT 3\n"),
        ("d/Moor/inc/a.h", "#include \"b.h\"\n#define OUTER (INNER + 1)\n"),
        ("d/Moor/inc/b.h", "#include \"a.h\"\r\n#define INNER \\\r\n  20 // twenty\r\n"),
        ("d/Moor/spells/b.h", "#define INNER 99\n"),
    ]);
    folder.write("d/Moor/inc/latin.h", b"/* caf\xe9 */\n#define COST 13 /* \xff */\n");
    let with = |top, mana| configured(top, "set_spell_mana(COST);", mana);
    assert_mana(
        &folder,
        &[
            with("#include <cost.h>", json!(11)),
            with("  #  include \"cost.h\";", json!(11)),
            with("#include \"../inc/a.h\"\n#define COST OUTER", json!(21)),
            with("#define DIR \"/d/Moor/inc/\"\n#include DIR \"latin.h\"", json!(13)),
            with("#include \"gone.h\"", json!("unread")),
            with("#define COST 1\n#undef COST\n#define COST 2", json!(2)),
            with(
                "#define A 3\n#if A > 2 && !defined(B)\n#define COST 4\n#else\n#define COST 5\n#endif",
                json!(4),
            ),
            with(
                "#if 0\n#if 1\n#define COST 1\n#endif\nit's \"broken\n#elif 1\n#define COST 6\n#endif",
                json!(6),
            ),
            with(
                "#define SUM(a, b) a + b\n#define ALIAS SUM\n#define COST ALIAS(max(1, 2), 3) * 2",
                json!(8),
            ),
            with(
                "#define JOIN(a, b) a ## b\n#define LOW_2 9\n#define COST JOIN(LOW_, 2)",
                json!(9),
            ),
            with("#define COST (COST + 1)", json!("unread")),
            with("#define COST 7 / 2 + 0x10", json!(19)),
            configured(
                "",
                "/* set_spell_mana(1); */ write(\"set_spell_mana(2)\"); set_spell_mana(3); // set_spell_mana(4);\n",
                json!(3),
            ),
        ],
    );
}

#[test]
fn the_walk_gives_a_figure_only_where_it_is_sure() {
    let folder = Folder::new();
    assert_mana(
        &folder,
        &[
            configured("", "", json!("unread")),
            configured("", "if (who) set_spell_mana(20);", json!(20)),
            configured("", "if (random(2)) set_spell_mana(20);", json!("unread")),
            configured(
                "",
                "set_spell_mana(5); if (who && who->query_ghost()) { set_spell_mana(9); return 1; }",
                json!(5),
            ),
            configured("", "set_spell_mana(who->query_npc() ? 10 : 30);", json!([10, 30])),
            configured(
                "",
                "set_spell_mana(member_array(who, all) < 0 ? 8 : 6);",
                json!({ "self": 6, "other": 8 }),
            ),
            configured(
                "",
                "set_spell_mana(sizeof(all) && all[0] == who ? 6 : 8);",
                json!({ "self": 6, "other": 8 }),
            ),
            configured(
                "",
                "set_spell_mana(who != all[0] ? 30 : 20);",
                json!({ "self": 20, "other": 30 }),
            ),
            configured(
                "",
                "set_spell_mana(sizeof(all) && all[0] != who ? 8 : 6);",
                json!({ "self": 6, "other": 8 }),
            ),
            configured("", "if (who == all[0]) return 1; set_spell_mana(30);", json!(30)),
            configured("", "set_spell_mana(10 * sizeof(all));", json!("computed")),
            configured(
                "",
                "int n; foreach (object it : all) n += 5; set_spell_mana(n);",
                json!("computed"),
            ),
            configured(
                "",
                "int i, n = 1; for (i = 0; i < 3; i++) n *= 2; set_spell_mana(n);",
                json!(8),
            ),
            configured(
                "",
                "int n = 1; while (elsewhere()) n++; set_spell_mana(n);",
                json!("unread"),
            ),
            configured(
                "",
                "int n; switch (2) { case 1: n = 1; case 2..3: n += 2; case 4: n += 4; break; default: n = 0; } set_spell_mana(n);",
                json!(6),
            ),
            configured(
                "",
                "int n = 5; sscanf(arg, \"%d\", n); set_spell_mana(n);",
                json!("computed"),
            ),
            configured(
                "#define MIN(a, b) ((a) < (b) ? (a) : (b))",
                "int n = 5 + random(20); set_spell_mana(MIN(n, 9));",
                json!([5, 9]),
            ),
            configured("", "set_spell_mana(ftoi(itof(7) * 1.5));", json!(10)),
            configured("static int cost = 12, *unused;", "set_spell_mana(cost);", json!(12)),
            configured(
                "int cost = 12; void tire() { cost++; }",
                "set_spell_mana(cost);",
                json!("unread"),
            ),
            configured(
                "int cost; void create_spell() { cost = 14; }",
                "set_spell_mana(cost);",
                json!(14),
            ),
            configured(
                "mapping costs = ([ \"a\" : 3, \"b\" : 4 ]);",
                "set_spell_mana(costs[\"b\"]);",
                json!(4),
            ),
            configured(
                "twice(n) int n; { return n * 2; } old(n) { return (int)twice(n); }",
                "set_spell_mana(old(4));",
                json!(8),
            ),
            configured(
                "varargs int f(int a, int b = 6) { return a + b; }",
                "set_spell_mana(f(1));",
                json!(7),
            ),
            configured(
                "int f(int n) { return f(n + 1); }",
                "set_spell_mana(f(1));",
                json!("unread"),
            ),
            configured(
                "void set_spell_mana(int n) { ::set_spell_mana(n + 1); }",
                "set_spell_mana(1);",
                json!(2),
            ),
            configured(
                "void broken( { ) } junk",
                "set_spell_mana(3); write(\"a\" LOST \"b\");",
                json!(3),
            ),
            configured("", "set_spell_mana(3); IF_CHEAP set_spell_mana(1);", json!("unread")),
            configured(
                "",
                "set_spell_target(&filter(, &->query_npc()) @ &operator(==)(1)); set_spell_mana(3);",
                json!(3),
            ),
            configured("int n = 9;", "restore_object(\"x\"); set_spell_mana(n);", json!("unread")),
            configured(
                "",
                "set_spell_mana(3); function f = &set_spell_mana(); f(9);",
                json!("unread"),
            ),
            configured(
                "void later() { set_spell_mana(9); }",
                "set_spell_mana(3); set_alarm(0.1, 0.0, later);",
                json!("unread"),
            ),
            configured("", "set_spell_mana(30); set_spell_mana_factor(2.0);", json!("unread")),
        ],
    );
}

#[test]
fn calls_reach_the_right_parent() {
    let folder = Folder::with(&[
        (
            "d/Moor/lib/one.c",
            &format!("{NEWMAGIC}private int own() {{ return 1; }} int cost() {{ return own(); }}"),
        ),
        ("d/Moor/lib/two.c", "int cost() { return 2; }"),
        ("d/Moor/lib/master.c", "void tune(object spell) { spell->set_spell_mana(91); }"),
        (
            "d/Moor/lib/named.c",
            &format!(
                "{NEWMAGIC}void setup(string verb, int n) {{ set_spell_name(verb); set_spell_mana(n); }}"
            ),
        ),
        ("d/Moor/lib/option.c", "int toll = 7; void set_toll(int n) { toll = n; }"),
        ("d/Moor/lib/ring.c", "inherit \"/d/Moor/lib/ring\";"),
    ]);
    let parents =
        "inherit \"/d/Moor/lib/one\" first; static inherit (\"/d/Moor/\" \"lib/\" + \"two.c\");\n";
    let calling =
        |call: &str, mana| configured(&format!("{parents}int own() {{ return 50; }}"), call, mana);
    let centralized = |path: &str, mana| {
        let body = "set_spell_name(\"VERB\"); set_spell_mana(20); set_spell_mana_factor(1.5);";
        (
            format!(
                "inherit \"/d/Genesis/specials/{path}\"; void config_harm_spell() {{ {body} }}"
            ),
            mana,
        )
    };
    assert_mana(
        &folder,
        &[
            calling("set_spell_mana(first::cost());", json!(1)),
            calling("set_spell_mana(two::cost());", json!(2)),
            calling("set_spell_mana(0 ?: \"two\"::cost());", json!(2)),
            calling("set_spell_mana(30); \"/d/Moor/lib/master\"->tune(this_object());", json!(91)),
            configured("inherit \"/d/Moor/lib/option\";", "set_spell_mana(toll);", json!(7)),
            configured(
                "inherit \"/d/Moor/lib/option\"; tire() { set_toll(9); }",
                "set_spell_mana(toll);",
                json!("unread"),
            ),
            (
                "inherit \"/d/Moor/lib/named\"; void create_spell() { setup(\"VERB\", 17); }"
                    .into(),
                json!(17),
            ),
            configured("inherit \"/d/Moor/lib/ring\";", "set_spell_mana(3);", json!("unread")),
            centralized("std/spells/harm", json!(30)),
            centralized("new/magic/spells/harm", json!("computed")),
        ],
    );
}

#[test]
fn a_hand_written_spell_costs_what_its_successful_path_charges() {
    let roll = "int roll() { if (random(9)) return 1; TP->add_mana(-7); return 0; }";
    let fumbles = "int fumbles() { if (random(9)) { TP->add_mana(-7); return 1; } return 0; }";
    let pay =
        "int pay(int n) { if (TP->query_mana() >= n) { TP->add_mana(-n); return 1; } return 0; }";
    assert_mana(
        &Folder::new(),
        &[
            hand_written("", "return 1;", json!("unread")),
            hand_written(
                "",
                "if (random(9)) { TP->add_mana(-60); return 1; } TP->add_mana(-60 / 3); return 1;",
                json!(60),
            ),
            hand_written(
                "",
                "if (random(9)) { TP->add_mana(-60); return 1; } TP->add_mana(-5); return \"No.\";",
                json!(60),
            ),
            hand_written(
                "",
                "if (random(9)) TP->add_mana(-(60 / 3)); else TP->add_mana(-60); return 1;",
                json!(60),
            ),
            hand_written(
                "",
                "if (random(9)) { TP->add_mana(-60 / 3); return 1; } set_alarm(1.0, 0.0, later); return 1;",
                json!("unread"),
            ),
            hand_written(
                "",
                "TP->add_mana(-10); if (random(9)) return 1; TP->add_mana(0 - 20); return 1;",
                json!(30),
            ),
            hand_written(
                "",
                "if (!TP->query_wiz_level()) TP->add_mana(-25); TP->add_mana(40); return 1;",
                json!(25),
            ),
            hand_written(
                "",
                "object who; who = this_player(); call_other(who, \"add_mana\", -9); return 1;",
                json!(9),
            ),
            hand_written(
                "",
                "TP->add_mana(-(100 + TP->query_skill(SS_ELEMENT_DEATH) / 3)); return 1;",
                json!("computed"),
            ),
            hand_written("", "TP->add_mana(-LOST); return 1;", json!("unread")),
            hand_written(
                "",
                "foreach (object it : TP->query_team()) TP->add_mana(-5); return 1;",
                json!("computed"),
            ),
            hand_written(
                "",
                "object it = arg ? present(arg) : TP; TP->add_mana(it == TP ? -4 : -6); return 1;",
                json!({ "self": 4, "other": 6 }),
            ),
            hand_written(
                "",
                "if (query_wielded() != TP) return 0; TP->add_mana(-8); return 1;",
                json!(8),
            ),
            hand_written(roll, "if (!roll()) return 1; TP->add_mana(-21); return 1;", json!(21)),
            hand_written(
                roll,
                "int made = roll(); if (made == 0) return 1; TP->add_mana(-21); return 1;",
                json!(21),
            ),
            hand_written(
                fumbles,
                "if (fumbles()) return 1; TP->add_mana(-21); return 1;",
                json!(21),
            ),
            hand_written(pay, "if (!pay(16)) return \"Too tired.\"; return 1;", json!(16)),
        ],
    );
}

#[test]
fn the_price_of_a_failure_is_no_part_of_the_cost() {
    let case = |body: &str, mana| {
        let top = "#define PAY(n) TP->add_mana(-(n))\n\
            #define ROLL TP->resolve_task(TASK_ROUTINE, ({ TS_WIS }))\n\
            void finish(object who) { who->add_mana(-28); }";
        hand_written(top, &format!("{body} return 1;"), mana)
    };
    assert_mana(
        &Folder::new(),
        &[
            case("if (ROLL > 0) PAY(44); else PAY(5);", json!(44)),
            case("int made = ROLL; if (made <= 0) PAY(5); else PAY(44);", json!(44)),
            case("if (random(99) < TP->query_stat(SS_WIS)) PAY(44); else PAY(5);", json!(44)),
            case("if (TP->query_mana() >= 43) PAY(43); else PAY(2);", json!(43)),
            case("if (luck()) PAY(50); else { write(\"You fail.\"); PAY(40); }", json!(50)),
            case("if (luck()) { PAY(46); return 1; } PAY(20); write(\"It fizzles.\");", json!(46)),
            case("if (ROLL <= 0) PAY(5); else if (arg) PAY(80); else PAY(30);", json!([30, 80])),
            case("if (arg == \"self\") { PAY(25); return 1; } PAY(55);", json!([25, 55])),
            case("if (arg == \"off\") return 1; PAY(55);", json!(55)),
            case("if (arg) PAY(80); else PAY(30);", json!([30, 80])),
            case(
                "if (ROLL > 0) PAY(30); else { write(\"It backfires!\"); PAY(90); }",
                json!([30, 90]),
            ),
            case("PAY(5); set_alarm(3.0, 0.0, &finish(TP));", json!(33)),
            case("PAY(5); set_alarm(3.0, 3.0, &finish(TP));", json!(5)),
            case("PAY(5); set_alarm(60.0, 0.0, &finish(TP));", json!(5)),
        ],
    );
}

#[test]
fn code_past_a_limit_is_unread_and_reported() {
    let doubling: String = (0..40).map(|n| format!("#define M{} (M{n} + M{n})\n", n + 1)).collect();
    let calls: String = (0..40).map(|n| format!("f{}() {{ f{n}(); f{n}(); }}\n", n + 1)).collect();
    let deep: String = (0..200).map(|n| format!("f{}() {{ return -f{n}(); }}\n", n + 1)).collect();
    let cases = [
        (configured(&doubling, "set_spell_mana(3); M40;", json!("unread")), "tokens"),
        (configured(&calls, "set_spell_mana(3); f40();", json!("unread")), "steps"),
        (configured(&deep, "set_spell_mana(3); f200();", json!("unread")), "deep"),
    ];
    for (case, word) in cases {
        let folder = Folder::new();
        assert_mana(&folder, &[case]);
        let found = findings(&folder, ".", "unread-code");
        assert!(found[0]["message"].as_str().unwrap().contains(word), "{found:?}");
    }
    let brackets = format!("set_spell_mana({}3{});", "(".repeat(5000), ")".repeat(5000));
    assert_mana(&Folder::new(), &[configured("", &brackets, json!("unread"))]);
}

#[test]
fn what_damaged_or_missing_code_hides_is_unread_and_reported() {
    let source = |top, body| configured(top, body, Value::Null).0;
    let garbled =
        source("mixed herbs() { return ({ \"a\" LOST }); }", "set_spell_ingredients(herbs);");
    let folder = Folder::with(&[
        ("d/Moor/a.c", &garbled.replace("VERB", "garbled")),
        ("d/Moor/b.c", &source("#include \"gone.c\"", "configure();").replace("VERB", "partial")),
        ("d/Moor/c.c", &source("", "set_spell_name(LOST);")),
    ]);
    let facts = |it: &Value| json!([it["verb"], it["components"], it["cast_delay"]]);
    assert_eq!(
        spells(&folder, ".").iter().map(facts).collect::<Value>(),
        json!([["garbled", null, 6], ["partial", null, null]])
    );
    let found = findings(&folder, ".", "unread-code");
    assert_eq!(
        found.iter().map(|it| it["message"].as_str().unwrap()).collect::<Vec<_>>(),
        [
            "this object builds on `gone.c`, which is not in the input",
            "this object defines a spell whose verb could not be read",
        ]
    );
}
