//! What is rolled on a table, in the many ways that tables say so.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{findings, holding, shown, text};
use crate::support::Folder;

fn rolls(folder: &Folder, arguments: &[&str], times: usize) -> Vec<Value> {
    let times = times.to_string();
    let options = ["--seed", "1", "--json", "-n", &times];
    folder
        .run(&[&["roll"], arguments, &options].concat())
        .exits(0)
        .json()
        .as_array()
        .unwrap()
        .clone()
}

#[track_caller]
fn dice_of(name: &str, content: &str) -> String {
    text(&rolls(&holding(name, content), &[name], 1)[0]["dice"]).to_owned()
}

#[test]
fn the_text_above_a_table_names_its_dice() {
    let folder = holding("a.md", include_str!("cases/rolls.md"));
    for (table, dice) in [("watch", "2d6"), ("dusk", "d8+d4")] {
        assert_eq!(rolls(&folder, &["a.md", table], 1)[0]["dice"], dice);
    }
    let rows = "| Roll | Event |\n|-|-|\n| 1-6 | Quiet |\n| 7-12 | Howls |\n";
    for (above, dice) in [
        ("Roll a d6 each hour. On a 1, use this table.", "d12"),
        ("Roll **2W6**; a wolf bites for 1d12.", "2d6"),
        ("Roll 2d6.\n\n## Another section", "d12"),
    ] {
        assert_eq!(dice_of("a.md", &format!("{above}\n\n{rows}")), dice, "{above}");
    }
    assert_eq!(dice_of("a.csv", "Roll 2d4 at dusk\nRoll,Event\n2-5,Quiet\n6-8,Howls\n"), "2d4");
    let page = "<p>Roll <b>2d4</b>.</p><table><tr><th>Roll<th>Event<tr><td>2-8<td>Quiet</table>";
    assert_eq!(dice_of("a.html", page), "2d4");
}

#[test]
fn headings_name_dice_in_other_spellings() {
    assert_eq!(dice_of("a.csv", "W6;Ereignis\n1-3;Ruhe\n4-6;Wölfe\n"), "d6");
    assert_eq!(dice_of("a.csv", "Roll (1d8 + 1d4),Event\n2-6,Quiet\n7-12,Howls\n"), "d8+d4");
    assert_eq!(dice_of("a.csv", "Roll,Event\n11-36,Quiet\n41-66,Howls\n"), "d6 × 10 + d6");
    let folder = holding("a.csv", "Roll,Event\n1-6,Quiet\n");
    assert_eq!(rolls(&folder, &["a.csv", "--dice", "2W3"], 1)[0]["dice"], "2d3");
}

#[test]
fn d666_is_three_dice_read_as_digits() {
    let folder = holding("a.csv", include_str!("cases/d666.csv"));
    assert_eq!(findings(&folder, "a.csv"), [""; 0]);
    let all = rolls(&folder, &["a.csv"], 4000);
    let omens: BTreeSet<_> = all.iter().map(|roll| text(&roll["cells"][0]["result"])).collect();
    assert_eq!(omens.len(), 216);
    folder.edit("a.csv", "345,", "344,");
    assert!(findings(&folder, "a.csv").join("\n").contains("no row covers 345"));
}

#[test]
fn a_d66_square_has_tens_down_and_units_across() {
    let row = |tens| {
        format!(
            "{tens}{}\n",
            (1..=6).map(|units| format!(",omen {tens}{units}")).collect::<String>()
        )
    };
    let folder =
        holding("a.csv", format!("d66,1,2,3,4,5,6\n{}", (1..=6).map(row).collect::<String>()));
    assert_eq!(findings(&folder, "a.csv"), [""; 0]);
    for roll in rolls(&folder, &["a.csv"], 50) {
        assert_eq!(roll["cells"][0]["result"], format!("omen {}", roll["value"]));
    }
}

#[test]
fn rows_of_a_table_are_not_items_of_a_list() {
    for (name, content) in [
        ("a.txt", "d2\tOmen\tLuck\n1\tOwl\t0\n2\tFog\t1\n"),
        ("a.md", "## Omens (d2)\n\nd2 | Omen | Luck\n---|---|---\n1 | Owl | 0\n2 | Fog | 1\n"),
    ] {
        holding(name, content).run(&["roll", name, "--value", "2"]).exits(0).says("Omen: Fog\n");
    }
    let folder =
        holding("a.md", "**Omens**\n1. Owl\n2. Fog\n\n| d2 | Gift |\n|-|-|\n| 1-2 | Ash |\n");
    folder.run(&["roll", "a.md", "omens", "--value", "2"]).exits(0).says("Fog");
}

