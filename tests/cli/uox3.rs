//! Converting and exporting UOX3 shards.
