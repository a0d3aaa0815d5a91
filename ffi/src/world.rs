//! The host's world as a table of callbacks.

use std::cell::Cell;
use std::ffi::{c_char, c_void};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};
use spellwright_runtime::{
    Attribute, Change, Defenses, ItemId, ItemView, Landmark, MobileId, MobileView, Point, Supply,
    Tile, World, WoundView,
};
use spellwright_schema::{BaseStats, BookKind, Number, Protection, Skill};

use crate::status::{Failure, Outcome, c_string, given, text};
use crate::values::id_or_none;
use crate::{SwChange, SwDefenses, SwMobile, SwPoint, SwStatus, SwSupply, SwText, SwTile};

/// How many ids `mobiles_near` is first given room for.
const USUAL_CROWD: usize = 64;

/// Room for the name of an element or a kind of wound, as JSON.
const LONGEST_NAME: usize = 128;

/// A wound that is about to land.
#[repr(C)]
pub struct SwWound {
    /// Who is hurt.
    pub victim: u32,
    /// Who is to blame, or `SW_NONE`.
    pub source: u32,
    /// How much, which is at least 1.
    pub amount: i32,
    /// Its element, such as `fire`; empty if it has none.
    pub element: SwText,
    /// The key of the spell behind it; empty if there is none.
    pub spell: SwText,
    /// `spell`, `direct`, `poison` or `blow`.
    pub kind: SwText,
}

/// The host's world. Start from a zeroed table: the first seven callbacks are required, and the
/// rest may stay null. A callback must return normally, and may not call its own engine. Each
/// `out` comes filled with defaults, so set only what you have.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwWorld {
    /// Passed to every callback.
    pub context: *mut c_void,
    /// Describes a mobile. Returns false if it is not in the world.
    pub mobile:
        Option<unsafe extern "C" fn(context: *mut c_void, mobile: u32, out: *mut SwMobile) -> bool>,
    /// A mobile's skill, such as `magery`, in tenths of a point, without the bonus of its stats.
    pub skill:
        Option<unsafe extern "C" fn(context: *mut c_void, mobile: u32, skill: SwText) -> i32>,
    /// Stores up to `room` of the mobiles, dead or alive, within `radius` tiles of a place, and
    /// returns how many there are. If that is more than `room`, it is called again with enough.
    pub mobiles_near: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            centre: *const SwPoint,
            radius: u32,
            found: *mut u32,
            room: u32,
        ) -> u32,
    >,
    /// How many of a supply a mobile has in its pack, at any depth.
    pub carried: Option<
        unsafe extern "C" fn(context: *mut c_void, mobile: u32, supply: *const SwSupply) -> u32,
    >,
    /// The joined masks of the books with a graphic that a mobile wears or has atop its pack.
    pub spells_known:
        Option<unsafe extern "C" fn(context: *mut c_void, mobile: u32, graphic: u16) -> u64>,
    /// A number that no mobile or item has.
    pub new_id: Option<unsafe extern "C" fn(context: *mut c_void) -> u32>,
    /// Makes a change.
    pub apply: Option<unsafe extern "C" fn(context: *mut c_void, change: *const SwChange)>,
    /// How much of a wound lands. Null: all of it.
    pub mitigate: Option<unsafe extern "C" fn(context: *mut c_void, wound: *const SwWound) -> i32>,
    /// Describes a tile. Null: open ground with no rules.
    pub tile:
        Option<unsafe extern "C" fn(context: *mut c_void, at: *const SwPoint, out: *mut SwTile)>,
    /// Whether nothing blocks the line between two places. Null: nothing does.
    pub in_sight: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            from: *const SwPoint,
            to: *const SwPoint,
        ) -> bool,
    >,
    /// Stores a named number, such as `karma`, in tenths. Returns false if the mobile has none.
    /// Null: `ask` is asked, which can also answer with a word.
    pub attribute: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            mobile: u32,
            name: SwText,
            out: *mut i32,
        ) -> bool,
    >,
    /// Stores strength, dexterity and intelligence without buffs or worn items. Null: with them.
    pub base_stats: Option<unsafe extern "C" fn(context: *mut c_void, mobile: u32, out: *mut i32)>,
    /// The bonus that a mobile's race gives a skill, in tenths of a per cent. Null: none.
    pub skill_bonus:
        Option<unsafe extern "C" fn(context: *mut c_void, mobile: u32, skill: SwText) -> i32>,
    /// Describes a mobile's resistances and armor. Null: it has none.
    pub defenses:
        Option<unsafe extern "C" fn(context: *mut c_void, mobile: u32, out: *mut SwDefenses)>,
    /// Answers a rarer question, about an item or a landmark for example. Both are NUL-terminated
    /// JSON. The answer is read before any other callback runs. Null, or a null answer: none.
    pub ask: Option<
        unsafe extern "C" fn(context: *mut c_void, question: *const c_char) -> *const c_char,
    >,
}

