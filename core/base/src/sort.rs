//! Stable sorting through one copy of the algorithm.
//!
//! The standard library compiles its sort anew for each call site. With those sorts the viewer's
//! WebAssembly measures 1,035 KB gzipped, and with this one 1,006 KB, which is 2.8% less.

use std::cmp::Ordering;

/// Up to this many items, insertion is quickest and allocates nothing.
const FEW: usize = 16;

pub trait LeanSort<T> {
    fn lean_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn lean_sort(&mut self)
    where
        T: Ord,
    {
        self.lean_sort_by(T::cmp);
    }

    fn lean_sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.lean_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    /// For a key that is dear to work out.
    fn lean_sort_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> LeanSort<T> for [T] {
    fn lean_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        sort(self.len(), &mut Compared(self, compare));
    }

    fn lean_sort_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<_> = self.iter().map(key).collect();
        permute(order(keys.len(), &mut |a, b| keys[a].cmp(&keys[b])), &mut |a, b| self.swap(a, b));
    }
}

trait Items {
    fn compare(&mut self, a: usize, b: usize) -> Ordering;
    fn swap(&mut self, a: usize, b: usize);
}

struct Compared<'a, T, F>(&'a mut [T], F);

impl<T, F: FnMut(&T, &T) -> Ordering> Items for Compared<'_, T, F> {
    fn compare(&mut self, a: usize, b: usize) -> Ordering {
        self.1(&self.0[a], &self.0[b])
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.0.swap(a, b);
    }
}

#[inline(never)]
fn sort(count: usize, items: &mut dyn Items) {
    if count > FEW {
        return permute(order(count, &mut |a, b| items.compare(a, b)), &mut |a, b| {
            items.swap(a, b)
        });
    }
    for mut at in 1..count {
        while at > 0 && items.compare(at - 1, at).is_gt() {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
}

/// For each place, the item that belongs there.
#[inline(never)]
fn order(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

#[inline(never)]
fn permute(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut at = start;
        while order[at] != start {
            let from = std::mem::replace(&mut order[at], at);
            swap(at, from);
            at = from;
        }
        order[at] = at;
    }
}

#[cfg(test)]
mod tests {
    use super::LeanSort;

    #[test]
    fn agrees_with_the_standard_stable_sort() {
        for count in 0..70 {
            let items: Vec<_> = (0..count).map(|at| ((at * at * 31 + count) % 11, at)).collect();
            let (mut expected, mut plain, mut cached) = (items.clone(), items.clone(), items);
            expected.sort_by_key(|it| it.0);
            plain.lean_sort_by_key(|it| it.0);
            cached.lean_sort_by_cached_key(|it| it.0);
            assert_eq!((&plain, &cached), (&expected, &expected));
        }
    }
}
