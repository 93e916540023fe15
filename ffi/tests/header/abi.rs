//! What a compiled host depends on, as one fact a line. A break is a fact that has gone.

use std::collections::BTreeSet;

/// The facts of a header as `generate` lays it out.
pub(crate) fn facts(header: &str) -> BTreeSet<String> {
    let code = header.lines().map(str::trim).filter(|line| !line.starts_with(['/', '#']));
    let mut facts = BTreeSet::new();
    // The struct that is open, with its fields so far, and the start of a broken prototype.
    let (mut open, mut pending) = (None::<(&str, Vec<&str>)>, String::new());
    for line in code {
        if let Some(name) =
            line.strip_prefix("typedef struct ").and_then(|it| it.strip_suffix(" {"))
        {
            open = Some((name, Vec::new()));
        } else if let Some((name, fields)) = open.take_if(|_| line.starts_with('}')) {
            facts.extend(
                fields.iter().zip(0..).map(|(field, at)| format!("{name} field {at:02}: {field}")),
            );
            // A struct may grow if it states its size, or if only the library allocates it.
            if fields[0] != "size_t size;" && !header.contains(&format!("{name}_free(")) {
                facts.insert(format!("{name} fields: {}", fields.len()));
            }
        } else if let Some((_, fields)) = &mut open {
            fields.extend((!line.is_empty()).then_some(line));
        } else if line.starts_with("LW_") {
            facts.insert(line.trim_end_matches(',').into());
        } else if line.ends_with(',') {
            pending += &format!("{line} ");
        } else if line.ends_with(';') && line != "};" {
            facts.insert(without_parameter_names(&(std::mem::take(&mut pending) + line)));
        }
    }
    facts
}

fn without_parameter_names(declaration: &str) -> String {
    let Some((head, parameters)) = declaration.rsplit_once('(') else { return declaration.into() };
    let types = parameters.trim_end_matches(");").split(", ").map(|parameter| {
        parameter.rfind([' ', '*']).map_or(parameter, |end| parameter[..=end].trim_end())
    });
    format!("{head}({});", types.collect::<Vec<_>>().join(", "))
}

#[test]
fn only_a_real_break_loses_a_fact() {
    let header = "LW_OK = 0,\ntypedef struct lw_a {\nsize_t size;\nint x;\n} lw_a;\n\
                  typedef struct lw_b {\nint y;\n} lw_b;\nint lw_f(lw_a *a,\nint n);\n";
    let breaks = |old, new| !facts(header).is_subset(&facts(&header.replace(old, new)));
    assert!(breaks("= 0", "= 1") && breaks("int n", "long n") && breaks("lw_f", "lw_g"));
    assert!(breaks("int x;", "int w;\nint x;") && breaks("int y;", "int y;\nint z;"));
    assert!(!breaks("int x;", "int x;\nint z;") && !breaks("int n", "int count"));
}
