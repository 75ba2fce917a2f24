//! State machines, and snapshots of a coroutine's chain of them.

use super::clip;
use crate::bytecode::{Function, Label, SavedVariable, StateMachine};
use crate::coroutines::continuation::Block;
use crate::coroutines::dispatched::DispatchedContinuation;
use crate::coroutines::jobs::{Job, ScopeCoroutine};
use crate::trace::{Branch, CoroutineId, Fact, Frame, Local, Machine, Spill, Topic};
use crate::vm::{BaseContinuation, Completion, Rt, Value, Vm};

const MOST_FRAMES: usize = 16;

fn spill(variable: &SavedVariable) -> Spill {
    Spill { name: clip(&variable.name), field: variable.field.clone() }
}

impl Vm {
    /// A call that is a step of its own, such as `println`.
    #[inline(always)]
    pub fn trace_call(self, name: &str) {
        if self.tracing() {
            self.trace_position();
            self.lock().log(|log| log.enter(name, &[]));
        }
    }

    /// Notes where the running coroutine is, for a step that its own code takes.
    #[inline(always)]
    pub(in crate::coroutines) fn trace_position(self) {
        if self.details(Topic::State) {
            self.running_continuation().into_iter().for_each(|frame| self.lock().snapshot(frame, false));
        }
    }
}

impl Rt {
    pub(in crate::coroutines) fn trace_machines(self) {
        self.detail_state(|| {
            for (id, function) in (0..).zip(&self.program().functions) {
                let Some(machine @ StateMachine { listing: Some(listing), .. }) = &function.state_machine else {
                    continue;
                };
                let branch = |(label, (code, call)): (&Label, &(Vec<String>, String))| Branch {
                    saved: label.saved.iter().flat_map(|saved| &saved.variable).map(spill).collect(),
                    code: code.clone(),
                    call: call.clone(),
                };
                let mut listed = Machine {
                    id,
                    title: listing.title.clone(),
                    class: self.class(machine.continuation).jvm_name.clone(),
                    lambda: machine.is_lambda,
                    line: listing.line,
                    branches: machine.labels.iter().zip(&listing.branches).map(branch).collect(),
                };
                listed.branches[0].saved = machine.parameters.iter().map(spill).collect();
                self.add_detail(false, Fact::Machine(listed));
            }
        });
    }

    /// Notes the chain that a continuation leads down.
    #[inline(always)]
    pub(in crate::coroutines) fn trace_frames(self, continuation: &Completion, trails: bool) {
        self.detail_state(|| self.snapshot(continuation, trails));
    }

    /// The same for a block that is about to be called, and makes its own frame.
    #[inline(always)]
    pub(in crate::coroutines) fn trace_block(self, block: Block, completion: &Completion, trails: bool) {
        self.detail_state(|| {
            let first = self.machine_frame(block.function(), 0);
            self.add_frames(completion.coroutine(), first, completion.into(), trails);
        });
    }

    #[cold]
    fn snapshot(self, continuation: &Completion, trails: bool) {
        let mut innermost = continuation.into();
        if let Some(dispatched) = self.cast_exact::<DispatchedContinuation>(innermost) {
            innermost = dispatched.delegate.get();
        }
        self.add_frames(continuation.coroutine(), None, innermost, trails);
    }

    fn add_frames(self, coroutine: CoroutineId, first: Option<Frame>, rest: Value, trails: bool) {
        if coroutine != 0 {
            let links = std::iter::successors(Some(rest), |&link| self.caller_of(link)).take(MOST_FRAMES);
            let frames = first.into_iter().chain(links.map(|link| self.frame_of(link))).collect();
            self.add_detail(trails, Fact::Frames { coroutine, frames });
        }
    }

    /// The next link down a continuation chain.
    pub(in crate::coroutines) fn caller_of(self, continuation: Value) -> Option<Value> {
        match self.cast::<BaseContinuation>(continuation) {
            Some(frame) => Some(frame.completion.get()),
            None => Some(self.cast::<ScopeCoroutine>(continuation)?.caller.get().into()),
        }
    }

    fn code_of(self, value: Value) -> Option<(u32, &'static Function, &'static StateMachine)> {
        let id = self.class(value.class()?).state_machine?.0;
        let function = &self.program().functions[id as usize];
        Some((id, function, function.state_machine.as_ref()?))
    }

    /// Notes the line on which a coroutine's body ends.
    #[inline(always)]
    pub(in crate::coroutines) fn trace_body(self, coroutine: CoroutineId, block: Block) {
        if self.tracing()
            && let Some((_, _, StateMachine { listing: Some(listing), .. })) = self.code_of(block.function())
        {
            *self.recorder().last_line(coroutine) = listing.last_line;
        }
    }

    /// Of a frame or a suspend lambda: `greet`, `launch { }`.
    pub(super) fn title_of(self, code: Value) -> Option<String> {
        let (_, function, machine) = self.code_of(code)?;
        Some(match &machine.listing {
            Some(listing) => clip(&listing.title),
            None if machine.is_lambda => self.class(machine.continuation).jvm_name.rsplit('.').next()?.to_owned(),
            None => function.name.clone(),
        })
    }

    fn machine_frame(self, code: Value, label: u16) -> Option<Frame> {
        let (id, _, machine) = self.code_of(code)?;
        Some(Frame {
            title: self.title_of(code)?,
            class: if machine.is_lambda { "SuspendLambda" } else { "ContinuationImpl" }.to_owned(),
            machine: machine.listing.as_ref().map(|_| id),
            label: Some(label.into()),
            line: machine.listing.as_ref().map_or(0, |listing| listing.line),
            ..Frame::default()
        })
    }

    fn frame_of(self, link: Value) -> Frame {
        let plain = || Frame { title: clip(self.simple_name(link)), ..Frame::default() };
        let Some(continuation) = self.cast::<BaseContinuation>(link) else {
            return Frame { job: self.cast::<Job>(link).and_then(|job| self.job_id(job)), ..plain() };
        };
        let label = continuation.label.get();
        let mut frame =
            self.machine_frame(link, label).unwrap_or_else(|| Frame { label: Some(label.into()), ..plain() });
        frame.intercepted = continuation.intercepted.get().map(|wrapped| match wrapped == link {
            true => "this".to_owned(),
            false => self.show(wrapped),
        });
        // Nothing is saved until the first suspending call.
        if let Some((_, _, machine)) = self.code_of(link).filter(|_| label != 0) {
            frame.line = self.resume_line(continuation);
            let fields = continuation.saved_registers();
            for (saved, field) in machine.labels[usize::from(label)].saved.iter().zip(fields) {
                frame.saved.extend(
                    saved
                        .variable
                        .as_ref()
                        .map(spill)
                        .map(|variable| Local { variable, value: self.show_variable(field.get()) }),
                );
            }
        }
        frame
    }
}
