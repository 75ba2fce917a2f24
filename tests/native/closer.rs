//! What the panels that look closer are given: calls, contexts, frames, jobs and state machines.

use coroscope::trace::*;

use crate::narration::playback_of;
use crate::playback::caption;

/// Indented from the outermost.
fn calls(playback: &Playback, step: usize) -> String {
    let calls = playback.hood(step).calls;
    let outermost = calls.iter().map(|call| call.depth).min().unwrap_or(0);
    let line = |Call { depth, name, arguments, result }: &Call| {
        let result = if result.is_empty() { String::new() } else { format!(" -> {result}") };
        format!("\n{}{name}({arguments}){result}", " ".repeat((depth - outermost) as usize))
    };
    calls.iter().map(line).collect()
}

fn inspection(playback: &Playback, step: usize, coroutine: CoroutineId) -> String {
    let Inspection { context, chain, .. } = playback.inspect(step, coroutine);
    let mut text = String::new();
    for element in context {
        let origin: String = element.origin.iter().map(ToString::to_string).collect();
        text += &format!("\n{}: {origin}", format!("{} {}", element.name, element.value).trim());
    }
    for link in chain {
        let Frame { title, label, line, saved, intercepted, .. } = link.frame;
        let facts = label.map(|label| format!("label {label} at line {line}")).into_iter().chain(link.state);
        let facts = facts.chain(saved.iter().map(|local| format!("{} = {}", local.name, local.value)));
        text += &format!("\n> {title}: {}", facts.chain(intercepted).collect::<Vec<_>>().join(", "));
    }
    text
}

fn tree(family: &Family, depth: usize) -> String {
    let mut text = String::new();
    for row in &family.rows {
        let name = row.who.as_ref().filter(|_| !row.scope).map_or(row.title.clone(), |who| format!("#{}", who.id));
        let marks = row.signal.iter().map(|it| format!(" {it:?}")).chain(row.fate.iter().map(|it| format!(" {it:?}")));
        text += &format!("\n{}{name} {}{}", " ".repeat(depth), row.state, marks.collect::<String>());
        text += &tree(&row.children, depth + 1);
    }
    family.others.iter().fold(text, |text, it| format!("{text}\n{}{} more {}", " ".repeat(depth), it.count, it.state))
}

fn listings(playback: &Playback) -> String {
    let mut machines = playback.machines();
    machines.sort_by_key(|machine| machine.line);
    let mut text = String::new();
    for Machine { title, class, branches, .. } in machines {
        text += &format!("\n{title} {class}");
        for (label, Branch { saved, code, call }) in branches.iter().enumerate() {
            text += &format!("\n{label} {saved:?}");
            code.iter().for_each(|line| text += &format!("\n  {line}"));
            text.extend((!call.is_empty()).then(|| format!("\n  suspend {call}")));
        }
    }
    text
}

#[test]
fn dump() {
    for path in std::env::var("KT").unwrap().split(' ') {
        let mut playback = playback_of(&std::fs::read_to_string(path).unwrap());
        println!("{}", listings(&playback));
        if std::env::var("STEPS").is_err() {
            continue;
        }
        for step in 1..=playback.outline().steps {
            let scene = playback.scene(step);
            println!("== {step} {}{}", caption(&scene), calls(&playback, step));
            if let Some(who) = scene.subject {
                println!("--{}", inspection(&playback, step, who.id));
            }
        }
        println!("{}", tree(&playback.job_tree(playback.outline().steps).roots, 0));
    }
}