#[test]
fn lists_side_by_side_roll_their_own_dice() {
    let folder = holding("a.md", include_str!("cases/rolls.md"));
    let mut outfits = BTreeSet::new();
    for roll in rolls(&folder, &["a.md", "outfit"], 100) {
        let [colour, thing] = [&roll["cells"][0], &roll["cells"][1]];
        assert_eq!([&roll["dice"], &thing["dice"]], ["d6", "d4"]);
        assert_eq!(thing["result"], if thing["value"].as_i64() < Some(3) { "Hat" } else { "Boot" });
        outfits.insert(format!("{} {}", colour["result"], thing["result"]));
    }
    assert_eq!(outfits.len(), 4);
    let thing = folder.run(&["roll", "a.md", "outfit", "--value", "3", "--column", "thing"]);
    assert_eq!(thing.stdout, "Boot\n");

    let twins = holding("a.csv", "d2,Name,,d2,Name\n1,Ann,,1,Bo\n2,Cy,,3,Di\n");
    assert!(findings(&twins, "a.csv")[0].contains("row 3, column 4"));
    let folded = holding("a.csv", "d4,Omen,d4,More\n1,Owl,3,Fog\n2,Ash,4,Bell\n");
    assert_eq!(findings(&folded, "a.csv"), [""; 0]);
    folded.run(&["roll", "a.csv", "--dice", "4"]).exits(0).says("Omen: Bell");
}

#[test]
fn weights_say_how_often_a_row_comes_up() {
    for table in [
        "Beast,Weight\nWolf,3\nImp,0\nBear,1\n",
        "Weight,Beast\n1.5,Wolf\n0.5,Bear\n",
        "#,Beast,Chance\n1,Wolf,75%\n2,Bear,25%\n",
    ] {
        let folder = holding("a.csv", table);
        assert_eq!(findings(&folder, "a.csv"), [""; 0], "{table}");
        let all = rolls(&folder, &["a.csv", "--column", "beast"], 2000);
        let count = |beast| all.iter().filter(|roll| roll["cells"][0]["text"] == beast).count();
        assert_eq!(count("Wolf") + count("Bear"), 2000);
        assert!(count("Wolf").abs_diff(1500) < 80, "{table}");
        folder.run(&["roll", "a.csv", "--value", "bear"]).exits(0).says("Beast: Bear");
    }
    for goods in ["Item,Weight\nRope,10 lb\nAxe,4 lb\n", "Item,Cost,Weight\nRope,1,10\nAxe,5,4\n"] {
        holding("a.csv", goods).run(&["roll", "a.csv"]).exits(2).says("give --dice");
    }
    let missing = holding("a.csv", "Beast,Weight\nWolf,3\nImp,some\nBear,1\n");
    assert!(findings(&missing, "a.csv")[0].contains("no number for its weight"));
    missing.run(&["roll", "a.csv"]).exits(0).says("1 row with no number for a weight");
}

#[test]
fn numbered_lists_are_tables() {
    for (name, content, dice) in [
        ("a.md", "## Omens\n\n1. Owl\n2. Thick\n   fog\n3. Bell\n", "d3"),
        ("a.md", "**Omens**\r\n\r\n1. Owl\r\n\r\n1. Thick fog\r\n", "d2"),
        ("a.md", "## Omens\nRoll 2d4.\n- **2**: Thick fog\n- **3-8**: Owl\n", "2d4"),
        ("a.md", "## Omens\n\nRoll a d3:\n\n- Owl\n- Thick fog\n- Bell\n", "d3"),
        ("a.txt", "Omens\n\n1) Owl, far off\n2-4) Thick fog\n5-6) Bell, cracked\n", "d6"),
        ("a.html", "<h2>Omens</h2><ol><li>Owl<li>Thick <i>fog</i></ol>", "d2"),
    ] {
        assert_eq!(dice_of(name, content), dice, "{content}");
        let run = holding(name, content).run(&["roll", name, "omens", "--value", "2"]);
        run.exits(0).says("Result: Thick fog\n");
    }
}

#[test]
fn steps_and_contents_are_not_tables() {
    let page = "# Book\n1. [Omens](#omens)\n2. [Rest](#rest)\n\n# Rest\nTo rest, do this.\n\n1. Eat\n2. Sleep\n\n\
                # Omens\n1. Owl\n2. Fog\n\n| d2 | Omen |\n|-|-|\n| 1-2 | Ash |\n";
    let tables = shown(&holding("a.md", page), "a.md", "table");
    let firsts: Vec<_> = tables.iter().map(|it| [&it["id"], &it["grid"][1][1]]).collect();
    assert_eq!(firsts, [["omens", "Ash"], ["omens_2", "Owl"]]);
}

#[test]
fn a_roll_column_makes_a_spell_list_rollable() {
    for list in
        ["Roll,Name,Level\n1-4,Spark,1\n5-7,Glow,2\n", "Level,Name,Roll\n1,Spark,1-4\n2,Glow,5-7\n"]
    {
        let folder = holding("a.csv", list);
        assert_eq!(shown(&folder, "a.csv", "spell").len(), 2);
        assert_eq!(dice_of("a.csv", list), "d7");
        folder.run(&["roll", "a.csv", "--value", "6"]).exits(0).says("Name: Glow");
    }
    let damage = holding("a.csv", "Name,Level,Roll\nSpark,1,2d6\n");
    assert!(shown(&damage, "a.csv", "table").is_empty());
}
