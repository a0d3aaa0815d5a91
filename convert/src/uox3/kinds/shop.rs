//! `[SHOPLIST x]`: what a vendor buys and sells.

use spellwright_schema::{Id, Item, Offer, Shop};

use super::item;
use super::prelude::*;

pub(super) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    shared_tags: SHARED_TAGS,
    ..BlockKind::new("SHOPLIST", Category::Items, Header::Named("SHOPLIST"))
};

tags! { for Shop:
    RSHOPITEM (name_of(&item::KIND)) .adds() .remembered() "An item that it buys"
        => offers(|shop| &shop.buys, |shop| &mut shop.buys);
    SELLITEM (name_of(&item::KIND)) .adds() .remembered() "An item that it sells"
        => offers(|shop| &shop.sells, |shop| &mut shop.sells);
    SHOPITEM (name_of(&item::KIND)) .adds() .remembered() "An item that it has bought already"
        => offers(|shop| &shop.resells, |shop| &mut shop.resells);
    VALUE (number(U32)) .adds() "The price of the item above" => Field::read(read_price);
}

fn offers(get: fn(&Shop) -> &Vec<Offer>, get_mut: fn(&mut Shop) -> &mut Vec<Offer>) -> Field {
    Field::read(move |shop, value| Id::read(value).map(|item| get_mut(shop).push(item.into())))
        .write_lines(move |shop, tag, context| {
            let lines = |offer: &Offer| {
                let price = offer.price.map(|price| (VALUE, price.to_string()));
                [(tag, offer.id.write(context).unwrap_or_default())].into_iter().chain(price)
            };
            get(shop).iter().flat_map(lines).collect()
        })
}

fn read_price(shop: &mut Shop, value: &mut TagValue<'_>) -> Option<()> {
    let (tag, item) = value.latest_remembered()?;
    item.reference::<Item>()?;
    let offers = match tag {
        RSHOPITEM => &mut shop.buys,
        SELLITEM => &mut shop.sells,
        _ => &mut shop.resells,
    };
    offers.last_mut()?.price = Some(Codec::read(value)?);
    Some(())
}

impl Convert for Shop {
    const ID_PREFIX: &'static str = "shop";

    fn read(&mut self, reader: &mut BlockReader<'_>) {
        (self.id, self.comment) = (reader.id(), reader.title());
        reader.read_list(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.shops, context)
    }
}
