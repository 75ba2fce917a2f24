//! Turns what the runtime does into the trace's details: its calls, its jobs and contexts, and its frames.
//!
//! Nothing here calls into Kotlin or spends fuel, so a run is the same whether or not it is traced.

mod calls;
mod frames;
mod jobs;

pub use calls::{Calls, Log};

use super::dispatched::DispatchedContinuation;
use super::jobs::Job;
use super::{context, known};
use crate::bytecode::VARIABLE_BOX;
use crate::trace::{Topic, shorten};
use crate::vm::{Rt, Throwable, Value};

const LONGEST_TEXT: usize = 40;
const MOST_ELEMENTS: usize = 12;

impl Rt {
    /// With tracing off, this is one branch.
    #[inline(always)]
    fn detail_state(self, record: impl FnOnce()) {
        if self.details(Topic::State) {
            record();
        }
    }

    /// `sketch`, which also knows the runtime's own objects.
    fn show(self, value: Value) -> String {
        clip(&self.show_in_full(value))
    }

    fn show_in_full(self, value: Value) -> String {
        if value.class() == Some(known::COMBINED_CONTEXT) {
            let mut names = Vec::new();
            context::elements(*self, value).take(MOST_ELEMENTS).for_each(|it| names.insert(0, self.show(it)));
            return format!("[{}]", names.join(", "));
        }
        if value.class() == Some(known::COROUTINE_NAME) {
            return format!(
                "CoroutineName({})",
                context::name(*self, value).and_then(Value::text).map_or_else(String::new, brief)
            );
        }
        if let Some(dispatched) = self.cast_exact::<DispatchedContinuation>(value) {
            return format!("DispatchedContinuation[{}]", self.show(dispatched.dispatcher.get().into()));
        }
        if self.is(value, known::INTERCEPTOR) {
            return self.kind_and_name(value).1.trim_start_matches("Dispatchers.").to_owned();
        }
        if let Some(job) = self.cast::<Job>(value).filter(|job| job.coroutine() != 0) {
            return format!("{} #{}", self.simple_name(value), job.coroutine());
        }
        if let Some(exception) = self.cast::<Throwable>(value) {
            let message = exception.message.get().text().filter(|_| !self.is(value, known::CANCELLATION_EXCEPTION));
            return self.simple_name(value).to_owned()
                + &message.map_or_else(String::new, |it| format!(": {}", brief(it)));
        }
        if value == Value::SUSPENDED { "COROUTINE_SUSPENDED".to_owned() } else { self.sketch(value) }
    }

    /// The value of a variable, which is in a box if a lambda changes it.
    fn show_variable(self, value: Value) -> String {
        let is_boxed = value.class().is_some_and(|class| self.class(class).jvm_name == VARIABLE_BOX);
        self.show(value.object().filter(|_| is_boxed).map_or(value, |boxed| boxed.words()[0].get()))
    }
}

/// A name may be as long as the snippet, and is recorded many times.
fn clip(text: &str) -> String {
    shorten(text, 3 * LONGEST_TEXT)
}

fn brief(text: &[u16]) -> String {
    shorten(&String::from_utf16_lossy(&text[..text.len().min(2 * LONGEST_TEXT + 2)]), LONGEST_TEXT)
}
