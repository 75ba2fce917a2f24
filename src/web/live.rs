//! Live runs. These exports are called on the page's thread.

use std::sync::Arc;
use std::time::Duration;

use js_sys::Promise;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
// Links the crate in, with its export `initThreadPool`.
use wasm_bindgen_rayon as _;

use super::session::{ENGINE, Prepared, Progress, Request, Session};
use crate::engine::{Engine, Run, Step};
use crate::hosts::page::PageLoop;
use crate::threads::{self, SpinLock};

/// For a worker that has trapped, lest the page's thread spin on a lock that it held.
#[wasm_bindgen(js_name = abandonLocks)]
pub fn abandon_locks() {
    threads::abandon_locks();
}

/// Compiling cannot be sliced, so a worker does it; always the same one, which has the library parsed. `work` is told
/// how many workers there are.
fn on_compiler(work: impl Fn(u32) + Send + Sync + 'static) {
    rayon::spawn_broadcast(move |worker| {
        if worker.index() == 0 {
            work(worker.num_threads() as u32);
        }
    });
}

#[wasm_bindgen]
pub struct LiveRun {
    page: PageLoop,
    /// Where the compiler leaves its result.
    prepared: Arc<SpinLock<Option<Prepared>>>,
    /// None while the snippet is being compiled.
    session: Option<Session>,
    ended: bool,
}

#[wasm_bindgen]
impl LiveRun {
    #[wasm_bindgen(constructor)]
    pub fn new(request: Ts<Request>) -> Result<LiveRun, JsValue> {
        let request = request.to_rust().map_err(JsError::from)?;
        let run = LiveRun { page: PageLoop::new()?, prepared: Arc::default(), session: None, ended: false };
        let (prepared, waker) = (run.prepared.clone(), run.page.waker());
        on_compiler(move |workers| {
            let compiled = request.clone().compile(workers);
            *prepared.lock() = Some(compiled);
            waker.wake_by_ref();
        });
        Ok(run)
    }

    /// Runs `main` for a slice. The promise says when to call again.
    pub fn turn(&mut self, stop: bool, patience_ms: f64) -> Promise {
        self.page.turn(Duration::from_secs_f64(patience_ms.max(0.0) / 1e3), || {
            if self.session.is_none() {
                let host = |program, options: &_| Run::live(program, options, self.page.waker());
                self.session = self.prepared.lock().take().map(|prepared| Session::start(prepared, host));
            }
            let step = self.session.as_mut().map_or(Step::Parked(None), |session| session.step(stop));
            self.ended = step == Step::Ended;
            if self.ended {
                on_compiler(|_| ENGINE.with_borrow_mut(Engine::learn));
            }
            step
        })
    }

    #[wasm_bindgen(js_name = isCompiling)]
    pub fn is_compiling(&self) -> bool {
        self.session.is_none()
    }

    #[wasm_bindgen(js_name = hasEnded)]
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    pub fn progress(&mut self) -> Result<Ts<Progress>, JsError> {
        Ok(self.session.as_mut().map(Session::progress).unwrap_or_default().into_ts()?)
    }
}
