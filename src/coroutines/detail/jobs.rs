//! Jobs: their places in the tree, their states, and where each element of their contexts came from.

use super::{MOST_ELEMENTS, clip};
use crate::coroutines::jobs::Job;
use crate::coroutines::{context, known};
use crate::trace::{CoroutineId, Element, Fact, Fate, JobId, Origin, Signal};
use crate::vm::{Array, Ref, Rt, Value};

impl Rt {
    /// Notes that `sum` was made of `base + added`, for the job that this thread makes next.
    #[inline(always)]
    pub(in crate::coroutines) fn trace_sum(self, base: Value, added: Value, sum: Value) {
        self.detail_state(|| self.thread().latest_sum.set(self.array_of(&[base, added, sum]).into()));
    }

    /// `parent_context` is None for a job that has no context.
    #[inline(always)]
    pub(in crate::coroutines) fn trace_job(
        self,
        job: Ref<Job>,
        parent: Option<Ref<Job>>,
        parent_context: Option<Value>,
    ) {
        self.detail_state(|| self.introduce(job, parent, parent_context));
    }

    #[cold]
    fn introduce(self, job: Ref<Job>, parent: Option<Ref<Job>>, parent_context: Option<Value>) {
        let sum = parent_context.and_then(|_| self.cast::<Array>(self.thread().latest_sum.replace(Value::NULL)));
        let terms = sum.map(Array::elements).filter(|terms| Some(terms[2].get()) == parent_context);
        let context = parent_context.map_or_else(Vec::new, |parent_context| {
            let unchanged = (parent_context, context::empty(*self));
            let (base, added) = terms.map_or(unchanged, |terms| (terms[0].get(), terms[1].get()));
            self.elements(job.context.get(), &|element| self.origin(element, job, base, added))
        });
        let class = self.simple_name(job.into());
        let maker = match job.class() {
            known::JOB_IMPL => "Job()",
            known::SUPERVISOR_JOB => "SupervisorJob()",
            known::SCOPE_COROUTINE if terms.is_none() => "coroutineScope",
            known::SCOPE_COROUTINE | known::DISPATCHED_COROUTINE | known::UNDISPATCHED_COROUTINE => "withContext",
            known::SUPERVISOR_COROUTINE => "supervisorScope",
            known::TIMEOUT_COROUTINE => "withTimeout",
            _ => class.trim_end_matches("Impl"),
        };
        let variable = self.result_name().filter(|_| parent_context.is_none());
        let title = variable.map_or_else(|| maker.to_owned(), |variable| format!("{}: {maker}", clip(variable)));
        let (parent, coroutine) = (parent.and_then(|parent| self.job_id(parent)), job.coroutine());
        self.recorder().number_job(job.address());
        self.add_detail(
            false,
            Fact::Job { parent, class: class.to_owned(), title, line: self.line(), coroutine, context },
        );
        if !job.is_active() {
            self.trace_state(job);
        }
    }

    fn origin(self, element: Value, job: Ref<Job>, base: Value, added: Value) -> (Origin, Option<String>) {
        let holds = |context| context::elements(*self, context).any(|other| other == element);
        let rival =
            |context| context::elements(*self, context).find(|&other| context::share_key(*self, element, other));
        if element == job.into() {
            let name = |rival| match self.cast::<Job>(rival).map_or(0, |rival| rival.coroutine()) {
                0 => format!("the {}", self.simple_name(rival).trim_end_matches("Impl")),
                coroutine if coroutine == job.coroutine() => "the job outside".to_owned(),
                coroutine => format!("#{coroutine}’s job"),
            };
            let passed = rival(added).map(|rival| format!("{} that was passed", name(rival)));
            (Origin::Own, passed.or_else(|| rival(base).map(name)))
        } else if holds(added) {
            (Origin::Passed, rival(base).filter(|&rival| rival != element).map(|rival| self.show(rival)))
        } else if holds(base) {
            (Origin::Inherited(context::job(*self, base).map_or(job.coroutine(), |owner| owner.coroutine())), None)
        } else if matches!(element.class(), Some(known::DEFAULT_SCHEDULER | known::COROUTINE_ID)) {
            (Origin::NewCoroutineContext, None)
        } else {
            (Origin::Added, None)
        }
    }

    fn elements(self, context: Value, origin: &dyn Fn(Value) -> (Origin, Option<String>)) -> Vec<Element> {
        let mut elements = Vec::new();
        for element in context::elements(*self, context).take(MOST_ELEMENTS).filter(|&it| it != context::empty(*self)) {
            let (shown, (origin, replaced)) = (self.show(element), origin(element));
            let (name, value) = match shown.strip_prefix("CoroutineName(").and_then(|rest| rest.strip_suffix(')')) {
                Some(name) => ("CoroutineName", name),
                None if self.is(element, known::JOB) => ("Job", ""),
                None if self.is(element, known::EXCEPTION_HANDLER) => ("CoroutineExceptionHandler", ""),
                None => (&shown[..], ""),
            };
            let is_interceptor = self.is(element, known::INTERCEPTOR);
            elements.insert(
                0,
                Element { name: name.to_owned(), value: value.to_owned(), is_interceptor, origin, replaced },
            );
        }
        elements
    }

    /// For a coroutine that no job stands behind.
    pub(in crate::coroutines) fn trace_context(self, coroutine: CoroutineId, context: Value) {
        self.detail_state(|| {
            let context = self.elements(context, &|_| (Origin::Completion, None));
            self.add_detail(false, Fact::Context { coroutine, context });
        });
    }

    pub(super) fn job_id(self, job: &Job) -> Option<JobId> {
        self.recorder().job_id(job.address())
    }

    #[inline(always)]
    fn trace_about(self, job: &Job, trails: bool, fact: impl FnOnce(JobId) -> Fact) {
        self.detail_state(|| {
            if let Some(id) = self.job_id(job) {
                self.add_detail(trails, fact(id));
            }
        });
    }

    #[inline(always)]
    pub(in crate::coroutines) fn trace_began(self, job: &Job) {
        self.trace_about(job, true, |id| Fact::Began { job: id, coroutine: job.coroutine() });
    }

    #[inline(always)]
    pub(in crate::coroutines) fn trace_state(self, job: &Job) {
        self.trace_about(job, false, |id| self.state_of(id, job));
    }

    #[cold]
    fn state_of(self, id: JobId, job: &Job) -> Fact {
        Fact::State { job: id, state: job.state_name().to_owned(), cause: job.cause().map(|it| self.show(it.into())) }
    }

    #[inline(always)]
    pub(in crate::coroutines) fn trace_signal(self, job: &Job, signal: Signal) {
        self.trace_about(job, false, |job| Fact::Signal { job, signal });
    }

    #[inline(always)]
    pub(in crate::coroutines) fn trace_fate(self, job: &Job, fate: Fate) {
        self.trace_about(job, false, |job| Fact::Fate { job, fate });
    }
}
