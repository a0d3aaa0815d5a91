//! `[HOUSE n]` and `[HOUSE ITEM x]`: what a deed builds, and the fittings that come with it.

use super::prelude::*;
use super::{hue_list, item};

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    ..BlockKind::new("HOUSE", Category::House, Header::Decimal("HOUSE"))
};

pub(in crate::uox3) static FITTING: BlockKind = BlockKind {
    tags: Some(fitting::tags),
    ..BlockKind::new("HOUSE ITEM", Category::House, Header::Named("HOUSE ITEM"))
};

tags! {
    ID (required(U16)) .mandatory() "Its multi, or below 0x4000 the graphic of an add-on";
    HOUSE_DEED (name_of(&item::KIND)) "The deed that it turns back into";
    HOUSE_ITEM (name_of(&FITTING)) .adds() "A door, sign or other fitting";
    SPACEX (required(I16)) "The clear ground that it needs, from west to east";
    SPACEY (required(I16)) "The clear ground that it needs, from north to south";
    CHARX (required(I16)) "How far east its owner is put";
    CHARY (required(I16)) "How far south its owner is put";
    CHARZ (required(I8)) "How far up its owner is put";
    BANX (required(I16)) .since(Release::V4) "How far east a banned player is put";
    BANY (required(I16)) .since(Release::V4) "How far south a banned player is put";
    Z (required(I8)) "Its height above the ground";
    BOAT (bare()) "It is a boat";
    ITEMSDECAY (on_off()) "Whether items decay in it";
    DAMAGEABLE (on_off()) "Whether it can be damaged";
    COLOUR | COLOR (required_hue()) "Its hue";
    COLOURLIST | COLORLIST (name_of(&hue_list::KIND)) .shares(COLOUR) "A list to draw its hue from";
    SCRIPT (required(U16).naming(Target::Script)) .adds() "The number of a script";
    CUSTOMINTTAG (parts(' ', [text(), required(I32)])) .adds() "A key and a number, for scripts";
    CUSTOMSTRINGTAG (text()) .adds() "A key and some text, for scripts. It ends the block";
    MAXLOCKDOWNS (required(U16)) "The most items that can be locked down";
    MAXSECURECONTAINERS (required(U16)) "The most secure containers";
    MAXFRIENDS (required(U16)) "The most friends";
    MAXGUESTS (required(U16)) "The most guests";
    MAXBANS (required(U16)) "The most banned players";
    MAXOWNERS (required(U16)) "The most owners";
    MAXVENDORS (required(U16)) "The most player vendors";
    MAXTRASHCONTAINERS (required(U16)) "The most trash barrels";
    MAXITEMS (required(U16)) "The most items in a boat's hold";
    WEIGHTMAX (required(I32)) "The most weight in a boat's hold";
}

mod fitting {
    use super::*;

    tags! {
        ITEM (name_of(&item::KIND)) .mandatory() "The item";
        X (required(I16)) .adds() "How far east of the house's centre it is";
        Y (required(I16)) .adds() "How far south of the house's centre it is";
        Z (required(I8)) .adds() "How far above the house it is";
        DECAY (bare()) .needs(ITEM) "It decays";
        NODECAY (bare()) .needs(ITEM) "It does not decay";
        PACK (bare()) .needs(ITEM) "It goes in the owner's backpack";
        MOVEABLE (bare()) .needs(ITEM) "It can be moved";
        INVISIBLE (bare()) .needs(ITEM) "Players cannot see it";
        LOCK (bare()) .needs(ITEM) "The house's key opens it";
        FRONTDOOR (bare()) .needs(ITEM) .since(Release::V4) "It is an outer door";
        INTERIORDOOR (bare()) .needs(ITEM) .since(Release::V4) "It is an inner door";
    }
}
