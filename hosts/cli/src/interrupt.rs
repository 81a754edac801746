//! Putting off Ctrl-C while a temporary file exists, so that it is not left behind.

#[cfg(unix)]
pub use unix::uninterrupted;
#[cfg(windows)]
pub use windows::uninterrupted;

#[cfg(unix)]
mod unix {
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicBool, AtomicUsize};
    use std::sync::{Arc, LazyLock, Mutex, PoisonError};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::{flag, low_level};

    struct Handlers {
        /// Whether a signal ends the process at once, as it would with no handler.
        is_fatal: Arc<AtomicBool>,
        /// The signal that has come meanwhile, or 0.
        pending: Arc<AtomicUsize>,
    }

    static HANDLERS: LazyLock<Mutex<Handlers>> = LazyLock::new(|| {
        let (is_fatal, pending) = (Arc::new(AtomicBool::new(true)), Arc::default());
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&it| !is_ignored(it)) {
            // Without a handler, the work is only as easy to interrupt as any other.
            flag::register_conditional_default(signal, Arc::clone(&is_fatal))
                .and_then(|_| flag::register_usize(signal, Arc::clone(&pending), signal as usize))
                .ok();
        }
        Mutex::new(Handlers { is_fatal, pending })
    });

    /// Whether the process was started with a signal ignored, as `nohup` does with `SIGHUP`.
    #[expect(unsafe_code)]
    fn is_ignored(signal: i32) -> bool {
        // SAFETY: All zeros are a valid `sigaction`. With no new action, the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &raw mut action);
            action.sa_sigaction == libc::SIG_IGN
        }
    }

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
    #[cfg(test)]
    #[test]
    fn an_interrupt_ends_the_process_after_the_work_and_not_during_it() {
        use std::os::unix::process::ExitStatusExt;

        if let Some(file) = std::env::var_os("BELTWORK_INTERRUPTED") {
            let signal = std::env::var("BELTWORK_SIGNAL").unwrap().parse().unwrap();
            let work = || low_level::raise(signal).and_then(|()| std::fs::write(file, "done"));
            return uninterrupted(work).unwrap();
        }
        for (signal, is_fatal) in [(SIGINT, true), (SIGHUP, true), (SIGHUP, false)] {
            // This test may itself have been started with the signal ignored.
            let expected = Some(signal).filter(|_| is_fatal && !is_ignored(signal));
            let (folder, mut child) =
                (tempfile::tempdir().unwrap(), std::process::Command::new("sh"));
            let trap = if is_fatal { "" } else { "trap '' HUP;" };
            child.args(["-c", &format!("{trap} exec \"$0\" an_interrupt_ends")]);
            child.arg(std::env::current_exe().unwrap()).env("BELTWORK_SIGNAL", signal.to_string());
            child.env("BELTWORK_INTERRUPTED", folder.path().join("file"));
            assert_eq!(child.output().unwrap().status.signal(), expected);
            assert_eq!(std::fs::read(folder.path().join("file")).unwrap(), b"done");
        }
    }
}

/// Windows reports Ctrl-C, Ctrl-Break and the closing of the console by calling a handler on a new
/// thread, so the handler can simply wait for the work.
#[cfg(windows)]
#[expect(unsafe_code)]
mod windows {
    use std::sync::{Mutex, Once, PoisonError};

    // SAFETY: These are the signatures of the Win32 functions. The only pointer is to a function,
    // which stays valid for as long as the process runs.
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn SetConsoleCtrlHandler(
            handler: Option<extern "system" fn(u32) -> i32>,
            add: i32,
        ) -> i32;
        #[cfg(test)]
        safe fn GenerateConsoleCtrlEvent(event: u32, process_group: u32) -> i32;
    }

    /// Locked while work is being done.
    static WORK: Mutex<()> = Mutex::new(());

    /// Returns 0, which passes the event on to the default handler. That ends the process.
    extern "system" fn wait_for_work(_event: u32) -> i32 {
        // The lock is never released, so that no more work starts in the meantime.
        std::mem::forget(WORK.lock());
        0
    }

    /// Does some work. If the process is told to stop meanwhile, it stops once the work is done.
    pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
        static REGISTER: Once = Once::new();
        // Without a handler, the work is only as easy to interrupt as any other.
        REGISTER.call_once(|| _ = SetConsoleCtrlHandler(Some(wait_for_work), 1));
        let _working = WORK.lock().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    /// The test runs itself as a child with its own console, where Ctrl-C reaches nothing else.
    #[cfg(test)]
    #[test]
    fn an_interrupt_ends_the_process_after_the_work_and_not_during_it() {
        use std::os::windows::process::CommandExt;
        use std::thread::sleep;
        use std::time::Duration;

        const CTRL_C_EVENT: u32 = 0;
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;

        if let Some(folder) = std::env::var_os("BELTWORK_INTERRUPTED") {
            let write =
                |name| std::fs::write(std::path::Path::new(&folder).join(name), "").unwrap();
            // A test runner may have turned Ctrl-C off, which its children inherit.
            SetConsoleCtrlHandler(None, 0);
            uninterrupted(|| {
                assert_ne!(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0), 0);
                // The event is asynchronous. With no handler, it would end the process here.
                sleep(Duration::from_secs(1));
                write("during");
            });
            sleep(Duration::from_secs(30));
            return write("after");
        }
        let folder = tempfile::tempdir().unwrap();
        let mut child = std::process::Command::new(std::env::current_exe().unwrap());
        child.arg("an_interrupt_ends").env("BELTWORK_INTERRUPTED", folder.path());
        let output = child.creation_flags(CREATE_NO_WINDOW).output().unwrap();
        let written = ["during", "after"].map(|name| folder.path().join(name).exists());
        assert_eq!(written, [true, false], "{output:?}");
    }
}
