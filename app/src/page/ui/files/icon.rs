//! The icons of files and of what is done to them.

pub const FOLDER: &str =
    "M2 4.5a1 1 0 0 1 1-1h3l1.5 1.8H13a1 1 0 0 1 1 1v5.2a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1z";
pub const FILE: &str = "M4 2h5l3 3v9H4zM9 2v3h3";
pub const CARRIED: &str = "M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5 8 8l5.5-3M8 8v6";
pub const ENTRY: &str = "M4 14V2.5h8.5L10.5 5.7l2 3.3H4";
pub const ADD: &str = "M8 10.5V2.5M5 5.5l3-3 3 3M3 10.5v3h10v-3";
pub const RENAME: &str = "M3 13l.6-3 7-7 2.4 2.4-7 7zM9.3 4.3l2.4 2.4";
pub const DELETE: &str = "M3 4.5h10M6.5 4.5v-2h3v2M4.2 4.5l.6 9h6.4l.6-9";
pub const LOCK: &str = "M4 7.5h8v6H4zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5";
