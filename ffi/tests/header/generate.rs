//! Runs cbindgen, and makes its output read as a manual.

use std::path::Path;

const LINE_LENGTH: usize = 100;

/// The parameter types of `boundary`, which cbindgen leaves as they are, and what C puts before and
/// after the type inside.
const SPELLINGS: [(&str, &str, &str); 8] = [
    ("Enum<", "", ""),
    ("Own<", "", " *"),
    ("Record<", "", " *"),
    ("Ref<", "const ", " *"),
    ("Mut<", "", " *"),
    ("Options<", "const ", " *"),
    ("Report<", "", " *"),
    ("Out<", "", " *"),
];

pub(crate) fn generate(root: &Path) -> String {
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut declarations = Vec::new();
    builder.generate().unwrap().write(&mut declarations);
    let declarations = spell_in_c(plain_enums(&String::from_utf8(declarations).unwrap()));
    let body: String = declarations.trim().lines().map(lay_out).collect();
    let preamble = include_str!("../../preamble.h");
    format!("{preamble}\n{body}\n#endif // LIKEWISE_H\n")
}

/// Declares each enum as an integer type and constants, which is the same in every dialect and
/// may hold the values of a later release. cbindgen takes nine lines of conditions to say so.
fn plain_enums(text: &str) -> String {
    let mut pieces = text.split("\nenum ");
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, piece| {
        let (name, rest) = piece.split_once('\n').unwrap();
        let (constants, rest) = rest.split_once(" {\n").unwrap().1.split_once("\n};").unwrap();
        let rest = rest.split_once("#endif // __cplusplus").unwrap().1;
        format!("{text}\ntypedef uint32_t {name};\nenum {{\n{constants}\n}};{rest}")
    })
}

fn spell_in_c(mut text: String) -> String {
    for (opening, before, after) in SPELLINGS {
        while let Some(start) = text.rfind(opening) {
            let end = start + text[start..].find('>').unwrap();
            let spelt = format!("{before}{}{after}", &text[start + opening.len()..end]);
            text.replace_range(start..=end, &spelt);
        }
    }
    // Every type has a typedef, so only a message's pointer to its own type needs the tag.
    let lines = text.lines().map(|line| {
        let is_kept = ["//", "typedef struct", "*const *"].iter().any(|mark| line.contains(mark));
        if is_kept { line.into() } else { line.replace("struct lw_", "lw_").replace("* ", "*") }
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Turns a title into a banner, and breaks a long prototype after its commas.
fn lay_out(line: &str) -> String {
    if let Some(title) = line.strip_prefix("// # ") {
        return format!("{:-<LINE_LENGTH$}\n", format!("// ---- {title} "));
    }
    let Some(bracket) = line.find('(').filter(|_| line.ends_with(");") && !line.contains("//"))
    else {
        return format!("{line}\n");
    };
    let (mut text, mut column) = (String::new(), 0);
    for piece in line.split_inclusive(", ") {
        if column + piece.trim_end().len() > LINE_LENGTH {
            text = format!("{}\n{}", text.trim_end(), " ".repeat(bracket + 1));
            column = bracket + 1;
        }
        text += piece;
        column += piece.len();
    }
    text + "\n"
}
