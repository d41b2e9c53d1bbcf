//! Keeps Ctrl+C and its like from ending the run while files are half written.

#[cfg(unix)]
use nix::sys::signal::{SigSet, SigmaskHow, Signal};

/// A signal that has come meanwhile takes effect when this is dropped.
pub struct Deferred {
    #[cfg(unix)]
    before: Option<SigSet>,
}

#[cfg(unix)]
pub fn defer() -> Deferred {
    // Blocked for good: to pass `ulimit -f` is then an error of the write, which can be reported.
    let _ = SigSet::from(Signal::SIGXFSZ).thread_block();
    Deferred { before: SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK).ok() }
}

#[cfg(not(unix))]
pub fn defer() -> Deferred {
    Deferred {}
}

impl Drop for Deferred {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = self.before.map(|before| before.thread_set_mask());
    }
}
