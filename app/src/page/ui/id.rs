//! Ids by which one element refers to another.

use std::sync::atomic::{AtomicU32, Ordering};

pub fn new_id() -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    format!("part-{}", COUNT.fetch_add(1, Ordering::Relaxed))
}
