//! On the JVM each operator's flow or sequence has a class of its own, which printing it shows. Here they share one,
//! so what the snippet gets from an operator is given a subclass with that name.

/// The operators, and their class. `*` is the operator's name, and a leading `$` follows the place of the call.
type Aliases = &'static [(&'static str, &'static str)];

const FLOWS: Aliases = &[
    ("map mapNotNull filter filterNot filterIsInstance", "$$inlined$*"),
    ("filterNotNull onEach", "FlowKt__TransformKt$*$$inlined$unsafeTransform$1"),
    ("withIndex runningReduce chunked", "FlowKt__TransformKt$*$$inlined$unsafeFlow$1"),
    ("scan runningFold", "FlowKt__TransformKt$runningFold$$inlined$unsafeFlow$1"),
    ("drop dropWhile take takeWhile", "FlowKt__LimitKt$*$$inlined$unsafeFlow$1"),
    ("onStart onCompletion onEmpty", "FlowKt__EmittersKt$*$$inlined$unsafeFlow$1"),
    ("catch", "FlowKt__ErrorsKt$*$$inlined$unsafeFlow$1"),
    ("retry retryWhen", "FlowKt__ErrorsKt$retryWhen$$inlined$unsafeFlow$1"),
    ("flatMapConcat flattenConcat", "FlowKt__MergeKt$flattenConcat$$inlined$unsafeFlow$1"),
    ("combine", "FlowKt__ZipKt$*$$inlined$unsafeFlow$1"),
    ("zip", "internal.CombineKt$zipImpl$$inlined$unsafeFlow$1"),
    ("debounce sample timeout", "internal.FlowCoroutineKt$scopedFlow$$inlined$unsafeFlow$1"),
];

const SEQUENCES: Aliases = &[
    ("map onEach splitToSequence", "sequences.TransformingSequence"),
    ("mapIndexed onEachIndexed", "sequences.TransformingIndexedSequence"),
    ("filter filterNot filterNotNull filterIsInstance mapNotNull mapIndexedNotNull", "sequences.FilteringSequence"),
    ("take drop takeWhile dropWhile distinct emptySequence", "sequences.*Sequence"),
    ("distinctBy", "sequences.DistinctSequence"),
    ("flatMap flatten plus", "sequences.FlatteningSequence"),
    ("zip", "sequences.MergingSequence"),
    ("withIndex", "sequences.IndexingSequence"),
    ("generateSequence findAll", "sequences.GeneratorSequence"),
    ("constrainOnce", "sequences.ConstrainedOnceSequence"),
    ("sorted", "sequences.SequencesKt___SequencesKt$sorted$1"),
    ("sortedWith sortedBy sortedByDescending sortedDescending", "sequences.SequencesKt___SequencesKt$sortedWith$1"),
    (
        "sequence zipWithNext runningFold scan runningReduce ifEmpty shuffled flatMapIndexed children",
        "sequences.SequencesKt__SequenceBuilderKt$sequence$$inlined$Sequence$1",
    ),
    ("chunked windowed", "collections.SlidingWindowKt$windowedSequence$$inlined$Sequence$1"),
    ("sequenceOf", "collections.ArraysKt___ArraysKt$asSequence$$inlined$Sequence$1"),
    ("asSequence", "collections.CollectionsKt___CollectionsKt$asSequence$$inlined$Sequence$1"),
    ("lineSequence", "text.StringsKt__StringsKt$lineSequence$$inlined$Sequence$1"),
];

/// For a library function with a result of that simple name: the class that it shares here, and its own on the JVM.
pub fn alias(result: &str, function: &str) -> Option<(&'static str, String)> {
    let (shared, package, aliases) = match result {
        "Flow" => ("kotlinx.coroutines.flow.internal.UnsafeFlow", "kotlinx.coroutines.flow.", FLOWS),
        "Sequence" => ("kotlin.sequences.SequenceOf", "kotlin.", SEQUENCES),
        _ => return None,
    };
    let (_, class) = aliases.iter().find(|(functions, _)| functions.split(' ').any(|it| it == function))?;
    let word = crate::types::capitalized(function.trim_end_matches("Sequence"));
    let class = class.replace(".*", &format!(".{word}")).replace('*', function);
    Some((shared, if class.starts_with('$') { class } else { format!("{package}{class}") }))
}
