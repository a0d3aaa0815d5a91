//! One cast, recorded as the observer of the server recorded it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use spellwright_runtime::{
    Cast, Command, Engine, Event, Millis, MobileId, Outcome, Point, Refusal, Source,
};
use spellwright_schema::{Element, Pool};

use super::Row;
use super::host::{self, CASTER, Field, ITEM, TARGET};

/// When a `struck_by` blow lands.
const STRUCK_AT: Millis = 100;
/// From the first target to a `then_casts`.
const SECOND_CAST_AFTER: Millis = 2000;
const FIELD_CHECK: Millis = 500;
/// What a swing costs the striker. The host takes it, not the engine.
const SWING_STAMINA: i32 = 2;

/// What changed at each time, and notes that have no time.
#[derive(Default, PartialEq)]
pub(super) struct Timeline {
    changes: BTreeMap<(Millis, String), i64>,
    notes: BTreeSet<String>,
}

impl Timeline {
    /// Reads `milliseconds:changes;…`.
    pub(super) fn parse(text: &str) -> Self {
        let mut timeline = Self::default();
        for part in text.split_terminator(';') {
            let Some((at, changes)) = part.split_once(':') else {
                timeline.notes.insert(part.into());
                continue;
            };
            for (key, by) in changes.split(',').filter_map(|change| change.split_once('=')) {
                timeline.add(at.parse().unwrap(), key.into(), by.parse().unwrap());
            }
        }
        timeline
    }

    fn add(&mut self, at: Millis, key: String, by: i64) {
        *self.changes.entry((at, key)).or_default() += by;
    }

    pub(super) fn changes_of(&self, wanted: &str) -> impl Iterator<Item = i64> {
        self.changes.iter().filter(move |((_, key), _)| key == wanted).map(|(_, by)| *by)
    }

    /// Its changes, with the sign of each loss of hits in place of its size.
    pub(super) fn without_sizes(&self) -> Vec<(Millis, &str, i64)> {
        let size = |key: &str, by: i64| if key.ends_with(".hits") { by.signum() } else { by };
        let changes = self.changes.iter().filter(|(_, by)| **by != 0);
        changes.map(|((at, key), by)| (*at, key.as_str(), size(key, *by))).collect()
    }
}

impl fmt::Display for Timeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for ((at, key), by) in self.changes.iter().filter(|(_, by)| **by != 0) {
            write!(f, "{at}:{key}={by} ")?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "{note} "))
    }
}

pub(super) fn damage_to<'e>(victim: MobileId, events: impl Iterator<Item = &'e Event>) -> i32 {
    let taken = |event: &Event| match *event {
        Event::Damage { target, amount, .. } if target == victim => amount,
        _ => 0,
    };
    events.map(taken).sum()
}

/// What the observer watched of each of the two.
const WATCHED: [&str; 14] = [
    "hits",
    "mana",
    "stamina",
    "str",
    "dex",
    "int",
    "reagents",
    "frozen",
    "poison",
    "parrying_base",
    "reflect",
    "reactive",
    "night_sight",
    "invisible",
];

pub(super) struct Trial {
    pub(super) row: Row,
    pub(super) events: Vec<Event>,
    /// Kept only for the rows of `cases`.
    pub(super) timeline: Timeline,
    is_case: bool,
    engine: Engine,
    field: Field,
    seen: [[i64; WATCHED.len()]; 2],
}

impl Trial {
    pub(super) fn run(staged: &(Engine, Field), row: Row, seed: u64) -> Self {
        let (mut engine, field) = staged.clone();
        engine.reseed(seed);
        let mut trial = Self {
            row,
            events: Vec::new(),
            timeline: Timeline::default(),
            engine,
            field,
            seen: Default::default(),
            is_case: !row.word("topic").is_empty(),
        };
        if trial.is_case {
            trial.seen = [CASTER, TARGET].map(|who| trial.look_at(who));
        }
        trial.cast(0, row.number("spell"));
        if let Some(second) = row.get("then_casts") {
            let at = trial.engine.now() + SECOND_CAST_AFTER;
            trial.run_until(at);
            trial.cast(at, second);
        }
        trial.settle();
        if trial.is_case {
            trial.add_notes();
        }
        trial
    }

