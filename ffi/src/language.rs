//! A language with its settings. Those of `sheet` have a file of their own.

use engine::AnyLanguage;

use crate::boundary::{Out, Own, Record, guard_out, with_feature};
use crate::message::lw_message;
use crate::status::lw_status;
use crate::text::lw_text;

/// The language that programs are written in, with its settings.
pub(crate) struct lw_language(pub(crate) AnyLanguage);

/// # Languages
///
/// Makes the language called `name`, such as `sheet`, with its default settings.
#[unsafe(no_mangle)]
extern "C" fn lw_language_new(
    name: lw_text,
    out: Out<Own<lw_language>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || Ok(Own::new(lw_language(AnyLanguage::named(&name.get("name")?)?))))
}

/// Makes the language `deepcoder`, in which no step may give an integer further from 0 than
/// `bound`. `lw_language_new` gives it the bound 50.
#[cfg_attr(not(feature = "deepcoder"), allow(unused, reason = "the call only refuses"))]
#[unsafe(no_mangle)]
extern "C" fn lw_language_new_deepcoder(
    bound: u32,
    out: Out<Own<lw_language>>,
    error: Out<Record<lw_message>>,
) -> lw_status {
    guard_out(out, error, || {
        with_feature!("deepcoder", {
            Ok(Own::new(lw_language(engine::DeepCoder::with_bound(bound).into())))
        })
    })
}

/// Frees a language. The sessions and programs made with it are not affected.
#[unsafe(no_mangle)]
extern "C" fn lw_language_free(language: Own<lw_language>) {
    language.free();
}
