//! Lets a later stage keep its results with the files that they follow from.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Typing may bring a new key with each character.
const MAX_RESULTS: usize = 12;

/// The latest results, of any types, each by a key. It may be shared by threads.
#[derive(Default)]
pub(crate) struct Memo(Mutex<Vec<Arc<dyn Any + Send + Sync>>>);

struct Slot<K, V> {
    key: K,
    value: OnceLock<Arc<V>>,
}

impl Memo {
    /// `make` must depend on nothing but `key` and what owns this memo.
    pub fn get<K, V>(&self, key: K, make: impl FnOnce() -> V) -> Arc<V>
    where
        K: PartialEq + Send + Sync + 'static,
        V: Send + Sync + 'static,
    {
        let slot = {
            let mut slots = self.slots();
            let known = slots.iter().enumerate().find_map(|(at, slot)| {
                let slot = slot.clone().downcast::<Slot<K, V>>().ok()?;
                (slot.key == key).then_some((at, slot))
            });
            let slot = match known {
                Some((at, slot)) => {
                    slots.remove(at);
                    slot
                }
                None => Arc::new(Slot { key, value: OnceLock::new() }),
            };
            slots.insert(0, slot.clone());
            slots.truncate(MAX_RESULTS);
            slot
        };
        slot.value.get_or_init(|| Arc::new(make())).clone()
    }

    pub fn clear(&self) {
        self.slots().clear();
    }

    fn slots(&self) -> MutexGuard<'_, Vec<Arc<dyn Any + Send + Sync>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
