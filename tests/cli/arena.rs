//! `cast`, `simulate`, `test` and `play`.

use std::process::Command;

use serde_json::json;

use crate::support::{BINARY, Folder, Run, repository};

fn on_sample(command: &str, words: &str) -> Run {
    let out = repository("out");
    Folder::new().run(&[command, &out].into_iter().chain(words.split(' ')).collect::<Vec<_>>())
}

/// The sample shard by the classic rules, whose Fireball rolls 10..16 once.
fn on_classic(command: &str, words: &str) -> Run {
    let shard = repository("fixtures/uox3");
    let first = [command, &shard, "--numbers", "classic"];
    Folder::new().run(&first.into_iter().chain(words.split(' ')).collect::<Vec<_>>())
}

/// A pack `p` whose spell `odd` has these effects.
pub(crate) fn pack_with(effects: &str) -> Folder {
    let spell = format!(
        "[[spell]]\nkey = \"odd\"\nsystem = \"uo\"\ncircle = 1\ntarget = \"mobile\"\neffect = [{effects}]\n"
    );
    Folder::with(&[
        ("p/pack.toml", "format = 1"),
        ("p/data/systems/uo.toml", "rules = \"uo\""),
        ("p/data/spells.toml", &spell),
    ])
}

#[test]
fn cast_gives_the_outcome_the_events_and_both_sides() {
    let cast =
        on_classic("cast", "uo:fireball --set caster.evaluating_intelligence=0 --roll 12 --json")
            .exits(0)
            .json();
    assert_eq!(
        (&cast["outcome"], &cast["caster"], &cast["target"]["hits"]),
        (&json!("success"), &json!({ "hits": 100, "mana": 91 }), &json!(88))
    );
    let events = cast["events"].as_array().unwrap();
    assert_eq!((&events[0]["words"], &events[0]["at_ms"]), (&json!("Vas Flam"), &json!(0)));
    assert!(events.iter().any(|event| event["event"] == "damage" && event["at_ms"] == 1500));
}

#[test]
fn a_refusal_and_a_fizzle_are_results() {
    on_sample("cast", "uo:fireball --set caster.mana=8")
        .exits(0)
        .says("502625")
        .says("Outcome: refused");
    on_sample("cast", "uo:fireball --set caster.magery=0").exits(0).says("Outcome: fizzle");
}

#[test]
fn what_a_spell_needs_is_staged_and_told() {
    for (spell, staged) in [
        ("heal", "is wounded"),
        ("recall", "rune"),
        ("resurrection", "is a ghost"),
        ("polymorph", "chicken"),
    ] {
        on_sample("cast", &format!("{spell} --set caster.magery=120"))
            .exits(0)
            .says(staged)
            .says("Outcome: success");
    }
}

#[test]
fn bad_usage_names_its_cause() {
    on_sample("cast", "fierball").exits(2).says("fireball");
    on_sample("cast", "heal --target lihc").exits(2).says("lich");
    on_sample("cast", "heal --set caster.magrey=5").exits(2).says("magery");
    on_sample("cast", "heal --set caster.magery=lots").exits(2).says("lots");
    on_sample("cast", "lantern_darts --roll 21").exits(2).says("from 1 to 20");
    on_sample("simulate", "heal --sweep caster.magery=1..2:0").exits(2).says("STEP");
}

#[test]
fn a_spell_with_no_effect_says_so() {
    pack_with("").run(&["cast", "p", "odd"]).exits(0).says("no effect yet");
}

#[test]
fn a_failing_formula_ends_its_cast_and_changes_nothing() {
    for (amount, problem) in [
        ("1 / (caster.magery - 100)", "division by zero"),
        ("caster.magery * 9000000000000000000", "overflow"),
    ] {
        let folder = pack_with(&format!(
            "{{ kind = \"damage\", amount = 5 }}, {{ kind = \"heal\", amount = \"{amount}\" }}"
        ));
        let cast = folder
            .run(&["cast", "p", "odd", "--set", "target.hits=100", "--json"])
            .exits(1)
            .says(problem)
            .json();
        assert_eq!(
            [&cast["outcome"], &cast["caster"]["mana"], &cast["target"]["hits"]],
            [&json!("error"), &json!(100), &json!(100)]
        );
    }
}

#[test]
fn effects_that_never_end_are_stopped() {
    let endless = "{ kind = \"repeat\", every = 0, effect = [{ kind = \"reveal\" }] }";
    pack_with(endless).run(&["cast", "p", "odd"]).exits(1).says("100000 effects");
    pack_with("{ kind = \"cast\", spell = \"odd\" }")
        .run(&["cast", "p", "odd"])
        .exits(1)
        .says("16 deep");
}

