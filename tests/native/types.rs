//! The checker: the library's own code, and what is said about snippets.

use coroscope::library::sources;
use coroscope::syntax::LineIndex;
use coroscope::types::Library;

#[test]
fn every_library_body_checks() {
    let sources = sources();
    let library = Library::new(&sources);
    let mut module = library.check("");
    for function in module.symbols.function_ids() {
        module.body(function);
    }
    let faults = library.faults.iter().chain(&module.library_faults).map(|(path, fault)| {
        let text = sources.iter().find(|(own, _)| own == path).map_or("", |(_, text)| text);
        format!("{path}:{}: {}", LineIndex::new(text).line(fault.span.start), fault.message)
    });
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
