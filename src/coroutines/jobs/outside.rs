//! Cancelling a coroutine from outside the snippet, as a schedule can.

use super::Job;
use crate::coroutines::Deque;
use crate::coroutines::dispatchers::Scheduler;
use crate::trace::CoroutineId;
use crate::vm::{Outcome, Ref, Rt, Value};

/// The coroutines up to this number stay within reach.
const LAST_CANCELLABLE: CoroutineId = 1_000;

fn enrolled(rt: Rt) -> Ref<Deque> {
    let field = &rt.the::<Scheduler>().cancellable;
    let jobs = field.get().unwrap_or_else(|| rt.create());
    field.set(Some(jobs));
    jobs
}

impl Job {
    #[cold]
    pub(super) fn enrol(&self, rt: Rt) {
        if self.coroutine() <= LAST_CANCELLABLE {
            enrolled(rt).push_back(*rt, self);
        }
    }
}

/// `job.cancel()`, if the coroutine has a job.
pub async fn cancel_coroutine(rt: Rt, coroutine: CoroutineId) -> Outcome {
    let job = enrolled(rt).iter().filter_map(|job| rt.cast::<Job>(job)).find(|job| job.coroutine() == coroutine);
    if let Some(job) = job
        && let Err(failure) = job.cancel(rt, job.default_cancellation(*rt, None)).await
    {
        rt.report_uncaught(failure).await;
    }
    Ok(Value::UNIT)
}
