//! `likewise batch`.

use serde_json::{Value, json};

use crate::Folder;

fn replies(requests: impl AsRef<[u8]>) -> Vec<Value> {
    Folder::new().pipe("batch", requests).text().lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn a_bad_line_gets_an_error_and_the_next_is_served() {
    let deep = format!(r#"{{"inputs": {}"#, "[".repeat(100_000));
    let bad: [&[u8]; 9] = [
        b"",
        b"not json",
        b"{\"inputs\": [[\"\xFF\"]]}",
        deep.as_bytes(),
        br#"{"inputs": [["a"]], "outputs": []}"#,
        br#"{"inputs": [["a"]], "outputs": [null]}"#,
        br#"{"inputs": [["a"]], "outputs": ["a"], "confirmed": [4]}"#,
        br#"{"inputs": [["a"]], "outputs": ["a"], "language": "cobol"}"#,
        br#"{"inputs": [["a"]], "outputs": ["a"], "options": {"seconds": -1}}"#,
    ];
    let good =
        br#"{"id": 7, "inputs": [["ada lovelace"], ["bob ray"]], "outputs": ["Lovelace", null]}"#;
    let replies = replies([&bad[..], &[good]].concat().join(&b'\n'));
    let [errors @ .., last] = &replies[..] else { panic!("no reply") };
    assert_eq!(errors.len(), bad.len());
    for reply in errors {
        assert!(reply["status"] == "error" && reply["message"].is_string(), "{reply}");
    }
    assert_eq!([&last["id"], &last["outputs"]], [&json!(7), &json!(["Lovelace", "Ray"])]);
}

#[test]
fn a_confirmed_example_is_no_suspect() {
    let inputs =
        ["Ada Lovelace", "Al Turing", "Kurt Gödel", "Emmy Noether", "Bob Ray"].map(|name| [name]);
    let request = |confirmed: &[u8]| json!({"inputs": inputs, "outputs": ["Lovelace", "Turnig", "Gödel", "Noether", null], "confirmed": confirmed});
    let replies = replies(format!("{}\n{}\n", request(&[]), request(&[1])));
    assert_eq!(replies[0]["suspects"], json!([1]));
    assert_eq!(replies[0]["outputs"], json!(["Lovelace", "Turnig", "Gödel", "Noether", "Ray"]));
    assert_ne!(replies[1]["suspects"], json!([1]));
}

#[test]
fn a_search_stops_when_its_time_is_up() {
    let request =
        json!({"inputs": [["a b"], ["c d"]], "outputs": ["b", null], "options": {"seconds": 1e-9}});
    assert_eq!(replies(request.to_string())[0]["stop"], "seconds");
}

#[test]
fn a_wrong_field_is_named() {
    for (request, words) in [
        (r#"{"inputs": ["a"]}"#, "inputs[0]: "),
        (r#"{"confirmed": [true]}"#, "confirmed[0]: "),
        (r#"{"options": {"locale": "english"}}"#, "options.locale: "),
    ] {
        let run = crate::Folder::new().pipe("batch", request);
        assert!(run.text().contains(words), "{}", run.text());
    }
}
