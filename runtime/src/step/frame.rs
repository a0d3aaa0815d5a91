//! The context in which effects and formulas run.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use spellwright_schema::{Number, Role};

use super::{Done, Step};
use crate::push::push_in_place;
use crate::status::StatusId;
use crate::{ItemId, ItemKind, MobileId, Point, Refusal, SpellId, Target};

/// Who casts what at whom. An effect that runs later keeps a copy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub(crate) spell: Option<SpellId>,
    pub(crate) caster: MobileId,
    /// What the spell was aimed at.
    pub(crate) aim: Target,
    /// The mobile that effects happen to.
    pub(crate) target: MobileId,
    /// While an effect is `on` someone else, whom its own formulas still call `target`.
    #[serde(skip)]
    pub(crate) named_target: Option<MobileId>,
    /// In a reaction, the mobile at the other end of the blow.
    pub(crate) other: Option<MobileId>,
    /// The tile aimed at, a marked rune's place, or else the caster's own.
    pub(crate) place: Point,
    /// Inside an area, its centre.
    pub(crate) centre: Option<Point>,
    /// The status that ends what is begun here.
    pub(crate) status: Option<StatusId>,
    /// The position of the pick in the spell's list.
    pub(crate) choice: Option<usize>,
    /// The per cent of every wound that a rule set has found the target to resist.
    pub(crate) resistance: i32,
    /// What object magic reads for every skill and named stat of its user.
    pub(crate) power: Option<u16>,
    pub(crate) from_scroll: bool,
    pub(crate) reflected: bool,
    /// Who turned the spell back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) reflector: Option<MobileId>,
    /// What formulas read as `circle`, in place of the spell's.
    #[serde(skip)]
    pub(crate) circle: Option<u8>,
    /// How many spells deep this one was cast by others.
    pub(crate) depth: u8,
    /// Variables; a later one hides an earlier one of its name.
    pub(crate) locals: Vec<(CompactString, Number)>,
    /// Inside an area, the rolls that serve every victim, by the formula's text.
    #[serde(skip)]
    pub(crate) shared_rolls: Vec<(spellwright_schema::Formula, Number)>,
}

impl Frame {
    /// A frame for the system's own formulas, aimed at no place.
    pub(crate) fn between(caster: MobileId, target: MobileId) -> Self {
        Self {
            spell: None,
            caster,
            aim: Target::None,
            target,
            named_target: None,
            other: None,
            place: Point::default(),
            centre: None,
            status: None,
            choice: None,
            resistance: 0,
            power: None,
            from_scroll: false,
            reflected: false,
            reflector: None,
            circle: None,
            depth: 0,
            locals: Vec::new(),
            shared_rolls: Vec::new(),
        }
    }

    /// The same, for the formulas of a spell's system.
    pub(crate) fn of_spell(spell: Option<SpellId>, caster: MobileId, target: MobileId) -> Self {
        Self { spell, ..Self::between(caster, target) }
    }

    /// A copy for effects that run later, on `target`, whatever becomes of the present status.
    pub(crate) fn detached(&self, target: MobileId) -> Self {
        Self { status: None, ..self.on(target) }
    }

    /// A copy for effects that run later, on `target`.
    #[inline(never)]
    pub(crate) fn on(&self, target: MobileId) -> Self {
        Self { target, named_target: None, shared_rolls: Vec::new(), ..self.clone() }
    }

    #[inline]
    pub(crate) fn set(&mut self, name: impl Into<CompactString>, value: impl Into<Number>) {
        push_in_place(&mut self.locals, (name.into(), value.into()));
    }

    /// The same for one of the engine's own names, which needs no copy.
    #[inline]
    pub(crate) fn set_named(&mut self, name: &'static str, value: impl Into<Number>) {
        self.set(CompactString::const_new(name), value);
    }

    #[inline]
    #[must_use]
    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Number>) -> Self {
        self.set_named(name, value);
        self
    }

    pub(crate) fn local(&self, name: &str) -> Option<Number> {
        self.locals.iter().rev().find(|(known, _)| known == name).map(|(_, value)| *value)
    }

    pub(crate) fn mobile(&self, role: Role) -> Option<MobileId> {
        match role {
            Role::Caster => Some(self.caster),
            Role::Other => self.other,
            Role::Sender => self.reflector.or(Some(self.caster)),
            Role::Target => self.named_target.or(Some(self.target)),
        }
    }

    pub(crate) fn item(&self) -> Option<ItemId> {
        match self.aim {
            Target::Item(item) => Some(item),
            _ => None,
        }
    }
}

impl Step<'_> {
    /// The frame of a spell that is aimed; a caster or a target that is gone is a refusal.
    #[inline]
    pub(crate) fn frame(
        &mut self,
        spell: Option<SpellId>,
        caster: MobileId,
        aim: Target,
    ) -> Done<Frame> {
        let here = self.position_of(Target::Mobile(caster))?;
        let (target, place) = match aim {
            Target::None => (caster, here),
            Target::Mobile(mobile) => (mobile, self.position_of(aim)?),
            Target::Location(place) => (caster, place),
            Target::Item(item) => match self.world.item(item).map(|item| item.kind) {
                Some(ItemKind::Rune { mark: Some(place) }) => (caster, place),
                _ => (caster, self.position_of(aim)?),
            },
        };
        Ok(Frame { spell, aim, place, ..Frame::between(caster, target) })
    }

    /// Where something is; a carried item is where its carrier is.
    #[inline]
    pub(crate) fn position_of(&mut self, target: Target) -> Done<Point> {
        match target {
            Target::None => Err(Refusal::WrongTarget.into()),
            Target::Location(place) => Ok(place),
            Target::Mobile(mobile) => Ok(self.view(mobile).ok_or(Refusal::Gone)?.position),
            Target::Item(item) => self.position_of_item(item),
        }
    }

    #[inline(never)]
    fn position_of_item(&mut self, item: ItemId) -> Done<Point> {
        let item = self.world.item(item).ok_or(Refusal::Gone)?;
        item.carrier.map_or(Ok(item.position), |it| self.position_of(it.into()))
    }

    /// What spells can do with the item that a frame is aimed at.
    pub(crate) fn item_kind(&self, frame: &Frame) -> ItemKind {
        let item = frame.item().and_then(|item| self.world.item(item));
        item.map(|item| item.kind).unwrap_or_default()
    }
}
