//! Shops in Moongate's terms. There a vendor keeps one shop, so each set of lists that some
//! vendors share becomes a shop.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use spellwright_schema::{Id, Item, Kind, Mobile, Offer, Record, Shop, Value};

use super::scripts::kept_numbers;
use super::{Context, Draft, Root, paths};
use crate::moongate::layout::RootKind;
use crate::moongate::limits::{POSITIVE, SHOP_STOCK};
use crate::moongate::names::UniqueNames;
use crate::uox3::was_read_from_uox3;

/// The files in `templates/shops/` that Moongate ships.
#[rustfmt::skip]
pub(super) const SHIPPED_FILES: [&str; 43] = [
    "alchemist", "architect", "armorer", "baker", "bard", "beekeeper", "blacksmith",
    "blacksmith_guildmaster", "bowyer", "butcher", "carpenter", "cobbler", "cook", "evil_healer",
    "farmer", "fisherman", "fortune_teller", "furtrader", "gypsy_maiden", "hair_stylist", "healer",
    "herbalist", "inn_keeper", "iron_worker", "jeweler", "leather_worker", "mage", "mapmaker",
    "miller", "miner", "provisioner", "ranger", "scribe", "tailor", "tanner", "tavern_keeper",
    "thief", "tinker", "vagabond", "veterinarian", "waiter", "weaponsmith", "weaver",
];

/// All that a vendor trades in.
#[derive(Default, PartialEq, Eq, Hash)]
struct Trade<'a> {
    lists: Vec<&'a Id<Shop>>,
    sells: Vec<&'a Id<Item>>,
    buys: Vec<&'a Id<Item>>,
}

impl<'a> Trade<'a> {
    fn of(vendor: &'a Mobile) -> Self {
        let mut seen = HashSet::default();
        Self {
            lists: vendor.shops.iter().filter(|list| seen.insert(*list)).collect(),
            sells: vendor.sells.iter().chain(&vendor.resells).collect(),
            buys: vendor.buys.iter().collect(),
        }
    }

    fn is_one_list(&self) -> bool {
        self.lists.len() == 1 && self.sells.is_empty() && self.buys.is_empty()
    }
}

pub(super) fn add(context: &Context<'_>, root: &mut Root) {
    let mut trades: IndexMap<Trade<'_>, Vec<usize>> = IndexMap::new();
    for (at, vendor) in
        context.mobiles.iter().enumerate().filter(|(_, it)| it.trades() && it.draw_from.is_none())
    {
        trades.entry(Trade::of(vendor)).or_default().push(at);
    }
    let kept: HashSet<_> = trades.keys().flat_map(|trade| trade.lists.clone()).collect();
    for list in context.pack.shops.iter().filter(|list| !kept.contains(&list.id)) {
        if was_read_from_uox3(list) {
            root.leave_out(list, "no vendor keeps it");
        } else {
            trades.insert(Trade { lists: vec![&list.id], ..Trade::default() }, Vec::new());
        }
    }
    // A list that is a whole shop has the first claim to its name.
    trades.sort_by_key(|trade, _| !trade.is_one_list());

    let mut ids = UniqueNames::default();
    for (trade, vendors) in trades {
        let lists: Vec<&Shop> = trade.lists.iter().filter_map(|id| context.index.get(id)).collect();
        let first_vendor = vendors.first().map(|&at| &context.pack.mobiles[at] as &dyn Record);
        let Some(source) = lists.first().map(|list| *list as &dyn Record).or(first_vendor) else {
            continue;
        };
        let name = source.id().strip_suffix("_shopping").filter(|_| was_read_from_uox3(source));
        let id = ids.take(name.unwrap_or(source.id()), '_');
        let mut to = Draft::default();
        to.put("id", Some(&id));
        to.put("comment", lists.first().and_then(|list| list.comment.as_ref()));
        to.set(
            "vendors",
            Value::List(vendors.iter().map(|&at| context.reference_at(Kind::Mobile, at)).collect()),
        );
        lines(&mut to, &trade, &lists, context);
        let path = paths::original(RootKind::Shop, source)
            .unwrap_or_else(|| paths::named(RootKind::Shop, &id.replace('/', "_")));
        root.add(RootKind::Shop, &id, path, source, to);
    }
}

/// A root's names are the player's view: `buy` is the vendor's stock.
fn lines(to: &mut Draft, trade: &Trade<'_>, lists: &[&Shop], context: &Context<'_>) {
    let own = |items: &[&Id<Item>]| -> Vec<(Offer, Option<&String>)> {
        items.iter().map(|&item| (item.clone().into(), None)).collect()
    };
    let (mut stock, mut wanted) = (own(&trade.sells), own(&trade.buys));
    for list in lists {
        let (mut repeats, mut unknown) = (HashMap::<&str, usize>::default(), list.legacy.clone());
        for offer in list.sells.iter().chain(&list.resells) {
            let (tag, earlier) =
                (format!("buy.{}", offer.id), repeats.entry(&offer.id).or_default());
            stock.push((offer.clone(), list.legacy.get(&tag).get(*earlier)));
            *earlier += 1;
        }
        list.legacy
            .iter()
            .filter(|(tag, _)| tag.starts_with("buy."))
            .for_each(|(tag, _)| unknown.remove(tag));
        wanted.extend(list.buys.iter().map(|offer| (offer.clone(), None)));
        to.lose_rest(&Value::Table(Vec::new()), &unknown);
    }
    for (key, offers) in [("buy", stock), ("sell", wanted)] {
        let mut seen = HashSet::default();
        let lines = offers.iter().map(|(offer, kept)| line(offer, key == "buy", *kept, context));
        let is_new = |line: &Draft| {
            let hue = line.get("hue").filter(|hue| **hue != Value::of(&0));
            line.is_empty()
                || seen.insert(
                    [line.get("item"), line.get("price"), hue].map(|it| it.map(Value::to_string)),
                )
        };
        to.tables(key, lines.filter(is_new));
    }
}

fn line(offer: &Offer, is_stock: bool, kept: Option<&String>, context: &Context<'_>) -> Draft {
    let mut to = Draft::default();
    let Some(at) = context.item_position(&offer.id) else { return to };
    let at = context.behind_aliases(at, |item| {
        item.base_id.as_ref().or(item.variants.iter().find_map(|it| it.0.as_ref()))
    });
    let item = &context.items[at];
    let price = match is_stock {
        true => offer.price.or(item.buy_price),
        false => offer.price.map(|price| price / 2).or(item.sell_price),
    };
    if price.is_none_or(|price| price == 0) {
        to.lose(&offer.id, "has no price: left out");
        return to;
    }
    to.set("item", context.reference_at(Kind::Item, at));
    to.whole("price", price, POSITIVE);
    let restock = kept_numbers(&item.legacy, "RESTOCK").last();
    to.whole("amount", restock.filter(|&amount| is_stock && amount > 0), SHOP_STOCK);
    to.restore_table(kept);
    to
}
