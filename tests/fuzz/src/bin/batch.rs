//! The lines of `likewise batch`: each gets one reply of JSON, and in time.

#![no_main]

use serde_json::Value;

/// The most time that a request may ask for. A fill is given this much too.
const SECONDS: f64 = 0.02;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lines: Vec<_> = bytes.split(|&byte| byte == b'\n').take(2).map(hurried).collect();
    let (input, mut replies) = ([lines.join(&b'\n'), b"\n".into()].concat(), 0);
    let is_read = likewise_cli::serve_batch(&input[..], |reply| {
        assert!(serde_json::from_str::<Value>(reply).unwrap()["status"].is_string());
        replies += 1;
    });
    assert_eq!((is_read, replies), (true, lines.len()));
});

fn hurried(line: &[u8]) -> Vec<u8> {
    let Ok(mut request @ Value::Object(_)) = serde_json::from_slice(line) else {
        return line.into();
    };
    let options = &mut request["options"];
    let is_hurried = options["seconds"].as_f64().is_some_and(|seconds| seconds < SECONDS);
    if !is_hurried && (options.is_null() || options.is_object()) {
        options["seconds"] = SECONDS.into();
    }
    request.to_string().into()
}