#[test]
fn a_simulation_is_the_same_on_any_number_of_threads() {
    let on = |threads: &str| {
        let words = [
            "simulate",
            &repository("out"),
            "uo:fireball",
            "--target",
            "lich",
            "-n",
            "500",
            "--seed",
            "5",
            "--json",
        ];
        Command::new(BINARY).args(words).env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
    };
    assert!(on("1") == on("5") && on("1").len() > 100);
}

#[test]
fn simulate_counts_damage_before_overkill_and_sweeps_a_skill() {
    let words =
        "uo:fireball -n 2000 --seed 1 --set caster.evaluating_intelligence=0 --set target.hits=1";
    let casts = on_classic("simulate", &format!("{words} --json")).exits(0).json();
    assert_eq!(
        [
            &casts["casts"],
            &casts["outcomes"]["success"],
            &casts["damage"]["min"],
            &casts["damage"]["max"]
        ],
        [2000, 2000, 10, 16]
    );
    let csv = on_classic("simulate", &format!("{words} --sweep caster.magery=20..60:40 --csv"))
        .exits(0)
        .stdout;
    let rates: Vec<_> = csv.lines().map(|row| row.split(',').nth(2).unwrap()).collect();
    assert_eq!(rates, ["success_rate", "0.0000", "1.0000"]);
}

#[test]
fn a_duel_has_winners_and_times() {
    let duels = on_sample(
        "simulate",
        "flame_strike --duel --target soot_hare --set target.at=12,0 -n 20 --seed 1 --json",
    )
    .exits(0)
    .json();
    assert_eq!([&duels["caster"]["win_rate"], &duels["caster"]["time_to_kill"]["min"]], [1.0, 2.5]);
}

#[test]
fn a_failed_scenario_is_shown_as_a_diff() {
    let folder = pack_with("{ kind = \"damage\", amount = 5, direct = true }");
    folder.write(
        "p/tests/odd.toml",
        "[[scenario]]\nname = \"hurts\"\nact = \"cast odd\"\nexpect = { target.hits = 90 }\n",
    );
    folder
        .run(&["test", "p"])
        .exits(1)
        .says("odd.toml:4")
        .says("- target.hits = 90\n  + target.hits = 95");
    folder.run(&["test", "p", "nothing like it"]).exits(2);
    folder.edit("p/tests/odd.toml", "90", "95");
    folder.run(&["test", "p"]).exits(0).says("1 passed");
}

#[test]
fn play_goes_on_after_a_line_that_it_does_not_know() {
    let lines = "\u{feff}help\r\ncsat heal\r\nwall 1,1\r\nmap\r\nquit\r\nget time\r\n";
    let run = Folder::new()
        .run_with_input(&["play", &repository("out")], lines)
        .exits(1)
        .says("line 2")
        .says("`cast`")
        .says("#");
    assert!(!run.stdout.contains("time = "));
}

#[test]
fn play_keeps_casters_from_one_evening_to_the_next_even_if_the_pack_is_edited() {
    let folder = Folder::new();
    folder.copy_in(&repository("out"), "out");
    let evening =
        |lines: &str| folder.run_with_input(&["play", "out", "--state", "party.json"], lines);
    evening("spawn wren player level=9 con=12\nwren: cast furnace_wind at me roll=20\nwait 1h\n")
        .exits(0);
    evening("get wren.levels_cast time\n").exits(0).says("levels_cast = 3").says("time = 3605");
    folder.edit("out/data/spells.toml", "Slivers", "Splinters");
    evening("get wren.levels_cast\nwait 4h\nget wren.levels_cast\n")
        .exits(0)
        .says("has changed")
        .says("= 3")
        .says("= 0");
    folder.write("party.json", "my notes");
    evening("look\n").exits(2).says("party.json");
    assert_eq!(folder.read("party.json"), "my notes");
}

#[test]
fn play_saves_before_it_waits_for_more_piped_lines() {
    use std::io::Write;
    use std::process::Stdio;

    let folder = pack_with("{ kind = \"reveal\" }");
    let play = ["play", "p", "--state", "s.json"];
    let mut command = Command::new(BINARY);
    command.args(play).current_dir(folder.path("")).stdin(Stdio::piped()).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    let lines = "wait 1\n".repeat(3000) + "spawn last player\nwait ";
    child.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
    for _ in 0..600 {
        if std::fs::read_to_string(folder.path("s.json")).is_ok_and(|it| it.contains("\"last\"")) {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    folder.run_with_input(&play, "get time\n").exits(0).says("time = 3000");
}
