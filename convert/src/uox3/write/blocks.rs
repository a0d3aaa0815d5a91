//! The lines of each kind of block.

use spellwright_schema::{
    Index, Kind, Legacy, LootEntry, Mobile, NpcEntry, Number, Pack, Rules, Spell, Templates, Window,
};

use super::headers::{Placed, was_read_from_uox3};
use super::{Body, template};
use crate::uox3::dfn::Tag;
use crate::uox3::fields::{Codec, Context, IGNORED};

/// A pack that is being written.
pub(super) struct Source<'a> {
    pack: &'a Pack,
    index: Index<'a>,
    context: Context<'a>,
    /// For each mobile, whether it says or inherits that it has a pack, and that it keeps a shop.
    holders: [Vec<bool>; 2],
}

impl<'a> Source<'a> {
    pub(super) fn new(pack: &'a Pack, context: Context<'a>) -> Self {
        let templates = Templates::new(&pack.mobiles);
        let has = |field: fn(&Mobile) -> Option<bool>| {
            templates.written(field).iter().map(|found| matches!(found, Some((true, _)))).collect()
        };
        let holders = [has(|npc| npc.backpack), has(|npc| npc.shopkeeper)];
        Self { pack, index: Index::new(pack), context, holders }
    }

    /// The words after its `{`.
    pub(super) fn title(&self, block: &Placed<'_>) -> Option<String> {
        match block.record.to_value().get("comment") {
            Some(spellwright_schema::Value::Text(text)) => Some(text.to_string()),
            _ => None,
        }
    }

    pub(super) fn write(&self, block: &Placed<'_>, body: &mut Body) {
        let (pack, at, context) = (self.pack, block.position, self.context);
        let ignored = |legacy: &Legacy, body: &mut Body| {
            legacy.get(IGNORED).iter().for_each(|line| body.line(line))
        };
        let is_foreign = |_: &str| !was_read_from_uox3(block.record);
        match block.record.kind() {
            Kind::Mobile => self.npc(at, body),
            Kind::Item => {
                template::write(&pack.items[at], context, body);
                self.draw(Tag::ItemList, Kind::Loot, pack.items[at].draw_from.as_deref(), body);
            }
            Kind::Spell => {
                template::fields(&self.spelt_out(&pack.spells[at]), is_foreign, context, body)
            }
            Kind::Body => template::fields(&pack.bodies[at], is_foreign, context, body),
            Kind::Loot => {
                ignored(&pack.loots[at].legacy, body);
                pack.loots[at].entries.iter().for_each(|entry| body.line(&self.loot_line(entry)));
            }
            Kind::NpcList => {
                ignored(&pack.npc_lists[at].legacy, body);
                pack.npc_lists[at]
                    .entries
                    .iter()
                    .for_each(|entry| body.line(&self.npc_line(entry)));
            }
            Kind::Shop => {
                let shop = &pack.shops[at];
                ignored(&shop.legacy, body);
                let parts = [
                    (Tag::BuyItem, &shop.buys),
                    (Tag::SellItem, &shop.sells),
                    (Tag::ShopItem, &shop.resells),
                ];
                for (tag, offer) in
                    parts.iter().flat_map(|(tag, all)| all.iter().map(move |it| (tag, it)))
                {
                    body.tag(tag.name(), &offer.id.write(context).unwrap_or_default());
                    offer.price.iter().for_each(|price| body.tag("VALUE", &price.to_string()));
                }
            }
            Kind::NameList => {
                ignored(&pack.name_lists[at].legacy, body);
                pack.name_lists[at].names.iter().for_each(|name| body.line(name));
            }
            Kind::HueList => {
                ignored(&pack.hue_lists[at].legacy, body);
                self.values("", &pack.hue_lists[at].hues, body);
            }
            Kind::FoodList => {
                ignored(&pack.food_lists[at].legacy, body);
                self.values("FOODLIST=", &pack.food_lists[at].includes, body);
                self.values("", &pack.food_lists[at].graphics, body);
            }
            Kind::Carve => {
                ignored(&pack.carves[at].legacy, body);
                self.values("ADDITEM=", &pack.carves[at].items, body);
            }
            Kind::Section => pack.sections[at].lines.iter().for_each(|line| body.line(line)),
            _ => {}
        }
    }