    pub(super) fn fizzled(&self) -> bool {
        self.events.iter().any(|it| matches!(it, Event::CastEnded { outcome: Outcome::Fizzle, .. }))
    }

    pub(super) fn resisted(&self, mobile: MobileId) -> bool {
        self.events.contains(&Event::Resisted { mobile })
    }

    pub(super) fn damage_to(&self, victim: MobileId) -> i32 {
        damage_to(victim, self.events.iter())
    }

    /// The mana and the reagents that the cast took.
    pub(super) fn spent(&self) -> [i32; 2] {
        let paid = |event: &Event| match *event {
            Event::Paid { pool: Pool::Mana, amount, .. } => amount,
            _ => 0,
        };
        [self.events.iter().map(paid).sum(), self.field.reagents_taken as i32]
    }

    /// Casts until the cursor is answered. A creature has its target from the start.
    fn cast(&mut self, at: Millis, spell: i32) {
        let mut cast = Cast::new(CASTER, host::spell(self.engine.rulebook(), spell));
        cast.source = match self.row.word("source") {
            "scroll" => Source::Scroll(ITEM),
            "wand" => Source::Object(ITEM),
            _ => Source::Book,
        };
        // Only Polymorph reads it.
        cast.choice = Some("orc".into());
        let is_player = self.field.beings[0].view.player;
        self.order(at, if is_player { cast } else { cast.at(TARGET) }.into());
        match self.row.word("struck_by") {
            "" => {}
            "fist" => {
                self.field.beings[1].view.stamina.now -= SWING_STAMINA;
                self.order(
                    STRUCK_AT,
                    Command::Strike { attacker: TARGET, victim: CASTER, damage: 1, ranged: false },
                );
            }
            _ => self.order(
                STRUCK_AT,
                Command::Harm { victim: CASTER, source: Some(TARGET), damage: 5 },
            ),
        }
        while self.engine.casting(CASTER).is_some() {
            if !matches!(
                self.events
                    .iter()
                    .rfind(|it| matches!(it, Event::TargetWanted { .. } | Event::CastBegan { .. })),
                Some(Event::TargetWanted { .. })
            ) {
                let next = self.engine.next_deadline().unwrap();
                self.run_until(next);
                continue;
            }
            let answer = match self.row.get("cancels_cursor") {
                Some(_) => Command::Cancel { caster: CASTER },
                None => Command::Target { caster: CASTER, target: TARGET.into() },
            };
            self.order(self.engine.now(), answer);
            if self.row.word("topic") == "every_spell" {
                let recovery = self.recovery();
                self.timeline
                    .notes
                    .extend((recovery > 0).then(|| format!("recovery_ms={recovery}")));
            }
        }
    }

    /// How long the caster is refused for recovering, found by trying in copies of the world.
    fn recovery(&self) -> Millis {
        let is_recovering = |after: &Millis| {
            let (mut engine, mut field) = (self.engine.clone(), self.field.clone());
            let cast = Cast::new(CASTER, host::spell(engine.rulebook(), 1));
            engine.handle(&mut field, self.engine.now() + after, cast) == Err(Refusal::Recovering)
        };
        // A binary search for the last time that is refused, a bit at a time.
        (0..12).rev().fold(0, |known, bit| {
            if is_recovering(&(known + (1 << bit) - 1)) { known + (1 << bit) } else { known }
        })
    }

    /// Lets delayed wounds land and statuses end. A field makes only the checks that the row says.
    fn settle(&mut self) {
        if self.events.iter().any(|event| matches!(event, Event::Placed { .. })) {
            let checks =
                self.row.get("field_checks").unwrap_or((self.row.word("topic") == "field").into());
            self.run_until(self.engine.now() + FIELD_CHECK * checks as u64);
            self.field.beings[1].view.position = Point::new(1000, 1000);
            let last = self.engine.statuses(TARGET).filter_map(|status| status.ends_at).max();
            return self.run_until(last.unwrap_or(0));
        }
        self.run_until(Millis::MAX);
    }