/// A table whose callbacks the host has promised are safe to call.
pub(crate) struct Host {
    table: SwWorld,
    /// Why an answer could not be read, since a [`World`] method cannot fail.
    pub(crate) bad_answer: Cell<Option<Failure>>,
}

/// Calls a callback with the context and these arguments; `None` if it is null.
macro_rules! call {
    ($host:ident.$callback:ident($($argument:expr),*)) => {
        // SAFETY: the promise made to `Host::new`. Every pointer that is passed outlives the call.
        $host.table.$callback.map(|callback| unsafe { callback($host.table.context, $($argument),*) })
    };
}

impl Host {
    /// # Safety
    /// Each callback keeps its documented contract for as long as the result lives.
    pub(crate) unsafe fn new(table: Option<&SwWorld>) -> Outcome<Self> {
        let table = *given(table, "world")?;
        given(table.mobile, "world.mobile")?;
        given(table.skill, "world.skill")?;
        given(table.mobiles_near, "world.mobiles_near")?;
        given(table.carried, "world.carried")?;
        given(table.spells_known, "world.spells_known")?;
        given(table.new_id, "world.new_id")?;
        given(table.apply, "world.apply")?;
        Ok(Self { table, bad_answer: Cell::new(None) })
    }

    fn ask<T: DeserializeOwned>(&self, question: impl FnOnce() -> Json) -> Option<T> {
        let question = self.table.ask.map(|_| c_string(question().to_string()))?;
        let answer = call!(self.ask(question.as_ptr())).filter(|answer| !answer.is_null())?;
        // SAFETY: the contract of `ask`.
        let answer = unsafe { text(answer, "answer") }.and_then(|answer| {
            let unreadable =
                |error| format!("the answer to {}: {error}", question.to_string_lossy());
            serde_json::from_str(answer)
                .map_err(|error| SwStatus::BadAnswer.because(unreadable(error)))
        });
        answer.unwrap_or_else(|mut failure| {
            failure.0 = SwStatus::BadAnswer;
            self.bad_answer.set(Some(failure));
            None
        })
    }
}

impl World for Host {
    fn mobile(&self, mobile: MobileId) -> Option<MobileView> {
        let mut out = SwMobile::blank();
        call!(self.mobile(mobile.0, &raw mut out))?.then(|| out.into())
    }

    fn skill(&self, mobile: MobileId, skill: Skill) -> Number {
        from_tenths(call!(self.skill(mobile.0, skill.name().into())).unwrap_or(0))
    }

    fn mobiles_near(&self, centre: Point, radius: u32, found: &mut Vec<MobileId>) {
        let (centre, mut ids) = (SwPoint::from(centre), vec![0; USUAL_CROWD]);
        let fill = |ids: &mut [u32]| {
            let count = call!(self.mobiles_near(
                &raw const centre,
                radius,
                ids.as_mut_ptr(),
                ids.len() as u32
            ));
            count.unwrap_or(0) as usize
        };
        let mut count = fill(&mut ids);
        if count > ids.len() {
            ids.resize(count, 0);
            count = fill(&mut ids);
        }
        found.extend(ids.into_iter().take(count).map(MobileId));
    }

    fn carried(&self, mobile: MobileId, supply: &Supply) -> u32 {
        let supply = SwSupply::from(supply);
        call!(self.carried(mobile.0, &raw const supply)).unwrap_or(0)
    }

