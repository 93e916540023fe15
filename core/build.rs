//! Packs the data of Unicode's normal forms for `languages/sheet/text/normal.rs`.
//!
//! The library that it comes from keeps hash tables of whole code points, three times as large.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "sheet")]
    normal_forms::write()?;
    Ok(())
}

#[cfg(feature = "sheet")]
mod normal_forms {
    use std::collections::BTreeSet;
    use std::iter::once;
    use std::path::Path;

    use unicode_normalization::char::{
        canonical_combining_class, compose, is_combining_mark, is_public_assigned,
    };
    use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

    /// The most code points in one run of expansions, and the widest gap within it.
    const LONGEST_RUN: u32 = 16;
    const WIDEST_GAP: u32 = 6;

    pub(super) fn write() -> std::io::Result<()> {
        let (mut canonical, mut compatible) = (Vec::new(), Vec::new());
        // Hangul syllables come apart by arithmetic.
        for c in ('\0'..'가').chain('\u{D7A4}'..=char::MAX).filter(|&c| is_public_assigned(c)) {
            let (plain, narrow): (String, String) =
                (once(c).nfd().collect(), once(c).nfkd().collect());
            if narrow != plain {
                compatible.push((c, narrow));
            }
            if !plain.chars().eq([c]) {
                canonical.push((c, plain));
            }
        }
        let tables = format!(
            "static CANONICAL: Expansions = {};\nstatic COMPATIBLE: Expansions = {};\n\
             static PAIRS: &[u64] = &{:?};\nstatic TRAITS: &[u32] = &{:?};\n",
            expansions(&canonical),
            expansions(&compatible),
            pairs(&canonical),
            traits(),
        );
        let folder = std::env::var_os("OUT_DIR").unwrap_or_default();
        std::fs::write(Path::new(&folder).join("normal_forms.rs"), tables)
    }

    fn expansions(entries: &[(char, String)]) -> String {
        let (mut firsts, mut offsets, mut text) = (Vec::new(), Vec::new(), String::new());
        let mut last = 0;
        for (c, expansion) in entries {
            let code = u32::from(*c);
            match firsts.last() {
                Some(first) if code - first < LONGEST_RUN && code - last <= WIDEST_GAP => {
                    text.extend((last..code).map(|_| '\0'));
                }
                _ => {
                    firsts.push(code);
                    offsets.push(text.len());
                }
            }
            text += expansion;
            last = code;
        }
        offsets.push(text.len());
        let text = text.escape_unicode();
        format!("Expansions {{ firsts: &{firsts:?}, offsets: &{offsets:?}, text: \"{text}\" }}")
    }

    fn pairs(canonical: &[(char, String)]) -> Vec<u64> {
        let parts = |skipped| canonical.iter().flat_map(move |(_, it)| it.chars().skip(skipped));
        let firsts: BTreeSet<_> = parts(0).chain(canonical.iter().map(|&(c, _)| c)).collect();
        let seconds: BTreeSet<_> = parts(1).collect();
        let pair = |a: char, b: char| {
            Some(u64::from(a) << 42 | u64::from(b) << 21 | u64::from(compose(a, b)?))
        };
        firsts.iter().flat_map(|&a| seconds.iter().filter_map(move |&b| pair(a, b))).collect()
    }

    fn traits() -> Vec<u32> {
        let of = |c: char| {
            let class = canonical_combining_class(c);
            let is_restless = class > 0 || is_nfc_quick(once(c)) != IsNormalized::Yes;
            u32::from(c) << 10
                | u32::from(is_restless) << 9
                | u32::from(is_combining_mark(c)) << 8
                | u32::from(class)
        };
        let mut traits: Vec<_> = ('\0'..=char::MAX).map(of).collect();
        traits.dedup_by_key(|it| *it & 0x3FF);
        traits
    }
}
