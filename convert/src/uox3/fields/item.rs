//! The tags of an item that have a field. The rest stay in its `legacy` table.

use spellwright_schema::{Item, Legacy, LootType, Number, Range, Stack};

use super::codec::{add, ends, in_parts, read_custom, write_all, write_custom};
use super::{Codec, Context, Given, Line, Tagged, lines, plain_fields};
use crate::uox3::dfn::{BlockKind, Tag, Width};

plain_fields! { Item, Tag:
    NameList => name_list, ColorList => hue_list, Color => hue, Layer => layer,
    Pileable => stackable, Movable => movable, Dye => dyeable, Decay => decays,
    Visible => visibility, Str => strength_required, Speed => speed, Def => armor_rating,
    Hp => hits, MaxItems => max_items, LoDamage => damage_min, HiDamage => damage_max,
}

#[rustfmt::skip]
const LATER: [Tag; 12] = [
    Tag::Damage, Tag::DefBonus, Tag::MaxHp, Tag::Weight, Tag::WeightMax, Tag::Amount, Tag::Value,
    Tag::Newbie, Tag::Loot, Tag::PackItem, Tag::CustomInt, Tag::CustomString,
];

fn stones(given: &mut Given<'_>) -> Option<Number> {
    Number::ratio(given.number(), 100)
}

impl Tagged for Item {
    type Tag = Tag;

    const KIND: BlockKind = BlockKind::Item;

    fn tags() -> impl Iterator<Item = Tag> {
        [Tag::Name, Tag::Id].into_iter().chain(PLAIN.iter().copied()).chain(LATER)
    }

    fn name(tag: Tag) -> &'static str {
        if tag == Tag::Dir { "DIR" } else { tag.name() }
    }

    fn width(tag: Tag) -> Width {
        tag.width()
    }

    fn gathers(tag: Tag) -> bool {
        tag.gathers() && !matches!(tag, Tag::Color | Tag::ColorList)
    }

    fn read(&mut self, tag: Tag, given: &mut Given<'_>) -> Option<()> {
        match tag {
            Tag::Name => {
                let name = if given.text == "#" { "" } else { given.name() };
                (self.name, self.name_list) = (Some(name.into()), None);
            }
            Tag::Id => self.item_id = Codec::read(given)?,
            Tag::Decay => {
                let number = given.number();
                given.lossy_if(!matches!(number, 0 | 1));
                self.decays = Some(number == 1);
            }
            Tag::Hp => self.hits = Some(given.range().filter(|roll| roll.low > 0)?),
            Tag::MaxHp => self.max_hits = Some(Range::fixed(Codec::read(given)?)),
            Tag::Amount => self.amount = Some(Range::fixed(i32::read(given).filter(|n| *n > 0)?)),
            Tag::Damage => {
                let roll = given.range()?;
                (self.damage_min, self.damage_max) = (Some(roll.low), Some(roll.high));
            }
            Tag::DefBonus => add(&mut self.armor_bonus, given.range()?),
            Tag::Weight => self.weight = stones(given),
            Tag::WeightMax => self.max_weight = stones(given),
            Tag::Value => {
                let [buy, sell] = given.two();
                given.lossy_if(sell <= 0 && sell != buy);
                let prices = [buy, if sell > 0 { sell } else { buy }];
                [self.buy_price, self.sell_price] = prices.map(|it| given.wrap(it).try_into().ok());
            }
            Tag::Newbie => self.loot_type = Some(LootType::Newbied),
            Tag::Loot => self.loot.push(Stack::read(given)?),
            Tag::PackItem => self.pack_items.push(Stack::read(given)?),
            Tag::CustomInt | Tag::CustomString => read_custom(&mut self.tags, tag, given)?,
            _ => read_plain(self, tag, given)?,
        }
        match tag {
            Tag::NameList => self.name = None,
            Tag::Color => self.hue_list = None,
            Tag::ColorList => self.hue = None,
            Tag::Def => self.armor_bonus = None,
            _ => {}
        }
        Some(())
    }

    fn write(&self, tag: Tag, context: Context<'_>) -> Vec<Line> {
        let hundredths = |stones: Number| in_parts(stones, 100).to_string();
        let damage = self.damage_min.zip(self.damage_max);
        let damage = damage.filter(|(low, high)| (0..=*high).contains(low));
        let value = match tag {
            Tag::Name => self.name.as_deref().map(|it| if it.is_empty() { "#" } else { it }.into()),
            Tag::NameList if self.name.is_some() => None,
            Tag::Id => self.item_id.write(context),
            Tag::LoDamage | Tag::HiDamage if damage.is_some() => None,
            Tag::Damage => damage.map(|(low, high)| ends(low, high)),
            Tag::DefBonus => self.armor_bonus.and_then(|roll| roll.write(context)),
            Tag::MaxHp => self.max_hits.map(|roll| roll.high.to_string()),
            Tag::Amount => self.amount.map(|roll| roll.low.to_string()),
            Tag::Weight => self.weight.map(hundredths),
            Tag::WeightMax => self.max_weight.map(hundredths),
            Tag::Value => {
                let buy = self.buy_price.or(self.sell_price);
                buy.map(|buy| ends(buy, self.sell_price.unwrap_or(buy)))
            }
            Tag::Newbie => matches!(self.loot_type, Some(LootType::Newbied | LootType::Blessed))
                .then(String::new),
            Tag::Loot => return write_all(tag, &self.loot, context),
            Tag::PackItem => return write_all(tag, &self.pack_items, context),
            Tag::CustomInt | Tag::CustomString => return write_custom(&self.tags, tag),
            _ => write_plain(self, tag, context),
        };
        lines(tag.name(), value)
    }

    fn legacy(&self) -> &Legacy {
        &self.legacy
    }

    fn legacy_mut(&mut self) -> &mut Legacy {
        &mut self.legacy
    }
}
