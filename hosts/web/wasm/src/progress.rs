//! Tells a callback how far a long job has come.

use std::sync::Mutex;
use std::time::Duration;

use js_sys::Function;
use wasm_bindgen::JsValue;
use web_time::Instant;

/// The least time between two calls.
const INTERVAL: Duration = Duration::from_millis(50);

pub struct Progress {
    callback: Option<Function>,
    /// When the next call is due, or else what the callback threw.
    state: Mutex<Result<Instant, JsValue>>,
}

impl Progress {
    pub fn new(callback: Option<Function>) -> Self {
        Self { callback, state: Mutex::new(Ok(Instant::now())) }
    }

    pub fn tell(&self, done: u64, total: u64) {
        let (Some(callback), Ok(mut state)) = (&self.callback, self.state.lock()) else { return };
        if state.as_ref().is_ok_and(|&due| Instant::now() >= due) {
            let [done, total] = [done, total].map(|it| JsValue::from(it as f64));
            *state =
                callback.call2(&JsValue::NULL, &done, &total).map(|_| Instant::now() + INTERVAL);
        }
    }

    /// Throws again what the callback threw. An exception must not pass through the engine, which
    /// would then never free its memory.
    pub fn check(&self) -> Result<(), JsValue> {
        self.state.lock().map_or(Ok(()), |state| state.clone().map(drop))
    }
}
