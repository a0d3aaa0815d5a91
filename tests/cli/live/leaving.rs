//! Mobiles that log out, log in and change engines.

use spellwright_runtime::{Millis, MobileId, Point, RestoreError};

use super::{Server, VICTIM, book_without};

const AFFLICTIONS: &str = r#"[
    { "kind": "modify", "stats": ["strength"], "by": -10, "lasts": 60 },
    { "kind": "paralyze", "lasts": 20 },
    { "kind": "disguise", "name": "toad", "body": 81, "lasts": 600 }
]"#;

impl Server {
    fn leave(&mut self, mobile: MobileId) -> String {
        self.engine.leave(&mut self.world, self.engine.now(), mobile).unwrap()
    }

    fn enter(
        &mut self,
        mobile: MobileId,
        record: &str,
        away: Option<Millis>,
    ) -> Result<(), RestoreError> {
        self.engine.enter(&mut self.world, self.engine.now(), mobile, record, away)
    }
}

#[test]
fn what_ran_out_meanwhile_is_taken_back_and_the_rest_goes_on() {
    let mut server = Server::new(book_without(&[]));
    server.apply(AFFLICTIONS);
    for (away, strength, statuses) in [
        (10_000, 90, &["strength_curse", "paralysis", "toad"][..]),
        (20_000, 90, &["strength_curse", "toad"]),
        (40_000, 100, &["toad"]),
    ] {
        let record = server.leave(VICTIM);
        assert_eq!(server.engine.next_deadline(), None);
        server.wait(away);
        server.enter(VICTIM, &record, None).unwrap();
        assert_eq!((server.strength(VICTIM), &server.statuses(VICTIM)[..]), (strength, statuses));
    }
    assert_eq!(server.engine.next_deadline(), Some(600_000));
}

#[test]
fn leaving_neither_cures_poison_nor_dodges_a_wound() {
    let wounds = |away: Option<Millis>| {
        let mut server = Server::new(book_without(&[]));
        server.apply(
            r#"[{ "kind": "poison", "level": 1 }, { "kind": "damage", "amount": 7, "after": 30 }]"#,
        );
        server.wait(9000);
        if let Some(away) = away {
            let record = server.leave(VICTIM);
            server.wait(away);
            server.enter(VICTIM, &record, None).unwrap();
        }
        server.wait(3_600_000);
        server.events().matches(r#""event":"damage""#).count()
    };
    assert!(wounds(None) > 5);
    assert_eq!(wounds(Some(86_400_000)), wounds(None));
}

#[test]
fn a_mobile_moves_to_an_engine_with_another_clock_pack_and_numbering() {
    let mut home = Server::new(book_without(&[]));
    home.wait(1_000_000);
    home.cast("strength", VICTIM);
    home.apply(AFFLICTIONS);
    home.apply(r#"[{ "kind": "poison", "level": 0 }]"#);
    let record = home.leave(VICTIM);

    let mut abroad = Server::new(book_without(&["strength"]));
    let guest = MobileId(2);
    assert_eq!(abroad.enter(guest, &record, None), Err(RestoreError::Absent(guest)));
    abroad.world.add_player(Point::new(5, 5), 0, 1000);
    abroad.world.beings[2].view.strength = home.strength(VICTIM);
    abroad.enter(guest, &record, Some(30_000)).unwrap();
    assert_eq!(abroad.statuses(guest), ["strength_curse", "toad", "poison"]);
    assert_eq!(abroad.strength(guest), 90);
    assert_eq!(abroad.enter(guest, &record, None), Err(RestoreError::Present(guest)));

    abroad.wait(30_000);
    assert_eq!(abroad.strength(guest), 100);
    // Mobile 0 of this engine did not poison it.
    let events = abroad.events();
    assert!(
        events.contains(r#""damage","target":2"#) && !events.contains(r#""source":0"#),
        "{events}"
    );
}

#[test]
fn a_damaged_record_is_refused() {
    let mut server = Server::new(book_without(&[]));
    let record = server.leave(VICTIM);
    let newer = record.replace(r#""format":2"#, r#""format":3"#);
    assert_eq!(server.enter(VICTIM, &newer, None), Err(RestoreError::Newer(3)));
    for text in ["", &record[..record.len() / 2], &server.engine.save()] {
        assert!(matches!(server.enter(VICTIM, text, None), Err(RestoreError::Damaged(_))));
    }
}