    fn order(&mut self, at: Millis, command: Command) {
        // A refusal shows in the timeline as nothing being spent.
        let _ = self.engine.handle(&mut self.field, at, command);
        self.record();
    }

    fn run_until(&mut self, end: Millis) {
        while let Some(next) = self.engine.next_deadline().filter(|&next| next <= end) {
            self.engine.advance_to(&mut self.field, next);
            self.record();
        }
    }

    fn look_at(&self, who: MobileId) -> [i64; WATCHED.len()] {
        let view = self.field.beings[who.0 as usize].view;
        let status = |name: &str| self.engine.statuses(who).find(|status| status.name == name);
        let value = |name| status(name).map(|status| status.value.unwrap().to_f64());
        let has = |name| status(name).is_some().into();
        [
            view.hits.now,
            view.mana.now,
            view.stamina.now,
            view.strength,
            view.dexterity,
            view.intelligence,
            if who == CASTER { -(self.field.reagents_taken as i32) } else { 0 },
            (!self.engine.can_move(who)).into(),
            value("poison").map_or(0, |level| level as i32 + 1),
            value("protection").map_or(0, |points| (points * 10.0) as i32),
            has("reflection"),
            has("reactive_armor"),
            has("light_buff"),
            has("invisibility"),
        ]
        .map(i64::from)
    }

    /// The observer noted how long a poison or an invisibility would last, and followed neither,
    /// but for the poison of `poison_ticks`.
    fn record(&mut self) {
        let (first, now) = (self.events.len(), self.engine.now());
        self.events.extend(self.engine.drain_events().map(|timed| timed.event));
        if !self.is_case {
            return;
        }
        let (follows_poison, mut unfollowed) =
            (self.row.word("topic") == "poison_ticks", Vec::new());
        for event in &self.events[first..] {
            match event {
                Event::Damage { target, amount, element: Some(Element::Poison), .. }
                    if !follows_poison =>
                {
                    self.field.beings[target.0 as usize].view.hits.now += amount;
                }
                Event::StatusBegan { mobile, status, lasts_ms, .. }
                    if matches!(status.as_str(), "poison" | "invisibility") =>
                {
                    let key = if status == "poison" { "t.poison_ms" } else { "t.invisible_ms" };
                    self.timeline.add(
                        now,
                        key.into(),
                        if *mobile == TARGET { lasts_ms.unwrap() as i64 } else { 0 },
                    );
                    unfollowed.extend(
                        (!follows_poison).then(|| Command::EndStatus {
                            mobile: *mobile,
                            status: status.clone(),
                        }),
                    );
                }
                _ => {}
            }
        }
        for (side, (who, prefix)) in [(CASTER, "c"), (TARGET, "t")].into_iter().enumerate() {
            for ((key, old), new) in WATCHED.iter().zip(self.seen[side]).zip(self.look_at(who)) {
                if new != old {
                    self.timeline.add(now, format!("{prefix}.{key}"), new - old);
                }
            }
        }
        unfollowed
            .into_iter()
            .for_each(|command| self.engine.handle(&mut self.field, now, command).unwrap());
        self.seen = [CASTER, TARGET].map(|who| self.look_at(who));
    }

    fn add_notes(&mut self) {
        let mut notes: Vec<String> = self.fizzled().then(|| "fizzle".into()).into_iter().collect();
        let is_told =
            |who: MobileId| self.field.beings[who.0 as usize].view.player && self.resisted(who);
        notes.extend([CASTER, TARGET].into_iter().any(is_told).then(|| "resist_message".into()));
        let mut pieces = Vec::new();
        for event in &self.events {
            match event {
                Event::Placed { lasts_ms, .. } if self.row.word("topic") == "field" => {
                    pieces.push(lasts_ms)
                }
                Event::Summoned { template, lasts_ms: Some(life), .. } => {
                    let (name, owned) =
                        (template.replace("_summon", "-summon"), u8::from(self.field.summon_obeys));
                    notes.push(format!("summoned={name},life_ms={life},owned={owned}"));
                }
                _ => {}
            }
        }
        notes.extend(pieces.first().map(|life| format!("tiles={},life_ms={life}", pieces.len())));
        self.timeline.notes.extend(notes);
    }
}
