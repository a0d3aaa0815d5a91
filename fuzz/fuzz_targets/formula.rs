#![no_main]

use spellwright_schema::Formula;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(formula) = text.parse::<Formula>() {
        assert_eq!(formula.to_string().parse::<Formula>().as_ref(), Ok(&formula));
        assert!(formula.bounds(|_| Some(100.into())).is_none_or(|reach| reach.low <= reach.high));
    }
});
