//! Fields and gates: the items that a spell puts on the ground for a time.

use serde::{Deserialize, Serialize};
use spellwright_schema::{Effects, Field, Formula, Id, Interruption, Item, Victims};

use crate::ledger::{Ledger, group_of_ledgers};
use crate::state::{Timer, TimerId};
use crate::status::{INVISIBILITY, MEDITATION};
use crate::step::{Done, Frame, Step, ensure};
use crate::{Change, Ending, Event, ItemId, Millis, MobileId, Point, Refusal, SpellId, rules};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Conjurations {
    items: Ledger<ItemId, Conjured>,
    /// The same by tile, at height 0.
    tiles: Ledger<(Point, ItemId), ()>,
    /// Until when the fields of a spell leave a mobile alone.
    rests: Ledger<(MobileId, Option<SpellId>), Millis>,
    /// Who waits for which gate to carry them, and where they stood.
    passengers: Ledger<MobileId, (ItemId, Point)>,
}

group_of_ledgers!(Conjurations { items, tiles, rests, passengers });

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Conjured {
    at: Point,
    spell: Option<SpellId>,
    ends: TimerId,
    nature: ConjuredKind,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ConjuredKind {
    Piece {
        frame: Box<Frame>,
        who: Victims,
        effects: Effects,
        every: Option<Millis>,
        /// How long it leaves a mobile alone, where that is not `every`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rest: Option<Millis>,
        tick: Option<TimerId>,
    },
    Gate {
        twin: ItemId,
        to: Point,
    },
}

fn tile_of(at: Point) -> Point {
    Point { z: 0, ..at }
}

impl Conjurations {
    pub(super) fn has(&self, item: ItemId) -> bool {
        self.items.contains_key(&item)
    }

    /// Each item, with the spell that placed it.
    pub(crate) fn spells(&self) -> impl Iterator<Item = (ItemId, Option<SpellId>)> {
        self.items.iter().map(|(&item, conjured)| (item, conjured.spell))
    }

    fn at(&self, at: Point) -> impl Iterator<Item = ItemId> {
        let tile = tile_of(at);
        self.tiles.range((tile, ItemId(0))..=(tile, ItemId(u32::MAX))).map(|(&(_, item), ())| item)
    }

    fn gate(&self, item: ItemId) -> Option<(&Conjured, Point)> {
        let conjured = self.items.get(&item)?;
        match conjured.nature {
            ConjuredKind::Gate { to, .. } => Some((conjured, to)),
            ConjuredKind::Piece { .. } => None,
        }
    }

    /// The oldest piece of a field on a tile.
    pub(super) fn piece_at(&self, at: Point) -> Option<ItemId> {
        self.at(at).find(|&item| self.gate(item).is_none())
    }

    pub(super) fn has_gate_at(&self, at: Point) -> bool {
        self.at(at).any(|item| self.gate(item).is_some())
    }
}

/// Whether a line across the way from one place to another runs from east to west.
fn runs_east_west(from: Point, to: Point) -> bool {
    let (dx, dy) = (i64::from(from.x) - i64::from(to.x), i64::from(from.y) - i64::from(to.y));
    (dx - dy >= 0) != (dx + dy >= 0)
}

impl Step<'_> {
    pub(super) fn lay_field(&mut self, field: &Field, frame: &Frame) -> Done {
        let lasts = self.millis(&field.lasts, frame)?;
        let from = self.position_of(frame.caster.into()).unwrap_or(frame.place);
        let east_west = runs_east_west(from, frame.place);
        let template =
            field.north_south_item.as_ref().filter(|_| !east_west).unwrap_or(&field.item);
        let lowest = frame.place.z.saturating_sub(self.book.uo(frame.spell).field_drop.into());
        let every =
            field.every.map(|every| every.millis().max(1)).filter(|_| !field.effects.is_empty());
        let rest = self.millis_if(field.rests.as_ref(), frame)?;
        for piece in 0..i32::from(field.pieces) {
            self.check_limits(frame)?;
            let along = piece - i32::from(field.pieces / 2);
            let at =
                if east_west { frame.place.offset(along, 0) } else { frame.place.offset(0, along) };
            let ground = if field.blocks && !field.under_mobiles {
                self.vacant(at)
            } else {
                self.grounded(at)
            };
            let Some(at) = ground.filter(|at| at.z >= lowest && self.world.in_sight(from, *at))
            else {
                continue;
            };
            let item = ItemId(self.world.new_id());
            let ends = self.place(item, template, at, field.blocks, lasts);
            let tick = every.map(|every| self.schedule(every, Timer::FieldTick(item)));
            let (who, effects) = (field.who, field.effects.clone());
            let inside = Box::new(Frame { place: at, ..frame.detached(frame.target) });
            let nature = ConjuredKind::Piece { frame: inside, who, effects, every, rest, tick };
            self.state
                .conjurations
                .items
                .insert(item, Conjured { at, spell: frame.spell, ends, nature });
        }
        Ok(())
    }

    pub(super) fn open_gates(
        &mut self,
        template: &Id<Item>,
        lasts: &Formula,
        frame: &Frame,
    ) -> Done {
        let lasts = self.millis(lasts, frame)?;
        let Ok(here) = self.position_of(frame.caster.into()) else { return Ok(()) };
        let there = self.grounded(frame.place).unwrap_or(frame.place);
        let (near, far) = (ItemId(self.world.new_id()), ItemId(self.world.new_id()));
        for (item, at, twin, to) in [(near, here, far, there), (far, there, near, here)] {
            let ends = self.place(item, template, at, false, lasts);
            let gate =
                Conjured { at, spell: frame.spell, ends, nature: ConjuredKind::Gate { twin, to } };
            self.state.conjurations.items.insert(item, gate);
        }
        Ok(())
    }

    fn place(
        &mut self,
        item: ItemId,
        template: &Id<Item>,
        at: Point,
        blocks: bool,
        lasts_ms: Millis,
    ) -> TimerId {
        self.state.conjurations.tiles.insert((tile_of(at), item), ());
        self.change(Change::Place { item, template: template.clone(), at, blocks });
        self.emit(Event::Placed { item, template: template.clone(), at, lasts_ms });
        self.schedule(lasts_ms, Timer::ConjurationEnds(item))
    }

    /// An item's time is up. A field's tick that is due at this very instant runs first.
    pub(crate) fn expire_conjured(&mut self, item: ItemId) {
        let is_tick_due = matches!(
            self.state.conjurations.items.get(&item),
            Some(Conjured { nature: ConjuredKind::Piece { tick: Some(tick), .. }, .. })
                if tick.at <= self.now() && self.state.timers.contains_key(tick)
        );
        if !is_tick_due {
            return self.remove_conjured(item, Ending::Expired);
        }
        let ends = self.schedule(0, Timer::ConjurationEnds(item));
        if let Some(conjured) = self.state.conjurations.items.get_mut(&item) {
            conjured.ends = ends;
        }
    }

    /// Takes a piece away, or a gate with its other end.
    pub(crate) fn remove_conjured(&mut self, item: ItemId, cause: Ending) {
        let Some(conjured) = self.state.conjurations.items.remove(&item) else { return };
        self.state.conjurations.tiles.remove(&(tile_of(conjured.at), item));
        self.unschedule(conjured.ends);
        self.change(Change::Remove { item });
        self.emit(Event::Removed { item, cause });
        match conjured.nature {
            ConjuredKind::Piece { tick, .. } => self.unschedule(tick),
            ConjuredKind::Gate { twin, .. } => self.remove_conjured(twin, cause),
        }
    }

    pub(crate) fn field_tick(&mut self, piece: ItemId) -> Done {
        let Some(&Conjured { at, nature: ConjuredKind::Piece { every: Some(every), .. }, .. }) =
            self.state.conjurations.items.get(&piece)
        else {
            return Ok(());
        };
        let next = self.schedule(every, Timer::FieldTick(piece));
        if let Some(Conjured { nature: ConjuredKind::Piece { tick, .. }, .. }) =
            self.state.conjurations.items.get_mut(&piece)
        {
            *tick = Some(next);
        }
        self.near(at, 0).into_iter().try_for_each(|mobile| self.touch(piece, mobile))
    }

    fn touch(&mut self, piece: ItemId, mobile: MobileId) -> Done {
        let Some(Conjured {
            at,
            spell,
            nature: ConjuredKind::Piece { frame, who, effects, every, rest, .. },
            ..
        }) = self.state.conjurations.items.get(&piece).cloned()
        else {
            return Ok(());
        };
        let rules = self.book.uo(spell);
        let reach = 1 - i64::from(rules.field_reach_below)..i64::from(rules.field_reach_above);
        let is_level = self
            .view(mobile)
            .is_some_and(|it| reach.contains(&(i64::from(it.position.z) - i64::from(at.z))));
        let rests = self
            .state
            .conjurations
            .rests
            .get(&(mobile, spell))
            .is_some_and(|&until| self.now() < until);
        if effects.is_empty() || rests || !is_level || !self.touches(who, &frame, mobile) {
            return Ok(());
        }
        if let Some(rest) = rest.or(every).filter(|&rest| rest > 0) {
            let until = self.schedule(rest, Timer::FieldRested(mobile, spell)).at;
            self.state.conjurations.rests.insert((mobile, spell), until);
        }
        if spell.and_then(|spell| self.book.spell(spell)).is_some_and(|spell| spell.harmful) {
            self.record_aggression(frame.caster, mobile);
        }
        self.run(&effects, &mut frame.on(mobile))
    }

    pub(crate) fn field_rested(&mut self, mobile: MobileId, spell: Option<SpellId>) {
        if self
            .state
            .conjurations
            .rests
            .get(&(mobile, spell))
            .is_some_and(|&until| until <= self.now())
        {
            self.state.conjurations.rests.remove(&(mobile, spell));
        }
    }

    /// A mobile has taken a step, perhaps into a field or a gate.
    pub(crate) fn on_moved(&mut self, mobile: MobileId) -> Done {
        let view = self.mobile(mobile)?;
        self.end_named(mobile, INVISIBILITY, Ending::Broken);
        self.end_named(mobile, MEDITATION, Ending::Broken);
        self.break_statuses(mobile, Interruption::Move);
        rules::on_moved(self, mobile);
        let here: Vec<ItemId> = self.state.conjurations.at(view.position).collect();
        for item in here {
            self.touch(item, mobile)?;
            if view.player {
                self.enter_gate(mobile, item, view.position);
            }
        }
        Ok(())
    }

    pub(crate) fn use_gate(&mut self, mobile: MobileId, gate: ItemId) -> Done {
        let here = self.mobile(mobile)?.position;
        self.world.item(gate).ok_or(Refusal::Gone)?;
        let at = self.state.conjurations.gate(gate).ok_or(Refusal::NotUsable)?.0.at;
        ensure(here.distance(at) <= 1, Refusal::TooFar)?;
        self.enter_gate(mobile, gate, here);
        Ok(())
    }

    /// Touching a gate again while waiting for one starts nothing.
    fn enter_gate(&mut self, mobile: MobileId, gate: ItemId, from: Point) {
        let conjurations = &mut self.state.conjurations;
        let Some(spell) = conjurations.gate(gate).map(|(gate, _)| gate.spell) else { return };
        if !conjurations.passengers.contains_key(&mobile) {
            conjurations.passengers.insert(mobile, (gate, from));
            self.schedule(self.book.uo(spell).gate_delay.millis(), Timer::GateCarries(mobile));
        }
    }

    pub(crate) fn carry_through_gate(&mut self, mobile: MobileId) {
        let Some((gate, from)) = self.state.conjurations.passengers.remove(&mobile) else { return };
        let Some((&Conjured { spell, .. }, to)) = self.state.conjurations.gate(gate) else {
            return;
        };
        if self.view(mobile).is_some_and(|view| view.position == from) {
            let mut party = self.near(from, self.book.uo(spell).gate_follower_range.into());
            party.retain(|&it| {
                self.view(it).is_some_and(|view| !view.dead && view.owner == Some(mobile))
            });
            [mobile].into_iter().chain(party).for_each(|traveller| self.teleport(traveller, to));
        }
    }
}