    fn spells_known(&self, mobile: MobileId, book: BookKind) -> u64 {
        call!(self.spells_known(mobile.0, book.graphic.0)).unwrap_or(0)
    }

    fn new_id(&mut self) -> u32 {
        call!(self.new_id()).unwrap_or(0)
    }

    fn apply(&mut self, change: Change) {
        let json;
        let change = match SwChange::typed(&change) {
            Some(typed) => typed,
            None => {
                json = c_string(json!(change).to_string());
                SwChange::from_json(json.as_ptr())
            }
        };
        call!(self.apply(&raw const change));
    }

    fn mitigate(&self, wound: &WoundView<'_>) -> i32 {
        if self.table.mitigate.is_none() {
            return wound.amount;
        }
        let mut names = [[0; LONGEST_NAME]; 2];
        let [element, kind] = &mut names;
        let typed = SwWound {
            victim: wound.victim.0,
            source: id_or_none(wound.source),
            amount: wound.amount,
            element: name_of(&wound.element, element).into(),
            spell: wound.spell.map_or("", |key| key.as_str()).into(),
            kind: name_of(&wound.kind, kind).into(),
        };
        call!(self.mitigate(&raw const typed)).unwrap_or(wound.amount)
    }

    fn tile(&self, at: Point) -> Tile {
        let (at, mut out) = (SwPoint::from(at), SwTile { floor: at.z, ..SwTile::default() });
        call!(self.tile(&raw const at, &raw mut out));
        out.into()
    }

    fn in_sight(&self, from: Point, to: Point) -> bool {
        let [from, to] = [from, to].map(SwPoint::from);
        call!(self.in_sight(&raw const from, &raw const to)).unwrap_or(true)
    }

    fn attribute(&self, mobile: MobileId, name: &str) -> Option<Attribute> {
        let mut out = 0;
        match call!(self.attribute(mobile.0, name.into(), &raw mut out)) {
            Some(has) => has.then(|| Attribute::Number(from_tenths(out))),
            None => self.ask(|| json!({ "ask": "attribute", "mobile": mobile, "name": name })),
        }
    }

    fn base_stats(&self, mobile: MobileId) -> BaseStats {
        let mut out = [0; 3];
        match call!(self.base_stats(mobile.0, out.as_mut_ptr())) {
            Some(()) => out,
            None => {
                self.mobile(mobile).map_or(out, |it| [it.strength, it.dexterity, it.intelligence])
            }
        }
    }

    fn skill_bonus(&self, mobile: MobileId, skill: Skill) -> Number {
        from_tenths(call!(self.skill_bonus(mobile.0, skill.name().into())).unwrap_or(0))
    }

    fn defenses(&self, mobile: MobileId) -> Defenses {
        let mut out = SwDefenses::default();
        call!(self.defenses(mobile.0, &raw mut out));
        out.into()
    }

    fn item(&self, item: ItemId) -> Option<ItemView> {
        self.ask(|| json!({ "ask": "item", "item": item }))
    }

    fn protections(&self, mobile: MobileId, found: &mut Vec<Protection>) {
        let answer =
            self.ask::<Vec<Protection>>(|| json!({ "ask": "protections", "mobile": mobile }));
        found.extend(answer.unwrap_or_default());
    }

    fn landmark(&self, landmark: Landmark, from: Point) -> Option<Point> {
        self.ask(|| json!({ "ask": "landmark", "landmark": landmark, "from": from }))
    }
}

/// Whole points need no fraction reduced.
fn from_tenths(tenths: i32) -> Number {
    if tenths % 10 == 0 { (tenths / 10).into() } else { Number::tenths(tenths) }
}

/// The word that stands for a value in JSON, without allocating. It is empty for `None`.
fn name_of<'b>(value: &impl Serialize, buffer: &'b mut [u8]) -> &'b str {
    let is_written = serde_json::to_writer(&mut *buffer, value).is_ok();
    let quoted = buffer.split(|&byte| byte == b'"').nth(1).filter(|_| is_written);
    quoted.and_then(|name| str::from_utf8(name).ok()).unwrap_or_default()
}