    fn values<T: Codec>(&self, prefix: &str, all: &[T], body: &mut Body) {
        let texts = all.iter().filter_map(|one| one.write(self.context));
        texts.for_each(|text| body.line(&format!("{prefix}{text}")));
    }

    fn draw(&self, tag: Tag, kind: Kind, list: Option<&str>, body: &mut Body) {
        if let Some((_, name)) = list.and_then(|list| self.context.catalog.header(kind, list)) {
            body.tag(tag.name(), name);
        }
    }

    /// In a pack, goods imply their holder; the server must be given it first.
    fn npc(&self, at: usize, body: &mut Body) {
        let mut npc = std::borrow::Cow::Borrowed(&self.pack.mobiles[at]);
        if npc.carries() && !self.holders[0][at] {
            npc.to_mut().backpack = Some(true);
        }
        if npc.trades() && !self.holders[1][at] {
            npc.to_mut().shopkeeper = Some(true);
        }
        template::write(&*npc, self.context, body);
        self.draw(Tag::NpcList, Kind::NpcList, npc.draw_from.as_deref(), body);
    }

    /// A spell with the numbers that it takes from its circle, which the server has no table of.
    fn spelt_out(&self, spell: &Spell) -> Spell {
        let mut all = spell.clone();
        if let Some(Rules::Uo(rules)) = self.index.get(&spell.system).map(|system| &system.rules) {
            let always = Window { low: -Number::ONE, high: Number::ZERO };
            all.skill_window = Some(rules.skill_window(spell).unwrap_or(always));
            all.scroll_window = Some(rules.scroll_window(spell).unwrap_or(always));
            (all.mana, all.cast_delay) = (Some(rules.mana(spell)), Some(rules.cast_delay(spell)));
            all.recovery_delay = spell.recovery_delay.or(Some(rules.recovery_delay));
        }
        all
    }

    /// `LOOTLIST=name` or the like.
    fn nested(&self, kind: Kind, id: &str) -> Option<String> {
        let (kind, name) = self.context.catalog.header(kind, id)?;
        Some(format!("{}={name}", kind.home().1?))
    }

    fn loot_line(&self, entry: &LootEntry) -> String {
        let item = entry.item_id.as_ref().and_then(|id| id.write(self.context));
        let named = item.or_else(|| self.nested(Kind::Loot, entry.loot_template_id.as_ref()?));
        let amount = entry.amount.and_then(|amount| amount.write(self.context));
        let named =
            named.map(|name| amount.map_or(name.clone(), |amount| format!("{name},{amount}")));
        weighted(entry.weight, named.or_else(|| entry.legacy.clone()))
    }

    fn npc_line(&self, entry: &NpcEntry) -> String {
        let mobile =
            entry.mobile_id.as_ref().and_then(|id| self.context.catalog.header(Kind::Mobile, id));
        let list = entry.npc_list_id.as_ref().and_then(|id| self.nested(Kind::NpcList, id));
        let weight = entry.weight.or((list.is_some() && !entry.spliced).then_some(1));
        weighted(
            weight,
            mobile.map(|(_, name)| name.into()).or(list).or_else(|| entry.legacy.clone()),
        )
    }
}

/// A name that is spelt like a tag needs a weight, or the server would take it for one.
fn weighted(weight: Option<u32>, name: Option<String>) -> String {
    let name = name.unwrap_or_else(|| "blank".into());
    match weight.or(Tag::named(&name).map(|_| 1)) {
        Some(weight) => format!("{weight}|{name}"),
        None => name,
    }
}
