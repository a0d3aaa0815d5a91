//! `[[shop]]`. In a root the shop names its vendors, and in a pack each vendor names its shop.

use foldhash::{HashMap, HashSet};
use spellwright_schema::{Diagnostic, Gathered, Id, Mobile, Offer, Shop, Span};

use super::fields::Fields;
use crate::moongate::limits::{LONGEST_SHOP_NAME, POSITIVE, SHOP_STOCK, SIXTEEN_BITS};
use crate::moongate::rules::value;

/// A mobile that a shop names.
pub(super) struct Vendor {
    mobile: Id<Mobile>,
    shop: Id<Shop>,
    at: Span,
}

/// A line's item and price, and its hue.
fn line(from: &mut Fields<'_, '_>) -> Option<(Offer, i32)> {
    from.require(&["item", "price"]);
    let (item, price) = (from.reference("item"), from.whole("price", POSITIVE));
    from.whole::<i32>("amount", SHOP_STOCK);
    let hue = from.whole("hue", SIXTEEN_BITS).unwrap_or(0);
    let is_name = |name: &String| name.is_ascii() && name.len() <= LONGEST_SHOP_NAME;
    from.checked("name", is_name, "at most 253 ASCII characters");
    let mut offer = Offer::from(item?);
    offer.price = Some(price?);
    Some((offer, hue))
}

pub(super) fn shop(from: &mut Fields<'_, '_>, vendors: &mut Vec<Vendor>) -> Shop {
    let mut shop = Shop::default();
    (shop.id, shop.comment) = (from.id(), from.get("comment"));
    let named = from.placed_references("vendors").unwrap_or_default();
    vendors.extend(named.into_iter().map(|(mobile, at)| Vendor {
        mobile,
        shop: shop.id.clone(),
        at,
    }));
    // A root's names are the player's view, and a pack's the vendor's.
    let mut seen = HashSet::default();
    shop.sells = from.entries("buy", |from| {
        let kept = toml::Value::Table(from.peek(&["amount", "hue", "name"]));
        let (offer, hue) = line(from)?;
        if !seen.insert((offer.id.clone(), offer.price, hue)) {
            from.refuse_table("an earlier line has the same item, price and hue");
        }
        from.keep(&format!("buy.{}", offer.id), &kept.to_string());
        Some(offer)
    });
    shop.buys = from.entries("sell", |from| {
        let (mut offer, _) = line(from)?;
        // A pack's vendor pays half of an offer's price.
        offer.price = offer.price.map(|paid| paid * 2);
        Some(offer)
    });
    shop.legacy = from.rest();
    shop
}

/// Gives each vendor its shop. No heir inherits one.
pub(super) fn settle(mobiles: &mut [Mobile], vendors: &[Vendor]) -> Vec<Diagnostic> {
    let (mut shops, mut faults) = (HashMap::default(), Vec::new());
    for Vendor { mobile, shop, at } in vendors {
        let first = *shops.entry(mobile).or_insert(shop);
        if first != shop {
            let fault = value::RULE
                .at(at.clone(), format!("`vendors`: `{mobile}` keeps the shop `{first}` already"));
            faults.push(fault.help("name each vendor in one shop only"));
        }
    }
    for mobile in mobiles {
        mobile.shops.extend(shops.get(&mobile.id).map(|shop| (*shop).clone()));
        if mobile.base_id.as_ref().is_some_and(|base| shops.contains_key(base)) {
            mobile.replaces.push(Gathered::Shops);
        }
    }
    faults
}
