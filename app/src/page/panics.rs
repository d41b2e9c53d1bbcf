//! Tells the glue of a panic.

use std::cell::OnceCell;

use js_sys::Function;

thread_local! {
    static LISTENER: OnceCell<Function> = const { OnceCell::new() };
}

/// `listener` is given the message of a panic, after which nothing here may be called again.
pub fn report_panics(listener: Function) {
    LISTENER.with(|cell| _ = cell.set(listener));
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        let message = panic.to_string().into();
        LISTENER.with(|cell| _ = cell.get().map(|tell| tell.call1(&Default::default(), &message)));
    }));
}
