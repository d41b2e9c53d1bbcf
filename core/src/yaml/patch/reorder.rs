//! Changes the order of the items of a list, and the keys of a map.
