//! The host's say in a wound, and reactions to its element.

use spellwright_runtime::Command;
use spellwright_schema::Element;

use super::{MAGE, Server, VICTIM, book_without};
use crate::support::Folder;

fn hits_lost(server: &mut Server, element: &str) -> i32 {
    let hits = |server: &Server| server.world.beings[1].view.hits.now;
    let before = hits(server);
    server.apply(&format!(r#"[{{ "kind": "damage", "amount": 40, "element": "{element}" }}]"#));
    before - hits(server)
}

#[test]
fn the_host_mitigates_before_reactions_which_read_the_element() {
    let mut server = Server::new(book_without(&[]));
    server.world.beings[1].resists = Some(Element::Fire);
    assert_eq!([hits_lost(&mut server, "fire"), hits_lost(&mut server, "cold")], [20, 40]);

    server.apply(
        r#"[{ "kind": "status", "name": "ward", "effect": [
            { "kind": "react", "to": "damage_taken", "only": "element.fire or element.physical", "becomes": "amount - 6" }
        ] }]"#,
    );
    assert_eq!([hits_lost(&mut server, "fire"), hits_lost(&mut server, "cold")], [14, 40]);
    server.events();
    server.handle(Command::Strike { attacker: MAGE, victim: VICTIM, damage: 10, ranged: false });
    assert!(server.events().contains(r#""amount":4,"element":"physical""#));
}

#[test]
fn an_element_is_known_only_in_a_reaction_and_spelt_rightly() {
    let check = |effect: &str| {
        let spell = format!(
            "[[spell]]\nkey = \"ward\"\nsystem = \"uo\"\ncircle = 1\neffect = [{effect}]\n"
        );
        let folder = Folder::with(&[("pack.toml", "format = 2\n"), ("data/ward.toml", &spell)]);
        folder.run(&["check", ".", "--preset", "magery"]).stdout.contains("unknown-variable")
    };
    let ward = |only: &str| {
        format!(
            r#"{{ kind = "status", name = "ward", lasts = 9, effect = [{{ kind = "react", to = "damage_taken", only = "{only}", becomes = 0 }}] }}"#
        )
    };
    assert!(!check(&ward("element.fire")));
    assert!(check(&ward("element.fier")));
    assert!(check(r#"{ kind = "heal", amount = "element.fire" }"#));
}
