//! Spreads work over all cores, and hands the results over in their order.

use std::num::NonZero;
use std::sync::mpsc::sync_channel;
use std::thread;

/// No less than the main thread has on any system, since the core's limits of depth count on that.
const STACK_BYTES: usize = 16 << 20;
/// How many results a thread may be ahead. Each may hold a whole archive.
const LEAD: usize = 8;

/// Calls `take` on this thread for each item in turn, with what `work` has made of it on any thread.
/// Each thread has a state of its own, which must not show in the results.
pub fn map_in_order<I: Sync, S: Default, T: Send>(
    items: &[I],
    work: impl Fn(&mut S, &I) -> T + Sync,
    mut take: impl FnMut(&I, T),
) {
    let lanes = thread::available_parallelism().map_or(1, NonZero::get).min(items.len());
    let work = &work;
    thread::scope(|scope| {
        let start = |lane: usize| {
            let (sender, receiver) = sync_channel(LEAD);
            let run = move || {
                let mut state = S::default();
                let mut own = items.iter().skip(lane).step_by(lanes);
                own.try_for_each(|item| sender.send(work(&mut state, item)).ok())
            };
            let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run);
            thread.ok().map(|_| receiver)
        };
        // This thread does the work of the first lane, and of any that the system has no thread for.
        let receivers: Vec<_> = (0..lanes).map(|lane| (lane > 0).then(|| start(lane))?).collect();
        let mut state = S::default();
        for (item, receiver) in items.iter().zip(receivers.iter().cycle()) {
            let done = receiver.as_ref().and_then(|receiver| receiver.recv().ok());
            take(item, done.unwrap_or_else(|| work(&mut state, item)));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_result_comes_once_and_in_order() {
        for count in [0, 1, 100] {
            let (items, mut taken) = (Vec::from_iter(0..count), Vec::new());
            map_in_order(&items, |_: &mut (), it| it * 2, |it, double| taken.push((*it, double)));
            assert_eq!(taken, Vec::from_iter((0..count).map(|it| (it, it * 2))));
        }
    }
}
