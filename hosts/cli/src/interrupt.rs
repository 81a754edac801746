//! Putting off Ctrl-C while a temporary file exists, so that it is not left behind.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Handlers {
    /// Whether a signal ends the process at once, as it would with no handler.
    is_fatal: Arc<AtomicBool>,
    /// The signal that has come meanwhile, or 0.
    pending: Arc<AtomicUsize>,
}

static HANDLERS: LazyLock<Mutex<Handlers>> = LazyLock::new(|| {
    let (is_fatal, pending) = (Arc::new(AtomicBool::new(true)), Arc::default());
    for signal in [SIGINT, SIGTERM] {
        // Without a handler, the work is only as easy to interrupt as any other.
        flag::register_conditional_default(signal, Arc::clone(&is_fatal))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&pending), signal as usize))
            .ok();
    }
    Mutex::new(Handlers { is_fatal, pending })
});

/// Does some work. If the process is told to stop meanwhile, it stops once the work is done.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let handlers = HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
    handlers.is_fatal.store(false, SeqCst);
    let result = work();
    handlers.is_fatal.store(true, SeqCst);
    if let signal @ 1.. = handlers.pending.swap(0, SeqCst) {
        low_level::emulate_default_handler(signal as i32).ok();
    }
    result
}

/// The test runs itself as a child, which is the one to be interrupted.
#[cfg(all(test, unix))]
#[test]
fn an_interrupt_ends_the_process_after_the_work_and_not_during_it() {
    use std::os::unix::process::ExitStatusExt;

    if let Some(file) = std::env::var_os("BELTWORK_INTERRUPTED") {
        let work = || low_level::raise(SIGINT).and_then(|()| std::fs::write(file, "done"));
        return uninterrupted(work).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    child.arg("an_interrupt_ends").env("BELTWORK_INTERRUPTED", folder.path().join("file"));
    assert_eq!(child.output().unwrap().status.signal(), Some(SIGINT));
    assert_eq!(std::fs::read(folder.path().join("file")).unwrap(), b"done");
}
