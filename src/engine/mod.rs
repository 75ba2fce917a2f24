//! The whole pipeline behind one door: text to diagnostics, text to program, program to run.

mod ending;
mod run;

pub use crate::hosts::{Fork, Schedule, Step, ThreadDoorbell};
pub use ending::{Ending, Status};
pub use run::Run;
#[cfg(not(target_feature = "atomics"))]
pub(crate) use run::steered;

use crate::bytecode::{self, Externs, Guidance, KnownClass, NativeId};
use crate::syntax::{Diagnostic, LineIndex, Span};
use crate::threads::SpinLock;
use crate::types::{Baseline, Completions, Description, Library, Module, Needs};
use crate::vm::{self, Image, Native};
use crate::{coroutines, library};
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

#[derive(Clone, Debug)]
pub struct Options {
    /// Picks the schedule of a simulated run, and whatever else the JVM leaves to chance.
    pub seed: u64,
    /// Takes the place of the seed in a simulated run.
    pub schedule: Option<Schedule>,
    pub cores: u32,
    /// `-Dkotlinx.coroutines.debug`.
    pub debug: bool,
    pub trace: bool,
    pub file_name: String,
}

impl Default for Options {
    fn default() -> Options {
        Options { seed: 0, schedule: None, cores: 4, debug: false, trace: false, file_name: "Main.kt".to_owned() }
    }
}

/// What an editor shows about a snippet.
pub struct Checked {
    pub diagnostics: Vec<Diagnostic>,
    pub suspension_lines: Vec<u32>,
    /// In a snippet with no `main`: the statements that run inside a coroutine.
    pub wrapper: Option<Span>,
}

/// A snippet that is ready to run.
#[derive(Clone)]
pub struct Program(Arc<Image>);

/// Holds the library, so keep one between edits.
pub struct Engine {
    library: Library,
    /// Only completion needs all of it.
    whole_library: OnceLock<Library>,
    /// From the checks and compilations since it last learnt.
    needs: SpinLock<Needs>,
    baseline: SpinLock<Baseline>,
    classes: Vec<KnownClass>,
    selectors: Vec<&'static str>,
    native_ids: FxHashMap<&'static str, NativeId>,
    natives: Arc<[Native]>,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Engine {
    pub fn new() -> Engine {
        Engine::of(library::sources())
    }

    /// For completion and hover in a wasm build, whose library comes without its KDoc.
    pub fn with_kdoc(kdoc: &str) -> Engine {
        Engine::of(library::sources_with(kdoc))
    }

    fn of(sources: Vec<(String, String)>) -> Engine {
        let natives: Vec<_> = coroutines::natives().chain(library::natives()).collect();
        let classes = [
            vm::known::CLASSES,
            coroutines::known::CLASSES,
            library::concurrent::known::CLASSES,
            library::known::CLASSES,
        ]
        .concat();
        let selectors = [vm::known::SELECTORS, coroutines::known::SELECTORS, library::known::SELECTORS].concat();
        let core = classes.iter().map(|class| class.name).chain(selectors.iter().copied());
        Engine {
            library: Library::new(sources, core),
            whole_library: OnceLock::new(),
            needs: SpinLock::default(),
            baseline: SpinLock::default(),
            classes,
            selectors,
            native_ids: (0..).zip(&natives).map(|(id, (key, _))| (*key, NativeId(id))).collect(),
            natives: natives.iter().map(|(_, native)| *native).collect(),
        }
    }

    /// Keeps what recent snippets needed of the library, which makes the next like them quicker. Call it when idle.
    pub fn learn(&mut self) {
        let needs = std::mem::take(&mut *self.needs.lock());
        if !needs.is_empty() {
            self.library = self.library.after(&needs);
        }
    }

    fn note(&self, module: &mut Module) {
        let needs = module.needs();
        self.needs.lock().add(needs);
    }

    pub fn check(&self, source: &str) -> Checked {
        let mut baseline = std::mem::take(&mut *self.baseline.lock());
        let mut module = self.library.recheck(source, &mut baseline);
        *self.baseline.lock() = baseline;
        self.note(&mut module);
        let lines = LineIndex::new(source);
        let mut suspension_lines: Vec<u32> = module.suspension_points.iter().map(|it| lines.line(it.start)).collect();
        suspension_lines.dedup();
        Checked { diagnostics: module.diagnostics, suspension_lines, wrapper: module.script }
    }

    pub fn complete(&self, source: &str, offset: u32) -> Completions {
        self.whole_library.get_or_init(|| self.library.whole()).complete(source, offset)
    }

    pub fn hover(&self, source: &str, offset: u32) -> Option<(Span, Description)> {
        self.library.hover(source, offset)
    }

    /// There is a program unless one of the diagnostics is an error.
    pub fn compile(&self, source: &str, options: &Options) -> (Option<Program>, Vec<Diagnostic>) {
        self.compile_with(source, options, if options.schedule.is_some() { Guidance::Steered } else { Guidance::None })
    }

    pub fn compile_for_search(&self, source: &str, options: &Options) -> (Option<Program>, Vec<Diagnostic>) {
        self.compile_with(source, options, Guidance::Searched)
    }

    fn compile_with(&self, source: &str, options: &Options, guidance: Guidance) -> (Option<Program>, Vec<Diagnostic>) {
        let mut module = self.library.check(source);
        if module.diagnostics.iter().any(Diagnostic::is_error) {
            return (None, module.diagnostics);
        }
        let native = |key: &str| self.native_ids.get(key).copied();
        let externs = Externs {
            classes: &self.classes,
            selectors: &self.selectors,
            native: &native,
            traces: options.trace,
            guidance,
        };
        let linked = bytecode::link(&mut module, &externs, source, &options.file_name);
        self.note(&mut module);
        match linked {
            Ok(code) => (Some(Program(Arc::new(Image::new(code, self.natives.clone())))), module.diagnostics),
            Err(errors) => (None, errors),
        }
    }
}
