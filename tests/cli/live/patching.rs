//! Saves and running engines under a pack that changes.

use spellwright_runtime::Engine;

use super::{MAGE, Server, VICTIM, book_without};

#[test]
fn a_save_names_spells_by_key_and_goes_on_under_a_patched_pack() {
    let mut server = Server::new(book_without(&[]));
    server.cast("strength", VICTIM);
    server.begin("fireball", VICTIM);
    let save = server.engine.save();
    assert!(save.contains(r#""spell":"uo:fireball""#), "{save}");

    // Every later spell has another position in this pack.
    server.engine = Engine::restore(book_without(&["agility"]), &save).unwrap();
    server.wait(4000);
    let events = server.events();
    assert!(events.contains(r#""element":"fire","source":0,"spell":"fireball""#), "{events}");
    assert_eq!(server.strength(VICTIM), 111);
    server.wait(3_600_000);
    assert_eq!(server.strength(VICTIM), 100);
}

#[test]
fn a_swap_ends_what_a_deleted_spell_left_and_nothing_else() {
    let mut server = Server::new(book_without(&[]));
    server.cast("strength", VICTIM);
    server.cast("cunning", VICTIM);
    server.begin("fireball", VICTIM);
    server.events();

    let patched = book_without(&["strength", "fireball"]);
    server.engine.swap_rulebook(&mut server.world, patched).unwrap();
    assert_eq!(
        server.events(),
        r#"{"at_ms":8000,"event":"cast_ended","caster":0,"spell":"fireball","target":"none","outcome":"cancelled"}
{"at_ms":8000,"event":"spell_withdrawn","spell":"strength"}
{"at_ms":8000,"event":"status_ended","mobile":1,"status":"strength_buff","cause":"withdrawn"}
"#
    );
    assert_eq!((server.strength(VICTIM), server.engine.casting(MAGE)), (100, None));
    assert_eq!(server.statuses(VICTIM), ["intelligence_buff"]);
}

#[test]
fn a_save_made_before_the_first_step_still_knows_what_to_end() {
    let mut server = Server::new(book_without(&[]));
    server.cast("strength", VICTIM);
    let patched = book_without(&["strength"]);
    for _ in 0..2 {
        server.engine = Engine::restore(patched.clone(), &server.engine.save()).unwrap();
    }
    assert_eq!(server.engine.next_deadline(), Some(4000));
    server.wait(0);
    assert_eq!(server.strength(VICTIM), 100);
}
